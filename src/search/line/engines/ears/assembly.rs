//! Puts the pieces of a graph together into a ruler that obeys the rules.
//!
//! Without rules each block can slide to 0, and [`super::layout`] treats it alone. Under rules the blocks
//! get in each other's way, so this search tries every ruler that has the graph.
//!
//! A *piece* is a block, or a length in no block. Within a connected group of marks, the pieces form a tree: each
//! shares one mark, its *anchor*, with those before it. So the search starts from the mark at 0 and takes the pieces
//! one by one. A piece has one of the placed marks as its anchor, or else waits for a later one. Once all pieces
//! wait, the rest of the ruler floats, and can slide until one of its marks is at a resting position.

use std::ops::ControlFlow::{self, Break, Continue};

use crate::model::cast::to_u32;
use crate::search::ears::graph::{Block, Graph, Path};
use crate::search::ears::signed::{Signed, by_rank, descending};
use crate::search::line::problem::instance::{Instance, extent_of};
use crate::search::line::problem::neighbours::Unordered;
use crate::search::line::problem::spacing::{Spacing, SpacingRules};
use crate::search::meter::Meter;
use crate::search::modulus::Modulus;

/// For a branch, beside a look at the placed marks, and for moving a block.
const BRANCH_STEPS: usize = 2;
const MARKS_PER_STEP: usize = 4;
const BLOCK_STEPS: usize = 30;

/// A piece lies as it is, or mirrored.
const SIGNS: [i64; 2] = [1, -1];

/// What a ruler must obey, beside having the graph.
#[derive(Clone, Copy)]
pub struct AssemblyRules<'a> {
    /// The lengths of the graph's edges.
    lengths: &'a [i64],
    spacing: SpacingRules<'a>,
    /// Whether marks may lie left of 0.
    may_shift: bool,
    may_float: bool,
    /// The edges that lead from 0 to the right, to the marks that every ruler has.
    pinned: u64,
    most_marks: usize,
}

impl<'a> AssemblyRules<'a> {
    /// For rulers of at most so many marks, within `limit` or any lower one.
    pub fn new(instance: &'a Instance, lengths: &'a [i64], most_marks: usize, limit: i64) -> Self {
        // Any pair that measures a length can be its edge, so the pairs from 0 to the root's other marks can.
        let mut pinned = 0;
        for mark in instance.root(limit) {
            if let Ok(index) = lengths.binary_search(&mark) {
                pinned |= 1 << index;
            }
        }
        Self {
            lengths,
            spacing: instance.spacing_rules(),
            may_shift: instance.is_symmetric(),
            may_float: instance.floats,
            pinned,
            most_marks,
        }
    }

    /// Those that a part of the ruler obeys by itself, wherever it lies.
    fn anywhere(self) -> Self {
        let spacing = SpacingRules { zones: &[], ..self.spacing };
        Self { spacing, may_shift: true, may_float: false, pinned: 0, ..self }
    }
}

/// Why the search has left its loops. Its key then names the branch to go on from.
pub enum End {
    /// The marks, in any order.
    Ruler {
        marks: Vec<i64>,
        key: Vec<i64>,
    },
    Spent {
        key: Vec<i64>,
    },
}

/// `Continue` where there is no ruler.
type Flow = ControlFlow<End>;

/// The first ruler with this graph within `limit`, among the branches from the key `from` on.
///
/// A key has the number of the branch at each fork. No fork depends on the limit, so a key holds under any.
pub fn assemble(graph: &Graph, rules: AssemblyRules, limit: i64, from: &[i64], meter: &mut Meter) -> Flow {
    let mut assembly = Assembly::new(rules, limit, from, meter);
    assembly.pieces = pieces(graph, rules);
    if rules.may_float {
        // Each further group has one mark more than if it were tied to the others.
        let connected_marks = rules.lengths.len() + 1 - graph.cycles;
        assembly.groups_left = rules.most_marks.saturating_sub(connected_marks);
    }
    assembly.add_piece()
}

/// False if this block breaks a rule in every order of its paths, wherever it lies. True if the meter runs out.
pub fn may_obey_alone(block: &Block, rules: AssemblyRules, limit: i64, meter: &mut Meter) -> bool {
    let mut assembly = Assembly::new(rules.anywhere(), limit, &[], meter);
    assembly.place_block(block, block.lowest_point(), 1, 0).is_break()
}

#[derive(Clone, Copy)]
enum Shape<'a> {
    Length(i64),
    Block(&'a Block),
}

#[derive(Clone, Copy)]
struct Piece<'a> {
    shape: Shape<'a>,
    /// Whether it has a pinned edge, and so the mark at 0 as its anchor.
    is_pinned: bool,
    is_placed: bool,
    /// So many of the placed marks are known not to be its anchor.
    refused_anchors: usize,
}

/// The pieces with the fewest ways to lie come first. That is only an order.
fn pieces<'a>(graph: &'a Graph, rules: AssemblyRules) -> Vec<Piece<'a>> {
    let piece = |shape, members: u64| Piece {
        shape,
        is_pinned: members & rules.pinned != 0,
        is_placed: false,
        refused_anchors: 0,
    };
    let length = |index: usize| piece(Shape::Length(rules.lengths[index]), 1 << index);
    let mut pieces: Vec<Piece> = descending(graph.free & rules.pinned).map(length).collect();
    for block in &graph.blocks {
        pieces.push(piece(Shape::Block(block), block.members()));
    }
    pieces.extend(descending(graph.free & !rules.pinned).map(length));
    pieces.sort_by_key(|piece| !piece.is_pinned);
    pieces
}

struct Assembly<'a> {
    rules: AssemblyRules<'a>,
    limit: i64,
    pieces: Vec<Piece<'a>>,
    /// How many more groups may float.
    groups_left: usize,
    /// In the order in which they were placed.
    marks: Vec<i64>,
    spacing: Spacing<'a>,
    key: Vec<i64>,
    /// The digits of the first key that the search has yet to follow.
    from: &'a [i64],
    meter: &'a mut Meter,
}

impl<'a> Assembly<'a> {
    fn new(rules: AssemblyRules<'a>, limit: i64, from: &'a [i64], meter: &'a mut Meter) -> Self {
        let spacing = Spacing::new(rules.spacing);
        let pieces = Vec::new();
        Self { rules, limit, pieces, groups_left: 0, marks: vec![0], spacing, key: Vec::new(), from, meter }
    }

    /// Searches `count` branches in turn. It pauses only after one, so that every run gets further.
    fn fork(&mut self, count: usize, mut search: impl FnMut(&mut Self, usize) -> Flow) -> Flow {
        let mut first = 0;
        if let Some((&digit, later_digits)) = self.from.split_first() {
            first = usize::try_from(digit).unwrap_or(0);
            self.from = later_digits;
        }
        for branch in first..count {
            self.meter.spend(BRANCH_STEPS + self.marks.len() / MARKS_PER_STEP);
            self.key.push(branch as i64);
            search(self, branch)?;
            self.key.pop();
            self.from = &[];
            if self.meter.is_spent() {
                self.key.push(branch as i64 + 1);
                return Break(End::Spent { key: self.key.clone() });
            }
        }
        Continue(())
    }

    fn add_piece(&mut self) -> Flow {
        if self.pieces.iter().all(|piece| piece.is_placed) {
            return Break(End::Ruler { marks: self.marks.clone(), key: self.key.clone() });
        }
        let has_anchors = |piece: &Piece| !piece.is_placed && piece.refused_anchors < self.marks.len();
        let Some(index) = self.pieces.iter().position(has_anchors) else {
            return self.start_floating_group();
        };
        let piece = self.pieces[index];
        if piece.is_pinned {
            return self.attach(index, 0);
        }
        let anchors = self.marks.len() - piece.refused_anchors;
        self.fork(anchors + 1, |assembly, branch| {
            if branch < anchors {
                assembly.attach(index, assembly.marks[piece.refused_anchors + branch])
            } else {
                assembly.let_wait(index)
            }
        })
    }

    fn let_wait(&mut self, index: usize) -> Flow {
        let refused_before = self.pieces[index].refused_anchors;
        self.pieces[index].refused_anchors = self.marks.len();
        self.add_piece()?;
        self.pieces[index].refused_anchors = refused_before;
        Continue(())
    }

    /// No piece ties the remaining marks to the placed ones, so they can slide together until one comes to rest.
    fn start_floating_group(&mut self) -> Flow {
        if self.groups_left == 0 {
            return Continue(());
        }
        let positions: Vec<i64> = self.rules.spacing.resting_positions(&self.marks).collect();
        self.groups_left -= 1;
        self.fork(positions.len(), |assembly, branch| {
            assembly.with_mark(positions[branch], Self::add_piece)
        })?;
        self.groups_left += 1;
        Continue(())
    }

    fn attach(&mut self, index: usize, anchor: i64) -> Flow {
        let piece = self.pieces[index];
        self.pieces[index].is_placed = true;
        match piece.shape {
            Shape::Length(length) if piece.is_pinned => self.with_mark(length, Self::add_piece)?,
            Shape::Length(length) => self.fork(SIGNS.len(), |assembly, branch| {
                assembly.with_mark(anchor + SIGNS[branch] * length, Self::add_piece)
            })?,
            // The orders of a lone cycle give it every start and both directions.
            Shape::Block(block) if block.is_lone_cycle() => {
                self.place_block(block, block.lowest_point(), 1, anchor)?;
            }
            Shape::Block(block) => self.choose_entry(block, anchor)?,
        }
        self.pieces[index].is_placed = false;
        Continue(())
    }

    /// The block's *entry* is its mark that lies at the anchor: a branch point, or one within a path.
    fn choose_entry(&mut self, block: &Block, anchor: i64) -> Flow {
        let points = block.points.len();
        self.fork(points + block.paths.len(), |assembly, branch| {
            if branch < points {
                assembly.choose_sign(block, block.points[branch], anchor)
            } else {
                assembly.choose_entry_within(block, block.paths[branch - points], anchor)
            }
        })
    }

    fn choose_entry_within(&mut self, block: &Block, path: Path, anchor: i64) -> Flow {
        // Pinned edges meet at the anchor, and a mark within a path has only edges of that path.
        if block.members() & self.rules.pinned & !path.edges.members != 0 {
            return Continue(());
        }
        // Some of its lengths come before the entry: not none, and not all.
        let choices = (1 << path.size()) - 2;
        self.fork(choices, |assembly, branch| {
            let before = by_rank(path.edges.members, to_u32(branch) + 1);
            let entry = path.from + path.edges.only(before).sum(assembly.rules.lengths);
            let mut cut = block.copy_to_grow();
            if cut.cut(before, entry) { assembly.choose_sign(&cut, entry, anchor) } else { Continue(()) }
        })
    }

    fn choose_sign(&mut self, block: &Block, entry: i64, anchor: i64) -> Flow {
        self.fork(SIGNS.len(), |assembly, branch| assembly.place_block(block, entry, SIGNS[branch], anchor))
    }

    /// Places the points, with `entry` at `anchor`, and then the marks within the paths.
    fn place_block(&mut self, block: &Block, entry: i64, sign: i64, anchor: i64) -> Flow {
        self.meter.spend(BLOCK_STEPS);
        let shift = anchor - sign * entry;
        let mut block =
            Block::of(block.paths.iter().map(|path| path.moved(sign, shift, Modulus::NONE)).collect());
        for index in descending(block.members() & self.rules.pinned) {
            if !pin(&mut block, index, self.rules.lengths) {
                return Continue(());
            }
        }
        // A short path has the fewest orders, so it fails soonest.
        block.paths.sort_by_key(Path::size);
        block.points.retain(|&point| point != anchor);
        self.place_points(&block.points, &block.paths)
    }

    fn place_points(&mut self, points: &[i64], paths: &[Path]) -> Flow {
        match points.split_first() {
            Some((&point, later)) => self.with_mark(point, |assembly| assembly.place_points(later, paths)),
            None => self.order_paths(paths),
        }
    }

    fn order_paths(&mut self, paths: &[Path]) -> Flow {
        match paths.split_first() {
            Some((path, later)) => self.order_edges(path.from, path.edges, later),
            None => self.add_piece(),
        }
    }

    /// Tries each of the `edges` as the next one from `at`. The last ends at a point, which is placed already.
    fn order_edges(&mut self, at: i64, edges: Signed, later_paths: &[Path]) -> Flow {
        if edges.size() == 1 {
            return self.order_paths(later_paths);
        }
        self.fork(edges.size(), |assembly, branch| {
            let edge = by_rank(edges.members, 1 << (edges.size() - 1 - branch));
            let next = at + edges.only(edge).sum(assembly.rules.lengths);
            assembly.with_mark(next, |assembly| assembly.order_edges(next, edges.without(edge), later_paths))
        })
    }

    /// Searches on with a new mark, if the rules admit it. The marks of a graph are distinct, so its position is free.
    fn with_mark(&mut self, at: i64, search: impl FnOnce(&mut Self) -> Flow) -> Flow {
        let (first, last) = extent_of(&self.marks);
        let is_within_limit = last.max(at) - first.min(at) <= self.limit && (self.rules.may_shift || at >= 0);
        if !is_within_limit || !self.spacing.admits(Unordered::around(&self.marks, at)) {
            return Continue(());
        }
        self.spacing.add(Unordered::around(&self.marks, at));
        self.marks.push(at);
        search(self)?;
        self.marks.pop();
        self.spacing.remove(Unordered::around(&self.marks, at));
        Continue(())
    }
}

/// Makes the edge with this index lead from 0 to the right. False if the block does not allow that.
fn pin(block: &mut Block, index: usize, lengths: &[i64]) -> bool {
    let edge = 1 << index;
    let path =
        *block.paths.iter().find(|path| path.edges.members & edge != 0).expect("the block has the edge");
    // Pointing right it is the first edge of a path from 0, and pointing left the last edge of a path to 0.
    let (end, before) = if path.edges.value(index, lengths) > 0 {
        (path.from, edge)
    } else {
        (path.to, path.edges.members & !edge)
    };
    end == 0 && (path.size() == 1 || block.cut(before, lengths[index]))
}
