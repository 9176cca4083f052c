//! Runs each example, and keeps what it prints as a snapshot.

use std::process::Command;

use insta::{assert_snapshot, with_settings};

#[test]
fn examples_print_this() {
    // `cargo test` builds the examples beside the folder of the tests.
    let programs = std::env::current_exe().unwrap().ancestors().nth(2).unwrap().join("examples");
    let folder = tempfile::tempdir().unwrap();
    let result = folder.path().join("acorn.rle");
    for (name, args) in [
        ("next_gen", &[][..]),
        ("run_file", &["patterns/acorn.cells", "5206", result.to_str().unwrap()]),
        ("far_future", &[]),
        ("census", &[]),
        ("arrange", &[]),
    ] {
        let output = Command::new(programs.join(name)).args(args).output().unwrap();
        assert!(output.status.success(), "{output:?}");
        with_settings!({prepend_module_to_snapshot => false, omit_expression => true}, {
            assert_snapshot!(name, String::from_utf8(output.stdout).unwrap());
        });
    }
}
