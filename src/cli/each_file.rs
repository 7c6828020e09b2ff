//! A command on each of several files. One that fails does not stop the rest, and the worst status counts.

use serde_json::{Value, json};
use std::path::{Path, PathBuf};
use typein::basic::charset::printable;
use typein::host::{Failure, Status, files};

pub fn as_text(paths: &[PathBuf], show: impl Fn(&Path) -> Result<Status, Failure>) -> Status {
    let statuses = paths.iter().map(|path| show(path).unwrap_or_else(Failure::report));
    statuses.max().unwrap_or(Status::Success)
}

/// Prints an array with an object for each file.
pub fn as_json(
    paths: &[PathBuf],
    examine: impl Fn(&Path) -> Result<(Value, Status), Failure>,
) -> Result<Status, Failure> {
    let (mut results, mut worst) = (Vec::new(), Status::Success);
    for path in paths {
        let (mut result, status) = examine(path).unwrap_or_else(|failure| {
            (json!({ "ok": false, "error": failure.message }), failure.status)
        });
        result["file"] = path.to_string_lossy().into();
        results.push(result);
        worst = worst.max(status);
    }
    print_json(&Value::Array(results)).map(|()| worst)
}

pub fn print_json(value: &Value) -> Result<(), Failure> {
    // JSON escapes only the first 32 of the codes that a terminal obeys.
    let text: String = format!("{value:#}").lines().map(|line| printable(line) + "\n").collect();
    files::write(files::STANDARD_STREAM.as_ref(), text.as_bytes())
}
