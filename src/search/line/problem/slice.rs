//! A short run of an engine on one subproblem: its budget, the rulers that it meets, and what it leaves.

use super::found::Found;
use super::instance::{Instance, mirror_image};
use super::subproblem::{Placement, Subproblem};
use super::target::{Goal, Target};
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
        // Any other axis would move the root, and the image would belong to another record.
        placement.mirror_axis().filter(|&axis| self.instance.is_symmetric() && axis == self.instance.floor)
    }

    /// Whether it is enough to meet either a ruler or its mirror image, however often.
    pub fn mirror_image_will_do(&self) -> bool {
        self.instance.is_symmetric() && !self.instance.floats && !self.target.goal.needs_every_ruler()
    }

    /// Where only the smallest ruler of the least length is wanted: the second mark of the best so far.
    #[inline(always)]
    pub fn second_mark_to_beat(&self) -> Option<i64> {
        let best = self.found.best.as_ref().filter(|_| self.target.goal == Goal::Best)?;
        (self.target.limit == self.instance.floor && self.instance.is_symmetric()).then(|| best[1])
    }

    /// Whether the rest of the subproblem no longer matters.
    #[inline(always)]
    pub fn is_settled(&self) -> bool {
        self.target.goal == Goal::First && self.found.best.is_some()
    }

    /// Records a ruler. Its marks may come in any order and lie left of 0.
    #[cold]
    pub fn report(&mut self, marks: &[i64]) {
        let (first, last) =
            marks.iter().fold((i64::MAX, i64::MIN), |(low, high), &at| (low.min(at), high.max(at)));
        if last - first > self.target.limit || self.is_probe() {
            return;
        }
        if let (Goal::Best, Some([_, second, .., length])) = (self.target.goal, self.found.best.as_deref()) {
            // Most rulers lose by their second mark, from either end.
            if last - first == *length && !marks.iter().any(|&at| is_near_an_end(at, (first, last), *second))
            {
                return;
            }
        }
        let mut ruler = marks.to_vec();
        ruler.sort_unstable();
        // Rulers that are just as short stay in reach, so the best one does not depend on timing.
        self.target.limit = last - first;
        ruler.iter_mut().for_each(|mark| *mark -= first);
        let mut found = Found::of(self.instance.oriented(&ruler));

        if self.target.goal.needs_every_ruler() {
            self.spend(STEPS_PER_COUNTED_MARK * marks.len());
            let longest = self.instance.longest();
            let mirror = self.mirrored.then(|| (mirror_image(&ruler).collect(), last - longest));
            let images = [Some((ruler, -first)), mirror];
            for (image, anchor) in images.into_iter().flatten() {
                // The search meets a ruler once for each pair that measures the longest length.
                // Only the leftmost pair counts.
                let starts_pair = |mark: &&i64| image.binary_search(&(**mark + longest)).is_ok();
                if !self.instance.is_symmetric() || image.iter().find(starts_pair) == Some(&anchor) {
                    found.count += 1;
                    found.listed.extend(image.iter().filter(|_| self.target.goal == Goal::All));
                }
            }
        }
        self.found.merge(found);
    }
}

/// Whether `at` is an inner position within `distance` of either end.
#[inline(always)]
pub fn is_near_an_end(at: i64, (first, last): (i64, i64), distance: i64) -> bool {
    (1..=distance).contains(&(at - first).min(last - at))
}
