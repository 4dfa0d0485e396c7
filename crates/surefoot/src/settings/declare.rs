//! Macros that declare a setting once and derive its struct field, default and description.

use super::field::{Kind, Value};
use crate::math::Curve;

/// A Rust type that a setting can have.
pub(crate) trait Setting: Copy {
    const KIND: Kind;

    fn to_value(self) -> Value;

    fn from_value(value: Value) -> Option<Self>;
}

macro_rules! impl_setting {
    ($($type:ty => $variant:ident),*) => {$(
        impl Setting for $type {
            const KIND: Kind = Kind::$variant;

            fn to_value(self) -> Value {
                Value::$variant(self)
            }

            fn from_value(value: Value) -> Option<Self> {
                if let Value::$variant(inner) = value { Some(inner) } else { None }
            }
        }
    )*};
}
impl_setting!(f32 => Number, u32 => Count, bool => Flag, Curve => Curve);

/// Lets an enum from `named_enum!` be a setting.
macro_rules! choice_setting {
    ($type:ty) => {
        impl $crate::settings::Setting for $type {
            const KIND: $crate::settings::Kind = $crate::settings::Kind::Choice(Self::NAMES);

            fn to_value(self) -> $crate::settings::Value {
                $crate::settings::Value::Choice(self.name())
            }

            fn from_value(value: $crate::settings::Value) -> Option<Self> {
                if let $crate::settings::Value::Choice(name) = value { Self::from_name(name) } else { None }
            }
        }
    };
}
pub(crate) use choice_setting;

/// Declares one table. Each field reads `name: type = default, "unit", min, max;`, and a flag or a choice
/// stops after its default. The doc comment is also the field's description at run time.
macro_rules! table {
    (
        $(#[doc = $about:literal])+
        pub struct $type:ident in $table:literal {
            $(
                $(#[doc = $doc:literal])+
                $name:ident: $kind:ty = $default:expr $(, $unit:literal, $min:literal, $max:literal)?;
            )+
        }
    ) => {
        $(#[doc = $about])+
        #[derive(Clone, Copy, Debug, PartialEq)]
        #[non_exhaustive]
        pub struct $type {
            $(
                $(#[doc = $doc])+
                $(#[doc = concat!("\n\nFrom ", $min, " to ", $max, " ", $unit)])?
                pub $name: $kind,
            )+
        }

        impl $type {
            /// The values of the default preset.
            pub const DEFAULT: Self = Self { $($name: $default),+ };

            pub(crate) const TABLE: $crate::settings::Table = $crate::settings::Table {
                name: $table,
                meaning: concat!($($about),+).trim_ascii(),
                keys: &[$(stringify!($name)),+],
                fields: &[$($crate::settings::Field {
                    table: $table,
                    name: stringify!($name),
                    kind: <$kind as $crate::settings::Setting>::KIND,
                    unit: concat!($($unit)?),
                    min: [$($min,)? 0.0][0],
                    max: [$($max,)? 0.0][0],
                    meaning: concat!($($doc),+).trim_ascii(),
                }),+],
            };

            pub(crate) fn get(&self, name: &str) -> Option<$crate::settings::Value> {
                match name {
                    $(stringify!($name) => Some($crate::settings::Setting::to_value(self.$name)),)+
                    _ => None,
                }
            }

            pub(crate) fn put(&mut self, name: &str, value: $crate::settings::Value) -> Option<()> {
                match name {
                    $(stringify!($name) => self.$name = $crate::settings::Setting::from_value(value)?,)+
                    _ => return None,
                }
                Some(())
            }
        }

        impl Default for $type {
            fn default() -> Self {
                Self::DEFAULT
            }
        }
    };
}
pub(crate) use table;

/// Declares a struct of tables with its presets, and gives it `Settings` and serde's traits.
macro_rules! settings {
    (
        $(#[$meta:meta])*
        pub struct $type:ident { $($(#[$doc:meta])* $table:ident: $kind:ty,)+ }
        builds $profile:ty;
        presets { $($preset:literal => $constant:ident,)+ }
    ) => {
        $(#[$meta])*
        #[derive(Clone, Copy, Debug, PartialEq)]
        #[non_exhaustive]
        pub struct $type {
            $($(#[$doc])* pub $table: $kind,)+
        }

        impl $type {
            const DEFAULT: Self = Self { $($table: <$kind>::DEFAULT),+ };
        }

        impl Default for $type {
            fn default() -> Self {
                Self::DEFAULT
            }
        }

        impl $crate::settings::Settings for $type {
            type Profile = $profile;

            const TABLES: &'static [$crate::settings::Table] = &[$(<$kind>::TABLE),+];
            const PRESETS: &'static [(&'static str, Self)] = &[$(($preset, Self::$constant)),+];

            fn get(&self, field: &$crate::settings::Field) -> Option<$crate::settings::Value> {
                match field.table {
                    $(stringify!($table) => self.$table.get(field.name),)+
                    _ => None,
                }
            }

            fn profile(&self) -> Result<$profile, $crate::settings::SettingError> {
                self.build()
            }

            fn set(
                &mut self,
                field: &'static $crate::settings::Field,
                value: $crate::settings::Value,
            ) -> Result<(), $crate::settings::SettingError> {
                field.check(value)?;
                match field.table {
                    $(stringify!($table) => self.$table.put(field.name, value),)+
                    _ => None,
                }
                .ok_or(field.refuse(value))
            }
        }

        #[cfg(feature = "serde")]
        impl<'de> serde::Deserialize<'de> for $type {
            fn deserialize<D: serde::Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
                let keys = &["format", "preset", $(stringify!($table)),+];
                $crate::settings::serde::read(deserializer, keys, &[$($preset),+])
            }
        }

        #[cfg(feature = "serde")]
        impl serde::Serialize for $type {
            fn serialize<S: serde::Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
                $crate::settings::serde::write(self, serializer)
            }
        }
    };
}
pub(crate) use settings;
