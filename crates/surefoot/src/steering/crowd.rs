//! A grid of frozen poses, in the caller's storage.

use core::fmt;

use glam::{Vec2, Vec3};

use super::claim::{Claim, Stance};
use super::neighbours::{MOST, Neighbours};
use super::plane::Plane;
use super::search::Grid;
use crate::intent::Feedback;
use crate::math::{clamp, max, min, unit, vector};
use crate::world::Layers;

/// One body in a crowd, as it stands at the start of a tick.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
#[non_exhaustive]
pub struct Member {
    /// A number that no other member has. It settles ties, so that the order of members does not matter.
    pub id: u32,
    /// The feet, in metres.
    pub position: Vec3,
    /// Metres a second.
    pub velocity: Vec3,
    /// Metres.
    pub radius: f32,
    /// Metres.
    pub height: f32,
    /// Whether it does its half of the avoiding. A player does not, nor does an agent that has stopped.
    pub yields: bool,
    /// Its own unit up vector, or zero for the crowd's.
    pub up: Vec3,
    /// The most metres that it may move in this tick. The crowd looks far enough for any two that could meet.
    pub reach: f32,
    /// Whether it stands on another member, and a [group](crate::group) will lift it as that one walks out from under.
    pub is_rider: bool,
    /// Its agent's right of way. Without one, agents avoid it but cannot queue with it or ask it to make way.
    pub claim: Claim,
    /// Two members whose layers do not meet are not neighbours, and pass through each other.
    pub layers: Layers,
}

/// A member that is slower than this many m/s stands.
pub(super) const STANDING_SPEED: f32 = 0.2;

impl Member {
    /// A body 1.8 m tall that yields.
    pub fn new(id: u32, position: impl Into<[f32; 3]>, velocity: impl Into<[f32; 3]>, radius: f32) -> Self {
        Self {
            id,
            position: vector(position),
            velocity: vector(velocity),
            radius,
            height: 1.8,
            yields: true,
            up: Vec3::ZERO,
            reach: 0.0,
            is_rider: false,
            claim: Claim::NONE,
            layers: Layers::ALL,
        }
    }

    /// The body that `feedback` describes.
    pub fn of(id: u32, feedback: &Feedback) -> Self {
        Self {
            height: feedback.height,
            up: feedback.up,
            ..Self::new(id, feedback.position, feedback.velocity, feedback.radius)
        }
    }

    /// The same, yielding or not.
    #[must_use]
    pub const fn yielding(mut self, yields: bool) -> Self {
        self.yields = yields;
        self
    }

    /// The same with an agent's right of way. It yields if the agent is on its way.
    #[must_use]
    pub const fn claiming(mut self, claim: Claim) -> Self {
        self.yields = matches!(claim.stance, Stance::Travelling);
        self.claim = claim;
        self
    }

    /// Whether it keeps still and is not about to leave, so that others must find a way round it.
    pub fn stands(&self) -> bool {
        !self.yields
            && self.claim.stance != Stance::Starting
            && self.velocity.length_squared() < STANDING_SPEED * STANDING_SPEED
    }

    pub(super) fn is_sound(&self) -> bool {
        self.position.length_squared() + self.velocity.length_squared() < 1e18
            && (0.0..1e6).contains(&self.radius)
            && (0.0..1e6).contains(&self.height)
            && (0.0..1e6).contains(&self.reach)
            && (self.up == Vec3::ZERO || (self.up.length_squared() - 1.0).abs() < 0.05)
    }

    /// Whether it has an up of its own that differs from `up` by more than rounding.
    #[inline]
    pub(super) fn leans_from(&self, up: Vec3) -> bool {
        self.up != Vec3::ZERO && self.up.distance_squared(up) > 1e-10
    }
}

/// Storage for one member of a [`Crowd`].
#[derive(Clone, Copy, Debug, Default)]
pub struct Slot {
    pub(super) at: Vec2,
    pub(super) feet: f32,
    pub(super) radius: f32,
    pub(super) velocity: Vec2,
    pub(super) height: f32,
    pub(super) id: u32,
    pub(super) index: u32,
    pub(super) yields: bool,
    /// Whether its up is not the plane's. The slot then holds an upright stand-in for it.
    pub(super) leans: bool,
}

impl Slot {
    /// Whether `other` is neither over its head nor under its feet.
    #[inline]
    pub(super) fn is_abreast_of(&self, other: &Self) -> bool {
        (other.feet < self.feet + self.height) & (self.feet < other.feet + other.height)
    }

    #[inline]
    pub(super) fn of(member: &Member, index: usize, plane: &Plane) -> Self {
        let Member { id, mut position, velocity, radius, mut height, yields, up, .. } = *member;
        let leans = member.leans_from(plane.up);
        if leans {
            // The stand-in has the same middle, and reaches as high and as low.
            let middle = position + up * (0.5 * height);
            height = 2.0 * radius + max(height - 2.0 * radius, 0.0) * up.dot(plane.up).abs();
            position = middle - plane.up * (0.5 * height);
        }
        Self {
            at: plane.flat(position),
            feet: position.dot(plane.up),
            radius,
            velocity: plane.flat(velocity),
            height,
            id,
            index: index as u32,
            yields,
            leans,
        }
    }
}

/// There is less storage than a crowd needs: a slot for each member, and at least two cells.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct StorageError;

impl fmt::Display for StorageError {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str("a crowd needs a slot for each member, and at least two cells")
    }
}

impl core::error::Error for StorageError {}

/// Every body's pose at the start of a tick, sorted into a grid. Nothing in it changes while bodies move, so
/// they can step in any order and on any threads.
///
/// ```
/// use surefoot::steering::{Avoidance, Crowd, Member, Slot, Wish};
/// use surefoot::{Intent, Tick, math::Vec3};
///
/// let members = [Member::new(0, Vec3::ZERO, Vec3::X, 0.4), Member::new(1, Vec3::X * 3.0, -Vec3::X, 0.4)];
/// let (mut slots, mut cells) = ([Slot::default(); 2], [0; 17]);
/// let crowd = Crowd::new(&members, Vec3::Y, 5.0, &mut slots, &mut cells)?;
///
/// let near = crowd.neighbours(0);
/// let velocity = Avoidance::new(1.5).velocity(&near, &Wish::new(Vec3::X), Tick::hz(60));
/// let intent = Intent::at_velocity(velocity).within(near.fences(Tick::hz(60)));
/// assert!(velocity.z > 0.0 && intent.fences.as_slice().len() == 1);
/// # Ok::<(), surefoot::steering::StorageError>(())
/// ```
#[derive(Clone, Copy, Debug)]
pub struct Crowd<'a> {
    pub(super) members: &'a [Member],
    pub(super) slots: &'a [Slot],
    /// Where each cell's slots begin, row by row. The grid wraps round, so it has no edge.
    pub(super) starts: &'a [u32],
    pub(super) plane: Plane,
    pub(super) grid: Grid,
    pub(super) range: f32,
    /// How far over or under a body its neighbours' feet may be, if any two are further apart than that.
    pub(super) storey: Option<f32>,
    /// Whether any two may pass through each other.
    pub(super) is_layered: bool,
    /// Every layer that any member is on, and that any collides with.
    all_layers: Layers,
}

impl<'a> Crowd<'a> {
    /// Sorts `members` so that each can find its neighbours within `range` metres. Members that are not finite
    /// are left out.
    ///
    /// `up` is for members that have none of their own. Those with another up, as on a small planet or a ceiling, are
    /// as solid and avoid as well, but take longer to find their neighbours. So give the up that most have, and keep it
    /// the same on every peer.
    ///
    /// `slots` needs an entry for each member. The result is the same for any number of `cells`, and is found
    /// fastest with about four for each member, and over 2,048. Both can be reused from tick to tick.
    ///
    /// # Errors
    /// If there is too little storage.
    pub fn new(
        members: &'a [Member],
        up: impl Into<[f32; 3]>,
        range: f32,
        slots: &'a mut [Slot],
        cells: &'a mut [u32],
    ) -> Result<Self, StorageError> {
        if slots.len() < members.len() || cells.len() < 2 || members.len() > 1 << 30 {
            return Err(StorageError);
        }
        let sound = || members.iter().enumerate().filter(|(_, member)| member.is_sound());
        let moving = || members.iter().filter(|member| member.reach > 0.0 && member.is_sound());
        let longest_reach = moving().map(|member| member.reach).fold(0.0, max);
        let range =
            moving().map(|member| 2.0 * (member.reach + member.radius)).fold(clamp(range, 1e-3, 1e6), max);
        let plane = Plane::new(unit(vector(up)).unwrap_or(Vec3::Y));
        let grid = Grid::new(range, cells.len() - 1);
        let starts = &mut cells[..=grid.cells()];

        // A counting sort by cell: count each cell's members, sum the counts, and fill each cell from its end.
        starts.fill(0);
        let (mut tallest, mut lowest, mut highest) = (0.0, f32::MAX, f32::MIN);
        let mut shared_layers = u32::MAX;
        let mut all_layers = Layers::new(0, 0);
        for (index, member) in sound() {
            shared_layers &= member.layers.memberships & member.layers.filters;
            all_layers.memberships |= member.layers.memberships;
            all_layers.filters |= member.layers.filters;
            starts[grid.cell_at(Slot::of(member, index, &plane).at)] += 1;
            tallest = max(tallest, member.height);
        }
        let mut total = 0;
        for start in starts.iter_mut() {
            total += *start;
            *start = total;
        }
        for (index, member) in sound().rev() {
            let slot = Slot::of(member, index, &plane);
            (lowest, highest) = (min(lowest, slot.feet), max(highest, slot.feet));
            let start = &mut starts[grid.cell_at(slot.at)];
            *start -= 1;
            slots[*start as usize] = slot;
        }
        // Members that come in the order of their ids are already so in each cell.
        if !members.is_sorted_by_key(|member| member.id) {
            for ends in starts.windows(2) {
                slots[ends[0] as usize..ends[1] as usize].sort_unstable_by_key(|slot| slot.id);
            }
        }
        Ok(Self {
            members,
            slots: &slots[..total as usize],
            starts,
            plane,
            grid,
            range,
            storey: Some(tallest + max(2.0 * longest_reach, 1.0))
                .filter(|storey| highest - lowest >= *storey),
            is_layered: shared_layers == 0,
            all_layers,
        })
    }

    /// Whether the members in two slots are solid to each other. Each is to itself.
    #[inline]
    pub(super) fn meet(&self, a: &Slot, b: &Slot) -> bool {
        let layers = |slot: &Slot| self.members[slot.index as usize].layers;
        !self.is_layered || a.index == b.index || layers(a).meet(layers(b))
    }

    /// The ten nearest others within range of the member at `index`, nearest first. One that is deep inside 16 or
    /// more others, as in a wave that spawns on one spot, gets ten of those and maybe not the nearest.
    pub fn neighbours(&self, index: usize) -> Neighbours<'_> {
        let mut near = Neighbours {
            crowd: self,
            plane: self.plane,
            me: Slot::default(),
            leans: false,
            picks: [0; MOST],
            count: 0,
        };
        let Some(member) = self.members.get(index).filter(|member| member.is_sound()) else { return near };
        near.leans = member.leans_from(self.plane.up);
        if near.leans {
            near.plane = Plane::new(member.up);
        }
        near.me = Slot::of(member, index, &near.plane);
        // One that can meet nobody, as in a heap of corpses, would otherwise look at every one of them.
        if !member.layers.meet(self.all_layers) {
            return near;
        }
        if near.leans {
            near.count = self.search_in_space(index, &mut near.picks);
        } else {
            let is_heaped = self.search_heap(&near.me, &mut near.picks);
            near.count = if is_heaped { MOST } else { self.search(&near.me, &mut near.picks) };
        }
        near
    }
}
