//! The rules that cut the search.

use crate::search::tolerant::tally;

#[derive(Clone, Copy, Debug)]
pub enum Rule {
    /// A hole cut the range of a pair.
    Hole,
    /// The least gap did.
    Gap,
    /// A window had too few pairs.
    Shortage,
    /// The further marks could not make up for what the windows lacked.
    Deficit,
    /// A window with no pair to spare clipped one.
    Clip,
    /// The greatest matching left too many intervals unserved.
    Matching,
    /// A pair that every such matching uses was clipped.
    Busy,
    /// A place for a further mark could not gain enough.
    Lookahead,
    /// Too few choices were left for a window.
    Choices,
    /// A refuted choice took its mirror image with it.
    Mirror,
    /// The centre failed only because intervals nest.
    Nesting,
    /// The centre failed only an interval that the family skips.
    Skipped,
    /// The centre failed only because two marks were too close.
    Crowding,
    /// No mark could lie at a kept position.
    Kept,
    /// All rulers were close to a listed one.
    Listed,
}

const RULES: usize = Rule::Listed as usize + 1;

pub type Tally = tally::Tally<RULES>;

impl From<Rule> for usize {
    #[inline(always)]
    fn from(rule: Rule) -> Self {
        rule as Self
    }
}
