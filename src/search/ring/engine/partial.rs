//! A partial cover, in the form that gives the wastes after one more mark with three loads a mark.

use super::MAX_MARKS;
use super::vector::{BYTES, Block, Rotations, Vector};
use super::waste::Wastes;
use crate::search::ring::affine::Modular;

/// Room for a vector that starts at any sum of so many residues.
const fn room(residues: usize) -> usize {
    256 * residues + BYTES
}

/// Sets that depend on the modulus alone.
pub struct Tables {
    pub modular: Modular,
    /// The set {0}.
    zero: Rotations<{ room(3) }>,
    /// For the sum of two marks' starts, the marks' midpoints.
    midpoints: Box<[Block; 512]>,
    /// The distances 1 to n / 2.
    half: Block,
}

impl Tables {
    pub fn new(modulus: u8) -> Self {
        let n = usize::from(modulus);
        let is_zero = |byte: usize, bit: usize| u8::from((byte + BYTES * bit).is_multiple_of(n)) << bit;
        let zero = Rotations(std::array::from_fn(|byte| (0..8).map(|bit| is_zero(byte, bit)).sum()));
        let mut midpoints = Box::new([Block::default(); 512]);
        for at in 0..modulus {
            let sum = 2 * usize::from(modulus - at) % n;
            (sum..=2 * n).step_by(n).for_each(|sum| midpoints[sum].insert(at));
        }
        let half = Block::of((1..=modulus / 2).collect());
        Self { modular: Modular::new(modulus), zero, midpoints, half }
    }

    /// Where the rotation of a set by `mark` starts.
    #[inline(always)]
    pub fn start(&self, mark: u8) -> u8 {
        self.modular.modulus() - mark
    }

    /// The set of `residue` alone.
    #[inline(always)]
    pub fn single<V: Vector>(&self, like: V, residue: u8) -> V {
        self.zero.at(like, self.start(residue).into())
    }
}

#[derive(Clone)]
pub struct Partial {
    /// The differences of the marks.
    closed: Rotations<{ room(1) }>,
    marks: Rotations<{ room(2) }>,
    negated: Rotations<{ room(2) }>,
    pub midpoints: Block,
    /// The modulus less each mark, in the order in which they were placed.
    starts: [u8; MAX_MARKS],
}

impl Partial {
    pub const EMPTY: Self = Self {
        closed: Rotations::EMPTY,
        marks: Rotations::EMPTY,
        negated: Rotations::EMPTY,
        midpoints: Block([0; BYTES]),
        starts: [0; MAX_MARKS],
    };

    /// The starts of the marks, of which the caller knows the number.
    #[inline(always)]
    pub fn starts(&self, placed: usize) -> &[u8] {
        &self.starts[..placed]
    }

    /// The rotation at `start` of the differences that there are once `mark` is added.
    #[inline(always)]
    fn closed_with<V: Vector>(&self, like: V, tables: &Tables, mark: u8, start: usize) -> V {
        self.closed.at(like, start)
            | self.marks.at(like, start + usize::from(mark))
            | self.negated.at(like, start + usize::from(tables.start(mark)))
    }

    /// The number of distances that are still open once `mark` is added.
    #[inline(always)]
    pub fn open_with<V: Vector>(&self, like: V, tables: &Tables, mark: u8) -> u8 {
        like.load(&tables.half).without(self.closed_with(like, tables, mark, 0)).store().count()
    }

    #[inline(always)]
    pub fn midpoints_with<V: Vector>(&self, like: V, tables: &Tables, placed: usize, mark: u8) -> V {
        let mut midpoints = like.load(&self.midpoints);
        for &start in self.starts(placed) {
            midpoints = midpoints
                | like.load(&tables.midpoints[usize::from(tables.start(mark)) + usize::from(start)]);
        }
        midpoints
    }

    /// For each residue, counts the marks that are a closed distance away once `mark` is added.
    #[inline(always)]
    pub fn wastes_with<V: Vector>(&self, empty: V, tables: &Tables, placed: usize, mark: u8) -> Wastes {
        Wastes::count(
            empty,
            tables.start(mark),
            self.starts(placed),
            #[inline(always)]
            |start| self.closed_with(empty, tables, mark, start.into()),
        )
    }

    /// Becomes `parent`, which has `placed` marks, with `mark` added. The caller sets the midpoints.
    #[inline(always)]
    pub fn extend<V: Vector>(&mut self, like: V, tables: &Tables, parent: &Self, placed: usize, mark: u8) {
        let (n, start) = (usize::from(tables.modular.modulus()), tables.start(mark));
        let (once, twice) = (n.div_ceil(BYTES) + 1, (2 * n).div_ceil(BYTES) + 1);
        self.closed.fill(
            once,
            #[inline(always)]
            |at| parent.closed_with(like, tables, mark, at),
        );
        self.marks.fill(
            twice,
            #[inline(always)]
            |at| parent.marks.at(like, at) | tables.zero.at(like, at + usize::from(start)),
        );
        self.negated.fill(
            twice,
            #[inline(always)]
            |at| parent.negated.at(like, at) | tables.zero.at(like, at + usize::from(mark)),
        );
        self.starts = parent.starts;
        self.starts[placed] = start;
    }
}
