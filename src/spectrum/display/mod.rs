//! The picture, as the ULA draws it.

pub mod picture;
pub mod snow;
pub mod video;
