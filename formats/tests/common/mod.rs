//! What the tests of this crate share.
#![allow(dead_code, reason = "each test program uses only a part")]

use std::io::{Cursor, Write};

use lifeboard_formats::{Loaded, ReadOptions, read};
use proptest::test_runner::{Config, RngSeed};
use zip::CompressionMethod;

pub(crate) const RLE: &str = "x = 3, y = 3, rule = B3/S23\nbo$2bo$3o!\n";

pub(crate) fn load(text: impl AsRef<[u8]>) -> Loaded {
    let text = text.as_ref();
    read(text).unwrap_or_else(|error| panic!("{:?}: {error}", String::from_utf8_lossy(text)))
}

pub(crate) fn under_rule(rule: &str) -> ReadOptions {
    ReadOptions { rule: Some(rule.parse().unwrap()), ..ReadOptions::default() }
}

pub(crate) fn gzipped(bytes: impl AsRef<[u8]>) -> Vec<u8> {
    let mut packer = flate2::write::GzEncoder::new(Vec::new(), Default::default());
    packer.write_all(bytes.as_ref()).unwrap();
    packer.finish().unwrap()
}

pub(crate) fn zipped(entries: &[(&str, &str)]) -> Vec<u8> {
    zipped_by(CompressionMethod::Deflated, entries)
}

pub(crate) fn zipped_by(method: CompressionMethod, entries: &[(&str, &str)]) -> Vec<u8> {
    let mut zip = zip::ZipWriter::new(Cursor::new(Vec::new()));
    for (name, text) in entries {
        zip.start_file(*name, zip::write::SimpleFileOptions::default().compression_method(method)).unwrap();
        zip.write_all(text.as_bytes()).unwrap();
    }
    zip.finish().unwrap().into_inner()
}

/// The same cases on every run, unless `PROPTEST_RNG_SEED` or `PROPTEST_CASES` asks for others.
pub(crate) fn seeded(cases: u32) -> Config {
    let mut config = Config { failure_persistence: None, ..Config::default() };
    if config.rng_seed == RngSeed::Random {
        config.rng_seed = RngSeed::Fixed(1970);
    }
    if std::env::var_os("PROPTEST_CASES").is_none() {
        config.cases = cases;
    }
    config
}
