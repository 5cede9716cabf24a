//! The rule that gives each graph one chain of subgraphs.
//!
//! A *class* is a maximal set of edges that lie on exactly the same cycles. Removing a class takes away
//! one independent cycle, and leaves no edge that lies on none. *Peeling* removes the largest class;
//! among those, the one whose removal merges the largest two others; among those, the one whose
//! longest length is the shortest. Any graph can be peeled to nothing, so a search that adds only what
//! peeling would remove still meets every graph.

use std::cmp::Reverse;

use super::graph::{Block, Graph};

/// Few graphs have more classes, or more points.
const USUAL_COUNT: usize = 16;

#[derive(Clone, Copy)]
struct Class {
    members: u64,
    /// Bit i is set if the i-th cycle of the basis holds it. That decides which of all cycles do.
    cycles: u64,
}

/// The way to a point from the root of its block, along the spanning tree.
struct Route {
    block: usize,
    to: i64,
    members: u64,
}

/// Of the largest classes, peeling removes the one with the greatest priority. The fields count in order.
#[derive(PartialEq, Eq, PartialOrd, Ord)]
struct Priority {
    merged: u32,
    /// Classes are disjoint, so as numbers they compare by their longest lengths.
    members: Reverse<u64>,
}

pub struct Classes {
    classes: Vec<Class>,
    /// The number of cycles in the basis.
    basis: usize,
    routes: Vec<Route>,
}

impl Class {
    fn size(self) -> u32 {
        self.members.count_ones()
    }

    /// The size of the larger of the two parts into which a new cycle splits it.
    fn larger_part(self, cycle: u64) -> u32 {
        let on_cycle = (self.members & cycle).count_ones();
        let off_cycle = (self.members & !cycle).count_ones();
        on_cycle.max(off_cycle)
    }

    fn priority(self, classes: &[Class]) -> Priority {
        Priority { merged: merged_by_removal(classes, self), members: Reverse(self.members) }
    }
}

impl Classes {
    pub fn of(graph: &Graph) -> Self {
        let mut all = Self {
            classes: Vec::with_capacity(USUAL_COUNT),
            basis: 0,
            routes: Vec::with_capacity(USUAL_COUNT),
        };
        for (index, block) in graph.blocks.iter().enumerate() {
            all.add_block(index, block);
        }
        all
    }

    /// Grows a spanning tree. Each path outside it closes one cycle of the basis.
    fn add_block(&mut self, index: usize, block: &Block) {
        let mut waiting = block.members();
        self.classes.push(Class { members: waiting, cycles: 0 });
        self.routes.push(Route { block: index, to: block.paths[0].from, members: 0 });
        // Each round takes a path at least, unless the block of a damaged record is not connected.
        for _ in 0..block.paths.len() {
            for path in &block.paths {
                let members = path.edges.members;
                if waiting & members == 0 {
                    continue;
                }
                match (self.route(index, path.from), self.route(index, path.to)) {
                    (Some(from), Some(to)) => self.add_cycle(from ^ to ^ members),
                    (Some(from), None) => self.add_route(index, path.to, from ^ members),
                    (None, Some(to)) => self.add_route(index, path.from, to ^ members),
                    (None, None) => continue,
                }
                waiting ^= members;
            }
            if waiting == 0 {
                return;
            }
        }
    }

    fn add_route(&mut self, block: usize, to: i64, members: u64) {
        self.routes.push(Route { block, to, members });
    }

    fn add_cycle(&mut self, cycle: u64) {
        split(&mut self.classes, cycle, self.basis);
        self.basis += 1;
    }

    /// The lengths that lead to a branch point from the root of its block.
    pub fn route(&self, block: usize, to: i64) -> Option<u64> {
        let route = self.routes.iter().find(|route| route.block == block && route.to == to)?;
        Some(route.members)
    }

    pub fn largest(&self) -> usize {
        self.classes.iter().map(|class| class.size() as usize).max().unwrap_or(0)
    }

    /// Whether peeling would remove `ear` first, once it closes a cycle with the lengths `route`.
    pub fn peels_first(&self, ear: u64, route: u64) -> bool {
        let ear = Class { members: ear, cycles: 1 << self.basis };
        let largest_other = self.classes.iter().map(|class| class.larger_part(route)).max().unwrap_or(0);
        if largest_other != ear.size() {
            return largest_other < ear.size();
        }
        let mut classes = Vec::with_capacity(2 * self.classes.len() + 1);
        classes.extend(&self.classes);
        split(&mut classes, route, self.basis);
        classes.push(ear);
        let priority = ear.priority(&classes);
        classes.iter().all(|other| other.size() < ear.size() || other.priority(&classes) <= priority)
    }
}

/// Tells apart the members that lie on the cycle with this number from those that do not.
fn split(classes: &mut Vec<Class>, cycle: u64, number: usize) {
    for index in 0..classes.len() {
        let Class { members, cycles } = classes[index];
        if members & cycle == 0 {
            continue;
        }
        classes[index] = Class { members: members & cycle, cycles: cycles | 1 << number };
        if members & !cycle != 0 {
            classes.push(Class { members: members & !cycle, cycles });
        }
    }
}

/// The size of the largest class that two others form once `gone` is removed.
fn merged_by_removal(classes: &[Class], gone: Class) -> u32 {
    let mut largest = 0;
    for (index, first) in classes.iter().enumerate() {
        for second in &classes[..index] {
            // The two merge if just the cycles through `gone` tell them apart.
            if first.cycles ^ second.cycles == gone.cycles {
                largest = largest.max(first.size() + second.size());
            }
        }
    }
    largest
}
