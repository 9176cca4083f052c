//! `life completions` and `life man`.

use anyhow::Result;
use clap::{Args, CommandFactory};
use clap_complete::Shell;
use clap_mangen::roff::{Roff, bold, roman};

use super::Life;
use crate::Console;

/// Write the script that completes commands and options in a shell
#[derive(Args)]
#[command(after_help = "Examples:
  life completions bash > ~/.local/share/bash-completion/completions/life
  life completions fish > ~/.config/fish/completions/life.fish")]
pub(crate) struct Completions {
    /// The shell
    shell: Shell,
}

impl Completions {
    pub(crate) fn run(self, console: &mut Console) -> Result<()> {
        // The generator panics if it cannot write, and a closed pipe must end quietly.
        let mut script = Vec::new();
        clap_complete::generate(self.shell, &mut Life::command(), "life", &mut script);
        Ok(console.stdout.write_all(&script)?)
    }
}

/// Write the manual page
#[derive(Args)]
#[command(after_help = "Examples:
  life man | man -l -
  life man > ~/.local/share/man/man1/life.1")]
pub(crate) struct Man {}

impl Man {
    pub(crate) fn run(self, console: &mut Console) -> Result<()> {
        let mut life = Life::command().disable_help_subcommand(true);
        life.build();
        let (page, out) = (clap_mangen::Man::new(life.clone()), &mut *console.stdout);
        page.render_title(out)?;
        page.render_name_section(out)?;
        page.render_synopsis_section(out)?;
        page.render_description_section(out)?;
        // Every command is on this one page, where clap_mangen would refer to a page for each.
        let mut roff = Roff::new();
        for command in life.get_subcommands() {
            let help = command.clone().term_width(72).render_long_help().to_string();
            roff.control("SH", [format!("LIFE {}", command.get_name().to_uppercase()).as_str()]).control("nf", []);
            for line in help.lines() {
                let is_heading = line.ends_with(':') && !line.starts_with(' ');
                roff.text([if is_heading { bold(line) } else { roman(line) }]);
            }
            roff.control("fi", []);
        }
        roff.control("SH", ["EXIT STATUS"]).text([roman(super::EXIT_STATUS)]);
        roff.to_writer(out)?;
        Ok(page.render_version_section(out)?)
    }
}
