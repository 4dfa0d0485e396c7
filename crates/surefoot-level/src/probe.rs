//! What every query shares: triangles as seen from a capsule, four at a time.

use surefoot::math::Vec3;
use surefoot::world::{Capsule, Filter, Region, Surface};

use crate::aabb::Aabb;
use crate::edges::{Edges, Rod};
use crate::format::{Packet, Parts, Record, record, word};
use crate::lanes::{Lanes, Native, Vectors};
use crate::planes::Planes;
use crate::tree::{Bounds, Seeker, walk};
use crate::triangle::Triangle;

/// The box round a capsule, wider by `margin` and by what rounding may take from it.
#[inline]
pub(crate) fn region_of(capsule: &Capsule, margin: f32) -> Region {
    Aabb::<Native>::round_segment(capsule).grown(capsule.radius + margin).region()
}

/// Packets that were gathered beforehand, and the box for which they are complete.
pub(crate) type Gathered<'a, L> = Option<(&'a Aabb<L>, &'a [&'a Packet])>;

/// What is common to the queries: a capsule, and triangles as seen from it.
pub(crate) struct Probe<'a, L> {
    parts: &'a Parts<'a>,
    pub(crate) capsule: &'a Capsule,
    filter: &'a Filter,
    /// Nothing outside this is looked at.
    pub(crate) bounds: Bounds<L>,
    anchor: Vectors<L>,
    offset: Vectors<L>,
    /// From the lower end of the capsule's segment to the upper.
    pub(crate) shaft: Vectors<L>,
}

/// The unit normal of one triangle.
#[cfg_attr(target_pointer_width = "64", inline(always))]
pub(crate) fn normal_in(packet: &Packet, lane: usize) -> Vec3 {
    let part = |row: usize| f32::from_bits(word(packet, row + lane));
    Vec3::new(part(24), part(28), part(32))
}

impl<'a, L: Lanes> Probe<'a, L> {
    #[cfg_attr(target_pointer_width = "64", inline(always))]
    pub(crate) fn new(
        parts: &'a Parts<'a>,
        capsule: &'a Capsule,
        filter: &'a Filter,
        region: &Region,
    ) -> Self {
        Self {
            parts,
            capsule,
            filter,
            bounds: Bounds::new(region),
            anchor: Vectors::splat(capsule.anchor),
            offset: Vectors::splat(capsule.offset),
            shaft: Vectors::splat(capsule.up * capsule.length),
        }
    }

    #[cfg_attr(target_pointer_width = "64", inline(always))]
    pub(crate) fn rod(&self) -> Rod {
        Rod { up: self.capsule.up, length: self.capsule.length, radius: self.capsule.radius }
    }

    /// The anchor goes first: that difference is exact, however far both are from the origin.
    #[cfg_attr(target_pointer_width = "64", inline(always))]
    fn local(&self, points: Vectors<L>) -> Vectors<L> {
        points - self.anchor - self.offset
    }

    #[cfg_attr(target_pointer_width = "64", inline(always))]
    pub(crate) fn world(&self, point: Vec3) -> Vec3 {
        self.capsule.anchor + (self.capsule.offset + point)
    }

    #[cfg_attr(target_pointer_width = "64", inline(always))]
    pub(crate) fn planes(&self, packet: &Packet) -> Planes<L> {
        let normal = Vectors::load(packet, 24, 4);
        let height = L::splat(0.0) - self.local(Vectors::load(packet, 36, 4)).dot(normal);
        Planes::new(normal, height, self.shaft)
    }

    #[cfg_attr(target_pointer_width = "64", inline(always))]
    pub(crate) fn surface(&self, record: &Record) -> Option<Surface> {
        let (surface, layers) = self.parts.surface(record)?;
        self.filter.accepts(surface, layers).then_some(surface)
    }

    #[cfg_attr(target_pointer_width = "64", inline(always))]
    pub(crate) fn edges(&self, record: &Record) -> Edges<L> {
        let (start, end) = (Vectors::load(record, 0, 5), Vectors::load(record, 1, 5));
        Edges { start: self.local(start), span: end - start }
    }

    #[cfg_attr(target_pointer_width = "64", inline(always))]
    pub(crate) fn triangle(&self, packet: &Packet, lane: usize) -> Triangle<L> {
        let edges = self.edges(record(packet, lane));
        let normal = normal_in(packet, lane);
        Triangle { edges, normal, height: 0.0 - edges.start.lane(0).dot(normal) }
    }
}

/// Where a query has to look.
pub(crate) enum Candidates<'a> {
    Packets(&'a [&'a Packet]),
    Tree,
}

impl<'a> Candidates<'a> {
    /// What may reach into `region`, or `None` if nothing does. Most queries of a body in the open end here,
    /// before they have set anything up.
    #[cfg_attr(target_pointer_width = "64", inline(always))]
    pub(crate) fn within<L: Lanes>(gathered: Gathered<'a, L>, region: &Aabb<L>) -> Option<Self> {
        let Some((_, packets)) = gathered.filter(|(complete, _)| complete.contains(region)) else {
            return Some(Self::Tree);
        };
        let bounds = Bounds::<L>::new(&region.region());
        let first = packets.iter().position(|packet| bounds.overlap(packet) != 0)?;
        Some(Self::Packets(&packets[first..]))
    }

    /// Shows them to `seeker`, in no order that it can rely on.
    #[cfg_attr(target_pointer_width = "64", inline(always))]
    pub(crate) fn search(self, parts: &Parts<'a>, seeker: &mut impl Seeker<'a>) {
        match self {
            Self::Packets(packets) => packets.iter().for_each(|packet| seeker.visit(packet)),
            Self::Tree => search_tree(parts, seeker),
        }
    }
}

#[inline(never)]
fn search_tree<'a>(parts: &Parts<'a>, seeker: &mut impl Seeker<'a>) {
    walk(parts, seeker);
}
