//! The positions where a further mark may go, each with its *gain*: the placed marks at an open arc from it.
//!
//! Each missing pair joins a further mark to a placed one, or two further marks. So the gains of the further marks
//! must sum to the missing pairs less their capacity. Every bound here is that one.

use super::needs::Needs;
use crate::model::cast::to_u32;
use crate::search::circle::table::Table;
use crate::search::meter::Meter;

/// In the table of slots, for a position that is a mark or ruled out.
const TAKEN: u32 = u32::MAX;
/// What a list costs beside its entries.
const STEPS_PER_LIST: usize = 20;

#[derive(Clone, Copy, Debug, Default)]
pub struct Candidate {
    pub at: i64,
    pub gain: u32,
}

/// What holds for the positions that a list leaves out.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Unlisted {
    /// Unless they are barred, they are free and have no gain.
    Free,
    /// No ruler has them.
    Useless,
}

/// Where no further mark may go, beside the placed marks.
#[derive(Clone, Copy)]
pub struct Barred<'a> {
    pub ruled_out: &'a [i64],
    pub floor: i64,
}

/// Makes the list of one node at a time.
pub struct Lister {
    list: Vec<Candidate>,
    unlisted: Unlisted,
    /// While gains are updated: one more than the index of each listed position. Otherwise it is empty.
    slots: Table,
    /// By gain: how many candidates have it.
    tally: Vec<usize>,
}

impl Lister {
    pub fn new(slots: Table) -> Self {
        Self { list: Vec::new(), unlisted: Unlisted::Free, slots, tally: Vec::new() }
    }

    /// Lists the candidates of a node from nothing.
    pub fn start(&mut self, needs: &Needs, barred: Barred, meter: &mut Meter) {
        self.list.clear();
        self.unlisted = Unlisted::Free;
        self.bar(needs, barred, meter);
        for &mark in &needs.marks {
            self.visit_neighbours(needs, mark, barred.floor, |candidate| candidate.gain += 1, meter);
        }
        self.clear_slots(needs, barred);
    }

    /// Lists the candidates after a mark was placed, from those `before`. False if there is no ruler.
    pub fn follow(
        &mut self,
        needs: &Needs,
        before: &[Candidate],
        unlisted: Unlisted,
        barred: Barred,
        meter: &mut Meter,
    ) -> bool {
        let (&newest, older) = needs.marks.split_last().expect("a mark was placed");
        meter.spend(before.len());
        self.unlisted = unlisted;
        self.list.clear();
        self.list.extend(before.iter().map(|&Candidate { at, gain }| Candidate {
            at,
            gain: gain + u32::from(needs.is_open_between(at, newest)),
        }));
        // These gains still count the arcs that have just closed, so they are upper bounds. An unlisted position
        // can only have gained from the newest mark.
        if !self.narrow(needs, 1) {
            return false;
        }
        meter.spend(self.list.len() + older.len() * needs.just_closed.len());
        for (index, candidate) in self.list.iter().enumerate() {
            *self.slots.entry(candidate.at) = to_u32(index + 1);
        }
        self.forget_closed_arcs(needs, older);
        if self.unlisted == Unlisted::Free {
            self.bar(needs, barred, meter);
            self.visit_neighbours(needs, newest, barred.floor, |_| {}, meter);
        }
        self.clear_slots(needs, barred);
        true
    }

    /// Appends the list to `stack` by falling gain, and says what it leaves out. `None` if there is no ruler.
    pub fn finish(
        &mut self,
        needs: &Needs,
        stack: &mut Vec<Candidate>,
        meter: &mut Meter,
    ) -> Option<Unlisted> {
        meter.spend(STEPS_PER_LIST + self.list.len());
        if !self.narrow(needs, 0) {
            return None;
        }
        if self.unlisted == Unlisted::Free {
            self.drop_below(1);
        }
        // The tally turns into the index of the next candidate with each gain.
        let mut end = stack.len();
        for count in self.tally.iter_mut().rev() {
            end += std::mem::replace(count, end);
        }
        stack.resize(end, Candidate::default());
        for &candidate in &self.list {
            let index = &mut self.tally[candidate.gain as usize];
            stack[*index] = candidate;
            *index += 1;
        }
        Some(self.unlisted)
    }

    /// Drops the candidates that fall short even beside the best others. False if the best fall short themselves.
    fn narrow(&mut self, needs: &Needs, free_gain: u32) -> bool {
        self.tally.clear();
        self.tally.resize(needs.marks.len() + 1, 0);
        for candidate in &self.list {
            self.tally[candidate.gain as usize] += 1;
        }
        let Some(least) = self.least_useful_gain(needs, free_gain) else { return false };
        if least > free_gain {
            self.unlisted = Unlisted::Useless;
        }
        if self.unlisted == Unlisted::Useless && least > 0 {
            self.drop_below(least);
        }
        true
    }

    fn least_useful_gain(&self, needs: &Needs, free_gain: u32) -> Option<u32> {
        let most_marks = needs.marks_left();
        let mut marks = 0;
        let mut sum = 0;
        let mut last_gain = 0;
        for (gain, &listed) in self.tally.iter().enumerate().rev() {
            let has_no_end = self.unlisted == Unlisted::Free && gain == free_gain as usize;
            let taken = if has_no_end { most_marks - marks } else { listed.min(most_marks - marks) };
            if taken > 0 {
                marks += taken;
                sum += (taken * gain) as i64;
                last_gain = gain as i64;
            }
        }
        let slack = sum - needs.gain_needed(marks);
        // Any other candidate would take the place of the last of the best.
        (slack >= 0).then(|| to_u32((last_gain - slack).max(0)))
    }

    fn drop_below(&mut self, least: u32) {
        self.tally[..least as usize].fill(0);
        // No processor could predict which stay, so each is written and only those are counted.
        let mut kept = 0;
        for index in 0..self.list.len() {
            let candidate = self.list[index];
            self.list[kept] = candidate;
            kept += usize::from(candidate.gain >= least);
        }
        self.list.truncate(kept);
    }

    fn forget_closed_arcs(&mut self, needs: &Needs, older: &[i64]) {
        for &arc in &needs.just_closed {
            for &mark in older {
                for at in needs.question.instance.ends(mark, arc) {
                    if let Some(index) = self.slots.get(at).checked_sub(1) {
                        self.list[index as usize].gain -= 1;
                    }
                }
            }
        }
    }

    fn bar(&mut self, needs: &Needs, barred: Barred, meter: &mut Meter) {
        meter.spend(needs.marks.len() + barred.ruled_out.len());
        for &at in needs.marks.iter().chain(barred.ruled_out) {
            *self.slots.entry(at) = TAKEN;
        }
    }

    /// Goes through the free positions at an open arc from `mark`, and lists the new ones with a gain of 1.
    #[inline(always)]
    fn visit_neighbours(
        &mut self,
        needs: &Needs,
        mark: i64,
        floor: i64,
        if_listed: impl Fn(&mut Candidate),
        meter: &mut Meter,
    ) {
        let instance = needs.question.instance;
        meter.spend(2 * instance.arcs.len());
        for number in instance.numbers().filter(|&number| needs.open[number] > 0) {
            for at in instance.ends(mark, instance.arcs[number]).filter(|&at| at >= floor) {
                let slot = self.slots.entry(at);
                if *slot == 0 {
                    self.list.push(Candidate { at, gain: 1 });
                    *slot = to_u32(self.list.len());
                } else if *slot != TAKEN {
                    if_listed(&mut self.list[*slot as usize - 1]);
                }
            }
        }
    }

    fn clear_slots(&mut self, needs: &Needs, barred: Barred) {
        self.slots.clear(self.list.iter().map(|candidate| candidate.at));
        if self.unlisted == Unlisted::Free {
            self.slots.clear(needs.marks.iter().chain(barred.ruled_out).copied());
        }
    }
}

/// Whether the first of these candidates, which come by falling gain, and the next best gain enough.
#[inline(always)]
pub fn best_gain_enough(needs: &Needs, candidates: &[Candidate]) -> bool {
    let marks = needs.marks_left();
    sum_of_gains(candidates, marks) >= needs.gain_needed(marks)
}

/// Judges the mark that was just placed by the list `before` it, which comes by falling gain.
///
/// The mark raises a gain by one at most. That raises the sum of the best gains only at a position that is among
/// the best, or ties with the last of them.
#[inline(always)]
pub fn may_gain_enough(needs: &Needs, before: &[Candidate], unlisted: Unlisted, meter: &mut Meter) -> bool {
    let marks = needs.marks_left();
    let newest = needs.marks[needs.marks.len() - 1];
    let mut shortfall = needs.gain_needed(marks) - sum_of_gains(before, marks);
    let last_gain = before.get(marks - 1).map_or(0, |candidate| candidate.gain);
    let better = before.iter().take_while(|candidate| candidate.gain > last_gain).count();
    meter.spend(marks);
    for candidate in &before[..better] {
        shortfall -= i64::from(needs.is_open_between(candidate.at, newest));
    }
    if shortfall > (marks - better) as i64 {
        return false;
    }
    if shortfall <= 0 || (last_gain == 0 && unlisted == Unlisted::Free) {
        return true;
    }
    let mut ties = 0;
    for candidate in before[better..].iter().take_while(|candidate| candidate.gain == last_gain) {
        ties += 1;
        shortfall -= i64::from(needs.is_open_between(candidate.at, newest));
        if shortfall == 0 {
            break;
        }
    }
    meter.spend(ties);
    shortfall == 0
}

#[inline(always)]
fn sum_of_gains(candidates: &[Candidate], count: usize) -> i64 {
    candidates.iter().take(count).map(|candidate| i64::from(candidate.gain)).sum()
}
