//! Whether there is room at a point of the ground, and whether it is really the inside of a solid.

use std::collections::BTreeMap;

use glam::Vec3;
use surefoot::motor::BodyTuning;
use surefoot::world::{Capsule, Filter, Overlap, Ray, Tags, Water, World};
use surefoot_level::{BakedLevel, Level, LevelBuilder};

use super::raster::Sample;
use crate::error::Error;
use crate::geometry::{Geometry, PASSABLE};

/// The ways that rays are cast. Each is followed or led by its opposite.
const WAYS: [Vec3; 6] = [Vec3::Y, Vec3::NEG_Y, Vec3::X, Vec3::NEG_X, Vec3::Z, Vec3::NEG_Z];
/// Faces within this many metres of each other along a ray are in one place.
const FLUSH: f32 = 0.01;
const FAR: f32 = 1e5;

#[derive(Clone, Copy, PartialEq)]
pub(super) enum Above {
    Sky,
    Ceiling,
}

pub(super) struct Probe<'a> {
    level: Level<'a>,
    /// The solid triangles again, each with a custom tag for each of the [`WAYS`] that it faces. A level's own
    /// queries do not tell a triangle's front from its back.
    faces: BakedLevel,
    body: BodyTuning,
}

fn facing(way: usize) -> Tags {
    Tags::custom(way as u32)
}

impl<'a> Probe<'a> {
    pub(super) fn new(geometry: &Geometry, level: Level<'a>, body: &BodyTuning) -> Result<Self, Error> {
        let mut meshes = BTreeMap::<_, Vec<_>>::new();
        // A one-way surface is no ceiling and no wall.
        for part in geometry.parts.iter().filter(|part| !part.tags.intersects(PASSABLE)) {
            for &[a, b, c] in &part.triangles {
                let ways = (0..WAYS.len()).filter(|way| (b - a).cross(c - a).dot(WAYS[*way]) > 0.0);
                meshes
                    .entry(ways.map(facing).fold(Tags::NONE, Tags::with).bits())
                    .or_default()
                    .push([a, b, c]);
            }
        }
        let mut builder = LevelBuilder::new();
        for (tags, triangles) in meshes {
            builder.add_mesh(triangles, Tags::from_bits(tags));
        }
        Ok(Self { level, faces: builder.build().map_err(Error::new)?, body: *body })
    }

    /// The metres to the first front and to the first back of a triangle along one of the ways.
    fn look(&self, from: Vec3, way: usize) -> [f32; 2] {
        [way ^ 1, way].map(|faced| {
            let ray = Ray::new(from, WAYS[way], FAR).filtered(Filter::SOLID.requiring(facing(faced)));
            self.faces.ray(&ray).map_or(f32::INFINITY, |hit| hit.distance)
        })
    }

    /// What is over a sample, if a body could stand there.
    pub(super) fn above(&self, sample: &Sample) -> Option<Above> {
        let BodyTuning { radius, height, step_height, .. } = self.body;
        let [front, back] = self.look(sample.point + Vec3::Y * FLUSH, 0);
        // The body is thinner than the real one, so that the grid finds its way through any door that it could pass.
        let thin = 0.45 * radius;
        let lift = (step_height + thin * (1.0 / sample.levelness - 1.0)).min(0.5 * height);
        let capsule = Capsule::standing(sample.point + Vec3::Y * lift, Vec3::Y, thin, height - lift);
        let mut is_cramped = front.min(back) < height - 2.0 * FLUSH;
        self.faces.contacts(&Overlap::new(capsule, 0.0), &mut |_| is_cramped = true);
        let is_drowned =
            self.level.water_depth(&Water::new(sample.point + Vec3::Y * 0.5 * height, Vec3::Y)).is_some();
        if is_cramped
            || is_drowned
            || (back < front + FLUSH && self.is_walled_in_by_backs(sample.point, [front, back]))
        {
            return None;
        }
        Some(if front.min(back).is_finite() { Above::Ceiling } else { Above::Sky })
    }

    /// Whether a point under the back of a triangle is inside something. A room whose ceiling is one sheet that faces up
    /// still has walls that face into it.
    fn is_walled_in_by_backs(&self, ground: Vec3, [front, back]: [f32; 2]) -> bool {
        let waist = ground + Vec3::Y * 0.5 * self.body.height;
        let views = [2, 3, 4, 5].map(|way| self.look(waist, way));
        let fronts = views.iter().filter(|[front, back]| *front < back - FLUSH).count();
        let backs = views.iter().filter(|[front, back]| *back < front - FLUSH).count();
        // A sheet with two sides says nothing either way.
        let is_two_sided = front < back + FLUSH;
        if is_two_sided { backs > 2 } else { fronts < 3 }
    }

    /// Whether a body can walk between neighbouring samples.
    pub(super) fn can_walk(&self, from: Vec3, to: Vec3) -> bool {
        let way = to - from;
        let climb = libm::tanf(self.body.max_slope_degrees.min(80.0).to_radians());
        let waist = from + Vec3::Y * 0.5 * self.body.height;
        way.y.abs() <= self.body.step_height + way.with_y(0.0).length() * climb
            && self.faces.ray(&Ray::new(waist, way.normalize(), way.length())).is_none()
    }
}
