//! The intervals that have no pair yet.

use crate::model::tolerance::interval::Interval;

const CLOSED: u64 = u64::MAX;

/// An interval is known by its index, so a greater index never ends earlier.
pub struct OpenIntervals {
    highs: Vec<u64>,
    /// A binary tree with its root at 1. A node has the least lower end of the open intervals beneath it.
    lows: Vec<u64>,
    first_leaf: usize,
}

impl OpenIntervals {
    pub fn new(intervals: &[Interval]) -> Self {
        // The spare leaf stands for a distance above all intervals.
        let first_leaf = (intervals.len() + 1).next_power_of_two();
        let mut lows = vec![CLOSED; 2 * first_leaf];
        for (index, interval) in intervals.iter().enumerate() {
            lows[first_leaf + index] = interval.low;
        }
        for node in (1..first_leaf).rev() {
            lows[node] = lows[2 * node].min(lows[2 * node + 1]);
        }
        Self { highs: intervals.iter().map(|interval| interval.high).collect(), lows, first_leaf }
    }

    pub fn close(&mut self, index: usize) {
        let mut node = self.first_leaf + index;
        self.lows[node] = CLOSED;
        while node > 1 {
            node /= 2;
            self.lows[node] = self.lows[2 * node].min(self.lows[2 * node + 1]);
        }
    }

    /// The open interval that ends last.
    pub fn last(&self) -> Option<usize> {
        if self.lows[1] == CLOSED {
            return None;
        }
        let mut node = 1;
        while node < self.first_leaf {
            node = 2 * node + usize::from(self.lows[2 * node + 1] != CLOSED);
        }
        Some(node - self.first_leaf)
    }

    /// Of the open intervals that contain the distance, the one that ends first.
    pub fn containing(&self, distance: u64) -> Option<usize> {
        let mut node = self.first_leaf + self.highs.partition_point(|&high| high < distance);
        while self.lows[node] > distance {
            // On to the largest subtree that begins where this one ends.
            node += 1;
            node >>= node.trailing_zeros();
            if node == 1 {
                return None;
            }
        }
        while node < self.first_leaf {
            node = 2 * node + usize::from(self.lows[2 * node] > distance);
        }
        Some(node - self.first_leaf)
    }
}
