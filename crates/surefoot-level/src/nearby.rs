//! What is near a character, gathered once for all the queries of a step.

use surefoot::world::{Region, World};

use crate::aabb::Aabb;
use crate::format::{Node, Packet};
use crate::lanes::Native;
use crate::level::Level;
use crate::object::Object;
use crate::probe::Gathered;
use crate::tree::{Bounds, Seeker, walk};
use crate::view::View;

/// With more packets or objects than these nearby, each query searches for its own. Nothing is ever dropped.
const MOST_PACKETS: usize = 96;
/// A microcontroller has little stack to spare.
const MOST_OBJECTS: usize = if cfg!(target_os = "none") { 8 } else { 32 };

/// Objects are gathered if they may have come near in this many seconds. In a longer tick, `movers` searches again.
pub(crate) const LOOK_BACK: f32 = 0.034;

/// An object with its bounds, which are worked out once.
pub(crate) struct Near<'a> {
    pub(crate) object: Object<'a>,
    pub(crate) bounds: Aabb<Native>,
    /// Round wherever it may have been within [`LOOK_BACK`].
    pub(crate) wake: Aabb<Native>,
}

/// Calls `run` with a view of `level` that has gathered what may reach into `region`.
#[cfg_attr(target_pointer_width = "64", inline(always))]
pub(crate) fn with_nearby(level: &Level<'_>, region: &Region, run: &mut dyn FnMut(&dyn World)) {
    let bounds = Aabb::of(region);
    let mut packets = heapless::Vec::new();
    let mut gathering = Gathering { bounds: Bounds::new(region), packets: &mut packets, has_all: true };
    walk(&level.parts, &mut gathering);
    let gathered = gathering.has_all.then_some((&bounds, packets.as_slice()));
    if level.objects.is_empty() {
        return run(&View { level, gathered, near: None });
    }
    with_objects(level, gathered, &bounds, run);
}

struct Gathering<'a, 'b> {
    bounds: Bounds<Native>,
    packets: &'b mut heapless::Vec<&'a Packet, MOST_PACKETS>,
    has_all: bool,
}

impl<'a> Seeker<'a> for Gathering<'a, '_> {
    #[cfg_attr(target_pointer_width = "64", inline(always))]
    fn wants(&self, node: &Node) -> u32 {
        if self.has_all { self.bounds.overlap(node) } else { 0 }
    }

    #[cfg_attr(target_pointer_width = "64", inline(always))]
    fn visit(&mut self, packet: &'a Packet) {
        self.has_all &= self.packets.push(packet).is_ok();
    }
}

/// The same, once the packets have been gathered.
#[inline(never)]
fn with_objects(
    level: &Level<'_>,
    gathered: Gathered<'_, Native>,
    region: &Aabb<Native>,
    run: &mut dyn FnMut(&dyn World),
) {
    // A stamp is for a box that has been rounded out.
    let region = region.rounded_out();
    let mut near = heapless::Vec::<_, MOST_OBJECTS>::new();
    let mut has_all = true;
    level.objects.search(&level.objects.reach(&region, LOOK_BACK), &mut |object, bounds| {
        let wake = object.wake(bounds, LOOK_BACK);
        if wake.overlaps(&region) {
            has_all &= near.push(Near { object, bounds: *bounds, wake }).is_ok();
        }
    });
    run(&View { level, gathered, near: has_all.then_some((&region, &near)) });
}
