//! Putting patterns together, comparing them, and looking at them in the terminal.

use insta::assert_snapshot;

use crate::shell::transcript;

#[test]
fn compose() {
    assert_snapshot!(transcript(
        "life compose glider block@5,1 --to cells
         life compose glider@-2,3,gen1,rot90 xs4_33@4,3
         life compose glider@0,0,gen4 glider --mode xor --json
         life compose pond beehive --mode and --to cells
         echo '0000\\n0000\\n0000' | life compose - blinker@2,1
         echo '0000\\n0000\\n0000' | life compose - blinker@9,9
         echo 'x = 1, y = 1, rule = B2/S\\no!' | life compose glider -- -@5,0
         life run 'Gosper gun' -g 2^70 -o ~/far.mc
         life compose glider@-2^10+5,0
         life compose ~/far.mc ~/far.mc@0,-1e24,rot180 --json
         life compose glider@1
         life compose glider@1,2,rot45
         life compose glider glidder@1,2"
    ));
}

#[test]
fn diff() {
    assert_snapshot!(transcript(
        "life diff glider glider
         life diff boat ship
         life diff pulsar pentadecathlon --json
         life run glider -g 4 | life diff glider -
         life run glider -g 4 | life diff glider - --up-to shift
         life run glider -g 401 | life diff glider - --up-to phase
         life compose glider@9,0,gen1 | life diff glider - --up-to phase
         life compose glider@9,0,gen1,rot90 | life diff glider - --up-to symmetry,phase --json
         echo 'x = 2, y = 1, rule = /2/3\\nAB!' | life convert -o ~/a.rle
         echo 'x = 2, y = 1, rule = /2/3\\nBB!' | life diff ~/a.rle -
         life run acorn -g 1 | life diff acorn - --up-to phase --json
         life diff glider glidder
         life diff - -"
    ));
}

#[test]
fn rearranging() {
    assert_snapshot!(transcript(
        "life convert acorn --crop 1,0,5x3 --shift -7,3 --to life106
         life convert acorn --canonical --to life106
         life compose acorn@5,-9,rot270 | life convert --canonical --to life106
         echo '110\\n000' | life convert --shift 2,1 --edges wrap --to grid
         life convert acorn --crop 0,0,0x5"
    ));
}

#[test]
fn show() {
    assert_snapshot!(transcript(
        "life show pulsar
         life show 'Gosper gun' --columns 20
         life show glider --view -2,-1,4x4
         echo ! | life show
         life watch glider"
    ));
}
