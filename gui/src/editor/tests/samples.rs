//! Each sample does what its name and its comment say.

use lifeboard_engine::Analysis;
use lifeboard_engine::analysis::{Fate, Kind};

use super::*;

fn population(world: &World) -> u64 {
    u64::try_from(&world.pattern().population()).unwrap()
}

/// What a sample is seen to do, in the words of the comments.
fn behaviour(world: &World, name: &str) -> String {
    let analysis = Analysis { limit: 8000, ..Analysis::default() };
    if let Ok(object) = analysis.object(world).unwrap() {
        assert!(object.name().unwrap().to_lowercase().ends_with(&name.to_lowercase()), "{name} is {object:?}");
        return match object.kind() {
            Kind::StillLife => "A still life".into(),
            Kind::Oscillator => format!("An oscillator of period {}.", object.period()),
            _ => format!("A {} spaceship", object.speed().unwrap()),
        };
    }
    let census = analysis.census(world, |_| true).unwrap();
    if census.fate == Fate::Settled {
        let end = if census.objects.is_empty() { "vanishes" } else { "settles" };
        return format!("A methuselah that {end} at generation {}.", census.world.generation());
    }
    assert_eq!(census.fate, Fate::Growing, "{name}");
    let (bounds, later) = (world.pattern().bounds().unwrap(), after(world, 300));
    if later.pattern().crop(&bounds) == *world.pattern() {
        assert_eq!(population(&later), population(world) + 10 * 5);
        return "Fires a glider every 30 generations.".into();
    }
    assert_eq!(later.pattern().bounds().unwrap().corner.y, &bounds.corner.y - &150.into());
    "Flies at c/2 and leaves a trail of debris.".into()
}

#[test]
fn every_slot_does_what_it_says() {
    let samples = storage::samples();
    for letter in 'a'..='z' {
        let sample = samples.slot(letter).unwrap();
        let seen = behaviour(&sample.world, sample.name.as_ref().unwrap());
        assert!(sample.comments[0].starts_with(&seen), "slot {letter}: {seen}");
    }
    assert_eq!(population(&samples.slot('i').unwrap().world), 36);
}
