life run glider -g 5 --every 2 --csv
echo 2o! | life run -g 1 --every 1 --csv
life run glider -g 8 --every 8 --view 0,0,4x4 --csv
life run glider -g 4 --every 4 --view -1,0,5x4 --to grid
life run glider -g 4 --every 4 --view -1,0,5x4 --to json
life run glider -g 1 -o ~/next.csv
cat ~/next.csv
echo '0,2,1\n3,3,3' | life run --rule WireWorld -g 1 --to csv
life run glider -g 4 --every 4 -o ~/frames.csv
