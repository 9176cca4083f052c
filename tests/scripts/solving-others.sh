life solve catalyst glider --region 4,4,6x6 -g 16 --clean --smallest
life solve catalyst glider --region -9,4,4x4 -g 16 --clean
life solve catalyst glider --region 4,4,6x6 -g 16 --size 8x8
life solve catalyst glider --region 4000,4000,6x6 -g 16
echo '# A blinker\n0 a 0\n0 1 0\n0 a 0\n\n0,0,0\n*,1,-0\n0,0,0' | life solve grid
echo '0 a 0\n0 1 0\n0 a 0\n\n0,0,0\n*,1,-0\n0,0,0' | life solve grid --rule B2/S
echo '* * *\n\n0 0 0' | life solve grid --dimacs
echo "a -a\n\n1' 1'" | life solve grid --count
echo '0 1\n0\n\n0 0\n0 0' | life solve grid
echo '0 1\n0 0\n\n0 0' | life solve grid
echo '01*\n\n000' | life solve grid
echo '0 ?\n\n0 0' | life solve grid
echo '0 1' | life solve grid
