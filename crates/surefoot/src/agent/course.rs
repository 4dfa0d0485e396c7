//! Where along its route an agent heads, and how fast it may go there.

use glam::Vec3;

use super::context::Context;
use super::headway::Headway;
use super::right_of_way::Need;
use super::state::{Agent, Status};
use super::stop::Stop;
use super::surroundings::{LinkEntry, Passage};
use super::swivel::Swivel;
use crate::math::{clamp, max, min};
use crate::steering::{Corner, Path, Repeat};

/// How many times longer an agent waits for others on their way before it calls itself stuck.
const QUEUEING: f32 = 10.0;
/// The least `speed_scale` of the ground that an agent allows for before it calls itself stuck.
const SLOWEST_GROUND: f32 = 0.05;

/// One tick's aim.
#[derive(Clone, Copy, Debug)]
pub(super) struct Course {
    /// Level, from the body.
    pub(super) way: Vec3,
    /// The speed to go at.
    pub(super) speed: f32,
    /// The most that leaves time to brake for what is ahead.
    pub(super) limit: f32,
    /// The most that the agent can do.
    pub(super) top_speed: f32,
    /// Whether the way ends where the body must stop.
    pub(super) is_last: bool,
    pub(super) distance_left: f32,
    pub(super) passage: Passage,
    /// The id of the body on the goal.
    pub(super) occupant: Option<u32>,
    pub(super) need: Need,
    /// Whether it is close to a goal that it cannot have, and so will rest wherever others stop it.
    pub(super) is_content: bool,
    /// Whether it has struggled so long for its goal that it no longer presses on anyone.
    pub(super) is_resigned: bool,
    /// Whether it has tried so long to get nearer to a taken goal that it rests where it is.
    pub(super) has_had_enough: bool,
}

impl Course {
    /// Nowhere to go, at `speed`.
    pub(super) const fn braking(speed: f32) -> Self {
        Self {
            way: Vec3::ZERO,
            speed,
            limit: speed,
            top_speed: speed,
            is_last: false,
            distance_left: 0.0,
            passage: Passage::Plain,
            occupant: None,
            need: Need::Following,
            is_content: false,
            is_resigned: false,
            has_had_enough: false,
        }
    }
}

impl Context<'_> {
    /// The course of one that waits for a link. It makes way for those who are going somewhere.
    fn waiting_at(&self, place: Vec3) -> Course {
        let way = self.way_to(place);
        let speed = self.vehicle.approach_speed(0.0, way.length() - 0.25 * self.body.radius, self.tick);
        Course {
            way,
            top_speed: self.vehicle.top_speed(),
            limit: self.vehicle.top_speed(),
            distance_left: way.length(),
            ..Course::braking(speed)
        }
    }
}

impl Agent {
    /// Passes corners, notices the end, and gives the course if there is still somewhere to go.
    pub(super) fn find_course(&mut self, cx: &Context<'_>) -> Option<Course> {
        let Context { tuning, body, route, vehicle, tick, .. } = *cx;
        // A link is an end as far as walking goes.
        let link =
            route.links.iter().find(|link| **link >= self.progress.passed()).map(|link| *link as usize);
        let link = link
            .and_then(|index| Some((route.path.points.get(..=index)?, *route.path.points.get(index + 1)?)));
        let path = link.map_or(route.path, |(points, _)| Path::new(points).within(route.path.radius));
        if self.progress.corner(&route.path, &vehicle, body.position).is_none() {
            self.give_up();
            return None;
        }
        let corner = self.next_corner(&path, cx)?;
        let distance_left = self.progress.distance_left(&route.path, &vehicle, body.position);
        self.distance_left = Some(min(distance_left, f32::MAX));

        let is_last = corner.next.is_none();
        let direct = cx.way_to(corner.point);
        let stop = if link.is_some() { Stop::default() } else { self.stop_for(cx) };
        let entry = link.and(cx.link_entry);
        if let Some(place) = entry.and_then(|entry| entry.wait_at).filter(|_| is_last) {
            self.headway = Headway::default();
            return Some(cx.waiting_at(place));
        }
        let to_stop = if link.is_some() && is_last { direct.length() } else { distance_left - stop.short };
        // A path that repeats has no end to come nearer to, so its next corner stands in.
        self.watch_headway(
            if distance_left.is_finite() { distance_left } else { direct.length() },
            to_stop,
            cx,
        );
        if let Some((_, landing)) = link.filter(|_| entry.is_some()) {
            // It goes on into the crossing at the speed that it has.
            if is_last && to_stop <= LinkEntry::TOLERANCE {
                self.link = Some([corner.point, landing]);
                return None;
            }
        } else if self.has_come_to_rest(to_stop, cx) {
            self.finish(cx, corner.point, link.map(|(_, landing)| landing), stop);
            return None;
        }

        let is_chasing = self.quarry.is_moving() && link.is_none();
        let way = match cx.borders {
            _ if is_last && is_chasing => direct,
            _ if is_last && stop.short > 0.0 => direct * (max(to_stop, 0.0) / max(direct.length(), 1e-6)),
            // A way round bodies has its room built in, and a wider one would run into the next body.
            Some(borders) if !is_last && matches!(route.passage, Passage::Plain | Passage::Through) => {
                cx.aim_round(&corner, borders)
            }
            _ => direct,
        };
        let astray =
            cx.borders.is_some_and(|borders| !borders.is_clear(way)) && !(is_last && route.ends_off_mesh);
        self.lost |= astray && self.patience.is_ready();
        let room =
            if cx.borders.is_some() { path.within(min(path.radius, tuning.route.clearance)) } else { path };
        let short = match entry {
            // It brakes as if for a stop that far beyond the start.
            Some(entry) => -0.5 * entry.speed * entry.speed / tuning.travel.deceleration,
            None if is_chasing => -f32::MAX,
            None => stop.short,
        };
        let mut speed = self.progress.safe_speed(&room, &vehicle, body.position, short, tick);
        if link.is_some() && is_last {
            speed = min(speed, vehicle.approach_speed(0.0, to_stop - short, tick));
        } else if is_chasing {
            speed = min(speed, self.chasing_speed(to_stop, cx));
        }
        let mut course = Course {
            way,
            speed,
            limit: speed,
            top_speed: vehicle.top_speed(),
            is_last,
            distance_left: to_stop,
            passage: route.passage,
            occupant: stop.occupant,
            need: Need::Arriving,
            is_content: false,
            is_resigned: false,
            has_had_enough: false,
        };
        self.set_priority(&mut course, stop, cx);
        self.check_for_blockers(&course, cx);
        self.is_travelling().then_some(course)
    }

    /// Passes the corners that are behind the body, and gives the next.
    fn next_corner(&mut self, path: &Path<'_>, cx: &Context<'_>) -> Option<Corner> {
        let passed = self.progress.passed();
        // One that others have moved aside may be past a corner without having come near it. A way round bodies has
        // corners that the mesh knows nothing of, and a patrol's are meant to be visited.
        let is_jostled = self.manners.is_queueing();
        let may_cut = is_jostled && cx.route.passage == Passage::Plain;
        let is_passed = |corner: &Corner| {
            cx.is_reached(corner, path.radius)
                || (may_cut
                    && self.goal.is_some_and(|goal| cx.way_to(goal).distance(cx.way_to(corner.point)) > 0.01)
                    && corner.next.is_some_and(|next| cx.sees(next) == Some(true)))
        };
        let mut progress = self.progress;
        let corner = progress.advance(path, &cx.vehicle, cx.body.position, is_passed);
        self.progress = progress;
        if self.progress.passed() != passed && path.repeat != Repeat::Once {
            self.headway.change_route();
        }
        corner
    }

    /// Notices when the agent is stuck, or no longer is.
    fn watch_headway(&mut self, left: f32, to_stop: f32, cx: &Context<'_>) {
        let Context { tuning, body, tick, .. } = *cx;
        let stride = min(0.5 * body.radius + 0.05, 0.25 * tuning.travel.speed * tuning.route.stuck_time);
        // Mud makes every stride take longer. Ground that allows no motion at all must still end in `Stuck`.
        let stride = stride * clamp(body.speed_scale, SLOWEST_GROUND, 1.0);
        let keeps_up = self.quarry.is_moving() && to_stop < stride;
        // A turn that builds up slowly may take longer than the stuck time.
        let is_turning = self.swivel != Swivel::default() && self.speed < 0.25 * tuning.travel.speed;
        if keeps_up || is_turning {
            self.headway = Headway::default();
        }
        if self.headway.update(left, stride, tick) || keeps_up {
            self.task = Status::Moving;
            return;
        }
        let patience = if self.manners.is_queueing() { QUEUEING } else { 1.0 };
        if self.headway.stalled.has_run(patience * tuning.route.stuck_time, tick) {
            self.task = Status::Stuck;
            self.lost |= self.patience.is_ready();
        }
    }
}
