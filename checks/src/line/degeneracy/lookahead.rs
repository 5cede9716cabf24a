//! The lemmas of `docs/engines/degeneracy.md`, each on all small cases.

use std::collections::BTreeSet;
use std::ops::RangeInclusive;

use minruler::internals::search::losses::{Histogram, LARGE, least_gain};

const MOST_MARKS: usize = 5;
const MOST_LOSS: u8 = 4;
/// Two more than any loss after a further mark.
const THRESHOLDS: RangeInclusive<i32> = 0..=MOST_LOSS as i32 + 3;

/// All ascending lists of so many losses.
fn lists(marks: usize, losses: RangeInclusive<u8>) -> Vec<Vec<u8>> {
    if marks == 0 {
        return vec![Vec::new()];
    }
    let mut all = Vec::new();
    for largest in losses.clone() {
        for mut list in lists(marks - 1, *losses.start()..=largest) {
            list.push(largest);
            all.push(list);
        }
    }
    all
}

fn small_lists() -> impl Iterator<Item = Vec<u8>> {
    (1..=MOST_MARKS).flat_map(|marks| lists(marks, 0..=MOST_LOSS))
}

fn deficit(losses: &[u8], threshold: i32) -> i32 {
    losses.iter().map(|&loss| (threshold - i32::from(loss)).max(0)).sum()
}

fn is_as_good(one: &[u8], other: &[u8]) -> bool {
    THRESHOLDS.into_iter().all(|threshold| deficit(one, threshold) <= deficit(other, threshold))
}

/// The ascending losses after a mark with this gain, which raises the losses whose bits are set in `raised`.
fn after(losses: &[u8], gain: u8, raised: u32) -> Vec<u8> {
    let mut next = vec![gain];
    for (mark, loss) in losses.iter().enumerate() {
        next.push(loss + (raised >> mark & 1) as u8);
    }
    next.sort_unstable();
    next
}

fn raising_the_least(losses: &[u8], gain: u8) -> Vec<u8> {
    after(losses, gain, (1 << gain) - 1)
}

/// All the losses that lemma 1 lets a mark with this gain leave, but for those that fall.
fn outcomes(losses: &[u8], gain: u8) -> BTreeSet<Vec<u8>> {
    let choices = (0..1u32 << losses.len()).filter(|raised| raised.count_ones() <= u32::from(gain));
    choices.map(|raised| after(losses, gain, raised)).collect()
}

/// Those in which peeling may take the new mark.
fn peelable_outcomes(losses: &[u8], gain: u8) -> Vec<Vec<u8>> {
    outcomes(losses, gain).into_iter().filter(|next| next[0] == gain).collect()
}

/// The most that a mark with this gain and `later` more gain in all, over every future.
fn most_gained(losses: &[u8], gain: u8, later: usize) -> Option<u8> {
    let mut most = None;
    for next in peelable_outcomes(losses, gain) {
        most = most.max(Some(gain));
        if later > 0 {
            for next_gain in 0..=gain + 1 {
                most = most.max(most_gained(&next, next_gain, later - 1).map(|rest| gain + rest));
            }
        }
    }
    most
}

#[test]
fn a_mark_raises_no_more_losses_than_it_gains_and_each_by_one() {
    const POSITIONS: u32 = 7;
    const DEMANDS: u32 = 4;
    let mut has_fallen = false;
    let mut has_raised_several = false;
    // The digits of `code` are the pairs that each distance needs, and the bits of `set` are marks.
    for code in 0..DEMANDS.pow(POSITIONS - 1) {
        let demand = |distance: u32| code / DEMANDS.pow(distance - 1) % DEMANDS;
        let pairs = |set: u32, distance: u32| (set & set >> distance).count_ones().min(demand(distance));
        let measured: Vec<u32> = (0..1 << POSITIONS)
            .map(|set| (1..POSITIONS).map(|distance| pairs(set, distance)).sum())
            .collect();
        let loss = |set: usize, mark: u32| measured[set] - measured[set & !(1 << mark)];
        for set in 0..measured.len() {
            for new in (0..POSITIONS).filter(|new| set >> new & 1 == 0) {
                let grown = set | 1 << new;
                let mut raised = 0;
                for mark in (0..POSITIONS).filter(|mark| set >> mark & 1 == 1) {
                    let is_open = pairs(set as u32, mark.abs_diff(new)) < demand(mark.abs_diff(new));
                    assert!(
                        loss(grown, mark) <= loss(set, mark) + u32::from(is_open),
                        "{code} {set:b} {new}"
                    );
                    raised += u32::from(loss(grown, mark) > loss(set, mark));
                    has_fallen |= loss(grown, mark) < loss(set, mark);
                }
                assert!(raised <= loss(grown, new), "{code} {set:b} {new}");
                has_raised_several |= raised > 2;
            }
        }
    }
    assert!(has_fallen && has_raised_several);
}

#[test]
fn raising_the_least_losses_leaves_the_least_deficit() {
    for losses in small_lists() {
        for gain in 0..=MOST_LOSS + 1 {
            let best = raising_the_least(&losses, gain);
            assert_eq!(Histogram::of(&losses).with_mark(gain.into()), Histogram::of(&best));
            for threshold in THRESHOLDS {
                let of_old =
                    (deficit(&losses, threshold) - i32::from(gain)).max(deficit(&losses, threshold - 1));
                assert_eq!(
                    deficit(&best, threshold),
                    of_old + deficit(&[gain], threshold),
                    "{losses:?} {gain}"
                );
            }
            assert!(outcomes(&losses, gain).iter().all(|next| is_as_good(&best, next)), "{losses:?} {gain}");
        }
    }
}

#[test]
fn the_deficit_tells_which_gains_are_allowed() {
    for losses in small_lists() {
        for gain in 0..=MOST_LOSS + 2 {
            let is_allowed = !peelable_outcomes(&losses, gain).is_empty();
            let threshold = i32::from(gain);
            let by_deficit = deficit(&losses, threshold - 1) == 0 && deficit(&losses, threshold) <= threshold;
            let by_histogram = usize::from(gain) <= Histogram::of(&losses).largest_gain();
            assert_eq!([by_deficit, by_histogram], [is_allowed; 2], "{losses:?} {gain}");
        }
    }
}

#[test]
fn the_greedy_mark_gains_the_most_and_keeps_the_lead() {
    let sum = |losses: &[u8]| losses.iter().sum::<u8>();
    for behind in small_lists() {
        for ahead in lists(behind.len(), 0..=MOST_LOSS) {
            let has_larger_sums =
                (1..=ahead.len()).all(|count| sum(&ahead[..count]) >= sum(&behind[..count]));
            assert_eq!(is_as_good(&ahead, &behind), has_larger_sums, "{ahead:?} {behind:?}");
            if !has_larger_sums {
                continue;
            }
            let largest_gain = Histogram::of(&ahead).largest_gain() as u8;
            let greedy = raising_the_least(&ahead, largest_gain);
            for gain in 0..=MOST_LOSS + 1 {
                for next in peelable_outcomes(&behind, gain) {
                    assert!(
                        gain <= largest_gain && is_as_good(&greedy, &next),
                        "{ahead:?} {behind:?} {next:?}"
                    );
                }
            }
        }
    }
}

#[test]
fn the_least_gain_is_that_of_the_best_of_all_futures() {
    let mut answers = BTreeSet::new();
    for losses in small_lists() {
        assert_eq!(least_gain(&losses, losses.len(), 1), None);
        for later in 0..=2 {
            let most: Vec<_> = (0..=MOST_LOSS + 1).map(|gain| most_gained(&losses, gain, later)).collect();
            for needed in 1..=20 {
                let expected = most.iter().position(|&most| most >= Some(needed)).map(|gain| gain as u8);
                let marks = losses.len() + 1 + later;
                assert_eq!(least_gain(&losses, marks, needed), expected, "{losses:?} {marks} {needed}");
                answers.insert(expected);
            }
        }
    }
    assert_eq!(answers, (0..=MOST_LOSS + 1).map(Some).chain([None]).collect());
}

#[test]
fn losses_that_are_not_told_apart_cost_no_future() {
    let large = LARGE as u8;
    let mut has_passed_large = false;
    for start in lists(LARGE + 3, large - 2..=large + 2) {
        let mut losses = start.clone();
        let mut gains = Vec::new();
        for _ in 0..3 {
            let mut allowed = (0..=losses[0] + 1).filter(|&gain| raising_the_least(&losses, gain)[0] == gain);
            let gain = allowed.next_back().unwrap();
            losses = raising_the_least(&losses, gain);
            gains.push(gain);
            let asked = least_gain(&start, losses.len(), gains.iter().sum());
            assert!(asked.is_some_and(|asked| asked <= gains[0]), "{start:?} {gains:?}");
            has_passed_large |= gain > large;
        }
    }
    assert!(has_passed_large);
}
