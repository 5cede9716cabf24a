//! The driver of `longest`: the greatest L such that so many marks measure 1..L.

use serde::{Deserialize, Serialize};

use super::solve::Subject;
use crate::model::audit::audit;
use crate::model::decimal::Grid;
use crate::model::error::Error;
use crate::model::outcome::Longest;
use crate::model::problem::Problem;
use crate::model::ruler::Ruler;
use crate::model::rules::Rules;
use crate::search::control::options::Options;
use crate::search::control::{Control, Halt, stop_reason};
use crate::search::frontier::Stage;
use crate::search::line::heuristics::{Incumbent, constructions};
use crate::search::line::select;
use crate::search::line::select::preparation::Preparation;
use crate::search::line::space::found::{Goal, Target};
use crate::search::line::space::instance::Instance;
use crate::search::line::space::{bounds, infeasibility};
use crate::search::run::monitor::Owner;
use crate::search::run::threads;
use crate::store::Checkpoint;

const MAX_MARKS: usize = 500;

/// Finds the greatest L such that at most `marks` marks measure every length 1..=L: a
/// minimum-redundancy array.
///
/// `rules` may be [`longer`](Rules::longer) or [`robust`](Rules::robust). A stopped search returns
/// a constructed array, or a better one.
///
/// ```
/// use minruler::{Options, Rules};
/// let array = minruler::longest(6, &Rules::new(), &Options::new())?;
/// assert_eq!((array.reach(), array.reach_upper_bound()), (13, 13));
/// # Ok::<(), minruler::Error>(())
/// ```
///
/// # Errors
/// Unless `marks` is from 2 to 500; for other rules, for counting, and if the checkpoint or the
/// cluster fails.
pub fn longest(marks: usize, rules: &Rules, options: &Options) -> Result<Longest, Error> {
    let (longer, robust) = (rules.longer, rules.robust);
    if !(2..=MAX_MARKS).contains(&marks) {
        return Err(Error::input(format!("longest takes from 2 to {MAX_MARKS} marks, not {marks}")));
    }
    if *rules != Rules::new().longer(longer).robust(robust) || options.all || options.count {
        return Err(Error::input("longest takes no rule but --longer or --robust, and finds one ruler"));
    }
    if longer && robust {
        return Err(Error::input("--robust cannot be combined with --longer"));
    }
    let mut control = Control::new(options);
    let checkpoint =
        Checkpoint::new(options.checkpoint.as_deref(), Subject::Longest { marks, longer, robust });
    let State { record, opening, preparation, mut stage } = checkpoint.load()?.unwrap_or_else(|| State {
        record: Record::new(marks, robust),
        opening: Incumbent::default(),
        preparation: None,
        stage: None,
    });
    let mut search = Search { marks, longer, robust, record, opening, preparation, checkpoint };

    search.save_state(stage.clone())?;
    let reason = stop_reason(search.run(&mut stage, &mut control))?;
    search.save_state(stage)?;
    let (problem, ruler) = search.audited()?;
    Ok(Longest { problem, ruler, reach_upper_bound: search.record.upper_bound, reason })
}

#[derive(Serialize, Deserialize)]
struct State {
    record: Record,
    #[serde(default)]
    opening: Incumbent,
    preparation: Option<Preparation>,
    stage: Option<Stage>,
}

#[derive(Clone, Serialize, Deserialize)]
struct Record {
    ruler: Vec<u64>,
    reach: u64,
    upper_bound: u64,
    /// Whether `reach` + 1 is known to fail. That settles nothing above it, unless the ruler may be longer.
    is_next_refuted: bool,
}

impl Record {
    fn new(marks: usize, robust: bool) -> Self {
        let ruler = if robust {
            constructions::longest_robust(marks)
        } else {
            constructions::longest_wichmann(marks)
        };
        let upper_bound = bounds::farthest_reach(marks);
        Self {
            reach: ruler[ruler.len() - 1] as u64,
            ruler: ruler.into_iter().map(|mark| mark as u64).collect(),
            upper_bound: if robust {
                upper_bound.min(bounds::farthest_robust_reach(marks))
            } else {
                upper_bound
            },
            is_next_refuted: false,
        }
    }
}

struct Search<'a> {
    marks: usize,
    longer: bool,
    robust: bool,
    record: Record,
    /// For the reach that is being prepared.
    opening: Incumbent,
    preparation: Option<Preparation>,
    checkpoint: Checkpoint<'a, Subject<'a>>,
}

impl Search<'_> {
    fn problem(&self, reach: u64) -> Problem {
        Problem {
            grid: Grid::default(),
            lengths: (1..=reach).map(|length| (length, 1)).collect(),
            keep: Vec::new(),
            max_length: (!self.longer).then_some(reach),
            max_marks: Some(self.marks),
            min_gap: 1,
            robust: self.robust,
        }
    }

    fn audited(&self) -> Result<(Problem, Ruler), Error> {
        let problem = self.problem(self.record.reach);
        let ruler = audit(&problem, self.record.ruler.clone(), &[])?;
        Ok((problem, ruler))
    }

    fn run(&mut self, current: &mut Option<Stage>, control: &mut Control) -> Result<(), Halt> {
        while self.record.reach < self.record.upper_bound {
            if control.options.progress.is_some() {
                control.progress.best = Some(self.audited()?.1);
                control.progress.reach = Some((self.record.reach, self.record.upper_bound));
            }
            control.spend(0)?;
            // Wichmann's construction is hard to beat, so under the default rule the bound comes down first.
            let is_climbing = (self.longer || self.robust) && !self.record.is_next_refuted;
            let reach = if is_climbing { self.record.reach + 1 } else { self.record.upper_bound };
            match self.find(reach, is_climbing, current, control)? {
                Some(ruler) => self.record = Record { ruler, reach, is_next_refuted: false, ..self.record },
                // A ruler for 1..L+1 is a longer ruler for 1..L, so there one failure settles all above.
                None if self.longer || reach == self.record.upper_bound => {
                    self.record.upper_bound = reach - 1
                }
                None => self.record.is_next_refuted = true,
            }
            let refuted_next =
                self.record.is_next_refuted && self.record.upper_bound == self.record.reach + 1;
            self.record.upper_bound -= u64::from(refuted_next);
        }
        Ok(())
    }

    /// A ruler for 1..=`reach`, or the proof that there is none.
    fn find(
        &mut self,
        reach: u64,
        is_likely: bool,
        current: &mut Option<Stage>,
        control: &mut Control,
    ) -> Result<Option<Vec<u64>>, Halt> {
        let problem = self.problem(reach);
        if infeasibility::find(&problem).is_some() {
            return Ok(None);
        }
        let instance = Instance::new(&problem);
        let target = Target { marks: self.marks, limit: instance.limit, goal: Goal::First };
        if current.is_none() && self.preparation.is_none() {
            self.opening = if is_likely { Incumbent::construct(&instance).0 } else { Incumbent::default() };
        }
        let stage = loop {
            if let Some(stage) = current {
                break stage;
            }
            if control.take_save_turn() {
                self.save_state(None)?;
            }
            *current = select::advance(&instance, target, &mut self.preparation, &mut self.opening, control)?;
        };
        threads::run(&instance, stage, self, control)?;
        Ok(current.take().and_then(|stage| stage.found.best).map(|ruler| instance.to_grid(&ruler)))
    }

    fn save_state(&self, stage: Option<Stage>) -> Result<(), Error> {
        self.checkpoint.save(|| State {
            record: self.record.clone(),
            opening: self.opening.clone(),
            preparation: self.preparation.clone(),
            stage,
        })
    }
}

impl Owner for Search<'_> {
    fn is_saving(&self) -> bool {
        self.checkpoint.is_active()
    }

    fn save(&mut self, stage: Stage, _: u64) -> Result<(), Error> {
        self.save_state(Some(stage))
    }
}
