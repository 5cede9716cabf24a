//! Helpers for the integration tests.

use std::path::{Path, PathBuf};
use std::time::Duration;

use assert_cmd::Command;
use minruler::{Options, Outcome, Problem, Rules};

/// A test that waits for something gives up after this, which no busy machine comes near.
pub const PATIENCE: Duration = Duration::from_secs(300);

pub fn data(name: &str) -> PathBuf {
    Path::new(env!("CARGO_MANIFEST_DIR")).join("tests/data").join(name)
}

pub fn solved(lengths: impl IntoIterator<Item = u64>, rules: &Rules, options: &Options) -> Outcome {
    minruler::solve(&Problem::with_rules(lengths, rules).unwrap(), options).unwrap()
}

pub fn marks(outcome: &Outcome) -> &[u64] {
    outcome.ruler().unwrap().marks()
}

pub const BINARY: &str = env!("CARGO_BIN_EXE_minruler");

/// The command, with arguments split at spaces.
pub fn command(arguments: &str) -> Command {
    let mut command = Command::new(BINARY);
    command.args(arguments.split_whitespace());
    command
}

pub struct Run {
    pub code: i32,
    pub stdout: String,
    pub stderr: String,
}

impl Run {
    pub fn of(command: &mut Command) -> Self {
        Self::from(command.output().unwrap())
    }

    pub fn json(&self) -> serde_json::Value {
        serde_json::from_str(&self.stdout)
            .unwrap_or_else(|_| panic!("no JSON: {}{}", self.stdout, self.stderr))
    }

    #[track_caller]
    pub fn assert_refused(&self, message: &str) {
        assert!(self.code == 2 && self.stderr.contains(message), "exit {}: {}", self.code, self.stderr);
    }
}

impl From<std::process::Output> for Run {
    fn from(output: std::process::Output) -> Self {
        let text = |bytes| String::from_utf8(bytes).unwrap();
        Self {
            code: output.status.code().unwrap_or(-1),
            stdout: text(output.stdout),
            stderr: text(output.stderr),
        }
    }
}

pub fn run(arguments: &str) -> Run {
    Run::of(&mut command(arguments))
}

pub fn run_in(folder: &Path, arguments: &str) -> Run {
    Run::of(command(arguments).current_dir(folder))
}

pub fn piped(arguments: &str, input: impl Into<Vec<u8>>) -> Run {
    Run::of(command(arguments).write_stdin(input))
}
