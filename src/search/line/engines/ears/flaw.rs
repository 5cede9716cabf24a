//! Wrong variants of the rules. Tests switch each on, to show that they would notice it.

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Flaw {
    /// An ear must be larger than every other class.
    NoTies,
    /// Among the largest classes, peeling takes the one that merges the least.
    LeastMerge,
    /// The lookahead allows one path too few.
    FewerPaths,
    /// It takes the two paths beside a longest one to be shorter than the ear before.
    ShorterMerge,
    /// It forgets the branch points without a longest path.
    NoShortBranches,
    /// It takes the start of a lone cycle for a branch point.
    LoopHasBranch,
    /// An ear must be longer than every path.
    LongerThanPaths,
    /// No spot lies at the very limit from a branch point.
    NarrowWindow,
    /// An ear never has both ends on one path.
    NoChordWithinPath,
    /// A theta graph takes no chord that is its own mirror image.
    NoCentralChord,
    /// No block is mirrored when a ring joins it to another.
    NoMirroredBlock,
    /// A ring enters each block at the first end of its chord.
    OneWayRound,
    /// A listed cycle may end within one path only.
    OnePartialPath,
    /// A block's lowest mark is a branch point.
    FixedWindow,
}

#[cfg(feature = "internals")]
thread_local! {
    pub static ACTIVE: std::cell::Cell<Option<Flaw>> = const { std::cell::Cell::new(None) };
}

impl Flaw {
    #[cfg(feature = "internals")]
    pub const ALL: [Self; 14] = [
        Self::NoTies,
        Self::LeastMerge,
        Self::FewerPaths,
        Self::ShorterMerge,
        Self::NoShortBranches,
        Self::LoopHasBranch,
        Self::LongerThanPaths,
        Self::NarrowWindow,
        Self::NoChordWithinPath,
        Self::NoCentralChord,
        Self::NoMirroredBlock,
        Self::OneWayRound,
        Self::OnePartialPath,
        Self::FixedWindow,
    ];

    #[cfg(feature = "internals")]
    pub fn is_on(self) -> bool {
        ACTIVE.get() == Some(self)
    }

    #[cfg(not(feature = "internals"))]
    pub const fn is_on(self) -> bool {
        false
    }
}
