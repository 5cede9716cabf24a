//! The arrays that papers compare a new one with. No search uses them.

use std::iter::repeat_n;

use crate::model::cast::to_usize;
use crate::model::ruler::{Ruler, gcd};

const MIN_MISC_SENSORS: u64 = 5;

#[derive(Clone, Copy)]
pub enum Family {
    Uniform,
    Nested,
    Coprime,
    Misc,
}

/// A member of a family. Its first sensor is at 0.
pub struct Member {
    pub array: Ruler,
    /// Which member it is, in the letters of its paper.
    pub definition: String,
}

impl Family {
    pub const ALL: [Self; 4] = [Self::Uniform, Self::Nested, Self::Coprime, Self::Misc];

    pub fn name(self) -> &'static str {
        match self {
            Self::Uniform => "uniform",
            Self::Nested => "nested",
            Self::Coprime => "coprime",
            Self::Misc => "MISC",
        }
    }

    /// The member with this many sensors, at least 2, that has the longest run of lags.
    pub fn best(self, sensors: usize) -> Option<Member> {
        let sensors = sensors as u64;
        match self {
            Self::Uniform => Some(uniform(sensors)),
            Self::Nested => Some(nested(sensors)),
            Self::Coprime => coprime(sensors),
            Self::Misc => misc(sensors),
        }
    }
}

fn uniform(sensors: u64) -> Member {
    Member { array: Ruler::new((0..sensors).collect()), definition: "every gap is 1".to_owned() }
}

/// N1 sensors 1 apart and then N2 that are N1 + 1 apart. They reach N2 (N1 + 1) - 1, so halves are best.
fn nested(sensors: u64) -> Member {
    let inner = sensors / 2;
    let outer = sensors - inner;
    let mut marks: Vec<u64> = (0..inner).collect();
    marks.extend((1..=outer).map(|index| index * (inner + 1) - 1));
    let definition = format!("two levels, N1 = {inner}, N2 = {outer} (Pal and Vaidyanathan, 2010)");
    Member { array: Ruler::new(marks), definition }
}

/// For coprime 1 < M < N: N sensors M apart and 2M sensors N apart, which share the first. They reach MN + M - 1.
fn coprime(sensors: u64) -> Option<Member> {
    let pairs = (2..=sensors / 2).map(|m| (m, sensors + 1 - 2 * m));
    let (m, n) = pairs.filter(|&(m, n)| m < n && gcd(m, n) == 1).max_by_key(|&(m, n)| m * n + m)?;
    let mut marks: Vec<u64> = (0..n).map(|index| index * m).collect();
    marks.extend((1..2 * m).map(|index| index * n));
    marks.sort_unstable();
    let definition = format!("extended, M = {m}, N = {n} (Pal and Vaidyanathan, 2011)");
    Some(Member { array: Ruler::new(marks), definition })
}

/// The gaps are 1, P - 3, a run of P, a run of 2, 3 and another run of 2.
fn misc(sensors: u64) -> Option<Member> {
    if sensors < MIN_MISC_SENSORS {
        return None;
    }
    let widest = 2 * (sensors / 4) + 2;
    let twos = repeat_n(2, to_usize((widest - 4) / 2));
    let mut gaps = vec![1, widest - 3];
    gaps.extend(repeat_n(widest, to_usize(sensors - widest)));
    gaps.extend(twos.clone());
    gaps.push(3);
    gaps.extend(twos);
    let mut marks = vec![0];
    for gap in gaps {
        marks.push(marks[marks.len() - 1] + gap);
    }
    let definition = format!("P = {widest} (Zheng, Wang, Kong and Zhang, 2019)");
    Some(Member { array: Ruler::new(marks), definition })
}
