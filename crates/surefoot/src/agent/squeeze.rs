//! Getting past a place where the level and the mesh's borders together leave no way.
//!
//! A body takes an aslant ridge or a stair's corner by sliding a little way along it. If a border forbids that, the
//! agent would run on the spot for ever.

use glam::Vec3;

use super::borders::Borders;
use super::course::Course;
use super::other::others;
use super::plan::Plan;
use super::state::Agent;
use crate::input::Tick;
use crate::math::{min, rotate_level};
use crate::steering::Neighbours;

/// The seconds without headway after which it may be caught.
const CAUGHT_TIME: f32 = 0.2;
/// It is caught if it means to go at over this many m/s, and the body makes under this share of that.
const LEAST_SPEED: f32 = 0.3;
const MADE_GOOD: f32 = 0.25;
/// With a neighbour within this many metres, it is that one who holds it.
const NEIGHBOUR_GAP: f32 = 0.3;
/// The radii by which it may leave the mesh. Even past a walkway's very edge, the body still has its footing there.
const MOST_OFF_MESH: f32 = 0.6;
/// The seconds for which it tries each way: straight on, and to either side by these radians at this many m/s.
const TRY_TIME: f32 = 0.9;
const SIDESTEP: f32 = 1.0;
const SIDESTEP_SPEED: f32 = 1.0;

impl Agent {
    /// Takes the borders out of `plan` while the body is caught on something, and says whether it is off the mesh
    /// for that reason.
    pub(super) fn squeeze(&mut self, near: Option<&Neighbours<'_>>, plan: &mut Plan, tick: Tick) -> bool {
        let body = &plan.body;
        let is_stalled = self.is_travelling()
            && !self.manners.is_giving_way()
            && self.headway.stalled.has_run(CAUGHT_TIME, tick);
        let is_caught = is_stalled
            && body.grounded
            && self.speed > LEAST_SPEED
            && body.velocity.dot(plan.heading) < MADE_GOOD * self.speed * min(body.speed_scale, 1.0)
            && !near.is_some_and(|near| others(body, near).any(|other| other.gap() < NEIGHBOUR_GAP));
        let stray = plan.borders.stray.map(|way| way.length());
        self.squeezing = match stray {
            None => is_caught || (self.squeezing && is_stalled),
            // No way back at all means that the mesh is far off.
            Some(metres) => self.squeezing && metres > 0.0 && metres < 2.0 * MOST_OFF_MESH * body.radius,
        };
        if self.squeezing
            && is_stalled
            && self.sidestep() == 0.0
            && stray.unwrap_or(0.0) < MOST_OFF_MESH * body.radius
        {
            plan.borders = Borders::default();
        }
        self.squeezing
    }

    /// The radians to the left of its course at which it tries, if going straight on has not got it past.
    fn sidestep(&self) -> f32 {
        let tries = (self.headway.stalled.seconds() / TRY_TIME) as usize;
        if self.squeezing { [0.0, SIDESTEP, 0.0, -SIDESTEP][tries % 4] } else { 0.0 }
    }

    /// `course`, or a slow try to one side of it. The borders hold for that.
    pub(super) fn try_aside(&self, course: Course, up: Vec3) -> Course {
        match self.sidestep() {
            0.0 => course,
            radians => Course {
                way: rotate_level(course.way, up, radians),
                speed: min(course.speed, SIDESTEP_SPEED),
                is_last: false,
                ..course
            },
        }
    }
}
