//! Where along its route an agent heads, and how fast it may go there.

use glam::Vec3;

use super::borders::Borders;
use super::state::{Agent, Status};
use super::surroundings::Route;
use super::tuning::AgentTuning;
use crate::input::{Stopwatch, Tick};
use crate::intent::Feedback;
use crate::math::{flatten, max, min, sqrt, unit};
use crate::steering::{Corner, Path, Vehicle};

/// Metres. Far from the origin, a position is hardly finer than this.
const EXACT: f32 = 0.0015;
/// Seconds within tolerance after which an agent settles for where it is.
const SETTLING: f32 = 0.5;
/// The cosine of a turn, about 178°, beyond which a route doubles back on itself.
const REVERSAL: f32 = -0.9995;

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

    /// The unit direction of the leg after `corner`, and 1 if that is a turn to the left or -1 if to the right.
    fn turn_at(&self, corner: &Corner) -> Option<(Vec3, f32)> {
        let outward = unit(flatten(corner.next? - corner.point, self.body.up))?;
        Some((outward, if corner.inward.cross(outward).dot(self.body.up) < 0.0 { -1.0 } else { 1.0 }))
    }

    /// A planner's corners touch the border, so the aim is along a tangent to a circle round the corner, as
    /// wide as there is room for.
    fn round(&self, corner: &Corner, borders: &Borders) -> Vec3 {
        let way = self.way_to(corner.point);
        let Some((inward, (outward, side))) = unit(corner.inward).zip(self.turn_at(corner)) else {
            return way;
        };
        let across = unit((inward + outward).cross(self.body.up) * side).unwrap_or(inward);
        // Circles that overlap would make it weave between two corners.
        let leg = corner.next.map_or(0.0, |next| flatten(next - corner.point, self.body.up).length());
        let radius = 0.5
            * borders.room(
                way + across * 0.01,
                across,
                min(2.0 * self.tuning.route.clearance, max(0.6 * leg, 0.2)),
            );
        // Inside the circle the tangent is at a right angle, which a slight bend is not worth.
        let widest = min(0.5 + 6.0 * (1.0 - inward.dot(outward)), 1.0);
        let tangent = |radius: f32| {
            let sin = min(radius / max(way.length(), 1e-6), widest);
            way * sqrt(1.0 - sin * sin) + way.cross(self.body.up) * (side * sin)
        };
        [1.0, 0.5, 0.25]
            .map(|share| tangent(share * radius))
            .into_iter()
            .find(|aim| borders.is_clear(*aim))
            .unwrap_or(way)
    }

    /// On a mesh, a corner is behind the body once that is beside the leg after it.
    fn is_reached(&self, corner: &Corner, radius: f32) -> bool {
        let Some((outward, side)) = self.borders.and(self.turn_at(corner)) else {
            return corner.is_reached(&self.vehicle, self.body.position, radius);
        };
        // Where a patrol doubles back, the body is beside the next leg all the way to the corner.
        if unit(corner.inward).is_some_and(|inward| inward.dot(outward) < REVERSAL) {
            return corner.is_reached(&self.vehicle, self.body.position, radius);
        }
        let way = self.way_to(corner.point);
        let is_outside = outward.cross(way).dot(self.body.up) * side >= 0.0;
        // Half a stride early, so that the turn ends at the same place at any tick rate.
        let lead = 0.5 * self.body.velocity.length() * self.tick.seconds();
        way.length() < 0.02 || (way.dot(outward) <= lead && (is_outside || way.dot(corner.inward) <= 0.0))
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
            Some(borders) if !is_last => scout.round(&corner, borders),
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
