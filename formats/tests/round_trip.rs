//! What is written reads back, as far as the format can hold it; and damaged files give errors, never panics.

mod common;

use common::{seeded, zipped_by};
use lifeboard_engine::solve::{Question, Solver};
use lifeboard_engine::{Count, Pattern, Point, Rule, Size, Topology, Universe, World};
use lifeboard_formats::solving::{Partial, read_grid};
use lifeboard_formats::{Document, Format, Output, ReadOptions, WarningKind, WriteOptions, read, write};
use proptest::prelude::*;
use proptest::sample::Index;

/// Those that can hold any cells.
const FORMATS: [Format; 7] =
    [Format::Grid, Format::Board, Format::Rle, Format::Cells, Format::Life105, Format::Life106, Format::Macrocell];

/// Those that hold only a board.
const ARRAYS: [Format; 4] = [Format::Csv, Format::Json, Format::Pbm, Format::Npy];

fn worlds() -> impl Strategy<Value = World> {
    let soup = (
        prop_oneof![1..5u64, 1..140u64],
        prop_oneof![1..5u64, 1..80u64],
        prop::sample::select(vec![0.0, 0.01, 0.5, 0.97, 1.0]),
        any::<u64>(),
    );
    let rules = Rule::named().map(|(_, rule)| rule).filter(|rule| rule.states() == 2 && rule.range() == 1);
    let rule = prop::sample::select(rules.collect::<Vec<_>>());
    (soup, 0..3, any::<[i128; 2]>(), 0..128, rule, prop::option::of(any::<u128>())).prop_map(
        |(soup, edges, place, nearness, rule, generation)| {
            let size = Size::new(soup.0, soup.1).unwrap();
            let pattern = Pattern::random(size, soup.2, soup.3).unwrap();
            let world = match edges {
                0 => World::new(pattern.shift(&Point::new(place[0] >> nearness, place[1] >> nearness))),
                1 => World::new(pattern).with_topology(Topology::Bounded(size)),
                _ => World::new(pattern).with_topology(Topology::Torus(size)),
            };
            world.with_rule(rule).with_generation(generation.unwrap_or(0))
        },
    )
}

const TABLE: &str = "@RULE Mine
@TABLE
n_states:4
neighborhood:Moore
symmetries:permute
var a={1,2}
var b={0,a}
0,a,a,b,0,0,0,0,0,a # a birth
1000000003
@COLORS
1 255 0 0
0 0 0 255 255 255
@NAMES
1 red
";
const TREE: &str = "@RULE Mine
@TREE
num_states=3
num_neighbors=4
num_nodes=6
1 0 2 0
1 1 2 0
2 0 1 0
3 2 2 2
4 3 3 3
5 4 4 4
";

/// Worlds in any of the states of a rule of each family.
fn documents_with_states() -> impl Strategy<Value = Document> {
    let names = ["345/2/4", "/2/256", "B2/S34HSuper", "LifeInvestigator", "R1,C9,S2-3,B3,NN", "WireWorld", "Nobili32"];
    let mut rules = names.map(|name| name.parse().unwrap()).to_vec();
    rules.extend([TABLE, TREE].map(|text| Rule::from_definition("Mine", text).unwrap()));
    (documents(), prop::sample::select(rules), any::<u32>()).prop_map(|(document, rule, seed)| {
        let (cells, corner) = (document.world.pattern(), document.world.pattern().bounds().unwrap_or_default().corner);
        let noise = |plane| Pattern::random(Size::new(140, 80).unwrap(), 0.5, u64::from(seed) + plane).unwrap();
        let near = cells.shift(&-&corner).crop(&Size::new(140, 80).unwrap().rect());
        let digits = Vec::from_iter((0..rule.states().ilog2().into()).map(noise));
        let state = |x, y| digits.iter().rfold(0, |state, digit| state << 1 | digit.state(&Point::new(x, y)));
        let states = Pattern::from_states(near.cells().unwrap().map(|(x, y)| (x, y, state(x, y)))).shift(&corner);
        let mut document = document.with_world(document.world.clone().with_rule(rule).with_pattern(states));
        document.embeds_rule = document.world.rule().definition().is_some();
        document
    })
}

/// Notes that try to pass for something else.
fn notes() -> impl Strategy<Value = String> {
    let lookalikes =
        vec!["Name: x", "Author: y", "Generation: 5", "x = 1, y = 1", "3o!", "#P 1 1", "XRLE Pos=1,1", "[M2]", "0 1"];
    prop_oneof!["[!-~é€]([ -~é€]{0,20}[!-~])?", prop::sample::select(lookalikes).prop_map(String::from)]
}

fn documents() -> impl Strategy<Value = Document> {
    let comments = prop::collection::vec((" {0,2}", notes()).prop_map(|(indent, text)| indent + &text), 0..3);
    (worlds(), prop::option::of(notes()), prop::option::of(notes()), comments).prop_map(
        |(world, name, author, comments)| {
            let mut document = Document::new(world);
            (document.name, document.author, document.comments) = (name, author, comments);
            document
        },
    )
}

fn written(document: &Document, format: Format) -> Vec<u8> {
    let mut text = Vec::new();
    write(document, format, &mut text).unwrap();
    text
}

/// What is left of a document in a format.
fn remains(document: &Document, format: Format) -> Document {
    let world = &format.view(&document.world);
    let frame = world.topology().size().map(Size::rect).or(world.pattern().bounds());
    let framed = world.pattern().shift(&-&frame.clone().unwrap_or_default().corner);
    let size = frame.map_or(Size::new(1, 1), |frame| Size::of(&frame)).unwrap();
    match format {
        Format::Grid | Format::Board => Document::new(World::new(framed).with_topology(Topology::Bounded(size))),
        Format::Cells => document.with_world(World::new(framed).with_generation(world.generation().clone())),
        Format::Life105 => document.with_world(world.clone().with_topology(Topology::Plane)),
        Format::Life106 => Document::new(World::new(world.pattern().clone())),
        _ => document.clone(),
    }
}

/// Forms that we only read.
const FOREIGN: [&[u8]; 9] = [
    b"xp3_co9nas0san9oczgoldlo0oldlogz1047210127401y3",
    b"grid = [[0, 1, 0],\n [0, 0, 1], [1, 1, 1]]",
    b"Generation 1:\n2 3\n.#.\n###\n",
    b",0,1,2\n0,TRUE,FALSE,TRUE\n1,FALSE,FALSE,TRUE\n",
    b"> [code]x = 3, y = 1, rule = Life, h = 0 3o![/code]\n",
    b"```\n! mine\n O\n  O\nOOO\n```\n",
    b"! dblife\n.O\n2.O\n3O\n",
    b"P4\n# mine\n9 2\n\x55\x80\xff\x00",
    b"#MCell 4.20\n#RULE 23/3\n#BOARD 9x9\n#WRAP 1\n#L .A$2.A$3A\n",
];

/// Files with more states, and the rules that come with them.
fn files_with_states() -> Vec<Vec<u8>> {
    const RLE: &str = "x = 3, y = 2, rule = Mine:T9,9\n.AB$2A!\n";
    let texts = [
        &[RLE, TABLE].concat(),
        &[RLE, TREE].concat(),
        "x = 3, y = 2, rule = R2,C40,S2-3,5,B3,NW0010001110129211111000100\n.pAB$2pO!",
        "x = 3, y = 2, rule = R5,C0,M1,S34..58,B34..45,NM:T20,20\n3o!",
        "[M2]\n#R 345/2/4\n1 0 1 2 3\n1 3 0 0 1\n2 1 2 0 1\n3 3 0 0 3\n",
        "#MCell 4.20\n#GAME Generations\n#RULE 345/2/40\n#BOARD 20x20\n#WRAP 1\n#D A note\n#L 2.aA$3B\n#L .C\n",
        "#MCell 4.20\n#GAME Larger than Life\n#RULE R2,C3,M1,S3..5,B3..4,NN\n#L 2.A$3B\n",
    ];
    let entries = [("Mine.rule", TABLE), ("folder/a.rle", RLE), ("notes.html", "<p>")];
    let zips =
        [zip::CompressionMethod::Stored, zip::CompressionMethod::Deflated].map(|method| zipped_by(method, &entries));
    texts.into_iter().map(Vec::from).chain(zips).collect()
}

type Damage = (Index, u8, Index, u8);

fn damage(text: &mut Vec<u8>, (place, kind, insert, byte): &Damage) {
    let at = place.index(text.len() + 1);
    let new = match kind % 4 {
        0 => vec![*byte],
        1 => text[at / 2..at].iter().copied().take(40).collect(),
        2 => insert.get(&INSERTS).as_bytes().to_vec(),
        _ => Vec::new(),
    };
    // A zip is read any further only if its offsets still hold.
    let length = if kind & 8 == 0 { usize::from(byte % 8) } else { new.len() };
    text.splice(at..text.len().min(at + length), new);
}

/// A damaged text is refused with a message that can be shown, or is a world that can be written.
fn read_damaged(options: &ReadOptions, text: &[u8]) -> Option<World> {
    let loaded = options.read(text).inspect_err(|error| assert!(!error.to_string().contains(char::is_control))).ok()?;
    let again = read(&written(&loaded.document, Format::Macrocell)[..]);
    assert_eq!(summary(&again.unwrap().document.world), summary(&loaded.document.world));
    Some(loaded.document.world)
}

/// A rule's definition is tidied when it is written, so the rule goes by its name.
fn summary(world: &World) -> (&Pattern, String, Topology, &Count) {
    (world.pattern(), world.rule().to_string(), world.topology(), world.generation())
}

const INSERTS: [&str; 36] = [
    "@",
    "\n@TABLE\n",
    "\nvar a={",
    "255",
    "256",
    "1",
    "3",
    " ",
    "yO",
    "Super",
    "[",
    "]",
    "> ",
    "```",
    "\t",
    "=",
    "\n",
    "\r",
    "$",
    "!",
    "#",
    "0",
    "99999999999",
    "9223372036854775807",
    "-",
    ",",
    "\"",
    "\u{a0}",
    "é",
    "\0",
    "#P ",
    "#CXRLE Pos=",
    "x = 1, y = 1\n",
    ":T5",
    "History",
    "xp2_",
];

proptest! {
    #![proptest_config(seeded(80))]

    #[test]
    fn documents_survive(document in documents()) {
        for format in FORMATS {
            let loaded = read(&written(&document, format)[..]).unwrap();
            prop_assert_eq!((loaded.format, loaded.warnings, loaded.omitted), (format, vec![], vec![]));
            let kept = (loaded.document.world.rule(), loaded.document.world.topology()) == (document.world.rule(), document.world.topology());
            prop_assert_eq!(format.losses(&document).iter().all(|loss| loss.kind() == WarningKind::NotesLost), kept);
            prop_assert_eq!(loaded.document, remains(&document, format), "{}", format);
        }
    }

    #[test]
    fn arrays_survive(document in documents()) {
        for format in ARRAYS {
            let loaded = read(&written(&document, format)[..]).unwrap();
            // A table of one column has no comma.
            let is_bare = format == Format::Csv && loaded.document.world.topology().lengths()[0] == Some(1);
            prop_assert_eq!((loaded.format, loaded.warnings), (if is_bare { Format::Grid } else { format }, vec![]));
            prop_assert_eq!(loaded.document, remains(&document, Format::Grid), "{}", format);
        }
    }

    #[test]
    fn text_never_turns_into_cells(mut document in documents(), text in "([\n\r\0\u{1a}\u{85}\u{2028}]{1,2}(3o!|OO|\\*\\*|5 5|x = 1, y = 1|4 1 1 1 1|#P 9 9)){1,3}") {
        (document.name, document.author, document.comments) = (Some(text.clone()), Some(text.clone()), vec![text]);
        for format in FORMATS {
            prop_assert_eq!(read(&written(&document, format)[..]).unwrap().document.world, remains(&document, format).world);
        }
    }

    #[test]
    fn one_frame_reads_back_and_two_do_not(document in documents()) {
        for format in FORMATS {
            let mut text = Vec::new();
            let output = Output::new(format, WriteOptions::default());
            output.write(&document, true, &mut text).unwrap();
            prop_assert_eq!(read(&text[..]).unwrap().document.world, remains(&document, format).world.with_generation(document.world.generation().clone()));
            let later = document.world.clone().with_generation(document.world.generation() + &Count::from(1u8));
            output.write(&document.with_world(later), true, &mut text).unwrap();
            prop_assert!(read(&text[..]).unwrap_err().to_string().contains("second pattern"), "{}", format);
        }
    }

    #[test]
    fn rle_lines_are_short_and_whole(world in worlds()) {
        let text = String::from_utf8(written(&Document::new(world), Format::Rle)).unwrap();
        for line in text.lines().filter(|line| !line.starts_with(['#', 'x'])) {
            prop_assert!(line.len() <= 70 && line.ends_with(['b', 'o', '$', '!']), "{}", line);
        }
        prop_assert!(!text.replace('\n', "").contains("b$"));
    }

    #[test]
    fn damage_is_an_error_or_another_pattern(document in documents(), damages in prop::collection::vec(any::<Damage>(), 8..40)) {
        let texts = FORMATS.into_iter().chain(ARRAYS).map(|format| (format, written(&document, format)));
        for (format, mut text) in texts.chain(FOREIGN.iter().zip(Format::ALL.iter().rev().cycle()).map(|(text, &format)| (format, text.to_vec()))) {
            text.truncate(600);
            for next in &damages {
                damage(&mut text, next);
                let options = ReadOptions { format: (next.1 & 4 != 0).then_some(format), ..ReadOptions::default() };
                read_damaged(&options, &text);
            }
        }
    }

    #[test]
    fn damaged_questions_are_refused_or_stated(damages in prop::collection::vec(any::<Damage>(), 1..12)) {
        let texts = ["# Two\n0 a *\n1 -a 0\n\n0,b',1\n*,*,0\n", "!Part\nOO?\nO.?\n", "x = 3, y = 2, rule = LifeBellman\n2CE$C.E!"];
        for mut text in texts.map(Vec::from) {
            for next in &damages {
                damage(&mut text, next);
                let grid = read_grid(&text[..], Rule::default());
                let partial = Partial::read(&text[..], None, &ReadOptions::default());
                let errors = [grid.as_ref().err(), partial.as_ref().err()];
                prop_assert!(errors.iter().flatten().all(|error| !error.to_string().contains(char::is_control)));
                prop_assert!(grid.ok().is_none_or(|grid| Solver::default().clauses(&Question::Grid(grid)).is_ok()));
            }
        }
    }

    #[test]
    fn states_survive(document in documents_with_states()) {
        // Larger than Life has no board that is thinner than twice its range.
        let is_thin = document.world.topology().lengths().contains(&Some(1));
        prop_assume!(!(is_thin && document.world.rule().to_string().contains(',')));
        for format in [Format::Rle, Format::Macrocell] {
            let loaded = read(&written(&document, format)[..]).unwrap();
            prop_assert_eq!((&loaded.document, loaded.warnings), (&document, vec![]), "{}", format);
        }
    }

    #[test]
    fn damaged_rules_and_states_are_refused_or_run(rounds in prop::collection::vec(prop::collection::vec(any::<Damage>(), 1..4), 10)) {
        let options = ReadOptions::default();
        for whole in files_with_states() {
            prop_assert!(read_damaged(&options, &whole).is_some());
            for damages in &rounds {
                let mut text = whole.clone();
                damages.iter().for_each(|next| damage(&mut text, next));
                let is_small = |world: &World| world.extent().is_some_and(|rect| rect.width.max(rect.height).bits() < 10);
                if let Some(Ok(mut universe)) = read_damaged(&options, &text).filter(is_small).map(Universe::new) {
                    universe.advance(1u8).unwrap();
                }
            }
        }
    }
}
