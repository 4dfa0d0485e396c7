//! A grid of frozen poses, in the caller's storage.

use core::fmt;

use glam::{Vec2, Vec3};

use super::neighbours::{MOST, Neighbours};
use super::plane::Plane;
use crate::intent::Feedback;
use crate::math::{clamp, max, min, sqrt, unit, vector};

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
}

impl Member {
    /// A body 1.8 m tall that yields.
    pub fn new(id: u32, position: impl Into<[f32; 3]>, velocity: impl Into<[f32; 3]>, radius: f32) -> Self {
        Self { id, position: vector(position), velocity: vector(velocity), radius, height: 1.8, yields: true }
    }

    /// The body that `feedback` describes.
    pub fn of(id: u32, feedback: &Feedback) -> Self {
        Self {
            height: feedback.height,
            ..Self::new(id, feedback.position, feedback.velocity, feedback.radius)
        }
    }

    /// The same, yielding or not.
    #[must_use]
    pub const fn yielding(mut self, yields: bool) -> Self {
        self.yields = yields;
        self
    }

    fn is_sound(&self) -> bool {
        self.position.length_squared() + self.velocity.length_squared() < 1e18
            && (0.0..1e6).contains(&self.radius)
            && (0.0..1e6).contains(&self.height)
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
}

impl Slot {
    #[inline]
    fn of(member: &Member, index: usize, plane: &Plane) -> Self {
        let Member { id, position, velocity, radius, height, yields } = *member;
        let (at, velocity) = (plane.flat(position), plane.flat(velocity));
        Self { at, feet: position.dot(plane.up), radius, velocity, height, id, index: index as u32, yields }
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
    starts: &'a [u32],
    pub(super) plane: Plane,
    grid: Grid,
    range: f32,
    /// How far over or under a body its neighbours' feet may be.
    storey: f32,
}

#[derive(Clone, Copy, Debug)]
struct Grid {
    per_metre: f32,
    columns: u32,
    rows: u32,
}

impl Grid {
    #[inline]
    fn line(&self, coordinate: f32) -> i32 {
        let scaled = clamp(coordinate * self.per_metre, -1e9, 1e9);
        scaled as i32 - i32::from(scaled < 0.0)
    }

    #[inline]
    fn cell(&self, column: i32, row: i32) -> usize {
        ((row as u32 & (self.rows - 1)) * self.columns + (column as u32 & (self.columns - 1))) as usize
    }

    #[inline]
    fn cell_at(&self, at: Vec2) -> usize {
        self.cell(self.line(at.x), self.line(at.y))
    }
}

/// The candidates that one search can rank. Their index takes the low bits of a key.
const CANDIDATES: usize = 32;

impl<'a> Crowd<'a> {
    /// Sorts `members` so that each can find its neighbours within `range` metres. Members that are not finite
    /// are left out.
    ///
    /// `slots` needs an entry for each member. The result is the same for any number of `cells`, and is found
    /// fastest with about four for each member. Both can be reused from tick to tick.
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
        let (plane, range) = (Plane::new(unit(vector(up)).unwrap_or(Vec3::Y)), clamp(range, 1e-3, 1e6));
        let bits = (cells.len() - 1).ilog2().min(24);
        let grid = Grid { per_metre: 2.0 / range, columns: 1 << bits.div_ceil(2), rows: 1 << (bits / 2) };
        let starts = &mut cells[..=1 << bits];
        let sound = || members.iter().enumerate().filter(|(_, member)| member.is_sound());

        starts.fill(0);
        let mut tallest = 0.0;
        for (_, member) in sound() {
            starts[grid.cell_at(plane.flat(member.position))] += 1;
            tallest = max(tallest, member.height);
        }
        let mut total = 0;
        for start in starts.iter_mut() {
            total += *start;
            *start = total;
        }
        for (index, member) in sound().rev() {
            let slot = Slot::of(member, index, &plane);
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
            storey: tallest + 1.0,
        })
    }

    /// The ten nearest others within range of the member at `index`, nearest first.
    pub fn neighbours(&self, index: usize) -> Neighbours<'_> {
        let member = self.members.get(index).filter(|member| member.is_sound());
        let me = member.map_or_else(Slot::default, |member| Slot::of(member, index, &self.plane));
        let mut near = Neighbours { crowd: self, me, picks: [0; MOST], count: 0 };
        if member.is_none() {
            return near;
        }
        // Look first within a circle that should hold a few more than are wanted.
        let cell = self.grid.cell_at(me.at);
        let sharing = self.starts[cell + 1] - self.starts[cell];
        let mut reach = min(self.range, 1.15 * self.range / sqrt(sharing as f32));
        let (mut keys, mut found) = ([i32::MAX; CANDIDATES], [0; CANDIDATES]);
        let count = loop {
            // In a grid narrower than the search, one cell stands for several, and each slot must count once.
            let count = if self.grid.rows < 16 {
                self.gather::<true>(&me, reach, &mut keys, &mut found)
            } else {
                self.gather::<false>(&me, reach, &mut keys, &mut found)
            };
            if count >= MOST || reach >= self.range {
                break count;
            }
            reach = min(1.5 * reach, self.range);
        };
        near.count = keep_nearest(&mut keys, &mut found, count);
        near.picks.copy_from_slice(&found[..MOST]);
        near
    }

    /// Lists the slots within `reach` in an order that depends only on their places and ids.
    #[inline]
    fn gather<const FOLDED: bool>(
        &self,
        me: &Slot,
        reach: f32,
        keys: &mut [i32; CANDIDATES],
        found: &mut [u32; CANDIDATES],
    ) -> usize {
        let (grid, wide) = (&self.grid, reach * 1.0001 + 2e-7 * (me.at.x.abs() + me.at.y.abs()));
        let (left, low) = (grid.line(me.at.x - wide), grid.line(me.at.y - wide));
        let (right, high) = (grid.line(me.at.x + wide), grid.line(me.at.y + wide));
        let (right, high) = (right.min(left + 12), high.min(low + 12));
        let (mut count, mut limit) = (0, key_of(reach * reach));
        for row in low..=high {
            let mut column = left;
            while column <= right {
                let run =
                    (right.abs_diff(column) + 1).min(grid.columns - (column as u32 & (grid.columns - 1)));
                let (cell, columns) = (grid.cell(column, row), column..column + run as i32);
                let (start, end) = (self.starts[cell], self.starts[cell + run as usize]);
                for (slot, place) in self.slots[start as usize..end as usize].iter().zip(start..) {
                    if FOLDED && !(grid.line(slot.at.y) == row && columns.contains(&grid.line(slot.at.x))) {
                        continue;
                    }
                    let key = key_of(slot.at.distance_squared(me.at));
                    (keys[count % CANDIDATES], found[count % CANDIDATES]) = (key | count as i32, place);
                    count += usize::from(
                        (key <= limit)
                            & (slot.index != me.index)
                            & ((slot.feet - me.feet).abs() < self.storey),
                    );
                    if count == CANDIDATES {
                        count = keep_nearest(keys, found, count);
                        limit = keys[MOST - 1] & !(CANDIDATES as i32 - 1);
                    }
                }
                column = columns.end;
            }
        }
        count
    }
}

/// A squared distance as an integer that sorts the same way, with room for an index.
#[inline]
fn key_of(squared: f32) -> i32 {
    (squared.to_bits() & !(CANDIDATES as u32 - 1)) as i32
}

/// Moves the nearest to the front, in order. Ranking by counting has no branch to mispredict.
#[inline]
fn keep_nearest(keys: &mut [i32; CANDIDATES], found: &mut [u32; CANDIDATES], count: usize) -> usize {
    if let Some(stale) = keys.get_mut(count) {
        *stale = i32::MAX;
    }
    let (before, places) = (*keys, *found);
    let mut ranks = [0u32; CANDIDATES];
    for (ranks, own) in
        ranks.as_chunks_mut::<8>().0.iter_mut().zip(before.as_chunks::<8>().0).take(count.div_ceil(8))
    {
        for other in &before[..count] {
            (0..8).for_each(|lane| ranks[lane] += u32::from(*other < own[lane]));
        }
    }
    for ((rank, key), place) in ranks.iter().zip(before).zip(places).take(count) {
        let rank = *rank as usize % CANDIDATES;
        (keys[rank], found[rank]) = (key & !(CANDIDATES as i32 - 1) | rank as i32, place);
    }
    count.min(MOST)
}
