//! How far a capsule can go with nothing to meet.

use surefoot::math::{Vec3, min};
use surefoot::world::{Room, Tags};

use crate::aabb::Aabb;
use crate::format::{Node, Packet, Parts, record};
use crate::lanes::{Lanes, Vectors, each};
use crate::probe::{Candidates, Gathered, Probe, region_of};
use crate::tree::{Bounds, Seeker, walk};

/// Metres within which a point is on a plane.
pub(crate) const FLUSH: f32 = 2e-4;

/// Looks for the triangle that the capsule rests on.
struct Resting<'a, L> {
    probe: Probe<'a, L>,
    normal: Vec3,
    /// From the point of rest to that triangle's nearest edge.
    inset: f32,
}

impl<L: Lanes> Seeker<'_> for Resting<'_, L> {
    #[cfg_attr(target_pointer_width = "64", inline(always))]
    fn wants(&self, node: &Node) -> u32 {
        self.probe.bounds.overlap(node)
    }

    #[cfg_attr(target_pointer_width = "64", inline(always))]
    fn visit(&mut self, packet: &Packet) {
        let lanes = self.probe.bounds.overlap(packet);
        if lanes == 0 {
            return;
        }
        let planes = self.probe.planes(packet);
        let sag = (planes.height.abs() - L::splat(self.probe.capsule.radius)).abs();
        for lane in each(lanes & L::bits(sag.lt(L::splat(FLUSH)))) {
            let (record, normal) = (record(packet, lane), planes.normal.lane(lane));
            let is_firm = self
                .probe
                .surface(record)
                .is_some_and(|surface| !surface.tags.intersects(Tags::ONE_WAY | Tags::WATER));
            if is_firm && (normal == self.normal || normal == -self.normal) {
                let edges = self.probe.edges(record);
                let inward = edges.start.cross(edges.span).dot(Vectors::splat(normal))
                    / edges.span.dot(edges.span).sqrt();
                let [a, b, c, _] = inward.to_array();
                self.inset = surefoot::math::max(min(min(a, b), c), self.inset);
            }
        }
    }
}

/// Looks for the nearest triangle that is not flush with the ground or under it.
struct Clearing<'a, L> {
    probe: Probe<'a, L>,
    query: &'a Room,
    /// The packets that have been measured.
    known: &'a [&'a Packet],
    room: f32,
}

impl<L: Lanes> Seeker<'_> for Clearing<'_, L> {
    #[cfg_attr(target_pointer_width = "64", inline(always))]
    fn wants(&self, node: &Node) -> u32 {
        if self.room < self.query.least { 0 } else { self.probe.bounds.overlap(node) }
    }

    #[cfg_attr(target_pointer_width = "64", inline(always))]
    fn visit(&mut self, packet: &Packet) {
        if !self.known.iter().any(|known| core::ptr::eq(*known, packet)) {
            self.measure(packet);
        }
    }
}

impl<L: Lanes> Clearing<'_, L> {
    #[cfg_attr(target_pointer_width = "64", inline(always))]
    fn measure(&mut self, packet: &Packet) {
        let lanes = self.probe.bounds.overlap(packet);
        if lanes == 0 {
            return;
        }
        let planes = self.probe.planes(packet);
        let (rod, before) = (self.probe.rod(), self.room);
        let reach = L::splat(rod.radius + self.room);
        for lane in each(lanes & L::bits(planes.clearance().lt(reach))) {
            let record = record(packet, lane);
            let triangle = self.probe.triangle(packet, lane);
            let rises = |ground: Vec3| {
                L::bits(L::splat(FLUSH - rod.radius).lt(triangle.edges.start.dot(Vectors::splat(ground))))
                    != 0
            };
            if self.room >= self.query.least
                && self.query.ground.is_none_or(rises)
                && self.probe.surface(record).is_some()
            {
                self.room = min(triangle.closest(&rod).distance, self.room);
            }
        }
        if self.room < before {
            self.probe.bounds = Bounds::new(&region_of(&self.query.capsule, self.room));
        }
    }
}

pub(crate) fn room<L: Lanes>(parts: &Parts<'_>, gathered: Gathered<'_, L>, query: &Room) -> f32 {
    let mut filter = surefoot::world::Filter::SOLID.on_layers(query.layers);
    filter.skip = Tags::NO_COLLISION;
    let probe = |region| Probe::<L>::new(parts, &query.capsule, &filter, &region);
    let mut room = query.most;
    if let Some(normal) = query.ground {
        let sole = region_of(
            &surefoot::world::Capsule::sphere(query.capsule.bottom() - normal * query.capsule.radius, 0.0),
            FLUSH,
        );
        let mut resting = Resting { probe: probe(sole), normal, inset: 0.0 };
        if let Some(candidates) = Candidates::within(gathered, &Aabb::of(&sole)) {
            candidates.search(parts, &mut resting);
        }
        room = min(resting.inset, room);
    }
    let mut clearing = Clearing { probe: probe(region_of(&query.capsule, room)), query, known: &[], room };
    // What was gathered is nearest, and usually settles a refusal at once.
    clearing.known = gathered.map_or(&[][..], |(_, packets)| packets);
    clearing.known.iter().for_each(|packet| clearing.measure(packet));
    walk(parts, &mut clearing);
    if clearing.room >= query.least { clearing.room } else { 0.0 }
}
