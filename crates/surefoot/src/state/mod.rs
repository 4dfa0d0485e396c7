//! One description of each piece of state, from which its hash and its snapshot follow.
//!
//! ```
//! use surefoot::{impl_state, math::Vec3, state};
//!
//! #[derive(Clone, Copy, Default)]
//! struct Hook {
//!     anchor: Vec3,
//!     attached: bool,
//! }
//! impl_state!(Hook { anchor, attached });
//!
//! let loose = Hook::default();
//! assert_ne!(state::hash(&loose), state::hash(&Hook { attached: true, ..loose }));
//!
//! let mut buffer = [0; 64];
//! let bytes = state::encode(&Hook { anchor: Vec3::X, attached: true }, &mut buffer)?;
//! assert_eq!(state::decode(bytes, loose)?.anchor, Vec3::X);
//! # Ok::<(), state::SnapshotError>(())
//! ```

#[cfg(feature = "serde")]
pub mod serde;
mod snapshot;

use glam::{Vec2, Vec3};
pub use snapshot::{SnapshotError, decode, encode};

/// Plain data whose fields can be walked in a fixed order. [`impl_state!`](crate::impl_state) writes it for
/// a struct.
pub trait State: Copy {
    /// Shows every field to `fields`, which may change it.
    fn visit(&mut self, name: &'static str, fields: &mut dyn Fields);

    /// Whether the fields make sense together. [`decode`] refuses state for which they do not.
    fn is_sound(&self) -> bool {
        true
    }
}

/// Something that reads or writes state, one 32-bit field at a time.
pub trait Fields {
    /// An integer, a flag or a choice.
    fn word(&mut self, name: &'static str, value: &mut u32);

    /// A float. By default it is treated as its bits.
    fn number(&mut self, name: &'static str, value: &mut f32) {
        let mut bits = value.to_bits();
        self.word(name, &mut bits);
        *value = f32::from_bits(bits);
    }

    /// The fields up to the matching [`close`](Self::close) belong to `name`.
    fn open(&mut self, name: &'static str) {
        let _ = name;
    }

    /// Ends the latest group.
    fn close(&mut self) {}

    /// Here stood fields that the state no longer has, and `visit` walks them. Only a reader of old snapshots needs
    /// to know, so by default nothing happens.
    fn retired(&mut self, visit: fn(&mut dyn Fields)) {
        let _ = visit;
    }
}

/// Implements [`State`](crate::state::State) for a struct. A field left out fails to compile. The struct is sound if
/// all its fields are.
///
/// To drop a struct's last fields and still read the snapshots that hold them, end with `retired` and a function for
/// [`Fields::retired`](crate::state::Fields::retired).
#[macro_export]
macro_rules! impl_state {
    ($type:ty { $($field:ident),* $(,)? } $(retired $retired:expr)?) => {
        impl $crate::state::State for $type {
            fn visit(&mut self, name: &'static str, fields: &mut dyn $crate::state::Fields) {
                let Self { $($field),* } = self;
                fields.open(name);
                $($crate::state::State::visit($field, stringify!($field), fields);)*
                $(fields.retired($retired);)?
                fields.close();
            }

            fn is_sound(&self) -> bool {
                true $(&& $crate::state::State::is_sound(&self.$field))*
            }
        }
    };
}

/// Implements [`State`] for an enum whose variants hold nothing or one value with a default.
macro_rules! impl_choice {
    ($type:ty { $($tag:literal => $variant:ident $(($inner:ident))?),* $(,)? }) => {
        impl $crate::state::State for $type {
            fn visit(&mut self, name: &'static str, fields: &mut dyn $crate::state::Fields) {
                let before: u32 = match self { $(Self::$variant { .. } => $tag),* };
                let mut tag = before;
                fields.word(name, &mut tag);
                match tag {
                    _ if tag == before => {}
                    $($tag => *self = Self::$variant $(({ let $inner = Default::default(); $inner }))?,)*
                    _ => {}
                }
                match self {
                    $(Self::$variant $(($inner))? => {
                        $($crate::state::State::visit($inner, stringify!($inner), fields);)?
                    })*
                }
            }

            fn is_sound(&self) -> bool {
                match self {
                    $(Self::$variant $(($inner))? => true $(&& $crate::state::State::is_sound($inner))?,)*
                }
            }
        }
    };
}
pub(crate) use impl_choice;

/// A 64-bit hash of `state` that is the same on every platform.
pub fn hash(state: &impl State) -> u64 {
    let mut hasher = Hasher::new();
    hasher.add(state);
    hasher.finish()
}

/// Hashes several states, or one state over many ticks, into one value. It detects accidents, not cheats.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Hasher(u64);

impl Hasher {
    /// A hash of nothing.
    pub const fn new() -> Self {
        Self(0xcbf2_9ce4_8422_2325)
    }

    /// Folds `state` in.
    pub fn add(&mut self, state: &impl State) {
        let mut copy = *state;
        copy.visit("", self);
    }

    /// The hash so far.
    pub const fn finish(&self) -> u64 {
        self.0
    }
}

impl Default for Hasher {
    fn default() -> Self {
        Self::new()
    }
}

impl Fields for Hasher {
    fn word(&mut self, _: &'static str, value: &mut u32) {
        // The shift carries high bits down, so two flipped signs do not cancel.
        let mixed = (self.0 ^ u64::from(*value)).wrapping_mul(0x9e37_79b9_7f4a_7c15);
        self.0 = mixed ^ (mixed >> 29);
    }
}

impl<A: State, B: State> State for (A, B) {
    fn visit(&mut self, name: &'static str, fields: &mut dyn Fields) {
        fields.open(name);
        self.0.visit("0", fields);
        self.1.visit("1", fields);
        fields.close();
    }

    fn is_sound(&self) -> bool {
        self.0.is_sound() && self.1.is_sound()
    }
}

impl State for () {
    fn visit(&mut self, _: &'static str, _: &mut dyn Fields) {}
}

impl State for f32 {
    fn visit(&mut self, name: &'static str, fields: &mut dyn Fields) {
        fields.number(name, self);
    }
}

macro_rules! impl_words {
    ($($type:ty),*) => {$(
        impl State for $type {
            fn visit(&mut self, name: &'static str, fields: &mut dyn Fields) {
                let mut word = *self as u32;
                fields.word(name, &mut word);
                *self = word as Self;
            }
        }
    )*};
}
impl_words!(u8, u16, u32, i8, i16, i32);

impl State for u64 {
    fn visit(&mut self, name: &'static str, fields: &mut dyn Fields) {
        let mut halves = [*self as u32, (*self >> 32) as u32];
        halves.visit(name, fields);
        *self = Self::from(halves[0]) | Self::from(halves[1]) << 32;
    }
}

impl State for bool {
    fn visit(&mut self, name: &'static str, fields: &mut dyn Fields) {
        let mut word = u32::from(*self);
        fields.word(name, &mut word);
        *self = word != 0;
    }
}

impl<T: State + Default> State for Option<T> {
    fn visit(&mut self, name: &'static str, fields: &mut dyn Fields) {
        let mut present = self.is_some();
        present.visit(name, fields);
        if present {
            self.get_or_insert_default().visit(name, fields);
        } else {
            *self = None;
        }
    }

    fn is_sound(&self) -> bool {
        self.as_ref().is_none_or(State::is_sound)
    }
}

impl<T: State, const N: usize> State for [T; N] {
    fn visit(&mut self, name: &'static str, fields: &mut dyn Fields) {
        for item in self {
            item.visit(name, fields);
        }
    }

    fn is_sound(&self) -> bool {
        self.iter().all(State::is_sound)
    }
}

impl_state!(Vec2 { x, y });
impl_state!(Vec3 { x, y, z });
