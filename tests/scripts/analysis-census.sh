echo 'b2o$2o$bo!' | life census
echo 'bo5bo$2bo3bo$3o3b3o!' | life census --json
echo 'x = 0, y = 0\n5ob5o30$2o$2o!' | life census
echo 'b2o$2o$bo!' | life census --limit 500
echo 'b2o$2o$bo!' | life census --size 20x20 --edges wrap
life convert ../examples/LIFE.DAT --slot i | life census --limit 5000
life census ../examples/LIFE.DAT --slot i --limit 5000 --json
