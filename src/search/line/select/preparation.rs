//! Invests in a long search before it starts: doubles the work on bounds, cycles and the incumbent until
//! that is a fair share of the best engine's estimate.
//!
//! It goes in short pieces. What follows a piece depends on the stored fields alone, so a resumed
//! preparation ends in the same stage.

use std::sync::Arc;

use super::bid::Bid;
use super::thresholds::{
    CLOSE_BID, CLOSE_GROWTH_BID, DEGENERACY_INVESTMENT, INVESTED_SHARE, LISTING_INVESTMENTS, MAX_INVESTMENT,
    PIECE_STEPS, PROBED_SHARE, QUICK_STEPS,
};
use crate::search::control::Control;
use crate::search::line::engines::growth::Capacity;
use crate::search::line::engines::{Method, Prepared, cycles, degeneracy};
use crate::search::line::heuristics::Incumbent;
use crate::search::line::space::instance::Instance;
use crate::search::line::space::target::Target;
use crate::search::line::stage::Line;
use crate::search::stage::Stage;

#[derive(Clone, Debug)]
pub struct Preparation {
    pub invested: u64,
    /// The engines still in the running.
    pub rivals: Vec<Method>,
    pub capacity: Capacity,
    /// The steps that listing the cycles would take, until that starts.
    pub cycles_cost: Option<u64>,
    pub listing: Option<cycles::Listing>,
    pub wants_ruler: bool,
}

impl Preparation {
    pub fn new(
        instance: &Instance,
        target: Target,
        rivals: Vec<Method>,
        cycles_cost: Option<u64>,
        wants_ruler: bool,
    ) -> Self {
        let capacity = Capacity::new(instance, target.marks);
        Self { invested: QUICK_STEPS, rivals, capacity, cycles_cost, listing: None, wants_ruler }
    }

    /// Does the next piece. Returns the stage after the last.
    pub fn advance(
        &mut self,
        instance: &Arc<Instance>,
        target: Target,
        incumbent: &mut Incumbent,
        control: &mut Control,
    ) -> Option<Stage<Line>> {
        if self.cycles_cost.take_if(|cost| *cost < LISTING_INVESTMENTS * self.invested).is_some() {
            self.rivals.push(Method::Cycles);
            self.listing = Some(cycles::Listing::default());
        }
        let invested = self.invested;
        let wants_bounds = self.rivals.contains(&Method::Growth) && !self.capacity.is_final();
        if self.wants_ruler && incumbent.work < invested && incumbent.can_beat(instance, target.marks) {
            control.work += incumbent.improve(instance);
        } else if wants_bounds && self.capacity.work < invested {
            let budget = PIECE_STEPS.min(invested - self.capacity.work);
            control.work += self.capacity.refine(instance, budget, control.tuning());
        } else if let Some(listing) = self.listing.as_mut().filter(|listing| !listing.is_finished()) {
            control.work += listing.advance(&instance.lengths);
        } else {
            return self.compare(instance, target, incumbent, control);
        }
        None
    }

    /// Ends a round: starts the search, or invests more.
    fn compare(
        &mut self,
        instance: &Arc<Instance>,
        target: Target,
        incumbent: &Incumbent,
        control: &mut Control,
    ) -> Option<Stage<Line>> {
        let engines = self.rivals.iter().filter_map(|&method| match method {
            Method::Growth => Some(Prepared::growth(self.capacity.bounds.clone())),
            Method::Cycles => Some(Prepared::cycles(self.listing.as_ref()?.cycles()?)),
            _ => Some(Prepared::new(method)),
        });
        let budget = PIECE_STEPS.min((self.invested as f64 * PROBED_SHARE) as u64);
        let bids = engines.map(|engine| Bid::new(Line::new(instance, target, engine), budget, control));
        let mut bids: Vec<Bid> = bids.collect();
        bids.sort_by(|left, right| left.work.total_cmp(&right.work));
        let (least, was_short) = (bids[0].work, self.invested < DEGENERACY_INVESTMENT);

        if (self.invested as f64) < least * INVESTED_SHARE && self.invested < MAX_INVESTMENT {
            self.invested *= 2;
        } else if self.cycles_cost.is_some_and(|cost| (cost as f64) < least / 2.0) {
            // One more round, with the cycles listed.
            self.cycles_cost = Some(0);
        } else {
            let known =
                incumbent.ruler.as_ref().filter(|ruler| self.wants_ruler && ruler.len() <= target.marks);
            // A limit that no ruler meets would turn the stage into a false refutation.
            debug_assert!(known.is_none_or(|ruler| instance.is_solved_by(ruler)));
            let limit = known.map_or(target.limit, |ruler| target.limit.min(ruler[ruler.len() - 1]));
            return Some(Line { target: Target { limit, ..target }, ..bids.swap_remove(0).line }.start());
        }
        let is_close = |bid: &Bid| {
            bid.work
                <= least * if bid.line.engine.method == Method::Growth { CLOSE_GROWTH_BID } else { CLOSE_BID }
        };
        self.rivals = bids.into_iter().filter(is_close).map(|bid| bid.line.engine.method).collect();
        self.listing.take_if(|_| !self.rivals.contains(&Method::Cycles));
        if was_short && self.invested >= DEGENERACY_INVESTMENT {
            self.invite_degeneracy(instance, target);
        }
        None
    }

    /// It suits the same lists as growth, so it is not asked where growth has dropped out.
    fn invite_degeneracy(&mut self, instance: &Instance, target: Target) {
        if self.rivals.contains(&Method::Growth) && degeneracy::is_promising(instance, target) {
            self.rivals.push(Method::Degeneracy);
        }
    }
}
