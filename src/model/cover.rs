//! Rulers on a circle: what a search for one found, and the audit that judges one.

use super::cast::to_usize;
use super::conclusion::{Conclusion, SearchResult, search_result};
use super::decimal::Grid;
use super::error::{Error, ErrorKind};
use super::ruler::Ruler;

/// The largest modulus of a cover.
pub const MAX_MODULUS: u64 = 1_000_000;

/// The result of [`cover`](crate::cover): marks modulo n such that every residue is a difference of two.
///
/// Its count and its list are of the optimal covers that contain 0, or else the kept marks.
#[derive(Clone, Debug)]
pub struct Cover {
    pub(crate) modulus: u64,
    /// Ascending.
    pub(crate) keep: Vec<u64>,
    pub(crate) max_marks: Option<usize>,
    pub(crate) lower_bound: usize,
    pub(crate) conclusion: Conclusion,
}

search_result!(Cover);

impl Cover {
    /// The size of the circle.
    pub fn modulus(&self) -> u64 {
        self.modulus
    }

    /// The best cover found, audited. Without kept marks it starts at 0. Only a cap on the marks can leave none.
    pub fn ruler(&self) -> Option<&Ruler> {
        SearchResult::ruler(self)
    }

    /// It is proved that no cover has fewer marks.
    pub fn lower_bound(&self) -> usize {
        self.lower_bound
    }
}

/// What keeps these marks from being an ascending cover with the kept marks, or without any with 0. The message
/// takes all numbers as steps of `grid`.
pub fn fault(modulus: u64, keep: &[u64], marks: &[u64], grid: Grid) -> Option<String> {
    if marks.last().is_none_or(|&last| last >= modulus) || !marks.is_sorted_by(|left, right| left < right) {
        return Some("its marks do not ascend to below the modulus".to_owned());
    }
    if keep.is_empty() && marks[0] != 0 {
        return Some("its marks do not ascend from 0".to_owned());
    }
    if let Some(&mark) = keep.iter().find(|mark| marks.binary_search(mark).is_err()) {
        return Some(format!("there is no mark at {}, which is to be kept", grid.value(mark)));
    }
    let mut is_measured = vec![false; to_usize(modulus)];
    for (index, right) in marks.iter().enumerate() {
        for left in &marks[..index] {
            let difference = right - left;
            is_measured[to_usize(difference)] = true;
            is_measured[to_usize(modulus - difference)] = true;
        }
    }
    let missing = (1..modulus).find(|&residue| !is_measured[to_usize(residue)])?;
    Some(format!("no two marks differ by {} modulo {}", grid.value(missing), grid.value(modulus)))
}

/// Accepts `marks` as a cover, or says what is wrong with them.
pub fn audit(modulus: u64, keep: &[u64], marks: Vec<u64>) -> Result<Ruler, Error> {
    match fault(modulus, keep, &marks, Grid::default()) {
        Some(cause) => Err(Error::new(ErrorKind::Internal, format!("a cover failed its audit: {cause}"))),
        None => Ok(Ruler::new(marks)),
    }
}
