//! Finds the ears of one size, for each chord of the last block.
//!
//! The longest lengths of an ear are tried one by one, until a table has the rest. Nearly all lookups miss
//! both their table and the cache, so they wait in a queue and are screened together, without branches.

use std::ops::ControlFlow::Continue;
use std::rc::Rc;
use std::sync::Arc;

use super::landings::Landing;
use super::node::{Chord, NO_CHORD, Node};
use super::search::Flow;
use super::sieves::{SIZES, Sieve};
use super::signed::{Signed, ascending, shortest, signed_sets};
use super::spots::{Spot, Spots};
use super::sums::Table;

const QUEUE: usize = u64::BITS as usize;
/// A table with more entries than this is not in the nearest caches.
const CACHED_ENTRIES: usize = 20_000;
/// For a lookup in such a table, and in a smaller one.
const LOOKUP_STEPS: [usize; 2] = [16, 4];
/// The sums that are tried between two looks at the clock.
const TRIES: usize = 1 << 10;

/// The ears that start with `head`, and go on within `allowed` to make up `sum`.
#[derive(Clone, Copy)]
struct Lookup<'n> {
    ends: Option<[&'n Spot; 2]>,
    head: Signed,
    allowed: u64,
    sum: i64,
    missing: usize,
}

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

    /// About the lookups that these landings take.
    pub fn lookups(
        tables: &[Arc<Table>],
        spots: Option<&Spots>,
        free: u64,
        size: usize,
        landings: &[Landing],
    ) -> f64 {
        let chords = |landing: &Landing| match landing.kinds.zip(spots) {
            Some(([i, j], spots)) => spots.of_kind(i).len() * spots.of_kind(j).len(),
            None => 1,
        };
        let chords: usize =
            landings.iter().filter(|landing| landing.sizes >> size & 1 == 1).map(chords).sum();
        chords as f64 * lookups_for_chord(tables, free, size)
    }

    pub fn run(mut self, landings: &[Landing]) -> Flow {
        let (spots, free, size, tables) =
            (self.node.spots.last(), self.node.graph.free, self.size, self.tables);
        let span = |chord: &Chord| chord.sign * (chord.ends[1].at - chord.ends[0].at);
        let sum = -self.node.chords.iter().map(span).sum::<i64>();
        let open = Lookup { ends: None, head: Signed::default(), allowed: free, sum, missing: size };
        let fitting = || landings.iter().filter(|landing| landing.sizes >> size & 1 == 1);
        let share = self.node.share(fitting().count(), || Self::lookups(tables, spots, free, size, landings));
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
        let row = || seconds.len() as f64 * lookups_for_chord(tables, open.allowed, open.missing);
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
            if self.steps >= self.reported + TRIES {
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

    fn table(&self, size: usize) -> Option<&'c Table> {
        self.tables.get(size - self.tables[0].size).map(Arc::as_ref)
    }

    /// Queues the lookups for all ears that start like this one.
    #[inline(always)]
    fn extend(&mut self, lookup: Lookup<'n>) -> Flow {
        if !self.from.is_empty() && self.is_behind(&lookup) {
            return Continue(());
        }
        let (within, before) = (self.table(lookup.missing).map_or(0, |table| table.within), self.steps);
        if lookup.allowed & !within == 0 {
            self.push(lookup)?
        } else {
            self.try_longest(lookup, within)?
        }
        if let Some(spent) = self.spent.get_mut(lookup.missing) {
            *spent = spent.saturating_add((self.steps - before) as u32);
        }
        if self.steps < self.reported + TRIES {
            return Continue(());
        }
        self.flush_or_pause(lookup)
    }

    fn try_longest(&mut self, lookup: Lookup<'n>, within: u64) -> Flow {
        let Lookup { head, allowed, missing, .. } = lookup;
        let (tables, lengths) = (self.tables, &self.node.search.instance.lengths);
        // The longest has the others below it.
        let longest = (1..missing).fold(allowed, |rest, _| rest & rest.wrapping_sub(1));
        let is_in_table = longest & within != 0;
        // A new cycle and its reverse are one.
        let signs =
            if head.is_empty() && lookup.ends.is_none() && self.node.chords.is_empty() { 1 } else { 2 };
        let heads = signs * (longest & !within).count_ones() as usize;
        let count = usize::from(is_in_table) + heads;
        let share = self.node.share(count, || lookups_for_chord(tables, allowed, missing));
        if is_in_table && share.start == 0 {
            self.push(Lookup { allowed: allowed & within, ..lookup })?;
        }
        let longest = longest & !within;
        // Bit i of each: whether the sieve lets the i-th length point right, or left.
        let mut hopeful = [longest, if signs == 2 { longest } else { 0 }];
        if share.len() < count {
            let number = share.start.checked_sub(usize::from(is_in_table));
            hopeful = [0, 0];
            if let Some((index, number)) =
                number.and_then(|number| ascending(longest).nth(number / signs).zip(Some(number)))
            {
                hopeful[number % signs] = 1 << index;
            }
        } else if let Some(sieve) = self.sieve(missing - 1) {
            for index in ascending(longest) {
                hopeful[0] &= !(u64::from(!sieve.may_have(lookup.sum - lengths[index])) << index);
                hopeful[1] &= !(u64::from(!sieve.may_have(lookup.sum + lengths[index])) << index);
            }
        }
        self.steps += 4 + heads / 3;
        for index in ascending(hopeful[0] | hopeful[1]) {
            for sign in (0..2).filter(|&sign| hopeful[sign] >> index & 1 == 1) {
                let step = Signed::single(index, sign == 1);
                let (allowed, sum) = (allowed & shortest(index), lookup.sum - step.step(index, lengths));
                self.extend(Lookup {
                    head: head.joined(step),
                    allowed,
                    sum,
                    missing: missing - 1,
                    ..lookup
                })?;
            }
        }
        Continue(())
    }

    #[cold]
    fn is_behind(&mut self, lookup: &Lookup) -> bool {
        let digits = self.digits(lookup.ends, lookup.head);
        let reached = &self.from[..self.from.len().min(digits.len())];
        if digits[..] > *reached {
            self.from = &[];
        }
        digits[..] < *reached
    }

    #[inline(always)]
    fn push(&mut self, lookup: Lookup<'n>) -> Flow {
        let is_cached = self.table(lookup.missing).is_some_and(|table| table.len() <= CACHED_ENTRIES);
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
        let last = lookup.head.joined(Signed::single(lookup.allowed.ilog2() as usize, true));
        self.node.branch(&self.digits(lookup.ends, last), |_| Continue(()))
    }

    /// Does the lookups in the queue, and follows each ear that they find.
    fn flush(&mut self) -> Flow {
        let (least, tables) = (self.tables[0].size, self.tables);
        let table = |lookup: &Lookup| &*tables[lookup.missing - least];
        let (mut ranges, mut filled, mut hopeful) = ([[0; 2]; QUEUE], 0, 0);
        for (index, (range, lookup)) in ranges.iter_mut().zip(&self.queue).enumerate() {
            *range = table(lookup).range(lookup.sum);
            filled |= u64::from(range[0] < range[1]) << index;
        }
        for index in ascending(filled) {
            let lookup = &self.queue[index];
            hopeful |= u64::from(table(lookup).may_hold(ranges[index], lookup.allowed)) << index;
        }
        self.node.search.slice.spend(10);

        let (lengths, mut tails) = (&self.node.search.instance.lengths, Vec::new());
        for index in ascending(hopeful) {
            let (lookup, range) = (self.queue[index], ranges[index]);
            tails.clear();
            table(&lookup).collect(range, lookup.sum, lookup.allowed, lengths, &mut tails);
            self.node.search.slice.spend(3 + (range[1] - range[0]) as usize / 6 + 6 * tails.len());
            tails.sort_unstable();
            tails.dedup();
            for &tail in &tails {
                self.follow(lookup.ends, lookup.head.joined(tail))?;
            }
        }
        self.queue.clear();
        self.update_sieves();
        Continue(())
    }

    fn follow(&mut self, ends: Option<[&Spot; 2]>, ear: Signed) -> Flow {
        let (outer, digits) = (self.node.chords.len(), self.digits(ends, ear));
        let block = self.node.spots.len().saturating_sub(1);
        self.node.chords.extend(ends.map(|ends| Chord { block, ends: ends.map(|end| *end), sign: 1 }));
        let flow = self.node.branch(&digits, |node| node.attach(ear));
        self.node.chords.truncate(outer);
        flow
    }

    fn digits(&self, ends: Option<[&Spot; 2]>, ear: Signed) -> Vec<i64> {
        let mut digits = Vec::with_capacity(4 + self.size);
        match ends {
            Some([first, second]) => {
                digits.extend([first.kind.into(), second.kind.into(), first.digit(), second.digit()])
            }
            None => digits.push(NO_CHORD),
        }
        digits.extend(
            ear.steps(&self.node.search.instance.lengths).map(|step| 2 * step.abs() + i64::from(step < 0)),
        );
        digits
    }
}

/// About the work of finding the ears for one chord, in lookups.
fn lookups_for_chord(tables: &[Arc<Table>], free: u64, size: usize) -> f64 {
    let Some(table) = tables.iter().rfind(|table| table.size <= size && free & !table.within == 0) else {
        return 1.0;
    };
    2.0 * signed_sets((free.count_ones() as usize).saturating_sub(table.size), size - table.size)
        * table.crowding
}
