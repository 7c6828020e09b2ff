//! Real machine code: the user's own tapes and snapshots, on typein and on spectrusty.

use crate::emulators::{Emulator, read_snapshot};
use crate::{Bench, Comparison, median, print_heading, succeeds};
use std::path::{Path, PathBuf};
use typein::Model;
use typein::formats::Kind;

const FRAMES: u64 = 1500;
/// From a larger folder, this many are taken at even steps through its names.
const MOST_GAMES: usize = 12;

fn games_in(folder: &Path) -> Vec<PathBuf> {
    let is_game = |path: &PathBuf| {
        let extension = path.extension().unwrap_or_default().to_string_lossy();
        matches!(Kind::of_extension(&extension), Some(Kind::Tape(_) | Kind::Snapshot(_)))
    };
    let entries = std::fs::read_dir(folder).expect("GAMES names a folder");
    let mut paths: Vec<_> = entries.map(|entry| entry.unwrap().path()).filter(is_game).collect();
    paths.sort();
    let step = paths.len().div_ceil(MOST_GAMES).max(1);
    paths.into_iter().step_by(step).collect()
}

/// A snapshot is taken as it is, and a tape once it has loaded. spectrusty has no Pentagon.
fn loaded(bench: &Bench, game: &Path) -> Option<PathBuf> {
    let is_tape = matches!(Kind::of_extension(game.extension()?.to_str()?)?, Kind::Tape(_));
    let ending = if is_tape { "--until-loaded --seconds 1200" } else { "--seconds 0.02" };
    let mut command = bench.typein(&format!("run {ending} --seed 0 --save game.z80"));
    let snapshot = succeeds(command.arg(game)).then(|| bench.path("game.z80"))?;
    (read_snapshot(&snapshot).model() != Model::Pentagon).then_some(snapshot)
}

pub fn compare(bench: &Bench) {
    let Some(folder) = std::env::var_os("GAMES").filter(|folder| !folder.is_empty()) else {
        return println!(
            "\nFor real games, give a folder of tapes or snapshots: make bench GAMES=FOLDER"
        );
    };
    print_heading(&[
        "Game",
        "Times spectrusty",
        "Both drawing every frame",
        "Same screen at the end",
    ]);
    let mut ratios = Vec::new();
    for game in games_in(folder.as_ref()) {
        let name = game.file_name().unwrap().to_string_lossy();
        let Some(snapshot) = loaded(bench, &game) else {
            println!("| {name} | left out | | |");
            continue;
        };
        let mut agree = true;
        let mut race = |pair: [Emulator; 2]| {
            Comparison::of(|| {
                let [ours, theirs] = pair.map(|emulator| emulator.run(bench, &snapshot, FRAMES));
                agree &= ours.screen() == theirs.screen();
                [ours.seconds, theirs.seconds]
            })
        };
        let plain = race([Emulator::Typein, Emulator::Spectrusty]).ratio;
        let drawing = race([Emulator::TypeinDrawing, Emulator::SpectrustyDrawing]).ratio;
        println!("| {name} | {plain:.1} | {drawing:.1} | {} |", if agree { "yes" } else { "no" });
        ratios.push([plain, drawing]);
    }
    if !ratios.is_empty() {
        let [plain, drawing] = [0, 1].map(|column| median(ratios.iter().map(|row| row[column])));
        println!("| The median of {} | {plain:.1} | {drawing:.1} | |", ratios.len());
    }
}
