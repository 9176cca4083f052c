//! Rules that a `.rule` file defines: <https://golly.sourceforge.io/Help/formats.html#rule>.
//!
//! A table's `transitions` and a `tree` both become a [`Diagram`], which is all that the algorithms see.

mod diagram;
mod icon;
mod legend;
mod matching;
mod transitions;
mod tree;
mod von_neumann;

use std::hash::{Hash, Hasher};
use std::sync::OnceLock;

pub(crate) use diagram::Diagram;
pub use icon::Icon;
pub(super) use legend::Legend;

use super::neighbourhood::{Neighbourhood, OFFSETS};
use super::{Background, Family, Rule, RuleError, Spelling};
use crate::model::area::Cell;
use crate::model::symmetry::Symmetry;

/// A line without its comment and the blanks around it, and its number.
type Line<'a> = (u64, &'a str);

/// What is wrong with a definition, and on which line.
type Fault = (u64, String);

/// The sections that define what a rule does.
const TRANSITIONS: [&str; 2] = ["@TABLE", "@TREE"];

/// The permutations of the neighbours that are known to make no difference.
enum Permutations {
    Any,
    /// Each says where every neighbour goes, by their places in the diagram's inputs.
    These(Vec<Vec<usize>>),
}

pub(crate) struct TableRule {
    pub(super) name: String,
    /// `None` for a rule that is built in.
    definition: Option<String>,
    pub(crate) diagram: Diagram,
    permutations: Permutations,
    /// What is wrong with the definition, and was passed over as Golly does.
    slips: Vec<Fault>,
}

impl PartialEq for TableRule {
    fn eq(&self, other: &Self) -> bool {
        self.name == other.name && self.definition == other.definition
    }
}

impl Eq for TableRule {}

impl Hash for TableRule {
    fn hash<H: Hasher>(&self, state: &mut H) {
        self.name.hash(state);
    }
}

/// The lines of the first section with one of these names, after the line that names it.
fn section<'a>(text: &'a str, names: &[&str]) -> Option<(Line<'a>, impl Iterator<Item = Line<'a>> + use<'a>)> {
    let mut lines = (1..).zip(text.lines()).map(|(number, line)| (number, line.split('#').next().unwrap_or("").trim()));
    let heading = lines.find(|(_, line)| names.contains(line))?;
    Some((heading, lines.take_while(|(_, line)| !line.starts_with('@')).filter(|(_, line)| !line.is_empty())))
}

impl TableRule {
    fn parse(name: &str, text: &str) -> Result<(Self, Legend), Fault> {
        let mut slips = Vec::new();
        let (diagram, permutations) = match section(text, &TRANSITIONS) {
            Some(((heading, "@TABLE"), lines)) => transitions::parse(heading, lines, &mut slips)?,
            Some(((heading, _), lines)) => (tree::parse(heading, lines)?, Permutations::These(Vec::new())),
            None => return Err((1, "it has no line that reads @TABLE or @TREE".into())),
        };
        let legend = Legend::parse(text, diagram.states, &mut slips);
        Ok((Self { name: name.into(), definition: None, diagram, permutations, slips }, legend))
    }

    pub(super) fn is_kept_by(&self, symmetry: Symmetry) -> bool {
        let inputs = &self.diagram.inputs;
        let place = |&cell: &Cell| inputs.iter().position(|&other| other == symmetry.apply(cell));
        inputs.iter().map(place).collect::<Option<Vec<_>>>().is_some_and(|permutation| match &self.permutations {
            Permutations::Any => true,
            Permutations::These(known) => permutation.is_sorted() || known.contains(&permutation),
        })
    }

    fn into_rule(self, legend: Legend) -> Rule {
        let neighbourhood =
            if self.diagram.inputs.len() == 7 { Neighbourhood::Hexagonal } else { Neighbourhood::Moore };
        let nearest = Rule::new(neighbourhood, Spelling::Map, |alive, neighbours| {
            let bit = |cell| OFFSETS.iter().position(|&offset| offset == cell);
            self.diagram.next(|cell| bit(cell).map_or(alive.into(), |bit| (neighbours >> bit) & 1)) == 1
        });
        Rule {
            family: Family::Table(self.into()),
            background: Background::Dead,
            legend: Some(legend.into()),
            ..nearest
        }
    }
}

/// The rule that is built in under exactly this name.
pub(super) fn built_in(name: &str) -> Option<Rule> {
    const NAMES: [&str; 4] = ["WireWorld", "Langtons-Ant", "JvN29", "Nobili32"];
    static RULES: [OnceLock<Rule>; NAMES.len()] = [const { OnceLock::new() }; NAMES.len()];
    let parse = |text| TableRule::parse(name, text).expect("the definition is valid");
    let make = || match name {
        "WireWorld" => parse(include_str!("WireWorld.rule")),
        "Langtons-Ant" => {
            let (table, legend) = parse(include_str!("Langtons-Ant.rule"));
            let on_white = [(0, -1), (1, 0), (0, 1), (-1, 0)].map(Icon::arrow);
            let ants = on_white.clone().into_iter().chain(on_white.map(Icon::inverted)).map(Some);
            (table, Legend { icons: [None, None].into_iter().chain(ants).collect(), ..legend })
        }
        "JvN29" => von_neumann::rule(name, 29),
        _ => von_neumann::rule(name, 32),
    };
    let rule = RULES[NAMES.iter().position(|&known| known == name)?].get_or_init(|| {
        let (table, legend) = make();
        table.into_rule(legend)
    });
    Some(rule.clone())
}

impl Rule {
    /// The most bytes in a definition.
    pub const MAX_DEFINITION_BYTES: usize = 32 << 20;

    /// The rule that the text of a `.rule` file defines, by a `@TABLE` or a `@TREE`, with its colours, names and icons.
    ///
    /// It is printed as `name`, which is made of letters, digits and `-_+.'&()`, and begins with neither `-` nor `.`.
    /// It is refused if it would compile to more than 2^24 entries, or take more than a second or so to compile.
    ///
    /// ```
    /// let text = "@RULE Fuse\n@TABLE\nn_states:3\nneighborhood:vonNeumann\nsymmetries:rotate4\n1,2,0,1,0,2\n";
    /// let rule = lifeboard_engine::Rule::from_definition("Fuse", text)?;
    /// assert_eq!((rule.states(), rule.definition()), (3, Some(text)));
    /// # Ok::<(), lifeboard_engine::model::RuleError>(())
    /// ```
    pub fn from_definition(name: &str, text: &str) -> Result<Self, RuleError> {
        if !Self::is_name(name) {
            return Err(RuleError::new(
                name,
                "a rule's name is made of letters, digits and - _ + . ' & ( )".into(),
                None,
            ));
        }
        if text.len() > Self::MAX_DEFINITION_BYTES {
            return Err(RuleError::new(name, "its definition is over the limit of 32 MiB".into(), None));
        }
        let (table, legend) =
            TableRule::parse(name, text).map_err(|(line, reason)| RuleError::new(name, reason, Some(line)))?;
        Ok(TableRule { definition: Some(text.into()), ..table }.into_rule(legend))
    }

    /// Whether the text of a `.rule` file has a `@TABLE` or a `@TREE`, and not only colours, names or icons.
    pub fn is_defined_by(text: &str) -> bool {
        section(text, &TRANSITIONS).is_some()
    }

    /// The same rule with the colours, names and icons of a `.rule` file, for the states that have them there.
    pub fn with_legend(self, text: &str) -> Self {
        let mut legend = Legend::parse(text, self.states(), &mut Vec::new());
        for (state, (color, name)) in (0..=u8::MAX).zip(legend.colors.iter_mut().zip(&mut legend.names)) {
            *color = color.or(self.state_color(state));
            *name = name.take().or(self.state_name(state).map(String::from));
        }
        for (state, icon) in (0..=u8::MAX).zip(&mut legend.icons) {
            *icon = icon.take().or(self.state_icon(state).cloned());
        }
        Self { legend: Some(legend.into()), ..self }
    }

    /// The faults in its [definition](Rule::from_definition) that were passed over as in Golly, each with its line.
    pub fn slips(&self) -> &[(u64, String)] {
        if let Family::Table(rule) = &self.family { &rule.slips } else { &[] }
    }

    /// Whether a text can be the name of a rule file. Such a name is never a path.
    pub fn is_name(text: &str) -> bool {
        const MAX_LENGTH: usize = 200;
        let is_allowed = |mark: char| mark.is_alphanumeric() || "-_+.'&()".contains(mark);
        text.len() <= MAX_LENGTH && text.starts_with(|mark| !"-.".contains(mark)) && text.chars().all(is_allowed)
    }

    /// The text that was given to [`Rule::from_definition`].
    pub fn definition(&self) -> Option<&str> {
        if let Family::Table(rule) = &self.family { rule.definition.as_deref() } else { None }
    }
}
