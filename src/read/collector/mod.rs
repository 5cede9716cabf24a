//! The one column of values that a list or a table gives, and the lines that give none.

mod converting;
mod doubts;

use std::collections::BTreeMap;

use super::notes::Notes;
use super::options::{Kind, ReadOptions};
use super::reading::{Reading, length};
use super::text::{Line, bare, holds_nothing, is_blank, refusal};
use super::words::mentions_tolerance;
use super::{units, value};
use crate::model::check::position::Position;
use crate::model::decimal::Decimal;
use crate::model::error::Error;
use crate::model::message::Message;
use crate::model::problem::MAX_LENGTH;
use crate::model::tolerance::length::Tolerance;
use crate::model::unit::Unit;

/// Adding floats errs by less than this share.
const ROUNDING: f64 = 1e-9;

pub struct Entry {
    position: Position,
    pub tolerance: Option<Tolerance>,
    pub line: usize,
    /// The number as it was written, which is nothing for one from a range or a power.
    text: String,
}

/// It refuses each number past the limit, which bounds the time and the memory.
pub struct Collector<'a> {
    pub options: &'a ReadOptions,
    pub notes: Notes,
    pub entries: Vec<Entry>,
    /// The first number, if the options say that it is a count.
    count: Option<Position>,
    sum: f64,
    /// Whether the last entry is the sum of several before it.
    pub ends_in_sum: bool,
    /// The unit that the file gives the bare numbers that come next.
    pub stated: Option<Unit>,
    /// Some number had no unit but that of the options.
    assumes_unit: bool,
    has_rounded: bool,
    fractions: Vec<Decimal>,
    names: Vec<(Decimal, String)>,
}

impl<'a> Collector<'a> {
    pub fn new(options: &'a ReadOptions) -> Result<Self, Error> {
        if options.signed && options.kind != Kind::Length {
            let cause = "is for the lengths of `solve`; positions may be negative without it";
            return Err(Error::naming(|names| format!("{} {cause}", names.signed)));
        }
        let notes = Notes::default();
        Ok(Self {
            options,
            notes,
            entries: Vec::new(),
            count: None,
            sum: 0.0,
            ends_in_sum: false,
            stated: None,
            assumes_unit: false,
            has_rounded: false,
            fractions: Vec::new(),
            names: Vec::new(),
        })
    }

    /// How many numbers were taken, a count included.
    pub fn taken(&self) -> usize {
        self.entries.len() + usize::from(self.count.is_some())
    }

    /// Names a line that gives no number, unless it is blank, or is a border or a remark above the data.
    /// A comment with numbers is always named.
    pub fn skip(&mut self, line: Line, has_numbers: bool) {
        let text = line.text.trim();
        let is_remark = text == "#" || text.starts_with("# ") && !mentions_tolerance(text);
        // A bare `---` may as well stand for a missing value.
        let is_border = holds_nothing(text) && text.contains('|');
        let is_preamble = self.taken() == 0 && (is_remark || is_border);
        // In a table of one column, this is how a missing value is written.
        let is_empty_cell = text == "\"\"";
        if has_numbers {
            self.notes.on_line(line, "has a comment, whose numbers were skipped");
        } else if is_empty_cell || !is_preamble && !is_blank(text) {
            self.notes.on_line(line, "gives no number, and was skipped");
        }
    }

    /// Takes a number, an inclusive range, or a gap with a power. The text may end in a tolerance.
    pub fn take(&mut self, text: &str, line: usize) -> Result<(), Error> {
        self.take_within(text, None, line)
    }

    /// The same, where another cell may give the tolerance.
    pub fn take_within(&mut self, text: &str, beside: Option<Tolerance>, line: usize) -> Result<(), Error> {
        let text = bare(text);
        if self.options.counted && self.count.is_none() {
            self.count = Some(value::number(text, self.options)?);
            return Ok(());
        }
        let tight = units::tighten(text, self.options);
        let (text, own) = value::split_tolerance(&tight, self.stated, self.options)?;
        if own.is_some() && beside.is_some() {
            return Err(refusal(&tight, "has a tolerance, and so has its row; keep one of the two"));
        }
        let tolerance = own.or(beside);
        if let Some((first, last)) = text.split_once("..")
            && !first.is_empty()
        {
            let is_converted = self.stated.is_some() && self.stated != self.options.unit;
            if is_converted || [first, last].iter().any(|end| units::has_other_unit(end, self.options.unit)) {
                return Err(refusal(
                    text,
                    "is a range in another unit, which is not converted; list its numbers",
                ));
            }
            self.assumes_unit |= self.stated.is_none() && units::has_bare_amount(last);
            for whole in value::range(first, last, self.options)? {
                self.keep(whole.into(), tolerance, line, "")
                    .map_err(|error| error.about(|_| format!("the range `{text}`")))?;
            }
        } else if self.options.kind == Kind::Gap
            && let Some((gap, copies @ 1..)) = value::power(text)
        {
            let (gap, _) = self.measure(gap, None)?;
            for _ in 0..copies {
                self.keep(gap, tolerance, line, "")?;
            }
        } else {
            let (position, tolerance) = self.measure(text, tolerance)?;
            self.keep(position, tolerance, line, text.trim_start_matches('-'))?;
        }
        Ok(())
    }

    /// Names the entry with this index, if it is the last. The numbers of a range get no name.
    pub fn name(&mut self, first: usize, name: &str) {
        if let [entry] = &self.entries[first..]
            && !name.is_empty()
        {
            self.names.push((entry.position.distance, name.to_owned()));
        }
    }

    fn keep(
        &mut self,
        position: Position,
        tolerance: Option<Tolerance>,
        line: usize,
        text: &str,
    ) -> Result<(), Error> {
        self.admit(position)?;
        if tolerance.is_some() {
            length(position, tolerance).verify()?;
        }
        let value = position.to_f64();
        self.ends_in_sum = self.entries.len() > 1 && (value - self.sum).abs() <= ROUNDING * self.sum;
        self.sum += value;
        self.entries.push(Entry { position, tolerance, line, text: text.to_owned() });
        Ok(())
    }

    fn admit(&self, value: Position) -> Result<(), Error> {
        let ReadOptions { kind, signed, arcs, .. } = *self.options;
        let noun = self.options.noun();
        let cause = if value.is_negative && kind == Kind::Length && !signed {
            let way_out = "if these are all the differences of a ruler to solve, use";
            return Err(Error::naming(|names| format!("`{value}` is negative; {way_out} {}", names.signed)));
        } else if value.is_negative && matches!(kind, Kind::Mark | Kind::Gap) {
            format!("`{value}` is negative")
        } else if value.distance == Decimal::from(0)
            && matches!(kind, Kind::Length | Kind::Gap)
            && !signed
            && !arcs
        {
            format!("a {noun} is zero; {noun}s must be positive")
        } else if value.distance > Decimal::from(MAX_LENGTH) && kind == Kind::Length {
            format!("{noun} {} is above the limit of 10^12", value.distance)
        } else if self.entries.len() == self.options.limit() {
            return Err(self.options.too_many());
        } else {
            return Ok(());
        };
        Err(Error::input(cause))
    }

    pub fn finish(mut self, json: Option<&str>) -> Result<Reading, Error> {
        self.note_lone_plus();
        self.note_lone_unit();
        if self.has_rounded {
            let cause =
                "some lengths are no finite decimals in inches, so their tolerances were rounded inward";
            self.notes.add(Message::naming(|names| {
                format!("{cause}; with {} set to mm, all are exact", names.unit)
            }));
        }
        let mut positions: Vec<Position> = self.entries.iter().map(|entry| entry.position).collect();
        let found = positions.len();
        if let Some(count) = self.count
            && count != Position::from(found as u64)
        {
            let cause = format!("the first number says that {count} follow, but {found} do");
            return Err(Error::naming(|names| format!("{cause}; mend it, or drop {}", names.counted)));
        }
        if self.options.signed {
            refuse_asymmetry(&positions)?;
            positions.retain(|position| !position.is_negative && position.distance != Decimal::from(0));
            let kept = positions.len();
            let dropped = format!("their negatives or the {} zeros", found - 2 * kept);
            self.notes.add(format!("took the {kept} positive differences, not {dropped}"));
        }
        let notes = self.notes.into_messages();
        if positions.is_empty() {
            let cause = format!("no {}s given", self.options.noun());
            return Err(Error::input(match notes.first() {
                Some(note) => note.about(|_| cause.clone()),
                None => cause.into(),
            }));
        }
        let tolerances = self.entries.iter().map(|entry| entry.tolerance).collect();
        let unit = self.options.unit.or(self.stated);
        Ok(Reading {
            positions,
            tolerances,
            notes,
            unit,
            fractions: self.fractions,
            names: self.names,
            json: json.map(str::to_owned),
        })
    }
}

fn refuse_asymmetry(differences: &[Position]) -> Result<(), Error> {
    let mut surplus = BTreeMap::new();
    for difference in differences.iter().filter(|difference| difference.distance != Decimal::from(0)) {
        *surplus.entry(difference.distance).or_insert(0) += if difference.is_negative { -1 } else { 1 };
    }
    let Some((size, _)) = surplus.into_iter().find(|&(_, count)| count != 0) else { return Ok(()) };
    Err(Error::naming(|names| format!("{} needs {size} exactly as often as -{size}", names.signed)))
}
