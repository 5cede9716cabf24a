//! Puts lengths with tolerances on a grid.

use super::interval::{Interval, Tolerances};
use super::length::Length;
use crate::model::decimal::{Decimal, Grid};
use crate::model::error::Error;

/// The grid that holds the verified lengths, their ends and the `others`. If an upper end or one of `others`
/// would then pass 10^`power` steps, the finest grid on which none does.
pub fn grid_for(lengths: &[Length], others: &[Decimal], power: u32) -> Grid {
    let mut values = others.to_vec();
    for length in lengths {
        values.extend([length.low(), length.value(), length.high()]);
    }
    let greatest = values.iter().copied().max().unwrap_or(Decimal::from(0));
    Grid::holding(&values).coarsened_for(greatest, power)
}

/// Each interval is rounded inward, so a distance within it is within the tolerance that was asked for.
pub fn on_grid(lengths: &[Length], repeats: bool, grid: Grid, power: u32) -> Result<Tolerances, Error> {
    let mut intervals = Vec::with_capacity(lengths.len());
    let mut is_rounded = false;
    for length in lengths {
        grid.steps("length", length.value(), power)?;
        let high = grid.steps("the upper end", length.high(), power)?;
        let low = grid.ceil(length.low());
        if low > high {
            return Err(Error::input(format!(
                "length {length} has no step of {} within its tolerance, and the limit of 10^{power} steps allows \
                 no finer grid; widen the tolerance",
                grid.step()
            )));
        }
        let nominal = grid.nearest(length.value()).clamp(low, high);
        intervals.push(Interval { low, nominal, high });
        is_rounded |= !(grid.holds(length.low()) && grid.holds(length.value()) && grid.holds(length.high()));
    }
    Ok(Tolerances { is_rounded, ..Tolerances::new(intervals, repeats) })
}
