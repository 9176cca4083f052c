//! The kinds of question.

use super::builder::Builder;
use super::catalyst::Catalyst;
use super::grid::Grid;
use super::parent::Parent;
use super::periodic::{Keep, Periodic};
use super::problem::{Problem, Solution};
use crate::model::{Transform, World};
use crate::system::{Error, Tuning};

/// What a pattern is to do.
#[derive(Clone, Debug)]
pub enum Question {
    /// Become a given one.
    Parent(Parent),
    /// Repeat.
    Periodic(Periodic),
    /// Recover from another.
    Catalyst(Catalyst),
    /// Fit some generations that are partly known.
    Grid(Grid),
}

impl Question {
    /// The problem that has every solution.
    pub(super) fn problem(&self, symmetry: &[Transform], tuning: &Tuning) -> Result<Problem, Error> {
        match self {
            Self::Parent(parent) => parent.problem(symmetry, tuning),
            Self::Catalyst(catalyst) => catalyst.problem(symmetry, tuning),
            Self::Grid(grid) => grid.problem(symmetry, tuning),
            Self::Periodic(periodic) => {
                let (builder, scope) = (Builder::new(&periodic.world, tuning)?, periodic.scope(symmetry)?);
                periodic.problem(builder, &scope, periodic.sweeps(&scope)[0], Keep::All)
            }
        }
    }

    /// The result of a solution, after it has been run in the engine.
    pub(super) fn confirm(&self, solution: &Solution, tuning: &Tuning) -> Result<World, Error> {
        let (cells, tuning) = (solution[0].clone(), &tuning.quiet());
        let world = match self {
            Self::Parent(parent) => parent.result(cells),
            Self::Periodic(periodic) => periodic.world.clone().with_pattern(cells),
            Self::Catalyst(catalyst) => catalyst.world.clone().with_pattern(cells | catalyst.world.pattern()),
            Self::Grid(grid) => grid.result(cells),
        };
        let holds = match self {
            Self::Parent(parent) => parent.is_answered_by(&world, tuning),
            Self::Periodic(periodic) => periodic.is_answered_by(&world, tuning),
            Self::Catalyst(catalyst) => catalyst.is_answered_by(&solution[0], tuning),
            Self::Grid(grid) => grid.is_answered_by(solution, tuning),
        };
        assert!(holds?, "the solver and the engine disagree");
        Ok(world)
    }
}
