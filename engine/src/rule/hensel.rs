//! Hensel notation: a letter for each shape that a number of neighbours can take, up to rotation and reflection.
//!
//! See <https://conwaylife.com/wiki/Isotropic_non-totalistic_rule>. A neighbourhood is a byte with north in bit 0,
//! going clockwise.

/// One neighbourhood of each shape, for one to four neighbours. Five to seven are their complements.
const SHAPES: [&[(char, u8)]; 4] = [
    &[('c', 2), ('e', 1)],
    &[('a', 3), ('c', 10), ('e', 5), ('i', 17), ('k', 9), ('n', 34)],
    &[('a', 7), ('c', 42), ('e', 21), ('i', 14), ('j', 13), ('k', 37), ('n', 11), ('q', 35), ('r', 19), ('y', 41)],
    &[
        ('a', 15),
        ('c', 170),
        ('e', 85),
        ('i', 27),
        ('j', 53),
        ('k', 45),
        ('n', 46),
        ('q', 39),
        ('r', 23),
        ('t', 57),
        ('w', 54),
        ('y', 43),
        ('z', 51),
    ],
];

/// For each neighbourhood, whether it gives a live cell.
pub(super) type Outcomes = [bool; 256];

/// The letters for `count` neighbours, in alphabetical order, each with one of its neighbourhoods.
fn shapes(count: u32) -> impl Iterator<Item = (char, u8)> {
    let (shapes, complement) = match count as usize {
        count @ 1..=4 => (SHAPES[count - 1], 0),
        count @ 5..=7 => (SHAPES[7 - count], 0xff),
        _ => (&[][..], 0),
    };
    shapes.iter().map(move |&(letter, shape)| (letter, shape ^ complement))
}

fn orientations(shape: u8) -> impl Iterator<Item = u8> {
    let mirrored = shape.reverse_bits().rotate_left(1);
    (0..4).flat_map(move |turns| [shape.rotate_left(2 * turns), mirrored.rotate_left(2 * turns)])
}

/// Reads a list such as `2-i34q`.
pub(super) fn parse(list: &str) -> Result<Outcomes, String> {
    let mut outcomes = [false; 256];
    let mut symbols = list.chars().peekable();
    while let Some(digit) = symbols.next() {
        let count = digit.to_digit(9).ok_or_else(|| format!("{digit:?} is not a number of neighbours (0 to 8)"))?;
        let except = symbols.next_if_eq(&'-').is_some();
        let mut named = [false; 256];
        while let Some(letter) = symbols.next_if(char::is_ascii_alphabetic) {
            let (_, shape) = shapes(count)
                .find(|&(known, _)| known == letter)
                .ok_or_else(|| format!("Hensel notation has no {count}{letter}"))?;
            orientations(shape).for_each(|neighbours| named[usize::from(neighbours)] = true);
        }
        let lettered = named.contains(&true);
        if except && !lettered {
            return Err(format!("letters must follow {count}-"));
        }
        for neighbours in (0..256usize).filter(|neighbours| neighbours.count_ones() == count) {
            outcomes[neighbours] |= !lettered || named[neighbours] != except;
        }
    }
    Ok(outcomes)
}

/// Writes the canonical list: alphabetical and shortest, without the minus on a tie.
pub(super) fn print(outcomes: &Outcomes) -> String {
    let mut list = String::new();
    for count in 0..=8 {
        let letters = |outcome: bool| -> String {
            shapes(count).filter(|&(_, shape)| outcomes[usize::from(shape)] == outcome).map(|shape| shape.0).collect()
        };
        let (present, absent) = (letters(true), letters(false));
        if present.is_empty() && !outcomes[(1 << count) - 1] {
            continue;
        }
        list += &match absent.len() {
            0 => format!("{count}"),
            missing if missing + 1 < present.len() => format!("{count}-{absent}"),
            _ => format!("{count}{present}"),
        };
    }
    list
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn every_neighbourhood_has_exactly_one_letter() {
        for neighbours in 1..255u8 {
            let holds = |&(_, shape): &(char, u8)| orientations(shape).any(|turned| turned == neighbours);
            assert_eq!(shapes(neighbours.count_ones()).filter(holds).count(), 1, "{neighbours:08b}");
        }
    }
}
