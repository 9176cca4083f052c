//! What a ghost does, in one line.

use std::fmt;

use lifeboard_engine::analysis::{Behaviour, Reaction};
use lifeboard_engine::{Analysis, Count, Error, Pattern, World};

use crate::editor::words::number;

pub(crate) enum Verdict {
    /// The board is empty.
    Alone(Behaviour),
    /// With the generation at which it was judged.
    InScene(Reaction, Count),
}

impl Verdict {
    pub(super) fn of(scene: &World, piece: &Pattern, analysis: &Analysis) -> Result<Self, Error> {
        Ok(if scene.pattern().is_empty() {
            Self::Alone(analysis.identify(&scene.clone().with_pattern(piece.clone()))?.behaviour)
        } else {
            Self::InScene(analysis.reaction(scene, piece)?, scene.generation() + &analysis.limit.into())
        })
    }

    /// Whether a longer run could not change it.
    pub(super) fn is_final(&self) -> bool {
        match self {
            Self::Alone(behaviour) => !matches!(behaviour, Behaviour::Unknown(_)),
            Self::InScene(reaction, _) => reaction.effect.is_settled,
        }
    }

    /// The generation from which nothing new happens, if something happens before it.
    pub(super) fn settled(&self) -> Option<&Count> {
        match self {
            Self::Alone(Behaviour::Settles(census)) => census.lifespan(),
            Self::Alone(_) => None,
            Self::InScene(reaction, _) => reaction.settled.as_ref(),
        }
    }
}

impl fmt::Display for Verdict {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Alone(Behaviour::Repeats(object)) => write!(formatter, "Alone, it stays as it is: {object}"),
            Self::Alone(Behaviour::Grows(growth)) => write!(formatter, "Alone, it keeps growing: {growth}"),
            Self::Alone(Behaviour::Unknown(reason)) => write!(formatter, "Alone, it {reason}"),
            Self::Alone(Behaviour::Settles(census)) => {
                write!(
                    formatter,
                    "Alone, it leaves {} at {}",
                    census.objects_in_words(),
                    number(census.world.generation())
                )
            }
            Self::InScene(Reaction { contact: None, .. }, limit) => {
                write!(formatter, "No contact up to generation {}", number(limit))
            }
            Self::InScene(Reaction { contact: Some(contact), settled, effect }, limit) => {
                write!(formatter, "{effect}. Contact at {}, ", number(contact))?;
                match settled {
                    Some(settled) => write!(formatter, "settled at {}", number(settled)),
                    None => write!(formatter, "not settled by {}", number(limit)),
                }
            }
        }
    }
}
