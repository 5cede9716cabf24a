//! The one list of the kinds of search, for plans and tasks, which name their kind by its command.

use crate::model::cover::Cover;
use crate::model::error::Error;
use crate::model::outcome::{Longest, Outcome};
use crate::search::circle::request::CircleRequest;
use crate::search::line::request::{ArrayRequest, Request};
use crate::search::ring::all_residues::ResiduesRequest;
use crate::search::ring::request::CoverRequest;
use crate::search::tolerant::request::TolerantRequest;
use crate::store::subject::{OutcomeOf, Subject};

/// The result of [`merge_any`](crate::merge_any), by the kind of search that was split.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub enum Merged {
    /// From [`split`](crate::split).
    Solve(Outcome),
    /// From [`split_longest`](crate::split_longest).
    Longest(Longest),
    /// From [`split_cover`](crate::split_cover).
    Cover(Cover),
}

/// The variant of [`Merged`] for the results of `S`.
pub type Variant<S> = fn(OutcomeOf<S>) -> Merged;

/// Something that can be done with a plan or a task of any kind.
pub trait Action {
    type Output;

    fn run<S: Subject>(self, variant: Variant<S>) -> Result<Self::Output, Error>;

    /// The error that names the plan or the task, with this cause.
    fn refuse(self, cause: &str) -> Error;
}

/// Runs `action` for the kind of search that has this command.
pub fn run_as<A: Action>(command: &str, action: A) -> Result<A::Output, Error> {
    match command {
        Request::COMMAND => action.run::<Request>(Merged::Solve),
        TolerantRequest::COMMAND => action.run::<TolerantRequest>(Merged::Solve),
        CircleRequest::COMMAND => action.run::<CircleRequest>(Merged::Solve),
        ResiduesRequest::COMMAND => action.run::<ResiduesRequest>(Merged::Solve),
        ArrayRequest::COMMAND => action.run::<ArrayRequest>(Merged::Longest),
        CoverRequest::COMMAND => action.run::<CoverRequest>(Merged::Cover),
        _ => Err(action.refuse("it is for a kind of search that this minruler lacks; upgrade minruler")),
    }
}
