//! The rules on where a mark may lie: the least gap, the caps on pairs and the zones.
//!
//! They are stated here for every search, however it holds its marks; see [`Neighbours`]. The audit has
//! a statement of its own. Once the rules refuse a position, no further mark can make them admit it.

use super::filter::Filter;
use super::neighbours::Neighbours;
use crate::model::problem::Problem;

/// A new mark adds at most one pair of a distance on each of its sides.
const MAX_NEW_PAIRS: i64 = 2;
/// Hardly any position without a mark then passes a filter of the marks.
const FILTER_BITS_PER_MARK: usize = 64;

#[derive(Clone, Copy)]
pub struct SpacingRules<'a> {
    /// No two marks are closer. It is at least 1, so a position holds one mark.
    pub gap: i64,
    /// Distances, ascending, each with the most pairs that it may have.
    pub caps: &'a [(i64, u32)],
    /// Where no mark may lie: ascending and disjoint, both ends included.
    pub zones: &'a [(i64, i64)],
}

impl<'a> SpacingRules<'a> {
    /// Whether every set of distinct marks obeys them.
    pub fn admit_anything(self) -> bool {
        self.gap == 1 && self.caps.is_empty() && self.zones.is_empty()
    }

    #[inline(always)]
    pub fn is_in_zone(self, at: i64) -> bool {
        let next_zone = self.zones.get(self.zones.partition_point(|&(_, last)| last < at));
        next_zone.is_some_and(|&(first, _)| first <= at)
    }

    #[inline(always)]
    pub fn keeps_gap(self, neighbours: impl Neighbours) -> bool {
        !neighbours.any_closer_than(self.gap)
    }

    /// Whether a new mark obeys all rules but the caps, which need the counts of a [`Spacing`].
    #[inline(always)]
    pub fn leave_room(self, neighbours: impl Neighbours) -> bool {
        self.keeps_gap(neighbours) && !self.is_in_zone(neighbours.position())
    }

    /// Whether these ascending marks obey all rules.
    pub fn admit_all(self, marks: &[i64]) -> bool {
        marks.windows(2).all(|pair| pair[1] - pair[0] >= self.gap)
            && !marks.iter().any(|&mark| self.is_in_zone(mark))
            && self.broken_caps(marks).is_empty()
    }

    /// The caps that these ascending marks break. It takes up to one look-up for each mark and cap.
    pub fn broken_caps(self, marks: &[i64]) -> Vec<(i64, u32)> {
        let mut broken = Vec::new();
        if self.caps.is_empty() {
            return broken;
        }
        let mut filter = Filter::default();
        filter.reset(FILTER_BITS_PER_MARK * marks.len(), i64::MAX);
        for &mark in marks {
            filter.insert(mark);
        }
        for &(distance, most) in self.caps {
            if has_more_pairs(marks, &filter, distance, most) {
                broken.push((distance, most));
            }
        }
        broken
    }

    /// Whether `marks` marks in a row, each `gap` from the next, obey the rules where there is no zone.
    pub fn admit_run(self, marks: usize, gap: i64) -> bool {
        let keeps_cap = |gaps_apart: usize| match self.cap_of(gaps_apart as i64 * gap) {
            Some(cap) => marks - gaps_apart <= self.caps[cap].1 as usize,
            None => true,
        };
        gap >= self.gap && (1..marks).all(keeps_cap)
    }

    /// The least distance from `shortest` on that no pair may have.
    pub fn first_banned_distance(self, shortest: i64) -> Option<i64> {
        let banned = self.caps.iter().find(|&&(distance, pairs)| pairs == 0 && distance >= shortest);
        banned.map(|&(distance, _)| distance)
    }

    /// The greatest distance that has a cap, or 0.
    #[inline(always)]
    pub fn farthest_cap(self) -> i64 {
        self.caps.last().map_or(0, |&(distance, _)| distance)
    }

    /// The last position in a zone, or 0.
    pub fn end_of_zones(self) -> i64 {
        self.zones.last().map_or(0, |&(_, last)| last)
    }

    /// From this position on, the rules admit any mark beside marks that end at `last`.
    pub fn first_clear_position(self, last: i64) -> i64 {
        last.max(self.end_of_zones()) + self.gap.max(self.farthest_cap() + 1)
    }

    /// Where a mark can slide no further, to the left or the right, because of `marks` or a zone.
    pub fn resting_positions(self, marks: &'a [i64]) -> impl Iterator<Item = i64> + 'a {
        let beside_caps = self.caps.iter().flat_map(|&(distance, _)| [distance - 1, distance + 1]);
        let distances = std::iter::once(self.gap).chain(beside_caps);
        let beside_marks = distances
            .flat_map(|distance| marks.iter().flat_map(move |mark| [mark - distance, mark + distance]));
        // With zones the first mark is fixed, so groups need only slide to the left.
        beside_marks.chain(self.zones.iter().map(|&(_, last)| last + 1))
    }

    /// The look-ups that it takes to hold a mark against the caps: one for each cap, or one for each mark
    /// nearby where those are fewer.
    #[inline(always)]
    pub fn cap_lookups(self, neighbours: impl Neighbours) -> u64 {
        if self.caps.is_empty() {
            return 0;
        }
        match self.nearby_distances(neighbours) {
            Some(distances) => distances.count() as u64,
            None => self.caps.len() as u64,
        }
    }

    /// The distances to the marks that a cap may concern, unless going through the caps is quicker.
    #[inline(always)]
    fn nearby_distances(self, neighbours: impl Neighbours) -> Option<impl Iterator<Item = i64>> {
        neighbours.distances_up_to(self.farthest_cap(), self.caps.len())
    }

    /// Where `distance` stands among the caps.
    #[inline(always)]
    fn cap_of(self, distance: i64) -> Option<usize> {
        self.caps.binary_search_by_key(&distance, |&(distance, _)| distance).ok()
    }
}

/// Whether more than `most` pairs of the ascending marks lie `distance` apart. `filter` holds the marks.
fn has_more_pairs(marks: &[i64], filter: &Filter, distance: i64, most: u32) -> bool {
    let Some(&last) = marks.last() else { return false };
    let lefts = &marks[..marks.partition_point(|&left| left + distance <= last)];
    if lefts.len() <= most as usize {
        return false;
    }
    let mut pairs = 0;
    for &left in lefts {
        let right = left + distance;
        if filter.may_hold(right) && marks.binary_search(&right).is_ok() {
            pairs += 1;
            if pairs > most {
                return true;
            }
        }
    }
    false
}

/// The rules, and what they must remember of one set of marks. Its owner holds the marks, and reports each
/// that comes or goes. The neighbours of a mark never include the mark itself.
pub struct Spacing<'a> {
    pub rules: SpacingRules<'a>,
    /// For each cap: the pairs that it still allows.
    allowed: Vec<i64>,
}

impl<'a> Spacing<'a> {
    /// For no marks yet.
    pub fn new(rules: SpacingRules<'a>) -> Self {
        Self { rules, allowed: rules.caps.iter().map(|&(_, pairs)| i64::from(pairs)).collect() }
    }

    /// Whether a new mark obeys all rules.
    #[inline(always)]
    pub fn admits(&self, neighbours: impl Neighbours) -> bool {
        self.rules.leave_room(neighbours) && self.keeps_caps(neighbours)
    }

    #[inline(always)]
    pub fn keeps_caps(&self, neighbours: impl Neighbours) -> bool {
        self.allowed.is_empty() || self.allows_new_pairs(neighbours)
    }

    #[inline(always)]
    pub fn add(&mut self, neighbours: impl Neighbours) {
        if !self.allowed.is_empty() {
            self.change_allowed(neighbours, -1);
        }
    }

    #[inline(always)]
    pub fn remove(&mut self, neighbours: impl Neighbours) {
        if !self.allowed.is_empty() {
            self.change_allowed(neighbours, 1);
        }
    }

    fn allows_new_pairs(&self, neighbours: impl Neighbours) -> bool {
        let rules = self.rules;
        let holds = |cap: usize| {
            self.allowed[cap] >= MAX_NEW_PAIRS || neighbours.count_at(rules.caps[cap].0) <= self.allowed[cap]
        };
        match rules.nearby_distances(neighbours) {
            Some(mut distances) => distances.all(|distance| rules.cap_of(distance).is_none_or(holds)),
            None => (0..rules.caps.len()).all(holds),
        }
    }

    fn change_allowed(&mut self, neighbours: impl Neighbours, change_per_pair: i64) {
        let rules = self.rules;
        if let Some(distances) = rules.nearby_distances(neighbours) {
            for distance in distances {
                if let Some(cap) = rules.cap_of(distance) {
                    self.allowed[cap] += change_per_pair;
                }
            }
        } else {
            for (allowed, &(distance, _)) in self.allowed.iter_mut().zip(rules.caps) {
                *allowed += change_per_pair * neighbours.count_at(distance);
            }
        }
    }
}

/// The problem's caps on distances up to `limit`, in steps of its grid.
pub fn caps_within(problem: &Problem, limit: i64) -> Vec<(i64, u32)> {
    let caps = problem.max_pairs.iter().map(|&(distance, pairs)| (distance as i64, pairs));
    caps.filter(|&(distance, _)| distance <= limit).collect()
}

/// The parts of the problem's zones up to `limit`, in steps of its grid.
pub fn zones_within(problem: &Problem, limit: i64) -> Vec<(i64, i64)> {
    let limit = limit as u64;
    let zones = problem.avoid.iter().filter(|&&(first, _)| first <= limit);
    zones.map(|&(first, last)| (first as i64, last.min(limit) as i64)).collect()
}
