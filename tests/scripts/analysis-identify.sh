life identify samples/good/glider.rle
life identify samples/good/glider.rle --json
echo '2o$2o!' | life identify
echo '2o$2o!' | life identify --json
echo '3o!' | life identify --rule HighLife
life identify samples/good/empty.rle --json
life identify samples/good/glider.txt --limit 1000
echo 'b2o$2o$bo!' | life identify --limit 500
echo '2o$2bo$obo!' | life identify --rule Seeds
echo 'b2o$2o$bo!' | life identify --json
life convert samples/good/glider.rle --rotate 90 --to apgcode
echo 'b2o$2o$bo!' | life convert --to apgcode
echo 'x = 0, y = 0\n4611686018427387904o!' | life census
