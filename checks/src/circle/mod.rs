//! Any arcs on a circle, against a brute force, hidden rulers and themselves.

mod brute;
mod ears;
mod growth;
mod heuristics;
mod resuming;

use std::collections::BTreeSet;

use brute::Case;
use fastrand::Rng;
use minruler::internals::drivers::circle;
use minruler::internals::search::control::tuning::Tuning;
use minruler::{Options, Outcome, Problem, Rules};

impl Case {
    fn plain(size: u64, lengths: &[u64]) -> Self {
        Self { size, lengths: lengths.to_vec(), repeats: false, keep: Vec::new() }
    }

    /// Small enough for the brute force. A third are of arcs with a short period, which make groups float.
    fn small(random: &mut Rng) -> Self {
        let mut size = random.u64(2..=17);
        let mut pool: Vec<u64> = (0..random.usize(1..=7)).map(|_| random.u64(1..size)).collect();
        let is_periodic = random.u32(..3) == 0;
        if is_periodic {
            let period = random.u64(2..=5);
            let unit = random.u64(2..=15 / period);
            size = period * unit;
            pool = (0..random.usize(1..=4)).map(|_| unit * random.u64(1..period)).collect();
            pool.extend(random.bool().then(|| random.u64(1..size)));
        }
        let lengths = (0..random.usize(1..=11)).map(|_| pool[random.usize(..pool.len())]).collect();
        let kept = if random.bool() { 0 } else { random.usize(1..=4).min(size as usize) };
        Self { size, lengths, repeats: is_periodic || random.bool(), keep: positions(random, size, kept) }
    }

    /// The arcs of a random ruler, each of which is listed with this chance.
    fn spectrum(random: &mut Rng, size: u64, marks: usize, chance: f64) -> Self {
        let hidden = positions(random, size, marks);
        let mut lengths = Vec::new();
        for &from in &hidden {
            for &to in hidden.iter().filter(|&&to| to != from && random.f64() < chance) {
                lengths.push((to + size - from) % size);
            }
        }
        Self { size, lengths, repeats: true, keep: Vec::new() }
    }

    fn problem(&self) -> Problem {
        let rules = Rules::new().modulo(self.size).repeats(self.repeats).keep(self.keep.iter().copied());
        Problem::with_rules(self.lengths.iter().copied(), &rules).unwrap()
    }

    /// By this kind of search, even if the list has all residues.
    fn solved(&self, options: &Options) -> Outcome {
        circle::solve(&self.problem(), options).unwrap()
    }
}

/// Distinct and ascending.
fn positions(random: &mut Rng, size: u64, count: usize) -> Vec<u64> {
    let mut positions = BTreeSet::new();
    while positions.len() < count {
        positions.insert(random.u64(..size));
    }
    positions.into_iter().collect()
}

fn one_thread() -> Options {
    Options::new().threads(1)
}

fn forced(engine: &'static str) -> Tuning {
    Tuning { engine: Some(engine), ..Tuning::default() }
}

fn marks(outcome: &Outcome) -> &[u64] {
    outcome.ruler().unwrap().marks()
}

fn listed(outcome: &Outcome) -> Vec<&[u64]> {
    outcome.rulers().unwrap().iter().map(|ruler| ruler.marks()).collect()
}
