//! The state of the page's form, as a command line.

use std::error::Error as _;

use anyhow::{Result, anyhow};
use clap::error::{ContextKind, ErrorKind};
use clap::{Args, Parser};
use minruler::flags::check::CheckQuestion;
use minruler::flags::rules::{CoverFlags, PlacementFlags};
use minruler::flags::search::{GoalFlags, SearchFlags};
use minruler::flags::solve;
use serde::Deserialize;

use crate::news::News;

const PROGRAM: &str = "minruler";

#[derive(Deserialize)]
pub struct Question {
    /// The name of a command.
    task: String,
    pub input: String,
    /// The name under which the input is, or could be, saved.
    pub file: String,
    /// Each without its dashes, and with its value unless it is a switch.
    flags: Vec<(String, Option<String>)>,
}

/// The commands, with those of their flags that need no file and no terminal.
#[derive(Parser)]
pub enum Task {
    Solve {
        #[command(flatten)]
        question: solve::Question,
        #[command(flatten)]
        run: RunFlags,
    },
    Longest {
        #[command(flatten)]
        rules: PlacementFlags,
        #[command(flatten)]
        run: RunFlags,
        #[arg(long, conflicts_with_all = ["all", "pairs"])]
        compare: bool,
    },
    Cover {
        #[command(flatten)]
        rules: CoverFlags,
        #[command(flatten)]
        run: RunFlags,
    },
    Check {
        #[command(flatten)]
        question: CheckQuestion,
        #[arg(long)]
        pairs: bool,
    },
    Judge(SearchFlags),
}

#[derive(Args)]
pub struct RunFlags {
    #[command(flatten)]
    pub goal: GoalFlags,
    #[command(flatten)]
    pub search: SearchFlags,
    #[arg(long)]
    pub pairs: bool,
}

impl Question {
    /// The page parses the very words that it shows as the command.
    pub fn task(&self) -> Result<Task> {
        Task::try_parse_from(self.words(&[])).map_err(|error| anyhow!(describe(&error)))
    }

    /// `input` are the words that give the command its input, from `file` if there is one.
    pub fn post_command(&self, input: &[&str], file: Option<&str>) -> Result<()> {
        let line = shlex::try_join(self.words(input).iter().map(String::as_str))?;
        News::Command { line: &line, file }.post();
        Ok(())
    }

    fn words(&self, input: &[&str]) -> Vec<String> {
        let mut words = vec![PROGRAM.to_owned(), self.task.clone()];
        words.extend(input.iter().map(|&word| word.to_owned()));
        for (name, value) in &self.flags {
            match value {
                Some(value) if value.starts_with('-') => words.push(format!("--{name}={value}")),
                Some(value) => words.extend([format!("--{name}"), value.clone()]),
                None => words.push(format!("--{name}")),
            }
        }
        words
    }
}

/// The parser's own message is for a terminal.
fn describe(error: &clap::Error) -> String {
    let first_flag = |kind| {
        let flags = error.get(kind).map(ToString::to_string).unwrap_or_default();
        flags.split([' ', ',']).next().unwrap_or_default().to_owned()
    };
    let flag = first_flag(ContextKind::InvalidArg);
    match (error.kind(), error.source()) {
        (ErrorKind::ArgumentConflict, _) => {
            format!("{flag} cannot be combined with {}", first_flag(ContextKind::PriorArg))
        }
        (_, Some(cause)) => format!("{flag}: {cause}"),
        (kind, None) => format!("{flag}: {kind}"),
    }
}
