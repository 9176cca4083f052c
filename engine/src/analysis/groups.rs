//! Proves that a generation has settled, by splitting its cells into groups that each repeat alone and never meet.
//!
//! It starts from clusters. One that does not repeat alone may be part of something larger, so it takes in what lies
//! around it, from ever further away. Groups that could meet are joined and tried again as one.

use super::AGE_PER_PERIOD;
use super::classifier::{Classifier, SHORT_PERIOD};
use super::clusters::clusters;
use super::cycle::Group;
use super::disjoint_sets::Sets;
use super::encounters::{ByVelocity, touching_pairs};
use super::rule_on_surface::RuleOnSurface;
use crate::model::area::Area;
use crate::model::area_index::AreaIndex;
use crate::model::state_cell::StateCell;
use crate::system::Error;

/// Each time that a part takes in its surroundings, it looks this many times as far.
const GAP_FACTOR: i64 = 4;

/// How hard to try.
#[derive(Clone, Copy)]
pub(crate) struct Effort {
    /// The widest gap within an object.
    pub(crate) cells: i64,
    /// The longest period.
    pub(crate) generations: u64,
}

impl Effort {
    /// For compact objects of short period.
    pub(crate) fn quick(rule_on_surface: &RuleOnSurface) -> Self {
        Self { cells: 2 * rule_on_surface.contact, generations: SHORT_PERIOD }
    }

    /// For any object that can have shown its period by this age.
    pub(crate) fn thorough(age: u64) -> Self {
        Self { cells: i64::MAX, generations: age / AGE_PER_PERIOD }
    }
}

/// The clusters of a generation, as they are joined into parts that repeat alone. A part goes by its first cluster.
#[derive(Default)]
pub(crate) struct Parts {
    /// Empty for a cluster that another has taken in, and for one that came as a group until it is needed.
    cells: Vec<Vec<StateCell>>,
    /// Known once the part is found to repeat.
    groups: Vec<Option<Group>>,
    joined: Sets,
    /// Most generations never need it.
    areas: Option<AreaIndex>,
}

impl Parts {
    pub(crate) fn new(clusters: Vec<Vec<StateCell>>) -> Self {
        Self { groups: vec![None; clusters.len()], joined: Sets::new(clusters.len()), cells: clusters, areas: None }
    }

    pub(crate) fn add_cluster(&mut self, cells: Vec<StateCell>) {
        self.cells.push(cells);
        self.groups.push(None);
        self.joined.add();
    }

    pub(crate) fn add_group(&mut self, group: Group) {
        self.cells.push(Vec::new());
        self.groups.push(Some(group));
        self.joined.add();
    }

    pub(crate) fn clear(&mut self) {
        self.cells.clear();
        self.groups.clear();
        self.joined.clear();
        self.areas = None;
    }

    pub(crate) fn cells(&mut self, part: usize) -> &mut Vec<StateCell> {
        if let Some(group) = self.groups[part].as_ref().filter(|_| self.cells[part].is_empty()) {
            self.cells[part].extend(group.cells(0));
        }
        &mut self.cells[part]
    }

    /// Whether it stands by itself, and is not yet known to repeat.
    fn is_pending(&self, part: usize) -> bool {
        self.groups[part].is_none() && !self.cells[part].is_empty()
    }

    /// The part and those within `gap` of it.
    fn near(&mut self, rule_on_surface: &RuleOnSurface, part: usize, gap: i64) -> Vec<usize> {
        let areas = self.areas.take().unwrap_or_else(|| {
            AreaIndex::new((0..self.cells.len()).filter_map(|at| {
                let cells = self.cells(at);
                (!cells.is_empty()).then(|| (Area::around(cells), at))
            }))
        });
        let area = Area::around(&self.cells[part]);
        let mut others = Vec::new();
        areas.search(
            |other| rule_on_surface.axes.distance(area, other) <= gap,
            |other| others.push(self.joined.find(other)),
        );
        self.areas = Some(areas);
        others.sort_unstable();
        others.dedup();
        others.retain(|&other| other != part);
        others.insert(0, part);
        others
    }

    /// Makes one part of several, and returns it.
    fn join(&mut self, rule_on_surface: &RuleOnSurface, parts: &[usize]) -> usize {
        let cells = rule_on_surface.together(parts.iter().map(|&part| std::mem::take(self.cells(part))));
        for &part in parts {
            self.groups[part] = None;
            self.joined.join(parts[0], part);
        }
        let whole = self.joined.find(parts[0]);
        self.cells[whole] = cells;
        whole
    }
}

impl Classifier {
    /// Makes a group of a part, with as much of the others as that takes.
    pub(crate) fn grow(&mut self, parts: &mut Parts, mut part: usize, effort: Effort) -> Result<Option<Group>, Error> {
        let mut gaps = std::iter::successors(Some(GAP_FACTOR), |gap| gap.checked_mul(GAP_FACTOR))
            .take_while(|&gap| gap <= effort.cells);
        loop {
            if let Some(group) = self.classify(&parts.cells[part], effort.generations)? {
                parts.groups[part] = Some(group.clone());
                return Ok(Some(group));
            }
            self.runner.check()?;
            let mut widening = gaps.by_ref().map(|gap| parts.near(&self.rule_on_surface, part, gap));
            let Some(near) = widening.find(|near| near.len() > 1) else { return Ok(None) };
            part = parts.join(&self.rule_on_surface, &near);
        }
    }

    /// The groups of a generation that repeat alone, whether or not they are left alone, and the parts that do not.
    pub(super) fn groups_and_rest(
        &mut self,
        cells: &[StateCell],
        effort: Effort,
    ) -> Result<(Vec<Group>, Vec<Vec<StateCell>>), Error> {
        self.grow_all(Parts::new(clusters(cells, self.rule_on_surface.contact)), effort)
    }

    /// Makes a group of each part that can be one, and returns the groups and the rest.
    pub(super) fn grow_all(
        &mut self,
        mut parts: Parts,
        effort: Effort,
    ) -> Result<(Vec<Group>, Vec<Vec<StateCell>>), Error> {
        let mut is_tried = vec![false; parts.cells.len()];
        for part in 0..parts.cells.len() {
            if !is_tried[part] && parts.is_pending(part) {
                self.grow(&mut parts, part, effort)?;
                is_tried[parts.joined.find(part)] = true;
            }
        }
        let rest =
            parts.cells.into_iter().zip(&parts.groups).filter(|(cells, group)| group.is_none() && !cells.is_empty());
        let rest = rest.map(|(cells, _)| cells).collect();
        Ok((parts.groups.into_iter().flatten().collect(), rest))
    }

    /// The groups of a generation, if each repeats alone and no two meet. On a board, a spaceship among them may still
    /// meet the edge, or come round the torus and meet another.
    pub(crate) fn settled_groups(&mut self, cells: &[StateCell], effort: Effort) -> Result<Option<Vec<Group>>, Error> {
        self.settled_parts(&mut Parts::new(clusters(cells, self.rule_on_surface.contact)), effort)
    }

    /// The groups of a generation that is in clusters already, if each repeats alone and no two meet.
    pub(crate) fn settled_parts(&mut self, parts: &mut Parts, effort: Effort) -> Result<Option<Vec<Group>>, Error> {
        loop {
            self.runner.check()?;
            for part in (0..parts.cells.len()).rev() {
                if parts.is_pending(part) && self.grow(parts, part, effort)?.is_none() {
                    return Ok(None);
                }
            }
            let mut groups = Vec::with_capacity(parts.groups.len());
            groups.extend(parts.groups.iter().flatten().cloned());
            let mut pairs = touching_pairs(&self.rule_on_surface, &groups);
            if pairs.is_empty() && !self.rule_on_surface.axes.is_closed() {
                // A spaceship that is bound to hit something may be part of a loop, but no loop is short.
                pairs.extend(
                    ByVelocity::new(&groups, &self.rule_on_surface)
                        .encounters(0.0..=f64::INFINITY)
                        .next()
                        .map(|(a, b, _)| (a, b)),
                );
                if !pairs.is_empty() && effort.generations <= SHORT_PERIOD {
                    return Ok(None);
                }
            }
            if pairs.is_empty() {
                return Ok(Some(groups));
            }
            let mut sets = Sets::new(groups.len());
            pairs.into_iter().for_each(|(a, b)| sets.join(a, b));
            let owners = (0..parts.groups.len()).filter(|&part| parts.groups[part].is_some());
            for set in sets.gather(owners).into_iter().filter(|set| set.len() > 1) {
                parts.join(&self.rule_on_surface, &set);
            }
        }
    }
}
