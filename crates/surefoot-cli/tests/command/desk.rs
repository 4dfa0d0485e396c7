//! A folder with files in it, and the command to run there.

use std::collections::HashMap;
use std::path::PathBuf;
use std::process::{Command, Output};

use serde_json::Value;

pub const FLOOR: &str = "v -50 0 -50\nv 50 0 -50\nv 50 0 50\nv -50 0 50\nf 1 2 3 4\n";

/// A walk along +X over `level.obj`, to which a test adds the character's other keys.
pub const WALK: &str = "format = 1\nrate = 60\nseconds = 2\n[level]\nfile = 'level.obj'\n[[character]]\nspawn = [0, 0, 0]\ninput = [{ at = 0, move = [1, 0, 0] }]\n";

pub struct Desk(tempfile::TempDir);

pub struct Row(HashMap<String, String>);

impl Row {
    pub fn text(&self, column: &str) -> &str {
        &self.0[column]
    }

    pub fn get(&self, column: &str) -> f32 {
        self.0[column].parse().unwrap()
    }
}

impl Desk {
    /// With a floor in `level.obj`.
    pub fn new() -> Self {
        Self(tempfile::tempdir().unwrap()).with("level.obj", FLOOR)
    }

    pub fn with(self, name: &str, contents: impl AsRef<[u8]>) -> Self {
        std::fs::create_dir_all(self.path(name).parent().unwrap()).unwrap();
        std::fs::write(self.path(name), contents).unwrap();
        self
    }

    pub fn path(&self, name: &str) -> PathBuf {
        self.0.path().join(name)
    }

    pub fn read(&self, name: &str) -> String {
        std::fs::read_to_string(self.path(name)).unwrap()
    }

    pub fn command(&self, line: &str) -> Command {
        let mut command = Command::new(env!("CARGO_BIN_EXE_surefoot"));
        command.args(line.split(' ')).current_dir(&self.0);
        command
    }

    pub fn run(&self, line: &str) -> Output {
        self.command(line).output().unwrap()
    }

    #[track_caller]
    pub fn json(&self, line: &str) -> Value {
        let output = self.run(&format!("{line} --json"));
        assert!(output.status.success(), "{}", String::from_utf8_lossy(&output.stderr));
        serde_json::from_slice(&output.stdout).unwrap()
    }

    /// The message of a command that must exit with 2.
    #[track_caller]
    pub fn refusal(&self, line: &str) -> String {
        let output = self.run(line);
        assert_eq!(output.status.code(), Some(2), "{output:?}");
        String::from_utf8(output.stderr).unwrap()
    }

    #[track_caller]
    pub fn trace(&self, scenario: &str) -> Vec<Row> {
        std::fs::write(self.path("s.toml"), scenario).unwrap();
        self.json("run s.toml --trace t.csv");
        let text = self.read("t.csv");
        let mut lines = text.lines().map(|line| line.split(',').map(String::from));
        let header = lines.next().unwrap();
        lines.map(|cells| Row(header.clone().zip(cells).collect())).collect()
    }

    /// The last row of a trace.
    #[track_caller]
    pub fn end(&self, scenario: &str) -> Row {
        self.trace(scenario).pop().unwrap()
    }
}

#[track_caller]
pub fn near(value: f32, expected: f32, tolerance: f32) {
    assert!((value - expected).abs() <= tolerance, "{value} is not {expected} ± {tolerance}");
}
