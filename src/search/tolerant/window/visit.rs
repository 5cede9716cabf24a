//! The work at one node: narrow its bounds, and then refute it, find a ruler at its centre, or fork.

use super::bounds::{Bounds, Empty, Entry, Frame};
use super::demand::{Chooser, Demand};
use super::family::Family;
use super::fork::{Choice, Fork};
use super::judge;
use super::listed::{Listed, Overlap};
use super::lookahead::Lookahead;
use super::matching::Matching;
use super::region::Hole;
use super::rules::{Rule, Tally};
use super::spacing::{cut_gaps, cut_holes, unplaced_kept_mark};
use super::supply::Supply;
use crate::model::cast::to_i32;
use crate::search::meter::Meter;
use crate::search::tolerant::instance::Instance;

/// The rounds in which a node narrows its bounds, times the steps of a pass, are at most about this, since each
/// round may gain only a sliver. The meter must not decide it: it also counts holes, of which a slice drops some.
const NARROWING_STEPS: usize = 60_000;
/// The steps that a pair costs when the centre is judged by more than the family.
const JUDGING_STEPS: usize = 10;

pub struct Node<E> {
    pub bounds: Bounds<E>,
    /// Its holes are so many at the bottom of the stack of holes.
    pub holes: usize,
    pub is_symmetric: bool,
    pub decisions: usize,
    pub fork: Fork,
    /// Whether another visit would change nothing, so that the fork can go on to its next choice.
    pub is_settled: bool,
}

pub enum Verdict {
    Ruler(Vec<i64>),
    Forked,
}

pub struct Visitor<'a> {
    instance: &'a Instance,
    family: Family,
    supply: Supply,
    matching: Matching,
    lookahead: Lookahead,
    chooser: Chooser,
    pub listed: Listed,
    pub tally: Tally,
}

impl<'a> Visitor<'a> {
    pub fn new(instance: &'a Instance, marks: usize) -> Self {
        let family = Family::new(instance);
        Self {
            instance,
            supply: Supply::new(&family, marks),
            matching: Matching::new(&family, marks),
            lookahead: Lookahead::new(&family),
            chooser: Chooser::new(&family),
            family,
            listed: Listed::new(marks, instance.tolerances.precision() as i64),
            tally: Tally::default(),
        }
    }

    #[inline(always)]
    pub fn visit<E: Entry>(
        &mut self,
        node: &mut Node<E>,
        holes: &[Hole],
        frame: Frame,
        meter: &mut Meter,
    ) -> Result<Verdict, Empty> {
        node.is_settled = self.narrow(&mut node.bounds, holes, frame, meter)?;
        let bounds = &node.bounds;
        let kept = unplaced_kept_mark(&self.instance.keep, bounds, holes, frame);
        if let Some(choice) = kept.inspect_err(|_| self.tally.count(Rule::Kept))? {
            node.fork.split(choice);
            return Ok(Verdict::Forked);
        }
        let exit = self.way_out_of_listed(bounds, frame, meter)?;
        meter.spend(self.pass_steps(bounds.placed));
        if let Some(demand) = self.chooser.choose(&self.family, &self.supply, bounds, frame) {
            self.fork_on(demand, node, holes, frame, meter);
        } else if let Some((a, b)) = crowded_pair(bounds, frame.min_gap) {
            self.tally.count(Rule::Crowding);
            node.fork.order(a, b, bounds, frame);
        } else if let Some(demand) = self.judge(bounds, meter) {
            self.fork_on(demand, node, holes, frame, meter);
        } else if let Some(exit) = exit {
            node.fork.split(exit);
        } else {
            return Ok(Verdict::Ruler(centre(bounds)));
        }
        if node.fork.is_exhausted() {
            self.tally.count(Rule::Choices);
            return Err(Empty);
        }
        Ok(Verdict::Forked)
    }

    #[inline(always)]
    fn fork_on<E: Entry>(
        &mut self,
        demand: Demand,
        node: &mut Node<E>,
        holes: &[Hole],
        frame: Frame,
        meter: &mut Meter,
    ) {
        let bounds = &node.bounds;
        if bounds.placed < frame.marks {
            meter.spend(self.pass_steps(bounds.placed));
            self.lookahead.prepare(&self.family, &mut self.supply, bounds, frame);
        }
        node.fork.fill(demand, bounds, holes, frame, |a, span| {
            if !self.lookahead.has_room(a, span) {
                return false;
            }
            let can_gain = self.lookahead.can_gain(&self.family, bounds, a, span);
            if !can_gain {
                self.tally.count(Rule::Lookahead);
            }
            can_gain
        });
    }

    /// For a centre that serves the family.
    fn judge<E: Entry>(&mut self, bounds: &Bounds<E>, meter: &mut Meter) -> Option<Demand> {
        if !self.family.has_nesting && self.family.skipped.is_empty() {
            return None;
        }
        let distances = judge::distances(&centre(bounds));
        meter.spend(JUDGING_STEPS * distances.len());
        if self.family.has_nesting {
            let intervals = &self.instance.tolerances.intervals;
            judge::short_window(intervals, &distances).inspect(|_| self.tally.count(Rule::Nesting))
        } else {
            judge::missed(&self.family.skipped, &distances).inspect(|_| self.tally.count(Rule::Skipped))
        }
    }

    /// A pass over the pairs and the intervals costs a step for each.
    #[inline(always)]
    fn pass_steps(&self, placed: usize) -> usize {
        placed * placed / 2 + self.family.len()
    }

    /// Leaves the supply up to date. True if nothing more follows.
    #[inline(always)]
    fn narrow<E: Entry>(
        &mut self,
        bounds: &mut Bounds<E>,
        holes: &[Hole],
        frame: Frame,
        meter: &mut Meter,
    ) -> Result<bool, Empty> {
        let placed = bounds.placed;
        let pass_steps = self.pass_steps(placed);
        let mut steps = 0;
        let mut is_surveyed = false;
        loop {
            let cuts = cut_holes(bounds, holes, &mut self.tally)? + cut_gaps(bounds, frame, &mut self.tally)?;
            meter.spend((holes.len() + cuts * placed) / 2);
            if is_surveyed && cuts == 0 {
                return Ok(true);
            }
            meter.spend(pass_steps);
            self.supply.survey(&self.family, bounds);
            let is_tight = self.check_supply(frame.pairs_to_come(placed))?;
            steps += pass_steps + 1;
            if steps > NARROWING_STEPS {
                return Ok(false);
            }
            let mut clips = 0;
            if is_tight && self.family.repeats {
                meter.spend(2 * pass_steps);
                clips = self.matching.clip(&self.family, &self.supply, bounds, &mut self.tally)?;
            } else if is_tight {
                clips = self.supply.clip(&self.family, bounds, &mut self.tally)?;
            }
            if cuts + clips == 0 {
                return Ok(true);
            }
            meter.spend(clips * placed / 2);
            is_surveyed = clips == 0;
        }
    }

    /// Fails if the placed pairs and those to come are too few. True if some may be clipped.
    #[inline(always)]
    fn check_supply(&mut self, pairs_to_come: usize) -> Result<bool, Empty> {
        let (rule, verdict) = if self.family.repeats {
            let spare = pairs_to_come.checked_sub(self.matching.deficit(&self.family, &self.supply));
            (Rule::Matching, spare.map(|spare| spare == 0).ok_or(Empty))
        } else if pairs_to_come == 0 {
            (Rule::Shortage, self.supply.has_tight_window(&self.family))
        } else {
            let is_enough = self.supply.deficit(&self.family) <= to_i32(pairs_to_come);
            (Rule::Deficit, if is_enough { Ok(false) } else { Err(Empty) })
        };
        verdict.inspect_err(|_| self.tally.count(rule))
    }

    /// If the centre is close to a listed ruler: a choice that leads away from that.
    ///
    /// A listing has the fewest marks, so a node has no ruler at its centre until all are placed.
    #[inline(always)]
    fn way_out_of_listed<E: Entry>(
        &mut self,
        bounds: &Bounds<E>,
        frame: Frame,
        meter: &mut Meter,
    ) -> Result<Option<Choice>, Empty> {
        if self.listed.is_empty() || bounds.placed < frame.marks {
            return Ok(None);
        }
        let (overlap, boxes) = self.listed.overlap(bounds);
        meter.spend(boxes + 2 * frame.marks);
        match overlap {
            Overlap::Outside => Ok(None),
            Overlap::Partial(exit) => Ok(Some(exit)),
            Overlap::Inside => {
                self.tally.count(Rule::Listed);
                Err(Empty)
            }
        }
    }
}

/// Ascending from 0.
fn centre<E: Entry>(bounds: &Bounds<E>) -> Vec<i64> {
    let mut positions: Vec<i64> = (0..bounds.placed).map(|mark| bounds.centre(mark)).collect();
    positions.sort_unstable();
    positions.iter().map(|position| position - positions[0]).collect()
}

/// Two marks of the centre that are too close.
fn crowded_pair<E: Entry>(bounds: &Bounds<E>, min_gap: i64) -> Option<(usize, usize)> {
    let mut pairs = (1..bounds.placed).flat_map(|b| (0..b).map(move |a| (a, b)));
    pairs.find(|&(a, b)| (bounds.centre(b) - bounds.centre(a)).abs() < min_gap)
}
