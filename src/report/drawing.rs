//! A ruler drawn with characters.

use super::figure::Figure;

const MAX_COLUMNS_PER_STEP: u64 = 4;

/// The ruler to scale, over the labels that fit; `None` if two marks would share a column.
pub fn draw(figure: &Figure, columns: usize) -> Option<String> {
    let (first, length) = (figure.marks[0], figure.length());
    let last_label = figure.position(first + length).to_string();
    let room = columns.checked_sub(last_label.len() + 1)? as u64;
    let width = if length <= room { length * (room / length).min(MAX_COLUMNS_PER_STEP) } else { room };
    let column = |mark: u64| {
        ((u128::from(mark - first) * u128::from(width) * 2 / u128::from(length)).div_ceil(2)) as usize
    };

    let (mut bar, mut labels) = (String::new(), String::new());
    for &mark in &figure.marks {
        let (at, label) = (column(mark), figure.position(mark).to_string());
        bar += &"-".repeat(at.checked_sub(bar.len())?);
        bar.push('|');
        let clears_last = mark == first + length || at + label.len() < width as usize;
        if (labels.is_empty() || labels.len() < at) && clears_last {
            labels = format!("{labels:at$}{label}");
        }
    }
    Some(format!("{bar}\n{labels}\n"))
}
