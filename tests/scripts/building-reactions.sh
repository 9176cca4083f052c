life fit 'Gosper gun' eater@44,30 --json
life fit 'Gosper gun' block@44,30
life fit 'Gosper gun' glider@30,22,rot180
life fit 'Gosper gun' block@-20,30
life fit block glider --near -6,-6 --reach 1 --csv
life fit block glider --near 50,0 --reach 0
life fit block 'B!' --near 5,0
life fit block glider --near 5,0 --reach 9999
life collide --gliders 1 --with block@3,3
life collide --gliders 2 --makes pond --json
life collide --gliders 2 --ship LWSS --makes 'traffic light' --csv
life collide --gliders 1
life collide --gliders 6
life collide --gliders 2 --ship block
life collide --gliders 2 --with acorn
echo 'xs4_33\nyl144_1_16_afb5f3db909e60548f086e22ee3353ac\n#N Two\nx = 3, y = 1\n3o!\nbo$2bo$3o!' | life identify --each --csv
echo '"apgcode","occurrences"\n"xp2_7","840"\n"xs4_33","12"' | life census --each
