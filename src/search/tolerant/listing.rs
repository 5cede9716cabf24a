//! Lists maps until every optimal ruler lies within the precision of one, or of its mirror image.
//!
//! Each map decides what is searched after it, so the list grows on one thread. Once no map has come for a
//! while, a stage asks whether there is any other.

use super::fit::best_fit;
use super::instance::{Instance, Witnessed};
use super::sharpening::sharpened;
use super::window::{Region, WindowSearch};
use crate::model::message::{Message, Names};
use crate::search::control::tuning::Tuning;
use crate::search::control::{Control, Halt};
use crate::search::meter::Meter;

pub const MAX_MAPS: usize = 10_000;
/// After the steps of so many slices without a map, the rest of the search gets all threads.
const IDLE_SLICES_BEFORE_STAGE: u64 = 100;
/// What fitting a map costs, for each length.
const STEPS_PER_FITTED_LENGTH: u64 = 1_000;
/// The driver gets a chance to save after so many slices.
const SLICES_AT_A_TIME: usize = 64;

#[derive(Clone)]
pub struct Listing {
    /// Each ascends from 0. The first is the ruler that is returned.
    pub maps: Vec<Vec<i64>>,
    /// What is left of the search, last first.
    pub open: Vec<Region>,
    /// The steps since the last map.
    pub idle_steps: u64,
}

impl Listing {
    pub fn new(instance: &Instance, optimal: &Witnessed) -> Self {
        let first = sharpened(instance, optimal).marks;
        let open = Region::root_for_listing(instance, first.len()).into_iter().collect();
        Self { maps: vec![first], open, idle_steps: 0 }
    }

    pub fn is_finished(&self, instance: &Instance) -> bool {
        self.open.is_empty() || self.obstacle(instance).is_some()
    }

    /// Why the list cannot be completed.
    pub fn obstacle(&self, instance: &Instance) -> Option<Message> {
        if self.maps.len() > MAX_MAPS {
            return Some(
                "there are more than the limit of 10,000 maps; narrow the tolerances or add a rule".into(),
            );
        }
        let last_kept = instance.keep.last().copied().unwrap_or(0);
        let can_widen =
            |pair: &[i64]| pair[0] >= last_kept && pair[1] - pair[0] > instance.widest_useful_gap();
        if instance.max_length.is_none() && self.maps.last()?.windows(2).any(can_widen) {
            return Some(Message::naming(|Names { max_length, .. }| {
                format!(
                    "a group of marks can lie any distance from the others, so the maps have no end; give a {max_length}"
                )
            }));
        }
        None
    }

    pub fn needs_stage(&self, tuning: Tuning) -> bool {
        self.idle_steps >= IDLE_SLICES_BEFORE_STAGE * tuning.slice
    }

    /// Does a short piece of the work. The size of a slice is fixed, since the list must not depend on any limit.
    pub fn advance(&mut self, instance: &Instance, control: &mut Control) -> Result<(), Halt> {
        let mut search = WindowSearch::new(instance, self.maps[0].len(), control.tuning().vector_bits);
        for _ in 0..SLICES_AT_A_TIME {
            let Some(region) = self.open.pop() else { break };
            let mut meter = Meter::new(control.tuning().slice);
            let explored = search.explore(&region, &self.maps, &mut meter);
            self.open.extend(explored.left.into_iter().rev());
            self.idle_steps += meter.work;
            control.work += meter.work;
            if let Some(ruler) = explored.ruler {
                self.add(instance, ruler);
                control.work += STEPS_PER_FITTED_LENGTH * instance.tolerances.intervals.len() as u64;
            }
            if self.is_finished(instance) || self.needs_stage(control.tuning()) {
                break;
            }
            control.spend(0)?;
        }
        Ok(())
    }

    /// Lists a ruler that is close to no map. Its best fit stands for it, unless that has moved too far.
    pub fn add(&mut self, instance: &Instance, ruler: Vec<i64>) {
        let precision = instance.tolerances.precision();
        let is_close =
            |fit: &Vec<i64>| fit.iter().zip(&ruler).all(|(ours, theirs)| ours.abs_diff(*theirs) <= precision);
        let fit = instance.witnessed(&ruler).map(|witnessed| best_fit(instance, &witnessed).marks);
        self.maps.push(fit.filter(is_close).unwrap_or(ruler));
        self.idle_steps = 0;
    }
}
