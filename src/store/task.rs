//! What travels to a cluster and back. It is never stored, so it may change with every release.

use std::cell::OnceCell;
use std::fmt::Display;
use std::hash::{BuildHasher, RandomState};

use serde::{Deserialize, Serialize};
use serde_json::value::RawValue;

use super::envelope::{PLAIN_DATA, TASK, TASK_RESULT};
use super::stage::{FrontierForm, load_frontier, store_frontier};
use super::subject::{PlainData, RELEASE, SpaceOf, StoredSpace, Subject};
use super::v3;
use crate::model::error::Error;
use crate::search::frontier::{Frontier, Probes};
use crate::search::run::cluster::TaskCodec;
use crate::search::run::cluster::worker::TaskLimits;
use crate::search::stage::Stage;

#[derive(Serialize, Deserialize)]
pub struct Task {
    release: String,
    command: String,
    id: TaskId,
    subject: Box<RawValue>,
    space: Box<RawValue>,
    share: Box<RawValue>,
    cutoff: Option<i64>,
    steps: u64,
    largest_piece: f64,
}

/// Comes back with the result. Tickets repeat from one process to the next, so each search has a
/// random number too.
#[derive(Clone, Copy, PartialEq, Eq, Serialize, Deserialize)]
struct TaskId {
    ticket: u64,
    search: u64,
}

#[derive(Serialize, Deserialize)]
struct Answer {
    id: TaskId,
    share: Box<RawValue>,
}

/// A frontier and the probes of its entries, which files do not keep.
#[derive(Serialize, Deserialize)]
struct Share<Form> {
    frontier: Form,
    probes: Vec<ProbesForm>,
}

#[derive(Serialize, Deserialize)]
struct ProbesForm {
    sum: f64,
    count: u32,
}

fn store_share<S: StoredSpace>(share: &Frontier<S>) -> Box<RawValue> {
    let mut probes = Vec::new();
    for entry in &share.open {
        probes.push(ProbesForm { sum: entry.probes.sum, count: entry.probes.count });
    }
    raw(&Share { frontier: store_frontier(share), probes })
}

fn load_share<S: StoredSpace>(space: &S, json: &RawValue) -> Result<Frontier<S>, String> {
    let form: Share<FrontierForm<S>> = serde_json::from_str(json.get()).map_err(|cause| cause.to_string())?;
    let mut share = load_frontier(space, form.frontier)?;
    for (entry, ProbesForm { sum, count }) in share.open.iter_mut().zip(form.probes) {
        entry.probes = Probes { sum, count };
    }
    Ok(share)
}

fn raw(content: &impl Serialize) -> Box<RawValue> {
    serde_json::value::to_raw_value(content).expect(PLAIN_DATA)
}

fn parse<T: PlainData>(raw: &RawValue) -> Result<T, Error> {
    serde_json::from_str(raw.get()).map_err(refuse)
}

pub fn refuse(cause: impl Display) -> Error {
    Error::input(format!("cannot run the task: {cause}"))
}

impl Task {
    pub fn open(bytes: &[u8]) -> Result<Self, Error> {
        let content = TASK.unseal(bytes).map_err(refuse)?;
        let is_same_release = content.parse::<v3::Head>().is_ok_and(|head| head.release == RELEASE);
        if !is_same_release {
            let cause = format!("this worker has minruler {RELEASE}, but the task is from another release");
            return Err(refuse(cause));
        }
        content.parse().map_err(refuse)
    }

    pub fn command(&self) -> &str {
        &self.command
    }

    pub fn limits(&self) -> TaskLimits {
        TaskLimits { steps: self.steps, largest_piece: self.largest_piece }
    }

    /// Tasks with the same key have the same space.
    pub fn space_key(&self) -> String {
        [&self.command, self.subject.get(), self.space.get()].concat()
    }

    pub fn stage<S: Subject>(&self) -> Result<Stage<SpaceOf<S>>, Error> {
        let subject = S::load(parse(&self.subject)?).map_err(refuse)?;
        let space = subject.load_space(parse(&self.space)?).map_err(refuse)?;
        let mut frontier = load_share(&space, &self.share).map_err(refuse)?;
        frontier.inherited_cutoff = self.cutoff;
        Ok(Stage { space, frontier })
    }

    pub fn answer<S: StoredSpace>(&self, share: &Frontier<S>) -> Vec<u8> {
        TASK_RESULT.seal(&Answer { id: self.id, share: store_share(share) })
    }
}

pub struct JsonCodec<'a, S> {
    subject: &'a S,
    /// Drawn with the first task, since most searches have none.
    search: OnceCell<u64>,
}

impl<'a, S> JsonCodec<'a, S> {
    pub fn new(subject: &'a S) -> Self {
        Self { subject, search: OnceCell::new() }
    }

    fn id(&self, ticket: u64) -> TaskId {
        let random = || RandomState::new().hash_one(());
        TaskId { ticket, search: *self.search.get_or_init(random) }
    }
}

impl<S: Subject> TaskCodec<SpaceOf<S>> for JsonCodec<'_, S> {
    fn pack(
        &self,
        ticket: u64,
        space: &SpaceOf<S>,
        share: &Frontier<SpaceOf<S>>,
        limits: TaskLimits,
    ) -> Vec<u8> {
        TASK.seal(&Task {
            release: RELEASE.to_owned(),
            command: S::COMMAND.to_owned(),
            id: self.id(ticket),
            subject: raw(&self.subject.store()),
            space: raw(&space.store()),
            share: store_share(share),
            cutoff: share.cutoff(),
            steps: limits.steps,
            largest_piece: limits.largest_piece,
        })
    }

    fn unpack(&self, ticket: u64, space: &SpaceOf<S>, bytes: &[u8]) -> Result<Frontier<SpaceOf<S>>, String> {
        let unusable = |cause| format!("the result of task {ticket} cannot be used: {cause}");
        let content = TASK_RESULT.unseal(bytes).map_err(unusable)?;
        let answer: Answer = content.parse().map_err(unusable)?;
        if answer.id != self.id(ticket) {
            return Err(format!("it gave the result of another task for task {ticket}"));
        }
        load_share(space, &answer.share).map_err(unusable)
    }
}
