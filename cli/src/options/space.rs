//! The options that replace a pattern's rule and topology.

use anyhow::{Context, Result, anyhow};
use clap::{Arg, Args};
use lifeboard_engine::model::Surface;
use lifeboard_engine::{Point, Rect, Size, Topology, World};
use lifeboard_formats::WriteOptions;

use super::edges::{Edges, EdgesParser, needs_more_lengths};
use super::rule::{RuleFolders, split_rule};
use super::{parse_size, parse_u64};
use crate::console::usage;

#[derive(Args)]
#[command(next_help_heading = "Rule and board")]
pub(crate) struct Space {
    /// Replace the rule: B36/S23, 345/2/4, a rule file's name, or one from `life list rules`; a suffix such as :T80,50
    /// also sets the board
    #[arg(long)]
    rule: Option<String>,
    #[command(flatten)]
    pub(crate) rules: RuleFolders,
    /// Replace the edges: none is the unbounded plane, and a board keeps its size; or give a whole surface as Golly
    /// writes it, such as T80+3,50
    #[arg(long, value_parser = EdgesParser)]
    edges: Option<Edges>,
    /// Centre the pattern on a board of this size first
    #[arg(long, value_name = "WxH", value_parser = parse_size)]
    size: Option<(u64, u64)>,
    /// Make a pattern of the plane a board first: its bounds, and N dead cells on each side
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

/// The world on a surface, in the middle of each side that has a length.
pub(crate) fn centred(world: World, topology: Topology) -> Result<World> {
    let Rect { width, height, .. } = world.pattern().bounds().unwrap_or_default();
    world.centred_in(topology).ok_or_else(|| anyhow!("the pattern is {width}x{height}, and does not fit a {topology}"))
}

impl Space {
    /// The rule that was asked for, without its suffix.
    pub(super) fn rule_name(&self) -> Result<Option<&str>> {
        Ok(self.rule.as_deref().map(split_rule).transpose()?.map(|(name, _)| name))
    }

    /// What these options say about a result.
    pub(crate) fn sets(&self) -> WriteOptions<'static> {
        let has_suffix = self.rule.as_ref().is_some_and(|rule| rule.contains(':'));
        let sets_surface = self.edges.is_some() || self.size.is_some() || self.margin.is_some() || has_suffix;
        WriteOptions { sets_rule: self.rule.is_some(), sets_surface, ..WriteOptions::default() }
    }

    /// An empty world under the rule that was asked for, for cells that come from no file.
    pub(crate) fn empty_world(&self) -> Result<World> {
        self.rules.empty_world(self.rule_name()?)
    }

    /// The surface that `--edges` or else `--rule` spells out, or else the world's own.
    fn given_topology(&self, world: &World) -> Result<Topology> {
        let suffix = self.rule.as_deref().map(split_rule).transpose()?.map(|(_, topology)| topology);
        let given = match (self.edges, suffix.filter(|&topology| topology != Topology::Plane)) {
            (Some(Edges::Exactly(given)), Some(suffix)) if given != suffix => {
                return Err(usage(format!("--edges gives the {given}, and --rule the {suffix}; give one of them")));
            }
            (Some(Edges::Exactly(given)), _) | (_, Some(given)) => given,
            _ => return Ok(world.topology()),
        };
        let differs = |(width, height)| {
            given.lengths().into_iter().zip([width, height]).any(|(own, size)| own.is_some_and(|own| own != size))
        };
        if self.size.is_some_and(differs) {
            return Err(usage(format!("the {given} has its size, and --size gives another; give one of them")));
        }
        Ok(given)
    }

    /// Gives a world the topology that was asked for.
    pub(crate) fn apply(&self, mut world: World) -> Result<World> {
        let mut topology = self.given_topology(&world)?;
        let size = self.size.map(|(width, height)| Size::new(width, height)).transpose()?;
        topology = match (self.edges, size) {
            (Some(Edges::Of(Surface::Plane)), Some(_)) => {
                return Err(usage("--size makes a board, so it cannot go with --edges none"));
            }
            (Some(Edges::Of(Surface::Plane)), None) => Topology::Plane,
            (Some(Edges::Of(kind)), Some(size)) => Topology::Bounded(size).with_kind(kind)?,
            (Some(Edges::Of(kind)), None) if needs_more_lengths(kind, topology) => {
                world = self.enclose(self.put_on(world, topology)?)?;
                world.topology().with_kind(kind)?
            }
            (Some(Edges::Of(kind)), None) => topology.with_kind(kind)?,
            (_, Some(size)) => topology.resized(size),
            (_, None) => topology,
        };
        if size.zip(topology.size()).is_some_and(|(wanted, made)| wanted != made) {
            return Err(usage("a sphere is square, so --size must be too"));
        }
        self.put_on(world, topology)
    }

    /// The cells keep their places if the lengths stay, and are else centred.
    fn put_on(&self, world: World, topology: Topology) -> Result<World> {
        let mut lengths = topology.lengths().into_iter().zip(world.topology().lengths());
        if self.size.is_none() && lengths.all(|(new, old)| new.is_none() || new == old) {
            return Ok(world.with_topology(topology));
        }
        centred(world, topology)
    }

    /// Whether a margin was asked for, and the world has edges, or gets them, where the margin would go.
    pub(crate) fn ignores_margin(&self, world: &World) -> Result<bool> {
        let topology = self.given_topology(world)?;
        let is_used = match self.edges {
            Some(Edges::Of(kind)) => kind == Surface::Plane || needs_more_lengths(kind, topology),
            _ => topology == Topology::Plane,
        };
        Ok(self.margin.is_some() && !is_used)
    }

    /// Puts a pattern of the plane on a board with the margin, if one was asked for.
    pub(crate) fn with_margin(&self, world: World) -> Result<World> {
        if self.margin.is_some() && world.topology() == Topology::Plane { self.enclose(world) } else { Ok(world) }
    }

    /// The rectangle that has the margin around some bounds along each endless axis, and the full length of any other.
    pub(crate) fn extent_with_margin(&self, bounds: Option<Rect>, topology: Topology) -> Rect {
        let bounds = bounds.unwrap_or_else(|| Rect::new(Point::default(), 1u8, 1u8));
        topology.widen(bounds.padded(self.margin.unwrap_or(0)))
    }

    /// Ends each endless axis at dead edges, a margin away from the cells.
    fn enclose(&self, world: World) -> Result<World> {
        let rect = self.extent_with_margin(world.pattern().bounds(), world.topology());
        let size = Size::of(&rect).with_context(|| format!("cannot make a board of {}x{}", rect.width, rect.height))?;
        let cells = world.pattern().shift(&-&rect.corner);
        Ok(world.with_topology(Topology::Bounded(size)).with_pattern(cells))
    }
}
