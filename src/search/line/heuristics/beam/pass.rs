//! One run of the beam from the root to the last level, in short turns.
//!
//! An ear of k legs adds k − 1 marks, so the parents of a level come from the last few levels before it.

use std::collections::VecDeque;

use super::ears::{Ear, EarFinder, MAX_EAR_LEGS};
use super::level::{Candidate, Level};
use super::moves::{Moves, Scratch, has_chance};
use super::partial::{Partial, PassContext};
use super::slots::slot_of;
use crate::model::cast::to_usize;

/// What each level may spend on each size of ear, for each place in the beam.
const STEPS_PER_PLACE: u64 = 1_500;
/// On top of that, a narrow beam needs enough to find any ear at all among many lengths.
const MAX_EXTRA_STEPS: u64 = 20_000;
/// The most that finding the ears of one parent may take, and likewise ranking them.
const MAX_TURN_STEPS: u64 = 500_000;
/// Where ears abound, at least this many parents get to offer some.
const MIN_PARENTS: usize = 16;
/// About what ranking an ear takes.
const STEPS_PER_RANKED_EAR: u64 = 100;
const STEPS_PER_SORTED_EAR: u64 = 8;
const STEPS_PER_TURN: u64 = 2;
/// A parent looks for this many ears beyond those that its share of the steps can rank.
const EXTRA_EARS: usize = 4;
/// A parent needs about this many open lengths for each cycle that it is behind the best.
const LENGTHS_PER_CYCLE: usize = 3;
/// The fewest legs in an ear. Such an ear is a single mark.
const MIN_EAR_LEGS: usize = 2;
/// A level drops its worst rulers past this much memory.
const LEVEL_BYTES: usize = 4 << 20;

enum NextTurn {
    /// Offer the children of this parent through ears of this size, and of later parents while steps are left.
    Expand { size: usize, parent: usize, steps_left: u64 },
    /// Build these candidates, from the last, while bytes are left.
    Build { waiting: Vec<Candidate>, built: Vec<Partial>, bytes_left: usize },
}

/// The partial ruler with the most cycles.
pub struct Best {
    pub marks: Vec<i64>,
    /// See [`Partial::finished_marks`].
    pub finished_marks: usize,
}

impl Best {
    fn of(partial: &Partial) -> Self {
        Self { marks: partial.marks.clone(), finished_marks: partial.finished_marks() }
    }
}

pub struct Pass {
    /// The latest levels, the newest first. In each the best ruler comes first.
    levels: VecDeque<Vec<Partial>>,
    next_level: Level,
    next_turn: NextTurn,
    /// For each size of ear on each level.
    allowance: u64,
    pub best: Best,
    finder: EarFinder,
    scratch: Scratch,
}

impl Pass {
    pub fn new(context: &PassContext, root: &[i64], width: usize, steps: &mut u64) -> Self {
        let slots = context.slots.count() as u64;
        let root = Partial::empty(context.slots).with(root, context, steps);
        let allowance = STEPS_PER_PLACE * width as u64 + MAX_EXTRA_STEPS.min(slots * slots / 2);
        Self {
            best: Best::of(&root),
            levels: VecDeque::from([vec![root]]),
            next_level: Level::new(width),
            next_turn: NextTurn::Expand { size: MIN_EAR_LEGS, parent: 0, steps_left: allowance },
            allowance,
            finder: EarFinder::default(),
            scratch: Scratch::default(),
        }
    }

    pub fn is_finished(&self) -> bool {
        self.levels.iter().all(Vec::is_empty)
    }

    /// Takes the next turn, and returns its steps, which are never 0.
    pub fn advance(&mut self, context: &PassContext) -> u64 {
        let mut steps = STEPS_PER_TURN;
        match &mut self.next_turn {
            &mut NextTurn::Expand { size, parent, steps_left } => {
                let parents = self.levels.get(size - MIN_EAR_LEGS).map_or(0, Vec::len);
                if steps_left > 0 && parent < parents {
                    steps += self.expand(context, size, parent, steps_left.min(MAX_TURN_STEPS));
                    let steps_left = steps_left.saturating_sub(steps);
                    self.next_turn = NextTurn::Expand { size, parent: parent + 1, steps_left };
                } else {
                    self.end_size(size);
                }
            }
            NextTurn::Build { waiting, built, bytes_left } => {
                if *bytes_left > 0
                    && let Some(candidate) = waiting.pop()
                {
                    let new = candidate.new_marks();
                    let parent = &self.levels[new.len() - 1][candidate.parent as usize];
                    let child = parent.with(new, context, &mut steps);
                    if child.finished_marks() < self.best.finished_marks {
                        self.best = Best::of(&child);
                    }
                    *bytes_left = bytes_left.saturating_sub(child.bytes());
                    // Another ear takes at least one mark more.
                    if child.marks.len() + 1 < self.best.finished_marks {
                        built.push(child);
                    }
                } else {
                    let level = std::mem::take(built);
                    self.end_level(level);
                }
            }
        }
        steps
    }

    /// Goes on to the next size of ear, or after the last to building the level.
    fn end_size(&mut self, size: usize) {
        self.next_turn = if size < MAX_EAR_LEGS {
            self.next_level.trim();
            NextTurn::Expand { size: size + 1, parent: 0, steps_left: self.allowance }
        } else {
            NextTurn::Build { waiting: self.next_level.take(), built: Vec::new(), bytes_left: LEVEL_BYTES }
        };
    }

    fn end_level(&mut self, level: Vec<Partial>) {
        self.levels.push_front(level);
        self.levels.truncate(MAX_EAR_LEGS - 1);
        self.next_turn = NextTurn::Expand { size: MIN_EAR_LEGS, parent: 0, steps_left: self.allowance };
    }

    /// Offers the children that ears of `size` legs give the parent at `place`. Returns the steps taken.
    fn expand(&mut self, context: &PassContext, size: usize, place: usize, budget: u64) -> u64 {
        let parents = &self.levels[size - MIN_EAR_LEGS];
        let parent = &parents[place];
        if size == MIN_EAR_LEGS {
            let mut moves = Moves::new(context, parent, place, &mut self.next_level, &mut self.scratch);
            moves.add_marks(budget);
            return moves.steps;
        }
        if !self.is_worth_expanding(context, parent, size) {
            return 0;
        }
        let share = budget / (parents.len() - place).min(MIN_PARENTS) as u64;
        let most_ears = EXTRA_EARS + to_usize(share / STEPS_PER_RANKED_EAR);
        let steps_to_find = self.finder.find(parent, size, context, most_ears, budget);
        let ears = &mut self.finder.found;
        // Those with the most bonus go first, since the steps may not suffice for all.
        ears.sort_by_cached_key(|ear| -total_length(ear, size, context));
        let mut moves = Moves::new(context, parent, place, &mut self.next_level, &mut self.scratch);
        for ear in ears.iter() {
            moves.add_ear(ear, size);
            if moves.steps > share {
                break;
            }
        }
        steps_to_find + moves.steps + STEPS_PER_SORTED_EAR * ears.len() as u64
    }

    fn is_worth_expanding(&self, context: &PassContext, parent: &Partial, size: usize) -> bool {
        let cycles_behind = parent.finished_marks() - self.best.finished_marks;
        if parent.open_count < size + LENGTHS_PER_CYCLE * cycles_behind {
            return false;
        }
        // An ear adds one cycle, and its legs have about half the longest length.
        let usual_bonus = size as f32 * context.bonus_of(context.slots.count() - 1) / 2.0;
        has_chance(parent.score + 1.0 + usual_bonus, parent, &self.next_level)
    }
}

fn total_length(ear: &Ear, size: usize, context: &PassContext) -> i64 {
    ear.legs[..size].iter().map(|&leg| context.slots.length(slot_of(leg))).sum()
}
