//! A stage's question, its records and what it found.

use super::MISFIT;
use crate::search::tolerant::instance::Instance;
use crate::search::tolerant::peeling::{self, Edge, Graph, Subproblem};
use crate::search::tolerant::space::{Found, Target};
use crate::search::tolerant::window::{Hole, Layout, Region};
use crate::store::subject::StoredSpace;
use crate::store::v3::tolerant as v3;

impl StoredSpace for Target {
    type Form = v3::Space;
    type RecordForm = v3::Record;
    type FoundForm = Option<Vec<i64>>;

    fn store(&self) -> v3::Space {
        v3::Space { marks: self.marks, listed: self.listed.to_vec(), engine: self.engine.name().to_owned() }
    }

    fn store_record(record: &Subproblem) -> v3::Record {
        match record {
            Subproblem::Region(region) => v3::Record::Region(store_region(region)),
            Subproblem::Graph(Graph { neighbours, edges }) => {
                let edges = edges.iter().map(|edge| (edge.interval, edge.is_rightward)).collect();
                v3::Record::Graph(v3::Graph { neighbours: neighbours.clone(), edges })
            }
        }
    }

    fn load_record(&self, form: v3::Record) -> Result<Subproblem, String> {
        load_record(form, &self.instance, self.marks)
    }

    fn store_found(found: &Found) -> Option<Vec<i64>> {
        found.0.clone()
    }

    fn load_found(form: Option<Vec<i64>>) -> Found {
        Found(form)
    }
}

pub fn load_record(form: v3::Record, instance: &Instance, marks: usize) -> Result<Subproblem, String> {
    match form {
        v3::Record::Region(region) => load_region(region, instance, marks).map(Subproblem::Region),
        v3::Record::Graph(v3::Graph { neighbours, edges }) => {
            let edges = edges.into_iter().map(|(interval, is_rightward)| Edge { interval, is_rightward });
            let graph = Graph { neighbours, edges: edges.collect() };
            if !peeling::applies(instance, marks) || !graph.fits(instance, marks) {
                return Err(MISFIT.to_owned());
            }
            Ok(Subproblem::Graph(graph))
        }
    }
}

pub fn store_region(region: &Region) -> v3::Region {
    let Region { placed, bounds, holes, layout, is_symmetric, is_for_listing, decisions } = region.clone();
    let hole = |Hole { from, to, and_later, low, high }| (from, to, and_later, low, high);
    v3::Region {
        placed,
        bounds,
        holes: holes.into_iter().map(hole).collect(),
        layout: match layout {
            Layout::Ascending => v3::Layout::Ascending,
            Layout::Ends => v3::Layout::Ends,
            Layout::First => v3::Layout::First,
            Layout::Anywhere => v3::Layout::Anywhere,
        },
        symmetric: is_symmetric,
        listing: is_for_listing,
        decisions,
    }
}

pub fn load_region(form: v3::Region, instance: &Instance, marks: usize) -> Result<Region, String> {
    let v3::Region { placed, bounds, holes, layout, symmetric, listing, decisions } = form;
    let hole = |(from, to, and_later, low, high)| Hole { from, to, and_later, low, high };
    let region = Region {
        placed,
        bounds,
        holes: holes.into_iter().map(hole).collect(),
        layout: match layout {
            v3::Layout::Ascending => Layout::Ascending,
            v3::Layout::Ends => Layout::Ends,
            v3::Layout::First => Layout::First,
            v3::Layout::Anywhere => Layout::Anywhere,
        },
        is_symmetric: symmetric,
        is_for_listing: listing,
        decisions,
    };
    if region.fits(instance, marks) { Ok(region) } else { Err(MISFIT.to_owned()) }
}
