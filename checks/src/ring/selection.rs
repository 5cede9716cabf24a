//! Kept marks and one cover of each shape, against the brute force.

use fastrand::Rng;
use minruler::{Cover, Options, Rules, Status, cover};

use super::{brute, finely_sliced, listed, marks, one_thread, run};
use crate::random::seeds;

fn keeping(modulus: u64, keep: &[u64], options: &Options) -> Cover {
    cover(modulus, &Rules::new().keep(keep.iter().copied()), options).unwrap()
}

fn random_marks(modulus: u64, count: usize, random: &mut Rng) -> Vec<u64> {
    let mut marks = Vec::from_iter(0..modulus);
    random.shuffle(&mut marks);
    marks.truncate(count);
    marks
}

fn assert_as_the_brute_force(modulus: u64, keep: &[u64]) {
    let every = brute::optimal_completions(modulus, keep);
    for (distinct, expected) in [(true, brute::least_of_each_shape(modulus, &every)), (false, every.clone())]
    {
        for options in [one_thread(), finely_sliced()] {
            let result = keeping(modulus, keep, &options.all(true).count(true).distinct(distinct));
            assert_eq!((result.status(), result.lower_bound()), (Status::Optimal, every[0].len()));
            assert_eq!(listed(&result), expected, "{modulus} {keep:?} {distinct}");
            assert_eq!((marks(&result), result.count()), (&every[0][..], Some(expected.len() as u64)));
        }
    }
    let first = keeping(modulus, keep, &one_thread().smallest_up_to(0));
    assert!(
        first.status() == Status::Optimal && every.contains(&marks(&first).to_vec()),
        "{modulus} {keep:?}"
    );
}

#[test]
fn lists_one_cover_of_each_shape() {
    for modulus in 1..=28 {
        assert_as_the_brute_force(modulus, &[]);
    }
}

#[test]
fn counts_the_published_numbers_of_shapes() {
    for (modulus, shapes) in [(14, 25), (48, 124), (49, 42), (91, 6)] {
        assert_eq!(run(modulus, &one_thread().count(true).distinct(true)).count(), Some(shapes));
    }
}

#[test]
fn completes_kept_marks_as_the_brute_force_does() {
    for mut random in seeds(200) {
        let modulus = random.u64(1..=26);
        let count = random.usize(1..=6);
        assert_as_the_brute_force(modulus, &random_marks(modulus, count, &mut random));
    }
}

#[test]
fn completes_more_kept_marks_than_any_optimal_cover_has() {
    for (modulus, keep) in [(40, 0..40), (100, 3..36), (255, 10..80), (255, 0..254)] {
        assert_as_the_brute_force(modulus, &Vec::from_iter(keep));
    }
    let even: Vec<u64> = (0..34).map(|half| 2 * half).collect();
    assert_as_the_brute_force(136, &even);
}

#[test]
fn kept_marks_of_a_larger_circle_give_one_answer_on_any_threads() {
    for keep in [&[17, 40][..], &[3, 4, 5], &[10, 20, 30, 40, 50]] {
        let alone = keeping(72, keep, &one_thread());
        let together = keeping(72, keep, &finely_sliced());
        assert_eq!((together.status(), marks(&together)), (Status::Optimal, marks(&alone)));
        assert!(keep.iter().all(|mark| marks(&alone).contains(mark)) && brute::is_cover(72, marks(&alone)));
    }
}

#[test]
fn the_heuristics_keep_the_marks_at_any_modulus() {
    let mut random = Rng::with_seed(1);
    for (modulus, count) in [(150, 2), (150, 5), (255, 34), (300, 1), (1_000, 3), (1_000, 40), (100_000, 200)]
    {
        let keep = random_marks(modulus, count, &mut random);
        let result = keeping(modulus, &keep, &one_thread().work_limit(2_000_000));
        let unkept = run(modulus, &one_thread().work_limit(1));
        assert!(
            keep.iter().all(|mark| marks(&result).contains(mark)) && brute::is_cover(modulus, marks(&result))
        );
        assert!(marks(&result).len() < marks(&unkept).len() + count, "{modulus} {count}");
    }
}

#[test]
fn the_bound_counts_the_wasted_pairs_of_kept_marks() {
    // These 100 marks measure 99 of the 500 distances, and four more add at most 406 pairs.
    let result = keeping(1_000, &Vec::from_iter(0..100), &one_thread().work_limit(1));
    assert_eq!((result.lower_bound(), result.stats().bound_source()), (104, "counting pairs"));
    assert!(marks(&result).len() <= 105);
}
