//! The library: the patterns that are built in, and those in a folder.

use std::cell::RefCell;
use std::collections::{HashMap, HashSet};
use std::fs::File;
use std::io::Read;
use std::path::{Path, PathBuf};
use std::sync::Arc;
use std::time::Duration;

use lifeboard_engine::{Control, NamedPattern, Rule, World};
use lifeboard_formats::sequence::named_rule;
use lifeboard_formats::{Document, Format};
use walkdir::WalkDir;

use super::feedback::Feedback;
use super::jobs::{Job, Jobs, Visibility};
use super::matching;
use super::presets::{CLASSICS, Classic};
use super::rules::read_options;

/// A folder is listed up to so many patterns.
const MAX_FILES: usize = 50_000;
/// A larger file is not read for a picture.
const MAX_PICTURED_FILE: u64 = 2 << 20;
/// A file's rule is looked for within so many bytes.
const MAX_HEADING: u64 = 1 << 16;
/// With more patterns read than this, those that are out of sight are forgotten.
const MAX_KEPT: usize = 200;

#[derive(Clone, Debug, PartialEq)]
pub enum Item {
    BuiltIn(&'static NamedPattern),
    /// The example of another rule than Life.
    Example(&'static Classic),
    File(PathBuf),
    /// A subfolder of the folder that is shown.
    Folder(PathBuf),
}

impl Item {
    pub(crate) fn name(&self) -> String {
        match self {
            Self::BuiltIn(known) => known.name.into(),
            Self::Example(classic) => classic.example.map_or("", |[name, _]| name).into(),
            Self::File(path) | Self::Folder(path) => path.file_name().unwrap_or_default().to_string_lossy().into(),
        }
    }
}

/// A built-in pattern with its notes.
fn document(known: &NamedPattern) -> Document {
    let mut document = Document::new(World::new(known.pattern()));
    document.name = Some(known.name.into());
    document.author = known.discoverer.map(String::from);
    document.comments.extend(known.description.map(String::from));
    document
}

/// Whether a file's name is that of a pattern.
pub(crate) fn is_pattern(path: &Path) -> bool {
    let is_read_only = |known: &&str| path.extension().is_some_and(|extension| extension.eq_ignore_ascii_case(known));
    Format::from_path(path).is_some() || ["zip", "mcl", "l"].iter().any(is_read_only)
}

/// The collection of an installed Golly, or the folder that `GOLLY_PATTERNS` names.
pub(crate) fn golly_folder() -> Option<PathBuf> {
    let named = std::env::var_os("GOLLY_PATTERNS").map(PathBuf::from);
    named.filter(|folder| folder.is_dir()).or_else(|| lifeboard_formats::golly_folders("Patterns").next_back())
}

struct Entry {
    item: Item,
    /// By which it is found, besides its name.
    words: String,
    /// As its file names it.
    rule: String,
}

/// The words by which a built-in pattern is found, besides its name.
pub(crate) fn words_for(known: &NamedPattern) -> String {
    let (kind, period) = (known.kind.to_string(), known.period.map(|period| format!("p{period}")));
    [Some(kind.as_str()), known.discoverer, known.speed, period.as_deref(), known.signal.map(|_| "circuit")]
        .into_iter()
        .flatten()
        .collect::<Vec<_>>()
        .join(" ")
}

fn built_in() -> Vec<Entry> {
    let famous = NamedPattern::famous().map(|known| (Item::BuiltIn(known), words_for(known), "Life"));
    let examples = CLASSICS.iter().filter(|classic| classic.example.is_some() && !classic.rule.starts_with("Life"));
    let examples = examples.map(|classic| (Item::Example(classic), classic.rule.into(), classic.rule));
    famous.chain(examples).map(|(item, words, rule)| Entry { item, words, rule: rule.into() }).collect()
}

fn list(folder: &Path, control: &Control) -> Result<Vec<Entry>, String> {
    folder.read_dir().map_err(|error| format!("{}: {error}", folder.display()))?;
    let walk = WalkDir::new(folder).min_depth(1).follow_links(true).sort_by_file_name().into_iter();
    let visible = walk.filter_entry(|entry| !entry.file_name().as_encoded_bytes().starts_with(b".")).flatten();
    let files = visible.take_while(|_| !control.is_cancelled()).filter(|entry| entry.file_type().is_file());
    let entry = |path: PathBuf| {
        let words = path.strip_prefix(folder).unwrap_or(&path).to_string_lossy().into();
        let rule = File::open(&path).ok().and_then(|file| named_rule(file.take(MAX_HEADING)).ok()?);
        Entry { item: Item::File(path), words, rule: rule.unwrap_or("Life".into()) }
    };
    Ok(files.map(|entry| entry.into_path()).filter(|path| is_pattern(path)).take(MAX_FILES).map(entry).collect())
}

/// A file's pattern, or why it cannot be shown.
type Reading = Result<Arc<Document>, String>;

fn read(path: &Path) -> Reading {
    match path.metadata() {
        Ok(metadata) if !metadata.is_file() => Err("It is no plain file".into()),
        Ok(metadata) if metadata.len() > MAX_PICTURED_FILE => Err("It is too large for a picture".into()),
        _ => read_options(None).load(path).map(|loaded| loaded.document.into()).map_err(|error| error.to_string()),
    }
}

/// The items that a query finds, with those that are for a rule before the others.
fn search<'a>(entries: &'a [Entry], query: &str, rule: &Rule) -> Vec<&'a Item> {
    let (name, plain, mut known) = (rule.to_string(), rule.without_marks(), HashMap::new());
    let is_other = |text: &str| {
        !text.eq_ignore_ascii_case(&name)
            && text.parse::<Rule>().ok().is_none_or(|named| named.without_marks() != plain)
    };
    let mut found = matching(query, entries, |entry| [entry.item.name(), entry.words.clone()]);
    found.sort_by_cached_key(|&entry| *known.entry(&entry.rule).or_insert_with(|| is_other(&entry.rule)));
    found.into_iter().map(|entry| &entry.item).collect()
}

#[derive(Default)]
pub(crate) struct Library {
    built_in: Vec<Entry>,
    /// The built-in patterns that have been parsed, by name.
    documents: RefCell<HashMap<String, Reading>>,
    /// The folder that is shown in place of the built-in patterns, and its own.
    folder: Option<(PathBuf, Vec<Entry>)>,
    revision: u64,
    listing: Job<Result<Vec<Entry>, String>>,
    /// The files that are in sight, and those that have been read, one at a time.
    wanted: Vec<PathBuf>,
    readings: HashMap<PathBuf, Reading>,
    reading: Job<(PathBuf, Reading)>,
}

impl Library {
    pub(super) fn new() -> Self {
        Self { built_in: built_in(), ..Self::default() }
    }

    /// A number that changes whenever [`Library::search`] may find something else for the same query.
    pub(crate) fn revision(&self) -> u64 {
        self.revision
    }

    pub(crate) fn folder(&self) -> Option<&Path> {
        self.folder.as_ref().map(|(folder, _)| folder.as_path())
    }

    pub(crate) fn is_listing(&self) -> bool {
        self.listing.is_running()
    }

    /// Searches what is shown. Of a folder, that is what lies below `place`; with no query, only its files and its subfolders.
    pub(crate) fn search(&self, query: &str, rule: &Rule, place: &Path) -> Vec<Item> {
        let Some((_, entries)) = &self.folder else { return self.search_built_in(query, rule) };
        let shown = |item: &Item| {
            let Item::File(path) = item else { return None };
            let first = place.join(path.strip_prefix(place).ok()?.components().next()?);
            Some(if first == *path || !query.trim().is_empty() { item.clone() } else { Item::Folder(first) })
        };
        let mut seen = HashSet::new();
        let is_new = |item: &Item| if let Item::Folder(path) = item { seen.insert(path.clone()) } else { true };
        search(entries, query, rule).into_iter().filter_map(shown).filter(is_new).collect()
    }

    pub(crate) fn search_built_in(&self, query: &str, rule: &Rule) -> Vec<Item> {
        search(&self.built_in, query, rule).into_iter().cloned().collect()
    }

    /// What an item holds. A file has nothing until it has been looked at, and read.
    pub(crate) fn content(&self, item: &Item) -> Option<Reading> {
        let missing = |classic: &Classic| format!("It needs {}.rule, which comes with Golly", classic.rule);
        let mut documents = self.documents.borrow_mut();
        let known = documents.entry(item.name());
        Some(match item {
            Item::BuiltIn(pattern) => known.or_insert_with(|| Ok(document(pattern).into())).clone(),
            Item::Example(classic) => {
                known.or_insert_with(|| Ok(classic.preset().ok_or(missing(classic))?.example().into())).clone()
            }
            Item::File(path) | Item::Folder(path) => self.readings.get(path)?.clone(),
        })
    }

    pub(super) fn browse(&mut self, jobs: &mut Jobs, folder: Option<PathBuf>) {
        self.folder = folder.clone().map(|folder| (folder, Vec::new()));
        self.revision += 1;
        self.listing = Job::default();
        self.forget_pictures();
        if let Some(folder) = folder {
            self.listing.start(jobs, Visibility::Background, move |control| list(&folder, control));
        }
    }

    /// For when the files may have changed.
    pub(super) fn forget_pictures(&mut self) {
        self.readings.clear();
    }

    pub(super) fn look_at(&mut self, files: Vec<PathBuf>) {
        self.wanted = files;
    }

    pub(super) fn tick(&mut self, jobs: &mut Jobs, feedback: &mut Feedback) {
        match (self.listing.result(Duration::ZERO, feedback), &mut self.folder) {
            (Some(Ok(found)), Some((_, entries))) => {
                *entries = found;
                self.revision += 1;
            }
            (Some(Err(error)), _) => feedback.warn(format!("Cannot list {error}")),
            _ => {}
        }
        if self.readings.len() > MAX_KEPT {
            self.readings.retain(|path, _| self.wanted.contains(path));
        }
        self.readings.extend(self.reading.result(Duration::ZERO, feedback));
        let unread = self.wanted.iter().find(|path| !self.readings.contains_key(*path));
        if let Some(path) = unread.filter(|_| !self.reading.is_running()).cloned() {
            self.reading.start(jobs, Visibility::Background, move |_| (path.clone(), read(&path)));
        }
    }
}
