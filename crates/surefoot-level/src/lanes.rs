//! Four numbers at a time. Each SIMD lane does exactly what the scalar twin does, so the bits agree.

use core::ops::{Add, BitAnd, BitOr, Div, Mul, Not, Sub};

use surefoot::math::{self, Vec3};

pub(crate) trait Lanes:
    Copy + Add<Output = Self> + Sub<Output = Self> + Mul<Output = Self> + Div<Output = Self>
{
    type Mask: Copy + BitAnd<Output = Self::Mask> + BitOr<Output = Self::Mask> + Not<Output = Self::Mask>;

    fn new(values: [f32; 4]) -> Self;
    fn to_array(self) -> [f32; 4];
    fn lt(self, other: Self) -> Self::Mask;
    fn le(self, other: Self) -> Self::Mask;
    fn select(mask: Self::Mask, yes: Self, no: Self) -> Self;
    /// Lane `i` as bit `i`.
    fn bits(mask: Self::Mask) -> u32;
    fn sqrt(self) -> Self;
    fn abs(self) -> Self;

    #[cfg_attr(target_pointer_width = "64", inline(always))]
    fn splat(value: f32) -> Self {
        Self::new([value; 4])
    }

    /// `other` if either is NaN or both are zeros, as [`math::min`] gives.
    ///
    /// `wide`'s `fast_min` leaves those cases unspecified. Written lane by lane, this still compiles to one
    /// instruction on x86.
    #[cfg_attr(target_pointer_width = "64", inline(always))]
    fn min(self, other: Self) -> Self {
        let (a, b) = (self.to_array(), other.to_array());
        Self::new([
            math::min(a[0], b[0]),
            math::min(a[1], b[1]),
            math::min(a[2], b[2]),
            math::min(a[3], b[3]),
        ])
    }

    /// `other` if either is NaN or both are zeros, as [`math::max`] gives.
    #[cfg_attr(target_pointer_width = "64", inline(always))]
    fn max(self, other: Self) -> Self {
        let (a, b) = (self.to_array(), other.to_array());
        Self::new([
            math::max(a[0], b[0]),
            math::max(a[1], b[1]),
            math::max(a[2], b[2]),
            math::max(a[3], b[3]),
        ])
    }

    /// NaN gives zero.
    #[cfg_attr(target_pointer_width = "64", inline(always))]
    fn within(self, high: Self) -> Self {
        self.max(Self::splat(0.0)).min(high)
    }

    /// The four little-endian floats from word `at`.
    #[cfg_attr(target_pointer_width = "64", inline(always))]
    fn load<const N: usize>(bytes: &[u8; N], at: usize) -> Self {
        let word = |lane: usize| f32::from_bits(crate::format::word(bytes, at + lane));
        Self::new([word(0), word(1), word(2), word(3)])
    }
}

/// The lanes that are set in `bits`.
#[cfg_attr(target_pointer_width = "64", inline(always))]
pub(crate) fn each(mut bits: u32) -> impl Iterator<Item = usize> {
    core::iter::from_fn(move || {
        let lane = (bits != 0).then(|| bits.trailing_zeros() as usize & 3);
        bits &= bits.wrapping_sub(1);
        lane
    })
}

/// Four vectors.
#[derive(Clone, Copy)]
pub(crate) struct Vectors<L>(pub(crate) [L; 3]);

impl<L: Lanes> Vectors<L> {
    #[cfg_attr(target_pointer_width = "64", inline(always))]
    pub(crate) fn splat(vector: Vec3) -> Self {
        Self([L::splat(vector.x), L::splat(vector.y), L::splat(vector.z)])
    }

    /// From rows of x, y and z that start `stride` words apart.
    #[cfg_attr(target_pointer_width = "64", inline(always))]
    pub(crate) fn load<const N: usize>(bytes: &[u8; N], at: usize, stride: usize) -> Self {
        Self([L::load(bytes, at), L::load(bytes, at + stride), L::load(bytes, at + 2 * stride)])
    }

    #[cfg_attr(target_pointer_width = "64", inline(always))]
    pub(crate) fn lane(self, lane: usize) -> Vec3 {
        let [x, y, z] = self.0;
        Vec3::new(x.to_array()[lane], y.to_array()[lane], z.to_array()[lane])
    }

    #[cfg_attr(target_pointer_width = "64", inline(always))]
    pub(crate) fn dot(self, other: Self) -> L {
        self.0[0] * other.0[0] + self.0[1] * other.0[1] + self.0[2] * other.0[2]
    }

    #[cfg_attr(target_pointer_width = "64", inline(always))]
    pub(crate) fn cross(self, other: Self) -> Self {
        let ([ax, ay, az], [bx, by, bz]) = (self.0, other.0);
        Self([ay * bz - az * by, az * bx - ax * bz, ax * by - ay * bx])
    }

    #[cfg_attr(target_pointer_width = "64", inline(always))]
    pub(crate) fn all_le(self, other: Self) -> L::Mask {
        self.0[0].le(other.0[0]) & self.0[1].le(other.0[1]) & self.0[2].le(other.0[2])
    }

    #[cfg_attr(target_pointer_width = "64", inline(always))]
    pub(crate) fn any_lt(self, other: Self) -> L::Mask {
        self.0[0].lt(other.0[0]) | self.0[1].lt(other.0[1]) | self.0[2].lt(other.0[2])
    }
}

impl<L: Lanes> Add for Vectors<L> {
    type Output = Self;

    #[cfg_attr(target_pointer_width = "64", inline(always))]
    fn add(self, other: Self) -> Self {
        Self([self.0[0] + other.0[0], self.0[1] + other.0[1], self.0[2] + other.0[2]])
    }
}

impl<L: Lanes> Sub for Vectors<L> {
    type Output = Self;

    #[cfg_attr(target_pointer_width = "64", inline(always))]
    fn sub(self, other: Self) -> Self {
        Self([self.0[0] - other.0[0], self.0[1] - other.0[1], self.0[2] - other.0[2]])
    }
}

impl<L: Lanes> Mul<L> for Vectors<L> {
    type Output = Self;

    #[cfg_attr(target_pointer_width = "64", inline(always))]
    fn mul(self, scale: L) -> Self {
        Self([self.0[0] * scale, self.0[1] * scale, self.0[2] * scale])
    }
}

#[cfg(any(
    target_feature = "sse2",
    all(target_arch = "aarch64", target_feature = "neon"),
    target_feature = "simd128"
))]
mod simd {
    pub(crate) type Native = wide::f32x4;

    impl super::Lanes for Native {
        type Mask = Self;

        #[cfg_attr(target_pointer_width = "64", inline(always))]
        fn new(values: [f32; 4]) -> Self {
            Self::from(values)
        }

        #[cfg_attr(target_pointer_width = "64", inline(always))]
        fn to_array(self) -> [f32; 4] {
            self.into()
        }

        #[cfg_attr(target_pointer_width = "64", inline(always))]
        fn lt(self, other: Self) -> Self {
            self.simd_lt(other)
        }

        #[cfg_attr(target_pointer_width = "64", inline(always))]
        fn le(self, other: Self) -> Self {
            self.simd_le(other)
        }

        #[cfg_attr(target_pointer_width = "64", inline(always))]
        fn select(mask: Self, yes: Self, no: Self) -> Self {
            mask.select(yes, no)
        }

        #[cfg_attr(target_pointer_width = "64", inline(always))]
        fn bits(mask: Self) -> u32 {
            mask.to_bitmask()
        }

        #[cfg_attr(target_pointer_width = "64", inline(always))]
        fn sqrt(self) -> Self {
            Self::sqrt(self)
        }

        #[cfg_attr(target_pointer_width = "64", inline(always))]
        fn abs(self) -> Self {
            Self::abs(self)
        }
    }
}

#[cfg(not(any(
    target_feature = "sse2",
    all(target_arch = "aarch64", target_feature = "neon"),
    target_feature = "simd128"
)))]
mod simd {
    pub(crate) type Native = super::Scalar;
}

pub(crate) use simd::Native;

/// The twin, for processors without SIMD and as the reference in tests.
#[derive(Clone, Copy)]
#[cfg_attr(not(test), allow(dead_code, reason = "unused where there is SIMD"))]
pub(crate) struct Scalar([f32; 4]);

macro_rules! impl_operators {
    ($($trait:ident $method:ident),*) => {$(
        impl $trait for Scalar {
            type Output = Self;

            #[inline]
            fn $method(self, other: Self) -> Self {
                Self(core::array::from_fn(|lane| self.0[lane].$method(other.0[lane])))
            }
        }
    )*};
}
impl_operators!(Add add, Sub sub, Mul mul, Div div);

impl Lanes for Scalar {
    type Mask = u32;

    fn new(values: [f32; 4]) -> Self {
        Self(values)
    }

    fn to_array(self) -> [f32; 4] {
        self.0
    }

    fn lt(self, other: Self) -> u32 {
        (0..4).map(|lane| u32::from(self.0[lane] < other.0[lane]) << lane).sum()
    }

    fn le(self, other: Self) -> u32 {
        (0..4).map(|lane| u32::from(self.0[lane] <= other.0[lane]) << lane).sum()
    }

    fn select(mask: u32, yes: Self, no: Self) -> Self {
        Self(core::array::from_fn(|lane| if mask >> lane & 1 != 0 { yes.0[lane] } else { no.0[lane] }))
    }

    fn bits(mask: u32) -> u32 {
        mask
    }

    fn sqrt(self) -> Self {
        Self(self.0.map(libm::sqrtf))
    }

    fn abs(self) -> Self {
        Self(self.0.map(f32::abs))
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    /// Pairs that no comparison puts in order.
    const FIRST: [f32; 4] = [f32::NAN, 1.0, 0.0, -0.0];
    const SECOND: [f32; 4] = [1.0, f32::NAN, -0.0, 0.0];

    fn check<L: Lanes>() {
        let bits = |lanes: L| lanes.to_array().map(f32::to_bits);
        let (first, second) = (L::new(FIRST), L::new(SECOND));
        assert_eq!(bits(first.min(second)), bits(second));
        assert_eq!(bits(first.max(second)), bits(second));
        let held = L::new([f32::NAN, -0.0, 0.5, 3.0]).within(L::splat(1.0));
        assert_eq!(bits(held), bits(L::new([0.0, 0.0, 0.5, 1.0])));
    }

    #[test]
    fn min_and_max_give_the_second_value_for_nan_and_for_zeros() {
        check::<Native>();
        check::<Scalar>();
    }
}
