//! The forks of the growth engine, and their bounds.

use super::board::Board;
use super::packing::Room;
use crate::search::line::engines::walk::{Branch, Fork, MAX_LISTED, Tree};
use crate::search::line::problem::instance::{Instance, pairs_among};
use crate::search::line::problem::needs::Needs;
use crate::search::line::problem::slice::{Slice, is_near_an_end};
use crate::search::line::problem::subproblem::{Placement, skip_ranges};
use crate::search::line::problem::target::Goal;

pub struct Growth<'a, B> {
    board: B,
    needs: Needs<'a>,
    /// The most pairs of needed lengths that so many marks can have among themselves.
    capacity: Vec<i64>,
    /// Needed pairs that may stay unmeasured. Zero, except while the capacity is computed.
    spare: i64,
    ruled_out_ranges: Vec<(i64, i64)>,
    /// By number of marks placed: the most gain of a position that the fork did not append.
    unlisted_gain: Vec<i32>,
    changed: Vec<usize>,
    room: Option<Room>,
}

impl<'a, B: Board> Growth<'a, B> {
    pub fn new(instance: &'a Instance, board: B, marks: usize, capacity: &[u32]) -> Self {
        let bound = |marks| capacity.get(marks).map_or(pairs_among(marks), |&pairs| i64::from(pairs));
        Self {
            board,
            needs: Needs::new(instance),
            capacity: (0..=marks).map(bound).collect(),
            spare: 0,
            ruled_out_ranges: Vec::new(),
            unlisted_gain: vec![0; marks + 1],
            changed: Vec::new(),
            room: Room::where_tight(instance, marks),
        }
    }

    /// From now on, asks for any `pairs` pairs of the `lengths` shortest lengths.
    pub fn ask_for_part(&mut self, lengths: usize, pairs: u32) {
        self.needs.clear();
        let instance = self.needs.instance;
        self.needs.remaining.copy_from_slice(&instance.copies);
        self.needs.remaining[lengths..].fill(0);
        self.needs.total = self.needs.remaining.iter().map(|&copies| i64::from(copies)).sum();
        self.spare = self.needs.total - i64::from(pairs);
    }

    #[inline(always)]
    fn add(&mut self, at: i64, slice: &mut Slice) {
        self.changed.clear();
        self.needs.add(at, |_, index, closes| self.changed.extend(closes.then_some(index)));
        let window = self.needs.instance.window(self.needs.extent(), slice.target.limit);
        slice.spend(self.board.add(&self.needs, &self.changed, window));
    }

    /// Appends the free positions with at least `least_gain`, best first.
    #[inline(always)]
    fn list(&self, least_gain: i32, window: (i64, i64), branches: &mut Vec<Branch>, goal: Goal) {
        let start = branches.len();
        self.board.collect(least_gain, window, branches);
        if self.needs.instance.is_crowded() {
            let mut listed = branches.split_off(start);
            listed.retain(|branch| self.needs.has_room(branch.at));
            branches.append(&mut listed);
        }
        let mut to_sort = &mut branches[start..];
        if least_gain == 1 && goal != Goal::First {
            // Only the first ruler depends on the order among equals, and most gains are 1.
            let mut better = 0;
            for index in 0..to_sort.len() {
                if to_sort[index].gain > 1 {
                    to_sort.swap(better, index);
                    better += 1;
                }
            }
            to_sort = &mut to_sort[..better];
        }
        to_sort.sort_unstable_by_key(Branch::order);
    }

    /// Whether, with a mark at `at` and one more, some inner mark can lie within `second` of an end.
    /// If not, neither the ruler nor its mirror image is as small as one that has its second mark there.
    #[inline(always)]
    fn can_start_by(&self, second: i64, at: i64) -> bool {
        let (needs, end) = (&self.needs, self.needs.instance.floor);
        let is_near = |at: i64| is_near_an_end(at, (0, end), second);
        let any_mark =
            |test: &dyn Fn(i64) -> bool| needs.marks.iter().fold(test(at), |any, &mark| any | test(mark));
        let mut open =
            needs.instance.lengths.iter().zip(&needs.remaining).filter(|&(_, &remaining)| remaining > 0);
        any_mark(&is_near)
            || open.any(|(&length, _)| any_mark(&|mark| is_near(mark - length) | is_near(mark + length)))
    }

    /// Appends positions without a gain, for a group that floats. Returns about how many more there are.
    #[cold]
    fn list_floating(&self, window: (i64, i64), branches: &mut Vec<Branch>, slice: &mut Slice) -> u64 {
        let (needs, start) = (&self.needs, branches.len());
        let is_new = |at| !self.board.is_taken(at) && needs.gain(at) == 0;
        if !slice.target.goal.needs_every_ruler() {
            // The group can slide, without lengthening the ruler, until a placed mark, a cap or a zone stops it.
            // The smallest optimal ruler is one whose groups all rest.
            let mut resting: Vec<i64> = needs.instance.resting_positions(&needs.marks).collect();
            resting.sort_unstable();
            resting.dedup();
            slice.spend(resting.len() * needs.marks.len() / 2);
            resting.retain(|&at| (window.0..=window.1).contains(&at) && is_new(at) && needs.has_room(at));
            branches.extend(resting.into_iter().map(|at| Branch { at, gain: 0 }));
            return 0;
        }
        let mut at = skip_ranges(&self.ruled_out_ranges, window.0);
        while at <= window.1 {
            if branches.len() - start == MAX_LISTED {
                return (window.1 - at + 1) as u64;
            }
            slice.spend(needs.marks.len());
            let crowded_by = needs.marks.iter().find(|&&mark| (at - mark).abs() < needs.instance.gap);
            if needs.has_room(at) && is_new(at) {
                branches.push(Branch { at, gain: 0 });
            }
            at = skip_ranges(
                &self.ruled_out_ranges,
                crowded_by.map_or(at + 1, |mark| mark + needs.instance.gap),
            );
        }
        0
    }
}

/// The sum of the `count` best gains, where any position past the list has `unlisted_gain`.
#[inline(always)]
fn best_gains(branches: &[Branch], count: usize, unlisted_gain: i32) -> i64 {
    let listed = &branches[..count.min(branches.len())];
    let sum: i32 = listed.iter().map(|branch| branch.gain).sum();
    i64::from(sum) + (count - listed.len()) as i64 * i64::from(unlisted_gain)
}

impl<B: Board> Tree for Growth<'_, B> {
    #[inline(always)]
    fn load(&mut self, placement: &Placement, slice: &mut Slice) {
        self.needs.clear();
        let extent = (placement.marks[0], placement.marks[placement.marks.len() - 1]);
        self.board.reset(&self.needs, placement, self.needs.instance.window(extent, slice.target.limit));
        self.ruled_out_ranges.clone_from(&placement.ruled_out);
        slice.spend(40 + placement.ruled_out.len());
        for &mark in &placement.marks {
            self.add(mark, slice);
        }
    }

    #[inline(always)]
    fn fork(&mut self, branches: &mut Vec<Branch>, slice: &mut Slice) -> Fork {
        let needed = self.needs.total - self.spare;
        if needed <= 0 {
            slice.report(&self.needs.marks);
            return Fork::DEAD_END;
        }
        let (placed, start) = (self.needs.marks.len(), branches.len());
        let left = slice.target.marks - placed;
        // What the marks to come cannot measure among themselves, they must gain from placed marks.
        let to_gain = needed - self.capacity[left];
        if to_gain > (left * placed) as i64 {
            return Fork::DEAD_END;
        }
        // The best of them gains at least the average.
        let mut least_gain = (to_gain.max(1) as u32).div_ceil(left as u32) as i32;
        let window = self.needs.instance.window(self.needs.extent(), slice.target.limit);
        if let Some(room) = &mut self.room {
            slice.spend(placed * self.needs.remaining.len());
            if !room.suffices(&self.needs, window) {
                return Fork::DEAD_END;
            }
        }
        self.list(least_gain, window, branches, slice.target.goal);
        let worth_trying = |branches: &[Branch], unlisted_gain| {
            let reaches = |&at: &usize| best_gains(&branches[at..], left, unlisted_gain) >= to_gain;
            if to_gain <= 1 {
                branches.len() - start
            } else {
                (start..branches.len()).take_while(reaches).count()
            }
        };
        let mut listed = worth_trying(branches, least_gain - 1);
        slice.spend(4 + 2 * (branches.len() - start));
        if listed > 0 && least_gain > 2 && B::GAINS_ARE_RARE {
            branches.truncate(start);
            least_gain = 2;
            self.list(least_gain, window, branches, slice.target.goal);
            listed = worth_trying(branches, 1);
            slice.spend(4 + 2 * (branches.len() - start));
        }
        self.unlisted_gain[placed] = least_gain - 1;
        if self.needs.instance.floats && to_gain <= 0 {
            let unlisted = self.list_floating(window, branches, slice);
            return Fork { listed: branches.len() - start, unlisted };
        }
        Fork::of(listed)
    }

    #[inline(always)]
    fn place(&mut self, branches: &[Branch], slice: &mut Slice) -> bool {
        let (Branch { at, gain }, later) = (branches[0], &branches[1..]);
        let placed = self.needs.marks.len();
        let (left, unlisted_gain) = (slice.target.marks - placed - 1, self.unlisted_gain[placed]);
        // The child's bound, from this node's gains: a gain can only rise by a pair with the new mark,
        // and that matters only where the gain is already among the best.
        let reach = i64::from(gain) + best_gains(later, left, unlisted_gain) + self.capacity[left];
        let shortfall = self.needs.total - self.spare - reach;
        slice.spend(2);
        if shortfall > left as i64 {
            return false;
        }
        if shortfall > 0 {
            let least_gain = later.get(left - 1).map_or(unlisted_gain, |branch| branch.gain);
            if least_gain > 0 {
                let (rising, steps) = self.board.neighbours(&self.needs, at, least_gain, shortfall);
                slice.spend(steps);
                if rising < shortfall {
                    return false;
                }
            }
        }
        // The limit may have fallen since the fork.
        let window = self.needs.instance.window(self.needs.extent(), slice.target.limit);
        if at < window.0 || at > window.1 {
            return false;
        }
        if left == 0 {
            // The last mark needs no gains after it.
            self.needs.add(at, |_, _, _| {});
            if self.needs.total <= self.spare {
                slice.report(&self.needs.marks);
            }
            self.needs.undo(|_| {});
            return false;
        }
        if left == 1 && slice.second_mark_to_beat().is_some_and(|second| !self.can_start_by(second, at)) {
            return false;
        }
        self.add(at, slice);
        true
    }

    #[inline(always)]
    fn unplace(&mut self) {
        self.changed.clear();
        self.needs.undo(|index| self.changed.push(index));
        self.board.undo(&self.needs, &self.changed);
    }

    #[inline(always)]
    fn rule_out(&mut self, at: i64) {
        self.board.rule_out(at);
    }
}
