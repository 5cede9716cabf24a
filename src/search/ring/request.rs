//! What the user asked for: all that decides the answer, and so what a stored search must match.

use super::kept::Kept;
use super::residues::MAX_EXACT_MODULUS;
use super::selection::Selection;
use crate::model::cast::{to_u8, to_u32};
use crate::model::cover::{MAX_MODULUS, fault};
use crate::model::decimal::{Decimal, Grid};
use crate::model::error::Error;
use crate::model::message::Names;
use crate::model::rules::{MAX_ITEMS, Rules};
use crate::search::constructions::sorted_set;
use crate::search::control::options::{Options, about_start, refuse_start};

/// Several times what any modulus needs. The audit of a start takes a step for each pair of its marks.
const MAX_START_MARKS: usize = 5_000;
/// A mark of a start may lie many laps ahead.
const MAX_START_POWER: u32 = 18;

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct CoverRequest {
    pub modulus: u32,
    /// Ascending, and below the modulus.
    pub keep: Vec<u32>,
    pub max_marks: Option<usize>,
    pub all: bool,
    pub count: bool,
    /// Only with `all` or `count`.
    pub distinct: bool,
    pub smallest_up_to: usize,
}

impl CoverRequest {
    pub fn new(modulus: u64, rules: &Rules, options: &Options) -> Result<Self, Error> {
        if !(1..=MAX_MODULUS).contains(&modulus) {
            return Err(Error::input(format!("cover takes a modulus from 1 to 1,000,000, not {modulus}")));
        }
        if (Rules { max_marks: None, keep: Vec::new(), ..rules.clone() }) != Rules::new() {
            return Err(Error::naming(|Names { max_marks, keep, .. }| {
                format!("cover takes no rule but {max_marks} and {keep}")
            }));
        }
        if rules.keep.len() > MAX_ITEMS {
            return Err(Error::naming(|names| format!("{} takes at most 1,000 marks", names.keep)));
        }
        let mut kept = Vec::new();
        for mark in &rules.keep {
            let Some(whole) = mark.to_u64().filter(|&whole| whole < modulus) else {
                return Err(Error::naming(|Names { keep, .. }| {
                    format!(
                        "{keep}: a cover has its marks on whole numbers below {modulus}, and {mark} is none"
                    )
                }));
            };
            kept.push(whole);
        }
        Self::in_steps(modulus, &kept, rules.max_marks, options)
    }

    /// For a modulus and kept marks that are known to be in range.
    pub fn in_steps(
        modulus: u64,
        keep: &[u64],
        max_marks: Option<usize>,
        options: &Options,
    ) -> Result<Self, Error> {
        let &Options { all, count, distinct, smallest_up_to, .. } = options;
        let request = Self {
            modulus: to_u32(modulus),
            keep: sorted_set(keep.iter().map(|&mark| to_u32(mark))),
            max_marks,
            all,
            count,
            distinct: distinct && (all || count),
            smallest_up_to,
        };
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

    pub fn kept(&self) -> Kept<'_> {
        Kept { modulus: self.modulus, marks: &self.keep }
    }

    pub fn kept_marks(&self) -> Vec<u64> {
        self.keep.iter().map(|&mark| mark.into()).collect()
    }

    /// For a modulus that the exact search handles.
    pub fn selection(&self) -> Selection {
        Selection { keep: self.keep.iter().map(|&mark| to_u8(mark)).collect(), distinct: self.distinct }
    }

    /// The fewest marks that have a pair for each of the distances 1 to n / 2 that the kept marks leave open.
    pub fn counting_bound(&self) -> usize {
        let mut marks = self.keep.len().max(1);
        let mut open = self.kept().open_distances();
        while open > 0 {
            open = open.saturating_sub(marks);
            marks += 1;
        }
        marks
    }

    pub fn allows(&self, marks: usize) -> bool {
        self.max_marks.is_none_or(|most| marks <= most)
    }

    /// In steps of `grid`, reduced, and without kept marks turned so that it ascends from 0.
    pub fn audited_start(&self, options: &Options, grid: Grid) -> Result<Option<Vec<u32>>, Error> {
        let Some(start) = &options.start else { return Ok(None) };
        let modulus = u64::from(self.modulus);
        let mut marks = Vec::new();
        for &mark in start.iter() {
            marks.push(steps_of(mark, grid)? % modulus);
        }
        marks.sort_unstable();
        if let Some(pair) = marks.windows(2).find(|pair| pair[0] == pair[1]) {
            let [mark, modulus] = [pair[0], modulus].map(|steps| grid.value(steps));
            return Err(refuse_start(format!("the mark {mark} is given twice, modulo {modulus}")));
        }
        if !self.allows(marks.len()) || marks.len() > MAX_START_MARKS {
            let most = self.max_marks.unwrap_or(usize::MAX).min(MAX_START_MARKS);
            return Err(refuse_start(format!(
                "it has {} marks, where at most {most} are allowed",
                marks.len()
            )));
        }
        let first = *marks.first().ok_or_else(|| refuse_start("a cover needs a mark"))?;
        if self.keep.is_empty() {
            for mark in &mut marks {
                *mark -= first;
            }
        }
        match fault(modulus, &self.kept_marks(), &marks, grid) {
            Some(cause) => Err(refuse_start(cause)),
            None => Ok(Some(marks.into_iter().map(|mark| to_u32(mark)).collect())),
        }
    }
}

/// A mark of a start, in steps of the grid.
fn steps_of(mark: Decimal, grid: Grid) -> Result<u64, Error> {
    if grid == Grid::default() {
        return mark.to_u64().ok_or_else(|| refuse_start(format!("the mark {mark} is no whole number")));
    }
    if !grid.holds(mark) {
        return Err(refuse_start(format!("the mark {mark} is not on the problem's grid of {}", grid.step())));
    }
    grid.steps("the mark", mark, MAX_START_POWER).map_err(about_start)
}
