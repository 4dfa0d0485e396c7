//! Settings in any self-describing serde format: `format`, an optional `preset`, and the keys that differ.

use core::fmt;

use serde::de::{self, DeserializeSeed, Deserializer, MapAccess, SeqAccess, Visitor};
use serde::ser::{Serialize, SerializeMap, Serializer};

use super::{Field, Kind, Settings, Table, Value};
use crate::math::Curve;

const FORMAT: u32 = 1;

type Names = &'static [&'static str];

pub(crate) fn read<'de, S: Settings, D: Deserializer<'de>>(
    deserializer: D,
    keys: Names,
    presets: Names,
) -> Result<S, D::Error> {
    deserializer.deserialize_map(Root {
        keys,
        presets,
        given: Given { values: S::default(), fields: [0; 32] },
    })
}

/// The values that the file gave. They are laid over the preset last, since `preset` may come after them.
struct Given<S> {
    values: S,
    /// For each table, a bit for each field.
    fields: [u32; 32],
}

struct Root<S> {
    keys: Names,
    presets: Names,
    given: Given<S>,
}

impl<'de, S: Settings> Visitor<'de> for Root<S> {
    type Value = S;

    fn expecting(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str("a table of settings")
    }

    fn visit_map<A: MapAccess<'de>>(mut self, mut map: A) -> Result<S, A::Error> {
        let mut settings = S::default();
        while let Some(key) = map.next_key_seed(Name::Key(self.keys))? {
            match key {
                0 => match map.next_value::<f64>()? {
                    format if format == f64::from(FORMAT) => {}
                    format => {
                        return Err(de::Error::custom(format_args!(
                            "format is {format}, but this release reads format {FORMAT}"
                        )));
                    }
                },
                1 => settings = S::PRESETS[map.next_value_seed(Name::Choice(self.presets))?].1,
                _ => map.next_value_seed(InTable { index: key - 2, given: &mut self.given })?,
            }
        }
        for (table, given) in S::TABLES.iter().zip(self.given.fields) {
            for (_, field) in table.fields.iter().enumerate().filter(|(index, _)| given >> index & 1 != 0) {
                if let Some(value) = self.given.values.get(field) {
                    settings.set(field, value).map_err(de::Error::custom)?;
                }
            }
        }
        Ok(settings)
    }
}

/// Reads a name as its index in a list.
#[derive(Clone, Copy)]
enum Name {
    Key(Names),
    Choice(Names),
}

impl<'de> DeserializeSeed<'de> for Name {
    type Value = usize;

    fn deserialize<D: Deserializer<'de>>(self, deserializer: D) -> Result<usize, D::Error> {
        deserializer.deserialize_str(self)
    }
}

impl Visitor<'_> for Name {
    type Value = usize;

    fn expecting(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let (Self::Key(names) | Self::Choice(names)) = self;
        write!(f, "one of {names:?}")
    }

    fn visit_str<E: de::Error>(self, name: &str) -> Result<usize, E> {
        let (Self::Key(names) | Self::Choice(names)) = self;
        names.iter().position(|known| *known == name).ok_or_else(|| match self {
            Self::Key(_) => E::unknown_field(name, names),
            Self::Choice(_) => E::unknown_variant(name, names),
        })
    }
}

struct InTable<'a, S> {
    index: usize,
    given: &'a mut Given<S>,
}

impl<'de, S: Settings> DeserializeSeed<'de> for InTable<'_, S> {
    type Value = ();

    fn deserialize<D: Deserializer<'de>>(self, deserializer: D) -> Result<(), D::Error> {
        deserializer.deserialize_map(self)
    }
}

impl<'de, S: Settings> Visitor<'de> for InTable<'_, S> {
    type Value = ();

    fn expecting(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "a table of `{}` settings", S::TABLES[self.index].name)
    }

    fn visit_map<A: MapAccess<'de>>(self, mut map: A) -> Result<(), A::Error> {
        let table = &S::TABLES[self.index];
        while let Some(key) = map.next_key_seed(Name::Key(table.keys))? {
            let field = &table.fields[key];
            if self.given.fields[self.index] >> key & 1 != 0 {
                return Err(de::Error::duplicate_field(field.name));
            }
            self.given.values.set(field, map.next_value_seed(ValueOf(field))?).map_err(de::Error::custom)?;
            self.given.fields[self.index] |= 1 << key;
        }
        Ok(())
    }
}

/// Reads one field's value. It checks the range here, where the format still knows the line.
#[derive(Clone, Copy)]
struct ValueOf(&'static Field);

impl ValueOf {
    fn checked<E: de::Error>(self, value: Value) -> Result<Value, E> {
        self.0.check(value).map(|()| value).map_err(E::custom)
    }
}

impl<'de> DeserializeSeed<'de> for ValueOf {
    type Value = Value;

    fn deserialize<D: Deserializer<'de>>(self, deserializer: D) -> Result<Value, D::Error> {
        deserializer.deserialize_any(self)
    }
}

impl<'de> Visitor<'de> for ValueOf {
    type Value = Value;

    fn expecting(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{} to be {}", self.0, if self.0.kind == Kind::Number { "a number " } else { "" })?;
        self.0.describe(self.0.min, self.0.max, f)
    }

    fn visit_bool<E: de::Error>(self, flag: bool) -> Result<Value, E> {
        self.checked(Value::Flag(flag))
    }

    fn visit_i64<E: de::Error>(self, number: i64) -> Result<Value, E> {
        self.visit_f64(number as f64)
    }

    fn visit_u64<E: de::Error>(self, number: u64) -> Result<Value, E> {
        self.visit_f64(number as f64)
    }

    fn visit_f64<E: de::Error>(self, number: f64) -> Result<Value, E> {
        let whole = self.0.kind == Kind::Count && f64::from(number as u32) == number;
        self.checked(if whole { Value::Count(number as u32) } else { Value::Number(number as f32) })
    }

    fn visit_str<E: de::Error>(self, name: &str) -> Result<Value, E> {
        match self.0.kind {
            Kind::Choice(names) => {
                Name::Choice(names).visit_str(name).map(|index| Value::Choice(names[index]))
            }
            _ => Err(E::invalid_type(de::Unexpected::Str(name), &self)),
        }
    }

    fn visit_seq<A: SeqAccess<'de>>(self, mut pairs: A) -> Result<Value, A::Error> {
        let refusal = || de::Error::invalid_value(de::Unexpected::Seq, &self);
        if self.0.kind != Kind::Curve {
            return Err(refusal());
        }
        let mut keys = heapless::Vec::<(f32, f32), { Curve::CAPACITY }>::new();
        while let Some(key) = pairs.next_element()? {
            keys.push(key).map_err(|_| refusal())?;
        }
        self.checked(Value::Curve(Curve::new(&keys).ok_or_else(refusal)?))
    }
}

/// Writes every field, so the file means the same whatever presets a reader has.
pub(crate) fn write<S: Settings, W: Serializer>(settings: &S, serializer: W) -> Result<W::Ok, W::Error> {
    let mut map = serializer.serialize_map(Some(S::TABLES.len() + 1))?;
    map.serialize_entry("format", &FORMAT)?;
    for table in S::TABLES {
        map.serialize_entry(table.name, &Filled(settings, table))?;
    }
    map.end()
}

struct Filled<'a, S>(&'a S, &'static Table);

impl<S: Settings> Serialize for Filled<'_, S> {
    fn serialize<W: Serializer>(&self, serializer: W) -> Result<W::Ok, W::Error> {
        serializer
            .collect_map(self.1.fields.iter().filter_map(|field| Some((field.name, self.0.get(field)?))))
    }
}

impl Serialize for Value {
    fn serialize<W: Serializer>(&self, serializer: W) -> Result<W::Ok, W::Error> {
        match self {
            Self::Number(number) => serializer.serialize_f32(*number),
            Self::Count(count) => serializer.serialize_u32(*count),
            Self::Flag(flag) => serializer.serialize_bool(*flag),
            Self::Choice(name) => serializer.serialize_str(name),
            Self::Curve(curve) => serializer.collect_seq(curve.keys()),
        }
    }
}
