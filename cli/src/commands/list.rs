//! `life list`.

use anyhow::Result;
use clap::{Args, ValueEnum};
use lifeboard_engine::Rule;
use serde::Serialize;

use crate::Console;
use crate::report::write_json;

#[derive(Clone, Copy, ValueEnum)]
enum Subject {
    Rules,
}

/// Print the names that are built in
///
/// A rule's name can stand wherever a rule can, in any case, and with or without its spaces.
#[derive(Args)]
#[command(after_help = "Example:
  life list rules | grep -i maze")]
pub(crate) struct List {
    /// What to list
    subject: Subject,
    /// Print a line of JSON for each
    #[arg(long)]
    json: bool,
}

#[derive(Serialize)]
struct Json {
    name: &'static str,
    rule: String,
}

impl List {
    pub(crate) fn run(self, console: &mut Console) -> Result<()> {
        let Subject::Rules = self.subject;
        let mut rules: Vec<_> = Rule::named().collect();
        rules.sort_by_key(|(name, _)| name.to_lowercase());
        let width = rules.iter().map(|(name, _)| name.len()).max().unwrap_or(0);
        for (name, rule) in rules {
            if self.json {
                write_json(console.stdout, &Json { name, rule: rule.to_string() })?;
            } else {
                writeln!(console.stdout, "{name:width$}  {rule}")?;
            }
        }
        Ok(())
    }
}
