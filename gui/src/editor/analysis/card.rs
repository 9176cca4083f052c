//! What an object or a growing pattern is, with its figures.

use lifeboard_engine::{Analysis, Error, NamedPattern, Object, ObjectKind, Point, Rect, World};

use crate::editor::cells::{taken_from, within};
use crate::editor::jobs::Control;
use crate::editor::words::{list, number};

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
        let measures = Analysis::default().measure(&world, object, |share| control.keep_going(share)).ok();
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

    /// A world as a whole, if it repeats or grows. Growth is looked for on the plane, since a board would end it.
    fn of_world(world: World, control: &Control) -> Result<Option<Self>, Error> {
        let watch = |share| control.keep_going(share);
        if let Some(object) = Analysis::default().identify(&world, watch)? {
            return Ok((object.kind() != ObjectKind::Empty).then(|| Self::of_object(world, &object, control)));
        }
        let world = taken_from(&world, world.states().clone());
        let Some(growth) = Analysis::default().growth(&world, watch)? else { return Ok(None) };
        let output =
            (!growth.output.is_empty()).then(|| list(growth.output.iter().map(|(object, count)| (object, *count))));
        let figures = [
            ("Kind", growth.period.map(|_| growth.kind.to_string())),
            ("Period", growth.period.as_ref().map(number)),
            ("Speed", growth.speed.clone()),
            ("Each period", output),
            ("Cells", Some(number(&world.pattern().population()))),
        ];
        let name = NamedPattern::of(&world).map(|known| known.name).or(growth.name);
        Ok(Some(Self::new(world, [name, growth.apgcode.as_deref()], growth.to_string(), figures)))
    }
}

/// The card of the selection, or else of the object at a cell, or else of everything. Failing that, what to say.
pub(super) fn identify(
    world: &World,
    selection: Option<Rect>,
    cell: &Point,
    control: &Control,
) -> Result<Result<Card, &'static str>, Error> {
    let part = |rect: &Rect| world.clone().with_states(world.states().map(|all| within(world.topology(), all, rect)));
    if let Some(rect) = selection {
        return Ok(Card::of_world(part(&rect), control)?.ok_or("The selection neither comes back nor grows steadily"));
    }
    // Under a rule whose objects cannot be told apart, the whole may still be one.
    if let Ok(Some((object, rect))) = Analysis::default().identify_at(world, cell, |share| control.keep_going(share)) {
        return Ok(Ok(Card { bounds: rect.clone(), ..Card::of_object(part(&rect), &object, control) }));
    }
    Ok(Card::of_world(world.clone(), control)?
        .ok_or("There is nothing here that repeats; point at an object, or select it"))
}
