//! A search for a route, a slice in each tick.
//!
//! Among bodies that stand, it tries in turn for a way round them, a way through those who would step aside, and the
//! plain way, along which the agent goes until it is blocked.

use surefoot::agent::{Passage, Status};
use surefoot::impl_state;
use surefoot::math::{Vec3, flatten};

use super::obstacles::{Seeker, is_kept_out};
use super::{Context, Pilot, Routes};
use crate::{Request, Searched, Slice};

/// The level metres by which a way may miss its goal and still be whole.
pub(super) const NEAR_ENOUGH: f32 = 0.05;
/// The body heights over or under a goal beyond which a way has ended on another storey.
const STOREY: f32 = 2.0;
/// The least seconds between two searches for a goal that moves, or for a way past others.
const SEARCH_TIME: f32 = 0.3;
/// How often on one journey it asks agents at rest to step aside. Two who can only arrive by turning each other out
/// would otherwise never stop.
const MOST_PUSHES: u8 = 12;
/// How often it tries to get past the same bodies, if a way is found and then fails.
const MOST_TRIES: u8 = 3;
/// The body heights under a swimmer in which the mesh is looked for.
const DEEPEST: u8 = 16;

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
    pushes: u8,
}

impl_state!(Detours { met, tries, pushes });

impl Context<'_> {
    fn seeker(&self, goal: Vec3) -> Option<Seeker<'_>> {
        let near =
            self.brief.neighbours.filter(|_| self.brief.planner.is_some() && self.tuning.avoid.enabled)?;
        Some(Seeker { body: self.body, near, goal, stop_distance: self.tuning.route.stop_distance })
    }

    /// Where on the mesh the body is, or `None` while it is in the air and does not yet know where it will come down.
    fn start(&self) -> Option<Vec3> {
        let body = self.body;
        if !self.is_swimming {
            return body.grounded.then_some(body.position);
        }
        let mesh = self.brief.planner?.mesh();
        let depths =
            (0..=2 * DEEPEST).map(|step| body.position - body.up * (0.5 * body.height * f32::from(step)));
        let is_under = |bed: &Vec3| flatten(*bed - body.position, body.up).length() < body.radius;
        depths.filter_map(|point| mesh.survey(point, 0.0, &mut |_| {})).find(is_under)
    }
}

impl Pilot {
    /// Begins a search if one is called for, and does this tick's share of it.
    pub(super) fn search(&mut self, routes: &mut Routes, cx: &Context<'_>) {
        let mut budget = routes.grant.take().unwrap_or(cx.brief.search_budget);
        if self.search.is_none() {
            self.search = self.begin_search(routes, cx);
        }
        while let Some(search) = &mut self.search {
            let mut request = Request::new(search.from, search.to);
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
        let is_due = self.pause.is_ready() && status != Status::Suspended && goal != Vec3::MAX;
        let is_needed = self.agent.request().is_some() || (self.is_stale && is_due);
        if !(is_needed || (is_due && self.agent.is_hindered())) {
            return None;
        }
        let Some(from) =
            cx.start().or((cx.is_swimming && cx.brief.planner.is_none()).then_some(cx.body.position))
        else {
            // Water may have no bed, or none that can be walked on. The swimmer then goes on as it was going.
            if cx.is_swimming && status == Status::Pending {
                self.swim_on(routes, goal);
            }
            return None;
        };
        self.pause.start(SEARCH_TIME);
        let mut search = Search::between(from, goal);
        search.is_for_detour = !is_needed;
        let seeker = cx.seeker(goal).filter(|_| search.is_for_detour || self.detours.met.is_some());
        if let Some(seeker) = seeker {
            if search.is_for_detour {
                let met = Some(seeker.signature(&routes.obstacles));
                let tries =
                    if self.detours.met == met { self.detours.tries.checked_sub(1)? } else { MOST_TRIES - 1 };
                self.detours = Detours { met, tries, ..self.detours };
            }
            search.passage = match seeker.owner_of_goal() {
                Some(_) => Passage::Short,
                // The gaps between them have proved too tight.
                None if search.is_for_detour && self.detours.tries == 0 => Passage::Through,
                None => Passage::Round,
            };
            seeker.gather(search.passage == Passage::Through, &mut routes.obstacles);
        } else if search.is_for_detour {
            return None;
        }
        self.is_stale = false;
        self.retry.start(cx.brief.retry_time.unwrap_or_default());
        Some(search)
    }

    fn swim_on(&mut self, routes: &mut Routes, goal: Vec3) {
        let points = &mut routes.current.points;
        if self.route_goal == Some(goal) && routes.current.links.is_empty() {
            let passed = (self.agent.progress().passed() as usize).min(points.len().saturating_sub(1));
            points.drain(..passed);
            self.leg = self.leg.saturating_sub(passed as u32).max(1);
        } else {
            routes.current.clear();
            routes.current.points.push(goal);
            self.route_goal = Some(goal);
            self.leg = 1;
        }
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
        let may_push = self.detours.pushes < MOST_PUSHES;
        let next = match search.passage {
            Passage::Plain if is_found => return self.take_route(search, routes, cx),
            Passage::Plain => {
                self.route_goal = Some(search.to);
                routes.current.clear();
                self.agent.give_up();
                return None;
            }
            Passage::Through if !may_push => Passage::Plain,
            _ if is_found && is_kept_out() => return self.take_route(search, routes, cx),
            Passage::Round if may_push => Passage::Through,
            _ => Passage::Plain,
        };
        match cx.seeker(search.to) {
            Some(seeker) if next == Passage::Through => seeker.gather(true, &mut routes.obstacles),
            _ if search.is_for_detour => {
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
        // A crowd round a goal would never settle if every inch were worth moving for.
        if passage == Passage::Short
            && self.agent.status() == Status::Blocked
            && lack(body.position) - lack(end) < body.radius
        {
            self.detours.tries = 0;
            self.route_goal = Some(search.to);
            return None;
        }
        if passage == Passage::Through && search.is_for_detour {
            self.detours.pushes += 1;
        }
        routes.accept();
        routes.current.partial |= cx.falls_short(end, search.to);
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

impl Context<'_> {
    /// Whether a way that ends at `end` does not reach `goal`.
    pub(super) fn falls_short(&self, end: Vec3, goal: Vec3) -> bool {
        let body = self.body;
        let short = flatten(goal - end, body.up).length() - self.tuning.route.stop_distance;
        short > NEAR_ENOUGH || (goal - end).dot(body.up).abs() > STOREY * body.height
    }
}
