//! The optimal rulers, by trying every set of marks. It shares no code with the crate.

#[derive(Clone, Debug, Default)]
pub struct Case {
    pub lengths: Vec<u64>,
    pub longer: bool,
    pub max_length: Option<u64>,
    pub max_marks: Option<usize>,
    pub repeats: bool,
    pub min_gap: u64,
    pub keep: Vec<u64>,
    pub robust: bool,
    pub max_pairs: Vec<(u64, usize)>,
    pub avoid: Vec<(u64, u64)>,
}

impl Case {
    fn default_limit(&self) -> u64 {
        *self.lengths.iter().chain(&self.keep).max().unwrap()
    }

    fn measures(&self, marks: u128) -> bool {
        self.lengths.iter().all(|length| {
            let copies =
                if self.repeats { self.lengths.iter().filter(|other| *other == length).count() } else { 1 };
            (marks & (marks >> length)).count_ones() as usize >= copies
        })
    }

    fn accepts(&self, marks: u128, length: u64) -> bool {
        self.measures(marks)
            && self.keep.iter().all(|mark| marks >> mark & 1 == 1)
            && self
                .max_pairs
                .iter()
                .all(|&(lag, most)| (marks & (marks >> lag)).count_ones() as usize <= most)
            && self.avoid.iter().all(|&(first, last)| (first..=last).all(|at| marks >> at & 1 == 0))
            && (!self.robust || (1..length).all(|lost| self.measures(marks & !(1 << lost))))
    }

    /// Adds `left` marks from `from` on, in lexicographic order.
    fn fill(&self, marks: u128, from: u64, left: usize, length: u64, found: &mut Vec<Vec<u64>>) {
        let gap = self.min_gap.max(1);
        if left > 0 {
            for at in from..=length.saturating_sub(gap) {
                self.fill(marks | 1 << at, at + gap, left - 1, length, found);
            }
        } else if length >= gap && self.accepts(marks, length) {
            found.push((0..=length).filter(|at| marks >> at & 1 == 1).collect());
        }
    }

    /// No optimal ruler with so many marks is longer.
    fn limit(&self, marks: usize) -> u64 {
        if let Some(limit) = self.max_length {
            return limit;
        }
        if !self.longer {
            return self.default_limit();
        }
        // A gap that no length spans can shrink to the longest length, or be a kept mark's.
        // With caps or zones it may have to be wider, and this is generous.
        let longest = *self.lengths.iter().max().unwrap();
        let widest_gap = if self.max_pairs.is_empty() && self.avoid.is_empty() {
            longest.max(self.min_gap)
        } else {
            self.max_pairs.iter().map(|&(distance, _)| distance).fold(longest, u64::max) + 2
        };
        let past_zones = self.avoid.iter().map(|&(_, last)| last + 2);
        let last_fixed = self.keep.iter().copied().chain(past_zones).max().unwrap_or(0);
        last_fixed + (marks as u64 - 1) * widest_gap
    }

    /// In lexicographic order; empty if there is no ruler.
    pub fn optima(&self) -> Vec<Vec<u64>> {
        let most = self.keep.len() + 4 * self.lengths.len() + 1;
        for marks in 2..=self.max_marks.unwrap_or(most) {
            let limit = self.limit(marks);
            for length in 1..=limit.min(127) {
                let mut found = Vec::new();
                self.fill(1 | 1 << length, self.min_gap.max(1), marks - 2, length, &mut found);
                if !found.is_empty() {
                    return found;
                }
            }
        }
        Vec::new()
    }
}
