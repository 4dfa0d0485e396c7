//! Sorting objects into an index, and fitting its boxes round them.

use surefoot::math::{Vec3, max, min};
use surefoot::world::ColliderId;

use super::IndexError;
use super::tables::{Branch, Entry, Seat, TablesMut, collider_in};
use crate::format::word;
use crate::label;
use crate::objects::Objects;

/// The least and the greatest corner of a box that meets nothing, not even an endless region.
const NOWHERE: [Vec3; 2] = [Vec3::NAN, Vec3::NAN];

#[inline]
fn put<const N: usize>(bytes: &mut [u8; N], at: usize, value: u32) {
    bytes.as_chunks_mut::<4>().0[at] = value.to_le_bytes();
}

fn entry(collider: ColliderId, number: usize) -> Entry {
    let mut entry = Entry::default();
    put(&mut entry, 0, collider.0 as u32);
    put(&mut entry, 1, (collider.0 >> 32) as u32);
    put(&mut entry, 2, number as u32);
    entry
}

#[inline]
fn put_box(row: &mut [Branch], at: usize, [least, greatest]: [Vec3; 2]) {
    let Some(branch) = row.get_mut(at / 4) else { return };
    for axis in 0..3 {
        put(branch, 4 * axis + at % 4, least[axis].to_bits());
        put(branch, 12 + 4 * axis + at % 4, greatest[axis].to_bits());
    }
}

/// The box round the four in `branch`. `min` and `max` give their second argument for NaN, and so pass over `NOWHERE`.
#[inline]
fn union(branch: &Branch) -> Option<[Vec3; 2]> {
    let lanes = |at: usize| [0, 1, 2, 3].map(|lane| f32::from_bits(word(branch, at + lane))).into_iter();
    let least = Vec3::from([0, 4, 8].map(|at| lanes(at).fold(f32::MAX, |least, lane| min(lane, least))));
    let greatest = Vec3::from([12, 16, 20].map(|at| lanes(at).fold(f32::MIN, |most, lane| max(lane, most))));
    (least.x <= greatest.x).then_some([least, greatest])
}

#[inline]
fn coordinate(seat: &Seat, axis: usize) -> f32 {
    f32::from_bits(word(seat, 1 + axis))
}

/// Splits the seats across their longest axis, again and again, into runs that are the tree's nodes.
fn arrange(seats: &mut [Seat]) {
    if seats.len() <= 4 {
        return;
    }
    let centers = seats.iter().map(|seat| Vec3::from([0, 1, 2].map(|axis| coordinate(seat, axis))));
    let (low, high) = centers.fold((Vec3::MAX, Vec3::MIN), |(low, high), at| (low.min(at), high.max(at)));
    let axis = (high - low).max_position();
    // Each node but the last of its row is full, so the first run is a power of two long.
    let middle = seats.len().next_power_of_two() / 2;
    seats.select_nth_unstable_by(middle, |a, b| coordinate(a, axis).total_cmp(&coordinate(b, axis)));
    let (first, second) = seats.split_at_mut(middle);
    arrange(first);
    arrange(second);
}

impl TablesMut<'_> {
    /// Gives each object a seat, and lists their colliders. The boxes must then be [refitted](Self::refit).
    pub(super) fn sort(&mut self, objects: &Objects<'_>) -> Result<(), IndexError> {
        for (number, object) in objects.iter().enumerate() {
            self.by_collider[number] = entry(object.collider(), number);
            self.by_number[number] = entry(object.collider(), 0);
            let corner = object.bounds().map(|bounds| bounds.region());
            let center = corner.map_or(Vec3::ZERO, |bounds| 0.5 * bounds.min + 0.5 * bounds.max);
            put(&mut self.seats[number], 0, number as u32);
            (0..3).for_each(|axis| put(&mut self.seats[number], 1 + axis, center[axis].to_bits()));
        }
        self.by_collider.sort_unstable_by_key(collider_in);
        self.check_colliders(objects.movers.len())?;
        arrange(self.seats);
        for (at, seat) in self.seats.iter().enumerate() {
            put(&mut self.by_number[word(seat, 0) as usize], 2, at as u32);
        }
        for at in 0..4 * self.branches.len() {
            put_box(self.branches, at, NOWHERE);
        }
        Ok(())
    }

    /// A placement's own collider is the least of its ids, so whatever clashes with it is next to it in the list.
    fn check_colliders(&self, movers: usize) -> Result<(), IndexError> {
        let is_placement = |entry: &Entry| word(entry, 2) as usize >= movers;
        for pair in self.by_collider.windows(2) {
            let (first, second) = (collider_in(&pair[0]), collider_in(&pair[1]));
            let shared_id = label::placement_of(first).filter(|id| label::placement_of(second) == Some(*id));
            match shared_id.filter(|_| is_placement(&pair[0])) {
                Some(id) if is_placement(&pair[1]) => return Err(IndexError::SharedId(id)),
                Some(_) => return Err(IndexError::SharedCollider(second)),
                None if first == second => return Err(IndexError::SharedCollider(second)),
                None => {}
            }
        }
        Ok(())
    }

    /// Fits every box to the objects as they are now, and gives the sum of the sides of the lowest nodes. There is no
    /// answer if they are not the objects that were sorted.
    pub(super) fn refit(&mut self, objects: &Objects<'_>) -> Option<f32> {
        let mut length = self.seats.len().div_ceil(4);
        let (mut row, mut above) = self.branches.split_at_mut(length);
        for (object, entry) in objects.iter().zip(self.by_number.iter()) {
            if object.collider() != collider_in(entry) {
                return None;
            }
            let bounds = object.bounds().map(|bounds| bounds.region());
            put_box(row, word(entry, 2) as usize, bounds.map_or(NOWHERE, |bounds| [bounds.min, bounds.max]));
        }
        let mut lowest_spread = None;
        while length > 1 {
            let mut spread = 0.0;
            for (at, branch) in row.iter().enumerate() {
                let bounds = union(branch);
                spread += bounds.map_or(0.0, |[least, greatest]| (greatest - least).element_sum());
                put_box(above, at, bounds.unwrap_or(NOWHERE));
            }
            lowest_spread.get_or_insert(spread);
            length = length.div_ceil(4);
            (row, above) = above.split_at_mut(length);
        }
        Some(lowest_spread.unwrap_or(0.0))
    }
}
