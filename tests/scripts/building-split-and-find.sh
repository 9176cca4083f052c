life split 'Gosper gun'
life split buckaroo --json
echo 'x = 9, y = 2, rule = WireWorld\nBA2C3.2C$8.A!' | life split
echo '# two\nblock@0,0\n\n2o$o!@5,0\nblock@1,1' | life compose --parts - --to cells
echo 'block@0,0\nblock@zero' | life compose --parts -
life compose pond beehive --mode and-not --name Mine --author Me --comment one --comment two
life compose glider@0,0,delay43 R-pentomino@20,0,delay1
life find block blockade --json
life find loaf blockade
life find block blockade --replace boat --to cells
life find eater rectifier --up-to symmetry --replace 'eater 2' --offset -1,-2 --json
life find R-pentomino acorn --up-to phase
life find '!' acorn
life find block blockade --replace 'B!'
life run blockade -g -5 --every 1
life run acorn -g -1
life run 'queen bee loop' -g -7 --json
life info pulser
