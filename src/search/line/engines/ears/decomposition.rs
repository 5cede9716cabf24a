//! The graph of a given ruler, so that its marks can be laid out anew.

use crate::search::ears::graph::{Block, Graph, Path};
use crate::search::ears::signed::{Signed, ascending, shortest};

/// The pair of marks that stands for one length.
#[derive(Clone, Copy)]
struct Edge {
    left: i64,
    right: i64,
}

/// With the leftmost pair for each of the `lengths`. `None` unless the ascending `ruler` measures them all.
pub fn graph_of(ruler: &[i64], lengths: &[i64]) -> Option<Graph> {
    let mut edges = Vec::new();
    for &length in lengths {
        let &left = ruler.iter().find(|&&mark| ruler.binary_search(&(mark + length)).is_ok())?;
        edges.push(Edge { left, right: left + length });
    }
    let mut graph = Graph { blocks: Vec::new(), cycles: 0, free: shortest(lengths.len()) };
    for members in block_members(ruler, &edges) {
        let block = Block::of(paths(members, &edges));
        graph.cycles += block.cycles();
        graph.free &= !members;
        graph.blocks.push(block);
    }
    Some(graph)
}

/// The edges of each block. Cycles that share an edge lie in one block.
fn block_members(ruler: &[i64], edges: &[Edge]) -> Vec<u64> {
    let mut blocks: Vec<u64> = Vec::new();
    for cycle in basis_of_cycles(ruler, edges) {
        let mut joined = cycle;
        for block in blocks.extract_if(.., |block| *block & cycle != 0) {
            joined |= block;
        }
        blocks.push(joined);
    }
    blocks
}

/// Grows a spanning forest. Each edge outside it closes one cycle.
fn basis_of_cycles(ruler: &[i64], edges: &[Edge]) -> Vec<u64> {
    // For each mark: the number of its tree, and the edges that lead to it from the root of that.
    let mut trees: Vec<usize> = (0..ruler.len()).collect();
    let mut routes = vec![0; ruler.len()];
    let mut cycles = Vec::new();
    for (index, edge) in edges.iter().enumerate() {
        let left = ruler.partition_point(|&mark| mark < edge.left);
        let right = ruler.partition_point(|&mark| mark < edge.right);
        let between_roots = routes[left] ^ routes[right] ^ (1 << index);
        if trees[left] == trees[right] {
            cycles.push(between_roots);
            continue;
        }
        let joining = trees[right];
        for mark in 0..ruler.len() {
            if trees[mark] == joining {
                trees[mark] = trees[left];
                routes[mark] ^= between_roots;
            }
        }
    }
    cycles
}

/// Splits the edges of a block at its branch points.
fn paths(members: u64, edges: &[Edge]) -> Vec<Path> {
    let at_mark = |set: u64, mark: i64| {
        ascending(set).filter(move |&index| edges[index].left == mark || edges[index].right == mark)
    };
    let mut starts: Vec<i64> =
        ascending(members).flat_map(|index| [edges[index].left, edges[index].right]).collect();
    if starts.iter().any(|&mark| at_mark(members, mark).count() > 2) {
        starts.retain(|&mark| at_mark(members, mark).count() > 2);
    } else {
        // A lone cycle may start anywhere.
        starts.truncate(1);
    }

    let mut paths = Vec::new();
    let mut unused = members;
    for &from in &starts {
        let mut path = Path { from, to: from, edges: Signed::default() };
        while let Some(index) = at_mark(unused, path.to).next() {
            let points_left = edges[index].right == path.to;
            path.to = if points_left { edges[index].left } else { edges[index].right };
            path.edges = path.edges.joined(Signed::single(index, points_left));
            unused ^= 1 << index;
            if starts.contains(&path.to) {
                paths.push(path);
                path = Path { from, to: from, edges: Signed::default() };
            }
        }
    }
    paths
}
