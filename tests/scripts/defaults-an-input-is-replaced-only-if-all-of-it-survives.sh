echo 'x = 3, y = 3, rule = LifeHistory\nBA$.DC$AEA!' | life convert -o ~/marked.rle
life convert ~/marked.rle --shift 1,1 -o ~/marked.rle
cat ~/marked.rle
life convert ~/marked.rle --to cells -o ~/marked.rle
life run ~/marked.rle -g 4 --rule Life -o ~/marked.rle
life run ~/marked.rle -g 4 --to life106 -o ~/marked.rle
life census ~/marked.rle --to grid -o ~/marked.rle
life compose block@20,20 ~/marked.rle -o ~/marked.rle
life convert ~/marked.rle --to cells -o ~/marked.rle --force
cat ~/marked.rle
life convert glider -o ~/frame-0.rle
life run ~/frame-0.rle -g 4 --every 2 --to life106 -o ~/frame-{gen}.rle
life convert ~/frame-0.rle --to life106 --output-dir ~
echo ',a,b\n0,0,1' | life convert -o ~/named.csv --to csv
life convert ~/named.csv --rotate 90 -o ~/named.csv
life convert glider -o ~/glider.cells
life convert ~/glider.cells --shift 3,3 -o ~/glider.cells
life render glider -o ~/glider.png
life render ~/glider.png --background white -o ~/glider.png
