//! Finds the ears of one size that a partial ruler offers: paths of open lengths from a mark to a mark.

use super::partial::{Partial, Setting};
use super::rank::mix;
use super::slots::{Step, count_paths, slot_of};
use super::sums::{Filter, Table, fitted};
use crate::search::line::problem::instance::pairs_among;

/// The most steps in an ear.
pub const MAX_EAR: usize = 9;
/// A look-up that a filter rejects takes a third of a step.
const PROBES_PER_STEP: usize = 3;
/// A chance hit costs a pass over the marks, so the filter of their distances is kept very sparse.
const FILTER_BITS_PER_PAIR: usize = 256;
const MAX_FILTER_BITS: usize = 1 << 22;
/// Going by sums starts with a list of all sums of two.
const MAX_SUMMED_SLOTS: usize = 128;
/// Part of a search is worth its steps if it should find this many.
const MIN_EXPECTED_EARS: f64 = 0.5;

/// The order of its steps is still free.
#[derive(Clone, Copy)]
pub struct Ear {
    pub from: i64,
    pub steps: [Step; MAX_EAR],
}

#[derive(Default)]
pub struct Finder {
    pub found: Vec<Ear>,
    pool: Vec<Step>,
    distances: Filter,
}

impl Finder {
    /// Lists up to about `most` ears of `size` steps, within about `budget`. Returns the steps taken.
    pub fn find(&mut self, ruler: &Partial, size: usize, setting: &Setting, most: usize, budget: u64) -> u64 {
        self.found.clear();
        let short = &setting.tables[0];
        if short.sizes.contains(&size) {
            for (from, sum) in ruler.ears.iter().filter(|&&(_, sum)| setting.size_of(sum) == size).take(most)
            {
                self.push(*from, &sum[..size], &[]);
            }
            // Closed ears are not inherited. They could hang from any mark, and the last is clear of zones.
            let closed = short.near(0);
            for sum in closed.iter().filter_map(|&sum| fitted(sum, 0, setting.slots, &ruler.open)).take(most)
            {
                if setting.size_of(sum) == size {
                    self.push(ruler.extent().1, &sum[..size], &[]);
                }
            }
            return (4 + ruler.ears.len() + closed.len()) as u64;
        }
        let table = setting.tables.iter().rfind(|table| *table.sizes.end() <= size).unwrap_or(short);
        let Some(Plan { is_by_pairs, is_whole }) = Plan::new(ruler, size, setting, table, budget) else {
            return 8;
        };
        self.pool.clear();
        self.pool.extend(ruler.open_steps());
        if !is_whole {
            // Another pass should see another part.
            let skipped =
                mix(setting.seed ^ ruler.fingerprint.key()) % (1 + (self.pool.len() - size) as u64 / 4);
            self.pool.truncate(self.pool.len() - skipped as usize);
        }
        let steps = if is_by_pairs {
            self.by_pairs(ruler, size, setting, table, most, budget)
        } else {
            self.by_sums(ruler, size, setting, most, budget)
        };
        steps + 20 + ruler.open.len() as u64 / 4
    }

    fn push(&mut self, from: i64, head: &[Step], tail: &[Step]) {
        let mut steps = [0; MAX_EAR];
        steps.iter_mut().zip(head.iter().chain(tail)).for_each(|(place, &step)| *place = step);
        self.found.push(Ear { from, steps });
    }

    /// For each head of long steps and each pair of marks, looks up the tail that is missing.
    fn by_pairs(
        &mut self,
        ruler: &Partial,
        size: usize,
        setting: &Setting,
        table: &Table,
        most: usize,
        budget: u64,
    ) -> u64 {
        let (marks, tail, pool) = (&ruler.marks, *table.sizes.end(), std::mem::take(&mut self.pool));
        let mut pairs = vec![(ruler.extent().1, 0)];
        for (at, &from) in marks.iter().enumerate() {
            pairs.extend(marks[at + 1..].iter().map(|to| (from, to - from)));
        }
        let mut steps = pairs.len() / PROBES_PER_STEP;
        setting.slots.each_path(&pool, (size - tail, tail), &mut Vec::new(), 0, &mut |head, covered, _| {
            let below = head.last().map_or(usize::MAX, |&step| slot_of(step));
            steps += 3 + pairs.len() / PROBES_PER_STEP;
            for &(from, distance) in &pairs {
                let sums = table.near(distance - covered);
                if sums.is_empty() {
                    continue;
                }
                steps += table.steps_per_hit();
                for &sum in sums.iter().take_while(|sum| slot_of(sum[0]) < below) {
                    steps += 1;
                    match fitted(sum, distance - covered, setting.slots, &ruler.open) {
                        Some(sum) if setting.size_of(sum) == tail => self.push(from, head, &sum[..tail]),
                        _ => {}
                    }
                }
                if self.found.len() >= most || steps as u64 > budget {
                    return false;
                }
            }
            steps as u64 <= budget
        });
        self.pool = pool;
        steps as u64
    }

    /// For each sum of open lengths, asks whether two marks lie that far apart.
    fn by_sums(&mut self, ruler: &Partial, size: usize, setting: &Setting, most: usize, budget: u64) -> u64 {
        let (slots, marks, pool) = (setting.slots, &ruler.marks, std::mem::take(&mut self.pool));
        let (mut distances, pairs) = (std::mem::take(&mut self.distances), pairs_among(marks.len()) as usize);
        distances.reset((FILTER_BITS_PER_PAIR * pairs).min(MAX_FILTER_BITS), i64::MAX);
        for (at, &from) in marks.iter().enumerate() {
            marks[at..].iter().for_each(|to| distances.insert(to - from));
        }
        // The last two steps, so ordered that those below any slot come first.
        let mut tails = Vec::with_capacity(2 * pool.len() * pool.len());
        for (at, &upper) in pool.iter().enumerate() {
            for &lower in &pool[..at] {
                let ways = [[upper, lower], [upper, lower + 1], [upper + 1, lower], [upper + 1, lower + 1]];
                tails.extend(ways.map(|tail| (slots.shift(tail[0]) + slots.shift(tail[1]), tail)));
            }
        }
        let mut steps = (2 * pairs + tails.len()) / PROBES_PER_STEP;
        let mut visit = |head: &[Step], covered: i64, below: usize| {
            let tails = &tails[..2 * below * (below - 1)];
            steps += 2 + tails.len() / PROBES_PER_STEP;
            for (shift, tail) in tails.iter().filter(|(shift, _)| distances.may_hold(covered + shift)) {
                steps += 4 + marks.len() / 2;
                starts_of(marks, covered + shift).for_each(|from| self.push(from, head, tail));
                if self.found.len() >= most || steps as u64 > budget {
                    return false;
                }
            }
            steps as u64 <= budget
        };
        // An ear and its reverse are the same, so the longest step goes right.
        let mut path = Vec::new();
        _ = (size - 1..pool.len()).rev().all(|at| {
            path.clear();
            path.push(pool[at]);
            slots.each_path(&pool[..at], (size - 3, 2), &mut path, slots.shift(pool[at]), &mut visit)
        });
        (self.pool, self.distances) = (pool, distances);
        steps as u64
    }
}

/// How to look for ears.
struct Plan {
    is_by_pairs: bool,
    /// Whether the budget covers the whole search.
    is_whole: bool,
}

impl Plan {
    /// The cheaper way, unless `budget` covers too small a part of it to find an ear.
    fn new(ruler: &Partial, size: usize, setting: &Setting, table: &Table, budget: u64) -> Option<Self> {
        let (open, pairs, budget) =
            (ruler.open_count, (pairs_among(ruler.marks.len()) + 1) as f64, budget as f64);
        let (probe, tail) = (1.0 / PROBES_PER_STEP as f64, *table.sizes.end());
        // Sums spread over about four times the longest length.
        let chance = 1.0 / (4 * setting.instance.longest()) as f64;
        let sums_per_probe = 2.0 * table.len() as f64 * chance;
        let per_head = 3.0
            + pairs * (probe + table.steps_per_hit() as f64 * sums_per_probe.min(1.0) + sums_per_probe / 2.0);
        let by_pairs = count_paths(open, size - tail) * per_head;
        let by_sums = (pairs + count_paths(open, 2) + count_paths(open, size) / 2.0) * probe
            + count_paths(open, size - 2);
        let by_sums = if open <= MAX_SUMMED_SLOTS { by_sums } else { f64::INFINITY };
        if by_pairs.min(by_sums) <= budget {
            return Some(Self { is_by_pairs: by_pairs < by_sums, is_whole: true });
        }
        // The first heads are long, so nearly every open tail lies below them.
        let ears_by_pairs = budget / per_head * pairs * count_paths(open, tail) * chance;
        let ears_by_sums = budget / by_sums * pairs * count_paths(open, size) * chance;
        let ears = ears_by_pairs.max(ears_by_sums).min(pairs * count_paths(open, size) * chance);
        (ears >= MIN_EXPECTED_EARS)
            .then_some(Self { is_by_pairs: ears_by_pairs >= ears_by_sums, is_whole: false })
    }
}

/// The marks from which `shift` leads to a mark. For a closed ear the last is enough.
fn starts_of(marks: &[i64], shift: i64) -> impl Iterator<Item = i64> {
    let mut ends = marks.iter().peekable();
    marks[if shift == 0 { marks.len() - 1 } else { 0 }..].iter().copied().filter(move |from| {
        while ends.next_if(|&&to| to < from + shift).is_some() {}
        ends.peek().is_some_and(|&&to| to == from + shift)
    })
}
