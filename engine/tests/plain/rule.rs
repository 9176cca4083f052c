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

/// For a name such as `B3/S2-i34q`: whether each neighbourhood gives birth, and whether it lets a cell survive.
pub(crate) fn table(name: &str) -> [[bool; 256]; 2] {
    static LETTER_OF: std::sync::LazyLock<[Option<char>; 256]> = std::sync::LazyLock::new(letters);
    let (births, survivals) = name.strip_prefix('B').unwrap().split_once("/S").unwrap();
    [births, survivals].map(|list| {
        std::array::from_fn(|neighbours| {
            let count = char::from(b'0' + neighbours.count_ones() as u8);
            let Some((_, rest)) = list.split_once(count) else { return false };
            let named = rest.split(char::is_numeric).next().unwrap();
            let is_named = LETTER_OF[neighbours].is_some_and(|letter| named.contains(letter));
            named.is_empty() || is_named != named.starts_with('-')
        })
    })
}
