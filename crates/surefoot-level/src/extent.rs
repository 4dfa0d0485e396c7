//! How far a surface goes on along a line.

use surefoot::math::{Vec3, max, min};
use surefoot::world::{Filter, Room, Surface, Tags};

use crate::aabb::Aabb;
use crate::format::{Node, Packet, Parts, record};
use crate::lanes::{Lanes, Vectors, each};
use crate::probe::{Candidates, Gathered, Probe, region_of};
use crate::tree::Seeker;

/// Metres within which a point is on a triangle. The motor leaves a body almost this deep in a wall.
const SLACK: f32 = 6e-4;

/// Collects where the line enters and leaves each triangle that it lies in.
struct Crossing<'a, L> {
    probe: Probe<'a, L>,
    way: Vec3,
    /// Any more are left out, which only shortens the answer.
    spans: [(f32, f32, Surface); 12],
    count: usize,
}

impl<L: Lanes> Seeker<'_> for Crossing<'_, L> {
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
        for lane in each(lanes & L::bits(planes.height.abs().lt(L::splat(SLACK)))) {
            let (record, normal) = (record(packet, lane), planes.normal.lane(lane));
            // A triangle that the line crosses is left at once.
            let (height, drift) = (planes.height.to_array()[lane], self.way.dot(normal));
            let (mut enter, mut leave) =
                (f32::MIN, (SLACK - if drift < 0.0 { -height } else { height }) / drift.abs());
            let Some(surface) = self.probe.surface(record).filter(|_| drift.abs() < 1e-3) else { continue };
            // How far inside each edge the line starts, and how fast it goes further in, both times the edge's length.
            let edges = self.probe.edges(record);
            let inward = Vectors::splat(normal).cross(edges.span);
            let depth = L::splat(SLACK) * edges.span.dot(edges.span).sqrt() - edges.start.dot(inward);
            let rate = Vectors::splat(self.way).dot(inward);
            for (depth, rate) in depth.to_array().into_iter().zip(rate.to_array()).take(3) {
                match () {
                    () if rate > 1e-12 => enter = max(-depth / rate, enter),
                    () if rate < -1e-12 => leave = min(-depth / rate, leave),
                    () => leave = if depth < 0.0 { f32::MIN } else { leave },
                }
            }
            if let Some(free) = self.spans.get_mut(self.count).filter(|_| max(enter, 0.0) < leave) {
                (*free, self.count) = ((enter, leave, surface), self.count + 1);
            }
        }
    }
}

/// The metres along `way` for which the capsule's point of contact, with this normal, stays on one surface.
pub(crate) fn extent<L: Lanes>(
    parts: &Parts<'_>,
    gathered: Gathered<'_, L>,
    query: &Room,
    normal: Vec3,
    way: Vec3,
) -> f32 {
    let (capsule, filter) = (&query.capsule, Filter::SOLID.on_layers(query.layers).skipping(Tags::ONE_WAY));
    let mut sole = *capsule;
    (sole.offset, sole.length, sole.radius) = (sole.offset - normal * sole.radius, 0.0, 0.0);
    let region = region_of(&sole, SLACK).swept(way * query.most);
    let probe = Probe::<L>::new(parts, &sole, &filter, &region);
    let mut crossing = Crossing { probe, way, spans: Default::default(), count: 0 };
    if let Some(candidates) = Candidates::within(gathered, &Aabb::of(&region)) {
        candidates.search(parts, &mut crossing);
    }

    let spans = &crossing.spans[..crossing.count];
    let Some(&(_, mut reach, surface)) = spans.iter().find(|span| span.0 <= 0.0) else { return 0.0 };
    while let Some(next) = spans.iter().find(|span| span.0 <= reach && span.1 > reach && span.2 == surface) {
        reach = next.1;
    }
    min(max(reach - 1.01 * SLACK, 0.0), query.most)
}
