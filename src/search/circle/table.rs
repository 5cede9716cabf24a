//! A number for each position or distance on a circle, of which most are 0.

use rustc_hash::FxHashMap;

use crate::model::cast::to_usize;

/// Up to this size of the circle, a plain table stays in the processor's cache.
const MAX_PLAIN_SIZE: i64 = 1 << 18;

pub enum Table {
    Plain(Vec<u32>),
    Hashed(FxHashMap<i64, u32>),
}

impl Table {
    pub fn new(size: i64) -> Self {
        if size <= MAX_PLAIN_SIZE { Self::Plain(vec![0; to_usize(size)]) } else { Self::hashed() }
    }

    pub fn hashed() -> Self {
        Self::Hashed(FxHashMap::default())
    }

    #[inline(always)]
    pub fn get(&self, key: i64) -> u32 {
        match self {
            Self::Plain(values) => values[to_usize(key)],
            Self::Hashed(values) => values.get(&key).copied().unwrap_or(0),
        }
    }

    #[inline(always)]
    pub fn entry(&mut self, key: i64) -> &mut u32 {
        match self {
            Self::Plain(values) => &mut values[to_usize(key)],
            Self::Hashed(values) => values.entry(key).or_default(),
        }
    }

    /// `keys` must include all that have a number.
    #[inline(always)]
    pub fn clear(&mut self, keys: impl Iterator<Item = i64>) {
        match self {
            Self::Plain(values) => keys.for_each(|key| values[to_usize(key)] = 0),
            Self::Hashed(values) => values.clear(),
        }
    }
}
