//! What the user asked for: all that decides the answer, and so what a stored search must match.

use super::residues::MAX_EXACT_MODULUS;
use crate::model::cast::to_u32;
use crate::model::cover::{MAX_MODULUS, fault};
use crate::model::error::Error;
use crate::model::message::Names;
use crate::model::rules::Rules;
use crate::search::control::options::{Options, refuse_start};

/// Several times what any modulus needs. The audit of a start takes a step for each pair of its marks.
const MAX_START_MARKS: usize = 5_000;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct CoverRequest {
    pub modulus: u32,
    pub max_marks: Option<usize>,
    pub all: bool,
    pub count: bool,
    pub smallest_up_to: usize,
}

impl CoverRequest {
    pub fn new(modulus: u64, rules: &Rules, options: &Options) -> Result<Self, Error> {
        if !(1..=MAX_MODULUS).contains(&modulus) {
            return Err(Error::input(format!("cover takes a modulus from 1 to 1,000,000, not {modulus}")));
        }
        if (Rules { max_marks: None, ..rules.clone() }) != Rules::new() {
            return Err(Error::naming(|Names { max_marks, .. }| {
                format!("cover takes no rule but {max_marks}")
            }));
        }
        let &Options { all, count, smallest_up_to, .. } = options;
        let request =
            Self { modulus: to_u32(modulus), max_marks: rules.max_marks, all, count, smallest_up_to };
        if all || count {
            request.need_exact_search(|names| if all { names.all } else { names.count })?;
        }
        Ok(request)
    }

    /// The modulus, if the exact search handles it.
    pub fn exact_modulus(&self) -> Option<u8> {
        self.modulus.try_into().ok()
    }

    pub fn need_exact_search(&self, what: impl Fn(Names) -> &'static str) -> Result<u8, Error> {
        self.exact_modulus().ok_or_else(|| {
            Error::naming(|names| {
                format!(
                    "{} needs the exact search, which handles a modulus up to {MAX_EXACT_MODULUS}, not {}",
                    what(names),
                    self.modulus
                )
            })
        })
    }

    /// The fewest marks that have a pair for each of the distances 1 to n / 2.
    pub fn counting_bound(&self) -> usize {
        let mut marks = 1;
        while marks * (marks - 1) / 2 < self.modulus as usize / 2 {
            marks += 1;
        }
        marks
    }

    pub fn allows(&self, marks: usize) -> bool {
        self.max_marks.is_none_or(|most| marks <= most)
    }

    /// Reduced, and turned so that it ascends from 0.
    pub fn audited_start(&self, options: &Options) -> Result<Option<Vec<u32>>, Error> {
        let Some(start) = &options.start else { return Ok(None) };
        let modulus = u64::from(self.modulus);
        let mut marks = Vec::new();
        for mark in start.iter() {
            let Some(whole) = mark.to_u64() else {
                return Err(refuse_start(format!("the mark {mark} is no whole number")));
            };
            marks.push(whole % modulus);
        }
        marks.sort_unstable();
        if let Some(pair) = marks.windows(2).find(|pair| pair[0] == pair[1]) {
            return Err(refuse_start(format!("the mark {} is given twice, modulo {modulus}", pair[0])));
        }
        if !self.allows(marks.len()) || marks.len() > MAX_START_MARKS {
            let most = self.max_marks.unwrap_or(usize::MAX).min(MAX_START_MARKS);
            return Err(refuse_start(format!(
                "it has {} marks, where at most {most} are allowed",
                marks.len()
            )));
        }
        let first = *marks.first().ok_or_else(|| refuse_start("a cover needs a mark"))?;
        for mark in &mut marks {
            *mark -= first;
        }
        match fault(modulus, &marks) {
            Some(cause) => Err(refuse_start(cause)),
            None => Ok(Some(marks.into_iter().map(|mark| to_u32(mark)).collect())),
        }
    }
}
