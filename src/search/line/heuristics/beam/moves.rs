//! Ranks the children of a partial ruler without building them, and offers them to their level.
//!
//! A child's rank is its score plus the promise of its short ears: those of its parent that stay open,
//! and those that end at its new marks. That is one move of foresight for a few look-ups.

use super::ears::{Ear, MAX_EAR_LEGS};
use super::level::{Candidate, Level};
use super::partial::{Link, Partial, PassContext};
use super::rank::{Fingerprint, ear_weight, mix, noise, promise, spot_weight};
use super::slots::{Leg, slot_of};
use super::sums::fitted;
use crate::model::cast::{low_byte, to_u8, to_u32};
use crate::search::line::problem::neighbours::Unordered;

/// The cycles that a child's new ears may be hoped to promise.
const HOPE: f32 = 0.3;
/// The orders of one ear get about this much.
const MAX_STEPS_PER_EAR: u64 = 2_000;
/// In a long ear, only this many first legs are tried in more than one way.
const BRANCHING_LEGS: usize = 4;

const STEPS_PER_PARENT: u64 = 5;
const STEPS_PER_MOVE: u64 = 4;
const CLEARED_SUBSETS_PER_STEP: u64 = 8;
/// What it takes to add up the known weights at a mark of an ear, and then for its earlier marks.
const STEPS_PER_MARK_ON_EAR: u64 = 3;
const EARLIER_MARKS_PER_STEP: u64 = 2;
/// What it takes to hold a position against the parent's marks, and then for each of them.
const STEPS_PER_POSITION: u64 = 4;
const PARENT_MARKS_PER_STEP: u64 = 3;
/// What it takes to look up the sums for one distance, to scan them, and to weigh one that fits.
const STEPS_PER_LOOKUP: u64 = 3;
const SCANNED_SUMS_PER_STEP: u64 = 2;
const STEPS_PER_FITTING_SUM: u64 = 6;
const STEPS_PER_HASHED_MARK: u64 = 2;
/// What an offer takes if the level keeps it. One that it refuses takes a step.
const STEPS_PER_KEPT_OFFER: u64 = 20;

/// No weight is negative.
const UNKNOWN: f32 = -1.0;
/// The weight of a position that the rules refuse. It stays so in a sum.
const NO_ROOM: f32 = f32::INFINITY;

/// The weights of short ears that depend only on a subset of an ear's legs, and not on their order.
#[derive(Clone, Copy)]
struct SubsetWeights {
    /// Between the parent's marks and the mark that these legs lead to.
    to_parent: f32,
    /// Between two new marks that these legs separate.
    across: f32,
}

/// Buffers that outlast a parent.
#[derive(Default)]
pub struct Scratch {
    /// The parent's open slots, less those of the move at hand.
    open: Vec<bool>,
    /// Those of the move at hand.
    closed: Vec<usize>,
    /// By subset of the ear's legs, with a bit for each.
    weights: Vec<SubsetWeights>,
}

/// The first legs of an ear, in one order.
#[derive(Clone, Copy)]
struct EarPrefix {
    /// Where they lead.
    at: i64,
    /// How many they are.
    depth: usize,
    /// The subset of legs taken, at each depth so far.
    taken: [u16; MAX_EAR_LEGS],
    /// The first and the last mark, with the parent's.
    extent: (i64, i64),
    /// Of the short ears that end at the marks so far.
    weight: f32,
}

pub struct Moves<'a> {
    context: &'a PassContext<'a>,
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
        context: &'a PassContext,
        parent: &'a Partial,
        place: usize,
        level: &'a mut Level,
        scratch: &'a mut Scratch,
    ) -> Self {
        scratch.open.clone_from(&parent.open);
        scratch.closed.clear();
        let child = Candidate {
            rank: 0.0,
            key: 0,
            parent: to_u32(place),
            new_count: 1,
            marks: [0; MAX_EAR_LEGS - 1],
        };
        Self {
            context,
            parent,
            level,
            scratch,
            child,
            score: 0.0,
            fingerprint: parent.fingerprint,
            inherited: None,
            steps: STEPS_PER_PARENT,
        }
    }

    /// Offers the marks that measure the most open lengths, then those that measure one fewer.
    pub fn add_marks(&mut self, budget: u64) {
        let parent = self.parent;
        self.steps += parent.links.len() as u64;
        let most = parent.spots().map(<[Link]>::len).max().unwrap_or(0);
        for gain in (most.saturating_sub(1)..=most).rev() {
            for spot in parent.spots().filter(|spot| spot.len() == gain) {
                self.add_mark(spot);
                if self.steps > budget {
                    return;
                }
            }
        }
    }

    fn add_mark(&mut self, spot: &[Link]) {
        let at = spot[0].at;
        if self.begin(spot.iter().map(|link| usize::from(link.slot)), 1)
            && !self.level.has_seen(self.fingerprint.with_mark(at).key())
        {
            self.child.marks[0] = at;
            let weight = self.weight_from(at);
            self.offer(weight);
        }
    }

    /// Offers the ear in many orders of its legs.
    pub fn add_ear(&mut self, ear: &Ear, size: usize) {
        let legs = &ear.legs[..size];
        if !self.begin(legs.iter().map(|&leg| slot_of(leg)), size - 1) {
            return;
        }
        let subsets = 1 << size;
        self.scratch.weights.clear();
        self.scratch.weights.resize(subsets, SubsetWeights { to_parent: UNKNOWN, across: UNKNOWN });
        self.steps += subsets as u64 / CLEARED_SUBSETS_PER_STEP;
        let extent = self.parent.extent();
        self.extend(
            legs,
            EarPrefix { at: ear.from, depth: 0, taken: [0; MAX_EAR_LEGS], extent, weight: 0.0 },
        );
    }

    /// Starts on a move that measures `slots` with `marks` new marks. Returns whether it has a chance.
    fn begin(&mut self, slots: impl Iterator<Item = usize> + Clone, marks: usize) -> bool {
        self.steps += STEPS_PER_MOVE;
        let gained: f32 = slots.clone().map(|slot| 1.0 + self.context.bonus_of(slot)).sum();
        self.score = self.parent.score + gained - marks as f32;
        if !has_chance(self.score, self.parent, self.level) {
            return false;
        }
        let Scratch { open, closed, .. } = self.scratch;
        for slot in closed.drain(..) {
            open[slot] = true;
        }
        self.fingerprint = self.parent.fingerprint;
        for slot in slots {
            self.fingerprint = self.fingerprint.with_length(self.context.slots.length(slot));
            closed.push(self.context.slots.close(open, slot));
        }
        self.child.new_count = to_u8(marks);
        self.inherited = None;
        true
    }

    /// Offers some orders of `legs` that start with `prefix`.
    fn extend(&mut self, legs: &[Leg], prefix: EarPrefix) {
        let instance = self.context.instance;
        let depth = prefix.depth;
        // The last leg ends at a mark of the parent.
        if depth + 1 == legs.len() {
            let inherited_at_most = self.inherited.unwrap_or(self.parent.weight);
            if self.score + promise(inherited_at_most + prefix.weight) > self.level.rank_to_beat {
                self.steps += STEPS_PER_HASHED_MARK * depth as u64;
                self.offer(prefix.weight);
            }
            return;
        }
        let (low, high) = instance.window(prefix.extent, self.context.limit);
        let mut branches = branches(legs.len(), depth);
        let random_byte = low_byte(mix(prefix.at as u64 ^ self.context.seed));
        let first = (usize::from(random_byte) * legs.len()) >> u8::BITS;
        let until = self.steps + MAX_STEPS_PER_EAR;
        for index in (first..legs.len()).chain(0..first) {
            let taken = prefix.taken[depth] | 1 << index;
            if taken == prefix.taken[depth] {
                continue;
            }
            let at = self.context.slots.after(prefix.at, legs[index]);
            self.steps += 1;
            let earlier_marks = Unordered::around(&self.child.marks[..depth], at);
            if at < low || at > high || !instance.spacing_rules().keeps_gap(earlier_marks) {
                continue;
            }
            let Some(weight) = self.weight_on_ear(at, taken, &prefix) else { continue };
            self.child.marks[depth] = at;
            self.extend(legs, prefix.extended(at, taken, weight));
            branches -= 1;
            if branches == 0 || self.steps > until {
                return;
            }
        }
    }

    /// The weight of the ears that end at `at`, where the legs in `taken` lead, if a mark has room there.
    fn weight_on_ear(&mut self, at: i64, taken: u16, prefix: &EarPrefix) -> Option<f32> {
        let mut weight = self.scratch.weights[usize::from(taken)].to_parent;
        if weight == UNKNOWN {
            let has_room = self.parent.has_room(at, self.context.instance);
            weight = if has_room { self.weight_from(at) } else { NO_ROOM };
            self.scratch.weights[usize::from(taken)].to_parent = weight;
        }
        for earlier in 0..prefix.depth {
            let between = usize::from(taken ^ prefix.taken[earlier + 1]);
            if self.scratch.weights[between].across == UNKNOWN {
                self.scratch.weights[between].across = self.weight_between(at, self.child.marks[earlier]);
            }
            weight += self.scratch.weights[between].across;
        }
        self.steps += STEPS_PER_MARK_ON_EAR + prefix.depth as u64 / EARLIER_MARKS_PER_STEP;
        (weight < NO_ROOM).then_some(weight)
    }

    /// The weight of the short ears between `at` and the parent's marks.
    fn weight_from(&mut self, at: i64) -> f32 {
        let marks = &self.parent.marks;
        let slots = self.context.slots;
        let short_sums = &*self.context.tables[0];
        self.steps += STEPS_PER_POSITION + marks.len() as u64 / PARENT_MARKS_PER_STEP;
        let mut weight = 0.0;
        for &mark in marks {
            if !short_sums.near(slots.between(at, mark)).is_empty() {
                weight += self.weight_between(at, mark);
            }
        }
        weight
    }

    /// The weight of the short ears between two marks.
    fn weight_between(&mut self, from: i64, to: i64) -> f32 {
        let PassContext { instance, slots, tables, limit, .. } = self.context;
        let distance = slots.between(from, to);
        let sums = tables[0].near(distance);
        let open = &self.scratch.open;
        let links = &self.parent.links;
        let mut weight = 0.0;
        self.steps += STEPS_PER_LOOKUP + sums.len() as u64 / SCANNED_SUMS_PER_STEP;
        for &sum in sums {
            let Some(sum) = fitted(sum, distance, slots, open) else { continue };
            self.steps += STEPS_PER_FITTING_SUM;
            let size = self.context.size_of(sum);
            if size > 2 {
                weight += ear_weight(size);
                continue;
            }
            let (low, high) = instance.window(self.parent.extent(), *limit);
            for at in [sum[0], sum[1]].map(|leg| slots.after(from, leg)) {
                if (low..=high).contains(&at) {
                    self.steps += u64::from((links.len() + 1).ilog2());
                    // The new link adds to the weight of the position once, but a position with g links
                    // already is met g times. One that is no spot has a single link.
                    let gain = open_links_at(at, links, open).max(1);
                    weight += (spot_weight(gain + 1) - spot_weight(gain)) / gain as f32;
                }
            }
        }
        weight
    }

    /// Offers the child, whose new marks bring ears of `weight`.
    fn offer(&mut self, weight: f32) {
        let mut fingerprint = self.fingerprint;
        for &mark in self.child.new_marks() {
            fingerprint = fingerprint.with_mark(mark);
        }
        self.child.key = fingerprint.key();
        let score = self.score - noise(self.child.key, self.context.seed);
        // The child inherits no more than its parent has, which often spares working that out.
        if score + promise(self.parent.weight + weight) > self.level.rank_to_beat {
            self.child.rank = score + promise(self.inherited() + weight);
            self.steps += if self.child.rank > self.level.rank_to_beat { STEPS_PER_KEPT_OFFER } else { 1 };
            self.level.offer(self.child);
        }
    }

    /// The weight of the parent's short ears that the move leaves open.
    fn inherited(&mut self) -> f32 {
        if let Some(weight) = self.inherited {
            return weight;
        }
        let parent = self.parent;
        let open = &self.scratch.open;
        self.steps += (parent.links.len() + parent.ears.len()) as u64;
        let mut of_spots = 0.0;
        for spot in parent.spots() {
            of_spots += spot_weight(spot.iter().filter(|link| open[usize::from(link.slot)]).count());
        }
        let mut of_ears = 0.0;
        for &(_, sum) in &parent.ears {
            if sum.iter().all(|&leg| open[slot_of(leg)]) {
                of_ears += ear_weight(self.context.size_of(sum));
            }
        }
        self.inherited = Some(of_spots + of_ears);
        of_spots + of_ears
    }
}

impl EarPrefix {
    /// With one more leg, which leads to `at` and brings short ears of `weight`.
    #[inline(always)]
    fn extended(mut self, at: i64, taken: u16, weight: f32) -> Self {
        let (first, last) = self.extent;
        self.at = at;
        self.depth += 1;
        self.taken[self.depth] = taken;
        self.extent = (first.min(at), last.max(at));
        self.weight += weight;
        self
    }
}

/// Whether a child with this score may get into the level, given some luck with its new ears.
pub fn has_chance(score: f32, parent: &Partial, level: &Level) -> bool {
    score + promise(parent.weight) + HOPE > level.rank_to_beat
}

#[inline(always)]
fn open_links_at(at: i64, links: &[Link], open: &[bool]) -> usize {
    let start = links.partition_point(|link| link.at < at);
    let spot = links[start..].iter().take_while(|link| link.at == at);
    spot.filter(|link| open[usize::from(link.slot)]).count()
}

/// How many next legs to try after `depth` legs of an ear of `size`. A short ear gets all its orders, and a
/// long one some dozens.
fn branches(size: usize, depth: usize) -> usize {
    match size {
        ..=4 => 4,
        5 => 3,
        6 => 2,
        _ if depth < BRANCHING_LEGS => 2,
        _ => 1,
    }
}
