//! Four numbers at once. Each lane does just what a plain `f32` does, and compilers turn that into SIMD.

use core::ops::{Add, BitAnd, BitOr, Div, Mul, Neg, Sub};

use glam::Vec2;

/// Adding this rounds a float of under four million to a whole number, since the sum has no bits left for a fraction.
pub(super) const ROUNDER: f32 = 1.5 * (1 << 23) as f32;

#[derive(Clone, Copy)]
pub(super) struct Lanes(pub(super) [f32; 4]);

/// All ones where something holds.
#[derive(Clone, Copy)]
pub(super) struct Mask([u32; 4]);

/// A level vector in each lane.
#[derive(Clone, Copy)]
pub(super) struct Vectors {
    pub(super) x: Lanes,
    pub(super) y: Lanes,
}

macro_rules! each {
    ($lane:ident => $value:expr) => {
        [
            {
                let $lane = 0;
                $value
            },
            {
                let $lane = 1;
                $value
            },
            {
                let $lane = 2;
                $value
            },
            {
                let $lane = 3;
                $value
            },
        ]
    };
}

macro_rules! operators {
    ($type:ident with $other:ty: $($trait:ident $method:ident),*) => {$(
        impl<T: Into<$other>> $trait<T> for $type {
            type Output = Self;

            #[inline(always)]
            fn $method(self, other: T) -> Self {
                let other: $other = other.into();
                Self(each!(lane => self.0[lane].$method(other.0[lane])))
            }
        }
    )*};
}
operators!(Lanes with Lanes: Add add, Sub sub, Mul mul, Div div);
operators!(Mask with Mask: BitAnd bitand, BitOr bitor);

impl From<f32> for Lanes {
    #[inline(always)]
    fn from(value: f32) -> Self {
        Self([value; 4])
    }
}

impl Neg for Lanes {
    type Output = Self;

    #[inline(always)]
    fn neg(self) -> Self {
        Self(each!(lane => -self.0[lane]))
    }
}

impl Lanes {
    #[inline(always)]
    pub(super) fn lt(self, other: impl Into<Self>) -> Mask {
        let other = other.into();
        Mask(each!(lane => u32::from(self.0[lane] < other.0[lane]).wrapping_neg()))
    }

    #[inline(always)]
    pub(super) fn gt(self, other: impl Into<Self>) -> Mask {
        other.into().lt(self)
    }

    #[inline(always)]
    pub(super) fn max(self, other: impl Into<Self>) -> Self {
        let other = other.into();
        Self(each!(lane => crate::math::max(self.0[lane], other.0[lane])))
    }

    #[inline(always)]
    pub(super) fn min(self, other: impl Into<Self>) -> Self {
        let other = other.into();
        Self(each!(lane => crate::math::min(self.0[lane], other.0[lane])))
    }

    #[inline(always)]
    pub(super) fn abs(self) -> Self {
        Self(each!(lane => self.0[lane].abs()))
    }

    #[inline(always)]
    pub(super) fn sqrt(self) -> Self {
        Self(each!(lane => libm::sqrtf(self.0[lane].abs())))
    }

    /// Less the nearest whole number, for values under four million.
    #[inline(always)]
    pub(super) fn fraction(self) -> Self {
        self - ((self + ROUNDER) - ROUNDER)
    }

    #[inline(always)]
    pub(super) fn sum(self) -> f32 {
        (self.0[0] + self.0[2]) + (self.0[1] + self.0[3])
    }
}

impl Mask {
    #[inline(always)]
    pub(super) fn pick(self, yes: impl Into<Lanes>, no: impl Into<Lanes>) -> Lanes {
        let (yes, no) = (yes.into(), no.into());
        Lanes(
            each!(lane => f32::from_bits(yes.0[lane].to_bits() & self.0[lane] | no.0[lane].to_bits() & !self.0[lane])),
        )
    }
}

impl Vectors {
    #[inline(always)]
    pub(super) fn dot(self, other: impl Into<Self>) -> Lanes {
        let other = other.into();
        self.x * other.x + self.y * other.y
    }

    /// Turned a quarter anticlockwise.
    #[inline(always)]
    pub(super) fn perp(self) -> Self {
        Self { x: -self.y, y: self.x }
    }

    #[inline(always)]
    pub(super) fn lane(&self, lane: usize) -> Vec2 {
        Vec2::new(self.x.0[lane % 4], self.y.0[lane % 4])
    }
}

impl From<Vec2> for Vectors {
    #[inline(always)]
    fn from(vector: Vec2) -> Self {
        Self { x: vector.x.into(), y: vector.y.into() }
    }
}

impl Sub for Vectors {
    type Output = Self;

    #[inline(always)]
    fn sub(self, other: Self) -> Self {
        Self { x: self.x - other.x, y: self.y - other.y }
    }
}

impl Mul<Lanes> for Vectors {
    type Output = Self;

    #[inline(always)]
    fn mul(self, scale: Lanes) -> Self {
        Self { x: self.x * scale, y: self.y * scale }
    }
}
