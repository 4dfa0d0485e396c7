//! Sweeps, contacts and rays. Bounds and planes are tested in lanes, and few triangles survive.

use surefoot::math::{Vec3, max};
use surefoot::world::{Capsule, Contact, Hit, Overlap, Ray, Region, Surface, Sweep};

use crate::format::{Node, ONE_SIDED, Parts, Record, record, word};
use crate::lanes::{Lanes, Vectors, each};
use crate::probe::{Gathered, Probe, region_of, search};
use crate::tree::{Beam, Bounds, Seeker};
use crate::triangle::{FaceSweep, TIE, Touch, edge_key};

fn is_one_sided(record: &Record) -> bool {
    word(record, 15) & ONE_SIDED != 0
}

/// A triangle whose edges can wait until the faces have been tried. A face usually rules them out.
#[derive(Clone, Copy, Default)]
struct Waiting {
    /// Four times the packet, plus the lane.
    triangle: u32,
    earliest: f32,
    height: f32,
}

struct Sweeping<'a, L> {
    probe: Probe<'a, L>,
    start: Region,
    direction: Vec3,
    distance: f32,
    /// Of the best hit, or just past the distance.
    key: f32,
    best: Option<(Touch, Surface)>,
    waiting: [Waiting; 8],
    count: usize,
}

impl<L: Lanes> Sweeping<'_, L> {
    #[cfg_attr(target_pointer_width = "64", inline(always))]
    fn offer(&mut self, key: f32, touch: Touch, surface: Surface) {
        if key < self.key && touch.distance <= self.distance {
            (self.key, self.best) = (key, Some((touch, surface)));
        }
    }

    #[cfg_attr(target_pointer_width = "64", inline(always))]
    fn try_edges(&mut self) {
        for index in 0..core::mem::take(&mut self.count) {
            let waiting = self.waiting[index & 7];
            if waiting.earliest + TIE < self.key {
                self.try_edges_of(waiting);
            }
        }
    }

    #[inline(never)]
    fn try_edges_of(&mut self, Waiting { triangle, height, .. }: Waiting) {
        let (lane, rod) = (triangle as usize & 3, self.probe.rod());
        let Some(packet) = self.probe.parts.packets.get(triangle as usize >> 2) else { return };
        let (record, normal) = (record(packet, lane), Vectors::<L>::load(packet, 24, 4).lane(lane));
        let touch =
            self.probe.triangle(record, normal, height).sweep_edges(&rod, self.direction, self.key - TIE);
        if let Some(touch) = touch.filter(|touch| !is_one_sided(record) || touch.face == normal)
            && let Some(surface) = self.probe.surface(record)
        {
            self.offer(edge_key(&touch, rod.up), touch, surface);
        }
    }
}

impl<L: Lanes> Seeker for Sweeping<'_, L> {
    #[cfg_attr(target_pointer_width = "64", inline(always))]
    fn wants(&self, node: &Node) -> u32 {
        match self.probe.bounds.overlap(node) {
            lanes if lanes != 0 && self.distance > 2.0 => {
                lanes & Beam::new(self.start, self.direction).meets::<L>(node, self.key)
            }
            lanes => lanes,
        }
    }

    #[cfg_attr(target_pointer_width = "64", inline(always))]
    fn visit(&mut self, index: u32) {
        let Some((packet, lanes, planes)) = self.probe.open(index) else { return };
        let (rod, zero) = (self.probe.rod(), L::splat(0.0));
        let change = Vectors::splat(self.direction).dot(planes.normal) * L::splat(self.key);
        let (low, high) = (planes.low + change.min(zero), planes.high + change.max(zero));
        for lane in each(lanes & L::bits(low.le(L::splat(rod.radius)) & L::splat(-rod.radius).le(high))) {
            let record = record(packet, lane);
            let Some(surface) = self.probe.surface(record) else { continue };
            let (normal, height) = (planes.normal.lane(lane), planes.height.to_array()[lane]);
            match self.probe.triangle(record, normal, height).sweep_face(&rod, self.direction) {
                FaceSweep::Hit(touch) if !is_one_sided(record) || touch.face == normal => {
                    self.offer(touch.distance, touch, surface)
                }
                FaceSweep::Edges(earliest) => {
                    if self.count == self.waiting.len() {
                        self.try_edges();
                    }
                    self.waiting[self.count & 7] =
                        Waiting { triangle: index << 2 | lane as u32, earliest, height };
                    self.count += 1;
                }
                _ => {}
            }
        }
    }
}

#[cfg_attr(target_pointer_width = "64", inline(always))]
pub(crate) fn sweep<L: Lanes>(parts: &Parts<'_>, gathered: Gathered<'_>, query: &Sweep) -> Option<Hit> {
    let (start, distance) = (region_of(&query.capsule, 0.0), surefoot::math::min(query.distance, 1e9));
    let region = start.swept(query.direction * distance);
    let mut sweeping = Sweeping::<L> {
        probe: Probe { parts, capsule: &query.capsule, filter: &query.filter, bounds: Bounds::new(&region) },
        start,
        direction: query.direction,
        distance,
        key: distance * 1.000_001 + 4.0 * TIE,
        best: None,
        waiting: [Waiting::default(); 8],
        count: 0,
    };
    search(parts, gathered, &region, &mut sweeping);
    sweeping.try_edges();
    let (touch, surface) = sweeping.best?;
    Some(
        Hit::new(touch.distance, sweeping.probe.world(touch.point), touch.normal, surface)
            .on_edge_of(touch.face),
    )
}

struct Touching<'a, L> {
    probe: Probe<'a, L>,
    margin: f32,
    found: &'a mut dyn FnMut(Contact),
}

impl<L: Lanes> Seeker for Touching<'_, L> {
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
    search(parts, gathered, &region, &mut Touching { probe, margin: query.margin, found });
}

/// Which side of a closed volume's skin stops a ray.
#[derive(Clone, Copy, PartialEq)]
pub(crate) enum Skin {
    Outside,
    Inside,
    /// The outside of this volume alone.
    OutsideOf(Surface),
}

struct Shooting<'a, L> {
    probe: Probe<'a, L>,
    beam: Beam,
    direction: Vec3,
    skin: Skin,
    distance: f32,
    best: Option<(Vec3, Surface)>,
}

impl<L: Lanes> Seeker for Shooting<'_, L> {
    #[cfg_attr(target_pointer_width = "64", inline(always))]
    fn wants(&self, node: &Node) -> u32 {
        self.probe.bounds.overlap(node) & self.beam.meets::<L>(node, self.distance)
    }

    #[cfg_attr(target_pointer_width = "64", inline(always))]
    fn visit(&mut self, index: u32) {
        let Some((packet, lanes, planes)) = self.probe.open(index) else { return };
        let closing = L::splat(0.0) - Vectors::splat(self.direction).dot(planes.normal);
        let times = planes.height / closing;
        for lane in each(lanes & L::bits(L::splat(0.0).le(times) & times.le(L::splat(self.distance)))) {
            let (record, normal, time) =
                (record(packet, lane), planes.normal.lane(lane), times.to_array()[lane].abs());
            let Some(surface) = self.probe.surface(record) else { continue };
            let front = closing.to_array()[lane] > 0.0;
            let stops = match self.skin {
                Skin::Outside => front || !is_one_sided(record),
                Skin::Inside => !front || !is_one_sided(record),
                Skin::OutsideOf(volume) => front && is_one_sided(record) && surface == volume,
            };
            if stops
                && time <= self.distance
                && self
                    .probe
                    .triangle(record, normal, 0.0)
                    .edges
                    .nearly_surround(self.direction * time, normal)
            {
                (self.distance, self.best) = (time, Some((if front { normal } else { -normal }, surface)));
            }
        }
    }
}

pub(crate) fn ray<L: Lanes>(
    parts: &Parts<'_>,
    gathered: Gathered<'_>,
    query: &Ray,
    skin: Skin,
) -> Option<Hit> {
    let (point, distance) = (Capsule::sphere(query.origin, 0.0), surefoot::math::min(query.distance, 1e9));
    let start = region_of(&point, 0.0);
    let region = start.swept(query.direction * distance);
    let mut shooting = Shooting::<L> {
        probe: Probe { parts, capsule: &point, filter: &query.filter, bounds: Bounds::new(&region) },
        beam: Beam::new(start, query.direction),
        direction: query.direction,
        skin,
        distance,
        best: None,
    };
    search(parts, gathered, &region, &mut shooting);
    let (normal, surface) = shooting.best?;
    Some(Hit::new(shooting.distance, query.origin + query.direction * shooting.distance, normal, surface))
}

#[cfg(all(test, feature = "alloc"))]
mod tests {
    use std::format;
    use std::vec::Vec;

    use proptest::array::uniform3;
    use proptest::prelude::*;
    use surefoot::world::Tags;

    use super::*;
    use crate::LevelBuilder;
    use crate::lanes::{Native, Scalar};

    /// Debug output round-trips floats, and tells the two zeros apart.
    fn answers<L: Lanes>(parts: &Parts<'_>, query: &Sweep) -> std::string::String {
        let mut found = Vec::new();
        contacts::<L>(parts, None, &Overlap::new(query.capsule, 0.5), &mut |contact| found.push(contact));
        let shot =
            ray::<L>(parts, None, &Ray::new(query.capsule.anchor, query.direction, 9.0), Skin::Outside);
        format!("{:?} {found:?} {shot:?}", sweep::<L>(parts, None, query))
    }

    proptest! {
        #![proptest_config(ProptestConfig { rng_seed: prop::test_runner::RngSeed::Fixed(1), ..ProptestConfig::with_cases(2000) })]

        #[test]
        fn simd_lanes_and_the_scalar_twin_give_the_same_bits(
            // Whole numbers make the parallel and coincident cases, where NaN and signed zeros arise.
            triangles in prop::collection::vec(uniform3(uniform3(prop_oneof![-3.0f32..3.0, (-2i8..3).prop_map(f32::from)])), 1..24),
            feet in uniform3(prop_oneof![-3.0f32..3.0, Just(0.0)]),
            direction in uniform3(prop_oneof![-1.0f32..1.0, Just(0.0)]),
            height in 0.0f32..2.0,
        ) {
            let mut builder = LevelBuilder::new();
            builder.add_mesh(triangles, Tags::NONE);
            let baked = builder.build().unwrap();
            let parts = Parts::checked(baked.as_bytes()).unwrap();
            let direction = Vec3::from(direction).normalize_or(Vec3::X);
            let query = Sweep::new(Capsule::standing(feet, Vec3::Y, 0.3, height), direction, 4.0);
            prop_assert_eq!(answers::<Native>(&parts, &query), answers::<Scalar>(&parts, &query));
        }
    }
}
