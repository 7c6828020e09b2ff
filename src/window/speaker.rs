//! The sound device, which may be missing or may go away.

use cpal::traits::{DeviceTrait, HostTrait, StreamTrait};
use cpal::{BufferSize, ErrorKind, FromSample, SampleFormat, SizedSample, StreamConfig};
use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};
use std::time::{Duration, Instant};
use typein::app::App;
use typein::app::audio::{self, Drain, Feed};
use typein::runner::Notice;

/// About 10 ms. ALSA's own choice can be whole seconds.
const DEVICE_BUFFER: u32 = 512;
/// Between attempts to get a lost device back. Windows ends the stream at each change of device.
const RETRY: Duration = Duration::from_secs(1);
/// Sound servers give passing errors, as when their latency changes. Only lasting ones are a loss.
const LONGEST_TROUBLE: Duration = Duration::from_secs(2);

/// What the device's callbacks have seen since the last look.
#[derive(Default)]
struct Signs {
    is_gone: AtomicBool,
    has_failed: AtomicBool,
    has_played: AtomicBool,
}

pub(super) struct Speaker {
    stream: Option<cpal::Stream>,
    signs: Arc<Signs>,
    opened_at: Instant,
    troubled_since: Option<Instant>,
    /// `Some` while a device that was lost has not come back.
    failed_retries: Option<u32>,
}

impl Speaker {
    pub fn open(app: &mut App) -> Self {
        let speaker = Self::connect(app);
        if speaker.stream.is_none() {
            // In the window, it takes the place of the line that says which keys give help.
            let short_text = Some("There is no sound device.  F1 is help.  F2 is the menu.".into());
            app.notify(&Notice {
                short_text,
                ..Notice::info("There is no sound device, so the Spectrum is silent.")
            });
        }
        speaker
    }

    /// Moves to the system's new default device when the old one is lost, or waits for one.
    pub fn check(&mut self, app: &mut App) {
        if self.is_lost() && self.stream.take().is_some() {
            app.connect_sound(None);
            self.failed_retries = Some(0);
        }
        if let Some(failures) = self.failed_retries.filter(|_| self.opened_at.elapsed() > RETRY) {
            *self = Self::connect(app);
            self.failed_retries = self.stream.is_none().then_some(failures.saturating_add(1));
            if self.failed_retries == Some(1) {
                app.notify(
                    &"The sound device has gone, so the Spectrum is silent until there is one."
                        .into(),
                );
            }
        }
    }

    fn is_lost(&mut self) -> bool {
        let Signs { is_gone, has_failed, has_played } = &*self.signs;
        let [is_gone, has_failed, has_played] =
            [is_gone, has_failed, has_played].map(|sign| sign.swap(false, Ordering::Relaxed));
        if has_failed {
            self.troubled_since.get_or_insert_with(Instant::now);
        } else if has_played {
            self.troubled_since = None;
        }
        is_gone || self.troubled_since.is_some_and(|since| since.elapsed() > LONGEST_TROUBLE)
    }

    fn connect(app: &mut App) -> Self {
        // While this lives, ALSA keeps its complaints to itself.
        #[cfg(target_os = "linux")]
        let _quiet = alsa::Output::local_error_handler();
        let signs = Arc::default();
        let (stream, feed) = start(&signs).unzip();
        app.connect_sound(feed);
        Self {
            stream,
            signs,
            opened_at: Instant::now(),
            troubled_since: None,
            failed_retries: None,
        }
    }
}

fn start(signs: &Arc<Signs>) -> Option<(cpal::Stream, Feed)> {
    let device = cpal::default_host().default_output_device()?;
    let supported = device.default_output_config().ok()?;
    let build = match supported.sample_format() {
        SampleFormat::I8 => build::<i8>,
        SampleFormat::U8 => build::<u8>,
        SampleFormat::I16 => build::<i16>,
        SampleFormat::U16 => build::<u16>,
        SampleFormat::I24 => build::<cpal::I24>,
        SampleFormat::I32 => build::<i32>,
        SampleFormat::U32 => build::<u32>,
        SampleFormat::F64 => build::<f64>,
        _ => build::<f32>,
    };
    [BufferSize::Fixed(DEVICE_BUFFER), BufferSize::Fixed(2 * DEVICE_BUFFER), BufferSize::Default]
        .into_iter()
        .find_map(|buffer_size| {
            let config = StreamConfig { buffer_size, ..supported.config() };
            let (feed, drain) = audio::channel(config.sample_rate);
            let stream = build(&device, config, drain, signs.clone())?;
            stream.play().ok().map(|()| (stream, feed))
        })
}

fn build<T: SizedSample + FromSample<f32>>(
    device: &cpal::Device,
    config: StreamConfig,
    mut drain: Drain,
    signs: Arc<Signs>,
) -> Option<cpal::Stream> {
    let channels = usize::from(config.channels.max(1));
    let fill_signs = signs.clone();
    let fill = move |samples: &mut [T], _: &_| {
        fill_signs.has_played.store(true, Ordering::Relaxed);
        samples
            .chunks_mut(channels)
            .for_each(|frame| frame.fill(T::from_sample(drain.next_sample())))
    };
    let fail = move |error: cpal::Error| match error.kind() {
        ErrorKind::Xrun | ErrorKind::DeviceChanged | ErrorKind::RealtimeDenied => {}
        ErrorKind::DeviceNotAvailable | ErrorKind::StreamInvalidated => {
            signs.is_gone.store(true, Ordering::Relaxed)
        }
        _ => signs.has_failed.store(true, Ordering::Relaxed),
    };
    device.build_output_stream(config, fill, fail, None).ok()
}
