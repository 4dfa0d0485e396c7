//! The one search for ledges, which hanging, shimmying, mantling, vaulting, topping out and leaving water all use.
//!
//! It feels with the body's own shape and never with a ray, so a bevel, a fence, a cornice or a gap between two
//! pieces is to the search what it is to the body:
//!
//! 1. A capsule as tall as the hands reach is swept ahead. What stops it is the wall.
//! 2. The round foot is passed over the wall and lowered, further and further in, until it rests on something firm.
//! 3. The standing body is swept up and forward to that place. If it gets there, there is room.

use glam::Vec3;

use super::ledge::Ledge;
use crate::math::{flatten, level_unit, max, min, unit};
use crate::motor::{Blocked, Motor, Place};
use crate::world::{Capsule, Overlap, Tags};

/// The deepest overhang that the hands reach round, in radii. The edge is then still ahead of the body's axis.
const DEEPEST_OVERHANG: f32 = 0.9;
/// How far past the edge the body is put, and the least that counts as room, in radii.
const STAND_IN: f32 = 0.5;
const LEAST_STAND_IN: f32 = 0.25;
/// How far over an edge the foot may have to be, in radii, to stand that far in on a top that rises at 45°.
const SLOPE_ROOM: f32 = 0.7;
/// A second try goes this many radii higher, for a bump that lies between the places where the foot was lowered.
const BUMP_ROOM: f32 = 0.35;
/// Enough to feel all the way up a bank that is only just too steep to walk.
const MOST_DROPS: u32 = 6;
const MOST_LEVELS: u32 = 8;
/// By default a wall must be met within 60° of head on.
const HEAD_ON_COSINE: f32 = 0.5;

/// What to look for.
#[derive(Clone, Copy)]
pub(super) struct LedgeSearch {
    /// The level unit direction to look in.
    pub(super) toward: Vec3,
    /// From the feet to where the search is made.
    pub(super) aside: Vec3,
    /// The widest gap to the wall.
    pub(super) reach: f32,
    /// The highest edge, over the feet.
    pub(super) highest: f32,
    /// Whether it needs no tag.
    pub(super) any_surface: bool,
    /// Whether the way over is at right angles to the wall. Otherwise it keeps to `toward`.
    pub(super) squares_up: bool,
    /// The cosine of the most slanting approach.
    pub(super) least_cosine: f32,
}

impl LedgeSearch {
    pub(super) const fn new(toward: Vec3, reach: f32, highest: f32) -> Self {
        Self {
            toward,
            aside: Vec3::ZERO,
            reach,
            highest,
            any_surface: true,
            squares_up: true,
            least_cosine: HEAD_ON_COSINE,
        }
    }

    /// The highest ledge that fits.
    pub(super) fn find(&self, motor: &Motor<'_>) -> Option<Ledge> {
        let (shape, up) = (motor.shape, motor.body.up);
        let place = motor.body.place.moved(self.aside);
        let wall = self.find_wall(motor, place)?;
        let back = if wall.gap < -0.5 * shape.margin { -wall.gap } else { 0.0 };
        if back > 0.0 && motor.cast_with_height(place, shape.height, -wall.heading, back).is_some() {
            return None;
        }
        let start = place.moved(-wall.heading * back);
        let wanted = self.highest + SLOPE_ROOM * shape.radius;
        let headroom =
            motor.cast_with_height(start, shape.height, up, wanted).map_or(wanted, |roof| roof.distance);
        let way = WayOver { motor, start, heading: wall.heading, to_wall: wall.along + back, headroom };

        // Wherever the body fits, as in a window, the foot can pass at one of these levels.
        let spacing = max(shape.height - 2.0 * shape.radius, shape.radius);
        let levels = (0..MOST_LEVELS).map(|index| headroom - spacing * index as f32);
        levels.take_while(|level| *level > 0.0).find_map(|level| {
            let top = way.find_top(level).filter(|top| top.height <= self.highest)?;
            if !(self.any_surface || way.is_tagged(&top, wall.tags)) {
                return None;
            }
            let (rise, forward) = way.with_room(&top)?;
            Some(Ledge {
                normal: -wall.heading,
                gap: max(wall.gap, 0.0) - back,
                height: top.height,
                rise,
                forward,
                collider: top.edge.surface.collider,
            })
        })
    }

    fn find_wall(&self, motor: &Motor<'_>, place: Place) -> Option<Wall> {
        let (shape, up) = (motor.shape, motor.body.up);
        let reach = self.reach + shape.skin;
        let mut toward = self.toward;
        // The capsule's straight side goes as high as the hands. It starts behind the body, to find an edge overhead.
        let mut top = max(self.highest + shape.radius, shape.height);
        let mut behind = DEEPEST_OVERHANG * shape.radius;
        let mut bottom = 0.0;
        // Three things can hide the wall, and each is looked past once: a ceiling, the ground, and a wall at the side.
        for _ in 0..4 {
            let from = up * bottom - toward * behind;
            let hit = motor.cast_with_height(place.moved(from), top - bottom, toward, behind + reach)?;
            let point = from + hit.point;
            let is_out_of_reach = point.dot(up) > top - shape.radius + shape.skin;
            if behind > 0.0 && (is_out_of_reach || hit.distance <= 0.0) {
                top = shape.height;
                behind = 0.0;
                continue;
            }
            if motor.is_walkable(hit.normal) {
                bottom = (bottom == 0.0).then_some(min(reach, shape.radius))?;
                continue;
            }
            let normal = level_unit(hit.normal, up)?;
            let cosine = -toward.dot(normal);
            if cosine <= self.least_cosine {
                toward =
                    unit(flatten(toward, normal)).filter(|_| toward == self.toward && self.squares_up)?;
                continue;
            }
            let (heading, share) = if self.squares_up { (-normal, cosine) } else { (toward, 1.0) };
            let gap = (hit.distance - behind) * share;
            return Some(Wall { heading, gap, along: point.dot(heading), tags: hit.surface.tags });
        }
        None
    }
}

struct Wall {
    /// The level unit direction of the way over it.
    heading: Vec3,
    /// Along the heading, from the body's side. It is negative under an overhang.
    gap: f32,
    /// Along the heading, from the feet to the point touched.
    along: f32,
    tags: Tags,
}

/// Where the round foot comes to rest when it is lowered.
#[derive(Clone, Copy)]
struct Rest {
    /// How far along the heading it was lowered.
    along: f32,
    /// The height at which the foot passes over what it touched.
    clearance: f32,
    hit: Blocked,
}

/// A top, before it is known whether the whole body fits there.
struct Top {
    /// The first firm contact.
    edge: Blocked,
    height: f32,
    rise: f32,
    forward: f32,
    least_forward: f32,
}

/// The upright plane in which the body would go up and over. Everything is measured from `start`.
struct WayOver<'a> {
    motor: &'a Motor<'a>,
    start: Place,
    heading: Vec3,
    to_wall: f32,
    /// How far the body can rise at the start.
    headroom: f32,
}

impl WayOver<'_> {
    /// The first firm place that the foot finds when it is passed in at the height `level`.
    fn find_top(&self, level: f32) -> Option<Top> {
        let (motor, radius, up) = (self.motor, self.motor.shape.radius, self.motor.body.up);
        let furthest = self.to_wall + level + 2.0 * radius;
        let free = motor
            .cast_with_height(self.start.moved(up * level), 0.0, self.heading, furthest)
            .map_or(furthest, |hit| hit.distance);

        let mut along = self.to_wall;
        let mut passed = 0.0;
        for drop in 0..MOST_DROPS {
            if along + LEAST_STAND_IN * radius > free {
                return None;
            }
            let rest = self.lower_foot(along, level)?;
            // The foot has gone under the wall, and found the floor.
            if drop == 0 && rest.hit.point.dot(up) <= 0.0 {
                return None;
            }
            if motor.is_firm(&rest.hit) {
                return Some(self.top_from(&rest, passed, level, free));
            }
            passed = max(passed, rest.clearance);
            along = max(along, rest.hit.point.dot(self.heading)) + STAND_IN * radius;
        }
        None
    }

    /// Goes on from the first firm place to one that is good to stand on. `passed` is the height of what came before.
    fn top_from(&self, edge: &Rest, passed: f32, level: f32, free: f32) -> Top {
        let (motor, radius, up) = (self.motor, self.motor.shape.radius, self.motor.body.up);
        let brink = if edge.hit.is_edge() { edge.hit.point.dot(self.heading) } else { edge.along };
        let further = min(max(brink, edge.along) + STAND_IN * radius, free);
        let is_good = |rest: &Rest| motor.is_firm(&rest.hit) && rest.clearance > edge.clearance - radius;
        let stand = self.lower_foot(further, level).filter(is_good).unwrap_or(*edge);
        // On a top that is thinner than the foot, such as a fence, the body stands over it and not beyond.
        let is_beyond = stand.hit.is_edge() && stand.hit.normal.dot(self.heading) > 0.0;
        let forward = if is_beyond { stand.hit.point.dot(self.heading) } else { stand.along };

        // On a slope, the round foot rests a little above the ground under its middle.
        let hover = if edge.hit.is_edge() { 0.0 } else { radius * (1.0 / edge.hit.normal.dot(up) - 1.0) };
        Top {
            edge: edge.hit,
            height: max(edge.clearance - hover, passed),
            rise: max(max(edge.clearance, stand.clearance), passed),
            forward,
            least_forward: min(edge.along + LEAST_STAND_IN * radius, forward),
        }
    }

    fn lower_foot(&self, along: f32, level: f32) -> Option<Rest> {
        let up = self.motor.body.up;
        let from = self.heading * along + up * level;
        let depth = level + self.motor.shape.height;
        let hit = self.motor.cast_with_height(self.start.moved(from), 0.0, -up, depth)?.after(-from);
        let clearance = if hit.is_edge() { hit.point.dot(up) } else { level - hit.distance };
        Some(Rest { along, clearance, hit })
    }

    /// A tag counts on any piece at the edge, so a plain coping does not hide the tagged wall under it.
    fn is_tagged(&self, top: &Top, wall: Tags) -> bool {
        if (wall | top.edge.surface.tags).contains(Tags::LEDGE) {
            return true;
        }
        let size = self.motor.shape.radius;
        let under_edge = self.heading * self.to_wall + self.motor.body.up * (top.height - 0.5 * size);
        let hand =
            Capsule::sphere(self.start.moved(under_edge + self.heading * (0.5 * size)).position, 0.5 * size);
        let tagged = Overlap::new(hand, 0.0).filtered(self.motor.solid().requiring(Tags::LEDGE));
        !self.motor.contacts(&tagged).is_empty()
    }

    /// The rise and the way forward that take the standing body onto `top`, if nothing is in their way.
    fn with_room(&self, top: &Top) -> Option<(f32, f32)> {
        let (shape, up) = (self.motor.shape, self.motor.body.up);
        [0.5 * shape.skin, BUMP_ROOM * shape.radius].into_iter().find_map(|spare| {
            let rise = Some(min(top.rise + spare, self.headroom)).filter(|rise| *rise >= top.rise)?;
            let blocked = self.motor.cast_with_height(
                self.start.moved(up * rise),
                shape.height,
                self.heading,
                top.forward,
            );
            let forward = blocked.map_or(top.forward, |hit| hit.distance);
            (forward >= top.least_forward).then_some((rise, forward))
        })
    }
}
