//! What every query shares: triangles as seen from a capsule, four at a time.

use surefoot::math::{Vec3, max};
use surefoot::world::{Capsule, Filter, Region, Surface};

use crate::edges::{Edges, Rod};
use crate::format::{Packet, Parts, Record, record, word};
use crate::lanes::{Lanes, Vectors};
use crate::tree::{Bounds, Seeker, walk};
use crate::triangle::Triangle;

/// The box round a capsule, wider by `margin` and by what rounding may take from it.
#[cfg_attr(target_pointer_width = "64", inline(always))]
pub(crate) fn region_of(capsule: &Capsule, margin: f32) -> Region {
    let size = capsule.anchor.abs();
    let rounding = 1e-4 + 2.4e-7 * max(max(size.x, size.y), size.z);
    Region::between(capsule.bottom(), capsule.top()).grown(capsule.radius + margin + rounding)
}

/// Packets that were gathered beforehand, and the region for which they are complete.
pub(crate) type Gathered<'a> = Option<(&'a Region, &'a [u32])>;

/// What is common to the queries: a capsule, and triangles as seen from it.
pub(crate) struct Probe<'a, L> {
    pub(crate) parts: &'a Parts<'a>,
    pub(crate) capsule: &'a Capsule,
    pub(crate) filter: &'a Filter,
    pub(crate) bounds: Bounds<L>,
}

/// A packet's planes as seen from the capsule.
pub(crate) struct Planes<L> {
    pub(crate) normal: Vectors<L>,
    pub(crate) height: L,
    /// The lower and the higher of the signed distances of the segment's ends.
    pub(crate) low: L,
    pub(crate) high: L,
}

impl<'a, L: Lanes> Probe<'a, L> {
    #[cfg_attr(target_pointer_width = "64", inline(always))]
    pub(crate) fn rod(&self) -> Rod {
        Rod { up: self.capsule.up, length: self.capsule.length, radius: self.capsule.radius }
    }

    /// The anchor goes first: that difference is exact, however far both are from the origin.
    #[cfg_attr(target_pointer_width = "64", inline(always))]
    pub(crate) fn local(&self, points: Vectors<L>) -> Vectors<L> {
        points - Vectors::splat(self.capsule.anchor) - Vectors::splat(self.capsule.offset)
    }

    #[cfg_attr(target_pointer_width = "64", inline(always))]
    pub(crate) fn world(&self, point: Vec3) -> Vec3 {
        self.capsule.anchor + (self.capsule.offset + point)
    }

    /// The packet, its lanes within the bounds, and its planes.
    #[cfg_attr(target_pointer_width = "64", inline(always))]
    pub(crate) fn open(&self, index: u32) -> Option<(&'a Packet, u32, Planes<L>)> {
        let packet = self.parts.packets.get(index as usize)?;
        let lanes = Some(self.bounds.overlap(packet)).filter(|lanes| *lanes != 0)?;
        let normal = Vectors::load(packet, 24, 4);
        let height = L::splat(0.0) - self.local(Vectors::load(packet, 36, 4)).dot(normal);
        let top = height + L::splat(self.capsule.length) * Vectors::splat(self.capsule.up).dot(normal);
        Some((packet, lanes, Planes { normal, height, low: height.min(top), high: height.max(top) }))
    }

    #[cfg_attr(target_pointer_width = "64", inline(always))]
    pub(crate) fn surface(&self, record: &Record) -> Option<Surface> {
        let (surface, layers) = self.parts.surface(record)?;
        self.filter.accepts(surface, layers).then_some(surface)
    }

    #[cfg_attr(target_pointer_width = "64", inline(always))]
    pub(crate) fn triangle(&self, record: &Record, normal: Vec3, height: f32) -> Triangle<L> {
        let (start, end) = (Vectors::load(record, 0, 5), Vectors::load(record, 1, 5));
        Triangle { edges: Edges { start: self.local(start), span: end - start }, normal, height }
    }

    /// The same for a packet that is not open.
    #[cfg_attr(target_pointer_width = "64", inline(always))]
    pub(crate) fn triangle_in(&self, packet: &Packet, lane: usize) -> Triangle<L> {
        let normal = Vec3::from([24, 28, 32].map(|row| f32::from_bits(word(packet, row + lane))));
        let triangle = self.triangle(record(packet, lane), normal, 0.0);
        Triangle { height: 0.0 - triangle.edges.start.lane(0).dot(normal), ..triangle }
    }
}

#[cfg_attr(target_pointer_width = "64", inline(always))]
pub(crate) fn search(parts: &Parts<'_>, gathered: Gathered<'_>, region: &Region, seeker: &mut impl Seeker) {
    match gathered {
        Some((complete, packets)) if complete.contains(region) => {
            packets.iter().for_each(|packet| seeker.visit(*packet))
        }
        _ => search_tree(parts, seeker),
    }
}

#[inline(never)]
fn search_tree(parts: &Parts<'_>, seeker: &mut impl Seeker) {
    walk(parts, seeker);
}
