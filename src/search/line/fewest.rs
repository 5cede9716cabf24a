//! What `solve` has proved so far, and which question comes next.
//!
//! The number of marks climbs from a lower bound, so each stage may assume that fewer will not do.

use serde::{Deserialize, Serialize};

use super::heuristics::{Incumbent, Witnesses};
use super::space::bounds;
use super::space::found::{Found, Goal, Target};
use super::space::infeasibility;
use super::space::instance::Instance;
use crate::model::audit::audit;
use crate::model::error::Error;
use crate::model::outcome::{Outcome, Status};
use crate::model::problem::Problem;
use crate::search::control::options::Options;
use crate::search::frontier::Stage;

/// The options that change the answer.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Question {
    all: bool,
    count: bool,
    marks_only: bool,
    smallest_up_to: usize,
}

impl Question {
    pub fn of(options: &Options) -> Result<Self, Error> {
        let &Options { all, count, marks_only, smallest_up_to, .. } = options;
        if marks_only && (all || count) {
            return Err(Error::input(
                "--marks-only cannot be combined with --all or --count, which need the length too",
            ));
        }
        Ok(Self { all, count, marks_only, smallest_up_to })
    }

    /// An outcome that claims nothing.
    fn blank_outcome(self, problem: &Problem) -> Outcome {
        Outcome {
            problem: problem.clone(),
            status: Status::Unknown,
            ruler: None,
            lower_bound: None,
            length_proved: false,
            count: self.count.then_some(0),
            rulers: self.all.then(Vec::new),
            reason: None,
            missing_parts: None,
            work: 0,
        }
    }

    pub fn impossible(self, problem: &Problem, reason: String) -> Outcome {
        Outcome { status: Status::Infeasible, reason: Some(reason), ..self.blank_outcome(problem) }
    }
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Step {
    /// Is there any ruler at all? Asked only if none could be constructed.
    Exists,
    /// With `lower_bound` marks, is there one of the least length?
    Shortest,
    /// If not, how short does a longer one get?
    Longer,
    Solved(Found),
    Impossible,
}

#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Fewest {
    pub question: Question,
    pub lower_bound: usize,
    pub step: Step,
    pub opening: Incumbent,
    /// The best ruler from any source. It may depend on timing, so it is never a finished search's answer.
    pub interim: Option<Vec<i64>>,
    /// The steps of earlier runs.
    pub work: u64,
}

impl Fewest {
    pub fn new(instance: &Instance, question: Question, opening: Incumbent) -> Self {
        let lower_bound = bounds::fewest_marks(instance);
        let mut ledger = Self { question, lower_bound, step: Step::Exists, opening, interim: None, work: 0 };
        let is_capped = instance.problem.max_marks.is_some_and(|marks| marks < bounds::most_marks(instance));
        if ledger.opening.ruler.is_some() || is_capped {
            ledger.start_level(instance);
        }
        ledger
    }

    fn start_level(&mut self, instance: &Instance) {
        self.step = if self.lower_bound > bounds::most_marks(instance) {
            Step::Impossible
        } else if self.question.marks_only && instance.limit > instance.floor {
            Step::Longer
        } else {
            Step::Shortest
        };
    }

    fn is_past_cap(&self, instance: &Instance) -> bool {
        instance.problem.max_marks.is_some_and(|marks| self.lower_bound > marks)
    }

    /// The next question, unless the answer is known.
    pub fn target(&self, instance: &Instance) -> Option<Target> {
        let (marks, Question { all, count, marks_only, smallest_up_to }) = (self.lower_bound, self.question);
        let goal = match () {
            () if all => Goal::All,
            () if count => Goal::Count,
            () if marks <= smallest_up_to || self.step == Step::Longer && !marks_only => Goal::Best,
            () => Goal::First,
        };
        match self.step {
            _ if self.is_past_cap(instance) => None,
            Step::Exists => {
                Some(Target { marks: bounds::most_marks(instance), limit: instance.limit, goal: Goal::First })
            }
            Step::Shortest => Some(Target { marks, limit: instance.floor, goal }),
            Step::Longer => Some(Target { marks, limit: instance.limit, goal }),
            Step::Solved(_) | Step::Impossible => None,
        }
    }

    /// Takes the answer to the current question.
    pub fn record(&mut self, instance: &Instance, found: Found) {
        match (&self.step, found.best.is_some()) {
            (Step::Exists, true) => {
                self.opening.ruler = found.best;
                self.start_level(instance);
            }
            (Step::Exists, false) => self.step = Step::Impossible,
            (_, true) => self.step = Step::Solved(found),
            (Step::Shortest, false) if instance.limit > instance.floor => self.step = Step::Longer,
            (_, false) => {
                self.lower_bound += 1;
                self.start_level(instance);
            }
        }
    }

    pub fn offer(&mut self, ruler: &[i64]) {
        if self.interim.as_deref().is_none_or(|best| size(ruler) < size(best)) {
            self.interim = Some(ruler.to_vec());
        }
    }

    /// The best ruler so far, whatever the cap on marks.
    pub fn best(&self) -> Option<&[i64]> {
        [&self.interim, &self.opening.ruler]
            .into_iter()
            .flatten()
            .map(Vec::as_slice)
            .min_by_key(|ruler| size(ruler))
    }

    pub fn best_allowed(&self, instance: &Instance) -> Option<&[i64]> {
        self.best().filter(|ruler| instance.problem.max_marks.is_none_or(|marks| ruler.len() <= marks))
    }

    /// The audited outcome. `stage` is the one under way, if the search was stopped.
    pub fn outcome(
        mut self,
        instance: &Instance,
        stage: Option<Stage>,
        witnesses: &Witnesses,
    ) -> Result<Outcome, Error> {
        let (problem, question) = (&instance.problem, self.question);
        let blank = Outcome {
            lower_bound: Some(self.lower_bound),
            work: self.work,
            ..question.blank_outcome(problem)
        };
        let (status, mut found) = match std::mem::replace(&mut self.step, Step::Exists) {
            Step::Impossible => {
                return Ok(Outcome {
                    work: self.work,
                    ..question.impossible(problem, infeasibility::after_search(problem))
                });
            }
            _ if self.is_past_cap(instance) => {
                let enough =
                    self.best().map_or(String::new(), |ruler| format!(", and {} will do", ruler.len()));
                let reason =
                    format!("at least {} marks are needed{enough}; raise --max-marks", self.lower_bound);
                return Ok(Outcome { status: Status::Infeasible, reason: Some(reason), ..blank });
            }
            Step::Solved(found) => (Status::Optimal, found),
            _ => {
                let mut found = stage.map(|stage| stage.found).unwrap_or_default();
                found.best.take().inspect(|ruler| self.offer(ruler));
                let Some(best) = self.best_allowed(instance) else { return Ok(blank) };
                (Status::Feasible, Found { best: Some(best.to_vec()), ..found })
            }
        };
        let audited = |ruler: &Vec<i64>| audit(problem, instance.to_grid(ruler), witnesses);
        found.rulers.sort_unstable();
        let is_shortest = !question.marks_only || found.length() == Some(instance.floor);
        Ok(Outcome {
            status,
            ruler: found.best.as_ref().map(audited).transpose()?,
            length_proved: status == Status::Optimal && is_shortest,
            count: question.count.then_some(found.count),
            rulers: question.all.then(|| found.rulers.iter().map(audited).collect()).transpose()?,
            ..blank
        })
    }
}

fn size(ruler: &[i64]) -> (usize, i64) {
    (ruler.len(), ruler[ruler.len() - 1])
}
