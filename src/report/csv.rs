//! CSV. Every cell is a number that is not negative, so none needs quoting.

use crate::model::check::Check;
use crate::model::decimal::Grid;
use crate::model::ruler::Ruler;

/// Rulers and marks count from 1. The gap is the one before the mark, so the first is empty.
pub fn rulers(rulers: &[Ruler], grid: Grid) -> String {
    let mut out = String::from("ruler,mark,position,gap\n");
    for (ruler, number) in rulers.iter().zip(1..) {
        let gaps = std::iter::once(String::new()).chain(ruler.gaps().map(|gap| grid.value(gap).to_string()));
        for ((&position, gap), mark) in ruler.marks().iter().zip(gaps).zip(1..) {
            out += &format!("{number},{mark},{},{gap}\n", grid.value(position));
        }
    }
    out
}

pub fn pairs(check: &Check) -> String {
    let rows = check.pairs().map(|(length, pairs)| format!("{},{pairs}\n", check.grid().value(length)));
    std::iter::once("length,pairs\n".to_owned()).chain(rows).collect()
}
