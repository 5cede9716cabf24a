//! Rulers whose graph is known. Their marks are so far apart that it has no rival, so a search that loses
//! this one graph finds nothing.

use fastrand::Rng;
use minruler::internals::search::ears::signed::Signed;

const SPAN: i64 = 1_000_000_000_000;
/// The degree of each point, before paths without lengths merge some.
const DEGREE: usize = 3;
/// Most paths have one size, up to the first of these. A few have any, up to the second.
const LONGEST_USUAL_PATH: usize = 4;
const LONGEST_PATH: usize = 7;

/// So many lengths between two numbered points.
#[derive(Clone, Copy)]
pub struct Path {
    pub from: usize,
    pub to: usize,
    pub size: usize,
}

#[derive(Debug)]
pub struct Hidden {
    /// In every other ruler, one edge joins the two ends.
    pub marks: Vec<i64>,
    /// Between marks, shortest first.
    pub edges: Vec<[usize; 2]>,
}

impl Hidden {
    /// A random cubic graph with up to `most_marks` marks once its edges are paths. Paths without lengths
    /// make higher degrees, and bridges make several blocks.
    pub fn random(random: &mut Rng, cycles: usize, most_marks: usize) -> Self {
        loop {
            let paths = random_paths(random, cycles);
            if let Some(hidden) = Self::of(&paths, random)
                && hidden.edges.len() + 1 == hidden.marks.len() + cycles
                && hidden.marks.len() <= most_marks
            {
                return hidden;
            }
        }
    }

    /// A graph whose marks all have three edges or more. Those with more lie close together, so that the shortest
    /// lengths tend to join two of them.
    pub fn with_close_crossings(random: &mut Rng, marks: usize, edges: usize) -> Self {
        loop {
            let mut ends: Vec<usize> = (0..DEGREE * marks).map(|end| end / DEGREE).collect();
            ends.resize_with(2 * edges, || random.usize(..marks));
            random.shuffle(&mut ends);
            let paths: Vec<Path> =
                ends.chunks(2).map(|pair| Path { from: pair[0], to: pair[1], size: 1 }).collect();
            let Some(mut hidden) = Self::of(&paths, random).filter(|hidden| hidden.marks.len() == marks)
            else {
                continue;
            };
            for mark in 0..marks {
                if hidden.is_crossing(mark) {
                    hidden.marks[mark] = SPAN / 2 + random.i64(0..SPAN / 1_000);
                }
            }
            let at = &hidden.marks;
            hidden.edges.sort_by_key(|edge| at[edge[0]].abs_diff(at[edge[1]]));
            return hidden;
        }
    }

    pub fn is_crossing(&self, mark: usize) -> bool {
        self.edges.iter().filter(|edge| edge.contains(&mark)).count() > DEGREE
    }

    /// `None` unless the graph is simple and connected.
    pub fn of(paths: &[Path], random: &mut Rng) -> Option<Self> {
        let mut edges = edges_along(paths);
        random.shuffle(&mut edges);
        let count = renumber(&mut edges)?;
        let mut marks: Vec<i64> = (0..count).map(|_| random.i64(1..SPAN)).collect();
        if random.bool() {
            marks[0] = 0;
            marks[1] = SPAN;
        }
        edges.sort_by_key(|edge| marks[edge[0]].abs_diff(marks[edge[1]]));
        let hidden = Self { marks, edges };
        let lengths = hidden.lengths();
        let is_simple = lengths[0] > 0 && lengths.is_sorted_by(|left, right| left < right);
        is_simple.then_some(hidden)
    }

    pub fn lengths(&self) -> Vec<u64> {
        self.edges.iter().map(|edge| self.marks[edge[0]].abs_diff(self.marks[edge[1]])).collect()
    }

    pub fn length(&self) -> i64 {
        self.marks.iter().max().unwrap() - self.marks.iter().min().unwrap()
    }

    pub fn simple_cycles(&self) -> Vec<Signed> {
        let mut cycles = Vec::new();
        for (index, &[from, to]) in self.edges.iter().enumerate() {
            self.add_cycles(&mut vec![to], self.signed_edge(index, from, to), &mut cycles);
        }
        cycles
    }

    fn signed_edge(&self, index: usize, from: usize, to: usize) -> Signed {
        Signed::single(index, self.marks[to] < self.marks[from])
    }

    /// Goes back to the start of the longest edge `taken`, in every way by shorter edges.
    fn add_cycles(&self, visited: &mut Vec<usize>, taken: Signed, cycles: &mut Vec<Signed>) {
        let at = visited[visited.len() - 1];
        let longest = taken.members.ilog2() as usize;
        if at == self.edges[longest][0] {
            cycles.push(taken.forward());
            return;
        }
        for (index, edge) in self.edges[..longest].iter().enumerate() {
            let next = if edge[0] == at { edge[1] } else { edge[0] };
            if edge.contains(&at) && !visited.contains(&next) {
                visited.push(next);
                self.add_cycles(visited, taken.joined(self.signed_edge(index, at, next)), cycles);
                visited.pop();
            }
        }
    }
}

fn random_paths(random: &mut Rng, cycles: usize) -> Vec<Path> {
    let points = 2 * (cycles - 1);
    let mut ends: Vec<usize> = (0..DEGREE * points).map(|end| end / DEGREE).collect();
    random.shuffle(&mut ends);
    // Many equal sizes make the lookahead's bounds tight, and give peeling ties to break.
    let usual = random.usize(1..=LONGEST_USUAL_PATH);
    let sizes = [usual, usual, usual, usual + 1, random.usize(0..=usual), random.usize(0..=LONGEST_PATH)];
    let sizes = &sizes[..random.usize(3..=sizes.len())];
    ends.chunks(2)
        .map(|pair| Path { from: pair[0], to: pair[1], size: sizes[random.usize(..sizes.len())] })
        .collect()
}

/// Between numbered marks. A path without lengths makes its two points one.
fn edges_along(paths: &[Path]) -> Vec<[usize; 2]> {
    let points = paths.iter().map(|path| path.from.max(path.to) + 1).max().unwrap();
    let mut numbers: Vec<usize> = (0..points).collect();
    for path in paths.iter().filter(|path| path.size == 0) {
        let kept = numbers[path.from];
        let gone = numbers[path.to];
        for number in numbers.iter_mut().filter(|number| **number == gone) {
            *number = kept;
        }
    }
    let mut edges = Vec::new();
    let mut unused = points;
    for path in paths.iter().filter(|path| path.size > 0) {
        let mut at = numbers[path.from];
        for _ in 1..path.size {
            edges.push([at, unused]);
            at = unused;
            unused += 1;
        }
        edges.push([at, numbers[path.to]]);
    }
    edges
}

/// Numbers the marks as a search from the first edge meets them. Returns their count, if it meets all.
fn renumber(edges: &mut [[usize; 2]]) -> Option<usize> {
    let mut met = edges.first()?.to_vec();
    while let Some(edge) = edges.iter().find(|edge| met.contains(&edge[0]) != met.contains(&edge[1])) {
        met.push(if met.contains(&edge[0]) { edge[1] } else { edge[0] });
    }
    for end in edges.as_flattened_mut() {
        *end = met.iter().position(|number| number == end)?;
    }
    Some(met.len())
}
