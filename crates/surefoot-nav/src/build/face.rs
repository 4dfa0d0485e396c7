//! A polygon while the mesh is built.

use alloc::vec::Vec;
use core::ops::Range;

use surefoot::math::{Vec2, Vec3};

use super::error::BuildError;
use crate::format::is_in_range;
use crate::plane::{height_on, left_of, level};

/// Twice the square metres under which a polygon has no area.
const NO_AREA: f32 = 1e-8;

#[derive(Clone, Debug)]
pub(super) struct Face {
    pub(super) corners: Vec<Vec3>,
    /// Its triangles among all the relief.
    pub(super) relief: Range<u32>,
    pub(super) area: u8,
    /// The polygon that it is, or was cut from.
    pub(super) source: u32,
}

impl Face {
    pub(super) fn edge(&self, at: usize) -> [Vec3; 2] {
        [self.corners[at], self.corners[(at + 1) % self.corners.len()]]
    }

    pub(super) fn edges(&self) -> impl Iterator<Item = [Vec3; 2]> + Clone + '_ {
        (0..self.corners.len()).map(|at| self.edge(at))
    }

    pub(super) fn triangles<'a>(&self, relief: &'a [[Vec3; 3]]) -> &'a [[Vec3; 3]] {
        &relief[self.relief.start as usize..self.relief.end as usize]
    }

    /// The height of its relief, if it has any.
    pub(super) fn relief_height(&self, relief: &[[Vec3; 3]], point: Vec2) -> Option<f32> {
        height_on(self.triangles(relief).iter().copied(), point)
    }

    pub(super) fn has_area(&self) -> bool {
        let doubled = |[from, to]: [Vec3; 2]| left_of(level(self.corners[0]), level(from), level(to));
        self.edges().map(doubled).sum::<f32>() > NO_AREA
    }

    /// Checks that no corner is a dent of over `tolerance` metres. In a clockwise polygon every corner is a dent.
    pub(super) fn check(&self, relief: &[[Vec3; 3]], tolerance: f32) -> Result<(), BuildError> {
        let polygon = self.source;
        if !self
            .corners
            .iter()
            .chain(self.triangles(relief).as_flattened())
            .all(|corner| is_in_range(*corner))
        {
            return Err(BuildError::BadCorner { polygon });
        }
        let is_dent = |at: usize| {
            let [before, corner] = self.edge(at).map(level);
            let after = level(self.corners[(at + 2) % self.corners.len()]);
            // Joining may have moved both a corner and its neighbours, in a mesh that is built again.
            left_of(before, after, corner) > 2.0 * tolerance * before.distance(after)
        };
        if (0..self.corners.len()).any(is_dent) { Err(BuildError::NotConvex { polygon }) } else { Ok(()) }
    }

    /// Takes off the part where `beyond` is positive, by Sutherland-Hodgman clipping that keeps both sides. A corner
    /// within `tolerance` of the cut counts as on it.
    pub(super) fn cut_off(&mut self, beyond: impl Fn(Vec3) -> f32, tolerance: f32) -> Self {
        let snapped =
            |corner: Vec3| Some(beyond(corner)).filter(|metres| metres.abs() > tolerance).unwrap_or(0.0);
        let mut kept = Vec::new();
        let mut taken = Vec::new();
        for [from, to] in self.edges() {
            let [start, end] = [from, to].map(snapped);
            if start <= 0.0 {
                kept.push(from);
            }
            if start >= 0.0 {
                taken.push(from);
            }
            if start * end < 0.0 {
                let crossing = from + (to - from) * start / (start - end);
                kept.push(crossing);
                taken.push(crossing);
            }
        }
        if self.corners.iter().all(|corner| snapped(*corner) <= 0.0) {
            taken.clear();
        }
        self.corners = kept;
        Self { corners: taken, relief: self.relief.clone(), ..*self }
    }
}
