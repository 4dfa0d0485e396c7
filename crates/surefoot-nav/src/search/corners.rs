//! The corners of a route, in the caller's buffer.

use surefoot::math::Vec3;

use crate::plane::{at_height, level};
use crate::polygon::Place;

/// A corner of a route.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
#[non_exhaustive]
pub struct Corner {
    /// The point, at the height of the ground.
    pub point: Vec3,
    /// The index of a polygon that it is on.
    pub polygon: u32,
    /// The index of the [link](crate::Mesh::link) that begins here, and ends at the next corner.
    pub link: Option<u32>,
}

impl Corner {
    /// What to fill a buffer with.
    pub const EMPTY: Self = Self { point: Vec3::ZERO, polygon: 0, link: None };

    /// Until a route is finished its corners are in the mesh's own axes, with no height.
    pub(super) fn at(place: Place) -> Self {
        Self { point: at_height(place.point, 0.0), polygon: place.polygon, ..Self::EMPTY }
    }

    pub(super) fn place(&self) -> Place {
        Place { polygon: self.polygon, point: level(self.point) }
    }
}

/// The buffer is too short.
pub(super) struct Full;

pub(super) struct Corners<'a> {
    room: &'a mut [Corner],
    count: usize,
}

impl<'a> Corners<'a> {
    pub(super) const fn new(room: &'a mut [Corner]) -> Self {
        Self { room, count: 0 }
    }

    pub(super) fn as_mut_slice(&mut self) -> &mut [Corner] {
        &mut self.room[..self.count]
    }

    pub(super) fn into_slice(self) -> &'a mut [Corner] {
        &mut self.room[..self.count]
    }

    pub(super) fn push(&mut self, corner: Corner) -> Result<(), Full> {
        *self.room.get_mut(self.count).ok_or(Full)? = corner;
        self.count += 1;
        Ok(())
    }

    /// Puts `places` where the corner at `index` was.
    pub(super) fn replace(&mut self, index: usize, places: &[Place]) -> Result<(), Full> {
        let count = self.count - 1 + places.len();
        if count > self.room.len() {
            return Err(Full);
        }
        self.room.copy_within(index + 1..self.count, index + places.len());
        for (corner, place) in self.room[index..].iter_mut().zip(places) {
            *corner = Corner::at(*place);
        }
        self.count = count;
        Ok(())
    }
}
