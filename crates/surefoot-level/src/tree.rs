//! Walking the tree of bounds.

use surefoot::math::Vec3;
use surefoot::world::Region;

use crate::format::{LEAF, MAX_DEPTH, Node, Packet, Parts, link};
use crate::lanes::{Lanes, Vectors, each};

/// A box, ready to be tested against four bounds at once.
#[derive(Clone, Copy)]
pub(crate) struct Bounds<L> {
    min: Vectors<L>,
    max: Vectors<L>,
}

impl<L: Lanes> Bounds<L> {
    #[cfg_attr(target_pointer_width = "64", inline(always))]
    pub(crate) fn new(region: &Region) -> Self {
        Self { min: Vectors::splat(region.min), max: Vectors::splat(region.max) }
    }

    /// The lanes of a node or a packet that overlap the box.
    #[cfg_attr(target_pointer_width = "64", inline(always))]
    pub(crate) fn overlap<const N: usize>(&self, bytes: &[u8; N]) -> u32 {
        // Both tests have the loaded value first, which on x86 saves a copy of each.
        let starts_before = Vectors::load(bytes, 0, 4).all_le(self.max);
        let ends_short = Vectors::load(bytes, 12, 4).any_lt(self.min);
        L::bits(starts_before & !ends_short)
    }
}

/// A box that moves in a line. Its own bounds would hold most of a level if it went far.
pub(crate) struct Beam {
    start: Region,
    inverse: Vec3,
}

impl Beam {
    pub(crate) fn new(start: Region, direction: Vec3) -> Self {
        let inverse = direction.map(|part| if part.abs() > 1e-12 { 1.0 / part } else { 1e12 });
        Self { start, inverse }
    }

    /// How far the box goes before it meets each lane of a node or a packet, or infinity if it never does.
    ///
    /// Every operation here is monotonic, so even with rounding a node is entered no later than anything in it.
    #[cfg_attr(target_pointer_width = "64", inline(always))]
    pub(crate) fn entry<L: Lanes, const N: usize>(&self, bytes: &[u8; N]) -> L {
        let mut enter = L::splat(0.0);
        let mut leave = L::splat(f32::MAX);
        for axis in 0..3 {
            let inverse = L::splat(self.inverse[axis]);
            let low = (L::load(bytes, 4 * axis) - L::splat(self.start.max[axis])) * inverse;
            let high = (L::load(bytes, 12 + 4 * axis) - L::splat(self.start.min[axis])) * inverse;
            let (near, far) = if self.inverse[axis] > 0.0 { (low, high) } else { (high, low) };
            enter = near.max(enter);
            leave = far.min(leave);
        }
        L::select(enter.le(leave * L::splat(1.000_001)), enter, L::splat(f32::INFINITY))
    }
}

/// Something that looks for packets.
pub(crate) trait Seeker<'a> {
    /// The lanes of `node` that are worth entering.
    fn wants(&self, node: &Node) -> u32;

    fn visit(&mut self, packet: &'a Packet);
}

#[cfg_attr(target_pointer_width = "64", inline(always))]
pub(crate) fn walk<'a>(parts: &Parts<'a>, seeker: &mut impl Seeker<'a>) {
    let mut later = heapless::Vec::<&Node, { 3 * MAX_DEPTH + 1 }>::new();
    let Some(mut node) = parts.nodes.first() else { return };
    loop {
        let mut next = None;
        for link in each(seeker.wants(node)).map(|lane| link(node, lane)) {
            if link & LEAF != 0 {
                let Some(packet) = parts.packets.get((link & !LEAF) as usize) else { continue };
                seeker.visit(packet);
            } else if let Some(child) = parts.nodes.get(link as usize)
                && let Some(sibling) = next.replace(child)
            {
                // There is room: a level is refused if its tree is any deeper.
                let _ = later.push(sibling);
            }
        }
        let Some(next) = next.or_else(|| later.pop()) else { return };
        node = next;
    }
}
