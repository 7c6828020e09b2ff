//! Ctrl-C, and the other signals that ask a program to end.

use super::failure::Status;
use std::sync::atomic::{AtomicBool, Ordering::Relaxed};
use std::sync::{Once, OnceLock, PoisonError, RwLock};
use std::time::{Duration, Instant};

/// `timeout` signals the process and then its group, and that is one request.
const SAME_REQUEST: Duration = Duration::from_millis(200);

static IS_POLLED: AtomicBool = AtomicBool::new(false);
static INTERRUPTED_AT: OnceLock<Instant> = OnceLock::new();
/// Each thread that is putting a file in place holds it for reading.
static EXIT: RwLock<()> = RwLock::new(());

fn install_handler() {
    static INSTALLED: Once = Once::new();
    let handler = || {
        let is_repeated = INTERRUPTED_AT.get_or_init(Instant::now).elapsed() > SAME_REQUEST;
        if is_repeated || !IS_POLLED.load(Relaxed) {
            let _no_writers = EXIT.write();
            std::process::exit(Status::Interrupted as i32);
        }
    };
    INSTALLED.call_once(|| _ = ctrlc::set_handler(handler));
}

/// The first Ctrl-C asks the program to finish its files and stop. The second stops it.
pub fn catch_interrupts() {
    IS_POLLED.store(true, Relaxed);
    install_handler();
}

pub fn is_interrupted() -> bool {
    INTERRUPTED_AT.get().is_some()
}

/// A signal does not end the program until `work` is done. Calls must not nest.
pub(super) fn uninterrupted<T>(work: impl FnOnce() -> T) -> T {
    install_handler();
    let _writing = EXIT.read().unwrap_or_else(PoisonError::into_inner);
    work()
}
