//! The closed matrix of bounds on the differences between marks, and how a new mark tightens it.
//!
//! Each loop over a row is a few vector instructions.

use super::marks::MAX_MARKS;
use super::offsets::Span;

type Row = [i32; MAX_MARKS];

/// Where one mark x can lie.
#[derive(Clone, Copy)]
#[repr(align(64))]
pub struct Place {
    /// For each mark, the most that x can lie to its right.
    right_of: Row,
    /// For each mark, the most that x can lie to its left.
    left_of: Row,
}

impl Place {
    /// The range of x less the position of `mark`.
    #[inline(always)]
    pub fn seen_from(&self, mark: usize) -> Span {
        Span { low: -self.left_of[mark], high: self.right_of[mark] }
    }

    /// Whether x can lie at `span` from one of the first `marks` marks.
    #[inline(always)]
    pub fn may_measure(&self, span: Span, marks: usize) -> bool {
        (0..marks).fold(false, |may, mark| may | self.seen_from(mark).meets(span))
    }

    /// What is left if x lies at `span` from another mark. That must be possible.
    #[inline(always)]
    pub fn tied_to(&self, other: &Self, span: Span) -> Self {
        // Nothing wraps, but a check for it would keep the loop from becoming vectors.
        let mut place = *self;
        for mark in 0..MAX_MARKS {
            place.right_of[mark] = self.right_of[mark].min(other.right_of[mark].wrapping_add(span.high));
            place.left_of[mark] = self.left_of[mark].min(other.left_of[mark].wrapping_sub(span.low));
        }
        place
    }
}

/// The place of every mark. Only the limit binds those that are yet to come.
#[derive(Clone)]
pub struct Bounds(pub [Place; MAX_MARKS]);

impl Bounds {
    pub fn new(limit: i32) -> Self {
        Self(std::array::from_fn(|mark| {
            let mut row = [limit; MAX_MARKS];
            row[mark] = 0;
            Place { right_of: row, left_of: row }
        }))
    }

    /// Becomes `before` with one mark confined to `new`, for the first `marks` marks. A bound that tightens
    /// does so by a path through that mark.
    #[inline(always)]
    pub fn close(&mut self, before: &Self, new: &Place, marks: usize) {
        for mark in 0..marks {
            self.0[mark] = before.0[mark].tied_to(new, new.seen_from(mark).reversed());
        }
    }
}
