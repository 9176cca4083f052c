life convert samples/good/glider.rle -o ~/mine.rle
life search --seed k --soups 1e12 -o ~/mine.rle
life merge fixtures/search-1.ron -o ~/mine.rle
life render ~/mine.rle --to png -g 1e12 --rule Seeds -o ~/mine.rle
life run ~/mine.rle -g 1e12 --rule Seeds -o ~/no/out.rle
life run ~/mine.rle -g 1e5 --rule Seeds --engine tiles --memory 64K --margin 2 -o ~/seeds.txt
cat ~/mine.rle
