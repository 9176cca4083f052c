//! What the programs print: results, help and errors.

use insta::assert_snapshot;

use crate::shell::{Shell, transcript};

#[test]
fn life_board_draw() {
    assert_snapshot!(transcript(
        "echo rdprr | life_board_draw 5 3 0
         echo rdprr | life_board_draw 5 3 1000000000000000000000000000000000000001
         echo 'puuLr?rrrrrd' | life_board_draw 004 2 0
         echo rpr | life_board_draw 5 3 0 | life run -g 1 --to rle
         life_board_draw --help
         life_board_draw 3 +3 1
         life_board_draw 0 3 1
         life_board_draw 200000 200000 1"
    ));
}

#[test]
fn run() {
    assert_snapshot!(transcript(
        "life run samples/good/glider.txt -g 1
         life run samples/good/glider.txt -g 2 --edges wrap --rule HighLife
         life run samples/good/glider.rle -g 2^100
         life run samples/good/glider.rle -g 1,000 --json
         life run samples/good/glider.rle -g 4 --size 7x5 --to board
         life run samples/good/glider.rle -g 4 --margin 1 --to grid
         life run samples/good/glider.rle -g 20 --rule B3/S23:T5
         life run samples/good/glider.apgcode -g 0
         life run samples/bad/rule-table.rle -g 1 --rule B1/S
         life run samples/good/glider.txt -g 3 --every 2
         life run samples/good/glider.txt -g 1 --every 1 --json -o ~/{gen}.rle.gz
         life convert ~/1.rle.gz"
    ));
}

#[test]
fn run_errors() {
    assert_snapshot!(transcript(
        "life samples/good/glider.rle
         life rn
         life run samples/good/glider.rle
         life run samples/good/glider.rle -g -1
         life run samples/good/glider.rle -g 1 --every 1 -o ~/out.rle
         life run samples/good/glider.rle -g 1 -o ~/out.png
         life run samples/good/glider.rle -g 1 -o ~/no/out.rle
         life run samples/good/glider.rle -g 1 --rule Lyfe
         life run samples/good/glider.rle -g 1 --size 2x9
         life run samples/good/glider.rle -g 1 --size 9x9 --edges none
         life run samples/good/glider.rle -g 1 --size 1e6x1e6
         life run samples/good/glider.rle -g 1 --size 200000x200000 --to grid
         life run samples/good/glider.rle -g 1 --engine dense
         life run samples/good/glider.rle -g 1 --memory 512
         life run samples/good/glider.txt -g 1 --engine hashlife
         life run samples/good/glider.rle -g 1e5 --rule Seeds --memory 64K
         life run samples/bad/ragged.txt -g 1
         echo 'hello world' | life run -g 1"
    ));
}

#[test]
fn rules_and_surfaces() {
    assert_snapshot!(transcript(
        "life run samples/good/glider.txt -g 8 --edges klein --to rle
         life convert samples/good/glider.txt --edges sphere --to rle
         life convert samples/good/glider.rle --edges tube --margin 1 --json
         life convert samples/good/glider.rle --edges T9,7-2 --flip vertical
         life convert samples/good/glider.rle --rule Life:P0,5 --rotate 90 --to grid
         life info samples/good/board-tube.rle --edges wrap
         life convert samples/good/board-tube.rle --edges strip
         life convert samples/good/glider.life --rule Life:T40,0 --edges wrap --to rle
         life convert samples/good/board-tube.rle --edges torus --margin 2
         life convert samples/good/board-shifted.rle --edges shifted
         life convert samples/good/glider.rle --rule :T9,9
         life run samples/good/glider.rle -g 1 --edges C9000,9000 --memory 1M
         life search --seed k --soups 1 --rule Life:T9,0
         life convert samples/good/glider.rle --edges S5 --rotate 90 --rule B2/S34H
         life convert samples/good/glider.rle --rotate 90 --flip horizontal --rule B2/S34H
         life run samples/good/rule-b0.rle -g 1 --rule B03/S23 --to life106
         echo o! | life run -g 3 --rule W30 --to life105
         life convert samples/good/glider.rle --edges klien
         life convert samples/good/glider.rle --edges 'K8*,6*'
         life convert samples/good/glider.rle --edges sphere --size 8x6
         life run samples/good/board-klein.rle -g 1 --engine tiles
         life run samples/good/board-tube.rle -g 1 --engine dense"
    ));
}

#[test]
fn every_listed_rule_can_be_run_by_its_name() {
    let shell = Shell::new();
    let list = String::from_utf8(shell.execute("life list rules", &[]).stdout).unwrap();
    assert!(list.lines().count() >= 100);
    for (name, rule) in list.lines().map(|line| line.rsplit_once(' ').unwrap()) {
        let result =
            shell.execute(&format!("life run -g 1 --json --rule \"{}\"", name.replace(' ', "")), b"3o!").stdout;
        assert!(String::from_utf8(result).unwrap().contains(&format!(r#""rule":"{rule}""#)), "{name}");
    }
}

#[test]
fn soup() {
    assert_snapshot!(transcript(
        "life soup 12x3 --seed 7
         life soup 12x3 --seed 7 --density 10% --edges wrap
         life soup 1000x1000 --seed 1 --density 0.3 --json
         life soup 12x0
         life soup 12x3 --density 2"
    ));
}

#[test]
fn info() {
    assert_snapshot!(transcript(
        "life info samples/good/glider.rle
         life info samples/good/placed.rle --json
         life info samples/good/empty.rle
         life info samples/good/forum-post.rle"
    ));
}

#[test]
fn convert() {
    assert_snapshot!(transcript(
        "life convert samples/good/glider.txt --rotate 90
         life convert samples/good/glider.life --flip horizontal --to rle
         life convert samples/good/glider.rle --flip diagonal --rotate 180 --to cells
         life convert samples/good/glider.rle --edges wrap --margin 2
         echo '1 0' | life convert --from life106 --to rle
         echo 'x = 0, y = 0\\n4611686018427387904o$o!' | life convert --to mc | life convert --to rle
         echo 'x = 0, y = 0\\n4611686018427387904o!' | life convert --to life106
         echo 'x = 0, y = 0\\n300000000o!' | life convert --to grid"
    ));
}

#[test]
fn convert_many() {
    assert_snapshot!(transcript(
        "life convert samples/good/glider.rle samples/bad/digit.txt samples/good/empty.rle --to cells --output-dir ~/out
         cat ~/out/glider.cells
         life convert ~/out --to rle --output-dir ~/again --json
         life convert samples/good/glider.rle samples/good/glider.txt --to mc --output-dir ~/out
         life convert ~/out/glider.cells ~/again/glider.rle --to rle --output-dir ~/again
         life convert samples/good/glider.rle samples/good/glider.txt"
    ));
}

#[test]
fn convert_folders() {
    assert_snapshot!(transcript(
        "life convert samples/good/glider.rle --output-dir ~/tree
         life convert samples/good/glider.txt --output-dir ~/tree/inner
         life convert ~/tree --to cells --output-dir ~/flat
         life convert ~/tree --recursive --rotate -90 --to board --output-dir ~/tree/turned
         cat ~/tree/turned/inner/glider.board"
    ));
}

#[test]
fn outputs_are_checked_first() {
    assert_snapshot!(transcript(
        "life convert samples/good/glider.rle -o ~/mine.rle
         life search --seed k --soups 1e12 -o ~/mine.rle
         life merge fixtures/search-1.ron -o ~/mine.rle
         life render ~/mine.rle --to png -g 1e12 --rule Seeds -o ~/mine.rle
         life run ~/mine.rle -g 1e12 --rule Seeds -o ~/no/out.rle
         life run ~/mine.rle -g 1e5 --rule Seeds --engine tiles --memory 64K --margin 2 -o ~/seeds.txt
         cat ~/mine.rle"
    ));
}

#[test]
fn margins() {
    assert_snapshot!(transcript(
        "life run samples/good/glider.rle -g 4e+0 --margin 5 --json
         life run samples/good/glider.rle -g 4 --margin 5 | life info --json
         life run samples/good/glider.txt -g 0 --margin 5"
    ));
}

#[test]
fn an_unseeded_soup_tells_its_seed() {
    let shell = Shell::new();
    let first = shell.execute("life soup 30x30", &[]);
    let seed = first.stderr.split(' ').nth(2).unwrap();
    assert_eq!(shell.execute(&format!("life soup 30x30 --seed {seed}"), &[]).stdout, first.stdout);
}

#[test]
fn help() {
    let overview = transcript("life --help");
    let listed = overview.lines().skip_while(|&line| line != "Commands:").skip(1).take_while(|line| !line.is_empty());
    for command in listed
        .filter_map(|line| line.strip_prefix("  ")?.split(' ').next())
        .filter(|&name| !["", "help"].contains(&name))
    {
        assert_snapshot!(format!("help_{command}"), transcript(&format!("life {command} -h")));
    }
    assert_snapshot!(overview);
}
