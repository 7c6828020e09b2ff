//! Brings a new version of a listing to the place that the old one had reached.
//!
//! Any edit shifts the timing, so nothing here goes by frames. The `journal` notes what each statement
//! `reads`: keys, answers, the clock and RND's seed. `matching` finds those statements in the new version,
//! and `playback` gives each of them the same again, unless `rework` finds that it reads in another way.
//! The `keeper` does all this for a session.

mod journal;
mod keeper;
mod matching;
mod playback;
mod prompts;
mod reads;
mod rework;

pub use journal::{Bookmark, Journal};
pub use keeper::PlaceKeeper;
pub use matching::line_numbers;
pub use playback::{Arrival, Parting};
