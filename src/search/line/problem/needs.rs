//! The marks placed so far, and the pairs that each length still needs.
//!
//! A length is *open* while it needs a pair. Adding a mark never reopens one.

use rustc_hash::FxHashSet;

use super::instance::Instance;
use super::neighbours::Unordered;
use super::spacing::Spacing;
use crate::model::cast::to_u32;

/// Room for the stack of a usual search, so that it need not grow.
const USUAL_MARKS: usize = 16;
const USUAL_CHANGES: usize = 64;

/// What a new pair did for the length with this index.
#[derive(Clone, Copy)]
enum Change {
    /// The length needs one pair fewer.
    Pair(u32),
    /// The length became chained, and needs as many as before.
    Chain(u32),
}

/// What is kept for each placed mark.
#[derive(Clone, Copy)]
struct Placed {
    first_change: usize,
    /// The first and the last of the marks up to this one.
    extent: (i64, i64),
}

pub struct Needs<'a> {
    pub instance: &'a Instance,
    /// In the order in which they were placed.
    pub marks: Vec<i64>,
    /// For each length: the pairs that it still needs.
    pub remaining: Vec<u32>,
    /// The sum of those.
    pub total: i64,
    /// For robust rulers: whether two pairs of a length share a mark. Its loss costs both, so the
    /// length needs one pair more.
    chained: Vec<bool>,
    robust_marks: FxHashSet<i64>,
    spacing: Spacing<'a>,
    changes: Vec<Change>,
    placed: Vec<Placed>,
}

impl<'a> Needs<'a> {
    pub fn new(instance: &'a Instance) -> Self {
        let remaining: Vec<u32> = (0..instance.lengths.len()).map(|index| instance.demand(index)).collect();
        Self {
            instance,
            marks: Vec::with_capacity(USUAL_MARKS),
            total: remaining.iter().map(|&pairs| i64::from(pairs)).sum(),
            chained: vec![false; if instance.robust { remaining.len() } else { 0 }],
            remaining,
            robust_marks: FxHashSet::default(),
            spacing: Spacing::new(instance.spacing_rules()),
            changes: Vec::with_capacity(USUAL_CHANGES),
            placed: Vec::with_capacity(USUAL_MARKS),
        }
    }

    /// Places a mark. `on_pair` hears of each useful pair: the other mark, the length's index, and
    /// whether that length is now closed.
    #[inline(always)]
    pub fn add(&mut self, at: i64, mut on_pair: impl FnMut(i64, usize, bool)) {
        let (first, last) = self.placed.last().map_or((at, at), |placed| placed.extent);
        self.placed.push(Placed { first_change: self.changes.len(), extent: (first.min(at), last.max(at)) });
        for &mark in &self.marks {
            let Some(index) = self.instance.index_of((at - mark).abs()) else { continue };
            if self.remaining[index] == 0 {
                continue;
            }
            if self.instance.robust && !self.chained[index] && self.continues_a_pair(mark, at) {
                self.chained[index] = true;
                self.changes.push(Change::Chain(to_u32(index)));
            } else {
                self.remaining[index] -= 1;
                self.total -= 1;
                self.changes.push(Change::Pair(to_u32(index)));
            }
            on_pair(mark, index, self.remaining[index] == 0);
        }
        self.spacing.add(Unordered::around(&self.marks, at));
        self.marks.push(at);
        if self.instance.robust {
            self.robust_marks.insert(at);
        }
    }

    /// Whether the pair of `mark` and the new mark `at` shares a mark with another pair of its length. Of two
    /// pairs that meet in the new mark, only the right one says so.
    #[inline(always)]
    fn continues_a_pair(&self, mark: i64, at: i64) -> bool {
        let is_mark = |position| self.robust_marks.contains(&position);
        is_mark(2 * mark - at) || (mark > at && is_mark(2 * at - mark))
    }

    /// Takes back the last mark. `on_reopen` hears of each length that it had closed.
    #[inline(always)]
    pub fn undo(&mut self, mut on_reopen: impl FnMut(usize)) {
        let Some(at) = self.marks.pop() else { return };
        let Some(Placed { first_change, .. }) = self.placed.pop() else { return };
        if self.instance.robust {
            self.robust_marks.remove(&at);
        }
        self.spacing.remove(Unordered::around(&self.marks, at));
        for &change in &self.changes[first_change..] {
            match change {
                Change::Chain(index) => self.chained[index as usize] = false,
                Change::Pair(index) => {
                    self.remaining[index as usize] += 1;
                    self.total += 1;
                    if self.remaining[index as usize] == 1 {
                        on_reopen(index as usize);
                    }
                }
            }
        }
        self.changes.truncate(first_change);
    }

    pub fn clear(&mut self) {
        while !self.marks.is_empty() {
            self.undo(|_| {});
        }
    }

    /// The first and the last mark.
    #[inline(always)]
    pub fn extent(&self) -> (i64, i64) {
        self.placed.last().map_or((0, 0), |placed| placed.extent)
    }

    #[inline(always)]
    pub fn is_open(&self, distance: i64) -> bool {
        self.instance.index_of(distance).is_some_and(|index| self.remaining[index] > 0)
    }

    /// Whether the spacing rules admit a new mark at `at`. Once they do not, no further mark can change that.
    #[inline(always)]
    pub fn has_room(&self, at: i64) -> bool {
        self.spacing.admits(Unordered::around(&self.marks, at))
    }

    /// The placed marks at an open distance from `at`: no fewer than the pairs that it would supply.
    pub fn gain(&self, at: i64) -> usize {
        self.marks.iter().filter(|&&mark| self.is_open((at - mark).abs())).count()
    }
}
