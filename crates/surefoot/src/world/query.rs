//! The questions that a world is asked. Lengths are metres, and directions are unit vectors.

use glam::Vec3;

use super::surface::Filter;
use crate::math::{max, vector};

/// Every point within `radius` of a segment.
///
/// Its place is split into a coarse `anchor` and a small `offset`. Most worlds just use
/// [`bottom`](Self::bottom), [`top`](Self::top) or [`center`](Self::center); one that subtracts the anchor
/// from its geometry first stays exact far from the origin.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Capsule {
    /// A point nearby.
    pub anchor: Vec3,
    /// From the anchor to the lower end of the segment.
    pub offset: Vec3,
    /// From the lower end of the segment toward the upper.
    pub up: Vec3,
    /// The length of the segment: zero for a sphere.
    pub length: f32,
    /// The radius.
    pub radius: f32,
}

impl Capsule {
    /// A capsule `height` tall whose lowest point is at `feet`.
    pub fn standing(feet: impl Into<[f32; 3]>, up: impl Into<[f32; 3]>, radius: f32, height: f32) -> Self {
        let up = vector(up);
        Self {
            anchor: vector(feet),
            offset: up * radius,
            up,
            length: max(height - 2.0 * radius, 0.0),
            radius,
        }
    }

    /// A sphere.
    pub fn sphere(center: impl Into<[f32; 3]>, radius: f32) -> Self {
        Self { anchor: vector(center), offset: Vec3::ZERO, up: Vec3::Y, length: 0.0, radius }
    }

    /// The centre of the lower cap.
    pub fn bottom(&self) -> Vec3 {
        self.anchor + self.offset
    }

    /// The centre of the upper cap.
    pub fn top(&self) -> Vec3 {
        self.anchor + (self.offset + self.up * self.length)
    }

    /// The middle of the segment.
    pub fn center(&self) -> Vec3 {
        self.anchor + (self.offset + self.up * (0.5 * self.length))
    }
}

/// A capsule moved in a straight line.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Sweep {
    /// The capsule where it starts.
    pub capsule: Capsule,
    /// Which way it moves.
    pub direction: Vec3,
    /// How far it moves.
    pub distance: f32,
    /// What it can hit.
    pub filter: Filter,
}

impl Sweep {
    /// A sweep against every solid surface.
    pub fn new(capsule: Capsule, direction: impl Into<[f32; 3]>, distance: f32) -> Self {
        Self { capsule, direction: vector(direction), distance, filter: Filter::SOLID }
    }
}

/// A capsule at rest, with a margin round it.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Overlap {
    /// The capsule.
    pub capsule: Capsule,
    /// Surfaces with a gap under this are wanted. A negative margin asks only for deeper overlaps.
    pub margin: f32,
    /// What it can touch.
    pub filter: Filter,
}

impl Overlap {
    /// A query for every solid surface within `margin` of `capsule`.
    pub const fn new(capsule: Capsule, margin: f32) -> Self {
        Self { capsule, margin, filter: Filter::SOLID }
    }
}

/// A point moved in a straight line.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Ray {
    /// Where it starts.
    pub origin: Vec3,
    /// Which way it goes.
    pub direction: Vec3,
    /// How far it goes.
    pub distance: f32,
    /// What it can hit.
    pub filter: Filter,
}

impl Ray {
    /// A ray against every solid surface.
    pub fn new(origin: impl Into<[f32; 3]>, direction: impl Into<[f32; 3]>, distance: f32) -> Self {
        Self { origin: vector(origin), direction: vector(direction), distance, filter: Filter::SOLID }
    }
}

/// A point that may be under water.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Water {
    /// The point.
    pub point: Vec3,
    /// Which way the surface is.
    pub up: Vec3,
    /// Which volumes count.
    pub filter: Filter,
}

impl Water {
    /// A query for water on any layer.
    pub fn new(point: impl Into<[f32; 3]>, up: impl Into<[f32; 3]>) -> Self {
        let filter = Filter { skip: super::Tags::NONE, require: super::Tags::WATER, ..Filter::SOLID };
        Self { point: vector(point), up: vector(up), filter }
    }
}

/// A space that moving colliders may have passed through.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Encounter {
    /// The space.
    pub region: Region,
    /// How far back to look: the length of the tick.
    pub seconds: f32,
    /// Which colliders count.
    pub filter: Filter,
}

impl Encounter {
    /// A query for every solid collider that may have touched `region` in the last `seconds`.
    pub const fn new(region: Region, seconds: f32) -> Self {
        Self { region, seconds, filter: Filter::SOLID }
    }
}

/// A capsule that would like to move with no further queries.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Room {
    /// The capsule.
    pub capsule: Capsule,
    /// The normal of the face that it rests on and will move along, or `None` if it may move any way.
    pub ground: Option<Vec3>,
    /// A unit direction across `ground`, which may then be the normal of any contact. With one, the only question is
    /// how far the point of contact can go that way and stay on one surface.
    pub along: Option<Vec3>,
    /// Less room than this is of no use.
    pub least: f32,
    /// More room than this is of no use.
    pub most: f32,
    /// The layers that count.
    pub layers: u32,
}

impl Room {
    /// A query for up to `most` metres on every layer.
    pub const fn new(capsule: Capsule, ground: Option<Vec3>, most: f32) -> Self {
        Self { capsule, ground, along: None, least: 0.0, most, layers: u32::MAX }
    }
}

macro_rules! impl_filtered {
    ($($query:ty),*) => {$(
        impl $query {
            /// The same query with another filter.
            #[must_use]
            pub const fn filtered(mut self, filter: Filter) -> Self {
                self.filter = filter;
                self
            }
        }
    )*};
}
impl_filtered!(Sweep, Overlap, Ray, Water, Encounter);

/// A box along the world's axes.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Region {
    /// The corner with the least coordinates.
    pub min: Vec3,
    /// The corner with the greatest coordinates.
    pub max: Vec3,
}

impl Region {
    /// The smallest box that holds both points.
    #[inline]
    pub fn between(a: Vec3, b: Vec3) -> Self {
        Self { min: a.min(b), max: a.max(b) }
    }

    /// The box, larger by `margin` on every side.
    #[inline]
    #[must_use]
    pub fn grown(self, margin: f32) -> Self {
        Self { min: self.min - margin, max: self.max + margin }
    }

    /// The box, stretched to hold itself moved by `displacement`.
    #[inline]
    #[must_use]
    pub fn swept(self, displacement: Vec3) -> Self {
        Self { min: self.min + displacement.min(Vec3::ZERO), max: self.max + displacement.max(Vec3::ZERO) }
    }

    /// Whether `other` lies wholly inside.
    #[inline]
    pub fn contains(&self, other: &Self) -> bool {
        self.min.cmple(other.min).all() && self.max.cmpge(other.max).all()
    }
}
