//! The depth-first walk.
//!
//! Each fork tries positions by falling gain, then by rising position, and rules each out for the later ones, so no
//! set of marks is met twice. That order depends on the placed marks alone, whatever the bounds have dropped.

use super::candidates::{Barred, Candidate, Lister, Unlisted, best_gain_enough, may_gain_enough};
use super::floating::may_float;
use super::needs::{Needs, Question};
use crate::search::circle::instance::Instance;
use crate::search::circle::subproblem::Placement;
use crate::search::circle::table::Table;
use crate::search::control::tuning::Tuning;
use crate::search::meter::Meter;

/// What a branch costs beside its look-ups.
const STEPS_PER_BRANCH: usize = 4;

/// One thread's engine.
pub struct Growth {
    lister: Lister,
    /// The lists of the forks on the current path, one after another.
    stack: Vec<Candidate>,
}

impl Growth {
    pub fn new(instance: &Instance, tuning: Tuning) -> Self {
        let slots = if tuning.sparse { Table::hashed() } else { Table::new(instance.size) };
        Self { lister: Lister::new(slots), stack: Vec::new() }
    }

    /// Reports the rulers of a placement until the meter is spent, and returns what is left of it, in order.
    pub fn explore(
        &mut self,
        question: Question,
        placement: &Placement,
        meter: &mut Meter,
        report: &mut dyn FnMut(&[i64], &mut Meter),
    ) -> Vec<Placement> {
        self.stack.clear();
        let mut walk = Walk {
            lister: &mut self.lister,
            stack: &mut self.stack,
            needs: Needs::new(question),
            ruled_out: placement.ruled_out.clone(),
            above: Vec::new(),
            meter,
        };
        walk.run(placement, report)
    }
}

/// One node on the current path. Its list is a range of the stack.
struct Fork {
    start: usize,
    /// The first candidate that is not ruled out.
    next: usize,
    /// Up to here, equal gains are in the order of their positions.
    sorted_end: usize,
    unlisted: Unlisted,
    floor: i64,
    /// How many positions were ruled out above it.
    ruled_out_above: usize,
    /// Whether the marks to come may float, once that is known.
    floats: Option<bool>,
}

struct Walk<'a> {
    lister: &'a mut Lister,
    stack: &'a mut Vec<Candidate>,
    needs: Needs<'a>,
    ruled_out: Vec<i64>,
    /// The forks above the current one, each with the branch that is being searched.
    above: Vec<(Fork, Candidate)>,
    meter: &'a mut Meter,
}

impl Walk<'_> {
    fn run(&mut self, placement: &Placement, report: &mut dyn FnMut(&[i64], &mut Meter)) -> Vec<Placement> {
        for &mark in &placement.marks {
            self.place(mark);
        }
        if self.needs.missing <= 0 {
            report(&self.needs.marks, self.meter);
            return Vec::new();
        }
        let barred = Barred { ruled_out: &self.ruled_out, floor: placement.floor };
        self.lister.start(&self.needs, barred, self.meter);
        let Some(mut fork) = self.open_fork(placement.floor) else { return Vec::new() };
        // The start of a large placement could otherwise use up every slice.
        self.meter.budget = self.meter.budget.saturating_add(self.meter.work);
        loop {
            let Some(branch) = self.next_branch(&mut fork) else {
                let Some(parent) = self.back_up(&fork) else { return Vec::new() };
                fork = parent;
                continue;
            };
            if self.meter.is_spent() {
                return self.hand_back(fork, branch);
            }
            self.place(branch.at);
            if self.needs.missing <= 0 {
                report(&self.needs.marks, self.meter);
                if !self.needs.question.wants_every {
                    return Vec::new();
                }
            } else if let Some(child) = self.descend(&fork) {
                self.above.push((std::mem::replace(&mut fork, child), branch));
                continue;
            }
            if self.meter.is_probe() {
                return Vec::new();
            }
            self.needs.unplace();
            self.close_branch(&mut fork, branch);
        }
    }

    fn place(&mut self, at: i64) {
        self.meter.spend(STEPS_PER_BRANCH + self.needs.marks.len());
        self.needs.place(at);
    }

    /// The fork below the mark that was just placed, unless the bounds refute it.
    fn descend(&mut self, fork: &Fork) -> Option<Fork> {
        // A branch without a gain comes after the whole list.
        let before = self.stack.get(fork.next + 1..).unwrap_or_default();
        let barred = Barred { ruled_out: &self.ruled_out, floor: fork.floor };
        let may_have_ruler = self.needs.marks_left() > 0
            && may_gain_enough(&self.needs, before, fork.unlisted, self.meter)
            && self.lister.follow(&self.needs, before, fork.unlisted, barred, self.meter);
        if may_have_ruler { self.open_fork(fork.floor) } else { None }
    }

    fn open_fork(&mut self, floor: i64) -> Option<Fork> {
        let start = self.stack.len();
        let unlisted = self.lister.finish(&self.needs, self.stack, self.meter)?;
        let ruled_out_above = self.ruled_out.len();
        let mut fork =
            Fork { start, next: start, sorted_end: start, unlisted, floor, ruled_out_above, floats: None };
        if self.meter.is_probe() {
            self.skip_at_random(&mut fork);
        }
        Some(fork)
    }

    /// In a probe: rules out the branches before a random one. Floating groups are left out of the estimate.
    #[cold]
    fn skip_at_random(&mut self, fork: &mut Fork) {
        let is_branch = |&index: &usize| {
            self.stack[index].gain > 0 && best_gain_enough(&self.needs, &self.stack[index..])
        };
        let branches = (fork.start..self.stack.len()).take_while(is_branch).count();
        let skipped = self.meter.pick(branches, branches as u64).unwrap_or(0);
        fork.next += skipped;
        fork.sorted_end = fork.next;
        self.ruled_out.extend(self.stack[fork.start..fork.next].iter().map(|candidate| candidate.at));
    }

    fn next_branch(&mut self, fork: &mut Fork) -> Option<Candidate> {
        let rest = &mut self.stack[fork.next..];
        // The earlier branches are ruled out, so no positions gain more than the next ones.
        if !best_gain_enough(&self.needs, rest) {
            return None;
        }
        let gain = rest.first().map_or(0, |candidate| candidate.gain);
        if gain == 0 {
            return self.next_floating(fork).map(|at| Candidate { at, gain });
        }
        if fork.next == fork.sorted_end {
            let equals = rest.partition_point(|candidate| candidate.gain == gain);
            rest[..equals].sort_unstable_by_key(|candidate| candidate.at);
            self.meter.spend(equals);
            fork.sorted_end += equals;
        }
        Some(rest[0])
    }

    /// The next position for the first mark of a floating group, once all that have a gain are ruled out.
    fn next_floating(&mut self, fork: &mut Fork) -> Option<i64> {
        // A group that floats needs no gain here or above, so no bound has made the unlisted positions useless.
        if fork.unlisted == Unlisted::Useless
            || !*fork.floats.get_or_insert_with(|| may_float(&self.needs, self.meter))
        {
            return None;
        }
        let instance = self.needs.question.instance;
        let mut taken = [&self.needs.marks[..], &self.ruled_out].concat();
        taken.sort_unstable();
        self.meter.spend(taken.len());
        let is_free = |at: &i64| taken.binary_search(at).is_err();
        if self.needs.question.wants_every {
            fork.floor = (fork.floor..instance.size).find(is_free)?;
            return Some(fork.floor);
        }
        // The group can turn backwards until one of its marks rests just after a placed one. If that ruler has a
        // position that is ruled out, an earlier branch has a ruler too.
        self.needs.marks.iter().map(|&mark| instance.wrap(mark + 1)).filter(is_free).min()
    }

    /// Rules out the branch that has been searched.
    fn close_branch(&mut self, fork: &mut Fork, branch: Candidate) {
        let Question { instance, wants_every, .. } = self.needs.question;
        if branch.gain == 0 && wants_every {
            fork.floor = branch.at + 1;
            return;
        }
        self.ruled_out.push(branch.at);
        if branch.gain == 0 {
            return;
        }
        fork.next += 1;
        if let [one, other] = self.needs.marks[..]
            && !wants_every
        {
            // Two marks are their own mirror image, so a ruler with the reflection has an image in that branch.
            let reflection = instance.wrap(one + other - branch.at);
            let equals = &self.stack[fork.next..fork.sorted_end];
            if let Ok(index) = equals.binary_search_by_key(&reflection, |candidate| candidate.at) {
                self.stack.remove(fork.next + index);
                fork.sorted_end -= 1;
                self.ruled_out.push(reflection);
            }
        }
    }

    /// Leaves a fork, and returns the one above with that branch closed. A probe never goes back.
    fn back_up(&mut self, fork: &Fork) -> Option<Fork> {
        if self.meter.is_probe() {
            return None;
        }
        let (mut parent, branch) = self.above.pop()?;
        self.stack.truncate(fork.start);
        self.ruled_out.truncate(fork.ruled_out_above);
        self.needs.unplace();
        self.close_branch(&mut parent, branch);
        Some(parent)
    }

    /// The next branch, then the rest of each fork on the path from the deepest up.
    #[cold]
    fn hand_back(&mut self, mut fork: Fork, branch: Candidate) -> Vec<Placement> {
        self.needs.place(branch.at);
        let mut left = vec![self.placement(&fork)];
        self.needs.unplace();
        self.close_branch(&mut fork, branch);
        loop {
            if self.next_branch(&mut fork).is_some() {
                left.push(self.placement(&fork));
            }
            let Some(parent) = self.back_up(&fork) else { return left };
            fork = parent;
        }
    }

    fn placement(&self, fork: &Fork) -> Placement {
        let mut marks = self.needs.marks.clone();
        marks.sort_unstable();
        let mut ruled_out = self.ruled_out.clone();
        ruled_out.sort_unstable();
        Placement { marks, ruled_out, floor: fork.floor }
    }
}
