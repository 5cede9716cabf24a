//! The rules that cut the search.

use crate::search::tolerant::tally;

#[derive(Clone, Copy, Debug)]
pub enum Rule {
    /// Peeling would take a mark of greater priority.
    Priority,
    /// No finished shape peels down to this one.
    Lookahead,
    /// No two edges of the next mark could agree on its place.
    Mates,
    /// An edge missed the place of its mark.
    Place,
    /// A mark lay on the side that the other side stands for.
    Side,
    /// Peeling would take a rival with a lesser set of intervals.
    Rival,
    /// No pair of a finished graph could serve an interval outside the family.
    Others,
    /// A finished graph had positions on the coarse grid alone.
    FineGrid,
}

const RULES: usize = Rule::FineGrid as usize + 1;

pub type Tally = tally::Tally<RULES>;

impl From<Rule> for usize {
    #[inline(always)]
    fn from(rule: Rule) -> Self {
        rule as Self
    }
}
