//! The course of the annealing, in short pieces of work.

use fastrand::Rng;

use super::layout::Layout;
use super::moves::Mover;
use super::repair::{Effort, Repairer, rounded};
use super::schedule::{Sizes, finished_marks, moves_in_round};
use super::state::{Annealing, MAX_MARKS, Phase};
use crate::search::logarithm::rough_log2;
use crate::search::meter::Meter;
use crate::search::tolerant::heuristics::first::greedy::{Choice, Greedy};
use crate::search::tolerant::heuristics::witness::thinned;
use crate::search::tolerant::instance::{Instance, Witnessed};

/// A move that loses this much score, times the root of the marks, is taken half of the time.
const TEMPERATURE: f32 = 0.09;
const MOVES_PER_REWEIGHING: u64 = 8;
/// A moved layout settles for at most so many rounds, while so many more gains like the last could save it.
const MAX_SETTLINGS: usize = 8;
const HOPED_GAINS: f32 = 5.0;
/// Scores that differ by less count as equal.
const MARGIN: f32 = 0.01;
/// With repeats the matching keeps the order of the targets, and so may miss one that a ruler serves.
const MAX_OPEN_IN_REPAIR: usize = 1;
/// A layout without open targets that is no better than one tried before is tried once in so many times.
const RETRY_ODDS: usize = 30;
/// The best layout of a round is searched thoroughly if it comes this close to the record for its size, and has
/// at most one open target for so many marks.
const RECORD_MARGIN: f32 = 1.0;
const MARKS_PER_OPEN: usize = 3;
/// So many draws for each mark nearly always find the weakest.
const DRAWS_PER_MARK: usize = 4;
const COMPLETING_STEPS: u64 = 500_000;
const THINNING_STEPS: u64 = 200_000;

pub struct Rounds<'a> {
    instance: &'a Instance,
    state: &'a mut Annealing,
    mover: Mover,
    layout: Layout,
    trial: Layout,
    /// The marks of the best ruler that is known.
    best: Option<Vec<i64>>,
    found: Option<Witnessed>,
    lower_bound: usize,
    vector_bits: u32,
}

pub struct Task<'a> {
    pub instance: &'a Instance,
    pub best: Option<&'a Witnessed>,
    pub lower_bound: usize,
    pub vector_bits: u32,
}

/// Anneals until the meter is spent, or no smaller ruler can be found.
pub fn anneal(state: &mut Annealing, task: &Task, meter: &mut Meter) -> Option<Witnessed> {
    let own_meter = Meter::new(meter.budget.saturating_sub(meter.work));
    let mut rounds = Rounds {
        instance: task.instance,
        mover: Mover::new(task.instance, Rng::with_seed(state.seed), own_meter),
        layout: Layout { positions: state.positions.clone(), ..Layout::default() },
        trial: Layout::default(),
        state,
        best: task.best.map(|ruler| ruler.marks.clone()),
        found: None,
        lower_bound: task.lower_bound,
        vector_bits: task.vector_bits,
    };
    if rounds.state.phase != Phase::Starting {
        rounds.mover.weights.clone_from(&rounds.state.weights);
        rounds.mover.rematch(&mut rounds.layout);
    }
    while rounds.lower_bound <= rounds.most_marks() {
        rounds.advance();
        if rounds.mover.meter.is_spent() {
            break;
        }
    }
    meter.work += rounds.mover.meter.work;
    rounds.state.seed = rounds.mover.random.get_seed();
    rounds.state.positions = rounds.layout.positions;
    rounds.state.weights = rounds.mover.weights;
    rounds.found
}

impl Rounds<'_> {
    /// No layout with more marks is of use.
    fn most_marks(&self) -> usize {
        let two_for_each = 2 * self.mover.targets.len() + self.mover.rules.pins.len();
        MAX_MARKS.min(self.best.as_ref().map_or(two_for_each, |marks| marks.len() - 1))
    }

    fn advance(&mut self) {
        let is_of_use = self.lower_bound <= self.state.marks
            && self.state.marks.max(self.layout.positions.len()) <= self.most_marks();
        match self.state.phase {
            Phase::Building if is_of_use => self.build(),
            Phase::Moving { moves_left: 0 } if is_of_use => self.sharpen(),
            Phase::Moving { moves_left } if is_of_use => {
                self.state.phase = Phase::Moving { moves_left: moves_left - 1 };
                if moves_left.is_multiple_of(MOVES_PER_REWEIGHING) {
                    self.mover.reweigh(&mut self.layout);
                }
                self.try_move();
            }
            Phase::Finishing if is_of_use => self.finish(),
            _ => self.start(),
        }
    }

    fn start(&mut self) {
        self.state.rounds = self.state.rounds.wrapping_add(1);
        self.state.phase = Phase::Building;
        self.mover.weights.fill(1.0);
        let sizes = Sizes { least: self.lower_bound, most: self.most_marks() };
        // A new ruler is tried once without its weakest mark.
        if let Some(best) = &self.best
            && best.len() != self.state.thinned_marks
            && best.len() == sizes.most + 1
            && sizes.are_all_likely()
        {
            self.state.thinned_marks = best.len();
            self.state.marks = sizes.most;
            self.layout.positions = best.iter().map(|&mark| mark as f64).collect();
            self.mover.update(&mut self.layout);
            self.mover.settle(&mut self.layout, MAX_SETTLINGS);
            self.mover.remove_mark(&mut self.layout, DRAWS_PER_MARK * sizes.most);
        } else {
            self.state.marks = sizes.choose(&mut self.mover);
            self.layout.positions.clone_from(&self.mover.rules.pins);
            if self.layout.positions.is_empty() {
                self.layout.positions = vec![0.0, self.mover.targets[self.mover.targets.len() - 1].centre];
            }
            self.mover.update(&mut self.layout);
        }
        self.state.top_positions.clone_from(&self.layout.positions);
    }

    fn build(&mut self) {
        if self.layout.positions.len() < self.state.marks {
            self.mover.add_mark(&mut self.layout, None);
            self.mover.settle(&mut self.layout, 1);
            return;
        }
        self.state.phase = Phase::Moving { moves_left: moves_in_round(self.state.rounds, self.state.marks) };
        self.state.top_positions.clone_from(&self.layout.positions);
        self.state.top_score = self.layout.score;
        self.state.tried_score = 0.0;
    }

    /// The move is taken if its score stays above a random floor.
    fn try_move(&mut self) {
        let chance = self.mover.random.f32().max(f32::MIN_POSITIVE);
        let floor = self.layout.score + TEMPERATURE * (self.state.marks as f32).sqrt() * rough_log2(chance);
        self.trial.positions.clone_from(&self.layout.positions);
        self.trial.pairs.clone_from(&self.layout.pairs);
        self.mover.shake(&mut self.trial);
        for _ in 0..MAX_SETTLINGS {
            let before = self.trial.score;
            self.mover.settle(&mut self.trial, 1);
            let gain = self.trial.score - before;
            if gain < MARGIN || self.trial.score + HOPED_GAINS * gain < floor {
                break;
            }
        }
        if self.trial.score >= floor {
            std::mem::swap(&mut self.layout, &mut self.trial);
            self.judge_layout();
        }
    }

    fn judge_layout(&mut self) {
        let score = self.mover.plain_score(&self.layout);
        if score > self.state.top_score {
            self.state.top_score = score;
            self.state.top_positions.clone_from(&self.layout.positions);
        }
        let open = self.layout.open();
        let most_open = if self.instance.tolerances.repeats { MAX_OPEN_IN_REPAIR } else { 0 };
        if open <= most_open && score > self.state.tried_score + MARGIN {
            self.state.tried_score = score;
            self.repair(Effort::QUICK);
        } else if open == 0 && self.mover.below(RETRY_ODDS) == 0 {
            self.repair(Effort::QUICK);
        }
    }

    /// Goes back to the best layout of the round, and looks at it closely if no round has done much better.
    fn sharpen(&mut self) {
        self.state.phase = Phase::Finishing;
        self.mover.weights.fill(1.0);
        self.layout.positions.clone_from(&self.state.top_positions);
        self.mover.rematch(&mut self.layout);
        self.mover.settle(&mut self.layout, MAX_SETTLINGS);
        let marks = self.state.marks;
        if self.state.records.len() <= marks {
            self.state.records.resize(marks + 1, 0.0);
        }
        let record = self.state.records[marks];
        self.state.records[marks] = record.max(self.layout.score);
        if self.layout.score > record - RECORD_MARGIN && self.layout.open() <= marks / MARKS_PER_OPEN {
            self.repair(Effort::THOROUGH);
        }
    }

    fn finish(&mut self) {
        let marks = self.layout.positions.len();
        if self.layout.open() == 0 && self.repair(Effort::QUICK) {
            return;
        }
        if marks < self.most_marks().min(finished_marks(self.state.marks)) {
            self.mover.add_mark(&mut self.layout, None);
            self.mover.settle(&mut self.layout, 2);
            return;
        }
        self.state.phase = Phase::Starting;
        if marks < self.most_marks() {
            let to_beat = self.best.as_ref().map_or(usize::MAX, Vec::len);
            let mut meter = Meter::new(COMPLETING_STEPS);
            let greedy = Greedy::new(self.instance, Choice::Best, &mut self.mover.random, &mut meter);
            let ruler = greedy.complete(&rounded(&self.layout), to_beat);
            self.mover.meter.work += meter.work;
            self.keep(ruler);
        }
    }

    /// Whether the layout gave a ruler.
    fn repair(&mut self, effort: Effort) -> bool {
        let mut repairer = Repairer {
            instance: self.instance,
            targets: &self.mover.targets,
            vector_bits: self.vector_bits,
            meter: &mut self.mover.meter,
        };
        let ruler = repairer.with_same_pairs(&self.layout).or_else(|| repairer.nearby(&self.layout, effort));
        self.keep(ruler)
    }

    /// Takes a ruler with fewer marks than the best, and says whether there was one.
    fn keep(&mut self, ruler: Option<Witnessed>) -> bool {
        let Some(ruler) = ruler else { return false };
        let mut meter = Meter::new(THINNING_STEPS);
        let ruler = thinned(self.instance, ruler, &mut meter);
        self.mover.meter.work += meter.work;
        self.best = Some(ruler.marks.clone());
        self.found = Some(ruler);
        true
    }
}
