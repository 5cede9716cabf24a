//! What remains of an ear search, in the problem's own terms.

/// The rulers whose graph peels down to these blocks, by a last ear whose key is `from` or a later one.
/// That key is a hint: without it, the record only stands for more rulers.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct EarGraph {
    pub blocks: Vec<Vec<EarPath>>,
    pub from: Vec<i64>,
}

/// Signed lengths in a row from a branch point, in any order. They are listed longest first.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct EarPath {
    pub from: i64,
    pub steps: Vec<i64>,
}

/// An ear adds a path of its own, and may split a path at each of its ends.
const MAX_PATHS_PER_EAR: usize = 3;

impl EarGraph {
    /// About its cycles.
    pub fn depth(&self) -> usize {
        self.blocks.iter().map(|paths| 1 + paths.len() / MAX_PATHS_PER_EAR).sum()
    }
}
