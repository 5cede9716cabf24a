//! Finds the ears of one size, for each chord of the last block.
//!
//! The longest lengths of an ear are tried one by one, until a table has the rest.

use std::ops::ControlFlow::Continue;
use std::rc::Rc;
use std::sync::Arc;

use super::node::{Chord, Node};
use crate::search::line::engines::ears::landings::Landing;
use crate::search::line::engines::ears::search::Flow;
use crate::search::line::engines::ears::signed::{Signed, ascending};
use crate::search::line::engines::ears::spots::{Spot, Spots};
use crate::search::line::engines::ears::sums::lookup::{self, Lookup, QUEUE, count_for_chord};
use crate::search::line::engines::ears::sums::sieves::{SIZES, Sieve};
use crate::search::line::engines::ears::sums::table::Table;

/// A table with more entries than this is not in the nearest caches.
const CACHED_ENTRIES: usize = 20_000;
/// For a lookup in such a table, and in a smaller one.
const LOOKUP_STEPS: [usize; 2] = [16, 4];
/// The steps between two looks at the budget.
const UNREPORTED_STEPS: usize = 1 << 10;

pub struct Closing<'c, 'n, 'a, 's> {
    node: &'c mut Node<'n, 'a, 's>,
    /// For consecutive sizes.
    tables: &'c [Arc<Table>],
    size: usize,
    queue: Vec<Lookup<'n>>,
    /// By size. A probe has none, since it would weigh their cost by chance.
    sieves: [Option<Rc<Sieve>>; SIZES],
    /// The steps so far, those that the slice has been told of, and by size those that a sieve might have spared.
    steps: usize,
    reported: usize,
    spent: [u32; SIZES],
    /// The rest of the key to go on from, until the search has passed it.
    from: &'n [i64],
}

impl<'c, 'n, 'a, 's> Closing<'c, 'n, 'a, 's> {
    pub fn new(node: &'c mut Node<'n, 'a, 's>, tables: &'c [Arc<Table>], size: usize) -> Self {
        let (from, queue, sieves) = (node.rest_of_from(), Vec::with_capacity(QUEUE), Default::default());
        let mut closing =
            Self { node, tables, size, queue, sieves, steps: 0, reported: 0, spent: [0; SIZES], from };
        closing.update_sieves();
        closing
    }

    /// Tells the sieves what they have missed, and takes the finest.
    fn update_sieves(&mut self) {
        let search = &mut *self.node.search;
        search.slice.spend(self.steps - std::mem::replace(&mut self.reported, self.steps));
        if search.slice.is_probe() || search.tables.cycles.is_some() {
            return;
        }
        search.sieves.enter(self.node.graph.free);
        let least = self.size.min(self.tables.len() - 1).max(2);
        for size in least..SIZES.min(self.size + 1) {
            let spent = std::mem::take(&mut self.spent[size]);
            let steps = (spent > 0).then(|| search.sieves.charge(size, spent, &search.instance.lengths));
            search.slice.spend(steps.flatten().unwrap_or(0));
            self.sieves[size] = search.sieves.finest(size);
        }
    }

    pub fn run(mut self, landings: &[Landing]) -> Flow {
        let (spots, free, size, tables) =
            (self.node.spots.last(), self.node.graph.free, self.size, self.tables);
        let span = |chord: &Chord| chord.sign * (chord.ends[1].at - chord.ends[0].at);
        let sum = -self.node.chords.iter().map(span).sum::<i64>();
        let open = Lookup { ends: None, head: Signed::default(), allowed: free, sum, missing: size };
        let fitting = || landings.iter().filter(|landing| landing.allows(size));
        let lookups = || lookup::chords(spots, landings, size) * count_for_chord(tables, free, size);
        let share = self.node.share(fitting().count(), lookups);
        for landing in fitting().take(share.end).skip(share.start) {
            match landing.kinds.zip(spots) {
                Some((kinds, spots)) => self.land(spots, kinds, open)?,
                None => self.extend(open)?,
            }
        }
        self.flush()
    }

    fn land(&mut self, spots: &'n Spots, [i, j]: [u8; 2], open: Lookup<'n>) -> Flow {
        let (firsts, seconds, tables) = (spots.of_kind(i), spots.of_kind(j), self.tables);
        let row = || seconds.len() as f64 * count_for_chord(tables, open.allowed, open.missing);
        for first in &firsts[self.node.share(firsts.len(), || firsts.len() as f64 * row())] {
            let digits = [i.into(), j.into(), first.digit()];
            if !self.from.is_empty() && digits[..] < self.from[..self.from.len().min(3)] {
                continue;
            }
            let partners = spots.partners(*first, j);
            let lookup = |second: &'n Spot| Lookup {
                ends: Some([first, second]),
                sum: open.sum + first.at - second.at,
                ..open
            };
            let seconds = &seconds[self.node.share(seconds.len(), row)];
            for chunk in seconds.chunks(u64::BITS as usize) {
                let sieve = self.sieve(open.missing);
                let may_close =
                    |second: &Spot| sieve.is_none_or(|sieve| sieve.may_have(open.sum + first.at - second.at));
                let hopeful = chunk
                    .iter()
                    .rfold(0, |set, second| set << 1 | u64::from(partners.has(*second) & may_close(second)));
                self.steps += 1 + chunk.len() / 2;
                ascending(hopeful).try_for_each(|index| self.extend(lookup(&chunk[index])))?;
            }
            if self.steps >= self.reported + UNREPORTED_STEPS {
                self.flush()?;
                self.node.branch(&digits, |_| Continue(()))?;
            }
        }
        Continue(())
    }

    #[inline(always)]
    fn sieve(&self, size: usize) -> Option<&Sieve> {
        self.sieves.get(size)?.as_deref()
    }

    /// Queues the lookups for all ears that start like this one.
    #[inline(always)]
    fn extend(&mut self, lookup: Lookup<'n>) -> Flow {
        if !self.from.is_empty() && self.is_behind(&lookup) {
            return Continue(());
        }
        let (within, before) = (lookup.table(self.tables).map_or(0, |table| table.within), self.steps);
        if lookup.allowed & !within == 0 {
            self.push(lookup)?
        } else {
            self.try_longest(lookup, within)?
        }
        if let Some(spent) = self.spent.get_mut(lookup.missing) {
            *spent = spent.saturating_add((self.steps - before) as u32);
        }
        if self.steps < self.reported + UNREPORTED_STEPS {
            return Continue(());
        }
        self.flush_or_pause(lookup)
    }

    /// Tries each length outside the table as the longest that is missing, and looks up the ears within it.
    fn try_longest(&mut self, lookup: Lookup<'n>, within: u64) -> Flow {
        let Lookup { head, allowed, missing, .. } = lookup;
        let (tables, lengths) = (self.tables, &self.node.search.instance.lengths);
        // The longest has the others below it.
        let longest = (1..missing).fold(allowed, |rest, _| rest & rest.wrapping_sub(1));
        let (mut looks_up, outside) = (longest & within != 0, longest & !within);
        // A new cycle and its reverse are one.
        let starts_cycle = head.is_empty() && lookup.ends.is_none() && self.node.chords.is_empty();
        // The lengths to try pointing right, and left.
        let mut tried = [outside, if starts_cycle { 0 } else { outside }];
        let heads = (tried[0].count_ones() + tried[1].count_ones()) as usize;
        self.steps += 4 + heads / 3;

        let count = heads + usize::from(looks_up);
        let share = self.node.share(count, || count_for_chord(tables, allowed, missing));
        if share.len() < count {
            let picked = signed_members(tried).nth(share.start);
            (looks_up, tried) = (picked.is_none(), [0, 0]);
            picked.inspect(|&(index, is_negative)| tried[usize::from(is_negative)] = 1 << index);
        } else if let Some(sieve) = self.sieve(missing - 1) {
            for index in ascending(outside) {
                tried[0] &= !(u64::from(!sieve.may_have(lookup.sum - lengths[index])) << index);
                tried[1] &= !(u64::from(!sieve.may_have(lookup.sum + lengths[index])) << index);
            }
        }
        if looks_up {
            self.push(Lookup { allowed: allowed & within, ..lookup })?;
        }
        for (index, is_negative) in signed_members(tried) {
            self.extend(lookup.after(index, is_negative, lengths))?;
        }
        Continue(())
    }

    #[cold]
    fn is_behind(&mut self, lookup: &Lookup) -> bool {
        let digits = lookup.digits(Signed::default(), &self.node.search.instance.lengths);
        let reached = &self.from[..self.from.len().min(digits.len())];
        if digits[..] > *reached {
            self.from = &[];
        }
        digits[..] < *reached
    }

    #[inline(always)]
    fn push(&mut self, lookup: Lookup<'n>) -> Flow {
        let is_cached = lookup.table(self.tables).is_some_and(|table| table.len() <= CACHED_ENTRIES);
        self.steps += LOOKUP_STEPS[usize::from(is_cached || self.node.search.slice.is_probe())];
        self.queue.push(lookup);
        if self.queue.len() < QUEUE { Continue(()) } else { self.flush() }
    }

    /// All ears that start like this one are queued.
    fn flush_or_pause(&mut self, lookup: Lookup<'n>) -> Flow {
        self.flush()?;
        if !self.node.search.slice.is_spent() {
            return Continue(());
        }
        // The last ear of this lookup would go on with the longest length allowed, pointing left.
        let last = Signed::single(lookup.allowed.ilog2() as usize, true);
        self.node.branch(&lookup.digits(last, &self.node.search.instance.lengths), |_| Continue(()))
    }

    /// Does the lookups in the queue, and follows each ear that they find.
    fn flush(&mut self) -> Flow {
        let (ranges, hopeful) = lookup::screen(&self.queue, self.tables);
        self.node.search.slice.spend(10);

        let (lengths, mut tails) = (&self.node.search.instance.lengths, Vec::new());
        for index in ascending(hopeful) {
            let (lookup, range) = (self.queue[index], ranges[index]);
            tails.clear();
            let table = lookup.table(self.tables).expect("a lookup is queued once a table has its size");
            table.collect(range, lookup.sum, lookup.allowed, lengths, &mut tails);
            self.node.search.slice.spend(3 + (range[1] - range[0]) as usize / 6 + 6 * tails.len());
            tails.sort_unstable();
            tails.dedup();
            for &tail in &tails {
                self.follow(&lookup, tail)?;
            }
        }
        self.queue.clear();
        self.update_sieves();
        Continue(())
    }

    fn follow(&mut self, lookup: &Lookup, tail: Signed) -> Flow {
        let digits = lookup.digits(tail, &self.node.search.instance.lengths);
        let (outer, block) = (self.node.chords.len(), self.node.spots.len().saturating_sub(1));
        self.node.chords.extend(lookup.ends.map(|ends| Chord { block, ends: ends.map(|end| *end), sign: 1 }));
        let flow = self.node.branch(&digits, |node| node.attach(lookup.head.joined(tail)));
        self.node.chords.truncate(outer);
        flow
    }
}

/// The members of two sets, shortest first, each with whether it is from the second.
fn signed_members(mut sets: [u64; 2]) -> impl Iterator<Item = (usize, bool)> {
    std::iter::from_fn(move || {
        let index = ascending(sets[0] | sets[1]).next()?;
        let is_second = sets[0] >> index & 1 == 0;
        sets[usize::from(is_second)] ^= 1 << index;
        Some((index, is_second))
    })
}
