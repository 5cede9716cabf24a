//! The JSON that `solve`, `longest`, `cover` or `merge` printed.

use anyhow::{Context, Result, bail};
use minruler::{CheckOptions, Decimal, MAX_LENGTHS, Rules};
use serde::Deserialize;
use serde_json::value::RawValue;

use super::Kind;
use super::number::bare;
use super::text::split_line;
use super::values::Values;

/// A number by its text, which a float would round.
type Number = Box<RawValue>;

/// What a result says was asked. Its parts are parsed only if they are needed.
#[derive(Deserialize)]
pub struct Printed {
    lengths: Option<Box<RawValue>>,
    rules: Option<Box<RawValue>>,
    modulus: Option<u64>,
}

/// A rule that is not known here must not pass unchecked.
#[derive(Default, Deserialize)]
#[serde(default, deny_unknown_fields)]
struct PrintedRules {
    /// A check has no default limit that this could lift.
    #[serde(rename = "longer")]
    _longer: bool,
    max_length: Option<Number>,
    max_marks: Option<usize>,
    repeats: bool,
    min_gap: Option<Number>,
    keep: Vec<Number>,
    robust: bool,
    max_pairs: Vec<(Number, usize)>,
    avoid: Vec<(Number, Number)>,
}

fn decimal(number: &RawValue) -> Result<Decimal> {
    Ok(bare(number.get()).parse()?)
}

impl Printed {
    /// The text without a code fence, if it is meant as JSON.
    pub(super) fn json_in(text: &str) -> Option<&str> {
        let text = text.trim();
        let json = text.strip_prefix("```").map_or(text, |fenced| split_line(fenced).1.trim_end_matches('`'));
        let is_object = json
            .strip_prefix('{')
            .is_some_and(|rest| rest.trim_start().starts_with('"') && rest.contains(':'));
        (is_object || json.contains("\"marks\":")).then_some(json)
    }

    /// Hands the marks to `values`.
    pub(super) fn read(text: &str, kind: Kind, values: &mut Values) -> Result<Self> {
        #[derive(Deserialize)]
        struct Ruler<'a> {
            #[serde(borrow)]
            marks: Option<Vec<&'a RawValue>>,
        }
        if kind == Kind::Gap {
            bail!("this JSON holds positions, not gaps; drop --gaps");
        }
        let not_a_result = "this is not the JSON of a result";
        let ruler: Ruler = serde_json::from_str(text).context(not_a_result)?;
        let marks = ruler.marks.context("this JSON has no ruler under `marks`")?;
        marks.into_iter().try_for_each(|mark| values.push(mark.get())).context("in `marks`")?;
        serde_json::from_str(text).context(not_a_result)
    }

    pub fn says_what_was_asked(&self) -> bool {
        self.rules.is_some() && (self.lengths.is_some() || self.modulus.is_some())
    }

    /// The lengths or the modulus, as the settings of a check.
    pub fn options(&self) -> Result<CheckOptions> {
        let options = self.modulus.into_iter().fold(CheckOptions::new(), CheckOptions::modulo);
        let lengths = self.lengths.as_deref().map(lengths).transpose().context("in `lengths`")?;
        Ok(lengths.into_iter().fold(options, CheckOptions::lengths))
    }

    pub fn rules(&self) -> Result<Rules> {
        self.rules.as_deref().map_or(Ok(Rules::new()), rules).context("in `rules`")
    }
}

/// Each entry is a length, or the two ends of a run of whole ones.
fn lengths(json: &RawValue) -> Result<Vec<Decimal>> {
    let mut lengths = Vec::new();
    for entry in serde_json::from_str::<Vec<&RawValue>>(json.get())? {
        match serde_json::from_str::<(u64, u64)>(entry.get()) {
            Ok((first, last)) if first <= last => {
                lengths.extend((first..=last).take(MAX_LENGTHS + 1).map(Decimal::from))
            }
            _ => lengths.push(decimal(entry)?),
        }
        if lengths.len() > MAX_LENGTHS {
            bail!("more than the limit of 100,000 lengths");
        }
    }
    Ok(lengths)
}

fn rules(json: &RawValue) -> Result<Rules> {
    let printed: PrintedRules = serde_json::from_str(json.get())?;
    let keep = printed.keep.iter().map(|mark| decimal(mark)).collect::<Result<Vec<_>>>()?;
    let caps = printed.max_pairs.iter().map(|(distance, pairs)| Ok((decimal(distance)?, *pairs)));
    let zones = printed.avoid.iter().map(|(first, last)| Ok(decimal(first)?..=decimal(last)?));
    let mut rules = Rules::new()
        .repeats(printed.repeats)
        .robust(printed.robust)
        .keep(keep)
        .max_pairs(caps.collect::<Result<Vec<_>>>()?)
        .avoid(zones.collect::<Result<Vec<_>>>()?);
    if let Some(length) = &printed.max_length {
        rules = rules.max_length(decimal(length)?);
    }
    if let Some(gap) = &printed.min_gap {
        rules = rules.min_gap(decimal(gap)?);
    }
    Ok(printed.max_marks.into_iter().fold(rules, Rules::max_marks))
}
