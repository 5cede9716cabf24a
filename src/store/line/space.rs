//! The stages of a search on a line, to and from their stored forms.

use std::sync::Arc;

use crate::model::problem::Problem;
use crate::search::line::engines::ears::{Source, TableCache};
use crate::search::line::engines::{Method, Prepared};
use crate::search::line::problem::found::Found;
use crate::search::line::problem::instance::{Instance, common_divisor};
use crate::search::line::problem::target::{Goal, Target};
use crate::search::line::space::Line;
use crate::store::record;
use crate::store::subject::StoredSpace;
use crate::store::v2::line as v2;

pub const MISFIT: &str = "the stored search does not fit its problem";

/// In the unit of the file, even if this release would choose another.
pub fn load_instance(problem: &Problem, unit: u64) -> Result<Instance, String> {
    let fits = unit > 0 && !problem.lengths.is_empty() && common_divisor(problem).is_multiple_of(unit);
    if !fits {
        return Err(MISFIT.to_owned());
    }
    Ok(Instance::with_unit(problem, unit))
}

pub fn load_line(problem: &Problem, form: v2::Space) -> Result<Line, String> {
    let v2::Space { unit, longest: _, target: v2::Target { marks, limit, goal }, engine, capacity, sums } =
        form;
    let goal = match goal {
        v2::Goal::First => Goal::First,
        v2::Goal::Best => Goal::Best,
        v2::Goal::Count => Goal::Count,
        v2::Goal::All => Goal::All,
    };
    let instance = Arc::new(load_instance(problem, unit)?);
    let target = Target { marks, limit, goal };
    let method = match Method::named(&engine) {
        Some(method) if method.applies(&instance, target) => method,
        // The engine is gone or no longer applies, so the most general one takes over.
        _ => Method::Pairs,
    };
    let engine = match method {
        Method::Growth => Prepared::growth(capacity),
        Method::Ears => Prepared::ears(sums.map_or(Source::Cycles, Source::Sums), TableCache::default()),
        _ => Prepared::new(method),
    };
    Ok(Line { instance, target, engine })
}

impl StoredSpace for Line {
    type Form = v2::Space;
    type RecordForm = v2::Record;
    type FoundForm = v2::Found;

    fn store(&self) -> v2::Space {
        let Target { marks, limit, goal } = self.target;
        let goal = match goal {
            Goal::First => v2::Goal::First,
            Goal::Best => v2::Goal::Best,
            Goal::Count => v2::Goal::Count,
            Goal::All => v2::Goal::All,
        };
        v2::Space {
            unit: self.instance.unit,
            longest: self.instance.longest(),
            target: v2::Target { marks, limit, goal },
            engine: self.engine.method.name().to_owned(),
            capacity: self.engine.capacity.clone(),
            sums: match self.engine.source {
                Some((Source::Sums(entries), _)) => Some(entries),
                _ => None,
            },
        }
    }

    fn store_record(record: &Self::Record) -> v2::Record {
        record::store(record)
    }

    fn load_record(&self, form: v2::Record) -> Result<Self::Record, String> {
        let record = record::load(form);
        if !self.engine.method.can_resume(&record, &self.instance, self.target) {
            return Err(MISFIT.to_owned());
        }
        Ok(record)
    }

    fn store_found(found: &Found) -> v2::Found {
        let Found { best, count, listed } = found.clone();
        v2::Found { best, count, listed }
    }

    fn load_found(v2::Found { best, count, listed }: v2::Found) -> Found {
        Found { best, count, listed }
    }
}
