//! A ruler with what is needed to show it, whichever command it came from.

use serde::{Deserialize, Serialize};

use super::words::Spelling;
use crate::model::audit::coverage::Coverage;
use crate::model::check::counting;
use crate::model::check::position::Position;
use crate::model::decimal::{Decimal, Grid};
use crate::model::notation::Notation;
use crate::model::problem::Problem;
use crate::model::ruler::{Ruler, gaps_of, pairs_at};
use crate::model::tolerance::measurement::Measurement;

/// Sensors couple at the first few lags, so designers count the pairs there.
pub const CLOSE_LAGS: u64 = 3;
/// Below this, the sum of a position and a length, and each of the close lags, fit in a `u64`.
const POSITION_LIMIT: u64 = u64::MAX / (CLOSE_LAGS + 1);

/// Pictures are stored in this form, so a new field needs a default.
#[derive(Clone, Debug, Default, Serialize, Deserialize)]
pub struct Figure {
    #[serde(with = "by_step")]
    pub grid: Grid,
    pub marks: Vec<u64>,
    /// Where the user's 0 lies.
    pub origin: u64,
    /// Each with the pairs that it needs. On a ring, none stands for every distance.
    pub lengths: Vec<(u64, u32)>,
    /// Inclusive, and measured from the first mark.
    pub avoid: Vec<(u64, u64)>,
    /// The first lag, if the ruler is an array.
    pub lag: Option<u64>,
    pub modulus: Option<u64>,
    /// Under tolerances these take the place of `lengths`.
    #[serde(default, skip_serializing_if = "Vec::is_empty", with = "as_numbers")]
    pub measurements: Vec<Measurement>,
    #[serde(default)]
    pub notation: Notation,
}

impl Figure {
    pub fn new(ruler: &Ruler, problem: &Problem) -> Self {
        let is_run = problem.lengths.windows(2).all(|pair| pair[0].0 + 1 == pair[1].0);
        let is_array = is_run && problem.lengths.len() > CLOSE_LAGS as usize;
        Self {
            grid: problem.grid,
            marks: ruler.marks().to_vec(),
            lengths: problem.lengths.clone(),
            avoid: problem.avoid.clone(),
            lag: (problem.modulus.is_none() && (is_array || !problem.max_pairs.is_empty())).then_some(1),
            modulus: problem.modulus,
            ..Self::default()
        }
    }

    /// With the pairs that were found under tolerances, if there are any.
    pub fn with_fit(self, measurements: &[Measurement]) -> Self {
        if measurements.is_empty() {
            return self;
        }
        Self { lengths: Vec::new(), lag: None, measurements: measurements.to_vec(), ..self }
    }

    /// Whether it can be drawn. One that was read from a file may not be.
    pub fn is_valid(&self) -> bool {
        let lengths = || self.lengths.iter().map(|&(length, _)| length);
        let greatest_modulus = if self.lengths.is_empty() { u32::MAX.into() } else { POSITION_LIMIT };
        let limit = self.modulus.unwrap_or(POSITION_LIMIT);
        self.marks.is_sorted_by(|left, right| left < right)
            && lengths().is_sorted_by(|left, right| left < right)
            && lengths().chain(self.lag).all(|length| (1..limit).contains(&length))
            && self.marks.last().is_some_and(|&last| last < limit)
            && self.measurements.iter().all(|&measurement| self.has_valid(measurement))
            && self.modulus.map_or(self.marks.len() > 1, |modulus| modulus <= greatest_modulus)
    }

    fn has_valid(&self, Measurement { interval, pair }: Measurement) -> bool {
        let is_mark = |mark| self.marks.binary_search(&mark).is_ok();
        let measures = |(left, right)| {
            is_mark(left) && is_mark(right) && left < right && interval.contains(right - left)
        };
        [1, interval.low, interval.nominal, interval.high, POSITION_LIMIT].is_sorted()
            && pair.is_none_or(measures)
    }

    pub fn length(&self) -> u64 {
        self.marks[self.marks.len() - 1] - self.marks[0]
    }

    pub fn position(&self, mark: u64) -> Position {
        Position::on_grid(mark, self.origin, self.grid)
    }

    /// The position of a mark, for people.
    pub fn label(&self, mark: u64) -> String {
        self.notation.spell(self.position(mark))
    }

    /// A length, for people.
    pub fn value(&self, steps: u64) -> String {
        self.spelling().value(steps)
    }

    pub fn spelling(&self) -> Spelling {
        Spelling { grid: self.grid, notation: self.notation }
    }

    /// On a ring, the last one closes it.
    pub fn gaps(&self) -> impl Iterator<Item = u64> {
        let closing = self.modulus.map(|modulus| modulus - self.length());
        gaps_of(&self.marks).chain(closing)
    }

    /// The lengths to show. On a ring, those beyond its half repeat the others.
    pub fn shown_lengths(&self) -> Vec<(u64, u32)> {
        match self.modulus {
            Some(modulus) if self.lengths.is_empty() => (1..=modulus / 2).map(|length| (length, 1)).collect(),
            _ => self.lengths.clone(),
        }
    }

    /// The pairs of marks from the first of which it is `length` to the second.
    pub fn pairs(&self, length: u64) -> impl Iterator<Item = (u64, u64)> {
        // On a ring, a pair that passes 0 lies the rest of the circle apart on the line.
        let around =
            self.modulus.into_iter().flat_map(move |modulus| pairs_at(&self.marks, modulus - length));
        pairs_at(&self.marks, length).chain(around.map(|(left, right)| (right, left)))
    }

    pub fn coverage(&self, lengths: &[(u64, u32)]) -> Vec<Coverage> {
        match self.modulus {
            Some(modulus) => counting::on_ring(&self.marks, lengths, modulus),
            None => counting::on_line(&self.marks, lengths),
        }
    }

    /// For an array: each of the first lags, with its number of pairs.
    pub fn close_pairs(&self) -> Option<Vec<(Decimal, usize)>> {
        let lag = self.lag?;
        let lags = (1..=CLOSE_LAGS).map(|multiple| multiple * lag);
        Some(lags.map(|lag| (self.grid.value(lag), self.pairs(lag).count())).collect())
    }

    /// "1 at lag 1, 4 at lag 2, 0 at lag 3".
    pub fn close_pairs_in_words(&self) -> Option<String> {
        let counts = self
            .close_pairs()?
            .into_iter()
            .map(|(lag, pairs)| format!("{pairs} at lag {}", self.notation.spell(lag)));
        Some(counts.collect::<Vec<_>>().join(", "))
    }
}

mod by_step {
    use serde::{Deserialize, Deserializer, Serializer};

    use crate::model::decimal::Grid;

    pub fn serialize<S: Serializer>(grid: &Grid, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.collect_str(&grid.step())
    }

    pub fn deserialize<'de, D: Deserializer<'de>>(deserializer: D) -> Result<Grid, D::Error> {
        let step = String::deserialize(deserializer)?.parse().map_err(serde::de::Error::custom)?;
        Ok(Grid::holding([&step]))
    }
}

mod as_numbers {
    use serde::{Deserialize, Deserializer, Serializer};

    use crate::model::tolerance::interval::Interval;
    use crate::model::tolerance::measurement::Measurement;

    /// The lower end, the length and the upper end, and then the pair.
    type Form = ([u64; 3], Option<(u64, u64)>);

    pub fn serialize<S: Serializer>(measurements: &[Measurement], serializer: S) -> Result<S::Ok, S::Error> {
        let form = |&Measurement { interval, pair }| ([interval.low, interval.nominal, interval.high], pair);
        serializer.collect_seq(measurements.iter().map(form))
    }

    pub fn deserialize<'de, D: Deserializer<'de>>(deserializer: D) -> Result<Vec<Measurement>, D::Error> {
        let load = |([low, nominal, high], pair): Form| Measurement {
            interval: Interval { low, nominal, high },
            pair,
        };
        Ok(Vec::<Form>::deserialize(deserializer)?.into_iter().map(load).collect())
    }
}
