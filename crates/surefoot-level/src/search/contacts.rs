//! Every triangle within a margin of a capsule.

use surefoot::math::max;
use surefoot::world::{Contact, Overlap};

use crate::format::{Node, Parts, is_one_sided, record};
use crate::lanes::{Lanes, each};
use crate::probe::{Gathered, Probe, region_of, search};
use crate::tree::{Bounds, Seeker};

struct ContactSearch<'a, L> {
    probe: Probe<'a, L>,
    margin: f32,
    found: &'a mut dyn FnMut(Contact),
}

impl<L: Lanes> Seeker for ContactSearch<'_, L> {
    #[cfg_attr(target_pointer_width = "64", inline(always))]
    fn wants(&self, node: &Node) -> u32 {
        self.probe.bounds.overlap(node)
    }

    #[cfg_attr(target_pointer_width = "64", inline(always))]
    fn visit(&mut self, index: u32) {
        let Some((packet, lanes, planes)) = self.probe.open(index) else { return };
        let rod = self.probe.rod();
        let reach = rod.radius + self.margin;
        for lane in each(lanes & L::bits(planes.low.lt(L::splat(reach)) & L::splat(-reach).lt(planes.high))) {
            let (record, normal) = (record(packet, lane), planes.normal.lane(lane));
            let touch = self.probe.triangle(record, normal, planes.height.to_array()[lane]).closest(&rod);
            if touch.distance < self.margin
                && (!is_one_sided(record) || touch.normal.dot(normal) >= 0.0)
                && let Some(surface) = self.probe.surface(record)
            {
                (self.found)(Contact::new(
                    touch.distance,
                    self.probe.world(touch.point),
                    touch.normal,
                    surface,
                ));
            }
        }
    }
}

#[cfg_attr(target_pointer_width = "64", inline(always))]
pub(crate) fn contacts<L: Lanes>(
    parts: &Parts<'_>,
    gathered: Gathered<'_>,
    query: &Overlap,
    found: &mut dyn FnMut(Contact),
) {
    let region = region_of(&query.capsule, max(query.margin, -query.capsule.radius));
    let probe =
        Probe::<L> { parts, capsule: &query.capsule, filter: &query.filter, bounds: Bounds::new(&region) };
    search(parts, gathered, &region, &mut ContactSearch { probe, margin: query.margin, found });
}
