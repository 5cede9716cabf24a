//! How much the next mark must gain, judged from the losses alone.
//!
//! A mark that gains g has the loss g, raises at most g other losses by one, and may leave none below
//! g. The best future therefore always takes the largest gain allowed and raises the least losses: any
//! other leaves, for every n, no larger a sum of the n least losses, and so allows no larger gains.

use super::board::Node;
use crate::search::simd::bytes::Simd;

/// Losses from this one up are not told apart, and a future that gets there is not judged.
const LARGE: usize = 10;
const COUNT_BITS: usize = 5;
const CACHE_BITS: u32 = 12;

/// The number of marks with each loss.
#[derive(Clone, Copy)]
struct Histogram([u8; LARGE + 1]);

impl Histogram {
    fn of(losses: &[u8]) -> Self {
        let mut counts = [0; LARGE + 1];
        losses.iter().for_each(|&loss| counts[LARGE.min(loss.into())] += 1);
        Self(counts)
    }

    /// A gain above the least loss must raise every mark that has that loss.
    fn largest_gain(&self) -> usize {
        let least = self.0.iter().position(|&count| count > 0).unwrap_or(LARGE);
        LARGE.min(least + usize::from(usize::from(self.0[least]) <= least + 1))
    }

    fn with_mark(mut self, gain: usize) -> Self {
        let (mut to_raise, mut arriving) = (gain as u8, 0);
        for count in &mut self.0[..LARGE] {
            let raised = to_raise.min(*count);
            *count = *count - raised + arriving;
            (to_raise, arriving) = (to_raise - raised, raised);
        }
        self.0[LARGE] += arriving;
        self.0[gain] += 1;
        self
    }

    /// Whether a mark with this gain and `left` more can measure `needed` pairs.
    fn can_reach(self, gain: usize, left: usize, needed: usize) -> bool {
        if gain >= needed.min(LARGE) {
            return true;
        }
        let next = self.with_mark(gain);
        left > 0 && next.can_reach(next.largest_gain(), left - 1, needed - gain)
    }
}

pub struct Lookahead {
    marks: usize,
    /// A search meets the same few histograms over and over. A key holds the pairs needed, the number of
    /// marks, and how many lie below each loss. None is 0, since some mark is placed.
    cache: Box<[(u64, Option<u8>); 1 << CACHE_BITS]>,
}

impl Lookahead {
    /// For rulers of at most `marks` marks.
    pub fn new(marks: usize) -> Self {
        debug_assert!(marks < 1 << COUNT_BITS);
        Self { marks, cache: Box::new([(0, None); _]) }
    }

    /// [`least_gain`], cached.
    #[inline(always)]
    pub fn least_gain(&mut self, simd: impl Simd, node: &Node) -> Option<u8> {
        let mut key = u64::from(node.needed) << COUNT_BITS | node.marks as u64;
        for bound in 1..=LARGE as u8 {
            key = key << COUNT_BITS | u64::from(node.losses_below(simd, bound).count_ones());
        }
        let hash = key.wrapping_mul(0x9E37_79B9_7F4A_7C15) >> (u64::BITS - CACHE_BITS);
        let entry = &mut self.cache[hash as usize];
        if entry.0 != key {
            *entry = (key, least_gain(&node.losses[..node.marks], self.marks, node.needed));
        }
        entry.1
    }
}

/// The least gain of the next mark with which `marks` marks in all may measure `needed` more pairs, if
/// there is one.
#[cold]
pub fn least_gain(losses: &[u8], marks: usize, needed: u8) -> Option<u8> {
    if needed == 0 {
        return Some(0);
    }
    let (histogram, later) = (Histogram::of(losses), marks.checked_sub(losses.len() + 1)?);
    let gains = (0..=histogram.largest_gain()).rev();
    gains.take_while(|&gain| histogram.can_reach(gain, later, needed.into())).last().map(|gain| gain as u8)
}
