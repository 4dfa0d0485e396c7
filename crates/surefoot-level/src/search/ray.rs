//! The first triangle along a ray.

use surefoot::math::{max, min};
use surefoot::world::{Capsule, Hit, Ray, Region, Surface};

use super::FURTHEST;
use crate::aabb::Aabb;
use crate::first_hit::FirstHit;
use crate::format::{Node, Packet, Parts, is_one_sided, record};
use crate::lanes::{Lanes, Vectors, each};
use crate::probe::{Candidates, Gathered, Probe, region_of};
use crate::tree::{Beam, Seeker};

/// Which side of a closed volume's skin stops a ray.
#[derive(Clone, Copy, PartialEq)]
pub(crate) enum Skin {
    Outside,
    Inside,
    /// The outside of this volume alone.
    OutsideOf(Surface),
    /// The inside of a closed volume, and never an open sheet.
    InsideClosed,
}

struct RaySearch<'a, L> {
    probe: Probe<'a, L>,
    query: &'a Ray,
    beam: Beam,
    skin: Skin,
    first: FirstHit,
}

impl<L: Lanes> Seeker<'_> for RaySearch<'_, L> {
    #[cfg_attr(target_pointer_width = "64", inline(always))]
    fn wants(&self, node: &Node) -> u32 {
        let entry: L = self.beam.entry(node);
        self.probe.bounds.overlap(node) & L::bits(entry.le(L::splat(self.first.rank())))
    }

    #[cfg_attr(target_pointer_width = "64", inline(always))]
    fn visit(&mut self, packet: &Packet) {
        let lanes = self.probe.bounds.overlap(packet);
        if lanes == 0 {
            return;
        }
        let planes = self.probe.planes(packet);
        let Ray { origin, direction, .. } = *self.query;
        let closing = L::splat(0.0) - Vectors::splat(direction).dot(planes.normal);
        let distances = planes.height / closing;
        let in_time = L::splat(0.0).le(distances) & distances.le(L::splat(self.first.rank()));
        for lane in each(lanes & L::bits(in_time)) {
            let record = record(packet, lane);
            let Some(surface) = self.probe.surface(record) else { continue };
            let normal = planes.normal.lane(lane);
            // A ray that starts on the plane may give -0.
            let distance = distances.to_array()[lane].abs();
            let front = closing.to_array()[lane] > 0.0;
            let stops = match self.skin {
                Skin::Outside => front || !is_one_sided(record),
                Skin::Inside => !front || !is_one_sided(record),
                Skin::InsideClosed => !front && is_one_sided(record),
                Skin::OutsideOf(volume) => front && is_one_sided(record) && surface == volume,
            };
            let travel = direction * distance;
            if stops && self.probe.edges(record).nearly_surround(travel, normal) {
                let entry: L = self.beam.entry(packet);
                let hit = Hit::new(distance, origin + travel, if front { normal } else { -normal }, surface);
                self.first.offer(max(entry.to_array()[lane], distance), hit);
            }
        }
    }
}

/// The box outside which a ray meets nothing.
#[inline]
pub(crate) fn region_of_ray(query: &Ray) -> Region {
    region_of(&Capsule::sphere(query.origin, 0.0), 0.0).swept(query.direction * min(query.distance, FURTHEST))
}

pub(crate) fn ray<L: Lanes>(
    parts: &Parts<'_>,
    gathered: Gathered<'_, L>,
    query: &Ray,
    skin: Skin,
) -> Option<Hit> {
    let point = Capsule::sphere(query.origin, 0.0);
    let region = region_of_ray(query);
    let candidates = Candidates::within(gathered, &Aabb::of(&region))?;
    let mut seeker = RaySearch::<L> {
        probe: Probe::new(parts, &point, &query.filter, &region),
        query,
        beam: Beam::new(region_of(&point, 0.0), query.direction),
        skin,
        first: FirstHit::up_to(min(query.distance, FURTHEST)),
    };
    candidates.search(parts, &mut seeker);
    seeker.first.hit()
}
