//! How far a ruler measures without a hole.

use crate::model::cast::to_usize;
use crate::model::ruler::Ruler;

/// Lengths are ticked off in windows that double in size. The largest fits a processor's cache.
const FIRST_WINDOW: u64 = 64;
const MAX_WINDOW: u64 = 1 << 19;
/// After this many pairs for each mark, one pass over the marks adds little to the cost.
const PAIRS_PER_MARK_BETWEEN_PASSES: usize = 8;

/// The greatest multiple of `spacing` up to which every multiple is measured.
pub fn reach(ruler: &Ruler, spacing: u64) -> u64 {
    let mut start = 1;
    let mut window = FIRST_WINDOW;
    loop {
        if let Some(hole) = first_hole(ruler, spacing, start, window) {
            return (hole - 1) * spacing;
        }
        start += window;
        window = MAX_WINDOW.min(2 * window);
    }
}

/// The greatest L below `modulus` such that each of 1..=L is a difference modulo it.
pub fn reach_on_ring(ruler: &Ruler, modulus: u64) -> u64 {
    let mut two_turns = ruler.marks().to_vec();
    two_turns.extend(ruler.marks().iter().map(|mark| mark + modulus));
    reach(&Ruler::new(two_turns), 1).min(modulus - 1)
}

/// Of `window` multiples of `spacing`, from the `start`th on: the number of the first that no pair measures.
fn first_hole(ruler: &Ruler, spacing: u64, start: u64, window: u64) -> Option<u64> {
    let marks = ruler.marks();
    let least = start.saturating_mul(spacing);
    let beyond = (start + window).saturating_mul(spacing);
    let mut is_measured = vec![false; to_usize(window)];
    let mut first_open = 0;
    let mut first_right = 0;
    let mut pairs_since_pass = 0;
    for &left in marks {
        while first_right < marks.len() && marks[first_right] < left.saturating_add(least) {
            first_right += 1;
        }
        for right in &marks[first_right..] {
            let length = right - left;
            if length >= beyond {
                break;
            }
            // The usual spacing is spared the division.
            if spacing == 1 {
                is_measured[to_usize(length - start)] = true;
            } else if length.is_multiple_of(spacing) {
                is_measured[to_usize(length / spacing - start)] = true;
            }
            pairs_since_pass += 1;
        }
        // A dense ruler fills the window, or all of it below a hole, long before its last pair. So now
        // and then, a pass over the marks settles the first length that is still open.
        if pairs_since_pass > PAIRS_PER_MARK_BETWEEN_PASSES * marks.len() {
            first_open += is_measured[first_open..].iter().position(|&is_measured| !is_measured)?;
            let multiple = start + first_open as u64;
            if ruler.pairs(multiple.saturating_mul(spacing)).next().is_none() {
                return Some(multiple);
            }
            is_measured[first_open] = true;
            pairs_since_pass = 0;
        }
    }
    let hole = is_measured.iter().position(|&is_measured| !is_measured)?;
    Some(start + hole as u64)
}
