//! Which triangles of a mesh enclose a volume, and which way they face.
//!
//! A shell is a set of triangles joined by their edges. Each is judged by itself, so that a stray triangle or a
//! mirrored box at the far end of a mesh changes nothing here.

use alloc::vec;
use alloc::vec::Vec;

use surefoot::math::Vec3;
use surefoot::world::Region;

use super::clean::union;

/// A closed shell with less volume than this, in cubic metres, is a sheet drawn from both sides.
const LEAST_VOLUME: f64 = 1e-9 / 6.0;

#[derive(Clone, Copy, PartialEq)]
pub(super) enum Winding {
    /// Its shell encloses nothing.
    Open,
    /// It faces out of the volume as it was drawn.
    Kept,
    /// It must be turned over to face out.
    Reversed,
}

struct Shell {
    /// The lowest index among its triangles.
    root: usize,
    bounds: Region,
    /// Negative if it faces inward.
    volume: f64,
    is_closed: bool,
}

/// One side of a triangle.
#[derive(PartialEq, Eq, PartialOrd, Ord)]
struct Edge {
    /// The bits of both ends, the lesser first.
    ends: [[u32; 3]; 2],
    /// 1 if it runs from the lesser end, -1 if toward it, and 0 if it has no length.
    direction: i8,
    triangle: usize,
}

/// The winding of each triangle.
pub(super) fn windings(triangles: &[[Vec3; 3]]) -> Vec<Winding> {
    let edges = sorted_edges(triangles);
    let roots = roots(triangles.len(), &edges);
    let mut shells = measure(triangles, &roots);
    // A shell is closed if each of its edges is met by one that runs the other way.
    for shared in edges.chunk_by(|a, b| a.ends == b.ends) {
        let is_matched = shared.iter().map(|edge| i64::from(edge.direction)).sum::<i64>() == 0;
        if !is_matched && let Some(shell) = &mut shells[roots[shared[0].triangle]] {
            shell.is_closed = false;
        }
    }
    let solids =
        shells.into_iter().flatten().filter(|shell| shell.is_closed && shell.volume.abs() > LEAST_VOLUME);
    let by_root = orient(solids.collect(), triangles.len());
    roots.iter().map(|root| by_root[*root]).collect()
}

fn sorted_edges(triangles: &[[Vec3; 3]]) -> Vec<Edge> {
    let mut edges = Vec::with_capacity(3 * triangles.len());
    for (triangle, corners) in triangles.iter().enumerate() {
        // Adding zero turns -0 into 0.
        let [a, b, c] = corners.map(|corner| (corner + 0.0).to_array().map(f32::to_bits));
        for (from, to) in [(a, b), (b, c), (c, a)] {
            edges.push(Edge { ends: [from.min(to), from.max(to)], direction: to.cmp(&from) as i8, triangle });
        }
    }
    edges.sort_unstable();
    edges
}

/// The lowest triangle in each triangle's shell, by union-find.
fn roots(count: usize, edges: &[Edge]) -> Vec<usize> {
    fn find(parents: &mut [usize], mut at: usize) -> usize {
        while parents[at] != at {
            parents[at] = parents[parents[at]];
            at = parents[at];
        }
        at
    }
    let mut parents: Vec<usize> = (0..count).collect();
    for pair in edges.windows(2).filter(|pair| pair[0].ends == pair[1].ends) {
        let first = find(&mut parents, pair[0].triangle);
        let second = find(&mut parents, pair[1].triangle);
        parents[first.max(second)] = first.min(second);
    }
    (0..count).map(|triangle| find(&mut parents, triangle)).collect()
}

/// Each shell, at the index of its root.
fn measure(triangles: &[[Vec3; 3]], roots: &[usize]) -> Vec<Option<Shell>> {
    let mut shells: Vec<Option<Shell>> = triangles.iter().map(|_| None).collect();
    for (corners, &root) in triangles.iter().zip(roots) {
        // Cones from one of the shell's own corners stay exact far from the origin.
        let apex = triangles[root][0];
        let bounds = Region::between(apex, apex);
        let shell = shells[root].get_or_insert(Shell { root, bounds, volume: 0.0, is_closed: true });
        let [a, b, c] = corners.map(|corner| corner.as_dvec3() - apex.as_dvec3());
        shell.volume += a.cross(b).dot(c) / 6.0;
        for corner in corners {
            shell.bounds = union(shell.bounds, Region::between(*corner, *corner));
        }
    }
    shells
}

/// The winding of each closed shell, at the index of its root.
///
/// A shell within another's bounds is turned only if that one is, so a pocket of air in water stays a pocket.
fn orient(mut shells: Vec<Shell>, count: usize) -> Vec<Winding> {
    let is_mixed =
        shells.iter().any(|shell| shell.volume < 0.0) && shells.iter().any(|shell| shell.volume > 0.0);
    // In this order a shell comes after any that holds it.
    shells.sort_by(|a, b| {
        let by_start = (a.bounds.min.x + 0.0).total_cmp(&(b.bounds.min.x + 0.0));
        by_start.then(b.volume.abs().total_cmp(&a.volume.abs()))
    });
    let mut windings = vec![Winding::Open; count];
    let mut outermost: Vec<&Shell> = Vec::new();
    for shell in &shells {
        outermost.retain(|outer| outer.bounds.max.x >= shell.bounds.min.x);
        let holder = outermost.iter().copied().find(|outer| outer.bounds.contains(&shell.bounds));
        // When all face one way no holder could change anything, so none is kept.
        if holder.is_none() && is_mixed {
            outermost.push(shell);
        }
        windings[shell.root] =
            if holder.unwrap_or(shell).volume < 0.0 { Winding::Reversed } else { Winding::Kept };
    }
    windings
}
