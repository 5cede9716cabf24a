//! The key of a stored record is a hint, which only a release with the same order of branches may follow.

use minruler::internals::search::ears::sums::cache::Source;
use minruler::internals::search::line::problem::instance::UNLIMITED;
use minruler::internals::search::line::problem::target::{Goal, Target};
use minruler::{Options, Problem, Status, solve};

use super::harness::{Run, instance, tables};
use super::hidden::Hidden;
use crate::random::seeds;

const SAMPLE: &str = include_str!("../../../../tests/data/formats/v2-ears.json");
const LENGTHS: [u64; 20] = [
    48, 341, 343, 524, 622, 755, 833, 933, 995, 1024, 1074, 1584, 1798, 1995, 2188, 2381, 2446, 2640, 2744,
    2752,
];
/// The sample's last record, which one slice does not get to.
const LAST_RECORD: &str = r#""blocks":[],"from":[4,-1,5280,4377,2149,1245]}"#;
const LAST_RECORD_FROM_ITS_START: &str = r#""blocks":[],"from":[]}"#;

fn crc32(text: &str) -> u32 {
    const POLYNOMIAL: u32 = 0xEDB8_8320;
    let mut crc = u32::MAX;
    for byte in text.bytes() {
        crc ^= u32::from(byte);
        for _ in 0..u8::BITS {
            crc = (crc >> 1) ^ ((crc & 1) * POLYNOMIAL);
        }
    }
    !crc
}

/// The sample, with its keys under this name.
fn sample_with_keys_named(name: &str) -> String {
    let (_, rest) = SAMPLE.trim_end().split_once(r#""content":"#).unwrap();
    let content = rest.strip_suffix('}').unwrap().replace(r#""from":["#, &format!(r#""{name}":["#));
    let crc32 = crc32(&content);
    format!(r#"{{"format":"minruler checkpoint","version":2,"crc32":{crc32},"content":{content}}}"#)
}

#[test]
fn a_key_is_followed_in_this_order_and_dropped_in_another() {
    let problem = Problem::new(LENGTHS).unwrap();
    for (name, expected) in [("from", LAST_RECORD), ("from_2", LAST_RECORD_FROM_ITS_START)] {
        let folder = tempfile::tempdir().unwrap();
        let file = folder.path().join("checkpoint");
        std::fs::write(&file, sample_with_keys_named(name)).unwrap();
        let options = Options::new().threads(1).checkpoint(&file);

        solve(&problem, &options.clone().work_limit(1)).unwrap();
        let written = std::fs::read_to_string(&file).unwrap();
        assert!(written.contains(expected), "{name}: {written}");

        let outcome = solve(&problem, &options).unwrap();
        assert_eq!(outcome.status(), Status::Optimal);
        assert_eq!(outcome.ruler().unwrap().marks().len(), 15);
    }
}

#[test]
fn a_search_that_drops_its_keys_finds_the_same_shortest_ruler() {
    let mut cases = 0;
    let mut dropped = 0;
    for mut random in seeds(100) {
        let cycles = random.usize(3..=6);
        let hidden = Hidden::random(&mut random, cycles, 13);
        let instance = instance(hidden.lengths());
        let tables = tables(&instance, Source::Cycles);
        let target = Target { marks: hidden.marks.len(), limit: UNLIMITED, goal: Goal::Best };
        let expected = Run::new(&instance, target, &tables).finish();
        assert!(expected.is_some(), "{hidden:?}");

        let mut run = Run::new(&instance, target, &tables);
        for _ in 0..random.usize(1..=5) {
            run.slice(0);
        }
        for record in &mut run.open {
            dropped += usize::from(!record.from.is_empty());
            record.from.clear();
        }
        assert_eq!(run.finish(), expected, "{hidden:?}");
        cases += 1;
    }
    assert!(dropped >= cases, "{dropped} keys in {cases} cases");
}

/// If this fails, stored keys have changed their meaning. Rename `from` in the stored types before you mend it.
/// Only a rule that merely leaves out more graphs needs no new name.
#[test]
fn the_keys_still_have_the_order_that_their_name_stands_for() {
    let instance = instance(vec![3, 5, 8, 14, 19, 27, 36, 47, 61, 83]);
    let tables = tables(&instance, Source::Sums(1_000));
    let mut run = Run::new(&instance, Target { marks: 7, limit: 83, goal: Goal::Best }, &tables);
    let mut listed = String::new();
    let mut most_blocks = 0;
    // Without a budget, a slice ends at each graph that it meets. The next record has the key after that graph's.
    while run.slice(0).is_some() {
        if let [.., parent, child] = &run.open[..]
            && child.from.is_empty()
        {
            most_blocks = most_blocks.max(parent.blocks.len());
            listed += &format!("{:?}", parent.from);
            for path in child.blocks.iter().flatten() {
                listed += &format!("{} {:?}", path.from, path.steps);
            }
        }
    }
    assert!(most_blocks >= 2);
    assert_eq!(crc32(&listed), 1_485_616_719);
}
