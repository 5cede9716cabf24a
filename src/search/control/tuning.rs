//! Choices that the search makes by itself. Only tests change them, to reach each path on its own.

/// A step takes three to ten nanoseconds, by engine and processor. This makes a slice of some milliseconds.
pub const SLICE_STEPS: u64 = 300_000;

#[derive(Clone, Copy, Debug)]
pub struct Tuning {
    /// The name of an engine to use wherever it applies, and without the help of first rulers.
    pub engine: Option<&'static str>,
    /// The widest vectors to use, of those that the processor has.
    pub vector_bits: u32,
    /// Keep gains in a hash table, however small the values.
    pub sparse: bool,
    /// The fewest words in a bit set.
    pub least_words: i64,
    /// Search in batches only the subtrees with at most this many marks left.
    pub batch_marks: Option<usize>,
    /// The entries in the tables of the ear search, where `engine` names it. Without any it lists the cycles.
    pub ear_sums: Option<u64>,
    /// In place of the number that the machine has.
    pub cores: Option<usize>,
    pub slice: u64,
}

impl Default for Tuning {
    fn default() -> Self {
        Self {
            engine: None,
            vector_bits: 512,
            sparse: false,
            least_words: 2,
            batch_marks: None,
            ear_sums: Some(20_000),
            cores: None,
            slice: SLICE_STEPS,
        }
    }
}
