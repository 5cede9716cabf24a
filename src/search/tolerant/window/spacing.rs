//! What holes, the least gap and kept marks say about where marks lie.

use super::bounds::{Bounds, Empty, Entry, Frame, Span};
use super::fork::Choice;
use super::region::{Hole, Layout};
use super::rules::{Rule, Tally};

/// Returns the number of ranges that were cut.
#[inline(always)]
pub fn cut_holes<E: Entry>(
    bounds: &mut Bounds<E>,
    holes: &[Hole],
    tally: &mut Tally,
) -> Result<usize, Empty> {
    let mut cuts = 0;
    for hole in holes {
        let end = if hole.and_later { bounds.placed } else { hole.to + 1 };
        for to in hole.to..end {
            if bounds.exclude(hole.from, to, Span { low: hole.low, high: hole.high })? {
                tally.count(Rule::Hole);
                cuts += 1;
            }
        }
    }
    Ok(cuts)
}

/// The least gap is a hole around 0 for every pair. Ascending marks have it in their bounds.
#[inline(always)]
pub fn cut_gaps<E: Entry>(bounds: &mut Bounds<E>, frame: Frame, tally: &mut Tally) -> Result<usize, Empty> {
    if frame.layout == Layout::Ascending || frame.min_gap == 1 {
        return Ok(0);
    }
    let too_close = Span { low: 1 - frame.min_gap, high: frame.min_gap - 1 };
    let mut cuts = 0;
    for b in 1..bounds.placed {
        for a in 0..b {
            if bounds.exclude(a, b, too_close)? {
                tally.count(Rule::Gap);
                cuts += 1;
            }
        }
    }
    Ok(cuts)
}

/// Where marks ascend, it is open which of them are the kept ones. Proposes one for the first such position.
#[inline(always)]
pub fn unplaced_kept_mark<E: Entry>(
    keep: &[i64],
    bounds: &Bounds<E>,
    holes: &[Hole],
    frame: Frame,
) -> Result<Option<Choice>, Empty> {
    let mut proposal = None;
    for &kept in keep {
        let there = Span { low: kept, high: kept };
        if (1..bounds.placed).any(|mark| bounds.range(0, mark) == there) {
            continue;
        }
        let is_barred = |mark| {
            holes
                .iter()
                .any(|hole| hole.from == 0 && hole.to == mark && hole.low <= kept && kept <= hole.high)
        };
        let mark = (1..bounds.placed).find(|&mark| bounds.range(0, mark).contains(kept) && !is_barred(mark));
        let Some(mark) = mark.filter(|_| frame.layout == Layout::Ascending) else {
            return Err(Empty);
        };
        proposal = proposal.or(Some(Choice::new(0, mark, there)));
    }
    Ok(proposal)
}
