//! Numbers that were read, but may be no data or may mean something else.

use super::collector::Collector;
use super::options::Kind;
use crate::model::error::Error;
use crate::model::message::Message;

/// Two points have one distance, which is too little to suspect them by.
const MIN_POINTS: usize = 3;

/// Adds the notes that hold for lists and tables alike.
pub fn review(text: &str, collector: &mut Collector) {
    let noun = collector.options.noun();
    if let [.., above, last] = &collector.entries[..]
        && collector.ends_in_sum
        && above.line != last.line
    {
        let cause = format!("line {} was taken, but may be a total: {} is the sum", last.line, last.position);
        collector.notes.add(format!("{cause} of the {noun}s above it"));
    }
    // Semicolons part the cells where the comma is the decimal point, and a point groups thousands.
    let points = &collector.points;
    if let Some((line, value)) = &points.first_grouped
        && (text.contains(';') || points.has_value_without)
        && !points.has_sure_decimal
        && !collector.options.has_inner_commas()
    {
        collector.notes.add(Message::naming(|names| {
            let way_out =
                format!("if it groups thousands, use {} and {}", names.decimal_comma, names.thousands);
            format!("took the point in `{value}` on line {line} as a decimal point; {way_out}")
        }));
    }
}

/// The shape of a list that starts with a whole number alone on its line.
pub struct Opening {
    pub number: usize,
    pub line: usize,
    pub is_column: bool,
    /// The list ends with a 0, as a contest's file does.
    pub is_closed: bool,
}

/// Refuses or names a first number that may only say how many follow.
pub fn review_opening(opening: &Opening, collector: &mut Collector) -> Result<(), Error> {
    let Opening { number, line, is_column, is_closed } = *opening;
    let Some([_, rest @ ..]) = collector.entries.get(..) else { return Ok(()) };
    let kind = collector.options.kind;
    let noun = collector.options.noun();
    let on_next_line = rest.iter().take_while(|entry| entry.line == rest[0].line).count();
    let counts_rest = rest.len() == number;
    let counts_row = on_next_line == number && number > 1;
    // In a plain column, the first number is as likely to be a value.
    let is_count = if is_column { counts_rest && is_closed } else { counts_rest || counts_row || is_closed };
    if is_count {
        let contest = match kind {
            Kind::Position => "of a contest's output, give the marks of one case",
            _ => "for a contest file, run `minruler judge`",
        };
        return Err(Error::naming(|names| {
            let cause = format!("line {line}: {number} looks like a count of the {noun}s that follow");
            format!(
                "{cause}; use {} if it is, or {} if it is a {noun}; {contest}",
                names.counted, names.every_column
            )
        }));
    }
    let taken = format!("took the {number} on line {line} as a {noun}");
    if counts_rest {
        collector
            .notes
            .add(Message::naming(|names| format!("{taken}; if it counts the rest, use {}", names.counted)));
    } else if kind == Kind::Length
        && number >= MIN_POINTS
        && number.checked_mul(number - 1) == Some(2 * rest.len())
    {
        let pairs = rest.len();
        collector
            .notes
            .add(format!("{taken}; if it counts the points that have these {pairs} distances, delete it"));
    }
    Ok(())
}
