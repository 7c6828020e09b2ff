//! An animated GIF of the screen, written as it goes.

use crate::spectrum::picture::{HEIGHT, PALETTE, Picture, Pixels, WIDTH};
use crate::spectrum::timing::TStates;
use std::io::{self, Write};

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

    /// Only the band of rows that changed is written.
    fn write_pending(&mut self) -> io::Result<()> {
        let due = (self.time.as_seconds() * TICKS_A_SECOND).round() as u64;
        let delay = due.saturating_sub(self.ticks_written).max(SHORTEST_DELAY);
        self.ticks_written += delay;
        let row = |pixels: &'_ Pixels, y: usize| pixels[y * WIDTH..][..WIDTH].to_owned();
        let changed = |&y: &usize| {
            self.written.as_ref().is_none_or(|old| row(old, y) != row(&self.pending, y))
        };
        let top = (0..HEIGHT).find(changed).unwrap_or(0);
        let bottom = (0..HEIGHT).rfind(changed).unwrap_or(0) + 1;
        let frame = gif::Frame {
            delay: delay.try_into().unwrap_or(u16::MAX),
            dispose: gif::DisposalMethod::Keep,
            top: top as u16,
            width: WIDTH as u16,
            height: (bottom - top) as u16,
            buffer: self.pending[top * WIDTH..bottom * WIDTH].into(),
            ..gif::Frame::default()
        };
        self.encoder.write_frame(&frame).map_err(io::Error::other)?;
        self.written = Some(self.pending.clone());
        Ok(())
    }
}
