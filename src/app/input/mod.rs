//! The PC's keyboard and gamepad, as the Spectrum's keys and joystick.

pub mod controls;
pub mod event;
pub mod hints;
pub mod keyboard;
