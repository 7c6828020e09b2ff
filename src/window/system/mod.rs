//! What each system needs beyond minifb, in files of its own.
//!
//! Each has a `System` with the same methods. The key handling for Windows and macOS calls nothing
//! of theirs, so that it is tested everywhere.

#[cfg(any(test, windows, target_os = "macos"))]
mod key_queue;
#[cfg(target_os = "macos")]
mod macos;
#[cfg(any(test, target_os = "macos"))]
mod macos_keys;
#[cfg(windows)]
mod windows;
#[cfg(any(test, windows))]
mod windows_keys;
#[cfg(not(any(windows, target_os = "macos")))]
mod x11;
#[cfg(not(any(windows, target_os = "macos")))]
mod x11_keys;

#[cfg(target_os = "macos")]
pub use macos::{System, prepare};
#[cfg(windows)]
pub use windows::{System, prepare};
#[cfg(not(any(windows, target_os = "macos")))]
pub use x11::{System, prepare};
