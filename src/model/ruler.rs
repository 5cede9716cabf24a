//! Marks, gaps, and who measures what.

/// A set of marks, in steps of a [`Grid`](crate::Grid).
#[derive(Clone, Debug, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub struct Ruler {
    // Ascending, distinct and never empty.
    marks: Vec<u64>,
}

impl Ruler {
    pub(crate) fn new(marks: Vec<u64>) -> Self {
        Self { marks }
    }

    /// The positions of the marks, ascending.
    pub fn marks(&self) -> &[u64] {
        &self.marks
    }

    /// The distance from the first mark to the last.
    pub fn length(&self) -> u64 {
        self.marks[self.marks.len() - 1] - self.marks[0]
    }

    /// The distances between neighbouring marks.
    pub fn gaps(&self) -> impl Iterator<Item = u64> + '_ {
        self.marks.windows(2).map(|pair| pair[1] - pair[0])
    }

    /// The pairs of marks that lie `length` apart, from left to right.
    pub fn pairs(&self, length: u64) -> impl Iterator<Item = (u64, u64)> + '_ {
        let mut right = 1;
        self.marks.iter().enumerate().filter_map(move |(index, &left)| {
            right = right.max(index + 1);
            while *self.marks.get(right)? - left < length {
                right += 1;
            }
            (self.marks[right] - left == length).then(|| (left, self.marks[right]))
        })
    }

    /// The greatest L such that every length 1..=L is measured.
    pub(crate) fn reach(&self) -> u64 {
        let pairs = self.marks.len() as u64 * (self.marks.len() as u64 - 1) / 2;
        let most = pairs.min(self.length());
        // Doubling keeps the table as small as the answer, even on a huge ruler.
        let mut horizon = 64.min(most);
        loop {
            let mut measured = vec![false; horizon as usize + 1];
            for (index, &left) in self.marks.iter().enumerate() {
                let near = self.marks[index + 1..].iter().take_while(|&&right| right - left <= horizon);
                near.for_each(|right| measured[(right - left) as usize] = true);
            }
            let run = measured[1..].iter().take_while(|&&is_measured| is_measured).count() as u64;
            if run < horizon || horizon == most {
                return run;
            }
            horizon = most.min(horizon * 4);
        }
    }
}
