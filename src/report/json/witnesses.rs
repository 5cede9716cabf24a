//! The entries of `witnesses`.

use serde::Serialize;

use super::numbers::Exact;
use crate::model::check::position::Position;
use crate::report::figure::Figure;
use crate::report::witnesses::{self, Witness};

#[derive(Serialize)]
pub struct Entry {
    length: Exact,
    from: Option<Exact<Position>>,
    to: Option<Exact<Position>>,
}

/// There are none without a ruler.
pub fn entries(figure: Option<&Figure>) -> Vec<Entry> {
    let Some(figure) = figure else { return Vec::new() };
    let entry = |Witness { length, pair }| Entry {
        length: Exact(figure.grid.value(length)),
        from: pair.map(|(from, _)| Exact(figure.position(from))),
        to: pair.map(|(_, to)| Exact(figure.position(to))),
    };
    witnesses::of(figure).into_iter().map(entry).collect()
}
