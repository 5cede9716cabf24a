//! Where a further mark should go: each open target votes for the positions at its distance from each mark.

use fastrand::Rng;

use super::layout::{Layout, Rules};
use super::targets::Target;
use crate::model::cast::floor_usize;

const MIN_BINS: f64 = 16.0;
const MAX_BINS: f64 = 4096.0;
const BINS_PER_RADIUS: f64 = 2.0;
/// A vote covers this share of its target's radius.
const VOTE_IN_RADII: f64 = 0.6;
/// The count of each bin is raised by a random share of up to this.
const NOISE: f32 = 0.15;
/// So many votes in the winning bin are compared with each other.
const MAX_FINALISTS: usize = 100;

const STEPS_PER_VOTER: usize = 2;
const BINS_PER_STEP: usize = 3;

/// Equal parts of the stretch in which the mark may lie.
#[derive(Clone, Copy)]
struct Bins {
    start: f64,
    count: usize,
    per_unit: f64,
}

/// Holds only buffers.
#[derive(Default)]
pub struct Ballot {
    /// For each bin, its votes less those of the bin before.
    changes: Vec<f32>,
    open: Vec<usize>,
    /// Positions, each with the inverse radius of the target that voted for it.
    finalists: Vec<(f64, f64)>,
}

pub struct Election<'a> {
    pub layout: &'a Layout,
    pub targets: &'a [Target],
    pub rules: &'a Rules,
    /// A position that was just given up.
    pub avoid: Option<f64>,
}

impl Ballot {
    /// The position that wins.
    pub fn elect(&mut self, election: &Election, random: &mut Rng) -> f64 {
        let Election { layout, targets, rules, .. } = *election;
        let reach = rules.limit.min(layout.length() + targets[targets.len() - 1].ceiling);
        let start = if rules.pins.is_empty() { (layout.length() - reach).min(0.0) } else { 0.0 };
        let stretch = reach.max(layout.length()) - start + 1.0;
        let wanted = BINS_PER_RADIUS * stretch / targets[targets.len() / 2].radius;
        let count = floor_usize(MAX_BINS.min(MIN_BINS + wanted));
        let bins = Bins { start, count, per_unit: count as f64 / stretch };
        self.open.clear();
        self.open.extend((0..targets.len()).filter(|&index| layout.pairs[index].is_none()));
        self.count_votes(election, bins, random);
        let winner = self.winning_bin(election, bins, random);
        self.best_supported(election, start + (winner as f64 + 0.5) / bins.per_unit, 0.5 / bins.per_unit)
    }

    /// What the last election cost.
    pub fn steps(&self, marks: usize) -> usize {
        STEPS_PER_VOTER * self.open.len() * marks
            + (self.changes.len() + self.finalists.len() * self.finalists.len()) / BINS_PER_STEP
    }

    fn count_votes(&mut self, election: &Election, bins: Bins, random: &mut Rng) {
        self.changes.clear();
        self.changes.resize(bins.count + 1, 0.0);
        let mut cast = |from: f64, to: f64, vote: f32| {
            let first = (from - bins.start) * bins.per_unit;
            let last = (to - bins.start) * bins.per_unit;
            if last >= 0.0 && first < bins.count as f64 {
                self.changes[floor_usize(first)] += vote;
                self.changes[bins.count.min(floor_usize(last) + 1)] -= vote;
            }
        };
        let mut all_votes = 0.0;
        for &index in &self.open {
            let target = &election.targets[index];
            let near = target.centre - VOTE_IN_RADII * target.radius;
            let far = target.centre + VOTE_IN_RADII * target.radius;
            let vote = target.rarity * (0.5 + random.f32());
            all_votes += vote;
            for position in &election.layout.positions {
                cast(position - far, position - near, vote);
                cast(position + near, position + far, vote);
            }
        }
        // Each mark vetoes the bins that lie wholly too close to it.
        let vetoed = election.rules.min_gap - 1.0 / bins.per_unit;
        if vetoed > 0.0 {
            for position in &election.layout.positions {
                cast(position - vetoed, position + vetoed, -all_votes);
            }
        }
    }

    fn winning_bin(&self, election: &Election, bins: Bins, random: &mut Rng) -> usize {
        let avoided =
            election.avoid.map_or(f64::INFINITY, |position| (position - bins.start) * bins.per_unit);
        let berth = 1.0 + election.targets[election.targets.len() / 3].radius * bins.per_unit;
        let mut winner = floor_usize(random.f64() * bins.count as f64);
        // Rounding leaves traces of votes in empty bins.
        let mut most = 1e-3;
        let mut votes = 0.0;
        for (bin, change) in self.changes[..bins.count].iter().enumerate() {
            votes += change;
            if votes * (1.0 + NOISE) > most && (bin as f64 + 0.5 - avoided).abs() > berth {
                let raised = votes * (1.0 + NOISE * random.f32());
                if raised > most {
                    most = raised;
                    winner = bin;
                }
            }
        }
        winner
    }

    /// Of the votes that touch a bin, the one that the others agree with best.
    fn best_supported(&mut self, election: &Election, middle: f64, half_bin: f64) -> f64 {
        self.finalists.clear();
        for &index in &self.open {
            let target = &election.targets[index];
            for &mark in &election.layout.positions {
                let position = mark + target.centre.copysign(middle - mark);
                if (position - middle).abs() < half_bin + VOTE_IN_RADII * target.radius {
                    self.finalists.push((position, target.inverse_radius));
                }
            }
        }
        self.finalists.truncate(MAX_FINALISTS);
        let mut best = middle;
        let mut most = 0.0;
        for &(position, _) in &self.finalists {
            let mut support = 0.0;
            for &(other, inverse_radius) in &self.finalists {
                let error = (position - other) * inverse_radius;
                support += (1.0 - error * error).max(0.0);
            }
            if support > most {
                most = support;
                best = position;
            }
        }
        best
    }
}
