life convert samples/good/glider.rle --output-dir ~/tree
life convert samples/good/glider.txt --output-dir ~/tree/inner
life convert ~/tree --to cells --output-dir ~/flat
life convert ~/tree --recursive --rotate -90 --to board --output-dir ~/tree/turned
cat ~/tree/turned/inner/glider.board
