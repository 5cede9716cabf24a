//! Marks at real positions, and the rules on where they may lie.

use crate::search::tolerant::instance::Instance;

/// A layout has fewer marks than this, so that an index fits a byte.
pub const ROOM_FOR_MARKS: usize = 256;

/// The indices of two marks.
#[derive(Clone, Copy, Default)]
pub struct Pair {
    pub left: u8,
    pub right: u8,
}

/// Marks with the pairs that are matched to the targets. All but the positions follows from them and the weights.
#[derive(Clone, Default)]
pub struct Layout {
    /// Ascending from 0.
    pub positions: Vec<f64>,
    /// For each target. One without a pair is *open*.
    pub pairs: Vec<Option<Pair>>,
    /// The sum of the pairs' scores, each times the weight of its target.
    pub score: f32,
}

impl Layout {
    #[inline(always)]
    pub fn distance(&self, pair: Pair) -> f64 {
        self.positions[usize::from(pair.right)] - self.positions[usize::from(pair.left)]
    }

    pub fn length(&self) -> f64 {
        self.positions[self.positions.len() - 1]
    }

    pub fn open(&self) -> usize {
        self.pairs.iter().filter(|pair| pair.is_none()).count()
    }
}

pub struct Rules {
    /// The positions that stay as they are: none, or 0 and the kept marks.
    pub pins: Vec<f64>,
    pub limit: f64,
    pub min_gap: f64,
}

impl Rules {
    pub fn of(instance: &Instance) -> Self {
        let mut pins: Vec<f64> = instance.keep.iter().map(|&kept| kept as f64).collect();
        if !pins.is_empty() {
            pins.insert(0, 0.0);
        }
        let limit = instance.max_length.map_or(f64::INFINITY, |limit| limit as f64);
        Self { pins, limit, min_gap: instance.min_gap as f64 }
    }

    /// Of two marks at a pin, only the first is held by it.
    #[inline(always)]
    pub fn is_pinned(&self, positions: &[f64], mark: usize) -> bool {
        self.pins.contains(&positions[mark]) && (mark == 0 || positions[mark - 1] != positions[mark])
    }

    /// Sorts the marks, and pushes them apart and within the limit as far as the pins allow.
    pub fn enforce(&self, positions: &mut [f64]) {
        positions.sort_unstable_by(f64::total_cmp);
        let origin = if self.pins.is_empty() { positions[0] } else { 0.0 };
        for position in positions.iter_mut() {
            *position = if *position > origin { *position - origin } else { 0.0 };
        }
        let mut pinned = [false; ROOM_FOR_MARKS];
        for (mark, is_pinned) in pinned[..positions.len()].iter_mut().enumerate() {
            *is_pinned = self.is_pinned(positions, mark);
        }
        for mark in 1..positions.len() {
            if !pinned[mark] {
                positions[mark] = positions[mark].max(positions[mark - 1] + self.min_gap);
            }
        }
        let mut highest = self.limit;
        for mark in (1..positions.len()).rev() {
            if !pinned[mark] {
                positions[mark] = positions[mark].min(highest);
            }
            highest = (positions[mark] - self.min_gap).max(0.0);
        }
        // Between pins that leave too little room, marks have been pushed past each other.
        if !positions.is_sorted() {
            positions.sort_unstable_by(f64::total_cmp);
        }
    }
}
