life convert samples/good/glider.txt --rotate 90
life convert samples/good/glider.life --flip horizontal --to rle
life convert samples/good/glider.rle --flip diagonal --rotate 180 --to cells
life convert samples/good/glider.rle --edges wrap --margin 2
echo '1 0' | life convert --from life106 --to rle
echo 'x = 0, y = 0\n4611686018427387904o$o!' | life convert --to mc | life convert --to rle
echo 'x = 0, y = 0\n4611686018427387904o!' | life convert --to life106
echo 'x = 0, y = 0\n300000000o!' | life convert --to grid
