//! What travels to a cluster and back. It is never stored, so it may change with every release.

use serde::{Deserialize, Serialize};
use serde_json::value::RawValue;

use super::envelope::{PLAIN_DATA, TASK, TASK_RESULT};
use super::stage::{FrontierForm, load_frontier, store_frontier};
use super::subject::{Plain, RELEASE, SpaceOf, StoredSpace, Subject};
use super::v2;
use crate::model::error::Error;
use crate::search::frontier::Frontier;
use crate::search::run::cluster::TaskCodec;
use crate::search::run::cluster::worker::Order;
use crate::search::stage::Stage;

#[derive(Serialize, Deserialize)]
pub struct Task {
    release: String,
    command: String,
    name: Name,
    subject: Box<RawValue>,
    space: Box<RawValue>,
    share: Box<RawValue>,
    cutoff: Option<i64>,
    steps: u64,
    grain: f64,
}

/// Comes back with the result. Tickets repeat from one process to the next, hence the second half.
#[derive(Clone, Copy, PartialEq, Eq, Serialize, Deserialize)]
struct Name {
    ticket: u64,
    search: u64,
}

#[derive(Serialize, Deserialize)]
struct Answer {
    name: Name,
    share: Box<RawValue>,
}

/// A frontier and the probes of its entries, which files do not keep.
type Share<S> = (FrontierForm<S>, Vec<(f64, u32)>);

fn store_share<S: StoredSpace>(share: &Frontier<S>) -> Share<S> {
    (store_frontier(share), share.open.iter().map(|entry| entry.probes).collect())
}

fn load_share<S: StoredSpace>(space: &S, (form, probes): Share<S>) -> Result<Frontier<S>, String> {
    let mut share = load_frontier(space, form)?;
    share.open.iter_mut().zip(probes).for_each(|(entry, probes)| entry.probes = probes);
    Ok(share)
}

fn raw(content: &impl Serialize) -> Box<RawValue> {
    serde_json::value::to_raw_value(content).expect(PLAIN_DATA)
}

fn parse<T: Plain>(raw: &RawValue) -> Result<T, Error> {
    serde_json::from_str(raw.get()).map_err(refuse)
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

    pub fn order(&self) -> Order {
        Order { steps: self.steps, grain: self.grain }
    }

    /// Tasks with the same key have the same space.
    pub fn space_key(&self) -> String {
        [&self.command, self.subject.get(), self.space.get()].concat()
    }

    pub fn stage<S: Subject>(&self) -> Result<Stage<SpaceOf<S>>, Error> {
        let subject = S::load(parse(&self.subject)?).map_err(refuse)?;
        let space = subject.load_space(parse(&self.space)?).map_err(refuse)?;
        let share = load_share(&space, parse(&self.share)?).map_err(refuse)?;
        Ok(Stage { space, frontier: Frontier { inherited_cutoff: self.cutoff, ..share } })
    }

    pub fn answer<S: StoredSpace>(&self, share: &Frontier<S>) -> Vec<u8> {
        TASK_RESULT.seal(&Answer { name: self.name, share: raw(&store_share(share)) })
    }
}

pub struct JsonCodec<'a, S> {
    subject: &'a S,
    search: std::cell::OnceCell<u64>,
}

impl<'a, S> JsonCodec<'a, S> {
    pub fn new(subject: &'a S) -> Self {
        Self { subject, search: std::cell::OnceCell::new() }
    }

    fn name(&self, ticket: u64) -> Name {
        let random = || std::hash::BuildHasher::hash_one(&std::hash::RandomState::new(), ());
        Name { ticket, search: *self.search.get_or_init(random) }
    }
}

impl<S: Subject> TaskCodec<SpaceOf<S>> for JsonCodec<'_, S> {
    fn pack(&self, ticket: u64, space: &SpaceOf<S>, share: &Frontier<SpaceOf<S>>, order: Order) -> Vec<u8> {
        TASK.seal(&Task {
            release: RELEASE.to_owned(),
            command: S::COMMAND.to_owned(),
            name: self.name(ticket),
            subject: raw(&self.subject.store()),
            space: raw(&space.store()),
            share: raw(&store_share(share)),
            cutoff: share.cutoff(),
            steps: order.steps,
            grain: order.grain,
        })
    }

    fn unpack(&self, ticket: u64, space: &SpaceOf<S>, bytes: &[u8]) -> Result<Frontier<SpaceOf<S>>, String> {
        let unusable = |cause| format!("the result of task {ticket} cannot be used: {cause}");
        let answer: Answer =
            TASK_RESULT.unseal(bytes).and_then(|content| content.parse()).map_err(unusable)?;
        if answer.name != self.name(ticket) {
            return Err(format!("it gave the result of another task for task {ticket}"));
        }
        let share = serde_json::from_str(answer.share.get()).map_err(|cause| cause.to_string());
        share.and_then(|share| load_share(space, share)).map_err(unusable)
    }
}
