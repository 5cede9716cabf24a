//! The rules of an array, in steps of the grid.

#[derive(Clone, Debug)]
pub struct ArrayRules {
    /// The array measures every length from this to its reach.
    pub shortest: i64,
    pub gap: i64,
    /// Distances, ascending, each with the most pairs that may lie so far apart.
    pub max_pairs: Vec<(i64, u32)>,
    /// Inclusive, ascending and disjoint.
    pub avoid: Vec<(i64, i64)>,
    /// Ascending, without 0.
    pub keep: Vec<i64>,
    /// The array may be this long even if it reaches less far.
    pub limit: i64,
    pub robust: bool,
}

impl ArrayRules {
    pub(super) fn greatest_length(&self, reach: i64) -> i64 {
        self.limit.max(reach)
    }

    /// About the marks of a good array with this reach.
    pub(super) fn marks_for(&self, reach: i64) -> f64 {
        ((reach - self.shortest + 1) as f64 * if self.robust { 7.0 } else { 3.0 }).sqrt()
    }

    /// Whether the best constructions need no change.
    pub(super) fn is_plain(&self) -> bool {
        self.shortest == 1
            && self.gap == 1
            && self.max_pairs.is_empty()
            && self.avoid.is_empty()
            && self.keep.is_empty()
    }

    pub(super) fn is_avoided(&self, at: i64) -> bool {
        let zone = self.avoid.get(self.avoid.partition_point(|&(_, last)| last < at));
        zone.is_some_and(|&(first, _)| first <= at)
    }

    pub(super) fn is_fixed(&self, at: i64) -> bool {
        at == 0 || self.keep.binary_search(&at).is_ok()
    }

    /// The gaps at which a run of so many marks obeys the rules, ascending.
    pub(super) fn free_gaps(&self, run: usize) -> impl Iterator<Item = i64> {
        let cap_at = |distance| {
            self.max_pairs.binary_search_by_key(&distance, |cap| cap.0).map(|at| self.max_pairs[at].1)
        };
        let binds = move |gap: i64| {
            (1..run).any(|apart| cap_at(apart as i64 * gap).is_ok_and(|cap| (cap as usize) < run - apart))
        };
        (self.gap..).filter(move |&gap| !binds(gap))
    }
}
