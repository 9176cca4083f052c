//! The scripts for LifeViewer in a pattern's comments, between `[[` and `]]`. Only numbers and text are taken from them.

use lifeboard_engine::Point;

const MAX_LABELS: usize = 1000;
const MAX_LABEL_LENGTH: usize = 200;
/// After one of these words, the camera and the speed are those of a later time or of another place.
const WAYPOINTS: [&str; 3] = ["T", "PAUSE", "POI"];

#[derive(Debug, Default, PartialEq)]
pub(super) struct Script {
    /// The pixels to a cell.
    pub(super) zoom: Option<f64>,
    /// Where to look, from the middle of the pattern.
    pub(super) offset: Option<[f64; 2]>,
    /// The steps in a second, and the generations in a step.
    pub(super) rate: Option<f64>,
    pub(super) step: Option<f64>,
    /// Each at a cell from the pattern's top-left.
    pub(super) labels: Vec<(Point, String)>,
}

enum Token<'a> {
    Word(&'a str),
    Text(&'a str),
}

/// The pieces of a text that lie outside scripts, each with the script that follows it.
fn pieces(mut text: &str) -> Vec<(&str, &str)> {
    let mut pieces = Vec::new();
    while let Some((start, _)) =
        text.match_indices("[[").find(|(at, _)| text[at + 2..].starts_with(char::is_whitespace))
        && let Some((script, rest)) = text[start + 2..].split_once("]]")
    {
        pieces.push((&text[..start], script));
        text = rest;
    }
    pieces.push((text, ""));
    pieces
}

pub(super) fn without_scripts(text: &str) -> String {
    pieces(text).into_iter().map(|(prose, _)| prose).collect()
}

fn tokens(script: &str) -> impl Iterator<Item = Token<'_>> {
    script.split('"').enumerate().flat_map(|(index, part)| match index % 2 {
        0 => part.split_whitespace().map(Token::Word).collect(),
        _ => vec![Token::Text(part)],
    })
}

fn number(token: Option<&Token>) -> Option<f64> {
    let Token::Word(word) = token? else { return None };
    word.parse().ok().filter(|number: &f64| number.is_finite())
}

/// The label in the tokens after `LABEL`: a column, a row, up to three zooms, perhaps `FIXED`, and a text.
fn label(tokens: &[Token]) -> Option<(Point, String)> {
    let [x, y] = [number(tokens.first())?, number(tokens.get(1))?].map(|at| at.floor() as i64);
    let text = tokens.iter().take(7).find_map(|token| if let Token::Text(text) = token { Some(text) } else { None })?;
    let text = text.replace(char::is_control, " ").replace("\\n", "\n");
    Some((Point::new(x, y), text.chars().take(MAX_LABEL_LENGTH).collect()))
}

impl Script {
    pub(super) fn of(comments: &[String]) -> Self {
        let text = comments.join("\n");
        let tokens = Vec::from_iter(pieces(&text).into_iter().flat_map(|(_, script)| tokens(script)));
        let (mut script, mut is_first_view) = (Self::default(), true);
        for (index, token) in tokens.iter().enumerate() {
            let Token::Word(word) = token else { continue };
            is_first_view &= !WAYPOINTS.contains(word);
            match (*word, number(tokens.get(index + 1)).filter(|_| is_first_view)) {
                ("LABEL", _) if script.labels.len() < MAX_LABELS => script.labels.extend(label(&tokens[index + 1..])),
                // A negative zoom is that many cells to a pixel.
                ("ZOOM" | "Z", Some(zoom)) if zoom != 0.0 => {
                    script.zoom = Some(if zoom < 0.0 { -1.0 / zoom } else { zoom })
                }
                ("X", Some(x)) => script.offset.get_or_insert_default()[0] = x,
                ("Y", Some(y)) => script.offset.get_or_insert_default()[1] = y,
                ("GPS", Some(rate)) => script.rate = Some(rate),
                ("STEP", Some(step)) => script.step = Some(step),
                _ => {}
            }
        }
        script
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn only_the_first_view_and_the_labels_are_taken() {
        let comments = [
            "Set ZOOM 2 to see it. [[",
            "THEME Blues ZOOM -4 Y 7.5",
            r#"GPS 20 STEP NaN ]] X 9 [[ LABEL 3 -4 8 FIXED "X 1\nb" T 100 ZOOM 30 LABEL 0 0 4 "c" LABEL 1 ]]"#,
        ];
        let labels = vec![(Point::new(3, -4), "X 1\nb".into()), (Point::new(0, 0), "c".into())];
        let expected = Script { zoom: Some(0.25), offset: Some([0.0, 7.5]), rate: Some(20.0), step: None, labels };
        assert_eq!(Script::of(&comments.map(String::from)), expected);
    }
}
