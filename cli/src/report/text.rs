//! The libraries' reports as text, and their columns in CSV.

use std::io::Write;

use anyhow::Result;
use lifeboard_formats::quoting::{printable, shell_quoted};
use lifeboard_formats::report::{Census, Counted, Growth, Identity, Measures, Search, Summary};

use super::{Report, field, fields};

/// No screen shows a longer code, so it sticks out of its column instead of padding every row.
const MAX_COLUMN_WIDTH: usize = 1000;
const GROWTH_COLUMNS: &str = "growth=growth/kind growth_period=growth/period growth_speed=growth/speed \
    growth_apgcode=growth/apgcode growth_exponent=growth/exponent";

/// Writes some objects under a blank line and a heading, if there are any.
fn write_objects(out: &mut dyn Write, objects: &[Counted]) -> Result<()> {
    let Some(first) = objects.first() else { return Ok(()) };
    let heading = ["Count", "Apgcode", "Name", if first.samples.is_some() { "Sample" } else { "" }].map(String::from);
    let cells = |object: &Counted| {
        let sample = printable(sample_of(object).unwrap_or_default());
        [object.count.to_string(), object.apgcode.clone(), object.name.unwrap_or_default().into(), sample]
    };
    let lines: Vec<_> = std::iter::once(heading).chain(objects.iter().map(cells)).collect();
    let lengths = |column: usize| lines.iter().map(move |line| line[column].len());
    let [a, b, c] =
        [0, 1, 2].map(|column| lengths(column).filter(|&length| length <= MAX_COLUMN_WIDTH).max().unwrap_or(0));
    writeln!(out)?;
    for [count, apgcode, name, sample] in &lines {
        writeln!(out, "{}", format!("{count:>a$}  {apgcode:b$}  {name:c$}  {sample}").trim_end())?;
    }
    Ok(())
}

fn sample_of(object: &Counted) -> Option<&str> {
    object.samples.iter().flatten().next().map(String::as_str)
}

fn write_growth(out: &mut dyn Write, growth: &Growth) -> Result<()> {
    fields(out, "", growth.meeting.iter().map(|at| format!("Near generation {at}, one part of it may meet another.")))?;
    fields(out, "Output:", growth.output.iter().map(|object| format!("{} x {object}", object.count)))?;
    fields(out, "Code:", &growth.codes)
}

fn write_measures(out: &mut dyn Write, measures: &Measures) -> Result<()> {
    let range =
        |(least, most): (u64, u64)| if least == most { least.to_string() } else { format!("{least} to {most}") };
    fields(out, "Population:", measures.min_population.zip(measures.max_population).map(range))?;
    fields(out, "Heat:", measures.heat.map(|heat| format!("{heat:.2}")))?;
    fields(out, "Volatility:", measures.volatility.map(|share| format!("{share:.2}")))?;
    fields(out, "Rotor:", measures.rotor)?;
    fields(out, "Stator:", measures.stator)?;
    fields(out, "Envelope:", &measures.envelope)?;
    fields(out, "Symmetry:", measures.symmetry)?;
    let rules = measures.min_rule.as_ref().zip(measures.max_rule.as_ref());
    fields(out, "Rules:", rules.map(|(least, most)| format!("{least} to {most}")))
}

impl Report for Summary {
    fn write_text(&self, out: &mut dyn Write) -> Result<()> {
        field(out, "Format:", self.format)?;
        fields(out, "Name:", &self.name)?;
        fields(out, "Author:", &self.author)?;
        field(out, "Rule:", &self.rule)?;
        fields(out, "States:", Some(self.states).filter(|&states| states > 2))?;
        field(out, "Topology:", &self.topology)?;
        field(out, "Generation:", &self.generation)?;
        field(out, "Population:", &self.population)?;
        field(out, "Bounds:", self.bounds.as_ref().map_or("none".into(), ToString::to_string))?;
        fields(out, "Comments:", &self.comments)
    }

    fn columns(&self) -> String {
        "format name author rule states surface generation population bounds/x bounds/y bounds/width bounds/height comments".into()
    }
}

impl Report for Identity {
    fn write_text(&self, out: &mut dyn Write) -> Result<()> {
        field(out, "Kind:", self.kind.replace('-', " "))?;
        fields(out, "", &self.caveats)?;
        fields(out, "Name:", self.name)?;
        fields(out, "Apgcode:", &self.apgcode)?;
        let displacement = self.dx.zip(self.dy).filter(|&displacement| displacement != (0, 0));
        fields(out, "Period:", self.period.filter(|&period| period > 1 || displacement.is_some()))?;
        fields(out, "Speed:", &self.speed)?;
        fields(out, "Moves:", displacement.map(|(dx, dy)| format!("({dx}, {dy}) in each period")))?;
        fields(out, "Lifespan:", &self.lifespan)?;
        let becomes =
            self.objects.as_ref().map(|objects| match objects.iter().map(|object| object.count).sum::<u64>() {
                0 => "nothing".into(),
                1 => objects[0].to_string(),
                count => format!("{count} objects, which `life census` lists"),
            });
        fields(out, "Becomes:", becomes)?;
        if let Some(growth) = &self.growth {
            fields(out, "Growth:", growth.period.is_none().then_some(&growth.description))?;
            write_growth(out, growth)?;
        }
        self.measures.as_ref().map_or(Ok(()), |measures| write_measures(out, measures))
    }

    fn columns(&self) -> String {
        const MEASURES: &str = "min_population max_population heat volatility rotor stator envelope/x envelope/y \
            envelope/width envelope/height symmetry min_rule max_rule";
        format!(
            "kind name apgcode period dx dy speed becomes=becomes/apgcode becomes_generation=becomes/generation \
             {GROWTH_COLUMNS} lifespan generation reason {}",
            if self.measures.is_some() { MEASURES } else { "" }
        )
    }
}

/// The text of a census, which begins with its `lifespan` in words.
pub(crate) fn write_census(out: &mut dyn Write, census: &Census, lifespan: &str) -> Result<()> {
    field(out, "Lifespan:", lifespan)?;
    field(out, "Population:", &census.population)?;
    if let Some(growth) = &census.growth {
        field(out, "Growth:", &growth.description)?;
        write_growth(out, growth)?;
    }
    write_objects(out, &census.objects)?;
    for (object, places) in census.objects.iter().filter_map(|object| Some((object, object.places.as_ref()?))) {
        writeln!(out, "\n{object}")?;
        places.iter().try_for_each(|place| writeln!(out, "  {place}"))?;
    }
    Ok(())
}

/// A census has a row for each kind of object, or else for each place.
pub(crate) fn census_columns(has_places: bool) -> String {
    let places = "objects/places/x objects/places/y objects/places/width objects/places/height";
    let each = if has_places { places } else { "objects/count" };
    format!("fate lifespan population objects/apgcode objects/name {each} {GROWTH_COLUMNS}")
}

impl Report for Search {
    fn write_text(&self, out: &mut dyn Write) -> Result<()> {
        field(out, "Rule:", &self.rule)?;
        field(out, "Seed:", &self.seed)?;
        if self.explodes {
            return field(out, "Explodes:", "most soups grow past 50,000 cells instead of settling");
        }
        let of = if self.soups < self.total { format!(" of {}", self.total) } else { String::new() };
        field(out, "Soups:", format_args!("{}{of}", self.soups))?;
        field(out, "Objects:", self.objects.iter().map(|object| u128::from(object.count)).sum::<u128>())?;
        field(out, "Unsettled:", if self.unsettled.is_empty() { "none".into() } else { self.unsettled.join(" ") })?;
        write_objects(out, &self.objects)?;
        writeln!(out)?;
        field(out, "Symmetry:", self.symmetry.as_deref().unwrap_or("none (supplied soups)"))?;
        field(out, "Limit:", self.limit)?;
        let rarest = self.objects.last().and_then(sample_of).or(self.unsettled.first().map(String::as_str));
        let way_back = rarest.map(|id| match (&self.symmetry, [id, &self.rule].map(shell_quoted)) {
            (Some(symmetry), [id, rule]) => format!("life soup --id={id} --symmetry {symmetry} --rule {rule}"),
            (None, _) => "each id ends in the line of the input at which its soup begins".into(),
        });
        fields(out, "Sample:", way_back)?;
        if self.uncovered > 0 {
            let soups = self.uncovered;
            writeln!(out, "\nThe longest-lived and the growing leave out {soups} soups that an older Lifeboard did.")?;
        }
        if !self.longest.is_empty() {
            writeln!(out, "\nLifespan  Population  Soup")?;
        }
        for find in &self.longest {
            writeln!(out, "{:>8}  {:>10}  {}", find.lifespan, find.population, printable(&find.id))?;
        }
        write_objects(out, &self.growing)
    }

    fn columns(&self) -> String {
        "rule soups explodes objects/apgcode objects/name objects/count objects/period objects/speed objects/samples"
            .into()
    }
}
