//! How much the next mark must gain, judged from the losses alone.
//!
//! The *deficit* D(t) of some losses is what they lack in all to be at least t each. One list of losses is
//! *as good as* another if its deficit is no larger at any t. `docs/engines/degeneracy.md` proves:
//!
//! 1. A mark that gains g has the loss g. It raises at most g other losses, each by one.
//! 2. After that, the deficit at t is at least max(D(t) - g, D(t - 1)) + max(t - g, 0). Raising the g least
//!    losses gives exactly this.
//! 3. Peeling takes the new mark only if no loss is below g, which needs D(g - 1) = 0 and D(g) <= g. Such a
//!    gain is *allowed*.
//! 4. The *greedy future* always takes the largest allowed gain and raises the least losses. The formula in 2
//!    grows with D and falls with g, and a smaller D allows more in 3. So after each mark its losses are as
//!    good as those of any other future, and each of its marks gains at least as much.

use crate::model::cast::to_u8;

/// Losses from this one up are not told apart, which changes no deficit up to here. A future that reaches
/// this gain is taken to succeed.
pub const LARGE: usize = 10;

/// The number of marks with each loss.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Histogram([u8; LARGE + 1]);

impl Histogram {
    pub fn of(losses: &[u8]) -> Self {
        let mut counts = [0; LARGE + 1];
        for &loss in losses {
            counts[LARGE.min(loss.into())] += 1;
        }
        Self(counts)
    }

    /// Lemma 3. A gain one above the least loss must raise every mark that has that loss, and no larger gain
    /// can raise them far enough.
    pub fn largest_gain(&self) -> usize {
        let least = self.0.iter().position(|&count| count > 0).unwrap_or(LARGE);
        let can_raise_all = usize::from(self.0[least]) <= least + 1;
        if can_raise_all && least < LARGE { least + 1 } else { least }
    }

    /// Lemma 2. The best losses that a mark with this gain can leave.
    pub fn with_mark(mut self, gain: usize) -> Self {
        let mut to_raise = to_u8(gain);
        let mut raised_from_below = 0;
        for count in &mut self.0[..LARGE] {
            let raised = to_raise.min(*count);
            *count = *count - raised + raised_from_below;
            to_raise -= raised;
            raised_from_below = raised;
        }
        self.0[LARGE] += raised_from_below;
        self.0[gain] += 1;
        self
    }

    /// Lemma 4. Whether a mark with this gain, and the greedy future of `later` more, may measure `needed` pairs.
    fn can_reach(self, gain: usize, later: usize, needed: usize) -> bool {
        if gain >= needed || gain >= LARGE {
            return true;
        }
        if later == 0 {
            return false;
        }
        let next = self.with_mark(gain);
        next.can_reach(next.largest_gain(), later - 1, needed - gain)
    }
}

/// The least gain of the next mark with which `marks` marks in all may measure `needed` more pairs, if
/// there is one.
#[cold]
pub fn least_gain(losses: &[u8], marks: usize, needed: u8) -> Option<u8> {
    if needed == 0 {
        return Some(0);
    }
    if losses.len() >= marks {
        return None;
    }
    let later = marks - losses.len() - 1;
    let histogram = Histogram::of(losses);
    let least =
        (0..=histogram.largest_gain()).find(|&gain| histogram.can_reach(gain, later, needed.into()))?;
    Some(to_u8(least))
}
