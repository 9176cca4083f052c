//! Finds the rule that a name stands for. What a rule file says is the engine's business.

pub(crate) mod embedded;

use std::fs::File;
use std::io::Read;
use std::path::{Path, PathBuf};

use directories::{BaseDirs, ProjectDirs};
use embedded::Embedded;
use lifeboard_engine::Rule;

use crate::container::Zip;
use crate::error::quoted;
use crate::rule_spec::parse_rule;
use crate::text::lines::Lines;
use crate::{Error, ErrorKind, Remedy};

/// The extensions of a rule file, each with the heading that makes its text that of a `.rule`.
const KINDS: [(&str, &str); 3] = [("rule", ""), ("table", "@TABLE\n"), ("tree", "@TREE\n")];

/// The text of a rule file, as it is read.
#[derive(Default)]
struct Definition {
    text: String,
    /// What to add to a line's number in the text to get that in its file.
    offset: i64,
}

impl Definition {
    fn push(&mut self, line: &str) -> Result<(), Error> {
        if self.text.len() + line.len() >= Rule::LONGEST_DEFINITION {
            return Err(Error::too_large("the rule is over the limit of 32 MiB"));
        }
        self.text.extend([line, "\n"]);
        Ok(())
    }

    fn read(source: impl Read, heading: &str) -> Result<Self, Error> {
        let mut definition = Self { text: heading.into(), offset: -(heading.lines().count() as i64) };
        let mut lines = Lines::new(source);
        lines.rewind_for_good();
        lines.for_each(|line| definition.push(&[line.indent, line.text].concat()))?;
        Ok(definition)
    }

    fn compile(&self, name: &str) -> Result<Rule, Error> {
        Rule::from_definition(name, &self.text).map_err(|fault| {
            let line = fault.line().unwrap_or(1).saturating_add_signed(self.offset).max(1);
            Error::malformed(fault.to_string()).on_line(line)
        })
    }
}

/// The user's own folders of rules.
fn own_folders() -> Vec<PathBuf> {
    let listed = std::env::var_os("LIFEBOARD_RULES").unwrap_or_default();
    let data = ProjectDirs::from("", "", "lifeboard").map(|folders| folders.data_dir().join("Rules"));
    std::env::split_paths(&listed).filter(|folder| !folder.as_os_str().is_empty()).chain(data).collect()
}

/// Those of Golly's folders of rules that exist: the user's, and then the supplied one.
fn golly_folders() -> Vec<PathBuf> {
    let users = BaseDirs::new().map(|base| [base.home_dir().join(".golly"), base.data_dir().join("Golly")]);
    let supplied = ["/usr/local/share/golly", "/usr/share/golly"].map(PathBuf::from);
    users
        .into_iter()
        .flatten()
        .chain(supplied)
        .map(|golly| golly.join("Rules"))
        .filter(|folder| folder.is_dir())
        .collect()
}

fn in_folders(name: &str, folders: &[PathBuf]) -> Option<Result<Rule, Error>> {
    let files =
        folders.iter().flat_map(|folder| KINDS.map(|(kind, heading)| (folder.join(format!("{name}.{kind}")), heading)));
    let (path, heading) = files.into_iter().find(|(path, _)| path.is_file())?;
    let definition = File::open(&path).map_err(Error::from).and_then(|file| Definition::read(file, heading));
    Some(definition.and_then(|definition| definition.compile(name)).map_err(|error| error.in_file(path)))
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

    fn in_zip(&mut self, name: &str) -> Option<Result<Rule, Error>> {
        let (zip, pattern) = self.zip.as_mut()?;
        let (index, heading) = KINDS
            .iter()
            .find_map(|(kind, heading)| Some((zip.nearest(&format!("{name}.{kind}"), *pattern)?, heading)))?;
        Some(zip.read_entry(index, |content| Definition::read(content, heading)?.compile(name)))
    }

    /// The rule, and whether it came with the pattern.
    pub(crate) fn find(&mut self, name: &str) -> Result<(Rule, bool), Error> {
        if let Some(rule) = parse_without_files(name) {
            return Ok((rule?, false));
        }
        if let Some(rule) = self.embedded.compile(name).or_else(|| self.in_zip(name)) {
            return Ok((rule?, true));
        }
        let mut folders = [self.folders.clone(), own_folders()].concat();
        let rule = in_folders(name, &folders).unwrap_or_else(|| {
            parse_rule(name).or_else(|refusal| {
                let golly = golly_folders();
                in_folders(name, &golly).unwrap_or_else(|| {
                    folders.extend(golly);
                    Err(not_found(&refusal, name, &folders))
                })
            })
        });
        Ok((rule?, false))
    }
}

fn not_found(refusal: &Error, name: &str, folders: &[PathBuf]) -> Error {
    let places: Vec<_> = folders.iter().map(|folder| folder.display().to_string()).collect();
    let file = quoted(&format!("{name}.rule"));
    let cause = format!("{refusal}; {file} does not follow the pattern's end, and is not in: {}", places.join(", "));
    Error::new(ErrorKind::Unsupported, cause).with_remedy(Remedy::SupplyRule)
}
