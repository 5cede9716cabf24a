//! The flags of the rules.

use std::ops::RangeInclusive;

use anyhow::{Result, bail};
use clap::Args;
use minruler::{Decimal, Kind, ReadOptions, Rules};

use super::style::{Style, whole};

#[derive(Args)]
#[command(next_help_heading = "Rules")]
pub struct RuleFlags {
    /// A distance may miss its length by this much: 0.1, 0.5% or +0.2/-0.1; 12.7±0.1 sets it for one length
    #[arg(long, value_name = "T")]
    tolerance: Option<String>,
    /// The ruler has at most this many marks
    #[arg(long, value_name = "K", value_parser = whole::<usize>)]
    max_marks: Option<usize>,
    /// A length given k times needs k different pairs of marks
    #[arg(long)]
    repeats: bool,
    #[command(flatten)]
    placement: PlacementFlags,
}

/// The rules that `longest` takes too.
#[derive(Args)]
#[command(next_help_heading = "Rules")]
pub struct PlacementFlags {
    /// Allow a ruler longer than the longest length; this can save a mark
    #[arg(long)]
    longer: bool,
    /// The ruler is no longer than this
    #[arg(long, value_name = "N")]
    max_length: Option<String>,
    /// Neighbouring marks lie at least this far apart
    #[arg(long, value_name = "G")]
    min_gap: Option<String>,
    /// At most so many pairs lie so far apart: 1:2,3..5:0 allows two at distance 1 and none at 3, 4 or 5
    #[arg(long, value_name = "DISTANCE:PAIRS", allow_hyphen_values = true)]
    max_pairs: Vec<String>,
    /// These marks are already there, such as 0,185,250
    #[arg(long, value_name = "LIST", allow_hyphen_values = true)]
    keep: Vec<String>,
    /// No mark lies in these inclusive ranges from the first mark, such as 40..55,70
    #[arg(long, value_name = "RANGES", allow_hyphen_values = true)]
    avoid: Vec<String>,
    /// Every length survives the loss of any one mark but the two ends
    #[arg(long)]
    robust: bool,
}

#[derive(Args)]
#[command(next_help_heading = "Rules")]
pub struct CoverFlags {
    /// The cover has at most this many marks
    #[arg(long, value_name = "K", value_parser = whole::<usize>)]
    max_marks: Option<usize>,
    /// These marks are already there, such as 0,1,5; the cover completes them
    #[arg(long, value_name = "LIST", allow_hyphen_values = true)]
    keep: Vec<String>,
}

impl RuleFlags {
    pub fn rules(&self, style: Style) -> Result<Rules> {
        self.rules_over(Rules::new(), style)
    }

    /// How to read the lengths to which these rules apply.
    pub fn length_options(&self, style: Style, are_arcs: bool) -> Result<ReadOptions> {
        let options = style.options(Kind::Length).tolerances(true).arcs(are_arcs);
        Ok(match &self.tolerance {
            Some(tolerance) => options.default_tolerance(style.tolerance(tolerance)?),
            None => options,
        })
    }

    /// The flags that are given replace their rules in `base`.
    pub fn rules_over(&self, base: Rules, style: Style) -> Result<Rules> {
        let mut rules = self.placement.rules_over(base, style)?;
        if let Some(tolerance) = &self.tolerance {
            rules = rules.tolerance(style.tolerance(tolerance)?);
        }
        if self.repeats {
            rules = rules.repeats(true);
        }
        if let Some(marks) = self.max_marks {
            rules = rules.max_marks(marks);
        }
        Ok(rules)
    }
}

impl PlacementFlags {
    pub fn rules_over(&self, mut rules: Rules, style: Style) -> Result<Rules> {
        if self.longer {
            rules = rules.longer(true);
        }
        if self.robust {
            rules = rules.robust(true);
        }
        if let Some(length) = &self.max_length {
            rules = rules.max_length(style.one_number("--max-length", length)?);
        }
        if let Some(gap) = &self.min_gap {
            rules = rules.min_gap(style.one_number("--min-gap", gap)?);
        }
        if !self.keep.is_empty() {
            rules = rules.keep(style.numbers("--keep", &self.keep, Kind::Mark)?);
        }
        if !self.max_pairs.is_empty() {
            let mut all_caps = Vec::new();
            for item in items(&self.max_pairs, style) {
                all_caps.extend(caps(item, style)?);
            }
            rules = rules.max_pairs(all_caps);
        }
        if !self.avoid.is_empty() {
            let zones = items(&self.avoid, style).map(|item| zone(item, style));
            rules = rules.avoid(zones.collect::<Result<Vec<_>>>()?);
        }
        Ok(rules)
    }
}

impl CoverFlags {
    pub fn rules(&self) -> Result<Rules> {
        let mut rules = Rules::new();
        if let Some(marks) = self.max_marks {
            rules = rules.max_marks(marks);
        }
        if !self.keep.is_empty() {
            rules = rules.keep(Style::default().numbers("--keep", &self.keep, Kind::Mark)?);
        }
        Ok(rules)
    }
}

/// Where commas belong to the numbers, only semicolons part the items.
fn items(lists: &[String], style: Style) -> impl Iterator<Item = &str> {
    let has_inner_commas = style.decimal_comma || style.thousands;
    let separators: &[char] = if has_inner_commas { &[';'] } else { &[';', ','] };
    let items = lists.iter().flat_map(move |list| list.trim().trim_end_matches(separators).split(separators));
    items.map(str::trim)
}

/// A cap for one distance, or for each whole number of a range.
fn caps(item: &str, style: Style) -> Result<Vec<(Decimal, usize)>> {
    if let Some((distances, pairs)) = item.split_once(':')
        && let Ok(pairs) = pairs.trim().parse()
    {
        let distances = if distances.contains("..") {
            style.numbers("--max-pairs", &[distances], Kind::Mark)?
        } else {
            vec![style.one_number("--max-pairs", distances)?]
        };
        return Ok(distances.into_iter().map(|distance| (distance, pairs)).collect());
    }
    bail!("--max-pairs: `{item}` is not a distance and a whole number of pairs, such as 1:2 or 1..27:1")
}

fn zone(item: &str, style: Style) -> Result<RangeInclusive<Decimal>> {
    let (first, last) = item.split_once("..").unwrap_or((item, item));
    if first.is_empty() || last.is_empty() || item.contains("...") {
        bail!("--avoid: `{item}` is not a position or a range, such as 70 or 40..55");
    }
    // In `1..2in`, the 1 may be in inches, or in the unit of bare numbers.
    if let Some(unit) = style.unit {
        let is_bare = |end: &str| end.trim_end().ends_with(char::is_numeric);
        let is_in_unit = |end: &str| is_bare(end.trim_end().strip_suffix(&unit.to_string()).unwrap_or(end));
        if is_bare(first) && !is_in_unit(last) || is_bare(last) && !is_in_unit(first) {
            bail!("--avoid: `{item}` is ambiguous: write a unit after each of its numbers");
        }
    }
    Ok(style.one_number("--avoid", first)?..=style.one_number("--avoid", last)?)
}
