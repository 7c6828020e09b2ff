//! Test programs that were written for real machines. They are not part of the project:
//! SPECTRUM_TEST_PROGRAMS names a folder that has them, at any depth.

use crate::support::*;
use std::path::{Path, PathBuf};
use typein::host::reading;
use typein::spectrum::ReplayEnd;
use typein::spectrum::picture::WIDTH;
use typein::{Ending, Model, Settings};

/// Where two versions have the same name, the later one's folder sorts last.
fn find(folder: &Path, name: &str) -> Option<PathBuf> {
    let paths = folder.read_dir().ok()?.map(|entry| entry.unwrap().path());
    paths.filter_map(|path| if path.ends_with(name) { Some(path) } else { find(&path, name) }).max()
}

fn path_of(name: &str) -> PathBuf {
    let folder =
        std::env::var_os("SPECTRUM_TEST_PROGRAMS").expect("SPECTRUM_TEST_PROGRAMS is not set");
    find(folder.as_ref(), name).unwrap_or_else(|| panic!("{name} is not in that folder"))
}

fn opened(name: &str) -> Spectrum {
    opened_on(Model::Spectrum48, name)
}

fn opened_on(model: Model, name: &str) -> Spectrum {
    let software =
        reading::read(&path_of(name)).unwrap().software(&Settings::default(), &mut String::new());
    Spectrum::with(software.unwrap(), &Settings { model: Some(model), ..Settings::default() })
}

#[test]
#[ignore = "needs the public test programs"]
fn z80test() {
    for name in ["z80full", "z80doc", "z80flags", "z80ccf", "z80memptr"] {
        assert_contains(&opened(&format!("{name}.tap")).until_it_ends().text, "all tests passed");
    }
}

#[test]
#[ignore = "needs the public test programs"]
fn butlers_timing_tests() {
    let spectrum = opened("timing_tests_48k_v1.0.z80").answering("\n");
    assert_contains(&spectrum.text, "100% Pass");
}

#[test]
#[ignore = "needs the public test programs"]
fn floatspy() {
    for model in [Model::Spectrum48, Model::Spectrum128] {
        let screen =
            opened_on(model, "floatspy.tap").pressing(8.0, "t").for_seconds(900.0).screen_text();
        let words = screen.split_whitespace().collect::<Vec<_>>().join(" ");
        assert_contains(&words, &format!("Floating bus OK for ULA {model}"));
    }
}

#[test]
#[ignore = "needs the public test programs"]
fn halt2int() {
    for (model, name) in
        [(Model::Spectrum48, "halt2int.tap"), (Model::Spectrum128, "halt2int128.tap")]
    {
        let screen = opened_on(model, name).for_seconds(60.0).screen_text();
        assert_contains(&screen, "Float: Early");
        assert_contains(&screen, "HALT: Early");
    }
}

#[test]
#[ignore = "needs the public test programs"]
fn eihalt() {
    let screen = opened_on(Model::Spectrum128, "eihalt.tap").for_seconds(60.0).screen_text();
    for result in ["70908", "Passed (114D)", "Passed (00)"] {
        assert_contains(&screen, result);
    }
}

#[test]
#[ignore = "needs the public test programs"]
fn aydetect() {
    for (model, verdict) in [(Model::Spectrum48, "No soundchip"), (Model::Spectrum128, "AY-3-891x")]
    {
        let screen = opened_on(model, "aydetect.tap").for_seconds(5.0).screen_text();
        assert_eq!(screen.trim(), verdict);
    }
}

#[test]
#[ignore = "needs the public test programs"]
fn recordings_play_to_their_end() {
    for name in ["exolon.rzx", "harddrivin.rzx"] {
        let mut spectrum = typein::Spectrum::open(
            name,
            &std::fs::read(path_of(name)).unwrap(),
            &Settings::default(),
        )
        .unwrap();
        assert_eq!(spectrum.run(), Ending::Replayed(ReplayEnd::Finished));
    }
}

/// The references have four times the pixels each way, and a wider border.
#[test]
#[ignore = "needs the public test programs"]
fn btime_and_ptime() {
    for (model, name, reference, top) in [
        (Model::Spectrum48, "btime.tap", "btime_48.png", 39),
        (Model::Spectrum128, "btime.tap", "btime_128.png", 38),
        (Model::Spectrum128, "ptime.tap", "ptime_128.png", 38),
    ] {
        let mut spectrum = opened_on(model, name);
        spectrum.machine_mut().follow_beam(true);
        let (_, ours) = read_png(&spectrum.for_seconds(5.0).screenshot_png());
        let (width, theirs) = read_png(&std::fs::read(path_of(reference)).unwrap());
        let (left, scale) = (16, 4);
        let differs = |&at: &usize| {
            ours[at] != theirs[scale * ((top + at / WIDTH) * width + left + at % WIDTH)]
        };
        assert_eq!(
            (0..ours.len()).find(differs).map(|at| (at % WIDTH, at / WIDTH)),
            None,
            "{reference}"
        );
    }
}
