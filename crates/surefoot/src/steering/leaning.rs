//! Members whose up is not the crowd's, as on a small planet or a ceiling. For them the level plane says too little,
//! so they find their neighbours and their fences in space.

use glam::Vec3;

use super::crowd::{Crowd, Member, Slot};
use super::neighbours::{MOST, share_of_gap};
use crate::intent::Fence;
use crate::math::{clamp, max, unit};

/// The segment within a member's capsule.
struct Spine {
    bottom: Vec3,
    up: Vec3,
    length: f32,
}

impl Spine {
    fn middle(&self) -> Vec3 {
        self.bottom + self.up * (0.5 * self.length)
    }

    /// The shortest way from `other` to this.
    fn apart_from(&self, other: &Self) -> Vec3 {
        let between = self.bottom - other.bottom;
        let cos = self.up.dot(other.up);
        let (on_mine, on_theirs) = (between.dot(self.up), between.dot(other.up));
        // Closest as lines, then each held to its ends in turn. Parallel lines may start anywhere.
        let sin_squared = 1.0 - cos * cos;
        let mine = if sin_squared > 1e-6 { (cos * on_theirs - on_mine) / sin_squared } else { 0.0 };
        let theirs = clamp(on_theirs + cos * clamp(mine, 0.0, self.length), 0.0, other.length);
        let mine = clamp(cos * theirs - on_mine, 0.0, self.length);
        between + self.up * mine - other.up * theirs
    }
}

impl Crowd<'_> {
    pub(super) fn up_of(&self, member: &Member) -> Vec3 {
        if member.up == Vec3::ZERO { self.plane.up } else { member.up }
    }

    fn spine(&self, member: &Member) -> Spine {
        let up = self.up_of(member);
        let length = max(member.height - 2.0 * member.radius, 0.0);
        Spine { bottom: member.position + up * member.radius, up, length }
    }

    /// Fills `picks` with the places of the slots nearest to the member at `index`, and gives their number.
    pub(super) fn search_in_space(&self, index: usize, picks: &mut [u32; MOST]) -> usize {
        let middle = self.spine(&self.members[index]).middle();
        // Each entry is a squared distance, an id that settles ties, and a place. The nearest come first.
        let mut nearest = heapless::Vec::<(u32, u32, u32), MOST>::new();
        // Slots lie by their middles, and nothing is further in the plane than it is in space.
        let at = Slot::of(&self.members[index], index, &self.plane).at;
        for cell in self.grid.cells_near(at, self.range) {
            for place in self.starts[cell]..self.starts[cell + 1] {
                let slot = &self.slots[place as usize];
                let squared =
                    self.spine(&self.members[slot.index as usize]).middle().distance_squared(middle);
                let entry = (squared.to_bits(), slot.id, place);
                let rank = nearest.partition_point(|known| *known < entry);
                if slot.index as usize != index && squared <= self.range * self.range && rank < MOST {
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
        let gap = max(apart.length() - me.radius - other.radius, 0.0);
        let share = share_of_gap(-me.velocity.dot(normal), other.velocity.dot(normal));
        Some(Fence { normal, gap: gap * share })
    }
}
