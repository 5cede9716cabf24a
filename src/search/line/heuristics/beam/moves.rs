//! Ranks the children of a partial ruler without building them, and offers them to their level.
//!
//! A child's rank is its score plus the promise of its short ears: those of its parent that stay open,
//! and those that end at its new marks. That is one move of foresight for a few look-ups.

use super::ears::{Ear, MAX_EAR};
use super::level::{Candidate, Level};
use super::partial::{Link, Partial, Setting};
use super::rank::{Fingerprint, ear_weight, mix, noise, promise, spot_weight};
use super::slots::{Step, slot_of};
use super::sums::fitted;

/// The cycles that a child's new ears may be hoped to promise.
const HOPE: f32 = 0.3;
/// The orders of one ear get about this much.
const STEPS_PER_EAR: u64 = 2_000;

/// Buffers that outlast a parent.
#[derive(Default)]
pub struct Scratch {
    /// The parent's open slots, less those of the move at hand.
    open: Vec<bool>,
    closed: Vec<usize>,
    /// By subset of an ear's steps: the weight of the ears from the mark that they lead to, and of those
    /// between two new marks that they separate. Negative until known.
    weights: Vec<[f32; 2]>,
}

pub struct Moves<'a> {
    setting: &'a Setting<'a>,
    parent: &'a Partial,
    level: &'a mut Level,
    scratch: &'a mut Scratch,
    child: Candidate,
    /// The child's score.
    score: f32,
    /// The child's, but for its new marks.
    fingerprint: Fingerprint,
    /// The weight that the child inherits, once known.
    inherited: Option<f32>,
    pub steps: u64,
}

impl<'a> Moves<'a> {
    pub fn new(
        setting: &'a Setting,
        (place, parent): (usize, &'a Partial),
        level: &'a mut Level,
        scratch: &'a mut Scratch,
    ) -> Self {
        scratch.open.clone_from(&parent.open);
        scratch.closed.clear();
        let child = Candidate { rank: 0.0, key: 0, parent: place as u32, count: 1, marks: [0; MAX_EAR - 1] };
        Self {
            setting,
            parent,
            level,
            scratch,
            child,
            score: 0.0,
            fingerprint: parent.fingerprint,
            inherited: None,
            steps: 5,
        }
    }

    /// Offers the marks that measure the most open lengths, then those that measure one fewer.
    pub fn add_marks(&mut self, budget: u64) {
        let parent = self.parent;
        self.steps += parent.links.len() as u64;
        let most = parent.spots().map(<[Link]>::len).max().unwrap_or(0);
        for spot in (most.saturating_sub(1)..=most)
            .rev()
            .flat_map(|gain| parent.spots().filter(move |spot| spot.len() == gain))
        {
            let at = spot[0].at;
            if self.begin(spot.iter().map(|link| usize::from(link.slot)), 1)
                && !self.level.has_seen(self.fingerprint.with_mark(at).key())
            {
                self.child.marks[0] = at;
                let weight = self.weight_from(at);
                self.offer(weight);
            }
            if self.steps > budget {
                return;
            }
        }
    }

    /// Offers the ear in many orders of its steps.
    pub fn add_ear(&mut self, ear: &Ear, size: usize) {
        let steps = &ear.steps[..size];
        if self.begin(steps.iter().map(|&step| slot_of(step)), size - 1) {
            self.scratch.weights.clear();
            self.scratch.weights.resize(1 << size, [-1.0; 2]);
            self.steps += (1 << size) / 8;
            let walk = Walk {
                at: ear.from,
                taken: [0; MAX_EAR],
                depth: 0,
                extent: self.parent.extent(),
                weight: 0.0,
            };
            self.extend(steps, walk);
        }
    }

    /// Starts on a move that measures `slots` with `marks` new marks. Returns whether it has a chance.
    fn begin(&mut self, slots: impl Iterator<Item = usize> + Clone, marks: usize) -> bool {
        self.steps += 4;
        self.score = self.parent.score
            + slots.clone().map(|slot| 1.0 + self.setting.bonus_of(slot)).sum::<f32>()
            - marks as f32;
        if !has_chance(self.score, self.parent, self.level) {
            return false;
        }
        let Scratch { open, closed, .. } = self.scratch;
        closed.drain(..).for_each(|slot| open[slot] = true);
        self.fingerprint = self.parent.fingerprint;
        for slot in slots {
            self.fingerprint = self.fingerprint.with_length(self.setting.slots.length(slot));
            closed.push(self.setting.slots.close(open, slot));
        }
        (self.child.count, self.inherited) = (marks as u8, None);
        true
    }

    fn extend(&mut self, steps: &[Step], walk: Walk) {
        let (instance, depth) = (self.setting.instance, walk.depth);
        if depth + 1 == steps.len() {
            if self.score + promise(self.inherited.unwrap_or(self.parent.weight) + walk.weight)
                > self.level.bar
            {
                self.steps += 2 * depth as u64;
                self.offer(walk.weight);
            }
            return;
        }
        let (low, high) = instance.window(walk.extent, self.setting.limit);
        let mut branches = branches(steps.len(), depth);
        let first = mix(walk.at as u64 ^ self.setting.seed) as u8 as usize * steps.len() / 256;
        let until = self.steps + STEPS_PER_EAR;
        for index in (first..steps.len()).chain(0..first).filter(|index| walk.taken[depth] >> index & 1 == 0)
        {
            let at = walk.at + self.setting.slots.shift(steps[index]);
            self.steps += 1;
            if at < low
                || at > high
                || self.child.marks[..depth].iter().any(|mark| (at - mark).abs() < instance.gap)
            {
                continue;
            }
            let Some(weight) = self.weight_on_path(at, walk.taken[depth] | 1 << index, &walk) else {
                continue;
            };
            let mut next = Walk {
                at,
                depth: depth + 1,
                extent: (walk.extent.0.min(at), walk.extent.1.max(at)),
                weight: walk.weight + weight,
                ..walk
            };
            (next.taken[depth + 1], self.child.marks[depth]) = (walk.taken[depth] | 1 << index, at);
            self.extend(steps, next);
            branches -= 1;
            if branches == 0 || self.steps > until {
                return;
            }
        }
    }

    /// The weight of the ears that end at `at`, where the steps in `taken` lead, if a mark has room there.
    fn weight_on_path(&mut self, at: i64, taken: u16, walk: &Walk) -> Option<f32> {
        const NO_ROOM: f32 = f32::INFINITY;
        if self.scratch.weights[usize::from(taken)][0] < 0.0 {
            let has_room = self.parent.has_room(at, self.setting.instance);
            self.scratch.weights[usize::from(taken)][0] =
                if has_room { self.weight_from(at) } else { NO_ROOM };
        }
        let mut weight = self.scratch.weights[usize::from(taken)][0];
        for before in 0..walk.depth {
            let between = usize::from(taken ^ walk.taken[before + 1]);
            if self.scratch.weights[between][1] < 0.0 {
                self.scratch.weights[between][1] = self.weight_between(at, self.child.marks[before]);
            }
            weight += self.scratch.weights[between][1];
        }
        self.steps += 3 + walk.depth as u64 / 2;
        (weight < NO_ROOM).then_some(weight)
    }

    /// The weight of the short ears between `at` and the parent's marks.
    fn weight_from(&mut self, at: i64) -> f32 {
        let (marks, table) = (&self.parent.marks, &*self.setting.tables[0]);
        self.steps += 4 + marks.len() as u64 / 3;
        marks
            .iter()
            .filter(|&mark| !table.near(mark - at).is_empty())
            .map(|&mark| self.weight_between(at, mark))
            .sum()
    }

    fn weight_between(&mut self, from: i64, to: i64) -> f32 {
        let Setting { instance, slots, tables, limit, .. } = self.setting;
        let (sums, open, links) = (tables[0].near(to - from), &self.scratch.open, &self.parent.links);
        let mut weight = 0.0;
        self.steps += 3 + sums.len() as u64 / 2;
        for sum in sums.iter().filter_map(|&sum| fitted(sum, to - from, slots, open)) {
            self.steps += 6;
            let size = self.setting.size_of(sum);
            if size > 2 {
                weight += ear_weight(size);
                continue;
            }
            let (low, high) = instance.window(self.parent.extent(), *limit);
            for at in [sum[0], sum[1]].map(|step| from + slots.shift(step)) {
                if (low..=high).contains(&at) {
                    self.steps += u64::from((links.len() + 1).ilog2());
                    // A position with g links already is met g times.
                    let spot = links[links.partition_point(|link| link.at < at)..]
                        .iter()
                        .take_while(|link| link.at == at);
                    let gain = spot.filter(|link| open[usize::from(link.slot)]).count().max(1);
                    weight += (spot_weight(gain + 1) - spot_weight(gain)) / gain as f32;
                }
            }
        }
        weight
    }

    /// Offers the child, whose new marks bring ears of `weight`.
    fn offer(&mut self, weight: f32) {
        let marks = self.child.marks[..usize::from(self.child.count)].iter().copied();
        self.child.key = marks.fold(self.fingerprint, Fingerprint::with_mark).key();
        let score = self.score - noise(self.child.key, self.setting.seed);
        if score + promise(self.parent.weight + weight) > self.level.bar {
            self.child.rank = score + promise(self.inherited() + weight);
            self.steps += if self.child.rank > self.level.bar { 20 } else { 1 };
            self.level.offer(self.child);
        }
    }

    fn inherited(&mut self) -> f32 {
        let (parent, open) = (self.parent, &self.scratch.open);
        *self.inherited.get_or_insert_with(|| {
            self.steps += (parent.links.len() + parent.ears.len()) as u64;
            let gains =
                parent.spots().map(|spot| spot.iter().filter(|link| open[usize::from(link.slot)]).count());
            let ears = parent.ears.iter().filter(|(_, sum)| sum.iter().all(|&step| open[slot_of(step)]));
            gains.map(spot_weight).sum::<f32>()
                + ears.map(|&(_, sum)| ear_weight(self.setting.size_of(sum))).sum::<f32>()
        })
    }
}

/// Whether a child with this score may pass the bar, given some luck with its new ears.
pub fn has_chance(score: f32, parent: &Partial, level: &Level) -> bool {
    score + promise(parent.weight) + HOPE > level.bar
}

/// How many next steps to try. A short ear gets all its orders, and a long one some dozens.
fn branches(size: usize, depth: usize) -> usize {
    match size {
        ..=4 => 4,
        5 => 3,
        _ if size == 6 || depth < 4 => 2,
        _ => 1,
    }
}

/// The first steps of an ear, in order.
#[derive(Clone, Copy)]
struct Walk {
    at: i64,
    depth: usize,
    /// The set of steps taken, at each depth so far.
    taken: [u16; MAX_EAR],
    extent: (i64, i64),
    /// Of the short ears that end at the marks so far.
    weight: f32,
}
