//! From where a game wants a character to be, to the route that its agent follows.

use surefoot::agent::{Agent, AgentProfile, Plan, Route, Status, Surroundings};
use surefoot::input::Cooldown;
use surefoot::math::{Vec3, flatten};
use surefoot::steering::Path;
use surefoot::{Feedback, Tick, impl_state};

use crate::brief::{Brief, Errand};
use crate::planner::{Planner, Way};

/// The metres that a goal moves before a route under way is planned again.
const DRIFT: f32 = 0.25;
/// The metres within which two places are the same one.
const SAME_PLACE: f32 = 0.01;
/// The level metres by which a way may miss its goal and still be whole.
const NEAR_ENOUGH: f32 = 0.05;
/// The body heights over or under a goal beyond which a way has ended on another storey.
const STOREY: f32 = 2.0;
/// Room for the points, and for the links, of most routes. A longer one allocates once.
const ROOM: usize = 32;

/// What a route is searched for.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
struct Goal {
    point: Vec3,
    /// The point after it on a patrol.
    next: Option<Vec3>,
}

impl_state!(Goal { point, next });

/// Enough of a game's own route to notice another, without reading every point on every tick.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
struct Outline {
    count: u32,
    first: Vec3,
    last: Vec3,
}

impl_state!(Outline { count, first, last });

/// An agent, and how far it has got with its errand.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub(crate) struct Pilot {
    pub(crate) agent: Agent,
    goal: Option<Goal>,
    /// The game's own route, while that is the errand.
    followed: Option<Outline>,
    /// How many points of the route lead to the goal. Any others lead on to a patrol's next point.
    leg: u32,
    /// The patrol's points that have been passed.
    visited: u32,
    retry: Cooldown,
    /// Whether an action has stopped the agent.
    held: bool,
}

impl_state!(Pilot { agent, goal, followed, leg, visited, retry, held });

/// The storage of a pilot's routes.
#[derive(Clone, Debug, Default)]
pub(crate) struct Routes {
    pub(crate) current: Way,
    /// What the planner writes in, so that a search that fails leaves the current route whole. It is not state.
    scratch: Way,
}

/// `point`, or for one that is not finite a place out of anyone's reach, which unlike NaN compares and stores.
fn storable(point: Vec3) -> Vec3 {
    if point.is_finite() { point } else { Vec3::MAX }
}

impl Goal {
    /// The stop of a patrol that comes after `visited` others.
    fn on(path: &Path<'_>, visited: u32) -> Option<Self> {
        let next = path.point(visited.wrapping_add(1)).filter(|next| next.is_finite());
        Some(Self { point: storable(path.point(visited)?), next })
    }
}

impl Outline {
    fn of(points: &[Vec3]) -> Self {
        let end = |point: Option<&Vec3>| storable(point.copied().unwrap_or_default());
        Self { count: points.len() as u32, first: end(points.first()), last: end(points.last()) }
    }

    fn matches(&self, other: &Self) -> bool {
        self.count == other.count
            && self.first.distance(other.first) <= SAME_PLACE
            && self.last.distance(other.last) <= SAME_PLACE
    }
}

impl Routes {
    /// Allocates in the first tick of an errand, so that a search in a later one need not.
    fn make_room(&mut self) {
        if self.current.points.capacity() >= ROOM {
            return;
        }
        for way in [&mut self.current, &mut self.scratch] {
            way.points.reserve(ROOM);
            way.links.reserve(ROOM);
        }
    }

    /// Leaves the way between two places in `scratch`, and gives its end.
    fn search(&mut self, planner: Option<&dyn Planner>, from: Vec3, to: Vec3) -> Option<Vec3> {
        self.scratch.clear();
        match planner {
            Some(planner) if !planner.way_into(from, to, &mut self.scratch) => return None,
            Some(_) => {}
            None => self.scratch.points.push(to),
        }
        let is_finite = self.scratch.points.iter().all(|point| point.is_finite());
        self.scratch.points.last().copied().filter(|_| is_finite)
    }

    /// Makes the way that was last found the current one.
    fn accept(&mut self) {
        self.current.clear();
        self.current.append(&self.scratch);
    }

    fn route(&self) -> Route<'_> {
        let Way { points, links, partial, ends_off_mesh } = &self.current;
        let mut route = Route::new(points).linked(links);
        route.partial = *partial;
        route.ends_off_mesh = *ends_off_mesh;
        route
    }
}

impl Pilot {
    pub(crate) fn shift_origin(&mut self, routes: &mut Routes, offset: Vec3) {
        self.agent.shift_origin(offset);
        for point in &mut routes.current.points {
            *point += offset;
        }
        if let Some(goal) = &mut self.goal {
            goal.point += offset;
            goal.next = goal.next.map(|next| next + offset);
        }
        if let Some(outline) = &mut self.followed {
            outline.first += offset;
            outline.last += offset;
        }
    }

    /// Stops the agent while an action plays, and sends it on afterward. Otherwise a stop is the game's to end.
    pub(crate) fn yield_to_action(&mut self, is_acting: bool) {
        if is_acting {
            self.agent.stop();
        } else if self.held {
            self.agent.resume();
        }
        self.held = is_acting;
    }

    pub(crate) fn plan(
        &mut self,
        routes: &mut Routes,
        brief: &Brief<'_>,
        (profile, errand): (&AgentProfile, Errand<'_>),
        body: &Feedback,
        tick: Tick,
    ) -> Plan {
        self.retry.advance(tick);
        let may_retry = brief.retry_time.is_some() && self.retry.is_ready();
        match errand {
            Errand::Rest => self.rest(),
            Errand::Go(point) => self.head_for(Goal { point: storable(point), next: None }, may_retry),
            Errand::Patrol(path) => self.patrol(&path, may_retry),
            Errand::Follow(route) => self.follow(&route, routes),
        }
        if self.followed.is_none() {
            routes.make_room();
        }
        // A body in the air does not yet know which ground it will start from.
        if let Some(goal) = self.agent.request()
            && body.grounded
            && self.followed.is_none()
        {
            self.retry.start(brief.retry_time.unwrap_or_default());
            self.find_route(routes, brief.planner, profile, body, goal);
        }
        let mut around = Surroundings::along(routes.route());
        match errand {
            Errand::Follow(route) => around.route = route,
            Errand::Patrol(path) => around.route.path.radius = path.radius,
            Errand::Rest | Errand::Go(_) => {}
        }
        around.mesh = brief.planner.map(Planner::mesh);
        around.neighbours = brief.neighbours;
        self.agent.plan(profile, body, &around, tick)
    }

    fn rest(&mut self) {
        if self.goal.is_some() || self.followed.is_some() {
            self.agent.cancel();
        }
        self.goal = None;
        self.followed = None;
    }

    fn head_for(&mut self, goal: Goal, may_retry: bool) {
        self.followed = None;
        let status = self.agent.status();
        let drift = if status == Status::Arrived { SAME_PLACE } else { DRIFT };
        let is_same =
            self.goal.is_some_and(|old| old.point.distance(goal.point) <= drift && old.next == goal.next);
        if is_same && !(status == Status::Unreachable && may_retry) {
            return;
        }
        self.goal = Some(goal);
        self.leg = 0;
        // The agent refuses a goal that is not finite, where it would set off toward the stand-in.
        self.agent.go_to(if goal.point == Vec3::MAX { Vec3::NAN } else { goal.point });
    }

    fn patrol(&mut self, path: &Path<'_>, may_retry: bool) {
        let has_route = self.leg > 0 && self.goal == Goal::on(path, self.visited);
        let is_past = self.agent.progress().passed() >= self.leg || self.agent.status() == Status::Arrived;
        if has_route && is_past && self.goal.is_some_and(|goal| goal.next.is_some()) {
            self.visited = self.visited.wrapping_add(1);
            self.goal = None;
        }
        // The game has swapped the path for a shorter one.
        if path.point(self.visited).is_none() {
            self.visited = 0;
        }
        match Goal::on(path, self.visited) {
            Some(goal) => self.head_for(goal, may_retry),
            None => self.rest(),
        }
    }

    fn follow(&mut self, route: &Route<'_>, routes: &mut Routes) {
        // An agent that kept its old goal would wait for a route to it after every interruption.
        if self.goal.take().is_some() {
            self.agent.cancel();
        }
        let outline = Outline::of(route.path.points);
        if !self.followed.is_some_and(|old| old.matches(&outline)) {
            self.followed = Some(outline);
            routes.current.clear();
            self.agent.follow();
        }
    }

    fn find_route(
        &mut self,
        routes: &mut Routes,
        planner: Option<&dyn Planner>,
        profile: &AgentProfile,
        body: &Feedback,
        goal: Vec3,
    ) {
        let Some(end) = routes.search(planner, body.position, goal) else {
            return self.agent.give_up();
        };
        routes.accept();
        self.leg = routes.current.points.len() as u32;
        let short = flatten(goal - end, body.up).length() - profile.tuning().route.stop_distance;
        let rise = (goal - end).dot(body.up).abs();
        routes.current.partial |= short > NEAR_ENOUGH || rise > STOREY * body.height;

        // A patrol's route runs on to the point after its goal, so that the agent turns there and does not brake.
        // Only a route's last leg may leave the mesh, so it does stop at a point that lies off it.
        if let Some(next) = self.goal.and_then(|goal| goal.next)
            && !routes.current.ends_off_mesh
            && routes.search(planner, end, next).is_some()
        {
            routes.current.append(&routes.scratch);
            routes.current.partial = false;
        }
        self.agent.follow();
    }
}
