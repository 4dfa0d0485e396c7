//! The real motor, put to the baker's questions: can the body stand here, and walk there?

use glam::{Vec2, Vec3, Vec3Swizzles};
use surefoot::Tick;
use surefoot::math::Glide;
use surefoot::motor::{Body, Motion};
use surefoot::world::{Capsule, ColliderId, Filter, Hit, Overlap, Ray, Sweep, Tags, World};
use surefoot_level::{BakedLevel, LevelBuilder};

use super::convex::at_height;
use super::grid::{Face, Grid};
use crate::error::Error;

/// Strides in a radius when the ground is not even. For a person at 60 Hz that is a brisk walk.
const CAREFUL_STRIDES: f32 = 12.0;
/// The cosine of a bend in the ground, about 20°, and the share of its radius by which that may lift or turn the body,
/// within which the ground is still even.
const GENTLE_BEND: f32 = 0.94;
const GENTLE_RISE: f32 = 0.03;
/// The share of its radius within which the body has arrived.
const ARRIVED: f32 = 0.008;
/// The share of its radius by which the body must move in a step, or else it is blocked.
const MOVED: f32 = 0.002;
/// The share of its radius that a probing capsule has, so that what the body rests on does not stop it.
const THINNED: f32 = 0.995;

/// How a walk ended.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum End {
    /// It arrived over even ground, so the way back is as good.
    Glided,
    Arrived,
    /// It is as near as a wall lets it come.
    Blocked,
    /// It would have left the ground in the next stride.
    Fell,
}

impl End {
    pub(super) const fn has_arrived(self) -> bool {
        matches!(self, Self::Glided | Self::Arrived)
    }
}

/// A tile's triangles as a world, in which each collider is named after its area.
pub(super) fn world_of(faces: &[Face]) -> Result<BakedLevel, Error> {
    let mut builder = LevelBuilder::new();
    for part in faces.chunk_by(|a, b| a.part == b.part) {
        let mesh = builder.add_mesh(part.iter().map(|face| face.corners), part[0].tags);
        mesh.with_collider(ColliderId(part[0].area.into()));
    }
    builder.build().map_err(Error::new)
}

pub(super) fn area_under(body: &Body) -> u8 {
    body.ground().map_or(0, |ground| ground.surface.collider.0 as u8)
}

#[derive(Clone, Copy)]
pub(super) struct Walker<'a> {
    pub(super) grid: &'a Grid,
    pub(super) world: &'a dyn World,
}

impl Walker<'_> {
    /// The height of the ground under a body. On a slope, the round bottom holds the feet above it.
    pub(super) fn ground_height(&self, body: &Body) -> f32 {
        let level = body.ground().map_or(1.0, |ground| ground.normal.y);
        body.position().y - self.grid.body.radius * (1.0 / level - 1.0).min(1.0)
    }

    /// A body standing over `place`, if it fits on a floor at about `height`.
    pub(super) fn stand(&self, place: Vec2, height: f32) -> Option<Body> {
        let tuning = &self.grid.body;
        let slope = libm::tanf(tuning.max_slope_degrees.to_radians()).min(2.0);
        let lift = 0.5 * tuning.radius * slope + 0.1 * tuning.radius;
        let start = at_height(place, height + lift);
        // The round bottom alone, since a low ceiling may be in the way of the whole body up there.
        let hit = self.lower_sole(start, 2.0 * lift + self.grid.cell * slope)?;
        let feet = start - Vec3::Y * (hit.distance - (1.0 - THINNED) * tuning.radius);
        let mut capsule = Capsule::standing(feet, Vec3::Y, tuning.radius, tuning.height);
        capsule.radius *= THINNED;
        let mut is_free = hit.distance > 0.0;
        if is_free {
            let query = Overlap::new(capsule, 0.0).filtered(Filter::SOLID.skipping(Tags::ONE_WAY));
            self.world.contacts(&query, &mut |contact| is_free &= contact.gap > -MOVED * tuning.radius);
        }
        if !is_free {
            return None;
        }
        let mut body = Body::at(feet);
        body.settle(&self.grid.shape, self.world);
        let has_stayed = body.position().xz().distance(place) < ARRIVED * tuning.radius;
        (body.ground().is_some() && has_stayed).then_some(body)
    }

    fn lower_sole(&self, feet: Vec3, depth: f32) -> Option<Hit> {
        let radius = self.grid.body.radius;
        let sole = Capsule::sphere(feet + Vec3::Y * radius, THINNED * radius);
        self.world.sweep(&Sweep::new(sole, Vec3::NEG_Y, depth))
    }

    /// The point of an edge on which the body hangs, if there is no floor under its middle.
    pub(super) fn overhang(&self, body: &Body) -> Option<Vec2> {
        let tuning = &self.grid.body;
        let start = body.position() + Vec3::Y * tuning.radius;
        let depth = tuning.radius + (body.position().y - self.ground_height(body)) + self.grid.inset();
        let floor =
            self.world.ray(&Ray::new(start, Vec3::NEG_Y, depth + tuning.step_height * tuning.snap.min(1.0)));
        if floor.is_some_and(|floor| self.grid.is_walkable(floor.normal * floor.normal.y.signum())) {
            return None;
        }
        let place = body.position().xz();
        let contact = self.lower_sole(body.position(), tuning.radius)?.point.xz() - place;
        // On a slope the body touches uphill of its middle, and that is not the way to the edge beside it.
        let uphill = body.ground().map_or(Vec2::ZERO, |ground| -ground.normal.xz() * tuning.radius);
        let beside = contact - uphill;
        let inward = if beside.length() > self.grid.inset() { beside } else { contact };
        (inward.length() > MOVED * tuning.radius).then_some(place + inward)
    }

    /// Whether a body that hangs on an edge has a floor not far below it.
    pub(super) fn is_over_low_drop(&self, body: &Body) -> bool {
        let tuning = &self.grid.body;
        self.world
            .ray(&Ray::new(body.position(), Vec3::NEG_Y, tuning.step_height + 2.0 * tuning.radius))
            .is_some_and(|floor| {
                floor.distance > 0.5 * tuning.step_height && self.grid.is_walkable(floor.normal)
            })
    }

    /// Walks a body toward `to`, sliding along whatever is in the way. It is left where it last had ground.
    pub(super) fn walk(&self, body: &mut Body, to: Vec2) -> End {
        // Most walks are over even ground, where the length of a stride makes no difference.
        let mut quick = *body;
        if self.walk_in_strides(&mut quick, to, self.grid.body.radius, true) == End::Glided {
            *body = quick;
            return End::Glided;
        }
        self.walk_in_strides(body, to, self.grid.body.radius / CAREFUL_STRIDES, false)
    }

    fn walk_in_strides(&self, body: &mut Body, to: Vec2, stride: f32, must_glide: bool) -> End {
        /// Sliding round a corner and creeping onto a step take more strides than the distance does.
        const SPARE_STRIDES: u32 = 8;
        let radius = self.grid.body.radius;
        let strides = 2 * (body.position().xz().distance(to) / stride) as u32 + SPARE_STRIDES;
        let mut is_even = true;
        for _ in 0..strides {
            let before = *body;
            let Some(ground) = before.ground() else { return End::Fell };
            let way = to - before.position().xz();
            if way.length() < ARRIVED * radius {
                return if is_even { End::Glided } else { End::Arrived };
            }
            // The motor measures a stride along the ground.
            let level = way.clamp_length_max(stride);
            let climb = level.dot(ground.normal.xz()) / ground.normal.y;
            let wish = level * (1.0 + climb * climb / level.length_squared()).sqrt();
            let motion = Motion::walk(Glide::new(at_height(wish, 0.0), Vec3::ZERO));
            let outcome = body.step(&self.grid.shape, &motion, self.world, Tick::hz(60));
            let Some(new) = body.ground() else {
                *body = before;
                return End::Fell;
            };
            let moved = (body.position() - before.position()).xz();
            is_even &= new.normal.dot(ground.normal) > GENTLE_BEND
                && outcome.step_rise.abs() < GENTLE_RISE * radius
                && outcome.step_height == 0.0
                && outcome.touches().is_empty()
                && moved.distance(level) < GENTLE_RISE * radius;
            if moved.length() < MOVED * radius || (must_glide && !is_even) {
                break;
            }
        }
        End::Blocked
    }

    /// How far, up to `most`, a body can go along the unit vector `away` and still have a floor under its middle.
    pub(super) fn room(&self, body: &Body, away: Vec2, most: f32) -> Room {
        let mut moved = *body;
        let stride = most.min(self.grid.body.radius);
        let end = self.walk_in_strides(&mut moved, body.position().xz() + away * most, stride, false);
        let way = (moved.position() - body.position()).xz();
        // Where it slid aside, it met something before the end.
        let distance = way.dot(away) - 2.0 * way.perp_dot(away).abs();
        let edge = self.overhang(&moved).filter(|edge| (moved.position().xz() - *edge).dot(away) > 0.0);
        let floored = edge.map_or(distance, |edge| (edge - body.position().xz()).dot(away));
        Room { floored, is_walled: end == End::Blocked, distance }
    }

    /// Where a body that hangs on an edge gets to without a fall, if it goes on about along the unit vector `onward`.
    pub(super) fn crossings(&self, body: &Body, onward: Vec2) -> impl Iterator<Item = Crossed> {
        let radius = self.grid.body.radius;
        let aslant = [onward.perp(), -onward.perp()].map(|side| (onward + side).normalize());
        [onward].into_iter().chain(aslant).filter_map(move |direction| {
            let far_side = body.position().xz() + direction * (1.5 * radius);
            // Most edges are cliffs, and one sweep tells that.
            let above = at_height(far_side, body.position().y + radius);
            let depth = radius + self.grid.body.step_height;
            self.world.sweep(&Sweep::new(Capsule::sphere(above, 0.7 * radius), Vec3::NEG_Y, depth))?;
            let mut moved = *body;
            let end = self.walk(&mut moved, far_side);
            let is_across =
                end != End::Fell && (moved.position() - body.position()).xz().dot(onward) > 0.5 * radius;
            is_across.then_some(Crossed {
                body: moved,
                is_straight: direction == onward,
                is_blocked: end == End::Blocked,
            })
        })
    }
}

/// A body that has gone on past an edge.
pub(super) struct Crossed {
    pub(super) body: Body,
    pub(super) is_straight: bool,
    pub(super) is_blocked: bool,
}

/// What a body found when it moved aside.
#[derive(Clone, Copy, Debug)]
pub(super) struct Room {
    /// The metres that it went.
    pub(super) distance: f32,
    /// As many of those as came before a drop.
    pub(super) floored: f32,
    pub(super) is_walled: bool,
}
