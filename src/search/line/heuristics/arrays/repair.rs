//! Turns a skeleton into an array: drops the marks that break a rule, mends the holes greedily from the
//! longest down, and drops the marks that are then spare.

use super::Effort;
use super::rules::ArrayRules;
use super::sorted_marks::SortedMarks;
use crate::model::cast::{lookup_index, squared};
use crate::search::constructions::{Array, reach_of};

/// Bounds the pairs that are looked at to place one mark. Up to 220 marks, that is all of them.
const MAX_PAIRS_TRIED: usize = 100_000;
/// Pairs are counted in tight loops, so many to a step.
const PAIRS_PER_STEP: usize = 4;
const STEPS_TO_START: u64 = 30;
/// Ranking a position takes as long as so many pairs, beside its own.
const PAIRS_PER_RANKING: usize = 12;
/// Asking whether a mark is spare takes this, beside the pairs that are looked at.
const STEPS_PER_SPARE_TEST: usize = 4;
/// A position ranks by the holes that it mends and by chance, which breaks ties and now and then outweighs
/// one hole.
const RANK_PER_HOLE: usize = 16;
const RANDOM_RANKS: usize = 24;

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
        if self.holes > 0 || self.marks.len() > marks {
            return None;
        }
        let reach = if rules.robust { self.reach } else { reach_of(&self.marks, rules.shortest) };
        Some(Array { marks: self.marks.clone(), reach })
    }
}

/// The most that a draft may have and still be of use.
#[derive(Clone, Copy)]
pub struct DraftLimits {
    pub marks: usize,
    /// Those that no mark may mend.
    pub holes: usize,
}

impl DraftLimits {
    pub fn without_holes(marks: usize) -> Self {
        Self { marks, holes: 0 }
    }
}

/// A draft for `reach` from the ascending `skeleton`, unless it is clearly of no use or the effort is spent.
/// It overruns that by no more than a few passes over the pairs of marks.
pub fn repair(
    rules: &ArrayRules,
    skeleton: &[i64],
    reach: i64,
    limits: DraftLimits,
    effort: &mut Effort,
) -> Option<Draft> {
    effort.steps += STEPS_TO_START;
    let lengths = usize::try_from(reach - rules.shortest).ok()? + 1;
    // The marks have too few pairs.
    if lengths as u64 > squared(limits.marks) / 2 {
        return None;
    }
    let greatest_length = rules.greatest_length(reach);
    let mut placed = SortedMarks::fixed(rules)?;
    placed.add_fitting(&skeleton[..skeleton.partition_point(|&mark| mark <= greatest_length)]);
    let pairs_per_length = if rules.robust { 2 } else { 1 };
    let mut repair = Repair { rules, placed, reach, missing: vec![pairs_per_length; lengths], effort };
    let holes = repair.run(limits);
    repair.effort.steps += repair.placed.steps;
    Some(Draft { marks: repair.placed.marks, reach, holes: holes? })
}

struct Repair<'a> {
    rules: &'a ArrayRules,
    placed: SortedMarks<'a>,
    reach: i64,
    /// The pairs that each length lacks, from the shortest on; negative where it has more than it needs.
    missing: Vec<i16>,
    effort: &'a mut Effort,
}

impl Repair<'_> {
    /// Returns the holes that are left.
    fn run(&mut self, limits: DraftLimits) -> Option<usize> {
        let marks = &self.placed.marks;
        self.effort.steps += (squared(marks.len()) / 2 + self.missing.len() as u64) / PAIRS_PER_STEP as u64;
        tally_all(&mut self.missing, self.rules.shortest, marks, -1);
        if self.rules.robust && self.rules.limit <= self.reach {
            // The pair of the two ends cannot be lost.
            *self.missing.last_mut()? -= 1;
        }
        self.drop_spare_marks();
        let marks_before = self.placed.marks.len();
        let mut holes = self.mend(limits)?;
        if self.placed.marks.len() > marks_before {
            self.drop_spare_marks();
        }
        while self.rules.robust && holes == 0 && self.reopen_chains() {
            holes = self.mend(limits)?;
        }
        Some(holes)
    }

    /// Adds marks for the missing lengths, the longest first. Returns the holes that no mark may mend.
    fn mend(&mut self, limits: DraftLimits) -> Option<usize> {
        let mut open: Vec<usize> = (0..self.missing.len()).filter(|&index| self.missing[index] > 0).collect();
        let mut holes = 0;
        while let Some(&longest) = open.last() {
            let to_mend = open.len().saturating_sub(limits.holes);
            // A mark makes no more pairs than there are others.
            let least_marks = self.placed.marks.len() + to_mend.div_ceil(limits.marks);
            if least_marks > limits.marks || self.effort.is_spent() {
                return None;
            }
            if self.measure(self.rules.shortest + longest as i64) {
                self.effort.steps += (open.len() / PAIRS_PER_STEP) as u64;
                open.retain(|&index| self.missing[index] > 0);
            } else if holes < limits.holes {
                holes += 1;
                open.pop();
            } else {
                return None;
            }
        }
        Some(holes)
    }

    /// Adds a mark `length` away from another, where it mends about the most holes. Returns whether the rules
    /// admit one.
    fn measure(&mut self, length: i64) -> bool {
        let positions = self.positions_for(length);
        let marks = &self.placed.marks;
        let pairs = positions.len() * (PAIRS_PER_RANKING + marks.len());
        self.effort.steps += (marks.len() + pairs / PAIRS_PER_STEP) as u64;
        let mut ranked: Vec<(usize, i64)> = Vec::with_capacity(positions.len());
        for at in positions {
            let mended = marks.iter().filter(|&mark| self.missing_at(at - mark) > 0).count();
            ranked.push((RANK_PER_HOLE * mended + self.effort.below(RANDOM_RANKS), at));
        }
        ranked.sort_unstable();
        for (_, at) in ranked.into_iter().rev() {
            if self.placed.try_add(at) {
                self.count_pairs(at, -1);
                return true;
            }
        }
        false
    }

    /// The positions `length` away from a mark, or a random part of them where they are too many to rank.
    fn positions_for(&mut self, length: i64) -> Vec<i64> {
        let marks = &self.placed.marks;
        let greatest_length = self.rules.greatest_length(self.reach);
        let spacing_rules = self.rules.spacing_rules();
        let mut positions = Vec::with_capacity(2 * marks.len());
        for mark in marks {
            for at in [mark - length, mark + length] {
                if at > 0 && at <= greatest_length && !spacing_rules.is_in_zone(at) {
                    positions.push(at);
                }
            }
        }
        while positions.len().saturating_mul(marks.len()) > MAX_PAIRS_TRIED {
            positions.swap_remove(self.effort.below(positions.len()));
        }
        positions
    }

    /// A distance that is not asked for has any number of pairs to spare.
    fn missing_at(&self, distance: i64) -> i16 {
        self.missing.get(lookup_index(distance.abs() - self.rules.shortest)).copied().unwrap_or(i16::MIN)
    }

    fn count_pairs(&mut self, at: i64, by: i16) {
        self.effort.steps += (self.placed.marks.len() / PAIRS_PER_STEP) as u64;
        tally(&mut self.missing, self.rules.shortest, &self.placed.marks, at, by);
    }

    /// Drops each mark whose pairs no length needs, starting from a random one.
    fn drop_spare_marks(&mut self) {
        let mut marks = self.placed.marks.clone();
        let first = self.effort.below(marks.len());
        marks.rotate_left(first);
        for at in marks {
            let needed_for = self.placed.marks.iter().position(|mark| self.missing_at(at - mark) >= 0);
            self.effort.steps += (STEPS_PER_SPARE_TEST + needed_for.unwrap_or(0) / PAIRS_PER_STEP) as u64;
            if needed_for.is_some() || self.rules.is_fixed(at) {
                continue;
            }
            self.count_pairs(at, 1);
            // It may have measured one length on both sides.
            if self.placed.marks.iter().any(|mark| self.missing_at(at - mark) > 0) {
                self.count_pairs(at, -1);
            } else {
                self.placed.remove(at);
            }
        }
    }

    /// Two pairs that share a mark are lost together, so their length needs a third. Returns whether one does.
    fn reopen_chains(&mut self) -> bool {
        let marks = &self.placed.marks;
        let shortest = self.rules.shortest;
        self.effort.steps += squared(marks.len());
        let mut pairs = vec![0; self.missing.len()];
        tally_all(&mut pairs, shortest, marks, 1);
        let mut is_any_open = false;
        for (index, &middle) in marks.iter().enumerate() {
            for &left in &marks[..index] {
                let entry = lookup_index(middle - left - shortest);
                if pairs.get(entry) == Some(&2) && self.placed.contains(2 * middle - left) {
                    self.missing[entry] = 1;
                    is_any_open = true;
                }
            }
        }
        is_any_open
    }
}

/// Changes the entry of the length of each pair of marks.
fn tally_all(entries: &mut [i16], shortest: i64, marks: &[i64], by: i16) {
    for (index, &mark) in marks.iter().enumerate() {
        tally(entries, shortest, &marks[..index], mark, by);
    }
}

/// Changes the entry of each length between `at` and one of the marks.
fn tally(entries: &mut [i16], shortest: i64, marks: &[i64], at: i64, by: i16) {
    for mark in marks {
        if let Some(entry) = entries.get_mut(lookup_index((at - mark).abs() - shortest)) {
            *entry += by;
        }
    }
}
