//! A first ruler, in time linear in the list.

use rustc_hash::FxHashMap;

use crate::search::circle::instance::Instance;

/// Pairs that come about by chance are noticed among so many marks, or up to the most while each has a few.
const COMPARED_MARKS: usize = 1_000;
const MOST_COMPARED_MARKS: usize = 3_000;
const FEW_PAIRS: usize = 3;

/// The marks in any order, and pairs of them that measure all arcs. The instance must have a ruler.
pub fn first_ruler(instance: &Instance) -> (Vec<i64>, Vec<(i64, i64)>) {
    let mut builder = Builder {
        instance,
        marks: Vec::new(),
        indexes: FxHashMap::default(),
        lacking: instance.pairs.clone(),
        witnesses: Vec::new(),
        first_free: 0,
    };
    for &mark in &instance.pinned {
        builder.index_of(mark);
    }
    for number in instance.numbers().rev() {
        if builder.lacking[number] > 0 {
            builder.measure(number);
        }
    }
    (builder.marks, builder.witnesses)
}

struct Builder<'a> {
    instance: &'a Instance,
    marks: Vec<i64>,
    indexes: FxHashMap<i64, usize>,
    /// By number: the needed pairs that have not come about among the compared marks.
    lacking: Vec<u32>,
    witnesses: Vec<(i64, i64)>,
    /// Every position below this is a mark.
    first_free: i64,
}

impl Builder<'_> {
    /// Gives one mark after another a partner at this arc, until the arc has its pairs.
    fn measure(&mut self, number: usize) {
        let arc = self.instance.arcs[number];
        self.put_newest_first();
        let mut pairs = 0;
        let mut index = 0;
        while pairs < self.instance.pairs[number] && self.lacking[number] > 0 {
            // Every mark has its partner, so the marks form whole cycles of this arc.
            while index == self.marks.len() {
                self.index_of(self.first_free);
                self.first_free += 1;
            }
            let mark = self.marks[index];
            let partner = self.instance.wrap(mark + arc);
            // A diameter is met from both of its ends.
            if self.index_of(partner) > index || !self.instance.is_half(arc) {
                self.witnesses.push((mark, partner));
                pairs += 1;
            }
            index += 1;
        }
    }

    /// Partners of one mark would lie close together, and so have few different arcs between them.
    fn put_newest_first(&mut self) {
        let last = self.marks.len() - 1;
        self.marks.swap(0, last);
        self.indexes.insert(self.marks[last], last);
        self.indexes.insert(self.marks[0], 0);
    }

    /// Places the mark if it is new.
    fn index_of(&mut self, at: i64) -> usize {
        let index = *self.indexes.entry(at).or_insert(self.marks.len());
        if index < self.marks.len() {
            return index;
        }
        let pays = self.witnesses.len() > FEW_PAIRS * index;
        if index < if pays { MOST_COMPARED_MARKS } else { COMPARED_MARKS } {
            for &mark in &self.marks {
                let lacking = &mut self.lacking[self.instance.number(at, mark)];
                if *lacking > 0 {
                    *lacking -= 1;
                    self.witnesses.push((mark, at));
                }
            }
        }
        self.marks.push(at);
        index
    }
}
