//! Presses keys, and looks at the screen.

use lifeboard_engine::{NamedPattern, Size, Topology, Tuning, Universe, World};
use ratatui::Terminal;
use ratatui::backend::TestBackend;
use ratatui::crossterm::event::KeyCode;

use super::player::Player;
use super::{command_of, screen};
use crate::half_blocks::Colors;

fn world(name: &str) -> World {
    World::new(NamedPattern::find(name).unwrap().pattern())
}

fn press(player: &mut Player, keys: &str, [columns, rows]: [u16; 2]) -> String {
    let mut terminal = Terminal::new(TestBackend::new(columns, rows)).unwrap();
    let mut draw = |player: &mut Player| {
        player.work(Default::default());
        terminal.draw(|frame| screen::draw(frame, player, &Colors::plain())).unwrap();
    };
    draw(player);
    for key in keys.chars() {
        player.apply(command_of(KeyCode::Char(key).into()).unwrap());
        draw(player);
    }
    format!("{keys:?}\n{}\n", terminal.backend())
}

fn player(world: World) -> Player {
    Player::new(world, 1u8.into(), Tuning::default()).unwrap()
}

#[test]
fn keys_change_the_screen() {
    let mut gun = player(world("Gosper glider gun"));
    let screens = ["", "++++++.", "f", "r------ifi", "?"].map(|keys| press(&mut gun, keys, [60, 14]));
    let mut board = player(world("glider").with_topology(Topology::Torus(Size::new(8, 6).unwrap())));
    let mut glider = player(world("glider"));
    let others = [press(&mut board, "....", [60, 10]), press(&mut glider, "c++++++++++....", [72, 8])];
    insta::assert_snapshot!(screens.concat() + &others.concat());
}

#[test]
fn a_step_back_gives_the_earlier_generation() {
    let mut player = player(world("acorn"));
    press(&mut player, &".".repeat(1100), [4, 2]);
    for generation in (0..1100u32).rev().step_by(55) {
        let steps = u32::try_from(player.generation()).unwrap() - generation;
        press(&mut player, &",".repeat(steps as usize), [4, 2]);
        let mut expected = Universe::new(world("acorn")).unwrap();
        expected.advance(generation).unwrap();
        assert_eq!(player.universe.world().unwrap(), expected.world().unwrap());
    }
}

#[test]
fn any_screen_is_large_enough() {
    for size in [[1, 0], [1, 1], [1, 2], [200, 1], [3, 50]] {
        let mut player = player(world("pulsar"));
        press(&mut player, "?f.iiihjoooooooc.f", size);
        assert_eq!(*player.generation(), 2u8.into());
    }
}
