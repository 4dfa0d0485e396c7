//! The pieces that are near a character, gathered once for all the queries of a step.

use core::ops::Range;

use surefoot::math::{Pose, Vec3};
use surefoot::world::{ColliderId, Filter, Layers, Region, Surface, Tags};

use super::facet::Facet;
use super::placed::{Form, Placed};
use super::{Colliders, Piece};

/// With more than these nearby, each query searches for its own. Nothing is ever dropped. A microcontroller has little
/// stack to spare.
const MOST_FACETS: usize = if cfg!(target_os = "none") { 16 } else { 384 };
const MOST_PARTS: usize = if cfg!(target_os = "none") { 4 } else { 48 };

/// A collider, or one part of a compound one.
struct Part {
    surface: Surface,
    layers: Layers,
    pose: Pose,
    kept: Kept,
}

enum Kept {
    Facets(Range<usize>),
    Cuboid(Vec3),
}

pub(super) struct Gathered {
    /// Where everything has been gathered, if anywhere.
    region: Option<Region>,
    parts: heapless::Vec<Part, MOST_PARTS>,
    facets: heapless::Vec<Facet, MOST_FACETS>,
    /// Colliders with a piece that the engine only lends, which each query asks for again.
    lent: heapless::Vec<ColliderId, MOST_PARTS>,
}

impl Gathered {
    #[inline]
    pub(super) const fn new() -> Self {
        Self {
            region: None,
            parts: heapless::Vec::new(),
            facets: heapless::Vec::new(),
            lent: heapless::Vec::new(),
        }
    }

    pub(super) fn gather(&mut self, colliders: &dyn Colliders, region: &Region) {
        let mut everything = Filter::SOLID;
        everything.skip = Tags::NONE;
        let mut has_all = true;
        colliders.pieces(region, &everything, &mut |surface, pose, piece| {
            has_all = has_all && self.keep(colliders, surface, pose, piece).is_some();
        });
        self.region = has_all.then_some(*region);
    }

    #[inline]
    fn keep(
        &mut self,
        colliders: &dyn Colliders,
        surface: Surface,
        pose: Pose,
        piece: Piece<'_>,
    ) -> Option<()> {
        let kept = match piece {
            Piece::Triangle(corners) => {
                let Some(facet) = Facet::new(corners) else { return Some(()) };
                self.facets.push(facet).ok()?;
                let end = self.facets.len();
                if let Some(last) =
                    self.parts.last_mut().filter(|last| last.surface == surface && last.pose == pose)
                    && let Kept::Facets(facets) = &mut last.kept
                {
                    facets.end = end;
                    return Some(());
                }
                Kept::Facets(end - 1..end)
            }
            Piece::Cuboid(size) => Kept::Cuboid(size),
            _ if self.lent.contains(&surface.collider) => return Some(()),
            _ => return self.lent.push(surface.collider).ok(),
        };
        self.parts.push(Part { surface, layers: colliders.layers(surface.collider)?, pose, kept }).ok()
    }

    pub(super) fn covers(&self, region: &Region) -> bool {
        self.region.is_some_and(|gathered| gathered.contains(region))
    }

    /// What `filter` accepts, other than the colliders that are [lent](Self::lent).
    pub(super) fn kept<'a>(&'a self, filter: &'a Filter) -> impl Iterator<Item = Placed<'a>> {
        let is_seen = |part: &&Part| {
            filter.meets(part.surface, part.layers) && !self.lent.contains(&part.surface.collider)
        };
        self.parts.iter().filter(is_seen).map(|part| {
            let form = match &part.kept {
                Kept::Facets(facets) => Form::Facets(&self.facets[facets.clone()]),
                Kept::Cuboid(size) => Form::Cuboid(*size),
            };
            Placed { surface: part.surface, pose: part.pose, form }
        })
    }

    pub(super) fn lent(&self) -> &[ColliderId] {
        &self.lent
    }
}
