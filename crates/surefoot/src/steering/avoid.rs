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

/// Under this share of its preferred speed, a member is held up. It then veers to its right, and keeps a little
/// wider of others. Everyone having the same habit breaks ties with no randomness, and melts jams. At speed,
/// either would break up the lanes that a crowd forms.
const HELD_UP: f32 = 0.2;
/// The tangent of the veer at a standstill.
const VEER: f32 = 4.0;

/// How much wider bodies then seem.
pub(super) const MARGIN: f32 = 1.05;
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
        let (now, best) =
            (near.me.velocity.extend(0.0), self.best(near, wish, &edges, None, tick).extend(0.0));
        let next = now + limit_length(best - now, max(self.acceleration * tick.seconds(), 0.0));
        limit_turn(now, next, self.turn_rate * tick.seconds(), Some(Vec3::Z)).unwrap_or(next).truncate()
    }

    /// The velocity to work toward, before the limits, for a body that goes the way it faces. It cannot sidestep,
    /// so it leans to its right early and steadily.
    pub(crate) fn choose(&self, near: &Neighbours<'_>, wish: &Wish<'_>, edges: &[Edge], tick: Tick) -> Vec3 {
        near.crowd.plane.solid(self.best(near, wish, edges, Some(0.3), tick))
    }

    #[inline]
    fn best(
        &self,
        near: &Neighbours<'_>,
        wish: &Wish<'_>,
        edges: &[Edge],
        lean: Option<f32>,
        tick: Tick,
    ) -> Vec2 {
        let (plane, max_speed) = (&near.crowd.plane, clamp(self.max_speed, 0.0, 1e4));
        let preferred = plane.flat(tame(wish.velocity, max_speed).unwrap_or_default());
        let mut limits = Limits::new();
        for fence in edges.iter().take(6).map(|edge| edge.fence(wish.velocity)) {
            limits.push(Limit { normal: plane.flat(fence.normal), least: -fence.gap / EDGE_HORIZON });
        }
        let (urgency, recovery) = (1.0 / clamp(self.horizon, 0.01, 1e3), 1.0 / max(tick.seconds(), 0.1));
        // Whoever will have stopped before meeting someone that keeps still need not slow down for them.
        let brief = max(urgency, min(preferred.length() / max(wish.distance, 1e-3), recovery));
        let made_good = (near.me.velocity.dot(preferred) + 1e-4) / (preferred.length_squared() + 1e-4);
        let (delay, mut standing) = (lean.map_or(clamp(1.0 - made_good / HELD_UP, 0.0, 1.0), |_| 1.0), false);
        for other in near.abreast() {
            standing |= !other.yields;
            limits.push(limit_for(
                &near.me,
                other,
                (pick(other.yields, urgency, brief), recovery),
                1.0 + (MARGIN - 1.0) * delay,
            ));
        }
        let detour = standing.then(|| round_the_standing(near, preferred, wish.distance, edges)).flatten();
        // Even at speed there is a hint of the veer, for two who meet exactly head on.
        let veer = || {
            Vec2::new(1.0, lean.map_or_else(|| lane(near, preferred) - 0.01 - VEER * delay, |lean| -lean))
                .normalize()
                .rotate(preferred)
        };
        limits.nearest(
            detour.unwrap_or_else(|| if limits.allow(preferred) { preferred } else { veer() }),
            max_speed,
        )
    }
}

/// To the left of `preferred`: toward those ahead who go the same way, and away from those who come on.
#[inline]
fn lane(near: &Neighbours<'_>, preferred: Vec2) -> f32 {
    let speed = max(preferred.length(), 1e-3);
    let pull = |other: &Slot| {
        // In widths of the pair.
        let (way, width) = (other.at - near.me.at, max(near.me.radius + other.radius, 1e-3) * speed);
        let (ahead, aside) = (preferred.dot(way), preferred.perp_dot(way));
        let (w, a) = (width * width, aside * aside);
        let weight = aside * width * w * w / ((w * w + a * a) * (ahead * ahead + a + w) + 1e-30);
        pick(ahead > 0.0, weight * other.velocity.dot(preferred), 0.0)
    };
    clamp(near.abreast().map(pull).sum::<f32>() / (speed * speed), -1.0, 1.0)
}

/// The velocities that keep `me` off `other` for `1 / urgency` seconds, if `other` does its part.
/// It selects rather than branches, since which case applies cannot be predicted.
#[inline(always)]
fn limit_for(me: &Slot, other: &Slot, (urgency, recovery): (f32, f32), margin: f32) -> Limit {
    let (way, closing, reach) =
        (other.at - me.at, me.velocity - other.velocity, margin * (me.radius + other.radius));
    let room = way.length_squared() - reach * reach;
    // The velocities that collide form a cone with a round tip. For two who overlap, the tip is all there is.
    let rate = pick(room <= 0.0, recovery, urgency);
    // The nudge parts two who are in the same place.
    let from_tip =
        closing - way * rate + Vec2::X * pick(way == Vec2::ZERO, pick(me.id < other.id, 1e-3, -1e-3), 0.0);
    let (along, from_tip_squared) = (from_tip.dot(way), from_tip.length_squared());
    let at_tip = (room <= 0.0) | ((along < 0.0) & (along * along > reach * reach * from_tip_squared));
    let root = sqrt(pick(at_tip, from_tip_squared, room));
    let flank = way.perp() * pick(way.perp_dot(from_tip) > 0.0, root, -root) - way * reach;
    let outward = Vec2::new(pick(at_tip, from_tip.x, flank.x), pick(at_tip, from_tip.y, flank.y));
    let normal = outward * (1.0 / max(pick(at_tip, root, way.length_squared()), 1e-12));
    let lack = pick(at_tip, reach * rate - root, -closing.dot(normal));
    // Only the work of getting clear is halved. Room to spare is free for either to use.
    Limit { normal, least: me.velocity.dot(normal) + lack * pick(other.yields & (lack > 0.0), 0.5, 1.0) }
}

#[inline(always)]
fn pick(condition: bool, yes: f32, no: f32) -> f32 {
    f32::from_bits(core::hint::select_unpredictable(condition, yes.to_bits(), no.to_bits()))
}
