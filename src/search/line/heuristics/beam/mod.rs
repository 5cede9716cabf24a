//! Beam search over ears, for lists where few pairs of marks measure a length.
//!
//! A partial ruler with v marks that measures e lengths has e + 1 − v cycles, and each cycle saves a
//! mark. For each number of marks the beam keeps the partial rulers with the most cycles. A move is an
//! *ear*: a path of open lengths from one mark to another. Each pass is wider than the one before.
//!
//! The work is a fixed sequence of jobs, each a table or a pass. A [`BeamProgress`] says how far it has come,
//! and a beam that has only that gets back there by doing the current job again.

mod ears;
mod level;
mod moves;
mod partial;
mod pass;
mod rank;
mod slots;
mod sums;

use std::ops::RangeInclusive;
use std::sync::Arc;

use crate::search::line::problem::instance::Instance;
use partial::Setting;
use pass::Pass;
use slots::Slots;
use sums::{Builder, MAX_SUM, STEPS_PER_SUM, Table, count_sums};

/// The table of all sums of two lengths then takes 24 MB.
const MAX_SLOTS: u64 = 1_400;
/// The root is built in one turn.
const MAX_KEPT_MARKS: usize = 40;
/// Beyond this [`density`] the local search is better.
const MAX_DENSITY: f64 = 32.0;
/// Sums of three or four lengths count as short while there are this few, and far fewer than distances.
const MAX_SHORT_SUMS: usize = 200_000;
const MAX_LONG_SUMS: usize = 1_500_000;
const MAX_WIDTH: usize = 16_384;
/// A beam that may be saved stops widening at passes this long, so that it catches up within moments.
const MAX_REPLAYED_STEPS: u64 = 12_000_000;
/// What the longest length adds to the score, in cycles. The passes take turns with these.
const BONUSES: [f32; 3] = [0.25, 0.35, 0.18];

/// How far a beam has come.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct BeamProgress {
    pub tables: usize,
    pub passes: u64,
    /// Of the last pass.
    pub width: usize,
    /// The steps of the finished jobs.
    pub work: u64,
    /// The steps of the current job.
    pub steps: u64,
}

enum Job {
    Table(Builder),
    Pass(Box<Pass>),
}

#[derive(Default)]
pub struct Beam {
    pub progress: BeamProgress,
    /// Set where the beam is never saved.
    pub widens_freely: bool,
    tables: Vec<Arc<Table>>,
    /// With the steps that it has had.
    job: Option<(Job, u64)>,
}

/// A clone shares the tables and catches up with the rest when it is first used.
impl Clone for Beam {
    fn clone(&self) -> Self {
        Self { tables: self.tables.clone(), job: None, ..*self }
    }
}

impl std::fmt::Debug for Beam {
    fn fmt(&self, formatter: &mut std::fmt::Formatter) -> std::fmt::Result {
        self.progress.fmt(formatter)
    }
}

impl Beam {
    pub fn at(progress: BeamProgress) -> Self {
        Self { progress, ..Self::default() }
    }

    pub fn applies(instance: &Instance) -> bool {
        (3..=MAX_SLOTS).contains(&instance.total_demand())
            && instance.keep.len() <= MAX_KEPT_MARKS
            && density(instance) <= MAX_DENSITY
    }

    pub fn work(&self) -> u64 {
        self.progress.work + self.progress.steps
    }

    /// Goes on for about `budget` steps. At the end of a pass, returns its partial ruler with the most
    /// cycles, if a mark for each open length would make no more than `at_most`.
    ///
    /// Catching up leaves the progress as it is.
    pub fn advance(
        &mut self,
        instance: &Instance,
        limit: i64,
        at_most: usize,
        budget: u64,
    ) -> Option<Vec<i64>> {
        let (slots, mark) = (Slots::new(instance), self.progress);
        let sizes = table_sizes(instance, &slots, self.tables.len());
        let lacks_table = self.tables.len() < mark.tables && sizes.is_some();
        let bonus = BONUSES[(mark.passes % 3) as usize] / instance.longest() as f32;
        let setting = Setting {
            instance,
            slots: &slots,
            tables: &self.tables,
            limit,
            bonus,
            seed: rank::mix(mark.passes),
        };

        let (mut job, mut done) = self.job.take().unwrap_or_else(|| {
            // A further table waits until the beam has had as many steps as it takes.
            let is_due = |sizes: &RangeInclusive<usize>| {
                STEPS_PER_SUM * count_sums(slots.count(), sizes.clone()) as u64 <= mark.work
            };
            match sizes.filter(|sizes| lacks_table || self.tables.is_empty() || is_due(sizes)) {
                Some(sizes) => (Job::Table(Builder::new(&slots, sizes)), 1),
                None => {
                    let (pass, steps) =
                        Pass::new(&setting, &root(instance, limit, mark.passes), next_width(mark.width));
                    (Job::Pass(Box::new(pass)), steps)
                }
            }
        });
        let until = match () {
            () if lacks_table => done + budget,
            () if done < mark.steps => mark.steps.min(done + budget),
            () => mark.steps + budget,
        };
        while done < until {
            match &mut job {
                Job::Table(builder) if !builder.is_finished(&slots) => done += builder.advance(&slots),
                Job::Pass(pass) if !pass.is_finished() => done += pass.advance(&setting),
                _ => return self.finish(job, (!lacks_table).then_some(done), at_most),
            }
        }
        if !lacks_table {
            self.progress.steps = mark.steps.max(done);
        }
        self.job = Some((job, done));
        None
    }

    /// Ends a job. It has no `steps` if it only brought back a table.
    fn finish(&mut self, job: Job, steps: Option<u64>, at_most: usize) -> Option<Vec<i64>> {
        let mark = &mut self.progress;
        if let Some(steps) = steps {
            (mark.work, mark.steps) = (mark.work + steps.max(mark.steps), 0);
        }
        match job {
            Job::Table(builder) => {
                self.tables.push(Arc::new(builder.table));
                mark.tables = mark.tables.max(self.tables.len());
                None
            }
            Job::Pass(pass) => {
                mark.passes += 1;
                if self.widens_freely || steps < Some(MAX_REPLAYED_STEPS) {
                    mark.width = next_width(mark.width);
                }
                let (marks, finished) = pass.into_best();
                (finished <= at_most).then_some(marks)
            }
        }
    }
}

/// About how many sums of two lengths there are for each distance.
pub fn density(instance: &Instance) -> f64 {
    (instance.total_demand() as f64).powi(2) / spread(instance) as f64
}

/// Doubles in two passes, one from each root.
fn next_width(width: usize) -> usize {
    (width.min(MAX_WIDTH) * 7 / 5 + 2).min(MAX_WIDTH)
}

/// From the ends of the longest length, ears grow that fit within the limit. From a single mark the beam
/// finds dense parts that lie far from those ends.
fn root(instance: &Instance, limit: i64, pass: u64) -> Vec<i64> {
    let (mut root, is_free) = (instance.root(limit), pass % 2 == 1);
    if is_free && instance.is_symmetric() {
        root.truncate(1);
    } else if is_free && let Some(&(_, zones_end)) = instance.zones.last() {
        // No ear crosses a zone that is wider than the lengths.
        root.extend(Some(zones_end.max(instance.floor) + instance.longest()).filter(|&at| at <= limit));
    }
    root
}

/// About how many values the lengths spread over, whatever a few outliers do.
fn spread(instance: &Instance) -> usize {
    let quartile = |which: usize| instance.lengths[(instance.lengths.len() - 1) * which / 4];
    (2 * (quartile(3) - quartile(1) + 1)).min(i64::from(i32::MAX / 2)) as usize
}

/// The sizes of the sums in the table after the first `built`, if there is to be one.
fn table_sizes(instance: &Instance, slots: &Slots, built: usize) -> Option<RangeInclusive<usize>> {
    let (count, spread) = (|sizes| count_sums(slots.count(), sizes), spread(instance));
    let short = (3..=MAX_SUM).rfind(|&size| count(2..=size) <= MAX_SHORT_SUMS.min(spread / 4)).unwrap_or(2);
    if built == 0 {
        return Some(2..=short);
    }
    // Once most distances have a tail, longer tails find nothing more quickly.
    let size = short + built;
    (size <= MAX_SUM && count(size..=size) <= MAX_LONG_SUMS && count(size - 1..=size - 1) <= 2 * spread)
        .then_some(size..=size)
}
