//! The value of `--rule`, and where rule files are looked for.

use std::path::{Path, PathBuf};

use anyhow::{Result, bail, ensure};
use clap::{Args, ValueHint};
use lifeboard_engine::{Rule, Topology};
use lifeboard_formats::{Document, ReadOptions, RuleSpec};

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

    pub(super) fn find(&self, name: &str) -> Result<Rule> {
        Ok(self.options(None)?.find_rule(name).map_err(suggest)?.rule)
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

/// Embeds the rule if its file lies beside the input, and the output goes to another folder. Stdin and stdout count as
/// lying in the current one.
pub(crate) fn take_rule_along(document: &mut Document, input: Option<&Path>, output: Option<&Path>) {
    let name = format!("{}.rule", document.world.rule());
    let beside = |file: Option<&Path>| file.unwrap_or(Path::new("-")).with_file_name(&name).canonicalize().ok();
    document.embeds_rule |= beside(input).is_some_and(|file| Some(file) != beside(output));
}
