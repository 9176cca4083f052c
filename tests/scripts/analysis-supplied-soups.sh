life search --input fixtures/soups.txt --limit 4000
life convert glider --to rle | life search --input - -o ~/mine.ron --json
life search --input fixtures/soups.txt -o ~/mine.ron
life search --input fixtures/soups.txt --soups 3
life merge --any-seed ~/mine.ron ~/mine.ron
echo '#CXRLE Gen=1\nx = 2, y = 1, rule = B017/S1\n2o!' | life search --input - --rule B017/S1 -o ~/none.ron --json
echo '!Name: block\n2o$2o!' | life search --input - --seed k -o ~/none.ron --json
