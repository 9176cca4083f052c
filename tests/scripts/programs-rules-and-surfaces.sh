life run samples/good/glider.txt -g 8 --edges klein --to rle
life convert samples/good/glider.txt --edges sphere --to rle
life convert samples/good/glider.rle --edges tube --margin 1 --json
life convert samples/good/glider.rle --edges T9,7-2 --flip vertical
life convert samples/good/glider.rle --rule Life:P0,5 --rotate 90 --to grid
life info samples/good/board-tube.rle --edges wrap
life convert samples/good/board-tube.rle --edges strip
life convert samples/good/glider.life --rule Life:T40,0 --edges wrap --to rle
life convert samples/good/board-tube.rle --edges torus --margin 2
life convert samples/good/board-shifted.rle --edges shifted
life convert samples/good/glider.rle --rule :T9,9
life run samples/good/glider.rle -g 1 --edges C9000,9000 --memory 1M
life search --seed k --soups 1 --rule Life:T9,0
life convert samples/good/glider.rle --edges S5 --rotate 90 --rule B2/S34H
life convert samples/good/glider.rle --rotate 90 --flip horizontal --rule B2/S34H
life run samples/good/rule-b0.rle -g 1 --rule B03/S23 --to life106
echo o! | life run -g 3 --rule W30 --to life105
life convert samples/good/glider.rle --edges klien
life convert samples/good/glider.rle --edges 'K8*,6*'
life convert samples/good/glider.rle --edges sphere --size 8x6
life run samples/good/board-klein.rle -g 1 --engine tiles
life run samples/good/board-tube.rle -g 1 --engine dense
