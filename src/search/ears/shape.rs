//! The sizes of paths and ears, packed into words. The size of either is the number of its lengths.

use super::graph::Block;
use super::signed::{MAX_LENGTHS, ascending};

/// The longest ear of all. The last one has no more lengths than the ruler has marks.
pub const LONGEST_EAR: usize = 30;
/// The longest ear that another follows. With at most [`LONGEST_EAR`] marks, the first two ears have 31
/// lengths at most, and the second has at least half as many as the first. A later ear and the next have
/// 29 at most, and the next cuts it into three at most.
pub const LONGEST_INNER_EAR: usize = 21;

/// A set of sizes, up to [`LONGEST_EAR`].
#[derive(Clone, Copy, Default)]
pub struct Sizes(u32);

impl Sizes {
    /// Both ends are included. It is empty if `least` is the greater.
    pub fn between(least: usize, most: usize) -> Self {
        Self((2 << most) - 1).at_least(least)
    }

    pub fn at_least(self, least: usize) -> Self {
        Self(self.0 >> least << least)
    }

    pub fn insert(&mut self, size: usize) {
        self.0 |= 1 << size;
    }

    pub fn insert_all(&mut self, other: Self) {
        self.0 |= other.0;
    }

    pub fn contains(self, size: usize) -> bool {
        self.0 >> size & 1 == 1
    }

    pub fn is_empty(self) -> bool {
        self.0 == 0
    }

    pub fn len(self) -> usize {
        self.0.count_ones() as usize
    }

    pub fn ascending(self) -> impl Iterator<Item = usize> {
        ascending(u64::from(self.0))
    }
}

/// How many paths have each size. Each count is a field of bits, and those of longer paths lie higher.
#[derive(Clone, Copy, Default, PartialEq, Eq, Hash)]
pub struct Shape(u128);

/// So many paths have this size.
#[derive(Clone, Copy)]
pub struct PathCount {
    pub size: usize,
    pub count: usize,
}

/// By size: where the field starts. Each is wide enough for all lengths to lie on paths of its size.
const FIELD_STARTS: [u32; LONGEST_EAR + 2] = {
    let mut starts = [0; LONGEST_EAR + 2];
    let mut size = 1;
    while size <= LONGEST_EAR {
        let width = (MAX_LENGTHS / size).ilog2() + 1;
        starts[size + 1] = starts[size] + width;
        size += 1;
    }
    starts
};

/// By size: the shape of one such path. A path without lengths is none.
const ONE_PATH: [u128; LONGEST_EAR + 1] = {
    let mut shapes = [0; LONGEST_EAR + 1];
    let mut size = 1;
    while size <= LONGEST_EAR {
        shapes[size] = 1 << FIELD_STARTS[size];
        size += 1;
    }
    shapes
};

impl Shape {
    pub fn with_path(self, size: usize) -> Self {
        Self(self.0 + ONE_PATH[size])
    }

    /// With a path of `size` lengths cut after `before` of them. A cut after none changes nothing.
    pub fn cut(self, size: usize, before: usize) -> Self {
        Self(self.0 - ONE_PATH[size]).with_path(before).with_path(size - before)
    }

    /// The size of the longest path, or 0.
    pub fn longest(self) -> usize {
        ONE_PATH[1..].partition_point(|&one_path| one_path <= self.0)
    }

    /// The sizes that occur, ascending, with their counts.
    pub fn counts(self) -> Vec<PathCount> {
        let mut counts = Vec::new();
        for size in 1..=self.longest() {
            let up_to_size = self.0 & ((1 << FIELD_STARTS[size + 1]) - 1);
            let count = (up_to_size >> FIELD_STARTS[size]) as usize;
            if count > 0 {
                counts.push(PathCount { size, count });
            }
        }
        counts
    }
}

/// The sizes of a block's paths, in order. Each length has a bit, which is set for the first of a path.
#[derive(Clone, Copy, Default, PartialEq, Eq, Hash)]
pub struct Outline(u64);

impl Outline {
    pub fn of(block: &Block) -> Self {
        let mut bits = 0;
        for path in &block.paths {
            bits = (bits << 1 | 1) << (path.size() - 1);
        }
        Self(bits)
    }
}
