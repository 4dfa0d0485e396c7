//! Links that the body crosses by its own moves: waiting for a turn, playing one, and learning from a failure.

use surefoot::agent::{LinkEntry, Status};
use surefoot::input::Stopwatch;
use surefoot::math::{Vec3, clamp, flatten, max, unit};
use surefoot::steering::{Member, Neighbours, Stance};
use surefoot::traverse::{Crossing, Progress, Technique, Traversal, fingerprint};
use surefoot::{Button, Feedback, Intent, Mode, Tick, impl_state};

use super::{Context, Pilot, Routes};
use crate::nav::{Link, LinkFilter};

/// The setbacks on one journey after which it takes no more links, so that every errand ends. A failure among other
/// bodies is one, since it is no fault of the link's, and any other counts as several.
const MOST_SETBACKS: u32 = 60;
const FAILURE: u32 = 6;
/// The radii from a link's start within which it looks whether the link is free, and from its line within which
/// another body is on it.
const QUEUE: f32 = 10.0;
const LANE: f32 = 2.5;
/// The metres round a link's end within which it looks for others who are bound there.
const LOOKOUT: f32 = 20.0;
/// The radii from the start at which it waits.
const WAITING_ROOM: f32 = 4.0;
/// The seconds that it waits for someone who is in a link's way but is not crossing. That may be its quarry.
const PATIENCE: f32 = 2.0;
/// A crossing has failed when it has taken this many times as long as it should, and a second more.
const OVERDUE: f32 = 1.5;
/// The metres that a goal moves before the failures of links are forgotten.
const MOVED_ON: f32 = 2.0;
/// The m/s by which a body may be over a link's entry speed.
const SPEED_SLACK: f32 = 0.3;
/// A body that rises at over this many m/s has taken off.
const TAKEN_OFF: f32 = 1.0;
/// How many links it can avoid at once, which is as many as a search heeds.
const MOST_AVOIDED: usize = 4;
const NO_LINK: u32 = u32::MAX;

/// A crossing that is under way.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub(super) struct Underway {
    pub(super) crossing: Crossing,
    link: u32,
    /// The seconds that it should take.
    seconds: f32,
}

impl_state!(Underway { crossing, link, seconds });

/// What a pilot knows of links on this journey.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) struct LinkMemory {
    /// Whether the navmesh's links were found for another tuning, or never looked for.
    pub(super) is_misfit: bool,
    setbacks: u32,
    /// The link that last failed, and those that have failed twice running, as one does behind a closed door.
    suspect: u32,
    pub(super) avoided: [u32; MOST_AVOIDED],
    waited: Stopwatch,
    /// Where the goal was when all this began to be counted.
    goal: Option<Vec3>,
}

impl_state!(LinkMemory { is_misfit, setbacks, suspect, avoided, waited, goal });

impl Default for LinkMemory {
    fn default() -> Self {
        Self {
            is_misfit: false,
            setbacks: 0,
            suspect: NO_LINK,
            avoided: [NO_LINK; MOST_AVOIDED],
            waited: Stopwatch::default(),
            goal: None,
        }
    }
}

impl LinkMemory {
    /// Looks whether the links suit the body. It is too slow for every tick, so it is done for each search.
    pub(super) fn check_fit(&mut self, cx: &Context<'_>) {
        let planner = cx.brief.planner.filter(|_| cx.tuning.route.traverse);
        self.is_misfit =
            planner.is_some_and(|it| it.links_for() != Some(fingerprint(cx.brief.profile.tuning())));
    }

    /// The links that a search may take.
    pub(super) fn filter(&self, cx: &Context<'_>) -> Option<LinkFilter> {
        let may_traverse = cx.tuning.route.traverse && !self.is_misfit && self.setbacks < MOST_SETBACKS;
        may_traverse.then(|| LinkFilter::of(cx.tuning))
    }

    /// A chase is one journey however long it lasts, so it starts afresh whenever its quarry has moved on.
    pub(super) fn forgive(&mut self, goal: Option<Vec3>) {
        if self.goal.zip(goal).is_none_or(|(old, new)| old.distance(new) > MOVED_ON) {
            *self = Self { is_misfit: self.is_misfit, waited: self.waited, goal, ..Self::default() };
        }
    }

    pub(super) fn shift_origin(&mut self, offset: Vec3) {
        self.goal = self.goal.map(|goal| goal + offset);
    }

    /// Whatever shut a link may have gone.
    pub(super) const fn avoid_none(&mut self) {
        self.avoided = [NO_LINK; MOST_AVOIDED];
    }

    fn note_failure(&mut self, link: u32) {
        self.setbacks = self.setbacks.saturating_add(FAILURE);
        if core::mem::replace(&mut self.suspect, link) == link {
            self.avoided.rotate_right(1);
            self.avoided[0] = link;
        }
    }
}

/// The level metres from `point` to a link's line.
fn distance_to(link: &Link, point: Vec3, up: Vec3) -> f32 {
    let line = flatten(link.to - link.from, up);
    let offset = flatten(point - link.from, up);
    offset.distance(line * clamp(offset.dot(line) / line.length_squared(), 0.0, 1.0))
}

/// Whether `other` is crossing this link, or is on another that comes to its end from some other side.
fn is_in_the_air_over(link: &Link, other: &Member, body: &Feedback) -> bool {
    let lane = LANE * body.radius;
    let to_end = flatten(link.to - other.position, body.up);
    let line = flatten(link.to - link.from, body.up);
    // One that follows is not waited for, or it would land on the one that waits.
    let heads_for_end = |way: Vec3| {
        way.dot(line) < 0.5 * line.length() && way.dot(to_end) > 0.0 && to_end.cross(way).length() < lane
    };
    other.claim.stance() == Stance::Crossing
        && (distance_to(link, other.position, body.up) < lane
            || unit(flatten(other.velocity, body.up)).is_some_and(heads_for_end))
}

/// The metres from either end of a link within which all of its lane lies.
fn reach_of(link: &Link, body: &Feedback) -> f32 {
    link.from.distance(link.to) + LANE * body.radius
}

/// Those who are in the air over a link.
fn crossers<'a>(link: &Link, body: &Feedback, near: &'a Neighbours<'_>) -> impl Iterator<Item = &'a Member> {
    let around_end = near.around(link.to, max(reach_of(link, body), LOOKOUT));
    around_end.filter(move |other| is_in_the_air_over(link, other, body))
}

#[derive(Clone, Copy, PartialEq)]
enum Turn {
    Mine,
    /// Someone is on the link.
    Crossing,
    /// Someone is in its way, or is an agent that is nearer to its start.
    Obstructed,
    /// Someone stays at its end, and a body that came down there would be knocked aside.
    NoRoom,
}

fn whose_turn(link: &Link, heading: Vec3, body: &Feedback, near: &Neighbours<'_>) -> Turn {
    let is_in_lane = |feet: Vec3| distance_to(link, feet, body.up) < LANE * body.radius;
    let reach = reach_of(link, body);
    let others = || near.around(link.from, reach).chain(near.around(link.to, reach));
    if crossers(link, body, near).next().is_some() {
        return Turn::Crossing;
    }
    if others().any(|other| other.stands() && other.position.distance(link.to) < LANE * body.radius) {
        return Turn::NoRoom;
    }
    // No two bodies are in one place, so their coordinates settle a tie.
    let rank = |feet: Vec3| (feet.distance_squared(link.from), feet.to_array());
    let is_ahead = |feet: Vec3| is_in_lane(feet) && (feet - link.from).dot(heading) > body.radius;
    let obstructs = |other: &Member| {
        let is_first =
            other.claim.stance() == Stance::Travelling && rank(other.position) < rank(body.position);
        is_first || (is_ahead(other.position) && !is_ahead(body.position))
    };
    if others().any(obstructs) { Turn::Obstructed } else { Turn::Mine }
}

/// Whether another, who set off in the same tick, has the better right to the air over a link.
fn is_contested(link: &Link, cx: &Context<'_>) -> bool {
    let body = cx.body;
    let is_first = |other: &Member| {
        other.velocity.dot(body.up) > TAKEN_OFF || other.position.to_array() < body.position.to_array()
    };
    cx.brief.neighbours.is_some_and(|near| crossers(link, body, near).any(is_first))
}

impl Pilot {
    /// The next link of the route with its index, if the body is to cross it by itself.
    pub(super) fn next_traversal(&self, routes: &Routes, cx: &Context<'_>) -> Option<(u32, Link, Traversal)> {
        let way = &routes.current;
        let nth = way.links.iter().position(|start| *start >= self.agent.progress().passed())?;
        let index = *way.link_indices.get(nth)?;
        let link = cx.brief.planner?.link(index)?;
        // The mesh may have been swapped since the route was found.
        let is_same = way.points.get(way.links[nth] as usize)?.distance(link.from) < cx.body.height;
        Some((index, link, link.traversal.filter(|_| is_same)?))
    }

    /// How the agent is to come up to that link.
    pub(super) fn entry_to(
        &mut self,
        (index, link, traversal): (u32, &Link, &Traversal),
        has_just_landed: bool,
        cx: &Context<'_>,
        tick: Tick,
    ) -> LinkEntry {
        let body = cx.body;
        let heading = traversal.technique.heading;
        let speed = traversal.technique.entry_speed;
        let offset = flatten(body.position - link.from, body.up);
        if offset.length() > QUEUE * body.radius {
            self.links.waited = Stopwatch::default();
            return LinkEntry::new(speed, None);
        }
        let turn = cx.brief.neighbours.map_or(Turn::Mine, |near| whose_turn(link, heading, body, near));
        match turn {
            Turn::Obstructed | Turn::NoRoom => self.links.waited.advance(tick),
            Turn::Crossing => self.links.waited = Stopwatch::default(),
            Turn::Mine => {}
        }
        if turn == Turn::NoRoom && self.links.waited.has_run(PATIENCE, tick) {
            // Twice, so that the next search goes another way.
            self.links.note_failure(index);
            self.links.note_failure(index);
            self.links.waited = Stopwatch::default();
            self.is_stale = true;
        }
        // When patience runs out it has a go, and then waits again, so that several who press cannot jam for good.
        if self.links.waited.has_run(2.0 * PATIENCE, tick) {
            self.links.waited = Stopwatch::default();
        }
        let is_polite = turn == Turn::Obstructed && !self.links.waited.has_run(PATIENCE, tick);
        if matches!(turn, Turn::Crossing | Turn::NoRoom) || is_polite {
            // It keeps to its own side of the start, but behind it and out of the run-up.
            let aside = offset - heading * offset.dot(heading);
            let behind = max(-offset.dot(heading), body.radius);
            let way = unit(aside - heading * behind).unwrap_or(-heading);
            return LinkEntry::new(speed, Some(link.from + way * WAITING_ROOM * body.radius));
        }
        // It must begin as the baker's trials did. After a landing, the jump's button must also be up for a tick.
        let Technique { jump_height, dashes, .. } = traversal.technique;
        let is_ready = matches!(cx.mode, Mode::Idle | Mode::Run | Mode::Sprint | Mode::Swim)
            && !has_just_landed
            && flatten(body.velocity, body.up).length() <= speed + SPEED_SLACK
            && (cx.can_jump || jump_height == 0.0)
            && (cx.can_dash || !dashes);
        LinkEntry::new(speed, (!is_ready).then_some(link.from))
    }

    /// Takes over from an agent that has come to that link.
    pub(super) fn begin_crossing(&mut self, (index, link, traversal): (u32, Link, Traversal)) {
        let crossing = Crossing::new(link.from, Some(link.to), traversal.technique);
        self.underway = Some(Underway { crossing, link: index, seconds: traversal.seconds });
        self.links.waited = Stopwatch::default();
        self.search = None;
        self.agent.begin_crossing();
    }

    /// The intent for a tick of the crossing, unless there is none or it is over.
    pub(super) fn cross(&mut self, cx: &Context<'_>, tick: Tick) -> Option<Intent> {
        let Underway { crossing, link, seconds } = self.underway.as_mut()?;
        let link = *link;
        let is_overdue = crossing.seconds() > OVERDUE * *seconds + 1.0;
        let must_yield = !crossing.has_taken_off()
            && cx.brief.planner.and_then(|it| it.link(link)).is_some_and(|it| is_contested(&it, cx));
        let planner = cx.brief.planner.filter(|_| !is_overdue);
        let progress = match planner {
            _ if must_yield => Some(Progress::Balked),
            Some(planner) => Some(crossing.step((cx.body, cx.mode), cx.brief.profile, planner.mesh(), tick)),
            None => None,
        };
        let is_jostled = || {
            let near = cx.brief.neighbours;
            near.is_some_and(|near| near.around(cx.body.position, QUEUE * cx.body.radius).next().is_some())
        };
        match progress {
            Some(Progress::Going(intent)) => return Some(intent),
            Some(Progress::Across | Progress::Struck) => {}
            _ if is_jostled() => self.links.setbacks = self.links.setbacks.saturating_add(1),
            _ => self.links.note_failure(link),
        }
        self.end_crossing();
        if progress != Some(Progress::Balked) {
            return None;
        }
        self.agent.teleported();
        Some(Intent::at_velocity(Vec3::ZERO))
    }

    /// A crossing that has failed may leave the body on a ladder or a ledge, where an agent's drive moves nothing.
    pub(super) fn let_go(&self, cx: &Context<'_>) -> Option<Intent> {
        let is_stranded = cx.tuning.route.traverse
            && matches!(cx.mode, Mode::Climb | Mode::Hang)
            && self.agent.link().is_none();
        is_stranded.then_some(Intent::IDLE.holding(Button::Crouch))
    }

    /// Whether the body is on a link, so that its moves carry it and not its gaits.
    pub(crate) const fn is_crossing(&self) -> bool {
        self.underway.is_some()
    }

    /// Hands the body back to the agent, which plans again from wherever that is.
    pub(crate) fn end_crossing(&mut self) {
        if self.underway.take().is_some() {
            self.agent.end_crossing();
            self.is_stale |= self.agent.status() == Status::Pending;
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_shut_link_is_still_avoided_after_the_origin_has_moved() {
        let (mut pilot, offset) = (Pilot::default(), Vec3::X * 100.0);
        pilot.links.forgive(Some(Vec3::ZERO));
        pilot.links.note_failure(7);
        pilot.links.note_failure(7);
        pilot.shift_origin(&mut Default::default(), offset);
        pilot.links.forgive(Some(offset));
        assert!(pilot.links.avoided.contains(&7));
    }
}
