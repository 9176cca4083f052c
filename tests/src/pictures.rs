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
    let bytes = Shell::new().execute(&format!("life render -o - --to png {options}"), rle.as_bytes()).stdout;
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
fn svg_and_refusals() {
    assert_snapshot!(transcript(
        "echo '#N <b>Glider</b> & co\\nbo$2bo$3o!' | life render -o - --to svg --cell-size 10 --alive navy --dead '#ffe'
         echo o! | life render -o picture.bmp
         echo o! | life render -o ~/a.png --alive 'sky blue'
         echo o! | life render -o ~/a.png --cell-size 9000
         echo o! | life render -o ~/a.gif -g 1e6"
    ));
}
