//! Turns positions or gaps, as they were given, into a ruler.

use super::options::CheckOptions;
use super::position::Position;
use crate::model::decimal::Grid;
use crate::model::error::Error;
use crate::model::message::Names;
use crate::model::problem::{MAX_LENGTH_POWER, MAX_LENGTHS};
use crate::model::ruler::Ruler;

/// Two marks for each length is the most that a useful ruler has.
pub const MAX_MARKS: usize = 2 * MAX_LENGTHS;
/// A ruler may be far longer than its longest length.
pub const MAX_MARK_POWER: u32 = 18;

pub struct Marks {
    pub ruler: Ruler,
    pub grid: Grid,
    /// Where the user's 0 lies on the ruler.
    pub origin: u64,
}

impl Marks {
    /// A value between two steps of the grid is rounded towards 0.
    pub fn new(values: &[Position], grid: Grid, options: &CheckOptions) -> Result<Self, Error> {
        if values.len() > MAX_MARKS {
            return Err(Error::input("more than the limit of 200,000 marks"));
        }
        let mut marks = Vec::new();
        for value in values {
            let steps = grid.steps("mark", value.distance, MAX_MARK_POWER)? as i64;
            marks.push(if value.is_negative { -steps } else { steps });
        }
        if options.gaps {
            marks = add_up(&marks, grid)?;
        }
        if let Some(modulus) = options.rules.modulus {
            if grid != Grid::default() && options.lengths.is_none() {
                return Err(Error::naming(|Names { modulo, lengths, .. }| {
                    format!("with {modulo} and without {lengths}, marks are whole numbers")
                }));
            }
            let modulus = grid.steps("the circle's size", modulus, MAX_LENGTH_POWER)?;
            // The last gap may close the circle.
            if options.gaps && marks.last() == Some(&(modulus as i64)) {
                marks.pop();
            }
            return Ok(Self { ruler: on_ring(marks, modulus as i64, grid)?, grid, origin: 0 });
        }
        Self::on_line(marks, grid)
    }

    /// Moves the marks so that none is negative.
    fn on_line(mut marks: Vec<i64>, grid: Grid) -> Result<Self, Error> {
        marks.sort_unstable();
        let origin = marks.first().map_or(0, |&first| first.min(0).unsigned_abs());
        let marks: Vec<u64> = marks.into_iter().map(|mark| (mark + origin as i64) as u64).collect();
        if let Some(pair) = marks.windows(2).find(|pair| pair[0] == pair[1]) {
            let mark = Position::on_grid(pair[0], origin, grid);
            return Err(Error::naming(|Names { gaps, .. }| {
                format!("the mark {mark} is given twice; if these are gaps, use {gaps}")
            }));
        }
        if marks.len() < 2 {
            return Err(Error::input("a ruler needs at least two marks"));
        }
        Ok(Self { ruler: Ruler::new(marks), grid, origin })
    }
}

fn add_up(gaps: &[i64], grid: Grid) -> Result<Vec<i64>, Error> {
    let mut marks = vec![0];
    for (index, &gap) in gaps.iter().enumerate() {
        if gap <= 0 {
            let fault = if gap == 0 { "zero" } else { "negative" };
            return Err(Error::input(format!("gap number {} is {fault}; gaps must be positive", index + 1)));
        }
        let position = grid.value((marks[index] + gap) as u64);
        marks.push(grid.steps("mark", position, MAX_MARK_POWER)? as i64);
    }
    Ok(marks)
}

fn on_ring(mut marks: Vec<i64>, modulus: i64, grid: Grid) -> Result<Ruler, Error> {
    marks.sort_by_key(|mark| mark.rem_euclid(modulus));
    if let Some(&[one, other]) = marks.windows(2).find(|pair| (pair[0] - pair[1]) % modulus == 0) {
        let place = |mark: i64| Position { is_negative: mark < 0, distance: grid.value(mark.unsigned_abs()) };
        let [one, other, modulus] = [one, other, modulus].map(place);
        return Err(Error::input(format!("the marks {one} and {other} are the same modulo {modulus}")));
    }
    if marks.is_empty() {
        return Err(Error::input("a cover needs at least one mark"));
    }
    Ok(Ruler::new(marks.into_iter().map(|mark| mark.rem_euclid(modulus) as u64).collect()))
}
