echo '3 3\n-X-\n-X-\n-X-' | life run -g 1 --size 5x3 --edges wrap --rule HighLife
echo '3 3\n-X-\n-X-\n-X-' | life run -g 1 --to board
echo '!Name: g\n.O\n..O\nOOO' | life run -g 4
echo '!Name: g\n.O\n..O\nOOO' | life run -g 4 --rule B36/S23
echo '!Name: g\n.O\n..O\nOOO' | life convert --shift 10,10
echo '_w_\ntHw' | life run -g 1 --rule WireWorld --marks _Htw
