//! The JSON that `solve`, `longest`, `cover` or `merge` printed.

use anyhow::{Context, Result, bail};
use minruler::{CheckOptions, Decimal, Length, MAX_LENGTHS, Rules, Tolerance};
use serde::Deserialize;
use serde_json::value::RawValue;

/// A number by its text, which a float would round.
type Number = Box<RawValue>;

/// What a result says was asked. Its parts are parsed only if they are needed.
#[derive(Deserialize)]
pub struct Printed {
    lengths: Option<Box<RawValue>>,
    fit: Option<Box<RawValue>>,
    rules: Option<Box<RawValue>>,
    modulus: Option<Number>,
}

/// A length with the ends of its interval.
#[derive(Deserialize)]
struct PrintedFit {
    length: Number,
    low: Number,
    high: Number,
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
    Ok(number.get().trim_matches('"').parse()?)
}

impl Printed {
    /// None unless the result says what was asked.
    pub fn parse(json: &str) -> Result<Option<Self>> {
        let printed: Self = serde_json::from_str(json).context("this is not the JSON of a result")?;
        let is_complete = printed.rules.is_some() && (printed.lengths.is_some() || printed.modulus.is_some());
        Ok(is_complete.then_some(printed))
    }

    /// The lengths, as the settings of a check.
    pub fn options(&self) -> Result<CheckOptions> {
        let mut options = CheckOptions::new();
        if let Some(json) = &self.fit {
            options = options.lengths(intervals(json).context("in `fit`")?);
        } else if let Some(json) = &self.lengths {
            options = options.lengths(lengths(json).context("in `lengths`")?);
        }
        Ok(options)
    }

    pub fn rules(&self) -> Result<Rules> {
        let Some(json) = &self.rules else { return Ok(Rules::new()) };
        let rules = rules(json).context("in `rules`")?;
        match &self.modulus {
            Some(modulus) => Ok(rules.modulo(decimal(modulus).context("in `modulus`")?)),
            None => Ok(rules),
        }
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

fn intervals(json: &RawValue) -> Result<Vec<Length>> {
    let mut lengths = Vec::new();
    for fit in serde_json::from_str::<Vec<PrintedFit>>(json.get())? {
        let length = decimal(&fit.length)?;
        let above = difference(decimal(&fit.high)?, length)?;
        let below = difference(length, decimal(&fit.low)?)?;
        lengths.push(Length::new(length).within(Tolerance::uneven(above, below)));
    }
    Ok(lengths)
}

fn difference(greater: Decimal, less: Decimal) -> Result<Decimal> {
    let places = greater.places().max(less.places());
    let scaled = |value: Decimal| value.digits().checked_mul(10_u128.checked_pow(places - value.places())?);
    let digits = scaled(greater).zip(scaled(less)).and_then(|(greater, less)| greater.checked_sub(less));
    let digits = digits.with_context(|| format!("{less} to {greater} is no part of an interval"))?;
    Ok(format!("{digits}e-{places}").parse()?)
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
    if let Some(marks) = printed.max_marks {
        rules = rules.max_marks(marks);
    }
    Ok(rules)
}
