//! Numbers that are written digit for digit; a float could round them.

use std::fmt::Display;

use serde::ser::{Error, SerializeSeq};
use serde::{Serialize, Serializer};
use serde_json::value::RawValue;

use crate::model::decimal::{Decimal, Grid};
use crate::model::ruler::Ruler;
use crate::report::words::push_marks;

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
pub struct Rulers<'a> {
    pub rulers: &'a [Ruler],
    pub grid: Grid,
}

impl Serialize for Rulers<'_> {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        let mut list = serializer.serialize_seq(Some(self.rulers.len()))?;
        let mut text = Vec::new();
        for ruler in self.rulers {
            if self.grid == Grid::default() {
                list.serialize_element(ruler.marks())?;
            } else {
                text.clear();
                text.push(b'[');
                push_marks(ruler.marks(), self.grid, b',', &mut text);
                text.push(b']');
                let marks: &RawValue = serde_json::from_slice(&text).map_err(Error::custom)?;
                list.serialize_element(marks)?;
            }
        }
        list.end()
    }
}
