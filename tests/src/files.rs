//! One snapshot for each sample file: what we make of it, or why we refuse it.

use std::fmt::Write;
use std::fs;

use insta::{assert_snapshot, glob};
use lifeboard_formats::{Format, read, write};

use crate::shell::without_rule_folders;

#[test]
fn good() {
    glob!("../samples/good", "*.*", |path| {
        let loaded = read(&fs::read(path).unwrap()[..]).unwrap();
        let mut text = format!("read as {}\n", loaded.format);
        loaded.warnings.iter().for_each(|warning| writeln!(text, "warning: {warning}").unwrap());
        let mut rle = Vec::new();
        write(&loaded.document, Format::Rle, &mut rle).unwrap();
        assert_snapshot!(text + "\n" + str::from_utf8(&rle).unwrap());
    });
}

#[test]
fn bad() {
    glob!("../samples/bad", "*.*", |path| {
        let error = read(&fs::read(path).unwrap()[..]).unwrap_err();
        assert_snapshot!(without_rule_folders(&format!("{:?}: {error}", error.kind())));
    });
}

#[test]
fn every_format_as_written() {
    let mut text = String::new();
    for sample in ["glider.rle", "torus-centred.rle"] {
        let document = lifeboard_formats::load(format!("samples/good/{sample}")).unwrap().document;
        for &format in Format::ALL {
            let mut bytes = Vec::new();
            writeln!(text, "--- {sample} as {format}").unwrap();
            match write(&document, format, &mut bytes) {
                Ok(warnings) => warnings.iter().for_each(|warning| writeln!(text, "warning: {warning}").unwrap()),
                Err(error) => writeln!(text, "error: {error}").unwrap(),
            }
            text += &match format {
                Format::Npy => format!("{}\n", bytes.escape_ascii()),
                _ => String::from_utf8(bytes).unwrap(),
            };
        }
    }
    assert_snapshot!(text);
}

#[test]
fn limits() {
    let refusal = |start: &'static [u8], filler| {
        read(std::io::Read::chain(start, std::io::repeat(filler))).unwrap_err().to_string()
    };
    assert_snapshot!([refusal(b"#C ", b'a'), refusal(b"x = 1, y = 1\n", b'b')].join("\n"));
}
