life run samples/good/glider.rle -g 4e+0 --margin 5 --json
life run samples/good/glider.rle -g 4 --margin 5 | life info --json
life run samples/good/glider.txt -g 0 --margin 5
