//! The options that replace a pattern's rule and topology.

use anyhow::{Context, Result, anyhow};
use clap::{Arg, Args};
use lifeboard_engine::{Count, Point, Rect, Size, Topology, World};
use lifeboard_formats::RuleSpec;

use super::edges::{Edges, EdgesParser, Kind};
use super::parse_u64;
use crate::console::usage;

#[derive(Args)]
#[command(next_help_heading = "Rule and board")]
pub(crate) struct Space {
    /// Replace the rule: B36/S23, B2-a/S12, B2/S34H or a name from `life list rules`; a suffix such as :T80,50 also
    /// sets the board
    #[arg(long)]
    rule: Option<String>,
    /// Replace the edges: none is the unbounded plane, and a board keeps its size; or give a whole surface as Golly
    /// writes it, such as T80+3,50
    #[arg(long, value_parser = EdgesParser)]
    edges: Option<Edges>,
    /// Centre the pattern on a board of this size, whose edges are dead unless they are said to be joined
    #[arg(long, value_name = "WxH", value_parser = parse_size)]
    size: Option<(u64, u64)>,
    /// Make a pattern of the plane a board: its bounds, and N dead cells on each side
    #[arg(long, value_name = "N", value_parser = parse_u64, conflicts_with = "size")]
    pub(crate) margin: Option<u64>,
}

/// Lets a command say in its help what `--size` and `--margin` do there.
pub(crate) fn board_help(size: &'static str, margin: &'static str) -> impl Fn(Arg) -> Arg {
    move |argument| match argument.get_id().as_str() {
        "size" => argument.help(size),
        "margin" => argument.help(margin),
        _ => argument,
    }
}

/// Reads `80x50`. Whether a board may be that large is a matter for later: it is not wrong usage.
pub(crate) fn parse_size(text: &str) -> Result<(u64, u64), String> {
    let length = |text: &str| {
        let count = text.parse::<Count>().ok().filter(|count| !count.is_zero())?;
        Some(u64::try_from(&count).unwrap_or(u64::MAX))
    };
    let size = text.split_once(['x', 'X', '×']).and_then(|(width, height)| length(width).zip(length(height)));
    size.ok_or_else(|| "expected a width and a height above zero, such as 80x50".into())
}

impl Space {
    pub(crate) fn rule(&self) -> Result<Option<RuleSpec>> {
        Ok(self.rule.as_deref().map(str::parse).transpose()?)
    }

    /// Gives a world the rule and topology that were asked for.
    pub(crate) fn apply(&self, mut world: World) -> Result<World> {
        let mut topology = world.topology();
        if let Some(spec) = self.rule()? {
            topology = if spec.topology == Topology::Plane { topology } else { spec.topology };
            world = world.with_rule(spec.rule);
        }
        if let Some(Edges::Exactly(given)) = self.edges {
            topology = given;
        }
        let mut size = self.size.map(|(width, height)| Size::new(width, height)).transpose()?;
        match (self.edges, size) {
            (Some(Edges::Of(Kind::None)), Some(_)) => {
                return Err(usage("--size makes a board, so it cannot go with --edges none"));
            }
            (Some(Edges::Of(Kind::None)), None) => return Ok(world.with_topology(Topology::Plane)),
            (Some(Edges::Of(kind)), _) => {
                size = size.or(topology.size());
                if size.is_none() {
                    world = self.enclose(world)?;
                }
                topology = kind.surface(size.or(world.topology().size()).expect("the world is enclosed"))?;
            }
            (_, Some(size)) => topology = topology.resized(size),
            (_, None) => {}
        }
        if self.size.is_some() && topology.size().is_some_and(|made| Some(made) != size) {
            return Err(usage("a sphere is square, so --size must be too"));
        }
        let mut lengths = topology.lengths().into_iter().zip(world.topology().lengths());
        if self.size.is_none() && lengths.all(|(new, old)| new.is_none() || new == old) {
            return Ok(world.with_topology(topology));
        }
        let Rect { width, height, .. } = world.pattern().bounds().unwrap_or_default();
        world
            .centred_in(topology)
            .ok_or_else(|| anyhow!("the pattern is {width}x{height}, and does not fit a {topology}"))
    }

    /// Whether a margin was asked for, and the world has a board already or gets one from the rule.
    pub(crate) fn ignores_margin(&self, world: &World) -> Result<bool> {
        let has_edges = world.topology() != Topology::Plane
            || self.rule()?.is_some_and(|spec| spec.topology != Topology::Plane)
            || matches!(self.edges, Some(Edges::Exactly(_)));
        Ok(self.margin.is_some() && has_edges && self.edges != Some(Edges::Of(Kind::None)))
    }

    /// Puts a pattern of the plane on a board with the margin, if one was asked for.
    pub(crate) fn with_margin(&self, world: World) -> Result<World> {
        if self.margin.is_some() && world.topology() == Topology::Plane { self.enclose(world) } else { Ok(world) }
    }

    /// Puts dead edges round an endless surface's cells, and round the margin on the plane.
    fn enclose(&self, world: World) -> Result<World> {
        let margin = self.margin.filter(|_| world.topology() == Topology::Plane).unwrap_or(0);
        let bounds =
            world.topology().widen(world.pattern().bounds().unwrap_or_else(|| Rect::new(Point::default(), 1u8, 1u8)));
        let margins = Count::from(margin) << 1;
        let rect = Rect::new(Point::default(), &bounds.width + &margins, &bounds.height + &margins);
        let size = Size::of(&rect).with_context(|| format!("cannot make a board of {}x{}", rect.width, rect.height))?;
        let pattern = world.pattern().shift(&(&Point::new(margin, margin) - &bounds.corner));
        Ok(world.with_topology(Topology::Bounded(size)).with_pattern(pattern))
    }
}
