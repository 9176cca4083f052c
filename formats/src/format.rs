//! The pattern formats and their names.

use std::path::Path;
use std::str::FromStr;

use strum::{Display, IntoStaticStr, VariantArray};

use crate::error::{Error, ErrorKind, quoted};

/// A pattern format.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Display, IntoStaticStr, VariantArray)]
#[strum(serialize_all = "lowercase")]
pub enum Format {
    /// Rows of `0` and `1`: a board with dead edges.
    Grid,
    /// Rows of `@` and `.`: a board with dead edges.
    Board,
    /// Run-length encoding, with Golly's extensions.
    Rle,
    /// Plaintext: rows of `O` and `.` under `!` comments.
    Cells,
    /// Life 1.05: blocks of `*` and `.`.
    Life105,
    /// Life 1.06: a list of coordinates.
    Life106,
    /// Golly's macrocell format: a quadtree with shared nodes.
    #[strum(to_string = "mc")]
    Macrocell,
    /// Catagolue's code for a still life, oscillator or spaceship.
    Apgcode,
    /// Rows of states between commas: a board with dead edges.
    Csv,
    /// A list of rows, each a list of states.
    Json,
    /// Netpbm's plain bitmap.
    Pbm,
    /// NumPy's array of `uint8`, by rows and columns: a board with dead edges.
    Npy,
}

impl Format {
    /// Every format.
    pub const ALL: &[Self] = Self::VARIANTS;

    /// The short name, such as `rle`, which [`Format::from_str`] reads.
    pub fn name(self) -> &'static str {
        self.into()
    }

    /// The usual file extension, without its dot.
    pub fn extension(self) -> &'static str {
        match self {
            Self::Grid => "txt",
            Self::Life105 => "lif",
            Self::Life106 => "life",
            _ => self.name(),
        }
    }

    /// Whether it lists every cell of a rectangle, the dead ones too, and says nothing of where that lies.
    pub fn is_rectangle(self) -> bool {
        !matches!(self, Self::Rle | Self::Life105 | Self::Life106 | Self::Macrocell | Self::Apgcode)
    }

    /// Whether it is a board with dead edges, and holds the cells that are really alive even under B0.
    pub fn is_table(self) -> bool {
        self.is_rectangle() && self != Self::Cells
    }

    /// The format that a file name asks for. A final `.gz` is passed over. Reading goes by content and not by this.
    pub fn from_path(path: impl AsRef<Path>) -> Option<Self> {
        let path = path.as_ref();
        let path = if is_gzip(path) { Path::new(path.file_stem()?) } else { path };
        let extension = path.extension()?;
        let fits = |format: &Self| {
            [format.extension(), format.name()].iter().any(|known| extension.eq_ignore_ascii_case(known))
        };
        Self::ALL.iter().copied().find(fits)
    }
}

pub(crate) fn is_gzip(path: &Path) -> bool {
    path.extension().is_some_and(|extension| extension.eq_ignore_ascii_case("gz"))
}

impl FromStr for Format {
    type Err = Error;

    fn from_str(name: &str) -> Result<Self, Error> {
        let format = Self::ALL.iter().copied().find(|format| format.name().eq_ignore_ascii_case(name));
        format.ok_or_else(|| Error::new(ErrorKind::Unrecognized, format!("there is no format {}", quoted(name))))
    }
}
