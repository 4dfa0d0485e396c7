//! ORCA, or optimal reciprocal collision avoidance: each of a pair takes half of the least change that keeps them apart.
//!
//! It follows "Reciprocal n-body collision avoidance" by van den Berg, Guy, Lin and Manocha.

use glam::{Vec2, Vec3};

use super::crowd::Member;
use super::detour::round_the_standing;
use super::neighbours::Neighbours;
use super::others::{InverseHorizons, Others};
use super::plane::{Edge, Plane};
use super::solver::Limits;
use super::vehicle::limit_turn;
use crate::input::Tick;
use crate::math::{clamp, limit_length, max, min, sqrt, tame, vector};

/// Under this share of its preferred speed, a member is held up. It then veers to its right, and keeps a little
/// wider of others. Everyone having the same habit breaks ties with no randomness, and melts jams. At speed,
/// either would break up the lanes that a crowd forms.
const HELD_UP: f32 = 0.2;
/// The tangent of the veer at a standstill: in the open, and in a dense crowd.
const OPEN_VEER: f32 = 4.0;
const DENSE_VEER: f32 = 1.85;
/// Even at speed there is this hint of it, for two who meet exactly head on.
const LEAST_VEER: f32 = 0.01;
/// How much sooner than it would reach its farthest neighbour a member of a dense crowd stops looking.
const HASTE: f32 = 2.6;

/// How much wider bodies seem to a member that is held up.
pub(super) const MARGIN: f32 = 1.05;
/// Seconds. Edges do not come any closer, so they need less warning than neighbours.
const EDGE_HORIZON: f32 = 0.3;
/// How many of the nearest edges count.
const MOST_EDGES: usize = 6;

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

/// How an agent treats its neighbours in one tick.
pub(crate) struct AvoidanceStyle<'a> {
    /// Its share of the work of avoiding another, from 0 to 1.
    pub(crate) share_with: &'a dyn Fn(&Member) -> f32,
    /// The tangent of its turn to the right when someone is in the way. It cannot sidestep, so it leans early.
    pub(crate) lean: f32,
    /// How much of the usual margin it keeps, from 0 to 1.
    pub(crate) margin: f32,
    /// Whether it looks for a way round those who stand.
    pub(crate) goes_round: bool,
}

/// How a member of a crowd avoids the others. Where it is dense, members fall into lanes with room between them for
/// those who come the other way.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
#[doc(alias("ORCA", "RVO"))]
pub struct Avoidance {
    /// The fastest that it dodges, in m/s.
    pub max_speed: f32,
    /// How many seconds ahead it looks. Longer is smoother and more timid. In a dense crowd it looks less far.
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
        near.plane.solid(self.within_limits(near, &Others::of(near), wish, tick))
    }

    /// As [`velocity`](Self::velocity) with the fences already applied, for a body that has no motor.
    pub fn solid_velocity(&self, near: &Neighbours<'_>, wish: &Wish<'_>, tick: Tick) -> Vec3 {
        let others = Others::of(near);
        let next = self.within_limits(near, &others, wish, tick);
        near.plane.solid(others.confine(near.me.velocity, next, max(tick.seconds(), 1e-6)))
    }

    #[inline]
    fn within_limits(&self, near: &Neighbours<'_>, others: &Others, wish: &Wish<'_>, tick: Tick) -> Vec2 {
        let mut edges = heapless::Vec::<Edge, MOST_EDGES>::new();
        if let Some(me) = near.crowd.members.get(near.me.index as usize) {
            for edge in
                wish.edges.iter().filter_map(|ends| Edge::seen_from(me.position, *ends, near.plane.up))
            {
                edge.keep_if_near(&mut edges);
            }
        }
        let now = near.me.velocity.extend(0.0);
        let best = self.best(near, others, wish, &edges, tick).extend(0.0);
        let next = now + limit_length(best - now, max(self.acceleration * tick.seconds(), 0.0));
        limit_turn(now, next, self.turn_rate * tick.seconds(), Some(Vec3::Z)).unwrap_or(next).truncate()
    }

    /// The velocity to work toward, before the limits, for a body that goes the way it faces.
    pub(crate) fn choose(
        &self,
        near: &Neighbours<'_>,
        wish: &Wish<'_>,
        style: &AvoidanceStyle<'_>,
        edges: &[Edge],
        tick: Tick,
    ) -> Vec3 {
        let (plane, me) = (&near.plane, &near.me);
        let others = Others::sharing(near, |other| (style.share_with)(near.member(other)));
        let preferred = plane.flat(wish.velocity);
        let speed = max(preferred.length(), 1e-3);
        let (density, sight) = others.density(wish.distance).unwrap_or((0.0, 1.0));
        let horizons = self.horizons(speed, wish.distance, density / sight, tick);
        let mut limits = Limits::new();
        keep_off(edges, wish.velocity, plane, &mut limits);
        others.add_orca_limits(me, horizons, 1.0 + (MARGIN - 1.0) * style.margin, &mut limits);
        let mut left = if density > 0.0 && style.lean > 0.0 {
            density * others.turn_into_lane(preferred, speed)
        } else {
            0.0
        };
        if !limits.allow(preferred) {
            left -= style.lean;
        }
        let detour = (others.some_stand && style.goes_round)
            .then(|| round_the_standing(near, preferred, wish.distance, edges))
            .flatten();
        let aim = detour.unwrap_or_else(|| turned(preferred, left));
        plane.solid(limits.nearest(aim, clamp(self.max_speed, 0.0, 1e4)))
    }

    /// `closeness` is one over the metres that a dense crowd lets it see.
    #[inline]
    fn horizons(&self, speed: f32, distance: f32, closeness: f32, tick: Tick) -> InverseHorizons {
        let recovery = 1.0 / max(tick.seconds(), 0.1);
        // In a dense crowd, looking past the neighbours that it knows of would only make it timid.
        let urgency = max(1.0 / clamp(self.horizon, 0.01, 1e3), min(HASTE * speed * closeness, recovery));
        // Whoever will have stopped before meeting someone that keeps still need not slow down for them.
        let brief = max(urgency, min(speed / max(distance, 1e-3), recovery));
        InverseHorizons { yielding: urgency, firm: brief, overlapped: recovery }
    }

    /// The velocity to work toward, before the limits, for a body that can step any way.
    fn best(
        &self,
        near: &Neighbours<'_>,
        others: &Others,
        wish: &Wish<'_>,
        edges: &[Edge],
        tick: Tick,
    ) -> Vec2 {
        let plane = &near.plane;
        let max_speed = clamp(self.max_speed, 0.0, 1e4);
        let preferred = plane.flat(tame(wish.velocity, max_speed).unwrap_or_default());
        let speed = max(preferred.length(), 1e-3);
        let (density, sight) = others.density(wish.distance).unwrap_or((0.0, 1.0));
        let horizons = self.horizons(speed, wish.distance, density / sight, tick);
        let made_good = (near.me.velocity.dot(preferred) + 1e-4) / (preferred.length_squared() + 1e-4);
        let delay = clamp(1.0 - made_good * (1.0 / HELD_UP), 0.0, 1.0);
        let margin = 1.0 + (MARGIN - 1.0) * delay;
        let mut left = if density > 0.0 { density * others.turn_into_lane(preferred, speed) } else { 0.0 };
        let in_lane = if density > 0.0 { turned(preferred, left) } else { preferred };
        let horizon = 1.0 / horizons.yielding;
        if edges.is_empty() && !others.some_stand && others.is_clear_at(in_lane, horizon, margin) {
            return in_lane;
        }

        let mut limits = Limits::new();
        keep_off(edges, wish.velocity, plane, &mut limits);
        others.add_orca_limits(&near.me, horizons, margin, &mut limits);
        if !limits.allow(preferred) {
            left -= LEAST_VEER + (OPEN_VEER + (DENSE_VEER - OPEN_VEER) * density) * delay;
        }
        let detour =
            others.some_stand.then(|| round_the_standing(near, preferred, wish.distance, edges)).flatten();
        limits.nearest(detour.unwrap_or_else(|| turned(preferred, left)), max_speed)
    }
}

/// `velocity` turned to its left by the angle whose tangent is `left`.
#[inline]
fn turned(velocity: Vec2, left: f32) -> Vec2 {
    (velocity + velocity.perp() * left) / sqrt(1.0 + left * left)
}

#[inline]
fn keep_off(edges: &[Edge], way: Vec3, plane: &Plane, limits: &mut Limits) {
    for fence in edges.iter().take(MOST_EDGES).map(|edge| edge.fence(way)) {
        limits.push(plane.flat(fence.normal), -fence.gap / EDGE_HORIZON);
    }
}
