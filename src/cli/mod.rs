//! The command line: one file for each command.

mod check;
mod cover;
mod help;
mod input;
mod judge;
mod longest;
mod outbox;
mod output;
mod parts;
mod picture;
mod progress;
mod search;
mod signals;
mod sizes;
mod solve;
mod usage;

use std::ffi::OsString;

use anyhow::Result;
use clap::{CommandFactory, FromArgMatches, Parser, Subcommand};
use output::Exit;

const EXAMPLES: &str = "\
Examples:
  minruler solve 5 15 20 25 35 40      the fewest marks that measure these lengths
  minruler solve 1..36 --all           every optimal sparse ruler of length 36
  minruler solve --file parts.csv      lengths from a list or a spreadsheet
  minruler solve 6 9 16 --tolerance 1  lengths that need not be met exactly
  minruler solve 2 3 5 --modulo 10     arcs on a circle
  minruler longest 12 --robust         the longest array that survives a failure
  minruler cover 64                    the smallest difference cover modulo 64
  minruler check 0 1 4 6               audit a ruler
  minruler judge cases.txt             the contest format of UVa 1377

Limits: lengths up to 10^12, and up to 100,000 of them.

Exit codes: 0 proved or passed, 1 no such ruler or check failed, 2 bad input,
3 stopped before the proof, 130 and 143 stopped by Ctrl-C and SIGTERM.";

/// Finds the ruler with the fewest marks that measures given lengths, and proves it optimal
#[derive(Parser)]
#[command(version, after_help = EXAMPLES, max_term_width = 100)]
struct Arguments {
    #[command(subcommand)]
    command: Command,
}

#[derive(Subcommand)]
enum Command {
    /// Find the ruler with the fewest marks, then the shortest
    Solve(solve::Solve),
    /// Find the greatest L such that N marks measure 1..L
    Longest(longest::Longest),
    /// Find the fewest marks modulo N that have every residue as a difference
    Cover(cover::Cover),
    /// Audit a ruler: what it measures, not whether it is minimal
    Check(check::Check),
    /// Solve cases in the contest format of UVa 1377
    Judge(judge::Judge),
    /// Prepare one search as independent parts
    Split(parts::Split),
    /// Run one part of a split search
    Work(parts::Work),
    /// Combine the parts of a split search
    Merge(parts::Merge),
    /// Print a completion script for a shell
    #[command(
        after_help = "Example:\n  minruler completions bash > ~/.local/share/bash-completion/completions/minruler"
    )]
    Completions { shell: clap_complete::Shell },
}

/// Returns the exit code. `words` start with the name of the program. It takes over the signals of the process, and
/// may end it.
pub fn run_command(words: Vec<OsString>) -> u8 {
    let exit = parse(words).and_then(dispatch).unwrap_or_else(|error| {
        output::tell_error(&error);
        Exit::BadInput
    });
    exit as u8
}

fn parse(words: Vec<OsString>) -> Result<Command> {
    let mut matches = usage::parse(help::tailored(Arguments::command()), words)?;
    for note in usage::idle_flag_notes(&matches) {
        output::note(note);
    }
    Ok(Arguments::from_arg_matches_mut(&mut matches)?.command)
}

fn dispatch(command: Command) -> Result<Exit> {
    match command {
        Command::Solve(command) => command.run(),
        Command::Longest(command) => command.run(),
        Command::Cover(command) => command.run(),
        Command::Check(command) => command.run(),
        Command::Judge(command) => command.run(),
        Command::Split(command) => command.run(),
        Command::Work(command) => command.run(),
        Command::Merge(command) => command.run(),
        Command::Completions { shell } => {
            let mut script = Vec::new();
            clap_complete::generate(
                shell,
                &mut help::tailored(Arguments::command()),
                "minruler",
                &mut script,
            );
            output::print(&String::from_utf8_lossy(&script))?;
            Ok(Exit::Done)
        }
    }
}
