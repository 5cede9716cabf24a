//! Weighted least squares: each matched pair is a spring, and the marks go to where the springs balance.

use super::layout::{Layout, Rules};
use super::targets::Target;

/// A weak spring holds each mark where it is, so that a loose group stays put. This is its share of the others.
const INERTIA: f64 = 1e-9;
/// The stiffness for a mark without pairs, and that for a pinned one.
const SLACK: f64 = 1e-40;
const RIGID: f64 = 1e40;

const PRODUCTS_PER_STEP: usize = 8;

/// Holds only buffers.
#[derive(Default)]
pub struct Springs {
    /// The stiffness between each mark and each later one, row by row.
    between: Vec<f64>,
    /// The stiffness that holds each mark in place.
    held: Vec<f64>,
    /// The force on each mark, and at the end its shift.
    forces: Vec<f64>,
}

impl Springs {
    /// Moves the marks, which may lose their order. Returns the steps.
    pub fn balance(&mut self, layout: &mut Layout, targets: &[Target], rules: &Rules) -> usize {
        let marks = layout.positions.len();
        self.attach(layout, targets, rules);
        let products = self.eliminate(marks);
        for mark in (0..marks).rev() {
            let mut force = self.forces[mark];
            for later in mark + 1..marks {
                force += self.between[mark * marks + later] * self.forces[later];
            }
            self.forces[mark] = if self.held[mark] >= RIGID { 0.0 } else { force / self.held[mark] };
            layout.positions[mark] += self.forces[mark];
        }
        products / PRODUCTS_PER_STEP + marks * marks / 2 + targets.len()
    }

    fn attach(&mut self, layout: &Layout, targets: &[Target], rules: &Rules) {
        let marks = layout.positions.len();
        self.between.clear();
        self.between.resize(marks * marks, 0.0);
        self.forces.clear();
        self.forces.resize(marks, 0.0);
        self.held.clear();
        for mark in 0..marks {
            self.held.push(if rules.is_pinned(&layout.positions, mark) { RIGID } else { SLACK });
        }
        for (target, pair) in targets.iter().zip(&layout.pairs) {
            let Some(pair) = *pair else { continue };
            let left = usize::from(pair.left);
            let right = usize::from(pair.right);
            let stiffness = target.inverse_radius * target.inverse_radius;
            let force = stiffness * (target.centre - layout.distance(pair));
            self.between[left * marks + right] += stiffness;
            self.held[left] += INERTIA * stiffness;
            self.held[right] += INERTIA * stiffness;
            self.forces[left] -= force;
            self.forces[right] += force;
        }
    }

    /// Gauss's method: each mark in turn hands its springs on to the later ones, and `held` becomes its whole
    /// stiffness. No stiffness is ever subtracted, so none cancels. Returns the number of products.
    fn eliminate(&mut self, marks: usize) -> usize {
        let mut products = 0;
        for mark in 0..marks {
            let (row, later_rows) = self.between[mark * marks..].split_at_mut(marks);
            let whole = self.held[mark] + row[mark + 1..].iter().sum::<f64>();
            let inverse = 1.0 / whole;
            for (later, later_row) in (mark + 1..marks).zip(later_rows.chunks_exact_mut(marks)) {
                if row[later] == 0.0 {
                    continue;
                }
                let share = row[later] * inverse;
                for (stiffness, handed) in later_row[later + 1..].iter_mut().zip(&row[later + 1..]) {
                    *stiffness += share * handed;
                }
                self.held[later] += share * self.held[mark];
                self.forces[later] += share * self.forces[mark];
                products += marks - later;
            }
            self.held[mark] = whole;
        }
        products
    }
}
