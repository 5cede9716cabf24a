//! One run of the beam from the root to the last level, in short turns.

use std::collections::VecDeque;

use super::ears::{Ear, Finder, MAX_EAR};
use super::level::{Candidate, Level};
use super::moves::{Moves, Scratch, has_chance};
use super::partial::{Partial, Setting};
use super::slots::slot_of;

/// What each level may spend on each size of ear, for each place in the beam.
const STEPS_PER_PLACE: u64 = 1_500;
/// On top of that, a narrow beam needs enough to find any ear at all among many lengths.
const MAX_EXTRA_STEPS: u64 = 20_000;
/// The most that finding the ears of one parent may take, and likewise ranking them.
const MAX_TURN_STEPS: u64 = 500_000;
/// Where ears abound, at least this many parents get to offer some.
const MIN_PARENTS: usize = 16;
/// About what ranking an ear takes.
const STEPS_PER_EAR: u64 = 100;
/// A level drops its worst rulers past this much memory.
const LEVEL_BYTES: usize = 4 << 20;

enum Task {
    /// Offer the children of this parent through ears of this size, and of later parents while steps are left.
    Expand { size: usize, parent: usize, steps_left: u64 },
    /// Build these candidates, from the last, while bytes are left.
    Build { waiting: Vec<Candidate>, built: Vec<Partial>, bytes_left: usize },
}

pub struct Pass {
    /// The latest levels, the newest first. In each the best ruler comes first.
    levels: VecDeque<Vec<Partial>>,
    next: Level,
    task: Task,
    /// For each size of ear on each level.
    allowance: u64,
    /// The marks of the partial ruler with the most cycles, and how many it takes when finished.
    best: (Vec<i64>, usize),
    finder: Finder,
    scratch: Scratch,
}

impl Pass {
    /// The pass, and the steps that its root took.
    pub fn new(setting: &Setting, root: &[i64], width: usize) -> (Self, u64) {
        let (slots, mut steps) = (setting.slots.count() as u64, 0);
        let root = Partial::empty(setting.slots).with(root, setting, &mut steps);
        let allowance = STEPS_PER_PLACE * width as u64 + MAX_EXTRA_STEPS.min(slots * slots / 2);
        let pass = Self {
            best: (root.marks.clone(), root.finished_marks()),
            levels: VecDeque::from([vec![root]]),
            next: Level::new(width),
            task: Task::Expand { size: 2, parent: 0, steps_left: allowance },
            allowance,
            finder: Finder::default(),
            scratch: Scratch::default(),
        };
        (pass, steps)
    }

    pub fn is_finished(&self) -> bool {
        self.levels.iter().all(Vec::is_empty)
    }

    pub fn into_best(self) -> (Vec<i64>, usize) {
        self.best
    }

    /// Takes the next turn, and returns its steps, which are never 0.
    pub fn advance(&mut self, setting: &Setting) -> u64 {
        let mut steps = 2;
        match &mut self.task {
            &mut Task::Expand { size, parent, steps_left } => {
                self.task = if steps_left > 0
                    && self.levels.get(size - 2).is_some_and(|level| parent < level.len())
                {
                    steps += self.expand(setting, size, parent, steps_left.min(MAX_TURN_STEPS));
                    Task::Expand { size, parent: parent + 1, steps_left: steps_left.saturating_sub(steps) }
                } else if size < MAX_EAR {
                    self.next.trim();
                    Task::Expand { size: size + 1, parent: 0, steps_left: self.allowance }
                } else {
                    Task::Build { waiting: self.next.take(), built: Vec::new(), bytes_left: LEVEL_BYTES }
                };
            }
            Task::Build { waiting, built, bytes_left } => match waiting.pop().filter(|_| *bytes_left > 0) {
                Some(Candidate { parent, count, marks, .. }) => {
                    let parent = &self.levels[usize::from(count) - 1][parent as usize];
                    let child = parent.with(&marks[..usize::from(count)], setting, &mut steps);
                    if child.finished_marks() < self.best.1 {
                        self.best = (child.marks.clone(), child.finished_marks());
                    }
                    *bytes_left = bytes_left.saturating_sub(child.bytes());
                    // Another ear takes at least one mark more.
                    if child.marks.len() + 1 < self.best.1 {
                        built.push(child);
                    }
                }
                None => {
                    self.levels.push_front(std::mem::take(built));
                    self.levels.truncate(MAX_EAR - 1);
                    self.task = Task::Expand { size: 2, parent: 0, steps_left: self.allowance };
                }
            },
        }
        steps
    }

    fn expand(&mut self, setting: &Setting, size: usize, place: usize, budget: u64) -> u64 {
        let parents = &self.levels[size - 2];
        let parent = &parents[place];
        if size == 2 {
            let mut moves = Moves::new(setting, (place, parent), &mut self.next, &mut self.scratch);
            moves.add_marks(budget);
            return moves.steps;
        }
        let usual_bonus = size as f32 * setting.bonus_of(setting.slots.count() - 1) / 2.0;
        // Each cycle that it is behind the best takes some of the lengths that the ear leaves.
        let behind = parent.finished_marks() - self.best.1;
        if parent.open_count < size + 3 * behind
            || !has_chance(parent.score + 1.0 + usual_bonus, parent, &self.next)
        {
            return 0;
        }
        let share = budget / (parents.len() - place).min(MIN_PARENTS) as u64;
        let steps = self.finder.find(parent, size, setting, 4 + (share / STEPS_PER_EAR) as usize, budget);
        let ears = &mut self.finder.found;
        let total = |ear: &Ear| {
            ear.steps[..size].iter().map(|&step| setting.slots.length(slot_of(step))).sum::<i64>()
        };
        ears.sort_by_cached_key(|ear| -total(ear));
        let mut moves = Moves::new(setting, (place, parent), &mut self.next, &mut self.scratch);
        for ear in ears.iter() {
            moves.add_ear(ear, size);
            if moves.steps > share {
                break;
            }
        }
        steps + moves.steps + 8 * ears.len() as u64
    }
}
