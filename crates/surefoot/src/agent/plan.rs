//! One tick's plan: the desired velocity, a limited turn and a damped speed.

use glam::Vec3;

use super::borders::Borders;
use super::course::{Course, Scout};
use super::state::{Agent, Status};
use super::surroundings::{NavMesh, Surroundings};
use super::tuning::{AgentProfile, AgentTuning};
use crate::debug::{Role, Sink};
use crate::flags::flags;
use crate::input::{Stopwatch, Tick};
use crate::intent::{Feedback, Fences};
use crate::math::{Turning, clamp, damp, max, min, rotate_level, signed_angle, unit};
use crate::steering::{Avoidance, Neighbours, Vehicle, Wish};

/// Within this many metres of its end, a course is walked straight, whichever way the body faces.
const HOMING: f32 = 0.15;

flags! {
    /// The classic mistakes in setting up an agent.
    pub struct Mistakes {
        /// Something other than the motor moved the body between two steps. Give every source of motion to
        /// the intent, or call `Agent::teleported`.
        SECOND_WRITER = 0, "second_writer";
        /// The clips play in place, so the agent moves the body at its tuned speed instead.
        NO_TRAVEL = 1, "no_travel";
        /// The tuned speed is more than the clips give at their fastest play rate.
        SPEED_MISMATCH = 2, "speed_mismatch";
        /// The body is off the navmesh. It walks back if the mesh is near.
        OFF_MESH = 3, "off_mesh";
        /// The navmesh was baked for a smaller body, or for one twice as wide.
        WRONG_MESH = 4, "wrong_mesh";
        /// The feedback was not finite, and the agent stood still.
        BAD_FEEDBACK = 5, "bad_feedback";
    }
}

/// What an agent wants in one tick. Play the animation as it says, then pass it to [`Agent::drive`].
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Plan {
    /// What the agent is doing.
    pub status: Status,
    /// Whether it arrived in this tick. That happens once for each journey.
    pub arrived: bool,
    /// The point that it heads for, or its own place.
    pub target: Vec3,
    /// The velocity that it would have if it could turn and speed up at once, in m/s.
    pub desired_velocity: Vec3,
    /// The level unit vector to face after this tick's turn.
    pub facing: Vec3,
    /// The damped speed, in m/s.
    pub speed: f32,
    /// That speed for a blend tree, from 0 for idle to 1 for the fastest gait.
    pub blend: f32,
    /// The rate at which to play that blend.
    pub play_rate: f32,
    /// What looks wrong.
    pub mistakes: Mistakes,
    pub(super) body: Feedback,
    pub(super) seconds: f32,
    /// The way to a stop that is close.
    pub(super) homing: Option<Vec3>,
    pub(super) borders: Borders,
    pub(super) fences: Fences,
}

impl Plan {
    /// The blend and the play rate in one, for [`GaitPhase::advance`](crate::root_motion::GaitPhase::advance).
    /// With a `gait.min_rate` other than 0.8, give it to
    /// [`advance_within`](crate::root_motion::GaitPhase::advance_within) along with the tuning's rates.
    pub fn speed_share(&self) -> f32 {
        self.blend * self.play_rate
    }

    /// Draws the desired velocity, the target, the agent's place on the navmesh beside the body's, and the borders
    /// that it heeds.
    pub fn draw(&self, sink: &mut dyn Sink) {
        let (feet, place) = (self.body.position, self.body.position + self.borders.stray.unwrap_or_default());
        sink.line(feet, feet + self.desired_velocity * 0.25, Role::Desire);
        sink.sphere(self.target, 0.05, Role::Desire);
        sink.line(feet, place, Role::Mesh);
        sink.sphere(place, 0.1, Role::Mesh);
        for [from, to] in self.borders.edges.iter().map(crate::steering::Edge::ends) {
            sink.line(feet + from, feet + to, Role::Mesh);
        }
        sink.label(feet, format_args!("{} at {:.1} m/s", self.status, self.speed), Role::Desire);
    }
}

impl Agent {
    /// Plans one tick from where the body really is.
    pub fn plan(
        &mut self,
        profile: &AgentProfile,
        body: &Feedback,
        around: &Surroundings<'_>,
        tick: Tick,
    ) -> Plan {
        let (tuning, before, sound) = (&profile.tuning, self.task, body.is_sound());
        let body = if sound { *body } else { Feedback::at(Vec3::ZERO) };
        let mut plan = Plan {
            status: before,
            arrived: false,
            target: body.position,
            desired_velocity: Vec3::ZERO,
            facing: body.facing,
            speed: 0.0,
            blend: 0.0,
            play_rate: 1.0,
            mistakes: if sound { Mistakes::NONE } else { Mistakes::BAD_FEEDBACK },
            body,
            seconds: tick.seconds(),
            homing: None,
            borders: Borders::default(),
            fences: around.neighbours.map_or(Fences::NONE, |near| near.fences(tick)),
        };
        if sound && tick.seconds() > 0.0 {
            plan.mistakes |= self.observe(tuning, &body, around, tick);
            let course = self.navigate(tuning, around, &mut plan, tick);
            self.steer(tuning, course, around.neighbours, &mut plan, tick);
        }
        self.estimate.pace(tuning, &mut plan);
        (plan.status, plan.arrived) =
            (self.status(), self.task == Status::Arrived && before != Status::Arrived);
        plan
    }

    /// Catches up with what has happened to the body.
    fn observe(
        &mut self,
        tuning: &AgentTuning,
        body: &Feedback,
        around: &Surroundings<'_>,
        tick: Tick,
    ) -> Mistakes {
        self.patience.advance(tick);
        let moved = self
            .seen
            .replace(body.position)
            .zip(body.start)
            .is_some_and(|(seen, start)| seen.distance(start) > 0.01);
        // A launch that was under way when control came back still has to land.
        self.helpless =
            !body.in_control || (self.helpless && !body.grounded && body.velocity.dot(body.up).abs() > 0.5);
        if self.status() == Status::Suspended {
            self.interrupted = true;
        } else if core::mem::take(&mut self.interrupted) {
            self.speed = min(self.speed, max(body.velocity.dot(body.facing), 0.0));
            self.progress.reanchor();
            let end = self.progress.target(&around.route.path).unwrap_or(body.position);
            let is_there = crate::math::flatten(end - body.position, body.up).length()
                <= tuning.route.tolerance + tuning.route.stop_distance;
            self.task = match self.task {
                Status::Arrived if is_there => Status::Arrived,
                _ if self.goal.is_some() => Status::Pending,
                Status::Arrived | Status::Stuck => Status::Moving,
                other => other,
            };
        }
        if !self.is_travelling() {
            (self.milestone, self.since) = (body.position, Stopwatch::default());
        }
        let misfit = around.mesh.and_then(NavMesh::baked_for).is_some_and(|fit| {
            body.radius > 0.0
                && (fit.radius < 0.95 * body.radius
                    || fit.radius > 2.0 * body.radius
                    || fit.height < 0.95 * body.height)
        });
        [(moved, Mistakes::SECOND_WRITER), (misfit, Mistakes::WRONG_MESH)]
            .iter()
            .filter(|found| found.0)
            .fold(Mistakes::NONE, |all, found| all | found.1)
    }

    /// Looks at the mesh, and finds the course along the route or back to the mesh.
    fn navigate(
        &mut self,
        tuning: &AgentTuning,
        around: &Surroundings<'_>,
        plan: &mut Plan,
        tick: Tick,
    ) -> Option<Course> {
        let (body, route) = (&plan.body, &around.route);
        let vehicle = Vehicle::new(self.estimate.top_speed(tuning))
            .powered(1.0, tuning.travel.deceleration)
            .turning(tuning.travel.turn_degrees.to_radians())
            .walking(body.up);
        // A launch or a link may leave the mesh, and so may a route's last leg.
        let is_free = |agent: &Self| {
            let is_leaving = route.ends_off_mesh
                && (agent.progress.passed() as usize).saturating_add(1) >= route.path.points.len();
            is_leaving || agent.link.is_some() || (agent.helpless && !body.grounded)
        };
        let mesh = around.mesh.filter(|_| !is_free(self));
        if let Some(mesh) = mesh {
            let reach = 1.0 + 2.0 * tuning.route.clearance + 2.0 * body.velocity.length() * tick.seconds();
            plan.borders = Borders::survey(mesh, body, reach);
        }
        if plan.borders.stray.is_some() {
            plan.mistakes |= Mistakes::OFF_MESH;
        }
        if !self.is_travelling() {
            return None;
        }
        let borders = mesh.map(|_| &plan.borders);
        let course = self.find_course(&Scout { tuning, body, route, borders, vehicle, tick })?;
        if is_free(self) {
            plan.borders = Borders::default();
        }
        // Off the mesh, it edges back while it goes on, or goes straight back if the route leads away.
        let Some(back) = plan.borders.stray.and_then(unit) else { return Some(course) };
        let onward = unit(course.way).filter(|onward| onward.dot(back) > 0.0).unwrap_or_default();
        Some(Course { way: (back + onward) * 0.5, is_last: false, speed: min(course.speed, 2.0), ..course })
    }

    /// Where bodies jam, as on a narrow bridge, each veers further to its right until it can move, even backward.
    /// That sorts them into lanes.
    fn avoid(
        &mut self,
        tuning: &AgentTuning,
        near: &Neighbours<'_>,
        mut wish: Wish<'_>,
        plan: &Plan,
        tick: Tick,
    ) -> Vec3 {
        let (body, ahead) = (&plan.body, wish.velocity);
        wish.velocity = rotate_level(ahead, body.up, -self.veer);
        let avoidance = Avoidance { horizon: tuning.avoid.horizon, ..Avoidance::new(ahead.length()) };
        let chosen = avoidance.choose(near, &wish, &plan.borders.edges, tick);
        let is_jammed = chosen.dot(wish.velocity) < 0.3 * ahead.length_squared()
            && near.iter().any(|other| {
                let way = other.position - body.position;
                other.yields && way.dot(ahead) > 0.0 && way.length() < 2.0 * (body.radius + other.radius)
            });
        self.veer = clamp(self.veer + tick.seconds() * if is_jammed { 2.0 } else { -1.0 }, 0.0, 2.7);
        chosen
    }

    fn steer(
        &mut self,
        tuning: &AgentTuning,
        course: Option<Course>,
        near: Option<&Neighbours<'_>>,
        plan: &mut Plan,
        tick: Tick,
    ) {
        let (travel, body, seconds) = (&tuning.travel, plan.body, tick.seconds());
        let (turn_rate, before) = (travel.turn_degrees.to_radians(), self.speed);
        let Course { way, speed: safe, is_last, distance_left } =
            course.unwrap_or(Course { speed: before, ..Course::default() });
        let mut desired = unit(way).unwrap_or_default() * safe;
        plan.homing = (is_last && way.length() < max(HOMING, 2.0 * before * seconds)).then_some(way);
        if let Some(near) = near.filter(|near| {
            tuning.avoid.enabled && course.is_some() && plan.homing.is_none() && near.iter().next().is_some()
        }) {
            let wish = Wish::new(desired).for_distance(if is_last {
                distance_left
            } else {
                way.length() + body.radius
            });
            desired = self.avoid(tuning, near, wish, plan, tick);
        } else {
            self.veer = 0.0;
        }
        (plan.target, plan.desired_velocity) = (body.position + way, desired);

        let mut wanted = desired.length();
        if wanted > min(travel.min_turn_speed, 0.5 * travel.speed) && plan.homing.is_none() {
            plan.facing = Turning::Rate(turn_rate).turn(body.facing, desired, body.up, seconds);
            // The body goes the way that it faces, so what is left of the turn must fit in the room that it has.
            let angle = [body.facing, plan.facing]
                .map(|facing| 0.5 * signed_angle(facing, desired, body.up).abs())
                .iter()
                .sum::<f32>();
            let swing = min(0.5 * way.length(), 0.1 + 0.4 / max(angle * angle, 0.01));
            wanted = min(
                wanted,
                turn_rate * plan.borders.room(Vec3::ZERO, plan.facing, swing) / max(angle, 1e-6)
                    + if angle < 1e-3 { wanted } else { 0.0 },
            );
        }
        let hardest = before - 3.0 * travel.deceleration * seconds;
        let eased =
            min(damp(before, wanted, travel.half_life, seconds), before + travel.acceleration * seconds);
        self.speed = if self.helpless { 0.0 } else { max(max(min(eased, safe), hardest), 0.0) };
        if wanted == 0.0 && self.speed < 0.02 {
            self.speed = 0.0;
        }
        // The mean over the tick keeps distances alike at any rate.
        plan.speed = if self.helpless { 0.0 } else { 0.5 * (before + self.speed) };
    }
}
