//! Patterns with few close pairs, for arrays whose sensors couple.
//!
//! They are Wichmann's pattern with runs of 2, 3 or 4 for its runs of 1, and a few marks that mend the joints.
//! With N marks they reach N²/3 less a few N, where the MISC array (Zheng, Wang, Kong and Zhang, 2019)
//! reaches about N²/4.
//!
//! A search by computer found them, and its program was not kept. They have no proof for every r, and need
//! none, since each array is audited. A test in `checks/src/constructions.rs` lays them out for r from 9 to
//! 34 and finds no length missing.

use super::pattern::{ANY, Pattern, Run, near};

type Formula = fn(i64) -> Vec<Run>;

/// Each comment gives the pairs at lags 1, 2 and 3, as far as they are few.
#[rustfmt::skip]
const COMPLETE: [Formula; 6] = [
    // 1
    |r| vec![(1, 1), (2, r-2), (3, 1), (2*r-1, r), (4*r, ANY), (2*r+1, r-1), (2, 1), (2*r-1, 1), (2, r-1)],
    // 1, 2
    |r| vec![(1, 1), (3, r-1), (4, 1), (r-2, 1), (2*r-2, r), (4*r-1, ANY), (2*r+1, r-1), (2*r-1, 1), (2, 1), (3, r-1), (2, 1)],
    // 1, 2
    |r| vec![(2, 1), (3, r-1), (2, 1), (r, 1), (2*r-2, r), (4*r-1, ANY), (2*r+1, r-1), (2*r-3, 1), (4, 1), (3, r-1), (1, 1)],
    // 2, 1, 3
    |r| vec![(1, 1), (2, 1), (4, r-1), (3, 2), (2*r-1, r+1), (4*r+2, ANY), (2*r+3, r-1), (2*r-2, 1), (5, 1), (4, r), (1, 1)],
    // 1, 4, 3
    |r| vec![(1, 1), (3, 3), (4, r-3), (5, 1), (2, 1), (5, 1), (2, 1), (2*r-1, r), (4*r+2, ANY), (2*r+3, r-2), (4, 1),
             (2*r-1, 1), (4, r), (2, 2)],
    // 1, 2, 2
    |r| vec![(2, 1), (3, 1), (2, 1), (4, r-3), (5, 2), (4, 1), (2*r-9, 1), (4, 1), (2*r-5, 1), (4, 1), (2*r-5, 1), (2*r-1, r-1),
             (4*r+2, ANY), (2*r+3, r-2), (4, 1), (2*r-8, 1), (7, 1), (4, r-1), (3, 1), (1, 1)],
];

/// These are a stride or two longer than their reach.
#[rustfmt::skip]
const LONGER: [Formula; 5] = [
    // 1, 1, 1
    |r| vec![(4, r/2), (3, 1), (1, 1), (4, (r-1)/2), (2, 1), (2*r-1, r+1), (4*r+2, ANY), (2*r+3, r), (4, r)],
    // 0, from length 2 on
    |r| vec![(2, r-2), (3, 1), (2*r-3, 1), (2, 1), (2*r-3, 1), (2*r-1, r-1), (4*r, ANY), (2*r+1, r-1), (2, r-2), (4, 1)],
    // 0, 1, from length 2 on
    |r| vec![(3, r), (4, 1), (r-3, 1), (2*r-1, r), (4*r+1, ANY), (2*r+2, r-1), (2*r, 1), (2, 1), (3, r)],
    // 0, 0, from length 3 on
    |r| vec![(3, r-2), (r+2, 1), (3, 1), (2*r-5, 1), (2*r-2, r-1), (4*r-1, ANY), (2*r+1, r-1), (2*r-4, 1), (5, 1), (3, r-1), (4, 1)],
    // 0, 0, 0, from length 4 on
    |r| vec![(5, 1), (4, r-1), (6, 1), (2*r-1, r+1), (4*r+2, ANY), (2*r+3, r-1), (4, 1), (2*r-1, 1), (4, r), (7, 1)],
];

/// The complete patterns with r near `best`.
pub fn complete_near(best: i64) -> impl Iterator<Item = Pattern> {
    patterns_near(&COMPLETE, best)
}

/// The patterns that are longer than their reach, with r near `best`.
pub fn longer_near(best: i64) -> impl Iterator<Item = Pattern> {
    patterns_near(&LONGER, best)
}

fn patterns_near(formulas: &[Formula], best: i64) -> impl Iterator<Item = Pattern> {
    let patterns = formulas.iter().flat_map(move |formula| near(best).map(formula)).filter_map(Pattern::new);
    // The odd strides are those with runs of 3. A run must take every residue modulo the stride, which it
    // cannot if 3 divides that.
    patterns.filter(|pattern| pattern.stride % 6 != 3)
}
