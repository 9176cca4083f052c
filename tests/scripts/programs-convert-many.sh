life convert samples/good/glider.rle samples/bad/digit.txt samples/good/empty.rle --to cells --output-dir ~/out
cat ~/out/glider.cells
life convert ~/out --to rle --output-dir ~/again --json
life convert samples/good/glider.rle samples/good/glider.txt --to mc --output-dir ~/out
life convert ~/out/glider.cells ~/again/glider.rle --to rle --output-dir ~/again
life convert samples/good/glider.rle samples/good/glider.txt
