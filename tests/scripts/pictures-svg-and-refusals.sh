echo '#N <b>Glider</b> & co\nbo$2bo$3o!' | life render -o - --to svg --cell-size 10 --alive navy --dead '#ffe'
echo o! | life render -o picture.bmp
echo o! | life render -o ~/a.png --alive 'sky blue'
echo o! | life render -o ~/a.png --cell-size 9000
echo o! | life render -o ~/a.gif -g 1e6
