//! The subproblems of a search on a line, to and from their stored forms.

use super::v2::line as v2;
use crate::search::line::problem::subproblem::{EarGraph, EarPath, Placement, Subproblem, Symmetry};

pub fn store(record: &Subproblem) -> v2::Record {
    let stored = |symmetry| match symmetry {
        Symmetry::None => v2::Symmetry::None,
        Symmetry::Mirror => v2::Symmetry::Mirror,
    };
    match record.clone() {
        Subproblem::Marks(Placement { symmetry, marks, ruled_out }) => {
            v2::Record::Marks { symmetry: stored(symmetry), marks, ruled_out }
        }
        Subproblem::Ears(EarGraph { blocks, from }) => {
            let block = |paths: Vec<EarPath>| {
                paths.into_iter().map(|EarPath { from, steps }| v2::Path { from, steps }).collect()
            };
            v2::Record::Ears { blocks: blocks.into_iter().map(block).collect(), from }
        }
    }
}

pub fn load(form: v2::Record) -> Subproblem {
    let loaded = |symmetry| match symmetry {
        v2::Symmetry::None => Symmetry::None,
        v2::Symmetry::Mirror => Symmetry::Mirror,
    };
    match form {
        v2::Record::Marks { symmetry, marks, ruled_out } => {
            Subproblem::Marks(Placement { symmetry: loaded(symmetry), marks, ruled_out })
        }
        v2::Record::Ears { blocks, from } => {
            let block = |paths: Vec<v2::Path>| {
                paths.into_iter().map(|v2::Path { from, steps }| EarPath { from, steps }).collect()
            };
            Subproblem::Ears(EarGraph { blocks: blocks.into_iter().map(block).collect(), from })
        }
    }
}
