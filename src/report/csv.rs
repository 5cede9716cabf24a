//! CSV. Every cell is a number that is not negative, so none needs quoting.

use std::io::{self, Write};

use super::summary::{Subject, Summary};
use super::words::Digits;
use crate::model::ruler::Ruler;

pub fn write(summary: &Summary, out: &mut dyn Write) -> io::Result<()> {
    if let Subject::Check(check) = summary.subject {
        writeln!(out, "length,pairs")?;
        return check
            .pairs()
            .try_for_each(|(length, pairs)| writeln!(out, "{},{pairs}", summary.grid.value(length)));
    }
    let listed = summary.search.rulers.unwrap_or_default();
    let alone = summary.figure.iter().filter(|_| listed.is_empty()).map(|figure| figure.marks.as_slice());
    let (whole, digits, mut rows) = (Digits::default(), Digits::of(summary.grid), Vec::new());
    writeln!(out, "ruler,mark,position,gap")?;
    // Rulers and marks count from 1. The gap is the one before the mark, so the first is empty.
    for (marks, number) in listed.iter().map(Ruler::marks).chain(alone).zip(1..) {
        for (index, &mark) in marks.iter().enumerate() {
            for (digits, cell) in [(whole, number), (whole, index as u64 + 1), (digits, mark)] {
                digits.push(cell, &mut rows);
                rows.push(b',');
            }
            if index > 0 {
                digits.push(mark - marks[index - 1], &mut rows);
            }
            rows.push(b'\n');
        }
        out.write_all(&rows)?;
        rows.clear();
    }
    Ok(())
}

/// What the rows have no place for.
pub fn notes(summary: &Summary) -> Vec<String> {
    let search = &summary.search;
    let notes = [
        search.status.zip(search.reason).map(|(status, reason)| format!("{status}: {reason}")),
        search.count.map(|count| format!("count: {count}")),
        search.missing_parts_in_words().map(|parts| format!("missing parts: {parts}")),
    ];
    let stats = search.stats_in_words().into_iter().map(|(label, value)| format!("{label}: {value}"));
    notes.into_iter().flatten().chain(stats).collect()
}
