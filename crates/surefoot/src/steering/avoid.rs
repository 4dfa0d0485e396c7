//! Reciprocal avoidance: each of a pair takes half of the least change that keeps them apart.
//!
//! It follows "Reciprocal n-body collision avoidance" by van den Berg, Guy, Lin and Manocha.

use glam::{Vec2, Vec3};

use super::crowd::Slot;
use super::detour::round_the_standing;
use super::neighbours::Neighbours;
use super::plane::Edge;
use super::solver::{Limit, Limits};
use super::vehicle::limit_turn;
use crate::input::Tick;
use crate::math::{clamp, limit_length, max, min, sqrt, tame, vector};

/// The cosine and sine of the turn to the right that anyone in another's way leans by. Everyone having the
/// same habit breaks a tie with no randomness.
const KEEP_RIGHT: Vec2 = Vec2::new(0.96, -0.28);
/// Bodies are avoided as if this much wider, so that they pass without touching.
pub(super) const MARGIN: f32 = 1.04;
/// Seconds. Edges do not come any closer, so they need less warning than neighbours.
const EDGE_HORIZON: f32 = 0.3;

/// What a member of a crowd would do alone.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Wish<'a> {
    /// The velocity that it prefers, in m/s.
    pub velocity: Vec3,
    /// The metres to where it is going. Those who stand beyond that are not in its way.
    pub distance: f32,
    /// Edges to keep off, each with the walkable side on its left. The nearest six count.
    pub edges: &'a [[Vec3; 2]],
}

impl<'a> Wish<'a> {
    /// Going a long way at `velocity`.
    pub fn new(velocity: impl Into<[f32; 3]>) -> Self {
        Self { velocity: vector(velocity), distance: f32::INFINITY, edges: &[] }
    }

    /// The same for only `distance` metres.
    #[must_use]
    pub const fn for_distance(mut self, distance: f32) -> Self {
        self.distance = distance;
        self
    }

    /// The same between these edges.
    #[must_use]
    pub const fn between(mut self, edges: &'a [[Vec3; 2]]) -> Self {
        self.edges = edges;
        self
    }
}

/// How a member of a crowd avoids the others.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Avoidance {
    /// The fastest that it dodges, in m/s.
    pub max_speed: f32,
    /// How many seconds ahead it looks. Longer is smoother in the open, and more timid in a throng.
    pub horizon: f32,
    /// The most change of velocity, in m/s².
    pub acceleration: f32,
    /// The fastest turn of the velocity, in radians a second.
    pub turn_rate: f32,
}

impl Avoidance {
    /// A walker that looks 2 s ahead, accelerates at 8 m/s² and turns at 360° a second.
    pub const fn new(max_speed: f32) -> Self {
        Self { max_speed, horizon: 2.0, acceleration: 8.0, turn_rate: core::f32::consts::TAU }
    }

    /// The level velocity for this tick. Give it to the motor with the neighbours'
    /// [`fences`](Neighbours::fences), which stop the body if the limits leave it no other way.
    pub fn velocity(&self, near: &Neighbours<'_>, wish: &Wish<'_>, tick: Tick) -> Vec3 {
        near.crowd.plane.solid(self.within_limits(near, wish, tick))
    }

    /// As [`velocity`](Self::velocity) with the fences already applied, for a body that has no motor.
    pub fn solid_velocity(&self, near: &Neighbours<'_>, wish: &Wish<'_>, tick: Tick) -> Vec3 {
        near.crowd.plane.solid(near.confine(self.within_limits(near, wish, tick), max(tick.seconds(), 1e-6)))
    }

    #[inline]
    fn within_limits(&self, near: &Neighbours<'_>, wish: &Wish<'_>, tick: Tick) -> Vec2 {
        let mut edges = heapless::Vec::<Edge, 6>::new();
        if let Some(me) = near.crowd.members.get(near.me.index as usize) {
            for edge in
                wish.edges.iter().filter_map(|ends| Edge::seen_from(me.position, *ends, near.crowd.plane.up))
            {
                edge.keep_if_near(&mut edges);
            }
        }
        let (now, best) = (near.me.velocity.extend(0.0), self.best(near, wish, &edges, tick).extend(0.0));
        let next = now + limit_length(best - now, max(self.acceleration * tick.seconds(), 0.0));
        limit_turn(now, next, self.turn_rate * tick.seconds(), Some(Vec3::Z)).unwrap_or(next).truncate()
    }

    /// The velocity to work toward, before the limits.
    pub(crate) fn choose(&self, near: &Neighbours<'_>, wish: &Wish<'_>, edges: &[Edge], tick: Tick) -> Vec3 {
        near.crowd.plane.solid(self.best(near, wish, edges, tick))
    }

    #[inline]
    fn best(&self, near: &Neighbours<'_>, wish: &Wish<'_>, edges: &[Edge], tick: Tick) -> Vec2 {
        let (plane, max_speed) = (&near.crowd.plane, clamp(self.max_speed, 0.0, 1e4));
        let preferred = plane.flat(tame(wish.velocity, max_speed).unwrap_or_default());
        let mut limits = Limits::new();
        for fence in edges.iter().take(6).map(|edge| edge.fence(wish.velocity)) {
            limits.push(Limit { normal: plane.flat(fence.normal), least: -fence.gap / EDGE_HORIZON });
        }
        let (urgency, recovery) = (1.0 / clamp(self.horizon, 0.01, 1e3), 1.0 / max(tick.seconds(), 0.1));
        let mut standing = false;
        for other in near.abreast() {
            standing |= !other.yields;
            // Whoever will be gone before meeting someone that keeps still need not slow down for them.
            let brief = if other.yields {
                urgency
            } else {
                max(urgency, min(preferred.length() / max(wish.distance, 1e-3), recovery))
            };
            limits.push(limit_for(&near.me, other, brief, recovery));
        }
        let detour = standing.then(|| round_the_standing(near, preferred, wish.distance, edges)).flatten();
        if detour.is_none() && limits.allow(preferred) {
            return preferred;
        }
        limits.nearest(detour.unwrap_or_else(|| KEEP_RIGHT.rotate(preferred)), max_speed)
    }
}

/// The velocities that keep `me` off `other` for `1 / urgency` seconds, if `other` does its part.
#[inline]
fn limit_for(me: &Slot, other: &Slot, urgency: f32, recovery: f32) -> Limit {
    let (way, closing, reach) =
        (other.at - me.at, me.velocity - other.velocity, MARGIN * (me.radius + other.radius));
    let (squared, from_tip) = (way.length_squared(), closing - way * urgency);
    let along = from_tip.dot(way);
    // The velocities that collide form a cone with a round tip. `lack` is how far inside it this one is.
    let (normal, lack) = if squared <= reach * reach {
        let distance = sqrt(squared);
        let normal = if distance > 1e-4 {
            way / -distance
        } else {
            Vec2::X * if me.id < other.id { 1.0 } else { -1.0 }
        };
        (normal, (reach - distance) * recovery - closing.dot(normal))
    } else if along < 0.0 && along * along > reach * reach * from_tip.length_squared() {
        let length = max(from_tip.length(), 1e-9);
        (from_tip / length, reach * urgency - length)
    } else {
        let side = if way.perp_dot(from_tip) > 0.0 { 1.0 } else { -1.0 };
        let normal = (way.perp() * (side * sqrt(squared - reach * reach)) - way * reach) / squared;
        (normal, -closing.dot(normal))
    };
    Limit { normal, least: me.velocity.dot(normal) + lack * if other.yields { 0.5 } else { 1.0 } }
}
