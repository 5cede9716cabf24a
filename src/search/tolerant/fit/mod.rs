//! Moves the marks of a ruler to where they fit the lengths best. `docs/engines/fitting.md` explains it.

pub mod bounds;
pub mod demands;
mod least;
mod round;

use crate::model::tolerance::interval::Share;
use crate::model::tolerance::matching::closest_pairs;
use crate::search::meter::Meter;
use crate::search::tolerant::instance::{Instance, Witnessed};
use demands::Demands;

/// Up to so many marks the fit is exact, however long it takes.
const MAX_EXACTLY_FITTED_MARKS: usize = 500;
/// The steps for the fit of a larger ruler.
const FITTING_STEPS: u64 = 30_000_000;
const ROUNDING_STEPS: u64 = 10_000_000;
/// The pairs are matched anew while the number of pairs times that of intervals, over all rounds, is below this.
const REMATCHING_ALLOWANCE: u64 = 20_000_000;
const MAX_REMATCHINGS: u64 = 20;

struct Fit {
    ruler: Witnessed,
    worst: Share,
}

/// The ruler with its marks in the same order, where the worst error is least. It may have other pairs, if those
/// fit better still.
pub fn best_fit(instance: &Instance, ruler: &Witnessed) -> Witnessed {
    let mut best = fit_pairs(instance, ruler.clone());
    let marks = ruler.marks.len() as u64;
    let cost = (marks * marks / 2).saturating_mul(ruler.pairs.len() as u64);
    for _ in 0..MAX_REMATCHINGS.min(REMATCHING_ALLOWANCE / cost.max(1)) {
        let Some(rematched) = with_closest_pairs(instance, &best.ruler) else { break };
        if rematched.pairs == best.ruler.pairs {
            break;
        }
        let next = fit_pairs(instance, rematched);
        if next.worst >= best.worst {
            break;
        }
        best = next;
    }
    best.ruler
}

fn fit_pairs(instance: &Instance, mut ruler: Witnessed) -> Fit {
    let demands = Demands::of(instance, &ruler);
    let marks = ruler.marks.len();
    let budget = if marks <= MAX_EXACTLY_FITTED_MARKS { u64::MAX } else { FITTING_STEPS };
    least::minimise_error(&demands, &mut ruler.marks, &mut Meter::new(budget));
    let bounds = demands.within(demands.worst(&ruler.marks));
    if let Some(round) =
        round::round_positions(&bounds, marks, demands.limit, &mut Meter::new(ROUNDING_STEPS))
    {
        ruler.marks = round;
    }
    Fit { worst: demands.worst(&ruler.marks), ruler }
}

pub fn worst_share(instance: &Instance, ruler: &Witnessed) -> Share {
    Demands::of(instance, ruler).worst(&ruler.marks)
}

pub fn with_closest_pairs(instance: &Instance, ruler: &Witnessed) -> Option<Witnessed> {
    let positions = ruler.positions();
    Witnessed::new(&positions, &closest_pairs(&positions, &instance.tolerances).ok()?)
}
