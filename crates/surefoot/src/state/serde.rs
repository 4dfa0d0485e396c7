//! Any [`State`] through serde, as the bytes of its snapshot. A later release can read them, and they are checked.
//!
//! The core's own state needs nothing more. For a game's own, use `#[serde(with = "surefoot::state::serde")]` on the field.

use core::fmt;

use serde::de::{self, SeqAccess, Visitor};
use serde::{Deserialize, Deserializer, Serialize, Serializer, ser};

use super::{State, decode, encode};
use crate::moves::Move;
use crate::{
    Character, Intent, Tick, agent, animation, camera, dynamics, input, intent, motor, root_motion, steering,
    traverse, wire,
};

/// The most bytes of one state, which is a thousand fields. They are on the stack, since the core does not allocate.
const ROOM: usize = 8192;

/// Writes `state`.
///
/// # Errors
/// If it has over a thousand fields, or the serializer fails.
pub fn serialize<S: Serializer>(state: &impl State, serializer: S) -> Result<S::Ok, S::Error> {
    serializer.serialize_bytes(encode(state, &mut [0; ROOM]).map_err(ser::Error::custom)?)
}

/// Reads a state.
///
/// # Errors
/// As [`decode`], or if the deserializer fails.
pub fn deserialize<'de, T: State + Default, D: Deserializer<'de>>(deserializer: D) -> Result<T, D::Error> {
    deserializer.deserialize_bytes(Snapshot(T::default()))
}

/// Holds what fields that the writer did not yet have are to be.
struct Snapshot<T>(T);

impl<'de, T: State> Visitor<'de> for Snapshot<T> {
    type Value = T;

    fn expecting(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str("the bytes of a Surefoot snapshot")
    }

    fn visit_bytes<E: de::Error>(self, bytes: &[u8]) -> Result<T, E> {
        decode(bytes, self.0).map_err(E::custom)
    }

    // JSON has no bytes, and writes them as a list.
    fn visit_seq<A: SeqAccess<'de>>(self, mut list: A) -> Result<T, A::Error> {
        let mut bytes = heapless::Vec::<u8, ROOM>::new();
        while let Some(byte) = list.next_element()? {
            bytes.push(byte).map_err(|_| de::Error::invalid_length(ROOM + 1, &self))?;
        }
        self.visit_bytes(&bytes)
    }
}

macro_rules! by_snapshot {
    ($($type:ty $(= $fresh:expr)?),* $(,)?) => {$(
        impl Serialize for $type {
            fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
                serialize(self, serializer)
            }
        }

        impl<'de> Deserialize<'de> for $type {
            fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
                deserializer.deserialize_bytes(Snapshot(by_snapshot!(@fresh $($fresh)?)))
            }
        }
    )*};
    (@fresh $fresh:expr) => { $fresh };
    (@fresh) => { Self::default() };
}

by_snapshot! {
    Intent,
    intent::Blow,
    Tick = Tick::hz(60),
    input::Buffer,
    input::Buttons,
    input::ComboQueue,
    input::Cooldown,
    input::Coyote,
    input::Hysteresis,
    input::Stopwatch,
    motor::Body = motor::Body::at([0.0; 3]),
    agent::Agent,
    animation::AnimationValues,
    camera::Director,
    camera::Rig,
    camera::Shot,
    dynamics::Coupling,
    root_motion::CrossFade,
    root_motion::GaitPhase,
    root_motion::Playhead,
    steering::Progress,
    steering::Wander = steering::Wander::new(0),
    traverse::Crossing,
    crate::world::Movement,
}

impl<M: Move> Serialize for Character<M> {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serialize(self, serializer)
    }
}

impl<'de, M: Move + Default> Deserialize<'de> for Character<M> {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        deserializer.deserialize_bytes(Snapshot(Character::at([0.0; 3]).with_move(M::default())))
    }
}

// It stays at its 16 bytes.
impl Serialize for wire::PackedIntent {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        self.to_bytes().serialize(serializer)
    }
}

impl<'de> Deserialize<'de> for wire::PackedIntent {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        Deserialize::deserialize(deserializer).map(Self::from_bytes)
    }
}
