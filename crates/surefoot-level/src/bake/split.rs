//! Dividing faces among the four children of a node, by the surface area heuristic.

use alloc::vec;
use alloc::vec::Vec;
use core::ops::Range;

use surefoot::math::Vec3;
use surefoot::world::Region;

use super::clean::{Face, union};

const BINS: usize = 16;

pub(super) fn bounds_of(faces: &[Face]) -> Option<Region> {
    faces.iter().map(|face| face.bounds).reduce(union)
}

/// How likely a query is to meet these bounds. Queries are about a body's size, so bounds count as larger.
fn exposure(bounds: Option<Region>) -> f32 {
    bounds.map_or(0.0, |bounds| (bounds.max - bounds.min + 1.0).element_product())
}

fn center(face: &Face) -> Vec3 {
    face.bounds.min + face.bounds.max
}

/// Reorders the faces in `range` into up to four runs. `even` runs keep the rest of the tree shallow.
pub(super) fn quarter(faces: &mut [Face], range: Range<usize>, even: bool) -> Vec<Range<usize>> {
    let mut runs = vec![range];
    while runs.len() < 4 {
        let weight = |run: &Range<usize>| {
            if even { run.len() as f32 } else { exposure(bounds_of(&faces[run.clone()])) * run.len() as f32 }
        };
        let splittable =
            runs.iter().enumerate().filter(|(_, run)| run.len() > 4).map(|(index, run)| (index, weight(run)));
        let Some((index, _)) = splittable.max_by(|a, b| a.1.total_cmp(&b.1)) else { break };
        let run = runs[index].clone();
        let middle = run.start + halve(&mut faces[run.clone()], even);
        runs.splice(index..=index, [run.start..middle, middle..run.end]);
    }
    runs
}

/// Reorders more than four faces into two runs, and gives the length of the first.
fn halve(faces: &mut [Face], even: bool) -> usize {
    let (low, high) =
        faces.iter().map(center).fold((Vec3::MAX, Vec3::MIN), |(low, high), at| (low.min(at), high.max(at)));
    let bin = |face: &Face, axis: usize| {
        (((center(face)[axis] - low[axis]) / (high[axis] - low[axis]) * BINS as f32) as usize).min(BINS - 1)
    };
    let cuts = (0..3)
        .filter(|_| !even)
        .filter_map(|axis| best_cut(faces, |face| bin(face, axis)).map(|(cost, cut)| (cost, cut, axis)));
    let Some((_, cut, axis)) = cuts.min_by(|a, b| a.0.total_cmp(&b.0)) else {
        // A stable sort has one result, whichever standard library runs it.
        let axis = (high - low).max_position();
        faces.sort_by(|a, b| center(a)[axis].total_cmp(&center(b)[axis]));
        return (faces.len() / 2).next_multiple_of(4);
    };
    let mut first = 0;
    for index in 0..faces.len() {
        if bin(&faces[index], axis) < cut {
            faces.swap(first, index);
            first += 1;
        }
    }
    first
}

/// The cost of the cheapest cut between bins, and the first bin after it.
fn best_cut(faces: &[Face], bin: impl Fn(&Face) -> usize) -> Option<(f32, usize)> {
    type Bin = (usize, Option<Region>);
    let merge = |a: Bin, b: &Bin| (a.0 + b.0, a.1.into_iter().chain(b.1).reduce(union));
    let mut bins: [Bin; BINS] = [(0, None); BINS];
    for face in faces {
        let bin = &mut bins[bin(face)];
        *bin = merge(*bin, &(1, Some(face.bounds)));
    }
    let cost = |bins: &[Bin]| {
        let (count, bounds) = bins.iter().fold((0, None), merge);
        (count > 0).then(|| exposure(bounds) * count.div_ceil(4) as f32)
    };
    let cuts = (1..BINS)
        .filter(|cut| bins[*cut].0 > 0)
        .filter_map(|cut| Some((cost(&bins[..cut])? + cost(&bins[cut..])?, cut)));
    cuts.min_by(|a, b| a.0.total_cmp(&b.0))
}
