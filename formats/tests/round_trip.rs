//! What is written reads back, as far as the format can hold it; and damaged files give errors, never panics.

use lifeboard_engine::{Count, Pattern, Point, Rule, Size, Topology, World};
use lifeboard_formats::{Document, Format, ReadOptions, read, write, write_frame};
use proptest::prelude::*;
use proptest::sample::Index;
use proptest::test_runner::RngSeed;

/// Those that can hold any cells.
const FORMATS: [Format; 7] =
    [Format::Grid, Format::Board, Format::Rle, Format::Cells, Format::Life105, Format::Life106, Format::Macrocell];

/// The same cases on every run, unless `PROPTEST_RNG_SEED` or `PROPTEST_CASES` asks for others.
fn seeded() -> ProptestConfig {
    let mut config = ProptestConfig { failure_persistence: None, ..ProptestConfig::default() };
    if std::env::var_os("PROPTEST_CASES").is_none() {
        config.cases = 80;
    }
    if config.rng_seed == RngSeed::Random {
        ProptestConfig { rng_seed: RngSeed::Fixed(1970), ..config }
    } else {
        config
    }
}

fn worlds() -> impl Strategy<Value = World> {
    let soup = (
        prop_oneof![1..5u64, 1..140u64],
        prop_oneof![1..5u64, 1..80u64],
        prop::sample::select(vec![0.0, 0.01, 0.5, 0.97, 1.0]),
        any::<u64>(),
    );
    let rule = prop::sample::select(Rule::named().map(|(_, rule)| rule).collect::<Vec<_>>());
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
    let world = &document.world;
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

const INSERTS: [&str; 26] = [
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
    #![proptest_config(seeded())]

    #[test]
    fn documents_survive(document in documents()) {
        for format in FORMATS {
            let loaded = read(&written(&document, format)[..]).unwrap();
            prop_assert_eq!((loaded.format, loaded.warnings, loaded.foreign), (format, vec![], false));
            let kept = (loaded.document.world.rule(), loaded.document.world.topology()) == (document.world.rule(), document.world.topology());
            prop_assert_eq!(format.losses(&document.world).is_empty(), kept);
            prop_assert_eq!(loaded.document, remains(&document, format), "{}", format);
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
            write_frame(&document, format, &mut text).unwrap();
            prop_assert_eq!(read(&text[..]).unwrap().document.world, remains(&document, format).world.with_generation(document.world.generation().clone()));
            let later = document.world.clone().with_generation(document.world.generation() + &Count::from(1u8));
            write_frame(&document.with_world(later), format, &mut text).unwrap();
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
    fn damage_is_an_error_or_another_pattern(document in documents(), damages in prop::collection::vec(any::<(Index, u8, Index, u8)>(), 8..40)) {
        let texts = FORMATS.map(|format| (format, written(&document, format)));
        for (format, mut text) in texts.into_iter().chain(FOREIGN.iter().zip(Format::ALL.iter().rev().cycle()).map(|(text, &format)| (format, text.to_vec()))) {
            text.truncate(600);
            for (place, kind, insert, byte) in &damages {
                let at = place.index(text.len() + 1);
                let end = text.len().min(at + usize::from(byte % 8));
                let new = match kind % 4 {
                    0 => vec![*byte],
                    1 => text[at / 2..at].iter().copied().take(40).collect(),
                    2 => insert.get(&INSERTS).as_bytes().to_vec(),
                    _ => Vec::new(),
                };
                text.splice(at..end, new);
                let mut options = ReadOptions::default();
                options.format = (kind & 4 != 0).then_some(format);
                match options.read(&text[..]) {
                    Ok(loaded) => prop_assert_eq!(read(&written(&loaded.document, Format::Macrocell)[..]).unwrap().document.world, loaded.document.world),
                    Err(error) => prop_assert!(!error.to_string().contains(char::is_control)),
                }
            }
        }
    }
}
