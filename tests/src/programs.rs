//! What the programs print: results, help and errors.

use std::fs;

use insta::assert_snapshot;

use crate::shell::{Shell, transcript};

#[test]
fn every_listed_rule_can_be_run_by_its_name() {
    let shell = Shell::new();
    let list = String::from_utf8(shell.execute("life list rules", &[]).stdout).unwrap();
    assert!(list.lines().count() >= 100);
    for (name, rule) in list.lines().map(|line| line.rsplit_once(' ').unwrap()) {
        let result =
            shell.execute(&format!("life run -g 1 --json --rule \"{}\"", name.replace(' ', "")), b"3o!").stdout;
        assert!(String::from_utf8(result).unwrap().contains(&format!(r#""rule":"{rule}""#)), "{name}");
    }
}

#[test]
fn an_unseeded_soup_tells_its_seed() {
    let shell = Shell::new();
    let first = shell.execute("life soup 30x30", &[]);
    let seed = first.stderr.split(' ').nth(2).unwrap();
    assert_eq!(shell.execute(&format!("life soup 30x30 --seed {seed}"), &[]).stdout, first.stdout);
}

#[test]
fn a_stream_that_cannot_be_read_does_not_stop_the_next() {
    let outcome = Shell::new().execute("life identify --each --csv ~/missing.rle -", b"xs4_33");
    assert!(String::from_utf8(outcome.stdout).unwrap().contains("block"));
    assert!(outcome.stderr.ends_with("life: 1 of the files could not be read to the end\n"), "{}", outcome.stderr);
}

#[test]
fn an_unfinished_run_resumes_with_the_frames_that_were_due() {
    let (mut shell, seeds) = (Shell::new(), b"#N Seeds\nx = 4, y = 4, rule = B2/S\n2o$bo$3bo$o!");
    let run = "life run -g 700 --every 200 --engine tiles";
    shell.execute(&format!("{run} -o '~/straight-{{gen}}.rle'"), seeds);
    let message = shell.execute(&format!("{run} --memory 64K -o '~/resumed-{{gen}}.rle'"), seeds).stderr;
    assert!(message.contains("This goes on from there"), "{message}");
    shell.run(message.lines().last().unwrap().trim());
    for generation in [0, 200, 400, 600, 700] {
        let frame = |name| fs::read(shell.path(&format!("{name}-{generation}.rle"))).unwrap();
        assert!(frame("resumed") == frame("straight"), "{generation}");
    }
}

#[test]
fn help() {
    let overview = transcript("life --help");
    let listed = overview.lines().skip_while(|&line| line != "Commands:").skip(1).take_while(|line| !line.is_empty());
    for command in listed
        .filter_map(|line| line.strip_prefix("  ")?.split(' ').next())
        .filter(|&name| !["", "help"].contains(&name))
    {
        assert_snapshot!(format!("help_{command}"), transcript(&format!("life {command} -h")));
    }
    assert_snapshot!(overview);
}
