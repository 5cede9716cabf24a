//! Turns a skeleton into an array: drops the marks that break a rule, mends the holes greedily from the
//! longest down, and drops the marks that are then spare.

use super::Effort;
use super::rules::ArrayRules;
use super::sorted_marks::Placement;
use crate::search::constructions::{Array, reach_of};

/// Bounds the pairs that are looked at to place one mark. Up to 220 marks, that is all of them.
const MAX_PAIRS_TRIED: usize = 100_000;
/// Pairs are counted in tight loops, so many to a step.
const PAIRS_PER_STEP: usize = 4;

/// Marks that obey the rules, and measure all but a few lengths up to a reach.
#[derive(Clone, Debug)]
pub struct Draft {
    /// Ascending from 0.
    pub marks: Vec<i64>,
    pub reach: i64,
    pub holes: usize,
}

impl Draft {
    /// The array, if this is one within so many marks. It may reach farther than was asked.
    pub fn to_array(&self, rules: &ArrayRules, marks: usize) -> Option<Array> {
        let reach = || if rules.robust { self.reach } else { reach_of(&self.marks, rules.shortest) };
        (self.holes == 0 && self.marks.len() <= marks)
            .then(|| Array { marks: self.marks.clone(), reach: reach() })
    }
}

/// The most that a draft may have and still be of use.
#[derive(Clone, Copy)]
pub struct Tolerance {
    pub marks: usize,
    /// Those that no mark may mend.
    pub holes: usize,
}

impl Tolerance {
    pub fn whole(marks: usize) -> Self {
        Self { marks, holes: 0 }
    }
}

/// A draft for `reach` from the ascending `skeleton`, unless it is clearly of no use or the effort is spent.
/// It overruns that by no more than a few passes over the pairs of marks.
pub fn repair(
    rules: &ArrayRules,
    skeleton: &[i64],
    reach: i64,
    most: Tolerance,
    effort: &mut Effort,
) -> Option<Draft> {
    effort.steps += 30;
    let (lengths, limit) = (usize::try_from(reach - rules.shortest).ok()? + 1, rules.greatest_length(reach));
    if lengths > most.marks.pow(2) / 2 {
        return None;
    }
    let mut placement = Placement::fixed(rules)?;
    placement.add_fitting(&skeleton[..skeleton.partition_point(|&mark| mark <= limit)]);
    let mut repair =
        Repair { rules, placement, reach, missing: vec![1 + i16::from(rules.robust); lengths], effort };
    let holes = repair.run(most);
    repair.effort.steps += repair.placement.lookups;
    Some(Draft { marks: repair.placement.marks, reach, holes: holes? })
}

struct Repair<'a> {
    rules: &'a ArrayRules,
    placement: Placement<'a>,
    reach: i64,
    /// The pairs that each length lacks, from the shortest on; negative where it has more than it needs.
    missing: Vec<i16>,
    effort: &'a mut Effort,
}

impl Repair<'_> {
    /// Returns the holes that are left.
    fn run(&mut self, most: Tolerance) -> Option<usize> {
        let marks = &self.placement.marks;
        self.effort.steps += ((marks.len().pow(2) / 2 + self.missing.len()) / PAIRS_PER_STEP) as u64;
        for (index, &mark) in marks.iter().enumerate() {
            tally(&mut self.missing, self.rules.shortest, &marks[..index], mark, -1);
        }
        if self.rules.robust && self.rules.limit <= self.reach {
            // The pair of the two ends cannot be lost.
            *self.missing.last_mut()? -= 1;
        }
        self.drop_spare_marks();
        let (before, mut holes) = (self.placement.marks.len(), self.mend(most)?);
        if self.placement.marks.len() > before {
            self.drop_spare_marks();
        }
        while self.rules.robust && holes == 0 && self.reopen_chains() {
            holes = self.mend(most)?;
        }
        Some(holes)
    }

    fn mend(&mut self, most: Tolerance) -> Option<usize> {
        let mut open: Vec<usize> = (0..self.missing.len()).filter(|&index| self.missing[index] > 0).collect();
        let mut holes = 0;
        while let Some(&longest) = open.last() {
            // A mark makes no more pairs than there are others.
            let least_marks =
                self.placement.marks.len() + open.len().saturating_sub(most.holes).div_ceil(most.marks);
            if least_marks > most.marks || self.effort.is_spent() {
                return None;
            }
            if self.measure(self.rules.shortest + longest as i64) {
                self.effort.steps += (open.len() / PAIRS_PER_STEP) as u64;
                open.retain(|&index| self.missing[index] > 0);
            } else if holes < most.holes {
                holes += 1;
                open.pop();
            } else {
                return None;
            }
        }
        Some(holes)
    }

    /// Adds a mark `length` away from another, where it mends about the most holes.
    fn measure(&mut self, length: i64) -> bool {
        let (marks, limit) = (&self.placement.marks, self.rules.greatest_length(self.reach));
        let positions = marks.iter().flat_map(|mark| [mark - length, mark + length]);
        let mut positions: Vec<i64> =
            positions.filter(|&at| at > 0 && at <= limit && !self.rules.is_avoided(at)).collect();
        while positions.len() * marks.len() > MAX_PAIRS_TRIED {
            positions.swap_remove(self.effort.below(positions.len()));
        }
        self.effort.steps += (marks.len() + positions.len() * (12 + marks.len()) / PAIRS_PER_STEP) as u64;
        let mut ranked: Vec<(usize, i64)> = Vec::with_capacity(positions.len());
        for at in positions {
            let gain = marks.iter().filter(|&mark| self.lack_at(at - mark) > 0).count();
            // Chance breaks ties, and now and then outweighs one hole.
            ranked.push((16 * gain + self.effort.below(24), at));
        }
        ranked.sort_unstable();
        let placed = ranked.into_iter().rev().find(|&(_, at)| self.placement.try_add(at));
        placed.inspect(|&(_, at)| self.count_pairs(at, -1)).is_some()
    }

    fn lack_at(&self, distance: i64) -> i16 {
        self.missing.get((distance.abs() - self.rules.shortest) as usize).copied().unwrap_or(i16::MIN)
    }

    fn count_pairs(&mut self, at: i64, by: i16) {
        self.effort.steps += (self.placement.marks.len() / PAIRS_PER_STEP) as u64;
        tally(&mut self.missing, self.rules.shortest, &self.placement.marks, at, by);
    }

    fn drop_spare_marks(&mut self) {
        let mut marks = self.placement.marks.clone();
        let first = self.effort.below(marks.len());
        marks.rotate_left(first);
        for at in marks {
            let needed_for = self.placement.marks.iter().position(|mark| self.lack_at(at - mark) >= 0);
            self.effort.steps += (4 + needed_for.unwrap_or(0) / PAIRS_PER_STEP) as u64;
            if needed_for.is_some() || self.rules.is_fixed(at) {
                continue;
            }
            self.count_pairs(at, 1);
            // It may have measured one length on both sides.
            if self.placement.marks.iter().any(|mark| self.lack_at(at - mark) > 0) {
                self.count_pairs(at, -1);
            } else {
                self.placement.remove(at);
            }
        }
    }

    /// Two pairs that share a mark are lost together, so their length needs a third. Returns whether one does.
    fn reopen_chains(&mut self) -> bool {
        let (marks, shortest) = (&self.placement.marks, self.rules.shortest);
        self.effort.steps += marks.len().pow(2) as u64;
        let mut pairs = vec![0; self.missing.len()];
        for (index, &mark) in marks.iter().enumerate() {
            tally(&mut pairs, shortest, &marks[..index], mark, 1);
        }
        let mut is_any_open = false;
        for (index, &middle) in marks.iter().enumerate() {
            for &left in &marks[..index] {
                let length = (middle - left - shortest) as usize;
                if pairs.get(length) == Some(&2) && self.placement.contains(2 * middle - left) {
                    (self.missing[length], is_any_open) = (1, true);
                }
            }
        }
        is_any_open
    }
}

/// Changes the entry of each length between `at` and one of the marks.
fn tally(entries: &mut [i16], shortest: i64, marks: &[i64], at: i64, by: i16) {
    for mark in marks {
        if let Some(entry) = entries.get_mut(((at - mark).abs() - shortest) as usize) {
            *entry += by;
        }
    }
}
