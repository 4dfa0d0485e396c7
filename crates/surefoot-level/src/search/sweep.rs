//! The first triangle that a moving capsule meets.
//!
//! Faces are cheap and are tried first. Edges are dear, so they wait, and the face that was hit usually rules
//! them out.

use surefoot::math::{max, min};
use surefoot::world::{Hit, Region, Sweep};

use super::FURTHEST;
use crate::first_hit::FirstHit;
use crate::format::{Node, Parts, Record, is_one_sided, record};
use crate::lanes::{Lanes, Vectors, each};
use crate::probe::{Gathered, Planes, Probe, region_of, search};
use crate::tree::{Beam, Bounds, Seeker};
use crate::triangle::{FaceSweep, TIE, Touch, Triangle};

/// Past this many metres, the box round a whole sweep holds much that the capsule never comes near.
const LONG_SWEEP: f32 = 2.0;

/// How many triangles wait at once. When more come, these are tried early, which only costs time.
const WAITING_ROOM: usize = 16;

/// A triangle that is left until the faces have been tried.
#[derive(Clone, Copy, Default)]
struct Waiting {
    /// Four times the packet, plus the lane.
    triangle: u32,
    /// No hit on it ranks before this.
    least_rank: f32,
}

struct SweepSearch<'a, L> {
    probe: Probe<'a, L>,
    query: &'a Sweep,
    distance: f32,
    /// Only a long sweep has one.
    beam: Option<Beam>,
    first: FirstHit,
    waiting: [Waiting; WAITING_ROOM],
    count: usize,
}

impl<L: Lanes> SweepSearch<'_, L> {
    /// How far the capsule goes before it touches each plane: zero if it does already, infinity if never.
    #[cfg_attr(target_pointer_width = "64", inline(always))]
    fn reach_planes(&self, planes: &Planes<L>) -> L {
        let zero = L::splat(0.0);
        let rising = Vectors::splat(self.query.direction).dot(planes.normal);
        let gap = planes.low.max(zero - planes.high) - L::splat(self.query.capsule.radius);
        let closing = L::select(zero.lt(planes.low), zero - rising, rising);
        // With no gap and no closing the quotient is NaN, which `max` turns into zero.
        (gap / closing.max(zero)).max(zero)
    }

    #[cfg_attr(target_pointer_width = "64", inline(always))]
    fn offer(&mut self, rank: f32, touch: Touch, triangle: &Triangle<L>, record: &Record) {
        if touch.distance <= self.distance
            && (!is_one_sided(record) || touch.face == triangle.normal)
            && let Some(surface) = self.probe.surface(record)
        {
            let hit = Hit::new(touch.distance, self.probe.world(touch.point), touch.normal, surface);
            self.first.offer(rank, hit.on_edge_of(touch.face));
        }
    }

    #[cfg_attr(target_pointer_width = "64", inline(always))]
    fn defer(&mut self, waiting: Waiting) {
        if self.count == WAITING_ROOM {
            self.try_waiting();
        }
        self.waiting[self.count % WAITING_ROOM] = waiting;
        self.count += 1;
    }

    #[cfg_attr(target_pointer_width = "64", inline(always))]
    fn try_waiting(&mut self) {
        for index in 0..core::mem::take(&mut self.count) {
            let waiting = self.waiting[index % WAITING_ROOM];
            if waiting.least_rank <= self.first.rank() {
                self.try_whole(waiting);
            }
        }
    }

    #[inline(never)]
    fn try_whole(&mut self, waiting: Waiting) {
        let Some(packet) = self.probe.parts.packets.get(waiting.triangle as usize / 4) else { return };
        let lane = waiting.triangle as usize % 4;
        let triangle = self.probe.triangle_in(packet, lane);
        let earliest = triangle.earliest_touch(&self.probe.rod(), self.query.direction, waiting.least_rank);
        if earliest <= self.first.rank() {
            self.try_exactly(&triangle, record(packet, lane), max(earliest, waiting.least_rank));
        }
    }

    #[inline(never)]
    fn try_exactly(&mut self, triangle: &Triangle<L>, record: &Record, least_rank: f32) {
        // The limit is the query's own. That of the best hit so far would let the order of the search into the bits.
        if let Some((rank, touch)) = triangle.sweep(&self.probe.rod(), self.query.direction, self.distance) {
            self.offer(max(rank, least_rank), touch, triangle, record);
        }
    }
}

impl<L: Lanes> Seeker for SweepSearch<'_, L> {
    #[cfg_attr(target_pointer_width = "64", inline(always))]
    fn wants(&self, node: &Node) -> u32 {
        let lanes = self.probe.bounds.overlap(node);
        let Some(beam) = &self.beam else { return lanes };
        let entry: L = beam.entry(node);
        lanes & L::bits(entry.le(L::splat(self.first.rank())))
    }

    #[cfg_attr(target_pointer_width = "64", inline(always))]
    fn visit(&mut self, index: u32) {
        let Some((packet, lanes, planes)) = self.probe.open(index) else { return };
        let to_plane = self.reach_planes(&planes);
        let earliest = self.beam.as_ref().map_or(to_plane, |beam| to_plane.max(beam.entry(packet)));
        for lane in each(lanes & L::bits(earliest.le(L::splat(self.first.rank())))) {
            let mut least_rank = earliest.to_array()[lane];
            // A capsule that already straddles the plane is nearly always beside the face, not on it.
            if to_plane.to_array()[lane] > 0.0 {
                let record = record(packet, lane);
                let triangle =
                    self.probe.triangle(record, planes.normal.lane(lane), planes.height.to_array()[lane]);
                match triangle.sweep_face(&self.probe.rod(), self.query.direction) {
                    FaceSweep::Hit(touch) => {
                        self.offer(max(touch.distance, least_rank), touch, &triangle, record);
                        continue;
                    }
                    FaceSweep::Miss => continue,
                    FaceSweep::Edges => least_rank += TIE,
                }
            }
            self.defer(Waiting { triangle: index * 4 + lane as u32, least_rank });
        }
    }
}

/// The box outside which a sweep meets nothing.
#[cfg_attr(target_pointer_width = "64", inline(always))]
pub(crate) fn region_of_sweep(query: &Sweep) -> Region {
    region_of(&query.capsule, 0.0).swept(query.direction * min(query.distance, FURTHEST))
}

#[cfg_attr(target_pointer_width = "64", inline(always))]
pub(crate) fn sweep<L: Lanes>(parts: &Parts<'_>, gathered: Gathered<'_>, query: &Sweep) -> Option<Hit> {
    let distance = min(query.distance, FURTHEST);
    let region = region_of_sweep(query);
    let mut seeker = SweepSearch::<L> {
        probe: Probe { parts, capsule: &query.capsule, filter: &query.filter, bounds: Bounds::new(&region) },
        query,
        distance,
        beam: (distance > LONG_SWEEP).then(|| Beam::new(region_of(&query.capsule, 0.0), query.direction)),
        // An edge ranks up to three ties later than its distance.
        first: FirstHit::up_to(distance * 1.000_001 + 4.0 * TIE),
        waiting: [Waiting::default(); WAITING_ROOM],
        count: 0,
    };
    search(parts, gathered, &region, &mut seeker);
    seeker.try_waiting();
    seeker.first.hit()
}
