//! A looser problem that is quicker to search. Every ruler of the real problem is one of the looser, so whatever
//! refutes a number of marks there refutes it for the real problem too.
//!
//! The rules on where marks may lie need none, since the ear engine refutes without them by itself.

use std::sync::Arc;

use crate::model::problem::Problem;
use crate::search::ears::sums::cache::TableCache;
use crate::search::line::heuristics::Incumbent;
use crate::search::line::problem::bounds;
use crate::search::line::problem::instance::Instance;
use crate::search::line::request::Question;
use crate::search::line::select::{self, part, thresholds};

/// What a looser problem leaves out.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Loosening {
    /// Most of the lengths, and all rules but the limit.
    Part,
    Robustness,
    /// Nothing of the problem, but any ruler will do where the question wants every one.
    Counting,
}

impl Loosening {
    /// For the statistics: what gave a bound that was proved in this way.
    pub fn bound_source(self) -> &'static str {
        match self {
            Self::Part => "exhaustive search of a part of the list",
            Self::Robustness => "exhaustive search without the need to survive a lost mark",
            Self::Counting => bounds::SEARCH,
        }
    }
}

#[derive(Clone, Debug)]
pub struct Looser {
    pub loosening: Loosening,
    pub instance: Arc<Instance>,
    /// Once it has as few marks as the bound, the looser problem has no more to give. It is `None` where
    /// the real problem's serves.
    pub incumbent: Option<Incumbent>,
    pub table_cache: TableCache,
}

impl Looser {
    /// The first looser problem that suits the ear engine, and may need more marks than `lower_bound`.
    pub fn of(instance: &Arc<Instance>, question: Question, lower_bound: usize) -> Option<Self> {
        if let Some(part) = part::of(instance)
            && let Some(looser) = Self::of_problem(Loosening::Part, &part, lower_bound)
        {
            return Some(looser);
        }
        if instance.robust {
            let problem = Problem { robust: false, ..instance.problem.clone() };
            return Self::of_problem(Loosening::Robustness, &problem, lower_bound);
        }
        if question.needs_every_ruler() && select::suits_ears(instance) {
            return Some(Self::new(Loosening::Counting, Arc::clone(instance), None));
        }
        None
    }

    fn of_problem(loosening: Loosening, problem: &Problem, lower_bound: usize) -> Option<Self> {
        let instance = Instance::new(problem);
        if !select::suits_ears(&instance) {
            return None;
        }
        let mut incumbent = Incumbent::default();
        if instance.lengths.len() <= thresholds::MAX_SOLVED_PART_LENGTHS {
            (incumbent, _) = Incumbent::construct(&instance);
        }
        if incumbent.ruler.as_ref().is_some_and(|ruler| ruler.len() <= lower_bound) {
            return None;
        }
        Some(Self::new(loosening, Arc::new(instance), Some(incumbent)))
    }

    fn new(loosening: Loosening, instance: Arc<Instance>, incumbent: Option<Incumbent>) -> Self {
        Self { loosening, instance, incumbent, table_cache: TableCache::default() }
    }
}

/// Whether every ruler of `problem` is one of `looser`, as far as the loosenings here go.
pub fn is_looser(looser: &Problem, problem: &Problem) -> bool {
    let Problem {
        grid,
        lengths,
        keep,
        max_length,
        max_marks: _,
        min_gap,
        robust,
        max_pairs,
        avoid,
        tolerances: _,
        modulus: _,
    } = looser;
    let is_asked = |&(length, pairs): &(u64, u32)| {
        let index = problem.lengths.binary_search_by_key(&length, |&(length, _)| length);
        index.is_ok_and(|index| pairs <= problem.lengths[index].1)
    };
    *grid == problem.grid
        && *max_length == problem.max_length
        && lengths.iter().all(is_asked)
        && *min_gap <= problem.min_gap
        && (!robust || problem.robust)
        && (keep.is_empty() || *keep == problem.keep)
        && (max_pairs.is_empty() || *max_pairs == problem.max_pairs)
        && (avoid.is_empty() || *avoid == problem.avoid)
}
