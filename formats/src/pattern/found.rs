//! What a reader finds besides the cells, and how it all becomes a document.

use lifeboard_engine::{Count, Pattern, Rule, Topology, World};

use crate::error::quoted;
use crate::rule_spec::{parse_rule, parse_suffix};
use crate::text::lines::is_blank;
use crate::text::notes::Notes;
use crate::{Document, Error, Format, Loaded, Warning, WarningKind};

const MOST_WARNINGS_OF_A_KIND: usize = 8;

/// Everything but the cells that a reader has found so far.
#[derive(Default)]
pub(crate) struct Found {
    pub(crate) notes: Notes,
    pub(crate) topology: Topology,
    pub(crate) generation: Option<Count>,
    pub(crate) foreign: bool,
    rule: Option<Rule>,
    rule_is_forced: bool,
    warnings: Vec<Warning>,
}

impl Found {
    /// `rule` replaces the file's own.
    pub(crate) fn new(rule: Option<Rule>) -> Self {
        Self { rule_is_forced: rule.is_some(), rule, ..Self::default() }
    }

    /// Adds a warning, unless it has been given, or so many have that nobody would read it.
    pub(crate) fn warn(&mut self, kind: WarningKind, message: impl Into<String>) {
        let warning = Warning::new(kind, message);
        let alike = self.warnings.iter().filter(|given| given.kind() == kind).count();
        if alike < MOST_WARNINGS_OF_A_KIND && !self.warnings.contains(&warning) {
            self.warnings.push(warning);
        }
    }

    /// Takes a rule with its suffix. Returns whether it is a rule with marked states, such as LifeHistory.
    pub(crate) fn set_rule(&mut self, text: &str) -> Result<bool, Error> {
        self.notes.count(text)?;
        let (name, suffix) = text.split_once(':').map_or((text, None), |(name, suffix)| (name, Some(suffix)));
        let name = name.trim_matches(is_blank);
        let lower_case = name.to_ascii_lowercase();
        let plain = ["history", "super"].iter().find_map(|ending| lower_case.strip_suffix(ending));
        // A MAP rule depends on its case.
        let plain = plain.map(|plain| &name[..plain.len()]);
        if !self.rule_is_forced {
            self.rule = Some(plain.and_then(|plain| parse_rule(plain).ok()).map_or_else(|| parse_rule(name), Ok)?);
        }
        if plain.is_some() {
            self.warn(
                WarningKind::StatesLost,
                format!("{} was read with two states: its odd states are alive", quoted(name)),
            );
        }
        self.topology = suffix.map_or(Ok(Topology::Plane), parse_suffix)?;
        Ok(plain.is_some())
    }

    pub(crate) fn finish(mut self, pattern: Pattern, format: Format) -> Loaded {
        let world = World::new(pattern.clone()).with_topology(self.topology);
        let dropped = match self.topology {
            Topology::Plane => None,
            _ => pattern.population().checked_sub(&world.pattern().population()),
        };
        if let Some(dropped) = dropped.filter(|dropped| !dropped.is_zero()) {
            let message = format!("live cells outside the {} were dropped: {dropped}", self.topology);
            self.warn(WarningKind::CellsLost, message);
        }
        let mentions = |word| self.notes.comments.iter().any(|comment| comment.contains(word));
        if mentions("[[") && mentions("PASTE") {
            self.warn(
                WarningKind::CellsLost,
                "a LifeViewer script in the comments pastes more cells, which were not added",
            );
        }
        let Notes { name, author, comments, generation, .. } = self.notes;
        let generation = self.generation.or(generation).unwrap_or_default();
        let world = world.with_rule(self.rule.unwrap_or_default()).with_generation(generation);
        Loaded {
            document: Document { world, name, author, comments },
            format,
            foreign: self.foreign,
            warnings: self.warnings,
        }
    }
}
