//! A crowd that owns its storage.

use alloc::vec::Vec;

use surefoot::math::{max, min};
use surefoot::steering::{Crowd, Member, Slot};

const fn cells(members: usize) -> usize {
    4 * members + 257
}

/// The storage of a [`Crowd`], kept from tick to tick.
#[derive(Clone, Debug, Default)]
#[doc(alias = "crowd")]
pub struct Throng {
    members: Vec<Member>,
    slots: Vec<Slot>,
    cells: Vec<u32>,
}

impl Throng {
    /// Storage that will not allocate for up to `count` members.
    pub fn with_capacity(count: usize) -> Self {
        Self {
            members: Vec::with_capacity(count),
            slots: Vec::with_capacity(count),
            cells: Vec::with_capacity(cells(count)),
        }
    }

    /// Freezes this tick's poses. There is no crowd of fewer than two.
    ///
    /// `up` is the world's usual one. Each member keeps its own, as [`Crowd::new`] explains.
    pub fn gather(
        &mut self,
        members: impl IntoIterator<Item = Member>,
        up: impl Into<[f32; 3]>,
    ) -> Option<Crowd<'_>> {
        self.members.clear();
        self.members.extend(members);
        let count = Some(self.members.len()).filter(|count| *count > 1)?;
        self.slots.resize(count, Slot::default());
        self.cells.resize(cells(count), 0);
        // Far enough to see anyone who could be met in the next second or so.
        let reach = |member: &Member| 4.0 * member.radius + min(member.velocity.length(), 50.0);
        let range = self.members.iter().map(reach).fold(5.0, |most, reach| max(reach, most));
        Crowd::new(&self.members, up, range, &mut self.slots, &mut self.cells).ok()
    }
}
