//! A result keeps the form of its table, takes a format that holds it, and replaces its input only if all survives.

mod common;

use std::fs;

use common::{RLE, gzipped, load, seeded, under_rule, zipped};
use lifeboard_engine::{Pattern, Size, Topology, Universe, World};
use lifeboard_formats::{Document, ErrorKind, Format, Loaded, Output, WriteOptions, save};
use proptest::prelude::*;

fn written(source: &Loaded, result: &Document, wishes: WriteOptions) -> String {
    let mut text = Vec::new();
    Output::of(source, &result.world, wishes).write(result, false, &mut text).unwrap();
    String::from_utf8(text).unwrap()
}

fn changed(source: &Loaded, change: impl FnOnce(World) -> World) -> String {
    written(source, &source.document.with_world(change(source.document.world.clone())), WriteOptions::default())
}

/// Why a file may not be replaced by itself as `output` writes it, or nothing if it may.
fn refusal_to_replace(source: &Loaded, output: Output) -> String {
    output.check_replacing(source, &source.document).err().map(|error| error.to_string()).unwrap_or_default()
}

fn stepped(world: World) -> World {
    let mut universe = Universe::new(world).unwrap();
    universe.advance(1u8).unwrap();
    universe.world().unwrap()
}

fn board(width: u64, height: u64) -> Topology {
    Topology::Bounded(Size::new(width, height).unwrap())
}

/// Tables of three by three, in which `a` to `i` stand for the cells, with the spellings of a dead and a live one.
const TABLES: [(&str, [&str; 2]); 28] = [
    ("abc\ndef\nghi\n", ["0", "#"]),
    ("abc\ndef\nghi\n", ["_", "#"]),
    ("3x3\nabc\ndef\nghi\n", ["0", "1"]),
    (",0,1,2\n0,a,b,c\n1,d,e,f\n2,g,h,i\n", ["0", "255"]),
    (",0,1,2\n0,a,b,c\n1,d,e,f\n2,g,h,i\n", ["", "1"]),
    ("  1 2 3\n1 a b c\n2 d e f\n3 g h i\n", [".", "#"]),
    ("a b c\nd e f\ng h i\n", ["0", "1"]),
    ("a;b;c\r\nd;e;f\r\ng;h;i\r\n", ["0,0", "1,0"]),
    ("a\tb\tc\rd\te\tf\rg\th\ti\r", ["FALSE", "TRUE"]),
    ("  a, b, c,\n  d, e, f,\n  g, h, i,\n", ["\"0\"", "\"1\""]),
    ("\"a,b,c\"\n\"d,e,f\"\n\"g,h,i\"\n", ["0", "1"]),
    ("a b c\nd e f\ng h i\n", ["0.00E+00", "1.00E+00"]),
    ("a b c\nd e f\ng h i\n", ["0", "255"]),
    ("a b c\nd e f\ng h i\n", [".", "*"]),
    ("a,b,c\nd,e,f\ng,h,i\n", ["", "1"]),
    ("a\tb\tc\nd\te\tf\ng\th\ti\n", ["", "X"]),
    ("abc\ndef\nghi\n", [".", "#"]),
    ("abc\ndef\nghi\n", ["░", "█"]),
    ("3 3\nabc\ndef\nghi\n", ["-", "X"]),
    ("MY WORK\n\n3\n3\nabc\ndef\nghi\n", [".", "*"]),
    ("# NOTE\n#########\nabc\ndef\nghi\n# END\n", ["0", "1"]),
    (",0,1,2\n0,a,b,c\n1,d,e,f\n2,g,h,i\n", ["0", "1"]),
    ("\"\",\"V1\",\"V2\",\"V3\"\n\"1\",a,b,c\n\"2\",d,e,f\n\"3\",g,h,i\n", ["0", "1"]),
    ("[[a, b, c], [d, e, f], [g, h, i]]\n", ["False", "True"]),
    ("[[a b c]\n [d e f]\n [g h i]]\n", ["0.", "1."]),
    ("INT T[3][3] = {\r\n\t{ a,b,c },\r\n\t{ d,e,f },\r\n\t{ g,h,i },\r\n};\r\n", ["0", "1"]),
    ("[\n [\n  a,\n  b,\n  c\n ],\n [\n  d,\n  e,\n  f\n ],\n [\n  g,\n  h,\n  i\n ]\n]\n", ["0", "1"]),
    ("ROWS = [\"abc\",\n  \"def\",\n  \"ghi\"]\n", [".", "#"]),
];

fn filled((table, spellings): (&str, [&str; 2]), cells: &str) -> String {
    let spell = |mark: char| match "abcdefghi".find(mark) {
        Some(index) => spellings[usize::from(cells.as_bytes()[index] - b'0')].to_owned(),
        None => mark.into(),
    };
    table.chars().map(spell).collect()
}

#[test]
fn a_table_keeps_its_form() {
    for table in TABLES {
        let (before, after) = (filled(table, "010010010"), filled(table, "000111000"));
        let source = load(&before);
        assert_eq!(changed(&source, stepped), after);
        let output = Output::of(&source, &source.document.world, WriteOptions::default());
        assert_eq!(refusal_to_replace(&source, output), "", "{before}");
    }
}

#[test]
fn a_heading_is_brought_up_to_date() {
    for (before, after) in [
        ("2 3\n010\n000\n", "3 4\n0100\n0000\n0000\n"),
        ("3 x 2\n010\n000\n", "4 x 3\n0100\n0000\n0000\n"),
        ("3\n2\n.#.\n...\n", "4\n3\n.#..\n....\n....\n"),
        ("2\n.#\n..\n", "3 4\n.#..\n....\n....\n"),
        (",0,1,2\n0,0,1,0\n1,0,0,0\n", "0,1,0,0\n0,0,0,0\n0,0,0,0\n"),
        ("3x3\n010\n000\n000\n", "4x3\n0100\n0000\n0000\n"),
        ("A,B,C\n0,1,0\n", "0,1,0,0\n0,0,0,0\n0,0,0,0\n"),
        ("int b[1][2] = {{0,1}};\n", "int b[3][4] = {{0,1,0,0}, {0,0,0,0}, {0,0,0,0}};\n"),
    ] {
        assert_eq!(changed(&load(before), |world| world.with_topology(board(4, 3))), after);
    }
    assert_eq!(changed(&load("# Generation: 7\n# mine\n1 1 0\n"), stepped), "# Generation: 8\n# mine\n0 0 0\n");

    assert_eq!(changed(&load("Generation 1:\n1 3\n*..\n"), stepped), "Generation 2:\n1 3\n...\n");

    let source = load("#mine\n0,1\n");
    let mut renamed = source.document.clone();
    renamed.name = Some("dot".into());
    assert_eq!(written(&source, &renamed, WriteOptions::default()), "# Name: dot\n# mine\n0,1\n");
}

#[test]
fn a_state_that_was_not_there_is_spelled_like_the_others() {
    for (before, after) in [("0.0 0.0\n", "1.0 0.0\n"), ("false,false\n", "true,false\n"), ("..\n..\n", "@.\n..\n")] {
        assert_eq!(changed(&load(before), |world| world.with_pattern(Pattern::from_cells([(0, 0)]))), after);
    }
    let options = under_rule("/2/3");
    assert_eq!(changed(&options.read(&b"1.0;0.0\n"[..]).unwrap(), stepped), "2.0;0.0\n");
    assert_eq!(changed(&options.read(&b"#.\n"[..]).unwrap(), stepped), "20\n");
}

#[test]
fn a_named_format_is_plain_and_an_own_extension_is_not() {
    let source = load("0;1\r\n1;0\r\n");
    let to = |format, path: Option<&str>| {
        written(
            &source,
            &source.document,
            WriteOptions { format, path: path.map(AsRef::as_ref), ..WriteOptions::default() },
        )
    };
    assert_eq!(to(Some(Format::Csv), None), "0,1\n1,0\n");
    assert_eq!(to(None, Some("next.csv")), "0;1\r\n1;0\r\n");
    assert_eq!(to(None, Some("next.txt")), "01\n10\n");
}

#[test]
fn a_format_that_nobody_named_holds_the_result() {
    let source = load("!Name: g\n.O\n..O\nOOO\n");
    let world = &source.document.world;
    let format = |world: World, sets_position| {
        Output::of(&source, &world, WriteOptions { sets_position, ..WriteOptions::default() }).format()
    };
    assert_eq!(format(world.clone(), false), Format::Cells);
    assert_eq!(format(world.clone(), true), Format::Rle);
    assert_eq!(format(world.clone().with_rule("B36/S23".parse().unwrap()), false), Format::Rle);
    assert_eq!(format(world.clone().with_topology(board(8, 8)), false), Format::Rle);
}

#[test]
fn an_input_is_replaced_only_if_all_of_it_survives() {
    let losses = |text: &str, format| {
        let source = load(text);
        let output = Output::of(&source, &source.document.world, WriteOptions { format, ..WriteOptions::default() });
        refusal_to_replace(&source, output)
    };
    for text in
        [RLE, "#N mine\nx = 2, y = 1, rule = LifeHistory\nAD!\n", "Prose above.\nx = 1, y = 1\no!\nProse below.\n"]
    {
        assert_eq!(losses(text, None), "", "{text}");
    }
    for (text, format, loss) in [
        ("x = 4, y = 1, rule = WireWorld\nBA2C!\n", Some(Format::Cells), "two states"),
        ("x = 1, y = 1, rule = B36/S23\no!\n", Some(Format::Cells), "the rule"),
        ("#N mine\no!\n", Some(Format::Life106), "name, author and comments"),
        ("x = 10, y = 1, rule = B3/S23:T5,5\n10o!\n", None, "outside"),
        ("#CXRLE Gen=7\no!", Some(Format::Life106), "its generation"),
        ("#CXRLE Pos=5,5\no!", Some(Format::Cells), "its position"),
        ("x = 3, y = 1\n3o\n", None, "cut off"),
        ("A title\n010\n", Some(Format::Grid), "title"),
        ("Text\n```\n010\n```\n", None, "around its block"),
        ("[[0,1], // top\n [1,0]]", None, "// top"),
        ("P2 2 1 9 0 9\n", None, "the picture"),
        ("xq4_153", Some(Format::Apgcode), ""),
        (RLE, Some(Format::Apgcode), "phase"),
    ] {
        let found = losses(text, format);
        assert!(found.contains(loss) && found.is_empty() == loss.is_empty(), "{text:?}: {found}");
    }
}

#[test]
fn work_of_another_kind_is_never_replaced_even_if_it_is_packed() {
    let (folder, glider) = (tempfile::tempdir().unwrap(), load(RLE).document);
    let path = folder.path().join("mine");
    for (plain, kind) in [
        (zipped(&[("a.rle", RLE), ("b.rle", RLE)]), "a zip"),
        ("# mine\n\n@RULE Mine\n@TABLE\n".into(), "a rule file"),
        ("// mine\n\nWorkspace(version: 1, slots: {})\n".into(), "an editor workspace"),
    ] {
        for bytes in [gzipped(&plain), plain] {
            fs::write(&path, &bytes).unwrap();
            let error = save(&path, &glider, Format::Rle).unwrap_err();
            assert_eq!(error.kind(), ErrorKind::Protected);
            assert!(error.to_string().contains(kind), "{error}");
            assert_eq!(fs::read(&path).unwrap(), bytes);
        }
    }
    fs::write(&path, gzipped(RLE)).unwrap();
    save(&path, &glider, Format::Rle).unwrap();
}

#[test]
fn a_table_holds_true_states_and_rle_keeps_them_apart() {
    let options = under_rule("B0/S");
    let source = options.read(&b"000\n000\n100\n"[..]).unwrap();
    let next = source.document.with_world(stepped(source.document.world.clone()));
    assert_eq!(written(&source, &next, WriteOptions::default()), "111\n001\n001\n");
    let rle = load(written(&source, &next, WriteOptions { format: Some(Format::Rle), ..WriteOptions::default() }));
    assert_eq!(Format::Grid.view(&stepped(rle.document.world)).pattern(), stepped(next.world).pattern());
}

proptest! {
    #![proptest_config(seeded(256))]

    #[test]
    fn any_board_reads_back_from_any_form(
        width in 1..13u64,
        height in 1..13u64,
        density in prop::sample::select(vec![0.0, 0.1, 0.5, 1.0]),
        rule in prop::sample::select(vec!["Life", "Life", "/2/4", "/2/40"]),
        seed: u32,
    ) {
        let (size, options) = (Size::new(width, height).unwrap(), under_rule(rule));
        let world = World::default().with_rule(rule.parse().unwrap()).with_topology(board(width, height));
        let noise = |state: u8| Pattern::random(size, density, u64::from(seed) + u64::from(state)).unwrap().in_state(state);
        let cells = (1..=world.rule().highest_state()).map(noise).fold(Pattern::default(), |all, cells| all | cells);
        let world = world.with_pattern(cells);
        for table in TABLES {
            let text = changed(&load(filled(table, "010010010")), |_| world.clone());
            let back = options.read(text.as_bytes()).map(|loaded| loaded.document.world).map_err(|error| error.to_string());
            prop_assert_eq!(back.as_ref(), Ok(&world), "{}", text);
        }
    }
}
