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
use crate::search::control::Control;
use crate::search::line::engines::ears::TableCache;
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
    pub invested: u64,
    /// The engines still in the running.
    pub rivals: Vec<Method>,
    pub capacity: Capacity,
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
        (incumbent, table_cache): (&mut Incumbent, &TableCache),
        control: &mut Control,
    ) -> Option<Stage<Line>> {
        let for_bounds = self.invested.min(MAX_INVESTMENT);
        let wants_bounds = self.rivals.contains(&Method::Growth) && !self.capacity.is_final();
        if self.wants_ruler && incumbent.work < self.invested && self.can_help(incumbent, instance, target) {
            control.work += incumbent.improve(instance);
            return None;
        }
        if wants_bounds && self.capacity.work < for_bounds {
            let budget = PIECE_STEPS.min(for_bounds - self.capacity.work);
            control.work += self.capacity.refine(instance, budget, control.tuning());
            return None;
        }
        let known = incumbent.ruler.as_ref().filter(|ruler| self.wants_ruler && ruler.len() <= target.marks);
        // A limit that no ruler meets would turn the stage into a false refutation.
        debug_assert!(known.is_none_or(|ruler| instance.is_solved_by(ruler)));
        let limit = known.map_or(target.limit, |ruler| target.limit.min(ruler[ruler.len() - 1]));
        let line = |&method: &Method| {
            let engine = match method {
                Method::Growth => Prepared::growth(self.capacity.bounds.clone()),
                Method::Ears => Prepared::ears(ears::source(instance, self.invested), table_cache.clone()),
                _ => Prepared::new(method),
            };
            let mut line = Line::new(instance, Target { limit, ..target }, engine);
            line.build_tables().then_some(line)
        };
        let lines = self.rivals.iter().map(line).collect::<Option<_>>()?;
        let was_short = self.invested < DEGENERACY_INVESTMENT;
        let stage = self.compare(lines, control);
        if was_short && self.invested >= DEGENERACY_INVESTMENT {
            self.invite_degeneracy(instance, target);
        }
        stage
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
        let budget = PIECE_STEPS.min((self.invested as f64 * PROBED_SHARE) as u64);
        let mut bids: Vec<Bid> = lines.into_iter().map(|line| Bid::new(line, budget, control)).collect();
        bids.sort_by(|left, right| left.work.total_cmp(&right.work));
        let least = bids[0].work;
        if self.has_invested_enough(&bids[0]) {
            bids.retain(|bid| bid.work <= least * TIED_BID);
            return Some(break_tie(bids, budget, control));
        }
        self.invested *= 2;
        let is_close = |bid: &Bid| match bid.line.engine.method {
            Method::Growth | Method::Ears => bid.work <= least * CLOSE_IMPROVING_BID,
            _ => bid.work <= least * CLOSE_BID,
        };
        self.rivals = bids.into_iter().filter(is_close).map(|bid| bid.line.engine.method).collect();
        None
    }

    /// It suits the same lists as growth, so it is not asked where growth has dropped out.
    fn invite_degeneracy(&mut self, instance: &Instance, target: Target) {
        if self.rivals.contains(&Method::Growth) && degeneracy::is_promising(instance, target) {
            self.rivals.push(Method::Degeneracy);
        }
    }

    fn has_invested_enough(&self, best: &Bid) -> bool {
        let (share, most) = match best.line.engine.method {
            Method::Ears => (EARS_INVESTED_SHARE, MAX_EARS_INVESTMENT),
            _ => (INVESTED_SHARE, MAX_INVESTMENT),
        };
        self.invested as f64 >= best.work * share || self.invested >= most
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
