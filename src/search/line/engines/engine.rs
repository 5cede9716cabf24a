//! What every exact engine does.

use crate::search::line::problem::slice::Slice;
use crate::search::line::problem::subproblem::Subproblem;

pub trait Engine {
    /// Searches until the subproblem is done or the slice is spent. Call it through
    /// [`explore`](super::mirror::explore), which knows of mirror images.
    fn run(&mut self, subproblem: &Subproblem, slice: &mut Slice);
}
