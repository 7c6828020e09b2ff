//! An empty folder in which to run the real program.

use std::io::Write;
use std::path::PathBuf;
use std::process::{Command, Stdio};

pub struct Desk(tempfile::TempDir);

#[derive(Debug)]
pub struct Outcome {
    pub status: Option<i32>,
    pub stdout: Vec<u8>,
    pub stderr: String,
}

impl Desk {
    pub fn new() -> Self {
        Self(tempfile::tempdir().unwrap())
    }

    pub fn with(self, name: &str, contents: impl AsRef<[u8]>) -> Self {
        self.write(name, contents);
        self
    }

    /// Copies these files from a folder of fixtures.
    pub fn with_fixtures(self, folder: &str, names: &[&str]) -> Self {
        names.iter().for_each(|name| self.write(name, super::fixture(&format!("{folder}/{name}"))));
        self
    }

    pub fn path(&self, name: &str) -> PathBuf {
        self.0.path().join(name)
    }

    pub fn write(&self, name: &str, contents: impl AsRef<[u8]>) {
        std::fs::create_dir_all(self.path(name).parent().unwrap()).unwrap();
        std::fs::write(self.path(name), contents).unwrap();
    }

    #[track_caller]
    pub fn read(&self, name: &str) -> Vec<u8> {
        std::fs::read(self.path(name))
            .unwrap_or_else(|_| panic!("{name} is not among {:?}", self.names_in("")))
    }

    pub fn text(&self, name: &str) -> String {
        String::from_utf8(self.read(name)).unwrap()
    }

    pub fn names_in(&self, folder: &str) -> Vec<String> {
        let entries = self.path(folder).read_dir().into_iter().flatten();
        let mut names: Vec<String> =
            entries.map(|entry| entry.unwrap().file_name().into_string().unwrap()).collect();
        names.sort();
        names
    }

    /// `line` is a program and its arguments, between spaces. Its home is on the desk too.
    pub fn command(&self, line: &str) -> Command {
        let mut words = line.split(' ');
        let program = words.next().unwrap();
        let mut command =
            Command::new(if program == "typein" { env!("CARGO_BIN_EXE_typein") } else { program });
        command.args(words).current_dir(self.0.path());
        command.env("HOME", self.path("home")).env_remove("DISPLAY");
        command.env("TYPEIN_HOME", self.path("home"));
        command.stdin(Stdio::piped()).stdout(Stdio::piped()).stderr(Stdio::piped());
        command
    }

    pub fn run(&self, line: &str) -> Outcome {
        self.run_with_input(line, "")
    }

    pub fn run_with_input(&self, line: &str, input: &str) -> Outcome {
        let mut child =
            self.command(line).spawn().unwrap_or_else(|error| panic!("{line}: {error}"));
        // A program need not read its input.
        child.stdin.take().unwrap().write_all(input.as_bytes()).ok();
        child.wait_with_output().unwrap().into()
    }
}

impl From<std::process::Output> for Outcome {
    fn from(output: std::process::Output) -> Self {
        let stderr = String::from_utf8_lossy(&output.stderr).into();
        Self { status: output.status.code(), stdout: output.stdout, stderr }
    }
}

impl Outcome {
    #[track_caller]
    pub fn ends_with(self, status: i32) -> Self {
        assert_eq!(self.status, Some(status), "{}{}", self.text(), self.stderr);
        self
    }

    #[track_caller]
    pub fn succeeds(self) -> Self {
        self.ends_with(0)
    }

    #[track_caller]
    pub fn says(self, words: &str) -> Self {
        super::assert_contains(&self.stderr, words);
        self
    }

    #[track_caller]
    pub fn prints(self, text: &str) -> Self {
        assert_eq!(self.text(), text, "{}", self.stderr);
        self
    }

    pub fn text(&self) -> String {
        String::from_utf8_lossy(&self.stdout).into()
    }
}
