//! Pictures with a cell to a pixel: PNG, GIF, BMP and Netpbm's. We write only the plain PBM, in which black is alive.

use std::io::{BufRead, Cursor, Read, Write};

use image::codecs::gif::GifDecoder;
use image::codecs::png::PngDecoder;
use image::{AnimationDecoder, ColorType, ImageDecoder, ImageError, ImageFormat, ImageReader};
use lifeboard_engine::model::PatternBuilder;
use lifeboard_engine::{Pattern, Size, Topology};

use super::found::Found;
use super::size::checked_extent;
use crate::color::Color;
use crate::document::{Document, notes};
use crate::error::{Error, ErrorKind, Remedy, WarningKind};
use crate::format::Format;
use crate::limits;
use crate::limits::Metered;
use crate::text::row::Row;

const MAX_LINE_LENGTH: usize = 70;

pub(crate) fn is_netpbm(start: &[u8]) -> bool {
    let [b'P', b'1'..=b'6', blank, rest @ ..] = start else { return false };
    // A size must follow, or this is the title of a grid.
    blank.is_ascii_whitespace() && matches!(rest.trim_ascii_start(), [b'#' | b'1'..=b'9', ..])
}

pub(crate) fn is_image(start: &[u8]) -> bool {
    match image::guess_format(start) {
        Ok(ImageFormat::Pnm) => is_netpbm(start),
        // The signatures of others are letters with which a title could begin.
        Ok(format) => matches!(format, ImageFormat::Png | ImageFormat::Gif | ImageFormat::Jpeg) || start.contains(&0),
        Err(_) => false,
    }
}

fn too_large() -> Error {
    Error::too_large("the picture is over the limit of 2^30 pixels, or of 2 GiB")
}

fn unreadable(error: ImageError) -> Error {
    match error {
        ImageError::Limits(_) => too_large(),
        ImageError::Unsupported(error) => {
            Error::new(ErrorKind::Unsupported, format!("this picture cannot be a board ({error}); save it as PNG"))
        }
        _ => Error::malformed(format!("the picture is damaged or cut off ({error})")),
    }
}

struct Pixels {
    size: Size,
    color_type: ColorType,
    bytes: Vec<u8>,
}

impl Pixels {
    fn decode(decoder: impl ImageDecoder) -> Result<Self, Error> {
        let ((width, height), color_type) = (decoder.dimensions(), decoder.color_type());
        if u64::from(width) * u64::from(height) > limits::PIXELS {
            return Err(too_large());
        }
        // The pages cost nothing until the decoder has data for them.
        let mut bytes = bytemuck::allocation::try_zeroed_vec(decoder.total_bytes() as usize)
            .map_err(|()| Error::too_large("the picture does not fit in memory"))?;
        let size = Size::new(width.into(), height.into())?;
        decoder.read_image(&mut bytes).map_err(unreadable)?;
        Ok(Self { size, color_type, bytes })
    }

    fn all(&self) -> impl Iterator<Item = &[u8]> {
        self.bytes.chunks(self.color_type.bytes_per_pixel().into())
    }

    fn channels<'a>(&self, pixel: &'a [u8]) -> impl DoubleEndedIterator<Item = &'a [u8]> {
        pixel.chunks(pixel.len() / usize::from(self.color_type.channel_count()))
    }

    fn is_transparent(&self, pixel: &[u8]) -> bool {
        self.color_type.has_alpha() && self.channels(pixel).next_back().is_some_and(is_zero)
    }

    fn color(&self, pixel: &[u8]) -> Color {
        let mut levels = self.channels(pixel).map(|channel| match *channel {
            [a, b] => u16::from_ne_bytes([a, b]).div_ceil(257) as u8,
            _ => channel[0],
        });
        let first = levels.next().unwrap_or(0);
        let mut next = || levels.next().filter(|_| self.color_type.has_color()).unwrap_or(first);
        Color([first, next(), next()])
    }

    /// Of at most two colours, the one that has two thirds of the pixels.
    fn commonest(&self) -> Result<&[u8], Error> {
        let refuse = |cause: String| Error::new(ErrorKind::Unsupported, cause).with_remedy(Remedy::GiveBackground);
        let mut counts: Vec<(&[u8], u64)> = Vec::new();
        for pixel in self.all() {
            if let Some((_, count)) = counts.iter_mut().find(|(known, _)| *known == pixel) {
                *count += 1;
            } else if counts.len() < 2 {
                counts.push((pixel, 1));
            } else {
                return Err(refuse("the picture has more than two colours, so it is not clear which is dead".into()));
            }
        }
        let all = self.size.width() * self.size.height();
        counts.iter().find(|(_, count)| 3 * count >= 2 * all).map(|&(pixel, _)| pixel).ok_or_else(|| {
            let [first, second] = [0, 1].map(|index| self.color(counts[index].0));
            refuse(format!("the picture has about as much of {first} as of {second}, so it is not clear which is dead"))
        })
    }

    fn cells(&self, is_dead: impl Fn(&[u8]) -> bool) -> Result<Pattern, Error> {
        let (mut builder, mut row, mut pixels) = (PatternBuilder::default(), Row::default(), self.all());
        for y in 0..self.size.height() {
            row.clear();
            pixels.by_ref().take(self.size.width() as usize).for_each(|pixel| row.push(!is_dead(pixel)));
            builder.add_row(0, y as i64, &row.words, 1)?;
        }
        Ok(builder.build())
    }
}

fn is_zero(bytes: &[u8]) -> bool {
    bytes.iter().all(|&byte| byte == 0)
}

/// Whether a file holds another frame after the one that ends at `end`.
fn has_more_frames(format: ImageFormat, file: &[u8], end: usize) -> Result<bool, Error> {
    Ok(match format {
        ImageFormat::Gif => GifDecoder::new(Cursor::new(file)).map_err(unreadable)?.into_frames().nth(1).is_some(),
        ImageFormat::Png => PngDecoder::new(Cursor::new(file)).and_then(|png| png.is_apng()).map_err(unreadable)?,
        ImageFormat::Pnm => !matches!(file[end..].trim_ascii_start(), [] | [b'#', ..]),
        _ => false,
    })
}

/// The cells, and the format of ours that is most like the picture's.
pub(crate) fn read(
    source: impl BufRead,
    background: Option<Color>,
    found: &mut Found,
) -> Result<(Pattern, Format), Error> {
    let mut file = Vec::new();
    Metered { inner: source, left: limits::PICTURE, refusal: too_large }.read_to_end(&mut file)?;
    let (format, mut cursor) = (image::guess_format(&file).map_err(unreadable)?, Cursor::new(&file[..]));
    let mut reader = ImageReader::with_format(&mut cursor, format);
    reader.no_limits();
    let pixels = Pixels::decode(reader.into_decoder().map_err(unreadable)?)?;
    if has_more_frames(format, &file, cursor.position() as usize)? {
        let cause = format!("the picture goes on after its first {} pixels; save one frame by itself", pixels.size);
        return Err(Error::malformed(cause));
    }
    found.topology = Topology::Bounded(pixels.size);
    let is_bitmap = file.starts_with(b"P1") || file.starts_with(b"P4");
    if !is_bitmap || (file.starts_with(b"P1") && file.contains(&b'#')) || file.starts_with(b"P4\n#") {
        found.omit(if is_bitmap { "its comments" } else { "the picture" });
    }
    if !is_bitmap && found.rule()?.states() > 2 {
        found.warn(WarningKind::Ambiguous, "a picture has only dead and live cells, so all that live are in state 1");
    }
    let cells = match background {
        Some(color) if !pixels.all().any(|pixel| pixels.color(pixel) == color) => {
            let message = format!("no pixel is {color}, so all that are not transparent are alive");
            found.warn(WarningKind::Ambiguous, message);
            pixels.cells(|pixel| pixels.is_transparent(pixel))
        }
        Some(color) => pixels.cells(|pixel| pixels.is_transparent(pixel) || pixels.color(pixel) == color),
        None if pixels.all().any(|pixel| pixels.is_transparent(pixel)) => {
            pixels.cells(|pixel| pixels.is_transparent(pixel))
        }
        // The decoder makes white of a bitmap's 0.
        None if format == ImageFormat::Pnm => pixels.cells(|pixel| is_zero(pixel) != is_bitmap),
        None => pixels.commonest().and_then(|dead| pixels.cells(|pixel| pixel == dead)),
    };
    Ok((cells?, if is_bitmap { Format::Pbm } else { Format::Grid }))
}

pub(crate) fn write_pbm(document: &Document, is_frame: bool, out: &mut impl Write) -> Result<(), Error> {
    let rect = checked_extent(&document.world, Format::Pbm)?;
    writeln!(out, "P1")?;
    if is_frame {
        notes::write_generation(out, "# ", document)?;
    }
    writeln!(out, "{} {}", rect.width, rect.height)?;
    let mut text = Vec::new();
    document.world.pattern().for_each_row(&rect, |row| {
        text.clear();
        for line in row.chunks(MAX_LINE_LENGTH) {
            text.extend(line.iter().map(|state| b'0' + state).chain(*b"\n"));
        }
        Ok(out.write_all(&text)?)
    })
}
