life convert samples/good/star-wars.mcl --to mc
life convert samples/good/star-wars.mcl --to grid
life convert samples/good/star-wars.mcl --to cells
echo '0000\n2133\n0000' | life run -g 1 --rule WireWorld
echo 'x = 3, y = 1, rule = LifeHistory\nABC!' | life run -g 1
echo 'x = 3, y = 1, rule = LifeHistory\nABC!' | life run -g 1 --rule Life
life convert samples/good/rule-embedded.rle --to mc | life run -g 2 --to rle
life soup 8x3 --seed 1 --rule WireWorld --to rle
life info samples/good/star-wars.mcl
life render samples/good/rule-embedded.rle -o - --to svg
