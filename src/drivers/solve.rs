//! The driver of `solve`: one stage after another, until the ledger has its answer.

use serde::{Deserialize, Serialize};

use crate::model::audit::audit;
use crate::model::error::Error;
use crate::model::outcome::Outcome;
use crate::model::problem::Problem;
use crate::search::control::options::Options;
use crate::search::control::{Control, Halt, stop_reason};
use crate::search::frontier::Stage;
use crate::search::line::fewest::{Fewest, Question};
use crate::search::line::heuristics::{Incumbent, Witnesses};
use crate::search::line::select;
use crate::search::line::select::preparation::Preparation;
use crate::search::line::space::infeasibility;
use crate::search::line::space::instance::Instance;
use crate::search::run::monitor::Owner;
use crate::search::run::threads;
use crate::store::Checkpoint;

/// Finds the ruler with the fewest marks, then the shortest, and proves that none is better.
///
/// A finished search returns the same ruler on every run and at every thread count. Which of
/// several optimal rulers that is may change between releases, unless
/// [`Options::smallest_up_to`] or [`Options::all`] fixes it.
///
/// # Errors
/// For options that contradict each other, and if the checkpoint or the cluster fails. A stopped or
/// infeasible search is an [`Outcome`].
pub fn solve(problem: &Problem, options: &Options) -> Result<Outcome, Error> {
    let question = Question::of(options)?;
    let mut control = Control::new(options);
    let checkpoint = Checkpoint::new(options.checkpoint.as_deref(), Subject::Solve { problem, question });
    let saved: Option<State> = checkpoint.load()?;
    if let Some(reason) = infeasibility::find(problem) {
        return Ok(question.impossible(problem, reason));
    }
    let instance = Instance::new(problem);
    let (opening, witnesses) = Incumbent::first(&instance, options.smallest_up_to);
    let State { ledger, preparation, mut stage } = saved.unwrap_or_else(|| State {
        ledger: Fewest::new(&instance, question, opening),
        preparation: None,
        stage: None,
    });
    let mut solver =
        Solver { instance: &instance, ledger, preparation, witnesses, checkpoint, polisher: None };

    // A file that cannot be written should fail now, not after hours.
    solver.save_state(stage.clone(), 0)?;
    let reason = stop_reason(solver.run(&mut stage, &mut control))?;
    solver.save_state(stage.clone(), control.work)?;
    solver.ledger.work += control.work;
    let outcome = solver.ledger.outcome(&instance, stage, &solver.witnesses)?;
    Ok(Outcome { reason: outcome.reason.or(reason), ..outcome })
}

/// What a checkpoint is for.
#[derive(Serialize)]
#[serde(tag = "command", rename_all = "snake_case")]
pub enum Subject<'a> {
    Solve { problem: &'a Problem, question: Question },
    Longest { marks: usize, longer: bool, robust: bool },
}

#[derive(Serialize, Deserialize)]
struct State {
    ledger: Fewest,
    preparation: Option<Preparation>,
    stage: Option<Stage>,
}

struct Solver<'a> {
    instance: &'a Instance,
    ledger: Fewest,
    preparation: Option<Preparation>,
    witnesses: Witnesses,
    checkpoint: Checkpoint<'a, Subject<'a>>,
    polisher: Option<Incumbent>,
}

impl Solver<'_> {
    fn run(&mut self, current: &mut Option<Stage>, control: &mut Control) -> Result<(), Halt> {
        control.progress.grid = self.instance.problem.grid;
        while let Some(target) = self.ledger.target(self.instance) {
            self.show(control);
            if control.is_report_due() {
                control.spend(0)?;
            }
            if current.is_none() {
                let opening = &mut self.ledger.opening;
                *current = select::advance(self.instance, target, &mut self.preparation, opening, control)?;
            }
            if let Some(stage) = current {
                threads::run(self.instance, stage, self, control)?;
                self.ledger.record(self.instance, std::mem::take(&mut stage.found));
                *current = None;
            }
            if control.take_save_turn() {
                self.save_state(None, control.work)?;
            }
            if self.ledger.target(self.instance).is_some() {
                control.spend(0)?;
            }
        }
        Ok(())
    }

    /// Puts the best ruler and the bound into the next report.
    fn show(&self, control: &mut Control) {
        if control.options.progress.is_none() {
            return;
        }
        control.progress.lower_bound = Some(self.ledger.lower_bound);
        let best = self.ledger.best_allowed(self.instance).map(|ruler| self.instance.to_grid(ruler));
        if best.as_deref() != control.progress.best.as_ref().map(crate::Ruler::marks) {
            control.progress.best =
                best.and_then(|marks| audit(&self.instance.problem, marks, &self.witnesses).ok());
        }
    }

    fn save_state(&self, stage: Option<Stage>, work: u64) -> Result<(), Error> {
        self.checkpoint.save(|| State {
            ledger: Fewest { work: self.ledger.work + work, ..self.ledger.clone() },
            preparation: self.preparation.clone(),
            stage,
        })
    }
}

impl Owner for Solver<'_> {
    fn is_saving(&self) -> bool {
        self.checkpoint.is_active()
    }

    fn save(&mut self, stage: Stage, work: u64) -> Result<(), Error> {
        self.save_state(Some(stage), work)
    }

    fn offer(&mut self, ruler: &[i64], control: &mut Control) {
        self.ledger.offer(ruler);
        self.show(control);
    }

    fn polish(&mut self, control: &mut Control) -> Result<(), Halt> {
        let polisher = self.polisher.get_or_insert_with(|| self.ledger.opening.clone());
        polisher.ruler = self.ledger.best().map(<[i64]>::to_vec);
        if !polisher.can_beat(self.instance, self.ledger.lower_bound) {
            return Ok(());
        }
        let steps = polisher.improve(self.instance);
        if let Some(ruler) = polisher.ruler.take() {
            self.offer(&ruler, control);
        }
        control.spend(steps)
    }
}
