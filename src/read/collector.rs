//! The one column of values that a list or a table gives, and the lines that give none.

use super::cell::is_grouped;
use super::notes::Notes;
use super::options::{Kind, ReadOptions};
use super::reading::{Entry, Reading};
use super::text::{Line, bare, excerpt, holds_nothing, is_blank};
use super::value;
use crate::model::check::position::Position;
use crate::model::decimal::Decimal;
use crate::model::error::Error;
use crate::model::message::Message;
use crate::model::problem::MAX_LENGTH;

/// Adding floats errs by less than this share.
const ROUNDING: f64 = 1e-9;

/// It refuses each number past the limit, which bounds the time and the memory.
pub struct Collector<'a> {
    pub options: &'a ReadOptions,
    pub notes: Notes,
    pub entries: Vec<Entry>,
    /// What the first number said, if the options say that it is a count.
    count: Option<u64>,
    sum: f64,
    /// Whether the last entry is the sum of several before it.
    pub ends_in_sum: bool,
    pub points: Points,
}

/// How the values so far use the point.
#[derive(Default)]
pub struct Points {
    /// The line and the text of the first value such as `1.250`, whose point may group thousands.
    pub first_grouped: Option<(usize, String)>,
    pub has_sure_decimal: bool,
    pub has_value_without: bool,
}

impl<'a> Collector<'a> {
    pub fn new(options: &'a ReadOptions) -> Result<Self, Error> {
        if options.signed && options.kind != Kind::Length {
            let cause = "is for the lengths of `solve`; positions may be negative without it";
            return Err(Error::naming(|names| format!("{} {cause}", names.signed)));
        }
        let notes = Notes::default();
        let points = Points::default();
        Ok(Self { options, notes, entries: Vec::new(), count: None, sum: 0.0, ends_in_sum: false, points })
    }

    /// How many numbers were taken, a count included.
    pub fn taken(&self) -> usize {
        self.entries.len() + usize::from(self.count.is_some())
    }

    /// Names a line that gives no number, unless it is blank, or is a border or a remark above the data.
    pub fn skip(&mut self, line: Line) {
        let text = line.text.trim();
        let is_remark = text == "#" || text.starts_with("# ");
        // A bare `---` may as well stand for a missing value.
        let is_border = holds_nothing(text) && text.contains('|');
        let is_preamble = self.taken() == 0 && (is_remark || is_border);
        // In a table of one column, this is how a missing value is written.
        let is_empty_cell = text == "\"\"";
        if is_empty_cell || !is_blank(text) && !is_preamble {
            self.notes.on_line(line, "gives no number, and was skipped");
        }
    }

    /// Takes a number, an inclusive range, or a gap with a power.
    pub fn take(&mut self, text: &str, line: usize) -> Result<(), Error> {
        let text = bare(text);
        if self.options.counted && self.count.is_none() {
            self.count = value::number(text, self.options)?.to_string().parse().ok();
            if self.count.is_none() {
                return Err(Error::naming(|names| {
                    format!("`{text}` is not a count; drop {}", names.counted)
                }));
            }
        } else if let Some((first, last)) = text.split_once("..")
            && !first.is_empty()
        {
            for whole in value::range(first, last, self.options)? {
                let position =
                    Position { is_negative: whole < 0, distance: (whole.unsigned_abs() as u64).into() };
                self.keep(position, line).map_err(|error| error.about(|_| format!("the range `{text}`")))?;
            }
        } else if self.options.kind == Kind::Gap
            && let Some((gap, copies)) = value::power(text)
        {
            if copies == 0 {
                return Err(Error::input(format!(
                    "the power in `{}` is zero; remove that gap",
                    excerpt(text)
                )));
            }
            let gap = value::number(gap, self.options)?;
            for _ in 0..copies {
                self.keep(gap, line)?;
            }
        } else {
            self.keep(value::number(text, self.options)?, line)?;
            self.points.add(text.trim_start_matches('-'), line);
        }
        Ok(())
    }

    fn keep(&mut self, position: Position, line: usize) -> Result<(), Error> {
        self.admit(position)?;
        let size: f64 = position.to_string().parse().unwrap_or(f64::NAN);
        self.ends_in_sum = self.entries.len() > 1 && (size - self.sum).abs() <= ROUNDING * self.sum;
        self.sum += size;
        self.entries.push(Entry { position, line });
        Ok(())
    }

    fn admit(&self, value: Position) -> Result<(), Error> {
        let ReadOptions { kind, signed, .. } = *self.options;
        let noun = self.options.noun();
        let cause = if value.is_negative && kind == Kind::Length && !signed {
            let way_out = "if these are all the differences of a ruler to solve, use";
            return Err(Error::naming(|names| format!("`{value}` is negative; {way_out} {}", names.signed)));
        } else if value.is_negative && matches!(kind, Kind::Mark | Kind::Gap) {
            format!("`{value}` is negative")
        } else if value.distance == Decimal::from(0) && matches!(kind, Kind::Length | Kind::Gap) && !signed {
            format!("a {noun} is zero; {noun}s must be positive")
        } else if value.distance > Decimal::from(MAX_LENGTH) && kind == Kind::Length {
            format!("{noun} {} is above the limit of 10^12", value.distance)
        } else if self.entries.len() == self.options.limit() {
            format!("more than the limit of {},000 {noun}s", self.options.limit() / 1000)
        } else {
            return Ok(());
        };
        Err(Error::input(cause))
    }

    pub fn finish(mut self) -> Result<Reading, Error> {
        let found = self.entries.len();
        if let Some(count) = self.count
            && count != found as u64
        {
            let cause = format!("the first number says that {count} follow, but {found} do");
            return Err(Error::naming(|names| format!("{cause}; mend it, or drop {}", names.counted)));
        }
        if self.options.signed {
            refuse_asymmetry(&self.entries)?;
            self.entries.retain(|entry| !entry.position.is_negative && entry.size() != Decimal::from(0));
            let kept = self.entries.len();
            let zeros = found - 2 * kept;
            self.notes.add(format!(
                "took the {kept} positive differences, not their negatives or the {zeros} zeros"
            ));
        }
        let notes = self.notes.into_messages();
        if self.entries.is_empty() {
            let cause = format!("no {}s given", self.options.noun());
            return Err(Error::input(match notes.first() {
                Some(note) => Message::naming(|names| format!("{cause}; {}", note.text(names.wording))),
                None => cause.into(),
            }));
        }
        Ok(Reading { entries: self.entries, notes, json: None })
    }
}

impl Points {
    fn add(&mut self, text: &str, line: usize) {
        if !text.contains('.') {
            self.has_value_without = true;
        } else if !is_grouped(text, &['.']) || text.starts_with('0') {
            self.has_sure_decimal = true;
        } else if self.first_grouped.is_none() {
            self.first_grouped = Some((line, text.to_owned()));
        }
    }
}

fn refuse_asymmetry(differences: &[Entry]) -> Result<(), Error> {
    let mut by_size = differences.to_vec();
    by_size.sort_unstable_by_key(Entry::size);
    for equals in by_size.chunk_by(|one, other| one.size() == other.size()) {
        let size = equals[0].size();
        let negative = equals.iter().filter(|entry| entry.position.is_negative).count();
        let positive = equals.len() - negative;
        if positive != negative && size != Decimal::from(0) {
            let found = format!("it has {positive} of {size} and {negative} of -{size}");
            let needs = "needs each difference with its negative";
            return Err(Error::naming(|names| format!("{} {needs}, but {found}", names.signed)));
        }
    }
    Ok(())
}
