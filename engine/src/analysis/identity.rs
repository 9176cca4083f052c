//! The one answer to "what is it?", which every front end shows.

use super::{Analysis, Census, Fate, Growth, Kind, Object, Unknown};
use crate::analysis::library::NamedPattern;
use crate::model::World;
use crate::system::Error;

/// What a pattern does, with the figures of that.
#[derive(Clone, Debug, PartialEq)]
pub enum Behaviour {
    /// It comes back as it was.
    Repeats(Object),
    /// It is a gun, a rake or a puffer, or was still growing at the end of the run.
    Grows(Growth),
    /// It turns into objects, or dies.
    Settles(Census),
    /// None of these was found within the limit.
    Unknown(Unknown),
}

/// What a pattern is.
#[derive(Clone, Debug, PartialEq)]
pub struct Identity {
    /// The name of the famous pattern that it is.
    pub name: Option<&'static str>,
    /// What it does.
    pub behaviour: Behaviour,
}

impl Identity {
    /// Its kind.
    pub fn kind(&self) -> Kind {
        match &self.behaviour {
            Behaviour::Repeats(object) => object.kind(),
            Behaviour::Grows(growth) => growth.kind,
            Behaviour::Settles(_) => Kind::Settles,
            Behaviour::Unknown(_) => Kind::Unknown,
        }
    }

    /// The period of an object, or of the part of a gun, a rake or a puffer that repeats.
    pub fn period(&self) -> Option<u64> {
        match &self.behaviour {
            Behaviour::Repeats(object) => Some(object.period()),
            Behaviour::Grows(growth) => growth.period,
            Behaviour::Settles(_) | Behaviour::Unknown(_) => None,
        }
    }

    /// How far that moves right and down in a period.
    pub fn displacement(&self) -> Option<(i64, i64)> {
        match &self.behaviour {
            Behaviour::Repeats(object) => Some(object.displacement()),
            Behaviour::Grows(growth) => growth.displacement,
            Behaviour::Settles(_) | Behaviour::Unknown(_) => None,
        }
    }

    /// Its speed, as [`Object::speed`] words it.
    pub fn speed(&self) -> Option<String> {
        match &self.behaviour {
            Behaviour::Repeats(object) => object.speed(),
            Behaviour::Grows(growth) => growth.speed.clone(),
            Behaviour::Settles(_) | Behaviour::Unknown(_) => None,
        }
    }
}

/// The result of a further look, or `None` if the rule or the pattern's size does not allow one.
fn if_possible<T>(result: Result<T, Error>) -> Result<Option<T>, Error> {
    match result {
        Err(Error::NoObjects(_) | Error::TooLargeToAnalyse) => Ok(None),
        other => other.map(Some),
    }
}

impl Analysis {
    /// What a pattern is, taken as a whole on its own surface.
    ///
    /// ```
    /// use lifeboard_engine::{Analysis, NamedPattern, World};
    /// use lifeboard_engine::analysis::Kind;
    ///
    /// let gun = NamedPattern::find("Gosper gun").expect("it is built in").pattern();
    /// let identity = Analysis::default().identify(&World::new(gun))?;
    /// assert_eq!((identity.kind(), identity.period()), (Kind::Gun, Some(30)));
    /// # Ok::<(), lifeboard_engine::Error>(())
    /// ```
    pub fn identify(&self, world: &World) -> Result<Identity, Error> {
        let behaviour = self.behaviour(world)?;
        let name = match &behaviour {
            Behaviour::Repeats(object) => object.name(),
            Behaviour::Grows(Growth { name: Some(name), .. }) => Some(*name),
            _ => NamedPattern::of(world).map(|known| known.name),
        };
        Ok(Identity { name, behaviour })
    }

    /// The [growth](Analysis::growth) of a world whose census has not settled, if its rule and its size allow a look.
    pub fn growth_if_unsettled(&self, world: &World, census: &Census) -> Result<Option<Growth>, Error> {
        if census.fate == Fate::Settled { Ok(None) } else { Ok(if_possible(self.growth(world))?.flatten()) }
    }

    fn behaviour(&self, world: &World) -> Result<Behaviour, Error> {
        let unknown = match self.object(world)? {
            Ok(object) => return Ok(Behaviour::Repeats(object)),
            Err(unknown) => unknown,
        };
        let growth = match unknown {
            Unknown::Transient(_) => None,
            _ => if_possible(self.growth(world))?.flatten(),
        };
        // Growth that was followed to the limit may have stopped just before it, which only a census can show.
        let goes_on = growth.as_ref().is_some_and(|growth| !growth.codes.is_empty() || growth.has_outgrown);
        let census = if goes_on { None } else { if_possible(self.census(world, |_| true))? };
        Ok(match (census.filter(|census| census.fate == Fate::Settled), growth) {
            (Some(census), _) => Behaviour::Settles(census),
            (None, Some(growth)) => Behaviour::Grows(growth),
            (None, None) => Behaviour::Unknown(unknown),
        })
    }
}
