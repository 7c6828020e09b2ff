//! The library's messages name the window's keys and the command line's options. These are the page's remedies.

/// Each is replaced in this order.
const REMEDIES: &[(&str, &str)] = &[
    ("give --", "add the line #"),
    ("with --notation", "in Options"),
    (" or --edition early", ""),
    (" or --edition late", ""),
    (" (see --rom)", ""),
    (", or --encoding", ""),
    (
        "save the file as UTF-8, or name its encoding, as in --encoding windows-1252",
        "type the character again",
    ),
    ("--model 128", "a 128K: Menu, Machine, Model"),
    ("--dialect", "#dialect"),
    ("--notation", "#notation"),
    ("--columns", "#columns"),
    ("--no-check", "#no-check"),
    (
        "when the line is right, delete the #doubt above it",
        "F8 selects it: type over it, or press Enter",
    ),
    ("`typein read` reads", "Open reads"),
    (", and `typein build` puts a PNG on a tape as a screen", ""),
    ("Backspace takes it back.", "Take back, or Backspace, undoes it."),
    ("Backspace goes back", "Take back, or Backspace, returns"),
    (" Shift+F5 brings back the save that was there.", " The menu can undo that."),
    ("out, press F3", "out, choose Write, or press F3"),
    ("Shift+F9 starts afresh", "Run starts afresh"),
    ("F2, Back to an autosave", "Programs"),
    ("F9 comes", "Quick load comes"),
    ("F9 loads it", "Quick load goes to it"),
    ("F5 saves", "Quick save does that"),
    ("Holding F8", "Holding Rewind"),
    ("PAUSED: F6 goes on", "PAUSED"),
    ("F6 goes on", "Press Pause to go on"),
    ("F6 starts it", "Menu, Machine, Model starts it"),
    ("F11 stops", "the menu stops it"),
    (": F2, ", ": Menu, "),
];

pub fn for_page(message: &str) -> String {
    REMEDIES.iter().fold(message.into(), |text, (elsewhere, here)| text.replace(elsewhere, here))
}
