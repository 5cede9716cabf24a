//! What there is to say about a result.

use super::array::Array;
use super::claim::Claim;
use super::comparison::Comparison;
use super::figure::Figure;
use super::fit;
use super::format::Format;
use super::subject::Subject;
use super::words::{Spelling, with_ranges};
use crate::model::conclusion::{Conclusion, Status};
use crate::model::decimal::Grid;
use crate::model::ruler::Ruler;
use crate::model::stats::Stats;
use crate::model::tolerance::interval::Tolerances;
use crate::model::tolerance::measurement::Measurement;

pub const VERSION: &str = env!("CARGO_PKG_VERSION");

pub struct Summary<'a> {
    pub subject: Subject<'a>,
    pub format: Format,
    pub headline: String,
    /// What is proved, or for a check what was tested.
    pub claim: Option<Claim>,
    pub figure: Option<Figure>,
    pub grid: Grid,
    /// A check has none.
    pub conclusion: Option<&'a Conclusion>,
    /// Those of the conclusion, if they were asked for.
    pub stats: Option<&'a Stats>,
}

impl<'a> Summary<'a> {
    pub fn of(subject: Subject<'a>, format: Format) -> Self {
        let spelling = Spelling { grid: subject.grid(), notation: format.notation };
        let conclusion = subject.conclusion();
        Self {
            subject,
            format,
            headline: subject.headline(spelling),
            claim: subject.claim(spelling),
            figure: subject.figure().map(|figure| Figure { notation: format.notation, ..figure }),
            grid: spelling.grid,
            conclusion,
            stats: if format.stats { conclusion.map(|conclusion| &conclusion.stats) } else { None },
        }
    }

    pub fn spelling(&self) -> Spelling {
        Spelling { grid: self.grid, notation: self.format.notation }
    }

    pub fn reason(&self) -> Option<&'a str> {
        let reason = self.conclusion?.reason.as_ref()?;
        Some(reason.text(self.format.wording))
    }

    /// Which argument would give a better result, where that is known.
    pub fn advice(&self) -> Option<&'a str> {
        let Subject::Longest(longest) = self.subject else { return None };
        Some(longest.advice.as_ref()?.text(self.format.wording))
    }

    pub fn array(&self) -> Option<Array> {
        Array::of(self.subject)
    }

    /// The standard arrays beside the result, if they were asked for.
    pub fn comparison(&self) -> Option<Comparison> {
        let Subject::Longest(longest) = self.subject else { return None };
        let sensors = self.subject.sensors()?;
        self.format.compare.then(|| Comparison::new(longest.array(), sensors))
    }

    /// The list of optimal rulers, if it was asked for.
    pub fn rulers(&self) -> Option<&'a [Ruler]> {
        self.conclusion?.rulers.as_deref()
    }

    pub fn tolerances(&self) -> Option<&'a Tolerances> {
        match self.subject {
            Subject::Outcome(outcome) => outcome.problem.tolerances.as_ref(),
            Subject::Check(check) => check.problem.tolerances.as_ref(),
            Subject::Longest(_) | Subject::Cover(_) => None,
        }
    }

    pub fn measurements(&self) -> &'a [Measurement] {
        match self.subject {
            Subject::Outcome(outcome) => outcome.measurements(),
            Subject::Check(check) => check.measurements(),
            Subject::Longest(_) | Subject::Cover(_) => &[],
        }
    }

    /// That the numbers were rounded, if they were.
    pub fn rounding(&self) -> Option<String> {
        self.tolerances()?.is_rounded.then(|| fit::rounding(self.grid))
    }

    /// Whether the list under tolerances has just one map, if that is settled.
    pub fn is_unique(&self) -> Option<bool> {
        match self.rulers()?.len() {
            1 if self.conclusion?.status == Status::Optimal => Some(true),
            0 | 1 => None,
            _ => Some(false),
        }
    }

    /// What a list under tolerances shows.
    pub fn maps_in_words(&self) -> Option<String> {
        let precision = self.spelling().with_unit(self.tolerances()?.precision());
        let maps = self.rulers()?.len();
        let close = format!("every optimal ruler lies within {precision}, mark by mark, of");
        match self.conclusion?.status {
            Status::Infeasible => None,
            Status::Optimal if maps == 1 => {
                Some(format!("The map is unique: {close} this one or its mirror image."))
            }
            Status::Optimal => {
                Some(format!("The map is not unique: {close} one of the {maps} below or its mirror image."))
            }
            _ => Some(format!("Optimal maps found so far: {maps}. The list is partial.")),
        }
    }

    /// Each statistic that was asked for, with its label.
    pub fn stats_in_words(&self) -> Vec<(&'static str, String)> {
        let Some(stats) = self.stats else { return Vec::new() };
        let engines = if stats.engines().is_empty() { "none".to_owned() } else { stats.engines().join(", ") };
        vec![
            ("version", VERSION.to_owned()),
            ("seconds", format!("{:.3}", stats.elapsed().as_secs_f64())),
            ("steps", stats.steps().to_string()),
            ("engines", engines),
            ("bound", stats.bound_source().to_owned()),
        ]
    }

    pub fn missing_parts_in_words(&self) -> Option<String> {
        let parts = self.conclusion?.missing_parts.as_ref()?;
        if parts.is_empty() {
            return None;
        }
        let parts: Vec<u64> = parts.iter().map(|&part| part as u64).collect();
        Some(with_ranges(&parts, 1, Spelling::default()).join(" "))
    }
}
