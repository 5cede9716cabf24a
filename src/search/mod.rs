//! The search: a problem and options go in, an outcome comes out. `docs/search.md` explains it.

pub mod constructions;
pub mod control;
pub mod frontier;
pub mod line;
pub mod run;

use line::engines;
use line::space::slice;

/// Choices that the search makes by itself. Only tests change them, to reach each path on its own.
#[derive(Clone, Copy, Debug)]
pub struct Tuning {
    /// Used wherever it applies, and without the help of first rulers.
    pub method: Option<engines::Method>,
    /// The widest vectors to use, of those that the processor has.
    pub vector_bits: u32,
    pub sparse: bool,
    pub least_words: i64,
    pub batch: engines::BatchLimits,
    pub slice: u64,
}

impl Default for Tuning {
    fn default() -> Self {
        Self {
            method: None,
            vector_bits: 512,
            sparse: false,
            least_words: 2,
            batch: engines::BatchLimits::USUAL,
            slice: slice::SLICE_STEPS,
        }
    }
}
