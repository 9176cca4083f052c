//! What the editor says of a pattern is what running it shows.

use lifeboard_engine::{Combine, Count, Pattern};

use super::*;

fn verdict(fixture: &Fixture) -> String {
    fixture.editor.preview().verdict().unwrap().to_string()
}

fn labels(fixture: &Fixture) -> Vec<String> {
    fixture.editor.fits().groups().iter().map(|group| group.effect.to_string()).collect()
}

fn on_plane(name: &str) -> Fixture {
    let mut fixture = Fixture::new();
    fixture.run("Ctrl+Shift+N").float(name).run("Return");
    fixture
}

#[test]
fn the_first_fit_of_an_eater_stops_one_of_two_guns() {
    let mut fixture = on_plane("Gosper glider gun");
    fixture.float("Gosper glider gun").run("@69,0 Return").float("eater 1").run("@-20,20");
    assert_eq!(verdict(&fixture), "No contact up to generation 2,048");
    assert_eq!(labels(fixture.run("@26,26 F7"))[0], "Stops a period 30 glider stream");
    // The pointer no longer moves it.
    let later = after(fixture.run("@0,0 Return").editor.tab().world(), 300);
    assert_eq!(after(&later, 30).pattern().population(), later.pattern().population() + 5u8.into());
}

#[test]
fn the_banner_says_what_the_list_does_and_that_a_gun_has_died() {
    let mut fixture = on_plane("Gosper glider gun");
    let labels = labels(fixture.float("eater 1").run("@20,20 F7"));
    for (index, label) in labels.iter().enumerate().step_by(9) {
        fixture.send(Action::ChooseOutcome(index));
        assert!(verdict(&fixture).starts_with(&format!("{label}. Contact at")), "{label}: {}", verdict(&fixture));
    }
    assert!(labels.last().unwrap().starts_with("Destroys a Gosper glider gun"));
}

#[test]
fn an_eater_saves_a_gun_on_the_torus() {
    let mut fixture = Fixture::new();
    fixture.float("Gosper glider gun").run("@25,10 Return").float("eater 1");
    assert_eq!(labels(fixture.run("@47,32 F7"))[0], "Stops a period 30 glider stream");
    let later = after(fixture.run("Return").editor.tab().world(), 3000);
    assert_eq!(after(&later, 30).pattern(), later.pattern());
}

#[test]
fn the_first_contact_is_the_first_generation_that_differs() {
    let mut fixture = on_plane("glider");
    let board = fixture.float("block").editor.tab().world().clone();
    let mut contacts = 0;
    for x in 12..28 {
        let ghost = fixture.run(&format!("@{x},20")).editor.floating().ghost().unwrap().cells();
        let both = board.clone().with_pattern(board.pattern() | &ghost);
        let differs = |&age: &u64| *after(&both, age).pattern() != (after(&board, age).pattern() | &ghost);
        let expected = (0..200).find(differs).map(|age| format!("Contact at {age},"));
        contacts += usize::from(expected.is_some());
        assert!(verdict(&fixture).contains(&expected.unwrap_or("No contact".into())), "{x}: {}", verdict(&fixture));
    }
    assert!((8..16).contains(&contacts));
}

#[test]
fn the_picture_has_the_lane_of_a_glider() {
    let mut fixture = on_plane("glider");
    let far = after(fixture.editor.tab().world(), 4000);
    let picture = fixture.float("block").run("@-20,20").editor.preview().picture();
    assert!((far.pattern() - picture).is_empty());
    assert_eq!(picture.state(&Point::new(100, 0)), 0);
}

#[test]
fn a_row_of_the_census_goes_to_the_birth_of_its_object() {
    let mut fixture = on_plane("R-pentomino");
    let (census, _) = fixture.run("Ctrl+U").editor.census().unwrap();
    let (settled, row) =
        (census.world.clone(), census.objects.iter().position(|kind| kind.object.name() == Some("loaf")).unwrap());
    fixture.send(Action::GoToBirth(row));
    let place = fixture.editor.marks()[0].clone();
    let has_loaf = |world: &World| world.pattern().crop(&place) == settled.pattern().crop(&place);
    let born = fixture.editor.tab().world().clone();
    assert!((0..1103 - fixture.generation()).step_by(7).all(|age| has_loaf(&after(&born, age))));
    assert!(!has_loaf(fixture.run("Backspace").editor.tab().world()));
}

#[test]
fn the_card_of_a_gun_has_its_period_and_its_output() {
    let mut fixture = on_plane("Gosper glider gun");
    let card = fixture.run("Ctrl+A Ctrl+I").editor.card().unwrap();
    insta::assert_debug_snapshot!((
        &card.title,
        card.figures.iter().map(|(label, value)| format!("{label}: {value}")).collect::<Vec<_>>()
    ));
    assert!(fixture.run("Escape").editor.card().is_none());
}

#[test]
fn the_plot_is_filled_in_after_a_jump() {
    let mut fixture = on_plane("R-pentomino");
    let timeline = fixture.run("Ctrl+U").editor.tab().timeline();
    let peak = timeline.plot().iter().max_by(|a, b| a[1].total_cmp(&b[1]));
    assert_eq!((peak, timeline.sampled()), (Some(&[821.0, 319.0]), &Count::from(1103u16)));
}

#[test]
fn trails_and_ages_are_those_of_the_generations_before() {
    for (key, how) in [("F11", Combine::Or), ("Shift+F11", Combine::And)] {
        let mut fixture = on_plane("R-pentomino");
        let start = fixture.editor.tab().world().clone();
        let picture = &fixture.run(key).run("Tab Tab Space Tab").editor.tab().shown().traces.as_ref().unwrap().picture;
        // The cells of any, or of all, of the last few generations.
        let last = |count: u64| {
            (0..count)
                .map(|back| after(&start, 25 - back).pattern().clone())
                .reduce(|all, cells| all.combine(how, &cells))
        };
        let in_states = |states: std::ops::RangeInclusive<u8>| {
            states.fold(Pattern::default(), |all, state| all | picture.cells_in(state))
        };
        if how == Combine::Or {
            assert_eq!([last(4), last(26)], [Some(in_states(1..=4)), Some(in_states(1..=12))]);
        } else {
            assert_eq!([last(1), last(3)], [Some(in_states(1..=12)), Some(in_states(3..=12))]);
        }
    }
}

#[test]
fn the_pencil_does_not_draw_what_cannot_be_seen() {
    let mut fixture = on_plane("glider");
    fixture.editor.send(Action::Zoom(-20));
    assert_eq!(fixture.run("@500,500>900,900").population(), 5);
    assert!(fixture.message().starts_with("Zoom in to draw"));
}

#[test]
fn a_drag_at_the_edge_scrolls() {
    let mut fixture = on_plane("glider");
    let right = fixture.run("F4").editor.camera().viewport().rect().last().x;
    fixture.editor.send(Pointer::Press { pixel: fixture.pixel("0,0"), shift: false });
    fixture.editor.send(Pointer::Move([fixture.editor.camera().screen()[0], 300.0]));
    for frame in 0..100 {
        fixture.editor.tick(Instant::now() + Duration::from_secs(frame));
    }
    assert!(fixture.editor.tab().selection().unwrap().last().x > right + 10.into());
}

#[test]
fn bystanders_are_not_named() {
    let outcomes = |bystanders: &str| {
        let mut fixture = on_plane("glider");
        Vec::from_iter(labels(fixture.run(bystanders).float("glider").run("@12,12 F7")).into_iter().take(9))
    };
    assert_eq!(outcomes("@-40,8>-38,8 @-40,-8>-39,-8>-39,-7>-40,-7"), outcomes(""));
}

#[test]
fn return_waits_for_the_search() {
    let mut fixture = on_plane("glider");
    fixture.float("block").run("@12,4").act("F7");
    fixture.run("Return");
    assert_eq!((fixture.message(), fixture.population()), ("Placed the first fit. Stops a glider; moves a block", 9));
    assert_eq!(after(fixture.editor.tab().world(), 500).pattern().population(), 4u8.into());
}

#[test]
fn a_change_of_state_makes_a_cell_young() {
    let mut fixture = Fixture::new();
    fixture.clipboard = "x = 9, y = 1, rule = WireWorld\nBA7C!".into();
    let traces = fixture.run("Ctrl+Shift+O Shift+F11 Space Space Space").editor.tab().shown().traces.clone().unwrap();
    assert_eq!([0, 1, 2, 3, 4, 5].map(|x| traces.picture.state(&Point::new(x, 0))), [3, 2, 1, 1, 1, 4]);
}

#[test]
fn a_flood_on_the_plane_fills_all_that_is_in_sight() {
    let mut fixture = Fixture::new();
    let editor = &fixture.run("Ctrl+Shift+N Shift+F4 @0,0>").editor;
    assert_eq!(*editor.tab().cells(), lifeboard_engine::Pattern::filled(&editor.camera().viewport().rect()));
}
