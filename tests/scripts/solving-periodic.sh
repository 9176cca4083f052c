life solve periodic --size 4x4 --count
life solve periodic --size 3x3 --all --to apgcode
life solve periodic --size 3x3 --period 2 --all -o ~/all.rle --json
life identify --each ~/all.rle
life solve periodic --size 3x3 --period 3 --all -o ~/all.rle
life identify --each ~/all.rle
life solve periodic --size 3x3 --all -o ~/all.cells
life solve periodic --size 4x4 --period 4 --move 1,1 --smallest --json
life solve periodic --size 5x5 --symmetry rot90,flip-horizontal --max-population 3
life solve periodic --size 5x5 --period 4 --move -2,0 --symmetry flip-horizontal
life solve periodic --size 5x4 --symmetry rot90
life solve periodic --size 5x4 --symmetry twist
life solve periodic --size 5x5 --period 2 --move 3,0
life solve periodic --size 5x5 --period 3 --rule B017/S1
life solve periodic --size 5x5 --rule B3/S23:T5,5
life solve periodic --size 5000x5000
life solve periodic --size 99x99 --memory 1M
life solve periodic --size 30x30 --period 7 --move 2,-1 --seconds 0 --count --json
echo '!Is it an eater?\nOO??\nO.O?\n????\n????' | life solve periodic - --count
echo 'OO??\nO.O?\n????\n????' | life convert --marks '.O?' --rule LifeHistory --edges none -o ~/part.rle
life solve periodic ~/part.rle --smallest
life solve periodic ~/part.rle -o ~/part.rle
life solve periodic ~/part.rle --dimacs -o ~/part.rle
echo '1,1,?,?\n1,0,1,?\n?,?,?,?\n?,?,?,?' | life solve periodic - --count
echo 'x = 4, y = 4, rule = LifeHistory\n2A2B$A.AB$4B$4B!' | life solve periodic - --count
echo 'x = 0, y = 0, rule = LifeBellman\n2C2E$C.CE$4E$4E!' | life solve periodic - --count
echo '#CXRLE Pos=5,5\nx = 3, y = 3, rule = LifeHistory\n$ABA!' | life solve periodic - --period 2
echo 'OO?\nO?' | life solve periodic -
echo '3o!' | life solve periodic -
echo '3o!' | life solve periodic - --margin 1
echo '3o!' | life solve periodic - --margin 3 --smallest --json
echo '#O ?\nx = 2, y = 1, rule = B3/S12\n2o!' | life solve periodic - --margin 1 --smallest
echo '#CXRLE Pos=0,0 Gen=1\nx = 2, y = 2, rule = B03/S23\n2o$2o!' | life solve periodic - --margin 1 --period 2 --count
