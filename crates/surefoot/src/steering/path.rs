//! Waypoint paths.

use glam::Vec3;

use super::vehicle::Vehicle;
use crate::debug::{Role, Sink};
use crate::flags::named_enum;
use crate::impl_state;
use crate::input::Tick;
use crate::math::{clamp, max, min, sqrt, unit, vector};

/// How many points ahead can slow a vehicle down.
const LOOK_AHEAD: u32 = 32;

named_enum! {
    /// What follows a path's last point.
    pub enum Repeat {
        /// Rest.
        Once = "once",
        /// The first point.
        Loop = "loop",
        /// The way back.
        BackAndForth = "back_and_forth",
    }
}

/// Points to visit in order. It may be empty, and points may repeat.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Path<'a> {
    /// The points, in metres.
    pub points: &'a [Vec3],
    /// What follows the last.
    pub repeat: Repeat,
    /// The metres from a point at which the turn toward the next begins. It does not apply to an end.
    pub radius: f32,
}

impl<'a> Path<'a> {
    /// Once through `points`, with a radius of 0.5 m.
    pub const fn new(points: &'a [Vec3]) -> Self {
        Self { points, repeat: Repeat::Once, radius: 0.5 }
    }

    /// The same with this radius.
    #[must_use]
    pub const fn within(mut self, radius: f32) -> Self {
        self.radius = radius;
        self
    }

    /// The same with this ending.
    #[must_use]
    pub const fn repeating(mut self, repeat: Repeat) -> Self {
        self.repeat = repeat;
        self
    }

    /// Draws the legs, and the radius round each point.
    pub fn draw(&self, sink: &mut dyn Sink) {
        for (index, point) in (0..).zip(self.points) {
            sink.sphere(*point, self.radius, Role::Path);
            let next = self
                .point(index + 1)
                .filter(|_| self.repeat == Repeat::Loop || (index as usize) + 1 < self.points.len());
            next.into_iter().for_each(|next| sink.line(*point, next, Role::Path));
        }
    }

    /// The point that comes after `passed` others, over all laps.
    pub fn point(&self, passed: u32) -> Option<Vec3> {
        let (count, passed) = (self.points.len(), passed as usize);
        let index = match self.repeat {
            _ if count < 2 => passed,
            Repeat::Once => passed,
            Repeat::Loop => passed % count,
            Repeat::BackAndForth => (count - 1) - (passed % (2 * count - 2)).abs_diff(count - 1),
        };
        self.points.get(index).copied()
    }

    /// How many points can be the same in a row before the path must be a single place.
    fn period(&self) -> u32 {
        2 * self.points.len().min(1 << 30) as u32
    }
}

/// How far along a [`Path`] something is. It only ever goes forward. Start another path with a new one.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Progress {
    passed: u32,
    /// Where the current leg began, once it has.
    from: Option<Vec3>,
    /// The length of a path with an end, after the current target.
    beyond: f32,
}

impl_state!(Progress { passed, from, beyond });

/// The turn at a path's current target.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Corner {
    pub(crate) point: Vec3,
    /// The way that led to it, of any length.
    pub(crate) inward: Vec3,
    /// The next point that is somewhere else.
    pub(crate) next: Option<Vec3>,
}

impl Progress {
    /// How many points have been passed, over all laps.
    pub const fn passed(&self) -> u32 {
        self.passed
    }

    /// The point being approached, unless the path is empty.
    pub fn target(&self, path: &Path<'_>) -> Option<Vec3> {
        path.point(self.passed)
    }

    /// The metres along the path from `position` to its end. A path that repeats has no end.
    pub fn distance_left(&self, path: &Path<'_>, vehicle: &Vehicle, position: impl Into<[f32; 3]>) -> f32 {
        let mut begun = *self;
        let position = vector(position);
        match begun.corner(path, vehicle, position) {
            Some(corner) if corner.next.is_some() && path.repeat != Repeat::Once => f32::INFINITY,
            Some(corner) => {
                vehicle.free_part(corner.point - position).length()
                    + corner.next.map_or(0.0, |_| begun.beyond)
            }
            None => 0.0,
        }
    }

    /// Passes the points that `position` has reached, and gives the velocity to steer toward. It slows for
    /// turns and for the end, as the vehicle's limits need.
    ///
    /// A point counts as reached within the path's radius, or once it is abreast. So a vehicle that cannot
    /// turn tightly enough goes on, and never orbits.
    pub fn follow(
        &mut self,
        path: &Path<'_>,
        vehicle: &Vehicle,
        position: impl Into<[f32; 3]>,
        tick: Tick,
    ) -> Vec3 {
        let position = vector(position);
        let reached = |corner: &Corner| corner.is_reached(vehicle, position, path.radius);
        let Some(corner) = self.advance(path, vehicle, position, reached) else { return Vec3::ZERO };
        let way = vehicle.free_part(corner.point - position);
        unit(way).unwrap_or_default() * self.safe_speed(path, vehicle, position, 0.0, tick)
    }

    /// Follows a world that has been moved by `offset`, along with the path.
    pub fn shift_origin(&mut self, offset: impl Into<[f32; 3]>) {
        let offset = vector(offset);
        self.from = self.from.map(|from| from + offset).filter(|from| from.is_finite());
    }

    /// Begins the current leg again from wherever the body next is.
    pub(crate) const fn reanchor(&mut self) {
        self.from = None;
    }

    /// Finds the length of the path after the current target, as is needed when its points have changed.
    pub(crate) fn measure(&mut self, path: &Path<'_>, vehicle: &Vehicle) {
        let legs = path.points.get(self.passed as usize..).unwrap_or_default().windows(2);
        self.beyond = legs.map(|leg| vehicle.free_part(leg[1] - leg[0]).length()).sum();
    }

    /// Follows a path that has lost `count` points from its front.
    pub(crate) const fn forget(&mut self, count: u32) {
        self.passed = self.passed.saturating_sub(count);
    }

    /// Begins the current leg again from `from`.
    pub(crate) fn anchor(&mut self, from: Vec3, path: &Path<'_>, vehicle: &Vehicle) {
        self.from = Some(from);
        self.measure(path, vehicle);
    }

    /// Passes points until `next`, which lies ahead, is the target.
    pub(crate) fn skip_to(&mut self, path: &Path<'_>, next: Vec3) {
        let found = (1..=path.period())
            .map_while(|ahead| self.passed.checked_add(ahead))
            .find(|at| path.point(*at) == Some(next));
        self.passed = found.unwrap_or(self.passed);
    }

    pub(crate) fn corner(&mut self, path: &Path<'_>, vehicle: &Vehicle, position: Vec3) -> Option<Corner> {
        let point = path.point(self.passed).filter(|point| point.is_finite() && position.is_finite())?;
        if self.from.is_none() {
            self.from = Some(position);
            self.measure(path, vehicle);
        }
        let mut later = (1..=path.period()).map_while(|ahead| path.point(self.passed.checked_add(ahead)?));
        let next = later.find(|next| vehicle.free_part(*next - point).length_squared() > 1e-8);
        Some(Corner { point, inward: vehicle.free_part(point - self.from?), next })
    }

    /// Passes each corner that is `reached`, and gives the first that is not, or the end.
    pub(crate) fn advance(
        &mut self,
        path: &Path<'_>,
        vehicle: &Vehicle,
        position: Vec3,
        mut reached: impl FnMut(&Corner) -> bool,
    ) -> Option<Corner> {
        let mut corner = self.corner(path, vehicle, position)?;
        for _ in 0..LOOK_AHEAD.min(path.period() / 2) {
            let Some(next) = corner.next.filter(|_| reached(&corner)) else { break };
            self.skip_to(path, next);
            self.from = Some(corner.point);
            self.beyond = max(self.beyond - vehicle.free_part(next - corner.point).length(), 0.0);
            corner = self.corner(path, vehicle, position)?;
        }
        Some(corner)
    }

    /// The fastest that still makes the turns ahead, and stops `short` metres before the end.
    pub(crate) fn safe_speed(
        &self,
        path: &Path<'_>,
        vehicle: &Vehicle,
        position: Vec3,
        short: f32,
        tick: Tick,
    ) -> f32 {
        let to_end = min(self.distance_left(path, vehicle, position), 1e9) - short;
        let mut speed = vehicle.approach_speed(0.0, to_end, tick);
        let radius = clamp(path.radius, 0.05, 1e6);
        let Some(mut at) = self.target(path) else { return 0.0 };
        let mut distance = vehicle.free_part(at - position).length();
        let mut heading = self.from.and_then(|from| unit(vehicle.free_part(at - from)));
        for point in (1..LOOK_AHEAD).map_while(|ahead| path.point(self.passed.checked_add(ahead)?)) {
            let leg = vehicle.free_part(point - core::mem::replace(&mut at, point));
            let Some(outward) = unit(leg) else { continue };
            if let Some(inward) = heading.replace(outward) {
                if vehicle.approach_speed(0.0, distance - radius, tick) >= speed {
                    break;
                }
                // The circle that leaves one leg at the radius and joins the next. A reversal has room to swing.
                let cos = outward.dot(inward);
                let circle = radius * max(sqrt((1.0 + cos) / max(1.0 - cos, 1e-6)), 0.5);
                speed = min(
                    speed,
                    vehicle.approach_speed(vehicle.circling_speed(circle), distance - radius, tick),
                );
            }
            distance += leg.length();
        }
        speed
    }
}

impl Corner {
    pub(crate) fn is_reached(&self, vehicle: &Vehicle, position: Vec3, radius: f32) -> bool {
        let way = vehicle.free_part(self.point - position);
        way.length() <= max(radius, 1e-3) || way.dot(self.inward) <= 0.0
    }
}
