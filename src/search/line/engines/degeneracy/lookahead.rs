//! The least gain of the next mark, cached.

use super::board::Node;
use crate::model::cast::to_u8;
use crate::search::line::problem::filter::GOLDEN_RATIO;
use crate::search::losses::{LARGE, least_gain};
use crate::search::simd::bytes::Simd;

/// A number of marks fits in this many bits.
const COUNT_BITS: usize = 5;
const CACHE_BITS: u32 = 12;

#[derive(Clone, Copy)]
struct CacheEntry {
    /// The pairs needed, the number of marks, and how many lie below each loss. Some mark is placed, so only
    /// an unused entry has the key 0.
    key: u64,
    least_gain: Option<u8>,
}

pub struct Lookahead {
    marks: usize,
    /// A search meets the same few histograms over and over.
    cache: Box<[CacheEntry; 1 << CACHE_BITS]>,
}

impl Lookahead {
    /// For rulers of at most `marks` marks.
    pub fn new(marks: usize) -> Self {
        debug_assert!(marks < 1 << COUNT_BITS);
        Self { marks, cache: Box::new([CacheEntry { key: 0, least_gain: None }; _]) }
    }

    /// [`least_gain`], cached.
    #[inline(always)]
    pub fn least_gain(&mut self, simd: impl Simd, node: &Node) -> Option<u8> {
        let mut key = u64::from(node.needed) << COUNT_BITS | node.marks as u64;
        for bound in 1..=to_u8(LARGE) {
            key = key << COUNT_BITS | u64::from(node.losses_below(simd, bound).count_ones());
        }
        // Fibonacci hashing.
        let hash = key.wrapping_mul(GOLDEN_RATIO) >> (u64::BITS - CACHE_BITS);
        let entry = &mut self.cache[hash as usize];
        if entry.key != key {
            let least_gain = least_gain(&node.losses[..node.marks], self.marks, node.needed);
            *entry = CacheEntry { key, least_gain };
        }
        entry.least_gain
    }
}
