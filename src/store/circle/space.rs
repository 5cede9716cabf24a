//! A stage's question, its records and what it found.

use super::MISFIT;
use crate::search::circle::ears::EarSearch;
use crate::search::circle::found::Found;
use crate::search::circle::instance::Instance;
use crate::search::circle::preparation::has_engine;
use crate::search::circle::request::CircleRequest;
use crate::search::circle::space::Target;
use crate::search::circle::subproblem::{Placement, Subproblem};
use crate::search::ears::record::EarGraph;
use crate::store::record::{load_blocks, store_blocks};
use crate::store::ring::{load_goal, store_goal};
use crate::store::subject::StoredSpace;
use crate::store::v3::circle as v3;

const STORED_WORK_BITS: u32 = 4;

impl StoredSpace for Target {
    type Form = v3::Space;
    type RecordForm = v3::Record;
    type FoundForm = v3::Found;

    fn store(&self) -> v3::Space {
        let goal = store_goal(self.goal);
        v3::Space {
            marks: self.marks,
            goal,
            root: self.root.clone(),
            capacity: self.capacity.clone(),
            ears: self.ears.as_ref().map(|search| v3::Ears { work: rounded(search.work()) }),
        }
    }

    fn store_record(record: &Subproblem) -> v3::Record {
        match record {
            Subproblem::Marks(placement) => v3::Record::Marks(store_placement(placement)),
            Subproblem::Ears(graph) => {
                v3::Record::Ears { blocks: store_blocks(graph.blocks.clone()), from: graph.from.clone() }
            }
        }
    }

    fn load_record(&self, form: v3::Record) -> Result<Subproblem, String> {
        match (form, &self.ears) {
            (v3::Record::Marks(form), None) => {
                let placement = load_placement(form, &self.instance, self.marks)?;
                if !self.root.iter().all(|mark| placement.marks.binary_search(mark).is_ok()) {
                    return Err(MISFIT.to_owned());
                }
                Ok(Subproblem::Marks(placement))
            }
            (v3::Record::Ears { blocks, from }, Some(search)) => {
                let graph = EarGraph { blocks: load_blocks(blocks), from };
                if !search.can_resume(&graph, self.marks) {
                    return Err(MISFIT.to_owned());
                }
                Ok(Subproblem::Ears(graph))
            }
            _ => Err(MISFIT.to_owned()),
        }
    }

    fn store_found(found: &Found) -> v3::Found {
        let Found { best, count, listed } = found.clone();
        v3::Found { best, count, listed }
    }

    fn load_found(v3::Found { best, count, listed }: v3::Found) -> Found {
        Found { best, count, listed }
    }
}

/// A cluster's workers keep their tables only while the stored space stays the same, so it must seldom change.
fn rounded(work: u64) -> u64 {
    let dropped = (u64::BITS - work.leading_zeros()).saturating_sub(STORED_WORK_BITS);
    work >> dropped << dropped
}

pub fn load_space(request: &CircleRequest, form: v3::Space) -> Result<Target, String> {
    let v3::Space { marks, goal, root, capacity, ears: stored_ears } = form;
    let goal = load_goal(goal);
    let instance = Instance::new(&request.problem);
    if !has_engine(&instance, marks) || !is_root(&root, &instance) || capacity.len() <= marks {
        return Err(MISFIT.to_owned());
    }
    let mut ears = None;
    if let Some(v3::Ears { work }) = stored_ears {
        let search = EarSearch::of(&instance).filter(|search| search.applies(marks, goal)).ok_or(MISFIT)?;
        search.add_work(work);
        ears = Some(search);
    }
    Ok(Target { instance: instance.into(), marks, goal, distinct: request.distinct, root, capacity, ears })
}

/// Whether every ruler has an image with these marks.
pub fn is_root(marks: &[i64], instance: &Instance) -> bool {
    if instance.turns_freely() {
        matches!(marks, [0, arc] if instance.arcs[1..].contains(arc))
    } else {
        marks == instance.pinned
    }
}

pub fn store_placement(placement: &Placement) -> v3::Placement {
    let Placement { marks, ruled_out, floor } = placement.clone();
    v3::Placement { marks, ruled_out, floor }
}

pub fn load_placement(form: v3::Placement, instance: &Instance, most: usize) -> Result<Placement, String> {
    let v3::Placement { marks, ruled_out, floor } = form;
    let placement = Placement { marks, ruled_out, floor };
    if placement.fits(instance.size, most) { Ok(placement) } else { Err(MISFIT.to_owned()) }
}
