//! `--modulo`, which puts the marks on a circle.

use anyhow::{Context, Result};
use minruler::{Decimal, Length};

use super::Tell;
use super::style::Style;

/// The size of the circle, given as a number or as `max`. A note names the lengths that it makes idle.
pub fn size(text: &str, lengths: &[Length], style: Style, tell: Tell) -> Result<Decimal> {
    let values = || lengths.iter().map(|length| length.value());
    let size = if text.eq_ignore_ascii_case("max") {
        values().max().context("--modulo max takes the size from the lengths, and none are given")?
    } else {
        style.one_number("--modulo", text)?
    };
    let mut idle = Vec::new();
    for end in [Decimal::from(0), size] {
        if values().any(|value| value == end) {
            idle.push(end.to_string());
        }
    }
    if !idle.is_empty() {
        tell(format!("passed over {}, which any mark on the circle measures", idle.join(" and ")));
    }
    Ok(size)
}
