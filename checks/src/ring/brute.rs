//! Covers from the definition. This shares no code with the search.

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
