//! Sets of marks, with a bit for each.

use crate::model::cast::to_u16;

/// The most marks in a graph.
pub const MAX_MARKS: usize = 16;

pub type Marks = u16;

/// The marks of a set, the latest first.
#[inline(always)]
pub fn each(mut marks: Marks) -> impl Iterator<Item = usize> {
    std::iter::from_fn(move || {
        let latest = marks.checked_ilog2()?;
        marks ^= 1 << latest;
        Some(latest as usize)
    })
}

pub fn first_marks(count: usize) -> Marks {
    to_u16((1u32 << count) - 1)
}

#[inline(always)]
pub fn marks_where(holds: impl Fn(usize) -> bool) -> Marks {
    (0..MAX_MARKS).fold(0, |marks, mark| marks | Marks::from(holds(mark)) << mark)
}

/// The sets of `size` among the first `marks` marks that include `required`.
pub fn supersets(required: Marks, size: usize, marks: usize) -> impl Iterator<Item = Marks> {
    let optional = first_marks(marks) & !required;
    let extra = size.checked_sub(required.count_ones() as usize);
    let first = extra.and_then(|extra| earliest(optional, extra));
    let next = move |&chosen: &Marks| {
        // Counts up in the optional bits: carries the lowest run of chosen marks, and refills from below.
        let carried = (chosen | !optional).checked_add(chosen & chosen.wrapping_neg())? & optional;
        let lost = (chosen.count_ones() - carried.count_ones()) as usize;
        (chosen != 0).then_some(carried | earliest(optional, lost)?)
    };
    std::iter::successors(first, next).map(move |chosen| chosen | required)
}

/// The first `count` of these marks, if there are so many.
fn earliest(marks: Marks, count: usize) -> Option<Marks> {
    let mut rest = marks;
    for _ in 0..count {
        rest &= rest.checked_sub(1)?;
    }
    Some(marks ^ rest)
}
