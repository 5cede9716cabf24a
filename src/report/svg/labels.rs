//! Which marks get a label, and where.

use super::canvas::{CENTRED, Canvas, DIGIT, FAINT};
use crate::report::figure::Figure;

pub const MAX_LABELS: usize = 64;
/// The room that a label needs when it is turned on its side.
pub const TURNED_PITCH: f64 = 14.0;

/// At most `most` of the items, evenly spaced, with both ends.
pub fn sample<T: Copy>(items: &[T], most: usize) -> Vec<T> {
    if items.len() <= most {
        return items.to_vec();
    }
    (0..most).map(|index| items[index * (items.len() - 1) / (most - 1)]).collect()
}

pub fn widest(figure: &Figure, marks: &[u64]) -> f64 {
    DIGIT * marks.iter().map(|&mark| figure.position(mark).to_string().len()).max().unwrap_or(1) as f64
}

/// Moves ascending positions apart to `pitch`, as little as staying from `first` to `last` allows.
pub fn dodge(positions: &[f64], pitch: f64, (first, last): (f64, f64)) -> Vec<f64> {
    // Pool neighbours that collide into runs, each centred on its members.
    let mut runs: Vec<(f64, usize)> = Vec::new();
    let start = |&(sum, count): &(f64, usize)| {
        let extent = pitch * (count - 1) as f64;
        (sum / count as f64 - extent / 2.0).min(last - extent).max(first)
    };
    for &position in positions {
        let mut run = (position, 1);
        while let Some(before) = runs.pop_if(|before| start(before) + pitch * before.1 as f64 > start(&run)) {
            run = (before.0 + run.0, before.1 + run.1);
        }
        runs.push(run);
    }
    runs.iter().flat_map(|run| (0..run.1).map(move |index| start(run) + pitch * index as f64)).collect()
}

/// A row with the positions of up to `most` marks, and a line from each down to its mark.
pub fn draw_row(canvas: &mut Canvas, figure: &Figure, most: usize, x: &dyn Fn(u64) -> f64) {
    let labelled = sample(&figure.marks, most);
    let width = widest(figure, &labelled);
    let is_upright = (width + 8.0) * labelled.len() as f64 <= 0.8 * canvas.width;
    let pitch = if is_upright { width + 8.0 } else { TURNED_PITCH };
    let baseline = canvas.y + 22.0 + if is_upright { 12.0 } else { width };
    canvas.y = baseline + if is_upright { 22.0 } else { 44.0 };
    let (positions, margin) = (Vec::from_iter(labelled.iter().map(|&mark| x(mark))), pitch / 2.0 + 8.0);
    for (&mark, at) in labelled.iter().zip(dodge(&positions, pitch, (margin, canvas.width - margin))) {
        if is_upright {
            canvas.text((at, baseline), CENTRED, figure.position(mark));
        } else {
            canvas.turned_text((at, baseline), -90.0, "", figure.position(mark));
        }
        canvas.line((at, baseline + 4.0), (x(mark), canvas.y), FAINT, 0.7);
    }
}
