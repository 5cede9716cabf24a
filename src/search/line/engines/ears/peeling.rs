//! The rule that gives each graph one chain of subgraphs.
//!
//! A *class* is a maximal set of edges that lie on exactly the same cycles. Removing a class takes away
//! one independent cycle, and leaves no edge that lies on none. *Peeling* removes the largest class;
//! among those, the one whose removal merges the largest two others; among those, the one whose
//! longest length is the shortest. Any graph can be peeled to nothing, so a search that adds only what
//! peeling would remove still meets every graph.

use super::flaw::Flaw;
use super::graph::{Block, Graph};

#[derive(Clone, Copy)]
struct Class {
    members: u64,
    /// The cycles of a basis that hold it, as bits.
    cycles: u64,
}

impl Class {
    fn size(self) -> u32 {
        self.members.count_ones()
    }
}

pub struct Classes {
    classes: Vec<Class>,
    basis: usize,
    /// Each point's block and position, and the lengths on a route to it from the block's root.
    routes: Vec<(usize, i64, u64)>,
}

impl Classes {
    pub fn of(graph: &Graph) -> Self {
        let mut all = Self { classes: Vec::with_capacity(16), basis: 0, routes: Vec::with_capacity(16) };
        for (index, block) in graph.blocks.iter().enumerate() {
            all.add_block(index, block);
        }
        all
    }

    /// Grows a spanning tree. Each path outside it closes one cycle of the basis.
    fn add_block(&mut self, index: usize, block: &Block) {
        let mut waiting = block.paths.iter().fold(0, |members, path| members | path.steps.members);
        self.classes.push(Class { members: waiting, cycles: 0 });
        self.routes.push((index, block.paths[0].from, 0));
        for path in block.paths.iter().cycle().take(block.paths.len().pow(2)) {
            let members = path.steps.members;
            if waiting == 0 {
                break;
            } else if waiting & members == 0 {
                continue;
            }
            match (self.route(index, path.from), self.route(index, path.to)) {
                (Some(from), Some(to)) => self.add_cycle(from ^ to ^ members),
                (Some(from), None) => self.routes.push((index, path.to, from ^ members)),
                (None, Some(to)) => self.routes.push((index, path.from, to ^ members)),
                (None, None) => continue,
            }
            waiting ^= members;
        }
    }

    fn add_cycle(&mut self, cycle: u64) {
        split(&mut self.classes, cycle, self.basis);
        self.basis += 1;
    }

    pub fn route(&self, block: usize, at: i64) -> Option<u64> {
        self.routes.iter().find(|point| (point.0, point.1) == (block, at)).map(|point| point.2)
    }

    /// The size of the ear that came last.
    pub fn largest(&self) -> usize {
        self.classes.iter().map(|class| class.size() as usize).max().unwrap_or(0)
    }

    /// Whether peeling would remove `ear` first, once it closes a ring with the lengths `route`.
    pub fn peels_first(&self, ear: u64, route: u64) -> bool {
        let ear = Class { members: ear, cycles: 1 << self.basis };
        let larger_part =
            |class: &Class| (class.members & route).count_ones().max((class.members & !route).count_ones());
        let largest = self.classes.iter().map(larger_part).max().unwrap_or(0);
        if largest != ear.size() || Flaw::NoTies.is_on() {
            return largest < ear.size();
        }
        let mut classes = Vec::with_capacity(2 * self.classes.len() + 1);
        classes.extend(&self.classes);
        split(&mut classes, route, self.basis);
        classes.push(ear);
        let rank = |class: Class| {
            let merged = merged_by_removal(&classes, class);
            (if Flaw::LeastMerge.is_on() { !merged } else { merged }, !class.members)
        };
        let own = rank(ear);
        classes.iter().all(|&other| other.size() < ear.size() || rank(other) <= own)
    }
}

/// Tells apart the members that lie on the cycle with this number from those that do not.
fn split(classes: &mut Vec<Class>, cycle: u64, number: usize) {
    for index in 0..classes.len() {
        let Class { members, cycles } = classes[index];
        if members & cycle != 0 {
            classes[index] = Class { members: members & cycle, cycles: cycles | 1 << number };
            classes.extend((members & !cycle != 0).then_some(Class { members: members & !cycle, cycles }));
        }
    }
}

/// The size of the largest class that two others form once `gone` is removed.
fn merged_by_removal(classes: &[Class], gone: Class) -> u32 {
    let mut largest = 0;
    for (index, first) in classes.iter().enumerate() {
        for second in classes[..index].iter().filter(|second| first.cycles ^ second.cycles == gone.cycles) {
            largest = largest.max(first.size() + second.size());
        }
    }
    largest
}
