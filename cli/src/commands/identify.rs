//! `life identify`.

use std::io::Write;

use anyhow::Result;
use clap::Args;
use lifeboard_engine::{
    Analysis, Census, Count, Error, Fate, Growth, Measures, NamedPattern, Object, ObjectKind, Rule, Topology, Unknown,
    World,
};
use serde::Serialize;

use crate::objects::name_and_code;
use crate::options::{AnalysisOptions, board_help};
use crate::report::{Bounds, Integer, Record, Report, describe, field, fields};
use crate::{Console, growth};

/// Say what patterns are: a still life, an oscillator, a spaceship, a gun or a puffer, with name and apgcode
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

struct Identity {
    world: World,
    object: Result<Object, Unknown>,
    name: Option<&'static str>,
    growth: Option<Growth>,
    /// What it settles into, if it is no object itself but becomes one or several.
    census: Option<Census>,
    is_full: bool,
    measures: Option<Measures>,
}

#[derive(Serialize)]
struct Json<'a> {
    kind: String,
    name: Option<&'a str>,
    apgcode: Option<&'a str>,
    period: Option<u64>,
    dx: Option<i64>,
    dy: Option<i64>,
    speed: Option<String>,
    growth: Option<growth::Json<'a>>,
    becomes: Option<Becomes<'a>>,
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

impl Identity {
    fn of(world: World, is_full: bool, analysis: &Analysis, watch: &mut dyn FnMut(f64) -> bool) -> Result<Self, Error> {
        let object = analysis.classify(&world, &mut *watch)?;
        let (mut growth, mut census, mut measures) = (None, None, None);
        match &object {
            Ok(object) if is_full => measures = Some(analysis.measure(&world, object, watch)?),
            Ok(_) => {}
            Err(Unknown::Transient) => census = growth::if_possible(analysis.census(&world, watch))?,
            Err(_) => growth = growth::find(analysis, &world, watch)?,
        }
        let name = match &object {
            Ok(object) => object.name(),
            Err(_) => {
                NamedPattern::of(&world).map(|known| known.name).or(growth.as_ref().and_then(|growth| growth.name))
            }
        };
        let census = census.filter(|census| census.fate == Fate::Settled);
        Ok(Self { world, object, name, growth, census, is_full, measures })
    }

    /// The one object that it settles into.
    fn successor(&self) -> Option<&Object> {
        let [kind] = &self.census.as_ref()?.objects[..] else { return None };
        (kind.places.len() == 1).then_some(&kind.object)
    }

    fn to_json(&self) -> Json<'_> {
        let object = self.object.as_ref().ok();
        let (dx, dy) = object.map(Object::displacement).unzip();
        Json {
            kind: object.map_or("unknown".into(), |object| object.kind().to_string().replace(' ', "-")),
            name: self.name,
            apgcode: object.map(|object| object.apgcode().as_str()),
            period: object.map(Object::period),
            dx,
            dy,
            speed: object.and_then(Object::speed),
            growth: self.growth.as_ref().map(growth::json),
            becomes: self.census.as_ref().zip(self.successor()).map(|(census, object)| Becomes {
                generation: Integer(census.world.generation()),
                apgcode: object.apgcode().as_str(),
                name: object.name(),
            }),
            figures: self.is_full.then(|| self.measures.as_ref().map(Figures::of).unwrap_or_default()),
        }
    }

    fn write_unknown(&self, reason: Unknown, out: &mut dyn Write) -> Result<()> {
        field(out, "Kind:", "unknown")?;
        if self.growth.is_some() {
            field(out, "", "It keeps growing, so it is no object.")?;
        } else {
            field(out, "", format_args!("It {reason}."))?;
            if self.world.topology() != Topology::Plane {
                field(out, "", "It is on a board; --edges none tries it on the plane.")?;
            }
            if (self.world.rule().states(), self.world.rule().range()) == (2, 1) && self.census.is_none() {
                field(out, "", "`life census` tells what it becomes.")?;
            }
        }
        fields(out, "Name:", self.name)?;
        if let Some(census) = &self.census {
            let result = match (self.successor(), census.objects.iter().map(|kind| kind.places.len()).sum::<usize>()) {
                (Some(object), _) => name_and_code(object),
                (None, 0) => "nothing".into(),
                (None, count) => format!("{count} objects"),
            };
            field(out, "Becomes:", format_args!("{result}, at generation {}", census.world.generation()))?;
        }
        self.growth.as_ref().map_or(Ok(()), |growth| growth::write_text(out, growth))
    }
}

impl Report for Identity {
    fn write_text(&self, out: &mut dyn Write) -> Result<()> {
        let object = match &self.object {
            Ok(object) => object,
            Err(reason) => return self.write_unknown(*reason, out),
        };
        field(out, "Kind:", object.kind())?;
        fields(out, "Name:", self.name)?;
        field(out, "Apgcode:", object.apgcode())?;
        if matches!(object.kind(), ObjectKind::Oscillator | ObjectKind::Spaceship) {
            field(out, "Period:", object.period())?;
        }
        if let (Some(speed), (dx, dy)) = (object.speed(), object.displacement()) {
            field(out, "Speed:", speed)?;
            field(out, "Moves:", format_args!("({dx}, {dy}) in each period"))?;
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
        let record = growth::add_columns(record, self.growth.as_ref());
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
                Identity::of(loaded.document.world, self.full, analysis, watch)
            };
            self.options.style.format(path, &self.options.analyse(console, identify)?)
        })
    }
}
