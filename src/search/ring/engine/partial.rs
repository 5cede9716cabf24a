//! A partial cover, in the form that gives the wastes after one more mark with three loads a mark.
//!
//! The *start* of a mark is the modulus less the mark: the byte of a [`Rotations`] at which the set appears
//! moved up by that mark.

use super::MAX_MARKS;
use super::sets::{Rotations, Set};
use super::waste::Wastes;
use crate::search::ring::affine::Modular;
use crate::search::simd::bytes::{LANES, Simd, count_ones};

/// The values of a byte. A table with an entry for each needs no check of its index.
const BYTE_VALUES: usize = 256;

/// Room for a vector that starts at any sum of so many residues.
const fn room(residues: usize) -> usize {
    BYTE_VALUES * residues + LANES
}

/// Sets that depend on the modulus alone.
pub struct Tables {
    pub arithmetic: Modular,
    /// The set {0}.
    zero: Rotations<{ room(3) }>,
    /// For the sum of two marks' starts, the marks' midpoints.
    midpoints: Box<[Set; 2 * BYTE_VALUES]>,
    /// The distances 1 to n / 2.
    distances: Set,
}

impl Tables {
    pub fn new(modulus: u8) -> Self {
        let n = usize::from(modulus);
        let mut midpoints = Box::new([Set::EMPTY; 2 * BYTE_VALUES]);
        for midpoint in 0..modulus {
            let least_sum = 2 * usize::from(modulus - midpoint) % n;
            for sum in (least_sum..=2 * n).step_by(n) {
                midpoints[sum].insert(midpoint);
            }
        }
        Self {
            arithmetic: Modular::new(modulus),
            zero: Rotations::of_zero(modulus),
            midpoints,
            distances: Set::of((1..=modulus / 2).collect()),
        }
    }

    #[inline(always)]
    pub fn start_of(&self, mark: u8) -> u8 {
        self.arithmetic.modulus() - mark
    }

    pub fn mark_of(&self, start: u8) -> u8 {
        self.arithmetic.modulus() - start
    }

    /// The set of `residue` alone.
    #[inline(always)]
    pub fn single<S: Simd>(&self, simd: S, residue: u8) -> S::Vector {
        self.zero.at(simd, self.start_of(residue).into())
    }
}

/// It does not keep the number of its marks: the callers pass that as `placed`.
#[derive(Clone)]
pub struct Partial {
    /// The differences of the marks.
    closed: Rotations<{ room(1) }>,
    marks: Rotations<{ room(2) }>,
    negated: Rotations<{ room(2) }>,
    /// The residues that lie halfway between two marks.
    pub midpoints: Set,
    /// Those of the marks, in the order in which they were placed.
    starts: [u8; BYTE_VALUES],
}

impl Partial {
    pub const EMPTY: Self = Self {
        closed: Rotations::EMPTY,
        marks: Rotations::EMPTY,
        negated: Rotations::EMPTY,
        midpoints: Set::EMPTY,
        starts: [0; BYTE_VALUES],
    };

    #[inline(always)]
    pub fn starts(&self, placed: usize) -> &[u8] {
        &self.starts[..placed]
    }

    /// The rotation at `start` of the differences that there are once `mark` is added.
    #[inline(always)]
    fn closed_with<S: Simd>(&self, simd: S, tables: &Tables, mark: u8, start: usize) -> S::Vector {
        self.closed.at(simd, start)
            | self.marks.at(simd, start + usize::from(mark))
            | self.negated.at(simd, start + usize::from(tables.start_of(mark)))
    }

    /// The number of distances that are still open once `mark` is added.
    #[inline(always)]
    pub fn open_with<S: Simd>(&self, simd: S, tables: &Tables, mark: u8) -> u8 {
        let open = tables.distances.load(simd) & !self.closed_with(simd, tables, mark, 0);
        count_ones(&simd.store(open))
    }

    #[inline(always)]
    pub fn midpoints_with<S: Simd>(&self, simd: S, tables: &Tables, placed: usize, mark: u8) -> S::Vector {
        let mut midpoints = self.midpoints.load(simd);
        for &start in self.starts(placed) {
            let sum = usize::from(tables.start_of(mark)) + usize::from(start);
            midpoints = midpoints | tables.midpoints[sum].load(simd);
        }
        midpoints
    }

    /// For each residue, counts the marks that are a closed distance away once `mark` is added.
    #[inline(always)]
    pub fn wastes_with<S: Simd>(&self, simd: S, tables: &Tables, placed: usize, mark: u8) -> Wastes {
        Wastes::count(
            simd,
            tables.start_of(mark),
            self.starts(placed),
            #[inline(always)]
            |start| self.closed_with(simd, tables, mark, start.into()),
        )
    }

    /// Becomes `parent`, which has `placed` marks, with `mark` added. The caller sets the midpoints.
    #[inline(always)]
    pub fn extend<S: Simd>(&mut self, simd: S, tables: &Tables, parent: &Self, placed: usize, mark: u8) {
        let n = usize::from(tables.arithmetic.modulus());
        let start = tables.start_of(mark);
        // The blocks that a load may touch if it starts at one residue, or at the sum of two.
        let one_lap = n.div_ceil(LANES) + 1;
        let two_laps = (2 * n).div_ceil(LANES) + 1;
        self.closed.fill(
            simd,
            one_lap,
            #[inline(always)]
            |at| parent.closed_with(simd, tables, mark, at),
        );
        self.marks.fill(
            simd,
            two_laps,
            #[inline(always)]
            |at| parent.marks.at(simd, at) | tables.zero.at(simd, at + usize::from(start)),
        );
        self.negated.fill(
            simd,
            two_laps,
            #[inline(always)]
            |at| parent.negated.at(simd, at) | tables.zero.at(simd, at + usize::from(mark)),
        );
        // Only kept marks make a partial cover so large that one vector does not hold its starts.
        if placed <= MAX_MARKS {
            self.starts[..MAX_MARKS].copy_from_slice(&parent.starts[..MAX_MARKS]);
        } else {
            self.starts = parent.starts;
        }
        self.starts[placed] = start;
    }
}
