//! CSV. Every cell is empty, or has numbers or a fixed name, so none needs quoting.

use std::io::{self, Write};

use super::figure::Figure;
use super::subject::Subject;
use super::summary::Summary;
use super::witnesses::{self, Witness};
use super::words::{push_integer, push_value};
use crate::model::check::Check;
use crate::model::decimal::Grid;

pub fn write(summary: &Summary, out: &mut dyn Write) -> io::Result<()> {
    if let Some(comparison) = summary.comparison() {
        return comparison.write_csv(out);
    }
    if summary.format.pairs {
        return write_witnesses(summary.figure.as_ref(), out);
    }
    if let Subject::Check(check) = summary.subject {
        return write_check(check, out);
    }
    writeln!(out, "ruler,mark,position,gap")?;
    let listed = summary.rulers().unwrap_or_default();
    if listed.is_empty()
        && let Some(figure) = &summary.figure
    {
        out.write_all(&rows(1, &figure.marks, summary.grid))?;
    }
    for (ruler, number) in listed.iter().zip(1..) {
        out.write_all(&rows(number, ruler.marks(), summary.grid))?;
    }
    Ok(())
}

fn write_witnesses(figure: Option<&Figure>, out: &mut dyn Write) -> io::Result<()> {
    writeln!(out, "length,from,to")?;
    let Some(figure) = figure else { return Ok(()) };
    for Witness { length, pair } in witnesses::of(figure) {
        let length = figure.grid.value(length);
        match pair {
            Some((from, to)) => writeln!(out, "{length},{},{}", figure.position(from), figure.position(to))?,
            None => writeln!(out, "{length},,")?,
        }
    }
    Ok(())
}

fn write_check(check: &Check, out: &mut dyn Write) -> io::Result<()> {
    writeln!(out, "length,pairs")?;
    for (length, pairs) in check.pairs() {
        writeln!(out, "{},{pairs}", check.grid().value(length))?;
    }
    Ok(())
}

/// Rulers and marks count from 1. The gap is the one before the mark, so the first is empty.
fn rows(ruler_number: u64, marks: &[u64], grid: Grid) -> Vec<u8> {
    let mut rows = Vec::new();
    for (index, &mark) in marks.iter().enumerate() {
        push_integer(ruler_number, &mut rows);
        rows.push(b',');
        push_integer(index as u64 + 1, &mut rows);
        rows.push(b',');
        push_value(mark, grid, &mut rows);
        rows.push(b',');
        if index > 0 {
            push_value(mark - marks[index - 1], grid, &mut rows);
        }
        rows.push(b'\n');
    }
    rows
}

/// What the rows have no place for.
pub fn notes(summary: &Summary) -> Vec<String> {
    let mut notes = Vec::new();
    notes.extend(summary.rounding());
    notes.extend(summary.maps_in_words());
    if let Some(comparison) = summary.comparison() {
        notes.extend(comparison.notes());
    }
    let Some(conclusion) = summary.conclusion else { return notes };
    if let Some(reason) = summary.reason() {
        notes.push(format!("{}: {reason}", conclusion.status));
    }
    if let Some(count) = conclusion.count {
        notes.push(format!("count: {count}"));
    }
    if let Some(parts) = summary.missing_parts_in_words() {
        notes.push(format!("missing parts: {parts}"));
    }
    if let Some(advice) = summary.advice() {
        notes.push(advice.to_owned());
    }
    for (label, value) in summary.stats_in_words() {
        notes.push(format!("{label}: {value}"));
    }
    notes
}
