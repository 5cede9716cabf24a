//! The ruler that the user offers as a start.

use super::options::{Options, about_start, refuse_start};
use crate::model::decimal::Grid;
use crate::model::error::Error;
use crate::model::problem::Problem;
use crate::model::ruler::Ruler;

/// A ruler may be far longer than its longest length.
const MAX_START_POWER: u32 = 18;

/// Ascending from 0. The marks are shifted there, unless the rules say where 0 is.
pub fn start_on_grid(options: &Options, problem: &Problem) -> Result<Option<Ruler>, Error> {
    let Some(marks) = start_in_steps(options, problem)? else { return Ok(None) };
    let marks = distinct_marks(marks, problem.grid)?;
    let first = marks[0];
    if first > 0 && problem.is_anchored() {
        return Err(refuse_start("there is no mark at 0"));
    }
    Ok(Some(Ruler::new(marks.iter().map(|mark| mark - first).collect())))
}

/// The marks as they are given, in steps of the grid.
pub fn start_in_steps(options: &Options, problem: &Problem) -> Result<Option<Vec<u64>>, Error> {
    let Some(start) = &options.start else { return Ok(None) };
    let grid = problem.grid;
    let mut marks = Vec::new();
    for &mark in start.iter() {
        let steps = grid.steps("the mark", mark, MAX_START_POWER).map_err(about_start)?;
        // Rounding every mark down keeps each distance within any interval whose ends lie on the grid.
        if !grid.holds(mark) && problem.tolerances.is_none() {
            return Err(refuse_start(format!(
                "the mark {mark} is not on the problem's grid of {}",
                grid.step()
            )));
        }
        marks.push(steps);
    }
    Ok(Some(marks))
}

/// Ascending, if they are enough for a ruler and none is given twice.
pub fn distinct_marks(mut marks: Vec<u64>, grid: Grid) -> Result<Vec<u64>, Error> {
    marks.sort_unstable();
    if let Some(pair) = marks.windows(2).find(|pair| pair[0] == pair[1]) {
        return Err(refuse_start(format!("the mark {} is given twice", grid.value(pair[0]))));
    }
    if marks.len() < 2 {
        return Err(refuse_start("a ruler needs at least two marks"));
    }
    Ok(marks)
}
