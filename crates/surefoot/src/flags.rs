//! Sets of named bits.

/// Declares a set of bits with a constant and a name for each.
macro_rules! flags {
    ($(#[$meta:meta])* pub struct $type:ident { $($(#[$doc:meta])* $flag:ident = $bit:literal, $name:literal;)* }) => {
        $(#[$meta])*
        #[derive(Clone, Copy, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
        pub struct $type {
            bits: u32,
        }

        $crate::impl_state!($type { bits });

        impl $type {
            /// The empty set.
            pub const NONE: Self = Self { bits: 0 };
            $($(#[$doc])* pub const $flag: Self = Self { bits: 1 << $bit };)*

            /// The set with these bits.
            pub const fn from_bits(bits: u32) -> Self {
                Self { bits }
            }

            /// The set as bits, which keep their meaning in every release.
            pub const fn bits(self) -> u32 {
                self.bits
            }

            /// Both sets together. Unlike `|`, it works in constants.
            #[must_use]
            pub const fn with(self, other: Self) -> Self {
                Self { bits: self.bits | other.bits }
            }

            /// This set less whatever is in `other`.
            #[must_use]
            pub const fn without(self, other: Self) -> Self {
                Self { bits: self.bits & !other.bits }
            }

            /// Whether everything in `other` is here too.
            pub const fn contains(self, other: Self) -> bool {
                self.bits & other.bits == other.bits
            }

            /// Whether the two sets share anything.
            pub const fn intersects(self, other: Self) -> bool {
                self.bits & other.bits != 0
            }

            /// Whether the set is empty.
            pub const fn is_empty(self) -> bool {
                self.bits == 0
            }

            /// Each named member of the set, with its name as files spell it.
            pub fn named(self) -> impl Iterator<Item = (Self, &'static str)> {
                [$((Self::$flag, $name)),*].into_iter().filter(move |(flag, _)| self.contains(*flag))
            }
        }

        impl core::ops::BitOr for $type {
            type Output = Self;

            fn bitor(self, other: Self) -> Self {
                self.with(other)
            }
        }

        impl core::ops::BitOrAssign for $type {
            fn bitor_assign(&mut self, other: Self) {
                *self = self.with(other);
            }
        }

        impl core::fmt::Debug for $type {
            fn fmt(&self, f: &mut core::fmt::Formatter<'_>) -> core::fmt::Result {
                let known = 0 $(| Self::$flag.bits)*;
                let mut set = f.debug_set();
                set.entries(self.named().map(|(_, name)| name));
                if self.bits & !known != 0 {
                    set.entry(&format_args!("{:#x}", self.bits & !known));
                }
                set.finish()
            }
        }
    };
}
pub(crate) use flags;

/// Declares an enum whose variants have names for files and logs.
macro_rules! named_enum {
    ($(#[$meta:meta])* pub enum $type:ident { $($(#[$doc:meta])* $variant:ident = $name:literal,)* }) => {
        $(#[$meta])*
        #[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
        #[non_exhaustive]
        pub enum $type {
            $($(#[$doc])* $variant,)*
        }

        impl $type {
            /// Every variant, in order.
            pub const ALL: &'static [Self] = &[$(Self::$variant),*];

            /// The name of every variant, in order.
            pub const NAMES: &'static [&'static str] = &[$($name),*];

            /// The name, as files spell it.
            pub const fn name(self) -> &'static str {
                Self::NAMES[self as usize]
            }

            /// The variant with this name.
            pub fn from_name(name: &str) -> Option<Self> {
                Self::ALL.iter().copied().find(|variant| variant.name() == name)
            }
        }

        impl core::fmt::Display for $type {
            fn fmt(&self, f: &mut core::fmt::Formatter<'_>) -> core::fmt::Result {
                f.pad(self.name())
            }
        }

        impl $crate::state::State for $type {
            fn visit(&mut self, name: &'static str, fields: &mut dyn $crate::state::Fields) {
                let mut index = *self as u32;
                fields.word(name, &mut index);
                *self = Self::ALL.get(index as usize).copied().unwrap_or(*self);
            }
        }
    };
}
pub(crate) use named_enum;
