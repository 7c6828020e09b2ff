//! GIF's compression, for 16 colours. So few allow a plain table of strings, which is several times
//! as fast as the `gif` crate's tree for 256.

const COLOUR_BITS: u32 = 4;
const COLOURS: usize = 1 << COLOUR_BITS;
const CLEAR: u16 = COLOURS as u16;
const END: u16 = CLEAR + 1;
/// A code has at most 12 bits.
const CODES: usize = 4096;

/// A picture's data as a GIF holds it, but for the division into blocks.
pub(super) fn compress<'a>(rows: impl Iterator<Item = &'a [u8]>) -> Vec<u8> {
    let mut output = Codes { bytes: vec![COLOUR_BITS as u8], bits: 0, bit_count: 0, newest: END };
    output.put(CLEAR);
    // For each colour and each string's code, the code of that string with the colour added, or 0.
    let mut longer = vec![0; COLOURS * CODES];
    let mut string = None;
    for mut row in rows {
        let Some(mut code) = string.or_else(|| Some((*row.split_off_first()?).into())) else {
            continue;
        };
        for &colour in row {
            let entry = &mut longer[usize::from(colour) * CODES + usize::from(code)];
            if *entry != 0 {
                code = *entry;
                continue;
            }
            output.put(code);
            output.newest += 1;
            (*entry, code) = (output.newest, colour.into());
            if usize::from(output.newest) == CODES - 1 {
                output.put(CLEAR);
                output.newest = END;
                longer.fill(0);
            }
        }
        string = Some(code);
    }
    if let Some(code) = string {
        output.put(code);
        // A decoder makes a string after the last code too, which may widen the end's.
        output.newest += 1;
    }
    output.put(END);
    output.bytes.extend((output.bit_count > 0).then_some(output.bits as u8));
    output.bytes
}

struct Codes {
    bytes: Vec<u8>,
    /// Those that do not yet fill a byte.
    bits: u32,
    bit_count: u32,
    /// The highest code in use. Each is written with as many bits as this has.
    newest: u16,
}

impl Codes {
    fn put(&mut self, code: u16) {
        self.bits |= u32::from(code) << self.bit_count;
        self.bit_count += self.newest.ilog2() + 1;
        while self.bit_count >= u8::BITS {
            self.bytes.push(self.bits as u8);
            (self.bits, self.bit_count) = (self.bits >> u8::BITS, self.bit_count - u8::BITS);
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use rand::rngs::StdRng;
    use rand::{RngExt, SeedableRng};

    fn decoded(compressed: Vec<u8>, width: usize, height: usize) -> Vec<u8> {
        let (width, height) = (width as u16, height as u16);
        let mut encoder = gif::Encoder::new(Vec::new(), width, height, &[0; 3 * COLOURS]).unwrap();
        let frame = gif::Frame { width, height, buffer: compressed.into(), ..Default::default() };
        encoder.write_lzw_pre_encoded_frame(&frame).unwrap();
        let (file, mut options) = (encoder.into_inner().unwrap(), gif::DecodeOptions::new());
        options.check_lzw_end_code(true);
        options.read_info(&file[..]).unwrap().read_next_frame().unwrap().unwrap().buffer.to_vec()
    }

    /// The small pictures end at each side of the first changes of width, and the large ones fill the table.
    #[test]
    fn another_decoder_gets_the_pixels_back() {
        let mut random = StdRng::seed_from_u64(1);
        let small = (1..300).map(|width| (width, 1, 16));
        for (width, height, colours) in small.chain([1, 2, 16].map(|colours| (320, 240, colours))) {
            let pixels: Vec<u8> =
                (0..width * height).map(|_| random.random_range(0..colours)).collect();
            assert!(decoded(compress(pixels.chunks(width)), width, height) == pixels, "{width}");
        }
    }
}
