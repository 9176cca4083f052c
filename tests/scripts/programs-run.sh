life run samples/good/glider.txt -g 1
life run samples/good/glider.txt -g 2 --edges wrap --rule HighLife
life run samples/good/glider.rle -g 2^100
life run samples/good/glider.rle -g 1,000 --json
life run samples/good/glider.rle -g 4 --size 7x5 --to board
life run samples/good/glider.rle -g 4 --margin 1 --to grid
life run samples/good/glider.rle -g 20 --rule B3/S23:T5
life run samples/good/glider.apgcode -g 0
life run samples/bad/rule-table.rle -g 1 --rule B1/S
life run samples/good/glider.txt -g 3 --every 2
life run samples/good/glider.txt -g 1 --every 1 --json -o ~/{gen}.rle.gz
life convert ~/1.rle.gz
