echo '0000\n0000\n1000' | life run -g 2 --every 1 --rule B0/S
echo '0000\n0000\n1000' | life run -g 2 --every 1 --rule B0/S --csv
echo '0000\n0000\n1000' | life run -g 1 --rule B0/S --to rle
echo '0000\n0000\n1000' | life run -g 1 --rule B0/S --to rle | life run -g 1 --to grid
echo '0001000' | life run -g 2 --every 1 --rule W30
echo '0001000' | life run -g 1 --rule W1 --edges wrap
echo '0000\n0001' | life compose - block@0,0 --rule B03/S238
echo '111\n111' | life identify --rule B0/S8 --edges wrap
echo '111\n111' | life census --rule B0/S8 --edges wrap
life soup 4x2 --density 0 --seed 1 --rule AntiLife --to grid
