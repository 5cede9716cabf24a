//! Invests in a long search before it starts: doubles the work on bounds, cycles and the opening until
//! that is a fair share of the best engine's estimate.
//!
//! It goes in short pieces. What follows a piece depends on the stored fields alone, so a resumed
//! preparation ends in the same stage.

use serde::{Deserialize, Serialize};

use super::{QUICK_STEPS, answered, probe};
use crate::search::control::Control;
use crate::search::frontier::Stage;
use crate::search::line::engines::{self, Capacity, Method, Prepared, cycles};
use crate::search::line::heuristics::Incumbent;
use crate::search::line::space::found::Target;
use crate::search::line::space::instance::Instance;

/// The most that goes into bounds, and into a better ruler, before the search proper.
const MAX_INVESTMENT: u64 = 60_000_000;
/// Each of those gets about this fraction of the estimated search.
const INVESTED_SHARE: f64 = 1.0 / 16.0;
const PIECE_STEPS: u64 = 1_000_000;

#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Preparation {
    invested: u64,
    /// The engines still in the running.
    rivals: Vec<Method>,
    capacity: Capacity,
    /// The steps that listing the cycles would take, until that starts.
    cycles_cost: Option<u64>,
    listing: Option<cycles::Listing>,
    wants_opening: bool,
}

/// An engine, with the work that it is expected to need.
struct Bid {
    engine: Prepared,
    work: f64,
}

impl Preparation {
    pub fn new(
        instance: &Instance,
        target: Target,
        rivals: Vec<Method>,
        cycles_cost: Option<u64>,
        wants_opening: bool,
    ) -> Self {
        let capacity = Capacity::new(instance, target.marks);
        Self { invested: QUICK_STEPS, rivals, capacity, cycles_cost, listing: None, wants_opening }
    }

    /// Does the next piece. Returns the stage after the last.
    pub fn advance(
        &mut self,
        instance: &Instance,
        target: Target,
        opening: &mut Incumbent,
        control: &mut Control,
    ) -> Option<Stage> {
        if self.cycles_cost.take_if(|cost| *cost < 4 * self.invested).is_some() {
            self.rivals.push(Method::Cycles);
            self.listing = Some(cycles::Listing::default());
        }
        if let Some(stage) = answered(target, opening) {
            return Some(stage);
        }
        let invested = self.invested;
        let wants_bounds = self.rivals.contains(&Method::Growth) && !self.capacity.is_final();
        if self.wants_opening && opening.work < invested && opening.can_beat(instance, target.marks) {
            control.work += opening.improve(instance);
        } else if wants_bounds && self.capacity.work < invested {
            let budget = PIECE_STEPS.min(invested - self.capacity.work);
            control.work += self.capacity.refine(instance, budget, control.tuning());
        } else if let Some(listing) = self.listing.as_mut().filter(|listing| !listing.is_finished()) {
            control.work += listing.advance(&instance.lengths);
        } else {
            return self.compare(instance, target, opening, control);
        }
        None
    }

    /// Ends a round: starts the search, or invests more.
    fn compare(
        &mut self,
        instance: &Instance,
        target: Target,
        opening: &Incumbent,
        control: &mut Control,
    ) -> Option<Stage> {
        let engines = self.rivals.iter().filter_map(|&method| match method {
            Method::Growth => Some(Prepared::growth(self.capacity.bounds.clone())),
            Method::Cycles => Some(Prepared::cycles(self.listing.as_ref()?.cycles()?)),
            _ => Some(Prepared::new(method)),
        });
        let budget = PIECE_STEPS.min(self.invested / 4);
        let bids = engines.map(|engine| Bid::new(instance, target, engine, budget, control));
        let mut bids: Vec<Bid> = bids.collect();
        bids.sort_by(|left, right| left.work.total_cmp(&right.work));
        let least = bids[0].work;

        if (self.invested as f64) < least * INVESTED_SHARE && self.invested < MAX_INVESTMENT {
            self.invested *= 2;
        } else if self.cycles_cost.is_some_and(|cost| (cost as f64) < least / 2.0) {
            // One more round, with the cycles listed.
            self.cycles_cost = Some(0);
        } else {
            let known =
                opening.ruler.as_ref().filter(|ruler| self.wants_opening && ruler.len() <= target.marks);
            let limit = known.map_or(target.limit, |ruler| target.limit.min(ruler[ruler.len() - 1]));
            return Some(Stage::new(instance, Target { limit, ..target }, bids.swap_remove(0).engine));
        }
        // Better bounds may yet bring the growth engine from behind, but not from this far.
        let is_close =
            |bid: &Bid| bid.work <= least * if bid.engine.method == Method::Growth { 300.0 } else { 30.0 };
        self.rivals = bids.into_iter().filter(is_close).map(|bid| bid.engine.method).collect();
        self.listing.take_if(|_| !self.rivals.contains(&Method::Cycles));
        None
    }
}

impl Bid {
    fn new(
        instance: &Instance,
        target: Target,
        engine: Prepared,
        budget: u64,
        control: &mut Control,
    ) -> Self {
        let (root, until) = (engine.method.root(instance, target), control.work + budget);
        let mut running = engines::build(instance, target, &engine, control.tuning());
        let (mut sum, mut probes) = (0.0, 0);
        while probes == 0 || control.work < until {
            let (estimate, steps) = probe(running.as_mut(), instance, target, &root, probes);
            (sum, probes) = (sum + estimate, probes + 1);
            control.work += steps;
        }
        drop(running);
        Self { engine, work: sum / probes as f64 }
    }
}
