//! What the user asked for: all that decides the answer, and so what a stored search must match.

use std::collections::BTreeSet;

use crate::model::array::MAX_SENSORS;
use crate::model::audit;
use crate::model::check::counting;
use crate::model::decimal::Grid;
use crate::model::error::Error;
use crate::model::message::{Message, Names};
use crate::model::problem::{MAX_LENGTH, Problem};
use crate::model::ruler::Ruler;
use crate::model::rules::Rules;
use crate::search::constructions::Array;
use crate::search::control::options::{Options, refuse_start};
use crate::search::control::start::start_on_grid;

/// The options that change the answer.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Question {
    pub all: bool,
    pub count: bool,
    /// Only with `all` or `count`.
    pub distinct: bool,
    pub marks_only: bool,
    pub smallest_up_to: usize,
}

impl Question {
    fn of(options: &Options) -> Result<Self, Error> {
        let &Options { all, count, marks_only, smallest_up_to, .. } = options;
        if marks_only && (all || count) {
            return Err(Error::naming(|Names { marks_only, all, count, .. }| {
                format!("{marks_only} cannot be combined with {all} or {count}, which need the length too")
            }));
        }
        Ok(Self { marks_only, smallest_up_to, ..Self::counting(options) })
    }

    /// Only what `options` asks to be counted or listed.
    fn counting(options: &Options) -> Self {
        let &Options { all, count, distinct, .. } = options;
        Self { all, count, distinct: distinct && (all || count), ..Self::default() }
    }

    pub fn needs_every_ruler(self) -> bool {
        self.all || self.count
    }
}

/// The fewest marks for a problem.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Request {
    pub problem: Problem,
    pub question: Question,
}

impl Request {
    pub fn new(problem: &Problem, options: &Options) -> Result<Self, Error> {
        Ok(Self { problem: problem.clone(), question: Question::of(options)? })
    }

    pub fn audited_start(&self, options: &Options) -> Result<Option<Ruler>, Error> {
        let Some(ruler) = start_on_grid(options, &self.problem)? else { return Ok(None) };
        // A user's ruler may have billions of pairs. If it becomes the answer, the audit counts them again.
        let coverage = counting::on_line(ruler.marks(), &self.problem.lengths);
        match audit::fault_in(&coverage, &self.problem, &ruler) {
            Some(cause) => Err(refuse_start(cause)),
            None => Ok(Some(ruler)),
        }
    }
}

/// The farthest reach for a number of marks.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct ArrayRequest {
    pub marks: usize,
    /// The rules, without lengths. Its `max_length` is the stated one, if any.
    pub rules: Problem,
    /// Whether the ruler may be longer than its reach.
    pub longer: bool,
    pub question: Question,
}

impl ArrayRequest {
    pub fn new(marks: usize, rules: &Rules, options: &Options) -> Result<Self, Error> {
        if !(2..=MAX_SENSORS).contains(&marks) {
            return Err(Error::input(format!("longest takes from 2 to {MAX_SENSORS} marks, not {marks}")));
        }
        if rules.max_marks.is_some() || rules.repeats {
            return Err(Error::naming(|Names { max_marks, repeats, .. }| {
                format!("longest takes neither {max_marks} nor {repeats}")
            }));
        }
        if rules.tolerance.is_some() || rules.modulus.is_some() {
            return Err(Error::naming(|Names { tolerance, modulo, .. }| {
                format!("longest takes neither {tolerance} nor {modulo}")
            }));
        }
        if let Some(mark) = rules.keep.iter().find(|mark| mark.to_u64().is_none()) {
            return Err(Error::naming(|Names { keep, .. }| {
                format!("{keep}: longest puts marks on whole numbers, and {mark} is none")
            }));
        }
        let stated = Problem::on_grid(&[], rules, Grid::default())?;
        if stated.min_gap > MAX_LENGTH / 2 {
            return Err(Error::naming(|Names { min_gap, .. }| {
                format!("{min_gap} is above the limit of 5·10^11")
            }));
        }
        // A ruler of length L measures L - 1 only with a gap of 1, so with a least gap it must be longer.
        let longer = rules.longer || stated.max_length.is_some() || stated.min_gap > 1;
        if longer && rules.robust {
            return Err(Error::naming(|Names { robust, longer, max_length, min_gap, .. }| {
                format!("{robust} cannot be combined with {longer}, {max_length} or {min_gap} here")
            }));
        }
        let question = Question::counting(options);
        let request = Self { marks, rules: Problem { max_marks: Some(marks), ..stated }, longer, question };
        request.problem(request.shortest()).verify()?;
        Ok(request)
    }

    /// The first length to measure.
    pub fn shortest(&self) -> u64 {
        self.rules.min_gap
    }

    pub fn problem(&self, reach: u64) -> Problem {
        let lengths = (self.shortest()..=reach).map(|length| (length, 1)).collect();
        let mut problem = Problem { lengths, ..self.rules.clone() };
        if !self.longer {
            problem.max_length = Some(problem.least_length());
        }
        problem
    }

    /// The ruler as an array, if it obeys the rules.
    fn array(&self, ruler: &Ruler) -> Result<Array, Message> {
        let marks = ruler.marks();
        if marks.len() > self.marks {
            return Err(format!("it has more than {} marks", self.marks).into());
        }
        let mut distances = BTreeSet::new();
        for (index, right) in marks.iter().enumerate() {
            distances.extend(marks[..index].iter().map(|left| right - left));
        }
        // If even the first length is missing, the audit says so.
        let mut reach = self.shortest();
        while distances.contains(&reach) && distances.contains(&(reach + 1)) {
            reach += 1;
        }
        if let Some(cause) = audit::fault(&self.problem(reach), ruler) {
            // Out to a kept mark, a robust array may measure more lengths than it has pairs to spare for.
            reach = self.robust_reach(ruler, reach);
            if audit::fault(&self.problem(reach), ruler).is_some() {
                return Err(cause);
            }
        }
        Ok(Array { marks: marks.iter().map(|&mark| mark as i64).collect(), reach: reach as i64 })
    }

    /// How much of `reach` outlasts the loss of any inner mark, but at least the first length.
    fn robust_reach(&self, ruler: &Ruler, reach: u64) -> u64 {
        let is_inner = |&mark: &u64| mark != 0 && mark != ruler.length();
        for entry in counting::on_line(ruler.marks(), &self.problem(reach).lengths) {
            if entry.essential_marks().iter().any(is_inner) {
                return self.shortest().max(entry.length - 1);
            }
        }
        reach
    }

    pub fn audited_start(&self, options: &Options) -> Result<Option<Array>, Error> {
        let Some(ruler) = start_on_grid(options, &self.rules)? else { return Ok(None) };
        self.array(&ruler).map(Some).map_err(refuse_start)
    }
}
