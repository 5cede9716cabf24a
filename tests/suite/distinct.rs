//! Rulers up to symmetry, covers with kept marks, and lists of all residues: through stops and parts.

use std::path::Path;

use minruler::{
    Decimal, Merged, Options, Outcome, Problem, Ruler, Rules, SearchResult, Status, cover, longest,
    merge_any, solve, split, split_cover, split_longest, work,
};

use crate::common::{data, marks, solved};

fn counting() -> Options {
    Options::new().threads(1).all(true).count(true).distinct(true)
}

fn answer(result: &dyn SearchResult) -> (Status, Option<&Ruler>, Option<u64>, Option<&[Ruler]>) {
    (result.status(), result.ruler(), result.count(), result.rulers())
}

fn decimal(text: &str) -> Decimal {
    text.parse().unwrap()
}

/// All residues of a circle of 4.8, in tenths.
fn tenths(rules: Rules) -> Problem {
    let lengths = (1..48).map(|steps| decimal(&format!("{}.{}", steps / 10, steps % 10)));
    Problem::with_rules(lengths, &rules.modulo(decimal("4.8"))).unwrap()
}

fn assert_resumes<R: SearchResult>(search: impl Fn(&Options) -> R) {
    let unbroken = search(&counting());
    let folder = tempfile::tempdir().unwrap();
    let options = counting().checkpoint(folder.path().join("file")).work_limit(unbroken.stats().steps() / 8);
    let stops = (0..1_000).position(|_| search(&options).status() == Status::Optimal).unwrap();
    assert!(stops > 2, "{stops}");
    assert_eq!(answer(&search(&options)), answer(&unbroken));
}

/// Works off the two parts of a split search.
fn finished(dir: &Path) -> Merged {
    for part in [1, 0] {
        assert!(work(dir, part, &Options::new()).unwrap().is_finished());
    }
    merge_any(dir).unwrap()
}

#[test]
fn longest_takes_one_of_two_mirrored_arrays() {
    let arrays = longest(6, &Rules::new(), &counting()).unwrap();
    let listed: Vec<&[u64]> = arrays.rulers().unwrap().iter().map(Ruler::marks).collect();
    assert_eq!(listed, [[0, 1, 2, 6, 10, 13], [0, 1, 4, 5, 11, 13], [0, 1, 6, 9, 11, 13]]);
    assert_eq!(arrays.count(), Some(3));
}

#[test]
fn stopped_searches_go_on_to_the_same_classes() {
    assert_resumes(|options| solved(1..=44, &Rules::new(), options));
    assert_resumes(|options| cover(48, &Rules::new(), options).unwrap());
    assert_resumes(|options| cover(52, &Rules::new().keep([3, 4, 9]), options).unwrap());
    assert_resumes(|options| solve(&tenths(Rules::new().keep([1])), options).unwrap());
}

#[test]
fn parts_merge_to_the_same_classes() {
    let folder = tempfile::tempdir().unwrap();
    for (name, problem) in [("line", Problem::new(1..=37u64).unwrap()), ("circle", tenths(Rules::new()))] {
        let dir = folder.path().join(name);
        split(&problem, &counting(), &dir, 2).unwrap();
        let Merged::Solve(merged) = finished(&dir) else { panic!("{name}") };
        assert_eq!(answer(&merged), answer(&solve(&problem, &counting()).unwrap()));
        assert_eq!(merged.problem(), &problem);
    }

    let dir = folder.path().join("longest");
    split_longest(10, &Rules::new(), &counting(), &dir, 2).unwrap();
    let Merged::Longest(merged) = finished(&dir) else { panic!("it is an array") };
    assert_eq!(answer(&merged), answer(&longest(10, &Rules::new(), &counting()).unwrap()));

    let dir = folder.path().join("cover");
    let rules = Rules::new().keep([5, 6, 7, 8]);
    split_cover(45, &rules, &counting(), &dir, 2).unwrap();
    let Merged::Cover(merged) = finished(&dir) else { panic!("it is a cover") };
    assert_eq!(answer(&merged), answer(&cover(45, &rules, &counting()).unwrap()));
}

#[test]
fn distinct_is_part_of_the_question_only_with_a_count_or_a_list() {
    let problem = Problem::new(1..=9u64).unwrap();
    for count in [false, true] {
        let folder = tempfile::tempdir().unwrap();
        let options = |name, distinct| {
            Options::new().count(count).distinct(distinct).checkpoint(folder.path().join(name))
        };
        solve(&problem, &options("line", false)).unwrap();
        assert_eq!(solve(&problem, &options("line", true)).is_err(), count);
        cover(13, &Rules::new(), &options("cover", false)).unwrap();
        assert_eq!(cover(13, &Rules::new(), &options("cover", true)).is_err(), count);
    }
}

#[test]
fn a_list_of_all_residues_is_searched_as_a_cover() {
    let outcome = solve(&tenths(Rules::new().keep([decimal("0.7"), decimal("2")])), &counting()).unwrap();
    assert_eq!(answer(&outcome), answer(&cover(48, &Rules::new().keep([7, 20]), &counting()).unwrap()));
    assert_eq!((outcome.count(), outcome.grid().step()), (Some(124), decimal("0.1")));
    assert_eq!(outcome.stats().engines(), ["ring"]);

    let capped = solve(&tenths(Rules::new().max_marks(7)), &Options::new()).unwrap();
    assert_eq!((capped.status(), capped.lower_bound()), (Status::Infeasible, Some(8)));
}

#[test]
fn a_start_for_all_residues_lies_on_the_grid() {
    let problem = tenths(Rules::new());
    let from = |start: &[Decimal]| solve(&problem, &Options::new().start(start.iter().copied()));
    let best = solve(&problem, &counting()).unwrap();
    let start: Vec<Decimal> = marks(&best).iter().map(|&mark| best.grid().value(mark + 50)).collect();
    assert_eq!(marks(&from(&start).unwrap()), marks(&best));
    let error = from(&["0", "0.1"].map(decimal)).unwrap_err().to_string();
    assert!(error.contains("differ by 0.2 modulo 4.8"), "{error}");
    assert!(from(&[decimal("0.25")]).unwrap_err().to_string().contains("grid of 0.1"));
}

#[test]
fn a_failed_save_leaves_an_outcome_for_all_residues() {
    let folder = tempfile::tempdir().unwrap();
    let dir = folder.path().join("lost");
    std::fs::create_dir(&dir).unwrap();
    let options =
        counting().checkpoint(dir.join("file")).progress(move |_| drop(std::fs::remove_dir_all(&dir)));
    let error = solve(&tenths(Rules::new()), &options).unwrap_err();
    assert_eq!(error.result::<Outcome>().unwrap().count(), Some(124));
}

#[test]
fn kept_marks_of_a_cover_are_checked_and_stay_where_they_are() {
    let rules = Rules::new().keep([4, 2, 2]);
    let started = cover(7, &rules, &Options::new().start([2, 4, 5])).unwrap();
    assert_eq!(started.ruler().unwrap().marks(), [2, 4, 5]);
    for (rules, options, cause) in [
        (rules, Options::new().start([0, 1, 3]), "`start`: there is no mark at 2"),
        (Rules::new().keep([7]), Options::new(), "whole numbers below 7, and 7 is none"),
        (Rules::new().keep([decimal("0.5")]), Options::new(), "0.5 is none"),
    ] {
        let error = cover(7, &rules, &options).unwrap_err().to_string();
        assert!(error.contains(cause), "{error}");
    }
    let capped = cover(7, &Rules::new().keep([0, 1, 2]).max_marks(3), &Options::new()).unwrap();
    assert_eq!((capped.status(), capped.lower_bound()), (Status::Infeasible, 4));
}

/// A fresh search counts nothing in one step, and a lost record would show in the whole count.
fn assert_sample_goes_on<R: SearchResult>(name: &str, whole: u64, search: impl Fn(&Options) -> R) {
    let folder = tempfile::tempdir().unwrap();
    let file = folder.path().join(name);
    std::fs::copy(data("formats").join(name), &file).unwrap();
    let resumed = counting().all(false).checkpoint(&file);
    assert!((whole / 10..whole).contains(&search(&resumed.clone().work_limit(1)).count().unwrap()), "{name}");
    assert_eq!(search(&resumed).count(), Some(whole), "{name}");
}

#[test]
fn stored_samples_go_on() {
    assert_sample_goes_on("v3-distinct.json", 2_446, |options| solved(1..=44, &Rules::new(), options));
    assert_sample_goes_on("v3-cover-keep.json", 8_327, |options| {
        cover(52, &Rules::new().keep([3, 4, 9]), options).unwrap()
    });
    assert_sample_goes_on("v3-all-residues.json", 124, |options| {
        solve(&tenths(Rules::new()), options).unwrap()
    });
}
