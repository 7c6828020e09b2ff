//! An animated GIF of the screen, written as it goes.

mod lzw;

use crate::spectrum::picture::{HEIGHT, PALETTE, Picture, Pixels, WIDTH};
use crate::spectrum::timing::TStates;
use std::io::{self, Write};
use std::ops::Range;

/// Browsers slow down anything faster than 50 pictures a second, so every second frame is taken.
const SAMPLING_PERIOD: TStates = TStates::frames(2);
const TICKS_A_SECOND: f64 = 100.0;
const SHORTEST_DELAY: u64 = 2;

pub struct Animation<W: Write> {
    encoder: gif::Encoder<W>,
    /// What the file shows so far.
    written: Option<Box<Pixels>>,
    /// A picture is written once it is known how long it lasts.
    pending: Box<Pixels>,
    last_seen: Picture,
    time: TStates,
    last_sampled: TStates,
    ticks_written: u64,
}

impl<W: Write> Animation<W> {
    pub fn new(writer: W, first: &Picture) -> io::Result<Self> {
        let encoder =
            gif::Encoder::new(writer, WIDTH as u16, HEIGHT as u16, PALETTE.as_flattened());
        let mut encoder = encoder.map_err(io::Error::other)?;
        encoder.set_repeat(gif::Repeat::Infinite).map_err(io::Error::other)?;
        let (pending, last_seen) = (first.pixels(), first.clone());
        let (time, last_sampled) = Default::default();
        Ok(Self {
            encoder,
            written: None,
            pending,
            last_seen,
            time,
            last_sampled,
            ticks_written: 0,
        })
    }

    /// `picture` is the screen after `elapsed` more time.
    pub fn add(&mut self, picture: &Picture, elapsed: TStates) -> io::Result<()> {
        self.time += elapsed;
        if self.time - self.last_sampled < SAMPLING_PERIOD {
            return Ok(());
        }
        self.last_sampled = self.time;
        self.show(picture)
    }

    pub fn writer(&self) -> &W {
        self.encoder.get_ref()
    }

    /// The last picture stays for a second before the animation starts again.
    pub fn finish(mut self, last: &Picture) -> io::Result<W> {
        self.show(last)?;
        self.time += TStates::seconds(1.0);
        self.write_pending()?;
        self.encoder.into_inner().map_err(io::Error::other)
    }

    fn show(&mut self, picture: &Picture) -> io::Result<()> {
        if *picture != self.last_seen {
            self.last_seen.clone_from(picture);
            let pixels = picture.pixels();
            if pixels != self.pending {
                self.write_pending()?;
                self.pending = pixels;
            }
        }
        Ok(())
    }

    /// Only the rectangle that changed is written.
    fn write_pending(&mut self) -> io::Result<()> {
        let due = (self.time.as_seconds() * TICKS_A_SECOND).round() as u64;
        let delay = due.saturating_sub(self.ticks_written).max(SHORTEST_DELAY);
        self.ticks_written += delay;
        let (columns, rows) = match &self.written {
            Some(old) => changed_area(old, &self.pending).unwrap_or((0..1, 0..1)),
            None => (0..WIDTH, 0..HEIGHT),
        };
        let pixels = rows.clone().map(|y| &self.pending[y * WIDTH..][columns.clone()]);
        let frame = gif::Frame {
            delay: delay.try_into().unwrap_or(u16::MAX),
            dispose: gif::DisposalMethod::Keep,
            left: columns.start as u16,
            top: rows.start as u16,
            width: columns.len() as u16,
            height: rows.len() as u16,
            buffer: lzw::compress(pixels).into(),
            ..gif::Frame::default()
        };
        self.encoder.write_lzw_pre_encoded_frame(&frame).map_err(io::Error::other)?;
        self.written = Some(self.pending.clone());
        Ok(())
    }
}

/// The columns, in whole cells, and the rows that hold every difference.
fn changed_area(old: &Pixels, new: &Pixels) -> Option<(Range<usize>, Range<usize>)> {
    const CELL: usize = 8;
    let (mut left, mut right, mut rows) = (WIDTH, 0, None::<Range<usize>>);
    for (y, (old, new)) in old.chunks(WIDTH).zip(new.chunks(WIDTH)).enumerate() {
        if old != new {
            let differs = |x: usize| old[x..x + CELL] != new[x..x + CELL];
            left = (0..left).step_by(CELL).find(|&x| differs(x)).unwrap_or(left);
            right = (right..WIDTH).step_by(CELL).rfind(|&x| differs(x)).map_or(right, |x| x + CELL);
            rows.get_or_insert(y..y).end = y + 1;
        }
    }
    Some((left..right, rows?))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_area_that_is_written_holds_every_change_and_no_more_cells() {
        let area = |points: &[(usize, usize)]| {
            let mut new = [0; WIDTH * HEIGHT];
            points.iter().for_each(|(x, y)| new[y * WIDTH + x] = 1);
            changed_area(&[0; WIDTH * HEIGHT], &new)
        };
        assert_eq!(area(&[]), None);
        assert_eq!(area(&[(15, 7)]), Some((8..16, 7..8)));
        assert_eq!(area(&[(100, 3), (16, 9), (200, 20), (50, 21)]), Some((16..208, 3..22)));
        assert_eq!(area(&[(WIDTH - 1, 0), (0, HEIGHT - 1)]), Some((0..WIDTH, 0..HEIGHT)));
    }
}
