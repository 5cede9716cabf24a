//! All that the annealing needs to go on from where it stopped.

use super::targets::essential;
use crate::search::tolerant::instance::Instance;

/// The most marks in a layout.
pub const MAX_MARKS: usize = 150;
/// No position gets near this.
const MAX_POSITION: f64 = 1e18;

/// A *round* anneals layouts of one size. It goes through these phases.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Phase {
    #[default]
    Starting,
    /// Adds marks, up to the round's number.
    Building,
    Moving {
        moves_left: u64,
    },
    /// Adds marks to the round's best layout, until it is a ruler.
    Finishing,
}

#[derive(Clone, Debug, Default, PartialEq)]
pub struct Annealing {
    pub seed: u64,
    pub rounds: u64,
    pub phase: Phase,
    /// The number of marks in this round.
    pub marks: usize,
    pub positions: Vec<f64>,
    /// For each target, or empty before the first round.
    pub weights: Vec<f32>,
    /// The best layout of this round, and its score without weights.
    pub top_positions: Vec<f64>,
    pub top_score: f32,
    /// The best such score in this round of a layout that could not be repaired.
    pub tried_score: f32,
    /// For each number of marks, the best such score of any round.
    pub records: Vec<f32>,
    /// The size of the last ruler from which a round started.
    pub thinned_marks: usize,
}

impl Annealing {
    /// Whether it is safe to go on from this state, which may come from a damaged file.
    pub fn fits(&self, instance: &Instance) -> bool {
        let is_layout = |positions: &[f64]| {
            positions.first() == Some(&0.0)
                && positions.len() <= MAX_MARKS
                && positions.is_sorted()
                && positions[positions.len() - 1] <= MAX_POSITION
        };
        let has_weights = self.weights.len() == essential(&instance.tolerances).len()
            && self.weights.iter().all(|&weight| 0.0 < weight && weight <= self.weights.len() as f32);
        let is_in_round = has_weights
            && (1..=MAX_MARKS).contains(&self.marks)
            && is_layout(&self.positions)
            && is_layout(&self.top_positions);
        self.phase == Phase::Starting || is_in_round
    }
}
