//! Singer sets: for a prime power q, q + 1 marks modulo q² + q + 1 with every difference exactly once.

use fastrand::Rng;

use super::field::{Field, prime_of};
use super::{is_coprime, sorted_set};
use crate::model::cast::{to_u32, to_usize};

pub fn modulus_of(order: i64) -> i64 {
    order * order + order + 1
}

/// The orders for which there is a Singer set, up to `greatest`.
pub fn orders(greatest: i64) -> impl DoubleEndedIterator<Item = i64> {
    (2..=greatest).filter(|&order| prime_of(to_usize(order)).is_some())
}

#[derive(Clone, Debug)]
pub struct Singer {
    /// Ascending.
    pub marks: Vec<i64>,
    pub modulus: i64,
    prime: i64,
}

/// Some marks in a row around the circle.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub struct Arc {
    pub span: i64,
    /// The index of the first of them.
    pub first: usize,
}

impl Singer {
    /// `None` unless `order` is a prime power.
    pub fn new(order: i64) -> Option<Self> {
        let field = Field::new(to_usize(order))?;
        let modulus = modulus_of(order);
        // A fair share of all recurrences will do. The seed is fixed, so the set depends on the order alone.
        let mut random = Rng::with_seed(0);
        loop {
            let a = random.u32(0..to_u32(order)) as usize;
            let b = random.u32(0..to_u32(order)) as usize;
            let c = random.u32(1..to_u32(order)) as usize;
            if let Some(marks) = zeros(&field, [a, b, c], modulus) {
                return Some(Self { marks, modulus, prime: field.prime as i64 });
            }
        }
    }

    /// The set times a number that is coprime to the modulus, which is a Singer set too.
    pub fn times(&self, multiplier: i64) -> Self {
        Self { marks: sorted_set(self.marks.iter().map(|mark| mark * multiplier % self.modulus)), ..*self }
    }

    /// The set times each multiplier, but for those that only turn or mirror an earlier one.
    pub fn multiples(&self) -> impl Iterator<Item = Self> {
        let mut is_seen = vec![false; to_usize(self.modulus)];
        (1..self.modulus).filter_map(move |multiplier| {
            if is_seen[to_usize(multiplier)] || !is_coprime(multiplier, self.modulus) {
                return None;
            }
            // Multiplying by the prime turns the set.
            let mut alike = multiplier;
            while !is_seen[to_usize(alike)] {
                is_seen[to_usize(alike)] = true;
                is_seen[to_usize(self.modulus - alike)] = true;
                alike = alike * self.prime % self.modulus;
            }
            Some(self.times(multiplier))
        })
    }

    /// The shortest arc with `count` marks. Of equals, the first.
    pub fn tightest(&self, count: usize) -> Arc {
        let arcs = (0..self.marks.len())
            .map(|first| Arc { span: self.unrolled(first + count - 1) - self.marks[first], first });
        arcs.min().expect("a Singer set has marks")
    }

    /// The marks, turned so that the one with the index `first` lies at 0.
    pub fn starting_at(&self, first: usize) -> Vec<i64> {
        (first..first + self.marks.len()).map(|index| self.unrolled(index) - self.marks[first]).collect()
    }

    /// A mark on the first or second lap.
    fn unrolled(&self, index: usize) -> i64 {
        let size = self.marks.len();
        if index < size { self.marks[index] } else { self.marks[index - size] + self.modulus }
    }
}

/// The zeros of the recurrence s(n + 3) = a·s(n + 2) + b·s(n + 1) + c·s(n) from 0, 0, 1, if its states
/// run through all `modulus` points of the projective plane. They are then a line of that plane.
fn zeros(field: &Field, factors: [usize; 3], modulus: i64) -> Option<Vec<i64>> {
    // Each factor becomes a table of its products.
    let row = |factor| (0..field.order).map(|value| field.multiply(factor, value)).collect::<Vec<_>>();
    let [a, b, c] = factors.map(row);
    let next = |[x, y, z]: [usize; 3]| field.add(field.add(c[x], b[y]), a[z]);
    // A root of the cubic would be a fixed point. Testing for one is far quicker than a run.
    let is_root = |x| {
        let square = field.multiply(x, x);
        next([1, x, square]) == field.multiply(x, square)
    };
    if (1..field.order).any(is_root) {
        return None;
    }
    let mut state = [0, 0, 1];
    let mut marks = Vec::new();
    for index in 0..modulus {
        if state[0] == 0 {
            // A multiple of the first state is the same point, so the recurrence has come round too early.
            if index > 0 && state[1] == 0 {
                return None;
            }
            marks.push(index);
        }
        state = [state[1], state[2], next(state)];
    }
    Some(marks)
}
