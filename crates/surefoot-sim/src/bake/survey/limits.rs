//! The walls and drops at which the mesh ends, and how much room there is beside them.

use glam::{Vec2, Vec3Swizzles};
use surefoot::motor::Body;

use super::{NUDGE, Survey};
use crate::bake::walker::{Crossed, Walker};

/// A way that is narrower than this many cells may slip between the points. Across the grid it needs a diagonal, and
/// between round jambs it is measured aslant.
const TIGHT: f32 = 2.0;
/// The radii by which the body's middle may be past an edge. Any further, and a border that is a little off lets it fall.
const SAFE_HANG: f32 = 0.55;
/// The same over a low drop, where a fall does no harm.
const LOW_HANG: f32 = 0.65;
/// The radii across a floor that is broad enough to give up one along each of its edges.
const BROAD: f32 = 3.5;
/// The cosine of a slope, about 26°, past which a ramp is steep.
const STEEP: f32 = 0.9;
/// The radii by which the feet can sink while the body hangs on the edge of one level floor.
const LEVEL: f32 = 0.35;

/// How much room there is in front of a wall or a drop.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(super) enum Width {
    /// The mesh is a little wider than the way, and the body slides through.
    Tight,
    /// The border is on the very limit.
    Narrow,
    /// The border is inset.
    Wide,
}

/// A line that the body's middle cannot pass, or should not.
#[derive(Clone, Copy, Debug)]
pub(super) struct Limit {
    pub(super) point: Vec2,
    /// Toward the walkable side.
    pub(super) normal: Vec2,
    pub(super) width: Width,
    /// The metres that the border keeps from it.
    pub(super) inset: f32,
    /// Whether it is the edge of a floor that is not broad.
    pub(super) bounds_walkway: bool,
}

impl Limit {
    /// How far `place` is on the wrong side of the border.
    pub(super) fn intrusion(&self, place: Vec2) -> f32 {
        self.inset - (place - self.point).dot(self.normal)
    }
}

/// Whether a body may be where it is, as far as drops go.
#[derive(Clone, Copy, Debug)]
pub(super) enum Hang {
    /// It has a floor under it, or not far down.
    None,
    /// It is on a beam or a ledge, or over a gap.
    Needed,
    Past(Limit),
}

impl Survey<'_> {
    /// The room that leaves a way wide enough for the grid after both its borders are inset.
    pub(super) fn wide(&self) -> f32 {
        TIGHT * self.grid.cell + 3.0 * self.grid.inset()
    }

    pub(super) fn limit(&self, point: Vec2, normal: Vec2, width: Width) -> Limit {
        let inset = match width {
            Width::Tight => -0.5 * self.grid.inset(),
            Width::Narrow => 0.0,
            Width::Wide => self.grid.inset(),
        };
        Limit { point, normal, width, inset, bounds_walkway: false }
    }

    pub(super) fn width(&self, room: f32) -> Width {
        match room {
            _ if room < TIGHT * self.grid.cell => Width::Tight,
            _ if room < self.wide() - self.grid.inset() => Width::Narrow,
            _ => Width::Wide,
        }
    }

    /// The edge at whose `point` a body hangs, and whether a wall keeps it from getting over the floor.
    fn limit_at(&self, walker: Walker<'_>, body: &Body, point: Vec2) -> (Limit, bool) {
        let inward = point - body.position().xz();
        let normal = inward.normalize();
        let radius = self.grid.body.radius;
        let room = walker.room(body, normal, inward.length() + self.wide() + BROAD * radius);
        let across = room.floored - inward.length();
        let mut limit = self.limit(point, normal, self.width(across));
        // On a broad floor, the whole body is kept over it.
        limit.bounds_walkway = across < BROAD * radius;
        if !limit.bounds_walkway {
            limit.inset += radius;
        }
        (limit, room.is_walled && room.distance < TIGHT * self.grid.cell)
    }

    /// The round bottom can hang well over a cliff, but that looks wrong, so the mesh goes there only where it must.
    pub(super) fn hang(&self, walker: Walker<'_>, body: &Body) -> Hang {
        let Some(edge) = walker.overhang(body) else { return Hang::None };
        let hang = body.position().xz().distance(edge);
        // Over a low drop, a place on the edge would otherwise be nearer to the floor below than to its own.
        let is_low = walker.is_over_low_drop(body);
        let safe = self.grid.body.radius * if is_low { LOW_HANG } else { SAFE_HANG };
        if is_low && hang < safe {
            return Hang::None;
        }
        let (mut limit, is_ledge) = self.limit_at(walker, body, edge);
        // At its root, a body that crosses a beam comes to hang on the floor that the beam springs from.
        let hangs_beyond = || {
            let mut moved = *body;
            walker.walk(&mut moved, limit.point + limit.normal * (TIGHT * self.grid.cell));
            walker.overhang(&moved).is_some()
        };
        let is_beam = hang < NUDGE * self.grid.detail() && (limit.width == Width::Tight || hangs_beyond());
        if is_beam || (is_ledge && hang < safe) {
            return Hang::Needed;
        }
        // Between two broad floors in one plane, anything but a gap straight ahead is only a corner to cut.
        let is_worth = |crossed: Crossed| {
            // From the side of a steep ramp the motor gets back on top only from some directions, so the mesh
            // keeps to the shortest way across.
            if !crossed.is_straight && body.ground().is_some_and(|ground| ground.normal.y < STEEP) {
                return false;
            }
            let is_narrow = |(edge, _): (Limit, bool)| edge.width != Width::Wide;
            let normal = |body: &Body| body.ground().map(|ground| ground.normal);
            let edge = || Some(self.limit_at(walker, &crossed.body, walker.overhang(&crossed.body)?));
            // On steep stairs the body rests on a nose that is more than a step above the tread under its middle.
            let is_on_stairs =
                (crossed.body.position().y - body.position().y).abs() > LEVEL * self.grid.body.radius;
            limit.bounds_walkway
                || crossed.is_blocked
                || is_on_stairs
                || normal(&crossed.body) != normal(body)
                || edge().map_or(crossed.is_straight, is_narrow)
        };
        if walker.crossings(body, -limit.normal).any(is_worth) {
            return Hang::Needed;
        }
        if is_low {
            limit = self.limit(limit.point - limit.normal * safe, limit.normal, limit.width);
        }
        Hang::Past(limit)
    }
}
