//! The value of `--rule`, and where rule files are looked for.

use std::path::{Path, PathBuf};

use anyhow::{Result, bail, ensure};
use clap::{Args, ValueHint};
use lifeboard_engine::{Rule, Topology, World};
use lifeboard_formats::{Document, ReadOptions, RuleSpec, WriteOptions};

use crate::advice::suggest;

#[derive(Args)]
pub(crate) struct RuleFolders {
    /// Look for rule files in this folder too, before those in LIFEBOARD_RULES and Golly's; it can be repeated
    #[arg(long = "rules", value_name = "DIR", value_hint = ValueHint::DirPath)]
    pub(crate) folders: Vec<PathBuf>,
}

impl RuleFolders {
    /// The options for reading a file. A pattern that has none counts as lying in the current folder.
    pub(super) fn options(&self, file: Option<&Path>) -> Result<ReadOptions> {
        for folder in &self.folders {
            ensure!(folder.is_dir(), "{}: --rules takes a folder, and this is none", folder.display());
        }
        let options = ReadOptions {
            rule_folders: file.is_none().then(|| ".".into()).into_iter().chain(self.folders.clone()).collect(),
            ..ReadOptions::default()
        };
        Ok(options)
    }

    /// An empty world under the rule of this name, or else under Conway's.
    pub(super) fn empty_world(&self, name: Option<&str>) -> Result<World> {
        let Some(name) = name else { return Ok(World::default()) };
        Ok(World::default().with_rule(self.options(None)?.find_rule(name).map_err(suggest)?.rule))
    }
}

/// The rule of a command that works on the unbounded plane alone.
#[derive(Args)]
#[command(next_help_heading = "Rule")]
pub(crate) struct RuleOnPlane {
    /// The rule: B36/S23, a rule file's name, or one from `life list rules`
    #[arg(long)]
    rule: Option<String>,
    #[command(flatten)]
    rules: RuleFolders,
}

impl RuleOnPlane {
    fn name(&self) -> Result<Option<&str>> {
        let Some((name, topology)) = self.rule.as_deref().map(split_rule).transpose()? else { return Ok(None) };
        ensure!(topology == Topology::Plane, "this works on the unbounded plane, and --rule gives a {topology}");
        Ok(Some(name))
    }

    pub(crate) fn options(&self, file: Option<&Path>) -> Result<ReadOptions> {
        Ok(ReadOptions { rule_name: self.name()?.map(String::from), ..self.rules.options(file)? })
    }

    pub(crate) fn empty_world(&self) -> Result<World> {
        self.rules.empty_world(self.name()?)
    }

    /// What it says about a result.
    pub(crate) fn sets(&self) -> WriteOptions<'static> {
        WriteOptions { sets_rule: self.rule.is_some(), ..WriteOptions::default() }
    }
}

/// The rule in a value of `--rule`, and the surface after it. What cannot be the name of a rule file is checked now.
pub(crate) fn split_rule(text: &str) -> Result<(&str, Topology)> {
    let (name, suffix) = text.split_once(':').unwrap_or((text, ""));
    if name.is_empty() && !text.is_empty() {
        bail!("a rule must come before the colon; --edges takes a surface by itself");
    }
    if name.ends_with(".rule") {
        bail!("--rule takes the name of a rule, without folder or .rule; --rules takes the folder");
    }
    let spec = match text.parse::<RuleSpec>() {
        Err(_) if Rule::is_name(name) => format!("B3/S23:{suffix}").parse(),
        known => known,
    };
    Ok((name, spec?.topology))
}

/// Embeds the rule if its file lies beside the input, and would not be found from the output. Stdin and stdout count as
/// lying in the current folder.
pub(crate) fn take_rule_along(document: &mut Document, input: Option<&Path>, output: Option<&Path>) {
    let [input, output] = [input, output].map(|file| file.or(Some(Path::new("-"))));
    if document.is_rule_found(input) {
        document.embed_rule_unless_found(output);
    }
}
