life compose glider block@5,1 --to cells
life compose glider@-2,3,gen1,rot90 xs4_33@4,3
life compose glider@0,0,gen4 glider --mode xor --json
life compose pond beehive --mode and --to cells
echo '0000\n0000\n0000' | life compose - blinker@2,1
echo '0000\n0000\n0000' | life compose - blinker@9,9
echo 'x = 1, y = 1, rule = B2/S\no!' | life compose glider -- -@5,0
life run 'Gosper gun' -g 2^70 -o ~/far.mc
life compose glider@-2^10+5,0
life compose ~/far.mc ~/far.mc@0,-1e24,rot180 --json
life compose glider@1
life compose glider@1,2,rot45
life compose glider glidder@1,2
