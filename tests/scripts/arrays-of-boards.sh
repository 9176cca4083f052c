life soup 6x4 --count 3 --seed 7 -o ~/soups.npy
life run ~/soups.npy -g 2 --every 1 --edges wrap --json
life soup 6x4 --seed 9 | life run -g 2 --edges wrap --json
life run ~/soups.npy -g 1 --rule B013/S23 -o ~/next.npy
life run ~/next.npy -g 0 --json
life soup 6x4 --count 1 --seed 8 | life run -g 0 | life convert --to grid
life soup 6x4 --seed 8
life run ~/soups.npy -g 1 -o ~/next.rle
life run ~/soups.npy -g 1 --size 9x9
life run ~/soups.npy -g 1 --edges tube
life convert ~/soups.npy --to rle
life soup 6x4 --count 3 -o ~/soups.rle
life soup 60000x40000 --count 30 --seed 1
life soup 6x4 --count 2 --seed 1 --rule WireWorld | life run -g 1
