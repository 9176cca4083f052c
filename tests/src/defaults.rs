//! With no special flag, nothing is lost and no answer is false.

use insta::assert_snapshot;

use crate::shell::transcript;

#[test]
fn an_input_is_replaced_only_if_all_of_it_survives() {
    assert_snapshot!(transcript(
        r"echo 'x = 3, y = 3, rule = LifeHistory\nBA$.DC$AEA!' | life convert -o ~/marked.rle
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
        life render ~/glider.png --background white -o ~/glider.png"
    ));
}

#[test]
fn no_option_drops_cells_unless_that_is_its_job() {
    assert_snapshot!(transcript(
        r"echo '0111\n0000' | life convert --shift 2,0
        echo '0111\n0000' | life convert --crop 0,0,2x2 --shift 2,0
        echo '0111\n0000' | life convert --edges wrap --shift 1002,-7
        echo '0111\n0000' | life compose - block@3,0
        echo '0111\n0000' | life compose - block@3,0 --size 7x2
        echo '0111\n0000' | life compose - block@3,0 --edges wrap
        echo 'x = 3, y = 1, rule = WireWorld\nABC!' | life compose block -
        life run glider -g 1 --edges T80,50 --size 10x10
        life run glider -g 1 --rule Life:T80,50 --edges P9,9"
    ));
}

#[test]
fn a_format_that_nobody_named_holds_the_result() {
    assert_snapshot!(transcript(
        r"echo '3 3\n-X-\n-X-\n-X-' | life run -g 1 --size 5x3 --edges wrap --rule HighLife
        echo '3 3\n-X-\n-X-\n-X-' | life run -g 1 --to board
        echo '!Name: g\n.O\n..O\nOOO' | life run -g 4
        echo '!Name: g\n.O\n..O\nOOO' | life run -g 4 --rule B36/S23
        echo '!Name: g\n.O\n..O\nOOO' | life convert --shift 10,10
        echo '_w_\ntHw' | life run -g 1 --rule WireWorld --marks _Htw"
    ));
}

#[test]
fn a_table_holds_true_states() {
    assert_snapshot!(transcript(
        r"echo '0000\n0000\n1000' | life run -g 2 --every 1 --rule B0/S
        echo '0000\n0000\n1000' | life run -g 2 --every 1 --rule B0/S --csv
        echo '0000\n0000\n1000' | life run -g 1 --rule B0/S --to rle
        echo '0000\n0000\n1000' | life run -g 1 --rule B0/S --to rle | life run -g 1 --to grid
        echo '0001000' | life run -g 2 --every 1 --rule W30
        echo '0001000' | life run -g 1 --rule W1 --edges wrap
        echo '0000\n0001' | life compose - block@0,0 --rule B03/S238
        echo '111\n111' | life identify --rule B0/S8 --edges wrap
        echo '111\n111' | life census --rule B0/S8 --edges wrap
        life soup 4x2 --density 0 --seed 1 --rule AntiLife --to grid"
    ));
}

#[test]
fn what_cannot_be_told_is_not_guessed() {
    assert_snapshot!(transcript(
        r"life run xq5_27 -g 5
        life run xq5_27 -g 5 --rule tlife
        life soup --id mine.rle:1
        life run 'Gosper glider gun' -g 3 | life diff 'Gosper glider gun' - --up-to phase
        life diff acorn glider --up-to phase
        life convert block --size 4x4 | life diff - block --up-to shift
        life convert glider --size 8x8 --edges wrap -o ~/whole.rle
        life run ~/whole.rle -g 15 | life diff ~/whole.rle - --up-to phase
        life convert ~/whole.rle --shift 4,3 | life diff ~/whole.rle - --up-to shift
        life convert ~/whole.rle --shift 4,3 | life diff ~/whole.rle - --up-to phase
        echo '* *\n* *' | life info
        echo 'x = 4, y = 2, rule = LifeHistory\n2A2B$2A2B!' | life run -g 10 --rule LifeInvestigator"
    ));
}

#[test]
fn every_kind_has_its_answer() {
    assert_snapshot!(transcript(
        r"life identify 'Gosper glider gun' 'space rake' diehard Max
        life identify diehard --json
        life identify acorn --limit 500 --json
        life identify 'Gosper glider gun' diehard --csv
        life compose 'Gosper glider gun' eater@30014,30000 | life identify"
    ));
}
