//! Obstacles as a search sees them.
//!
//! A route stays out of each disc, and bends on a ring: a regular polygon drawn round the disc. One side of each ring
//! faces the start, so that a start which touches a disc is still outside its ring.

use surefoot::math::{Vec2, max, min};

use crate::format::is_in_range;
use crate::mesh::Mesh;
use crate::plane::{TOUCH, left_of, level, passes_within};
use crate::polygon::Place;
use crate::request::Obstacle;

const SIDES: usize = 16;
/// The cosines of 22.5°, 45° and 67.5°.
const COS: [f32; 3] = [0.923_879_5, core::f32::consts::FRAC_1_SQRT_2, 0.382_683_43];
/// The outward normal of each side of a ring. Corner `k` lies between sides `k` and `k + 1`.
const NORMALS: [Vec2; SIDES] = {
    let mut normals = [Vec2::X; SIDES];
    normals[1] = Vec2::new(COS[0], COS[2]);
    normals[2] = Vec2::new(COS[1], COS[1]);
    normals[3] = Vec2::new(COS[2], COS[0]);
    let mut side = 4;
    while side < SIDES {
        normals[side] = Vec2::new(-normals[side - 4].y, normals[side - 4].x);
        side += 1;
    }
    normals
};
/// How much further from the middle a ring's corners are than its sides: 1 / cos 11.25°.
const CORNER_REACH: f32 = 1.019_591_2;
/// Metres between a disc and the sides of its ring, so that rounding never puts a side inside the disc.
const CLEARANCE: f32 = TOUCH;

/// Some of the discs, as a bit for each.
pub(crate) type DiscSet = u32;

/// The members of a set of bits, lowest first.
pub(crate) fn members(mut set: u32) -> impl Iterator<Item = usize> {
    core::iter::from_fn(move || {
        let member = (set != 0).then(|| set.trailing_zeros() as usize);
        set &= set.wrapping_sub(1);
        member
    })
}

#[derive(Clone, Copy, Debug)]
pub(crate) struct Disc {
    pub(crate) center: Vec2,
    pub(crate) radius: f32,
    height: f32,
    /// The normal of the ring's first side.
    facing: Vec2,
}

impl Disc {
    /// The radius of the circle through the ring's corners.
    pub(crate) fn outer_radius(&self) -> f32 {
        (self.radius + CLEARANCE) * CORNER_REACH
    }

    pub(crate) fn corner(&self, corner: usize) -> Vec2 {
        let middle = NORMALS[corner] + NORMALS[(corner + 1) % SIDES];
        let scale = (self.radius + CLEARANCE) / (1.0 + COS[0]);
        self.center + self.facing.rotate(middle) * scale
    }

    /// `point` in the axes of the ring.
    fn local(&self, point: Vec2) -> Vec2 {
        let offset = point - self.center;
        Vec2::new(self.facing.dot(offset), self.facing.perp_dot(offset))
    }

    /// The corners at which lines from `point` graze the ring. From one corner they are its neighbours.
    pub(crate) fn tangents(&self, point: Vec2) -> impl Iterator<Item = usize> {
        let local = self.local(point);
        let mut seen = 0_u16;
        for (side, normal) in NORMALS.iter().enumerate() {
            seen |= u16::from(normal.dot(local) >= self.radius) << side;
        }
        members(u32::from(seen ^ seen.rotate_right(1)))
    }

    /// The corner by which a line from `point` passes the ring on the left, or else on the right.
    pub(crate) fn tangent(&self, point: Vec2, on_left: bool) -> Option<Vec2> {
        let mut corners = self.tangents(point).map(|corner| self.corner(corner));
        corners.find(|corner| (left_of(point, self.center, *corner) > 0.0) == on_left)
    }

    /// The shares of a segment between which it is inside the ring, by Cyrus-Beck clipping.
    fn cut(&self, from: Vec2, to: Vec2) -> Option<[f32; 2]> {
        if !passes_within(from, to, self.center, self.outer_radius()) {
            return None;
        }
        let start = self.local(from);
        let span = self.local(to) - start;
        let mut enters = 0.0;
        let mut leaves = 1.0;
        for normal in NORMALS {
            let depth = self.radius + CLEARANCE - normal.dot(start);
            let rate = normal.dot(span);
            if rate > 0.0 {
                leaves = min(leaves, depth / rate);
            } else if rate < 0.0 {
                enters = max(enters, depth / rate);
            } else if depth < 0.0 {
                return None;
            }
        }
        (enters < leaves).then_some([enters, leaves])
    }

    fn is_on_storey(&self, mesh: &Mesh<'_>, place: Place) -> bool {
        (mesh.parts.height(place) - self.height).abs() < mesh.storey()
    }

    /// Whether the ring may reach into a polygon, on the disc's own storey.
    fn touches(&self, mesh: &Mesh<'_>, polygon: u32) -> bool {
        let point = mesh.parts.outline(polygon).nearest(self.center);
        point.distance_squared(self.center) < self.outer_radius() * self.outer_radius()
            && self.is_on_storey(mesh, Place { polygon, point })
    }
}

#[derive(Clone, Debug, Default)]
pub(crate) struct Discs(heapless::Vec<Disc, { Obstacle::LIMIT }>);

impl Discs {
    pub(crate) const fn none() -> Self {
        Self(heapless::Vec::new())
    }

    /// Takes a request's obstacles. One that holds `start` shrinks to leave it outside, so that a route may leave
    /// that disc but goes no deeper.
    pub(crate) fn set(&mut self, mesh: &Mesh<'_>, obstacles: &[Obstacle], start: Place) {
        self.0.clear();
        let frame = mesh.parts.frame();
        for obstacle in obstacles.iter().take(Obstacle::LIMIT) {
            let position = frame.local(obstacle.position);
            if !(is_in_range(position) && obstacle.radius > 0.0) {
                continue;
            }
            let center = level(position);
            let distance = center.distance(start.point);
            let facing = if distance > TOUCH { (start.point - center) / distance } else { Vec2::X };
            let radius = min(obstacle.radius, Obstacle::MAX_RADIUS);
            let mut disc = Disc { center, radius, height: position.y, facing };
            if distance < radius + CLEARANCE && disc.touches(mesh, start.polygon) {
                disc.radius = distance - CLEARANCE;
            }
            if disc.radius > TOUCH {
                // There is room for every obstacle that is taken.
                let _ = self.0.push(disc);
            }
        }
    }

    pub(crate) fn get(&self, index: usize) -> &Disc {
        &self.0[index]
    }

    #[inline]
    pub(crate) fn all(&self) -> DiscSet {
        ((1_u64 << self.0.len()) - 1) as DiscSet
    }

    #[inline]
    fn those(&self, set: DiscSet, test: impl Fn(&Disc) -> bool) -> DiscSet {
        members(set).filter(|index| test(&self.0[*index])).fold(0, |found, index| found | 1 << index)
    }

    /// Those of `set` that a segment enters, on any storey.
    #[inline]
    pub(crate) fn crossed_by(&self, set: DiscSet, from: Vec2, to: Vec2) -> DiscSet {
        self.those(set, |disc| passes_within(from, to, disc.center, disc.radius))
    }

    /// Whether a segment stays out of all of `set`.
    pub(crate) fn allow(&self, set: DiscSet, from: Vec2, to: Vec2) -> bool {
        !members(set).any(|index| passes_within(from, to, self.0[index].center, self.0[index].radius))
    }

    pub(crate) fn first_on_storey(&self, set: DiscSet, mesh: &Mesh<'_>, polygon: u32) -> Option<usize> {
        members(set).find(|index| self.0[*index].touches(mesh, polygon))
    }

    /// Those whose rings may reach into a polygon.
    #[inline]
    pub(crate) fn touching(&self, mesh: &Mesh<'_>, polygon: u32) -> DiscSet {
        if self.0.is_empty() {
            return 0;
        }
        let [low, high] = mesh.parts.outline(polygon).bounds();
        self.those(self.all(), |disc| {
            (low - disc.center).max(disc.center - high).max_element() < disc.outer_radius()
                && disc.touches(mesh, polygon)
        })
    }

    /// If discs cover `place`, the metres from it to the far side of all that are joined to them.
    pub(crate) fn cluster_over(&self, mesh: &Mesh<'_>, place: Place) -> Option<f32> {
        let mut cluster = self.crossed_by(self.touching(mesh, place.polygon), place.point, place.point);
        let mut unvisited = cluster;
        let mut reach = None;
        while let Some(index) = members(unvisited).next() {
            let disc = &self.0[index];
            reach = Some(max(reach.unwrap_or(0.0), disc.center.distance(place.point) + disc.outer_radius()));
            let joined = self.those(self.all() & !cluster, |other| {
                other.center.distance(disc.center) < other.outer_radius() + disc.outer_radius()
            });
            cluster |= joined;
            unvisited = (unvisited | joined) & !(1 << index);
        }
        reach
    }

    /// Visits the stretches of a segment that lie outside the rings of `set`, as shares of it.
    pub(crate) fn free_stretches(&self, set: DiscSet, from: Vec2, to: Vec2, mut visit: impl FnMut([f32; 2])) {
        let mut cuts: heapless::Vec<[f32; 2], { Obstacle::LIMIT }> =
            members(set).filter_map(|index| self.0[index].cut(from, to)).collect();
        cuts.sort_unstable_by(|a, b| a[0].total_cmp(&b[0]).then(a[1].total_cmp(&b[1])));
        let mut free_from = 0.0;
        for [enters, leaves] in cuts {
            if enters > free_from {
                visit([free_from, enters]);
            }
            free_from = max(free_from, leaves);
        }
        if free_from < 1.0 {
            visit([free_from, 1.0]);
        }
    }
}
