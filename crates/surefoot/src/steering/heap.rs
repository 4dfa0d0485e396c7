//! Members that are heaped on one spot, as when a game spawns a whole wave at one point.
//!
//! Each would otherwise compare itself with all the others, and a tick would take the square of their number. In a heap it
//! hardly matters which are nearest, so each takes the first that it finds.

use super::crowd::{Crowd, Slot};
use super::neighbours::MOST;

/// A member is in a heap if it is deep in this many others of its own cell. Solid bodies never are.
const HEAPED: usize = 16;
/// Two are deep in each other within this share of the distance at which they touch.
const DEEP: f32 = 0.75;

impl Crowd<'_> {
    /// If `me` is in a heap, fills `picks` with the places of some slots that it is deep in, nearest first.
    #[inline]
    pub(super) fn search_heap(&self, me: &Slot, picks: &mut [u32; MOST]) -> bool {
        let cell = self.grid.cell_at(me.at);
        let (start, end) = (self.starts[cell], self.starts[cell + 1]);
        (end - start) as usize > HEAPED && self.pick_from_cell(me, start, end, picks)
    }

    #[inline(never)]
    fn pick_from_cell(&self, me: &Slot, start: u32, end: u32, picks: &mut [u32; MOST]) -> bool {
        // A cell is in the order of ids. Each member begins after its own, so that not all push off the same few.
        let after =
            start + self.slots[start as usize..end as usize].partition_point(|slot| slot.id <= me.id) as u32;
        let own_coordinates = self.grid.coordinates(me.at);
        let mut found = heapless::Vec::<(u32, u32, u32), HEAPED>::new();
        for place in (after..end).chain(start..after) {
            let other = &self.slots[place as usize];
            let squared = other.at.distance_squared(me.at);
            let depth = DEEP * (me.radius + other.radius);
            let is_deep =
                squared < depth * depth && squared <= self.range * self.range && me.is_abreast_of(other);
            // The grid wraps round, so how much else shares the cell depends on the storage. That must not count.
            if is_deep
                && other.index != me.index
                && self.meet(me, other)
                && self.grid.coordinates(other.at) == own_coordinates
            {
                let _ = found.push((squared.to_bits(), found.len() as u32, place));
            }
            if found.is_full() {
                found.sort_unstable();
                *picks = core::array::from_fn(|rank| found[rank].2);
                return true;
            }
        }
        false
    }
}
