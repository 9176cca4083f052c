//! The answers of `identify`, `census` and `fit`.

use std::fmt;

use lifeboard_engine::analysis::{self, Behaviour, Change, Fate, Kind, Object, Occurrences, Unknown};
use lifeboard_engine::{Analysis, Error, World};
use serde::Serialize;

use super::{Bounds, Integer};

/// So many of one object.
#[derive(Clone, Debug, Default, Serialize)]
pub struct Counted {
    pub apgcode: String,
    pub name: Option<&'static str>,
    pub count: u64,
    /// In a search, that of the object. In a reaction, that of a stream or a gun.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub period: Option<u64>,
    /// In a search, where it is null for all but spaceships.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub speed: Option<Option<String>>,
    /// In a search, the ids of the first soups that have it.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub samples: Option<Vec<String>>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub places: Option<Vec<Bounds>>,
}

impl Counted {
    fn of(object: &Object, count: u64) -> Self {
        Self { apgcode: object.apgcode().to_string(), name: object.name(), count, ..Self::default() }
    }

    fn all_of(census: &analysis::Census, has_places: bool) -> Vec<Self> {
        let counted = |Occurrences { object, places, .. }: &Occurrences| Self {
            places: has_places.then(|| places.iter().map(Bounds::from).collect()),
            ..Self::of(object, places.len() as u64)
        };
        census.objects.iter().map(counted).collect()
    }
}

/// Its name and code, or its code alone.
impl fmt::Display for Counted {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self.name {
            Some(name) => write!(formatter, "{name} ({})", self.apgcode),
            None => self.apgcode.fmt(formatter),
        }
    }
}

#[derive(Clone, Debug, Serialize)]
pub struct Growth {
    pub kind: &'static str,
    pub period: Option<u64>,
    pub speed: Option<String>,
    pub apgcode: Option<String>,
    pub output: Vec<Counted>,
    pub exponent: f64,
    pub codes: Vec<String>,
    pub meeting: Option<Integer>,
    /// What it is in a few words.
    #[serde(skip)]
    pub description: String,
}

impl From<&analysis::Growth> for Growth {
    fn from(growth: &analysis::Growth) -> Self {
        Self {
            kind: growth.kind.word(),
            period: growth.period,
            speed: growth.speed.clone(),
            apgcode: growth.apgcode().map(String::from),
            output: growth.output.iter().map(|(object, count)| Counted::of(object, *count)).collect(),
            // It is an estimate, so further digits would mean nothing.
            exponent: (growth.exponent * 10.0).round() / 10.0,
            codes: growth.codes.clone(),
            meeting: growth.meeting.as_ref().map(Integer::from),
            description: growth.to_string(),
        }
    }
}

#[derive(Clone, Debug, Serialize)]
pub struct Becomes {
    pub generation: Integer,
    pub apgcode: String,
    pub name: Option<&'static str>,
}

#[derive(Clone, Debug, Default, Serialize)]
pub struct Measures {
    pub min_population: Option<u64>,
    pub max_population: Option<u64>,
    pub heat: Option<f64>,
    pub volatility: Option<f64>,
    pub rotor: Option<u64>,
    pub stator: Option<u64>,
    pub envelope: Option<Bounds>,
    pub symmetry: Option<&'static str>,
    pub min_rule: Option<String>,
    pub max_rule: Option<String>,
}

impl From<&analysis::Measures> for Measures {
    fn from(measures: &analysis::Measures) -> Self {
        let [min_rule, max_rule] = [0, 1].map(|end| measures.rules.as_ref().map(|rules| rules[end].to_string()));
        Self {
            min_population: Some(measures.min_population),
            max_population: Some(measures.max_population),
            heat: Some(measures.heat),
            volatility: measures.volatility(),
            rotor: measures.rotor,
            stator: measures.stator,
            envelope: measures.envelope.as_ref().map(Bounds::from),
            symmetry: measures.symmetry,
            min_rule,
            max_rule,
        }
    }
}

/// The answer of `life identify`.
#[derive(Clone, Debug, Default, Serialize)]
pub struct Identity {
    pub kind: &'static str,
    pub name: Option<&'static str>,
    pub apgcode: Option<String>,
    pub period: Option<u64>,
    pub dx: Option<i64>,
    pub dy: Option<i64>,
    pub speed: Option<String>,
    pub growth: Option<Growth>,
    pub becomes: Option<Becomes>,
    pub lifespan: Option<Integer>,
    pub objects: Option<Vec<Counted>>,
    pub generation: Option<Integer>,
    pub reason: Option<&'static str>,
    #[serde(flatten)]
    pub measures: Option<Measures>,
    /// What is to be said, in sentences, of a kind that is not certain.
    #[serde(skip)]
    pub caveats: Vec<String>,
}

impl Identity {
    /// That of a `world`.
    pub fn of(identity: &analysis::Identity, world: &World) -> Self {
        let ((dx, dy), period, speed) = (identity.displacement().unzip(), identity.period(), identity.speed());
        let mut report =
            Self { kind: identity.kind().word(), name: identity.name, period, dx, dy, speed, ..Self::default() };
        match &identity.behaviour {
            Behaviour::Repeats(object) => report.apgcode = Some(object.apgcode().to_string()),
            Behaviour::Grows(growth) => {
                report.growth = Some(growth.into());
                if growth.kind == Kind::Growing {
                    let at = &growth.generation;
                    report.generation = Some(at.into());
                    report.caveats.push(format!(
                        "It was still growing at generation {at}, which is no proof that it always will."
                    ));
                }
            }
            Behaviour::Settles(census) => {
                report.lifespan = census.lifespan().map(Integer::from);
                report.objects = Some(Counted::all_of(census, false));
                report.becomes = census.single_object().map(|object| Becomes {
                    generation: census.world.generation().into(),
                    apgcode: object.apgcode().to_string(),
                    name: object.name(),
                });
            }
            Behaviour::Unknown(reason) => {
                report.generation = Some((&(world.generation() + &reason.generations().into())).into());
                report.caveats.push(format!("It {reason}."));
                report.reason = Some(match reason {
                    Unknown::Transient(_) => "transient",
                    Unknown::Limit(_) => "limit",
                    Unknown::Outgrew(_) => "too-large",
                });
            }
        }
        report
    }

    /// As [`Identity::of`], with the measures, which are empty for all but an object.
    pub fn measured(identity: &analysis::Identity, world: &World, analysis: &Analysis) -> Result<Self, Error> {
        let measures = match &identity.behaviour {
            Behaviour::Repeats(object) => (&analysis.measure(world, object)?).into(),
            _ => Measures::default(),
        };
        Ok(Self { measures: Some(measures), ..Self::of(identity, world) })
    }
}

/// The answer of `life census`.
#[derive(Clone, Debug, Serialize)]
pub struct Census {
    pub fate: &'static str,
    pub lifespan: Option<Integer>,
    pub generation: Integer,
    pub population: Integer,
    pub objects: Vec<Counted>,
    pub growth: Option<Growth>,
}

impl Census {
    /// With the bounds of each object, if it `has_places`.
    pub fn of(census: &analysis::Census, growth: Option<&analysis::Growth>, has_places: bool) -> Self {
        Self {
            fate: match census.fate {
                Fate::Settled => "settled",
                Fate::Growing => "growing",
                _ => "active",
            },
            lifespan: census.lifespan().map(Integer::from),
            generation: census.world.generation().into(),
            population: (&census.population).into(),
            objects: Counted::all_of(census, has_places),
            growth: growth.map(Growth::from),
        }
    }
}

/// A result of `life fit`.
#[derive(Clone, Debug, Serialize)]
pub struct Reaction {
    pub contact: Option<Integer>,
    pub settled: Option<Integer>,
    pub made: Vec<Counted>,
    pub destroyed: Vec<Counted>,
    pub stopped: Vec<Counted>,
    pub moved: Vec<Counted>,
    /// Its effect in words.
    pub effect: String,
}

impl From<&analysis::Reaction> for Reaction {
    fn from(analysis::Reaction { contact, settled, effect }: &analysis::Reaction) -> Self {
        let counted = |Change { subject, places }: &Change| Counted {
            apgcode: subject.apgcode().into(),
            name: subject.name(),
            count: places.len() as u64,
            period: subject.period(),
            ..Counted::default()
        };
        let [made, destroyed, stopped, moved] = [&effect.made, &effect.destroyed, &effect.stopped, &effect.moved]
            .map(|changes| changes.iter().map(counted).collect());
        let [contact, settled] = [contact, settled].map(|generation| generation.as_ref().map(Integer::from));
        Self { contact, settled, made, destroyed, stopped, moved, effect: effect.to_string() }
    }
}
