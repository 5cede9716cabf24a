//! The key of a stored record is a hint, which only a release with the same order of branches may follow.

use minruler::{Options, Problem, Status, solve};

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
