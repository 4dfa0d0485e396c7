//! Where along its route an agent heads, and how fast it may go there.

use glam::Vec3;

use super::borders::Borders;
use super::state::{Agent, Status};
use super::surroundings::Route;
use super::tuning::AgentTuning;
use crate::input::{Stopwatch, Tick};
use crate::intent::Feedback;
use crate::math::{flatten, max, min, unit};
use crate::steering::{Corner, Path, Vehicle};

/// Metres. Far from the origin, a position is hardly finer than this.
const EXACT: f32 = 0.0015;
/// Seconds within tolerance after which an agent settles for where it is.
const SETTLING: f32 = 0.5;

/// One tick's aim.
#[derive(Clone, Copy, Debug, Default)]
pub(super) struct Course {
    /// Level, from the body.
    pub(super) way: Vec3,
    /// The most that leaves time to brake for what is ahead.
    pub(super) speed: f32,
    /// Whether the way ends where the body must stop.
    pub(super) is_last: bool,
    pub(super) distance_left: f32,
}

/// What an agent knows while it finds its course.
pub(super) struct Scout<'a> {
    pub(super) tuning: &'a AgentTuning,
    pub(super) body: &'a Feedback,
    pub(super) route: &'a Route<'a>,
    pub(super) borders: Option<&'a Borders>,
    pub(super) vehicle: Vehicle,
    pub(super) tick: Tick,
}

impl Scout<'_> {
    fn way_to(&self, point: Vec3) -> Vec3 {
        flatten(point - self.body.position, self.body.up)
    }

    /// A planner's corners touch the border, so the aim is wide of them by as much as there is room for.
    fn wide_of(&self, corner: &Corner, borders: &Borders) -> Vec3 {
        let way = self.way_to(corner.point);
        let outward =
            || unit(unit(corner.inward)? - unit(flatten(corner.next? - corner.point, self.body.up))?);
        outward().map_or(way, |outward| {
            way + outward * (0.5 * borders.room(way, outward, 2.0 * self.tuning.route.clearance))
        })
    }

    fn is_reached(&self, corner: &Corner, radius: f32) -> bool {
        let (Some(borders), Some(next)) = (self.borders, corner.next) else {
            return corner.is_reached(&self.vehicle, self.body.position, radius);
        };
        let (way, onward) = (self.way_to(corner.point), self.way_to(next));
        let is_near = way.length() < radius + self.tuning.route.clearance;
        way.length() < 0.02
            || self.wide_of(corner, borders).length() < 0.02
            || (is_near || way.dot(corner.inward) <= 0.0) && self.has_rounded(way, onward, borders)
    }

    /// Whether the straight way onward is open, and passes the corner with some of the clearance to spare.
    fn has_rounded(&self, corner: Vec3, onward: Vec3, borders: &Borders) -> bool {
        let spare = unit(onward).is_none_or(|onward| {
            corner.dot(onward) < 0.5 * self.tuning.route.clearance || flatten(corner, onward).length() < 1e-3
        });
        borders.is_clear(onward) && spare
    }
}

impl Agent {
    /// Passes corners, notices the end, and gives the course if there is still somewhere to go.
    pub(super) fn find_course(&mut self, scout: &Scout<'_>) -> Option<Course> {
        let Scout { tuning, body, route, vehicle, tick, .. } = *scout;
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
        let corner = self
            .progress
            .advance(&path, &vehicle, body.position, |corner| scout.is_reached(corner, path.radius))?;
        let distance_left = self.progress.distance_left(&route.path, &vehicle, body.position);
        self.distance_left = Some(min(distance_left, f32::MAX));

        let (short, direct) =
            (if link.is_some() { 0.0 } else { tuning.route.stop_distance }, scout.way_to(corner.point));
        let to_stop = match link {
            Some(_) if corner.next.is_none() => direct.length(),
            _ => distance_left - short,
        };
        if self.has_come_to_rest(to_stop, scout) {
            self.finish(scout, corner.point, link.map(|(_, landing)| landing));
            return None;
        }
        let is_last = corner.next.is_none();
        let way = match scout.borders {
            _ if is_last && short > 0.0 => direct * (to_stop / max(direct.length(), 1e-6)),
            Some(borders) if !is_last => {
                Some(scout.wide_of(&corner, borders)).filter(|way| borders.is_clear(*way)).unwrap_or(direct)
            }
            _ => direct,
        };
        let astray =
            scout.borders.is_some_and(|borders| !borders.is_clear(way)) && !(is_last && route.ends_off_mesh);
        self.lost |= astray && self.patience.is_ready();
        let room = if scout.borders.is_some() {
            path.within(min(path.radius, tuning.route.clearance))
        } else {
            path
        };
        let speed = self.progress.safe_speed(&room, &vehicle, body.position, short, tick);
        let speed = if link.is_some() && is_last {
            min(speed, vehicle.approach_speed(0.0, to_stop, tick))
        } else {
            speed
        };
        Some(Course { way, speed, is_last, distance_left: to_stop })
    }

    /// Also notices when the agent is stuck, or no longer is.
    fn has_come_to_rest(&mut self, to_stop: f32, scout: &Scout<'_>) -> bool {
        let Scout { tuning, body, tick, .. } = *scout;
        let stride = min(0.5 * body.radius + 0.05, 0.25 * tuning.travel.speed * tuning.route.stuck_time);
        self.since.advance(tick);
        if scout.way_to(self.milestone).length() > stride {
            (self.milestone, self.since, self.task) = (body.position, Stopwatch::default(), Status::Moving);
        } else if self.since.has_run(tuning.route.stuck_time, tick) {
            self.task = Status::Stuck;
            self.lost |= self.patience.is_ready();
        }
        let is_held = body.velocity.length() < 0.05 * tuning.travel.speed;
        let is_slow = self.speed <= 0.5 + 4.0 * tuning.travel.deceleration * tick.seconds();
        (to_stop <= EXACT && is_slow)
            || (to_stop <= tuning.route.tolerance && is_held && self.since.has_run(SETTLING, tick))
    }

    fn finish(&mut self, scout: &Scout<'_>, end: Vec3, landing: Option<Vec3>) {
        (self.speed, self.lost) = (0.0, false);
        let storey = 2.0 * scout.body.radius + scout.body.height + scout.tuning.route.stop_distance;
        match landing {
            Some(landing) => {
                self.link = Some([end, landing]);
                self.progress.skip_to(&scout.route.path, landing);
            }
            // Over or under the goal is not at it.
            None if self.goal.is_some() && (end - scout.body.position).dot(scout.body.up).abs() > storey => {
                self.task = Status::Pending
            }
            None => self.task = if scout.route.partial { Status::Unreachable } else { Status::Arrived },
        }
    }
}
