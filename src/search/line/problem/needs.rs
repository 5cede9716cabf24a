//! The marks placed so far, and the pairs that each length still needs.
//!
//! A length is *open* while it needs a pair. Adding a mark never reopens one.

use rustc_hash::FxHashSet;

use super::instance::Instance;

#[derive(Clone, Copy)]
enum Change {
    Pair(u32),
    Chain(u32),
}

pub struct Needs<'a> {
    pub instance: &'a Instance,
    /// In the order in which they were placed.
    pub marks: Vec<i64>,
    pub remaining: Vec<u32>,
    pub total: i64,
    /// For robust rulers: whether two pairs of a length share a mark. Its loss costs both, so the
    /// length needs one pair more.
    chained: Vec<bool>,
    robust_marks: FxHashSet<i64>,
    /// For each cap: the pairs that it still allows.
    allowed: Vec<i64>,
    changes: Vec<Change>,
    /// For each mark: where its changes start, and the first and last mark once it is placed.
    steps: Vec<(usize, (i64, i64))>,
}

impl<'a> Needs<'a> {
    pub fn new(instance: &'a Instance) -> Self {
        let remaining: Vec<u32> = (0..instance.lengths.len()).map(|index| instance.demand(index)).collect();
        Self {
            instance,
            marks: Vec::with_capacity(16),
            total: remaining.iter().map(|&pairs| i64::from(pairs)).sum(),
            chained: vec![false; if instance.robust { remaining.len() } else { 0 }],
            remaining,
            robust_marks: FxHashSet::default(),
            allowed: instance.caps.iter().map(|&(_, pairs)| i64::from(pairs)).collect(),
            changes: Vec::with_capacity(64),
            steps: Vec::with_capacity(16),
        }
    }

    /// Places a mark. `on_pair` hears of each useful pair: the other mark, the length's index, and
    /// whether that length is now closed.
    #[inline(always)]
    pub fn add(&mut self, at: i64, mut on_pair: impl FnMut(i64, usize, bool)) {
        let (first, last) = self.steps.last().map_or((at, at), |&(_, extent)| extent);
        self.steps.push((self.changes.len(), (first.min(at), last.max(at))));
        for &mark in &self.marks {
            let Some(index) = self.instance.index_of((at - mark).abs()) else { continue };
            if self.remaining[index] == 0 {
                continue;
            }
            let is_mark = |position| self.robust_marks.contains(&position);
            if self.instance.robust
                && !self.chained[index]
                && (is_mark(2 * mark - at) || mark > at && is_mark(2 * at - mark))
            {
                self.chained[index] = true;
                self.changes.push(Change::Chain(index as u32));
            } else {
                self.remaining[index] -= 1;
                self.total -= 1;
                self.changes.push(Change::Pair(index as u32));
            }
            on_pair(mark, index, self.remaining[index] == 0);
        }
        if !self.allowed.is_empty() {
            self.change_allowed(at, -1);
        }
        self.marks.push(at);
        if self.instance.robust {
            self.robust_marks.insert(at);
        }
    }

    /// Takes back the last mark. `on_reopen` hears of each length that it had closed.
    #[inline(always)]
    pub fn undo(&mut self, mut on_reopen: impl FnMut(usize)) {
        let (Some(at), Some((start, _))) = (self.marks.pop(), self.steps.pop()) else { return };
        if self.instance.robust {
            self.robust_marks.remove(&at);
        }
        if !self.allowed.is_empty() {
            self.change_allowed(at, 1);
        }
        for &change in &self.changes[start..] {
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
        self.changes.truncate(start);
    }

    fn cap_of(&self, distance: i64) -> Option<usize> {
        self.instance.caps.binary_search_by_key(&distance, |&(distance, _)| distance).ok()
    }

    fn change_allowed(&mut self, at: i64, change: i64) {
        for &mark in &self.marks {
            if let Some(cap) = self.cap_of((at - mark).abs()) {
                self.allowed[cap] += change;
            }
        }
    }

    fn keeps_caps(&self, at: i64) -> bool {
        // Midway between two marks, it adds two pairs at once.
        let added = |mark: i64| 1 + i64::from(self.marks.contains(&(2 * at - mark)));
        self.marks
            .iter()
            .all(|&mark| self.cap_of((at - mark).abs()).is_none_or(|cap| added(mark) <= self.allowed[cap]))
    }

    pub fn clear(&mut self) {
        while !self.marks.is_empty() {
            self.undo(|_| {});
        }
    }

    /// The first and the last mark.
    #[inline(always)]
    pub fn extent(&self) -> (i64, i64) {
        self.steps.last().map_or((0, 0), |&(_, extent)| extent)
    }

    #[inline(always)]
    pub fn is_open(&self, distance: i64) -> bool {
        self.instance.index_of(distance).is_some_and(|index| self.remaining[index] > 0)
    }

    /// Whether a new mark at `at` keeps its distance from all others, and every cap. Once it does not, no
    /// further mark can change that.
    #[inline(always)]
    pub fn has_room(&self, at: i64) -> bool {
        self.marks.iter().all(|&mark| (at - mark).abs() >= self.instance.gap)
            && (self.allowed.is_empty() || self.keeps_caps(at))
    }

    /// The placed marks at an open distance from `at`: no fewer than the pairs that it would supply.
    pub fn gain(&self, at: i64) -> usize {
        self.marks.iter().filter(|&&mark| self.is_open((at - mark).abs())).count()
    }
}
