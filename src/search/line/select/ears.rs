//! When the ear search is worth a bid, and where it then looks for ears.

use super::thresholds::{
    CROWDING_PER_TRIANGLE, EARS_CROWDING, EARS_FIRST_CROWDING, ENTRIES_PER_POSITION, LISTING_INVESTMENTS,
    LONGEST_PER_CYCLE, MAX_FIRST_EARS_INVESTMENT, QUICK_STEPS,
};
use crate::search::ears::sums::cache::Source;
use crate::search::ears::sums::listing;
use crate::search::line::engines::ears;
use crate::search::line::problem::instance::Instance;
use crate::search::modulus::Modulus;

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Role {
    /// It makes no bid.
    Absent,
    /// It bids like the other engines.
    Rival,
    /// It bids, and gets the first try as well.
    Favourite,
}

/// The *crowding* of n lengths up to L is n³/L, about four times the triangles that random ones have.
pub fn role(instance: &Instance) -> Role {
    let expected_crowding = (instance.lengths.len() as f64).powi(3) / instance.longest() as f64;
    if expected_crowding > EARS_CROWDING {
        return Role::Absent;
    }
    // The distances of a hidden ruler have many triangles, however large they are.
    let counted_crowding = CROWDING_PER_TRIANGLE * triangles(instance) as f64;
    match expected_crowding.max(counted_crowding) {
        ..=EARS_FIRST_CROWDING => Role::Favourite,
        ..=EARS_CROWDING => Role::Rival,
        _ => Role::Absent,
    }
}

/// The pairs of lengths whose sum is a length too.
fn triangles(instance: &Instance) -> usize {
    let mut count = 0;
    for (index, long) in instance.lengths.iter().enumerate() {
        for short in &instance.lengths[..index] {
            if instance.index_of(long + short).is_some() {
                count += 1;
            }
        }
    }
    count
}

/// The steps that listing all cycles would take, if the list would beat tables of sums.
fn listing_cost(instance: &Instance) -> Option<u64> {
    let lengths = ears::edge_lengths(instance);
    let is_short =
        listing::expected_cycles(&lengths, Modulus::NONE) * LONGEST_PER_CYCLE <= instance.longest() as f64;
    if is_short { listing::listing_cost(&lengths, Modulus::NONE) } else { None }
}

/// What the first round of a preparation invests, once earlier stages have invested so much. Where cycles are few
/// enough for a list, larger tables of sums would only be thrown away.
pub fn first_investment(instance: &Instance, earlier: u64) -> u64 {
    if listing_cost(instance).is_some() {
        return QUICK_STEPS;
    }
    earlier.clamp(QUICK_STEPS, MAX_FIRST_EARS_INVESTMENT)
}

/// The best source that this investment pays for.
pub fn source(instance: &Instance, invested: u64) -> Source {
    match listing_cost(instance) {
        Some(cost) if cost <= LISTING_INVESTMENTS * invested => Source::Cycles,
        _ => Source::sums_for(invested, ENTRIES_PER_POSITION * instance.longest().unsigned_abs()),
    }
}
