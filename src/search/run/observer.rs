//! Whoever watches a stage between its slices, on the thread that started the search.

use std::ops::ControlFlow;

use crate::search::control::{Control, Halt};
use crate::search::frontier::Frontier;
use crate::search::space::{Searcher, Space};

pub trait Observer<S: Space> {
    /// The frontier is locked meanwhile, so slow work should wait for [`Observer::act`].
    fn look(&mut self, _space: &S, _frontier: &mut Frontier<S>, _searcher: &mut dyn Searcher<S>) {}

    /// Breaks if the stage no longer matters.
    fn act(&mut self, _space: &S, _control: &mut Control) -> Result<ControlFlow<()>, Halt> {
        Ok(ControlFlow::Continue(()))
    }
}

impl<S: Space> Observer<S> for () {}
