//! `life identify`.

use std::io::Write;

use anyhow::Result;
use clap::Args;
use lifeboard_engine::{
    Analysis, Behaviour, Census, Count, Error, Growth, Identity, Kind, Measures, Object, Rule, Topology, Unknown, World,
};
use serde::Serialize;

use crate::objects::{Row, name_and_code};
use crate::options::{AnalysisOptions, board_help};
use crate::report::{Bounds, Integer, Record, Report, describe, field, fields};
use crate::{Console, growth};

/// Say what patterns are: a still life, an oscillator, a spaceship, a gun or a puffer, or one that settles
#[derive(Args)]
#[command(after_help = "Examples:
  life identify gun.rle
  life identify pulsar --full
  echo '3o!' | life identify --json
  life identify patterns/ --csv > kinds.csv")]
#[command(mut_args = board_help(
    "Centre the pattern on a board of this size, whose edges then count",
    "Make a pattern of the plane a board, whose edges then count: its bounds, and N dead cells on each side",
))]
pub(crate) struct Identify {
    /// Also measure an object: populations, heat, volatility, envelope, symmetry and the rules in which it runs alike
    #[arg(long)]
    full: bool,
    #[command(flatten)]
    options: AnalysisOptions,
}

struct Answer {
    world: World,
    identity: Identity,
    /// Where the run ended, if it gave no certain answer.
    generation: Option<Count>,
    is_full: bool,
    measures: Option<Measures>,
}

#[derive(Serialize)]
struct Json<'a> {
    kind: &'a str,
    name: Option<&'a str>,
    apgcode: Option<&'a str>,
    period: Option<u64>,
    dx: Option<i64>,
    dy: Option<i64>,
    speed: Option<String>,
    growth: Option<growth::Json<'a>>,
    becomes: Option<Becomes<'a>>,
    lifespan: Option<Integer<&'a Count>>,
    objects: Option<Vec<Row<'a>>>,
    generation: Option<Integer<&'a Count>>,
    reason: Option<&'a str>,
    #[serde(flatten)]
    figures: Option<Figures<'a>>,
}

#[derive(Serialize)]
struct Becomes<'a> {
    generation: Integer<&'a Count>,
    apgcode: &'a str,
    name: Option<&'a str>,
}

#[derive(Default, Serialize)]
struct Figures<'a> {
    min_population: Option<u64>,
    max_population: Option<u64>,
    heat: Option<f64>,
    volatility: Option<f64>,
    rotor: Option<u64>,
    stator: Option<u64>,
    envelope: Option<Bounds<'a>>,
    symmetry: Option<&'a str>,
    min_rule: Option<String>,
    max_rule: Option<String>,
}

impl<'a> Figures<'a> {
    fn of(measures: &'a Measures) -> Self {
        let [min_rule, max_rule] = [0, 1].map(|end| measures.rules.as_ref().map(|rules| Rule::to_string(&rules[end])));
        Self {
            min_population: Some(measures.min_population),
            max_population: Some(measures.max_population),
            heat: Some(measures.heat),
            volatility: measures.volatility(),
            rotor: measures.rotor,
            stator: measures.stator,
            envelope: measures.envelope.as_ref().map(Bounds::of),
            symmetry: measures.symmetry,
            min_rule,
            max_rule,
        }
    }
}

fn write_measures(out: &mut dyn Write, measures: &Measures) -> Result<()> {
    let (least, most) = (measures.min_population, measures.max_population);
    field(out, "Population:", if least == most { least.to_string() } else { format!("{least} to {most}") })?;
    field(out, "Heat:", format_args!("{:.2}", measures.heat))?;
    fields(out, "Volatility:", measures.volatility().map(|share| format!("{share:.2}")))?;
    fields(out, "Rotor:", measures.rotor)?;
    fields(out, "Stator:", measures.stator)?;
    fields(out, "Envelope:", measures.envelope.as_ref().map(describe))?;
    fields(out, "Symmetry:", measures.symmetry)?;
    fields(out, "Rules:", measures.rules.as_ref().map(|[least, most]| format!("{least} to {most}")))
}

fn count_of_objects(census: &Census) -> usize {
    census.objects.iter().map(|kind| kind.places.len()).sum()
}

impl Answer {
    fn of(world: World, is_full: bool, analysis: &Analysis, watch: &mut dyn FnMut(f64) -> bool) -> Result<Self, Error> {
        let identity = analysis.identify(&world, &mut *watch)?;
        let (mut measures, mut generation) = (None, None);
        match &identity.behaviour {
            Behaviour::Repeats(object) if is_full => measures = Some(analysis.measure(&world, object, watch)?),
            Behaviour::Grows(growth) if growth.kind == Kind::Growing => generation = Some(growth.generation.clone()),
            Behaviour::Unknown(reason) => generation = Some(world.generation() + &reason.generations().into()),
            _ => {}
        }
        Ok(Self { world, identity, generation, is_full, measures })
    }

    fn object(&self) -> Option<&Object> {
        if let Behaviour::Repeats(object) = &self.identity.behaviour { Some(object) } else { None }
    }

    fn growth(&self) -> Option<&Growth> {
        if let Behaviour::Grows(growth) = &self.identity.behaviour { Some(growth) } else { None }
    }

    fn census(&self) -> Option<&Census> {
        if let Behaviour::Settles(census) = &self.identity.behaviour { Some(census) } else { None }
    }

    fn to_json(&self) -> Json<'_> {
        let (identity, (dx, dy)) = (&self.identity, self.identity.displacement().unzip());
        Json {
            kind: identity.kind().word(),
            name: identity.name,
            apgcode: self.object().map(|object| object.apgcode().as_str()),
            period: identity.period(),
            dx,
            dy,
            speed: identity.speed(),
            growth: self.growth().map(growth::json),
            becomes: self.census().and_then(|census| {
                let (object, generation) = (census.single_object()?, Integer(census.world.generation()));
                Some(Becomes { generation, apgcode: object.apgcode().as_str(), name: object.name() })
            }),
            lifespan: self.census().and_then(Census::lifespan).map(Integer),
            objects: self.census().map(|census| census.objects.iter().map(Row::of).collect()),
            generation: self.generation.as_ref().map(Integer),
            reason: match identity.behaviour {
                Behaviour::Unknown(Unknown::Transient(_)) => Some("transient"),
                Behaviour::Unknown(Unknown::Limit(_)) => Some("limit"),
                Behaviour::Unknown(Unknown::Outgrew(_)) => Some("too-large"),
                _ => None,
            },
            figures: self.is_full.then(|| self.measures.as_ref().map(Figures::of).unwrap_or_default()),
        }
    }

    /// What is to be said of a kind that is not certain.
    fn caveats(&self) -> Vec<String> {
        let mut lines = Vec::new();
        match (&self.identity.behaviour, &self.generation) {
            (Behaviour::Grows(_), Some(generation)) => {
                lines.push(format!(
                    "It was still growing at generation {generation}, which is no proof that it always will."
                ));
            }
            (Behaviour::Unknown(reason), _) => {
                lines.push(format!("It {reason}."));
                lines.extend(matches!(reason, Unknown::Limit(_)).then(|| "--limit allows more.".into()));
                if self.world.topology() != Topology::Plane {
                    lines.push("It is on a board; --edges none tries it on the plane.".into());
                }
            }
            _ => {}
        }
        lines
    }
}

impl Report for Answer {
    fn write_text(&self, out: &mut dyn Write) -> Result<()> {
        let (identity, kind) = (&self.identity, self.identity.kind());
        field(out, "Kind:", kind)?;
        fields(out, "", self.caveats())?;
        fields(out, "Name:", identity.name)?;
        fields(out, "Apgcode:", self.object().map(Object::apgcode))?;
        fields(out, "Period:", identity.period().filter(|_| !matches!(kind, Kind::Empty | Kind::StillLife)))?;
        fields(out, "Speed:", identity.speed())?;
        let displacement = identity.displacement().filter(|&displacement| displacement != (0, 0));
        fields(out, "Moves:", displacement.map(|(dx, dy)| format!("({dx}, {dy}) in each period")))?;
        if let Some(census) = self.census() {
            field(out, "Lifespan:", census.world.generation())?;
            match (census.single_object(), count_of_objects(census)) {
                (Some(object), _) => field(out, "Becomes:", name_and_code(object)),
                (None, 0) => field(out, "Becomes:", "nothing"),
                (None, count) => field(out, "Becomes:", format_args!("{count} objects, which `life census` lists")),
            }?;
        }
        if let Some(growth) = self.growth() {
            fields(out, "Growth:", (kind == Kind::Growing).then_some(growth))?;
            growth::write_text(out, growth)?;
        }
        self.measures.as_ref().map_or(Ok(()), |measures| write_measures(out, measures))
    }

    fn json(&self) -> impl Serialize {
        self.to_json()
    }

    fn records(&self) -> Vec<Record> {
        let json = self.to_json();
        let record = Record::default()
            .text("kind", Some(json.kind))
            .text("name", json.name)
            .text("apgcode", json.apgcode)
            .number("period", json.period)
            .number("dx", json.dx)
            .number("dy", json.dy)
            .text("speed", json.speed)
            .text("becomes", json.becomes.as_ref().map(|becomes| becomes.apgcode))
            .number("becomes_generation", json.becomes.map(|becomes| becomes.generation.0));
        let record = growth::add_columns(record, self.growth())
            .number("lifespan", json.lifespan.map(|lifespan| lifespan.0))
            .number("objects", self.census().map(count_of_objects))
            .number("generation", self.generation.as_ref())
            .text("reason", json.reason);
        let Some(figures) = json.figures else { return vec![record] };
        let record = record
            .number("min_population", figures.min_population)
            .number("max_population", figures.max_population)
            .number("heat", figures.heat)
            .number("volatility", figures.volatility)
            .number("rotor", figures.rotor)
            .number("stator", figures.stator)
            .bounds(self.measures.as_ref().and_then(|measures| measures.envelope.as_ref()))
            .text("symmetry", figures.symmetry);
        vec![record.text("min_rule", figures.min_rule).text("max_rule", figures.max_rule)]
    }
}

impl Identify {
    pub(crate) fn run(self, console: &mut Console) -> Result<()> {
        self.options.report_on_each(console, |loaded, path, console| {
            let identify = |analysis: &Analysis, watch: &mut dyn FnMut(f64) -> bool| {
                Answer::of(loaded.document.world, self.full, analysis, watch)
            };
            self.options.style.format(path, &self.options.analyse(console, identify)?)
        })
    }
}
