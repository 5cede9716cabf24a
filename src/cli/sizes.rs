//! `longest` and `cover` for a range of sizes: the argument, and the table with a row for each.

use std::ops::RangeInclusive;

use anyhow::{Context, Result, bail};
use minruler::{Report, SearchResult};

use super::output::{self, Format};

/// The width of `infeasible`.
const STATUS_WIDTH: usize = 10;

#[derive(Clone)]
pub enum Sizes {
    One(u64),
    Range(RangeInclusive<u64>),
}

impl Sizes {
    /// One size is left to the library. A range is held to `limits` here, and not after hours of search.
    pub fn parse(text: &str, limits: RangeInclusive<u64>) -> Result<Self> {
        let whole = |text: &str| text.parse().ok().context("give a whole number, or a range such as 2..12");
        let Some((first, last)) = text.split_once("..") else { return Ok(Self::One(whole(text)?)) };
        let first = whole(first)?;
        let last = whole(last)?;
        if first > last {
            bail!("a range starts with its smaller end, as in {last}..{first}");
        }
        if !limits.contains(&first) || !limits.contains(&last) {
            bail!("the sizes must lie from {} to {}", limits.start(), limits.end());
        }
        Ok(Self::Range(first..=last))
    }
}

/// A result that can be a row of the table.
pub trait Row: Report + SearchResult + 'static {
    /// Of the size, of what was found, and of its proved bound.
    const HEADINGS: [&str; 3];

    /// What was found, if there is a ruler, and the bound.
    fn figures(&self) -> (Option<u64>, u64);
}

pub struct Table {
    pub format: Format,
    pub has_counts: bool,
}

impl Table {
    pub fn print_headings<R: Row>(&self) -> Result<bool> {
        let [size, found, bound] = R::HEADINGS;
        self.print::<R>([size, found, bound, "count", "status", "positions"])
    }

    pub fn print_row<R: Row>(&self, size: u64, result: &R) -> Result<bool> {
        let cell = |number: Option<u64>| number.map(|number| number.to_string()).unwrap_or_default();
        let (found, bound) = result.figures();
        let marks = SearchResult::ruler(result).map(|ruler| ruler.marks()).unwrap_or_default();
        let positions: Vec<String> = marks.iter().map(u64::to_string).collect();
        self.print::<R>([
            &size.to_string(),
            &cell(found),
            &bound.to_string(),
            &cell(result.count()),
            &result.status().to_string(),
            &positions.join(" "),
        ])
    }

    /// Rows are printed as they come, so each number is aligned under its heading. False once nobody reads any more.
    fn print<R: Row>(&self, [size, found, bound, count, status, positions]: [&str; 6]) -> Result<bool> {
        let mut numbers: Vec<(&str, usize)> =
            [size, found, bound].into_iter().zip(R::HEADINGS.map(str::len)).collect();
        if self.has_counts {
            numbers.push((count, "count".len()));
        }
        let mut line = String::new();
        for (number, width) in numbers {
            line += &match self.format {
                Format::Csv => format!("{number},"),
                _ => format!("{number:>width$}  "),
            };
        }
        line += &match self.format {
            Format::Csv => format!("{status},{positions}"),
            _ => format!("{status:STATUS_WIDTH$}  {positions}"),
        };
        output::print(&format!("{}\n", line.trim_end()))
    }
}
