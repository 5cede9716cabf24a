//! Random files.

use csv::{QuoteStyle, Terminator};
use proptest::prelude::*;
use proptest::string::string_regex;
use proptest::test_runner::RngSeed;

use super::{PLAIN, read};
use crate::cli::input::contest::Cases;
use crate::cli::input::{Kind, Reading, Style, read_file};

fn any_bytes() -> impl Strategy<Value = Vec<u8>> {
    let likely = "([0-9]{1,4}|[ ,;.\t\r\n\"'#|\\[\\]{}:eE=+-]|\u{a0}|，|é|length|mm|½|/|\\*|%|\\^|x = |c\\(|dtype|sep=){0,30}";
    prop_oneof![
        prop::collection::vec(any::<u8>(), 0..60),
        string_regex(likely).unwrap().prop_map(String::into_bytes)
    ]
}

fn any_cell() -> impl Strategy<Value = String> {
    let pieces = "([0-9]{1,3}|[ ,;|\t\r\n\"'#=/.\\[\\]\\x00-]|\r\n|```|length|sep=|x|[，；“”\u{a0}\u{feff}\u{2028}螺Жé½]|\\PC){0,8}";
    string_regex(pieces).unwrap()
}

proptest! {
    #![proptest_config(ProptestConfig { cases: 400, rng_seed: RngSeed::Fixed(1), failure_persistence: None, ..ProptestConfig::default() })]

    #[test]
    fn any_bytes_give_numbers_or_a_message(
        bytes in any_bytes(),
        (decimal_comma, thousands, counted) in any::<(bool, bool, bool)>(),
        kind in prop_oneof![Just(Kind::Length), Just(Kind::Position), Just(Kind::Gap), Just(Kind::Difference)],
        column in prop::sample::select(vec![None, None, Some("all"), Some("2"), Some("length")]),
    ) {
        match read_file(&bytes[..], Reading { kind, style: Style { decimal_comma, thousands }, column, counted }) {
            Ok(numbers) => prop_assert!(!numbers.values.is_empty()),
            Err(error) => prop_assert!(!error.to_string().is_empty()),
        }
        let mut cases = Cases::new(&bytes[..]);
        while let Ok(Some(lengths)) = cases.next_case() {
            prop_assert!(lengths.iter().all(|&length| length > 0));
        }
    }

    #[test]
    fn a_list_is_read_exactly_or_refused(
        lengths in prop::collection::vec(1..5_000u32, 1..8),
        separators in prop::collection::vec(prop::sample::select(vec![" ", ",", ", ", ";", "\t", "\n", "\r\n", "\u{a0}"]), 8),
    ) {
        let text: String = lengths.iter().zip(&separators).map(|(length, separator)| format!("{length}{separator}")).collect();
        let (result, expected) = (read(&text, PLAIN), lengths.iter().map(u32::to_string).collect::<Vec<_>>().join(" "));
        prop_assert!(result == expected || result.contains("--column all"), "{:?}: {}", text, result);
    }

    #[test]
    fn other_cells_cannot_change_a_table(
        rows in prop::collection::vec((1..5_000u32, prop::collection::vec(any_cell(), 3)), 1..6),
        (others, column) in (1..=3usize).prop_flat_map(|others| (Just(others), 0..=others)),
        delimiter in prop::sample::select(b",;\t|".to_vec()),
        line_end in prop::sample::select(vec![Terminator::CRLF, Terminator::Any(b'\n'), Terminator::Any(b'\r')]),
        quoting in prop::sample::select(vec![QuoteStyle::Necessary, QuoteStyle::Always, QuoteStyle::NonNumeric]),
    ) {
        // A cell that starts a line with `#` needs its quotes, or it is a comment.
        let mut builder = csv::WriterBuilder::new();
        builder.delimiter(delimiter).terminator(line_end).quote_style(quoting).comment(Some(b'#'));
        let mut writer = builder.from_writer(Vec::new());
        let header = ("Length".to_owned(), ["Part", "Qty", "Note"].map(String::from).to_vec());
        let data = rows.iter().map(|(length, cells)| (length.to_string(), cells.clone()));
        for (length, mut cells) in std::iter::once(header).chain(data) {
            cells.truncate(others);
            cells.insert(column, length);
            writer.write_record(&cells).unwrap();
        }
        let text = String::from_utf8(writer.into_inner().unwrap()).unwrap();
        let expected = Vec::from_iter(rows.iter().map(|(length, _)| length.to_string())).join(" ");
        prop_assert_eq!(read(&text, PLAIN), expected, "{:?}", text);
    }
}
