//! How far a flat face goes on along a line.

use surefoot::math::{Vec3, max, min};
use surefoot::world::{Capsule, Filter, Room, Surface, Tags};

use crate::format::{Node, Parts, record};
use crate::lanes::{Lanes, Vectors, each};
use crate::probe::{Gathered, Probe, region_of, search};
use crate::room::FLUSH;
use crate::tree::{Bounds, Seeker};

/// Collects where the line enters and leaves each triangle of the face.
struct Crossing<'a, L> {
    probe: Probe<'a, L>,
    normal: Vec3,
    way: Vec3,
    /// Any more are left out, which only shortens the answer.
    spans: [(f32, f32, Surface); 12],
    count: usize,
}

impl<L: Lanes> Seeker for Crossing<'_, L> {
    #[cfg_attr(target_pointer_width = "64", inline(always))]
    fn wants(&self, node: &Node) -> u32 {
        self.probe.bounds.overlap(node)
    }

    #[cfg_attr(target_pointer_width = "64", inline(always))]
    fn visit(&mut self, index: u32) {
        let Some((packet, lanes, planes)) = self.probe.open(index) else { return };
        let sag = (planes.height.abs() - L::splat(self.probe.capsule.radius)).abs();
        for lane in each(lanes & L::bits(sag.lt(L::splat(FLUSH)))) {
            let (record, normal) = (record(packet, lane), planes.normal.lane(lane));
            let surface =
                self.probe.surface(record).filter(|_| normal == self.normal || normal == -self.normal);
            let Some(surface) = surface else { continue };
            // How far inside each edge the line starts, and how fast it goes further in, both times the edge's length.
            let edges = self.probe.triangle(record, normal, 0.0).edges;
            let inward = Vectors::splat(normal).cross(edges.span);
            let (depth, rate) =
                (L::splat(0.0) - edges.start.dot(inward), Vectors::splat(self.way).dot(inward));
            let (mut enter, mut leave) = (f32::MIN, f32::MAX);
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

/// The metres along `way` for which the capsule rests on one surface with this normal.
pub(crate) fn extent<L: Lanes>(
    parts: &Parts<'_>,
    gathered: Gathered<'_>,
    query: &Room,
    normal: Vec3,
    way: Vec3,
) -> f32 {
    let (capsule, filter) = (&query.capsule, Filter::SOLID.on_layers(query.layers).skipping(Tags::ONE_WAY));
    let sole = Capsule::sphere(capsule.bottom() - normal * capsule.radius, 0.0);
    let region = region_of(&sole, FLUSH).swept(way * query.most);
    let probe = Probe::<L> { parts, capsule, filter: &filter, bounds: Bounds::new(&region) };
    let mut crossing = Crossing { probe, normal, way, spans: Default::default(), count: 0 };
    search(parts, gathered, &region, &mut crossing);

    let spans = &crossing.spans[..crossing.count];
    let Some(&(_, mut reach, surface)) = spans.iter().find(|span| span.0 <= 0.0) else { return 0.0 };
    while let Some(next) =
        spans.iter().find(|span| span.0 <= reach + FLUSH && span.1 > reach && span.2 == surface)
    {
        reach = next.1;
    }
    min(reach, query.most)
}
