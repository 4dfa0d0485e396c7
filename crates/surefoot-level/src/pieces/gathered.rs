//! The pieces that are near a character, gathered once for all the queries of a step.

use surefoot::math::{Pose, Vec3};
use surefoot::world::{ColliderId, Filter, Layers, Material, Movement, Region, Surface, Tags};

use super::{Colliders, Piece};
use crate::aabb::Aabb;
use crate::lanes::Native;

/// With more than these nearby, each query searches for its own. Nothing is ever dropped. A microcontroller has little
/// stack to spare.
const MOST_PIECES: usize = if cfg!(target_os = "none") { 16 } else { 384 };
const MOST_PARTS: usize = if cfg!(target_os = "none") { 4 } else { 48 };
/// A piece's bounds are grown by this many metres, which covers their rounding.
const PADDING: f32 = 1e-3;

/// A collider, or one part of a compound one.
struct Part {
    surface: Surface,
    layers: Layers,
    pose: Pose,
    /// Where its pieces end in the list.
    end: usize,
}

#[derive(Clone, Copy)]
enum Plain {
    Triangle([Vec3; 3]),
    Cuboid(Vec3),
}

pub(super) struct Gathered<'a> {
    colliders: &'a dyn Colliders,
    /// Where everything has been gathered, if anywhere.
    region: Option<Region>,
    parts: heapless::Vec<Part, MOST_PARTS>,
    pieces: heapless::Vec<(Aabb<Native>, Plain), MOST_PIECES>,
    /// Colliders with a piece that the engine only lends, which each query asks for again.
    lent: heapless::Vec<ColliderId, MOST_PARTS>,
}

impl<'a> Gathered<'a> {
    pub(super) fn new(colliders: &'a dyn Colliders) -> Self {
        let (parts, pieces, lent) = Default::default();
        Self { colliders, region: None, parts, pieces, lent }
    }

    pub(super) fn gather(&mut self, region: &Region) {
        let mut everything = Filter::SOLID;
        everything.skip = Tags::NONE;
        let (colliders, mut has_all) = (self.colliders, true);
        colliders.pieces(region, &everything, &mut |surface, pose, piece| {
            has_all = has_all && self.keep(surface, pose, piece).is_some();
        });
        self.region = has_all.then_some(*region);
    }

    fn keep(&mut self, surface: Surface, pose: Pose, piece: Piece<'_>) -> Option<()> {
        if !self.parts.last().is_some_and(|part| part.surface == surface && part.pose == pose) {
            let layers = self.colliders.layers(surface.collider)?;
            self.parts.push(Part { surface, layers, pose, end: self.pieces.len() }).ok()?;
        }
        let (bounds, plain) = match piece {
            Piece::Triangle(corners) => {
                let [a, b, c] = corners.map(|corner| pose.position + pose.rotation * corner);
                (Region::between(a.min(b).min(c), a.max(b).max(c)), Plain::Triangle(corners))
            }
            Piece::Cuboid(size) => {
                let half: Vec3 =
                    Vec3::AXES.map(|axis| (pose.rotation * (0.5 * size * axis)).abs()).iter().sum();
                (Region::between(pose.position - half, pose.position + half), Plain::Cuboid(size))
            }
            _ if self.lent.contains(&surface.collider) => return Some(()),
            _ => return self.lent.push(surface.collider).ok(),
        };
        self.pieces.push((Aabb::of(&bounds).grown(PADDING).rounded_out(), plain)).ok()?;
        self.parts.last_mut()?.end = self.pieces.len();
        Some(())
    }
}

impl Colliders for &Gathered<'_> {
    fn pieces(&self, region: &Region, filter: &Filter, found: &mut dyn FnMut(Surface, Pose, Piece<'_>)) {
        if !self.region.is_some_and(|gathered| gathered.contains(region)) {
            return self.colliders.pieces(region, filter, found);
        }
        let (bounds, mut start) = (Aabb::<Native>::of(region), 0);
        for part in &self.parts {
            let pieces = &self.pieces[core::mem::replace(&mut start, part.end)..part.end];
            if !filter.meets(part.surface, part.layers) || self.lent.contains(&part.surface.collider) {
                continue;
            }
            for (_, plain) in pieces.iter().filter(|piece| piece.0.overlaps(&bounds)) {
                let piece = match *plain {
                    Plain::Triangle(corners) => Piece::Triangle(corners),
                    Plain::Cuboid(size) => Piece::Cuboid(size),
                };
                found(part.surface, part.pose, piece);
            }
        }
        for collider in self.lent.iter().filter(|lent| filter.only.is_none_or(|only| only == **lent)) {
            self.colliders.pieces(region, &filter.only_on(*collider), found);
        }
    }

    fn movement(&self, collider: ColliderId) -> Option<Movement> {
        self.colliders.movement(collider)
    }

    fn is_mover(&self, collider: ColliderId) -> bool {
        self.colliders.is_mover(collider)
    }

    fn movers(&self, region: &Region, filter: &Filter, found: &mut dyn FnMut(ColliderId)) {
        self.colliders.movers(region, filter, found);
    }

    fn material(&self, surface: Surface, point: Vec3) -> Material {
        self.colliders.material(surface, point)
    }

    fn tags(&self) -> Tags {
        self.colliders.tags()
    }
}
