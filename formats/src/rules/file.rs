//! Finds the rule that a name stands for. What a rule file says is the engine's business.

use std::fs::File;
use std::path::{Path, PathBuf};

use directories::ProjectDirs;
use lifeboard_engine::Rule;

use super::definition::{Definition, FoundRule};
use super::embedded::Embedded;
use crate::container::Zip;
use crate::document::Document;
use crate::error::{Error, ErrorKind, Remedy, quoted};
use crate::rules::golly_folders::golly_folders;
use crate::rules::spec::parse_rule;

/// The extensions of a rule file, each with the heading that makes its text that of a `.rule`.
const KINDS: [(&str, &str); 3] = [("rule", ""), ("table", "@TABLE\n"), ("tree", "@TREE\n")];

impl From<Rule> for FoundRule {
    fn from(rule: Rule) -> Self {
        Self { rule, is_embedded: false, slips: Vec::new() }
    }
}

/// The user's own folders of rules.
fn own_folders() -> Vec<PathBuf> {
    let listed = std::env::var_os("LIFEBOARD_RULES").unwrap_or_default();
    let data = ProjectDirs::from("", "", "lifeboard").map(|folders| folders.data_dir().join("Rules"));
    std::env::split_paths(&listed).filter(|folder| !folder.as_os_str().is_empty()).chain(data).collect()
}

/// The files of this name in some folders, each read when it is asked for.
fn in_folders(name: &str, folders: &[PathBuf]) -> impl Iterator<Item = Result<Definition, Error>> {
    let files = folders
        .iter()
        .flat_map(move |folder| KINDS.map(|(kind, heading)| (folder.join(format!("{name}.{kind}")), heading)));
    files.filter(|(path, _)| path.is_file()).map(|(path, heading)| {
        match File::open(&path).map_err(Error::from).and_then(|file| Definition::read(file, heading)) {
            Ok(definition) => Ok(Definition { path: Some(path), ..definition }),
            Err(error) => Err(error.in_file(path)),
        }
    })
}

/// The first of some files that has transitions. Those before it have only colours or names, and are added to `legends`.
fn first_defined(
    name: &str,
    files: impl Iterator<Item = Result<Definition, Error>>,
    legends: &mut Vec<Definition>,
) -> Result<Option<FoundRule>, Error> {
    for file in files {
        let file = file?;
        if Rule::is_defined_by(&file.text) {
            return file.compile(name).map(Some);
        }
        legends.push(file);
    }
    Ok(None)
}

/// The rule of a text, or why it has none; `None` if a rule file must be looked for. As in Golly, no file overrules a
/// notation, or Life and its marked forms.
pub(crate) fn parse_without_files(text: &str) -> Option<Result<Rule, Error>> {
    let lower = text.to_ascii_lowercase();
    let is_notation = match lower.as_bytes() {
        [b'b' | b's' | b'g' | b'r' | b'w', b'0'..=b'9', ..] | [b'm', b'a', b'p', ..] => true,
        _ => ["life", "lifehistory", "lifesuper", "lifeinvestigator"].contains(&lower.as_str()),
    };
    if !Rule::is_name(text) {
        Some(parse_rule(text))
    } else {
        is_notation.then(|| parse_rule(text).ok()).flatten().map(Ok)
    }
}

/// The places in which a rule file is looked for.
pub(crate) struct RuleFinder<'a> {
    pub(crate) embedded: Embedded,
    /// The zip that the pattern is in, and the index of its entry.
    pub(crate) zip: Option<(Zip<'a>, usize)>,
    /// The pattern's folder, and those that were asked for.
    folders: Vec<PathBuf>,
}

impl RuleFinder<'_> {
    pub(crate) fn new(beside: Option<&Path>, folders: &[PathBuf]) -> Self {
        let beside = beside.map(|folder| if folder == "" { Path::new(".") } else { folder }.to_owned());
        Self { embedded: Embedded::default(), zip: None, folders: beside.into_iter().chain(folders.to_vec()).collect() }
    }

    /// The files of this name that came with the pattern, and then those in some folders.
    fn files(&self, name: &str, folders: &[PathBuf]) -> impl Iterator<Item = Result<Definition, Error>> {
        let in_zip = KINDS.into_iter().filter_map(move |(kind, heading)| {
            let (mut zip, pattern) = self.zip.clone()?;
            let index = zip.nearest(&format!("{name}.{kind}"), pattern)?;
            let definition = zip.read_entry(index, |content| Definition::read(content, heading));
            Some(definition.map(|definition| Definition { entry: Some(zip.name(index)), ..definition }))
        });
        self.embedded.definition(name).cloned().map(Ok).into_iter().chain(in_zip).chain(in_folders(name, folders))
    }

    /// Whether [`RuleFinder::find`] would come to this rule's own file, if it has one. Nothing is compiled.
    pub(crate) fn would_find(&self, rule: &Rule) -> bool {
        let Some(text) = rule.definition() else { return true };
        let name = rule.to_string();
        let golly = golly_folders("Rules").filter(|_| parse_rule(&name).is_err());
        let folders = [self.folders.clone(), own_folders(), golly.collect()].concat();
        let mut files = self.files(&name, &folders).map_while(Result::ok);
        files.find(|file| Rule::is_defined_by(&file.text)).is_some_and(|file| file.text == text)
    }

    pub(crate) fn find(&self, name: &str) -> Result<FoundRule, Error> {
        if let Some(rule) = parse_without_files(name) {
            return Ok(rule?.into());
        }
        let (mut folders, mut legends) = ([self.folders.clone(), own_folders()].concat(), Vec::new());
        let found = match (first_defined(name, self.files(name, &folders), &mut legends)?, parse_rule(name)) {
            (Some(found), _) => found,
            (None, Ok(built_in)) => built_in.into(),
            (None, Err(refusal)) => {
                let golly = golly_folders("Rules").collect::<Vec<_>>();
                let found = first_defined(name, in_folders(name, &golly), &mut legends)?;
                folders.extend(golly);
                // A file that was found tells best what it lacks.
                let lacking = || legends.first().and_then(|legend| legend.compile(name).err());
                found.ok_or_else(|| lacking().unwrap_or_else(|| not_found(&refusal, name, &folders)))?
            }
        };
        let mut rule = legends.iter().rfold(found.rule, |rule, legend| rule.with_legend(&legend.text));
        if rule.definition().is_some() && rule.state_color(0).is_none() {
            // As in Golly, Worm-1040512 gets its colours from Worm-shared.
            let shared = format!("{}-shared", name.rsplit_once('-').map_or(name, |(family, _)| family));
            if let Some(legend) = self.files(&shared, &folders).next().transpose()? {
                rule = rule.with_legend(&legend.text);
            }
        }
        Ok(FoundRule { rule, ..found })
    }
}

impl Document {
    /// Whether a reader of a pattern at `file`, or of one in no folder, would find the rule by its name alone.
    pub fn is_rule_found(&self, file: Option<&Path>) -> bool {
        RuleFinder::new(file.and_then(Path::parent), &[]).would_find(self.world.rule())
    }

    /// Sets [`Document::embeds_rule`], unless the rule [is found](Document::is_rule_found) without that.
    pub fn embed_rule_unless_found(&mut self, file: Option<&Path>) {
        self.embeds_rule = self.embeds_rule || !self.is_rule_found(file);
    }
}

fn not_found(refusal: &Error, name: &str, folders: &[PathBuf]) -> Error {
    let places: Vec<_> = folders.iter().map(|folder| folder.display().to_string()).collect();
    let file = quoted(&format!("{name}.rule"));
    let cause = format!("{refusal}; {file} does not follow the pattern's end, and is not in: {}", places.join(", "));
    Error::new(ErrorKind::Unsupported, cause).with_remedy(Remedy::SupplyRule)
}
