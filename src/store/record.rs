//! The subproblems of a search on a line, to and from their stored forms.

use super::v3::line as v3;
use crate::search::ears::record::{EarGraph, EarPath};
use crate::search::line::problem::subproblem::{Placement, Subproblem, Symmetry};

pub fn store(record: &Subproblem) -> v3::Record {
    let stored = |symmetry| match symmetry {
        Symmetry::None => v3::Symmetry::None,
        Symmetry::Mirror => v3::Symmetry::Mirror,
    };
    match record.clone() {
        Subproblem::Marks(Placement { symmetry, marks, ruled_out }) => {
            v3::Record::Marks { symmetry: stored(symmetry), marks, ruled_out }
        }
        Subproblem::Ears(EarGraph { blocks, from }) => {
            v3::Record::Ears { blocks: store_blocks(blocks), from }
        }
    }
}

pub fn load(form: v3::Record) -> Subproblem {
    let loaded = |symmetry| match symmetry {
        v3::Symmetry::None => Symmetry::None,
        v3::Symmetry::Mirror => Symmetry::Mirror,
    };
    match form {
        v3::Record::Marks { symmetry, marks, ruled_out } => {
            Subproblem::Marks(Placement { symmetry: loaded(symmetry), marks, ruled_out })
        }
        v3::Record::Ears { blocks, from } => Subproblem::Ears(EarGraph { blocks: load_blocks(blocks), from }),
    }
}

pub fn store_blocks(blocks: Vec<Vec<EarPath>>) -> Vec<Vec<v3::Path>> {
    let path = |EarPath { from, steps }| v3::Path { from, steps };
    blocks.into_iter().map(|paths| paths.into_iter().map(path).collect()).collect()
}

pub fn load_blocks(blocks: Vec<Vec<v3::Path>>) -> Vec<Vec<EarPath>> {
    let path = |v3::Path { from, steps }| EarPath { from, steps };
    blocks.into_iter().map(|paths| paths.into_iter().map(path).collect()).collect()
}
