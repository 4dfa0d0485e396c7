//! The end of a route: where to stop, how to keep up with an end that moves, and what stopping there means.

use glam::Vec3;

use super::blocking::OCCUPANT_GAP;
use super::context::Context;
use super::course::Course;
use super::right_of_way::Need;
use super::state::{Agent, Status};
use super::surroundings::Passage;
use crate::input::Stopwatch;
use crate::math::{flatten, max, min, sqrt, unit};
use crate::steering::Repeat;

/// Metres. Far from the origin, a position is hardly finer than this.
const EXACT: f32 = 0.0015;
/// Seconds within tolerance after which an agent settles for where it is.
const SETTLING: f32 = 0.5;
/// A body that goes at under this share of `travel.speed` is held by something.
const HELD_SHARE: f32 = 0.05;
/// The share of its distance from a moving goal that an agent makes up in a second.
const CLOSING: f32 = 2.0;
/// The seconds by which it keeps further back from a quarry that moves, since it takes that long to notice a stop.
const FOLLOWING_TIME: f32 = 0.15;
/// The metres by which a goal must draw away before an agent at rest sets off after it.
const SLACK: f32 = 0.01;
/// The metres by which it must draw away for the agent to arrive a second time.
const NEW_JOURNEY: f32 = 0.25;
/// The radii from a goal that it cannot have within which an agent no longer presses on.
const CLOSE_ENOUGH: f32 = 8.0;
/// The seconds in all for which one that has arrived struggles back to its goal, or one that has found it taken tries to
/// get nearer. Those whose goals lie the wrong way round in a dead end would otherwise turn each other out for ever.
const STRUGGLE_TIME: f32 = 45.0;

/// Where a route's end leaves an agent.
#[derive(Clone, Copy, Debug, Default)]
pub(super) struct Stop {
    /// The metres before the end at which to stop.
    pub(super) short: f32,
    /// The id of the body that is on the end.
    pub(super) occupant: Option<u32>,
    /// Whether that body keeps the agent further off than it would stop by itself.
    pub(super) is_taken: bool,
}

impl Agent {
    /// Catches up with a route that has been mended, and sets off if its end has drawn away.
    pub(super) fn apply_mended_route(&mut self, cx: &Context<'_>) {
        if !core::mem::take(&mut self.mended) {
            return;
        }
        let Context { body, route, vehicle, .. } = *cx;
        self.progress.measure(&route.path, &vehicle);
        let left = self.progress.distance_left(&route.path, &vehicle, body.position);
        // All that has changed since the last tick, but for the body's own travel, is the mending's doing.
        let travelled = flatten(body.velocity, body.up).length() * cx.tick.seconds();
        self.headway.lengthen(self.distance_left.map_or(0.0, |before| left - before + travelled));
        if !(self.has_arrived || matches!(self.task, Status::Arrived | Status::Unreachable)) {
            return;
        }
        let to_stop = left - self.stop_for(cx).short;
        self.has_arrived &= to_stop < NEW_JOURNEY || self.manners.is_queueing();
        if matches!(self.task, Status::Arrived | Status::Unreachable) && to_stop > SLACK {
            self.task = Status::Moving;
        }
    }

    /// How far short of the route's end to stop, for `route.stop_distance` or for a body that stands there.
    pub(super) fn stop_for(&self, cx: &Context<'_>) -> Stop {
        let Context { tuning, body, route, .. } = *cx;
        let Some(&end) = route.path.points.last().filter(|_| route.path.repeat == Repeat::Once) else {
            return Stop::default();
        };
        // What a route lacks of its goal counts toward the distance to keep.
        let lack = match self.goal {
            Some(goal) if route.partial => flatten(goal - end, body.up).length(),
            _ => 0.0,
        };
        let following = FOLLOWING_TIME * self.quarry.velocity.length();
        let own = if tuning.route.stop_distance > 0.0 { following } else { 0.0 };
        let short = max(tuning.route.stop_distance + own - lack, 0.0);
        let Some(occupant) = self.occupant(end, cx) else { return Stop { short, ..Stop::default() } };
        // Walking straight at the end, this is where the two would be `OCCUPANT_GAP` apart.
        let to_end = cx.way_to(end);
        let beyond = occupant.way - to_end;
        let ahead = unit(to_end).map_or(0.0, |toward| beyond.dot(toward));
        let width = occupant.width + OCCUPANT_GAP + following;
        let touching = sqrt(width * width - (beyond.length_squared() - ahead * ahead)) - ahead;
        Stop {
            short: max(short, touching),
            occupant: Some(occupant.member.id),
            is_taken: touching > short + OCCUPANT_GAP + tuning.route.tolerance,
        }
    }

    /// Decides how hard it presses on others for the end of its `course`.
    pub(super) fn set_priority(&mut self, course: &mut Course, stop: Stop, cx: &Context<'_>) {
        let is_chasing = self.quarry.is_moving();
        let is_taken = stop.is_taken || course.passage == Passage::Short;
        self.found_taken |= is_taken;
        let is_close = course.distance_left < CLOSE_ENOUGH * cx.body.radius;
        let is_waiting = self.found_taken && !is_chasing;
        if self.has_arrived || (is_waiting && is_close) {
            self.displaced.advance(cx.tick);
        } else if !is_waiting {
            self.displaced = Stopwatch::default();
        }
        let is_resigned = self.displaced.has_run(STRUGGLE_TIME, cx.tick);
        if !self.manners.disturbing.is_ready() {
            course.passage = Passage::Through;
        }
        // Nobody is turned out for a goal that is taken, or that will not be kept.
        if course.passage == Passage::Through && (is_taken || is_resigned) {
            course.passage = Passage::Plain;
        }
        if is_chasing || is_resigned || self.found_taken || cx.route.partial {
            course.need = Need::Following;
        } else if self.has_arrived && course.passage != Passage::Through {
            course.need = Need::Returning;
        }
        course.is_resigned = is_resigned;
        course.has_had_enough = is_resigned && is_taken && is_close;
        course.is_content = is_resigned || (is_taken && is_close && !is_chasing);
    }

    /// The quarry's own speed along the route's last leg, and more or less to make up the `gap`.
    pub(super) fn chasing_speed(&self, gap: f32, cx: &Context<'_>) -> f32 {
        let last_leg = match cx.route.path.points.get(self.progress.passed() as usize..) {
            Some([.., before, end]) => *end - *before,
            Some([end]) => *end - cx.body.position,
            _ => Vec3::ZERO,
        };
        let along = unit(flatten(last_leg, cx.body.up)).map_or(0.0, |leg| leg.dot(self.quarry.velocity));
        let closing = min(CLOSING * gap, cx.vehicle.approach_speed(0.0, gap, cx.tick));
        max(max(along, 0.0) + closing, 0.0)
    }

    pub(super) fn has_come_to_rest(&self, to_stop: f32, cx: &Context<'_>) -> bool {
        let Context { tuning, body, tick, .. } = *cx;
        if self.manners.is_giving_way() || self.quarry.is_moving() {
            return false;
        }
        let is_held = body.velocity.length() < HELD_SHARE * tuning.travel.speed;
        let is_slow = self.speed <= 0.5 + 4.0 * tuning.travel.deceleration * tick.seconds();
        (to_stop <= EXACT && is_slow)
            || (to_stop <= tuning.route.tolerance && is_held && self.headway.stalled.has_run(SETTLING, tick))
    }

    /// Comes to rest at `end`, which is the start of a link if there is a `landing`, and sets the status that says why.
    pub(super) fn finish(&mut self, cx: &Context<'_>, end: Vec3, landing: Option<Vec3>, stop: Stop) {
        let Context { tuning, body, route, .. } = *cx;
        self.speed = 0.0;
        self.lost = false;
        if let Some(landing) = landing {
            self.link = Some([end, landing]);
            self.progress.skip_to(&route.path, landing);
            return;
        }
        let storey = 2.0 * body.radius + body.height + tuning.route.stop_distance;
        let near_enough = tuning.route.stop_distance + tuning.route.tolerance;
        let is_near_enough = self.goal.is_some_and(|goal| cx.way_to(goal).length() <= near_enough);
        self.task = match route.passage {
            // Over or under the goal is not at it.
            _ if self.goal.is_some() && (end - body.position).dot(body.up).abs() > storey => Status::Pending,
            Passage::Short if is_near_enough => Status::Arrived,
            Passage::Short => Status::Blocked,
            _ if route.partial => Status::Unreachable,
            _ if stop.is_taken => Status::Blocked,
            _ => Status::Arrived,
        };
    }
}
