//! One tick's plan, and the order in which it is made.

use glam::Vec3;

use super::borders::Borders;
use super::context::Context;
use super::course::Course;
use super::headway::Headway;
use super::state::{Agent, Status};
use super::surroundings::{NavMesh, Surroundings};
use super::tuning::{AgentProfile, AgentTuning};
use crate::debug::{Role, Sink};
use crate::flags::flags;
use crate::input::Tick;
use crate::intent::{Feedback, Fences};
use crate::math::{flatten, max, min, unit};
use crate::steering::Vehicle;

/// A body that begins a step over this many metres from where it ended the last has been moved by something else.
const MOVED_BY_OTHERS: f32 = 0.01;
/// A body in the air that rises or falls at over this many m/s is still in flight.
const FLYING_SPEED: f32 = 0.5;
/// A navmesh suits a body if it was baked for at least this share of its radius and height, and for at most this many
/// times its radius.
const SMALLEST_FIT: f32 = 0.95;
const WIDEST_FIT: f32 = 2.0;
/// The most m/s at which a body that is off the mesh goes.
const OFF_MESH_SPEED: f32 = 2.0;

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
        /// `route.traverse` is on, but the navmesh's links were found for another tuning, or it has none. They are not
        /// taken. Bake it again with this body's tuning.
        WRONG_LINKS = 6, "wrong_links";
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
    /// The level unit vector to go along. It is `facing`, unless the agent has been given a point to face.
    pub heading: Vec3,
    /// The damped speed, in m/s.
    pub speed: f32,
    /// That speed for a blend tree, from 0 for idle to 1 for the fastest gait.
    pub blend: f32,
    /// The rate at which to play that blend.
    pub play_rate: f32,
    /// What looks wrong.
    pub mistakes: Mistakes,
    /// The metres along its route to where it means to stand, unless that moves or there is no such place.
    pub stop_distance: Option<f32>,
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
        let tuning = &profile.tuning;
        let before = self.task;
        let sound = body.is_sound();
        let body = if sound { *body } else { Feedback::at(Vec3::ZERO) };
        let mut plan = Plan {
            status: before,
            arrived: false,
            target: body.position,
            desired_velocity: Vec3::ZERO,
            facing: body.facing,
            heading: self.heading.and_then(|heading| unit(flatten(heading, body.up))).unwrap_or(body.facing),
            speed: 0.0,
            blend: 0.0,
            play_rate: 1.0,
            mistakes: if sound { Mistakes::NONE } else { Mistakes::BAD_FEEDBACK },
            stop_distance: None,
            body,
            seconds: tick.seconds(),
            homing: None,
            borders: Borders::default(),
            fences: around.neighbours.map_or(Fences::NONE, |near| near.fences(tick)),
        };
        if sound && self.crossing {
            self.seen = Some(body.position);
            self.helpless = false;
            self.speed = min(max(body.velocity.dot(body.facing), 0.0), tuning.travel.speed);
        } else if sound && tick.seconds() > 0.0 {
            plan.mistakes |= self.observe(tuning, &body, around, tick);
            let course = self.navigate(tuning, around, &mut plan, tick);
            self.steer(tuning, course, around, &mut plan, tick);
            self.step_back_from_brink(around.mesh, &mut plan);
        }
        self.estimate.pace(tuning, &mut plan);
        plan.status = self.status();
        plan.arrived = self.task == Status::Arrived && before != Status::Arrived && !self.has_arrived;
        self.has_arrived |= plan.arrived;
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
        self.quarry.advance(body.up, tick);
        let moved = self
            .seen
            .replace(body.position)
            .zip(body.start)
            .is_some_and(|(seen, start)| seen.distance(start) > MOVED_BY_OTHERS);
        let was_helpless = self.helpless;
        // A launch that was under way when control came back still has to land.
        let is_flying = !body.grounded && body.velocity.dot(body.up).abs() > FLYING_SPEED;
        self.helpless = !body.in_control || (self.helpless && is_flying);
        let crossed = self.link.filter(|link| body.grounded && !self.helpless && is_across(body, *link));
        // After a blow, the link may no longer be the way, and the body is no longer at its start.
        if crossed.is_some() || (was_helpless && !self.helpless && self.goal.is_some()) {
            self.link = None;
        }
        if self.status() == Status::Suspended {
            self.interrupted = true;
        } else if core::mem::take(&mut self.interrupted) {
            self.resume_journey(tuning, body, around);
        }
        if !self.is_travelling() {
            self.headway = Headway::default();
        }
        let misfit = around.mesh.and_then(NavMesh::baked_for).is_some_and(|fit| {
            body.radius > 0.0
                && (fit.radius < SMALLEST_FIT * body.radius
                    || fit.radius > WIDEST_FIT * body.radius
                    || fit.height < SMALLEST_FIT * body.height)
        });
        [(moved, Mistakes::SECOND_WRITER), (misfit, Mistakes::WRONG_MESH)]
            .iter()
            .filter(|found| found.0)
            .fold(Mistakes::NONE, |all, found| all | found.1)
    }

    /// Takes up the journey again after an interruption.
    fn resume_journey(&mut self, tuning: &AgentTuning, body: &Feedback, around: &Surroundings<'_>) {
        let route = &around.route;
        self.speed = min(self.speed, max(body.velocity.dot(self.heading.unwrap_or(body.facing)), 0.0));
        let last_passed = self.progress.passed().checked_sub(1);
        // Measured from a link's start, a body that has come down beyond the landing has passed that too.
        match last_passed
            .filter(|index| route.links.contains(index))
            .and_then(|index| route.path.point(index))
        {
            Some(start) => self.progress.anchor(start, &route.path, &Vehicle::new(0.0).walking(body.up)),
            None => self.progress.reanchor(),
        }
        let end = self.progress.target(&route.path).unwrap_or(body.position);
        let is_there = flatten(end - body.position, body.up).length()
            <= tuning.route.tolerance + tuning.route.stop_distance;
        self.has_arrived &= is_there;
        self.task = match self.task {
            Status::Arrived if is_there => Status::Arrived,
            _ if self.goal.is_some() => Status::Pending,
            Status::Arrived | Status::Stuck | Status::Blocked => Status::Moving,
            other => other,
        };
    }

    /// Looks at the mesh, and finds the course along the route or back to the mesh.
    fn navigate(
        &mut self,
        tuning: &AgentTuning,
        around: &Surroundings<'_>,
        plan: &mut Plan,
        tick: Tick,
    ) -> Option<Course> {
        let feedback = plan.body;
        let (body, route) = (&feedback, &around.route);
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
        self.squeezing &= mesh.is_some();
        let is_squeezing = mesh.is_some() && self.squeeze(around.neighbours, plan, tick);
        if plan.borders.stray.is_some() && !is_squeezing {
            plan.mistakes |= Mistakes::OFF_MESH;
        }
        let borders = mesh.map(|_| &plan.borders);
        let neighbours = around.neighbours;
        let cx = Context {
            tuning,
            body,
            route,
            mesh,
            borders,
            neighbours,
            link_entry: around.link_entry,
            vehicle,
            tick,
        };
        self.apply_mended_route(&cx);
        if self.status() == Status::Blocked && self.is_freed(&cx) {
            self.task = Status::Moving;
        }
        if let Some(near) = neighbours {
            self.wake_to_give_way(tuning, body, near);
        }
        if !self.is_travelling() {
            return None;
        }
        let mut course = self.find_course(&cx)?;
        let will_stop = !self.quarry.is_moving() && around.link_entry.is_none();
        plan.stop_distance = Some(max(course.distance_left, 0.0)).filter(|way| way.is_finite() && will_stop);
        if let Some((way, (length, speed))) = plan.stop_distance.zip(around.stop_clip) {
            course.limit = min(course.limit, vehicle.approach_speed(speed, way - length, tick));
            course.speed = min(course.speed, course.limit);
        }
        if is_free(self) {
            plan.borders = Borders::default();
        }
        // Off the mesh, it edges back while it goes on, or goes straight back if the route leads away.
        let Some(back) = plan.borders.stray.and_then(unit) else {
            return Some(self.try_aside(course, body.up));
        };
        let onward = unit(course.way).filter(|onward| onward.dot(back) > 0.0).unwrap_or_default();
        let speed = min(course.speed, OFF_MESH_SPEED);
        Some(Course { way: (back + onward) * 0.5, is_last: false, speed, ..course })
    }
}

/// Whether a body is at the landing of a link, or beyond it.
fn is_across(body: &Feedback, [start, landing]: [Vec3; 2]) -> bool {
    let past = body.position - landing;
    let is_near = past.length() < min(body.radius, 0.5 * start.distance(landing));
    let is_beyond =
        flatten(past, body.up).dot(landing - start) > 0.0 && past.dot(body.up).abs() < body.height;
    is_near || is_beyond
}
