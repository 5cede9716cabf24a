//! Random files.

use csv::{QuoteStyle, Terminator};
use minruler::{Kind, ReadOptions, Wording};
use proptest::prelude::*;
use proptest::sample::Index;
use proptest::string::string_regex;
use proptest::test_runner::RngSeed;

use super::{read, spell};

fn any_bytes() -> impl Strategy<Value = Vec<u8>> {
    let likely = "([0-9]{1,4}|[ ,;.\t\r\n\"'#|\\[\\]{}:eE=+-]|\u{a0}|，|é|length|mm|½|/|\\*|%|\\^|x = |c\\(|dtype|sep=|±|tol){0,30}";
    prop_oneof![
        prop::collection::vec(any::<u8>(), 0..60),
        string_regex(likely).unwrap().prop_map(String::into_bytes)
    ]
}

fn any_cell() -> impl Strategy<Value = String> {
    let pieces = "([0-9]{1,3}|[ ,;|\t\r\n\"'#=/.\\[\\]\\x00-]|\r\n|```|length|sep=|x|[，；“”\u{a0}\u{feff}\u{2028}螺Жé½]|\\PC){0,8}";
    string_regex(pieces).unwrap()
}

/// A table whose other columns hold words.
#[derive(Clone, Debug)]
struct Table {
    lengths: Vec<u32>,
    width: usize,
    column: usize,
    delimiter: &'static str,
}

#[derive(Clone, Debug)]
enum Oddity {
    /// What stands in place of a length, and before which row.
    Lost(&'static str, Index),
    /// A sum with this label, below so many blank rows.
    Total(&'static str, usize),
    NumberedHeader,
    RowNames,
    CommentedHeader,
}

impl Oddity {
    fn has_header(&self) -> bool {
        !matches!(self, Self::NumberedHeader)
    }
}

impl Table {
    fn row(&self, value: &str, label: &str) -> String {
        let mut cells = vec![label; self.width];
        cells[self.column] = value;
        cells.join(self.delimiter)
    }

    fn lines(&self) -> Vec<String> {
        let rows = self.lengths.iter().map(|length| self.row(&length.to_string(), "bolt"));
        std::iter::once(self.row("Length", "Part")).chain(rows).collect()
    }

    /// The lines, and the number of the odd one.
    fn lines_with(&self, oddity: &Oddity) -> (Vec<String>, usize) {
        let mut lines = self.lines();
        let odd_line = match oddity {
            Oddity::Lost(cell, before) => {
                let at = 1 + before.index(lines.len());
                lines.insert(at, self.row(cell, "nut"));
                at + 1
            }
            Oddity::Total(label, blanks) => {
                lines.extend(vec![self.row("", ""); *blanks]);
                lines.push(self.row(&self.lengths.iter().sum::<u32>().to_string(), label));
                lines.len()
            }
            Oddity::NumberedHeader => {
                lines[0] =
                    Vec::from_iter((0..self.width).map(|index| index.to_string())).join(self.delimiter);
                1
            }
            Oddity::RowNames => {
                for (name, line) in lines.iter_mut().enumerate().skip(1) {
                    *line = format!("{name}{}{line}", self.delimiter);
                }
                2
            }
            Oddity::CommentedHeader => {
                lines[0].insert_str(0, "# ");
                1
            }
        };
        (lines, odd_line)
    }
}

fn any_table() -> impl Strategy<Value = Table> {
    let lengths = prop::collection::vec(1..5_000u32, 2..8);
    let parts = (lengths, 1..4usize, any::<Index>(), prop::sample::select(vec![",", ";", "\t", "|", " "]));
    parts.prop_map(|(lengths, width, column, delimiter)| Table {
        lengths,
        width,
        column: column.index(width),
        delimiter,
    })
}

fn any_oddity() -> impl Strategy<Value = Oddity> {
    let lost = vec!["#####", "#WERT!", "#ERROR!", "#NV", "#¿NOMBRE?", "Err:502", "\"\"", "-", "---", "NaN"];
    let labels = vec!["All", "Gesamtergebnis", "総計", "Yhteensä", "Total", "\"\""];
    prop_oneof![
        4 => (prop::sample::select(lost), any::<Index>()).prop_map(|(cell, before)| Oddity::Lost(cell, before)),
        2 => (prop::sample::select(labels), 0..3usize).prop_map(|(label, blanks)| Oddity::Total(label, blanks)),
        1 => Just(Oddity::NumberedHeader),
        1 => Just(Oddity::RowNames),
        1 => Just(Oddity::CommentedHeader),
    ]
}

proptest! {
    #![proptest_config(ProptestConfig { cases: 1_000, rng_seed: RngSeed::Fixed(1), failure_persistence: None, ..ProptestConfig::default() })]

    #[test]
    fn any_bytes_give_numbers_or_a_message(
        bytes in any_bytes(),
        (decimal_comma, thousands, counted, signed, tolerances) in any::<(bool, bool, bool, bool, bool)>(),
        kind in prop_oneof![Just(Kind::Length), Just(Kind::Position), Just(Kind::Gap), Just(Kind::Mark)],
        column in prop::sample::select(vec![None, None, Some("all"), Some("2"), Some("length")]),
    ) {
        let mut options = ReadOptions::new().kind(kind).decimal_comma(decimal_comma).thousands(thousands);
        options = options.counted(counted).signed(signed && kind == Kind::Length).tolerances(tolerances);
        if let Some(column) = column {
            options = options.column(column);
        }
        match minruler::read(&bytes[..], &options) {
            Ok(reading) => prop_assert!(!reading.positions().is_empty()),
            Err(error) => prop_assert!(!error.to_string().is_empty()),
        }
    }

    #[test]
    fn a_table_is_read_exactly_or_its_odd_line_is_named(table in any_table(), oddity in any_oddity()) {
        let expected = Vec::from_iter(table.lengths.iter().map(u32::to_string)).join(" ");
        let options = ReadOptions::new().column((table.column + 1).to_string());
        let options = if table.width == 1 || oddity.has_header() { ReadOptions::new() } else { options };
        prop_assert_eq!(read(table.lines().join("\n")), &*expected);

        let (lines, odd_line) = table.lines_with(&oddity);
        let text = lines.join("\n");
        let told = match minruler::read(text.as_bytes(), &options) {
            // A lost length leaves the others as they were, and must be named all the same.
            Ok(reading) if spell(&reading) == expected && !matches!(oddity, Oddity::Lost(..)) => return Ok(()),
            Ok(reading) => reading.notes(Wording::Library).join("\n"),
            Err(error) => error.to_string(),
        };
        let is_named = [' ', ':'].iter().any(|after| told.contains(&format!("line {odd_line}{after}")));
        prop_assert!(is_named, "{:?}: {}", text, told);
    }

    #[test]
    fn a_list_is_read_exactly_or_refused(
        lengths in prop::collection::vec(1..5_000u32, 1..8),
        separators in prop::collection::vec(prop::sample::select(vec![" ", ",", ", ", ";", "\t", "\n", "\r\n", "\u{a0}"]), 8),
    ) {
        let text: String = lengths.iter().zip(&separators).map(|(length, separator)| format!("{length}{separator}")).collect();
        let (result, expected) = (read(&text), lengths.iter().map(u32::to_string).collect::<Vec<_>>().join(" "));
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
        prop_assert_eq!(read(&text), expected, "{:?}", text);
    }
}
