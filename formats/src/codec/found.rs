//! What a reader finds besides the cells, and how it all becomes a document.

use std::sync::Arc;

use lifeboard_engine::{Count, Pattern, Rect, Rule, Size, Topology, World};

use super::options::ReadOptions;
use crate::document::form::Form;
use crate::document::notes::Notes;
use crate::document::{Document, Loaded};
use crate::error::{Error, Remedy, Warning, WarningKind};
use crate::format::Format;
use crate::rules::definition::FoundRule;
use crate::rules::file::{RuleFinder, parse_without_files};
use crate::rules::spec::{has_range_notation, parse_rule, parse_suffix};
use crate::text::lines::is_blank;

const MAX_WARNINGS_OF_A_KIND: usize = 8;

enum Wanted {
    /// With whether its definition came with the pattern.
    Rule(Rule, bool),
    /// A name and its line. The file itself may go on to define it.
    Name(String, Option<u64>),
}

/// Everything but the cells that a reader has found so far.
pub(crate) struct Found<'a> {
    pub(crate) notes: Notes,
    pub(crate) topology: Topology,
    pub(crate) generation: Option<Count>,
    pub(crate) form: Option<Form>,
    pub(crate) frame: Option<Rect>,
    /// What else the file has that is no part of a pattern.
    omitted: Vec<&'static str>,
    finder: RuleFinder<'a>,
    rule: Wanted,
    rule_is_forced: bool,
    /// The rule that the file names, as far as that can be told without a rule file.
    own_rule: Rule,
    own_rule_has_states: bool,
    warnings: Vec<Warning>,
}

impl<'a> Found<'a> {
    pub(crate) fn new(options: &ReadOptions, finder: RuleFinder<'a>) -> Result<Self, Error> {
        let mut found = Self {
            notes: Notes::default(),
            topology: Topology::Plane,
            generation: None,
            form: None,
            frame: None,
            omitted: Vec::new(),
            finder,
            rule: Wanted::Rule(options.rule.clone().unwrap_or_default(), false),
            rule_is_forced: options.rule.is_some() || options.rule_name.is_some(),
            own_rule: Rule::default(),
            own_rule_has_states: false,
            warnings: Vec::new(),
        };
        if let Some(name) = &options.rule_name {
            found.want(name.trim_matches(is_blank), None)?;
        }
        Ok(found)
    }

    /// Adds a warning, unless it has been given, or so many have that nobody would read it.
    pub(crate) fn warn(&mut self, kind: WarningKind, message: impl Into<String>) {
        let warning = Warning::new(kind, message);
        let alike = self.warnings.iter().filter(|given| given.kind() == kind).count();
        if alike < MAX_WARNINGS_OF_A_KIND && !self.warnings.contains(&warning) {
            self.warnings.push(warning);
        }
    }

    /// Takes note of a part of the file that no document holds.
    pub(crate) fn omit(&mut self, what: &'static str) {
        if !self.omitted.contains(&what) {
            self.omitted.push(what);
        }
    }

    fn want(&mut self, name: &str, line: Option<u64>) -> Result<(), Error> {
        self.rule = match parse_without_files(name) {
            Some(rule) => Wanted::Rule(rule?, false),
            None => Wanted::Name(name.into(), line),
        };
        self.finder.embedded.look_for(name);
        Ok(())
    }

    /// Takes a rule with its suffix, from this line.
    pub(crate) fn set_rule(&mut self, text: &str, line: u64) -> Result<(), Error> {
        self.notes.count(text)?;
        let (name, suffix) = text.split_once(':').unwrap_or((text, ""));
        let name = name.trim_matches(is_blank);
        if !self.rule_is_forced {
            self.want(name, Some(line))?;
        }
        // A name that is yet to be looked for is most likely the one that is built in, if there is such a one.
        let own = parse_rule(name).ok();
        self.own_rule_has_states = own.as_ref().is_none_or(|rule| rule.states() > 2);
        self.own_rule = own.unwrap_or_default();
        self.set_topology(parse_suffix(suffix, &self.own_rule)?)
    }

    /// Takes the file's surface. Golly makes each side of a board at least twice the rule's range.
    pub(crate) fn set_topology(&mut self, topology: Topology) -> Result<(), Error> {
        self.topology = topology;
        let shortest = 2 * self.own_rule.range().unsigned_abs();
        if let Some(size) = topology.size().filter(|size| size.width().min(size.height()) < shortest)
            && has_range_notation(&self.own_rule)
            && !self.rule_is_forced
        {
            self.topology = topology.resized(Size::new(size.width().max(shortest), size.height().max(shortest))?);
            let message = format!("as in Golly, the {topology} was made a {}, twice the rule's range", self.topology);
            self.warn(WarningKind::TopologyLost, message);
        }
        Ok(())
    }

    /// Takes a line that may be part of the rule's definition, and returns whether it was.
    pub(crate) fn take_definition(&mut self, text: &str, line: u64) -> Result<bool, Error> {
        if let Wanted::Name(..) = self.rule { self.finder.embedded.take(text, line) } else { Ok(false) }
    }

    /// Whether the cells may have states above 1, as far as is known.
    pub(crate) fn may_have_states(&self) -> bool {
        self.own_rule_has_states || !matches!(&self.rule, Wanted::Rule(rule, _) if rule.states() == 2)
    }

    /// The rule. A name is looked for now, so any definition in the file must have been read.
    pub(crate) fn rule(&mut self) -> Result<Rule, Error> {
        let FoundRule { rule, is_embedded, slips } = match &self.rule {
            Wanted::Rule(rule, _) => return Ok(rule.clone()),
            Wanted::Name(name, Some(line)) => self.finder.find(name).map_err(|error| error.on_line(*line))?,
            Wanted::Name(name, None) => self.finder.find(name)?,
        };
        slips.into_iter().for_each(|slip| self.warn(WarningKind::RuleSlip, slip));
        self.rule = Wanted::Rule(rule.clone(), is_embedded);
        Ok(rule)
    }

    /// The rule whose states the file's cells are in. That is the file's own if it has marks, whatever replaces it,
    /// since another rule would take those for cells that act.
    fn rule_of_states(&mut self) -> Result<Rule, Error> {
        let rule = self.rule()?;
        Ok(if self.own_rule.has_marks() { self.own_rule.clone() } else { rule })
    }

    /// The error for a file whose highest state is one that the rule lacks, if it is.
    pub(crate) fn refusal_of(&mut self, highest: u8) -> Result<Option<Error>, Error> {
        let rule = self.rule_of_states()?;
        let cause = format!("this is state {highest}, but {rule} has only the states 0 to {}", rule.states() - 1);
        Ok((usize::from(highest) >= rule.states()).then(|| Error::malformed(cause).with_remedy(Remedy::ChooseRule)))
    }

    /// The world of some cells on the plane.
    fn world_of(&mut self, states: Pattern) -> Result<World, Error> {
        let own = World::default().with_rule(self.rule_of_states()?).with_pattern(states);
        let world = own.clone().with_rule(self.rule()?);
        if world.pattern() != own.pattern() {
            let message =
                format!("{} lacks the marks of {}, so only the live cells were kept", world.rule(), own.rule());
            self.warn(WarningKind::StatesLost, message);
        }
        Ok(world)
    }

    pub(crate) fn finish(mut self, states: Pattern, format: Format) -> Result<Loaded, Error> {
        let unclipped = self.world_of(states)?;
        let generation = self.generation.take().or(self.notes.generation.take()).unwrap_or_default();
        let board = World::default().with_topology(self.topology).with_generation(generation);
        let board = if format.is_table() { board.with_true_states() } else { board };
        let world = board.with_rule(unclipped.rule().clone()).with_pattern(unclipped.pattern().clone());
        let dropped = match self.topology {
            Topology::Plane => None,
            _ => unclipped.pattern().population().checked_sub(&world.pattern().population()),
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
        let world = if self.notes.is_dead_beyond { world.with_true_states() } else { world };
        let Notes { name, author, mut comments, .. } = self.notes;
        comments.extend(self.finder.embedded.lines_of_legends().map(String::from));
        let embeds_rule = matches!(self.rule, Wanted::Rule(_, true));
        let mut document = Document { world, name, author, comments, embeds_rule, form: None };
        document.form = self.form.map(|form| Arc::new(form.finished(document.notes())));
        Ok(Loaded { document, format, path: None, frame: self.frame, omitted: self.omitted, warnings: self.warnings })
    }
}
