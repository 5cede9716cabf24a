//! A partial ruler, with the short ears that it offers and what they promise.
//!
//! An ear of two legs is a free position with two *links*, each an open length to a mark. A position with
//! two links or more is a *spot*.

use std::sync::Arc;

use super::rank::{Fingerprint, ear_weight, spot_weight};
use super::slots::{Leg, Slots, rightward, slot_of};
use super::sums::{Sum, Table, fitted};
use crate::model::cast::to_u16;
use crate::search::line::problem::instance::Instance;
use crate::search::line::problem::neighbours::{Ascending, Unordered};

/// Bounds the time and memory of one ruler where short ears abound.
const MAX_EARS: usize = 20_000;

// These sizes are fixed, so that levels are the same on every platform.
const BYTES_PER_RULER: usize = 144;
/// Of a link, and of an ear with its mark.
const BYTES_PER_ENTRY: usize = 16;

// What building a child takes, beside a step for each sum scanned and each ear inherited.
const STEPS_PER_CHILD: usize = 50;
const STEPS_PER_NEW_PAIR: usize = 2;
const STEPS_PER_NEW_LINK: usize = 12;
const STEPS_PER_INHERITED_LINK: usize = 3;
const COPIED_SLOTS_PER_STEP: usize = 64;

/// What all rulers of one pass share.
pub struct PassContext<'a> {
    pub instance: &'a Instance,
    pub slots: &'a Slots,
    /// The first holds the short sums, and each of the others one size more.
    pub tables: &'a [Arc<Table>],
    pub limit: i64,
    /// What one unit of measured length adds to the score, since long lengths are the hardest to place.
    pub bonus: f32,
    pub seed: u64,
}

impl PassContext<'_> {
    pub fn bonus_of(&self, slot: usize) -> f32 {
        self.bonus * self.slots.length(slot) as f32
    }

    /// The legs in a tabled sum.
    #[inline(always)]
    pub fn size_of(&self, sum: Sum) -> usize {
        sum.iter().filter(|&&leg| leg < self.slots.padding()).count()
    }
}

/// An open length between a free position and a mark.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub struct Link {
    pub at: i64,
    pub slot: u16,
}

#[derive(Clone, Default)]
pub struct Partial {
    /// Ascending.
    pub marks: Vec<i64>,
    /// By slot.
    pub open: Vec<bool>,
    pub open_count: usize,
    /// Its cycles, up to a constant, and the bonus of the lengths that it measures.
    pub score: f32,
    pub fingerprint: Fingerprint,
    /// Ascending: the links of all spots.
    pub links: Vec<Link>,
    /// The other ears among the short sums, each with the mark that it starts from.
    pub ears: Vec<(i64, Sum)>,
    /// Of those spots and ears.
    pub weight: f32,
}

impl Partial {
    pub fn empty(slots: &Slots) -> Self {
        Self { open: vec![true; slots.count() + 1], open_count: slots.count(), ..Self::default() }
    }

    /// The marks that it takes to finish with one for each open length.
    pub fn finished_marks(&self) -> usize {
        self.marks.len() + self.open_count
    }

    pub fn extent(&self) -> (i64, i64) {
        (self.marks[0], self.marks[self.marks.len() - 1])
    }

    /// Caps on pairs are left to the greedy method, which drops the marks that break one.
    pub fn has_room(&self, at: i64, instance: &Instance) -> bool {
        instance.spacing_rules().leave_room(Ascending::around(&self.marks, at))
    }

    /// The links of each spot.
    pub fn spots(&self) -> impl Iterator<Item = &[Link]> {
        self.links.chunk_by(|left, right| left.at == right.at)
    }

    /// The rightward legs of the open slots, ascending.
    pub fn open_legs(&self) -> impl Iterator<Item = Leg> {
        (0..self.open.len() - 1).filter(|&slot| self.open[slot]).map(rightward)
    }

    pub fn bytes(&self) -> usize {
        BYTES_PER_RULER
            + size_of::<i64>() * self.marks.len()
            + self.open.len()
            + BYTES_PER_ENTRY * (self.links.capacity() + self.ears.capacity())
    }

    /// This ruler with `new` marks. It inherits the short ears that stay open, so only the new pairs
    /// are looked up.
    pub fn with(&self, new: &[i64], context: &PassContext, steps: &mut u64) -> Self {
        let mut marks = Vec::with_capacity(self.marks.len() + new.len());
        marks.extend(&self.marks);
        let mut child = Self {
            marks,
            open: self.open.clone(),
            links: Vec::new(),
            ears: Vec::new(),
            weight: 0.0,
            ..*self
        };
        for &at in new {
            child.place(at, context);
        }

        let is_open = |sum: &Sum| sum.iter().all(|&leg| child.open[slot_of(leg)]);
        child.ears.extend(self.ears.iter().filter(|(_, sum)| is_open(sum)));
        let links = child.look_up(new, context, steps);
        *steps += (STEPS_PER_CHILD
            + STEPS_PER_NEW_PAIR * new.len() * child.marks.len()
            + STEPS_PER_NEW_LINK * links.len()
            + STEPS_PER_INHERITED_LINK * self.links.len()
            + self.ears.len()
            + self.open.len() / COPIED_SLOTS_PER_STEP) as u64;
        child.merge_links(&self.links, links, new, context);

        let of_spots: f32 = child.spots().map(|spot| spot_weight(spot.len())).sum();
        let of_ears: f32 = child.ears.iter().map(|&(_, sum)| ear_weight(context.size_of(sum))).sum();
        child.weight = of_spots + of_ears;
        child
    }

    /// Each length that the mark measures adds a cycle, and the mark itself takes one away.
    fn place(&mut self, at: i64, context: &PassContext) {
        let PassContext { instance, slots, .. } = context;
        for mark in &self.marks {
            let Some(index) = instance.index_of(slots.between(*mark, at).abs()) else { continue };
            if self.open[slots.first_of(index)] {
                let closed = slots.close(&mut self.open, slots.first_of(index));
                self.score += 1.0 + context.bonus_of(closed);
                self.open_count -= 1;
                self.fingerprint = self.fingerprint.with_length(instance.lengths[index]);
            }
        }
        self.score -= 1.0;
        self.fingerprint = self.fingerprint.with_mark(at);
        self.marks.insert(self.marks.partition_point(|&mark| mark < at), at);
    }

    /// Finds the short ears that end at the `new` marks. Keeps the longer ones, and returns those of two legs
    /// as links.
    fn look_up(&mut self, new: &[i64], context: &PassContext, steps: &mut u64) -> Vec<Link> {
        let mut links = Vec::new();
        let (low, high) = context.instance.window(self.extent(), context.limit);
        for (index, &from) in new.iter().enumerate() {
            for &to in &self.marks {
                let distance = context.slots.between(from, to);
                let sums = context.tables[0].near(distance);
                // A pair of new marks counts once, and an ear from a mark to itself is no news.
                if sums.is_empty() || new[index..].contains(&to) || links.len() + self.ears.len() > MAX_EARS {
                    continue;
                }
                *steps += sums.len() as u64;
                for &sum in sums {
                    let Some(sum) = fitted(sum, distance, context.slots, &self.open) else { continue };
                    if context.size_of(sum) > 2 {
                        self.ears.push((from, sum));
                        continue;
                    }
                    // Either leg may come first.
                    let legs = [sum[0], sum[1]];
                    for at in legs.map(|leg| context.slots.after(from, leg)) {
                        if (low..=high).contains(&at) && self.has_room(at, context.instance) {
                            links.extend(legs.map(|leg| Link { at, slot: to_u16(slot_of(leg)) }));
                        }
                    }
                }
            }
        }
        links
    }

    /// Takes the links that were `found`, and the `inherited` ones that the `new` marks have left intact.
    fn merge_links(&mut self, inherited: &[Link], mut found: Vec<Link>, new: &[i64], context: &PassContext) {
        let (low, high) = context.instance.window(self.extent(), context.limit);
        let rules = context.instance.spacing_rules();
        found.sort_unstable();
        let mut links = Vec::with_capacity(inherited.len() + found.len());
        let mut found = found.into_iter().peekable();
        for &link in inherited {
            let is_intact = self.open[usize::from(link.slot)]
                && (low..=high).contains(&link.at)
                && rules.keeps_gap(Unordered::around(new, link.at));
            if is_intact {
                while let Some(earlier) = found.next_if(|&next| next < link) {
                    push_link(&mut links, earlier);
                }
                push_link(&mut links, link);
            }
        }
        for link in found {
            push_link(&mut links, link);
        }
        drop_last_if_alone(&mut links);
        self.links = links;
    }
}

/// Appends to ascending links. It leaves out a repeat, and a position that ends up with a single link.
#[inline(always)]
fn push_link(links: &mut Vec<Link>, link: Link) {
    if links.last().is_some_and(|last| last.at != link.at) {
        drop_last_if_alone(links);
    }
    if links.last() != Some(&link) {
        links.push(link);
    }
}

#[inline(always)]
fn drop_last_if_alone(links: &mut Vec<Link>) {
    if !matches!(links[..], [.., before, last] if before.at == last.at) {
        links.pop();
    }
}
