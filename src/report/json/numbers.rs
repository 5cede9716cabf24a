//! Numbers that are written digit for digit; a float could round them.

use std::fmt::Display;

use serde::ser::{Error, SerializeSeq};
use serde::{Serialize, Serializer};
use serde_json::value::RawValue;

use crate::model::decimal::{Decimal, Grid};
use crate::model::ruler::Ruler;
use crate::report::words::Digits;

pub struct Exact<T = Decimal>(pub T);

impl<T: Display> Serialize for Exact<T> {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        RawValue::from_string(self.0.to_string()).map_err(Error::custom)?.serialize(serializer)
    }
}

pub fn values(grid: Grid, steps: &[u64]) -> Vec<Exact> {
    steps.iter().map(|&steps| Exact(grid.value(steps))).collect()
}

/// A list that may be too long to copy.
pub struct Rulers<'a>(pub &'a [Ruler], pub Grid);

impl Serialize for Rulers<'_> {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        let (mut list, digits) = (serializer.serialize_seq(Some(self.0.len()))?, Digits::of(self.1));
        let mut text = Vec::new();
        for ruler in self.0 {
            if self.1 == Grid::default() {
                list.serialize_element(ruler.marks())?;
                continue;
            }
            text.splice(.., [b'[']);
            digits.push_all(ruler.marks(), b',', &mut text);
            text.push(b']');
            list.serialize_element(serde_json::from_slice::<&RawValue>(&text).map_err(Error::custom)?)?;
        }
        list.end()
    }
}
