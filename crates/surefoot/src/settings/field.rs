//! The description of one setting, its values and its errors.

use core::fmt;

use crate::math::Curve;

/// A group of settings.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Table {
    /// Its name in files.
    pub name: &'static str,
    /// What it is for.
    pub meaning: &'static str,
    /// Its fields, in order.
    pub fields: &'static [Field],
    pub(crate) keys: &'static [&'static str],
}

/// One setting.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Field {
    /// The name of its table.
    pub table: &'static str,
    /// Its name within the table.
    pub name: &'static str,
    /// What sort of value it holds.
    pub kind: Kind,
    /// Its unit, or nothing for a ratio.
    pub unit: &'static str,
    /// The least allowed number, count or output of a curve.
    pub min: f32,
    /// The greatest allowed number, count or output of a curve.
    pub max: f32,
    /// What it does, for a designer.
    pub meaning: &'static str,
}

/// The sorts of value that a setting can hold.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub enum Kind {
    /// [`Value::Number`].
    Number,
    /// [`Value::Count`].
    Count,
    /// [`Value::Flag`].
    Flag,
    /// [`Value::Choice`], with one of these names.
    Choice(&'static [&'static str]),
    /// [`Value::Curve`].
    Curve,
}

/// The value of a setting.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub enum Value {
    /// A quantity.
    Number(f32),
    /// A whole number.
    Count(u32),
    /// On or off.
    Flag(bool),
    /// One of a few names.
    Choice(&'static str),
    /// A keyframed curve.
    Curve(Curve),
}

impl Field {
    pub(crate) fn check(&'static self, value: Value) -> Result<(), SettingError> {
        let within = |number: f32| (self.min..=self.max).contains(&number);
        let sound = match (self.kind, value) {
            (Kind::Number, Value::Number(number)) => within(number),
            (Kind::Count, Value::Count(count)) => within(count as f32),
            (Kind::Flag, Value::Flag(_)) => true,
            (Kind::Choice(names), Value::Choice(name)) => names.contains(&name),
            (Kind::Curve, Value::Curve(curve)) => curve.keys().iter().all(|key| within(key.1)),
            _ => false,
        };
        if sound { Ok(()) } else { Err(self.refuse(value)) }
    }

    pub(crate) const fn refuse(&'static self, value: Value) -> SettingError {
        SettingError { field: self, value, min: self.min, max: self.max, because: "" }
    }

    /// Says what the field accepts, given the range that applies.
    pub(crate) fn describe(&self, min: f32, max: f32, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let space = if self.unit.is_empty() { "" } else { " " };
        match self.kind {
            Kind::Number => write!(f, "from {min} to {max}{space}{}", self.unit),
            Kind::Count => write!(f, "a whole number from {} to {}", min as u32, max as u32),
            Kind::Flag => f.write_str("true or false"),
            Kind::Choice(names) => write!(f, "one of {names:?}"),
            Kind::Curve => write!(
                f,
                "1 to {} [input, output] pairs, with rising inputs and outputs from {min} to {max}",
                Curve::CAPACITY
            ),
        }
    }
}

/// Shows the field as `table.name`.
impl fmt::Display for Field {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}.{}", self.table, self.name)
    }
}

/// Shows the value as TOML and JSON write it.
impl fmt::Display for Value {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Number(number) => write!(f, "{number}"),
            Self::Count(count) => write!(f, "{count}"),
            Self::Flag(flag) => write!(f, "{flag}"),
            Self::Choice(name) => write!(f, "{name:?}"),
            Self::Curve(curve) => f.debug_list().entries(curve.keys().iter().map(|&(x, y)| [x, y])).finish(),
        }
    }
}

/// A setting that was refused: which field, its value, and the range that it had to be in.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct SettingError {
    /// The field.
    pub field: &'static Field,
    /// The value that was refused.
    pub value: Value,
    /// The least value allowed, given the other settings.
    pub min: f32,
    /// The greatest value allowed, given the other settings.
    pub max: f32,
    because: &'static str,
}

impl SettingError {
    /// Refuses `value` unless it is within a range that depends on another setting.
    pub(crate) fn unless_within(
        field: Option<&'static Field>,
        value: f32,
        (min, max): (f32, f32),
        because: &'static str,
    ) -> Result<(), Self> {
        match field {
            Some(field) if value < min || value > max => Err(Self {
                field,
                value: Value::Number(value),
                min: crate::math::max(min, field.min),
                max: crate::math::min(max, field.max),
                because,
            }),
            _ => Ok(()),
        }
    }
}

impl fmt::Display for SettingError {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{} is {}, but must be ", self.field, self.value)?;
        self.field.describe(self.min, self.max, f)?;
        if self.because.is_empty() { Ok(()) } else { write!(f, " ({})", self.because) }
    }
}

impl core::error::Error for SettingError {}
