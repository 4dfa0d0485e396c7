//! From a course to a limited turn and a damped speed.

use glam::Vec3;

use super::course::Course;
use super::manners::Manners;
use super::other::others;
use super::plan::Plan;
use super::state::Agent;
use super::surroundings::Surroundings;
use super::swivel::mean_rate;
use super::tuning::{AgentTuning, TravelTuning};
use crate::input::Tick;
use crate::math::{damp, flatten, max, min, signed_angle, tame, unit};

/// Within this many metres of its end, a course is walked straight, whichever way the body faces.
const HOMING: f32 = 0.15;
/// Under this many m/s, a body that need not turn to do so can set off any way.
const SETTING_OFF: f32 = 0.3;
/// The metres by which a turn may swing into a neighbour, whose fence then holds the body off.
const BRUSH: f32 = 0.05;
/// With under this many radians left to turn, the turn does not limit the speed.
const STRAIGHT: f32 = 1e-3;
/// The hardest that it ever brakes, as a multiple of `travel.deceleration`.
const HARDEST_BRAKING: f32 = 3.0;
/// Damping never reaches zero, so one that wants to stand stops dead under this many m/s.
const STOPPED: f32 = 0.02;

impl Agent {
    pub(super) fn steer(
        &mut self,
        tuning: &AgentTuning,
        course: Option<Course>,
        around: &Surroundings<'_>,
        plan: &mut Plan,
        tick: Tick,
    ) {
        let (travel, body, seconds) = (&tuning.travel, plan.body, tick.seconds());
        let before = self.speed;
        let near = around.neighbours.filter(|near| near.iter().next().is_some());
        let has_course = course.is_some();
        let mut course = course.unwrap_or(Course::braking(before));
        let is_homing =
            |course: &Course| course.is_last && course.way.length() < max(HOMING, 2.0 * before * seconds);
        let mut desired = unit(course.way).unwrap_or_default() * course.speed;
        match near.filter(|_| tuning.avoid.enabled && has_course) {
            Some(near) => {
                let avoiding = self.steer_among_others(tuning, &mut course, near, plan, tick);
                desired = if is_homing(&course) { desired } else { avoiding };
            }
            None => {
                self.veer = 0.0;
                self.manners = Manners::default();
            }
        }
        plan.homing = is_homing(&course).then_some(course.way);
        plan.target = body.position + course.way;
        plan.desired_velocity = desired;

        let face = around.face.and_then(|point| tame(flatten(point - body.position, body.up), 1e9));
        let mut wanted = desired.length();
        if wanted > min(travel.min_turn_speed, 0.5 * travel.speed) && plan.homing.is_none() {
            let is_free = face.is_some() && before < SETTING_OFF;
            let old = unit(desired).filter(|_| is_free).unwrap_or(plan.heading);
            plan.heading = self.swivel.turn(travel, old, desired, body.up, seconds);
            // The body goes along its heading, so what is left of the turn must fit in the room that it has.
            let angle: f32 =
                [old, plan.heading].iter().map(|way| 0.5 * signed_angle(*way, desired, body.up).abs()).sum();
            let mut swing = min(0.5 * course.way.length(), 0.1 + 0.4 / max(angle * angle, 0.01));
            let ahead =
                near.and_then(|near| others(&body, near).find(|other| other.is_along(plan.heading * swing)));
            if let Some(other) = ahead {
                swing = min(swing, max(other.gap(), 0.0) + BRUSH);
            }
            if angle >= STRAIGHT {
                let room = plan.borders.room(Vec3::ZERO, plan.heading, swing);
                wanted = min(wanted, mean_rate(travel, angle) * room / angle);
            }
        } else {
            plan.heading = self.swivel.turn(travel, plan.heading, Vec3::ZERO, body.up, seconds);
        }
        self.turn(travel, face, plan);

        let hardest = before - HARDEST_BRAKING * travel.deceleration * seconds;
        let eased =
            min(damp(before, wanted, travel.half_life, seconds), before + travel.acceleration * seconds);
        self.speed = if self.helpless { 0.0 } else { max(max(min(eased, course.limit), hardest), 0.0) };
        if wanted == 0.0 && self.speed < STOPPED {
            self.speed = 0.0;
        }
        // The mean over the tick keeps distances alike at any rate.
        plan.speed = if self.helpless { 0.0 } else { 0.5 * (before + self.speed) };
    }

    /// Turns the body along `face` if there is one, and otherwise with its heading.
    fn turn(&mut self, travel: &TravelTuning, face: Option<Vec3>, plan: &mut Plan) {
        let body = &plan.body;
        if face.is_none() && self.heading.is_none() {
            plan.facing = plan.heading;
            self.face_swivel = self.swivel;
            return;
        }
        let is_at_rest = self.speed == 0.0;
        if !self.helpless && (face.is_some() || !is_at_rest) {
            plan.facing = self.face_swivel.turn(
                travel,
                body.facing,
                face.unwrap_or(plan.heading),
                body.up,
                plan.seconds,
            );
        }
        // Once there is nothing to face, the heading is kept only until the body has come round to it.
        let has_come_round = is_at_rest || plan.facing.distance_squared(plan.heading) < 1e-6;
        self.heading = (face.is_some() || !has_come_round).then_some(plan.heading);
    }
}
