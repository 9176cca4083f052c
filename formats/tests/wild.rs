//! Files as courses, puzzles, notebooks and forums have them. Each is read rightly, or refused with its true cause.

mod common;

use std::io::{Cursor, Read, Write};

use common::{RLE, gzipped, load, under_rule, zipped};
use lifeboard_engine::model::TreeNode;
use lifeboard_engine::{Count, Pattern, Point, Rect, Universe, World};
use lifeboard_formats::{Document, Error, ErrorKind, Format, Loaded, ReadOptions, Remedy, WarningKind, read, write};

const GRID: &str = "0000\n1110\n0001\n";

fn load_marked(text: &str, marks: &str, rule: &str) -> Loaded {
    let options = ReadOptions { marks: Some(marks.into()), ..under_rule(rule) };
    options.read(text.as_bytes()).unwrap_or_else(|error| panic!("{text:?}: {error}"))
}

fn written(document: &Document, format: Format) -> String {
    let mut text = Vec::new();
    write(document, format, &mut text).unwrap();
    String::from_utf8(text).unwrap()
}

fn glider() -> World {
    World::new(Pattern::from_cells([(1, 0), (2, 1), (0, 2), (1, 2), (2, 2)]))
}

fn drawn(dead: &str, alive: &str, between: &str) -> String {
    let row =
        |row: &str| row.chars().map(|cell| if cell == '1' { alive } else { dead }).collect::<Vec<_>>().join(between);
    GRID.lines().map(|line| row(line) + "\n").collect()
}

#[track_caller]
fn check_board(text: impl AsRef<[u8]>, warnings: usize) {
    let loaded = load(&text);
    let found = (loaded.document.world, loaded.warnings.len());
    assert_eq!(found, (load(GRID).document.world, warnings), "{:?}", String::from_utf8_lossy(text.as_ref()));
}

#[test]
fn any_two_marks_with_any_separator_are_a_board() {
    let dead = ["0", ".", "-", "_", "░", "□"];
    let alive = ["1", "*", "@", "O", "o", "#", "X", "x", "█", "■"];
    for (dead, alive) in dead.into_iter().flat_map(|dead| alive.map(|alive| (dead, alive))) {
        for between in ["", " ", "\t", ",", "; "] {
            // That one is plaintext, on the plane.
            if !(dead == "." && "*Oo".contains(alive) && between.is_empty()) {
                check_board(drawn(dead, alive, between), 0);
                check_board(format!("# a note\n3 4\n{}", drawn(dead, alive, between)), 0);
            }
        }
    }
    for (dead, alive) in [("FALSE", "TRUE"), ("False", "True"), ("0E+00", "1E+00"), ("0.", "1."), ("\"0\"", "\"1\"")] {
        check_board(drawn(dead, alive, ","), 0);
    }
}

#[test]
fn wrapping_comes_off_and_a_guess_is_named() {
    for (text, warnings) in [
        (format!("```text\n{GRID}```\n"), 0),
        (format!("My board:\nIt is small.\n```\n{GRID}```\nThanks!\n"), 0),
        (format!("```\n{GRID}```\nand then\n```\n0110\n```\n"), 1),
        (format!("[code]{}[/code]", GRID.trim()), 0),
        (GRID.lines().map(|row| format!("> > {row}\n")).collect(), 0),
        (format!("4x3\n{GRID}"), 0),
        (format!("3\n4\n{}", drawn("-", "X", "")), 0),
        (format!("Generation 1:\n3 4\n{}", drawn(".", "*", "")), 1),
        (format!("########\n{GRID}"), 0),
        (format!("####\n{GRID}"), 0),
        (format!("########\n{}", drawn(".", "#", "")), 0),
        (format!("--------\n{GRID}"), 1),
        (format!("#0110\n{GRID}"), 0),
        (format!("# {}\n", "x".repeat(97)).repeat(10_000) + GRID, 0),
        (format!("#0,1,1,0\n# 0,1,1,0\n{}", drawn("0", "1", ",")), 0),
        (format!("0,1,2,3\n{}", drawn("0", "1", ",")), 1),
        (format!("1234\n{}", drawn(".", "#", "")), 1),
        (",0,1,2,3\n0,0,0,0,0\n1,1,1,1,0\n2,0,0,0,1\n".into(), 2),
        ("[[0,0,0,0],[1,1,1,0],[0,0,0,1]]".into(), 0),
        ("[[0. 0. 0.\n  0.]\n [1. 1. 1.\n  0.]\n [0. 0. 0.\n  1.]]\n".into(), 0),
        ("[\n [\n  0,\n  0,\n  0,\n  0\n ],\n [1, 1, 1, 0],\n [0, 0, 0, 1]\n]\n".into(), 0),
        ("int[][] grid = {\n  {0,0,0,0},\n  {1,1,1,0},\n  {0,0,0,1},\n};\n".into(), 1),
        ("array([[0, 0, 0, 0],\n [1, 1, 1, 0],\n [0, 0, 0, 1]], dtype=uint8)".into(), 2),
        ("[\"....\", \"###.\", \"...#\"]".into(), 0),
        ("int b[3][4] = {{0,0,0,0},{1,1,1,0},{0,0,0,1}};".into(), 1),
        (format!("~~~\n{GRID}~~~\n"), 0),
        (format!("{}{GRID}", ",,\n".repeat(100_000)), 0),
        (format!("[glider]\n{GRID}"), 1),
        (drawn("0", "255", " "), 0),
        (format!("3 4\n{}", drawn("0.0e+00", "2.55e+02", ",")), 0),
        (drawn("", "1", ","), 0),
        (drawn("", "1", "\t"), 0),
        (format!("My board,,,\n{}", drawn("", "x", ";")), 1),
        ("\"\",\"V1\",\"V2\",\"V3\",\"V4\"\n\"1\",0,0,0,0\n\"2\",1,1,1,0\n\"c\",0,0,0,1\n".into(), 2),
        ("\"a\" \"b\" \"c\" \"d\"\n\"1\" 0 0 0 0\n\"2\" 1 1 1 0\n\"3\" 0 0 0 1\n".into(), 2),
        (format!("\"V1\",\"V2\",\"V3\",\"V4\"\n{}", drawn("0", "1", ",")), 1),
        (",a,b,c,d\n0,0,0,0,0\n1,1,1,1,0\n2,0,0,0,1\n".into(), 2),
        ("P2 4 3 9 0 0 0 0 9 9 5 0 0 0 0 1\n".into(), 0),
        ("P1\n# mine\n4 3\n00001\n110 0001\n".into(), 0),
    ] {
        check_board(text, warnings);
    }
    check_board(b"P4 4 3\n\x00\xe0\x10", 0);
    check_board(zipped(&[("README.txt", "A board of mine."), ("board.txt", GRID)]), 0);
}

#[test]
fn numbers_above_a_grid_may_look_like_cells() {
    let rows = "0111000000\n".repeat(10);
    for heading in ["10\n", "10\n10\n"] {
        assert_eq!(written(&load(heading.to_owned() + &rows).document, Format::Grid), rows);
    }
    assert_eq!(written(&load(",0,1\n0,1,1\n1,1,0\n").document, Format::Grid), "11\n10\n");
}

#[test]
fn a_glider_is_a_glider() {
    let packed = [&RLE[..9], &RLE[9..]].map(gzipped);
    let texts = [
        " *\n  *\n***\n".into(),
        " #\n  #\n###\n".into(),
        "!Name: mine\n O\n  O\nOOO\n".into(),
        "!\n.#\n..#\n###\n".into(),
        "# glider\n #\n  #\n###\n".into(),
        "3 3\n #\n  #\n###\n".into(),
        "#........\n.O.\n..O\nOOO\n".into(),
        "! dblife\n.O\n2.O\n3O\n".into(),
        RLE.replace('\n', " "),
        "x = 3, y = 3 bo$ 2bo$3o!".into(),
        "x = 3, y = 3, rule = Conway's Life bo$2bo$3o!".into(),
        format!("They wrote:\n> {}", RLE.replace('\n', "\n> ")),
        format!("[code]{}[/code]", RLE.trim()),
        format!("```{}```", RLE.trim()),
        format!("```sh\nlife run\n```\n```\n{RLE}```"),
        RLE.replace("S23", "S23, h = 0, v = 0"),
        format!("#CXRLE Mine=1 Pos = 0, 0 Yours=x\n{RLE}"),
        "x = 3, y = 3\nbp$2bq$owz!".into(),
        "#MCell 4.20\n#GAME Life\n#RULE 23/3\n#SPEED 20\n#L .A$..B$\n#L 3A\n".into(),
    ];
    let zip = zipped(&[("mine/glider.rle", RLE), ("__MACOSX/mine/._glider.rle", "\0\u{5}")]);
    for text in texts.map(String::into_bytes).into_iter().chain([packed.concat(), zip]) {
        assert_eq!(load(&text).document.world, glider(), "{:?}", String::from_utf8_lossy(&text));
    }
    let options = ReadOptions { format: Some(Format::Life106), ..ReadOptions::default() };
    assert_eq!(options.read(&b"[[1,0],[2,1],[0,2],\n(1, 2), (2, 2)]"[..]).unwrap().document.world, glider());
    assert_eq!(options.read(&b"x,y\n1,0\n2, 1\n0,2\n1,2\n2,2\n"[..]).unwrap().document.world, glider());
}

#[test]
fn blanks_are_dead_cells_unless_they_could_part_a_full_board() {
    let beehive = load(" ** \n*  *\n ** \n");
    assert_eq!(written(&beehive.document, Format::Cells), "!\n.OO.\nO..O\n.OO.\n");
    assert_eq!(written(&load("*  *\n\n*  *\n").document, Format::Cells), "!\nO..O\n....\nO..O\n");
    for text in ["* *\n* *\n", "# # #\n"] {
        assert_eq!(read(text.as_bytes()).unwrap_err().remedy(), Some(Remedy::GiveMarks), "{text}");
    }
    assert_eq!(written(&load_marked("* *\n* *\n", ".*", "Life").document, Format::Grid), "11\n11\n");
    assert_eq!(written(&load_marked("* *\n* *\n", " *", "Life").document, Format::Grid), "101\n101\n");
    assert_eq!(load("1 1\n1 1\n").warnings, []);
    assert_eq!(written(&load("##\n##\n").document, Format::Grid), "11\n11\n");
}

#[test]
fn a_table_of_states_drops_no_row() {
    let read = |text: &str| under_rule("WireWorld").read(text.as_bytes());
    for (text, cause) in [
        ("0,3,3\n#N/A,0,3\n0,1,3\n", "line 2, column 1: \"#N/A\" is not a state from 0 to 3"),
        ("#N/A 0 3\n0 1 3\n", "line 1, column 1: \"#N/A\""),
        ("0,NaN,3,2\n0,3,3,0\n", "line 1, column 3: \"NaN\""),
        ("nan nan nan 2\n0 3 3 0\n", "line 1, column 1: \"nan\""),
        ("0,255\n0,3\n", "line 1, column 3: \"255\""),
    ] {
        let message = read(text).unwrap_err().to_string();
        assert!(message.contains(cause), "{text:?}: {message}");
    }
    let counting = read("0,1,2,3\n0,3,3,0\n").unwrap();
    assert_eq!(written(&counting.document, Format::Grid), "0123\n0330\n");
    assert_eq!(counting.warnings[0].kind(), WarningKind::Ambiguous);
    assert_eq!(written(&read(",3,\n2,,1\n").unwrap().document, Format::Grid), "030\n201\n");
}

#[test]
fn other_letters_need_their_marks() {
    for text in [" ..\nt  .....\n H.\n", "tH\n....\n....\n", "ab\nba\n"] {
        assert_eq!(
            under_rule("WireWorld").read(text.as_bytes()).unwrap_err().remedy(),
            Some(Remedy::GiveMarks),
            "{text}"
        );
    }
    for (text, marks) in [
        (" ..\nt  .\n H.\n", " Ht."),
        ("# mine\n3 4\n_ww_\nt__w\n_Hw_\n", "_Htw"),
        ("#!!#\n?##!\n#@!#\n", "#@?!"),
        ("[[e,w,w,e], [t,e,e,w], [e,h,w,e]]", "ehtw"),
        ("3 0 0 3\n1 3 3 0\n3 2 0 3\n", "3210"),
    ] {
        assert_eq!(written(&load_marked(text, marks, "WireWorld").document, Format::Grid), "0330\n2003\n0130\n");
    }
    for (marks, cause) in [("abc", "for 3 states"), ("aa", "twice"), ("a", "each state"), ("a,", "parts cells")] {
        let options = ReadOptions { marks: Some(marks.into()), ..ReadOptions::default() };
        let message = options.read(&b"aa\n"[..]).unwrap_err().to_string();
        assert!(message.contains(cause), "{message}");
    }
}

fn encoded(pixel: impl Fn(bool) -> [u8; 4], format: image::ImageFormat) -> Vec<u8> {
    let picture = image::RgbaImage::from_fn(4, 3, |x, y| pixel(GRID.as_bytes()[(5 * y + x) as usize] == b'1').into());
    let mut file = Cursor::new(Vec::new());
    picture.write_to(&mut file, format).unwrap();
    file.into_inner()
}

#[test]
fn a_picture_is_a_board_if_its_background_is_clear() {
    use image::ImageFormat::{Bmp, Gif, Png};
    let (black, white, clear) = ([0, 0, 0, 255], [255; 4], [0; 4]);
    for format in [Png, Gif, Bmp] {
        for colors in [[black, white], [white, black], [clear, black]] {
            check_board(encoded(|alive| colors[usize::from(alive)], format), 0);
        }
    }
    let shade = std::cell::Cell::new(0);
    let shaded = encoded(|alive| if alive { [shade.replace(shade.get() + 9), 0, 0, 255] } else { white }, Png);
    assert_eq!(read(&shaded[..]).unwrap_err().remedy(), Some(Remedy::GiveBackground));
    let options = ReadOptions { background: Some("white".parse().unwrap()), ..ReadOptions::default() };
    assert_eq!(written(&options.read(&shaded[..]).unwrap().document, Format::Grid), GRID);
    assert!(read(&shaded[..shaded.len() - 20]).unwrap_err().to_string().contains("cut off"));
}

#[test]
fn comments_past_the_limit_are_refused_as_that() {
    let text = format!("#C {}\n", "a".repeat(1000)).repeat(66_000) + RLE;
    assert!(read(text.as_bytes()).unwrap_err().to_string().contains("the comments are over the limit"));
}

#[test]
fn bytes_that_are_no_text_change_no_cell() {
    let loaded = load([b"#O Ren\xe9e\n", RLE.as_bytes()].concat());
    assert_eq!((loaded.document.world, loaded.warnings[0].kind()), (glider(), WarningKind::Undecodable));
    assert!(read(&b"01\xe90\n0110\n"[..]).unwrap_err().to_string().contains("not UTF-8"));
}

#[test]
fn a_tag_needs_no_blank_before_its_value() {
    assert_eq!(load("x = 1, y = 1, rules = B36/S23\no!").warnings[0].kind(), WarningKind::TextSkipped);
    for text in [
        "#r 23/36\n```\no$o!\n```",
        "#r23/36\nx = 1, y = 1\no!",
        "[M2]\n#RB36/S23\n*$\n4 1 0 0 0\n",
        "#Life 1.05\n#R23/36\n#P0 0\n*\n",
    ] {
        assert_eq!(load(text).document.world.rule().to_string(), "B36/S23", "{text}");
    }
    assert_eq!(load("[M2]\n#G100\n").document.world.generation(), &Count::from(100u8));
    assert_eq!(
        load("#Life 1.05\n#P-1 -1\n*\n#P10 10\n*\n").document.world.pattern(),
        &Pattern::from_cells([(-1, -1), (10, 10)])
    );
    assert_eq!(load("[M2]\n#Rare find\n#Glider\n").document.comments, ["Rare find", "Glider"]);
}

#[test]
fn mcell_is_placed_on_its_board_as_golly_places_it() {
    let loaded = load("#MCell 4.20\n#RULE 23/36\n#BOARD 6x4\n#WRAP 1\n#D mine\n#L 3A\n");
    assert_eq!(
        written(&loaded.document, Format::Rle),
        "#CXRLE Pos=-1,0\n#C mine\nx = 3, y = 1, rule = B36/S23:T6,4\n3o!\n"
    );
}

#[test]
fn a_refusal_gives_the_true_cause() {
    for (text, cause) in [
        ("0,0,0\n#N/A,1,1\n0,0,0\n", "line 2, column 1: \"#N/A\" is not 0 or 1"),
        ("#DIV/0!\t1\n0\t0\n", "line 1, column 1: \"#DIV/0!\" is not 0 or 1"),
        ("0 1 0\n#N/A 1 1\n", "line 2, column 1: \"#N/A\" is not 0 or 1"),
        ("TRUE,TRUX,FALSE\nTRUE,TRUE,FALSE\n", "line 1, column 6"),
        ("0100\n#100\n", "line 2, column 1: found \"#\""),
        (".O..\n###.\n", "line 2, column 1: found \"#\""),
        ("#Life 1.05\n#P 0 0\n.*.\n##.\n", "line 4, column 1: found \"#\""),
        (".##.\n#.O#\n.##.\n", "line 2, column 3"),
        ("#..# // top\n.##.\n.##.\n", "line 1, column 6"),
        ("#####\n#.O.#\n#..O#\n#####\n", "line 2, column 3"),
        ("#####\n# * #\n#  *#\n#####\n", "line 2, column 3"),
        ("-----\n #\n  #\n###\n-----\n", "line 2: this row has 1 cells"),
        ("0\t1\n\t\t1\n1\t1\t1\n", "write 0 for a dead cell"),
        ("\t1\n\n1\t1\t1\n", "a blank line may be a row or not"),
        ("1,1,\n#N/A,1,\n,1,\n", "line 2, column 1: \"#N/A\""),
        ("0,1\n255,0\n", "line 2, column 1: \"255\" is not 0 or 1"),
        ("id,delta,start_0,start_1,start_2,start_3\n50000,1,0,1,0,0\n", "flattened"),
        ("local g = golly()\ng.new('')\n", "a script"),
        ("3D version=1 size=30\nx=1 y=1 z=1 rule=3D5..7/6\no!\n", "three dimensions"),
        ("@RULE Mine\n@TABLE\n", "a rule file"),
        ("xs5_33", "says 5 cells"),
        ("#N Glider x = 3, y = 3 bo$2bo$3o!", "part of a comment"),
        (".#..\n###\n", "line 2: this row has 3 cells"),
        ("xo\nox\n", "not a pattern in any format"),
        ("5 4\n0000\n1110\n", "line 1: the size is given as 5 by 4, but there are 2 rows of 4 cells"),
        ("[[0,1],[1,0]", "never closed"),
        ("[[0,1],[1,0,1]]", "this row has 3 cells, but the first row has 2 (row 2)"),
        ("[[[0,1],[1,0]],[[0,1],[1,0]]]", "a second pattern"),
        ("[[0 0 ... 0 1]\n [0 0 ... 0 1]]", "leaves cells out"),
        (" *\n\t*\n", "a tab could stand for"),
        ("P1 2 2 0 1 1", "cut off"),
        ("#B bar\n#P\n***\n#E\n#I :bar 0 0\n", "line 1: XLife's blocks"),
        ("#P 0 0\n***\n#I other.l 10 0\n", "line 3: XLife's blocks"),
        ("[M2]\n#R345/2/4\n1 0 0 0 4\n", "line 3: this is state 4"),
        ("#MCell 4.20\n#GAME Cyclic CA\n#RULE R1/T3/C3/NM\n#L A\n", "game \"Cyclic CA\""),
        ("#MCell 4.20\n#GAME Generations\n#RULE 345/2/400\n#L A\n", "256"),
        ("x = 1, y = 1, rule = A\nA!\n@RULE A\n@TABLE\nn_states:2\nneighborhood:Moor\n", "line 6: "),
        ("####\n#C only comments\n####\n", "there is no pattern"),
        ("Notes\n-----\n", "not a pattern in any format"),
    ] {
        let message = read(text.as_bytes()).map(|loaded| loaded.document).unwrap_err().to_string();
        assert!(message.contains(cause), "{text:?}: {message}");
    }
    for pairs in ["-1 1\n1 -1\n", "1 0\n2 1\n0 2\n", "5,7\n6,7\n7,7\n", "[[1,0],[2,1]]"] {
        assert_eq!(read(pairs.as_bytes()).unwrap_err().remedy(), Some(Remedy::ReadAsPositions), "{pairs}");
    }
    let message = read(&zipped(&[("a.rle", RLE), ("b.txt", GRID)])[..]).unwrap_err().to_string();
    assert!(message.ends_with("\"a.rle\", \"b.txt\""), "{message}");
}

#[test]
fn rows_may_be_longer_than_what_detection_looks_at() {
    assert_eq!(load("bo".repeat(200_000) + "$o!").document.world.pattern().population(), 200_001u32.into());
    for row in ["#.", "##", "01"] {
        let text = format!("{0}\n{0}\n", row.repeat(200_000));
        assert_eq!(load(text).document.world.topology().size().unwrap().to_string(), "400000x2", "{row}");
    }
    let list = format!("[[{0}1],[{0}1]]", "0,".repeat(200_000));
    assert_eq!(load(list).document.world.topology().size().unwrap().to_string(), "200001x2");
}

#[test]
fn endless_filler_is_refused() {
    for filler in [b'\n', b' '] {
        let lines = format!("{}\n", char::from(filler).to_string().repeat(1000)).repeat(70_000);
        let error = read(b"x = 1, y = 1\n".chain(lines.as_bytes())).unwrap_err();
        assert!(error.to_string().contains("blank lines and spaces are over the limit"), "{error}");
    }
}

#[test]
fn a_script_that_pastes_cells_gets_a_warning() {
    assert_eq!(load("x = 1, y = 1\n!\n#C [[ PASTE 3o! 0 0 ]]\n").warnings[0].kind(), WarningKind::CellsLost);
}

#[test]
fn what_golly_would_misread_is_wrapped_or_warned_of() {
    let mut document = Document::new(glider());
    document.name = Some("o".repeat(30_000));
    document.comments = vec!["boo ".repeat(7000).trim().into()];
    for format in [Format::Rle, Format::Macrocell, Format::Cells, Format::Life105] {
        let text = written(&document, format);
        assert!(text.lines().all(|line| line.len() < 10_000), "{format}");
        let back = load(text).document;
        assert_eq!((back.name.unwrap() + &back.comments.concat()).matches('o').count(), 44_000, "{format}");
    }
    let warns = |x: i64, format| {
        let far = Document::new(World::new(glider().pattern().shift(&Point::new(x, 0))));
        write(&far, format, Vec::new()).unwrap().iter().any(|warning| warning.kind() == WarningKind::BeyondGolly)
    };
    let edge = i64::from(i32::MAX) - 2;
    assert_eq!(
        [warns(edge, Format::Rle), warns(edge + 1, Format::Rle), warns(edge + 1, Format::Macrocell)],
        [false, true, false]
    );
}

/// Fails the test when it is written to.
struct Untouched;

impl Write for Untouched {
    fn write(&mut self, _: &[u8]) -> std::io::Result<usize> {
        panic!("the output should have been refused before it began")
    }

    fn flush(&mut self) -> std::io::Result<()> {
        Ok(())
    }
}

#[test]
fn an_output_past_the_limit_is_refused_before_it_begins() {
    // Each of its 2^30 rows takes a dozen bytes, nearly all of them for the dead cells before its one live cell.
    let branches = (4..=30).map(|level| TreeNode::Branch { level, children: [level - 3, 0, 0, level - 3] });
    let nodes: Vec<_> = std::iter::once(TreeNode::Leaf(0x8040_2010_0804_0201)).chain(branches).collect();
    let diagonal = Document::new(World::new(Pattern::from_tree(&nodes, Point::default()).unwrap()));
    for format in [Format::Rle, Format::Life105, Format::Life106] {
        assert_eq!(write(&diagonal, format, Untouched).unwrap_err().kind(), ErrorKind::TooLarge, "{format}");
    }
    let solid = Document::new(World::new(Pattern::filled(&Rect::new(Point::default(), 1u64 << 40, 2u8))));
    assert!(written(&solid, Format::Rle).ends_with("1099511627776o$1099511627776o!\n"));
}

/// A rule under which a lone cell goes to this state.
fn rule_file(name: &str, next: u8) -> String {
    format!("@RULE {name}\n@TABLE\nn_states:9\nneighborhood:oneDimensional\nsymmetries:none\n1,0,0,{next}\n")
}

fn next_of_lone_cell(loaded: Loaded) -> u8 {
    let mut universe = Universe::new(loaded.document.world).unwrap();
    universe.advance(1u8).unwrap();
    universe.world().unwrap().pattern().state(&Point::default())
}

#[test]
fn a_rule_that_comes_with_a_pattern_is_the_one_that_runs() {
    let cell = |name: &str| format!("x = 1, y = 1, rule = {name}\nA!\n");
    for name in ["Mine", "WireWorld", "2x2", "LifeWithoutDeath", "Bob's(1)"] {
        for heading in [name.to_owned(), name.to_uppercase(), format!("{name} # by me")] {
            let text = cell(name) + &rule_file(&heading, 7);
            assert_eq!(next_of_lone_cell(load(&text)), 7);
            assert_eq!(
                next_of_lone_cell(load(text.lines().map(|line| format!("    {line}\n")).collect::<String>())),
                7
            );
        }
    }
    let (cell, [in_a, in_b, at_root]) = (cell("Mine"), [2, 3, 4].map(|next| rule_file("Mine", next)));
    let rules = [("a/Mine.rule", &*in_a), ("b/Mine.rule", &in_b), ("Mine.rule", &at_root)];
    for (entry, next) in [("b/cell.rle", 3), ("c/cell.rle", 4)] {
        assert_eq!(next_of_lone_cell(load(zipped(&[&rules[..], &[(entry, &cell)]].concat()))), next);
    }
}

#[test]
fn a_slot_takes_another_rule_as_a_file_does() {
    for rle in ["x = 3, y = 1, rule = 345/2/4\nABC!", "x = 3, y = 1, rule = LifeHistory:T9,9\nABC!"] {
        let workspace = format!("Workspace(version: 1, slots: {{'a': {:?}}})", rle.lines().collect::<Vec<_>>());
        for rule in ["Life", "/2/3", "LifeInvestigator"] {
            let options = under_rule(rule);
            let outcome = |loaded: Result<Loaded, Error>| {
                loaded.map(|loaded| (loaded.document.world, loaded.warnings)).map_err(|error| error.remedy())
            };
            let of_slot = ReadOptions { slot: Some('a'), ..options.clone() };
            let from_slot = outcome(of_slot.read(workspace.as_bytes()));
            assert_eq!(from_slot, outcome(options.read(rle.as_bytes())), "{rule}");
        }
    }
}
