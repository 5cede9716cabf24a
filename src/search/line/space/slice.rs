//! A short run of an engine on one subproblem: the unit of threads, checkpoints, parts and clusters.
//!
//! An engine that runs out of budget hands back what is left as new subproblems, in its own order.
//! That order must depend on the subproblem alone, so that no result depends on where slices end.

use super::found::{Found, Goal, Target};
use super::instance::{Instance, mirror_image};
use super::subproblem::Subproblem;

/// A step takes three to ten nanoseconds, by engine and processor. This makes a slice of some milliseconds.
pub const SLICE_STEPS: u64 = 300_000;

pub struct Slice<'a> {
    instance: &'a Instance,
    /// Its limit falls to the length of the shortest ruler found.
    pub target: Target,
    pub budget: u64,
    pub work: u64,
    /// Whether each ruler found stands for its mirror image too.
    pub mirrored: bool,
    pub found: Found,
    pub left: Vec<Subproblem>,
    probe: Option<Probe>,
}

/// Knuth's estimate of the size of a tree: follow one random branch at each fork, and weigh the work
/// below it by the number of branches.
struct Probe {
    random: fastrand::Rng,
    weight: f64,
    estimate: f64,
    weighed_work: u64,
}

impl<'a> Slice<'a> {
    pub fn new(instance: &'a Instance, target: Target, budget: u64) -> Self {
        let (found, left) = (Found::default(), Vec::new());
        Self { instance, target, budget, work: 0, mirrored: false, found, left, probe: None }
    }

    /// A slice that only estimates the work in a subproblem.
    pub fn probe(instance: &'a Instance, target: Target, seed: u64) -> Self {
        let probe =
            Probe { random: fastrand::Rng::with_seed(seed), weight: 1.0, estimate: 0.0, weighed_work: 0 };
        Self { probe: Some(probe), ..Self::new(instance, target, 10 * SLICE_STEPS) }
    }

    pub fn is_probe(&self) -> bool {
        self.probe.is_some()
    }

    /// In a probe: which one of the `listed` branches to follow, of `total` in all.
    #[inline(always)]
    pub fn pick(&mut self, listed: usize, total: u64) -> Option<usize> {
        let probe = self.probe.as_mut().filter(|_| listed > 0)?;
        probe.estimate += probe.weight * (self.work - probe.weighed_work) as f64;
        probe.weighed_work = self.work;
        probe.weight *= total as f64;
        Some(probe.random.u32(..listed as u32) as usize)
    }

    /// The work in the whole subproblem, by this probe.
    pub fn estimate(&self) -> f64 {
        let Some(probe) = &self.probe else { return self.work as f64 };
        (probe.estimate + probe.weight * (self.work - probe.weighed_work) as f64).min(1e100)
    }

    #[inline(always)]
    pub fn spend(&mut self, steps: usize) {
        self.work += steps as u64;
    }

    #[inline(always)]
    pub fn is_spent(&self) -> bool {
        self.work >= self.budget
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
            let longest = self.instance.longest();
            let mirror = self.mirrored.then(|| (mirror_image(&ruler).collect(), last - longest));
            let images = [Some((ruler, -first)), mirror];
            for (image, anchor) in images.into_iter().flatten() {
                // The search meets a ruler once for each pair that measures the longest length.
                // Only the leftmost pair counts.
                let starts_pair = |mark: &&i64| image.binary_search(&(**mark + longest)).is_ok();
                if !self.instance.is_symmetric() || image.iter().find(starts_pair) == Some(&anchor) {
                    found.count += 1;
                    found.rulers.extend((self.target.goal == Goal::All).then_some(image));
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
