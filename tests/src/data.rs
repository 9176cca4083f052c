//! Figures and arrays for other programs.

use std::fs;

use insta::assert_snapshot;

use crate::shell::{Shell, transcript};

#[test]
fn tables_and_windows() {
    assert_snapshot!(transcript(
        "life run glider -g 5 --every 2 --csv
         echo 2o! | life run -g 1 --every 1 --csv
         life run glider -g 8 --every 8 --view 0,0,4x4 --csv
         life run glider -g 4 --every 4 --view -1,0,5x4 --to grid
         life run glider -g 4 --every 4 --view -1,0,5x4 --to json
         life run glider -g 1 -o ~/next.csv
         cat ~/next.csv
         echo '0,2,1\\n3,3,3' | life run --rule WireWorld -g 1 --to csv
         life run glider -g 4 --every 4 -o ~/frames.csv"
    ));
}

/// The header of a NumPy file, and its numbers in rows.
fn array(bytes: &[u8], columns: usize) -> String {
    let (header, numbers) = bytes.split_at(10 + usize::from(u16::from_le_bytes([bytes[8], bytes[9]])));
    assert_eq!(header.len() % 64, 0);
    let rows: String = numbers.chunks(columns).map(|row| format!("{row:?}\n")).collect();
    format!("{}\n{rows}", header.trim_ascii_end().escape_ascii())
}

#[test]
fn arrays_are_written() {
    let output = |command: &str| Shell::new().execute(command, b"").stdout;
    let frames = array(&output("life run glider -g 5 --every 4 --to npy"), 4);
    assert_snapshot!(array(&output("life convert beehive --to npy"), 4) + &frames);
}

#[test]
fn rows_that_could_be_misread() {
    assert_snapshot!(transcript(
        "echo '1,0,1\\n,,\\n1,1,1' | life convert
         echo ',,\\n1,0,1\\n,,' | life convert --to grid
         echo ',,\\n1,,1\\n,,' | life convert --to grid
         echo '[[10],[0],[11]]' | life convert --rule 345/2/12 --to json
         echo '#N $5\\n#O Mar 3\\n#C 42P10.1\\no!' | life info --csv"
    ));
}

#[test]
fn arrays_are_read() {
    let mut shell = Shell::new();
    let floats = |numbers: [f32; 6]| numbers.map(f32::to_le_bytes).concat();
    for (descr, by_columns, shape, numbers) in [
        ("|b1", "False", "2, 3", vec![1, 1, 0, 0, 0, 1]),
        (">i2", "True", "2, 3", vec![0, 1, 0, 0, 0, 1, 0, 0, 0, 0, 0, 1]),
        ("<f4", "False", "1, 2, 3", floats([1.0, 1.0, 0.0, -0.0, 0.0, 1.0])),
        ("<f4", "False", "2, 3", floats([1.0, 1.0, 0.0, 0.5, 0.0, 1.0])),
        ("|u1", "False", "2, 3", vec![1, 255, 0, 0, 0, 1]),
        ("|i1", "False", "2, 3", vec![1, 255, 0, 0, 0, 1]),
        ("|u1", "False", "2, 3", vec![1; 5]),
        ("|u1", "False", "2, 3", vec![1; 7]),
        ("|u1", "False", "2, 1, 3", vec![1; 6]),
        ("|u1", "False", "6,", vec![1; 6]),
        ("|O", "False", "2, 3", vec![1; 6]),
    ] {
        let header = format!("{{'descr': '{descr}', 'fortran_order': {by_columns}, 'shape': ({shape}), }}\n");
        let bytes = [b"\x93NUMPY\x01\x00", &[header.len() as u8, 0][..], header.as_bytes(), &numbers].concat();
        fs::write(shell.path("a.npy"), bytes).unwrap();
        shell.note(&header);
        shell.run("life convert ~/a.npy --to grid");
    }
    assert_snapshot!(shell.transcript);
}
