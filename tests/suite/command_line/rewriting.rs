//! A rewritten file stays the same file, and a write that is cut off leaves nothing.

use super::desk_with;
use crate::support::*;
use std::fs;
use std::io::BufRead;
use std::os::unix::fs::{MetadataExt, PermissionsExt, chown};

#[test]
fn a_hard_link_is_not_split() {
    let desk = desk_with("10 GO TO 10\n");
    fs::hard_link(desk.path("a.bas"), desk.path("link")).unwrap();
    for start in [1000, 1] {
        desk.run(&format!("typein renumber -w -s {start} a.bas")).succeeds();
        assert_eq!(desk.text("link").trim_start(), format!("{start} GO TO {start}\n"));
    }
    assert_eq!(desk.names_in(""), ["a.bas", "link"]);
}

#[test]
fn the_owner_and_the_permissions_stay() {
    let desk = desk_with("1 CLS\n");
    let path = desk.path("a.bas");
    // Only root may give a file away.
    chown(&path, Some(1234), Some(1234)).ok();
    fs::set_permissions(&path, fs::Permissions::from_mode(0o640)).unwrap();
    let facts = || path.metadata().map(|file| (file.uid(), file.gid(), file.mode())).unwrap();
    let before = facts();
    desk.run("typein renumber -w a.bas").succeeds();
    assert_eq!((facts(), desk.text("a.bas")), (before, "10 CLS\n".into()));
}

#[test]
fn a_killed_run_leaves_the_old_file_and_no_other() {
    let desk = desk_with("10 PRINT \"begun\"\n20 GO TO 20").with("a.gif", "old");
    let mut child = desk.command("typein run a.bas --wav a.wav --gif a.gif").spawn().unwrap();
    std::io::BufReader::new(child.stdout.as_mut().unwrap()).read_line(&mut String::new()).unwrap();
    child.kill().and_then(|()| child.wait()).unwrap();
    assert_eq!(desk.names_in(""), ["a.bas", "a.gif"]);
    assert_eq!(desk.text("a.gif"), "old");
}

#[test]
fn a_lack_of_room_is_reported_for_the_named_file() {
    let desk = desk_with("10 CLS").with("small.sh", "trap '' XFSZ; ulimit -f 8; exec \"$@\"");
    let mut command = desk.command("sh small.sh");
    command.args([env!("CARGO_BIN_EXE_typein"), "build", "-o", "a.wav", "a.bas"]);
    let outcome = Outcome::from(command.output().unwrap()).ends_with(2).says("cannot write a.wav");
    assert!(!outcome.stderr.contains("at path"), "{}", outcome.stderr);
    assert_eq!(desk.names_in(""), ["a.bas", "small.sh"]);
}
