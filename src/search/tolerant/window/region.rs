//! A set of rulers that remains to be searched, in the problem's own terms.

use crate::search::tolerant::instance::{Instance, MAX_EXACT_MARKS};

/// No bound is greater than this in size, so that three of them can be added.
pub const MAX_BOUND: i64 = 1 << 61;

/// The rulers of an instance whose marks can be numbered from 0, with `x[a]` as the position of mark `a`, so
/// that all the fields hold. A ruler has the `placed` marks, and *further* marks up to the number that is asked
/// for. It obeys the rules of the instance as well, so marks that the bounds let coincide must still differ.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Region {
    /// The number of marks that the bounds speak of.
    pub placed: usize,
    /// `x[b] - x[a]` is at most `bounds[a * placed + b]`. The matrix is closed: no bound follows from two
    /// others that is tighter than the one given.
    pub bounds: Vec<i64>,
    pub holes: Vec<Hole>,
    pub layout: Layout,
    /// The mirror image of each ruler is in the region too, numbered as [`Layout::mirror`] says, and only one
    /// of the two is wanted.
    pub is_symmetric: bool,
    /// The length is limited by [`listing_limit`] in place of [`Instance::limit`].
    pub is_for_listing: bool,
    /// The number of forks that led here. It has no bearing on the rulers.
    pub decisions: usize,
}

/// `x[to] - x[from]` does not lie in `low..=high`. Here `from < to`.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Hole {
    pub from: usize,
    pub to: usize,
    /// The same holds for every mark that is numbered after `to`, whether placed or further.
    pub and_later: bool,
    pub low: i64,
    pub high: i64,
}

/// What the numbers of the marks say about their order.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Layout {
    /// The marks ascend, and there are no further ones.
    Ascending,
    /// Mark 0 is the first and mark 1 the last.
    Ends,
    /// Mark 0 is the first, and the kept marks are placed.
    First,
    /// Nothing.
    Anywhere,
}

impl Layout {
    /// The number that a mark has in the mirror image. Unless the marks ascend, they swap in twos.
    #[inline(always)]
    pub fn mirror(self, mark: usize, placed: usize) -> usize {
        match self {
            _ if mark >= placed => mark,
            Self::Ascending => placed - 1 - mark,
            _ => mark ^ 1,
        }
    }
}

/// The greatest length in a listing. Where the instance sets none, a group of marks that floats has room to
/// show it by a gap that is wider than any useful one.
pub fn listing_limit(instance: &Instance, marks: usize) -> i64 {
    let last_kept = instance.keep.last().copied().unwrap_or(0);
    let gap = instance.widest_useful_gap() + 4 * instance.tolerances.precision() as i64 + 2;
    instance.max_length.unwrap_or(last_kept + marks.saturating_sub(1) as i64 * gap).min(MAX_BOUND)
}

impl Region {
    /// `placed` marks in no known order, with a closed matrix: `x[b] - x[a]` is at most `bound(a, b)`. Further
    /// marks may come anywhere. The instance must keep no marks.
    pub fn from_bounds(placed: usize, bound: impl Fn(usize, usize) -> i64) -> Self {
        let mut bounds = Vec::with_capacity(placed * placed);
        for a in 0..placed {
            bounds.extend((0..placed).map(|b| bound(a, b)));
        }
        Self {
            placed,
            bounds,
            holes: Vec::new(),
            layout: Layout::Anywhere,
            is_symmetric: false,
            is_for_listing: false,
            decisions: 0,
        }
    }

    pub fn depth(&self) -> usize {
        self.decisions
    }

    #[inline(always)]
    pub fn bound(&self, a: usize, b: usize) -> i64 {
        self.bounds[a * self.placed + b]
    }

    /// Whether a search for so many marks can take this region, which may come from a damaged file.
    pub fn fits(&self, instance: &Instance, marks: usize) -> bool {
        (1..=marks).contains(&self.placed)
            && marks <= MAX_EXACT_MARKS
            && self.bounds.len() == self.placed * self.placed
            && self.bounds.iter().all(|bound| (-MAX_BOUND..=MAX_BOUND).contains(bound))
            && self.is_closed()
            && self.holes.iter().all(|hole| self.can_have(hole))
            && self.follows_layout(instance, marks)
            && (!self.is_symmetric || self.can_be_symmetric(instance))
    }

    fn is_closed(&self) -> bool {
        let marks = 0..self.placed;
        let is_shortest =
            |a, b| marks.clone().all(|via| self.bound(a, b) <= self.bound(a, via) + self.bound(via, b));
        marks.clone().all(|a| self.bound(a, a) == 0 && marks.clone().all(|b| is_shortest(a, b)))
    }

    fn can_have(&self, hole: &Hole) -> bool {
        let is_on_marks = hole.to < self.placed || (hole.to == self.placed && hole.and_later);
        is_on_marks
            && hole.from < hole.to
            && -MAX_BOUND <= hole.low
            && hole.low <= hole.high
            && hole.high <= MAX_BOUND
    }

    fn follows_layout(&self, instance: &Instance, marks: usize) -> bool {
        let precedes = |a, b| a == b || self.bound(b, a) <= -instance.min_gap;
        let mut placed = 0..self.placed;
        match self.layout {
            Layout::Ascending => self.placed == marks && (1..marks).all(|b| precedes(b - 1, b)),
            Layout::Ends => {
                instance.keep.is_empty()
                    && self.placed >= 2
                    && placed.all(|a| precedes(0, a) && precedes(a, 1))
            }
            Layout::First => placed.all(|a| precedes(0, a)),
            Layout::Anywhere => instance.keep.is_empty(),
        }
    }

    fn can_be_symmetric(&self, instance: &Instance) -> bool {
        let has_images = match self.layout {
            Layout::Ascending => true,
            Layout::Ends | Layout::Anywhere => self.placed.is_multiple_of(2),
            Layout::First => false,
        };
        has_images && instance.keep.is_empty() && !self.is_for_listing
    }
}
