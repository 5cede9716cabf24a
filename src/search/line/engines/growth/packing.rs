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

/// Packs the pairs of each open length into the stretches, one length at a time.
#[derive(Default)]
pub struct PairPacking {
    /// Ascending.
    stretches: Vec<Stretch>,
    sorted_marks: Vec<i64>,
}

impl PairPacking {
    /// Whether the test is likely to save more than it costs.
    pub fn pays(instance: &Instance, marks: usize) -> bool {
        instance.floats && instance.gap > 1 && TIGHT * instance.gap * marks as i64 >= instance.limit
    }

    /// False only if no ruler within `window` has the marks of `needs`. Takes about a step for each
    /// length and mark.
    pub fn all_lengths_fit(&mut self, needs: &Needs, window: (i64, i64)) -> bool {
        self.find_stretches(needs, window);
        // Long lengths are the likeliest to fail.
        let mut open = needs.instance.lengths.iter().zip(&needs.remaining).rev();
        open.all(|(&length, &pairs)| self.length_fits(length, i64::from(pairs), needs.instance.gap))
    }

    fn find_stretches(&mut self, needs: &Needs, (lowest, highest): (i64, i64)) {
        let gap = needs.instance.gap;
        self.sorted_marks.clone_from(&needs.marks);
        self.sorted_marks.sort_unstable();
        self.stretches.clear();
        let mut free_from = lowest;
        for &mark in &self.sorted_marks {
            self.stretches.push(Stretch { first: free_from, last: mark - gap, is_placed: false });
            self.stretches.push(Stretch { first: mark, last: mark, is_placed: true });
            free_from = mark + gap;
        }
        self.stretches.push(Stretch { first: free_from, last: highest, is_placed: false });
        self.stretches.retain(|stretch| stretch.first <= stretch.last);
    }

    /// Whether so many further pairs of this length fit. Taking each as far left as it goes fits the most.
    fn length_fits(&self, length: i64, mut pairs: i64, gap: i64) -> bool {
        let mut left_index = 0;
        let mut right_index = 0;
        let mut free_from = i64::MIN;
        while pairs > 0
            && let Some(left) = self.stretches.get(left_index)
            && let Some(right) = self.stretches.get(right_index)
        {
            // The left ends of the pairs that run from the one stretch to the other.
            let first = left.first.max(right.first - length).max(free_from);
            let last = left.last.min(right.last - length);
            let is_counted_already = left.is_placed && right.is_placed;
            if first <= last && !is_counted_already {
                let fitting = (last - first) / gap + 1;
                pairs -= fitting;
                free_from = first + fitting * gap;
            }
            if left.last < right.last - length {
                left_index += 1;
            } else {
                right_index += 1;
            }
        }
        pairs <= 0
    }
}
