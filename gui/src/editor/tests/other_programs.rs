//! What users of Golly and LifeViewer bring along.

use std::fs;

use super::*;

const POST: &str = "Two finds:\n[code]x = 3, y = 1, rule = B3/S23\n3o![/code]\nand\n[code]#N Square\nx = 2, y = 2\n2o$2o!\n[/code]\n\
    [code]x = 1, y = 1, rule = NoSuchRule\no![/code]\n";

#[test]
fn a_post_opens_each_pattern_in_a_tab() {
    let (mut from_file, mut pasted) = (Fixture::new(), Fixture::new());
    fs::write(from_file.path("post.txt"), POST).unwrap();
    from_file.open(&from_file.path("post.txt"));
    pasted.clipboard = POST.into();
    pasted.run("Ctrl+Shift+O");
    for (fixture, first) in [(from_file, "post 1"), (pasted, "Pattern 1")] {
        let tabs = fixture.editor.tabs().into_iter().map(|tab| fixture.editor.storage().name(tab));
        assert_eq!((Vec::from_iter(tabs), fixture.population()), (vec![first.into(), "Square".into()], 3));
        assert!(fixture.message().starts_with("Opened 2 of its patterns, but pattern 3 cannot be read"));
        // Saving one of them must not replace the post.
        assert_eq!(fixture.editor.storage().path(fixture.editor.tab()), None);
    }
}

#[test]
fn a_post_that_is_open_is_not_opened_again() {
    let mut fixture = Fixture::new();
    fs::write(fixture.path("post.txt"), POST).unwrap();
    (0..2).for_each(|_| fixture.open(&fixture.path("post.txt")));
    assert_eq!(fixture.editor.tabs().len(), 2);
}

#[test]
fn a_script_for_lifeviewer_sets_the_view_the_speed_and_labels() {
    let mut fixture = Fixture::new();
    fixture.clipboard = "x = 3, y = 1\n3o!\n#C [[ ZOOM 7 X 10 Y -5 GPS 12 STEP 3 LABEL 2 -4 8 \"Here\" ]]".into();
    let editor = &fixture.run("Ctrl+Shift+O").editor;
    let middle = editor.camera().cell_from_screen(editor.camera().screen().map(|pixels| pixels / 2.0));
    assert_eq!((editor.camera().square(), middle), (7, Point::new(11, -5)));
    assert_eq!(editor.playback().speed().to_string(), "12 × 3 per s");
    assert_eq!(editor.tab().labels, [(Point::new(2, -4), "Here".into())]);
}

#[test]
fn a_folder_keeps_its_subfolders_and_has_the_present_rule_first() {
    let mut fixture = Fixture::new();
    let root = fixture.path("mine");
    for (name, rule) in
        [("a/b/deep.rle", "Life"), ("a/one.rle", "23/3"), ("top.rle", "B3/S23"), ("z/wire.rle", "WireWorld")]
    {
        fs::create_dir_all(root.join(name).parent().unwrap()).unwrap();
        fs::write(root.join(name), format!("x = 1, y = 1, rule = {rule}\no!")).unwrap();
    }
    fixture.send(Action::Browse(Some(root.clone())));
    let names = |query, rule: &str, place| {
        let found = fixture.editor.library().search(query, &rule.parse().unwrap(), &root.join(place));
        Vec::from_iter(found.iter().map(library::Item::name)).join(" ")
    };
    assert_eq!(names("", "LifeHistory", ""), "a top.rle z");
    assert_eq!(names("", "WireWorld", ""), "z a top.rle");
    assert_eq!(names("", "Life", "a"), "b one.rle");
    assert_eq!(names("deep", "Life", ""), "deep.rle");
}
