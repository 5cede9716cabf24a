//! The changes that the annealer makes to a layout.

use fastrand::Rng;

use super::layout::{Layout, ROOM_FOR_MARKS, Rules};
use super::matching::Matcher;
use super::squares::Springs;
use super::targets::{Target, targets};
use super::votes::{Ballot, Election};
use crate::model::cast::{to_u32, to_usize};
use crate::search::meter::Meter;
use crate::search::tolerant::instance::Instance;

/// The share of moves that reflect marks. The others replace one mark, or this share of them two.
const REFLECTIONS: f32 = 0.3;
const DOUBLE_REPLACEMENTS: f32 = 0.4;
const MAX_REFLECTED_RUN: usize = 4;
/// A weak mark is the weakest of so many random ones.
const DRAWS: usize = 6;
/// Each time, a weight gains this much if its target is open, and loses this share of what it has gained.
const WEIGHT_GAIN: f32 = 0.35;
const WEIGHT_DECAY: f32 = 0.05;

const STEPS_PER_MARK: usize = 4;

pub struct Mover {
    pub targets: Vec<Target>,
    pub rules: Rules,
    /// For each target. Their mean is 1.
    pub weights: Vec<f32>,
    pub random: Rng,
    pub meter: Meter,
    pub repeats: bool,
    matcher: Matcher,
    springs: Springs,
    ballot: Ballot,
}

impl Mover {
    pub fn new(instance: &Instance, random: Rng, meter: Meter) -> Self {
        let targets = targets(&instance.tolerances);
        Self {
            weights: vec![1.0; targets.len()],
            targets,
            rules: Rules::of(instance),
            random,
            meter,
            repeats: instance.tolerances.repeats,
            matcher: Matcher::default(),
            springs: Springs::default(),
            ballot: Ballot::default(),
        }
    }

    /// A random number below `count`, which is the same on every platform.
    pub fn below(&mut self, count: usize) -> usize {
        to_usize(self.random.u32(..to_u32(count)))
    }

    /// Makes the pairs and the score follow from the positions as they are.
    pub fn rematch(&mut self, layout: &mut Layout) {
        let steps = if self.repeats {
            self.matcher.own_pairs(layout, &self.targets, &self.weights)
        } else {
            self.matcher.share_pairs(layout, &self.targets, &self.weights)
        };
        self.meter.spend(steps + STEPS_PER_MARK * layout.positions.len());
    }

    /// Follows any change of the positions.
    pub fn update(&mut self, layout: &mut Layout) {
        self.rules.enforce(&mut layout.positions);
        self.rematch(layout);
    }

    pub fn settle(&mut self, layout: &mut Layout, rounds: usize) {
        for _ in 0..rounds {
            let steps = self.springs.balance(layout, &self.targets, &self.rules);
            self.meter.spend(steps);
            self.update(layout);
        }
    }

    /// The score if all weights were 1.
    pub fn plain_score(&self, layout: &Layout) -> f32 {
        let matched = self.targets.iter().zip(&layout.pairs);
        matched.filter_map(|(target, &pair)| Some(target.score(layout.distance(pair?)))).sum()
    }

    /// Makes the open targets heavier, so that the layout cannot rest without them.
    pub fn reweigh(&mut self, layout: &mut Layout) {
        for (weight, pair) in self.weights.iter_mut().zip(&layout.pairs) {
            *weight += WEIGHT_DECAY * (1.0 - *weight) + if pair.is_none() { WEIGHT_GAIN } else { 0.0 };
        }
        let scale = self.weights.len() as f32 / self.weights.iter().sum::<f32>();
        for weight in &mut self.weights {
            *weight *= scale;
        }
        self.rematch(layout);
    }

    pub fn add_mark(&mut self, layout: &mut Layout, avoid: Option<f64>) {
        let election = Election { layout, targets: &self.targets, rules: &self.rules, avoid };
        let position = self.ballot.elect(&election, &mut self.random);
        self.meter.spend(self.ballot.steps(layout.positions.len()));
        layout.positions.push(position);
        self.update(layout);
    }

    /// Removes the weakest of so many random marks, and returns where it lay among the others.
    pub fn remove_mark(&mut self, layout: &mut Layout, draws: usize) -> Option<f64> {
        let mark = self.weak_mark(layout, draws).filter(|_| layout.positions.len() > 1)?;
        let position = layout.positions.remove(mark) - layout.positions[0];
        self.update(layout);
        Some(position)
    }

    /// Makes a random move, which keeps the number of marks.
    pub fn shake(&mut self, layout: &mut Layout) {
        if self.random.f32() < REFLECTIONS {
            return self.reflect(layout);
        }
        let marks = layout.positions.len();
        let mut given_up = self.remove_mark(layout, DRAWS);
        if self.random.f32() < DOUBLE_REPLACEMENTS {
            given_up = self.remove_mark(layout, DRAWS).or(given_up);
        }
        while layout.positions.len() < marks {
            self.add_mark(layout, given_up);
        }
    }

    /// A mark and its mirror image have the same distances to the ends, so a mark is often on the wrong side.
    /// This reflects a run of marks, or all that lie in a band on either side of the middle.
    fn reflect(&mut self, layout: &mut Layout) {
        let Some(first) = self.weak_mark(layout, DRAWS) else { return };
        let further = if self.random.bool() { 0 } else { self.below(MAX_REFLECTED_RUN) };
        let last = (first + further).min(layout.positions.len() - 1);
        let length = layout.length();
        let before = layout.positions.clone();
        let from_middle = |mark: usize| (2.0 * before[mark] - length).abs();
        let is_band = self.random.bool();
        let edge = if self.random.bool() { 0.0 } else { from_middle(last) };
        let band = edge.min(from_middle(first))..=edge.max(from_middle(first));
        for mark in 0..before.len() {
            let is_chosen =
                if is_band { band.contains(&from_middle(mark)) } else { first <= mark && mark <= last };
            if is_chosen && !self.rules.is_pinned(&before, mark) {
                layout.positions[mark] = length - before[mark];
            }
        }
        self.update(layout);
    }

    /// Of so many random marks, the one whose pairs score least. `None` if all are pinned.
    fn weak_mark(&mut self, layout: &Layout, draws: usize) -> Option<usize> {
        self.meter.spend(self.targets.len() / 2);
        let mut worths = [0.0; ROOM_FOR_MARKS];
        for (index, pair) in layout.pairs.iter().enumerate() {
            let Some(pair) = *pair else { continue };
            let score = self.weights[index] * self.targets[index].score(layout.distance(pair));
            worths[usize::from(pair.left)] += score;
            worths[usize::from(pair.right)] += score;
        }
        let marks = 0..layout.positions.len();
        let free: Vec<usize> = marks.filter(|&mark| !self.rules.is_pinned(&layout.positions, mark)).collect();
        if free.is_empty() {
            return None;
        }
        (0..draws)
            .map(|_| free[self.below(free.len())])
            .min_by(|&a, &b| f32::total_cmp(&worths[a], &worths[b]))
    }
}
