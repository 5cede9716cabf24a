//! The flags that say how numbers are written.

use std::num::{IntErrorKind, ParseIntError};
use std::str::FromStr;

use anyhow::{Context, Result, bail};
use clap::Args;
use clap::builder::{PossibleValuesParser, TypedValueParser};
use minruler::{Decimal, Kind, ReadOptions, Tolerance, Unit, read_arguments};

// How the user says that numbers are written, in the input and in the values of flags.
#[derive(Args, Clone, Copy, Default)]
pub struct Style {
    /// A comma between digits is a decimal point, as in 1,5
    #[arg(long)]
    pub decimal_comma: bool,
    /// Digits are grouped in thousands, as in 1,435
    #[arg(long)]
    pub thousands: bool,
    /// The unit of bare numbers and of the result; those with another, such as 6mm or 1/4in, are converted
    #[arg(long, value_parser = units())]
    pub unit: Option<Unit>,
}

impl Style {
    pub fn options(self, kind: Kind) -> ReadOptions {
        let options =
            ReadOptions::new().kind(kind).decimal_comma(self.decimal_comma).thousands(self.thousands);
        match self.unit {
            Some(unit) => options.unit(unit),
            None => options,
        }
    }

    /// The values of a flag that takes lists of numbers, none negative.
    pub fn numbers(self, flag: &str, lists: &[impl AsRef<str>], kind: Kind) -> Result<Vec<Decimal>> {
        Ok(read_arguments(lists, &self.options(kind)).with_context(|| flag.to_owned())?.sizes())
    }

    pub fn tolerance(self, text: &str) -> Result<Tolerance> {
        self.options(Kind::Length).read_tolerance(text).context("--tolerance")
    }

    /// The value of a flag that takes one number, zero or more.
    pub fn one_number(self, flag: &str, text: &str) -> Result<Decimal> {
        match self.numbers(flag, &[text], Kind::Mark)?[..] {
            [value] => Ok(value),
            _ => bail!("{flag}: `{text}` is not one number"),
        }
    }
}

pub fn units() -> impl TypedValueParser<Value = Unit> {
    PossibleValuesParser::new(["mm", "cm", "m", "in"]).try_map(|unit| unit.parse::<Unit>())
}

pub fn whole<T: FromStr<Err = ParseIntError>>(text: &str) -> Result<T> {
    match text.parse::<T>() {
        Ok(number) => Ok(number),
        Err(error) if *error.kind() == IntErrorKind::PosOverflow => bail!("that number is too large"),
        Err(_) => bail!("give a whole number"),
    }
}
