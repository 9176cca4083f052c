//! The names of objects. They are those of Life, and hold under any rule that moves the object just as Life does.

use super::cells::cells_of;
use super::rule_on_surface::RuleOnSurface;
use super::{Analysis, Apgcode, Kind};
use crate::analysis::library::NamedPattern;
use crate::model::{Rule, World};

fn evolves_as_in_life(object: &NamedPattern, apgcode: &Apgcode, rule: &Rule) -> Option<bool> {
    let (life, other) =
        (RuleOnSurface::of(&World::default()), RuleOnSurface::of(&World::default().with_rule(rule.clone())));
    // Among hexagons, or on a live background, the same cells are another shape.
    if other.unlisted_family().is_some() || rule.is_hexagonal() || rule.next(false, 0) {
        return Some(false);
    }
    let phases = life.phases(cells_of(&apgcode.pattern(&life.rule)?).ok()?, object.period? + 1)?;
    Some(phases.windows(2).all(|pair| other.step(0, &pair[0]) == pair[1]))
}

impl Apgcode {
    /// The speed of a spaceship under a rule, as [`Object::speed`](super::Object::speed) words it.
    pub fn speed(&self, rule: &Rule) -> Option<String> {
        let (Kind::Spaceship, period) = self.claim() else { return None };
        let world = World::default().with_rule(rule.clone()).with_pattern(self.pattern(rule)?);
        Analysis::default().with_limit(period).identity_of(&world).ok()??.speed()
    }

    /// The name of the object under a rule, if the code is canonical, and the object is well known in Life and
    /// evolves alike under that rule.
    pub fn name(&self, rule: &Rule) -> Option<&'static str> {
        let object = NamedPattern::with_code(self.as_str())?;
        (rule.is_life() || evolves_as_in_life(object, self, rule)?).then_some(object.name)
    }
}
