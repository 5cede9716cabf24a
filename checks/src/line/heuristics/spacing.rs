//! The spacing rules, for each way of holding marks, against a count of all pairs.

use fastrand::Rng;
use minruler::Rules;
use minruler::internals::search::line::heuristics::hashed_marks::HashedMarks;
use minruler::internals::search::line::problem::instance::Instance;
use minruler::internals::search::line::problem::needs::Needs;
use minruler::internals::search::line::problem::neighbours::Ascending;
use minruler::internals::search::line::problem::spacing::Spacing;

use super::instance;
use crate::random::seeds;

const LONGEST: u64 = 1_000_000;
const MOVES: usize = 150;

fn obeys(instance: &Instance, marks: &[i64]) -> bool {
    let mut distances = Vec::new();
    for (index, left) in marks.iter().enumerate() {
        distances.extend(marks[index + 1..].iter().map(|right| (right - left).abs()));
    }
    let pairs_at = |capped: i64| distances.iter().filter(|&&distance| distance == capped).count();
    let has_mark_in = |first: i64, last: i64| marks.iter().any(|mark| (first..=last).contains(mark));
    distances.iter().all(|&distance| distance >= instance.gap)
        && instance.caps.iter().all(|&(distance, most)| pairs_at(distance) <= most as usize)
        && !instance.zones.iter().any(|&(first, last)| has_mark_in(first, last))
}

/// From one cap to dozens, so that the marks nearby are now fewer than the caps and now more.
fn random_instance(random: &mut Rng) -> Instance {
    let count = [1, 2, 6, 30][random.usize(..4)];
    let caps: Vec<_> = (0..count).map(|_| (random.u64(1..60), random.u8(..6).into())).collect();
    let zone = random.u64(1..100);
    let rules = Rules::new().min_gap(random.u64(1..=3)).max_pairs(caps).avoid([zone..=zone + 5]);
    instance([LONGEST], &rules)
}

/// The same marks, held in each way.
struct Holders<'a> {
    needs: Needs<'a>,
    hashed: HashedMarks<'a>,
    ascending: Vec<i64>,
    spacing: Spacing<'a>,
}

impl<'a> Holders<'a> {
    fn new(instance: &'a Instance) -> Self {
        Self {
            needs: Needs::new(instance),
            hashed: HashedMarks::new(instance),
            ascending: Vec::new(),
            spacing: Spacing::new(instance.spacing_rules()),
        }
    }

    fn verdicts(&self, at: i64) -> [bool; 4] {
        let mut extended = [&self.ascending[..], &[at]].concat();
        extended.sort_unstable();
        [
            self.needs.has_room(at),
            self.hashed.admits(at),
            self.spacing.admits(Ascending::around(&self.ascending, at)),
            self.spacing.rules.admit_all(&extended),
        ]
    }

    fn add(&mut self, at: i64) {
        self.needs.add(at, |_, _, _| {});
        self.hashed.insert(at);
        let neighbours = Ascending::around(&self.ascending, at);
        self.spacing.add(neighbours);
        self.ascending.insert(neighbours.index(), at);
    }

    fn undo(&mut self) {
        let Some(&at) = self.needs.marks.last() else { return };
        self.needs.undo(|_| {});
        self.hashed.remove(at);
        self.ascending.retain(|&mark| mark != at);
        self.spacing.remove(Ascending::around(&self.ascending, at));
    }
}

#[test]
fn every_holder_of_marks_admits_just_what_the_rules_allow() {
    let mut cases = 0;
    let mut admitted = 0;
    let mut refused_by_a_cap = 0;
    for mut random in seeds(200) {
        let instance = random_instance(&mut random);
        let mut holders = Holders::new(&instance);
        for _ in 0..MOVES {
            let at = random.i64(-40..120);
            let extended = [&holders.ascending[..], &[at]].concat();
            let expected = obeys(&instance, &extended);
            assert_eq!(holders.verdicts(at), [expected; 4], "{:?} {extended:?}", instance.problem);
            if expected {
                holders.add(at);
                admitted += 1;
            } else if instance.spacing_rules().leave_room(Ascending::around(&holders.ascending, at)) {
                refused_by_a_cap += 1;
            }
            if random.u8(..8) == 0 {
                holders.undo();
            }
        }
        cases += 1;
    }
    assert!(admitted > 10 * cases && refused_by_a_cap > 10 * cases, "{admitted} {refused_by_a_cap}");
}

#[test]
fn a_question_costs_the_fewer_of_the_caps_and_the_marks_nearby() {
    // The look-ups among ascending marks, and the steps among hashed ones.
    let cost = |distances: std::ops::RangeInclusive<u64>, marks: Vec<i64>| {
        let instance = instance([LONGEST], &Rules::new().max_pairs(distances.map(|capped| (capped, 1_000))));
        let mut hashed = HashedMarks::new(&instance);
        for &mark in &marks {
            hashed.insert(mark);
        }
        (instance.spacing_rules().cap_lookups(Ascending::around(&marks, -1)), hashed.steps_at(-1))
    };
    let sparse = (0..1_000).map(|index| 700 * index).collect();
    let (lookups, steps) = cost(1..=1_000, sparse);
    assert!(lookups == 2 && steps < 10, "{lookups} {steps}");

    let dense = (0..1_000).collect();
    let (lookups, steps) = cost(5_001..=5_010, dense);
    assert!(lookups == 10 && steps < 40, "{lookups} {steps}");
}
