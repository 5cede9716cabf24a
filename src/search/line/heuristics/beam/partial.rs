//! A partial ruler, with the short ears that it offers and what they promise.

use std::sync::Arc;

use super::rank::{Fingerprint, ear_weight, spot_weight};
use super::slots::{Slots, Step, slot_of};
use super::sums::{Sum, Table, fitted};
use crate::search::line::heuristics::hashed_marks::is_outside_zones;
use crate::search::line::problem::instance::Instance;

/// Bounds the time and memory of one ruler where short ears abound.
const MAX_EARS: usize = 20_000;

/// What all rulers of one pass share.
pub struct Setting<'a> {
    pub instance: &'a Instance,
    pub slots: &'a Slots,
    /// The first holds the short sums, and each of the others one size more.
    pub tables: &'a [Arc<Table>],
    pub limit: i64,
    /// What one unit of measured length adds to the score, since long lengths are the hardest to place.
    pub bonus: f32,
    pub seed: u64,
}

impl Setting<'_> {
    pub fn bonus_of(&self, slot: usize) -> f32 {
        self.bonus * self.slots.length(slot) as f32
    }

    /// The steps in a tabled sum.
    #[inline(always)]
    pub fn size_of(&self, sum: Sum) -> usize {
        sum.iter().filter(|&&step| step < self.slots.padding()).count()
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
    /// Ascending: all links of the positions that have two or more.
    pub links: Vec<Link>,
    /// The other ears among the short sums, each with the mark that it starts from.
    pub ears: Vec<(i64, Sum)>,
    /// Of those positions and ears.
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
        let gap = instance.gap;
        is_outside_zones(instance, at)
            && self
                .marks
                .get(self.marks.partition_point(|&mark| mark <= at - gap))
                .is_none_or(|&mark| mark >= at + gap)
    }

    /// The links, by position.
    pub fn spots(&self) -> impl Iterator<Item = &[Link]> {
        self.links.chunk_by(|left, right| left.at == right.at)
    }

    /// The steps to the right of the open slots, ascending.
    pub fn open_steps(&self) -> impl Iterator<Item = Step> {
        (0..self.open.len() - 1).filter(|&slot| self.open[slot]).map(|slot| 2 * slot as Step)
    }

    pub fn bytes(&self) -> usize {
        size_of::<Self>()
            + 8 * self.marks.len()
            + self.open.len()
            + 16 * (self.links.capacity() + self.ears.capacity())
    }

    /// This ruler with `new` marks. It inherits the short ears that stay open, so only the new pairs
    /// are looked up.
    pub fn with(&self, new: &[i64], setting: &Setting, steps: &mut u64) -> Self {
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
        new.iter().for_each(|&at| child.place(at, setting));

        let is_open = |sum: &Sum| sum.iter().all(|&step| child.open[slot_of(step)]);
        child.ears.extend(self.ears.iter().filter(|(_, sum)| is_open(sum)));
        let (links, scanned) = child.look_up(new, setting);
        *steps += (50 + 2 * new.len() * child.marks.len() + scanned + 12 * links.len()) as u64;
        *steps += (3 * self.links.len() + self.ears.len() + self.open.len() / 64) as u64;
        child.merge_links(&self.links, links, new, setting);

        let of_spots: f32 = child.spots().map(|spot| spot_weight(spot.len())).sum();
        child.weight =
            of_spots + child.ears.iter().map(|&(_, sum)| ear_weight(setting.size_of(sum))).sum::<f32>();
        child
    }

    fn place(&mut self, at: i64, setting: &Setting) {
        let Setting { instance, slots, .. } = setting;
        for index in self.marks.iter().filter_map(|mark| instance.index_of((at - mark).abs())) {
            if self.open[slots.first_of(index)] {
                self.score += 1.0 + setting.bonus_of(slots.close(&mut self.open, slots.first_of(index)));
                self.open_count -= 1;
                self.fingerprint = self.fingerprint.with_length(instance.lengths[index]);
            }
        }
        self.score -= 1.0;
        self.fingerprint = self.fingerprint.with_mark(at);
        self.marks.insert(self.marks.partition_point(|&mark| mark < at), at);
    }

    /// Finds the short ears that end at the `new` marks. Returns those of two steps as links, and the
    /// number of sums that it scanned.
    fn look_up(&mut self, new: &[i64], setting: &Setting) -> (Vec<Link>, usize) {
        let (mut links, mut scanned) = (Vec::new(), 0);
        let (low, high) = setting.instance.window(self.extent(), setting.limit);
        for (placed, &from) in new.iter().enumerate() {
            for &to in &self.marks {
                let sums = setting.tables[0].near(to - from);
                // A pair of new marks counts once, and a closed ear is no news.
                if sums.is_empty() || new[placed..].contains(&to) || links.len() + self.ears.len() > MAX_EARS
                {
                    continue;
                }
                scanned += sums.len();
                for sum in sums.iter().filter_map(|&sum| fitted(sum, to - from, setting.slots, &self.open)) {
                    if setting.size_of(sum) > 2 {
                        self.ears.push((from, sum));
                        continue;
                    }
                    for at in [sum[0], sum[1]].map(|step| from + setting.slots.shift(step)) {
                        if (low..=high).contains(&at) && self.has_room(at, setting.instance) {
                            links.extend([sum[0], sum[1]].map(|step| Link { at, slot: step / 2 }));
                        }
                    }
                }
            }
        }
        (links, scanned)
    }

    fn merge_links(&mut self, inherited: &[Link], mut found: Vec<Link>, new: &[i64], setting: &Setting) {
        let (low, high) = setting.instance.window(self.extent(), setting.limit);
        let is_free = |at: i64| {
            (low..=high).contains(&at) && new.iter().all(|mark| (at - mark).abs() >= setting.instance.gap)
        };
        found.sort_unstable();
        let mut links: Vec<Link> = Vec::with_capacity(inherited.len() + found.len());
        let mut found = found.into_iter().peekable();
        let drop_if_alone = |links: &mut Vec<Link>| {
            if !matches!(links[..], [.., before, last] if before.at == last.at) {
                links.pop();
            }
        };
        let mut push = |link: Link| {
            if links.last().is_some_and(|last| last.at != link.at) {
                drop_if_alone(&mut links);
            }
            if links.last() != Some(&link) {
                links.push(link);
            }
        };
        for &link in inherited.iter().filter(|link| self.open[usize::from(link.slot)] && is_free(link.at)) {
            std::iter::from_fn(|| found.next_if(|&next| next < link)).for_each(&mut push);
            push(link);
        }
        found.for_each(&mut push);
        drop_if_alone(&mut links);
        self.links = links;
    }
}
