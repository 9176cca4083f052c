life convert acorn --crop 1,0,5x3 --shift -7,3 --to life106
life convert acorn --canonical --to life106
life compose acorn@5,-9,rot270 | life convert --canonical --to life106
echo '110\n000' | life convert --shift 2,1 --edges wrap --to grid
life convert acorn --crop 0,0,0x5
