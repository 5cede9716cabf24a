//! For rulers that are too large to anneal well: drops a few weak marks, and completes the rest with care.

use fastrand::Rng;

use super::first::greedy::{Choice, Greedy};
use crate::search::meter::Meter;
use crate::search::tolerant::instance::{Instance, Witnessed};

const MAX_DROPPED: u32 = 8;
/// The marks are ranked by the intervals that they serve, plus a random number up to this.
const RANK_NOISE: u32 = 2;
const MAX_STEPS: u64 = 1_200_000;

/// One try for a ruler with fewer marks.
pub fn rebuild(instance: &Instance, ruler: &Witnessed, seed: u64, meter: &mut Meter) -> Option<Witnessed> {
    let mut random = Rng::with_seed(seed);
    let mut ranks: Vec<u32> = ruler.marks.iter().map(|_| random.u32(..=RANK_NOISE)).collect();
    for &(left, right) in &ruler.pairs {
        ranks[left] += 1;
        ranks[right] += 1;
    }
    let mut order: Vec<usize> = (0..ruler.marks.len()).collect();
    order.sort_by_cached_key(|&mark| (ranks[mark], random.u32(..)));
    let dropped = random.u32(2..=MAX_DROPPED) as usize;
    let rest: Vec<i64> = order.into_iter().skip(dropped).map(|mark| ruler.marks[mark]).collect();
    let mut own_meter = Meter::new(MAX_STEPS);
    let greedy = Greedy::new(instance, Choice::Careful, &mut random, &mut own_meter);
    let rebuilt = greedy.complete(&rest, ruler.marks.len());
    meter.work += own_meter.work;
    rebuilt
}
