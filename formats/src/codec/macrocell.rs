//! Golly's macrocell format: <https://golly.sourceforge.io/Help/formats.html#mc>.
//!
//! Each line is a node of a quadtree, numbered from 1; the last is the root. A file stays a graph of shared nodes all the
//! way in and out, so its cells are never listed. A leaf is 8x8 cells of two states, or the states of 2x2.

use std::io::Write;

use lifeboard_engine::model::{Leaves, TreeNode};
use lifeboard_engine::{Count, Pattern, Point, Topology};

use super::found::Found;
use super::tags::{parse_generation, tag_and_value};
use crate::document::{Document, notes};
use crate::error::{Error, ErrorKind, WarningKind, quoted};
use crate::limits;
use crate::rules::embedded;
use crate::rules::spec::{RuleSpec, golly_origin};
use crate::text::lines::{Line, Lines, is_blank};

/// The top-left cell of the root's south-east quarter. Golly's y runs upward inside, which leaves it one row down.
fn centre(topology: Topology) -> Point {
    &golly_origin(topology) + &Point::new(0, 1)
}

fn too_deep() -> Error {
    Error::too_large("the quadtree is over the limit of 100,000 levels")
}

fn read_leaf(line: Line) -> Result<TreeNode, Error> {
    let (mut cells, mut x, mut y) = (0, 0, 0);
    for (offset, mark) in line.text.bytes().enumerate() {
        match mark {
            b'$' => (x, y) = (0, y + 1),
            b'.' => x += 1,
            b'*' if x < 8 && y < 8 => (cells, x) = (cells | (1 << (8 * y + x)), x + 1),
            b'*' => return Err(line.locate(offset, Error::malformed("this cell is outside the leaf's 8x8"))),
            _ => return Err(line.unexpected(offset, "one of . * $")),
        }
    }
    Ok(TreeNode::Leaf(cells))
}

fn read_branch(line: Line, earlier: &[TreeNode]) -> Result<TreeNode, Error> {
    let refuse = || Error::malformed(format!("{} is not a node: a level and four children", quoted(line.text)));
    let mut words = line.text.split(is_blank).filter(|word| !word.is_empty());
    let mut numbers = [0u32; 5];
    for number in &mut numbers {
        *number = words.next().and_then(|word| word.parse().ok()).ok_or_else(refuse)?;
    }
    let [level, children @ ..] = numbers;
    match level {
        _ if words.next().is_some() => return Err(refuse()),
        0 => return Err(refuse()),
        1 if children.iter().any(|&state| state > u8::MAX.into()) => {
            return Err(Error::malformed("no state is above 255"));
        }
        1 => return Ok(TreeNode::States(children.map(|state| state as u8))),
        2..=limits::LEVEL => {}
        _ => return Err(too_deep()),
    }
    for child in children.into_iter().filter(|&child| child != 0) {
        match earlier.get(child as usize - 1).map(TreeNode::level) {
            None => return Err(Error::malformed(format!("node {child} is not defined before this line"))),
            Some(found) if found != level - 1 => {
                return Err(Error::malformed(format!(
                    "node {child} has level {found}, so a node of level {level} cannot hold it"
                )));
            }
            Some(_) => {}
        }
    }
    Ok(TreeNode::Branch { level, children })
}

pub(crate) fn read(lines: &mut Lines, found: &mut Found) -> Result<Pattern, Error> {
    let (mut nodes, mut headed) = (Vec::new(), false);
    // The highest state so far, and its line.
    let mut highest = (0, 0);
    lines.for_each(|line| {
        match line.text.strip_prefix('#').map(tag_and_value) {
            Some(("R", rule)) => found.set_rule(rule, line.number)?,
            Some(("C", text)) if found.take_definition(text, line.number)? => {}
            Some(("G", generation)) => found.generation = Some(parse_generation(generation)?),
            Some(("FRAMES", _)) => {
                return Err(Error::new(ErrorKind::Unsupported, "Golly's timelines are not supported"));
            }
            Some(_) => found.notes.lettered(&line.text[1..])?,
            None if line.text.is_empty() => {}
            None if line.text.starts_with("[M2]") && !headed => headed = true,
            None if line.text.starts_with("[M2]") => return Err(notes::several_patterns()),
            None => {
                let node =
                    if line.text.starts_with(['.', '*', '$']) { read_leaf(line) } else { read_branch(line, &nodes) }?;
                if let TreeNode::States(states) = node {
                    highest = highest.max((states.into_iter().fold(0, u8::max), line.number));
                }
                nodes.try_reserve(1).map_err(|_| Error::too_large("the nodes do not fit in memory"))?;
                nodes.push(node);
            }
        }
        Ok(())
    })?;
    if let Some(error) = found.refusal_of(highest.0)? {
        return Err(error.on_line(highest.1));
    }
    let Some(root) = nodes.last() else { return Ok(Pattern::default()) };
    // A writer puts each node after its children, so a root that is not the highest node means that the end is missing.
    if nodes[..nodes.len() - 1].iter().any(|node| node.level() >= root.level()) {
        found.warn(WarningKind::Truncated, "the last node does not hold all the others, so the file may be cut off");
    }
    let half = Count::power_of_two(root.level() - 1);
    Ok(Pattern::from_tree(&nodes, &centre(found.topology) - &Point::new(half.clone(), half))?)
}

fn push_leaf(text: &mut Vec<u8>, cells: u64) {
    for row in &cells.to_le_bytes()[..8 - cells.leading_zeros() as usize / 8] {
        text.extend((0..8 - row.leading_zeros()).map(|x| b".*"[usize::from((row >> x) & 1)]).chain([b'$']));
    }
}

fn push_quarters(text: &mut Vec<u8>, level: u32, quarters: [u32; 4]) {
    let mut digits = itoa::Buffer::new();
    text.extend(digits.format(level).bytes());
    for quarter in quarters {
        text.push(b' ');
        text.extend(digits.format(quarter).bytes());
    }
}

pub(crate) fn write(
    document: &Document,
    is_frame: bool,
    is_dead_beyond: bool,
    out: &mut impl Write,
) -> Result<(), Error> {
    let world = &document.world;
    // A pattern that is far past the limit is refused before its tree is built.
    let reach = world.pattern().bounds().map(|bounds| [bounds.corner.clone(), bounds.last()]);
    let coordinates = reach.into_iter().flatten().flat_map(|cell| [cell.x, cell.y]);
    if coordinates.map(|at| at >> limits::LEVEL).any(|beyond| !beyond.is_zero() && beyond != (-1).into()) {
        return Err(too_deep());
    }
    // Golly runs a rule file on states, even if there are only two.
    let has_states = world.rule().states() > 2 || world.rule().definition().is_some();
    let nodes =
        world.pattern().to_tree(&centre(world.topology()), if has_states { Leaves::States } else { Leaves::Bits })?;
    if nodes.last().is_some_and(|root| root.level() > limits::LEVEL) {
        return Err(too_deep());
    }
    writeln!(out, "[M2] (Lifeboard)\n#R {}", RuleSpec::of(world))?;
    if !world.generation().is_zero() {
        writeln!(out, "#G {}", world.generation())?;
    }
    notes::write_lettered(out, document, is_frame, is_dead_beyond)?;
    embedded::write(document, "#C ", out)?;
    let mut text = Vec::new();
    for node in nodes {
        text.clear();
        match node {
            TreeNode::Leaf(cells) => push_leaf(&mut text, cells),
            TreeNode::States(states) => push_quarters(&mut text, node.level(), states.map(u32::from)),
            TreeNode::Branch { level, children } => push_quarters(&mut text, level, children),
        }
        text.push(b'\n');
        out.write_all(&text)?;
    }
    Ok(())
}
