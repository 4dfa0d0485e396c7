//! A player's intent in 16 bytes.
//!
//! | Part | Bits |
//! |---|---|
//! | Buttons | 45: those that are down, and their counts of presses |
//! | Stick | 3 × 9, signed |
//! | Facing | 1 if there is one, and 2 × 13 on an octahedron |
//! | Aim | 1 if there is one, and 2 × 14 on an octahedron |

use glam::{Vec2, Vec3};

use super::WireError;
use super::bits::{BitReader, BitWriter};
use crate::intent::{Drive, Facing};
use crate::math::{clamp, tame, unit};
use crate::{Buttons, Intent, impl_state};

const STICK_BITS: u32 = 9;
const FACING_BITS: u32 = 13;
const AIM_BITS: u32 = 14;
/// A stick that rounding has made a little too long is left so, or packing it again would change it.
const LONGEST_STICK: f32 = 1.01;

/// A stick, a facing, an aim and buttons, rounded so that every peer simulates the same.
///
/// The stick is kept to 1/255 along each axis, the facing to 0.03° and the aim to 0.015°. An aim's length is not kept. A
/// tap is kept through up to four more presses of its button in packets that are lost. The default is no input.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
#[doc(alias("UserCmd", "NetworkInput", "quantize"))]
pub struct PackedIntent {
    bytes: [u8; 16],
}

impl_state!(PackedIntent { bytes });

/// The steps from zero to one in so many signed bits.
const fn steps(width: u32) -> f32 {
    ((1 << (width - 1)) - 1) as f32
}

fn put_signed(bits: &mut BitWriter<'_>, value: f32, width: u32) {
    bits.put(libm::roundf(clamp(value, -1.0, 1.0) * steps(width)) as i32 as u32, width);
}

fn take_signed(bits: &mut BitReader<'_>, width: u32) -> f32 {
    let signed = (bits.take(width) << (32 - width)) as i32 >> (32 - width);
    clamp(signed as f32 / steps(width), -1.0, 1.0)
}

/// Octahedral encoding of a direction: folds the lower half of an octahedron out beside the upper, or back.
fn fold(flat: Vec2) -> Vec2 {
    let sign = |part: f32| if part < 0.0 { -1.0 } else { 1.0 };
    Vec2::new((1.0 - flat.y.abs()) * sign(flat.x), (1.0 - flat.x.abs()) * sign(flat.y))
}

fn put_direction(bits: &mut BitWriter<'_>, direction: Vec3, width: u32) {
    let direction = unit(direction);
    bits.put(u32::from(direction.is_some()), 1);
    let flat = direction.map_or(Vec2::ZERO, |way| {
        let flat = Vec2::new(way.x, way.z) / (way.x.abs() + way.y.abs() + way.z.abs());
        if way.y < 0.0 { fold(flat) } else { flat }
    });
    put_signed(bits, flat.x, width);
    put_signed(bits, flat.y, width);
}

fn take_direction(bits: &mut BitReader<'_>, width: u32) -> Option<Vec3> {
    let is_present = bits.take(1) == 1;
    let flat = Vec2::new(take_signed(bits, width), take_signed(bits, width));
    let height = 1.0 - flat.x.abs() - flat.y.abs();
    let level = if height < 0.0 { fold(flat) } else { flat };
    unit(Vec3::new(level.x, height, level.y)).filter(|_| is_present)
}

impl PackedIntent {
    /// Rounds `intent`. A part that is not finite counts as zero.
    ///
    /// # Errors
    /// If it has another drive than a stick, a clip's turn, a blow, cues or fences. Those are the game's to add on each peer.
    pub fn new(intent: &Intent) -> Result<Self, WireError> {
        let Intent { drive, facing, buttons, aim, blow, cues, fences } = *intent;
        let is_plain = blow.is_none() && cues.is_empty() && fences.as_slice().is_empty();
        let (stick, facing) = match (drive, facing) {
            (Drive::Stick(stick), Facing::Motion) if is_plain => (stick, Vec3::ZERO),
            (Drive::Stick(stick), Facing::Toward(facing)) if is_plain => (stick, facing),
            _ => return Err(WireError::NotAPlayersIntent),
        };
        let stick =
            if stick.length() <= LONGEST_STICK { stick } else { tame(stick, 1.0).unwrap_or_default() };
        let mut bytes = [0; 16];
        let mut bits = BitWriter::new(&mut bytes);
        let (flags, counts) = buttons.squeezed();
        bits.put(flags, Buttons::FLAG_BITS);
        bits.put(counts, 32);
        stick.to_array().into_iter().for_each(|part| put_signed(&mut bits, part, STICK_BITS));
        put_direction(&mut bits, facing, FACING_BITS);
        put_direction(&mut bits, aim, AIM_BITS);
        Ok(Self { bytes })
    }

    /// The intent to simulate, on the sender too.
    pub fn intent(&self) -> Intent {
        let mut bits = BitReader::new(&self.bytes);
        let buttons = Buttons::from_squeezed(bits.take(Buttons::FLAG_BITS), bits.take(32));
        let mut intent =
            Intent::toward([(); 3].map(|()| take_signed(&mut bits, STICK_BITS))).with_buttons(buttons);
        intent.facing = take_direction(&mut bits, FACING_BITS).map_or(Facing::Motion, Facing::Toward);
        intent.aiming(take_direction(&mut bits, AIM_BITS).unwrap_or_default())
    }

    /// The bytes to send.
    pub const fn to_bytes(self) -> [u8; 16] {
        self.bytes
    }

    /// Any bytes are some input that a player could have given, so they need no check.
    pub const fn from_bytes(bytes: [u8; 16]) -> Self {
        Self { bytes }
    }
}
