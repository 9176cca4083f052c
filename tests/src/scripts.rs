//! What the programs print. Each file in `scripts/` is a pipeline to a line, and has its transcript beside it.

use insta::{assert_snapshot, glob, with_settings};

use crate::shell::transcript;

#[test]
fn script() {
    with_settings!({snapshot_path => "../scripts", prepend_module_to_snapshot => false, omit_expression => true}, {
        glob!("../scripts", "*.sh", |path| assert_snapshot!(transcript(&std::fs::read_to_string(path).unwrap())));
    });
}
