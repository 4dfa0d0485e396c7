//! Ledges: their settings, and what the moves ask of the search for one.

use glam::Vec3;

use super::context::Context;
use super::ledge_search::LedgeSearch;
use crate::intent::Fence;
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
        /// The share of the level speed that a mantle began with which is handed back on top. At zero, the
        /// character sets off afresh.
        keep_speed: f32 = 0.0, "", 0.0, 100.0;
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
    /// The metres between the body and that wall. If it is negative, the ledge overhangs the body, which must first go
    /// that far along `normal`.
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
        let search = self.ledge_search(level_unit(vector(direction), self.up())?);
        LedgeSearch { any_surface, ..search }.find(&self.motor)
    }

    /// Keeps a character that has just left a hold from taking it again at once.
    pub(super) fn let_go(&mut self) {
        self.memory.grab_wait.start(self.profile.tuning().ledge.regrab_time);
    }

    pub(super) fn hang_height(&self) -> f32 {
        self.tuning().ledge.hang_height * self.profile.shape.height
    }

    /// Whether a character in the air may grab a ledge.
    #[inline]
    pub(super) fn may_grab_ledge(&self) -> bool {
        let tuning = &self.tuning().ledge;
        tuning.enabled && self.may_find(Tags::LEDGE, tuning.any_surface) && self.memory.grab_wait.is_ready()
    }

    /// The ledge that an airborne character pushes toward.
    pub(super) fn ledge_from_air(&self) -> Option<Ledge> {
        let tuning = &self.tuning().ledge;
        let toward = unit(self.stick())?;
        // At speed, one tick could take the body from out of reach to against the wall, or under a thin ledge.
        let reach = max(tuning.reach, self.stride_along(toward));
        let lowest = max(self.profile.shape.step_height, 0.3 * self.profile.shape.radius);
        let search = LedgeSearch { reach, any_surface: tuning.any_surface, ..self.ledge_search(toward) };
        search.find(&self.motor).filter(|ledge| ledge.height > lowest)
    }

    /// Whether another body stands within `distance` along the level unit vector `direction`. Probes see only the level,
    /// so this asks the fences, each of which has about half of the gap to its body.
    pub(super) fn is_taken(&self, direction: Vec3, distance: f32) -> bool {
        let blocks = |fence: &Fence| -direction.dot(fence.normal()) * distance > 2.0 * fence.gap();
        self.intent.fences.as_slice().iter().any(blocks)
    }

    /// The metres that this tick would take the body along the level unit vector `direction`.
    pub(super) fn stride_along(&self, direction: Vec3) -> f32 {
        self.body().velocity.dot(direction) * self.seconds()
    }

    /// A search for any ledge within the hands' reach, along the level unit vector `toward`.
    pub(super) fn ledge_search(&self, toward: Vec3) -> LedgeSearch {
        let tuning = &self.tuning().ledge;
        LedgeSearch::new(toward, tuning.reach, tuning.grab_height * self.profile.shape.height)
    }
}
