//! The words that change what a number beside them means.

use super::sign;
use super::symbols::{is_unit, unit};
use super::text::{is_bracket, tidy};

/// What programs and people write where a number is missing.
pub const PLACEHOLDERS: [&str; 11] =
    ["nan", "inf", "-inf", "infinity", "na", "n/a", "null", "none", "tbd", "?", "-"];

#[rustfmt::skip]
pub const HEDGES: [&str; 11] =
    ["about", "approx", "approximately", "around", "roughly", "nearly", "maybe", "circa", "ca", "etwa", "environ"];

#[rustfmt::skip]
const SUMMARIES: [&str; 22] = [
    "total", "totals", "subtotal", "sum", "average", "avg", "mean", "median", "summe", "gesamt", "totale", "totaal",
    "somme", "suma", "summa", "итого", "всего", "合计", "总计", "合計", "小計", "합계",
];

/// What may stand beside a summary's word without making it the name of a part.
const SUMMARY_FILLERS: [&str; 8] = ["grand", "sub", "overall", "length", "lengths", "of", "all", "parts"];

/// Why a summary is refused.
pub const SUMMARY: &str = "looks like a summary, not data; delete the line or put # before it";

const QUANTITIES: [&str; 4] = ["qty", "quantity", "pcs", "pieces"];

#[rustfmt::skip]
const TOLERANCES: [&str; 19] = [
    "tolerance", "tolerances", "tol", "toleranz", "toleranzen", "tolérance", "tolérances", "tolleranza", "tolerantie",
    "tolerancia", "tolerância", "tolerancja", "tolerans", "допуск", "公差", "容差", "許容差", "공차", "허용오차",
];

/// What stands for an empty cell where a row has no tolerance of its own.
pub const NO_TOLERANCE: [&str; 7] = ["", "-", "na", "n/a", "nan", "none", "null"];

const PERCENT: [&str; 3] = ["percent", "pct", "prozent"];

/// What heads the upper or the lower half of a tolerance.
const SIDES: [&str; 4] = ["upper", "lower", "plus", "minus"];

pub fn is_among(text: &str, words: &[&str]) -> bool {
    words.contains(&text.to_lowercase().as_str())
}

pub fn is_quantity(heading: &str) -> bool {
    is_among(heading.trim_end_matches('.'), &QUANTITIES)
}

fn words(text: &str) -> impl Iterator<Item = &str> {
    text.split(|character: char| !character.is_alphabetic()).filter(|word| !word.is_empty())
}

/// True for `Width tolerance` and `+/-`.
pub fn mentions_tolerance(text: &str) -> bool {
    words(text).any(|word| is_among(word, &TOLERANCES)) || sign::split(&tidy(text)).is_some()
}

/// Whether the heading, such as `Size tol. (mm)`, can only be that of the tolerances of the column `subject`.
pub fn heads_tolerance(heading: &str, subject: &str) -> bool {
    let subject = subject.to_lowercase();
    let is_subject = |word: &str| words(&subject).any(|other| other == word.to_lowercase());
    let belongs = |word| is_among(word, &TOLERANCES) || is_percent(word) || is_unit(word) || is_subject(word);
    let is_plain =
        words(heading).all(belongs) && !heading.contains(char::is_numeric) && !heading.contains(['‰', '°']);
    is_plain && mentions_tolerance(heading) && !heads_one_side(heading)
}

/// True for `Upper`, `-`, `Tol +` and `Lower tolerance`.
pub fn heads_one_side(heading: &str) -> bool {
    let heading = tidy(heading);
    let has_sign = heading.contains(['+', '-']) && sign::split(&heading.replace(' ', "")).is_none();
    let is_side = |word| is_among(word, &SIDES);
    let is_alone = words(&heading).all(|word| is_side(word) || is_unit(word));
    (has_sign || words(&heading).any(is_side)) && (is_alone || mentions_tolerance(&heading))
}

pub fn is_percent(heading: &str) -> bool {
    heading.contains(['%', '％']) || words(heading).any(|word| is_among(word, &PERCENT))
}

/// The last unit in a heading, so that of `Length in mm` is no inch.
pub fn unit_in(heading: &str) -> Option<&'static str> {
    words(heading).filter_map(unit).last()
}

/// The different units that a heading or a remark names. An `in` before a word, as in `Holes in steel`, is none.
pub fn units_named(text: &str) -> Vec<&'static str> {
    let text = with_spaces(&tidy(text)).to_lowercase();
    let mut named = Vec::new();
    if let Some(before) = text.strip_suffix('"')
        && !before.contains(|character: char| character == '"' || character.is_numeric())
    {
        named.push("in");
    }
    for phrase in text.split(|character| is_bracket(character) || ",;|\t".contains(character)) {
        let words = phrase.split(|character: char| !character.is_alphanumeric());
        let words = Vec::from_iter(words.filter(|word| !word.is_empty()));
        let Some((last, others)) = words.split_last() else { continue };
        named.extend(others.iter().filter(|&&word| word != "in").chain([last]).filter_map(|word| unit(word)));
    }
    let signs = ["(\")", "(\"\")", "[\"]", "(')", "[']"];
    named.extend(signs.into_iter().filter(|sign| text.contains(sign)).filter_map(unit));
    named.sort_unstable();
    named.dedup();
    named
}

/// Parts the words of `LengthCm`.
fn with_spaces(text: &str) -> String {
    let mut spaced = String::new();
    for character in text.chars() {
        if character.is_uppercase() && spaced.ends_with(char::is_lowercase) {
            spaced.push(' ');
        }
        spaced.push(character);
    }
    spaced
}

/// True for `Shelf total`, but also for `Total station mount`.
pub fn mentions_summary(text: &str) -> bool {
    words(text).any(|word| is_among(word, &SUMMARIES))
}

/// True for `Totalling` and `Gesamtergebnis` too.
pub fn resembles_summary(text: &str) -> bool {
    words(&text.to_lowercase()).any(|word| SUMMARIES.iter().any(|summary| word.starts_with(summary)))
}

/// Whether the text, such as `Grand Total (mm):`, can be nothing but the label of a summary.
pub fn is_summary(text: &str) -> bool {
    let belongs = |word| is_among(word, &SUMMARIES) || is_among(word, &SUMMARY_FILLERS) || is_unit(word);
    words(text).all(belongs) && mentions_summary(text)
}
