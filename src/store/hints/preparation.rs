//! How far the preparation of a stage has got.

use serde::{Deserialize, Serialize};

use crate::search::line::engines::Method;
use crate::search::line::engines::growth::Capacity;
use crate::search::line::select::preparation::Preparation;
use crate::store::record;
use crate::store::v3::line::Record;

#[derive(Serialize, Deserialize)]
pub struct PreparationHint {
    invested: u64,
    rivals: Vec<String>,
    capacity: CapacityHint,
    wants_ruler: bool,
}

#[derive(Serialize, Deserialize)]
struct CapacityHint {
    bounds: Vec<u32>,
    marks: usize,
    anchors_left: usize,
    most_marks: usize,
    pending: Vec<Record>,
    work: u64,
}

impl PreparationHint {
    pub fn of(preparation: &Preparation) -> Self {
        let Preparation { invested, rivals, capacity, wants_ruler } = preparation.clone();
        let Capacity { bounds, marks, anchors_left, most_marks, pending, work } = capacity;
        let pending = pending.iter().map(record::store).collect();
        Self {
            invested,
            rivals: rivals.iter().map(|method| method.name().to_owned()).collect(),
            capacity: CapacityHint { bounds, marks, anchors_left, most_marks, pending, work },
            wants_ruler,
        }
    }

    pub fn load(self) -> Option<Preparation> {
        let Self { invested, rivals, capacity, wants_ruler } = self;
        let CapacityHint { bounds, marks, anchors_left, most_marks, pending, work } = capacity;
        let pending = pending.into_iter().map(record::load).collect();
        Some(Preparation {
            invested,
            rivals: rivals.iter().map(|name| Method::named(name)).collect::<Option<_>>()?,
            capacity: Capacity { bounds, marks, anchors_left, most_marks, pending, work },
            wants_ruler,
        })
    }
}
