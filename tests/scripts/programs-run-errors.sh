life samples/good/glider.rle
life rn
life run samples/good/glider.rle
life run samples/good/glider.rle -g -1
life run samples/good/glider.rle -g 1 --every 1 -o ~/out.rle
life run samples/good/glider.rle -g 1 -o ~/out.png
life run samples/good/glider.rle -g 1 -o ~/no/out.rle
life run samples/good/glider.rle -g 1 --rule Lyfe
life run samples/good/glider.rle -g 1 --size 2x9
life run samples/good/glider.rle -g 1 --size 9x9 --edges none
life run samples/good/glider.rle -g 1 --size 1e6x1e6
life run samples/good/glider.rle -g 1 --size 200000x200000 --to grid
life run samples/good/glider.rle -g 1 --engine dense
life run samples/good/glider.rle -g 1 --memory 512
life run samples/good/glider.txt -g 1 --engine hashlife
life run samples/good/glider.rle -g 1e5 --rule Seeds --memory 64K
life run samples/bad/ragged.txt -g 1
echo 'hello world' | life run -g 1
