//! Test programs that were written for real machines. They are not part of the project:
//! SPECTRUM_TEST_PROGRAMS names a folder that has them, at any depth.

use crate::support::*;
use std::path::{Path, PathBuf};
use typein::Settings;
use typein::host::reading;
use typein::spectrum::picture::WIDTH;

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
    let software =
        reading::read(&path_of(name)).unwrap().software(&Settings::default(), &mut String::new());
    Spectrum::with(software.unwrap(), &Settings::default())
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
    let spectrum = opened("floatspy.tap").pressing(5.0, "t").for_seconds(700.0);
    assert_contains(&spectrum.screen_text(), "OK");
    assert_contains(&spectrum.screen_text(), "48K");
}

#[test]
#[ignore = "needs the public test programs"]
fn halt2int() {
    let spectrum = opened("halt2int.tap").for_seconds(60.0);
    assert_contains(&spectrum.screen_text(), "Float: Early");
    assert_contains(&spectrum.screen_text(), "HALT: Early");
}

/// The reference has four times the pixels each way, and a wider border.
#[test]
#[ignore = "needs the public test programs"]
fn btime() {
    let mut spectrum = opened("btime.tap");
    spectrum.machine_mut().follow_beam(true);
    let pixels = spectrum.for_seconds(5.0).machine().picture().unwrap().pixels();
    let (_, ours) = read_png(&typein::formats::png::of_picture(&pixels));
    let (width, theirs) = read_png(&std::fs::read(path_of("btime_48.png")).unwrap());
    let (left, top, scale) = (16, 39, 4);
    let differs =
        |&at: &usize| ours[at] != theirs[scale * ((top + at / WIDTH) * width + left + at % WIDTH)];
    assert_eq!((0..ours.len()).find(differs).map(|at| (at % WIDTH, at / WIDTH)), None);
}
