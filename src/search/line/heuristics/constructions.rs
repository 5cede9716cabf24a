//! Classical rulers that measure every length up to their own.

use super::Witnesses;
use crate::search::line::space::instance::Instance;

/// Up to this many marks, auditing a ruler pair by pair is quick.
const MAX_AUDITED_MARKS: i64 = 3_000;

fn from_gaps(runs: &[(i64, i64)]) -> Vec<i64> {
    let gaps = runs.iter().flat_map(|&(gap, times)| std::iter::repeat_n(gap, times as usize));
    let rest = gaps.scan(0, |at, gap| {
        *at += gap;
        Some(*at)
    });
    std::iter::once(0).chain(rest).collect()
}

/// Wichmann's ruler of 4r + s + 3 marks. Trading one of its gaps gives a variant that is one shorter.
#[derive(Clone, Copy)]
struct Wichmann {
    r: i64,
    s: i64,
    traded: i64,
}

impl Wichmann {
    fn length(self) -> i64 {
        4 * self.r * (self.r + self.s + 2) + 3 * (self.s + 1) - self.traded
    }

    fn marks(self) -> Vec<i64> {
        let Self { r, s, traded } = self;
        from_gaps(&[
            (1, r),
            (r + 1, 1),
            (2 * r + 1, r + traded),
            (4 * r + 3, s),
            (2 * r + 2, r + 1 - traded),
            (1, r),
        ])
    }
}

pub fn longest_wichmann(marks: usize) -> Vec<i64> {
    let spare = marks as i64 - 3;
    let shapes = (0..=spare.div_euclid(4)).map(|r| Wichmann { r, s: spare - 4 * r, traded: 0 });
    shapes.max_by_key(|shape| shape.length()).map_or(vec![0, 1], Wichmann::marks)
}

/// A Wichmann ruler, extended to `length` in steps that its first r + 1 marks bridge.
fn extended_wichmann(length: i64) -> Option<Vec<i64>> {
    let cores = (0..).flat_map(|r| [1, 0].map(|traded| Wichmann { r, s: 0, traded })).skip(1);
    let shapes = cores.take_while(|core| core.length() <= length);
    let shapes = shapes.map(|core| Wichmann { s: (length - core.length()) / (4 * core.r + 3), ..core });
    let shape = shapes
        .min_by_key(|shape| 4 * shape.r + shape.s + (length - shape.length() + shape.r) / (shape.r + 1))?;
    let mut ruler = shape.marks();
    while let Some(&last) = ruler.last().filter(|&&last| last < length) {
        ruler.push(length.min(last + shape.r + 1));
    }
    Some(ruler)
}

/// A solid run at each end and steps of one run between them. Each run measures every length once.
/// One step straddles the centre, since near there a mark would serve both runs for the same length.
fn double_comb(length: i64, run: i64) -> Vec<i64> {
    let run = run + (length - run).rem_euclid(2);
    let left_half = (0..=run.min(length)).chain((0..=(length - run) / 2).rev().step_by(run as usize));
    let mut ruler: Vec<i64> = left_half.flat_map(|at| [at, length - at]).collect();
    ruler.sort_unstable();
    ruler.dedup();
    ruler
}

pub fn longest_robust(marks: usize) -> Vec<i64> {
    let marks = marks as i64 / 2 * 2;
    // Both runs take 2·run + 2 marks, and each further mark adds one step.
    let combs = (1..).take_while(|run| 2 * run + 2 <= marks).map(|run| (run * (marks - 2 * run + 1), run));
    combs.max().map_or(vec![0, 1], |(length, run)| double_comb(length, run))
}

/// Each length as a coarse mark minus a fine one. It has a sixth more marks than Wichmann's ruler,
/// but names its pairs at once.
fn comb(instance: &Instance) -> (Vec<i64>, Witnesses) {
    let (longest, step) = (instance.longest(), instance.longest().isqrt());
    let coarse = |length: i64| longest - (longest - length) / step * step;
    let pairs = || instance.lengths.iter().map(|&length| (coarse(length) - length, coarse(length)));
    let witnesses = pairs().map(|(left, right)| (left as u64 * instance.unit, right as u64 * instance.unit));
    (pairs().flat_map(<[i64; 2]>::from).collect(), witnesses.collect())
}

/// A construction with fewer than `to_beat` marks. It may break a rule, so audit it.
pub fn build(instance: &Instance, to_beat: usize) -> Option<(Vec<i64>, Witnesses)> {
    let (length, about) = (instance.floor, (3 * instance.longest()).isqrt());
    if instance.gap > 1 || instance.copies.iter().any(|&copies| copies > 1) || about as usize >= to_beat {
        return None;
    }
    let (mut ruler, witnesses) = if instance.robust {
        ((8 * length).isqrt() <= MAX_AUDITED_MARKS)
            .then(|| (double_comb(length, (length / 2).isqrt().max(1)), Vec::new()))?
    } else if about <= MAX_AUDITED_MARKS {
        (extended_wichmann(instance.longest())?, Vec::new())
    } else {
        comb(instance)
    };
    ruler.extend(&instance.keep);
    ruler.sort_unstable();
    ruler.dedup();
    (ruler.len() < to_beat).then_some((ruler, witnesses))
}
