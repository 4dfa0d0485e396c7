//! From where a game wants a character to be, to the route that its agent follows.

mod circling;
mod context;
mod links;
mod mend;
mod obstacles;
mod routes;
mod search;

pub(crate) use context::Context;
use context::STOREY;
use links::{LinkMemory, Underway};
pub(crate) use routes::Routes;
use search::{Detours, Search};
use surefoot::agent::{Agent, AgentProfile, Mistakes, Passage, Plan, Route, Status, Surroundings};
use surefoot::input::Cooldown;
use surefoot::math::{Vec3, flatten, max};
use surefoot::steering::Path;
use surefoot::{Intent, Tick, impl_state};

use crate::brief::{Brief, Errand};
use crate::planner::Planner;

/// The metres that a goal moves before a route that cannot be mended is planned again.
const DRIFT: f32 = 0.25;
/// The metres within which two places are the same one.
const SAME_PLACE: f32 = 0.01;
/// A goal that moves further than this many metres in one tick is another goal.
const LEAP: f32 = 2.0;
/// The metres by which the world may move an agent off its goal before it goes back.
const DISPLACED: f32 = 0.25;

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
    /// The wait before an unreachable goal is searched for again.
    retry: Cooldown,
    /// Whether an action has stopped the agent.
    held: bool,
    pub(crate) search: Option<Search>,
    /// The wait between searches that the agent can do without.
    pause: Cooldown,
    /// The planner's stamp as of the route and the search.
    stamp: u64,
    /// Where the goal was when the route was last found or mended.
    route_goal: Option<Vec3>,
    passage: Passage,
    detours: Detours,
    /// Whether the goal is one that moves, and so is approached even where it cannot be reached.
    is_chasing: bool,
    /// The metres that the goal has moved since the route was found.
    mended: f32,
    /// Whether mending has left the route's end beside the goal.
    is_rough: bool,
    /// Whether a search might now find another route.
    is_stale: bool,
    /// The point that the game last gave, which for a quarry in the air is over the goal.
    last_seen: Option<Vec3>,
    /// Whether it and its quarry are both high over the mesh.
    is_aloft: bool,
    links: LinkMemory,
    underway: Option<Underway>,
}

impl_state!(Pilot {
    agent,
    goal,
    followed,
    leg,
    visited,
    retry,
    held,
    search,
    pause,
    stamp,
    route_goal,
    passage,
    detours,
    is_chasing,
    mended,
    is_rough,
    is_stale,
    last_seen,
    is_aloft,
    links,
    underway
});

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

impl Pilot {
    pub(crate) fn shift_origin(&mut self, routes: &mut Routes, offset: Vec3) {
        self.agent.shift_origin(offset);
        for point in &mut routes.current.points {
            *point += offset;
        }
        for obstacle in &mut routes.obstacles {
            obstacle.position += offset;
        }
        self.route_goal = self.route_goal.map(|goal| goal + offset);
        self.last_seen = self.last_seen.map(|point| point + offset);
        self.links.shift_origin(offset);
        self.abandon_search();
        if let Some(underway) = &mut self.underway {
            underway.crossing.shift_origin(offset);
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
            self.end_crossing();
            self.agent.stop();
        } else if self.held {
            self.agent.resume();
        }
        self.held = is_acting;
    }

    /// The agent's plan, and the intent that takes its place while the body crosses a link.
    pub(crate) fn plan(
        &mut self,
        routes: &mut Routes,
        cx: &Context<'_>,
        (profile, errand): (&AgentProfile, Errand<'_>),
        stop_clip: Option<(f32, f32)>,
        tick: Tick,
    ) -> (Plan, Option<Intent>) {
        let Context { brief, body, .. } = *cx;
        // A leap cannot be called off, so a new errand waits for the landing.
        let was_crossing = self.is_crossing();
        if let Some(intent) = self.cross(cx, tick) {
            let mut around = Surroundings::along(routes.route(self.passage));
            around.neighbours = brief.neighbours;
            return (self.agent.plan(profile, body, &around, tick), Some(intent));
        }
        if self.has_been_displaced(routes, cx) {
            self.agent.teleported();
        }
        self.retry.advance(tick);
        self.pause.advance(tick);
        if !matches!(errand, Errand::Follow(_)) {
            routes.make_room();
        }
        match errand {
            Errand::Rest => self.rest(),
            Errand::Go(point) => self.pursue(storable(point), false, routes, cx),
            Errand::Chase(point) => self.pursue(storable(point), true, routes, cx),
            Errand::Patrol(path) => self.patrol(&path),
            Errand::Follow(route) => self.follow(&route, routes),
        }
        self.links.forgive(self.goal.map(|goal| goal.point));
        self.notice_changes(brief);
        self.search(routes, cx);

        let mut around = Surroundings::along(routes.route(self.passage));
        match errand {
            Errand::Follow(route) => around.route = route,
            Errand::Patrol(path) => around.route.path.radius = path.radius,
            Errand::Rest | Errand::Go(_) | Errand::Chase(_) => {}
        }
        // The mesh under a swimmer is the water's bed, whose borders mean nothing at the surface.
        around.mesh = brief.planner.map(Planner::mesh).filter(|_| !cx.is_swimming() && !self.is_aloft);
        around.neighbours = brief.neighbours;
        around.face = brief.face;
        around.stop_clip = stop_clip;
        let next_link = self.next_traversal(routes, cx);
        around.link_entry = next_link.map(|(index, link, traversal)| {
            self.entry_to((index, &link, &traversal), was_crossing, cx, tick)
        });
        let mut plan = self.agent.plan(profile, body, &around, tick);
        if self.links.is_misfit {
            plan.mistakes |= Mistakes::WRONG_LINKS;
        }
        if let Some(link) = next_link.filter(|_| self.agent.link().is_some()) {
            self.begin_crossing(link);
            plan.status = self.agent.status();
        }
        // Whoever has come to rest must ask again before it pushes anyone aside.
        if matches!(plan.status, Status::Arrived | Status::Blocked) && self.passage != Passage::Short {
            self.passage = Passage::Plain;
        }
        (plan, self.cross(cx, tick).or_else(|| self.let_go(cx)))
    }

    /// Whether a belt, a pusher or a fall has taken the body from the goal at which it had arrived.
    fn has_been_displaced(&self, routes: &Routes, cx: &Context<'_>) -> bool {
        // One that was sent onto a lift or a boat is meant to go with it.
        if self.agent.status() != Status::Arrived || cx.is_riding {
            return false;
        }
        let Some(&end) = routes.current.points.last() else { return false };
        let away = cx.body.position - end;
        let rested_at = max(self.agent.distance_left().unwrap_or(0.0), cx.tuning.route.stop_distance);
        let has_fallen = -away.dot(cx.body.up) > rested_at + STOREY * cx.body.height;
        has_fallen || flatten(away, cx.body.up).length() > rested_at + cx.tuning.route.tolerance + DISPLACED
    }

    /// Marks the route as stale when the mesh has changed, or an unreachable goal is due another try.
    fn notice_changes(&mut self, brief: &Brief<'_>) {
        let status = self.agent.status();
        let stamp = brief.planner.map_or(0, Planner::stamp);
        if core::mem::replace(&mut self.stamp, stamp) != stamp {
            self.abandon_search();
            self.is_stale |= status != Status::Arrived;
        }
        let may_retry = brief.retry_time.is_some() && self.retry.is_ready() && self.search.is_none();
        if status == Status::Unreachable && may_retry {
            self.is_stale = true;
            self.links.avoid_none();
        }
        // It will start again from wherever the body is left.
        if status == Status::Suspended {
            self.abandon_search();
        }
    }

    fn abandon_search(&mut self) {
        self.is_stale |= self.search.take().is_some();
    }

    fn rest(&mut self) {
        if self.goal.is_some() || self.followed.is_some() {
            self.agent.cancel();
        }
        self.goal = None;
        self.followed = None;
        self.search = None;
        self.links = LinkMemory::default();
    }

    /// Begins a journey.
    fn head_for(&mut self, goal: Goal) {
        let Self { agent, visited, held, stamp, last_seen, .. } = *self;
        *self = Self { agent, visited, held, stamp, last_seen, goal: Some(goal), ..Self::default() };
        // The agent refuses a goal that is not finite, where it would set off toward the stand-in.
        self.agent.go_to(if goal.point == Vec3::MAX { Vec3::NAN } else { goal.point });
    }

    fn pursue(&mut self, point: Vec3, is_chase: bool, routes: &mut Routes, cx: &Context<'_>) {
        let last_seen = self.last_seen.replace(point).filter(|seen| seen.distance(point) <= LEAP);
        let changes_height = last_seen.is_some_and(|seen| (point - seen).dot(cx.body.up) != 0.0);
        let point = match self.goal.filter(|_| last_seen.is_some() && (changes_height || self.is_aloft)) {
            Some(old) => self.follow_height(routes, old.point, point, cx),
            None => point,
        };
        let goal = Goal { point, next: None };
        match self
            .goal
            .filter(|old| old.next.is_none() && (changes_height || old.point.distance(point) <= LEAP))
        {
            Some(old) => {
                let has_moved = old.point != point;
                if has_moved {
                    self.goal = Some(goal);
                    self.agent.move_goal(point);
                    self.is_chasing |=
                        self.route_goal.is_some_and(|first| first.distance(point) > SAME_PLACE);
                }
                self.mend(routes, point, has_moved, cx);
            }
            None => self.head_for(goal),
        }
        self.is_chasing |= is_chase;
    }

    fn patrol(&mut self, path: &Path<'_>) {
        let has_route = self.leg > 0 && self.goal == Goal::on(path, self.visited);
        // A stop on which someone stands has been visited as well as it can be.
        let is_there = self.agent.status() == Status::Arrived
            || (self.agent.status() == Status::Blocked && self.passage == Passage::Short);
        let is_past = self.agent.progress().passed() >= self.leg || is_there;
        if has_route && is_past && self.goal.is_some_and(|goal| goal.next.is_some()) {
            self.visited = self.visited.wrapping_add(1);
            self.goal = None;
        }
        // The game has swapped the path for a shorter one.
        if path.point(self.visited).is_none() {
            self.visited = 0;
        }
        let drift = if self.agent.status() == Status::Arrived { SAME_PLACE } else { DRIFT };
        let is_same = |goal: &Goal| {
            self.goal.is_some_and(|old| old.point.distance(goal.point) <= drift && old.next == goal.next)
        };
        match Goal::on(path, self.visited) {
            Some(goal) if is_same(&goal) => {}
            Some(goal) => self.head_for(goal),
            None => self.rest(),
        }
    }

    fn follow(&mut self, route: &Route<'_>, routes: &mut Routes) {
        // An agent that kept its old goal would wait for a route to it after every interruption.
        if self.goal.take().is_some() {
            self.agent.cancel();
            self.search = None;
        }
        let outline = Outline::of(route.path.points);
        if !self.followed.is_some_and(|old| old.matches(&outline)) {
            self.followed = Some(outline);
            routes.current.clear();
            self.agent.follow();
        }
    }
}
