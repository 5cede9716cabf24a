//! Improves on a ruler, a slice at a time. Annealing and rebuilding take turns, where both apply.

use std::ops::RangeInclusive;

use super::anneal::{Annealing, MAX_MARKS, Task, anneal};
use super::rebuild::rebuild;
use crate::search::meter::Meter;
use crate::search::tolerant::instance::{Instance, Witnessed};
use crate::search::tolerant::window::counting_bound;

/// Beyond these limits, a single move would delay a stop.
const MAX_INTERVALS: usize = 6_000;
const MAX_REBUILT_INTERVALS: usize = 12_000;
/// Annealing does better on smaller rulers.
const REBUILT_MARKS: RangeInclusive<usize> = 50..=500;

/// The whole state. All else is made anew in each call, so a resumed search goes on as an unbroken one.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Annealer {
    pub annealing: Annealing,
    /// The number of rebuildings so far.
    pub rebuildings: u64,
    /// The steps of rebuilding less those of annealing, while both applied.
    pub rebuilding_lead: i64,
}

pub struct Annealed {
    /// It has fewer marks than the best one before.
    pub ruler: Option<Witnessed>,
    pub steps: u64,
}

impl Annealer {
    pub fn new() -> Self {
        Self::default()
    }

    /// Whether more calls may find a better ruler.
    pub fn applies(instance: &Instance, best: Option<&Witnessed>) -> bool {
        let lower_bound = counting_bound(instance);
        best.is_none_or(|ruler| ruler.marks.len() > lower_bound)
            && (can_anneal(instance, lower_bound) || best.is_some_and(|ruler| can_rebuild(instance, ruler)))
    }

    /// Looks for a ruler with fewer marks than `best`, for about `budget` steps. None has fewer than `lower_bound`.
    pub fn run(
        &mut self,
        instance: &Instance,
        best: Option<&Witnessed>,
        lower_bound: usize,
        budget: u64,
        vector_bits: u32,
    ) -> Annealed {
        let lower_bound = lower_bound.max(counting_bound(instance));
        let can_anneal = can_anneal(instance, lower_bound);
        let to_rebuild = best.filter(|ruler| ruler.marks.len() > lower_bound && can_rebuild(instance, ruler));
        let mut meter = Meter::new(budget);
        let mut ruler = None;
        if let Some(best) = to_rebuild
            && (!can_anneal || self.rebuilding_lead < 0)
        {
            ruler = self.rebuild(instance, best, &mut meter);
            self.rebuilding_lead = self.rebuilding_lead.saturating_add_unsigned(meter.work);
        } else if can_anneal {
            ruler =
                anneal(&mut self.annealing, &Task { instance, best, lower_bound, vector_bits }, &mut meter);
            self.rebuilding_lead = self.rebuilding_lead.saturating_sub_unsigned(meter.work);
        }
        if !can_anneal || to_rebuild.is_none() {
            self.rebuilding_lead = 0;
        }
        Annealed { ruler, steps: meter.work }
    }

    fn rebuild(&mut self, instance: &Instance, best: &Witnessed, meter: &mut Meter) -> Option<Witnessed> {
        let mut found = None;
        while !meter.is_spent() {
            self.rebuildings = self.rebuildings.wrapping_add(1);
            found = rebuild(instance, found.as_ref().unwrap_or(best), self.rebuildings, meter).or(found);
        }
        found
    }
}

fn can_anneal(instance: &Instance, lower_bound: usize) -> bool {
    lower_bound <= MAX_MARKS && instance.tolerances.intervals.len() <= MAX_INTERVALS
}

fn can_rebuild(instance: &Instance, ruler: &Witnessed) -> bool {
    REBUILT_MARKS.contains(&ruler.marks.len()) && instance.tolerances.intervals.len() <= MAX_REBUILT_INTERVALS
}
