//! A problem on a circle, in the form that the search uses. Positions run from 0 to one less than its size.

use super::table::Table;
use crate::model::cast::to_u32;
use crate::model::problem::Problem;
use crate::model::ruler::gcd;

pub struct Instance {
    pub size: i64,
    /// The distinct arcs up to half the circle, ascending. An arc's index here is its *number*. The number 0 is no
    /// arc, and stands for every distance that is not asked for.
    pub arcs: Vec<i64>,
    /// By number: the pairs of marks that the arc needs.
    pub pairs: Vec<u32>,
    /// The marks that every returned ruler has, ascending: the kept ones, or else 0.
    pub pinned: Vec<i64>,
    /// The number of each arc, both ways round.
    numbers: Table,
}

impl Instance {
    pub fn new(problem: &Problem) -> Self {
        let size = problem.modulus.expect("only a problem on a circle is searched so") as i64;
        let mut pinned: Vec<i64> = problem.keep.iter().map(|&mark| mark as i64).collect();
        if pinned.is_empty() {
            pinned.push(0);
        }
        let mut instance = Self { size, arcs: vec![0], pairs: vec![0], pinned, numbers: Table::new(size) };
        for (arc, pairs) in problem.arcs() {
            let number = to_u32(instance.arcs.len());
            *instance.numbers.entry(arc as i64) = number;
            *instance.numbers.entry(size - arc as i64) = number;
            instance.arcs.push(arc as i64);
            instance.pairs.push(pairs);
        }
        instance
    }

    /// Whether any set of marks can be turned until it has the pinned ones.
    pub fn turns_freely(&self) -> bool {
        self.pinned.len() == 1
    }

    pub fn numbers(&self) -> std::ops::Range<usize> {
        1..self.arcs.len()
    }

    pub fn total_pairs(&self) -> u32 {
        self.pairs.iter().sum()
    }

    /// The number of the arc between two positions.
    #[inline(always)]
    pub fn number(&self, one: i64, other: i64) -> usize {
        self.numbers.get((one - other).abs()) as usize
    }

    /// The position for a value that is less than one turn outside the circle.
    #[inline(always)]
    pub fn wrap(&self, value: i64) -> i64 {
        value + self.size * i64::from(value < 0) - self.size * i64::from(value >= self.size)
    }

    /// The two positions that lie `arc` from `at`, or the one if it is half the circle.
    #[inline(always)]
    pub fn ends(&self, at: i64, arc: i64) -> impl Iterator<Item = i64> + use<> {
        [self.wrap(at + arc), self.wrap(at - arc)].into_iter().take(if self.is_half(arc) { 1 } else { 2 })
    }

    #[inline(always)]
    pub fn is_half(&self, arc: i64) -> bool {
        2 * arc == self.size
    }

    /// After how many steps of this arc a walk is back at its start.
    pub fn period(&self, arc: i64) -> u64 {
        self.size as u64 / gcd(self.size as u64, arc as u64)
    }

    /// By number: the pairs that each arc needs beside those among the pinned marks.
    pub fn unpinned_pairs(&self) -> Vec<u32> {
        let mut pairs = self.pairs.clone();
        for (index, &mark) in self.pinned.iter().enumerate() {
            for &earlier in &self.pinned[..index] {
                let lacking = &mut pairs[self.number(mark, earlier)];
                *lacking = lacking.saturating_sub(1);
            }
        }
        pairs
    }
}

pub fn pairs_among(marks: usize) -> u64 {
    marks as u64 * (marks as u64).saturating_sub(1) / 2
}
