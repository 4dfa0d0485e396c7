//! A crowd that owns its storage.

use alloc::vec::Vec;

use surefoot::group::{self, Group, Jostle};
use surefoot::math::{max, min};
use surefoot::moves::Move;
use surefoot::steering::{Crowd, Member, Slot};
use surefoot::world::World;
use surefoot::{Character, Profile, Tick};

use crate::performer::Performer;
use crate::search_queue::SearchQueue;

/// The least metres within which neighbours are found.
const LEAST_RANGE: f32 = 5.0;
/// A member that is faster than this many m/s widens that range no further.
const FASTEST: f32 = 50.0;

const fn cells(members: usize) -> usize {
    4 * members + 257
}

/// Every performer of a scene, wherever the game keeps them. The order settles ties, so keep it the same on every peer.
#[doc(alias("cast", "characters"))]
pub trait Roster {
    /// The game's own move, or `()`.
    type Move: Move;

    /// How many there are.
    fn count(&self) -> usize;

    /// One of them, with its profile.
    fn performer(&mut self, index: usize) -> (&mut Performer<Self::Move>, &Profile);
}

/// Performers that share a profile.
impl<M: Move> Roster for (&mut [Performer<M>], &Profile) {
    type Move = M;

    fn count(&self) -> usize {
        self.0.len()
    }

    fn performer(&mut self, index: usize) -> (&mut Performer<M>, &Profile) {
        (&mut self.0[index], self.1)
    }
}

/// A roster's characters, as the core wants them.
struct Characters<'a, R>(&'a mut R);

impl<R: Roster> Group for Characters<'_, R> {
    type Move = R::Move;

    fn count(&self) -> usize {
        self.0.count()
    }

    fn character(&mut self, index: usize) -> (&mut Character<R::Move>, &Profile) {
        let (performer, profile) = self.0.performer(index);
        (&mut performer.character, profile)
    }
}

/// The storage of a [`Crowd`], kept from tick to tick.
#[derive(Clone, Debug, Default)]
#[doc(alias = "crowd")]
pub struct Throng {
    members: Vec<Member>,
    slots: Vec<Slot>,
    cells: Vec<u32>,
    jostles: Vec<Jostle>,
    searches: SearchQueue,
}

impl Throng {
    /// Storage that will not allocate for up to `count` members.
    pub fn with_capacity(count: usize) -> Self {
        Self {
            members: Vec::with_capacity(count),
            slots: Vec::with_capacity(count),
            cells: Vec::with_capacity(cells(count)),
            jostles: Vec::with_capacity(count),
            searches: SearchQueue::default(),
        }
    }

    /// Sets the most nodes that all the performers together search in one tick. By default it is 4,096, or 8 for each
    /// performer if that is more. It decides when routes are found, so keep it the same on every peer.
    pub const fn set_search_budget(&mut self, nodes: u32) {
        self.searches.budget = Some(nodes);
    }

    /// Begins a tick for everyone: lets the world carry and push them, moves them out of each other, shares out the
    /// searching, and gives the crowd in which each then takes its step. Call it after the world has moved.
    ///
    /// The neighbours of the performer at an index are the crowd's at that index. `up` is as for
    /// [`gather`](Self::gather), and there is no crowd of fewer than two.
    pub fn begin_tick(
        &mut self,
        roster: &mut impl Roster,
        world: &dyn World,
        up: impl Into<[f32; 3]>,
        tick: Tick,
    ) -> Option<Crowd<'_>> {
        let count = Some(roster.count()).filter(|count| *count > 1)?;
        let up = up.into();
        self.searches.share_out(roster);
        let mut characters = Characters(&mut *roster);
        if group::carry(&mut characters, world, tick) {
            let mut jostles = core::mem::take(&mut self.jostles);
            jostles.resize(count, Jostle::default());
            if let Some(crowd) =
                self.gather((0..count).map(|index| group::member(&mut characters, index)), up)
            {
                group::push_apart(&mut characters, &crowd, &mut jostles, world);
            }
            self.jostles = jostles;
        }
        let member = |index: usize| {
            let (performer, profile) = roster.performer(index);
            let mut member = performer.member(index as u32, profile);
            member.reach = performer.character.reach(profile, tick);
            member.is_rider = performer.character.body().is_on_another();
            member
        };
        self.gather((0..count).map(member), up)
    }

    /// Freezes this tick's poses. In a world where anything moves, use [`begin_tick`](Self::begin_tick) instead.
    /// There is no crowd of fewer than two.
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
        let reach = |member: &Member| 4.0 * member.radius + min(member.velocity.length(), FASTEST);
        let range = self.members.iter().map(reach).fold(LEAST_RANGE, |most, reach| max(reach, most));
        Crowd::new(&self.members, up, range, &mut self.slots, &mut self.cells).ok()
    }
}
