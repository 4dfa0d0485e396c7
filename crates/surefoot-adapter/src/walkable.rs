//! An engine's navmesh, as the ground that agents keep to.

use alloc::collections::BTreeMap;
use alloc::vec::Vec;

use surefoot::agent::NavMesh;
use surefoot::math::{Vec3, flatten, unit};
use surefoot::world::{Capsule, ColliderId, Overlap, Ray, Tags, World};
use surefoot_level::{BakedLevel, BuildError, LevelBuilder};

/// The metres over and under a point that count as its storey.
const STOREY: f32 = 1.0;
/// The metres from the mesh within which a body can find its way back.
const STRAY: f32 = 3.0;

/// Triangles with +Y up, already shrunk by the body's radius.
#[derive(Clone, Debug)]
pub struct Walkable {
    ground: BakedLevel,
    borders: Vec<[Vec3; 2]>,
    /// A low fence along each border, whose collider is the border's index.
    fences: BakedLevel,
}

fn upright(point: Vec3) -> Capsule {
    Capsule::standing(point - Vec3::Y * STOREY, Vec3::Y, 0.0, 2.0 * STOREY)
}

fn height_under(ground: &BakedLevel, point: Vec3) -> Option<f32> {
    ground.ray(&Ray::new(point + Vec3::Y * STOREY, Vec3::NEG_Y, 2.0 * STOREY)).map(|hit| hit.point.y)
}

/// The place on `ground` that is nearest to a point which is not over it.
fn nearest_beside(ground: &BakedLevel, point: Vec3) -> Option<Vec3> {
    let mut nearest = None;
    let mut least_gap = f32::INFINITY;
    ground.contacts(&Overlap::new(upright(point), STRAY), &mut |contact| {
        if contact.gap < least_gap {
            least_gap = contact.gap;
            nearest = Some(contact.point);
        }
    });
    nearest
}

impl Walkable {
    /// Finds the borders of `triangles`, which may wind either way and may come in separate islands.
    ///
    /// # Errors
    /// If a corner is not finite, or there are too many.
    pub fn new(triangles: &[[Vec3; 3]]) -> Result<Self, BuildError> {
        let mut builder = LevelBuilder::new();
        builder.add_mesh(triangles.iter().copied(), Tags::NONE);
        let (ground, mut edges) = (builder.build()?, BTreeMap::new());
        for ([a, b, c], _) in ground.level().triangles() {
            let [a, b, c] = if (b - a).cross(c - a).y > 0.0 { [a, b, c] } else { [a, c, b] };
            let key = |ends: [Vec3; 2]| ends.map(|end| end.to_array().map(f32::to_bits));
            for [from, to] in [[a, b], [b, c], [c, a]] {
                if edges.remove(&key([to, from])).is_none() {
                    edges.insert(key([from, to]), [from, to]);
                }
            }
        }
        // Islands and detail meshes meet without sharing corners.
        let ends_here = |[from, to]: &[Vec3; 2]| {
            let outward = unit((*to - *from).cross(Vec3::Y));
            outward
                .is_some_and(|outward| height_under(&ground, (*from + *to) * 0.5 + outward * 0.01).is_none())
        };
        let (borders, mut fences): (Vec<_>, _) =
            (edges.into_values().filter(ends_here).collect(), LevelBuilder::new());
        for (&[from, to], index) in borders.iter().zip(0..) {
            fences.add_mesh([[from, to, to + Vec3::Y * 0.1]], Tags::NONE).with_collider(ColliderId(index));
        }
        Ok(Self { ground, borders, fences: fences.build()? })
    }
}

impl NavMesh for Walkable {
    fn survey(&self, point: Vec3, reach: f32, border: &mut dyn FnMut([Vec3; 2])) -> Option<Vec3> {
        let nearest = match height_under(&self.ground, point) {
            Some(height) => point.with_y(height),
            None => nearest_beside(&self.ground, point)?,
        };
        self.fences.contacts(&Overlap::new(upright(nearest), reach), &mut |contact| {
            let way = contact.point - nearest;
            if way.y.abs() < STOREY + 0.7 * flatten(way, Vec3::Y).length() {
                border(self.borders[contact.surface.collider.0 as usize]);
            }
        });
        Some(nearest)
    }
}
