//! Finding a ledge that the body fits on. Hanging and mantling both start here.

use glam::Vec3;

use super::context::Context;
use crate::math::{level_unit, max, unit, vector};
use crate::settings::table;
use crate::world::{ColliderId, Tags};

table! {
    /// Grabbing a ledge from the air, hanging from it and pulling up. Climbing and swimming end in the same
    /// mantle, even when this is switched off.
    pub struct LedgeTuning in "ledge" {
        /// Whether the character grabs ledges from the air.
        enabled: bool = true;
        /// Whether every ledge will do, and not only those tagged `ledge`.
        any_surface: bool = false;
        /// How far ahead of the body a ledge is found.
        reach: f32 = 0.25, "m", 0.0, 100.0;
        /// The highest ledge that the hands reach, over the feet, as a share of the body's height.
        grab_height: f32 = 1.2, "", 0.0, 10.0;
        /// A ledge up to this share of the body's height is mantled at once. The character hangs this far
        /// below a higher one.
        hang_height: f32 = 0.8, "", 0.0, 10.0;
        /// How long a hang lasts before the stick pulls up. The jump button does so at once.
        hang_time: f32 = 0.2, "s", 0.0, 600.0;
        /// The speed along a ledge while hanging.
        shimmy_speed: f32 = 1.5, "m/s", 0.0, 1000.0;
        /// The time that a mantle takes.
        mantle_time: f32 = 0.5, "s", 0.01, 60.0;
        /// How long after letting go of a ledge or a climb nothing is grabbed.
        regrab_time: f32 = 0.3, "s", 0.0, 60.0;
    }
}

/// A top that the standing body can reach by going up and then forward.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Ledge {
    /// The level unit normal of the wall below it.
    pub normal: Vec3,
    /// The metres between the body and that wall.
    pub gap: f32,
    /// The height of the edge over the feet, in metres.
    pub height: f32,
    /// The metres to go up before going forward. That way is clear.
    pub rise: f32,
    /// The metres to go then, against `normal`, to stand on top. That way is clear too.
    pub forward: f32,
    /// What the top belongs to, for [`Motion::holding`](crate::motor::Motion::holding).
    pub collider: ColliderId,
}

impl Context<'_> {
    /// The ledge along the level part of `direction`, within `ledge.reach` and `ledge.grab_height`, that has room on
    /// top for the standing body. Unless `any_surface` is set, it must be tagged `ledge`.
    pub fn find_ledge(&mut self, direction: impl Into<[f32; 3]>, any_surface: bool) -> Option<Ledge> {
        self.ledge_toward(level_unit(vector(direction), self.up())?, Vec3::ZERO, any_surface)
    }

    /// Keeps a character that has just left a hold from taking it again at once.
    pub(super) fn let_go(&mut self) {
        self.memory.grab_wait.start(self.profile.tuning().ledge.regrab_time);
    }

    pub(super) fn hang_height(&self) -> f32 {
        self.tuning().ledge.hang_height * self.profile.shape.height
    }

    /// The ledge that an airborne character pushes toward, if it may grab one.
    #[inline]
    pub(super) fn ledge_from_air(&mut self) -> Option<Ledge> {
        let tuning = &self.profile.tuning().ledge;
        if !(tuning.enabled
            && self.may_find(Tags::LEDGE, tuning.any_surface)
            && self.memory.grab_wait.is_ready())
        {
            return None;
        }
        let lowest = max(self.profile.shape.step_height, 0.3 * self.profile.shape.radius);
        self.ledge_toward(unit(self.stick())?, Vec3::ZERO, tuning.any_surface)
            .filter(|ledge| ledge.height > lowest)
    }

    /// Looks along the level unit vector `toward`, from `aside` of where the body is.
    pub(super) fn ledge_toward(&mut self, toward: Vec3, aside: Vec3, any_surface: bool) -> Option<Ledge> {
        let height = core::mem::replace(&mut self.motor.body.height, self.profile.shape.height);
        let ledge = self.find_standing(toward, aside, any_surface);
        self.motor.body.height = height;
        ledge
    }

    fn find_standing(&self, toward: Vec3, aside: Vec3, any_surface: bool) -> Option<Ledge> {
        let (tuning, shape, up, motor) = (&self.tuning().ledge, &self.profile.shape, self.up(), &self.motor);
        let place = self.body().place.moved(aside);
        let wall = motor
            .cast(place, toward, tuning.reach + shape.skin)
            .filter(|wall| !motor.is_walkable(wall.normal))?;
        let normal = level_unit(wall.normal, up).filter(|normal| toward.dot(*normal) < -0.5)?;
        let (to_wall, highest) = (-wall.point.dot(normal), tuning.grab_height * shape.height);

        // The top of a leaning wall is set back, by more the higher it is.
        let lean = if motor.is_walkable(wall.face) {
            0.0
        } else {
            max(wall.face.dot(up), 0.0) / max(wall.face.dot(normal), 0.5)
        };
        let inset = to_wall + 0.125 * shape.radius + lean * max(highest - wall.point.dot(up), 0.0);
        let top = motor.ray(aside + up * highest - normal * inset, -up, highest)?;
        let tagged = any_surface || (wall.surface.tags | top.surface.tags).contains(Tags::LEDGE);
        let height = highest - top.distance;
        if !(tagged && motor.is_walkable(top.face_normal)) || height < wall.point.dot(up) - shape.height {
            return None;
        }

        let forward = to_wall + 0.5 * shape.radius + lean * max(height - wall.point.dot(up), 0.0);
        let level = top.face_normal.dot(up);
        let slope = max(top.face_normal.dot(normal), 0.0) * max(forward - inset, 0.0) / level;
        let rise = height + slope + shape.radius * (1.0 / level - 1.0) + 0.5 * shape.skin;
        let clear = motor.cast(place, up, rise).is_none()
            && motor.cast(place.moved(up * rise), -normal, forward).is_none();
        let gap = max(wall.distance, 0.0) * -toward.dot(normal);
        clear.then_some(Ledge { normal, gap, height, rise, forward, collider: top.surface.collider })
    }
}
