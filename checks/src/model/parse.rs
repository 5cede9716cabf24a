use minruler::Decimal;

fn parsed(text: &str) -> String {
    text.parse::<Decimal>().map_or_else(|error| error.to_string(), |value| value.to_string())
}

#[test]
fn parses_by_value() {
    for (shown, texts) in [
        ("40", &["40.0", "4.0e+01", "120/3"][..]),
        ("0.012", &["+12E-3", ".0120", "3/250"]),
        ("0", &["-0", "0/7", "0e99999"]),
        ("1.5", &["3/2", "1 1/2", "1-1/2", "1\u{a0}1⁄2", "1½", "1 ½", "1-½", "1 3/6"]),
        ("0.625", &["5/8", "⅝"]),
    ] {
        for text in texts {
            assert_eq!(parsed(text), shown, "{text}");
        }
    }
}

#[test]
fn names_the_cause() {
    for (cause, texts) in [
        ("not a number", &["", "1e", "nan", "1/0", "1/2/2024", "1 3/2", "1.5/2", "/2", "½½", "--1/2"][..]),
        ("negative", &["-3", "-1/2", "-1 1/2"]),
        ("too large", &["1e99999999999", "99999999999999999999/2"]),
        ("decimal places", &["1e-99999999999", "1/9223372036854775808"]),
        ("no finite decimal", &["1/3", "2⅔", "5/12"]),
    ] {
        for text in texts {
            assert!(parsed(text).contains(cause), "{text}");
        }
    }
}

#[test]
fn a_float_at_full_precision_is_its_shortest_decimal() {
    for thousandths in (1..200_000).step_by(97) {
        let float = f64::from(thousandths) / 1000.0;
        for digits in [15, 16, 18, 60] {
            assert_eq!(parsed(&format!("{float:.digits$e}")), float.to_string());
        }
    }
    assert_eq!(parsed("3.000000000000000444e-01"), "0.30000000000000004");
    for exact in ["9007199254740993", "1234567890123456.25", "0.10000000000000000001"] {
        assert_eq!(parsed(exact), exact);
    }
}
