//! Rulers whose graph is known. Their marks are so far apart that it has no rival, so a search that loses
//! this one graph finds nothing.

use fastrand::Rng;

const SPAN: i64 = 1_000_000_000_000;

#[derive(Debug)]
pub struct Hidden {
    /// In every other ruler, one edge joins the two ends.
    pub marks: Vec<i64>,
    /// Between marks, shortest first.
    pub edges: Vec<[usize; 2]>,
    pub cycles: usize,
}

impl Hidden {
    /// A random cubic graph with up to `most_marks` marks once its edges are paths. Paths without lengths
    /// make higher degrees, and bridges make several blocks.
    pub fn random(random: &mut Rng, cycles: usize, most_marks: usize) -> Self {
        loop {
            let mut ends: Vec<usize> = (0..6 * (cycles - 1)).map(|end| end / 3).collect();
            random.shuffle(&mut ends);
            // Many equal sizes make the lookahead's bounds tight, and give peeling ties to break.
            let usual = random.usize(1..=4);
            let sizes = [usual, usual, usual, usual + 1, random.usize(0..=usual), random.usize(0..=7)];
            let kinds = random.usize(3..=sizes.len());
            let paths: Vec<_> =
                ends.chunks(2).map(|pair| (pair[0], pair[1], sizes[random.usize(..kinds)])).collect();
            let hidden = Self::of(&paths, random).filter(|hidden| hidden.cycles == cycles);
            if let Some(hidden) = hidden.filter(|hidden| hidden.marks.len() <= most_marks) {
                return hidden;
            }
        }
    }

    /// From paths between numbered points, with their sizes. `None` unless the graph is simple and connected.
    pub fn of(paths: &[(usize, usize, usize)], random: &mut Rng) -> Option<Self> {
        let mut names: Vec<usize> = (0..=paths.iter().map(|path| path.0.max(path.1)).max()?).collect();
        for &(from, to, _) in paths.iter().filter(|path| path.2 == 0) {
            let (kept, gone) = (names[from], names[to]);
            names.iter_mut().filter(|name| **name == gone).for_each(|name| *name = kept);
        }
        let (mut edges, mut next_name) = (Vec::new(), names.len());
        for &(from, to, size) in paths.iter().filter(|path| path.2 > 0) {
            let walk: Vec<usize> =
                [names[from]].into_iter().chain(next_name..next_name + size - 1).chain([names[to]]).collect();
            edges.extend(walk.windows(2).map(|pair| [pair[0], pair[1]]));
            next_name += size - 1;
        }
        random.shuffle(&mut edges);
        // Number the marks as a search from the first edge meets them.
        let mut met = edges.first()?.to_vec();
        while let Some(edge) = edges.iter().find(|edge| met.contains(&edge[0]) != met.contains(&edge[1])) {
            met.push(edge[usize::from(met.contains(&edge[0]))]);
        }
        let number = |name| met.iter().position(|&other| other == name);
        let mut edges: Vec<[usize; 2]> =
            edges.iter().map(|edge| Some([number(edge[0])?, number(edge[1])?])).collect::<Option<_>>()?;
        let mut marks: Vec<i64> = met.iter().map(|_| random.i64(1..SPAN)).collect();
        if random.bool() {
            (marks[0], marks[1]) = (0, SPAN);
        }
        edges.sort_by_key(|edge| marks[edge[0]].abs_diff(marks[edge[1]]));
        let hidden = Self { cycles: (edges.len() + 1).checked_sub(marks.len())?, marks, edges };
        let lengths = hidden.lengths();
        (met[0] != met[1] && lengths[0] > 0 && lengths.is_sorted_by(|left, right| left < right))
            .then_some(hidden)
    }

    pub fn lengths(&self) -> Vec<u64> {
        self.edges.iter().map(|edge| self.marks[edge[0]].abs_diff(self.marks[edge[1]])).collect()
    }

    pub fn length(&self) -> i64 {
        self.marks.iter().max().unwrap() - self.marks.iter().min().unwrap()
    }
}
