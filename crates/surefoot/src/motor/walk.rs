//! Moving over the ground.
//!
//! It is a problem in the level plane: walls clip a level wish, and the result is laid onto the slope with
//! its heading kept.

use glam::Vec3;

use super::planes::Planes;
use super::probe::Blocked;
use super::step_up::Attempt;
use super::{Ground, Motor};
use crate::math::{clamp, flatten, is_zero, level_unit, max, min, tilt, unit};

/// The progress of one stride.
struct Stride {
    wish: Vec3,
    /// The share of the wish that is not yet spent.
    left: f32,
    walls: Planes,
    /// The level velocity, in the body's frame, at which the last of those draws back.
    retreat: Vec3,
    /// The contact normal of a low edge that the body is rolling over.
    rolling: Option<Vec3>,
    /// The way covered since the ground was last known.
    since_ground: Vec3,
    /// Whether the last sweep already came down on the ground.
    settled: bool,
}

/// Past this many in a tick, strides grow longer instead.
const MOST_STRIDES: f32 = 64.0;

impl Motor<'_> {
    /// Walks `wish` in strides no longer than the radius, so that the ground is followed at any speed.
    #[cfg_attr(target_pointer_width = "64", inline(always))]
    pub(super) fn walk(&mut self, wish: Vec3) {
        // Nearly every walk is one stride, and all that follows would wait for the root and the divisions.
        if wish.length_squared() < self.shape.radius * self.shape.radius && self.body.ground.is_some() {
            self.stride(wish);
        } else {
            self.walk_far(wish);
        }
    }

    #[inline(never)]
    fn walk_far(&mut self, wish: Vec3) {
        let strides = clamp(wish.length() / self.shape.radius + 1.0, 1.0, MOST_STRIDES) as u32;
        let each = wish / strides as f32;
        for done in 0..strides {
            if self.body.ground.is_none() {
                return self.glide_on(each * (strides - done) as f32);
            }
            let before = self.outcome.travel;
            self.stride(each);
            if self.outcome.travel == before {
                return;
            }
        }
    }

    fn stride(&mut self, wish: Vec3) {
        let up = self.body.up;
        let velocity = self.body.velocity + self.body.shove;
        let mut stride = Stride {
            wish,
            left: 1.0,
            walls: Planes::default(),
            retreat: Vec3::ZERO,
            rolling: None,
            since_ground: Vec3::ZERO,
            settled: false,
        };
        for _ in 0..8 {
            let Some(ground) = self.body.ground else { return };
            let level = self.along_walls(&stride.walls, &ground, stride.wish) * stride.left;
            let way = match stride.rolling {
                // A step's rise costs no speed.
                Some(normal) => level - up * (level.dot(normal) / normal.dot(up)),
                None => tilt(level, ground.normal, up),
            };
            // Laying it onto a slope keeps its length, so that need not wait for the result.
            let length = if stride.rolling.is_some() { way.length() } else { level.length() };
            if length < 1e-7 {
                break;
            }
            let direction = way * (1.0 / length);
            if stride.rolling.is_none() && self.travels_in_patch(way, direction) {
                stride.settled = false;
                break;
            }
            let hit = self.cast_inlined(direction, length);
            let distance = hit.map_or(length, |hit| max(hit.distance, 0.0));
            let moved = if hit.is_some() { direction * distance } else { way };
            self.travel(moved);
            stride.since_ground += moved;
            stride.settled &= distance == 0.0;
            if stride.rolling.is_some() {
                self.outcome.step_rise += moved.dot(up);
            }
            let Some(hit) = hit else { break };
            stride.left *= 1.0 - distance / length;
            if distance > self.shape.margin {
                stride.walls.clear();
            }
            self.pass(&mut stride, &hit.after(moved), level * (1.0 - distance / length), velocity);
        }
        if !stride.walls.normals().is_empty()
            && let Some(ground) = self.body.ground
        {
            // Behind a wall that moves away, the body keeps up with it. In a corner, the other wall may not allow that.
            let retreat = if stride.walls.normals().len() == 1 { stride.retreat } else { Vec3::ZERO };
            self.body.velocity =
                retreat + self.along_walls(&stride.walls, &ground, self.body.velocity - retreat);
            self.body.shove = self.along_walls(&stride.walls, &ground, self.body.shove);
        }
        if !stride.settled {
            self.snap(flatten(stride.since_ground, up));
        }
    }

    /// Deals with what is in the way: walks onto it, steps over it, or takes it as a wall.
    #[inline(never)]
    fn pass(&mut self, stride: &mut Stride, hit: &Blocked, unspent: Vec3, velocity: Vec3) {
        let Some(old) = self.body.ground else { return };
        let heading = unit(unspent).unwrap_or_default();
        let slope = self.is_walkable(hit.normal) && (!hit.is_edge() || self.is_step(&old, hit));
        if let Some(new) = self.ground_of(hit).filter(|_| slope) {
            // Meeting the slope that the body already follows means that its normal is a little off.
            let followed = stride.rolling.unwrap_or(old.normal);
            let again = tilt(heading, followed, self.body.up).dot(hit.normal) > -1e-3;
            stride.rolling = if again {
                Some(followed - heading * 0.02)
            } else {
                (hit.normal != new.normal).then_some(hit.normal)
            };
            stride.since_ground = Vec3::ZERO;
            // Where two slopes meet, the round bottom touches the new one above the old, but that is no step.
            return if hit.is_edge() { self.step_onto(&old, new, hit.point) } else { self.stand_on(new) };
        }
        let wall = match self.step_up(hit, stride.wish, unspent) {
            Attempt::Climbed { spent, settled } => {
                stride.left *= 1.0 - spent;
                (stride.rolling, stride.since_ground, stride.settled) = (None, Vec3::ZERO, settled);
                return;
            }
            // What stopped the step may be a wall beside it. Sliding along that may still get up.
            Attempt::Stopped(beyond)
                if !stride.walls.has(beyond.normal) && !self.is_walkable(beyond.normal) =>
            {
                beyond
            }
            _ => *hit,
        };
        let theirs = self.note_touch(&wall, velocity) - self.body.carried;
        let away = level_unit(wall.normal, self.body.up).unwrap_or_default();
        stride.retreat = away * min(theirs.dot(away), 0.0);
        self.meet(&mut stride.walls, wall.normal, tilt(heading, old.normal, self.body.up), 0.0);
    }

    /// Changes the ground, and notes a step if the new plane is higher at `point`.
    pub(super) fn step_onto(&mut self, old: &Ground, new: Ground, point: Vec3) {
        let height = old.height_of(point, self.body.up);
        if height > self.shape.skin {
            self.outcome.step_height += height;
        }
        self.stand_on(new);
    }

    /// Clips a level vector so that, laid onto the ground, it enters no wall. A steep slope or an overhang
    /// acts as the upright wall through its crease with the ground.
    #[cfg_attr(target_pointer_width = "64", inline(always))]
    pub(super) fn along_walls(&self, walls: &Planes, ground: &Ground, level: Vec3) -> Vec3 {
        if walls.normals().is_empty() || is_zero(level) {
            level
        } else {
            self.clip_to_walls(walls, ground, level)
        }
    }

    #[inline(never)]
    fn clip_to_walls(&self, walls: &Planes, ground: &Ground, level: Vec3) -> Vec3 {
        let up = self.body.up;
        let flatness = max(ground.normal.dot(up), 1e-3);
        // Most walls are upright already.
        let upright = |wall: Vec3| match wall.dot(up) {
            0.0 => Some(wall),
            lean => unit(wall - ground.normal * (lean / flatness)),
        };
        flatten(walls.map(upright).clip(level), up)
    }
}
