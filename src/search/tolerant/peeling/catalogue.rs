//! The tree of the shapes that peeling can pass through on its way down from a finished graph.
//!
//! Very many graphs have the same shape, so all that depends on the shape alone is worked out once, when the
//! search first asks.

use std::ops::Range;

use super::lookahead::Lookahead;
use super::marks::Marks;
use super::rules::{Rule, Tally};
use super::shape::{Goal, Shape};
use crate::model::cast::to_u32;
use crate::search::meter::Meter;

/// The shapes that are tried to rule out the children of one shape. This bounds the delay of a stop.
const LOOKAHEAD_TRIALS: usize = 30_000;
const STEPS_PER_TRIAL: usize = 16;
/// A catalogue with more entries starts afresh. They take 8 MB.
const MAX_ENTRIES: usize = 1 << 19;

/// The index of the shape with one mark.
pub const ROOT: usize = 0;

/// The last mark of a shape.
#[derive(Clone, Copy, Default)]
pub struct Attachment {
    pub neighbours: Marks,
    /// See [`Shape::rivals`].
    pub rivals: Marks,
    /// See [`Shape::is_last_mark_reversible`].
    pub is_reversible: bool,
}

#[derive(Default)]
struct Entry {
    attachment: Attachment,
    /// The indices of the shapes with one more mark. Those that have been listed start after the root.
    children: Range<u32>,
}

pub struct Catalogue {
    goal: Goal,
    entries: Vec<Entry>,
    lookahead: Lookahead,
}

impl Catalogue {
    pub fn new(goal: Goal) -> Self {
        Self { goal, entries: vec![Entry::default()], lookahead: Lookahead::new(goal) }
    }

    /// Bounds the memory. Only [`ROOT`] stays valid.
    pub fn trim(&mut self) {
        if self.entries.len() > MAX_ENTRIES {
            self.entries = vec![Entry::default()];
        }
    }

    #[inline(always)]
    pub fn attachment(&self, index: usize) -> Attachment {
        self.entries[index].attachment
    }

    /// The children of an unfinished shape, whose marks have these earlier neighbours.
    #[inline(always)]
    pub fn children(
        &mut self,
        index: usize,
        neighbours: &[Marks],
        meter: &mut Meter,
        tally: &mut Tally,
    ) -> Range<usize> {
        if self.entries[index].children.start == 0 {
            self.entries[index].children = self.list_children(&Shape::of(neighbours), meter, tally);
        }
        let children = &self.entries[index].children;
        children.start as usize..children.end as usize
    }

    #[cold]
    fn list_children(&mut self, shape: &Shape, meter: &mut Meter, tally: &mut Tally) -> Range<u32> {
        let mut attachments = Vec::new();
        for neighbours in shape.next_neighbours(self.goal) {
            meter.spend(STEPS_PER_TRIAL);
            let child = shape.with_mark(neighbours);
            if let Some(rivals) = child.rivals() {
                attachments.push(Attachment {
                    neighbours,
                    rivals,
                    is_reversible: child.is_last_mark_reversible(),
                });
            } else {
                tally.count(Rule::Priority);
            }
        }
        let start = self.entries.len();
        let share = LOOKAHEAD_TRIALS / attachments.len().max(1);
        for attachment in attachments {
            let mut trials_left = share;
            if self.lookahead.may_finish(&shape.with_mark(attachment.neighbours), &mut trials_left) {
                self.entries.push(Entry { attachment, children: 0..0 });
            } else {
                tally.count(Rule::Lookahead);
            }
            meter.spend(STEPS_PER_TRIAL * (1 + share - trials_left));
        }
        to_u32(start)..to_u32(self.entries.len())
    }
}
