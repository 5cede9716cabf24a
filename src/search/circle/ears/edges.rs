//! A problem on a circle as the edges of a graph.

use crate::search::circle::instance::Instance;
use crate::search::modulus::Modulus;

/// Above this many triangles for each arc, growth has enough to go by and ears too many to try.
const TRIANGLES_PER_ARC: f64 = 0.4;
const SIDES: f64 = 3.0;

pub struct Edges {
    pub size: i64,
    /// Distinct and ascending, and none above half the size.
    pub arcs: Vec<i64>,
}

impl Edges {
    /// Each arc is one edge, so none can need two pairs. Two kept marks are one more edge, since any ruler that has
    /// their distance can turn onto them. With three kept marks, no such edges suffice.
    pub fn of(instance: &Instance) -> Option<Self> {
        if instance.pairs.iter().any(|&pairs| pairs > 1) {
            return None;
        }
        let mut arcs = instance.arcs[instance.numbers()].to_vec();
        match instance.pinned[..] {
            [_] => {}
            [first, second] => arcs.push(Modulus::of(instance.size).wrap(second - first).abs()),
            _ => return None,
        }
        arcs.sort_unstable();
        arcs.dedup();
        Some(Self { size: instance.size, arcs })
    }

    #[inline(always)]
    pub fn modulus(&self) -> Modulus {
        Modulus::of(self.size)
    }

    /// Whether they have so few coincidences that ears are faster than growth.
    pub fn are_sparse(&self) -> bool {
        // A triangle counts once for each pair of its sides.
        let mut closed_pairs = 0;
        for (index, long) in self.arcs.iter().enumerate() {
            for short in &self.arcs[..index] {
                for third in [long - short, self.modulus().wrap(long + short).abs()] {
                    closed_pairs += usize::from(self.arcs.binary_search(&third).is_ok());
                }
            }
        }
        closed_pairs as f64 / SIDES <= TRIANGLES_PER_ARC * self.arcs.len() as f64
    }

    /// The distinct positions of marks in any turn of the circle, ascending.
    pub fn positions(&self, marks: &[i64]) -> Vec<i64> {
        let mut positions: Vec<i64> = marks.iter().map(|mark| mark.rem_euclid(self.size)).collect();
        positions.sort_unstable();
        positions.dedup();
        positions
    }
}
