//! The native half of the Python package. It converts arguments and results, and decides nothing.

mod arguments;
mod bridge;
mod errors;
mod read;
mod search;
mod style;

use std::ffi::OsString;
use std::panic::catch_unwind;

use arguments::{RuleArguments, circle_size, each, whole};
use errors::{about, raise};
use minruler::{CheckOptions, Picture, Problem};
use pyo3::prelude::*;
use search::{Ending, Rendered, Renderer, SearchArguments};

/// That of a Rust program. An exception would give 1, which says that there is no ruler.
const EXIT_AFTER_PANIC: u8 = 101;

#[pyfunction]
fn solve(lengths: &Bound<PyAny>, keywords: &Bound<PyAny>) -> PyResult<Ending> {
    let arguments = keywords.extract::<RuleArguments>()?;
    let style = &arguments.style()?;
    let listed = arguments.with_tolerances(each(lengths, |length| style.length(length))?, style)?;
    let mut rules = arguments.rules(style)?;
    if let Some(size) = keywords.get_item("modulo")?.extract::<Option<Bound<PyAny>>>()? {
        rules = rules.modulo(circle_size(&size, &listed, style)?);
    }
    let problem = Problem::with_rules(listed, &rules).map_err(raise)?;
    keywords
        .extract::<SearchArguments>()?
        .run(lengths.py(), style, |options| minruler::solve(&problem, options))
}

#[pyfunction]
fn longest(marks: &Bound<PyAny>, keywords: &Bound<PyAny>) -> PyResult<Ending> {
    let count = whole("marks", marks)?;
    let arguments = keywords.extract::<RuleArguments>()?;
    let style = &arguments.style()?;
    let rules = arguments.rules(style)?;
    keywords
        .extract::<SearchArguments>()?
        .run(marks.py(), style, |options| minruler::longest(count, &rules, options))
}

#[pyfunction]
fn cover(modulus: &Bound<PyAny>, keywords: &Bound<PyAny>) -> PyResult<Ending> {
    let size = whole("modulus", modulus)? as u64;
    let arguments = keywords.extract::<RuleArguments>()?;
    let style = &arguments.style()?;
    let rules = arguments.rules(style)?;
    keywords
        .extract::<SearchArguments>()?
        .run(modulus.py(), style, |options| minruler::cover(size, &rules, options))
}

#[pyfunction]
fn check(
    marks: &Bound<PyAny>,
    lengths: Option<&Bound<PyAny>>,
    gaps: bool,
    step: Option<&Bound<PyAny>>,
    modulo: Option<&Bound<PyAny>>,
    arguments: RuleArguments,
) -> PyResult<Rendered> {
    let style = &arguments.style()?;
    let positions = each(marks, |mark| style.position(mark))?;
    let mut options = CheckOptions::new().gaps(gaps);
    let mut rules = arguments.rules(style)?;
    // A list of tolerances without lengths is refused here too.
    let listed = lengths.map_or(Ok(Vec::new()), |lengths| each(lengths, |length| style.length(length)));
    let listed = arguments.with_tolerances(about("lengths", listed)?, style)?;
    if lengths.is_some() {
        options = options.lengths(listed.iter().copied());
    }
    if let Some(step) = step {
        options = options.step(about("step", style.size(step))?);
    }
    if let Some(modulus) = modulo {
        rules = rules.modulo(circle_size(modulus, &listed, style)?);
    }
    let renderer = Renderer { notation: style.notation(), ..Renderer::default() };
    marks.py().detach(|| {
        let report = minruler::check_with(positions, &options.rules(&rules)).map_err(raise)?;
        Ok(renderer.render(&report))
    })
}

#[pyfunction]
fn draw(
    py: Python,
    picture: &str,
    title: Option<String>,
    true_scale: Option<&str>,
    plain: bool,
) -> PyResult<String> {
    let mut picture = Picture::from_json(picture).map_err(raise)?;
    if plain {
        picture = picture.plain();
    }
    if let Some(title) = title {
        picture = picture.title(title);
    }
    if let Some(unit) = true_scale {
        picture = picture.true_scale(about("true_scale", unit.parse().map_err(raise))?);
    }
    Ok(py.detach(|| picture.to_svg()))
}

#[pyfunction]
fn witnesses(py: Python, picture: &str) -> PyResult<String> {
    py.detach(|| Ok(Picture::from_json(picture).map_err(raise)?.witnesses_to_json()))
}

#[pyfunction]
fn run_task(py: Python, task: &[u8]) -> PyResult<Vec<u8>> {
    py.detach(|| minruler::run_task(task)).map_err(raise)
}

#[pyfunction]
fn run_command(py: Python, words: Vec<OsString>) -> u8 {
    py.detach(|| catch_unwind(|| minruler::run_command(words)).unwrap_or(EXIT_AFTER_PANIC))
}

#[pymodule]
fn _native(module: &Bound<PyModule>) -> PyResult<()> {
    module.add("__version__", env!("CARGO_PKG_VERSION"))?;
    module.add_function(wrap_pyfunction!(solve, module)?)?;
    module.add_function(wrap_pyfunction!(longest, module)?)?;
    module.add_function(wrap_pyfunction!(cover, module)?)?;
    module.add_function(wrap_pyfunction!(check, module)?)?;
    module.add_function(wrap_pyfunction!(read::read, module)?)?;
    module.add_function(wrap_pyfunction!(draw, module)?)?;
    module.add_function(wrap_pyfunction!(witnesses, module)?)?;
    module.add_function(wrap_pyfunction!(run_command, module)?)?;
    module.add_function(wrap_pyfunction!(run_task, module)?)
}
