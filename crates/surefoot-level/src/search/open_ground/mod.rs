//! How far the flat ground under a capsule goes on, with nothing in the way.
//!
//! The ground is every triangle that a sweep down could not tell from the one underfoot. It ends at each of their edges that
//! no other of them shares. Any other triangle is an obstacle.
//!
//! Each end and each obstacle is put behind a separating plane, which the capsule must stay clear of. Those at the ends lie
//! low, like the sides of a dish, so the next triangles of a gentle terrain are behind them already and cost little.

mod cuts;

use cuts::{Corners, Cuts, Plane, ROUNDING};
use surefoot::math::{Vec3, flatten, max, min};
use surefoot::world::{Clearing, OpenGround};

use crate::aabb::Aabb;
use crate::edges::{Edges, Rod};
use crate::format::{Node, Packet, Parts, Record, is_one_sided, record};
use crate::lanes::{Lanes, Vectors, each};
use crate::probe::{Probe, normal_in};
use crate::tree::{Bounds, Seeker, walk};
use crate::triangle::TIE;

/// With more triangles than this, the ground is taken to end sooner than it does.
const MOST_TILES: usize = 12;
/// With more obstacles than this, the search would cost more than it saves, and is given up.
const MOST_WAITING: usize = 28;
/// The lean of the plane at an end, which is 11.5°. A steeper one hides more, and keeps the capsule further from the end.
const DISH_SINE: f32 = 0.2;
const DISH_COSINE: f32 = 0.979_795_9;
/// A triangle that stays this many radii under the ground cannot be hit before it.
const BURIED: f32 = 0.05;
/// A clearing of fewer radii than this is of no use.
const LEAST_RADII: f32 = 0.5;

/// A triangle of the ground.
#[derive(Clone, Copy)]
struct Tile<'a> {
    record: &'a Record,
    /// Whether it winds clockwise, seen from above.
    is_flipped: bool,
}

impl Tile<'_> {
    /// The starts or the ends of its edges, anticlockwise.
    #[inline]
    fn corners<L: Lanes>(&self, ends: bool) -> Vectors<L> {
        Vectors::load(self.record, usize::from(ends != self.is_flipped), 5)
    }
}

struct Survey<'a, L> {
    probe: Probe<'a, L>,
    query: &'a OpenGround,
    /// The box round the capsule's segment.
    segment: Aabb<L>,
    /// The point that it rests on.
    sole: Vec3,
    /// The query's, and as much more as lets an edge of the ground rank before an obstacle's face.
    drop: f32,
    clearing: Clearing,
    tiles: heapless::Vec<Tile<'a>, MOST_TILES>,
    waiting: heapless::Vec<(&'a Packet, usize), MOST_WAITING>,
    cuts: Cuts,
}

impl<'a, L: Lanes> Survey<'a, L> {
    /// From the segment, beyond which nothing matters.
    fn reach(&self) -> f32 {
        self.query.capsule.radius + self.drop + self.clearing.radius()
    }

    fn is_refused(&self) -> bool {
        self.clearing.radius() < LEAST_RADII * self.query.capsule.radius
    }

    /// Sorts the triangles in `lanes` into ground and obstacles.
    #[inline(never)]
    fn examine(&mut self, packet: &'a Packet, lanes: u32) {
        let (planes, reach) = (self.probe.planes(packet), L::splat(self.reach()));
        let apart = self.segment.way_to(packet);
        let is_near = planes.clearance().lt(reach) & apart.dot(apart).le(reach * reach);
        for lane in each(lanes & L::bits(is_near)) {
            let (record, normal) = (record(packet, lane), normal_in(packet, lane));
            let is_flipped = normal == -self.query.normal;
            let is_ground = (normal == self.query.normal || is_flipped)
                && self.probe.surface(record) == Some(self.query.surface)
                && !is_one_sided(record)
                && self.is_within_tolerance(
                    record,
                    planes.height.to_array()[lane] * if is_flipped { -1.0 } else { 1.0 },
                );
            if is_ground {
                // One that finds no room only ends the ground early.
                let _ = self.tiles.push(Tile { record, is_flipped });
            } else if self.waiting.push((packet, lane)).is_err() {
                self.clearing = Clearing::NONE;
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

    /// The metres that the capsule may go toward `plane`.
    fn gap_to(&self, plane: &Plane) -> f32 {
        let capsule = &self.query.capsule;
        let rise = capsule.up.dot(plane.normal);
        let nearer_end = min(rise * capsule.length, -rise * self.drop);
        nearer_end - plane.offset - capsule.radius + self.query.overlap
    }

    /// The same along the ground.
    fn way_to(&self, plane: &Plane) -> f32 {
        self.gap_to(plane) / max(flatten(plane.normal, self.query.normal).length(), 1e-3)
    }

    fn cut(&mut self, plane: Plane) {
        // The clearing is over the ground only if no end lies between it and the sole.
        if self.sole.dot(plane.normal) <= plane.offset {
            self.clearing = Clearing::NONE;
        }
        self.clearing.cut(plane.normal, self.gap_to(&plane));
        self.cuts.add(plane);
    }

    #[inline]
    fn keep_clear_of(&mut self, packet: &Packet, lane: usize) {
        let record = record(packet, lane);
        let corners = Corners::new(self.probe.edges(record).start);
        if self.cuts.hide(&corners) || self.probe.surface(record).is_none() {
            return;
        }
        let triangle = self.probe.triangle(packet, lane);
        let nearest = triangle.closest(&self.probe.rod());
        if nearest.distance > self.clearing.radius() + self.drop + corners.rounding {
            return;
        }
        // At the foot of a slope, the slope's own plane leaves more room than the one across the shortest way.
        let across = corners.plane(nearest.normal);
        let own = corners.plane(if triangle.height < 0.0 { -triangle.normal } else { triangle.normal });
        self.cut(if self.way_to(&own) > self.way_to(&across) { own } else { across });
    }

    /// Cuts the clearing at the edges where the ground ends.
    fn keep_within_the_ground(&mut self) {
        let point = Rod { length: 0.0, radius: 0.0, ..self.probe.rod() };
        let mut is_over_ground = false;
        for index in 0..self.tiles.len() {
            let tile = self.tiles[index];
            let edges = self.probe.edges(tile.record);
            let from_sole = edges.moved(-self.sole);
            let normal = if tile.is_flipped { -self.query.normal } else { self.query.normal };
            is_over_ground |= from_sole.surround(Vec3::ZERO, normal);
            let approach = from_sole.approach(&point);
            let distances = approach.squared.sqrt();
            for lane in each(L::bits(distances.lt(L::splat(self.reach()))) & 0b111) {
                if self.is_shared(&tile, lane) {
                    continue;
                }
                let start = edges.start.lane(lane);
                let end = edges.start.lane((lane + 1) % 3);
                let ends = Corners::new(Edges::<L>::of([start, end, end]).start);
                if !self.cuts.hide(&ends) {
                    let inward = approach.apart.lane(lane) / max(distances.to_array()[lane], 1e-9);
                    self.cut(ends.plane((self.query.normal * DISH_COSINE + inward * DISH_SINE).normalize()));
                }
            }
        }
        if !is_over_ground {
            self.clearing = Clearing::NONE;
        }
    }

    /// Whether the ground goes on beyond one of a tile's edges. The tile there has the same edge, the other way round.
    fn is_shared(&self, tile: &Tile<'_>, lane: usize) -> bool {
        let start = Vectors::<L>::splat(tile.corners::<L>(false).lane(lane));
        let end = Vectors::<L>::splat(tile.corners::<L>(true).lane(lane));
        let matches = |a: Vectors<L>, b: Vectors<L>| L::bits(a.all_le(b) & b.all_le(a));
        self.tiles.iter().any(|other| {
            let starts = matches(other.corners(false), end);
            starts != 0 && starts & matches(other.corners(true), start) != 0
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

pub(crate) fn open_ground<L: Lanes>(parts: &Parts<'_>, query: &OpenGround) -> Clearing {
    let segment = Aabb::round_segment(&query.capsule);
    let mut survey = Survey::<L> {
        probe: Probe::new(parts, &query.capsule, &query.filter, &segment.region()),
        query,
        segment,
        sole: -query.normal * query.capsule.radius,
        drop: query.drop + 4.0 * TIE,
        clearing: Clearing::over(query.normal, query.most),
        tiles: heapless::Vec::new(),
        waiting: heapless::Vec::new(),
        cuts: Cuts::of(Plane { normal: query.normal, offset: -(1.0 + BURIED) * query.capsule.radius }),
    };
    survey.probe.bounds = Bounds::new(&segment.grown(survey.reach()).region());
    walk(parts, &mut survey);
    if !survey.is_refused() {
        survey.keep_within_the_ground();
    }
    while let Some((packet, lane)) = survey.waiting.pop().filter(|_| !survey.is_refused()) {
        survey.keep_clear_of(packet, lane);
    }
    if survey.is_refused() { Clearing::NONE } else { survey.clearing }
}
