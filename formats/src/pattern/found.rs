//! What a reader finds besides the cells, and how it all becomes a document.

use lifeboard_engine::{Count, Rule, Size, States, Topology, World};

use crate::error::quoted;
use crate::rule_file::{RuleFinder, parse_without_files};
use crate::rule_spec::{has_range_notation, parse_rule, parse_suffix};
use crate::text::lines::is_blank;
use crate::text::notes::Notes;
use crate::{Document, Error, Format, Loaded, ReadOptions, Remedy, Warning, WarningKind};

const MOST_WARNINGS_OF_A_KIND: usize = 8;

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
    pub(crate) foreign: bool,
    finder: RuleFinder<'a>,
    rule: Wanted,
    rule_is_forced: bool,
    keeps_states: bool,
    /// The rule that the file names, as far as that can be told without a rule file.
    own_rule: Rule,
    own_rule_has_states: bool,
    /// The file's own rule, if it is a History or Super rule, whose odd states are alive.
    marked: Option<String>,
    warnings: Vec<Warning>,
}

impl<'a> Found<'a> {
    pub(crate) fn new(options: &ReadOptions, finder: RuleFinder<'a>) -> Result<Self, Error> {
        let mut found = Self {
            notes: Notes::default(),
            topology: Topology::Plane,
            generation: None,
            foreign: false,
            finder,
            rule: Wanted::Rule(options.rule.clone().unwrap_or_default(), false),
            rule_is_forced: options.rule.is_some() || options.rule_name.is_some(),
            keeps_states: options.keep_states,
            own_rule: Rule::default(),
            own_rule_has_states: false,
            marked: None,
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
        if alike < MOST_WARNINGS_OF_A_KIND && !self.warnings.contains(&warning) {
            self.warnings.push(warning);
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
        let is_marked = ["history", "super"].iter().any(|ending| name.to_ascii_lowercase().ends_with(ending));
        self.marked = is_marked.then(|| name.into());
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
        let (rule, is_embedded) = match &self.rule {
            Wanted::Rule(rule, _) => return Ok(rule.clone()),
            Wanted::Name(name, Some(line)) => self.finder.find(name).map_err(|error| error.on_line(*line))?,
            Wanted::Name(name, None) => self.finder.find(name)?,
        };
        self.rule = Wanted::Rule(rule.clone(), is_embedded);
        Ok(rule)
    }

    /// Whether the file's marks are dropped for a two-state rule that replaces its own.
    fn replaces_marks(&mut self) -> Result<bool, Error> {
        Ok(self.rule_is_forced && self.marked.is_some() && self.rule()?.states() == 2)
    }

    /// The error for a file whose highest state is one that the rule lacks, if it is.
    pub(crate) fn refusal_of(&mut self, highest: u8) -> Result<Option<Error>, Error> {
        let rule = self.rule()?;
        let cause = format!("this is state {highest}, but {rule} has only the states 0 to {}", rule.states() - 1);
        let is_lacking = usize::from(highest) >= rule.states() && !self.replaces_marks()?;
        Ok(is_lacking.then(|| Error::malformed(cause).with_remedy(Remedy::ChooseRule)))
    }

    /// The world of some cells on the plane, without any marks that were not asked for and make no difference.
    fn world_of(&mut self, states: States) -> Result<World, Error> {
        let world = World::default().with_rule(self.rule()?);
        let (name, plain) = if self.replaces_marks()? {
            (self.marked.clone().unwrap_or_default(), world.with_pattern(states.planes()[0].clone()))
        } else {
            let world = world.with_states(states);
            match world.without_markers().filter(|_| !self.keeps_states && !self.rule_is_forced) {
                Some(plain) => (self.marked.clone().unwrap_or_else(|| world.rule().to_string()), plain),
                None => return Ok(world),
            }
        };
        self.warn(
            WarningKind::StatesLost,
            format!("{} was read with two states: its odd states are alive", quoted(&name)),
        );
        Ok(plain)
    }

    pub(crate) fn finish(mut self, states: States, format: Format) -> Result<Loaded, Error> {
        let unclipped = self.world_of(states)?;
        let world = unclipped.clone().with_topology(self.topology);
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
        let Notes { name, author, comments, generation, .. } = self.notes;
        let world = world.with_generation(self.generation.or(generation).unwrap_or_default());
        let embeds_rule = matches!(self.rule, Wanted::Rule(_, true));
        Ok(Loaded {
            document: Document { world, name, author, comments, embeds_rule },
            format,
            foreign: self.foreign,
            warnings: self.warnings,
        })
    }
}
