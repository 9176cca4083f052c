//! Reads a rule's name with nothing of the engine's, so that a fault in the engine's tables cannot hide.

/// One neighbourhood for each letter of Hensel notation, under its name.
const LETTERS: &str = "
1c  1e
..O .O.
.+. .+.
... ...
2a  2c  2e  2i  2k  2n
.OO ..O .O. .O. .O. ..O
.+. .+. .+O .+. .+. .+.
... ..O ... .O. ..O O..
3a  3c  3e  3i  3j  3k  3n  3q  3r  3y
.OO ..O .O. ..O .O. .O. .OO .OO .OO .O.
.+O .+. .+O .+O .+O .+O .+. .+. .+. .+.
... O.O .O. ..O ..O O.. ..O O.. .O. O.O
4a  4c  4e  4i  4j  4k  4n  4q  4r  4t  4w  4y  4z
.OO O.O .O. .OO .O. .O. ..O .OO .OO .O. ..O .OO .OO
.+O .+. O+O .+. .+O .+O .+O .+O .+O .+. .+O .+. .+.
..O O.O .O. .OO OO. O.O O.O O.. .O. OOO OO. O.O OO.
5a  5c  5e  5i  5j  5k  5n  5q  5r  5y
..O .OO OOO .OO .OO .OO .O. .OO .OO .OO
.+O O+O .+. .+O .+O O+. .+O .+O .+. O+.
OOO .O. O.O .OO O.O O.O OOO OO. OOO .OO
6a  6c  6e  6i  6k  6n
.OO .OO OOO OOO .OO .OO
.+O O+O .+O .+. O+O O+O
OOO .OO O.O OOO O.O OO.
7c  7e
.OO OOO
O+O .+O
OOO OOO";

/// North first, then clockwise.
pub(crate) const DIRECTIONS: [(i64, i64); 8] = [(0, -1), (1, -1), (1, 0), (1, 1), (0, 1), (-1, 1), (-1, 0), (-1, -1)];

/// The letter of each neighbourhood, whose bits follow [`DIRECTIONS`]. Those of 0 and 8 cells have none.
fn letters() -> [Option<char>; 256] {
    let mut letters = [None; 256];
    let lines: Vec<&[u8]> = LETTERS.lines().skip(1).map(str::as_bytes).collect();
    for block in lines.chunks(4) {
        for left in (0..block[0].len()).step_by(4) {
            let alive = |x: i64, y: i64| block[(y + 2) as usize][left + (x + 1) as usize] == b'O';
            for (sign_x, sign_y, swap) in (0..8).map(|turn| (1 - (turn & 2), 1 - 2 * (turn & 1), turn >= 4)) {
                let turned = DIRECTIONS
                    .map(|(x, y)| if swap { alive(sign_y * y, sign_x * x) } else { alive(sign_x * x, sign_y * y) });
                let neighbours: usize = (0..8).filter(|&bit| turned[bit]).map(|bit| 1 << bit).sum();
                letters[neighbours] = Some(char::from(block[0][left + 1]));
            }
        }
    }
    letters
}

/// Whether each neighbourhood gives birth, and whether it lets a cell survive.
pub(crate) type Table = [[bool; 256]; 2];

/// The number whose bits are these cells, the highest first.
fn number(cells: &str, alive: bool, neighbours: usize) -> usize {
    let bit = |name: &str| match ["N", "NE", "E", "SE", "S", "SW", "W", "NW"].iter().position(|&known| known == name) {
        Some(direction) => (neighbours >> direction) & 1,
        None => usize::from(alive),
    };
    cells.split(' ').fold(0, |number, name| 2 * number + bit(name))
}

/// The letter of the live cells of a ring of six, which goes by the gaps between the fewer of the live and the dead.
fn hexagonal_letter(ring: usize) -> Option<char> {
    let fewer: Vec<_> = (0..6).filter(|bit| ((ring >> bit) & 1 != 0) == (ring.count_ones() <= 3)).collect();
    let mut gaps: Vec<_> = (0..fewer.len()).map(|at| (fewer[(at + 1) % fewer.len()] + 6 - fewer[at]) % 6).collect();
    gaps.sort_unstable();
    match gaps[..] {
        [1, 5] | [1, 1, 4] => Some('o'),
        [2, 4] | [1, 2, 3] => Some('m'),
        [3, 3] | [2, 2, 2] => Some('p'),
        _ => None,
    }
}

fn in_lists(name: &str, alive: bool, neighbours: usize) -> bool {
    static LETTER_OF: std::sync::LazyLock<[Option<char>; 256]> = std::sync::LazyLock::new(letters);
    let (births, survivals) = name.trim_end_matches(['H', 'V']).strip_prefix('B').unwrap().split_once("/S").unwrap();
    let ring = number("N E SE S W NW", alive, neighbours);
    let (count, letter) = match name.chars().last() {
        Some('H') => (ring.count_ones(), hexagonal_letter(ring)),
        Some('V') => (number("N E S W", alive, neighbours).count_ones(), None),
        _ => (neighbours.count_ones(), LETTER_OF[neighbours]),
    };
    let list = if alive { survivals } else { births };
    let Some((_, rest)) = list.split_once(char::from(b'0' + count as u8)) else { return false };
    let named = rest.split(char::is_numeric).next().unwrap();
    named.is_empty() || letter.is_some_and(|letter| named.contains(letter)) != named.starts_with('-')
}

fn in_map(digits: &str, hexagon: &str, alive: bool, neighbours: usize) -> bool {
    let cells = match digits.len() {
        86 => "NW N NE W C E SW S SE",
        22 => hexagon,
        _ => "N W C E S",
    };
    let index = number(cells, alive, neighbours);
    let mut alphabet = ('A'..='Z').chain('a'..='z').chain('0'..='9').chain(['+', '/']);
    let digit = alphabet.position(|mark| mark == char::from(digits.as_bytes()[index / 6])).unwrap();
    (digit >> (5 - index % 6)) & 1 != 0
}

/// For a name such as `B3/S2-i34q`, `B2o/S2m34H`, `MAPARYXfg` or `W110`.
pub(crate) fn table(name: &str) -> Table {
    table_with(name, "S SE W C E NW N")
}

/// The same, where `hexagon` is the order of the cells in a hexagonal MAP.
pub(crate) fn table_with(name: &str, hexagon: &str) -> Table {
    let lives = |alive, neighbours| match (name.strip_prefix("MAP"), name.strip_prefix('W')) {
        (Some(digits), _) => in_map(digits, hexagon, alive, neighbours),
        (_, Some(code)) => alive || (code.parse::<u8>().unwrap() >> number("NW N NE", alive, neighbours)) & 1 != 0,
        _ => in_lists(name, alive, neighbours),
    };
    [false, true].map(|alive| std::array::from_fn(|neighbours| lives(alive, neighbours)))
}

/// One of Wolfram's rules, along a single row.
pub(crate) fn one_dimensional(code: &str) -> Table {
    let lives = |alive, neighbours| (code.parse::<u8>().unwrap() >> number("W C E", alive, neighbours)) & 1 != 0;
    [false, true].map(|alive| std::array::from_fn(|neighbours| lives(alive, neighbours)))
}
