//! What each column of a table holds, and which one to read.

use super::layout::Layout;
use crate::model::error::Error;
use crate::model::unit::Unit;
use crate::read::cell::Class;
use crate::read::lexer::refuse_ambiguous_row;
use crate::read::options::ReadOptions;
use crate::read::text::{excerpt, on_line, tidy};
use crate::read::words::{heads_one_side, heads_tolerance, is_among, is_quantity, mentions_tolerance};
use crate::read::{sign, symbols};

/// A message lists no more columns than this.
const MAX_LISTED_COLUMNS: usize = 8;

/// The headings of a column of names, from the likeliest.
const NAME_HEADINGS: [&str; 6] = ["name", "part name", "part", "label", "item", "description"];

#[derive(Default)]
pub struct Column {
    pub index: usize,
    pub heading: String,
    pub is_headed_unit: bool,
    has_words: bool,
    /// Some cell is a unit, or a quote that may stand for one.
    has_unit: bool,
    pub has_figure: bool,
    pub is_filled: bool,
    /// Some cell has a tolerance in it, some starts with one, and some is nothing but a plus or minus.
    has_tolerance: bool,
    pub has_bare_tolerance: bool,
    has_lone_sign: bool,
    /// The column before it has the plus or minus of its cells.
    pub follows_sign: bool,
    /// How many cells name a known unit, and how many hold something else.
    units: usize,
    others: usize,
    /// The first two different units, each with its line.
    first_units: Vec<(usize, String)>,
}

impl Column {
    pub fn name(&self) -> String {
        match excerpt(&self.heading).as_str() {
            "" => (self.index + 1).to_string(),
            heading => format!("{} (`{heading}`)", self.index + 1),
        }
    }

    pub fn may_hold_tolerances(&self) -> bool {
        self.has_tolerance
            || self.follows_sign
            || mentions_tolerance(&self.heading)
            || heads_one_side(&self.heading)
    }

    /// Whether it holds the middle cell of `12.7 ± 0.1`.
    pub fn is_sign(&self) -> bool {
        self.has_lone_sign && !self.has_figure && !self.has_tolerance
    }

    fn add_tolerance(&mut self, cell: &str) {
        let cell = tidy(cell).replace(' ', "");
        let Some((value, tolerance)) = sign::split(&cell) else { return };
        let has_amount = tolerance.contains(char::is_numeric);
        self.has_tolerance |= has_amount;
        self.has_bare_tolerance |= has_amount && value.is_empty();
        self.has_lone_sign |= sign::after_either_way(&cell) == Some("");
    }

    /// Under the heading "unit", any text counts as one. Elsewhere not even a quote does, which is
    /// more often a ditto mark than an inch.
    fn add_unit(&mut self, cell: &str, line: usize) {
        let cell = cell.split('#').next().unwrap_or(cell).trim_end();
        let unit = match symbols::unit(cell) {
            _ if cell.is_empty() => return,
            Some(unit) if self.is_headed_unit || cell.contains(char::is_alphabetic) => {
                self.units += 1;
                unit
            }
            _ => {
                self.others += 1;
                if self.is_headed_unit { cell } else { return }
            }
        };
        if self.first_units.len() < 2 && self.first_units.iter().all(|(_, first)| first != unit) {
            self.first_units.push((line, unit.to_owned()));
        }
    }

    pub fn holds_units(&self) -> bool {
        self.units > self.others || self.is_headed_unit && self.is_filled
    }

    pub fn may_name_other_than(&self, unit: Unit) -> bool {
        // With no word above them, quotes are no ditto marks.
        let has_only_quotes = self.has_unit && self.units == 0 && !self.has_words && !self.has_figure;
        has_only_quotes && unit != Unit::Inch
            || self.first_units.iter().any(|(_, name)| name != unit.symbol())
    }

    pub fn refuse_mixed_units(&self) -> Result<(), Error> {
        if let [(_, first), (line, other)] = &self.first_units[..]
            && (self.units > self.others || self.units > 0 && self.is_headed_unit)
        {
            let cause =
                format!("line {line}: the unit changes from {} to {}", excerpt(first), excerpt(other));
            let way_out = "give all the numbers in the same unit, or convert them with";
            return Err(Error::naming(|names| format!("{cause}; {way_out} {}", names.unit)));
        }
        Ok(())
    }
}

pub fn survey(layout: &Layout, options: &ReadOptions) -> Result<Vec<Column>, Error> {
    let mut columns = Vec::new();
    for index in 0..layout.width {
        let heading = layout.heading(index).to_owned();
        let is_headed_unit = is_among(&heading, &["unit", "units", "uom"]);
        columns.push(Column { index, heading, is_headed_unit, ..Column::default() });
    }
    for row in layout.data(options) {
        if let Some(fault) = row.fault {
            return Err(on_line(row.line.number)(Error::input(fault)));
        }
        for (column, cell) in columns.iter_mut().zip(&row.cells) {
            column.has_figure |= cell.class == Class::Figure;
            column.has_unit |= cell.class == Class::Unit;
            column.has_words |= cell.class == Class::Words;
            column.is_filled |= cell.class != Class::Empty;
            column.add_unit(&cell.text, row.line.number);
            if cell.text.contains(['±', '+', '＋']) {
                column.add_tolerance(&cell.text);
            }
        }
    }
    for index in 1..columns.len() {
        columns[index].follows_sign = columns[index - 1].is_sign();
    }
    Ok(columns)
}

/// The column with the wanted heading or number, or else the only one with figures.
pub fn choose<'a>(all: &'a [Column], layout: &Layout, options: &ReadOptions) -> Result<&'a Column, Error> {
    let named = Vec::from_iter(all.iter().filter(|it| layout.header.is_some() && options.wants(&it.heading)));
    let mut numeric = Vec::from_iter(all.iter().filter(|column| column.has_figure));
    let left = |column: &Column| column.index.checked_sub(1).map_or("", |left| &all[left].heading);
    let is_beside = |column: &&Column| {
        column.follows_sign
            || heads_one_side(&column.heading)
            || heads_tolerance(&column.heading, left(column))
    };
    if options.takes_tolerances() && !numeric.iter().all(is_beside) {
        numeric.retain(|column| !is_beside(column));
    }
    let cause = match (&named[..], &options.column, &numeric[..]) {
        ([column], ..) => return Ok(column),
        ([_, _, ..], ..) => format!("columns {} have the same heading", list(named)),
        ([], Some(wanted), _) => match all.iter().find(|column| wanted.parse() == Ok(column.index + 1)) {
            Some(column) => return Ok(column),
            None => format!("there is no column `{}`; the columns are {}", excerpt(wanted), list(all)),
        },
        ([], None, []) => "no column holds numbers".to_owned(),
        ([], None, [column]) if !is_quantity(&column.heading) => return Ok(column),
        ([], None, [_]) => format!("only column {} holds numbers, and those are quantities", list(numeric)),
        ([], None, _) => return Err(on_line(layout.start)(several_numeric(&list(numeric), layout, options))),
    };
    let error = Error::naming(|names| format!("{cause}; choose one with {}", names.column));
    Err(on_line(layout.header_line())(error))
}

/// The column of text that names the rows, by its heading or else as the only one.
pub fn names(all: &[Column]) -> Option<&Column> {
    let is_text =
        |column: &&Column| column.has_words && !column.holds_units() && !column.may_hold_tolerances();
    let texts = Vec::from_iter(all.iter().filter(is_text));
    let headed = |heading| texts.iter().copied().find(|column| column.heading.eq_ignore_ascii_case(heading));
    let only = if let [only] = texts[..] { Some(only) } else { None };
    NAME_HEADINGS.into_iter().find_map(headed).or(only)
}

fn several_numeric(columns: &str, layout: &Layout, options: &ReadOptions) -> Error {
    if layout.header.is_none()
        && let Some(first) = layout.data(options).next()
        && let Err(error) = refuse_ambiguous_row(first.line.text, options)
    {
        return error;
    }
    let cause = format!("there are several numeric columns: {columns}; choose one by its name or number");
    Error::naming(|names| {
        format!("{cause} with {}, or take every number with {}", names.column, names.every_column)
    })
}

pub fn list<'a>(columns: impl IntoIterator<Item = &'a Column>) -> String {
    columns.into_iter().take(MAX_LISTED_COLUMNS).map(Column::name).collect::<Vec<_>>().join(", ")
}
