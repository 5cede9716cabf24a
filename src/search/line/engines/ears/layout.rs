//! Orders the lengths along each path of a finished graph, so that every block fits within a limit.
//!
//! That takes time exponential in the longest path, so a layout can pause and go on later.

use std::task::Poll;

use super::flaw::Flaw;
use super::graph::Graph;
use super::signed::{Signed, ascending, descending};

/// Dead ends are remembered for so many of a path's shortest lengths, in 16 MB at most.
const REMEMBERED_LENGTHS: usize = 27;

pub struct Layout {
    graph: Graph,
    /// The first limit and floor.
    asked: (i64, Option<i64>),
    limit: i64,
    /// While a shorter ruler is wanted: the length that none can beat.
    floor: Option<i64>,
    /// The length of the shortest ruler so far.
    least: Option<i64>,
    /// The marks of the blocks that fit.
    ruler: Vec<i64>,
    block: usize,
    window: Window,
}

/// The search for one block's marks between `low` and `high`.
#[derive(Default)]
struct Window {
    low: i64,
    high: i64,
    path: usize,
    marks: Vec<i64>,
    /// The highest position that the current path was refused for lying below the window.
    just_below: Option<i64>,
    /// The sets of remaining lengths that have no order, by their ranks. The position depends on the set alone.
    dead_ends: Vec<u64>,
    steps_left: isize,
}

impl Layout {
    /// With a `floor`, it finds the shortest ruler of this graph, whatever the limit.
    pub fn new(graph: Graph, limit: i64, floor: Option<i64>) -> Self {
        let window = Window::default();
        let mut layout = Self {
            graph,
            asked: (limit, floor),
            limit,
            floor,
            least: None,
            ruler: Vec::new(),
            block: 0,
            window,
        };
        layout.restart(limit);
        layout
    }

    /// Whether it finds what a new layout with these arguments would. A limit only ever falls along with a floor.
    pub fn serves(&self, graph: &Graph, limit: i64, floor: Option<i64>) -> bool {
        self.graph == *graph && self.asked.0 >= limit && self.asked.1 == floor
    }

    /// Works for at most about `budget` steps. Returns the ruler or that there is none, and the steps taken.
    pub fn advance(&mut self, lengths: &[i64], budget: usize) -> (Poll<Option<Vec<i64>>>, usize) {
        self.window.steps_left = budget as isize;
        (self.shorten(lengths), (budget as isize - self.window.steps_left) as usize)
    }

    fn shorten(&mut self, lengths: &[i64]) -> Poll<Option<Vec<i64>>> {
        loop {
            let fits = std::task::ready!(self.fit(lengths));
            let length = self.ruler.iter().copied().max().unwrap_or(0);
            match (fits, self.floor, self.least) {
                (true, None, _) => return Poll::Ready(Some(self.finish(lengths))),
                (false, _, None) => return Poll::Ready(None),
                (true, Some(floor), _) if length > floor => {
                    self.least = Some(length);
                    self.restart(length - 1);
                }
                // Once more at the least length, so that the ruler does not depend on the first limit.
                (true, Some(least), _) | (false, _, Some(least)) => {
                    (self.floor, self.least) = (None, None);
                    self.restart(least);
                }
            }
        }
    }

    /// Each block starts at 0, and each other length is measured from there.
    fn finish(&mut self, lengths: &[i64]) -> Vec<i64> {
        let mut ruler = std::mem::take(&mut self.ruler);
        ruler.extend(ascending(self.graph.free).map(|index| lengths[index]).chain([0]));
        ruler.sort_unstable();
        ruler.dedup();
        ruler
    }

    fn restart(&mut self, limit: i64) {
        self.limit = limit;
        self.ruler.clear();
        self.start_block(0);
    }

    fn start_block(&mut self, index: usize) {
        self.block = index;
        self.window.open(self.graph.blocks.get(index).map_or(0, |block| block.extent().0), self.limit);
    }

    fn fit(&mut self, lengths: &[i64]) -> Poll<bool> {
        while let Some(block) = self.graph.blocks.get(self.block) {
            let window = &mut self.window;
            let Some(path) = block.paths.get(window.path) else {
                let first = window.marks.iter().copied().min().unwrap_or(0);
                self.ruler.extend(window.marks.iter().map(|mark| mark - first));
                self.start_block(self.block + 1);
                continue;
            };
            if block.extent().1 > window.high {
                return Poll::Ready(false);
            }
            if !std::task::ready!(window.lay(path.from, path.steps, lengths)) {
                // Moving the window down can only help once it admits a position that was refused.
                // A lone cycle can start at its lowest mark, so there it never helps.
                match window.just_below.filter(|_| !block.is_loop() && !Flaw::FixedWindow.is_on()) {
                    Some(low) => window.open(low, self.limit),
                    None => return Poll::Ready(false),
                }
            }
        }
        Poll::Ready(true)
    }
}

impl Window {
    fn open(&mut self, low: i64, limit: i64) {
        (self.low, self.high) = (low, low + limit);
        self.marks.clear();
        self.start_path(0);
    }

    fn start_path(&mut self, index: usize) {
        (self.path, self.just_below) = (index, None);
        self.dead_ends.clear();
    }

    /// After a pause it starts again, and the dead ends lead it back to where it was.
    fn lay(&mut self, from: i64, path: Signed, lengths: &[i64]) -> Poll<bool> {
        let steps: Vec<i64> = ascending(path.members).map(|index| path.step(index, lengths)).collect();
        let words = (1usize << steps.len().min(REMEMBERED_LENGTHS)).div_ceil(64);
        self.steps_left -= 8 + (words - self.dead_ends.len()) as isize / 8;
        self.dead_ends.resize(words, 0);
        let fits = std::task::ready!(self.order(from, (1 << steps.len()) - 1, &steps));
        if fits {
            self.start_path(self.path + 1);
        }
        Poll::Ready(fits)
    }

    fn order(&mut self, at: i64, rest: usize, steps: &[i64]) -> Poll<bool> {
        let mut fits = rest == 0;
        for rank in descending(rest as u64) {
            let (next, after) = (at + steps[rank], rest ^ 1 << rank);
            self.steps_left -= 1;
            if next < self.low {
                self.just_below = self.just_below.max(Some(next));
            } else if next <= self.high
                && !self.is_dead_end(after)
                && std::task::ready!(self.order(next, after, steps))
            {
                fits = true;
                break;
            }
        }
        if fits {
            self.marks.push(at);
        } else if let Some(word) = self.dead_ends.get_mut(rest / 64) {
            *word |= 1 << (rest % 64);
            // Pausing only here makes sure that each run gets further.
            if self.steps_left < 0 && rest.count_ones() < steps.len() as u32 {
                return Poll::Pending;
            }
        }
        Poll::Ready(fits)
    }

    fn is_dead_end(&self, rest: usize) -> bool {
        self.dead_ends.get(rest / 64).is_some_and(|word| word >> (rest % 64) & 1 == 1)
    }
}
