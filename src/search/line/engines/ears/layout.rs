//! Orders the lengths along each path of a finished graph, so that every block fits within a limit.
//!
//! A block fits if its marks lie in a *window* as wide as the limit. Given the window, the paths do not depend
//! on each other. Ordering one takes time exponential in its size, so a layout can pause and go on later.

use std::sync::{Mutex, MutexGuard, PoisonError};
use std::task::{Poll, ready};

use crate::search::ears::graph::{Graph, Path};
use crate::search::ears::signed::{ascending, descending};

/// A layout gets this much at a time however small the slice, since a pause lasts only as long as the process.
pub const LAYOUT_STEPS: usize = 500_000;
/// To start on a path, and to clear its dead ends.
const PATH_STEPS: usize = 8;
const WORDS_PER_STEP: usize = 8;

/// Dead ends are remembered for so many of a path's shortest lengths, in 16 MB at most.
const REMEMBERED_LENGTHS: usize = 27;
const WORD_BITS: usize = u64::BITS as usize;

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Aim {
    /// Any ruler within the limit.
    Any,
    /// The shortest ruler of the graph, if that is within the limit. None can be shorter than `floor`.
    Shortest { floor: i64 },
}

pub struct Layout {
    graph: Graph,
    first_limit: i64,
    first_aim: Aim,
    limit: i64,
    aim: Aim,
    /// While the aim is the shortest ruler: the least length so far.
    least: Option<i64>,
    /// The marks of the blocks that fit.
    ruler: Vec<i64>,
    /// The first block that is not known to fit.
    block: usize,
    window: Window,
}

/// The search for one block's marks between `low` and `high`.
#[derive(Default)]
struct Window {
    low: i64,
    high: i64,
    /// The first path that is not known to fit.
    path: usize,
    marks: Vec<i64>,
    /// The highest position that the current path was refused for lying below the window.
    just_below: Option<i64>,
    /// A bit for each set of remaining lengths, by their ranks, that has no order. The position depends on the
    /// set alone.
    dead_ends: Vec<u64>,
    /// Since the layout last went on.
    steps: usize,
}

impl Layout {
    pub fn new(graph: Graph, limit: i64, aim: Aim) -> Self {
        let mut layout = Self {
            graph,
            first_limit: limit,
            first_aim: aim,
            limit,
            aim,
            least: None,
            ruler: Vec::new(),
            block: 0,
            window: Window::default(),
        };
        layout.restart(limit);
        layout
    }

    /// Whether it finds what a new layout with these arguments would. A limit falls only where the aim is the
    /// shortest ruler, which does not depend on it.
    fn serves(&self, graph: &Graph, limit: i64, aim: Aim) -> bool {
        self.graph == *graph && self.first_limit >= limit && self.first_aim == aim
    }

    /// Works for at most about [`LAYOUT_STEPS`]. Returns the ruler, or that there is none.
    pub fn advance(&mut self, lengths: &[i64]) -> Poll<Option<Vec<i64>>> {
        self.window.steps = 0;
        while let Aim::Shortest { floor } = self.aim {
            let fits = ready!(self.fit(lengths));
            let length = self.ruler.iter().copied().max().unwrap_or(0);
            if fits && length > floor {
                self.least = Some(length);
                self.restart(length - 1);
                continue;
            }
            let least = if fits { Some(floor) } else { self.least };
            let Some(least) = least else { return Poll::Ready(None) };
            // Once more at the least length, so that the ruler does not depend on the first limit.
            self.aim = Aim::Any;
            self.restart(least);
        }
        if ready!(self.fit(lengths)) { Poll::Ready(Some(self.finish(lengths))) } else { Poll::Ready(None) }
    }

    /// The steps that the last call of `advance` took.
    pub fn steps(&self) -> usize {
        self.window.steps
    }

    /// Each block starts at 0, and each other length is measured from there.
    fn finish(&mut self, lengths: &[i64]) -> Vec<i64> {
        let mut ruler = std::mem::take(&mut self.ruler);
        ruler.push(0);
        ruler.extend(ascending(self.graph.free).map(|index| lengths[index]));
        ruler.sort_unstable();
        ruler.dedup();
        ruler
    }

    fn restart(&mut self, limit: i64) {
        self.limit = limit;
        self.ruler.clear();
        self.start_block(0);
    }

    /// The window starts as high as it can, and only ever moves down.
    fn start_block(&mut self, index: usize) {
        self.block = index;
        if let Some(block) = self.graph.blocks.get(index) {
            self.window.open(block.lowest_point(), self.limit);
        }
    }

    /// Whether all blocks fit within the limit.
    fn fit(&mut self, lengths: &[i64]) -> Poll<bool> {
        while let Some(block) = self.graph.blocks.get(self.block) {
            let window = &mut self.window;
            let Some(path) = block.paths.get(window.path) else {
                let first = window.marks.iter().copied().min().unwrap_or(0);
                self.ruler.extend(window.marks.iter().map(|mark| mark - first));
                self.start_block(self.block + 1);
                continue;
            };
            if block.highest_point() > window.high {
                return Poll::Ready(false);
            }
            if ready!(window.lay(path, lengths)) {
                continue;
            }
            // Moving the window down can only help once it admits a position that was refused.
            // A lone cycle can start at its lowest mark, so there it never helps.
            match window.just_below {
                Some(low) if !block.is_lone_cycle() => window.open(low, self.limit),
                _ => return Poll::Ready(false),
            }
        }
        Poll::Ready(true)
    }
}

impl Window {
    fn open(&mut self, low: i64, limit: i64) {
        self.low = low;
        self.high = low + limit;
        self.marks.clear();
        self.start_path(0);
    }

    fn start_path(&mut self, index: usize) {
        self.path = index;
        self.just_below = None;
        self.dead_ends.clear();
    }

    /// Whether the path fits. After a pause it starts again, and the dead ends lead it back to where it was.
    fn lay(&mut self, path: &Path, lengths: &[i64]) -> Poll<bool> {
        let values: Vec<i64> =
            ascending(path.edges.members).map(|index| path.edges.value(index, lengths)).collect();
        let words = (1usize << values.len().min(REMEMBERED_LENGTHS)).div_ceil(WORD_BITS);
        self.steps += PATH_STEPS + (words - self.dead_ends.len()) / WORDS_PER_STEP;
        self.dead_ends.resize(words, 0);
        let all_ranks = (1 << values.len()) - 1;
        let fits = ready!(self.order(path.from, all_ranks, &values));
        if fits {
            self.start_path(self.path + 1);
        }
        Poll::Ready(fits)
    }

    /// Whether the `values` of the ranks `rest` can follow the position `at`, in some order. If so, adds the marks.
    fn order(&mut self, at: i64, rest: usize, values: &[i64]) -> Poll<bool> {
        let mut fits = rest == 0;
        for rank in descending(rest as u64) {
            let next = at + values[rank];
            let after = rest ^ (1 << rank);
            self.steps += 1;
            if next < self.low {
                self.just_below = self.just_below.max(Some(next));
            } else if next <= self.high && !self.is_dead_end(after) && ready!(self.order(next, after, values))
            {
                fits = true;
                break;
            }
        }
        if fits {
            self.marks.push(at);
        } else if let Some(word) = self.dead_ends.get_mut(rest / WORD_BITS) {
            *word |= 1 << (rest % WORD_BITS);
            // Pausing only at a new dead end makes sure that each run gets further.
            let is_whole_path = rest.count_ones() as usize == values.len();
            if self.steps > LAYOUT_STEPS && !is_whole_path {
                return Poll::Pending;
            }
        }
        Poll::Ready(fits)
    }

    fn is_dead_end(&self, rest: usize) -> bool {
        self.dead_ends.get(rest / WORD_BITS).is_some_and(|word| word >> (rest % WORD_BITS) & 1 == 1)
    }
}

/// The layouts that have outlasted a slice. Any thread may go on with one.
#[derive(Default)]
pub struct PausedLayouts(Mutex<Vec<Layout>>);

impl std::fmt::Debug for PausedLayouts {
    fn fmt(&self, formatter: &mut std::fmt::Formatter) -> std::fmt::Result {
        formatter.debug_struct("PausedLayouts").finish_non_exhaustive()
    }
}

impl PausedLayouts {
    pub fn keep(&self, layout: Layout) {
        self.lock().push(layout);
    }

    pub fn take(&self, graph: &Graph, limit: i64, aim: Aim) -> Option<Layout> {
        let mut layouts = self.lock();
        let index = layouts.iter().position(|layout| layout.serves(graph, limit, aim))?;
        Some(layouts.remove(index))
    }

    fn lock(&self) -> MutexGuard<'_, Vec<Layout>> {
        self.0.lock().unwrap_or_else(PoisonError::into_inner)
    }
}
