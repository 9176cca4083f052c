life diff glider glider
life diff boat ship
life diff pulsar pentadecathlon --json
life run glider -g 4 | life diff glider -
life run glider -g 4 | life diff glider - --up-to shift
life run glider -g 401 | life diff glider - --up-to phase
life compose glider@9,0,gen1 | life diff glider - --up-to phase
life compose glider@9,0,gen1,rot90 | life diff glider - --up-to symmetry,phase --json
echo 'x = 2, y = 1, rule = /2/3\nAB!' | life convert -o ~/a.rle
echo 'x = 2, y = 1, rule = /2/3\nBB!' | life diff ~/a.rle -
life run acorn -g 1 | life diff acorn - --up-to phase --json
life diff glider glidder
life diff - -
