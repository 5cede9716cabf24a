//! A table that stays within the page. A narrow one is set in several blocks side by side.

use super::pages::{self, LINE, TEXT_SIZE, TEXT_WIDTH};
use crate::report::svg::canvas::{Canvas, FAINT, MARGIN};
use crate::report::svg::lettering;

const BETWEEN_COLUMNS: f64 = 14.0;
const BETWEEN_BLOCKS: f64 = 40.0;
/// For each column but the last, which may take the rest of the page. It holds 18 digits.
const MAX_COLUMN_WIDTH: f64 = 130.0;
/// Fewer lines than this are not worth a second block.
const MIN_BLOCK_LINES: usize = 8;
const ABOVE: f64 = 4.0;
const BELOW_HEADINGS: f64 = 4.0;

pub fn draw(canvas: &mut Canvas, headings: &[String], rows: &[Vec<String>]) {
    let widths = widths(headings, rows);
    let lines: Vec<Vec<String>> = rows.iter().flat_map(|row| wrapped(row, &widths)).collect();
    let width = widths.iter().sum::<f64>() + BETWEEN_COLUMNS * (widths.len() - 1) as f64;
    let blocks = (((TEXT_WIDTH + BETWEEN_BLOCKS) / (width + BETWEEN_BLOCKS)) as usize).max(1);
    let head = ABOVE + LINE + BELOW_HEADINGS;

    let mut rest = &lines[..];
    while !rest.is_empty() {
        pages::reserve(canvas, head + 2.0 * LINE);
        let most = ((pages::room(canvas) - head) / LINE) as usize;
        let height = rest.len().div_ceil(blocks).max(MIN_BLOCK_LINES).min(most).min(rest.len());
        let (on_page, later) = rest.split_at(rest.len().min(height * blocks));
        let rule = canvas.y + head;
        for (index, block) in on_page.chunks(height).enumerate() {
            let left = MARGIN + (width + BETWEEN_BLOCKS) * index as f64;
            draw_line(canvas, headings, &widths, left, rule - BELOW_HEADINGS);
            canvas.line((left, rule), (left + width, rule), FAINT, 1.0);
            for (index, line) in block.iter().enumerate() {
                draw_line(canvas, line, &widths, left, rule + LINE * (index + 1) as f64);
            }
        }
        canvas.y = rule + LINE * height as f64;
        rest = later;
    }
}

fn widths(headings: &[String], rows: &[Vec<String>]) -> Vec<f64> {
    let mut widths = Vec::new();
    let mut rest = TEXT_WIDTH;
    for (column, heading) in headings.iter().enumerate() {
        let cells = rows.iter().map(|row| &row[column]).chain([heading]);
        let widest = cells.map(|cell| lettering::width(cell, TEXT_SIZE)).fold(0.0, f64::max).ceil() + 1.0;
        let width = widest.min(if column + 1 < headings.len() { MAX_COLUMN_WIDTH } else { rest });
        rest -= width + BETWEEN_COLUMNS;
        widths.push(width);
    }
    widths
}

/// The lines of one row, each with a cell for every column.
fn wrapped(row: &[String], widths: &[f64]) -> Vec<Vec<String>> {
    let mut lines = Vec::new();
    for (column, cell) in row.iter().enumerate() {
        for (index, text) in lettering::wrap(cell, TEXT_SIZE, widths[column]).into_iter().enumerate() {
            if index == lines.len() {
                lines.push(vec![String::new(); row.len()]);
            }
            lines[index][column] = text;
        }
    }
    lines
}

fn draw_line(canvas: &mut Canvas, cells: &[String], widths: &[f64], left: f64, baseline: f64) {
    let mut x = left;
    for (cell, width) in cells.iter().zip(widths) {
        if !cell.is_empty() {
            canvas.text((x, baseline), &format!(r#"font-size="{TEXT_SIZE}""#), cell);
        }
        x += width + BETWEEN_COLUMNS;
    }
}
