//! The best ruler so far, and how long the heuristics have tried for a better one.

use super::images::least_image;
use super::instance::{Instance, pairs_among};
use super::{ears, heuristics};
use crate::search::line::heuristics::beam::Beam;
use crate::search::proof::Polished;

/// Up to so many marks it takes no time to compare all images of a ruler, or to audit all its pairs.
const FEW_MARKS: usize = 300;

/// A ruler as it is returned.
#[derive(Clone, Debug)]
pub struct Witnessed {
    /// Ascending, and with the pinned marks.
    pub marks: Vec<i64>,
    /// Unless the marks are few: pairs of them that measure all arcs.
    pub witnesses: Vec<(i64, i64)>,
}

impl Witnessed {
    /// `marks` may come in any order, and lack the pinned mark if they turn freely. `witnesses` may be left empty.
    pub fn new(instance: &Instance, mut marks: Vec<i64>, mut witnesses: Vec<(i64, i64)>) -> Self {
        if marks.len() <= FEW_MARKS {
            marks.sort_unstable();
            return Self { marks: least_image(instance, &marks), witnesses: Vec::new() };
        }
        if witnesses.is_empty() {
            witnesses = needed_pairs(instance, &marks);
        }
        let turn = if marks.contains(&instance.pinned[0]) { 0 } else { instance.pinned[0] - marks[0] };
        for mark in marks.iter_mut().chain(witnesses.iter_mut().flat_map(|(one, other)| [one, other])) {
            *mark = instance.wrap(*mark + turn);
        }
        marks.sort_unstable();
        Self { marks, witnesses }
    }

    pub fn positions(&self) -> Vec<u64> {
        self.marks.iter().map(|&mark| mark as u64).collect()
    }

    pub fn pairs(&self) -> Vec<(u64, u64)> {
        self.witnesses.iter().map(|&(one, other)| (one as u64, other as u64)).collect()
    }
}

fn needed_pairs(instance: &Instance, marks: &[i64]) -> Vec<(i64, i64)> {
    let mut lacking = instance.pairs.clone();
    let mut pairs = Vec::new();
    for (index, &mark) in marks.iter().enumerate() {
        for &earlier in &marks[..index] {
            let lacking = &mut lacking[instance.number(mark, earlier)];
            if *lacking > 0 {
                *lacking -= 1;
                pairs.push((earlier, mark));
            }
        }
    }
    pairs
}

#[derive(Clone, Debug, Default)]
pub struct Incumbent {
    pub ruler: Option<Witnessed>,
    pub rounds: u64,
    /// Those of the beam too.
    pub steps: u64,
    pub beam: Beam,
}

impl Incumbent {
    /// The greatest number while there is no ruler.
    pub fn marks(&self) -> usize {
        self.ruler.as_ref().map_or(usize::MAX, |ruler| ruler.marks.len())
    }

    /// Takes a ruler if it has fewer marks.
    pub fn offer(&mut self, ruler: Option<Witnessed>) {
        if ruler.as_ref().is_some_and(|ruler| ruler.marks.len() < self.marks()) {
            self.ruler = ruler;
        }
    }

    /// One round of the heuristics; `None` if that cannot help.
    pub fn improve(&mut self, instance: &Instance, lower_bound: usize) -> Option<Polished> {
        let best = self.ruler.as_ref().filter(|ruler| ruler.marks.len() > lower_bound)?;
        let of_beam = ears::beam::round(&mut self.beam, instance, best.marks.len(), self.steps);
        let heuristics::Round { ruler, mut steps } = of_beam.unwrap_or_else(|| {
            self.rounds += 1;
            heuristics::round(instance, &best.marks, lower_bound, self.rounds - 1)
        });
        let is_better = ruler.is_some();
        if let Some(marks) = ruler {
            steps += pairs_among(marks.len());
            self.offer(Some(Witnessed::new(instance, marks, Vec::new())));
        }
        self.steps += steps;
        Some(Polished { steps, is_better })
    }
}
