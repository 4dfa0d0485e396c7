//! Every triangle within a margin of a capsule.

use surefoot::math::max;
use surefoot::world::{Contact, Overlap};

use crate::aabb::Aabb;
use crate::format::{Node, Packet, Parts, is_one_sided, record};
use crate::lanes::{Lanes, each};
use crate::probe::{Candidates, Gathered, Probe, normal_in};
use crate::tree::Seeker;

struct ContactSearch<'a, L> {
    probe: Probe<'a, L>,
    /// The box round the capsule's segment.
    segment: Aabb<L>,
    margin: f32,
    found: &'a mut dyn FnMut(Contact),
}

impl<L: Lanes> ContactSearch<'_, L> {
    #[inline(never)]
    fn examine(&mut self, packet: &Packet, lanes: u32) {
        let reach = L::splat(self.probe.capsule.radius + self.margin);
        let planes = self.probe.planes(packet);
        let lanes = lanes & L::bits(planes.clearance().lt(reach));
        if lanes == 0 {
            return;
        }
        // The capsule is round, so much that is in its box is still out of its reach.
        let apart = self.segment.way_to(packet);
        for lane in each(lanes & L::bits(apart.dot(apart).le(reach * reach))) {
            let edges = self.probe.edges(record(packet, lane));
            let is_near_edge = L::bits(edges.approach(&self.probe.rod()).squared.le(reach * reach)) != 0;
            if is_near_edge || edges.surround(planes.nearest().center.lane(lane), normal_in(packet, lane)) {
                self.measure(packet, lane);
            }
        }
    }

    #[inline(never)]
    fn measure(&mut self, packet: &Packet, lane: usize) {
        let record = record(packet, lane);
        let triangle = self.probe.triangle(packet, lane);
        let touch = triangle.closest(&self.probe.rod());
        if touch.distance < self.margin
            && (!is_one_sided(record) || touch.normal.dot(triangle.normal) >= 0.0)
            && let Some(surface) = self.probe.surface(record)
        {
            (self.found)(Contact::new(touch.distance, self.probe.world(touch.point), touch.normal, surface));
        }
    }
}

impl<L: Lanes> Seeker<'_> for ContactSearch<'_, L> {
    #[cfg_attr(target_pointer_width = "64", inline(always))]
    fn wants(&self, node: &Node) -> u32 {
        self.probe.bounds.overlap(node)
    }

    #[cfg_attr(target_pointer_width = "64", inline(always))]
    fn visit(&mut self, packet: &Packet) {
        let lanes = self.probe.bounds.overlap(packet);
        if lanes != 0 {
            self.examine(packet, lanes);
        }
    }
}

#[cfg_attr(target_pointer_width = "64", inline(always))]
pub(crate) fn contacts<L: Lanes>(
    parts: &Parts<'_>,
    gathered: Gathered<'_, L>,
    query: &Overlap,
    found: &mut dyn FnMut(Contact),
) {
    let segment = Aabb::round_segment(&query.capsule);
    let bounds = segment.grown(max(query.capsule.radius + query.margin, 0.0));
    let Some(candidates) = Candidates::within(gathered, &bounds) else { return };
    let probe = Probe::new(parts, &query.capsule, &query.filter, &bounds.region());
    candidates.search(parts, &mut ContactSearch { probe, segment, margin: query.margin, found });
}
