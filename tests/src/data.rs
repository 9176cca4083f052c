//! Figures and arrays for other programs.

use std::fs;

use insta::assert_snapshot;

use crate::shell::Shell;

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
