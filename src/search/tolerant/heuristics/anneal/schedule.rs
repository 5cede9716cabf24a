//! How many marks a round gets, and how many moves.

use super::moves::Mover;

/// The first rounds are short, so that a good ruler comes soon. The lengths are in moves for each mark.
const SHORT_ROUNDS: u64 = 4;
const SHORT_ROUND: u64 = 2;
const USUAL_ROUND: u64 = 16;
/// Every second round is twice as long, every fourth four times, and so on for so many doublings.
const MAX_DOUBLINGS: u32 = 5;
/// What looks like a whole digest gets its number of marks in all but one of so many rounds.
const DOUBT_ODDS: usize = 8;
/// One of so many rounds aims just below the best ruler: if that size is likely, and if it is not.
const LIKELY_ODDS: usize = 2;
const UNLIKELY_ODDS: usize = 8;

/// The numbers of marks that are of use. There is at least one.
#[derive(Clone, Copy)]
pub struct Sizes {
    pub least: usize,
    pub most: usize,
}

impl Sizes {
    /// A digest that has lost a third of its fragments has no more marks than this.
    fn most_likely(self) -> usize {
        self.most.min(self.least + 1 + self.least / 4)
    }

    pub fn are_all_likely(self) -> bool {
        self.most == self.most_likely()
    }

    pub fn choose(self, mover: &mut Mover) -> usize {
        let is_whole_digest = mover.repeats && self.least * (self.least - 1) / 2 == mover.targets.len();
        if is_whole_digest && mover.below(DOUBT_ODDS) > 0 {
            return self.least;
        }
        let odds = if self.are_all_likely() { LIKELY_ODDS } else { UNLIKELY_ODDS };
        if self.most < 2 * self.least && mover.below(odds) == 0 {
            return self.most;
        }
        self.least + mover.below(self.most_likely() - self.least + 1)
    }
}

/// Rounds count from 1.
pub fn moves_in_round(round: u64, marks: usize) -> u64 {
    if round <= SHORT_ROUNDS {
        return SHORT_ROUND * marks as u64;
    }
    (USUAL_ROUND * marks as u64) << round.trailing_zeros().min(MAX_DOUBLINGS)
}

/// The most marks that the best layout of a round is given, in the hope of a ruler.
pub fn finished_marks(marks: usize) -> usize {
    marks + 4 + marks / 4
}
