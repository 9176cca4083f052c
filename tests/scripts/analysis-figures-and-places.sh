life identify pulsar --full
life identify glider --full --json
echo '2o$o!' | life identify --full --json
echo '5o!' | life census --places
echo '2o5b2o$2o5bo!' | life census --places --json
echo '4o!' | life census -o -
life census acorn --limit 100 -o ~/ash.rle
