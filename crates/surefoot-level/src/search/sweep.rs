//! The first triangle that a moving capsule meets.
//!
//! Faces are cheap and are tried first. Edges are dear, so they wait, and the face that was hit usually rules
//! them out.

use surefoot::math::{Vec3, max, min};
use surefoot::world::{Hit, Sweep};

use super::FURTHEST;
use crate::aabb::Aabb;
use crate::first_hit::FirstHit;
use crate::format::{Node, Packet, Parts, is_one_sided, record};
use crate::lanes::{Lanes, Vectors, each};
use crate::planes::time_to_close;
use crate::probe::{Candidates, Gathered, Probe, normal_in, region_of};
use crate::tree::{Beam, Seeker};
use crate::triangle::{TIE, Touch, touch_after};

/// The metres by which a lower bound widens the capsule, so that rounding rules out no real hit.
const BOUND_SLACK: f32 = 2e-4;

/// Past this many metres, the box round a whole sweep holds much that the capsule never comes near.
const LONG_SWEEP: f32 = 2.0;

/// How many triangles wait at once. When more come, these are tried early, which only costs time.
const WAITING_ROOM: usize = 16;

/// A triangle that is left until the faces have been tried.
#[derive(Clone, Copy)]
struct Waiting<'a> {
    packet: &'a Packet,
    lane: u8,
    /// No hit on it ranks before this.
    least_rank: f32,
}

impl Waiting<'_> {
    /// The remainder shows the compiler that no index is out of bounds.
    #[cfg_attr(target_pointer_width = "64", inline(always))]
    fn lane(&self) -> usize {
        usize::from(self.lane % 4)
    }
}

struct SweepSearch<'a, L> {
    probe: Probe<'a, L>,
    query: &'a Sweep,
    /// The box round the capsule's segment where it starts.
    segment: Aabb<L>,
    way: Vectors<L>,
    distance: f32,
    /// Only a long sweep has one.
    beam: Option<Beam>,
    first: FirstHit,
    waiting: heapless::Vec<Waiting<'a>, WAITING_ROOM>,
}

impl<'a, L: Lanes> SweepSearch<'a, L> {
    /// The radius that lower bounds use.
    #[cfg_attr(target_pointer_width = "64", inline(always))]
    fn wide_radius(&self) -> L {
        L::splat(self.query.capsule.radius + BOUND_SLACK)
    }

    /// The lanes whose lower bound still lets them win.
    #[cfg_attr(target_pointer_width = "64", inline(always))]
    fn in_time(&self, earliest: L) -> u32 {
        L::bits(earliest.le(L::splat(self.first.rank())))
    }

    /// A distance before which the capsule cannot touch the box round each triangle.
    #[cfg_attr(target_pointer_width = "64", inline(always))]
    fn reach_boxes(&self, packet: &Packet) -> L {
        // The plane across the shortest way to a box separates the two.
        let apart = self.segment.way_to(packet);
        let squared = apart.dot(apart);
        time_to_close(squared - self.wide_radius() * squared.sqrt(), apart.dot(self.way))
    }

    /// A distance before which the capsule cannot touch a triangle, from the planes through its edges.
    #[cfg_attr(target_pointer_width = "64", inline(always))]
    fn reach_edges(&self, waiting: &Waiting<'_>) -> f32 {
        let edges = self.probe.edges(record(waiting.packet, waiting.lane()));
        let normal = Vectors::splat(normal_in(waiting.packet, waiting.lane()));
        edges.earliest_touch(
            normal,
            self.probe.shaft,
            self.way,
            self.wide_radius(),
            L::splat(waiting.least_rank),
        )
    }

    #[cfg_attr(target_pointer_width = "64", inline(always))]
    fn offer(&mut self, rank: f32, touch: Touch, packet: &Packet, lane: usize) {
        let record = record(packet, lane);
        if touch.distance <= self.distance
            && (!is_one_sided(record) || touch.face == normal_in(packet, lane))
            && let Some(surface) = self.probe.surface(record)
        {
            let point = self.probe.world(touch.point);
            self.first.offer_with(rank, || {
                Hit::new(touch.distance, point, touch.normal, surface).on_edge_of(touch.face)
            });
        }
    }

    #[cfg_attr(target_pointer_width = "64", inline(always))]
    fn defer(&mut self, packet: &'a Packet, lane: usize, least_rank: f32) {
        if self.waiting.is_full() {
            self.try_waiting();
        }
        // There is room: a full list has just been emptied.
        let _ = self.waiting.push(Waiting { packet, lane: lane as u8, least_rank });
    }

    /// Sweeps against the faces in `lanes`, and defers those triangles whose edges may still be hit first.
    #[inline(never)]
    fn try_faces(&mut self, packet: &'a Packet, lanes: u32) {
        let planes = self.probe.planes(packet);
        let radius = self.query.capsule.radius;
        let to_plane = planes.reach(self.way, L::splat(radius));
        let earliest = self.beam.as_ref().map_or(to_plane, |beam| to_plane.max(beam.entry(packet)));
        let lanes = lanes & self.in_time(earliest);

        // A capsule that reaches through a plane from the start is nearly always beside the face, not on it.
        let is_clear = L::splat(0.0).lt(to_plane);
        let mut undecided = lanes;
        if lanes & L::bits(is_clear) != 0 {
            let nearest = planes.nearest();
            let [x, y, z] = (nearest.center + self.way * to_plane).0.map(L::to_array);
            for lane in each(lanes & L::bits(is_clear)) {
                let center = Vec3::new(x[lane], y[lane], z[lane]);
                if self.probe.edges(record(packet, lane)).surround(center, normal_in(packet, lane)) {
                    let touch =
                        Touch::on_face(to_plane.to_array()[lane], center, nearest.facing.lane(lane), radius);
                    self.offer(earliest.to_array()[lane], touch, packet, lane);
                    undecided &= !(1 << lane);
                }
            }
        }

        // Where the face was missed only an edge is left, and that ranks a tie later.
        let least_ranks = earliest + L::select(is_clear, L::splat(TIE), L::splat(0.0));
        undecided &= self.in_time(least_ranks);
        if undecided != 0 {
            let least_ranks = least_ranks.max(self.reach_boxes(packet));
            for lane in each(undecided & self.in_time(least_ranks)) {
                self.defer(packet, lane, least_ranks.to_array()[lane]);
            }
        }
    }

    /// Tightens each triangle's bound, then sweeps against those that are left, the most promising first.
    #[inline(never)]
    fn try_waiting(&mut self) {
        // Nothing here branches on a new bound, so the processor can begin on the next before it has the last.
        for index in 0..self.waiting.len() {
            let waiting = &self.waiting[index];
            if waiting.least_rank <= self.first.rank() {
                self.waiting[index].least_rank = max(self.reach_edges(waiting), waiting.least_rank);
            }
        }
        // Ranks are never negative, so their bits sort as they do.
        while let Some(next) =
            (0..self.waiting.len()).min_by_key(|index| self.waiting[*index].least_rank.to_bits())
        {
            let Waiting { packet, least_rank, .. } = self.waiting[next];
            if least_rank > self.first.rank() {
                break;
            }
            self.waiting[next].least_rank = f32::INFINITY;
            self.try_exactly(packet, self.waiting[next].lane(), least_rank);
        }
        self.waiting.clear();
    }

    #[inline(never)]
    fn try_exactly(&mut self, packet: &Packet, lane: usize, least_rank: f32) {
        let triangle = self.probe.triangle(packet, lane);
        let rod = self.probe.rod();
        let direction = self.query.direction;
        // The limit is the query's own. That of the best hit so far would let the order of the search into the bits.
        let limit = self.distance;
        let found = if least_rank > 0.0 {
            // The capsule starts clear of the triangle and does not come down on its face, so only edges are left.
            let distance = triangle.edges.first_touch(&rod, direction, limit);
            (distance <= min(limit, self.first.rank())).then(|| {
                triangle.rank_edge(
                    touch_after(&triangle.edges, &rod, direction, distance, triangle.normal),
                    rod.up,
                )
            })
        } else {
            triangle.sweep(&rod, direction, limit)
        };
        if let Some((rank, touch)) = found {
            self.offer(max(rank, least_rank), touch, packet, lane);
        }
    }
}

impl<'a, L: Lanes> Seeker<'a> for SweepSearch<'a, L> {
    #[cfg_attr(target_pointer_width = "64", inline(always))]
    fn wants(&self, node: &Node) -> u32 {
        let lanes = self.probe.bounds.overlap(node);
        self.beam.as_ref().map_or(lanes, |beam| lanes & self.in_time(beam.entry(node)))
    }

    #[cfg_attr(target_pointer_width = "64", inline(always))]
    fn visit(&mut self, packet: &'a Packet) {
        let lanes = self.probe.bounds.overlap(packet);
        if lanes != 0 {
            self.try_faces(packet, lanes);
        }
    }
}

/// The box outside which a sweep meets nothing.
#[cfg_attr(target_pointer_width = "64", inline(always))]
pub(crate) fn bounds_of_sweep<L: Lanes>(query: &Sweep) -> Aabb<L> {
    let start = Aabb::round_segment(&query.capsule).grown(query.capsule.radius);
    start.swept(query.direction, min(query.distance, FURTHEST))
}

#[cfg_attr(target_pointer_width = "64", inline(always))]
pub(crate) fn sweep<L: Lanes>(parts: &Parts<'_>, gathered: Gathered<'_, L>, query: &Sweep) -> Option<Hit> {
    sweep_within(parts, gathered, query, &bounds_of_sweep(query))
}

/// The same, given the query's [bounds](bounds_of_sweep).
#[cfg_attr(target_pointer_width = "64", inline(always))]
pub(crate) fn sweep_within<L: Lanes>(
    parts: &Parts<'_>,
    gathered: Gathered<'_, L>,
    query: &Sweep,
    bounds: &Aabb<L>,
) -> Option<Hit> {
    let distance = min(query.distance, FURTHEST);
    let candidates = Candidates::within(gathered, bounds)?;
    let mut seeker = SweepSearch::<L> {
        probe: Probe::new(parts, &query.capsule, &query.filter, &bounds.region()),
        query,
        segment: Aabb::round_segment(&query.capsule),
        way: Vectors::splat(query.direction),
        distance,
        beam: (distance > LONG_SWEEP).then(|| Beam::new(region_of(&query.capsule, 0.0), query.direction)),
        // An edge ranks up to three ties later than its distance.
        first: FirstHit::up_to(distance * 1.000_001 + 4.0 * TIE),
        waiting: heapless::Vec::new(),
    };
    candidates.search(parts, &mut seeker);
    if !seeker.waiting.is_empty() {
        seeker.try_waiting();
    }
    seeker.first.hit()
}
