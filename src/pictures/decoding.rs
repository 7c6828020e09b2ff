//! The files that pictures come in.

use super::picture::Picture;
use std::error::Error;
use std::io::Cursor;

/// A sheet of A4 at 600 dpi has 35 million.
pub const PIXEL_LIMIT: usize = 52_000_000;
const ORIENTATION_TAG: u16 = 274;

/// A picture as its file has it.
pub(super) struct Raster {
    pub size: (usize, usize),
    /// For each pixel, grey or red, green and blue, and then perhaps alpha.
    pub samples: Vec<u8>,
    /// As EXIF has it.
    pub orientation: u16,
}

impl Raster {
    pub fn channels(&self) -> usize {
        self.samples.len() / (self.size.0 * self.size.1)
    }
}

type Decoded = Result<Raster, Box<dyn Error>>;

/// Reads a PNG, JPEG, WebP, GIF or TIFF, and turns it upright. An error gives the reason.
pub fn decode(bytes: &[u8]) -> Result<Picture, String> {
    let raster = raster(bytes)?;
    let picture = Picture::new(raster.size.0, raster.size.1, raster.channels(), &raster.samples);
    Ok(picture.ok_or("it is cut short")?.turned(raster.orientation))
}

pub(super) fn raster(bytes: &[u8]) -> Result<Raster, String> {
    let decoded = match bytes {
        [0x89, b'P', b'N', b'G', ..] => from_png(bytes),
        [0xFF, 0xD8, ..] => from_jpeg(bytes),
        [b'R', b'I', b'F', b'F', ..] => from_webp(bytes),
        [b'G', b'I', b'F', ..] => from_gif(bytes),
        [b'I', b'I', ..] | [b'M', b'M', ..] => from_tiff(bytes),
        _ => Err("it is not a PNG, JPEG, WebP, GIF or TIFF".into()),
    };
    decoded.map_err(|error| format!("the picture cannot be read: {error}"))
}

/// Refuses a size that is past the limit, before any memory is taken for it.
fn size(width: u32, height: u32) -> Result<(usize, usize), String> {
    match u64::from(width) * u64::from(height) {
        0 => Err("it has no pixels".into()),
        count if count <= PIXEL_LIMIT as u64 => Ok((width as usize, height as usize)),
        _ => Err(format!(
            "it is {width} by {height}, and the limit is {} million pixels",
            PIXEL_LIMIT / 1_000_000
        )),
    }
}

fn whole(size: (usize, usize), samples: Vec<u8>, exif: Option<&[u8]>) -> Decoded {
    let raster = Raster { size, samples, orientation: exif.and_then(orientation).unwrap_or(1) };
    if (1..=4).contains(&raster.channels()) { Ok(raster) } else { Err("it is cut short".into()) }
}

/// EXIF data has the form of a TIFF file.
fn orientation(exif: &[u8]) -> Option<u16> {
    let exif = exif.strip_prefix(b"Exif\0\0").unwrap_or(exif);
    let number = |at: usize, length: usize| {
        let bytes = exif.get(at..)?.get(..length)?.iter();
        let add = |number: usize, &byte: &u8| number << 8 | usize::from(byte);
        Some(if exif[0] == b'I' { bytes.rev().fold(0, add) } else { bytes.fold(0, add) })
    };
    let directory = number(4, 4)?;
    let mut entries = (0..number(directory, 2)?).map(|index| directory + 2 + 12 * index);
    let entry = entries.find(|&entry| number(entry, 2) == Some(ORIENTATION_TAG.into()))?;
    number(entry + 8, 2).map(|value| value as u16)
}

fn from_png(bytes: &[u8]) -> Decoded {
    let mut reader = crate::formats::screen::png_reader(bytes)?;
    size(reader.info().width, reader.info().height)?;
    let mut samples = vec![0; reader.output_buffer_size().unwrap_or_default()];
    let frame = reader.next_frame(&mut samples)?;
    let exif = reader.info().exif_metadata.as_deref();
    samples.truncate(frame.buffer_size());
    whole(size(frame.width, frame.height)?, samples, exif)
}

fn from_jpeg(bytes: &[u8]) -> Decoded {
    use jpeg_decoder::{Decoder, PixelFormat};
    let mut decoder = Decoder::new(bytes);
    decoder.read_info()?;
    let info = decoder.info().ok_or("it has no pixels")?;
    let size = size(info.width.into(), info.height.into())?;
    let samples = match info.pixel_format {
        PixelFormat::CMYK32 => colours_of_inks(&decoder.decode()?),
        PixelFormat::L16 => return Err("it is a JPEG of more than 8 bits".into()),
        _ => decoder.decode()?,
    };
    whole(size, samples, decoder.exif_data())
}

fn colours_of_inks(samples: &[u8]) -> Vec<u8> {
    let colour = |inks: &[u8; 4]| {
        let [cyan, magenta, yellow, black] = inks.map(|ink| u32::from(!ink));
        [cyan, magenta, yellow].map(|light| (light * black / 255) as u8)
    };
    samples.as_chunks().0.iter().flat_map(colour).collect()
}

fn from_webp(bytes: &[u8]) -> Decoded {
    let mut decoder = image_webp::WebPDecoder::new(Cursor::new(bytes))?;
    decoder.set_memory_limit(bytes.len());
    let size = size(decoder.dimensions().0, decoder.dimensions().1)?;
    let mut samples = vec![0; decoder.output_buffer_size().unwrap_or_default()];
    decoder.read_image(&mut samples)?;
    whole(size, samples, decoder.exif_metadata()?.as_deref())
}

/// The first frame.
fn from_gif(bytes: &[u8]) -> Decoded {
    let mut options = gif::DecodeOptions::new();
    options.set_color_output(gif::ColorOutput::RGBA);
    let mut decoder = options.read_info(bytes)?;
    let frame = decoder.next_frame_info()?.ok_or("it has no pixels")?;
    let size = size(frame.width.into(), frame.height.into())?;
    let mut samples = vec![0; decoder.buffer_size()];
    decoder.read_into_buffer(&mut samples)?;
    whole(size, samples, None)
}

fn from_tiff(bytes: &[u8]) -> Decoded {
    use tiff::decoder::{Decoder, DecodingResult};
    let advice = |error| format!("{error}; save it as a PNG");
    let mut decoder = Decoder::new(Cursor::new(bytes)).map_err(advice)?;
    let (width, height) = decoder.dimensions()?;
    let size = size(width, height)?;
    if decoder.more_images() {
        return Err("it has several pages; save each as a picture of its own".into());
    }
    let samples =
        match (decoder.colortype().map_err(advice)?, decoder.read_image().map_err(advice)?) {
            (tiff::ColorType::Gray(depth @ (1 | 2 | 4)), DecodingResult::U8(packed)) => {
                unpacked(&packed, size.0, depth.into())
            }
            (tiff::ColorType::CMYK(8), DecodingResult::U8(inks)) => colours_of_inks(&inks),
            (
                tiff::ColorType::Gray(8) | tiff::ColorType::RGB(8) | tiff::ColorType::RGBA(8),
                DecodingResult::U8(samples),
            ) => samples,
            (_, DecodingResult::U16(samples)) => {
                samples.iter().map(|each| (each >> 8) as u8).collect()
            }
            _ => return Err("it is a TIFF of an unusual kind; save it as a PNG".into()),
        };
    whole(size, samples, Some(bytes))
}

/// Each row starts on a byte.
fn unpacked(packed: &[u8], width: usize, depth: usize) -> Vec<u8> {
    let white = (1 << depth) - 1;
    let grey = |row: &[u8], bit: usize| {
        let byte = row.get(bit / 8).copied().unwrap_or_default();
        (byte >> (8 - depth - bit % 8) & white) * (u8::MAX / white)
    };
    let rows = packed.chunks((width * depth).div_ceil(8));
    rows.flat_map(|row| (0..width).map(move |x| grey(row, x * depth))).collect()
}
