//! A search for a route, a slice in each tick.
//!
//! Among bodies that stand, it tries in turn for a way round them, a way through those who would step aside, and the
//! plain way, along which the agent goes until it is blocked.

use surefoot::agent::{Passage, Status};
use surefoot::impl_state;
use surefoot::math::{Vec3, flatten};

use super::circling::Circling;
use super::context::NEAR_ENOUGH;
use super::obstacles::is_kept_out;
use super::{Context, Pilot, Routes};
use crate::{Obstacle, Request, Searched, Slice};

/// The least seconds between two searches for a goal that moves, or for a way past others.
const SEARCH_TIME: f32 = 0.3;
/// How often on one journey it asks agents at rest to step aside. Two who can only arrive by turning each other out
/// would otherwise never stop.
const MOST_PUSHES: u8 = 16;
/// How many ways round it tries before it asks that, and how many if there are more bodies than a search takes.
const MOST_ROUNDS: u8 = 6;
const MOST_BLIND_ROUNDS: u8 = 2;
/// Among so many, a way round that is this many times the distance is not worth trying.
const LONG_WAY: f32 = 2.0;
/// How often it leaves one place near a taken goal for another. Others on their way may fill each before it does.
const MOST_MOVES: u8 = 4;
/// The share of a walk by which it must end nearer to a taken goal, beyond a radius.
const WORTH_A_WALK: f32 = 0.12;
/// How often it tries to get past the same bodies, if a way is found and then fails.
const MOST_TRIES: u8 = 3;

/// A search that is under way. The planner's own work is only a cache, which these can rebuild.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct Search {
    pub(super) from: Vec3,
    pub(super) to: Vec3,
    passage: Passage,
    /// Whether it is for the leg after a patrol's next stop.
    is_onward: bool,
    /// Whether the agent has no use for the plain way, since it is on that already.
    is_for_detour: bool,
    /// Nodes.
    pub(crate) spent: u32,
    /// Ticks.
    pub(crate) waited: u32,
}

impl_state!(Search { from, to, passage, is_onward, is_for_detour, spent, waited });

impl Default for Search {
    fn default() -> Self {
        Self::between(Vec3::ZERO, Vec3::ZERO)
    }
}

impl Search {
    const fn between(from: Vec3, to: Vec3) -> Self {
        Self {
            from,
            to,
            passage: Passage::Plain,
            is_onward: false,
            is_for_detour: false,
            spent: 0,
            waited: 0,
        }
    }
}

/// What a pilot remembers of the bodies that have stood in its way on this journey.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub(super) struct Detours {
    /// The signature of those that it last tried to pass, if it has met any.
    met: Option<u32>,
    /// The tries that are left at passing the same ones.
    tries: u8,
    /// How many ways round them it has set out on, and how many through them.
    rounds: u8,
    pushes: u8,
    /// How often it has left a place near a taken goal for a better one.
    moves: u8,
    circling: Circling,
}

impl_state!(Detours { met, tries, rounds, pushes, moves, circling });

impl Detours {
    const fn may_push(self) -> bool {
        self.pushes < MOST_PUSHES
    }

    /// With more bodies than a search takes, every way round leads to others, and it could circle them for ever.
    const fn may_go_round(self, are_too_many: bool) -> bool {
        if are_too_many {
            self.rounds < MOST_BLIND_ROUNDS
        } else {
            self.rounds < MOST_ROUNDS || !self.may_push()
        }
    }
}

/// Whether there are at least as many bodies in the way as a search can take.
fn is_full(routes: &Routes) -> bool {
    routes.obstacles.len() == Obstacle::LIMIT
}

/// The metres from `from` through `points`.
fn length(from: Vec3, points: &[Vec3]) -> f32 {
    core::iter::once(&from).chain(points).zip(points).map(|(start, end)| start.distance(*end)).sum()
}

impl Pilot {
    /// Begins a search if one is called for, and does this tick's share of it.
    pub(super) fn search(&mut self, routes: &mut Routes, cx: &Context<'_>) {
        let mut budget = routes.grant.take().unwrap_or(cx.brief.search_budget);
        let has_turn = budget > 0;
        if self.agent.status() == Status::Moving {
            self.detours.circling.note_moving();
        }
        if self.search.is_none() {
            self.search = self.begin_search(routes, cx);
        }
        while let Some(search) = &mut self.search {
            // Out of turn, it only looks once whether the goal is in plain sight, and only if it has no route to go on with.
            if !has_turn && (search.waited > 0 || self.agent.status() != Status::Pending) {
                search.waited = search.waited.saturating_add(1);
                return;
            }
            let mut request = Request::new(search.from, search.to);
            request.traversals = self.links.filter(cx);
            request.avoided_links = &self.links.avoided;
            if search.passage != Passage::Plain {
                request = request.avoiding(&routes.obstacles);
            }
            if search.passage == Passage::Short || (search.passage == Passage::Plain && self.is_chasing) {
                request = request.or_nearest();
            }
            let slice = Slice::new(search.spent, budget);
            let searched = match cx.brief.planner {
                Some(planner) => planner.search(&request, slice, &mut routes.scratch, &mut routes.found),
                None => {
                    routes.found.clear();
                    routes.found.points.push(search.to);
                    Searched::Found
                }
            };
            if searched == Searched::Unfinished {
                search.spent = search.spent.saturating_add(budget);
                search.waited = search.waited.saturating_add(1);
                return;
            }
            let points = &routes.found.points;
            let is_found = searched == Searched::Found
                && !points.is_empty()
                && points.iter().all(|point| point.is_finite());
            let search = *search;
            self.search = self.end_search(search, is_found, routes, cx);
            // Whatever follows may still be in plain sight. If not, it waits for the next tick.
            budget = 0;
        }
    }

    fn begin_search(&mut self, routes: &mut Routes, cx: &Context<'_>) -> Option<Search> {
        let goal = self.goal?.point;
        let status = self.agent.status();
        if self.is_aloft {
            if self.agent.request().is_some() {
                self.go_straight(routes, goal);
            }
            return None;
        }
        let is_due = self.pause.is_ready() && status != Status::Suspended && goal != Vec3::MAX;
        let circling = self.detours.circling;
        let is_asked = self.agent.request().is_some() && (status != Status::Stuck || circling.may_retry());
        let is_needed = is_asked || (self.is_stale && is_due);
        if !(is_needed || (is_due && self.agent.is_hindered())) {
            return None;
        }
        let Some(from) =
            cx.start().or((cx.is_swimming() && cx.brief.planner.is_none()).then_some(cx.body.position))
        else {
            // Water may have no bed, or none that can be walked on. The swimmer then goes on as it was going.
            if cx.is_swimming() && status == Status::Pending {
                self.swim_on(routes, goal);
            }
            return None;
        };
        self.pause.start(SEARCH_TIME);
        self.links.check_fit(cx);
        let mut search = Search::between(from, goal);
        search.is_for_detour = !is_needed;
        let seeker = cx.seeker(goal).filter(|_| search.is_for_detour || self.detours.met.is_some());
        if !circling.may_detour() {
            // It leaves its last detour for the plain way, and stays on that.
            if search.is_for_detour && self.has_tried_plain_way() {
                return None;
            }
        } else if let Some(seeker) = seeker {
            if search.is_for_detour {
                let met = Some(seeker.signature(&routes.obstacles));
                let tries =
                    if self.detours.met == met { self.detours.tries.checked_sub(1)? } else { MOST_TRIES - 1 };
                self.detours = Detours { met, tries, ..self.detours };
            }
            seeker.gather(false, &mut routes.obstacles);
            search.passage = match seeker.owner_of_goal() {
                Some(_) if !is_full(routes) || self.detours.may_go_round(true) => Passage::Short,
                // In a great press round a goal, it goes straight in until it is stopped.
                Some(_) if search.is_for_detour => return None,
                Some(_) => Passage::Plain,
                // The gaps between them have proved too tight.
                None if search.is_for_detour && self.detours.tries == 0 => Passage::Through,
                None if self.detours.may_go_round(is_full(routes)) => Passage::Round,
                None => Passage::Through,
            };
            if search.passage == Passage::Through {
                seeker.gather(true, &mut routes.obstacles);
            }
        } else if search.is_for_detour {
            return None;
        }
        self.is_stale = false;
        self.retry.start(cx.brief.retry_time.unwrap_or_default());
        Some(search)
    }

    /// Whether it is on the plain way already, or at rest where that would leave it.
    fn has_tried_plain_way(&self) -> bool {
        self.passage == Passage::Plain || self.agent.status() == Status::Blocked
    }

    fn swim_on(&mut self, routes: &mut Routes, goal: Vec3) {
        let points = &mut routes.current.points;
        if self.route_goal == Some(goal) && routes.current.links.is_empty() {
            let passed = (self.agent.progress().passed() as usize).min(points.len().saturating_sub(1));
            points.drain(..passed);
            self.leg = self.leg.saturating_sub(passed as u32).max(1);
            self.agent.follow();
        } else {
            self.go_straight(routes, goal);
        }
    }

    pub(super) fn go_straight(&mut self, routes: &mut Routes, goal: Vec3) {
        routes.current.clear();
        routes.current.points.push(goal);
        self.route_goal = Some(goal);
        self.passage = Passage::Plain;
        self.leg = 1;
        self.agent.follow();
    }

    /// Acts on a search's answer, and gives the search that follows from it, if any.
    fn end_search(
        &mut self,
        search: Search,
        is_found: bool,
        routes: &mut Routes,
        cx: &Context<'_>,
    ) -> Option<Search> {
        if search.is_onward {
            if is_found {
                routes.current.append(&routes.found);
                routes.current.partial = false;
                self.agent.mend(0);
            }
            return None;
        }
        let is_kept_out = || is_kept_out(search.from, &routes.found.points, &routes.obstacles, cx.body);
        let may_push = self.detours.may_push();
        let is_long =
            || length(search.from, &routes.found.points) > LONG_WAY * search.from.distance(search.to);
        let next = match search.passage {
            Passage::Plain if is_found => return self.take_route(search, routes, cx),
            Passage::Plain => {
                self.route_goal = Some(search.to);
                routes.current.clear();
                self.agent.give_up();
                return None;
            }
            // The gap that it has found is only where the bodies that it knows of end.
            Passage::Short if is_full(routes) && !cx.is_free(&routes.found.points) => {
                self.detours.rounds = self.detours.rounds.saturating_add(1);
                Passage::Plain
            }
            Passage::Through if !may_push => Passage::Plain,
            Passage::Round if may_push && is_full(routes) && is_long() => Passage::Through,
            _ if is_found && is_kept_out() => return self.take_route(search, routes, cx),
            Passage::Round if may_push => Passage::Through,
            _ => Passage::Plain,
        };
        match cx.seeker(search.to) {
            Some(seeker) if next == Passage::Through => seeker.gather(true, &mut routes.obstacles),
            _ if search.is_for_detour && self.has_tried_plain_way() => {
                self.detours.tries = 0;
                return None;
            }
            _ => {}
        }
        Some(Search { passage: next, spent: 0, ..search })
    }

    fn take_route(&mut self, search: Search, routes: &mut Routes, cx: &Context<'_>) -> Option<Search> {
        let body = cx.body;
        let end = *routes.found.points.last()?;
        let lack = |point: Vec3| flatten(search.to - point, body.up).length();
        let is_short = routes.found.partial || lack(end) > NEAR_ENOUGH;
        let passage = match search.passage {
            Passage::Short if !is_short => Passage::Round,
            passage => passage,
        };
        // A crowd round a goal would never settle if every inch were worth walking round it for.
        let walk = length(body.position, &routes.found.points);
        let is_worth_it = lack(body.position) - lack(end) >= body.radius + WORTH_A_WALK * walk;
        let is_blocked = self.agent.status() == Status::Blocked;
        if passage == Passage::Short && (!is_worth_it || (is_blocked && self.detours.moves >= MOST_MOVES)) {
            if is_blocked {
                self.detours.tries = 0;
                self.route_goal = Some(search.to);
                return None;
            }
            if walk > 2.0 * body.radius {
                routes.found.clear();
                routes.found.points.push(body.position);
            }
        }
        self.detours.moves += u8::from(passage == Passage::Short && is_blocked);
        match passage {
            Passage::Round if search.is_for_detour => {
                self.detours.rounds = self.detours.rounds.saturating_add(1)
            }
            Passage::Through if self.passage != Passage::Through => self.detours.pushes += 1,
            // Others wait for this goal too. If its owner steps aside, they must not all push in.
            Passage::Short => self.detours.pushes = self.detours.pushes.max(MOST_PUSHES - 1),
            _ => {}
        }
        // A quarry's distance says nothing of the chaser's progress.
        if !self.is_chasing {
            let is_stuck = self.agent.status() == Status::Stuck;
            self.detours.circling.note_route(
                lack(body.position),
                body.radius,
                passage != Passage::Plain,
                is_stuck,
            );
        }
        routes.accept();
        routes.current.partial |= passage == Passage::Short || cx.falls_short(end, search.to);
        self.passage = passage;
        self.route_goal = Some(search.to);
        self.mended = 0.0;
        self.leg = routes.current.points.len() as u32;
        self.agent.follow();

        // A patrol's route runs on to the point after its goal, so that the agent turns there and does not brake.
        // Only a route's last leg may leave the mesh, so it does stop at a point that lies off it.
        let next = self.goal?.next.filter(|_| !routes.current.ends_off_mesh && passage != Passage::Short)?;
        Some(Search { is_onward: true, ..Search::between(end, next) })
    }
}
