//! From where a game wants a character to be, to the route that its agent follows.

use surefoot::agent::{Agent, AgentProfile, NavMesh, Plan, Route, Status, Surroundings};
use surefoot::input::Cooldown;
use surefoot::math::{Vec3, flatten};
use surefoot::steering::{Neighbours, Path};
use surefoot::{Feedback, Tick};

/// The metres that a goal moves before a route under way is planned again.
const DRIFT: f32 = 0.25;

/// What an agent is to do. The game states it afresh on every tick.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub enum Errand<'a> {
    /// Brake, and stand.
    Rest,
    /// Go to a place, which may move.
    Go(Vec3),
    /// Visit a path's points. After another errand, it goes on to the point that it was heading for.
    Patrol(Path<'a>),
}

/// A planner's answer.
#[derive(Clone, Debug, Default, PartialEq)]
#[non_exhaustive]
pub struct Way {
    /// The corners after the start. If the last is short of the goal, the route is a partial one.
    pub points: Vec<Vec3>,
    /// The indices of the points at which an off-mesh link begins.
    pub links: Vec<u32>,
}

impl Way {
    /// A way with no links.
    pub const fn through(points: Vec<Vec3>) -> Self {
        Self { points, links: Vec::new() }
    }
}

/// An engine's navmesh.
pub trait Planner {
    /// The ground to keep to.
    fn mesh(&self) -> &dyn NavMesh;

    /// The way between two places, if there is one.
    fn way(&self, from: Vec3, to: Vec3) -> Option<Way>;
}

#[derive(Clone, Debug, Default)]
pub(crate) struct Pilot {
    pub(crate) agent: Agent,
    way: Way,
    partial: bool,
    /// What the route was planned to, and the place after that on a patrol.
    goals: Option<(Vec3, Option<Vec3>)>,
    /// The points of the route up to the first of those.
    leg: u32,
    /// The patrol's points that have been passed.
    pub(crate) visited: u32,
    retry: Cooldown,
}

impl Pilot {
    pub(crate) fn path(&self) -> Path<'_> {
        Path::new(&self.way.points)
    }

    pub(crate) fn shift_origin(&mut self, offset: Vec3) {
        self.agent.shift_origin(offset);
        self.way.points.iter_mut().for_each(|point| *point += offset);
        self.goals = self.goals.map(|(goal, next)| (goal + offset, next.map(|next| next + offset)));
    }

    pub(crate) fn plan(
        &mut self,
        (profile, errand): (&AgentProfile, Errand<'_>),
        body: &Feedback,
        (planner, neighbours): (Option<&dyn Planner>, Option<&Neighbours<'_>>),
        tick: Tick,
    ) -> Plan {
        self.retry.advance(tick);
        self.take_on(errand);
        // A body in the air does not yet know which ground it will start from.
        if let Some(goal) = self.agent.request().filter(|_| body.grounded) {
            self.route_to(goal, profile, body, planner);
        }
        let radius = if let Errand::Patrol(path) = errand { path.radius } else { self.path().radius };
        let mut route = Route::along(Path::new(&self.way.points).within(radius)).linked(&self.way.links);
        route.partial = self.partial;
        let mut around = Surroundings::along(route);
        (around.mesh, around.neighbours) = (planner.map(Planner::mesh), neighbours);
        self.agent.plan(profile, body, &around, tick)
    }

    fn take_on(&mut self, errand: Errand<'_>) {
        let stops =
            |path: &Path<'_>, visited: u32| Some((path.point(visited)?, path.point(visited.wrapping_add(1))));
        let status = self.agent.status();
        let goals = match errand {
            Errand::Rest => None,
            Errand::Go(goal) => Some((goal, None)),
            Errand::Patrol(path) => {
                let is_past = self.agent.progress().passed() >= self.leg || status == Status::Arrived;
                let goes_on = self.goals.is_some_and(|goals| goals.1.is_some()) && self.leg > 0;
                if is_past && goes_on && self.goals == stops(&path, self.visited) {
                    (self.visited, self.goals) = (self.visited.wrapping_add(1), None);
                }
                self.visited *= u32::from(path.point(self.visited).is_some());
                stops(&path, self.visited)
            }
        };
        let Some((goal, next)) = goals else {
            return self.goals.take().map_or((), |_| self.agent.cancel());
        };
        let drift = if status == Status::Arrived { 0.01 } else { DRIFT };
        let is_same = self.goals.is_some_and(|old| old.0.distance(goal) <= drift && old.1 == next);
        if !is_same || (status == Status::Unreachable && self.retry.is_ready()) {
            (self.goals, self.leg) = (goals, 0);
            self.agent.go_to(goal);
        }
    }

    /// A patrol's route runs on to the point after its goal, so that the agent turns there and does not brake.
    fn route_to(
        &mut self,
        goal: Vec3,
        profile: &AgentProfile,
        body: &Feedback,
        planner: Option<&dyn Planner>,
    ) {
        let find = |from: Vec3, to: Vec3| {
            planner.map_or_else(|| Some(Way::through(vec![to])), |it| it.way(from, to))
        };
        self.retry.start(1.0);
        let Some((end, way)) = find(body.position, goal).and_then(|way| Some((*way.points.last()?, way)))
        else {
            return self.agent.give_up();
        };
        let short = flatten(goal - end, body.up).length() - profile.tuning().route.stop_distance;
        self.partial = short > 0.05 || (goal - end).dot(body.up).abs() > 2.0 * body.height;
        (self.leg, self.way) = (way.points.len() as u32, way);
        if let Some(onward) = self.goals.and_then(|goals| find(end, goals.1?)) {
            self.way.links.extend(onward.links.iter().map(|link| link + self.leg));
            self.way.points.extend(onward.points);
            self.partial = false;
        }
        self.agent.follow();
    }
}
