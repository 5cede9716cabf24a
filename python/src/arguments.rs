//! Python's values as the library's.

use std::ops::RangeInclusive;

use minruler::{Decimal, Length, MAX_LENGTHS, Rules, Tolerance};
use pyo3::exceptions::PyValueError;
use pyo3::prelude::*;
use pyo3::types::{PyBytes, PyMapping, PyRange, PyString};

use crate::errors::about;
use crate::style::Style;

/// More than any function takes.
const MAX_ITEMS: usize = 4 * MAX_LENGTHS + 1;

/// Stops past every limit, so that the library refuses an endless iterable.
pub fn each<T>(values: &Bound<PyAny>, convert: impl Fn(&Bound<PyAny>) -> PyResult<T>) -> PyResult<Vec<T>> {
    if values.is_instance_of::<PyString>() || values.is_instance_of::<PyBytes>() {
        return Err(PyValueError::new_err("give the numbers as a list, a range or an array, not as text"));
    }
    // Iterating over a table yields its column labels, which may well be numbers.
    if values.hasattr("columns")? {
        return Err(PyValueError::new_err(format!(
            "a {} is a table; give one of its columns, such as table[\"length\"]",
            values.get_type().name()?
        )));
    }
    values.try_iter()?.take(MAX_ITEMS).map(|value| convert(&value?)).collect()
}

pub fn whole(keyword: &str, value: &Bound<PyAny>) -> PyResult<usize> {
    value
        .extract()
        .map_err(|_| PyValueError::new_err(format!("{keyword} must be a whole number, not {value}")))
}

/// The keyword `modulo`: a number, or "max" for the longest of `lengths`.
pub fn circle_size(value: &Bound<PyAny>, lengths: &[Length], style: &Style) -> PyResult<Decimal> {
    if !value.extract::<String>().is_ok_and(|text| text == "max") {
        return about("modulo", style.size(value));
    }
    let longest = lengths.iter().map(|length| length.value()).max();
    longest.ok_or_else(|| {
        PyValueError::new_err("modulo: \"max\" takes the size from the lengths, and none are given")
    })
}

/// Whether it is one number or text, as opposed to a collection.
fn is_single(value: &Bound<PyAny>) -> bool {
    value.is_instance_of::<PyString>() || value.try_iter().is_err()
}

/// None, and the NaN of an empty cell in pandas, stand for no tolerance.
fn own_tolerance(value: &Bound<PyAny>, style: &Style) -> PyResult<Option<Tolerance>> {
    if value.is_none() || value.extract().is_ok_and(f64::is_nan) {
        return Ok(None);
    }
    style.tolerance(value).map(Some)
}

/// The items of anything but text that has exactly two.
fn pair<'py>(value: &Bound<'py, PyAny>) -> Option<[Bound<'py, PyAny>; 2]> {
    if value.is_instance_of::<PyString>() {
        return None;
    }
    let items: PyResult<Vec<_>> = value.try_iter().ok()?.take(3).collect();
    items.ok()?.try_into().ok()
}

fn cap(item: &Bound<PyAny>, style: &Style) -> PyResult<(Decimal, usize)> {
    let Some([distance, pairs]) = pair(item) else {
        let advice = "max_pairs maps each distance to a number of pairs, such as {1: 1, 2: 4}";
        return Err(PyValueError::new_err(advice));
    };
    Ok((about("max_pairs", style.size(&distance))?, whole("a cap in max_pairs", &pairs)?))
}

fn zone(item: &Bound<PyAny>, style: &Style) -> PyResult<RangeInclusive<Decimal>> {
    if item.is_instance_of::<PyRange>() {
        if item.is_truthy()? && item.getattr("step")?.eq(1)? {
            return Ok(style.size(&item.get_item(0)?)?..=style.size(&item.get_item(-1)?)?);
        }
    } else if let Some([first, last]) = pair(item) {
        return Ok(style.size(&first)?..=style.size(&last)?);
    } else if is_single(item) {
        let position = style.size(item)?;
        return Ok(position..=position);
    }
    Err(PyValueError::new_err(format!("{item} is no position and no (first, last) pair")))
}

/// A rule with a default may be absent, where a function does not take it.
#[derive(FromPyObject)]
#[pyo3(from_item_all)]
pub struct RuleArguments<'py> {
    #[pyo3(default)]
    tolerance: Option<Bound<'py, PyAny>>,
    #[pyo3(default)]
    longer: bool,
    #[pyo3(default)]
    max_length: Option<Bound<'py, PyAny>>,
    max_marks: Option<Bound<'py, PyAny>>,
    #[pyo3(default)]
    repeats: bool,
    #[pyo3(default)]
    min_gap: Option<Bound<'py, PyAny>>,
    #[pyo3(default)]
    max_pairs: Option<Bound<'py, PyAny>>,
    #[pyo3(default)]
    keep: Option<Bound<'py, PyAny>>,
    #[pyo3(default)]
    avoid: Option<Bound<'py, PyAny>>,
    #[pyo3(default)]
    robust: bool,
    #[pyo3(default)]
    unit: Option<String>,
}

impl RuleArguments<'_> {
    pub fn style(&self) -> PyResult<Style> {
        let style = Style::new(self.unit.as_deref())?;
        Ok(match self.common_tolerance(&style)? {
            Some(tolerance) => style.default_tolerance(tolerance),
            None => style,
        })
    }

    fn common_tolerance(&self, style: &Style) -> PyResult<Option<Tolerance>> {
        let single = self.tolerance.as_ref().filter(|value| is_single(value));
        single.map(|tolerance| about("tolerance", style.tolerance(tolerance))).transpose()
    }

    pub fn rules(&self, style: &Style) -> PyResult<Rules> {
        let mut rules = Rules::new().longer(self.longer).repeats(self.repeats).robust(self.robust);
        if let Some(tolerance) = self.common_tolerance(style)? {
            rules = rules.tolerance(tolerance);
        }
        if let Some(length) = &self.max_length {
            rules = rules.max_length(about("max_length", style.size(length))?);
        }
        if let Some(marks) = &self.max_marks {
            rules = rules.max_marks(whole("max_marks", marks)?);
        }
        if let Some(gap) = &self.min_gap {
            rules = rules.min_gap(about("min_gap", style.size(gap))?);
        }
        if let Some(caps) = &self.max_pairs {
            let items = if caps.is_instance_of::<PyMapping>() { &caps.call_method0("items")? } else { caps };
            rules = rules.max_pairs(each(items, |item| cap(item, style))?);
        }
        if let Some(marks) = &self.keep {
            rules = rules.keep(about("keep", each(marks, |mark| style.size(mark)))?);
        }
        if let Some(zones) = &self.avoid {
            rules = rules.avoid(about("avoid", each(zones, |item| zone(item, style)))?);
        }
        Ok(rules)
    }

    /// Gives each length its tolerance, where `tolerance` lists them.
    pub fn with_tolerances(&self, mut lengths: Vec<Length>, style: &Style) -> PyResult<Vec<Length>> {
        let Some(listed) = self.tolerance.as_ref().filter(|value| !is_single(value)) else {
            return Ok(lengths);
        };
        // Iterating over these yields keys, or an order of their own.
        if listed.is_instance_of::<PyMapping>() || listed.hasattr("isdisjoint")? {
            return Err(PyValueError::new_err(
                "tolerance: give one, or a list or an array in the order of the lengths",
            ));
        }
        let tolerances = about("tolerance", each(listed, |item| own_tolerance(item, style)))?;
        if tolerances.len() != lengths.len() {
            let counts = format!("{} are given for {} lengths", tolerances.len(), lengths.len());
            return Err(PyValueError::new_err(format!(
                "tolerance: {counts}; give one for all, or one for each"
            )));
        }
        for (length, tolerance) in lengths.iter_mut().zip(tolerances) {
            let Some(tolerance) = tolerance else { continue };
            if length.tolerance().is_some() {
                let cause = format!("tolerance: {length} has its own; put None in its place in the list");
                return Err(PyValueError::new_err(cause));
            }
            *length = length.within(tolerance);
        }
        Ok(lengths)
    }
}
