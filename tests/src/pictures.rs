//! `life render`, with its pixels decoded into letters.

use std::io::Cursor;

use insta::assert_snapshot;

use crate::shell::{Shell, transcript};

/// Each palette entry as a character: `.` dead, `+` grid, `#` alive, and letters for the shades between.
fn letters(pixels: &[u8], width: usize) -> String {
    pixels
        .chunks(width)
        .flat_map(|row| row.iter().map(|&entry| char::from(b".abcdefghijklm#+"[usize::from(entry)])).chain(['\n']))
        .collect()
}

fn png(options: &str, rle: &str) -> String {
    decoded(Shell::new().execute(&format!("life render -o - --to png {options}"), rle.as_bytes()).stdout)
}

fn gif(options: &str) -> Vec<String> {
    let bytes = Shell::new().execute(&format!("life render -o - --to gif {options}"), b"").stdout;
    let frames = gif::Decoder::new(&bytes[..]).unwrap().into_iter().map(Result::unwrap);
    frames.map(|frame| letters(&frame.buffer, frame.width.into())).collect()
}

fn decoded(bytes: Vec<u8>) -> String {
    let mut reader = png::Decoder::new(Cursor::new(bytes)).read_info().unwrap();
    let mut pixels = vec![0; reader.output_buffer_size().unwrap()];
    let width = reader.next_frame(&mut pixels).unwrap().width;
    letters(&pixels, width as usize)
}

#[test]
fn png_with_a_grid() {
    assert_snapshot!(png("--cell-size 3 --grid", "bo$2bo$3o!"));
}

#[test]
fn hexagons() {
    let rle = "x = 0, y = 0, rule = B2/S34H:P3,2\n2o$2bo!";
    let svg = transcript(&format!("echo '{}' | life render -o - --to svg --cell-size 8", rle.replace('\n', "\\n")));
    assert_snapshot!(png("--cell-size 8", rle) + &svg);
}

#[test]
fn a_large_pattern_is_reduced_and_loses_no_cell() {
    let picture = png("", "#P 77 -5\n40000o39$o39998bo!");
    let shape: Vec<_> = picture.lines().map(|row| (row.len(), row.matches(|entry| entry != '.').count())).collect();
    assert_eq!(shape, [(1251, 1251), (1251, 2)]);
}

#[test]
fn gif_has_room_for_every_frame() {
    let bytes = Shell::new()
        .execute("life render -o - --to gif -g 8 --every 4 --cell-size 1 --delay 250", b"bo$2bo$3o!")
        .stdout;
    let frames = gif::Decoder::new(&bytes[..]).unwrap().into_iter().map(Result::unwrap);
    assert_snapshot!(
        frames
            .map(|frame| format!("{} hundredths\n{}", frame.delay, letters(&frame.buffer, frame.width.into())))
            .collect::<String>()
    );
}

#[test]
fn a_picture_of_a_given_size() {
    let glider = "bo$2bo$3o!";
    let pictures =
        [png("--fit 17x11", glider), png("--fit 6x3", "40o$o38bo!"), png("--view 1,1,4x2 --cell-size 2", glider)];
    assert_snapshot!(pictures.join("\n"));
}

#[test]
fn frames_follow_a_spaceship() {
    let mut shell = Shell::new();
    shell.run("life render LWSS -g 9 --every 4 --follow --cell-size 1 -o ~/{gen}.png");
    let frames =
        [0, 4, 8, 9].map(|generation| decoded(std::fs::read(shell.path(&format!("{generation}.png"))).unwrap()));
    assert_snapshot!(frames.join("\n"));
}

#[test]
fn a_loop_has_no_seam() {
    for (name, period) in [("glider", 4), ("pulsar", 3), ("'Gosper gun'", 30), ("'space rake'", 20), ("pufferfish", 12)]
    {
        let frames = gif(&format!("{name} --loop --cell-size 1"));
        assert_eq!(frames.len(), period, "{name}");
        // Away from the edges, where things come in and go out, the first frame follows from the last by the rule.
        let next = Shell::new()
            .execute("life run -g 1 --to grid", frames[period - 1].replace('#', "1").replace('.', "0").as_bytes());
        let inner = |text: &str, alive, [left, top]: [usize; 2]| -> Vec<Vec<bool>> {
            let rows = text.lines().skip(top).take(text.lines().count() - 4);
            rows.map(|row| row.chars().skip(left).take(row.len() - 4).map(|mark| mark == alive).collect()).collect()
        };
        let (next, first) = (String::from_utf8(next.stdout).unwrap(), inner(&frames[0], '#', [2, 2]));
        let mut camera_moves = (1..=3).flat_map(|left| (1..=3).map(move |top| [left, top]));
        assert!(camera_moves.any(|corner| inner(&next, '1', corner) == first), "{name}");
    }
}

#[test]
fn a_loop_takes_as_many_periods_as_it_needs() {
    let frames = |arguments: &str| gif(&format!("{arguments} --loop --cell-size 1")).len();
    // It has a wick, a boat that comes and goes, and a step that does not divide the period.
    assert_eq!(["'blinker puffer 1'", "'machine gun' --every 8", "glider --every 6"].map(frames), [8, 64, 2]);
}

#[test]
fn escaping_gliders_do_not_set_the_frame() {
    let frames = gif("R-pentomino -g 2000 --every 1000 --cell-size 1");
    // With the gliders it would be over 900 cells each way.
    assert_eq!((frames[0].find('\n'), frames[0].lines().count()), (Some(138), 82));
}

#[test]
fn a_transparent_background() {
    assert_snapshot!(transcript("life render block -o - --to svg --cell-size 2 --dead transparent"));
    let bytes = Shell::new().execute("life render block -o - --to png --dead transparent", b"").stdout;
    let reader = png::Decoder::new(Cursor::new(bytes)).read_info().unwrap();
    assert_eq!(reader.info().trns.as_deref(), Some(&[0][..]));
}
