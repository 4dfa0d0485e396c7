//! Straight runs. A body that keeps to one line, over one face and perhaps along one wall, sweeps far ahead once
//! and then asks nothing until it gets there. One that is pressed into a corner stays as it was.

use glam::Vec3;

use super::planes::Planes;
use super::{Motor, Touch};
use crate::impl_state;
use crate::math::{clamp, max, min, tilt, unit};
use crate::world::{Capsule, ColliderId, Filter, Room, Surface};

/// The strides that a run must cover to be worth its queries, and the most that it covers.
const STRIDES: (f32, f32) = (1.5, 24.0);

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
    #[inline]
    fn walls(&self) -> impl Iterator<Item = &Wall> {
        self.walls.iter().take_while(|wall| wall.normal != Vec3::ZERO)
    }

    #[inline]
    fn planes(&self) -> Planes {
        let mut planes = Planes::default();
        self.walls().for_each(|wall| _ = planes.add(wall.normal));
        planes
    }

    /// Whether both have the same heading.
    pub(super) fn is_like(&self, other: &Self) -> bool {
        self.leads(other.heading, 1.0) && self.heading != Vec3::ZERO
    }

    #[inline]
    fn leads(&self, level: Vec3, length: f32) -> bool {
        (self.heading * length - level).length_squared() < 1e-10 * length * length
    }
}

impl Motor<'_> {
    /// Makes the whole of a level `wish` if it keeps to the run, and otherwise ends the run.
    #[inline]
    pub(super) fn run_on(&mut self, wish: Vec3) -> bool {
        let (run, Some(ground)) = (&self.body.leeway.run, self.body.ground) else { return false };
        if run.metres == 0.0 {
            return false;
        }
        let (up, wall) = (self.body.up, run.walls[0].normal);
        let is_cornered = run.metres == CORNERED && wish == run.heading;
        let level = if is_cornered { Vec3::ZERO } else { wish - wall * wish.dot(wall) };
        let length = level.length();
        let keeps_to_it =
            is_cornered || (run.leads(level, length) && wish.dot(wall) <= 0.0 && length < run.metres);
        if !keeps_to_it || self.is_fenced(wish, wish.length()) {
            self.body.leeway.forget();
            return false;
        }
        if wall != Vec3::ZERO {
            self.lean(is_cornered);
        }
        self.body.leeway.run.metres -= length;
        self.outcome.travel = tilt(level, ground.normal, up);
        self.body.place = self.body.place.moved(self.outcome.travel);
        true
    }

    /// Reports the run's walls, and gives up the velocity that goes into them.
    fn lean(&mut self, is_cornered: bool) {
        let (body, radius) = (&mut *self.body, self.shape.radius);
        for &Wall { normal, height, surface } in body.leeway.run.walls() {
            let point = body.place.moved(body.up * height - normal * radius).position;
            let speed = max(-(body.velocity + body.shove).dot(normal), 0.0);
            self.outcome.touch(Touch { point, normal, speed, surface });
        }
        let wall = body.leeway.run.walls[0].normal;
        for velocity in [&mut body.velocity, &mut body.shove] {
            *velocity =
                if is_cornered { Vec3::ZERO } else { *velocity - wall * min(velocity.dot(wall), 0.0) };
        }
    }

    /// The run that can follow a walk of `wish` in a world that keeps still. It has no length unless the body
    /// has held its line for two ticks, and so is likely to go on.
    pub(super) fn next_run(&self, wish: Vec3, may_ask: bool) -> Run {
        let (body, touches, mut run) = (&*self.body, self.outcome.touches(), Run::default());
        let is_plain = touches.len() <= 2
            && self.outcome.landing.is_none()
            && self.filter == Filter::SOLID.on_layers(body.layers)
            && touches.iter().all(|touch| touch.surface.collider != ColliderId::FENCE);
        let Some(ground) = body.ground.filter(|_| is_plain) else { return run };
        for (wall, touch) in run.walls.iter_mut().zip(touches) {
            let height = (body.place.to(touch.point) + touch.normal * self.shape.radius).dot(body.up);
            *wall = Wall { normal: touch.normal, height, surface: touch.surface };
        }
        if !touches.is_empty() && self.outcome.travel.length_squared() < 1e-12 {
            let is_held = self.along_walls(&run.planes(), &ground, wish).length_squared() < 1e-12
                && (body.velocity, body.shove) == (Vec3::ZERO, Vec3::ZERO);
            return if is_held { Run { metres: CORNERED, heading: wish, ..run } } else { Run::default() };
        }
        let wall = run.walls[0];
        let level = wish - wall.normal * wish.dot(wall.normal);
        let stride = level.length();
        let is_upright = touches.len() < 2 && wall.normal.dot(body.up).abs() < 1e-5;
        let Some(heading) = unit(level).filter(|_| is_upright) else { return Run::default() };
        run.heading = heading;
        if may_ask && body.leeway.run.leads(level, stride) {
            run.metres =
                self.clear_run(tilt(heading, ground.normal, body.up), ground.normal, wall.normal, stride);
        }
        run
    }

    /// How far the ground and any wall go on along `way`, with nothing else to meet.
    fn clear_run(&self, way: Vec3, ground: Vec3, wall: Vec3, stride: f32) -> f32 {
        let (body, shape) = (&*self.body, self.shape);
        let least = STRIDES.0 * stride + shape.skin;
        let extent = |face: Vec3, raised: f32, most: f32| {
            let mut capsule = Capsule { length: 0.0, ..self.capsule(body.place) };
            capsule.offset += body.up * raised;
            let room =
                Room { capsule, ground: Some(face), along: Some(way), least, most, layers: body.layers };
            Some(clamp(self.world.room(&room), 0.0, most)).filter(|metres| *metres >= least)
        };
        let mut metres = extent(ground, 0.0, STRIDES.1 * stride + least);
        if wall != Vec3::ZERO {
            // Below this the wall might turn into a step.
            let raised = max(shape.step_height + shape.skin - shape.radius, 0.0);
            metres = metres.and_then(|most| extent(wall, raised, most));
        }
        let metres =
            metres.map(|most| self.cast_world(body.place, way, most).map_or(most, |hit| hit.distance));
        metres.filter(|metres| *metres >= least).map_or(0.0, |metres| metres - shape.skin)
    }
}
