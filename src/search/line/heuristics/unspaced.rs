//! Looks for a good graph without the spacing rules, and then lays it out under them.
//!
//! A ruler with few cycles has very many layouts, and usually one of them obeys the rules. The beam tries few
//! layouts of each graph, so under the rules it misses graphs that it finds without them.

use super::beam;
use super::portfolio::Portfolio;
use crate::model::problem::Problem;
use crate::search::line::engines::ears;
use crate::search::line::problem::instance::{Instance, size};
use crate::search::meter::Meter;

/// Beyond this [`beam::density`], a graph has too few layouts to choose from.
const MAX_DENSITY: f64 = 1.0;
/// For one graph. A layout that takes longer is seldom found at all.
const LAYOUT_STEPS: u64 = 300_000;

pub fn applies(instance: &Instance) -> bool {
    !instance.spacing_rules().admit_anything()
        && instance.is_single()
        && ears::has_few_edges(instance)
        && beam::density(instance) <= MAX_DENSITY
}

/// As [`Portfolio::improve`], within the instance's limit.
pub fn improve(portfolio: &mut Portfolio, instance: &Instance, best: &mut Vec<i64>, steps: &mut u64) {
    let problem =
        Problem { min_gap: 1, max_pairs: Vec::new(), avoid: Vec::new(), ..instance.problem.clone() };
    let unspaced = Instance::with_unit(&problem, instance.unit);
    let mut proposed = best.clone();
    portfolio.improve(&unspaced, instance.limit, &mut proposed, steps);
    if size(&proposed) >= size(best) {
        return;
    }
    // A layout is seldom as short as it could be, so it gets no more room than it needs.
    let (_, length) = size(&proposed);
    let mut limits = vec![length];
    if proposed.len() < best.len() && instance.limit > length {
        limits.push(instance.limit);
    }
    for limit in limits {
        let mut meter = Meter::new(LAYOUT_STEPS);
        let marks = ears::rearranged(instance, &proposed, limit, &mut meter);
        *steps += meter.work;
        let Some(mut marks) = marks else { continue };
        marks.sort_unstable();
        let ruler: Vec<i64> = marks.iter().map(|mark| mark - marks[0]).collect();
        if instance.is_solved_by(&ruler) {
            *best = instance.oriented(&ruler);
            return;
        }
    }
}
