//! Closes a circuit: goes through the chords of the last block, and for each through the ears of one size.
//!
//! The longest lengths of an ear, its *head*, are tried one by one, until a table has the rest, its *tail*.
//! The lookups wait in a queue, which is emptied in order, and always before the slice ends.

use std::ops::ControlFlow::Continue;
use std::sync::Arc;

use super::Flow;
use super::keys::{self, Start};
use super::node::{Chord, Node};
use super::probe::{self, lookups_for_chord};
use crate::search::ears::landings::{Kinds, LastLanding};
use crate::search::ears::signed::{Signed, ascending};
use crate::search::ears::slice::EarSlice;
use crate::search::ears::spots::{Partners, Spot, Spots};
use crate::search::ears::sums::lookup::{Choices, Lookup};
use crate::search::ears::sums::queue::{Queue, SCREEN_STEPS};
use crate::search::ears::sums::sieves::ActiveSieves;
use crate::search::ears::sums::table::Table;
use crate::search::modulus::Modulus;

/// So many second ends are tested together, without jumps.
const CHUNK: usize = u64::BITS as usize;

const CHUNK_STEPS: usize = 1;
const SPOTS_PER_STEP: usize = 2;
const CHOICES_STEPS: usize = 4;
const CHOICES_PER_STEP: usize = 3;
/// The steps between two looks at the budget, each of which empties the queue.
const UNREPORTED_STEPS: usize = 1 << 10;

impl<S: EarSlice> Node<'_, S> {
    /// Searches the branches whose ear has this size. `tables` are for consecutive sizes.
    pub fn close(&mut self, tables: &[Arc<Table>], landings: &[LastLanding], size: usize) -> Flow {
        let mut closing = Closing {
            lengths: self.search.lengths,
            queue: Queue::new(tables, self.search.slice.meter().is_probe()),
            sieves: ActiveSieves::new(size, tables.len()),
            start: self.cursor.start_within(),
            steps: 0,
            reported_steps: 0,
        };
        closing.update_sieves(self);
        closing.choose_landing(self, landings, size)
    }
}

struct Closing<'a> {
    lengths: &'a [i64],
    queue: Queue<'a>,
    sieves: ActiveSieves,
    start: Start<'a>,
    /// What it has cost so far to come up with lookups, and how much of that the slice has been told of.
    steps: usize,
    reported_steps: usize,
}

impl<'a> Closing<'a> {
    fn choose_landing<'n: 'a>(
        &mut self,
        node: &mut Node<'n, impl EarSlice>,
        landings: &[LastLanding],
        size: usize,
    ) -> Flow {
        let spots = node.spots.last();
        let free = node.graph.free;
        let tables = self.queue.tables;
        let sum = node.search.modulus().reduce(-node.chords.iter().map(Chord::value).sum::<i64>());
        let without_chord = Lookup { ends: None, head: Signed::default(), missing: size, allowed: free, sum };

        let fitting = landings.iter().filter(|landing| landing.sizes.contains(size));
        let lookups = || probe::chords(spots, landings, size) * lookups_for_chord(tables, free, size);
        let share = node.share(fitting.clone().count(), lookups);
        for landing in fitting.take(share.end).skip(share.start) {
            match (landing.kinds, spots) {
                (Some(kinds), Some(spots)) => self.choose_ends(node, spots, kinds, without_chord)?,
                _ => self.choose_ear(node, without_chord)?,
            }
        }
        self.flush(node)
    }

    fn choose_ends(
        &mut self,
        node: &mut Node<impl EarSlice>,
        spots: &'a Spots,
        kinds: Kinds,
        without_chord: Lookup<'a>,
    ) -> Flow {
        let firsts = spots.of_kind(kinds.first);
        let seconds = spots.of_kind(kinds.second);
        let modulus = node.search.modulus();
        let tables = self.queue.tables;
        let Lookup { allowed, missing, sum, .. } = without_chord;
        let lookups_for_first = || seconds.len() as f64 * lookups_for_chord(tables, allowed, missing);

        for first in &firsts[node.share(firsts.len(), || firsts.len() as f64 * lookups_for_first())] {
            let digits = keys::first_end_digits(kinds, *first);
            if self.start.is_ahead() && self.start.skips(&digits) {
                continue;
            }
            let partners = spots.partners(*first, kinds.second);
            for chunk in seconds[node.share(seconds.len(), lookups_for_first)].chunks(CHUNK) {
                self.steps += CHUNK_STEPS + chunk.len() / SPOTS_PER_STEP;
                for index in ascending(self.hopeful_ends(chunk, partners, sum + first.at, missing, modulus)) {
                    self.choose_ear(node, without_chord.with_chord(first, &chunk[index], modulus))?;
                }
            }
            if self.is_report_due() {
                self.flush(node)?;
                node.may_pause_after(&digits)?;
            }
        }
        Continue(())
    }

    /// As bits: the `seconds` that make a chord, and from which an ear of this size may lead to the position `to`.
    #[inline(always)]
    fn hopeful_ends(
        &self,
        seconds: &[Spot],
        partners: Partners,
        to: i64,
        size: usize,
        modulus: Modulus,
    ) -> u64 {
        let sieve = self.sieves.of_size(size);
        let mut hopeful = 0;
        for second in seconds.iter().rev() {
            let may_close = sieve.is_none_or(|sieve| sieve.may_have(modulus.wrap(to - second.at)));
            hopeful = hopeful << 1 | u64::from(partners.has(*second, modulus) & may_close);
        }
        hopeful
    }

    /// Queues lookups that together find all ears of this one.
    #[inline(always)]
    fn choose_ear(&mut self, node: &mut Node<impl EarSlice>, lookup: Lookup<'a>) -> Flow {
        if self.start.is_ahead() && self.skips(&lookup) {
            return Continue(());
        }
        let steps_before = self.steps;
        let within = self.queue.lengths_in_table(&lookup);
        if lookup.allowed & !within == 0 {
            self.push(node, lookup)?;
        } else {
            self.choose_longest(node, lookup, within)?;
        }
        self.sieves.note_cost(lookup.missing, self.steps - steps_before);
        if self.is_report_due() { self.flush_and_look_at_budget(node, lookup) } else { Continue(()) }
    }

    /// Looks up the ears `within` the table, and tries each other length as the longest that is missing.
    fn choose_longest(&mut self, node: &mut Node<impl EarSlice>, lookup: Lookup<'a>, within: u64) -> Flow {
        let mut choices = Choices::of(&lookup, within);
        // A new cycle and its reverse are one, so its longest length points right.
        if lookup.head.is_empty() && lookup.ends.is_none() && node.chords.is_empty() {
            choices.left = 0;
        }
        self.steps += CHOICES_STEPS + choices.signed_lengths() / CHOICES_PER_STEP;

        let tables = self.queue.tables;
        let share = node.share(choices.len(), || lookups_for_chord(tables, lookup.allowed, lookup.missing));
        if share.len() < choices.len() {
            choices = choices.only(share.start);
        } else if let Some(sieve) = self.sieves.of_size(lookup.missing - 1) {
            choices.sift(sieve, lookup.sum, self.lengths, node.search.modulus());
        }

        if choices.in_table {
            self.push(node, Lookup { allowed: lookup.allowed & within, ..lookup })?;
        }
        while let Some(longest) = choices.pop_shortest() {
            self.choose_ear(node, lookup.after(longest, self.lengths, node.search.modulus()))?;
        }
        Continue(())
    }

    #[cold]
    fn skips(&mut self, lookup: &Lookup) -> bool {
        self.start.skips(&keys::ear_digits(lookup.ends, lookup.head, self.lengths))
    }

    #[inline(always)]
    fn push(&mut self, node: &mut Node<impl EarSlice>, lookup: Lookup<'a>) -> Flow {
        self.steps += self.queue.steps_for(&lookup);
        self.queue.push(lookup);
        if self.queue.is_full() { self.flush(node) } else { Continue(()) }
    }

    #[inline(always)]
    fn is_report_due(&self) -> bool {
        self.steps >= self.reported_steps + UNREPORTED_STEPS
    }

    /// All ears of `lookup` are queued, so the slice can end after them.
    fn flush_and_look_at_budget(&mut self, node: &mut Node<impl EarSlice>, lookup: Lookup) -> Flow {
        self.flush(node)?;
        if !node.search.slice.meter().is_spent() {
            return Continue(());
        }
        // The last of them would go on with the longest length allowed, pointing left.
        let last = Signed::single(lookup.allowed.ilog2() as usize, true);
        node.may_pause_after(&keys::ear_digits(lookup.ends, lookup.head.joined(last), self.lengths))
    }

    /// Does the lookups in the queue, and follows each ear that they find.
    fn flush(&mut self, node: &mut Node<impl EarSlice>) -> Flow {
        let screened = self.queue.screen();
        node.search.slice.spend(SCREEN_STEPS);
        let mut tails = Vec::new();
        for hit in screened.hits() {
            hit.find_tails(&mut tails, self.lengths, node.search.slice.meter());
            for &tail in &tails {
                follow(node, hit.lookup.ends, hit.lookup.head.joined(tail))?;
            }
        }
        self.queue.clear();
        node.search.slice.spend(self.steps - self.reported_steps);
        self.reported_steps = self.steps;
        self.update_sieves(node);
        Continue(())
    }

    fn update_sieves(&mut self, node: &mut Node<impl EarSlice>) {
        let search = &mut node.search;
        // A probe would weigh the cost of a sieve by chance, and the few ears of listed cycles need none.
        if !search.slice.meter().is_probe() && search.tables.cycles.is_none() {
            self.sieves.update(
                &mut search.workspace.sieves,
                node.graph.free,
                self.lengths,
                search.slice.modulus(),
                search.slice.meter(),
            );
        }
    }
}

/// Searches the branch with this chord of the last block, and this ear.
fn follow(node: &mut Node<impl EarSlice>, ends: Option<[&Spot; 2]>, ear: Signed) -> Flow {
    node.with_last_chord(ends.map(|[first, second]| [*first, *second]), |node| {
        if !node.keeps(ear) {
            return Continue(());
        }
        node.branch(&keys::ear_digits(ends, ear, node.search.lengths), |node| node.attach(ear))
    })
}
