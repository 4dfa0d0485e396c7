//! Members whose up is not the crowd's, as on a small planet or a ceiling. For them the level plane says too little,
//! so they find their neighbours and their fences in space.

use glam::Vec3;

use super::crowd::{Crowd, Member, Slot};
use super::neighbours::{MOST, rider_allowance, share_of_gap};
use crate::intent::Fence;
use crate::math::{max, unit};
use crate::spine::Spine;

impl Crowd<'_> {
    pub(super) fn up_of(&self, member: &Member) -> Vec3 {
        if member.up == Vec3::ZERO { self.plane.up } else { member.up }
    }

    fn spine(&self, member: &Member) -> Spine {
        Spine::of(member.position, self.up_of(member), member.radius, member.height)
    }

    /// Fills `picks` with the places of the slots nearest to the member at `index`, and gives their number.
    pub(super) fn search_in_space(&self, index: usize, picks: &mut [u32; MOST]) -> usize {
        let middle = self.spine(&self.members[index]).middle();
        // Each entry is a squared distance, an id that settles ties, and a place. The nearest come first.
        let mut nearest = heapless::Vec::<(u32, u32, u32), MOST>::new();
        // Slots lie by their middles, and nothing is further in the plane than it is in space.
        let me = Slot::of(&self.members[index], index, &self.plane);
        if self.search_heap(&me, picks) {
            return MOST;
        }
        for cell in self.grid.cells_near(me.at, self.range) {
            for place in self.starts[cell]..self.starts[cell + 1] {
                let slot = &self.slots[place as usize];
                let squared =
                    self.spine(&self.members[slot.index as usize]).middle().distance_squared(middle);
                let entry = (squared.to_bits(), slot.id, place);
                let rank = nearest.partition_point(|known| *known < entry);
                let is_other = slot.index != me.index && self.meet(&me, slot);
                if is_other && squared <= self.range * self.range && rank < MOST {
                    nearest.truncate(MOST - 1);
                    // There is room, since the farthest has just made way.
                    let _ = nearest.insert(rank, entry);
                }
            }
        }
        for (pick, entry) in picks.iter_mut().zip(&nearest) {
            *pick = entry.2;
        }
        nearest.len()
    }

    /// The fence that keeps `me` to its share of the gap to `other`, at any angle between them.
    pub(super) fn fence_in_space(&self, me: &Member, other: &Member) -> Option<Fence> {
        // Both must find the same plane to the bit, so both work it out from the same side.
        let apart = if me.id < other.id {
            self.spine(me).apart_from(&self.spine(other))
        } else {
            -self.spine(other).apart_from(&self.spine(me))
        };
        let normal = unit(apart)?;
        let gap = max(
            apart.length() - me.radius - other.radius + rider_allowance(normal.dot(self.up_of(me)), other),
            0.0,
        );
        let share = share_of_gap(-me.velocity.dot(normal), other.velocity.dot(normal));
        Some(Fence { normal, gap: gap * share })
    }
}
