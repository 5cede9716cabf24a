//! Which marks get a label, and where.

use super::canvas::{CENTRED, Canvas, DIGIT, FAINT};
use crate::report::figure::Figure;

pub const MAX_LABELS: usize = 64;
/// The room that a label needs when it is turned on its side.
pub const TURNED_PITCH: f64 = 14.0;
/// Between two upright labels, and between a label and the edge of the page.
pub const SPACE: f64 = 8.0;
/// The width of the line from a label to its mark.
pub const LEADER_WIDTH: f64 = 0.7;
/// Between a label and that line.
pub const LEADER_GAP: f64 = 4.0;

/// The labels of a row are turned if upright they would fill more than this share of the page.
const MAX_UPRIGHT_SHARE: f64 = 0.8;
const ABOVE_ROW: f64 = 22.0;
const UPRIGHT_HEIGHT: f64 = 12.0;
/// From the row down to the marks. Crowded labels lie farther aside, so their lines need more.
const BELOW_UPRIGHT_ROW: f64 = 22.0;
const BELOW_TURNED_ROW: f64 = 44.0;

/// At most `most` of the items, evenly spaced, with both ends.
pub fn sample<T: Copy>(items: &[T], most: usize) -> Vec<T> {
    if items.len() <= most {
        return items.to_vec();
    }
    (0..most).map(|index| items[index * (items.len() - 1) / (most - 1)]).collect()
}

pub fn widest(figure: &Figure, marks: &[u64]) -> f64 {
    let digits = marks.iter().map(|&mark| figure.label(mark).len()).max().unwrap_or(1);
    DIGIT * digits as f64
}

/// Neighbouring labels that would collide, and so are set side by side around their mean.
struct Group {
    sum: f64,
    count: usize,
}

/// Moves ascending positions apart to `pitch`, as little as staying from `first` to `last` allows.
pub fn spread(positions: &[f64], pitch: f64, first: f64, last: f64) -> Vec<f64> {
    let start = |group: &Group| {
        let extent = pitch * (group.count - 1) as f64;
        let centred = group.sum / group.count as f64 - extent / 2.0;
        centred.min(last - extent).max(first)
    };
    let end = |group: &Group| start(group) + pitch * group.count as f64;
    let mut groups: Vec<Group> = Vec::new();
    for &position in positions {
        let mut group = Group { sum: position, count: 1 };
        while let Some(before) = groups.pop_if(|before| end(before) > start(&group)) {
            group.sum += before.sum;
            group.count += before.count;
        }
        groups.push(group);
    }
    let mut moved = Vec::new();
    for group in &groups {
        moved.extend((0..group.count).map(|index| start(group) + pitch * index as f64));
    }
    moved
}

/// The marks that have a label in a row across the page.
pub fn in_row(canvas: &Canvas, figure: &Figure) -> Vec<u64> {
    let room = (canvas.width - 2.0 * SPACE) / TURNED_PITCH;
    sample(&figure.marks, MAX_LABELS.min(room as usize))
}

/// A row with the positions of as many marks as fit, and a line from each down to its mark.
pub fn draw_row(canvas: &mut Canvas, figure: &Figure, x: &dyn Fn(u64) -> f64) {
    let labelled = in_row(canvas, figure);
    let width = widest(figure, &labelled);
    let is_upright = (width + SPACE) * labelled.len() as f64 <= MAX_UPRIGHT_SHARE * canvas.width;
    let pitch = if is_upright { width + SPACE } else { TURNED_PITCH };
    let height = if is_upright { UPRIGHT_HEIGHT } else { width };
    let baseline = canvas.y + ABOVE_ROW + height;
    canvas.y = baseline + if is_upright { BELOW_UPRIGHT_ROW } else { BELOW_TURNED_ROW };

    let wanted: Vec<f64> = labelled.iter().map(|&mark| x(mark)).collect();
    let margin = pitch / 2.0 + SPACE;
    let positions = spread(&wanted, pitch, margin, canvas.width - margin);
    for (&mark, at) in labelled.iter().zip(positions) {
        if is_upright {
            canvas.text((at, baseline), CENTRED, figure.label(mark));
        } else {
            canvas.turned_text((at, baseline), -90.0, "", figure.label(mark));
        }
        canvas.line((at, baseline + LEADER_GAP), (x(mark), canvas.y), FAINT, LEADER_WIDTH);
    }
}
