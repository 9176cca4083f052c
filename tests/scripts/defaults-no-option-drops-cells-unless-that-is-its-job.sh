echo '0111\n0000' | life convert --shift 2,0
echo '0111\n0000' | life convert --crop 0,0,2x2 --shift 2,0
echo '0111\n0000' | life convert --edges wrap --shift 1002,-7
echo '0111\n0000' | life compose - block@3,0
echo '0111\n0000' | life compose - block@3,0 --size 7x2
echo '0111\n0000' | life compose - block@3,0 --edges wrap
echo 'x = 3, y = 1, rule = WireWorld\nABC!' | life compose block -
life run glider -g 1 --edges T80,50 --size 10x10
life run glider -g 1 --rule Life:T80,50 --edges P9,9
