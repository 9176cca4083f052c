//! The rules that are known by name.

pub(super) const NAMED: [(&str, &str); 14] = [
    ("Life", "B3/S23"),
    ("HighLife", "B36/S23"),
    ("Seeds", "B2/S"),
    ("Day and Night", "B3678/S34678"),
    ("Life without Death", "B3/S012345678"),
    ("2x2", "B36/S125"),
    ("34 Life", "B34/S34"),
    ("Diamoeba", "B35678/S5678"),
    ("DryLife", "B37/S23"),
    ("Maze", "B3/S12345"),
    ("Morley", "B368/S245"),
    ("Replicator", "B1357/S1357"),
    ("tlife", "B3/S2-i34q"),
    ("Just Friends", "B2-a/S12"),
];

/// The notation behind a name, whatever its case, spaces and punctuation.
pub(super) fn notation_for(name: &str) -> Option<&'static str> {
    let key = |name: &str| name.to_lowercase().replace('&', "and").replace([' ', '_', '-', '\''], "");
    let name = key(name);
    let name = if ["conway", "conwaylife", "conwayslife"].contains(&name.as_str()) { "life" } else { &name };
    NAMED.iter().find(|(known, _)| key(known) == name).map(|(_, notation)| *notation)
}
