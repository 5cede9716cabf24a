//! The engine for lists with few coincidences: choose cycles, not marks.
//!
//! Take the marks as vertices and each of the n lengths as one edge. With c independent cycles the
//! ruler has n + 1 - c marks. Each 2-connected block can slide to start at 0, and a length on no
//! cycle can be measured from 0, so only the blocks matter, and each need only fit by itself.
//!
//! A block starts as its least cycle and grows by one path at a time. The shortest new length of
//! each is *owned*; the lengths that are not owned form a spanning tree. So each further path,
//! with the tree's route between its ends, is exactly one listed cycle that avoids all owned lengths.

mod layout;
mod list;
mod skeleton;

use layout::Layout;
pub use list::{Listing, Signed, cost};
use skeleton::Skeleton;

use super::engine::Engine;
use crate::model::problem::Problem;
use crate::search::line::space::instance::Instance;
use crate::search::line::space::slice::Slice;
use crate::search::line::space::subproblem::{CycleChoice, Subproblem, Symmetry};
use crate::search::line::space::target::{Goal, Target};

/// Sliding blocks together needs a ruler without other rules, and finds one optimum, not all.
pub fn applies(instance: &Instance, target: Target) -> bool {
    let Problem {
        grid: _,
        lengths: _,
        keep,
        max_length: _,
        max_marks: _,
        min_gap: _,
        robust,
        max_pairs,
        avoid,
    } = &instance.problem;
    let is_plain = keep.is_empty() && instance.gap == 1 && !robust && !instance.problem.has_repeats();
    is_plain
        && max_pairs.is_empty()
        && avoid.is_empty()
        && !target.goal.needs_every_ruler()
        && instance.lengths.len() <= list::MAX_LENGTHS
}

pub fn root() -> Subproblem {
    Subproblem::Cycles(CycleChoice { symmetry: Symmetry::Mirror, chosen: Vec::new(), from: None })
}

/// Whether a connected graph with so many edges and cycles can have no cycle shorter than `girth`.
fn allows_girth(edges: u32, cycles: u32, girth: u32) -> bool {
    // Its cycle space is a binary code with that minimum distance, so the Griesmer bound holds.
    if (0..cycles).map(|halvings| girth.div_ceil(1 << halvings)).sum::<u32>() > edges {
        return false;
    }
    let vertices = edges + 1 - cycles;
    match girth {
        0..=2 => true,
        3 => 2 * edges <= vertices * (vertices - 1),
        // Mantel's theorem, then the count of paths of two edges, which end at distinct non-neighbours.
        4 => 4 * edges <= vertices * vertices,
        _ => 4 * edges * edges <= vertices * vertices * (vertices - 1),
    }
}

/// The lengths that the chosen cycles use.
#[derive(Clone, Copy, Default)]
struct Used {
    all: u32,
    /// Those that no later cycle may have: owned ones, and those of finished blocks.
    closed: u32,
    /// The size of the current block's least cycle.
    girth: u32,
}

pub struct Cycles<'a> {
    instance: &'a Instance,
    all: &'a [Signed],
    layout: Layout<'a>,
    chosen: Vec<Signed>,
    /// For each chosen cycle: whether it starts a block, and every shape that its block may have so far.
    shapes: Vec<(bool, Vec<Skeleton>)>,
    /// The subproblem's chosen cycles, and the one to go on from.
    resume: (Vec<Signed>, Option<Signed>),
}

impl<'a> Cycles<'a> {
    pub fn new(instance: &'a Instance, all: &'a [Signed]) -> Self {
        let layout = Layout::new(&instance.lengths);
        Self { instance, all, layout, chosen: Vec::new(), shapes: Vec::new(), resume: (Vec::new(), None) }
    }

    /// Tries each cycle as the next one. `list` starts with those worth trying, in order, and a
    /// cycle once tried is ruled out for the later ones. False if the slice ended.
    fn search(&mut self, list: &[Signed], tried: usize, used: Used, slice: &mut Slice) -> bool {
        let depth = self.chosen.len();
        let position =
            |cycle| list[..tried].partition_point(|&other| order(other, used) < order(cycle, used));
        let mut range = match (self.resume.0.get(depth), self.resume.1) {
            (Some(&cycle), _) => {
                position(cycle)..position(cycle) + usize::from(list[..tried].contains(&cycle))
            }
            (None, Some(from)) if depth == self.resume.0.len() => position(from)..tried,
            _ => 0..tried,
        };
        let is_replay = depth < self.resume.0.len();
        if let Some(picked) = slice.pick(range.len(), range.len() as u64) {
            range = range.start + picked..range.start + picked + 1;
        }
        for index in range.clone() {
            let is_finished = if !is_replay && slice.is_spent() {
                self.leave(Some(list[index]), None, slice);
                false
            } else {
                self.choose(list[index], &list[index + 1..], used, slice)
            };
            if !is_finished {
                if index + 1 < range.end && !slice.is_settled() {
                    self.leave(None, Some(list[index + 1]), slice);
                }
                return false;
            }
        }
        true
    }

    /// Hands back the subproblem with one more chosen cycle, or the one that goes on from a cycle.
    fn leave(&self, next: Option<Signed>, from: Option<Signed>, slice: &mut Slice) {
        let spell = |cycle: &Signed| cycle.steps(&self.instance.lengths).map(|(_, step)| step).collect();
        let (chosen, from) = (self.chosen.iter().chain(&next).map(spell).collect(), from.as_ref().map(spell));
        slice.left.push(Subproblem::Cycles(CycleChoice { symmetry: Symmetry::Mirror, chosen, from }));
    }

    fn choose(&mut self, cycle: Signed, later: &[Signed], before: Used, slice: &mut Slice) -> bool {
        let (starts_block, limit) = (cycle.members & before.all == 0, slice.target.limit);
        let current = self.shapes.last().map_or(&[][..], |(_, shapes)| shapes);
        let mut shapes = Vec::new();
        slice.spend(4 + 4 * current.len());
        if !starts_block {
            for shape in current {
                shape.extend(cycle, &self.instance.lengths, |next| {
                    slice.spend(15);
                    let (low, high) = next.extent();
                    shapes.extend((high - low <= limit).then_some(next));
                });
            }
        } else if current.is_empty() || current.iter().any(|shape| self.layout.fit(shape, limit).is_some()) {
            shapes.push(Skeleton::of(cycle));
        }
        slice.spend(std::mem::take(&mut self.layout.steps));
        if shapes.is_empty() {
            return true;
        }
        let new = cycle.members & !before.all;
        let used = Used {
            all: before.all | new,
            closed: (if starts_block { before.all } else { before.closed }) | 1 << new.trailing_zeros(),
            girth: if starts_block { cycle.size() } else { before.girth },
        };
        self.chosen.push(cycle);
        self.shapes.push((starts_block, shapes));
        let is_finished = if self.cycles_left(slice) == 0 {
            self.report(used, slice);
            !slice.is_settled()
        } else {
            let (list, tried) = self.narrow(later, cycle, used, slice);
            self.search(&list, tried, used, slice)
        };
        self.chosen.pop();
        self.shapes.pop();
        is_finished
    }

    fn cycles_left(&self, slice: &Slice) -> u32 {
        (self.instance.lengths.len() + 1).saturating_sub(slice.target.marks + self.chosen.len()) as u32
    }

    /// The most new lengths that the shortest cycle still to come can have. Contract the used lengths
    /// to a point: every cycle of what remains is the new part of a listed one.
    fn longest_girth(&self, used: Used, slice: &Slice) -> u32 {
        let edges = self.instance.lengths.len() as u32 - used.all.count_ones();
        (1..=edges)
            .take_while(|&girth| allows_girth(edges, self.cycles_left(slice), girth))
            .last()
            .unwrap_or(0)
    }

    /// The cycles that can join `chosen` in one graph, and how many of them are worth trying next.
    fn narrow(
        &self,
        later: &[Signed],
        chosen: Signed,
        used: Used,
        slice: &mut Slice,
    ) -> (Vec<Signed>, usize) {
        let girth = self.longest_girth(used, slice);
        if girth == 0 {
            return (Vec::new(), 0);
        }
        let agrees = |cycle: &&Signed| {
            // Two routes through a tree share one stretch, so they agree on all of it or on none.
            let shared = cycle.members & chosen.members;
            let opposed = (cycle.negative ^ chosen.negative) & shared;
            // Their difference holds a cycle too, which may not be shorter than the least.
            (cycle.members & used.closed == 0)
                & (cycle.members & !used.all != 0)
                & ((opposed == 0) | (opposed == shared))
                & ((cycle.members ^ chosen.members).count_ones() >= used.girth)
        };
        let mut list: Vec<Signed> = later.iter().filter(agrees).copied().collect();
        slice.spend(20 + later.len() / 2 + list.len());
        if list.len() < self.cycles_left(slice) as usize {
            return (list, 0);
        }
        // A short cycle apart from the block may be the short one, and then any path may come next.
        let is_short = |cycle: &Signed| (cycle.members & !used.all).count_ones() <= girth;
        let is_apart = |cycle: &Signed| cycle.members & used.all == 0;
        let any_path = list.iter().any(|cycle| is_apart(cycle) && is_short(cycle));
        let mut tried = 0;
        for index in 0..list.len() {
            if is_short(&list[index]) || any_path && !is_apart(&list[index]) {
                list.swap(tried, index);
                tried += 1;
            }
        }
        list[..tried].sort_unstable_by_key(|&cycle| order(cycle, used));
        slice.spend(6 * tried);
        (list, tried)
    }

    /// Lays out the finished graph, as short as it goes unless any ruler will do.
    fn report(&mut self, used: Used, slice: &mut Slice) {
        let mut ruler = self.lay_out(used, slice.target.limit);
        if slice.target.goal != Goal::First
            && let Some(mut length) = ruler.as_ref().map(|marks| marks[marks.len() - 1])
        {
            while let Some(shorter) =
                (length > self.instance.floor).then(|| self.lay_out(used, length - 1)).flatten()
            {
                length = shorter[shorter.len() - 1];
            }
            // Once more at the least length, so that the ruler does not depend on the first limit.
            ruler = self.lay_out(used, length);
        }
        slice.spend(10 + std::mem::take(&mut self.layout.steps));
        ruler.inspect(|marks| slice.report(marks));
    }

    fn lay_out(&mut self, used: Used, limit: i64) -> Option<Vec<i64>> {
        let mut marks = vec![0];
        for (index, (_, shapes)) in self.shapes.iter().enumerate().rev() {
            if self.shapes.get(index + 1).is_none_or(|&(starts_block, _)| starts_block) {
                marks.extend(shapes.iter().find_map(|shape| self.layout.fit(shape, limit))?);
            }
        }
        let lengths = self.instance.lengths.iter().enumerate();
        marks.extend(lengths.filter(|(index, _)| used.all >> index & 1 == 0).map(|(_, length)| length));
        marks.sort_unstable();
        marks.dedup();
        Some(marks)
    }
}

/// Paths for the current block come first, the fewest new lengths first; then cycles that start a new block.
fn order(cycle: Signed, used: Used) -> (bool, u32, (u32, u32, u32)) {
    (cycle.members & used.all == 0, (cycle.members & !used.all).count_ones(), cycle.rank())
}

impl Engine for Cycles<'_> {
    fn run(&mut self, subproblem: &Subproblem, slice: &mut Slice) {
        let Subproblem::Cycles(choice) = subproblem else { unreachable!("a stage has one kind of record") };
        let parse = |steps: &Vec<i64>| {
            let bit = |step: &i64| self.instance.index_of(step.abs()).map_or(0, |index| 1 << index);
            let union = |set, step| set | bit(step);
            Signed {
                members: steps.iter().fold(0, union),
                negative: steps.iter().filter(|&&step| step < 0).fold(0, union),
            }
        };
        self.resume = (choice.chosen.iter().map(parse).collect(), choice.from.as_ref().map(parse));
        slice.spend(20);
        if self.cycles_left(slice) == 0 {
            return self.report(Used::default(), slice);
        }
        let girth = self.longest_girth(Used::default(), slice);
        let tried = self.all.partition_point(|cycle| cycle.size() <= girth);
        self.search(self.all, tried, Used::default(), slice);
    }
}
