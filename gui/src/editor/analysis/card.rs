//! What a pattern is, with its figures.

use lifeboard_engine::analysis::{Behaviour, Identity, Kind, Object, Subject, in_words};
use lifeboard_engine::{Control, Error, NamedPattern, Point, Rect, Topology, World};

use crate::editor::compute::analysis;
use crate::editor::words::number;

pub(crate) struct Card {
    pub(crate) title: String,
    /// Each with its label.
    pub(crate) figures: Vec<(&'static str, String)>,
    /// The pattern by itself.
    pub(crate) world: World,
    pub(super) bounds: Rect,
    /// The gist in one line.
    pub(super) summary: String,
}

impl Card {
    /// Figures that have no value are left out.
    fn new<const N: usize>(
        world: World,
        [name, code]: [Option<&str>; 2],
        description: String,
        figures: [(&'static str, Option<String>); N],
    ) -> Self {
        let bounds = world.pattern().bounds().unwrap_or_default();
        let known = name.and_then(NamedPattern::find);
        let finder = known.and_then(|known| Some(format!("{}, {}", known.discoverer?, known.year?)));
        let size = format!("{}x{}", number(&bounds.width), number(&bounds.height));
        let others = [("Size", Some(size)), ("Found by", finder), ("Code", code.map(String::from))];
        let figures = figures.into_iter().chain(others).filter_map(|(label, value)| Some((label, value?))).collect();
        let prefix = name.map(|name| format!("{name}: ")).unwrap_or_default();
        let summary = format!("{prefix}{description}{}", code.map(|code| format!(" ({code})")).unwrap_or_default());
        Self { title: name.map_or(description, String::from), figures, world, bounds, summary }
    }

    fn of_object(world: World, object: &Object, control: &Control) -> Self {
        let measures = analysis(control).measure(&world, object).ok();
        let moving = measures.as_ref().filter(|_| object.period() > 1);
        let cells = measures.as_ref().map(|measures| match [measures.min_population, measures.max_population] {
            [least, most] if least == most => number(&least),
            [least, most] => format!("{} to {}", number(&least), number(&most)),
        });
        let figures = [
            ("Kind", Some(object.kind().to_string())),
            ("Period", Some(number(&object.period()))),
            ("Speed", object.speed()),
            ("Cells", cells),
            ("Heat", moving.map(|measures| format!("{:.1}", measures.heat))),
            ("Volatility", moving.and_then(|measures| measures.volatility()).map(|share| format!("{share:.2}"))),
            ("Symmetry", measures.as_ref().and_then(|measures| measures.symmetry).map(String::from)),
        ];
        Self::new(world, [object.name(), Some(object.apgcode().as_str())], object.to_string(), figures)
    }

    /// A world as a whole. Growth is looked for on the plane, since a board would end it.
    fn of_world(world: World, control: &Control) -> Result<Option<Self>, Error> {
        let analysis = analysis(control);
        if world.topology() != Topology::Plane && analysis.identity_of(&world)?.is_none() {
            let alone = world.excerpt(world.clone().against_background().pattern().clone());
            let identity = analysis.identify(&alone)?;
            if let Behaviour::Grows(_) = identity.behaviour {
                return Ok(Self::of_identity(alone, identity, control));
            }
        }
        Ok(Self::of_identity(world.clone(), analysis.identify(&world)?, control))
    }

    fn of_identity(world: World, identity: Identity, control: &Control) -> Option<Self> {
        let (kind, cells) = (("Kind", Some(identity.kind().to_string())), Some(number(&world.pattern().population())));
        match identity.behaviour {
            Behaviour::Repeats(object) => {
                (object.kind() != Kind::Empty).then(|| Self::of_object(world, &object, control))
            }
            Behaviour::Grows(growth) => {
                let output = growth.output.iter().map(|(object, count)| (Subject::Object(object.clone()), *count));
                let figures = [
                    kind,
                    ("Seen to grow until", (growth.kind == Kind::Growing).then(|| number(&growth.generation))),
                    ("Period", growth.period.as_ref().map(number)),
                    ("Speed", growth.speed.clone()),
                    ("Each period", (!growth.output.is_empty()).then(|| in_words(output))),
                    ("Cells", cells),
                ];
                Some(Self::new(world, [identity.name, growth.apgcode()], growth.to_string(), figures))
            }
            Behaviour::Settles(census) => {
                let lifespan = number(census.world.generation());
                let description = format!("settles at generation {lifespan}");
                let figures = [
                    kind,
                    ("Lifespan", Some(lifespan)),
                    ("Becomes", Some(census.objects_in_words())),
                    ("Cells", cells),
                ];
                Some(Self::new(world, [identity.name, None], description, figures))
            }
            Behaviour::Unknown(_) => None,
        }
    }
}

/// The card of the selection, or else of the object at a cell, or else of everything. Failing that, what to say.
pub(super) fn identify(
    world: &World,
    selection: Option<Rect>,
    cell: &Point,
    control: &Control,
) -> Result<Result<Card, &'static str>, Error> {
    let part = |rect: &Rect| world.clone().with_pattern(world.topology().crop(world.pattern(), rect));
    if let Some(rect) = selection {
        return Ok(
            Card::of_world(part(&rect), control)?.ok_or("The selection is not seen to come back, to grow or to settle")
        );
    }
    // Under a rule whose objects cannot be told apart, the whole may still be one.
    if let Ok(Some((object, rect))) = analysis(control).object_at(world, cell) {
        return Ok(Ok(Card { bounds: rect.clone(), ..Card::of_object(part(&rect), &object, control) }));
    }
    Ok(Card::of_world(world.clone(), control)?
        .ok_or("Nothing here is seen to repeat or to settle; point at an object, or select it"))
}
