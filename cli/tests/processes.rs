//! What only a real process shows: exit codes, pipes, signals and the file system.

use std::fs;
use std::io::{Read, Write};
use std::path::Path;
use std::process::{Child, Command, Output, Stdio};

use lifeboard_formats::store::SearchResult;

const LIFE: &str = env!("CARGO_BIN_EXE_life");
const DRAW: &str = env!("CARGO_BIN_EXE_life_board_draw");

fn start(program: &str, args: &str, folder: &Path) -> Child {
    let mut command = Command::new(program);
    command
        .args(args.split(' '))
        .current_dir(folder)
        .stdin(Stdio::piped())
        .stdout(Stdio::piped())
        .stderr(Stdio::piped());
    command.spawn().unwrap()
}

fn life(args: &str, folder: &Path) -> Output {
    start(LIFE, args, folder).wait_with_output().unwrap()
}

#[cfg(unix)]
fn shell(script: &str, folder: &Path) -> Output {
    let path = format!("{}:{}", Path::new(LIFE).parent().unwrap().display(), std::env::var("PATH").unwrap());
    Command::new("sh").args(["-c", script]).env("PATH", path).current_dir(folder).output().unwrap()
}

#[cfg(unix)]
fn names_in(folder: &Path) -> Vec<String> {
    let mut names: Vec<_> =
        fs::read_dir(folder).unwrap().map(|entry| entry.unwrap().file_name().into_string().unwrap()).collect();
    names.sort();
    names
}

/// Sends a signal once the program has used a fifth of a second, and so is well into its work.
#[cfg(target_os = "linux")]
fn signalled(signal: &str, args: &str, folder: &Path) -> Output {
    let mut child = start(LIFE, args, folder);
    let id = child.id();
    let ticks =
        || fs::read_to_string(format!("/proc/{id}/stat")).unwrap().split(' ').nth(13).unwrap().parse::<u32>().unwrap();
    while ticks() < 20 {
        assert!(child.try_wait().unwrap().is_none(), "it ended before the signal");
        std::thread::sleep(std::time::Duration::from_millis(10));
    }
    shell(&format!("kill -{signal} {}", child.id()), folder);
    child.wait_with_output().unwrap()
}

#[test]
fn statuses_tell_failure_from_wrong_usage() {
    let status = |args| life(args, Path::new(".")).status.code();
    assert_eq!(["soup 3x3", "run missing.rle -g 1", "run -g x"].map(status), [Some(0), Some(1), Some(2)]);
}

#[test]
fn bad_arguments_do_not_wait_for_stdin() {
    let mut child = start(DRAW, "3 3", Path::new("."));
    let _held_open = child.stdin.take();
    assert_eq!(child.wait().unwrap().code(), Some(1));
}

#[test]
fn a_closed_pipe_ends_quietly() {
    for (program, args) in [(DRAW, "3000 3000 0"), (LIFE, "run -g 1e9 --every 1 --json")] {
        let mut child = start(program, args, Path::new("."));
        child.stdin.take().unwrap().write_all(b"3o!").unwrap();
        child.stdout.take().unwrap().read_exact(&mut [0; 3]).unwrap();
        let output = child.wait_with_output().unwrap();
        assert_eq!((output.status.code(), output.stderr), (Some(0), vec![]));
    }
}

#[test]
fn a_refused_output_leaves_the_old_file() {
    let folder = tempfile::tempdir().unwrap();
    fs::write(folder.path().join("line.rle"), "x = 0, y = 0\n99999999999o!").unwrap();
    fs::write(folder.path().join("old.txt"), "010\n").unwrap();
    assert_eq!(life("convert line.rle -o old.txt", folder.path()).status.code(), Some(1));
    assert_eq!(fs::read_to_string(folder.path().join("old.txt")).unwrap(), "010\n");
    assert_eq!(fs::read_dir(folder.path()).unwrap().count(), 2);
}

#[cfg(unix)]
#[test]
fn saving_follows_a_link_and_keeps_permissions() {
    use std::os::unix::fs::{PermissionsExt, symlink};

    let folder = tempfile::tempdir().unwrap();
    let (real, link) = (folder.path().join("real.txt"), folder.path().join("link.txt"));
    fs::write(&real, "111\n").unwrap();
    fs::set_permissions(&real, fs::Permissions::from_mode(0o640)).unwrap();
    symlink("real.txt", &link).unwrap();
    assert!(life("run link.txt -g 1 -o link.txt", folder.path()).status.success());
    assert!(link.is_symlink());
    assert_eq!(
        (fs::read_to_string(&real).unwrap(), real.metadata().unwrap().permissions().mode() & 0o777),
        ("010\n".into(), 0o640)
    );
}

#[cfg(target_os = "linux")]
#[test]
fn lack_of_memory_is_an_error_and_not_an_abort() {
    for script in [
        "ulimit -d 200000; life soup 60000x60000 --json",
        "ulimit -d 200000; echo '3o!' | life run -g 1 --size 60000x60000 --engine dense --json",
        "ulimit -d 50000; life soup 8000x8000 --seed 1 --to mc",
        "life soup 8192x8192 --seed 1 | (ulimit -d 20000; life convert --rotate 90 --json)",
    ] {
        let output = shell(script, Path::new("."));
        assert_eq!(output.status.code(), Some(1));
        assert!(String::from_utf8_lossy(&output.stderr).contains("more than can be had"), "{output:?}");
    }
}

#[cfg(unix)]
#[test]
fn a_search_resumes_after_any_signal() {
    let folder = tempfile::tempdir().unwrap();
    let (search, file) = ("search --seed k --soups 1e12 --threads 1 -o haul.ron", folder.path().join("haul.ron"));
    let done = || SearchResult::load(&file).map_or(0, |result| result.0[0].soups());
    for (signal, status) in [("-KILL", None), ("-TERM", Some(1)), ("-INT", Some(1))] {
        let (before, child) = (done(), start(LIFE, search, folder.path()));
        while done() == before {
            std::thread::sleep(std::time::Duration::from_millis(20));
        }
        shell(&format!("kill {signal} {}", child.id()), folder.path());
        assert_eq!(child.wait_with_output().unwrap().status.code(), status);
    }
    let straight = life(&format!("search --seed k --soups {} --json", done()), folder.path());
    let until_total =
        |output: Output| String::from_utf8(output.stdout).unwrap().split_once("total").unwrap().0.to_owned();
    assert_eq!(until_total(life("merge haul.ron --json", folder.path())), until_total(straight));
}

#[test]
fn a_search_that_is_cut_to_the_soups_done_is_saved_as_finished() {
    let folder = tempfile::tempdir().unwrap();
    let file = folder.path().join("haul.ron");
    life("search --seed k --soups 40 -o haul.ron", folder.path());
    let finished = SearchResult::load(&file).unwrap();
    let mut unfinished = finished.clone();
    unfinished.0[0].search.soups = 1000;
    unfinished.write(fs::File::create(&file).unwrap()).unwrap();
    life("search --seed k --soups 40 -o haul.ron", folder.path());
    assert_eq!(SearchResult::load(&file).unwrap(), finished);
}

#[cfg(unix)]
#[test]
fn a_search_under_nohup_outlives_a_hangup() {
    let folder = tempfile::tempdir().unwrap();
    // A search that stops saves once more, so two further saves show that it goes on.
    let script = "trap '' HUP; life search --seed k --soups 1e12 -o haul.ron &
                  await_save() { until [ -e haul.ron ] || ! kill -0 $!; do sleep 0.05; done; rm haul.ron; }
                  await_save; kill -HUP $!; await_save; await_save; kill -KILL $!; wait $!";
    let output = shell(script, folder.path());
    assert_eq!((output.status.code(), output.stdout), (Some(128 + 9), vec![]));
}

#[cfg(unix)]
#[test]
fn an_open_descriptor_is_written_to_and_not_replaced() {
    let folder = tempfile::tempdir().unwrap();
    let script = "{ echo before; life soup 2x1 --density 1 -o /dev/stdout; echo after; } > log
                  life soup 3x1 --density 1 -o /dev/fd/3 3>> log; cat log";
    assert_eq!(shell(script, folder.path()).stdout, b"before\n11\nafter\n111\n");
}

#[cfg(unix)]
#[test]
fn a_result_file_serves_one_search_at_a_time() {
    let folder = tempfile::tempdir().unwrap();
    let script =
        "life search --seed A --soups 1e12 -o haul.ron >/dev/null 2>&1 & until [ -e haul.ron ]; do sleep 0.05; done
                  life search --seed A --soups 1e12 -o haul.ron; life merge haul.ron -o haul.ron; kill $!; wait";
    let message = "life: haul.ron: another search is saving to this file\n";
    assert_eq!(String::from_utf8(shell(script, folder.path()).stderr).unwrap(), message.repeat(2));
    assert_eq!(names_in(folder.path()), ["haul.ron"]);
}

#[cfg(target_os = "linux")]
#[test]
fn a_named_pipe_gets_a_search_once_and_can_be_given_up() {
    let folder = tempfile::tempdir().unwrap();
    let script = "mkfifo pipe; life search --seed A --soups 2000 -o pipe >/dev/null & life merge pipe | grep Soups
                  life search --seed A --soups 1 -o pipe &
                  until grep -q '(life) S' /proc/$!/stat; do :; done; kill $!; wait $!; echo $?";
    assert_eq!(shell(script, folder.path()).stdout, b"Soups:      2000\n143\n");
}

#[cfg(target_os = "linux")]
#[test]
fn an_interrupted_run_is_kept_and_an_interrupted_save_leaves_nothing() {
    use std::os::unix::process::ExitStatusExt;

    let folder = tempfile::tempdir().unwrap();
    life("soup 200x200 --seed 1 --rule B34/S34 --edges wrap -o start.rle", folder.path());
    assert_eq!(signalled("TERM", "render start.rle -g 9000 -o far.gif", folder.path()).status.signal(), Some(15));
    assert_eq!(names_in(folder.path()), ["start.rle"]);

    fs::write(folder.path().join("far.partial.rle"), "3o!").unwrap();
    let output = signalled("TERM", "run start.rle -g 1e12 -o far.txt", folder.path());
    assert_eq!(output.status.signal(), Some(15));
    assert_eq!(names_in(folder.path()), ["far.partial.rle", "far.partial.rle.1", "start.rle"]);
    let partial = lifeboard_formats::load(folder.path().join("far.partial.rle")).unwrap().document;
    let reached = u64::try_from(partial.world.generation()).unwrap();
    let command = format!("    life run far.partial.rle -g {} -o far.txt\n", 1_000_000_000_000 - reached);
    assert!(String::from_utf8(output.stderr).unwrap().ends_with(&command));
    let straight = life(&format!("run start.rle -g {reached}"), folder.path()).stdout;
    assert_eq!(lifeboard_formats::read(&straight[..]).unwrap().document, partial);
}

#[cfg(target_os = "linux")]
#[test]
fn a_run_is_kept_on_a_hangup_and_resumes_by_the_line_that_it_prints() {
    let folder = tempfile::tempdir().unwrap();
    life("soup 200x200 --seed 1 --rule B34/S34 --edges wrap -o start.rle", folder.path());
    let output = signalled("HUP", "run start.rle -g 1e12 -o it's\tfar.rle", folder.path());
    let message = String::from_utf8(output.stderr).unwrap();
    let (start, rest) = message.lines().last().unwrap().split_once(" -g ").unwrap();
    let command = format!("{} -g 1 {}", start.replacen("life", LIFE, 1), rest.split_once(' ').unwrap().1);
    assert!(Command::new("bash").args(["-c", &command]).current_dir(folder.path()).status().unwrap().success());
    assert_eq!(names_in(folder.path()), ["it's\tfar.partial.rle", "it's\tfar.rle", "start.rle"]);
}

#[test]
fn a_finished_run_is_kept_if_its_save_is_refused() {
    let folder = tempfile::tempdir().unwrap();
    assert_eq!(life("run GosperGun -g 2^60 -o huge.rle", folder.path()).status.code(), Some(1));
    let kept = lifeboard_formats::load(folder.path().join("huge.partial.mc")).unwrap().document;
    assert_eq!(kept.world.generation(), &(1u64 << 60).into());
}

#[test]
fn a_closed_stdout_does_not_end_work_on_files() {
    let folder = tempfile::tempdir().unwrap();
    for (args, results) in
        [("run glider -g 20 --every 1 -o {gen}.rle --json", ""), ("convert . --output-dir out --json", "out")]
    {
        let (reader, writer) = std::io::pipe().unwrap();
        drop(reader);
        let status = Command::new(LIFE).args(args.split(' ')).current_dir(folder.path()).stdout(writer).status();
        assert!(status.unwrap().success());
        assert_eq!(fs::read_dir(folder.path().join(results)).unwrap().count(), 21, "{args}");
    }
}

#[cfg(unix)]
#[test]
fn neither_stdin_nor_a_rule_file_is_replaced_by_less() {
    let folder = tempfile::tempdir().unwrap();
    let script = "echo '3o' > cut.rle; echo '@RULE Mine' > mine.txt
                  life convert -o cut.rle < cut.rle || life convert glider -o mine.txt --force || cat cut.rle mine.txt";
    assert_eq!(shell(script, folder.path()).stdout, b"3o\n@RULE Mine\n");
}

#[test]
fn an_input_that_only_steers_is_not_replaced_unless_forced() {
    let folder = tempfile::tempdir().unwrap();
    for (args, input) in [
        ("compose --parts own -o own", "glider@0,0\nblock@9,9\n"),
        ("find own blockade --replace boat -o own", "2o$2o!\n"),
        ("find block blockade --replace own -o own", "2o$obo$bo!\n"),
    ] {
        let file = folder.path().join("own");
        fs::write(&file, input).unwrap();
        assert!(!life(args, folder.path()).status.success(), "{args}");
        assert_eq!(fs::read_to_string(&file).unwrap(), input);
        assert!(life(&format!("{args} --force"), folder.path()).status.success(), "{args}");
        assert_ne!(fs::read_to_string(&file).unwrap(), input);
    }
}

#[cfg(target_os = "linux")]
#[test]
fn many_threads_fit_a_small_address_space() {
    assert!(shell("ulimit -v 1000000; life search --seed k --soups 500 --threads 32", Path::new(".")).status.success());
}

#[cfg(unix)]
#[test]
fn a_name_that_is_too_long_to_save_under_is_refused_before_the_work() {
    let folder = tempfile::tempdir().unwrap();
    let status = |length| life(&format!("soup 3x3 -o {}", "a".repeat(length)), folder.path()).status.code();
    assert_eq!((status(247), status(248), names_in(folder.path()).len()), (Some(0), Some(1), 1));
}
