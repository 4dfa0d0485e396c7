//! The space over flat ground in which a capsule is sure to meet nothing else.

use glam::Vec3;

use super::query::Capsule;
use super::surface::{Filter, Surface};
use crate::math::{max, min, sqrt, vector};

/// A triangle of ground and a wall, or a rectangular room. It is also what one SIMD register holds.
const SIDES: usize = 4;

/// Where a capsule that rests on flat ground can go, with nothing new to meet.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct OpenGround {
    /// The capsule, whose lower end touches the ground.
    pub capsule: Capsule,
    /// The ground's unit normal. Sweeps down must give this very one, but for the signs of zeros.
    pub normal: Vec3,
    /// The ground's surface. They must give this too.
    pub surface: Surface,
    /// Their hits must be within this many metres of the plane that the capsule touches now, with all their rounding.
    pub tolerance: f32,
    /// The metres by which the capsule may be lowered, against its `up`, and still keep to the `overlap`.
    pub drop: f32,
    /// The metres that it may reach into anything but the ground, or over the ground's end.
    pub overlap: f32,
    /// The greatest radius that is of use.
    pub most: f32,
    /// Which surfaces count.
    pub filter: Filter,
}

impl OpenGround {
    /// A query for up to `most` metres among every solid surface, with a tolerance of 0.1 mm, no drop and no overlap.
    pub fn new(capsule: Capsule, normal: impl Into<[f32; 3]>, surface: Surface, most: f32) -> Self {
        let normal = vector(normal);
        Self {
            capsule,
            normal,
            surface,
            tolerance: 1e-4,
            drop: 0.0,
            overlap: 0.0,
            most,
            filter: Filter::SOLID,
        }
    }
}

/// The answer to [`OpenGround`]: the offsets by which its capsule may be moved, along the ground or above it. They make a
/// ball, less what a few planes have cut off.
///
/// ```
/// use surefoot::math::Vec3;
/// use surefoot::world::Clearing;
///
/// // Three metres of floor, but for a wall that is half a metre away along +X.
/// let mut clearing = Clearing::over(Vec3::Y, 3.0);
/// clearing.cut(Vec3::NEG_X, 0.5);
/// assert!(clearing.contains(Vec3::Z * 2.0) && !clearing.contains(Vec3::X));
/// ```
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Clearing {
    ground: Vec3,
    radius: f32,
    /// The x of each side's normal, then the y and the z. An unused side has none.
    normals: [[f32; SIDES]; 3],
    gaps: [f32; SIDES],
}

impl Clearing {
    /// No room at all.
    pub const NONE: Self =
        Self { ground: Vec3::ZERO, radius: 0.0, normals: [[0.0; SIDES]; 3], gaps: [f32::MAX; SIDES] };

    /// A whole ball of `radius` metres, over ground with this unit normal.
    #[inline]
    pub fn over(ground: impl Into<[f32; 3]>, radius: f32) -> Self {
        Self { ground: vector(ground), radius: max(radius, 0.0), ..Self::NONE }
    }

    /// The ball's radius, in metres.
    #[inline]
    pub const fn radius(&self) -> f32 {
        self.radius
    }

    /// Takes away the offsets that go `gap` metres or more against the unit `normal`. A negative gap takes away the
    /// capsule's own place. Past a few cuts, the ball shrinks to make up for the furthest.
    pub fn cut(&mut self, normal: impl Into<[f32; 3]>, gap: f32) {
        let normal = vector(normal);
        let rooms: [f32; SIDES] =
            core::array::from_fn(|side| self.room_before(self.normal_of(side), self.gaps[side]));
        let furthest = (1..SIDES).fold(0, |best, side| if rooms[side] > rooms[best] { side } else { best });
        let room = self.room_before(normal, gap);
        if room < rooms[furthest] {
            for axis in 0..3 {
                self.normals[axis][furthest] = normal[axis];
            }
            self.gaps[furthest] = gap;
        }
        self.radius = max(min(max(room, rooms[furthest]), self.radius), 0.0);
    }

    /// Whether the capsule may be moved by `offset`, which does not go into the ground.
    #[cfg_attr(target_pointer_width = "64", inline(always))]
    pub fn contains(&self, offset: impl Into<[f32; 3]>) -> bool {
        let offset = vector(offset);
        let is_before = |side: usize| self.normal_of(side).dot(offset) + self.gaps[side] > 0.0;
        // With no branch between them, the sides are tested at once.
        (0..SIDES).fold(true, |all, side| all & is_before(side))
            && offset.length_squared() < self.radius * self.radius
    }

    /// The ground's normal.
    #[inline]
    pub(crate) const fn ground(&self) -> Vec3 {
        self.ground
    }

    #[cfg_attr(target_pointer_width = "64", inline(always))]
    fn normal_of(&self, side: usize) -> Vec3 {
        let [x, y, z] = &self.normals;
        Vec3::new(x[side], y[side], z[side])
    }

    /// The radius of the greatest ball that a side leaves whole above the ground.
    #[inline]
    fn room_before(&self, normal: Vec3, gap: f32) -> f32 {
        // Rising only takes the capsule further from a side that faces upward, so only its lean counts.
        let upward = max(normal.dot(self.ground), 0.0);
        gap / sqrt(max(1.0 - upward * upward, 1e-4))
    }
}
