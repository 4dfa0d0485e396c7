//! Going round those who stand. Avoidance alone would stop in the hollow between two of them.

use glam::Vec2;

use super::avoid::MARGIN;
use super::crowd::{STANDING_SPEED, Slot};
use super::neighbours::{MOST, Neighbours};
use super::plane::Edge;
use crate::math::{max, min, sqrt};

// Each side has a cost, in about radians of turning, and the cheaper is taken.
/// Taken off for the side that it is already going to, which keeps it from changing its mind half-way round.
const KEEP_GOING: f32 = 2.0;
/// Added for a side on which a border is in the way.
const CRAMPED: f32 = 3.0;

/// `preferred` turned to pass the whole group that stands in its way within `distance`, if there is one.
pub(super) fn round_the_standing(
    near: &Neighbours<'_>,
    preferred: Vec2,
    distance: f32,
    edges: &[Edge],
) -> Option<Vec2> {
    let (me, plane, speed) = (&near.me, &near.plane, preferred.length());
    let heading = (speed > 1e-3).then(|| preferred / speed)?;
    let standing = near.abreast().filter(|other| !other.yields && other.velocity.length() < STANDING_SPEED);
    let reach = |other: &Slot| MARGIN * (me.radius + other.radius);
    // After the first, only those who leave no room to pass beside the last belong to the group.
    let blocker = |direction: Vec2, limit: f32, last: Option<&Slot>| {
        let grouped =
            |other: &Slot| last.is_none_or(|last| last.at.distance(other.at) < reach(last) + reach(other));
        standing.clone().filter(grouped).find(|other| {
            let (ahead, aside) = (direction.dot(other.at - me.at), direction.perp_dot(other.at - me.at));
            let room = reach(other) * reach(other) - aside * aside;
            ahead > 0.0 && room > 0.0 && ahead - sqrt(room) < limit - 0.1 * reach(other)
        })
    };
    let first = blocker(heading, distance, None)?;

    // Swing to one side, past one body after another, until the way is clear.
    let swing = |side: f32| {
        let (mut direction, mut last, mut turned) = (heading, first, 0.0);
        for _ in 0..MOST {
            let (way, wide) = (last.at - me.at, 1.01 * reach(&last));
            let length = max(way.length(), 1e-4);
            let sin = min(wide / length, 1.0);
            let tangent = Vec2::new(sqrt(1.0 - sin * sin) - 1e-3, side * sin)
                .rotate(way / length)
                .normalize_or(heading);
            turned += tangent.distance(direction);
            direction = tangent;
            match blocker(direction, f32::MAX, Some(&last)) {
                Some(next) => last = next,
                None => {
                    let far = min(length, 1.0);
                    let cramped = Edge::room(edges, glam::Vec3::ZERO, plane.solid(direction), far) < far;
                    let habit = KEEP_GOING * direction.dot(me.velocity.normalize_or_zero());
                    return Some((turned - habit + if cramped { CRAMPED } else { 0.0 }, direction));
                }
            }
        }
        None
    };
    let (_, direction) = [-1.0, 1.0].into_iter().filter_map(swing).min_by(|a, b| a.0.total_cmp(&b.0))?;
    Some(direction * speed)
}
