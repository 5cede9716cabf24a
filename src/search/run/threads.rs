//! Runs a stage on this machine's threads.

use std::sync::{Condvar, Mutex, MutexGuard, PoisonError};
use std::thread::{self, ScopedJoinHandle};
use std::time::Duration;

use super::observer::Observer;
use crate::search::control::{Control, Halt};
use crate::search::frontier::Frontier;
use crate::search::space::{Searcher, Space};
use crate::search::stage::Stage;

/// How long a thread without work waits before it looks at the limits again.
const IDLE_WAIT: Duration = Duration::from_millis(20);

/// Runs until nothing is open, or the observer breaks off.
pub fn run<S: Space>(
    stage: &mut Stage<S>,
    observer: &mut dyn Observer<S>,
    control: &mut Control,
) -> Result<(), Halt> {
    stage.build_tables(control)?;
    let mut counted = stage.frontier.work;
    let state = Mutex::new(State { frontier: &mut stage.frontier, tickets: 0, is_over: false });
    let pool = Pool { space: &stage.space, state, changed: Condvar::new() };
    let result = pool.lead(observer, &mut counted, control);
    control.work += stage.frontier.work - counted;
    stage.frontier.release_claims();
    result
}

struct State<'a, S: Space> {
    frontier: &'a mut Frontier<S>,
    tickets: u64,
    is_over: bool,
}

struct Pool<'a, S: Space> {
    space: &'a S,
    state: Mutex<State<'a, S>>,
    changed: Condvar,
}

/// Sends the helpers home however the leader leaves, a panic in a callback included.
struct Dismissal<'a, 'b, S: Space>(&'b Pool<'a, S>);

impl<S: Space> Drop for Dismissal<'_, '_, S> {
    fn drop(&mut self) {
        self.0.lock().is_over = true;
        self.0.changed.notify_all();
    }
}

impl<'a, S: Space> Pool<'a, S> {
    fn lock(&self) -> MutexGuard<'_, State<'a, S>> {
        self.state.lock().unwrap_or_else(PoisonError::into_inner)
    }

    /// The calling thread works like the others, and serves the observer between its slices. `counted` is
    /// the part of the frontier's work that `control` has heard of.
    fn lead(
        &self,
        observer: &mut dyn Observer<S>,
        counted: &mut u64,
        control: &mut Control,
    ) -> Result<(), Halt> {
        let (tuning, work_before) = (control.tuning(), control.work);
        let help = || {
            let mut searcher = self.space.searcher(tuning);
            while self.take_turn(searcher.as_mut(), tuning.slice) {}
        };
        let mut searcher = self.space.searcher(tuning);
        thread::scope(|scope| {
            let _dismissal = Dismissal(self);
            let mut helpers = None;
            while self.take_turn(searcher.as_mut(), control.slice_budget()) {
                // A search that ends within one slice starts no thread.
                if control.work - work_before >= tuning.slice / 2 {
                    let spawn = |_| thread::Builder::new().spawn_scoped(scope, help).ok();
                    let helpers: &Vec<_> =
                        helpers.get_or_insert_with(|| (1..control.threads()).map_while(spawn).collect());
                    if helpers.iter().any(ScopedJoinHandle::is_finished) {
                        // It either saw the end or panicked; the scope passes a panic on.
                        break;
                    }
                }
                let mut state = self.lock();
                if state.frontier.is_finished() {
                    break;
                }
                observer.look(self.space, state.frontier, searcher.as_mut());
                let steps = state.frontier.work - std::mem::replace(counted, state.frontier.work);
                drop(state);
                control.spend(steps)?;
                if observer.act(self.space, control)?.is_break() {
                    break;
                }
            }
            Ok(())
        })
    }

    /// Runs one slice, or waits a moment for one. False once there is nothing more to do.
    fn take_turn(&self, searcher: &mut dyn Searcher<S>, budget: u64) -> bool {
        let mut state = self.lock();
        if state.is_over || state.frontier.is_finished() {
            return false;
        }
        state.tickets += 1;
        let (ticket, cutoff) = (state.tickets, state.frontier.cutoff());
        let Some(record) = state.frontier.claim(ticket, 1).first().map(|entry| entry.record.clone()) else {
            drop(self.changed.wait_timeout(state, IDLE_WAIT));
            return true;
        };
        drop(state);
        let result = searcher.search(&record, cutoff, budget);
        self.lock().frontier.settle(ticket, result);
        self.changed.notify_all();
        true
    }
}
