//! NumPy's array: <https://numpy.org/doc/stable/reference/generated/numpy.lib.format.html>.
//!
//! A signature and a length are followed by a header such as
//! `{'descr': '|u1', 'fortran_order': False, 'shape': (5, 7), }`, and that by the bare numbers.

use std::io::{self, BufRead, BufWriter, Write};

use lifeboard_engine::model::PatternBuilder;
use lifeboard_engine::{Count, Pattern, Rect, Size, Topology, Transform, World};

use super::found::Found;
use super::size::{check_rect, checked_extent};
use crate::document::Document;
use crate::document::form::Form;
use crate::error::{Error, ErrorKind, Remedy, quoted};
use crate::format::Format;
use crate::limits;
use crate::text::row::Row;

const SIGNATURE: &[u8] = b"\x93NUMPY";
/// The numbers begin at a multiple of this.
const ALIGNMENT: usize = 64;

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
        let cause = match shape.map_err(|_| damaged())?[..] {
            [rows, columns] | [1, rows, columns] => {
                return Ok(Self { data_type, is_by_columns, size: Size::new(columns, rows)? });
            }
            [a, b, c] => format!("the array has the shape ({a}, {b}, {c}); save one frame or channel by itself"),
            ref lengths => format!("a board has 2 dimensions, and the array has {}", lengths.len()),
        };
        Err(Error::new(ErrorKind::Unsupported, cause))
    }
}

pub(crate) fn read(mut source: impl BufRead, found: &mut Found) -> Result<Pattern, Error> {
    let Header { data_type, is_by_columns, size } = Header::read(&mut source)?;
    let (rule, stored) = (found.rule()?, if is_by_columns { size.transposed() } else { size });
    let (mut builder, mut row, mut bytes) = (PatternBuilder::default(), Row::default(), vec![0; data_type.bytes]);
    let mut alive = None;
    for line in 0..stored.height() {
        row.clear();
        for place in 0..stored.width() {
            fill(&mut source, &mut bytes)?;
            let value = data_type.value(&bytes);
            let state = value as u8;
            // Pictures have 255 where boards have 1, but no array has both.
            let is_bright = rule.states() == 2 && state > 0 && *alive.get_or_insert(state) == state && state == u8::MAX;
            let is_state = usize::from(state) < rule.states() && (state == 0 || alive != Some(u8::MAX));
            if f64::from(state) != value || !(is_state || is_bright) {
                let index = if is_by_columns { [place, line] } else { [line, place] };
                let cause = match alive {
                    Some(u8::MAX) => format!("the array has {value} at {index:?}, where 0 or 255 should be"),
                    _ => format!(
                        "the array has {value} at {index:?}, but {rule} has only the states 0 to {}",
                        rule.states() - 1
                    ),
                };
                let error = Error::malformed(cause);
                return Err(if f64::from(state) == value { error.with_remedy(Remedy::ChooseRule) } else { error });
            }
            row.push(if is_bright { 1 } else { state });
        }
        row.add_to(&mut builder, 0, line as i64)?;
    }
    if !source.fill_buf()?.is_empty() {
        return Err(Error::malformed(format!("the size is given as {size}, but the array goes on past that")));
    }
    found.topology = Topology::Bounded(size);
    found.form = (alive == Some(u8::MAX)).then(Form::bright_array);
    let states = builder.build();
    Ok(if is_by_columns { states.transform(Transform::FlipDiagonal) } else { states })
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
