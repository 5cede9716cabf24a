//! What travels to a cluster and back. It is never stored, so it may change with every release.

use serde::{Deserialize, Serialize};
use serde_json::value::RawValue;

use super::envelope::{PLAIN_DATA, TASK, TASK_RESULT};
use super::stage::{FrontierForm, load_frontier, load_stage, store_frontier, store_stage};
use super::subject::{RELEASE, SpaceOf, StoredSpace, Subject};
use super::v2;
use crate::model::error::Error;
use crate::search::frontier::Frontier;
use crate::search::run::cluster::Courier;
use crate::search::space::SliceResult;
use crate::search::stage::Stage;

#[derive(Serialize, Deserialize)]
pub struct Task {
    release: String,
    command: String,
    name: Name,
    subject: Box<RawValue>,
    stage: Box<RawValue>,
    cutoff: Option<i64>,
    steps: u64,
}

/// Comes back with the result. Tickets repeat from one process to the next, hence the second half.
#[derive(Clone, Copy, PartialEq, Eq, Serialize, Deserialize)]
struct Name {
    ticket: u64,
    search: u64,
}

#[derive(Serialize, Deserialize)]
struct Answer<Frontier> {
    name: Name,
    frontier: Frontier,
}

fn raw(content: &impl Serialize) -> Box<RawValue> {
    serde_json::value::to_raw_value(content).expect(PLAIN_DATA)
}

fn refuse(cause: impl std::fmt::Display) -> Error {
    Error::input(format!("cannot run the task: {cause}"))
}

impl Task {
    pub fn open(bytes: &[u8]) -> Result<Self, Error> {
        let content = TASK.unseal(bytes).map_err(refuse)?;
        match content.parse::<v2::Head>().map(|head| head.release) {
            Ok(release) if release == RELEASE => content.parse().map_err(refuse),
            _ => Err(refuse(format!(
                "this worker has minruler {RELEASE}, but the task is from another release"
            ))),
        }
    }

    pub fn command(&self) -> &str {
        &self.command
    }

    pub fn steps(&self) -> u64 {
        self.steps
    }

    pub fn stage<S: Subject>(&self) -> Result<Stage<SpaceOf<S>>, Error> {
        let subject = S::load(serde_json::from_str(self.subject.get()).map_err(refuse)?).map_err(refuse)?;
        let mut stage =
            load_stage(&subject, serde_json::from_str(self.stage.get()).map_err(refuse)?).map_err(refuse)?;
        stage.frontier.inherited_cutoff = self.cutoff;
        Ok(stage)
    }

    pub fn answer<S: StoredSpace>(&self, frontier: &Frontier<S>) -> Vec<u8> {
        TASK_RESULT.seal(&Answer { name: self.name, frontier: store_frontier(frontier) })
    }
}

pub struct TaskCourier<'a, S> {
    subject: &'a S,
    search: std::cell::OnceCell<u64>,
}

impl<'a, S> TaskCourier<'a, S> {
    pub fn new(subject: &'a S) -> Self {
        Self { subject, search: std::cell::OnceCell::new() }
    }

    fn name(&self, ticket: u64) -> Name {
        let random = || std::hash::BuildHasher::hash_one(&std::hash::RandomState::new(), ());
        Name { ticket, search: *self.search.get_or_init(random) }
    }
}

impl<S: Subject> Courier<SpaceOf<S>> for TaskCourier<'_, S> {
    fn pack(&self, ticket: u64, space: &SpaceOf<S>, share: &Frontier<SpaceOf<S>>, steps: u64) -> Vec<u8> {
        TASK.seal(&Task {
            release: RELEASE.to_owned(),
            command: S::COMMAND.to_owned(),
            name: self.name(ticket),
            subject: raw(&self.subject.store()),
            stage: raw(&store_stage(space, share)),
            cutoff: share.cutoff(),
            steps,
        })
    }

    fn unpack(
        &self,
        ticket: u64,
        space: &SpaceOf<S>,
        bytes: &[u8],
    ) -> Result<SliceResult<SpaceOf<S>>, String> {
        let answer: Answer<FrontierForm<SpaceOf<S>>> = TASK_RESULT.unseal(bytes)?.parse()?;
        if answer.name != self.name(ticket) {
            return Err(format!("it gave the result of another task for task {ticket}"));
        }
        let Frontier { open, found, work, .. } = load_frontier(space, answer.frontier)?;
        Ok(SliceResult { found, left: open.into_iter().map(|entry| entry.record).collect(), work })
    }
}
