//! What there is to say about a result as an array of sensors.

use super::subject::Subject;
use super::words::Spelling;
use crate::model::array::{COUPLING_AT_LAG_1, COUPLING_BAND, Metrics, essential_sensors};

pub struct Array {
    pub metrics: Metrics,
    /// A check has none here, since it names them among its findings.
    pub essential: Option<Vec<u64>>,
}

impl Array {
    /// For the result of `longest`, and for a check of exact lags, one after another, on a line.
    pub fn of(subject: Subject) -> Option<Self> {
        match subject {
            Subject::Longest(longest) => {
                let array = longest.array()?;
                Some(Self { metrics: Metrics::of(array), essential: Some(essential_sensors(array)) })
            }
            Subject::Check(check) => {
                let is_exact_on_line = check.modulus().is_none() && check.problem.tolerances.is_none();
                if !is_exact_on_line || !are_lags(&check.problem.lengths, check.step) {
                    return None;
                }
                Some(Self {
                    metrics: Metrics::new(check.ruler(), check.step, check.reach()),
                    essential: None,
                })
            }
            Subject::Outcome(_) | Subject::Cover(_) => None,
        }
    }

    pub fn size_in_words(&self, spelling: Spelling) -> String {
        let Metrics { first_lag, aperture, uniform_dof, .. } = self.metrics;
        let degrees = if uniform_dof == 1 { "degree" } else { "degrees" };
        let mut words =
            format!("aperture {}, {uniform_dof} uniform {degrees} of freedom", spelling.with_unit(aperture));
        if spelling.grid.value(first_lag) != 1.into() {
            words += &format!(" in steps of {}", spelling.with_unit(first_lag));
        }
        words
    }

    pub fn coupling_in_words(&self) -> Option<String> {
        Some(format!("{} for {}", leakage_in_words(self.metrics.leakage?), coupling_model()))
    }
}

/// Whether the lengths are one multiple of `first_lag` after another. One length alone has to be the first.
pub fn are_lags(lengths: &[(u64, u32)], first_lag: u64) -> bool {
    match lengths {
        [] => false,
        [(only, _)] => *only == first_lag,
        [(least, _), ..] => {
            least.is_multiple_of(first_lag)
                && lengths.windows(2).all(|pair| pair[1].0 - pair[0].0 == first_lag)
        }
    }
}

pub fn leakage_in_words(leakage: f64) -> String {
    format!("{leakage:.4}")
}

pub fn coupling_model() -> String {
    format!("a coupling of {COUPLING_AT_LAG_1}/k at the kth lag, up to k = {COUPLING_BAND}")
}
