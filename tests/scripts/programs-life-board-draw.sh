echo rdprr | life_board_draw 5 3 0
echo rdprr | life_board_draw 5 3 1000000000000000000000000000000000000001
echo 'puuLr?rrrrrd' | life_board_draw 004 2 0
echo rpr | life_board_draw 5 3 0 | life run -g 1 --to rle
life_board_draw --help
life_board_draw 3 +3 1
life_board_draw 0 3 1
life_board_draw 200000 200000 1
