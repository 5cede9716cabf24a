//! Whether a wide least gap still leaves each open length room for its pairs.
//!
//! Every mark to come lies in a stretch that keeps the gap to all placed marks, and the left ends of one
//! length's pairs are marks, so they keep the gap to each other. Stretches only shrink as marks are added.

use crate::search::line::problem::instance::Instance;
use crate::search::line::problem::needs::Needs;

/// The test pays where the gaps of the marks fill at least one part in this many of the ruler.
const TIGHT: i64 = 4;

/// A placed mark, or a stretch where further marks may lie. Both ends are included.
#[derive(Clone, Copy)]
struct Stretch {
    first: i64,
    last: i64,
    is_placed: bool,
}

#[derive(Default)]
pub struct Room {
    /// Ascending.
    stretches: Vec<Stretch>,
    sorted: Vec<i64>,
}

impl Room {
    pub fn where_tight(instance: &Instance, marks: usize) -> Option<Self> {
        (instance.floats && instance.gap > 1 && TIGHT * instance.gap * marks as i64 >= instance.limit)
            .then(Self::default)
    }

    /// Takes about a step for each open length and mark.
    pub fn suffices(&mut self, needs: &Needs, window: (i64, i64)) -> bool {
        let gap = needs.instance.gap;
        self.sorted.clone_from(&needs.marks);
        self.sorted.sort_unstable();
        self.stretches.clear();
        let mut free_from = window.0;
        for &mark in &self.sorted {
            self.stretches.push(Stretch { first: free_from, last: mark - gap, is_placed: false });
            self.stretches.push(Stretch { first: mark, last: mark, is_placed: true });
            free_from = mark + gap;
        }
        self.stretches.push(Stretch { first: free_from, last: window.1, is_placed: false });
        self.stretches.retain(|stretch| stretch.first <= stretch.last);
        // Long lengths have the least room.
        let mut open = needs.instance.lengths.iter().zip(&needs.remaining).rev();
        open.all(|(&length, &pairs)| self.holds(length, i64::from(pairs), gap))
    }

    /// Whether so many further pairs of this length fit, each taken as far left as it goes.
    fn holds(&self, length: i64, mut pairs: i64, gap: i64) -> bool {
        let (mut left, mut right, mut next_start) = (0, 0, i64::MIN);
        while pairs > 0
            && let Some((start, end)) = self.stretches.get(left).zip(self.stretches.get(right))
        {
            let (first, last) =
                (start.first.max(end.first - length).max(next_start), start.last.min(end.last - length));
            if first <= last && !(start.is_placed && end.is_placed) {
                let fitting = (last - first) / gap + 1;
                (pairs, next_start) = (pairs - fitting, first + fitting * gap);
            }
            if start.last < end.last - length { left += 1 } else { right += 1 }
        }
        pairs <= 0
    }
}
