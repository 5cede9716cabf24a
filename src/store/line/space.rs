//! The stages of a search on a line, to and from their stored forms.

use std::sync::Arc;

use crate::model::problem::Problem;
use crate::search::ears::sums::cache::{Source, TableCache};
use crate::search::line::engines::{Method, Prepared};
use crate::search::line::problem::found::Found;
use crate::search::line::problem::instance::{Instance, common_divisor};
use crate::search::line::problem::target::{Goal, Target};
use crate::search::line::solve::looser::is_looser;
use crate::search::line::space::Line;
use crate::store::subject::StoredSpace;
use crate::store::v3::line as v3;
use crate::store::{self, record};

pub const MISFIT: &str = "the stored search does not fit its problem";

/// In the unit of the file, even if this release would choose another.
pub fn load_instance(problem: &Problem, unit: u64) -> Result<Instance, String> {
    let fits = unit > 0 && !problem.lengths.is_empty() && common_divisor(problem).is_multiple_of(unit);
    if !fits {
        return Err(MISFIT.to_owned());
    }
    Ok(Instance::with_unit(problem, unit))
}

pub fn load_line(problem: &Problem, form: v3::Space) -> Result<Line, String> {
    let v3::Space {
        unit,
        longest: _,
        target: v3::Target { marks, limit, goal },
        engine,
        capacity,
        sums,
        looser,
    } = form;
    let goal = match goal {
        v3::Goal::First => Goal::First,
        v3::Goal::Best => Goal::Best,
        v3::Goal::Count => Goal::Count,
        v3::Goal::All => Goal::All,
        v3::Goal::CountDistinct => Goal::CountDistinct,
        v3::Goal::AllDistinct => Goal::AllDistinct,
    };
    let looser = looser.map(store::problem::load).transpose()?;
    if looser.as_ref().is_some_and(|looser| !is_looser(looser, problem)) {
        return Err(MISFIT.to_owned());
    }
    let instance = Arc::new(load_instance(looser.as_ref().unwrap_or(problem), unit)?);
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
    Ok(Line { instance, target, engine, is_looser: looser.is_some() })
}

impl StoredSpace for Line {
    type Form = v3::Space;
    type RecordForm = v3::Record;
    type FoundForm = v3::Found;

    fn store(&self) -> v3::Space {
        let Target { marks, limit, goal } = self.target;
        let goal = match goal {
            Goal::First => v3::Goal::First,
            Goal::Best => v3::Goal::Best,
            Goal::Count => v3::Goal::Count,
            Goal::All => v3::Goal::All,
            Goal::CountDistinct => v3::Goal::CountDistinct,
            Goal::AllDistinct => v3::Goal::AllDistinct,
        };
        v3::Space {
            unit: self.instance.unit,
            longest: self.instance.longest(),
            target: v3::Target { marks, limit, goal },
            engine: self.engine.method.name().to_owned(),
            capacity: self.engine.capacity.clone(),
            sums: match self.engine.source {
                Some(Source::Sums(entries)) => Some(entries),
                _ => None,
            },
            looser: self.is_looser.then(|| store::problem::store(&self.instance.problem)),
        }
    }

    fn store_record(record: &Self::Record) -> v3::Record {
        record::store(record)
    }

    fn load_record(&self, form: v3::Record) -> Result<Self::Record, String> {
        let record = record::load(form);
        if !self.engine.method.can_resume(&record, &self.instance, self.target) {
            return Err(MISFIT.to_owned());
        }
        Ok(record)
    }

    fn store_found(found: &Found) -> v3::Found {
        let Found { best, count, listed } = found.clone();
        v3::Found { best, count, listed }
    }

    fn load_found(v3::Found { best, count, listed }: v3::Found) -> Found {
        Found { best, count, listed }
    }
}
