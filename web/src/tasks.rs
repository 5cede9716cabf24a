//! Does what the command would, with the input of the page.

use anyhow::Result;
use minruler::flags::check::CheckQuestion;
use minruler::flags::input::InputFlags;
use minruler::flags::style::{Style, whole};
use minruler::flags::{self, solve};
use minruler::{Error, Options, ReadOptions, Reading, Report, Rules, SearchResult, Wording};

use crate::contest;
use crate::news::{self, News, in_input};
use crate::question::{Question, RunFlags, Task};
use crate::results::{Presentation, post_progress};

/// Of what was read, no more numbers than this are shown.
const MAX_SHOWN: usize = 40;
/// Longer input is given to the command as a file.
const MAX_ARGUMENT_BYTES: usize = 1000;

pub fn answer(page: &Question) -> Result<()> {
    match page.task()? {
        Task::Solve { question, run } => solve(page, &question, &run),
        Task::Longest { rules, run, compare } => {
            let marks = read_size(page)?;
            let rules = rules.rules_over(Rules::new(), Style::default())?;
            let presentation = Presentation { compare, ..Presentation::default() };
            search(&run, Style::default(), presentation, |options| minruler::longest(marks, &rules, options))
        }
        Task::Cover { rules, run } => {
            let modulus = read_size(page)? as u64;
            let rules = rules.rules()?;
            let presentation = Presentation::default();
            search(&run, Style::default(), presentation, |options| minruler::cover(modulus, &rules, options))
        }
        Task::Check { question, pairs } => check(page, &question, pairs),
        Task::Judge(flags) => contest::judge(page, &flags),
    }
}

fn solve(page: &Question, question: &solve::Question, run: &RunFlags) -> Result<()> {
    let reading = read(page, &question.input, &question.read_options()?)?;
    post_summary("length", &reading.lengths(), &reading);
    let problem = question.problem(&reading, &mut news::note)?;
    let mut presentation = Presentation { names: reading.names(), ..Presentation::default() };
    presentation.follow(&reading);
    search(run, question.input.style, presentation, |options| minruler::solve(&problem, options))
}

fn check(page: &Question, question: &CheckQuestion, pairs: bool) -> Result<()> {
    let reading = read(page, &question.input, &question.read_options())?;
    post_summary(if question.gaps { "gap" } else { "mark" }, reading.positions(), &reading);
    let checked = question.check(&reading, &mut news::note)?;
    let mut presentation = Presentation { pairs, ..Presentation::default() };
    presentation.follow(&reading);
    if let Some(lengths) = &checked.lengths {
        presentation.follow(lengths);
    }
    presentation.post(&checked.report, if checked.report.passed() { "passed" } else { "failed" });
    for advice in checked.advice {
        news::note(advice);
    }
    Ok(())
}

fn search<R: Report + SearchResult + 'static>(
    flags: &RunFlags,
    style: Style,
    presentation: Presentation,
    run: impl FnOnce(&Options) -> Result<R, Error>,
) -> Result<()> {
    let presentation = Presentation { pairs: flags.pairs, ..presentation };
    let post = move |result: &R| presentation.post(result, &result.status().to_string());
    let options = flags.goal.ask(flags.search.options(), style)?;
    let result = run(&options.progress(post_progress).interim(post.clone()))?;
    post(&result);
    Ok(())
}

fn read_size(page: &Question) -> Result<usize> {
    let size: usize = whole(page.input.trim()).map_err(in_input)?;
    page.post_command(&[&size.to_string()], None)?;
    Ok(size)
}

/// The input is read as a file is.
fn read(page: &Question, flags: &InputFlags, options: &ReadOptions) -> Result<Reading> {
    let text = flags::load(page.input.as_bytes()).map_err(in_input)?;
    News::Columns { headings: &flags::headings(&text, options) }.post();
    let reading = minruler::read(page.input.as_bytes(), options).map_err(in_input)?;
    for note in reading.notes(Wording::Command) {
        news::note(note.to_owned());
    }
    match as_arguments(&text, &reading, options) {
        Some(arguments) if flags.column.is_none() => page.post_command(&arguments, None)?,
        _ => page.post_command(&["--file", &page.file], Some(&page.file))?,
    }
    Ok(reading)
}

/// The words of a short text, if as arguments they give the same `reading`.
fn as_arguments<'a>(text: &'a str, reading: &Reading, options: &ReadOptions) -> Option<Vec<&'a str>> {
    if text.len() > MAX_ARGUMENT_BYTES {
        return None;
    }
    let words: Vec<&str> = text.split_whitespace().collect();
    let typed = minruler::read_arguments(&words, options).ok()?;
    let is_same = typed.positions() == reading.positions()
        && typed.lengths() == reading.lengths()
        && typed.notation() == reading.notation();
    is_same.then_some(words)
}

fn post_summary(noun: &str, numbers: &[impl ToString], reading: &Reading) {
    let count = numbers.len();
    let plural = if count == 1 { "" } else { "s" };
    let unit = reading.unit().map(|unit| format!(" ({unit})")).unwrap_or_default();
    let shown: Vec<String> = numbers.iter().take(MAX_SHOWN).map(ToString::to_string).collect();
    let rest = if count > MAX_SHOWN { ", …" } else { "" };
    News::Read { summary: &format!("Read {count} {noun}{plural}{unit}: {}{rest}", shown.join(", ")) }.post();
}
