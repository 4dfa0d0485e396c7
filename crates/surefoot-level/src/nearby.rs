//! What is near a character, gathered once for all the queries of a step.

use surefoot::world::Region;

use crate::aabb::Aabb;
use crate::format::{Node, Packet};
use crate::lanes::Native;
use crate::level::Level;
use crate::object::Object;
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

/// What may reach into one box.
pub(crate) struct Gathering<'a> {
    region: Aabb<Native>,
    bounds: Bounds<Native>,
    packets: heapless::Vec<&'a Packet, MOST_PACKETS>,
    has_all_packets: bool,
    objects: heapless::Vec<Near<'a>, MOST_OBJECTS>,
    has_all_objects: bool,
}

impl<'a> Gathering<'a> {
    #[cfg_attr(target_pointer_width = "64", inline(always))]
    pub(crate) fn new(region: &Region) -> Self {
        Self {
            region: Aabb::of(region),
            bounds: Bounds::new(region),
            packets: heapless::Vec::new(),
            has_all_packets: true,
            objects: heapless::Vec::new(),
            has_all_objects: true,
        }
    }

    #[cfg_attr(target_pointer_width = "64", inline(always))]
    pub(crate) fn gather(&mut self, level: &Level<'a>) {
        walk(&level.parts, self);
        if level.objects.is_empty() {
            return;
        }
        let region = self.region;
        level.objects.search(&level.objects.reach(&region, LOOK_BACK), &mut |object, bounds| {
            let wake = object.wake(bounds, LOOK_BACK);
            if wake.overlaps(&region) {
                self.has_all_objects &= self.objects.push(Near { object, bounds: *bounds, wake }).is_ok();
            }
        });
    }

    #[cfg_attr(target_pointer_width = "64", inline(always))]
    pub(crate) fn view(&'a self, level: &'a Level<'a>) -> View<'a> {
        View {
            level,
            gathered: self.has_all_packets.then_some((&self.region, &self.packets)),
            near: self.has_all_objects.then_some((&self.region, &self.objects)),
        }
    }
}

impl<'a> Seeker<'a> for Gathering<'a> {
    #[cfg_attr(target_pointer_width = "64", inline(always))]
    fn wants(&self, node: &Node) -> u32 {
        if self.has_all_packets { self.bounds.overlap(node) } else { 0 }
    }

    #[cfg_attr(target_pointer_width = "64", inline(always))]
    fn visit(&mut self, packet: &'a Packet) {
        if self.packets.push(packet).is_err() {
            self.has_all_packets = false;
        }
    }
}
