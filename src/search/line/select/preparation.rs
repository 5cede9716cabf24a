//! Invests in a long search before it starts: doubles the work on bounds, tables and the incumbent until
//! that is a fair share of the best engine's estimate.
//!
//! It goes in short pieces. What follows a piece depends on the stored fields alone, so a resumed
//! preparation ends in the same stage.

use std::sync::Arc;

use super::bid::Bid;
use super::ears;
use super::thresholds::{
    CLOSE_BID, CLOSE_IMPROVING_BID, DEGENERACY_INVESTMENT, EARS_INVESTED_SHARE, INVESTED_SHARE,
    MAX_EARS_INVESTMENT, MAX_INVESTMENT, PIECE_STEPS, PROBED_SHARE, QUICK_STEPS, TIED_BID,
};
use crate::model::cast::floor_u64;
use crate::search::control::Control;
use crate::search::ears::sums::cache::TableCache;
use crate::search::line::engines::growth::Capacity;
use crate::search::line::engines::{Method, Prepared, degeneracy};
use crate::search::line::heuristics::Incumbent;
use crate::search::line::problem::instance::Instance;
use crate::search::line::problem::target::Target;
use crate::search::line::space::Line;
use crate::search::space::Space;
use crate::search::stage::Stage;

#[derive(Clone, Debug)]
pub struct Preparation {
    /// The steps that the incumbent and the capacity may each have had by the end of this round.
    pub invested: u64,
    /// The engines still in the running.
    pub rivals: Vec<Method>,
    pub capacity: Capacity,
    /// Whether a better incumbent could answer the stage or lower its limit.
    pub wants_ruler: bool,
}

impl Preparation {
    pub fn new(instance: &Instance, target: Target, rivals: Vec<Method>, wants_ruler: bool) -> Self {
        Self { invested: QUICK_STEPS, rivals, capacity: Capacity::new(instance, target.marks), wants_ruler }
    }

    /// Does the next piece. Returns the stage after the last.
    pub fn advance(
        &mut self,
        instance: &Arc<Instance>,
        target: Target,
        incumbent: &mut Incumbent,
        table_cache: &TableCache,
        control: &mut Control,
    ) -> Option<Stage<Line>> {
        if self.wants_ruler && incumbent.work < self.invested && self.can_help(incumbent, instance, target) {
            control.work += incumbent.improve(instance);
            return None;
        }
        let capacity_budget = self.capacity_budget();
        if capacity_budget > 0 {
            control.work += self.capacity.refine(instance, capacity_budget, control.tuning());
            return None;
        }
        let narrowed = self.narrowed_by(incumbent, instance, target);
        let mut lines = Vec::new();
        for &method in &self.rivals {
            let mut line = Line::new(instance, narrowed, self.prepared(method, instance, table_cache));
            if !line.build_tables() {
                return None;
            }
            lines.push(line);
        }
        let was_short = self.invested < DEGENERACY_INVESTMENT;
        let stage = self.compare(lines, control);
        if was_short && self.invested >= DEGENERACY_INVESTMENT {
            self.invite_degeneracy(instance, target);
        }
        stage
    }

    /// The steps for the next piece of work on the capacity, or 0 if this round has no more for it.
    fn capacity_budget(&self) -> u64 {
        if !self.rivals.contains(&Method::Growth) || self.capacity.is_final() {
            return 0;
        }
        let allowed = self.invested.min(MAX_INVESTMENT);
        PIECE_STEPS.min(allowed.saturating_sub(self.capacity.work))
    }

    /// No ruler is wanted that is longer than a known one with few enough marks.
    fn narrowed_by(&self, incumbent: &Incumbent, instance: &Instance, target: Target) -> Target {
        let Some(ruler) = &incumbent.ruler else { return target };
        if !self.wants_ruler || ruler.len() > target.marks {
            return target;
        }
        // A limit that no ruler meets would turn the stage into a false refutation.
        debug_assert!(instance.is_solved_by(ruler));
        Target { limit: target.limit.min(ruler[ruler.len() - 1]), ..target }
    }

    /// An engine with the bounds or the tables that the investment so far pays for.
    fn prepared(&self, method: Method, instance: &Instance, table_cache: &TableCache) -> Prepared {
        match method {
            Method::Growth => Prepared::growth(self.capacity.bounds.clone()),
            Method::Ears => Prepared::ears(ears::source(instance, self.invested), table_cache.clone()),
            _ => Prepared::new(method),
        }
    }

    /// Whether a better ruler would spare the stage, or narrow it.
    fn can_help(&self, incumbent: &Incumbent, instance: &Instance, target: Target) -> bool {
        // Ears meet a short ruler no sooner than a long one, so for them a shorter one is worth a search too.
        let is_long = incumbent.ruler.as_ref().is_some_and(|ruler| ruler[ruler.len() - 1] > instance.floor);
        let wants_shorter = is_long && self.rivals.contains(&Method::Ears);
        incumbent.can_beat(instance, target.marks - usize::from(wants_shorter))
    }

    /// Ends a round: starts the search, or invests more.
    fn compare(&mut self, lines: Vec<Line>, control: &mut Control) -> Option<Stage<Line>> {
        let budget = PIECE_STEPS.min(floor_u64(self.invested as f64 * PROBED_SHARE));
        let mut bids: Vec<Bid> = lines.into_iter().map(|line| Bid::new(line, budget, control)).collect();
        bids.sort_by(|left, right| left.work.total_cmp(&right.work));
        let least = bids[0].work;
        if self.has_invested_enough(&bids[0]) {
            bids.retain(|bid| bid.work <= least * TIED_BID);
            return Some(break_tie(bids, budget, control));
        }
        self.invested *= 2;
        bids.retain(|bid| may_catch_up(bid, least));
        self.rivals = bids.iter().map(|bid| bid.line.engine.method).collect();
        None
    }

    /// It suits the same lists as growth, so it is not asked where growth has dropped out.
    fn invite_degeneracy(&mut self, instance: &Instance, target: Target) {
        if self.rivals.contains(&Method::Growth) && degeneracy::is_promising(instance, target) {
            self.rivals.push(Method::Degeneracy);
        }
    }

    fn has_invested_enough(&self, best: &Bid) -> bool {
        let invested = self.invested as f64;
        if best.line.engine.method == Method::Ears {
            invested >= best.work * EARS_INVESTED_SHARE || self.invested >= MAX_EARS_INVESTMENT
        } else {
            invested >= best.work * INVESTED_SHARE || self.invested >= MAX_INVESTMENT
        }
    }
}

/// Whether an engine stays in the running beside one that expects `least_work`.
fn may_catch_up(bid: &Bid, least_work: f64) -> bool {
    match bid.line.engine.method {
        Method::Growth | Method::Ears => bid.work <= least_work * CLOSE_IMPROVING_BID,
        _ => bid.work <= least_work * CLOSE_BID,
    }
}

/// Gives each engine a real slice, unless there is only one, and starts the best.
fn break_tie(mut bids: Vec<Bid>, budget: u64, control: &mut Control) -> Stage<Line> {
    if bids.len() > 1 {
        for bid in &mut bids {
            if let Some(found) = bid.try_out(budget, control) {
                control.credit(bid.line.engine());
                return Stage::finished(bid.line.clone(), found);
            }
        }
        bids.sort_by(|left, right| left.work.total_cmp(&right.work));
    }
    bids.swap_remove(0).line.start()
}
