//! Marks in hash tables, so that a question to the spacing rules does not slow down as the marks grow.

use rustc_hash::FxHashMap;

use crate::search::line::problem::instance::Instance;
use crate::search::line::problem::neighbours::Neighbours;
use crate::search::line::problem::spacing::{Spacing, SpacingRules};

/// Up to this many caps, going through them all is as quick as listing the marks nearby.
const FEW_CAPS: usize = 4;

const STEPS_PER_QUESTION: u64 = 2;
/// A least gap adds the cells on both sides.
const STEPS_FOR_GAP: u64 = 2;
const STEPS_PER_CAP_LOOKUP: u64 = 3;

pub struct HashedMarks<'a> {
    spacing: Spacing<'a>,
    tables: Tables,
}

impl<'a> HashedMarks<'a> {
    pub fn new(instance: &'a Instance) -> Self {
        let rules = instance.spacing_rules();
        Self { spacing: Spacing::new(rules), tables: Tables::new(rules) }
    }

    pub fn contains(&self, at: i64) -> bool {
        self.tables.contains(at)
    }

    /// Whether the spacing rules admit a new mark at `at`. The limit on the length is not their concern.
    pub fn admits(&self, at: i64) -> bool {
        self.spacing.admits(self.tables.around(at))
    }

    /// The mark must keep the least gap.
    pub fn insert(&mut self, at: i64) {
        self.spacing.add(self.tables.around(at));
        self.tables.insert(at);
    }

    pub fn remove(&mut self, at: i64) {
        self.tables.remove(at);
        self.spacing.remove(self.tables.around(at));
    }

    /// What one question or change at `at` takes.
    #[inline(always)]
    pub fn steps_at(&self, at: i64) -> u64 {
        let rules = self.spacing.rules;
        let for_gap = if rules.gap > 1 { STEPS_FOR_GAP } else { 0 };
        STEPS_PER_QUESTION + for_gap + STEPS_PER_CAP_LOOKUP * rules.cap_lookups(self.tables.around(at))
    }
}

struct Tables {
    /// The mark in each *cell*, a stretch as wide as the least gap. There is never a second.
    cells: FxHashMap<i64, i64>,
    cell_width: i64,
    /// Only where there are many caps.
    districts: Option<Districts>,
}

impl Tables {
    fn new(rules: SpacingRules) -> Self {
        let has_many_caps = rules.caps.len() > FEW_CAPS;
        Self {
            cells: FxHashMap::default(),
            cell_width: rules.gap,
            districts: has_many_caps.then(|| Districts::new(rules.farthest_cap())),
        }
    }

    fn around(&self, at: i64) -> Around<'_> {
        Around { tables: self, at }
    }

    fn cell(&self, at: i64) -> i64 {
        // Most lists have no least gap, and a division is slow.
        if self.cell_width == 1 { at } else { at.div_euclid(self.cell_width) }
    }

    fn contains(&self, at: i64) -> bool {
        self.cells.get(&self.cell(at)) == Some(&at)
    }

    fn insert(&mut self, at: i64) {
        self.cells.insert(self.cell(at), at);
        if let Some(districts) = &mut self.districts {
            districts.of(at).push(at);
        }
    }

    fn remove(&mut self, at: i64) {
        self.cells.remove(&self.cell(at));
        if let Some(districts) = &mut self.districts {
            let marks = districts.of(at);
            // Where there are very many marks, the one that goes is the newest.
            if let Some(index) = marks.iter().rposition(|&mark| mark == at) {
                marks.swap_remove(index);
            }
        }
    }
}

/// The marks in each *district*, a stretch as wide as the greatest capped distance.
struct Districts {
    marks: FxHashMap<i64, Vec<i64>>,
    width: i64,
}

impl Districts {
    fn new(width: i64) -> Self {
        Self { marks: FxHashMap::default(), width }
    }

    fn of(&mut self, at: i64) -> &mut Vec<i64> {
        self.marks.entry(at.div_euclid(self.width)).or_default()
    }

    /// The three districts that hold every mark within one width of `at`.
    fn near(&self, at: i64) -> [&[i64]; 3] {
        let own = at.div_euclid(self.width);
        [own - 1, own, own + 1].map(|district| self.marks.get(&district).map_or(&[][..], Vec::as_slice))
    }
}

#[derive(Clone, Copy)]
struct Around<'a> {
    tables: &'a Tables,
    at: i64,
}

impl Neighbours for Around<'_> {
    fn position(self) -> i64 {
        self.at
    }

    #[inline(always)]
    fn any_closer_than(self, distance: i64) -> bool {
        let Self { tables, at } = self;
        let has_close_mark = |cell| tables.cells.get(&cell).is_some_and(|mark| (at - mark).abs() < distance);
        (tables.cell(at - distance + 1)..=tables.cell(at + distance - 1)).any(has_close_mark)
    }

    fn count_at(self, distance: i64) -> i64 {
        let Self { tables, at } = self;
        i64::from(tables.contains(at - distance)) + i64::from(tables.contains(at + distance))
    }

    fn distances_up_to(self, farthest: i64, questions: usize) -> Option<impl Iterator<Item = i64>> {
        let districts = self.tables.districts.as_ref()?;
        debug_assert!(farthest <= districts.width);
        let near = districts.near(self.at);
        if near.iter().map(|marks| marks.len()).sum::<usize>() > questions {
            return None;
        }
        Some(near.into_iter().flatten().map(move |mark| (self.at - mark).abs()))
    }
}
