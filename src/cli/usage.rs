//! Sorts the words of the command line for the parser, and explains a flag that is in the wrong place.

use std::ffi::OsString;

use anyhow::{Result, bail};
use clap::error::{ContextKind, ErrorKind};
use clap::{Arg, ArgMatches, Command};

/// The parser adds these to every command.
const HELP_FLAGS: [&str; 2] = ["--help", "-h"];
const END_OF_FLAGS: &str = "--";

/// Help, the version and the parser's own errors are printed here, and end the program.
pub fn parse(mut program: Command, words: Vec<OsString>) -> Result<ArgMatches> {
    let name = words.get(1).cloned().unwrap_or_default();
    let words = match program.find_subcommand(&name) {
        Some(command) => [&words[..2], &sorted(&program, command, &words[2..])?].concat(),
        None => words,
    };
    let error = match program.try_get_matches_from_mut(words) {
        Ok(matches) => return Ok(matches),
        Err(error) => error,
    };
    if error.kind() == ErrorKind::UnknownArgument
        && let Some(flag) = error.get(ContextKind::InvalidArg).map(ToString::to_string)
        && let Some(takers) = commands_that_take(&program, &flag)
    {
        match program.find_subcommand(&name) {
            Some(command) if find_flag(command, &flag).is_none() => {
                bail!("`{}` does not take {flag}; it is for {takers}", command.get_name())
            }
            Some(_) => {}
            None => bail!("{flag} goes after the name of a command; it is for {takers}"),
        }
    }
    error.exit()
}

/// The flags with their values, then `--` and the other arguments. Left to itself, the parser would take
/// `-1/2` and `-3,0,2` for flags, and a flag for the text that `--title` lacks.
fn sorted(program: &Command, command: &Command, words: &[OsString]) -> Result<Vec<OsString>> {
    let mut flags = Vec::new();
    let mut arguments = vec![OsString::from(END_OF_FLAGS)];
    let mut words = words.iter().cloned();
    while let Some(mut word) = words.next() {
        let text = word.to_string_lossy().into_owned();
        if text == END_OF_FLAGS {
            break;
        }
        if !text.starts_with('-') || text == "-" || is_negative_number(&text) {
            arguments.push(word);
            continue;
        }
        if !find_flag(command, &text).is_some_and(|flag| flag.get_action().takes_values()) {
            flags.push(word);
            continue;
        }
        let Some(value) = words.next() else {
            // The parser says that the value is missing, provided that nothing follows.
            flags.push(word);
            return Ok(flags);
        };
        let shown = value.to_string_lossy();
        if is_flag(program, &shown) {
            bail!("{text} needs a value, but {shown} is a flag; if it is the value, write {text}={shown}");
        }
        if is_negative_number(&shown) {
            word.push("=");
            word.push(value);
            flags.push(word);
        } else {
            flags.extend([word, value]);
        }
    }
    arguments.extend(words);
    Ok([flags, arguments].concat())
}

/// Whether the word starts as a negative number does, which no flag does.
fn is_negative_number(word: &str) -> bool {
    let Some(size) = word.strip_prefix('-') else { return false };
    size.trim_start_matches(['.', ',']).starts_with(char::is_numeric)
}

/// Whether the word is a flag of any command, with or without `=` and a value.
fn is_flag(program: &Command, word: &str) -> bool {
    let flag = word.split_once('=').map_or(word, |(flag, _)| flag);
    HELP_FLAGS.contains(&flag) || commands_that_take(program, flag).is_some()
}

fn find_flag<'a>(command: &'a Command, word: &str) -> Option<&'a Arg> {
    command.get_arguments().find(|flag| {
        let is_long = flag.get_long().is_some_and(|long| word.strip_prefix("--") == Some(long));
        is_long || flag.get_short().is_some_and(|short| word == format!("-{short}"))
    })
}

/// The commands whose help has the flag, as in "`solve`, `check` and `split`".
fn commands_that_take(program: &Command, word: &str) -> Option<String> {
    let mut names = Vec::new();
    for command in program.get_subcommands() {
        if find_flag(command, word).is_some_and(|flag| !flag.is_hide_set()) {
            names.push(format!("`{}`", command.get_name()));
        }
    }
    let last = names.pop()?;
    Some(if names.is_empty() { last } else { format!("{} and {last}", names.join(", ")) })
}

/// A note on each flag that is accepted but does nothing, since scripts may pass it.
pub fn idle_flag_notes(matches: &ArgMatches) -> Vec<String> {
    let Some((name, given)) = matches.subcommand() else { return Vec::new() };
    let (command, idle_flags): (&str, &[&str]) = match name {
        "longest" | "cover" => (name, &["marks_only"]),
        "split" if given.contains_id("longest") => ("split --longest", &["marks_only", "counted", "signed"]),
        "split" if given.contains_id("cover") => ("split --cover", &["marks_only", "counted", "signed"]),
        _ => return Vec::new(),
    };
    let mut notes = Vec::new();
    for id in idle_flags {
        if given.get_flag(id) {
            let flag = id.replace('_', "-");
            notes.push(format!("--{flag} has no effect on `{command}`; it is for `solve` and its `split`"));
        }
    }
    notes
}
