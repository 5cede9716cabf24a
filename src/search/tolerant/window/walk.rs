//! Walks the tree depth first, on a stack of nodes.
//!
//! Every fork is in truth two-way: a child takes a choice, and its parent goes on with a hole in place of it. So
//! the nodes on the stack are all that is left, and each is a region. A parent whose bounds the hole does not
//! cut would come to the same fork again, less that choice, and so it goes on without another visit.

use super::bounds::{Bounds, Empty, Entry, Frame, Span};
use super::fork::Fork;
use super::region::{Hole, Region};
use super::rules::Rule;
use super::visit::{Node, Verdict, Visitor};
use crate::search::meter::Meter;
use crate::search::simd::bytes::Simd;
use crate::search::simd::widest::BytesTask;

/// What a search made of a region.
#[derive(Default)]
pub struct Explored {
    /// The first ruler, ascending from 0.
    pub ruler: Option<Vec<i64>>,
    /// All that remains, in order. After a ruler, the first region holds it.
    pub left: Vec<Region>,
}

/// The memory of a walk, which is kept from one to the next.
pub struct Stack<E> {
    nodes: Vec<Node<E>>,
    /// The nodes in use.
    height: usize,
    holes: Vec<Hole>,
    rows: usize,
}

impl<E: Entry> Stack<E> {
    pub fn new(marks: usize) -> Self {
        Self { nodes: Vec::new(), height: 0, holes: Vec::new(), rows: marks }
    }

    #[inline(always)]
    fn make_room(&mut self) {
        if self.nodes.len() == self.height {
            self.nodes.push(Node {
                bounds: Bounds::with_room(self.rows),
                holes: 0,
                is_symmetric: false,
                decisions: 0,
                fork: Fork::default(),
                is_settled: false,
            });
        }
    }
}

pub struct Walk<'w, 'a, E> {
    pub stack: &'w mut Stack<E>,
    pub visitor: &'w mut Visitor<'a>,
    pub meter: &'w mut Meter,
    pub region: &'w Region,
    pub frame: Frame,
}

impl<E: Entry> BytesTask for Walk<'_, '_, E> {
    type Output = Explored;

    /// The compiler makes the vectors.
    #[inline(always)]
    fn run<S: Simd>(mut self, _: S) -> Explored {
        if self.load().is_err() {
            return Explored::default();
        }
        let ruler = self.search();
        let left = if self.meter.is_probe() { Vec::new() } else { self.unload() };
        Explored { ruler, left }
    }
}

impl<E: Entry> Walk<'_, '_, E> {
    fn load(&mut self) -> Result<(), Empty> {
        self.stack.height = 0;
        self.stack.make_room();
        self.stack.holes.clone_from(&self.region.holes);
        self.meter.spend(self.region.bounds.len() / 4);
        let root = &mut self.stack.nodes[0];
        root.bounds.load(self.region, self.frame.limit)?;
        root.holes = self.region.holes.len();
        root.is_symmetric = self.region.is_symmetric;
        root.decisions = self.region.decisions;
        root.is_settled = false;
        self.stack.height = 1;
        Ok(())
    }

    #[inline(always)]
    fn search(&mut self) -> Option<Vec<i64>> {
        while self.stack.height > 0 {
            let node = &mut self.stack.nodes[self.stack.height - 1];
            let verdict = if node.is_settled {
                Ok(Verdict::Forked)
            } else {
                self.visitor.visit(node, &self.stack.holes, self.frame, self.meter)
            };
            match verdict {
                Ok(Verdict::Ruler(ruler)) => return Some(ruler),
                Ok(Verdict::Forked) if self.meter.is_probe() => self.follow_at_random(),
                Ok(Verdict::Forked) => self.descend(),
                Err(Empty) if self.meter.is_probe() => break,
                Err(Empty) => self.leave(),
            }
            if self.meter.is_spent() {
                break;
            }
        }
        None
    }

    /// Makes the child for the next choice of the top node.
    #[inline(always)]
    fn descend(&mut self) {
        if self.push_child().is_err() {
            self.leave();
        }
    }

    #[inline(always)]
    fn push_child(&mut self) -> Result<(), Empty> {
        self.stack.make_room();
        let (below, above) = self.stack.nodes.split_at_mut(self.stack.height);
        self.stack.height += 1;
        let parent = &below[below.len() - 1];
        let child = &mut above[0];
        let choice = *parent.fork.choices.last().expect("a fork has a choice");
        let placed = parent.bounds.placed;
        self.meter.spend(placed);
        child.holes = parent.holes;
        child.is_symmetric =
            parent.is_symmetric && choice.mirrored(self.frame.layout, placed).is_same_as(choice);
        child.decisions = parent.decisions.saturating_add(1);
        child.is_settled = false;
        child.bounds.copy_from(&parent.bounds);
        while child.bounds.placed <= choice.to {
            child.bounds.place_further(self.frame)?;
        }
        child.bounds.confine(choice.from, choice.to, choice.span)?;
        Ok(())
    }

    /// Drops the top node, and each below it that has nothing else left.
    #[inline(always)]
    fn leave(&mut self) {
        loop {
            self.stack.height -= 1;
            if self.stack.height == 0 || self.reject().is_ok() {
                return;
            }
        }
    }

    /// Turns the next choice of the top node into a hole.
    #[inline(always)]
    fn reject(&mut self) -> Result<(), Empty> {
        let node = &mut self.stack.nodes[self.stack.height - 1];
        let holes = &mut self.stack.holes;
        let placed = node.bounds.placed;
        let choice = node.fork.choices.pop().expect("a fork has a choice");
        holes.truncate(node.holes);
        holes.push(choice.to_hole(placed));
        node.is_settled &= !choice.cuts(&node.bounds);
        if node.is_symmetric {
            // A ruler that makes the mirror image of the choice has a mirror image that makes the choice.
            let image = choice.mirrored(self.frame.layout, placed);
            if !image.is_same_as(choice) {
                self.visitor.tally.count(Rule::Mirror);
                node.fork.choices.retain(|other| !other.is_same_as(image));
                holes.push(image.to_hole(placed));
                node.is_settled &= !image.cuts(&node.bounds);
            }
        }
        node.holes = holes.len();
        node.decisions = node.decisions.saturating_add(1);
        node.is_settled &= !node.fork.choices.is_empty();
        if node.fork.is_exhausted() { Err(Empty) } else { Ok(()) }
    }

    /// The branches are the choices up to the first that calls for another visit, and then the rest as one.
    #[inline(always)]
    fn follow_at_random(&mut self) {
        let node = &self.stack.nodes[self.stack.height - 1];
        let choices = &node.fork.choices;
        let most = choices.len() + 1 - node.fork.needed;
        let cutting = choices.iter().rev().position(|choice| !node.is_settled || choice.cuts(&node.bounds));
        let branches = cutting.map_or(most, |index| most.min(index + 2));
        for _ in 0..self.meter.pick(branches, branches as u64).unwrap_or(0) {
            if self.reject().is_err() {
                self.stack.height = 0;
                return;
            }
            if !self.stack.nodes[self.stack.height - 1].is_settled {
                return;
            }
        }
        if self.push_child().is_err() {
            self.stack.height = 0;
        }
    }

    fn unload(&mut self) -> Vec<Region> {
        let mut left = Vec::new();
        while self.stack.height > 0 {
            let node = &self.stack.nodes[self.stack.height - 1];
            self.meter.spend(node.bounds.placed * node.bounds.placed / 4);
            left.push(Region {
                holes: self.stack.holes.iter().copied().filter(|hole| matters(hole, &node.bounds)).collect(),
                layout: self.frame.layout,
                is_symmetric: node.is_symmetric,
                is_for_listing: self.region.is_for_listing,
                decisions: node.decisions,
                ..node.bounds.to_region()
            });
            self.leave();
        }
        left
    }
}

fn matters<E: Entry>(hole: &Hole, bounds: &Bounds<E>) -> bool {
    hole.and_later
        || !bounds.range(hole.from, hole.to).common(Span { low: hole.low, high: hole.high }).is_empty()
}
