//! Units of length.

use std::str::FromStr;

use serde::{Deserialize, Serialize};

use super::error::Error;

/// What a length of 1 stands for on paper.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[non_exhaustive]
pub enum Unit {
    /// `mm`
    Millimetre,
    /// `cm`
    Centimetre,
    /// `in`
    Inch,
}

impl FromStr for Unit {
    type Err = Error;

    fn from_str(text: &str) -> Result<Self, Error> {
        match text {
            "mm" => Ok(Self::Millimetre),
            "cm" => Ok(Self::Centimetre),
            "in" => Ok(Self::Inch),
            _ => Err(Error::input("the unit of a true scale is mm, cm or in")),
        }
    }
}
