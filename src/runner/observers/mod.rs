//! What is learned by watching the ROM. `rom_events` turns stops at its addresses into events, and
//! each observer follows those with state of its own.

pub mod activity;
pub mod bank_loads;
pub mod caps_lock;
pub mod loading;
pub mod paper;
pub mod phase;
pub mod rom_events;
pub mod serial_printer;
pub mod transcript;
pub mod waiting;
