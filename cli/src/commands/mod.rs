//! The subcommands of `life`, one to a module.

mod census;
mod collide;
mod compose;
mod convert;
mod diff;
mod find;
mod fit;
mod identify;
mod info;
mod list;
mod manual;
mod merge;
mod render;
mod run;
mod search;
mod show;
mod solve;
mod soup;
mod split;
mod watch;

use std::ffi::OsString;
use std::path::Path;

use anyhow::Result;
use clap::error::ErrorKind;
use clap::{Parser, Subcommand};
use lifeboard_formats::quoting::shell_word;

use crate::Console;
use crate::console::usage;

const EXIT_STATUS: &str = "0 done, 1 the input or the work failed, 2 wrong usage.";

/// Run, build, compare, draw and analyse patterns of Conway's Game of Life.
///
/// With no arguments, life asks for a grid of 0 and 1, prints its generations and offers to save the last.
#[derive(Parser)]
#[command(name = "life", bin_name = "life", version, max_term_width = 100)]
#[command(after_help = format!("Exit status: {EXIT_STATUS}"))]
struct Life {
    #[command(subcommand)]
    command: Command,
}

#[derive(Subcommand)]
enum Command {
    Run(run::Run),
    Convert(convert::Convert),
    Compose(compose::Compose),
    Split(split::Split),
    Find(find::Find),
    Diff(diff::Diff),
    Info(info::Info),
    Show(show::Show),
    Watch(watch::Watch),
    Render(render::Render),
    Soup(soup::Soup),
    Identify(identify::Identify),
    Census(census::Census),
    Fit(fit::Fit),
    Collide(collide::Collide),
    Solve(solve::Solve),
    Search(search::Search),
    Merge(merge::Merge),
    List(list::List),
    Completions(manual::Completions),
    Man(manual::Man),
}

pub(crate) fn run(args: Vec<OsString>, console: &mut Console) -> Result<()> {
    let command = match Life::try_parse_from(std::iter::once(&"life".into()).chain(&args)) {
        Ok(life) => life.command,
        Err(help) if !help.use_stderr() => return Ok(write!(console.stdout, "{help}")?),
        Err(error) => {
            let file = Path::new(&args[0]);
            if error.kind() != ErrorKind::InvalidSubcommand || !(file.is_file() || file.extension().is_some()) {
                return Err(error.into());
            }
            let file = shell_word(file);
            return Err(usage(format_args!(
                "a command must come first: try `life run {file} -g 100`, or `life-gui {file}` to edit it"
            )));
        }
    };
    match command {
        Command::Run(command) => command.run(console),
        Command::Convert(command) => command.run(console),
        Command::Compose(command) => command.run(console),
        Command::Split(command) => command.run(console),
        Command::Find(command) => command.run(console),
        Command::Diff(command) => command.run(console),
        Command::Info(command) => command.run(console),
        Command::Show(command) => command.run(console),
        Command::Watch(command) => command.run(console),
        Command::Render(command) => command.run(console),
        Command::Soup(command) => command.run(console),
        Command::Identify(command) => command.run(console),
        Command::Census(command) => command.run(console),
        Command::Fit(command) => command.run(console),
        Command::Collide(command) => command.run(console),
        Command::Solve(command) => command.run(console),
        Command::Search(command) => command.run(console),
        Command::Merge(command) => command.run(console),
        Command::List(command) => command.run(console),
        Command::Completions(command) => command.run(console),
        Command::Man(command) => command.run(console),
    }
}

#[cfg(test)]
mod tests {
    use std::collections::BTreeSet;

    use clap::{Arg, CommandFactory};

    use super::Life;

    /// The snapshots of `-h` have the others.
    #[test]
    fn options_of_the_long_help_alone() {
        let life = Life::command();
        let commands = life.get_subcommands().flat_map(|command| command.get_subcommands().chain([command]));
        let options = commands.flat_map(clap::Command::get_arguments);
        let line = |option: &Arg| {
            let default = option.get_default_values().first().map(|value| format!(" [default: {}]", value.display()));
            format!("--{}: {}{}\n", option.get_long().unwrap(), option.get_help().unwrap(), default.unwrap_or_default())
        };
        let lines: BTreeSet<_> =
            options.filter(|option| option.is_hide_short_help_set() && !option.is_hide_set()).map(line).collect();
        insta::assert_snapshot!(String::from_iter(lines));
    }
}
