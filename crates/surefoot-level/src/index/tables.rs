//! How an index lies in its bytes, and how it is searched.
//!
//! Objects are numbered as the game gave them, movers first. Sorting gives each a *seat*, so that those with nearby
//! seats are near in space. The tree needs no links: lane `l` of node `n` in the lowest row is seat `4n + l`, and in any
//! other row it is node `4n + l` of the row below.

use surefoot::world::ColliderId;

use crate::aabb::Aabb;
use crate::format::word;
use crate::lanes::{Native, each};
use crate::tree::Bounds;

/// Four boxes: their least x, y and z, and then their greatest.
pub(super) type Branch = [u8; 96];
/// An object's number, and then the centre by which it was sorted.
pub(super) type Seat = [u8; 16];
/// A collider, and a number that goes with it.
pub(super) type Entry = [u8; 12];

/// Objects are numbered in 32 bits, which need no more rows than this.
const MOST_ROWS: usize = 16;

#[inline]
pub(super) fn collider_in(entry: &Entry) -> ColliderId {
    ColliderId(u64::from(word(entry, 0)) | u64::from(word(entry, 1)) << 32)
}

/// The sizes of the tables for some number of objects.
#[derive(Clone, Copy)]
pub(super) struct Layout {
    objects: usize,
    branches: usize,
}

impl Layout {
    pub(super) const fn of(objects: usize) -> Self {
        let mut row = objects.div_ceil(4);
        let mut branches = row;
        while row > 1 {
            row = row.div_ceil(4);
            branches += row;
        }
        Self { objects, branches }
    }

    pub(super) const fn bytes(self) -> usize {
        let lists = self.objects.saturating_mul(size_of::<Seat>() + 2 * size_of::<Entry>());
        lists.saturating_add(self.branches.saturating_mul(size_of::<Branch>()))
    }

    /// The tables, if `storage` has room for them.
    pub(super) fn split(self, mut storage: &mut [u8]) -> Option<TablesMut<'_>> {
        u32::try_from(self.objects).ok()?;
        Some(TablesMut {
            branches: take(&mut storage, self.branches)?,
            seats: take(&mut storage, self.objects)?,
            by_collider: take(&mut storage, self.objects)?,
            by_number: take(&mut storage, self.objects)?,
        })
    }
}

fn take<'a, const N: usize>(bytes: &mut &'a mut [u8], count: usize) -> Option<&'a mut [[u8; N]]> {
    Some(bytes.split_off_mut(..count.checked_mul(N)?)?.as_chunks_mut().0)
}

pub(super) struct TablesMut<'a> {
    /// The rows of the tree, from the lowest to the root.
    pub(super) branches: &'a mut [Branch],
    pub(super) seats: &'a mut [Seat],
    /// Each object's collider and number, in the order of colliders.
    pub(super) by_collider: &'a mut [Entry],
    /// Each object's collider and seat, in the order of numbers.
    pub(super) by_number: &'a mut [Entry],
}

impl<'a> TablesMut<'a> {
    pub(super) fn into_shared(self) -> Tables<'a> {
        Tables { branches: self.branches, seats: self.seats, by_collider: self.by_collider }
    }
}

/// An index that is up to date.
#[derive(Clone, Copy)]
pub(crate) struct Tables<'a> {
    branches: &'a [Branch],
    seats: &'a [Seat],
    by_collider: &'a [Entry],
}

impl Tables<'_> {
    /// Calls `found` with the number of each object whose bounds meet `region`.
    #[inline]
    pub(crate) fn search(&self, region: &Aabb<Native>, mut found: impl FnMut(usize)) {
        let mut row_starts = [0; MOST_ROWS];
        let mut top = 0;
        let mut length = self.seats.len().div_ceil(4);
        while length > 1 {
            row_starts[top + 1] = row_starts[top] + length;
            length = length.div_ceil(4);
            top += 1;
        }
        let bounds = Bounds::<Native>::new(&region.region());
        let mut later = heapless::Vec::<(usize, usize), { 3 * MOST_ROWS + 1 }>::new();
        let mut next = Some((top, 0));
        while let Some((row, node)) = next.take().or_else(|| later.pop()) {
            let Some(branch) = self.branches.get(row_starts[row] + node) else { continue };
            for child in each(bounds.overlap(branch)).map(|lane| 4 * node + lane) {
                if row == 0 {
                    self.seats.get(child).into_iter().for_each(|seat| found(word(seat, 0) as usize));
                } else if let Some(sibling) = next.replace((row - 1, child)) {
                    // There is room: each row leaves three at most.
                    let _ = later.push(sibling);
                }
            }
        }
    }

    /// The number of the object with this collider. That of a placement is the collider of the whole.
    pub(crate) fn number_of(&self, collider: ColliderId) -> Option<usize> {
        let at = self.by_collider.binary_search_by_key(&collider, collider_in).ok()?;
        Some(word(&self.by_collider[at], 2) as usize)
    }
}
