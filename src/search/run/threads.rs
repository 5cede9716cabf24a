//! Runs a stage on this machine's threads.

use std::sync::{Condvar, Mutex, MutexGuard, PoisonError};
use std::thread::{self, Scope, ScopedJoinHandle};
use std::time::Duration;

use super::observer::Observer;
use crate::search::control::tuning::Tuning;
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
    let state = Mutex::new(State { frontier: &mut stage.frontier, last_ticket: 0, is_over: false });
    let pool = Pool { space: &stage.space, state, changed: Condvar::new() };
    let result = pool.work_and_observe(observer, &mut counted, control);
    control.work += stage.frontier.work - counted;
    stage.frontier.release_claims();
    result
}

struct State<'a, S: Space> {
    frontier: &'a mut Frontier<S>,
    last_ticket: u64,
    is_over: bool,
}

struct Pool<'a, S: Space> {
    space: &'a S,
    state: Mutex<State<'a, S>>,
    changed: Condvar,
}

/// Stops the other threads however the calling thread leaves, a panic in a callback included.
struct StopOnDrop<'a, 'b, S: Space>(&'b Pool<'a, S>);

impl<S: Space> Drop for StopOnDrop<'_, '_, S> {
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
    fn work_and_observe(
        &self,
        observer: &mut dyn Observer<S>,
        counted: &mut u64,
        control: &mut Control,
    ) -> Result<(), Halt> {
        let tuning = control.tuning();
        let work_before = control.work;
        let mut searcher = self.space.searcher(tuning);
        thread::scope(|scope| {
            let _stop_on_drop = StopOnDrop(self);
            let mut others = None;
            while self.take_turn(searcher.as_mut(), control.slice_budget()) {
                // A search that ends within one slice starts no thread.
                if control.work - work_before >= tuning.slice / 2 {
                    let others = others.get_or_insert_with(|| self.spawn_others(scope, control));
                    if others.iter().any(ScopedJoinHandle::is_finished) {
                        // It either saw the end or panicked; the scope passes a panic on.
                        break;
                    }
                }
                let mut state = self.lock();
                if state.frontier.is_finished() {
                    break;
                }
                observer.look(self.space, state.frontier, searcher.as_mut());
                let steps = state.frontier.work - *counted;
                *counted = state.frontier.work;
                drop(state);
                control.spend(steps)?;
                if observer.act(self.space, control)?.is_break() {
                    break;
                }
            }
            Ok(())
        })
    }

    /// Starts the threads beside the calling one, or as many of them as the system allows.
    fn spawn_others<'scope>(
        &'scope self,
        scope: &'scope Scope<'scope, '_>,
        control: &Control,
    ) -> Vec<ScopedJoinHandle<'scope, ()>> {
        let tuning = control.tuning();
        let mut others = Vec::new();
        for _ in 1..control.threads() {
            match thread::Builder::new().spawn_scoped(scope, move || self.work(tuning)) {
                Ok(handle) => others.push(handle),
                Err(_) => break,
            }
        }
        others
    }

    fn work(&self, tuning: Tuning) {
        let mut searcher = self.space.searcher(tuning);
        while self.take_turn(searcher.as_mut(), tuning.slice) {}
    }

    /// Runs one slice, or waits a moment for one. False once there is nothing more to do.
    fn take_turn(&self, searcher: &mut dyn Searcher<S>, budget: u64) -> bool {
        let mut state = self.lock();
        if state.is_over || state.frontier.is_finished() {
            return false;
        }
        state.last_ticket += 1;
        let ticket = state.last_ticket;
        let cutoff = state.frontier.cutoff();
        let Some(record) = state.frontier.claim(ticket) else {
            drop(self.changed.wait_timeout(state, IDLE_WAIT));
            return true;
        };
        drop(state);
        let result = searcher.search(&record, cutoff, budget);
        self.lock().frontier.settle_claim(ticket, result);
        self.changed.notify_all();
        true
    }
}
