//! The rule that gives each graph one chain of subgraphs.
//!
//! A *class* is a maximal set of edges that lie on exactly the same cycles. Removing a class takes away
//! one independent cycle, and leaves no edge that lies on none. *Peeling* removes the largest class;
//! among those, the one whose removal merges the largest two others; among those, the one whose
//! longest length is the shortest. Any graph can be peeled to nothing, so a search that adds only what
//! peeling would remove still meets every graph.

use super::graph::{Block, Graph};
use crate::model::cast::{low_byte, to_u8};

/// Few graphs have more classes, or more points.
const USUAL_COUNT: usize = 16;

#[derive(Clone, Copy)]
struct Class {
    members: u64,
    size: u32,
    /// Bit i is set if the i-th cycle of the basis holds it. That decides which of all cycles do.
    cycles: u64,
}

/// The way to a point from the root of its block, along the spanning tree.
struct Route {
    block: usize,
    to: i64,
    members: u64,
}

pub struct Classes {
    classes: Vec<Class>,
    /// The number of cycles in the basis.
    basis: usize,
    routes: Vec<Route>,
}

impl Class {
    fn new(members: u64, cycles: u64) -> Self {
        Self { members, size: members.count_ones(), cycles }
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
        self.classes.push(Class::new(waiting, 0));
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
        self.classes.iter().map(|class| class.size as usize).max().unwrap_or(0)
    }

    /// Whether peeling would remove `ear` first, once it closes a cycle with the lengths `route`.
    pub fn peels_first(&self, ear: u64, route: u64) -> bool {
        let size = ear.count_ones();
        let mut largest_other = 0;
        // Removing the ear merges just what it has split.
        let mut merged = 0;
        for class in &self.classes {
            let on_cycle = (class.members & route).count_ones();
            let larger_part = on_cycle.max(class.size - on_cycle);
            largest_other = largest_other.max(larger_part);
            merged = merged.max(if larger_part < class.size { class.size } else { 0 });
        }
        if largest_other != size {
            return largest_other < size;
        }
        let mut classes = Vec::with_capacity(2 * self.classes.len() + 1);
        classes.extend(&self.classes);
        split(&mut classes, route, self.basis);
        classes.push(Class::new(ear, 1 << self.basis));
        let mergers = Mergers::of(&classes);
        let mut rivals = classes.iter().filter(|class| class.size == size && class.members != ear);
        // Classes are disjoint, so as numbers they compare by their longest lengths.
        !rivals.any(|rival| mergers.reach(rival, merged + u32::from(rival.members > ear)))
    }
}

/// Tells apart the members that lie on the cycle with this number from those that do not.
fn split(classes: &mut Vec<Class>, cycle: u64, number: usize) {
    for index in 0..classes.len() {
        let class = &mut classes[index];
        let Class { members, cycles, .. } = *class;
        let on_cycle = members & cycle;
        let off_cycle = members & !cycle;
        class.cycles |= u64::from(on_cycle != 0) << number;
        if on_cycle.min(off_cycle) != 0 {
            *class = Class::new(on_cycle, class.cycles);
            classes.push(Class::new(off_cycle, cycles));
        }
    }
}

/// Two classes merge once a third is removed if just the cycles through that one tell them apart.
struct Mergers<'a> {
    classes: &'a [Class],
    /// By the first eight cycles of the basis: the size of the largest class on just those of them. That spares
    /// most searches for a second class.
    largest: [u8; 1 << u8::BITS],
}

impl<'a> Mergers<'a> {
    fn of(classes: &'a [Class]) -> Self {
        let mut largest = [0; _];
        for class in classes {
            let entry = &mut largest[usize::from(low_byte(class.cycles))];
            *entry = to_u8(class.size).max(*entry);
        }
        Self { classes, largest }
    }

    /// Whether removing `gone` merges at least so many lengths into one class.
    fn reach(&self, gone: &Class, size: u32) -> bool {
        if size == 0 {
            return true;
        }
        self.classes.iter().any(|first| {
            let cycles = first.cycles ^ gone.cycles;
            let may_reach = first.size + u32::from(self.largest[usize::from(low_byte(cycles))]) >= size;
            may_reach
                && self
                    .classes
                    .iter()
                    .any(|second| second.cycles == cycles && first.size + second.size >= size)
        })
    }
}
