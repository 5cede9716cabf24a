//! Rulers on a circle: what a search for one found, and the audit that judges one.

use super::error::{Error, ErrorKind};
use super::outcome::Status;
use super::ruler::Ruler;
use super::stats::Stats;

/// The largest modulus of a cover.
pub const MAX_MODULUS: u64 = 1_000_000;

/// The result of [`cover`](crate::cover): marks modulo n such that every residue is a difference of two.
#[derive(Clone, Debug)]
pub struct Cover {
    pub(crate) modulus: u64,
    pub(crate) max_marks: Option<usize>,
    pub(crate) status: Status,
    pub(crate) ruler: Option<Ruler>,
    pub(crate) lower_bound: usize,
    pub(crate) count: Option<u64>,
    pub(crate) rulers: Option<Vec<Ruler>>,
    pub(crate) reason: Option<String>,
    pub(crate) missing_parts: Option<Vec<usize>>,
    pub(crate) stats: Stats,
}

impl Cover {
    /// How much the search established.
    pub fn status(&self) -> Status {
        self.status
    }

    /// The size of the circle.
    pub fn modulus(&self) -> u64 {
        self.modulus
    }

    /// The best cover found, audited and ascending from 0. Only a cap on the marks can leave none.
    pub fn ruler(&self) -> Option<&Ruler> {
        self.ruler.as_ref()
    }

    /// It is proved that no cover has fewer marks.
    pub fn lower_bound(&self) -> usize {
        self.lower_bound
    }

    /// The number of optimal covers that contain 0, if it was asked for. Partial if the search was stopped.
    pub fn count(&self) -> Option<u64> {
        self.count
    }

    /// The optimal covers that contain 0 in lexicographic order, if they were asked for. A stopped search
    /// lists up to 10,000.
    pub fn rulers(&self) -> Option<&[Ruler]> {
        self.rulers.as_deref()
    }

    /// For people: why there is no cover and what to relax, or why there is no proof.
    pub fn reason(&self) -> Option<&str> {
        self.reason.as_deref()
    }

    /// After [`merge_any`](crate::merge_any): the parts that have not finished.
    pub fn missing_parts(&self) -> &[usize] {
        self.missing_parts.as_deref().unwrap_or_default()
    }

    /// The steps that the search took, in the unit of [`Options::work_limit`](crate::Options::work_limit).
    pub fn work(&self) -> u64 {
        self.stats.steps
    }

    /// What the search cost, and how it came by its bound.
    pub fn stats(&self) -> &Stats {
        &self.stats
    }
}

/// What keeps these marks from being a cover that ascends from 0, if anything.
pub fn fault(modulus: u64, marks: &[u64]) -> Option<String> {
    let ascends = marks.first() == Some(&0) && marks.is_sorted_by(|left, right| left < right);
    if !ascends || marks.last() >= Some(&modulus) {
        return Some("its marks do not ascend from 0 to below the modulus".to_owned());
    }
    let mut is_measured = vec![false; modulus as usize];
    for (index, right) in marks.iter().enumerate() {
        for gap in marks[..index].iter().map(|left| right - left) {
            (is_measured[gap as usize], is_measured[(modulus - gap) as usize]) = (true, true);
        }
    }
    let missing = (1..modulus).find(|&residue| !is_measured[residue as usize])?;
    Some(format!("no two marks differ by {missing} modulo {modulus}"))
}

/// Accepts `marks` as a cover, or says what is wrong with them.
pub fn audit(modulus: u64, marks: Vec<u64>) -> Result<Ruler, Error> {
    match fault(modulus, &marks) {
        Some(cause) => Err(Error::new(ErrorKind::Internal, format!("a cover failed its audit: {cause}"))),
        None => Ok(Ruler::new(marks)),
    }
}
