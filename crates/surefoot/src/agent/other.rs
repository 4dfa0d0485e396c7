//! Another body, as seen from an agent.

use glam::Vec3;

use crate::intent::Feedback;
use crate::math::{clamp, flatten, max, sqrt};
use crate::steering::{Member, Neighbours, Stance};

#[derive(Clone, Copy, Debug)]
pub(super) struct Other<'a> {
    pub(super) member: &'a Member,
    /// Level, from the agent to it.
    pub(super) way: Vec3,
    /// The distance at which the two touch.
    pub(super) width: f32,
}

impl<'a> Other<'a> {
    pub(super) fn seen_from(body: &Feedback, member: &'a Member) -> Self {
        let way = flatten(member.position - body.position, body.up);
        Self { member, way, width: body.radius + member.radius }
    }

    pub(super) fn gap(&self) -> f32 {
        self.way.length() - self.width
    }

    pub(super) fn is_travelling(&self) -> bool {
        self.member.claim.stance == Stance::Travelling
    }

    /// Whether a walk of `way` from the agent would touch it.
    pub(super) fn is_along(&self, way: Vec3) -> bool {
        is_in_lane(self.way, way, self.width)
    }

    /// How far the agent can go along the unit vector `direction` before it touches it.
    pub(super) fn free_distance(&self, direction: Vec3) -> f32 {
        let ahead = self.way.dot(direction);
        let room = self.width * self.width - (self.way.length_squared() - ahead * ahead);
        if ahead <= 0.0 || room <= 0.0 { f32::MAX } else { max(ahead - sqrt(room), 0.0) }
    }
}

/// Whether `point` is ahead, and within `width` of the line from the origin to `way`.
pub(super) fn is_in_lane(point: Vec3, way: Vec3, width: f32) -> bool {
    let along = point.dot(way);
    along > 0.0 && point.distance_squared(way * clamp(along / way.length_squared(), 0.0, 1.0)) < width * width
}

/// The neighbours on the body's own storey, nearest first.
pub(super) fn others<'a>(body: &Feedback, near: &'a Neighbours<'_>) -> impl Iterator<Item = Other<'a>> {
    near.beside().map(|member| Other::seen_from(body, member))
}
