//! Covers from the definition. This shares no code with the search.

use std::collections::BTreeSet;

pub fn is_cover(modulus: u64, marks: &[u64]) -> bool {
    let mut is_measured = vec![false; modulus as usize];
    for from in marks {
        for to in marks {
            is_measured[((modulus + to - from) % modulus) as usize] = true;
        }
    }
    !is_measured.contains(&false)
}

/// Every cover that has `size` marks, starts with `marks` and goes on among `choices`. With ascending
/// choices they come in lexicographic order.
pub fn completions(
    modulus: u64,
    size: usize,
    marks: &mut Vec<u64>,
    choices: &[u64],
    found: &mut Vec<Vec<u64>>,
) {
    if marks.len() == size {
        if is_cover(modulus, marks) {
            found.push(marks.clone());
        }
        return;
    }
    for (index, &mark) in choices.iter().enumerate() {
        marks.push(mark);
        completions(modulus, size, marks, &choices[index + 1..], found);
        marks.pop();
    }
}

/// Every cover with `size` marks that contains 0.
pub fn covers(modulus: u64, size: usize) -> Vec<Vec<u64>> {
    let mut found = Vec::new();
    completions(modulus, size, &mut vec![0], &Vec::from_iter(1..modulus), &mut found);
    found
}

pub fn optimal_covers(modulus: u64) -> Vec<Vec<u64>> {
    (1..).map(|size| covers(modulus, size)).find(|covers| !covers.is_empty()).unwrap()
}

/// The covers with the fewest marks that contain `keep`, or without any 0, in lexicographic order.
pub fn optimal_completions(modulus: u64, keep: &[u64]) -> Vec<Vec<u64>> {
    let mut given = if keep.is_empty() { vec![0] } else { keep.to_vec() };
    let choices: Vec<u64> = (0..modulus).filter(|mark| !given.contains(mark)).collect();
    let mut found = Vec::new();
    let mut size = given.len();
    while found.is_empty() {
        completions(modulus, size, &mut given, &choices, &mut found);
        size += 1;
    }
    for cover in &mut found {
        cover.sort_unstable();
    }
    found.sort_unstable();
    found
}

/// Of covers in lexicographic order, those that are no rotation or mirror image of an earlier one.
pub fn least_of_each_shape(modulus: u64, covers: &[Vec<u64>]) -> Vec<Vec<u64>> {
    let mut seen = BTreeSet::new();
    let mut least = Vec::new();
    for cover in covers {
        if seen.contains(cover) {
            continue;
        }
        least.push(cover.clone());
        for turn in 0..modulus {
            for sign in [1, modulus - 1] {
                let mut image: Vec<u64> = cover.iter().map(|mark| (sign * mark + turn) % modulus).collect();
                image.sort_unstable();
                seen.insert(image);
            }
        }
    }
    least
}
