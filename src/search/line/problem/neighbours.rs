//! The placed marks as seen from one position. This is all that the [spacing rules](super::spacing) need
//! to know of the way in which a search holds its marks.

pub trait Neighbours: Copy {
    fn position(self) -> i64;

    /// Whether a mark lies less than `distance` away. A mark at the position itself does.
    fn any_closer_than(self, distance: i64) -> bool;

    /// The marks that lie exactly `distance` away: none, one, or one on each side.
    fn count_at(self, distance: i64) -> i64;

    /// The distance to each mark that lies at most `farthest` away, and perhaps to some others. There is no
    /// such list where it is quicker to ask [`Self::count_at`] about `questions` distances.
    fn distances_up_to(self, farthest: i64, questions: usize) -> Option<impl Iterator<Item = i64>>;
}

/// Marks in any order, such as the short stack of an exact engine. Each question reads all of them.
#[derive(Clone, Copy)]
pub struct Unordered<'a> {
    marks: &'a [i64],
    at: i64,
}

impl<'a> Unordered<'a> {
    #[inline(always)]
    pub fn around(marks: &'a [i64], at: i64) -> Self {
        Self { marks, at }
    }
}

impl Neighbours for Unordered<'_> {
    #[inline(always)]
    fn position(self) -> i64 {
        self.at
    }

    #[inline(always)]
    fn any_closer_than(self, distance: i64) -> bool {
        self.marks.iter().any(|&mark| (self.at - mark).abs() < distance)
    }

    #[inline(always)]
    fn count_at(self, distance: i64) -> i64 {
        self.marks.iter().filter(|&&mark| (self.at - mark).abs() == distance).count() as i64
    }

    #[inline(always)]
    fn distances_up_to(self, farthest: i64, _: usize) -> Option<impl Iterator<Item = i64>> {
        let distances = self.marks.iter().map(move |&mark| (self.at - mark).abs());
        Some(distances.filter(move |&distance| distance <= farthest))
    }
}

/// Ascending marks, split at the position.
#[derive(Clone, Copy)]
pub struct Ascending<'a> {
    before: &'a [i64],
    at: i64,
    /// With the mark at the position, if there is one.
    after: &'a [i64],
}

impl<'a> Ascending<'a> {
    #[inline(always)]
    pub fn around(marks: &'a [i64], at: i64) -> Self {
        let (before, after) = marks.split_at(marks.partition_point(|&mark| mark < at));
        Self { before, at, after }
    }

    /// Where a mark at the position belongs among the others.
    #[inline(always)]
    pub fn index(self) -> usize {
        self.before.len()
    }

    /// Whether more than `count` marks on one side lie at most `distance` away.
    #[inline(always)]
    fn has_more_on_a_side(self, count: usize, distance: i64) -> bool {
        self.before.iter().nth_back(count).is_some_and(|&mark| self.at - mark <= distance)
            || self.after.get(count).is_some_and(|&mark| mark - self.at <= distance)
    }
}

impl Neighbours for Ascending<'_> {
    #[inline(always)]
    fn position(self) -> i64 {
        self.at
    }

    #[inline(always)]
    fn any_closer_than(self, distance: i64) -> bool {
        self.has_more_on_a_side(0, distance - 1)
    }

    #[inline(always)]
    fn count_at(self, distance: i64) -> i64 {
        i64::from(has_mark_at(self.before, self.at - distance))
            + i64::from(has_mark_at(self.after, self.at + distance))
    }

    #[inline(always)]
    fn distances_up_to(self, farthest: i64, questions: usize) -> Option<impl Iterator<Item = i64>> {
        if self.has_more_on_a_side(questions, farthest) {
            return None;
        }
        let is_near = move |distance: &i64| *distance <= farthest;
        let before = self.before.iter().rev().map(move |mark| self.at - mark).take_while(is_near);
        let after = self.after.iter().map(move |mark| mark - self.at).take_while(is_near);
        Some(before.chain(after))
    }
}

#[inline(always)]
fn has_mark_at(ascending: &[i64], at: i64) -> bool {
    ascending.binary_search(&at).is_ok()
}
