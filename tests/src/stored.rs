//! A file of each version of our own formats must open, whole, for good. The fixtures are never changed.

use insta::assert_snapshot;
use lifeboard_formats::store::{SearchResult, Workspace};

use crate::shell::Shell;

#[test]
fn unsettled_soups_come_in_order_however_they_were_stored() {
    let stored = include_str!("../fixtures/search-2.ron").replace("unsettled: [", "unsettled: [12, 3,");
    assert_eq!(SearchResult::read(stored.as_bytes()).unwrap().0[0].unsettled, [3, 9, 12]);
}

#[test]
fn a_later_version_is_refused() {
    let error = Workspace::read(&b"Workspace(version: 2, drawers: [])"[..]).unwrap_err();
    assert_snapshot!(error, @"this file has version 2, and this Lifeboard knows only 1; a newer one can read it");
}

#[test]
fn the_example_workspace_holds_the_editors_samples() {
    assert_eq!(include_str!("../../examples/LIFE.DAT"), include_str!("../../gui/src/editor/storage/samples.ron"));
}

#[test]
fn a_search_result_is_packed_if_its_name_says_so() {
    let shell = Shell::new();
    shell.execute("life merge fixtures/search-1.ron -o ~/haul.ron.gz", b"");
    assert!(std::fs::read(shell.path("haul.ron.gz")).unwrap().starts_with(&[0x1f, 0x8b]));
    assert_eq!(
        SearchResult::load(shell.path("haul.ron.gz")).unwrap(),
        SearchResult::load("fixtures/search-1.ron").unwrap()
    );
}
