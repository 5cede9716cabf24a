//! The best ruler so far, and the search for a better one.

use super::heuristics::Annealer;
use super::instance::{Instance, Witnessed};
use crate::search::control::tuning::Tuning;
use crate::search::proof::Polished;

#[derive(Clone)]
pub struct Incumbent {
    pub ruler: Option<Witnessed>,
    pub annealer: Annealer,
}

impl Incumbent {
    pub fn new(ruler: Option<Witnessed>) -> Self {
        Self { ruler, annealer: Annealer::new() }
    }

    /// Those of its ruler. Without one it has more than any ruler has.
    pub fn marks(&self) -> usize {
        self.ruler.as_ref().map_or(usize::MAX, |ruler| ruler.marks.len())
    }

    /// Takes a ruler that has fewer marks.
    pub fn offer(&mut self, ruler: Option<Witnessed>) {
        if ruler.as_ref().is_some_and(|ruler| ruler.marks.len() < self.marks()) {
            self.ruler = ruler;
        }
    }

    /// Anneals for about `budget` steps; `None` if that cannot help.
    pub fn improve(
        &mut self,
        instance: &Instance,
        lower_bound: usize,
        budget: u64,
        tuning: Tuning,
    ) -> Option<Polished> {
        let is_forced = tuning.engine.is_some();
        if is_forced || self.marks() <= lower_bound || !Annealer::applies(instance, self.ruler.as_ref()) {
            return None;
        }
        let annealed =
            self.annealer.run(instance, self.ruler.as_ref(), lower_bound, budget, tuning.vector_bits);
        let is_better = annealed.ruler.is_some();
        self.offer(annealed.ruler);
        Some(Polished { steps: annealed.steps, is_better })
    }
}
