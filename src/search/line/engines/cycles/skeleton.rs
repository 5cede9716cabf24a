//! The shape of one block of a ruler's graph: its branch points, and the paths between them.
//!
//! The order of the lengths along a path does not move its ends, so it stays undecided. A later
//! cycle that uses part of a path decides only which lengths come before its branch point.

use super::list::Signed;

#[derive(Clone, Copy, Debug)]
pub struct Path {
    pub from: usize,
    pub to: usize,
    pub steps: Signed,
}

#[derive(Clone, Debug)]
pub struct Skeleton {
    pub points: Vec<i64>,
    pub paths: Vec<Path>,
}

/// Every subset of `set`, the empty one last.
fn subsets(set: u32) -> impl Iterator<Item = u32> {
    std::iter::successors(Some(set), move |&subset| (subset != 0).then(|| (subset - 1) & set))
}

impl Path {
    fn reversed(self) -> Self {
        Self { from: self.to, to: self.from, steps: self.steps.reversed() }
    }
}

impl Skeleton {
    pub fn of(cycle: Signed) -> Self {
        Self { points: vec![0], paths: vec![Path { from: 0, to: 0, steps: cycle }] }
    }

    /// A single cycle has no branch point yet; its one point may be any of its marks.
    pub fn is_loop(&self) -> bool {
        self.paths.len() == 1
    }

    pub fn extent(&self) -> (i64, i64) {
        self.points.iter().fold((i64::MAX, i64::MIN), |(low, high), &point| (low.min(point), high.max(point)))
    }

    /// The point after the lengths `first` of a path. It splits the path if it lies inside: the
    /// remainder keeps the index.
    fn cut(&mut self, index: usize, first: u32, lengths: &[i64]) -> usize {
        let Path { from, to, steps } = self.paths[index];
        if first == 0 || first == steps.members {
            return if first == 0 { from } else { to };
        }
        let point = self.points.len();
        self.points.push(self.points[from] + steps.restricted(first).sum(lengths));
        self.paths.push(Path { from, to: point, steps: steps.restricted(first) });
        self.paths[index] = Path { from: point, to, steps: steps.restricted(!first) };
        point
    }

    /// Calls `accept` for each way in which the lengths that `cycle` shares with this block form one
    /// route through it. The rest of the cycle then joins the ends of that route, as a new path.
    ///
    /// The cycle must avoid one length of each earlier cycle, so that its route cannot close.
    pub fn extend(&self, cycle: Signed, lengths: &[i64], mut accept: impl FnMut(Self)) {
        let (mut tails, mut heads, mut backwards, mut used) = (0u64, 0u64, 0u128, 0);
        let (mut partial, mut partials) = ([0; 2], 0);
        for (index, &path) in self.paths.iter().enumerate() {
            used |= path.steps.members;
            let shared = path.steps.members & cycle.members;
            let opposed = (path.steps.negative ^ cycle.negative) & shared;
            if shared == 0 {
                continue;
            }
            backwards |= u128::from(opposed != 0) << index;
            let Path { from, to, .. } = if opposed == 0 { path } else { path.reversed() };
            let is_whole = shared == path.steps.members;
            let forks = is_whole && (tails >> from | heads >> to) & 1 == 1;
            if opposed != 0 && opposed != shared || forks || !is_whole && partials == 2 {
                return;
            }
            if is_whole {
                (tails, heads) = (tails | 1 << from, heads | 1 << to);
            } else {
                partial[partials] = index;
                partials += 1;
            }
        }
        if (tails & !heads).count_ones() > 1 {
            return;
        }
        // The whole paths run from `start` to `end`; parts of paths can only lead in or out.
        let whole =
            (tails != 0).then(|| ((tails & !heads).ilog2() as usize, (heads & !tails).ilog2() as usize));
        let path = |index: usize| {
            if backwards >> index & 1 == 1 { self.paths[index].reversed() } else { self.paths[index] }
        };
        let shared = |index: usize| self.paths[index].steps.members & cycle.members;
        let unshared = |index: usize| self.paths[index].steps.members & !cycle.members;
        let mut close = |route: &dyn Fn(&mut Self) -> (usize, usize)| {
            let mut next =
                Self { points: self.points.clone(), paths: (0..self.paths.len()).map(path).collect() };
            let (start, end) = route(&mut next);
            next.paths.push(Path { from: end, to: start, steps: cycle.restricted(!used) });
            accept(next);
        };

        match (&partial[..partials], whole) {
            (&[], Some(ends)) => close(&|_| ends),
            (&[only], None) if self.is_loop() => close(&|next| (0, next.cut(only, shared(only), lengths))),
            (&[only], None) => subsets(unshared(only)).for_each(|before| {
                close(&|next| (next.cut(only, before, lengths), next.cut(only, shared(only), lengths)));
            }),
            (&[only], Some((start, end))) => {
                let (leads_in, leads_out) = (path(only).to == start, path(only).from == end);
                let all = shared(only);
                for out in subsets(all).filter(|&out| (out == 0 || leads_out) && (out == all || leads_in)) {
                    close(&|next| {
                        let last = if out == 0 { end } else { next.cut(only, out, lengths) };
                        (if out == all { start } else { next.cut(only, unshared(only), lengths) }, last)
                    });
                }
            }
            (&[one, other], _) => {
                for (into, out) in [(one, other), (other, one)] {
                    let (start, end) = (path(into).to, path(out).from);
                    if whole.map_or(start == end, |ends| ends == (start, end)) {
                        close(&|next| {
                            (next.cut(into, unshared(into), lengths), next.cut(out, shared(out), lengths))
                        });
                    }
                }
            }
            _ => {}
        }
    }
}
