//! Tokens to the numbers that are kept.

use anyhow::{Context, Result, anyhow, bail};
use minruler::{Decimal, MAX_LENGTH, Position};

use super::notes::Notes;
use super::number::{ambiguous, bare, is_digits, is_number, may_be_one_number, without_unit};
use super::text::excerpt;
use super::words::is_unit;
use super::{Kind, Reading};

const SUPERSCRIPTS: [char; 10] = ['⁰', '¹', '²', '³', '⁴', '⁵', '⁶', '⁷', '⁸', '⁹'];

#[derive(Clone, Copy)]
pub struct Signed {
    pub is_negative: bool,
    pub size: Decimal,
}

impl From<Signed> for Position {
    fn from(value: Signed) -> Self {
        if value.is_negative { Self::negative(value.size) } else { value.size.into() }
    }
}

/// The numbers read so far. It refuses each one past the limit, which bounds the time and the memory.
pub struct Values<'a> {
    reading: Reading<'a>,
    /// What the first number said, with `--counted`.
    count: Option<u64>,
    values: Vec<Signed>,
}

impl<'a> Values<'a> {
    pub fn new(reading: Reading<'a>) -> Self {
        Self { reading, count: None, values: Vec::new() }
    }

    /// How many numbers were taken, a count included.
    pub fn taken(&self) -> usize {
        self.values.len() + usize::from(self.count.is_some())
    }

    /// Takes a number, an inclusive range, or a gap with a power.
    pub fn push(&mut self, token: &str) -> Result<()> {
        let token = bare(token);
        if self.reading.counted && self.count.is_none() {
            let count = self.parse(token)?;
            let whole = count.size.to_u64().filter(|_| !count.is_negative);
            self.count = Some(whole.with_context(|| format!("`{token}` is not a count; drop --counted"))?);
            Ok(())
        } else if let Some((first, last)) = token.split_once("..").filter(|(first, _)| !first.is_empty()) {
            self.push_range(token, first, last)
        } else if let Some((gap, copies)) = power(token).filter(|_| self.reading.kind == Kind::Gap) {
            if copies == 0 {
                bail!("the power in `{}` is zero; remove that gap", excerpt(token));
            }
            let gap = self.parse(gap)?;
            (0..copies).try_for_each(|_| self.keep(gap))
        } else {
            self.keep(self.parse(token)?)
        }
    }

    fn push_range(&mut self, token: &str, first: &str, last: &str) -> Result<()> {
        let shown = excerpt(token);
        let advice = || anyhow!("`{shown}` is not a range; write two whole numbers, such as 1..36");
        let whole = |end: &str| {
            if end.is_empty() || end.starts_with('.') {
                return Err(advice());
            }
            let value = self.parse(end)?;
            self.admit(value)?;
            let size = i128::from(value.size.to_u64().ok_or_else(advice)?);
            Ok(if value.is_negative { -size } else { size })
        };
        let (first, last) = (whole(first)?, whole(last)?);
        if first > last {
            bail!("the range `{shown}` runs backwards; write {last}..{first}");
        }
        let signed = |at: i128| Signed { is_negative: at < 0, size: (at.unsigned_abs() as u64).into() };
        (first..=last)
            .try_for_each(|at| self.keep(signed(at)))
            .with_context(|| format!("the range `{shown}`"))
    }

    fn keep(&mut self, value: Signed) -> Result<()> {
        self.admit(value)?;
        let (limit, noun) = (self.reading.kind.limit(), self.reading.kind.noun());
        if self.values.len() == limit {
            bail!("more than the limit of {},000 {noun}s", limit / 1000);
        }
        self.values.push(value);
        Ok(())
    }

    fn admit(&self, Signed { is_negative, size }: Signed) -> Result<()> {
        let (kind, noun) = (self.reading.kind, self.reading.kind.noun());
        match kind {
            Kind::Length if is_negative => {
                bail!(
                    "`-{size}` is negative; if these are all the differences of a ruler, use `solve --signed`"
                )
            }
            Kind::Mark | Kind::Gap if is_negative => bail!("`-{size}` is negative"),
            Kind::Length | Kind::Gap if size == Decimal::from(0) => {
                bail!("a {noun} is zero; {noun}s must be positive")
            }
            Kind::Length | Kind::Difference if size > Decimal::from(MAX_LENGTH) => {
                bail!("{noun} {size} is above the limit of 10^12")
            }
            _ => Ok(()),
        }
    }

    fn parse(&self, token: &str) -> Result<Signed> {
        let unsigned = token
            .strip_prefix('-')
            .filter(|rest| rest.starts_with(|first: char| first.is_numeric() || first == '.'));
        let text = unsigned.unwrap_or(token);
        let size = match text.parse::<u64>() {
            Ok(whole) => whole.into(),
            Err(_) => self.reading.style.plain(text)?.parse().map_err(|error| self.advise(text, &error))?,
        };
        Ok(Signed { is_negative: unsigned.is_some() && size != Decimal::from(0), size })
    }

    fn advise(&self, token: &str, error: &minruler::Error) -> anyhow::Error {
        let is_range =
            token.split_once(['-', '–', ':']).is_some_and(|(from, to)| is_digits(from) && is_digits(to));
        if is_unit(token) || without_unit(token) != token {
            anyhow!("`{}` is or has a unit; give bare numbers, all in the same unit", excerpt(token))
        } else if may_be_one_number(token) && !self.reading.style.has_inner_commas() {
            ambiguous(token)
        } else if is_range {
            anyhow!("{error}; write a range as 1..36")
        } else if token == "..." || token == "…" {
            anyhow!(
                "`{token}` stands for numbers that were left out; give them all, or write a range as 1..36"
            )
        } else if power(token).is_some() {
            anyhow!("{error}; only `check --gaps` takes powers")
        } else if is_number(token) {
            anyhow!("{error}")
        } else {
            anyhow!("{error}; remove it, or in a file put # before it")
        }
    }

    pub fn finish(mut self, notes: &mut Notes) -> Result<Vec<Signed>> {
        let found = self.values.len();
        if let Some(count) = self.count.filter(|&count| count != found as u64) {
            bail!("the first number says that {count} follow, but {found} do; mend it, or drop --counted");
        }
        if self.reading.kind == Kind::Difference {
            refuse_asymmetry(&self.values)?;
            self.values.retain(|value| !value.is_negative && value.size != Decimal::from(0));
            let kept = self.values.len();
            notes.add(format!(
                "took the {kept} positive differences, not their negatives or the {} zeros",
                found - 2 * kept
            ));
        }
        Ok(self.values)
    }
}

/// The gap and the number of its copies in `1^3`, `1^{3` (whose brace ends the token) or `1³`.
fn power(token: &str) -> Option<(&str, u64)> {
    if let Some((gap, copies)) = token.split_once('^') {
        return Some((gap, copies.trim_matches(['{', '}']).parse().ok()?));
    }
    let (gap, raised) = token.split_at(token.find(SUPERSCRIPTS)?);
    let digit = |character| SUPERSCRIPTS.iter().position(|&digit| digit == character);
    let copies = raised
        .chars()
        .try_fold(0u64, |copies, next| copies.checked_mul(10)?.checked_add(digit(next)? as u64));
    Some((gap, copies?))
}

fn refuse_asymmetry(differences: &[Signed]) -> Result<()> {
    let mut by_size = differences.to_vec();
    by_size.sort_unstable_by_key(|value| value.size);
    for equals in by_size.chunk_by(|one, other| one.size == other.size) {
        let (size, negative) = (equals[0].size, equals.iter().filter(|value| value.is_negative).count());
        let positive = equals.len() - negative;
        if positive != negative && size != Decimal::from(0) {
            bail!(
                "--signed needs each difference with its negative, but it has {positive} of {size} and {negative} of -{size}"
            );
        }
    }
    Ok(())
}
