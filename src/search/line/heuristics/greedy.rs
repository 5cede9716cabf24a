//! A first ruler under any rules: take the longest open length, and add the mark that measures it
//! along with the most others.

use std::collections::BTreeSet;

use super::Witnesses;
use crate::search::line::space::instance::Instance;
use crate::search::line::space::needs::Needs;

/// Up to this many marks every position for a length is weighed; after that, only the first two.
const THOROUGH_MARKS: usize = 100;
/// Past this many marks, lengths that a new mark measures by chance go unnoticed.
const WATCHFUL_MARKS: usize = 1_200;
/// Bounds the time where the rules leave little room.
const MAX_TRIES: usize = 2_000_000;

struct Greedy<'a> {
    instance: &'a Instance,
    sorted: BTreeSet<i64>,
    /// In the order in which they were placed.
    marks: Vec<i64>,
    extent: (i64, i64),
    pairs: Vec<(i64, i64)>,
    tries: usize,
}

/// A ruler, ascending from 0, unless the rules leave too little room for this method.
pub fn build(instance: &Instance) -> Option<(Vec<i64>, Witnesses)> {
    let mut greedy = Greedy {
        instance,
        sorted: BTreeSet::new(),
        marks: Vec::new(),
        extent: (0, 0),
        pairs: Vec::new(),
        tries: 0,
    };
    let mut needs = Needs::new(instance);
    instance.root(instance.limit).into_iter().for_each(|mark| greedy.place_watchfully(mark, &mut needs));
    for (index, &length) in instance.lengths.iter().enumerate().rev() {
        while needs.remaining[index] > 0 && greedy.marks.len() < WATCHFUL_MARKS {
            let at = greedy.best_partner(length, &needs).or_else(|| greedy.start_of_new_pair(length))?;
            greedy.place_watchfully(at, &mut needs);
        }
        if needs.remaining[index] > 0 {
            greedy.measure_blindly(length, instance.demand(index) as usize)?;
        }
    }
    let first = greedy.extent.0;
    let on_grid = |mark: i64| (mark - first) as u64 * instance.unit;
    let witnesses = greedy.pairs.iter().map(|&(left, right)| (on_grid(left), on_grid(right))).collect();
    Some((greedy.sorted.iter().map(|mark| mark - first).collect(), witnesses))
}

impl Greedy<'_> {
    fn has_room(&self, at: i64) -> bool {
        let ((low, high), gap) = (self.instance.window(self.extent, self.instance.limit), self.instance.gap);
        (low..=high).contains(&at) && self.sorted.range(at - gap + 1..at + gap).next().is_none()
    }

    fn place(&mut self, at: i64) {
        self.sorted.insert(at);
        self.marks.push(at);
        self.extent = (self.extent.0.min(at), self.extent.1.max(at));
    }

    fn place_watchfully(&mut self, at: i64, needs: &mut Needs) {
        needs.add(at, |mark, _, _| self.pairs.push((mark.min(at), mark.max(at))));
        self.place(at);
    }

    fn best_partner(&self, length: i64, needs: &Needs) -> Option<i64> {
        let partners =
            self.marks.iter().flat_map(|mark| [mark + length, mark - length]).filter(|&at| self.has_room(at));
        let overhang = |at: i64| (self.extent.0 - at).max(at - self.extent.1).max(0);
        let weighed = if self.marks.len() <= THOROUGH_MARKS { usize::MAX } else { 2 };
        partners.take(weighed).min_by_key(|&at| (std::cmp::Reverse(needs.gain(at)), overhang(at)))
    }

    /// A pair that floats can slide left until one of its marks rests against another.
    fn start_of_new_pair(&self, length: i64) -> Option<i64> {
        let mut resting =
            self.marks.iter().map(|mark| mark + self.instance.gap).flat_map(|at| [at, at - length]);
        let fits = |at: i64| self.has_room(at) && self.has_room(at + length);
        resting.find(|&at| {
            fits(at) && self.extent.1.max(at + length) - self.extent.0.min(at) <= self.instance.limit
        })
    }

    fn measure_blindly(&mut self, length: i64, pairs: usize) -> Option<()> {
        let (mut lefts, mut is_chained) = (BTreeSet::new(), false);
        for turn in 0.. {
            // The first marks serve most lengths. The last always has room after it, unless there is a limit.
            let anchor = if turn % 2 == 0 { *self.marks.get(turn / 2)? } else { self.extent.1 };
            for at in [anchor + length, anchor - length] {
                let is_mark = self.sorted.contains(&at);
                if (is_mark || self.has_room(at)) && lefts.insert(anchor.min(at)) {
                    self.pairs.push((anchor.min(at), anchor.max(at)));
                    if !is_mark {
                        self.place(at);
                    }
                    // Two pairs that share a mark fall together, so a robust ruler needs one more.
                    is_chained |=
                        [-length, length].iter().any(|shift| lefts.contains(&(anchor.min(at) + shift)));
                    if lefts.len() >= pairs + usize::from(self.instance.robust && is_chained) {
                        return Some(());
                    }
                }
            }
            self.tries += 1;
            if self.tries > MAX_TRIES {
                break;
            }
        }
        None
    }
}
