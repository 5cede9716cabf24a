//! The gains of all positions, however they are kept.

use crate::search::line::engines::walk::Branch;
use crate::search::line::problem::needs::Needs;
use crate::search::line::problem::subproblem::Placement;
use crate::search::meter::Meter;

/// Keeps the gain of every position as marks come and go.
pub trait Board {
    /// Whether so few positions gain two or more that listing them all sharpens the bound cheaply.
    const GAINS_ARE_RARE: bool;

    /// Empties the board for `needs`, which has no marks.
    fn reset(&mut self, needs: &Needs, placement: &Placement, window: (i64, i64));
    /// Follows `needs`, whose last mark is new and closed the lengths `closed`.
    fn add(&mut self, needs: &Needs, closed: &[usize], window: (i64, i64), meter: &mut Meter);
    /// Takes back the last mark, which had closed the lengths `reopened`.
    fn undo(&mut self, needs: &Needs, reopened: &[usize]);
    fn rule_out(&mut self, at: i64);
    /// Whether `at` is known to be a mark or ruled out.
    fn is_taken(&self, at: i64) -> bool;
    /// Appends the free positions in `window` with at least this gain.
    fn collect(&self, least_gain: i32, window: (i64, i64), branches: &mut Vec<Branch>);
    /// No fewer than the free positions with at least this gain that lie an open length from `at`.
    /// It may stop counting at `enough`.
    fn neighbours(&self, needs: &Needs, at: i64, least_gain: i32, enough: i64, meter: &mut Meter) -> i64;
}
