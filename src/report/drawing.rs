//! A ruler drawn with characters.

use super::figure::Figure;

const MAX_COLUMNS_PER_STEP: u64 = 4;

/// The ruler to scale, over the labels that fit; `None` if two marks would share a column.
pub fn draw(figure: &Figure, columns: usize) -> Option<String> {
    let first = figure.marks[0];
    let length = figure.length();
    let last = first + length;
    let last_label = figure.label(last);
    let room = columns.checked_sub(last_label.len() + 1)? as u64;
    let width = if length <= room { length * (room / length).min(MAX_COLUMNS_PER_STEP) } else { room };

    let mut bar = String::new();
    let mut labels = String::new();
    for &mark in &figure.marks {
        let column = nearest_column(mark - first, length, width);
        if column < bar.len() {
            return None;
        }
        bar += &"-".repeat(column - bar.len());
        bar.push('|');
        let label = figure.label(mark);
        let clears_previous = labels.is_empty() || labels.len() < column;
        let clears_last = mark == last || column + label.len() < width as usize;
        if clears_previous && clears_last {
            labels = format!("{labels:column$}{label}");
        }
    }
    Some(format!("{bar}\n{labels}\n"))
}

/// Where `position` lies when `length` is drawn `width` columns wide.
fn nearest_column(position: u64, length: u64, width: u64) -> usize {
    let half_columns = 2 * u128::from(position) * u128::from(width) / u128::from(length);
    half_columns.div_ceil(2) as usize
}
