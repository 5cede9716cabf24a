//! The placed marks, and the pairs that they still lack.

use crate::search::circle::instance::Instance;

/// Do some marks have so many of the wanted pairs?
#[derive(Clone, Copy)]
pub struct Question<'a> {
    pub instance: &'a Instance,
    /// By number: how many pairs of the arc count.
    pub wanted: &'a [u32],
    /// How many of those a ruler must have.
    pub pairs: u32,
    /// The most marks. Only rulers with the fewest that will do are sure to be met.
    pub marks: usize,
    /// Entry r bounds the pairs that count among r further marks.
    pub capacity: &'a [u32],
    /// Whether every ruler is wanted, or only the first.
    pub wants_every: bool,
}

pub struct Needs<'a> {
    pub question: Question<'a>,
    /// In the order in which they were placed.
    pub marks: Vec<i64>,
    /// By number: the pairs that would still count. An arc with any is *open*.
    pub open: Vec<u32>,
    /// The pairs that a ruler still lacks. It is 0 or less for a ruler.
    pub missing: i64,
    /// The arcs that the last mark closed, until it is taken back.
    pub just_closed: Vec<i64>,
    /// The number of each pair that has counted, in order.
    counted: Vec<usize>,
    /// For each mark: how many pairs had counted before it.
    counted_before: Vec<usize>,
}

impl<'a> Needs<'a> {
    pub fn new(question: Question<'a>) -> Self {
        Self {
            question,
            marks: Vec::new(),
            open: question.wanted.to_vec(),
            missing: question.pairs.into(),
            just_closed: Vec::new(),
            counted: Vec::new(),
            counted_before: Vec::new(),
        }
    }

    pub fn marks_left(&self) -> usize {
        self.question.marks - self.marks.len()
    }

    /// What so many further marks must gain in all, since they have at most their capacity among themselves.
    #[inline(always)]
    pub fn gain_needed(&self, marks: usize) -> i64 {
        self.missing - i64::from(self.question.capacity[marks])
    }

    #[inline(always)]
    pub fn is_open_between(&self, one: i64, other: i64) -> bool {
        self.open[self.question.instance.number(one, other)] > 0
    }

    pub fn place(&mut self, at: i64) {
        let instance = self.question.instance;
        self.counted_before.push(self.counted.len());
        self.just_closed.clear();
        for &mark in &self.marks {
            let number = instance.number(at, mark);
            if self.open[number] == 0 {
                continue;
            }
            self.open[number] -= 1;
            self.missing -= 1;
            self.counted.push(number);
            if self.open[number] == 0 {
                self.just_closed.push(instance.arcs[number]);
            }
        }
        self.marks.push(at);
    }

    /// Takes back the last mark.
    pub fn unplace(&mut self) {
        self.marks.pop();
        let before = self.counted_before.pop().expect("a mark is placed");
        for number in self.counted.drain(before..) {
            self.open[number] += 1;
            self.missing += 1;
        }
    }
}
