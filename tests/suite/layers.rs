//! The order of the layers, as docs/architecture.md gives it.

use crate::support::project_file;
use std::path::{Path, PathBuf};

/// Each may use only those before it.
const LAYERS: [&str; 12] = [
    "z80",
    "spectrum",
    "formats",
    "basic",
    "microsoft",
    "timex",
    "listing_options",
    "pictures",
    "runner",
    "facade",
    "app",
    "host",
];
const OUTSIDE_WORLD: [&str; 7] =
    ["std::fs", "std::env", "std::process", "Instant", "SystemTime", "minifb", "cpal"];

fn sources(path: &Path) -> Vec<(PathBuf, String)> {
    match path.read_dir() {
        Ok(entries) => entries.flat_map(|entry| sources(&entry.unwrap().path())).collect(),
        Err(_) if path.extension().is_some_and(|extension| extension == "rs") => {
            let text = std::fs::read_to_string(path).unwrap();
            let code = text.lines().filter(|line| !line.trim_start().starts_with("//"));
            vec![(path.into(), code.collect::<Vec<_>>().join("\n"))]
        }
        Err(_) => Vec::new(),
    }
}

fn sources_of(layer: &str) -> Vec<(PathBuf, String)> {
    let folder = project_file("src").join(layer);
    sources(&if folder.is_dir() { folder } else { folder.with_extension("rs") })
}

#[test]
fn every_module_of_the_library_is_a_layer() {
    let root = std::fs::read_to_string(project_file("src/lib.rs")).unwrap();
    let mut modules: Vec<&str> = root
        .lines()
        .filter_map(|line| line.trim_start_matches("pub ").strip_prefix("mod ")?.strip_suffix(';'))
        .collect();
    modules.sort_by_key(|module| LAYERS.iter().position(|layer| layer == module));
    assert_eq!(modules, LAYERS);
}

#[test]
fn a_layer_uses_only_those_before_it() {
    for (index, layer) in LAYERS.into_iter().enumerate() {
        for (path, code) in sources_of(layer) {
            for used in code.split("crate::").skip(1) {
                let name = used
                    .split(|character: char| !character.is_alphanumeric() && character != '_')
                    .next()
                    .unwrap();
                assert!(LAYERS[..=index].contains(&name), "{} uses crate::{name}", path.display());
            }
        }
    }
}

#[test]
fn only_the_host_touches_files_devices_or_the_clock() {
    for (path, code) in LAYERS.into_iter().filter(|&layer| layer != "host").flat_map(sources_of) {
        let found = OUTSIDE_WORLD.iter().find(|name| code.contains(*name));
        assert_eq!(found, None, "in {}", path.display());
    }
}

#[test]
fn the_app_and_the_session_have_their_methods_in_one_file_each() {
    for (layer, name) in [("app", "App"), ("app", "State"), ("runner", "Session")] {
        let files = sources_of(layer)
            .into_iter()
            .filter(|(_, code)| code.contains(&format!("impl {name} {{")));
        assert_eq!(files.count(), 1, "{name}");
    }
}

/// The page's first module must not grow by it.
#[test]
fn only_the_host_and_its_own_module_use_the_reader_of_pictures() {
    let others = LAYERS.into_iter().filter(|layer| !["pictures", "host"].contains(layer));
    for (path, code) in others.chain(["web"]).flat_map(sources_of) {
        assert!(
            !code.contains("pictures::") || path.ends_with("web/reader.rs"),
            "in {}",
            path.display()
        );
    }
}
