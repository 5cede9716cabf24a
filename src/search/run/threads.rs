//! Runs a stage to its end on this machine's threads.

use std::sync::{Condvar, Mutex, MutexGuard, PoisonError};
use std::thread::{self, ScopedJoinHandle};
use std::time::Duration;

use super::cluster;
use super::monitor::{Monitor, Owner};
use crate::search::control::{Control, Halt};
use crate::search::frontier::{Stage, harvest};
use crate::search::line::engines::{self, Engine};
use crate::search::line::space::instance::Instance;

/// Runs `stage` until nothing is open, here or on the cluster that the options name.
pub fn run(
    instance: &Instance,
    stage: &mut Stage,
    owner: &mut dyn Owner,
    control: &mut Control,
) -> Result<(), Halt> {
    if stage.open.is_empty() {
        return Ok(());
    }
    stage.revive(instance, control)?;
    let (prepared, target) = (stage.engine.clone(), stage.target);
    let mut engine = engines::build(instance, target, &prepared, control.tuning());
    let mut monitor = Monitor::new(instance, stage, owner);
    let result = match control.options.cluster.clone() {
        Some(cluster) => cluster::run(&*cluster, stage, engine.as_mut(), &mut monitor, control),
        None => {
            let state = Mutex::new(State { stage, tickets: 0, is_over: false });
            Pool { instance, state, changed: Condvar::new() }.lead(engine.as_mut(), &mut monitor, control)
        }
    };
    stage.release_claims();
    (control.progress.share_done, control.progress.time_left) = (None, None);
    result
}

struct State<'a> {
    stage: &'a mut Stage,
    tickets: u64,
    is_over: bool,
}

struct Pool<'a> {
    instance: &'a Instance,
    state: Mutex<State<'a>>,
    changed: Condvar,
}

/// Sends the helpers home however the leader leaves, a panic in a callback included.
struct Dismissal<'a, 'b>(&'b Pool<'a>);

impl Drop for Dismissal<'_, '_> {
    fn drop(&mut self) {
        self.0.lock().is_over = true;
        self.0.changed.notify_all();
    }
}

impl<'a> Pool<'a> {
    fn lock(&self) -> MutexGuard<'_, State<'a>> {
        self.state.lock().unwrap_or_else(PoisonError::into_inner)
    }

    /// The calling thread works like the others, and tends the monitor between its slices.
    fn lead(
        &self,
        engine: &mut dyn Engine,
        monitor: &mut Monitor,
        control: &mut Control,
    ) -> Result<(), Halt> {
        let (tuning, work_before) = (control.tuning(), control.work);
        let (prepared, target) = {
            let state = self.lock();
            (state.stage.engine.clone(), state.stage.target)
        };
        let help = || {
            let mut engine = engines::build(self.instance, target, &prepared, tuning);
            while self.take_turn(engine.as_mut(), tuning.slice) {}
        };
        thread::scope(|scope| {
            let _dismissal = Dismissal(self);
            let mut helpers = None;
            while self.take_turn(engine, control.slice_budget()) {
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
                let view = monitor.look(self.lock().stage, engine, control);
                monitor.act(view, control)?;
            }
            Ok(())
        })
    }

    /// Runs one slice, or waits a moment for one. False once there is nothing more to do.
    fn take_turn(&self, engine: &mut dyn Engine, budget: u64) -> bool {
        let mut state = self.lock();
        if state.is_over || state.stage.open.is_empty() {
            return false;
        }
        state.tickets += 1;
        let (ticket, target) = (state.tickets, state.stage.current_target());
        let Some(rulers) = state.stage.claim(ticket, 1).first().map(|entry| entry.rulers.clone()) else {
            drop(self.changed.wait_timeout(state, Duration::from_millis(20)));
            return true;
        };
        drop(state);
        let harvest = harvest(engine, self.instance, target, &rulers, budget);
        self.lock().stage.settle(ticket, harvest);
        self.changed.notify_all();
        true
    }
}
