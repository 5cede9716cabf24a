//! The window search: is there a ruler with at most so many marks? `docs/engines/windows.md` explains it.

mod bounds;
mod demand;
mod family;
mod fork;
mod judge;
mod listed;
mod lookahead;
mod matching;
mod region;
mod rules;
mod spacing;
mod start;
mod supply;
mod visit;
mod walk;

use self::bounds::{Entry, Frame, MAX_NARROW_BOUND};
pub use self::family::counting_bound;
pub use self::region::{Hole, Layout, MAX_BOUND, Region, listing_limit};
#[cfg(feature = "internals")]
pub use self::rules::{Rule, Tally};
pub use self::start::Start;
use self::visit::Visitor;
pub use self::walk::Explored;
use self::walk::{Stack, Walk};
use super::instance::Instance;
use crate::search::meter::Meter;
use crate::search::simd::widest::run_with_bytes;

/// One thread's search, for any number of regions.
pub struct WindowSearch<'a> {
    visitor: Visitor<'a>,
    stack: AnyStack,
    setting: Setting,
}

enum AnyStack {
    Narrow(Stack<i32>),
    Wide(Stack<i64>),
}

struct Setting {
    marks: usize,
    limit: i64,
    listing_limit: i64,
    min_gap: i64,
    vector_bits: u32,
}

impl<'a> WindowSearch<'a> {
    pub fn new(instance: &'a Instance, marks: usize, vector_bits: u32) -> Self {
        let listing_limit = listing_limit(instance, marks);
        let stack = if listing_limit <= MAX_NARROW_BOUND {
            AnyStack::Narrow(Stack::new(marks))
        } else {
            AnyStack::Wide(Stack::new(marks))
        };
        let limit = instance.limit(marks);
        let setting = Setting { marks, limit, listing_limit, min_gap: instance.min_gap, vector_bits };
        Self { visitor: Visitor::new(instance, marks), stack, setting }
    }

    /// Searches up to the first ruler, or until the meter is spent. The order of the rulers depends on the
    /// region alone. With no budget, it finishes the region or splits it.
    ///
    /// It passes over the rulers that are within the precision, at every mark, of a `listed` ruler or of the
    /// mirror image of one. Those must have the fewest marks, and from call to call the list may only grow.
    pub fn explore(&mut self, region: &Region, listed: &[Vec<i64>], meter: &mut Meter) -> Explored {
        self.visitor.listed.follow(listed);
        match &mut self.stack {
            AnyStack::Narrow(stack) => self.setting.walk(stack, &mut self.visitor, region, meter),
            AnyStack::Wide(stack) => self.setting.walk(stack, &mut self.visitor, region, meter),
        }
    }

    #[cfg(feature = "internals")]
    pub fn tally(&self) -> Tally {
        self.visitor.tally
    }
}

impl Setting {
    fn walk<E: Entry>(
        &self,
        stack: &mut Stack<E>,
        visitor: &mut Visitor,
        region: &Region,
        meter: &mut Meter,
    ) -> Explored {
        let frame = Frame {
            layout: region.layout,
            marks: if region.layout == Layout::Ascending { region.placed } else { self.marks },
            limit: if region.is_for_listing { self.listing_limit } else { self.limit },
            min_gap: self.min_gap,
        };
        run_with_bytes(self.vector_bits, Walk { stack, visitor, meter, region, frame })
    }
}
