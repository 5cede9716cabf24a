//! Stages, frontiers and statistics, to and from their stored forms.

use std::time::Duration;

use super::subject::{SpaceOf, StoredSpace, Subject};
use super::v3;
use crate::model::stats::Stats;
use crate::search::frontier::{Entry, Frontier};
use crate::search::stage::Stage;

pub type FrontierForm<S> = v3::Frontier<<S as StoredSpace>::RecordForm, <S as StoredSpace>::FoundForm>;
pub type StageForm<S> = v3::Stage<<S as StoredSpace>::Form, FrontierForm<S>>;

pub fn store_frontier<S: StoredSpace>(frontier: &Frontier<S>) -> FrontierForm<S> {
    let mut open = Vec::new();
    for entry in &frontier.open {
        open.push(v3::Entry { rank: entry.rank, rulers: S::store_record(&entry.record) });
    }
    v3::Frontier {
        open,
        found: S::store_found(&frontier.found),
        found_rank: frontier.found_rank,
        work: frontier.work,
    }
}

pub fn load_frontier<S: StoredSpace>(space: &S, form: FrontierForm<S>) -> Result<Frontier<S>, String> {
    let mut open = Vec::new();
    for entry in form.open {
        open.push(Entry::new(entry.rank, space.load_record(entry.rulers)?));
    }
    let mut frontier = Frontier::new(space, open, S::load_found(form.found));
    frontier.found_rank = form.found_rank;
    frontier.work = form.work;
    Ok(frontier)
}

pub fn store_stage<S: StoredSpace>(space: &S, frontier: &Frontier<S>) -> StageForm<S> {
    v3::Stage { space: space.store(), frontier: store_frontier(frontier) }
}

pub fn load_stage<S: Subject>(subject: &S, form: StageForm<SpaceOf<S>>) -> Result<Stage<SpaceOf<S>>, String> {
    let space = subject.load_space(form.space)?;
    let frontier = load_frontier(&space, form.frontier)?;
    Ok(Stage { space, frontier })
}

impl From<&Stats> for v3::Effort {
    fn from(stats: &Stats) -> Self {
        Self {
            steps: stats.steps,
            milliseconds: u64::try_from(stats.elapsed.as_millis()).unwrap_or(u64::MAX),
            engines: stats.engines.clone(),
        }
    }
}

impl From<v3::Effort> for Stats {
    fn from(v3::Effort { steps, milliseconds, engines }: v3::Effort) -> Self {
        Self { steps, elapsed: Duration::from_millis(milliseconds), engines, ..Self::default() }
    }
}
