echo '1,0,1\n,,\n1,1,1' | life convert
echo ',,\n1,0,1\n,,' | life convert --to grid
echo ',,\n1,,1\n,,' | life convert --to grid
echo '[[10],[0],[11]]' | life convert --rule 345/2/12 --to json
echo '#N $5\n#O Mar 3\n#C 42P10.1\no!' | life info --csv
