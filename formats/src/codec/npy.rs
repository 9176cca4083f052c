//! NumPy's array: <https://numpy.org/doc/stable/reference/generated/numpy.lib.format.html>.
//!
//! A signature and a length are followed by a header such as
//! `{'descr': '|u1', 'fortran_order': False, 'shape': (5, 7), }`, and that by the bare numbers.

use std::io::{self, BufRead, BufWriter, Write};

use lifeboard_engine::model::PatternBuilder;
use lifeboard_engine::system::ensure_memory;
use lifeboard_engine::{Count, Pattern, Rect, Rule, Size, Topology, Transform, World};

use super::found::Found;
use super::size::{check_rect, checked_extent};
use crate::document::Document;
use crate::document::form::Form;
use crate::error::{Error, ErrorKind, Remedy, quoted};
use crate::format::Format;
use crate::limits;

const SIGNATURE: &[u8] = b"\x93NUMPY";
/// The numbers begin at a multiple of this.
const ALIGNMENT: usize = 64;
/// The numbers that are read at a time.
const CHUNK: usize = 1 << 16;

pub(crate) fn is_array(start: &[u8]) -> bool {
    start.starts_with(SIGNATURE)
}

/// How a number is stored, as in `<i8`.
#[derive(Clone, Copy)]
struct DataType {
    is_big_endian: bool,
    kind: u8,
    bytes: usize,
}

impl DataType {
    fn of(name: &str) -> Option<Self> {
        let &[order @ (b'<' | b'>' | b'|'), kind, digit] = name.as_bytes() else { return None };
        let is_known =
            matches!((kind, digit), (b'b', b'1') | (b'u' | b'i', b'1' | b'2' | b'4' | b'8') | (b'f', b'4' | b'8'));
        is_known.then(|| Self { is_big_endian: order == b'>', kind, bytes: usize::from(digit - b'0') })
    }

    /// Turns numbers into states, and gives how many come before the first that is no whole number from 0 to 255.
    fn decode(self, bytes: &[u8], states: &mut [u8]) -> usize {
        if self.bytes == 1 {
            states.copy_from_slice(bytes);
            return if self.kind == b'i' {
                bytes.iter().take_while(|&&byte| byte as i8 >= 0).count()
            } else {
                bytes.len()
            };
        }
        let values = bytes.chunks_exact(self.bytes).map(|bytes| self.value(bytes));
        let is_whole = |(state, value): (&mut u8, f64)| {
            *state = value as u8;
            f64::from(*state) == value
        };
        states.iter_mut().zip(values).map(is_whole).take_while(|&is_whole| is_whole).count()
    }

    fn value(self, bytes: &[u8]) -> f64 {
        let add = |bits: u64, &byte: &u8| bits << 8 | u64::from(byte);
        let bits = if self.is_big_endian { bytes.iter().fold(0, add) } else { bytes.iter().rfold(0, add) };
        let unused = 64 - 8 * self.bytes;
        match (self.kind, self.bytes) {
            (b'f', 4) => f32::from_bits(bits as u32).into(),
            (b'f', _) => f64::from_bits(bits),
            (b'i', _) => ((bits << unused) as i64 >> unused) as f64,
            _ => bits as f64,
        }
    }
}

struct Header {
    data_type: DataType,
    is_by_columns: bool,
    /// The number of boards, if it has three dimensions.
    boards: Option<u64>,
    size: Size,
}

fn fill(source: &mut impl BufRead, bytes: &mut [u8]) -> Result<(), Error> {
    source.read_exact(bytes).map_err(|error| match error.kind() {
        io::ErrorKind::UnexpectedEof => Error::malformed("the NumPy array is cut off"),
        _ => error.into(),
    })
}

impl Header {
    fn read(source: &mut impl BufRead) -> Result<Self, Error> {
        let damaged = || Error::malformed("the header of the NumPy array is damaged");
        let (mut start, mut length) = ([0; SIGNATURE.len() + 2], [0; 4]);
        fill(source, &mut start)?;
        fill(source, &mut length[..if start[SIGNATURE.len()] == 1 { 2 } else { 4 }])?;
        let mut text = vec![0; u16::try_from(u32::from_le_bytes(length)).map_err(|_| damaged())?.into()];
        fill(source, &mut text)?;

        let text = String::from_utf8_lossy(&text).replace([' ', '\'', '"'], "");
        let value = |key: &str, ends: &[char]| {
            text.split_once(key).and_then(|(_, rest)| rest.split(ends).next()).ok_or_else(damaged)
        };
        let name = value("descr:", &[',', '}'])?;
        let data_type = DataType::of(name).ok_or_else(|| {
            let cause = format!(
                "the array has the type {}, where bool, an integer, float32 or float64 should be",
                quoted(name)
            );
            Error::new(ErrorKind::Unsupported, cause)
        })?;
        let is_by_columns = value("fortran_order:", &[',', '}'])?.to_lowercase().parse().map_err(|_| damaged())?;
        let shape = value("shape:(", &[')'])?.split_terminator(',').map(str::parse).collect::<Result<Vec<u64>, _>>();
        let (boards, rows, columns) = match shape.map_err(|_| damaged())?[..] {
            [rows, columns] => (None, rows, columns),
            [boards, rows, columns] => (Some(boards), rows, columns),
            ref lengths => {
                let cause = format!("a board has 2 dimensions, and the array has {}", lengths.len());
                return Err(Error::new(ErrorKind::Unsupported, cause));
            }
        };
        Ok(Self { data_type, is_by_columns, boards, size: Size::new(columns, rows)? })
    }

    fn shape(&self) -> Vec<u64> {
        self.boards.into_iter().chain([self.size.height(), self.size.width()]).collect()
    }

    /// The index of the number that is stored after so many others.
    fn index(&self, mut position: u64) -> Vec<u64> {
        let mut index = self.shape();
        let mut take = |length: &mut u64| (*length, position) = (position % *length, position / *length);
        if self.is_by_columns {
            index.iter_mut().for_each(take)
        } else {
            index.iter_mut().rev().for_each(&mut take)
        }
        index
    }
}

/// Reads the numbers of an array as the states of a rule, in the order in which they are stored.
struct States<'a, R> {
    source: R,
    header: &'a Header,
    rule: &'a Rule,
    position: u64,
    /// The first number that is not 0. Pictures have 255 where boards have 1, but no array has both.
    alive: Option<u8>,
    bytes: Vec<u8>,
}

impl<'a, R: BufRead> States<'a, R> {
    fn new(source: R, header: &'a Header, rule: &'a Rule) -> Self {
        Self { source, header, rule, position: 0, alive: None, bytes: Vec::new() }
    }

    fn is_bright(&self) -> bool {
        self.alive == Some(u8::MAX) && self.rule.states() == 2
    }

    fn refusal(&self, offset: usize) -> Error {
        let (data_type, rule) = (self.header.data_type, self.rule);
        let value = data_type.value(&self.bytes[offset * data_type.bytes..][..data_type.bytes]);
        let has = format!("the array has {value} at {:?}", self.header.index(self.position + offset as u64));
        let error = Error::malformed(match self.is_bright() {
            true => format!("{has}, where 0 or 255 should be"),
            false => format!("{has}, but {rule} has only the states 0 to {}", rule.highest_state()),
        });
        error.with_remedy((f64::from(value as u8) == value).then_some(Remedy::ChooseRule))
    }

    fn read(&mut self, states: &mut [u8]) -> Result<(), Error> {
        for states in states.chunks_mut(CHUNK) {
            self.bytes.resize(states.len() * self.header.data_type.bytes, 0);
            fill(&mut self.source, &mut self.bytes)?;
            let whole = self.header.data_type.decode(&self.bytes, states);
            let states = &mut states[..whole];
            self.alive = self.alive.or_else(|| states.iter().copied().find(|&state| state != 0));
            // With 255 for alive, adding 1 leaves 0 or 1.
            let (bias, highest) = (u8::from(self.is_bright()), self.rule.highest_state());
            let is_wrong = |state: &u8| state.wrapping_add(bias) > highest;
            if states.iter().fold(false, |any, state| any | is_wrong(state))
                || whole * self.header.data_type.bytes < self.bytes.len()
            {
                return Err(self.refusal(states.iter().position(is_wrong).unwrap_or(whole)));
            } else if self.is_bright() {
                states.iter_mut().for_each(|state| *state &= 1);
            }
            self.position += whole as u64;
        }
        Ok(())
    }

    /// Gives whether the live cells were 255.
    fn finish(mut self) -> Result<bool, Error> {
        match self.source.fill_buf()?.is_empty() {
            true => Ok(self.is_bright()),
            false => Err(Error::malformed(format!(
                "the size is given as {}, but the array goes on past that",
                self.header.size
            ))),
        }
    }
}

pub(crate) fn read(mut source: impl BufRead, found: &mut Found) -> Result<Pattern, Error> {
    let (header, rule) = (Header::read(&mut source)?, found.rule()?);
    let Header { is_by_columns, size, .. } = header;
    if let Some(boards) = header.boards.filter(|&boards| boards != 1) {
        let cause = format!(
            "the array has the shape ({boards}, {}, {}); save one frame or channel by itself",
            size.height(),
            size.width()
        );
        return Err(Error::new(ErrorKind::Unsupported, cause));
    }
    let (mut states, stored) =
        (States::new(source, &header, &rule), if is_by_columns { size.transposed() } else { size });
    let (mut builder, mut piece) = (PatternBuilder::default(), Vec::new());
    for (y, x) in (0..stored.height()).flat_map(|y| (0..stored.width()).step_by(CHUNK).map(move |x| (y, x))) {
        piece.resize((stored.width() - x).min(CHUNK as u64) as usize, 0);
        states.read(&mut piece)?;
        builder.add_states(x as i64, y as i64, &piece)?;
    }
    found.topology = Topology::Bounded(size);
    found.form = states.finish()?.then(Form::bright_array);
    let states = builder.build();
    Ok(if is_by_columns { states.transform(Transform::FlipDiagonal) } else { states })
}

/// A NumPy array of three dimensions: boards of one size, each row after row.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Boards {
    /// That of each board.
    pub size: Size,
    /// A byte for each cell.
    pub states: Vec<u8>,
    /// Whether the live cells were 255, as in pictures.
    pub is_bright: bool,
}

impl Boards {
    /// The number of boards, if the start of a file is that of such an array.
    pub fn count_in(mut start: impl BufRead) -> Option<u64> {
        start.fill_buf().is_ok_and(is_array).then(|| Header::read(&mut start).ok()?.boards)?
    }

    /// Reads an array whose numbers are states of a rule.
    pub fn read(mut source: impl BufRead, rule: &Rule) -> Result<Self, Error> {
        let header = Header::read(&mut source)?;
        let (size, count) = (header.size, header.boards.unwrap_or(1));
        let length = check_array(&[count], size)? as usize;
        let (mut reader, mut states) = (States::new(source, &header, rule), Vec::new());
        // It grows as the numbers come, so that a header alone takes no memory.
        while states.len() < length {
            let (start, more) = (states.len(), CHUNK.min(length - states.len()));
            states.try_reserve(more).map_err(|_| Error::too_large("the array does not fit in memory"))?;
            states.resize(start + more, 0);
            reader.read(&mut states[start..])?;
        }
        if header.is_by_columns {
            let (height, width, count) = (size.height() as usize, size.width() as usize, count as usize);
            let stored = |at: usize| at / (width * height) + count * (at / width % height + height * (at % width));
            ensure_memory(length as u64)?;
            states = (0..length).map(|at| states[stored(at)]).collect();
        }
        Ok(Self { size, states, is_bright: reader.finish()? })
    }

    /// Begins an array of boards with these further dimensions before theirs. The bytes of the cells must follow.
    pub fn write_header(leading: &[u64], size: Size, mut out: impl Write) -> Result<(), Error> {
        check_array(leading, size)?;
        let shape = leading.iter().copied().chain([size.height(), size.width()]).map(|length| length.to_string());
        Ok(write_header(&Vec::from_iter(shape).join(", "), &mut out)?)
    }
}

/// The cells in an array of boards, unless they are past the limit.
fn check_array(leading: &[u64], size: Size) -> Result<u64, Error> {
    let cells = leading.iter().try_fold(size.width() * size.height(), |cells, &length| cells.checked_mul(length));
    cells
        .filter(|&cells| cells <= limits::MAX_OUTPUT_BYTES)
        .ok_or_else(|| Error::too_large("the array is over the limit of 8 GiB"))
}

fn write_header(shape: &str, out: &mut impl Write) -> io::Result<()> {
    let text = format!("{{'descr': '|u1', 'fortran_order': False, 'shape': ({shape}), }}");
    let before = SIGNATURE.len() + 4;
    let length = (before + text.len() + 1).next_multiple_of(ALIGNMENT) - before;
    out.write_all(&[SIGNATURE, &[1, 0], &(length as u16).to_le_bytes()].concat())?;
    writeln!(out, "{text:0$}", length - 1)
}

pub(crate) fn write(document: &Document, out: &mut impl Write) -> Result<(), Error> {
    let world = &document.world;
    let is_bright = document.form_in(Format::Npy).is_some() && world.rule().states() == 2;
    let states = if is_bright { &world.pattern().in_state(u8::MAX) } else { world.pattern() };
    let rect = checked_extent(world, Format::Npy)?;
    write_header(&format!("{}, {}", rect.height, rect.width), out)?;
    states.for_each_row(&rect, |row| Ok(out.write_all(row)?))
}

/// Writes one NumPy array of frames, rows and columns. `next` is asked for each frame, whose cells in `window` are
/// written.
pub fn write_array(
    frames: u64,
    window: &Rect,
    mut next: impl FnMut() -> Result<World, Error>,
    out: impl Write,
) -> Result<(), Error> {
    if &(&window.width * &window.height) * &Count::from(frames) > limits::MAX_OUTPUT_BYTES.into() {
        let frames = format!("{frames} frames of {}x{}", window.width, window.height);
        return Err(Error::too_large(format!(
            "{frames} would be over the limit of 8 GiB; write fewer, or a smaller window"
        )));
    }
    check_rect(window, Format::Npy)?;
    let mut out = BufWriter::new(out);
    write_header(&format!("{frames}, {}, {}", window.height, window.width), &mut out)?;
    for _ in 0..frames {
        let frame = next()?;
        let cells = match frame.background() && frame.rule().states() == 2 {
            true => Pattern::filled(window) - frame.pattern(),
            false => frame.pattern().clone(),
        };
        cells.for_each_row(window, |row| out.write_all(row).map_err(Error::from))?;
    }
    Ok(out.flush()?)
}
