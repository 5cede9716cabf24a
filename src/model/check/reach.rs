//! How far a ruler measures without a hole.

use crate::model::ruler::Ruler;

/// Lengths are ticked off in windows that double up to this size, which fits a processor's cache.
const MAX_WINDOW: u64 = 1 << 19;

/// The greatest multiple of `step` up to which every multiple is measured.
pub fn reach(ruler: &Ruler, step: u64) -> u64 {
    let (mut start, mut window) = (1, 64);
    loop {
        if let Some(hole) = first_hole(ruler, step, start, window) {
            return (hole - 1) * step;
        }
        (start, window) = (start + window, MAX_WINDOW.min(2 * window));
    }
}

/// The greatest L below `modulus` such that each of 1..=L is a difference modulo it.
pub fn reach_on_ring(ruler: &Ruler, modulus: u64) -> u64 {
    let twice = ruler.marks().iter().copied().chain(ruler.marks().iter().map(|mark| mark + modulus));
    reach(&Ruler::new(twice.collect()), 1).min(modulus - 1)
}

/// The first of `window` multiples of `step`, from the `start`th on, that no pair measures.
fn first_hole(ruler: &Ruler, step: u64, start: u64, window: u64) -> Option<u64> {
    let (marks, mut measured) = (ruler.marks(), vec![false; window as usize]);
    let (least, beyond) = (start.saturating_mul(step), (start + window).saturating_mul(step));
    let (mut open, mut walked, mut from) = (0, 0, 0);
    for &left in marks {
        from += marks[from..].iter().take_while(|&&right| right < left.saturating_add(least)).count();
        for length in marks[from..].iter().map(|right| right - left).take_while(|&length| length < beyond) {
            if step == 1 {
                measured[(length - start) as usize] = true;
            } else if length.is_multiple_of(step) {
                measured[(length / step - start) as usize] = true;
            }
            walked += 1;
        }
        // A dense ruler fills the window, or all of it below a hole, long before its last pair.
        if walked > 8 * marks.len() {
            open += measured[open..].iter().position(|&is_measured| !is_measured)?;
            if ruler.pairs((start + open as u64).saturating_mul(step)).next().is_none() {
                break;
            }
            (measured[open], walked) = (true, 0);
        }
    }
    measured.iter().position(|&is_measured| !is_measured).map(|at| start + at as u64)
}
