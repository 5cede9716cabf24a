//! A short run of an engine on one subproblem: its budget, the rulers that it meets, and what it leaves.

use super::found::Found;
use super::instance::{Instance, extent_of};
use super::subproblem::{Placement, Subproblem};
use super::target::{Goal, Target};
use crate::search::constructions::mirror_image;
use crate::search::meter::Meter;
use crate::search::space::Findings;

/// What it costs, for each mark, to count or list a ruler.
const STEPS_PER_COUNTED_MARK: usize = 2;

pub struct Slice<'a> {
    instance: &'a Instance,
    /// Its limit falls to the length of the shortest ruler found.
    pub target: Target,
    pub meter: Meter,
    /// Whether each ruler found stands for its mirror image too.
    pub mirrored: bool,
    pub found: Found,
    /// What remains to be searched when the run ends.
    pub left: Vec<Subproblem>,
}

impl<'a> Slice<'a> {
    pub fn new(instance: &'a Instance, target: Target, meter: Meter) -> Self {
        Self { instance, target, meter, mirrored: false, found: Found::default(), left: Vec::new() }
    }

    #[inline(always)]
    pub fn is_probe(&self) -> bool {
        self.meter.is_probe()
    }

    #[inline(always)]
    pub fn pick(&mut self, listed: usize, total: u64) -> Option<usize> {
        self.meter.pick(listed, total)
    }

    #[inline(always)]
    pub fn spend(&mut self, steps: usize) {
        self.meter.spend(steps);
    }

    #[inline(always)]
    pub fn is_spent(&self) -> bool {
        self.meter.is_spent()
    }

    /// If the placement is its own mirror image: the sum of any position and its reflection.
    pub fn mirror_axis(&self, placement: &Placement) -> Option<i64> {
        let axis = placement.mirror_axis()?;
        // Any other axis would move the root, and the image would belong to another record.
        (self.instance.is_symmetric() && axis == self.instance.floor).then_some(axis)
    }

    /// Whether it is enough to meet either a ruler or its mirror image, however often.
    pub fn mirror_image_will_do(&self) -> bool {
        self.instance.is_symmetric() && !self.instance.floats && !self.target.goal.needs_every_ruler()
    }

    /// Where only the smallest ruler of the least length is wanted: the second mark of the best so far.
    #[inline(always)]
    pub fn second_mark_to_beat(&self) -> Option<i64> {
        let best = self.found.best.as_ref()?;
        let is_least_length = self.target.limit == self.instance.floor;
        if self.target.goal == Goal::Best && is_least_length && self.instance.is_symmetric() {
            Some(best[1])
        } else {
            None
        }
    }

    /// Whether the rest of the subproblem no longer matters.
    #[inline(always)]
    pub fn is_settled(&self) -> bool {
        self.target.goal == Goal::First && self.found.best.is_some()
    }

    /// Records a ruler. Its marks may come in any order and lie left of 0.
    #[cold]
    pub fn report(&mut self, marks: &[i64]) {
        let (first, last) = extent_of(marks);
        if last - first > self.target.limit || self.is_probe() {
            return;
        }
        if self.loses_by_second_mark(marks, (first, last)) {
            return;
        }
        // Rulers that are just as short stay in reach, so the best one does not depend on timing.
        self.target.limit = last - first;
        let mut ruler: Vec<i64> = marks.iter().map(|mark| mark - first).collect();
        ruler.sort_unstable();
        let mut found = Found::of(self.instance.oriented(&ruler));

        if self.target.goal.needs_every_ruler() {
            self.spend(STEPS_PER_COUNTED_MARK * marks.len());
            self.count(&ruler, -first, &mut found);
            if self.mirrored {
                let image: Vec<i64> = mirror_image(&ruler).collect();
                self.count(&image, last - self.instance.longest(), &mut found);
            }
        }
        self.found.merge(found);
    }

    /// Whether a ruler is as long as the best, and has a later second mark from either end. Most rulers
    /// lose in this way, which shows without sorting them.
    fn loses_by_second_mark(&self, marks: &[i64], (first, last): (i64, i64)) -> bool {
        let Some(&[_, second, .., length]) = self.found.best.as_deref() else { return false };
        self.target.goal == Goal::Best
            && last - first == length
            && !marks.iter().any(|&at| is_near_an_end(at, (first, last), second))
    }

    /// Counts, and perhaps lists, a ruler that was grown from a root which starts at `root`.
    fn count(&self, ruler: &[i64], root: i64, found: &mut Found) {
        if self.instance.is_symmetric() {
            // The search meets a ruler once for each pair that measures the longest length.
            // Only the leftmost pair counts.
            let longest = self.instance.longest();
            let leftmost = ruler.iter().find(|&&mark| ruler.binary_search(&(mark + longest)).is_ok());
            if leftmost != Some(&root) {
                return;
            }
        }
        if self.target.goal.is_distinct() && self.has_smaller_image(ruler) {
            return;
        }
        found.count += 1;
        if self.target.goal.lists() {
            found.listed.extend(ruler);
        }
    }

    /// Whether the mirror image comes first and obeys the rules. It has as many marks and is as long, so the
    /// stage meets it too. Only kept marks and zones can tell a ruler from its image.
    fn has_smaller_image(&self, ruler: &[i64]) -> bool {
        if mirror_image(ruler).ge(ruler.iter().copied()) {
            return false;
        }
        let length = ruler[ruler.len() - 1];
        let image_has = |&mark: &i64| ruler.binary_search(&(length - mark)).is_ok();
        let image_enters =
            |&(first, last): &(i64, i64)| mirror_image(ruler).any(|mark| (first..=last).contains(&mark));
        self.instance.keep.iter().all(image_has) && !self.instance.zones.iter().any(image_enters)
    }
}

/// Whether `at` is an inner position within `distance` of either end.
#[inline(always)]
pub fn is_near_an_end(at: i64, (first, last): (i64, i64), distance: i64) -> bool {
    (1..=distance).contains(&(at - first).min(last - at))
}
