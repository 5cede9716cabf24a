//! Finds the ears of one size that a partial ruler offers: paths of open lengths from a mark to a mark.
//!
//! Short ears come with the ruler. A longer one is a *head* of long legs, which are enumerated, and a *tail*
//! of shorter ones, which are looked up.

use super::partial::{Partial, PassContext};
use super::rank::mix;
use super::slots::{Leg, Path, Slots, count_paths, reversed, slot_of};
use super::sums::{Table, fitted};
use crate::model::cast::to_usize;
use crate::search::line::problem::filter::Filter;
use crate::search::line::problem::instance::pairs_among;
use crate::search::modulus::Modulus;

pub const MAX_EAR_LEGS: usize = 9;
/// A chance hit costs a pass over the marks, so the filter of their distances is kept very sparse.
const FILTER_BITS_PER_PAIR: usize = 256;
const MAX_FILTER_BITS: usize = 1 << 22;
/// Going by sums starts with a list of all tails, which have this many legs, so it takes few slots.
const LISTED_TAIL_LEGS: usize = 2;
const MAX_SUMMED_SLOTS: usize = 128;
/// Part of a search is worth its steps if it should find this many.
const MIN_EXPECTED_EARS: f64 = 0.5;
/// Sums spread over about this many times the longest length.
const SPREAD_OF_SUMS: i64 = 4;
/// Part of a search leaves out the longest open lengths, up to one in this many.
const LENGTHS_PER_SKIPPED: u64 = 4;

const STEPS_TO_LIST_SHORT_EARS: usize = 4;
const STEPS_TO_CHOOSE_METHOD: u64 = 8;
const STEPS_TO_START: u64 = 20;
const POOLED_SLOTS_PER_STEP: u64 = 4;
/// A look-up that a filter rejects takes a third of a step.
const LOOKUPS_PER_STEP: usize = 3;
const STEPS_PER_HEAD_BY_PAIRS: usize = 3;
const STEPS_PER_HEAD_BY_SUMS: usize = 2;
/// What a sum takes that passes the filter of the marks' distances, and then for its pass over the marks.
const STEPS_PER_PASSING_SUM: usize = 4;
const MARKS_PER_STEP: usize = 2;

/// The order of its legs is still free.
#[derive(Clone, Copy)]
pub struct Ear {
    pub from: i64,
    pub legs: [Leg; MAX_EAR_LEGS],
}

impl Ear {
    fn new(from: i64, head: &[Leg], tail: &[Leg]) -> Self {
        let mut legs = [0; MAX_EAR_LEGS];
        for (place, &leg) in legs.iter_mut().zip(head.iter().chain(tail)) {
            *place = leg;
        }
        Self { from, legs }
    }
}

/// Which ears are wanted.
#[derive(Clone, Copy)]
struct Query<'a> {
    ruler: &'a Partial,
    context: &'a PassContext<'a>,
    /// In legs.
    size: usize,
    most_ears: usize,
    budget: u64,
}

#[derive(Default)]
pub struct EarFinder {
    pub found: Vec<Ear>,
    /// The rightward legs that the ears may take, ascending.
    pool: Vec<Leg>,
    /// Between the ruler's marks.
    distances: Filter,
}

impl EarFinder {
    /// Lists up to about `most_ears` ears of `size` legs, within about `budget`. Returns the steps taken.
    pub fn find(
        &mut self,
        ruler: &Partial,
        size: usize,
        context: &PassContext,
        most_ears: usize,
        budget: u64,
    ) -> u64 {
        self.found.clear();
        let query = Query { ruler, context, size, most_ears, budget };
        let short_sums = &context.tables[0];
        if short_sums.sizes.contains(&size) {
            return self.list_short_ears(query);
        }
        let tails = context.tables.iter().rfind(|table| *table.sizes.end() <= size).unwrap_or(short_sums);
        let Some((method, coverage)) = choose_method(query, tails) else { return STEPS_TO_CHOOSE_METHOD };
        self.pool.clear();
        self.pool.extend(ruler.open_legs());
        if coverage == Coverage::Part {
            // Another pass should see another part.
            let most_skipped = (self.pool.len() - size) as u64 / LENGTHS_PER_SKIPPED;
            let skipped = mix(context.seed ^ ruler.fingerprint.key()) % (most_skipped + 1);
            self.pool.truncate(self.pool.len() - to_usize(skipped));
        }
        let steps = match method {
            Method::ByPairs => self.by_pairs(query, tails),
            Method::BySums => self.by_sums(query),
        };
        steps + STEPS_TO_START + ruler.open.len() as u64 / POOLED_SLOTS_PER_STEP
    }

    fn list_short_ears(&mut self, Query { ruler, context, size, most_ears, .. }: Query) -> u64 {
        let of_this_size = ruler.ears.iter().filter(|&&(_, sum)| context.size_of(sum) == size);
        for (from, sum) in of_this_size.take(most_ears) {
            self.found.push(Ear::new(*from, &sum[..size], &[]));
        }
        // Ears from a mark to itself are not inherited. They could hang from any mark, and the last is clear
        // of zones.
        let (_, last) = ruler.extent();
        let zero_sums = context.tables[0].near(0);
        let loops = zero_sums.iter().filter_map(|&sum| fitted(sum, 0, context.slots, &ruler.open));
        for sum in loops.take(most_ears) {
            if context.size_of(sum) == size {
                self.found.push(Ear::new(last, &sum[..size], &[]));
            }
        }
        (STEPS_TO_LIST_SHORT_EARS + ruler.ears.len() + zero_sums.len()) as u64
    }

    /// For each head and each pair of marks, looks up the tail that is missing.
    fn by_pairs(&mut self, Query { ruler, context, size, most_ears, budget }: Query, tails: &Table) -> u64 {
        let tail_size = *tails.sizes.end();
        let pairs = starts_and_distances(ruler);
        let mut steps = pairs.len() / LOOKUPS_PER_STEP;
        let mut visit = |head: Path| {
            let lowest_slot = head.legs.last().map_or(usize::MAX, |&leg| slot_of(leg));
            steps += STEPS_PER_HEAD_BY_PAIRS + pairs.len() / LOOKUPS_PER_STEP;
            for &(from, distance) in &pairs {
                let missing = context.slots.modulus.wrap(distance - head.covered);
                let sums = tails.near(missing);
                if sums.is_empty() {
                    continue;
                }
                steps += tails.steps_per_hit();
                for &sum in sums.iter().take_while(|sum| slot_of(sum[0]) < lowest_slot) {
                    steps += 1;
                    if let Some(tail) = fitted(sum, missing, context.slots, &ruler.open)
                        && context.size_of(tail) == tail_size
                    {
                        self.found.push(Ear::new(from, head.legs, &tail[..tail_size]));
                    }
                }
                if self.found.len() >= most_ears || steps as u64 > budget {
                    return false;
                }
            }
            steps as u64 <= budget
        };
        context.slots.each_path(&self.pool, size - tail_size, tail_size, &mut Vec::new(), 0, &mut visit);
        steps as u64
    }

    /// For each sum of open lengths, asks whether two marks lie that far apart.
    fn by_sums(&mut self, Query { ruler, context, size, most_ears, budget }: Query) -> u64 {
        let Self { found, pool, distances } = self;
        let slots = context.slots;
        let marks = &ruler.marks;
        let pairs = to_usize(pairs_among(marks.len()));
        distances.reset((FILTER_BITS_PER_PAIR * pairs).min(MAX_FILTER_BITS), i64::MAX);
        for (index, from) in marks.iter().enumerate() {
            for to in &marks[index..] {
                distances.insert(slots.between(*from, *to));
            }
        }
        let tails = list_tails(pool, slots);
        let mut steps = (2 * pairs + tails.len()) / LOOKUPS_PER_STEP;
        let mut visit = |head: Path| {
            let tails = &tails[..count_tails(head.pool_below)];
            steps += STEPS_PER_HEAD_BY_SUMS + tails.len() / LOOKUPS_PER_STEP;
            let covered = |tail: &Tail| slots.modulus.wrap(head.covered + tail.covered);
            for tail in tails.iter().filter(|tail| distances.may_hold(covered(tail))) {
                steps += STEPS_PER_PASSING_SUM + marks.len() / MARKS_PER_STEP;
                for from in starts_of(marks, covered(tail), slots.modulus) {
                    found.push(Ear::new(from, head.legs, &tail.legs));
                }
                if found.len() >= most_ears || steps as u64 > budget {
                    return false;
                }
            }
            steps as u64 <= budget
        };
        // An ear and its reverse are the same, so the longest leg goes right.
        let more = size - 1 - LISTED_TAIL_LEGS;
        let mut head = Vec::new();
        for index in (size - 1..pool.len()).rev() {
            head.clear();
            head.push(pool[index]);
            let covered = slots.shift(pool[index]);
            if !slots.each_path(&pool[..index], more, LISTED_TAIL_LEGS, &mut head, covered, &mut visit) {
                break;
            }
        }
        steps as u64
    }
}

/// The left mark and the distance of each pair. For an ear from a mark to itself the last mark is enough.
fn starts_and_distances(ruler: &Partial) -> Vec<(i64, i64)> {
    let (_, last) = ruler.extent();
    let mut pairs = vec![(last, 0)];
    for (index, &from) in ruler.marks.iter().enumerate() {
        pairs.extend(ruler.marks[index + 1..].iter().map(|to| (from, to - from)));
    }
    pairs
}

/// The marks from which `shift` leads to a mark. For an ear from a mark to itself the last is enough.
fn starts_of(marks: &[i64], shift: i64, modulus: Modulus) -> impl Iterator<Item = i64> {
    let starts = if shift == 0 { &marks[marks.len() - 1..] } else { marks };
    let mut ends = marks.iter().peekable();
    starts.iter().copied().filter(move |from| {
        if modulus != Modulus::NONE {
            return marks.binary_search(&modulus.wrap(from + shift)).is_ok();
        }
        // The starts ascend, so an end that is too early for one is too early for the rest.
        while ends.next_if(|&&to| to < from + shift).is_some() {}
        ends.peek().is_some_and(|&&to| to == from + shift)
    })
}

struct Tail {
    covered: i64,
    legs: [Leg; LISTED_TAIL_LEGS],
}

/// All tails from the pool, so ordered that those below any slot come first.
fn list_tails(pool: &[Leg], slots: &Slots) -> Vec<Tail> {
    let mut tails = Vec::with_capacity(count_tails(pool.len()));
    for (index, &upper) in pool.iter().enumerate() {
        for &lower in &pool[..index] {
            let ways = [
                [upper, lower],
                [upper, reversed(lower)],
                [reversed(upper), lower],
                [reversed(upper), reversed(lower)],
            ];
            tails
                .extend(ways.map(|legs| Tail { covered: slots.shift(legs[0]) + slots.shift(legs[1]), legs }));
        }
    }
    tails
}

/// Each pair of slots makes a tail in four ways.
fn count_tails(slots: usize) -> usize {
    to_usize(4 * pairs_among(slots))
}

#[derive(Clone, Copy)]
enum Method {
    ByPairs,
    BySums,
}

/// How much of a search the budget covers.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Coverage {
    Whole,
    Part,
}

/// The cheaper way to look for ears, unless the budget covers too small a part of it to find one.
fn choose_method(
    Query { ruler, context, size, budget, .. }: Query,
    tails: &Table,
) -> Option<(Method, Coverage)> {
    let paths = |legs: usize| count_paths(ruler.open_count, legs);
    let pairs = (pairs_among(ruler.marks.len()) + 1) as f64;
    let budget = budget as f64;
    let tail_size = *tails.sizes.end();
    let steps_per_lookup = 1.0 / LOOKUPS_PER_STEP as f64;
    // That a sum covers a given distance.
    let spread = SPREAD_OF_SUMS * context.instance.longest();
    let chance = 1.0 / context.slots.modulus.size().map_or(spread, |size| size.min(spread)) as f64;

    // A sum serves in both directions, and about half of a bucket lies below the head.
    let sums_per_lookup = 2.0 * tails.len() as f64 * chance;
    let steps_for_hits = tails.steps_per_hit() as f64 * sums_per_lookup.min(1.0);
    let steps_per_pair = steps_per_lookup + steps_for_hits + sums_per_lookup / 2.0;
    let steps_per_head = STEPS_PER_HEAD_BY_PAIRS as f64 + pairs * steps_per_pair;
    let steps_by_pairs = paths(size - tail_size) * steps_per_head;

    let steps_by_sums = if ruler.open_count <= MAX_SUMMED_SLOTS {
        let lookups = pairs + paths(LISTED_TAIL_LEGS) + paths(size) / 2.0;
        lookups * steps_per_lookup + paths(size - LISTED_TAIL_LEGS)
    } else {
        f64::INFINITY
    };
    if steps_by_pairs.min(steps_by_sums) <= budget {
        let method = if steps_by_pairs < steps_by_sums { Method::ByPairs } else { Method::BySums };
        return Some((method, Coverage::Whole));
    }

    // The first heads are long, so nearly every open tail lies below them.
    let ears_by_pairs = budget / steps_per_head * pairs * paths(tail_size) * chance;
    let ears_by_sums = budget / steps_by_sums * pairs * paths(size) * chance;
    let all_ears = pairs * paths(size) * chance;
    if ears_by_pairs.max(ears_by_sums).min(all_ears) < MIN_EXPECTED_EARS {
        return None;
    }
    let method = if ears_by_pairs >= ears_by_sums { Method::ByPairs } else { Method::BySums };
    Some((method, Coverage::Part))
}
