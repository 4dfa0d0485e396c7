//! Settings described as data. Validation, file formats, error messages and sliders all read the same
//! [`Field`]s.
//!
//! ```
//! use surefoot::Tuning;
//! use surefoot::settings::{Settings, Value};
//!
//! let height = Tuning::field("jump", "height").unwrap();
//! assert_eq!(height.unit, "m");
//! let mut tuning = Tuning::ADVENTURE;
//! tuning.set(height, Value::Number(1.2)).unwrap();
//! assert!(tuning.set(height, Value::Number(-1.0)).is_err());
//! ```

mod declare;
mod field;
#[cfg(feature = "serde")]
pub(crate) mod serde;

pub(crate) use declare::{Setting, choice_setting, settings, table};
pub use field::{Field, Kind, SettingError, Table, Value};

/// A set of tables of settings, such as a character's [`Tuning`](crate::Tuning).
pub trait Settings: Copy + Default + 'static {
    /// The checked form that a step reads.
    type Profile: Copy + core::fmt::Debug + Send + Sync;

    /// Every table, in order.
    const TABLES: &'static [Table];

    /// The named starting points.
    const PRESETS: &'static [(&'static str, Self)];

    /// The value of `field`, or `None` if it belongs to other settings.
    fn get(&self, field: &Field) -> Option<Value>;

    /// Changes `field`.
    ///
    /// # Errors
    /// If the value is of the wrong kind or out of range. Nothing changes then.
    fn set(&mut self, field: &'static Field, value: Value) -> Result<(), SettingError>;

    /// Checks each field against its own range and against the others. It is the `build` of each kind.
    ///
    /// # Errors
    /// For the first field that is out of range.
    fn profile(&self) -> Result<Self::Profile, SettingError>;

    /// Every field of every table, in order.
    fn fields() -> impl Iterator<Item = &'static Field> {
        Self::TABLES.iter().flat_map(|table| table.fields)
    }

    /// The field called `name` in `table`.
    fn field(table: &str, name: &str) -> Option<&'static Field> {
        Self::fields().find(|field| field.table == table && field.name == name)
    }

    /// The preset called `name`.
    fn preset(name: &str) -> Option<Self> {
        Self::PRESETS.iter().find(|(known, _)| *known == name).map(|(_, preset)| *preset)
    }
}

/// Checks each field against its own range.
pub(crate) fn check_ranges<S: Settings>(settings: &S) -> Result<(), SettingError> {
    S::fields().try_for_each(|field| settings.get(field).map_or(Ok(()), |value| field.check(value)))
}
