//! Straight runs. A body that keeps to one line, over one face and perhaps along one wall, sweeps far ahead once
//! and then asks nothing until it gets there. One that is pressed into a corner stays as it was.

use glam::Vec3;

use super::planes::Planes;
use super::{Body, Motor, Outcome, Touch};
use crate::impl_state;
use crate::math::{clamp, max, min, tilt, unit};
use crate::world::{Capsule, ColliderId, Room, Surface};

/// The strides that a run must cover to be worth its queries, and the most that it covers.
const STRIDES: (f32, f32) = (1.0, 32.0);

/// The length of a run that goes nowhere.
const CORNERED: f32 = 1e-9;

#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub(super) struct Run {
    /// How far it can go on.
    pub(super) metres: f32,
    /// The level unit direction of the last tick's travel. In a corner it is the wish that holds the body there.
    heading: Vec3,
    /// Unused ones have no normal.
    walls: [Wall; 2],
}

#[derive(Clone, Copy, Debug, Default, PartialEq)]
struct Wall {
    normal: Vec3,
    /// Of the capsule's axis, where the wall is nearest.
    height: f32,
    surface: Surface,
}

impl_state!(Run { metres, heading, walls });
impl_state!(Wall { normal, height, surface });

impl Run {
    /// A run in the open that is yet to be asked for.
    pub(super) fn toward(wish: Vec3) -> Self {
        Self { heading: unit(wish).unwrap_or_default(), ..Self::default() }
    }

    #[inline]
    pub(super) fn has_walls(&self) -> bool {
        self.walls[0].normal != Vec3::ZERO
    }

    #[inline]
    fn walls(&self) -> impl Iterator<Item = &Wall> {
        self.walls.iter().take_while(|wall| wall.normal != Vec3::ZERO)
    }

    /// Whether both have the same heading.
    pub(super) fn is_like(&self, other: &Self) -> bool {
        self.leads(other.heading, 1.0) && self.heading != Vec3::ZERO
    }

    #[inline]
    fn leads(&self, level: Vec3, length: f32) -> bool {
        (self.heading * length - level).length_squared() < 1e-10 * length * length
    }

    /// The level normal of the line along which its wall meets the ground.
    #[inline]
    fn side(&self, up: Vec3) -> Vec3 {
        let side = up.cross(self.heading);
        if side.dot(self.walls[0].normal) < 0.0 { -side } else { side }
    }

    /// What its wall leaves of `wish`, with the length, if that keeps to its heading.
    #[inline]
    fn admits(&self, wish: Vec3, up: Vec3) -> Option<(Vec3, f32)> {
        let length = wish.dot(self.heading);
        let keeps_to_it = if self.has_walls() {
            length > 0.0 && wish.dot(self.side(up)) < -1e-3 * length
        } else {
            self.leads(wish, length) && length > 0.0
        };
        keeps_to_it.then(|| (self.heading * length, length))
    }

    /// Whether `wish` would keep to it, were it longer.
    pub(super) fn takes(&self, wish: Vec3, up: Vec3) -> bool {
        self.metres > CORNERED && self.admits(wish, up).is_some()
    }
}

impl Motor<'_> {
    /// Uses up one tick of the run if a level `wish` keeps to it, and gives the level part of the move.
    #[cfg_attr(target_pointer_width = "64", inline(always))]
    pub(super) fn run_on(&mut self, wish: Vec3, length: f32, velocity: Vec3) -> Option<Vec3> {
        let run = &mut self.body.leeway.run;
        if !run.has_walls() {
            (length < run.metres && run.leads(wish, length)).then_some(())?;
            (run.metres, self.body.velocity) = (run.metres - length, velocity);
            return Some(wish);
        }
        let is_cornered = run.metres == CORNERED && wish == run.heading;
        let (level, length) = if is_cornered {
            (Vec3::ZERO, 0.0)
        } else {
            run.admits(wish, self.body.up).filter(|it| it.1 < run.metres && run.metres > CORNERED)?
        };
        (run.metres, self.body.velocity) = (run.metres - length, velocity);
        lean(self.body, self.outcome, self.shape.radius, is_cornered);
        Some(level)
    }

    /// The run that could follow a walk of `wish`. Unless the body is cornered, it has no length yet.
    pub(super) fn next_run(&self, wish: Vec3) -> Run {
        let (body, touches, mut run) = (&*self.body, self.outcome.touches(), Run::default());
        let is_plain = touches.len() <= 2
            && self.sees_all()
            && touches.iter().all(|touch| touch.surface.collider != ColliderId::FENCE);
        let Some(ground) = body.ground.filter(|_| is_plain) else { return run };
        let mut planes = Planes::default();
        for (wall, touch) in run.walls.iter_mut().zip(touches) {
            let height = (body.place.to(touch.point) + touch.normal * self.shape.radius).dot(body.up);
            *wall = Wall { normal: touch.normal, height, surface: touch.surface };
            planes.add(touch.normal);
        }
        let level = self.along_walls(&planes, &ground, wish);
        if !touches.is_empty() && self.outcome.travel.length_squared() < 1e-12 {
            let is_held =
                level.length_squared() < 1e-12 && (body.velocity, body.shove) == (Vec3::ZERO, Vec3::ZERO);
            return if is_held { Run { metres: CORNERED, heading: wish, ..run } } else { Run::default() };
        }
        unit(level).filter(|_| touches.len() < 2).map_or_else(Run::default, |heading| Run { heading, ..run })
    }

    /// Asks how far the ground and any wall go on along the run's heading, with nothing else to meet.
    pub(super) fn ask_for_run(&mut self, wish: Vec3) {
        let (body, shape, run) = (&*self.body, self.shape, &self.body.leeway.run);
        let Some((ground, (_, stride))) = body.ground.zip(run.admits(wish, body.up)) else { return };
        let (way, least) = (tilt(run.heading, ground.normal, body.up), STRIDES.0 * stride + shape.skin);
        let extent = |normal: Vec3, height: f32, most: f32| {
            let mut capsule = Capsule { length: 0.0, ..self.capsule(body.place) };
            capsule.offset += body.up * (height - shape.radius);
            let room =
                Room { capsule, ground: Some(normal), along: Some(way), least, most, layers: body.layers };
            Some(clamp(self.world.room(&room), 0.0, most)).filter(|metres| *metres >= least)
        };
        let most = STRIDES.1 * stride + least;
        let mut metres = Some(most);
        if run.has_walls() {
            let Wall { normal, height, .. } = run.walls[0];
            // Below this the wall might turn into a step.
            let is_high = |height: &f32| {
                ground.height_of(body.up * *height - normal * shape.radius, body.up)
                    > shape.step_height + shape.margin
            };
            let heights = match normal.dot(body.up) {
                rise if rise > 1e-5 => [Some(shape.radius), None],
                rise if rise < -1e-5 => [Some(body.height - shape.radius), None],
                _ => {
                    let low = max(shape.step_height + shape.skin, shape.radius);
                    [Some(low), Some(height).filter(|height| *height > low + shape.skin)]
                }
            };
            metres =
                heights.into_iter().flatten().filter(is_high).find_map(|height| extent(normal, height, most));
        }
        let metres = metres
            .and_then(|most| extent(ground.normal, shape.radius, most))
            .map(|most| self.cast_world(body.place, way, most).map_or(most, |hit| hit.distance));
        if let Some(metres) = metres.filter(|metres| *metres >= least) {
            (self.body.leeway.run.metres, self.body.leeway.is_cut) = (metres - shape.skin, metres < most);
        }
    }
}

/// Reports the walls of the body's run, and gives up the velocity that goes into them.
fn lean(body: &mut Body, outcome: &mut Outcome, radius: f32, is_cornered: bool) {
    for &Wall { normal, height, surface } in body.leeway.run.walls() {
        let point = body.place.moved(body.up * height - normal * radius).position;
        let speed = max(-(body.velocity + body.shove).dot(normal), 0.0);
        outcome.touch(Touch { point, normal, speed, surface });
    }
    let side = body.leeway.run.side(body.up);
    for velocity in [&mut body.velocity, &mut body.shove] {
        *velocity = if is_cornered { Vec3::ZERO } else { *velocity - side * min(velocity.dot(side), 0.0) };
    }
}
