//! Files as people save them: each gives the right numbers, or a message with the line and the way out.

use proptest::prelude::*;
use proptest::test_runner::RngSeed;

use super::contest::Cases;
use super::{Kind, Reading, Style, from_reader};

const PLAIN: Reading =
    Reading { kind: Kind::Length, style: Style { decimal_comma: false, thousands: false }, column: None };

fn read(bytes: impl AsRef<[u8]>, reading: Reading) -> String {
    match from_reader(bytes.as_ref(), reading) {
        Ok(numbers) => numbers.values.iter().map(ToString::to_string).collect::<Vec<_>>().join(" "),
        Err(error) => format!("error: {error:#}"),
    }
}

#[test]
fn lists_and_tables() {
    for text in [
        "5 15 20",
        "5,15,20\n",
        "5; 15;\t20;",
        "５，15，20",
        "5\u{a0}15\u{a0}20",
        "[5, 15,\n 20]",
        "\"5\",\"15\",'20'",
        "\"5, 15, 20\"",
        "\u{feff}5\r15\r20\r",
        "# in mm\r\n5 # short\r\n\r\n15\r\n,,\r\n2.0e1",
        "NAME list-3-20\n5\n15\n20",
        "Job 7\n5 15 20",
        "Gauges, 2024\nLength\n5\n15\n20",
        "5,\n15,\n20,",
        "```\nGauges, workshop\npart,size\nbolt,5\nnut,15\npin,20\n```",
        "part,size\nbolt,5\n\"nut, wide\",15\n\"two\nlines\",20",
        "bolt;5\nnut #2;15\npin;20",
        "bolt 5\nnut 15\npin 20",
        "Year,2024\nid,LENGTH\n1,5\n2,15\n3,20",
        "sep=;\nid;Length (mm);note\n1;5\n2;15;x\n3;20;",
        "id\tlength\tunit\n1\t5\tmm\n2\t15\tmm\n3\t20\tmm",
        "id length\n1 5\n2 15\n3 20",
        "| id | length |\n|---|---|\n| 1 | 5 |\n| 2 | 15 |\n| 3 | 20 |",
        ",length\n0,5.0\n1,15.0\n2,20.0",
    ] {
        assert_eq!(read(text, PLAIN), "5 15 20", "{text:?}");
    }
}

#[test]
fn encodings() {
    let text = "Länge\n5\n15\n";
    let utf16 =
        |text: &str, bytes: fn(u16) -> [u8; 2]| text.encode_utf16().flat_map(bytes).collect::<Vec<u8>>();
    for order in [u16::to_le_bytes, u16::to_be_bytes] {
        assert_eq!(read(utf16(text, order), PLAIN), "5 15");
        assert_eq!(read(utf16(&format!("\u{feff}{text}"), order), PLAIN), "5 15");
    }
    assert_eq!(read(b"L\xe4nge\n5\xa015\n", PLAIN), "5 15");
}

#[test]
fn what_is_ambiguous_is_refused() {
    for (text, line, way_out) in [
        ("1,435\n1,520", 1, "--decimal-comma"),
        ("length\n950\n1,435", 3, "--thousands"),
        ("1,435", 1, "--thousands"),
        ("1,5 2,5", 1, "--decimal-comma"),
        ("1\u{a0}435\n1\u{a0}520", 1, "--thousands"),
        ("950\n1 435", 2, "--thousands"),
        ("part;length\nbolt;1,5", 2, "--decimal-comma"),
        ("part,length\nbolt,\"1,435\"", 2, "--thousands"),
        ("part,length\nbolt,1,435\nnut,1,520", 2, "quote"),
        ("a,b\n1,5\n2,15", 2, "--column"),
        ("1 5\n2 15", 1, "--column"),
        ("5\nfive\n15", 2, "put # before it"),
        ("5 five 15", 1, "not a number"),
        ("part,length\nbolt,n/a\nnut,5", 2, "not a number"),
        ("part,length\nbolt,5\nnut,", 3, "empty"),
        ("part,length\nbolt,5\nTotal,5", 3, "summary"),
        ("5\n#N/A\n15", 2, "spreadsheet"),
        ("part,size\nbolt,about 5\nnut,15", 2, "not a number"),
        ("part,size\nbolt,\nnut,15\npin,20", 2, "empty"),
        ("NaN\n15", 1, "not a number"),
        ("5mm\n15mm", 1, "unit"),
        ("5 mm\n2 cm", 1, "unit"),
        ("5,mm\n2,cm", 2, "unit"),
        ("6\n5 15 20 25 35 40\n0", 1, "minruler judge"),
        ("3\n5 15 20", 1, "minruler judge"),
        ("length,note\n5,\"open\n15,x", 2, "quote"),
        ("-5\n15", 1, "negative"),
    ] {
        let message = read(text, PLAIN);
        assert!(
            message.starts_with(&format!("error: line {line}:")) && message.contains(way_out),
            "{text:?}: {message}"
        );
    }
    assert!(read(vec![b'1'; (16 << 20) + 1], PLAIN).contains("16 MiB"));
}

#[test]
fn each_way_out_works() {
    let styled = |decimal_comma, thousands| Reading { style: Style { decimal_comma, thousands }, ..PLAIN };
    let column = |name| Reading { column: Some(name), ..PLAIN };
    for (text, reading, numbers) in [
        ("1,435\n1,520", styled(true, false), "1.435 1.52"),
        ("1,435\n1,520", styled(false, true), "1435 1520"),
        ("1,435\n1,520", column("all"), "1 435 1 520"),
        ("1,435\n1,520", column("2"), "435 520"),
        ("1\u{a0}435\n950", styled(false, true), "1435 950"),
        ("1 435\n1 520", styled(false, true), "1435 1520"),
        ("part;length\nbolt;1.234,5", styled(true, true), "1234.5"),
        ("part,length\nbolt,\"1,5\"", styled(true, false), "1.5"),
        ("a,b\n1,5\n2,15", column("B"), "5 15"),
        ("3\n5 15 20", column("all"), "3 5 15 20"),
    ] {
        assert_eq!(read(text, reading), numbers, "{text:?}");
    }
}

fn any_bytes() -> impl Strategy<Value = Vec<u8>> {
    let likely = "([0-9]{1,4}|[ ,;.\t\r\n\"'#|\\[\\]{}:eE=+-]|\u{a0}|，|é|length|mm){0,30}";
    prop_oneof![prop::collection::vec(any::<u8>(), 0..60), likely.prop_map(String::into_bytes)]
}

proptest! {
    #![proptest_config(ProptestConfig { cases: 5_000, rng_seed: RngSeed::Fixed(1), failure_persistence: None, ..ProptestConfig::default() })]

    #[test]
    fn any_bytes_give_numbers_or_a_message(
        bytes in any_bytes(),
        (decimal_comma, thousands) in any::<(bool, bool)>(),
        kind in prop_oneof![Just(Kind::Length), Just(Kind::Mark)],
        column in prop::sample::select(vec![None, None, Some("all"), Some("2"), Some("length")]),
    ) {
        match from_reader(&bytes[..], Reading { kind, style: Style { decimal_comma, thousands }, column }) {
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
}
