//! How far the flat ground under a capsule goes on, with nothing near it.
//!
//! The ground is every triangle that a sweep down could not tell from the one underfoot. It ends at each of their edges that
//! no other of them shares. Any other triangle is an obstacle.

use surefoot::math::{Vec3, min};
use surefoot::world::OpenGround;

use crate::aabb::Aabb;
use crate::edges::Rod;
use crate::format::{Node, Packet, Parts, Record, is_one_sided, record};
use crate::lanes::{Lanes, Vectors, each};
use crate::probe::{Gathered, Probe, normal_in};
use crate::tree::{Bounds, Seeker, walk};

/// With more triangles than this, the ground is taken to end sooner than it does.
const MOST_TRIANGLES: usize = 12;
/// What rounding may add to a height over a plane, for each metre of the numbers that went into it.
const ROUNDING: f32 = 4.0 * f32::EPSILON;
/// A triangle that rises no more than this many radii over the ground is flush with it. The capsule may overhang that.
const FLUSH: f32 = 0.001;
/// One that stays this many radii under the ground cannot be hit before it.
const BURIED: f32 = 0.05;
/// The point that the capsule rests on stays this many radii, and this many metres, from the ground's end and from what is
/// flush with it. A sweep down then hits the ground clearly first.
const INSET_RADII: f32 = 0.1;
const INSET: f32 = 0.01;

/// A triangle of the ground.
#[derive(Clone, Copy)]
struct Tile<'a> {
    record: &'a Record,
    /// Whether it winds clockwise, seen from above.
    is_flipped: bool,
}

impl Tile<'_> {
    /// The starts and the ends of its edges, anticlockwise.
    fn edges<L: Lanes>(&self) -> [Vectors<L>; 2] {
        let [first, second] = [0, 1].map(|at| Vectors::load(self.record, at, 5));
        if self.is_flipped { [second, first] } else { [first, second] }
    }
}

struct Survey<'a, L> {
    probe: Probe<'a, L>,
    query: &'a OpenGround,
    /// The box round the capsule's segment.
    segment: Aabb<L>,
    /// The point that it rests on.
    sole: Vec3,
    inset: f32,
    radius: f32,
    tiles: heapless::Vec<Tile<'a>, MOST_TRIANGLES>,
    /// Whether this is a first look at what is nearest, for a quick refusal.
    is_glance: bool,
}

impl<'a, L: Lanes> Survey<'a, L> {
    /// From the segment, beyond which nothing matters.
    fn reach(&self) -> f32 {
        self.query.capsule.radius + self.query.clearance + self.inset + self.radius
    }

    fn limit_to(&mut self, radius: f32) {
        if radius < self.radius {
            self.radius = radius;
            self.probe.bounds = Bounds::new(&self.segment.grown(self.reach()).region());
        }
    }

    fn is_refused(&self) -> bool {
        self.radius < self.query.least
    }

    #[inline(never)]
    fn examine(&mut self, packet: &'a Packet, lanes: u32) {
        let (planes, reach) = (self.probe.planes(packet), L::splat(self.reach()));
        let apart = self.segment.way_to(packet);
        let is_near = planes.clearance().lt(reach) & apart.dot(apart).le(reach * reach);
        for lane in each(lanes & L::bits(is_near)) {
            let (record, normal) = (record(packet, lane), normal_in(packet, lane));
            let Some(surface) = self.probe.surface(record) else { continue };
            let is_flipped = normal == -self.query.normal;
            let height = planes.height.to_array()[lane] * if is_flipped { -1.0 } else { 1.0 };
            let is_ground = (normal == self.query.normal || is_flipped)
                && surface == self.query.surface
                && !is_one_sided(record)
                && self.is_within_tolerance(record, height);
            if !is_ground {
                self.keep_clear_of(packet, lane);
            } else if !self.is_glance {
                // One that finds no room only ends the ground early.
                let _ = self.tiles.push(Tile { record, is_flipped });
            }
            if self.is_refused() {
                return;
            }
        }
    }

    /// Whether a triangle that is `height` under the segment would be hit where the query expects, from anywhere.
    fn is_within_tolerance(&self, record: &Record, height: f32) -> bool {
        let Vectors(corners) = self.probe.edges(record).start;
        let furthest = L::splat(self.query.capsule.radius + self.query.most);
        let size =
            Vectors(corners.map(|part| part.abs() + furthest)).dot(Vectors::splat(self.query.normal.abs()));
        let spare = self.query.tolerance - (height - self.query.capsule.radius).abs();
        L::bits((size * L::splat(ROUNDING)).le(L::splat(spare))) == 0b1111
    }

    fn keep_clear_of(&mut self, packet: &Packet, lane: usize) {
        let (mut triangle, rod) = (self.probe.triangle(packet, lane), self.probe.rod());
        let heights = triangle.edges.start.dot(Vectors::splat(self.query.normal)) + L::splat(rod.radius);
        let stays_under = |radii: f32| L::bits(heights.lt(L::splat(radii * rod.radius))) == 0b1111;
        if stays_under(-BURIED) {
            return;
        }
        let (from, spare) = if stays_under(FLUSH) {
            triangle.edges = triangle.edges.moved(-self.sole);
            triangle.height += self.sole.dot(triangle.normal);
            (Rod { length: 0.0, radius: 0.0, ..rod }, self.inset)
        } else {
            (rod, self.query.clearance)
        };
        self.limit_to(triangle.closest(&from).distance - spare);
    }

    /// The radius, held within the edges at which the ground ends.
    fn within_the_ground(&self) -> f32 {
        let point = Rod { length: 0.0, radius: 0.0, ..self.probe.rod() };
        let mut to_end = self.radius + self.inset;
        let mut is_over_ground = false;
        for tile in &self.tiles {
            let edges = self.probe.edges(tile.record).moved(-self.sole);
            let normal = if tile.is_flipped { -self.query.normal } else { self.query.normal };
            is_over_ground |= edges.surround(Vec3::ZERO, normal);
            let distances = edges.approach(&point).squared.sqrt();
            for lane in each(L::bits(distances.lt(L::splat(to_end))) & 0b111) {
                if !self.is_shared(tile, lane) {
                    to_end = min(distances.to_array()[lane], to_end);
                }
            }
        }
        if is_over_ground { to_end - self.inset } else { 0.0 }
    }

    /// Whether the ground goes on beyond one of a tile's edges. The tile there has the same edge, the other way round.
    fn is_shared(&self, tile: &Tile<'_>, lane: usize) -> bool {
        let [start, end] = tile.edges::<L>().map(|corners| Vectors::<L>::splat(corners.lane(lane)));
        self.tiles.iter().any(|other| {
            let [starts, ends] = other.edges::<L>();
            L::bits(starts.all_le(end) & end.all_le(starts) & ends.all_le(start) & start.all_le(ends)) != 0
        })
    }
}

impl<'a, L: Lanes> Seeker<'a> for Survey<'a, L> {
    #[cfg_attr(target_pointer_width = "64", inline(always))]
    fn wants(&self, node: &Node) -> u32 {
        if self.is_refused() { 0 } else { self.probe.bounds.overlap(node) }
    }

    #[cfg_attr(target_pointer_width = "64", inline(always))]
    fn visit(&mut self, packet: &'a Packet) {
        let lanes = self.probe.bounds.overlap(packet);
        if lanes != 0 && !self.is_refused() {
            self.examine(packet, lanes);
        }
    }
}

pub(crate) fn open_ground<L: Lanes>(parts: &Parts<'_>, gathered: Gathered<'_, L>, query: &OpenGround) -> f32 {
    let segment = Aabb::round_segment(&query.capsule);
    let mut survey = Survey::<L> {
        probe: Probe::new(parts, &query.capsule, &query.filter, &segment.region()),
        query,
        segment,
        sole: -query.normal * query.capsule.radius,
        inset: INSET_RADII * query.capsule.radius + INSET,
        radius: f32::INFINITY,
        tiles: heapless::Vec::new(),
        is_glance: true,
    };
    survey.limit_to(query.most);
    for packet in gathered.map_or(&[][..], |(_, packets)| packets) {
        survey.visit(packet);
    }
    survey.is_glance = false;
    walk(parts, &mut survey);
    if survey.is_refused() { 0.0 } else { survey.within_the_ground() }
}
