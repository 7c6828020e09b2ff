//! Every number that ranks a suspect. They were tuned with `tests/corpora/typos.py`.

/// How likely a suspect is to be a slip, from the likeliest down.
pub(super) mod score {
    /// It is wrong, and it explains a warning too.
    pub const CULPRIT: u8 = 95;
    pub const FAILS: u8 = 90;
    /// Never read, like another name, and made from that one.
    pub const MISSPELT_UPDATE: u8 = 85;
    pub const LOOP_WITHOUT_END: u8 = 85;
    pub const LIKELY: u8 = 80;
    /// The least for a suspect that an editor shows.
    pub const SURE: u8 = 80;
    pub const UDG_OF_WRONG_HEIGHT: u8 = 70;
    pub const PROBABLE: u8 = 65;
    pub const LONE_LET: u8 = 60;
    pub const UNEVEN_DATA: u8 = 55;
    pub const LOST_UPDATE: u8 = 55;
    /// The least for a suspect that is not weak.
    pub const POSSIBLE: u8 = 50;
    pub const LOST_VALUE: u8 = 40;
    pub const UNREACHED: u8 = 40;
    /// Working programs have these too.
    pub const ODD: u8 = 35;
    pub const GAP_IN_NUMBERS: u8 = 28;
    pub const OFTEN_SET_NEVER_READ: u8 = 25;
    pub const FAINT: u8 = 20;

    /// Added for a digit that looks like a name which is never read.
    pub const FOR_LOOK_ALIKE: u8 = 8;
    /// Taken off each further guess at where that name, or that digit, was meant.
    pub const PER_LATER_NAME: u8 = 6;
    pub const PER_LATER_DIGIT: u8 = 9;
}

/// How well a line fits as the target of a jump.
pub(super) mod target {
    pub const NOTHING_ELSE_REACHES: i32 = 55;
    pub const ONLY_CALCULATED_JUMP_REACHES: i32 = 30;
    pub const ASKS_AGAIN: i32 = 12;
    pub const SHARED: i32 = 12;
    pub const COMMENT: i32 = 6;
    pub const PER_DOUBLING_OF_DISTANCE: i32 = -2;
    /// Some programmers jump between the lines as a habit.
    pub const PER_OTHER_MISS: i32 = -5;
    pub const SLIGHTLY_ODD: i32 = -15;
    pub const WITHOUT_DATA: i32 = -20;
    pub const ODD: i32 = -25;
    pub const VERY_ODD: i32 = -30;
    pub const WITHOUT_RETURN: i32 = -45;
    /// With nothing odd about a jump, another line must fit it better by this much.
    pub const LEAST_LEAD: i32 = 6;
}

/// How well a word fits among its neighbours.
pub(super) mod word {
    /// The tokens before and after it, whether any name or number matches any other, and the worth.
    pub const CONTEXTS: [(usize, usize, bool, f64); 9] = [
        (1, 1, false, 2.0),
        (2, 0, false, 3.0),
        (0, 2, false, 3.0),
        (2, 2, false, 4.0),
        (3, 0, false, 3.0),
        (0, 3, false, 3.0),
        (4, 4, false, 4.0),
        (2, 3, true, 3.0),
        (4, 4, true, 3.0),
    ];
    /// What it is worth that a name is also used within so many lines.
    pub const NEARNESS: [(usize, f64); 4] = [(0, 2.0), (1, 3.0), (4, 4.0), (15, 5.0)];
    /// Against a number in a sum such as `1+1`, which nobody writes.
    pub const SUM_OF_NUMBERS: f64 = 40.0;
    /// Against a rival in the place where a variable is set, since rows of such statements look alike.
    pub const SETTING: f64 = -8.0;
    /// A rival must fit better by this much.
    pub const LEAST_LEAD: f64 = 4.0;
}
