//! The forks of the growth engine, and their bounds.

use super::board::Board;
use super::floating::Floating;
use super::packing::PairPacking;
use crate::model::cast::to_u32;
use crate::search::line::engines::walk::{Branch, Fork, Tree};
use crate::search::line::problem::instance::{Instance, pairs_among};
use crate::search::line::problem::needs::Needs;
use crate::search::line::problem::slice::{Slice, is_near_an_end};
use crate::search::line::problem::subproblem::Placement;
use crate::search::line::problem::target::Goal;

// What the work costs in steps, beside that of the board.
const STEPS_PER_LOAD: usize = 40;
const STEPS_PER_LIST: usize = 4;
const STEPS_PER_LISTED_POSITION: usize = 2;
const STEPS_PER_BRANCH: usize = 2;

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
    /// The lengths that the last mark closed, or that taking it back reopened.
    changed: Vec<usize>,
    packing: Option<PairPacking>,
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
            packing: PairPacking::pays(instance, marks).then(PairPacking::default),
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

    /// The pairs that the marks to come must measure.
    #[inline(always)]
    fn needed(&self) -> i64 {
        self.needs.total - self.spare
    }

    #[inline(always)]
    fn window(&self, slice: &Slice) -> (i64, i64) {
        self.needs.instance.window(self.needs.extent(), slice.target.limit)
    }

    #[inline(always)]
    fn add(&mut self, at: i64, slice: &mut Slice) {
        self.changed.clear();
        self.needs.add(at, |_, length, is_closed| {
            if is_closed {
                self.changed.push(length);
            }
        });
        let window = self.window(slice);
        self.board.add(&self.needs, &self.changed, window, &mut slice.meter);
    }

    /// False only if the least gap leaves some open length too little space for its pairs.
    #[inline(always)]
    fn pairs_fit(&mut self, window: (i64, i64), slice: &mut Slice) -> bool {
        let Some(packing) = &mut self.packing else { return true };
        slice.spend(self.needs.marks.len() * self.needs.remaining.len());
        packing.all_lengths_fit(&self.needs, window)
    }

    /// Appends the free positions with at least `least_gain`, best first.
    #[inline(always)]
    fn list(&self, least_gain: i32, window: (i64, i64), branches: &mut Vec<Branch>, slice: &mut Slice) {
        let start = branches.len();
        self.board.collect(least_gain, window, branches);
        if self.needs.instance.is_crowded() {
            let mut listed = branches.split_off(start);
            listed.retain(|branch| self.needs.has_room(branch.at));
            branches.append(&mut listed);
        }
        let mut to_sort = &mut branches[start..];
        slice.spend(STEPS_PER_LIST + STEPS_PER_LISTED_POSITION * to_sort.len());
        if least_gain == 1 && slice.target.goal != Goal::First {
            // Only the first ruler depends on the order among equals, and most gains are 1.
            to_sort = move_larger_gains_to_front(to_sort);
        }
        to_sort.sort_unstable_by_key(Branch::order);
    }

    /// The bound of the child for `branch`, from this node's gains, where `left` marks follow it. They come
    /// from the `later` branches, or from positions that the fork did not list.
    #[inline(always)]
    fn may_gain_enough(&self, branch: Branch, later: &[Branch], left: usize, slice: &mut Slice) -> bool {
        let unlisted_gain = self.unlisted_gain[self.needs.marks.len()];
        let most_pairs =
            i64::from(branch.gain) + best_gains(later, left, unlisted_gain) + self.capacity[left];
        // Pairs with the new mark must make up for this, and each mark to come has only one.
        let shortfall = self.needed() - most_pairs;
        slice.spend(STEPS_PER_BRANCH);
        if shortfall > left as i64 {
            return false;
        }
        if shortfall <= 0 {
            return true;
        }
        // Such a pair raises the sum of the best gains only at a position whose gain is already among them.
        let least_best_gain = later.get(left - 1).map_or(unlisted_gain, |branch| branch.gain);
        if least_best_gain == 0 {
            return true;
        }
        self.board.neighbours(&self.needs, branch.at, least_best_gain, shortfall, &mut slice.meter)
            >= shortfall
    }

    /// Reports the ruler that a last mark at `at` completes, if it does. The board need not follow.
    #[inline(always)]
    fn try_last_mark(&mut self, at: i64, slice: &mut Slice) {
        self.needs.add(at, |_, _, _| {});
        if self.needed() <= 0 {
            slice.report(&self.needs.marks);
        }
        self.needs.undo(|_| {});
    }

    /// Whether, with a mark at `at` and one more, some inner mark can lie within `second` of an end.
    /// If not, neither the ruler nor its mirror image is as small as one that has its second mark there.
    #[inline(always)]
    fn can_start_by(&self, second: i64, at: i64) -> bool {
        let needs = &self.needs;
        let is_near = |at: i64| is_near_an_end(at, (0, needs.instance.floor), second);
        let mut can_start = is_near(at);
        for &mark in &needs.marks {
            can_start |= is_near(mark);
        }
        // The last mark lies an open length from one of the others.
        for (&length, &remaining) in needs.instance.lengths.iter().zip(&needs.remaining) {
            if can_start {
                break;
            }
            if remaining > 0 {
                can_start |= is_near(at - length) | is_near(at + length);
                for &mark in &needs.marks {
                    can_start |= is_near(mark - length) | is_near(mark + length);
                }
            }
        }
        can_start
    }
}

/// Returns the branches that gain more than 1, which are then the first.
#[inline(always)]
fn move_larger_gains_to_front(branches: &mut [Branch]) -> &mut [Branch] {
    let mut moved = 0;
    for index in 0..branches.len() {
        if branches[index].gain > 1 {
            branches.swap(moved, index);
            moved += 1;
        }
    }
    &mut branches[..moved]
}

/// How many of the branches, from the best on, can be the first of `left` marks that gain `to_gain` in all.
/// The others of those marks come later in the list, since each earlier branch is ruled out by then.
#[inline(always)]
fn worth_trying(branches: &[Branch], left: usize, to_gain: i64, unlisted_gain: i32) -> usize {
    if to_gain <= 1 {
        return branches.len();
    }
    let mut count = 0;
    while count < branches.len() && best_gains(&branches[count..], left, unlisted_gain) >= to_gain {
        count += 1;
    }
    count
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
        slice.spend(STEPS_PER_LOAD + placement.ruled_out.len());
        for &mark in &placement.marks {
            self.add(mark, slice);
        }
    }

    #[inline(always)]
    fn fork(&mut self, branches: &mut Vec<Branch>, slice: &mut Slice) -> Fork {
        if self.needed() <= 0 {
            slice.report(&self.needs.marks);
            return Fork::DEAD_END;
        }
        let placed = self.needs.marks.len();
        let left = slice.target.marks - placed;
        // What the marks to come cannot measure among themselves, they must gain from placed marks.
        let to_gain = self.needed() - self.capacity[left];
        if to_gain > (left * placed) as i64 {
            return Fork::DEAD_END;
        }
        let window = self.window(slice);
        if !self.pairs_fit(window, slice) {
            return Fork::DEAD_END;
        }
        // The best of them gains at least the average.
        let mut least_gain = to_u32(to_gain.max(1)).div_ceil(to_u32(left)) as i32;
        let start = branches.len();
        self.list(least_gain, window, branches, slice);
        let mut listed = worth_trying(&branches[start..], left, to_gain, least_gain - 1);
        if listed > 0 && least_gain > 2 && B::GAINS_ARE_RARE {
            // With every gain of 2 in the list, the bounds credit an unlisted position with only 1.
            least_gain = 2;
            branches.truncate(start);
            self.list(least_gain, window, branches, slice);
            listed = worth_trying(&branches[start..], left, to_gain, least_gain - 1);
        }
        self.unlisted_gain[placed] = least_gain - 1;
        // Only where nothing must be gained can every mark to come be without a gain.
        if self.needs.instance.floats && to_gain <= 0 {
            let Self { board, needs, ruled_out_ranges, .. } = &*self;
            let unlisted = Floating { board, needs, ruled_out_ranges, window }.list(branches, slice);
            return Fork { listed: branches.len() - start, unlisted };
        }
        Fork::of(listed)
    }

    #[inline(always)]
    fn place(&mut self, branches: &[Branch], slice: &mut Slice) -> bool {
        let at = branches[0].at;
        let left = slice.target.marks - self.needs.marks.len() - 1;
        if !self.may_gain_enough(branches[0], &branches[1..], left, slice) {
            return false;
        }
        // The limit may have fallen since the fork.
        let (lowest, highest) = self.window(slice);
        if at < lowest || at > highest {
            return false;
        }
        if left == 0 {
            self.try_last_mark(at, slice);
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
