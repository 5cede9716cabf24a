//! When the ear search is worth a bid, and where it then looks for ears.

use super::thresholds::{EARS_CROWDING, EARS_FIRST_CROWDING, LISTING_INVESTMENTS, LONGEST_PER_CYCLE};
use crate::search::line::engines::ears::{self, Source};
use crate::search::line::problem::instance::Instance;

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Role {
    Absent,
    Rival,
    Favourite,
}

pub fn role(instance: &Instance) -> Role {
    let lengths = &instance.lengths;
    let expected = (lengths.len() as f64).powi(3) / instance.longest() as f64;
    if expected > EARS_CROWDING {
        return Role::Absent;
    }
    // The distances of a hidden ruler have many triangles, however large they are. Only half of the count is
    // taken at its word, since it scatters.
    let sums = lengths
        .iter()
        .enumerate()
        .flat_map(|(index, long)| lengths[..index].iter().map(move |short| long + short));
    let triangles = sums.filter(|&sum| instance.index_of(sum).is_some()).count();
    match expected.max(2.0 * triangles as f64) {
        ..=EARS_FIRST_CROWDING => Role::Favourite,
        ..=EARS_CROWDING => Role::Rival,
        _ => Role::Absent,
    }
}

/// The steps that listing all cycles would take, if the list would beat tables of sums.
fn listing_cost(instance: &Instance) -> Option<u64> {
    let is_short = ears::expected_cycles(&instance.lengths) * LONGEST_PER_CYCLE <= instance.longest() as f64;
    ears::listing_cost(&instance.lengths).filter(|_| is_short)
}

/// The best source that this investment pays for.
pub fn source(instance: &Instance, invested: u64) -> Source {
    match listing_cost(instance) {
        Some(cost) if cost <= LISTING_INVESTMENTS * invested => Source::Cycles,
        _ => Source::sums_for(invested),
    }
}
