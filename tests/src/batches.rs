//! Many files at once, and the patterns that are built in.

use std::fs;

use insta::assert_snapshot;

use crate::shell::Shell;

#[test]
fn a_folder_with_a_bad_file() {
    let mut shell = Shell::new();
    fs::create_dir_all(shell.path("in/more")).unwrap();
    for (name, text) in [
        ("in/a.rle", "#N =1+1\n#O 1-2\n#C one, \"two\"\n#C three\n3o!"),
        ("in/b.rle", "x = 1, y = 1\n3?!"),
        ("in/c.cells", "!Name: @home\nOO\nO.\n"),
        ("in/more/d.rle", "2o$2o3$2o$2o!"),
    ] {
        fs::write(shell.path(name), text).unwrap();
    }
    for command in [
        "life info ~/in --csv",
        "life identify ~/in --recursive",
        "life identify ~/in/a.rle glider --json",
        "life identify ~/in/c.cells ~/in/a.rle --full --csv",
        "life census ~/in/more ~/in/a.rle --csv",
        "life census ~/in/more --places --csv",
        "life render ~/in --recursive --to svg --output-dir ~/out",
        "life render ~/in -o ~/all.png",
        "life info ~/in/a.rle -",
    ] {
        shell.run(command);
    }
    let drawn = ["a", "b", "c", "more/d"].map(|name| shell.path(&format!("out/{name}.svg")).exists());
    assert_eq!(drawn, [true, false, true, true]);
    assert_snapshot!(shell.transcript);
}

#[test]
fn the_list_of_patterns() {
    let list = |options| {
        String::from_utf8(Shell::new().execute(&format!("life list patterns {options}"), b"").stdout).unwrap()
    };
    let sample = |text: String| String::from_iter(text.split_inclusive('\n').step_by(45));
    assert_snapshot!(["", "--json", "--csv"].map(list).map(sample).join("\n"));
}
