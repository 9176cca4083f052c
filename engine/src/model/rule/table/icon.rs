//! The pictures of states, from `@ICONS`.

use foldhash::HashMap;

/// The largest of the sizes that Golly draws, and that of the icons which are built in.
const SIDE: usize = 31;

/// A square picture of a state.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Icon {
    /// The pixels along a side.
    pub side: usize,
    /// Red, green and blue, row after row. Black is clear.
    pub pixels: Vec<[u8; 3]>,
    /// Whether the pixels are greys that say how much of the state's colour shows.
    pub is_mask: bool,
}

impl Icon {
    /// A mask of the places that `covers` says. Both coordinates run from -1 to 1, rightwards and down.
    fn of_shape(covers: impl Fn(f32, f32) -> bool) -> Self {
        let place = |pixel: usize| (2 * pixel + 1) as f32 / SIDE as f32 - 1.0;
        let pixel = |index: usize| [if covers(place(index % SIDE), place(index / SIDE)) { 255 } else { 0 }; 3];
        Self { side: SIDE, pixels: (0..SIDE * SIDE).map(pixel).collect(), is_mask: true }
    }

    /// An arrow that points along a step to a neighbour.
    pub(super) fn arrow((right, down): (i64, i64)) -> Self {
        let (right, down) = (right as f32, down as f32);
        Self::of_shape(|x, y| {
            let (along, across) = (x * right + y * down, (x * down - y * right).abs());
            if along < 0.0 { across < 0.3 } else { along + across < 0.95 }
        })
    }

    /// The mask of all that this one leaves clear.
    pub(super) fn inverted(self) -> Self {
        Self { pixels: self.pixels.into_iter().map(|pixel| pixel.map(|grey| !grey)).collect(), ..self }
    }
}

/// The colour in a line such as `A c #FF8000`, after its key. Each channel has two digits or four.
fn color(line: &str) -> Option<[u8; 3]> {
    let digits = line.split_once('#')?.1.trim();
    let channel = |index: usize| u8::from_str_radix(digits.get(index * (digits.len() / 3)..)?.get(..2)?, 16).ok();
    Some([channel(0)?, channel(1)?, channel(2)?])
}

/// The icons in the strings of an XPM picture, which has them one below another.
fn from_xpm(strings: &[&str]) -> Option<Vec<Icon>> {
    let (heading, strings) = strings.split_first()?;
    let numbers: Vec<usize> = heading.split_whitespace().map_while(|word| word.parse().ok()).collect();
    let [side @ 1..=SIDE, height, colors, key_length @ 1..=2] = numbers[..] else { return None };
    let (colors, rows) = strings.split_at_checked(colors)?;
    let entry = |line: &&str| Some((line.get(..key_length)?.as_bytes().to_vec(), color(&line[key_length..])?));
    let palette: HashMap<_, _> = colors.iter().map(entry).collect::<Option<_>>()?;
    let is_mask = palette.values().all(|[red, green, blue]| red == green && green == blue);
    let icon = |rows: &[&str]| {
        let keys = rows.iter().flat_map(|row| row.as_bytes().chunks(key_length));
        let pixels: Vec<_> = keys.map(|key| palette.get(key).copied()).collect::<Option<_>>()?;
        (pixels.len() == side * side).then_some(Icon { side, pixels, is_mask })
    };
    rows.get(..height)?.chunks(side).take(u8::MAX.into()).map(icon).collect()
}

/// The icons of the states from 1 on, in the largest size that a rule file has. A set that is damaged is left out.
pub(super) fn parse(text: &str) -> Vec<Icon> {
    // Here `#` begins colours as well as comments.
    let lines = text.lines().map(str::trim).skip_while(|line| !line.starts_with("@ICONS")).skip(1);
    let lines: Vec<_> = lines.take_while(|line| !line.starts_with('@')).collect();
    if lines.contains(&"circles") {
        return vec![Icon::of_shape(|x, y| x.hypot(y) < 0.9)];
    } else if lines.contains(&"diamonds") {
        return vec![Icon::of_shape(|x, y| x.abs() + y.abs() < 0.95)];
    }
    let sets = lines.split(|line| *line == "XPM").filter_map(|lines| {
        from_xpm(&Vec::from_iter(lines.iter().filter_map(|line| line.strip_prefix('"')?.split('"').next())))
    });
    sets.max_by_key(|icons| icons.first().map(|icon| icon.side)).unwrap_or_default()
}

#[cfg(test)]
mod tests {
    use super::*;

    const TWO_SIZES: &str = r#"@ICONS
XPM
"1 1 1 1"
"A c #FFFFFF"
"A"
XPM
/* the larger */
"2 4 2 2"
".. c #000000"
"AB c #FFFF80800000"
"AB.."
"...."
"...."
"..AB"
"#;

    #[test]
    fn the_largest_set_is_taken() {
        let (clear, orange) = ([0; 3], [255, 128, 0]);
        let icon = |pixels: [[u8; 3]; 4]| Icon { side: 2, pixels: pixels.into(), is_mask: false };
        assert_eq!(parse(TWO_SIZES), [icon([orange, clear, clear, clear]), icon([clear, clear, clear, orange])]);
    }

    #[test]
    fn a_set_that_is_cut_off_gives_way_to_a_whole_one() {
        let (first, last) = (TWO_SIZES.find("/*").unwrap(), TWO_SIZES.rfind('B').unwrap());
        for end in first..=last {
            assert_eq!(parse(&TWO_SIZES[..end]), [Icon { side: 1, pixels: vec![[255; 3]], is_mask: true }], "{end}");
        }
    }
}
