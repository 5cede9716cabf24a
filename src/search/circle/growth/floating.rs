//! Whether the marks to come may *float*: have no gain, and measure the open arcs among themselves.
//!
//! Such a group can be turned as a whole. Call a turn a *hit* if it puts one of its marks on a placed one. A hit
//! saves a mark, so in a ruler with the fewest marks every hit must lose a pair: it must put a pair of the group on
//! a placed pair of the same arc. That arc is then *half met*: it has a pair and needs another.

use super::needs::Needs;
use crate::search::circle::instance::Instance;
use crate::search::meter::Meter;

/// The search for a closed walk gives up after so many sums, and assumes that there is one.
const MAX_SUMS: usize = 2_000;

pub fn may_float(needs: &Needs, meter: &mut Meter) -> bool {
    let instance = needs.question.instance;
    if needs.gain_needed(needs.marks_left()) > 0 {
        return false;
    }
    meter.spend(instance.arcs.len());
    let mut half_met = Vec::new();
    let mut losing_turns = 0;
    for number in instance.numbers() {
        let arc = instance.arcs[number];
        let open = u64::from(needs.open[number]);
        let met = u64::from(needs.question.wanted[number]) - open;
        if open > 0 && met > 0 {
            half_met.push(arc);
            // One turn puts a given pair on another, or two if the pairs are diameters.
            losing_turns += open * met * if instance.is_half(arc) { 2 } else { 1 };
        }
    }
    // One mark of the group alone has a hit for each placed mark.
    losing_turns >= needs.marks.len() as u64 && may_close_walk(instance, &half_met, losing_turns, meter)
}

/// Whether at most `steps` of these ascending arcs, with repeats, may sum to whole turns.
///
/// A hit that loses a pair of some arc is followed by another hit, that arc further on. If every hit loses a pair,
/// this walk never ends, so it closes within as many steps as there are such hits.
fn may_close_walk(instance: &Instance, arcs: &[i64], steps: u64, meter: &mut Meter) -> bool {
    let longest = arcs.last().map_or(0, |&arc| arc as u64);
    if longest.saturating_mul(steps) < instance.size as u64 {
        return false;
    }
    // Each sum comes with the number of its arcs.
    let mut sums = vec![(0, 0)];
    for &arc in arcs {
        let mut index = 0;
        while let Some(&(sum, taken)) = sums.get(index) {
            index += 1;
            meter.spend(1);
            if taken == steps {
                continue;
            }
            let longer = instance.wrap(sum + arc);
            if longer == 0 || sums.len() == MAX_SUMS {
                return true;
            }
            sums.push((longer, taken + 1));
        }
    }
    false
}
