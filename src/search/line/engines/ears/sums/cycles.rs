//! Where cycles are few and long, a list of them all finds ears faster than tables of sums.
//!
//! Grow a spanning forest along with the graph. Each ear then closes a cycle whose other edges lie in the
//! forest, and that cycle meets every earlier block in a single route, if at all. So a node need only keep
//! the listed cycles that do, and its ears are among their free parts.

use crate::search::line::engines::ears::flaw::Flaw;
use crate::search::line::engines::ears::graph::{Block, Graph};
use crate::search::line::engines::ears::signed::Signed;

const MAX_LENGTHS: usize = 32;
/// A slice may have to sift the whole list.
const MAX_CYCLES: usize = 400_000;
/// Each half holds 3^12 sums at most. Longer lists try the signs of their other lengths one by one.
const MAX_HALF: usize = 12;

/// The cycles that can still close an ear of `graph` or of a graph that grows from it.
pub fn sift(cycles: &[Signed], graph: &Graph) -> Vec<Signed> {
    let mut kept = cycles.to_vec();
    // Hardly any processor could predict these tests, so the cycles move by arithmetic.
    for path in graph.blocks.iter().flat_map(|block| &block.paths).filter(|path| path.steps.size() > 1) {
        let mut count = 0;
        for index in 0..kept.len() {
            let cycle = kept[index];
            let shared = cycle.members & path.steps.members;
            let opposed = (cycle.negative ^ path.steps.negative) & shared;
            kept[count] = cycle;
            // A route runs along a path in one direction.
            count += usize::from((opposed == 0) | (opposed == shared));
        }
        kept.truncate(count);
    }
    let may_be_route = |cycle: &Signed, block: &Block| {
        let parts = block.paths.iter().map(|path| (cycle.members & path.steps.members, path.steps.members));
        // Only its two ends can lie within paths.
        let partial = parts.filter(|&(shared, all)| (shared != 0) & (shared != all)).count();
        partial + usize::from(Flaw::OnePartialPath.is_on()) <= 2
    };
    kept.retain(|cycle| {
        cycle.members & graph.free != 0 && graph.blocks.iter().all(|block| may_be_route(cycle, block))
    });
    kept
}

/// About how many cycles random lengths like these have.
pub fn expected_cycles(lengths: &[i64]) -> f64 {
    // The signed sums are about normally distributed.
    let spread = (lengths.iter().map(|&length| (length as f64).powi(2)).sum::<f64>() * 2.0 / 3.0).sqrt();
    3f64.powi(lengths.len() as i32) / (5.0 * spread)
}

/// About the steps that a [`Listing`] takes; `None` if it is out of reach.
pub fn listing_cost(lengths: &[i64]) -> Option<u64> {
    let cycles = expected_cycles(lengths);
    if lengths.len() > MAX_LENGTHS || cycles > 0.75 * MAX_CYCLES as f64 {
        return None;
    }
    let middle = (lengths.len() / 2).min(MAX_HALF);
    let (larger_half, passes) = (
        3u64.pow((lengths.len() - middle).min(MAX_HALF) as u32),
        3u64.pow((lengths.len() - middle) as u32) / 2,
    );
    Some(6 * larger_half + passes + 8 * cycles as u64)
}

/// A sum, with the members and the negative ones of its set.
type Sum = (i64, u32, u32);

/// Lists every signed set of lengths that sums to zero, by meeting in the middle.
pub struct Listing {
    /// All sums of the lengths taken so far, ascending: of two halves, and of the other lengths.
    parts: [Vec<Sum>; 3],
    taken: usize,
    /// Each pass matches the two halves for one sum of the others.
    passes: usize,
    found: Vec<Signed>,
}

impl Listing {
    pub fn new() -> Self {
        Self { parts: [(); 3].map(|()| vec![(0, 0, 0)]), taken: 0, passes: 0, found: Vec::new() }
    }

    /// Works for about `budget` steps, or for one pass. True once it is over.
    pub fn advance(&mut self, lengths: &[i64], budget: u64) -> bool {
        if lengths.len() > MAX_LENGTHS {
            return true;
        }
        let mut steps = 0;
        while steps <= budget as usize {
            // A cycle and its reverse are one, so the other lengths need only sum to zero or less.
            match self.parts[2].get(self.passes) {
                _ if self.taken < lengths.len() => steps += self.take_length(lengths),
                Some(&others) if others.0 <= 0 && self.found.len() <= MAX_CYCLES => {
                    steps += self.pass(others)
                }
                _ => return true,
            }
        }
        false
    }

    /// All cycles, each pointing forward, unless there are too many of them or of the lengths.
    pub fn finish(mut self) -> Option<Vec<Signed>> {
        self.found.sort_unstable();
        (self.passes > 0 && self.found.len() <= MAX_CYCLES).then_some(self.found)
    }

    fn take_length(&mut self, lengths: &[i64]) -> usize {
        let middle = (lengths.len() / 2).min(MAX_HALF);
        let sums =
            &mut self.parts[usize::from(self.taken >= middle) + usize::from(self.taken >= middle + MAX_HALF)];
        let (known, length, bit) = (sums.len(), lengths[self.taken], 1 << self.taken);
        for (step, sign) in [(length, 0), (-length, bit)] {
            sums.extend_from_within(..known);
            for (sum, members, negative) in sums.iter_mut().rev().take(known) {
                (*sum, *members, *negative) = (*sum + step, *members | bit, *negative | sign);
            }
        }
        // A stable sort only has to merge the three runs.
        sums.sort_by_key(|&(sum, ..)| sum);
        self.taken += 1;
        2 * sums.len()
    }

    fn pass(&mut self, others: Sum) -> usize {
        let [low, high, _] = &self.parts;
        let (mut start, mut end) = (0, high.len());
        while start < low.len() && end > 0 && self.found.len() <= MAX_CYCLES {
            let upper = high[end - 1];
            let total = low[start].0 + upper.0 + others.0;
            if total == 0 {
                for lower in low[start..].iter().take_while(|lower| lower.0 == low[start].0) {
                    let (members, negative) = (lower.1 | upper.1 | others.1, lower.2 | upper.2 | others.2);
                    let cycle = Signed { members: members.into(), negative: negative.into() };
                    self.found.extend((others.0 < 0 || cycle.is_forward()).then(|| cycle.forward()));
                }
            }
            // No processor could predict which side moves, so both move by arithmetic.
            (start, end) = (start + usize::from(total < 0), end - usize::from(total >= 0));
        }
        self.passes += 1;
        (low.len() + high.len()) / 2
    }
}
