//! Good rulers for arcs with few coincidences, from the line's beam search with its sums taken modulo the circle.

use super::edges::Edges;
use crate::model::problem::Problem;
use crate::model::rules::Rules;
use crate::search::circle::heuristics::Round;
use crate::search::circle::images::least_image;
use crate::search::circle::instance::Instance;
use crate::search::line::heuristics::beam::{Beam, MAX_SLOTS};
use crate::search::line::problem::instance::{Instance as LineInstance, UNLIMITED};

/// The beam gets so many steps for each of the other heuristics'.
const SHARE: u64 = 3;
const LEAST_PIECE_STEPS: u64 = 20_000;
const MOST_PIECE_STEPS: u64 = 500_000;

/// A piece of the beam's search for a ruler with fewer marks than `to_beat`. `None` unless the beam applies and is
/// behind its share of the heuristics' `steps`.
pub fn round(beam: &mut Beam, instance: &Instance, to_beat: usize, steps: u64) -> Option<Round> {
    let work = beam.work();
    let due = (SHARE * steps.saturating_sub(work)).saturating_sub(work);
    if due < LEAST_PIECE_STEPS || instance.numbers().len() as u64 > MAX_SLOTS {
        return None;
    }
    let edges = Edges::of(instance)?;
    let lengths = edges.arcs.iter().map(|arc| arc.unsigned_abs());
    let line = LineInstance::with_unit(&Problem::with_rules(lengths, &Rules::new().longer(true)).ok()?, 1);
    if !Beam::applies(&line) {
        return None;
    }
    beam.modulus = edges.modulus();
    let partial = beam.advance(&line, UNLIMITED, to_beat - 1, due.min(MOST_PIECE_STEPS));
    let mut ruler = partial.map(|marks| finished(&edges, marks));
    if !instance.turns_freely() {
        ruler = ruler.map(|marks| least_image(instance, &marks));
    }
    Some(Round { ruler, steps: beam.work() - work })
}

/// With a further mark for each arc that these reduced marks do not measure.
fn finished(edges: &Edges, marks: Vec<i64>) -> Vec<i64> {
    let modulus = edges.modulus();
    let mut ruler = marks.clone();
    for &arc in &edges.arcs {
        if !marks.iter().any(|mark| marks.binary_search(&modulus.wrap(mark + arc)).is_ok()) {
            ruler.push(marks[0] + arc);
        }
    }
    edges.positions(&ruler)
}
