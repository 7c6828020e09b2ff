//! What there is to show.

use crate::runner::Session;
use crate::spectrum::picture::Picture;

pub struct Scene<'a> {
    pub session: &'a Session,
    pub picture: Picture,
    pub is_paused: bool,
    pub is_recording: bool,
    pub is_rewinding: bool,
    pub is_hurrying: bool,
    /// These two are shown for as long as they hold.
    pub errors: String,
    pub hint: String,
}
