//! `life list`.

use std::io::Write;

use anyhow::Result;
use clap::{Args, ValueEnum};
use lifeboard_engine::{NamedPattern, Rule};
use serde::Serialize;

use crate::Console;
use crate::report::{Report, Style};

#[derive(Clone, Copy, ValueEnum)]
enum Subject {
    Patterns,
    Rules,
}

/// Print the names that are built in
///
/// A pattern's name can stand wherever a file can, and a rule's wherever a rule can, in any case, and with or without its
/// spaces.
#[derive(Args)]
#[command(after_help = "Examples:
  life list patterns | grep gun
  life list rules | grep -i maze")]
pub(crate) struct List {
    /// What to list
    subject: Subject,
    #[command(flatten)]
    style: Style,
}

#[derive(Serialize)]
struct RuleEntry {
    name: &'static str,
    rule: String,
    /// The width of the column of names.
    #[serde(skip)]
    width: usize,
}

impl Report for RuleEntry {
    fn write_text(&self, out: &mut dyn Write) -> Result<()> {
        Ok(writeln!(out, "{:2$}  {}", self.name, self.rule, self.width)?)
    }

    fn columns(&self) -> String {
        "name rule".into()
    }
}

#[derive(Serialize)]
struct PatternEntry {
    name: &'static str,
    kind: &'static str,
    period: Option<u64>,
    speed: Option<&'static str>,
    lifespan: Option<u64>,
    apgcode: Option<&'static str>,
    discoverer: Option<&'static str>,
    year: Option<u16>,
    description: Option<&'static str>,
    signal: Option<&'static str>,
    repeat_time: Option<u64>,
    delay: Option<u64>,
}

impl PatternEntry {
    fn of(known: &NamedPattern) -> Self {
        let &NamedPattern { name, kind, period, speed, lifespan, apgcode, discoverer, year, description, .. } = known;
        let &NamedPattern { signal, repeat_time, delay, .. } = known;
        Self {
            name,
            kind: kind.word(),
            period,
            speed,
            lifespan,
            apgcode,
            discoverer,
            year,
            description,
            signal,
            repeat_time,
            delay,
        }
    }
}

impl Report for PatternEntry {
    fn write_text(&self, out: &mut dyn Write) -> Result<()> {
        let period = self.period.filter(|&period| period > 1).map(|period| format!("p{period} ")).unwrap_or_default();
        let kind = period + &self.kind.replace('-', " ");
        let credit = self.discoverer.map(String::from).into_iter().chain(self.year.map(|year| year.to_string()));
        let credit = credit.collect::<Vec<_>>().join(", ");
        let credit = if credit.is_empty() { credit } else { format!(" ({credit})") };
        Ok(writeln!(out, "{:30}  {kind:16}  {}{credit}", self.name, self.description.unwrap_or_default())?)
    }

    fn columns(&self) -> String {
        "name kind period speed lifespan apgcode discoverer year description signal repeat_time delay".into()
    }
}

impl List {
    pub(crate) fn run(self, console: &mut Console) -> Result<()> {
        match self.subject {
            Subject::Patterns => self.style.print_all(NamedPattern::famous().map(PatternEntry::of), console.stdout),
            Subject::Rules => {
                let mut rules: Vec<_> = Rule::named().collect();
                rules.sort_by_key(|(name, _)| name.to_lowercase());
                let width = rules.iter().map(|(name, _)| name.len()).max().unwrap_or(0);
                let entries = rules.into_iter().map(|(name, rule)| RuleEntry { name, rule: rule.to_string(), width });
                self.style.print_all(entries, console.stdout)
            }
        }
    }
}
