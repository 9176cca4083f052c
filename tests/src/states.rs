//! The commands, on rules with more than two states.

use std::fs;

use insta::assert_snapshot;

use crate::shell::Shell;

#[test]
fn rule_files() {
    let mut shell = Shell::new();
    let table = "@RULE Fade\n@TABLE\nn_states:3\nneighborhood:oneDimensional\nsymmetries:none\n1,0,0,2\n";
    fs::write(shell.path("Fade.rule"), table).unwrap();
    fs::write(shell.path("Rule30.rule"), table).unwrap();
    fs::write(shell.path("Bad.rule"), table.replace("1,0,0,2", "1,0,0,3")).unwrap();
    fs::write(shell.path("Fill.rule"), table.replace("1,0,0,2", "0,0,0,2")).unwrap();
    fs::write(shell.path("beside.rle"), "x = 1, y = 1, rule = Fade\nA!").unwrap();
    for pipeline in [
        "life run ~/beside.rle -g 1 -o ~/next.rle",
        "cat ~/next.rle",
        "life run ~/beside.rle -g 1 | life run -g 0 --to life105",
        "life convert ~ --output-dir ~/out",
        "life run ~/beside.rle --rule Rule30 -g 1 --to grid",
        "echo o! | life run --rule Bosco:T -g 0",
        "life convert samples/good/star-wars.mcl --to rle | life info --rule Life",
        "cat ~/beside.rle | life run -g 1",
        "cat ~/beside.rle | life run -g 1 --rules ~",
        "life run ~/beside.rle --rule Bad -g 1",
        "life run ~/beside.rle --rule Fill -g 1",
        "life run ~/beside.rle --rule Fill:P5,1 -g 1",
        "life run ~/beside.rle --rule ../Fade -g 1",
        "echo o! | life run --rule R501,C0,S2,B3 -g 1",
        "echo o! | life run --rule R2,C0,S2,B3:K9*,9 -g 1",
        "echo o! | life run --rule R2,C0,S2,B3,NL -g 1",
    ] {
        shell.run(pipeline);
    }
    assert_snapshot!(shell.transcript);
}

#[test]
fn an_unfinished_run_resumes_under_its_own_rule() {
    let shell = Shell::new();
    let table = "@RULE Spread\n@TABLE\nn_states:2\nneighborhood:vonNeumann\nsymmetries:rotate4\n0,1,0,0,0,1\n";
    fs::create_dir(shell.path("rules")).unwrap();
    fs::write(shell.path("rules/Spread.rule"), table).unwrap();
    for (rule, options) in [("B2/SHistory", ""), ("Spread", "--rules ~/rules")] {
        let rle = format!("x = 4, y = 4, rule = {rule}\n2A$.A$3.A$A!");
        let run = format!("life run {options} -g 1e5 --engine tiles --memory 64K -o ~/far.rle");
        let message = shell.execute(&run, rle.as_bytes()).stderr;
        // The command that it gives, with no more generations to go.
        let mut words = shlex::split(message.lines().last().unwrap()).unwrap();
        assert_eq!(words[3], "-g", "{message}");
        words[4] = "0".into();
        let resumed = shell.execute(&shlex::try_join(words.iter().map(String::as_str)).unwrap(), b"");
        assert_eq!(resumed.stderr, "");
        assert_eq!(fs::read(shell.path("far.rle")).unwrap(), fs::read(shell.path("far.partial.rle")).unwrap());
    }
}
