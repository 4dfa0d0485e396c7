//! What a character goes to or faces: a point, or another character.

use std::fmt;

use serde::de::value::{MapAccessDeserializer, SeqAccessDeserializer};
use serde::de::{self, MapAccess, SeqAccess};
use serde::{Deserialize, Deserializer, Serialize};

use super::check::{bounded, within};
use super::file::Triple;
use crate::error::{Error, refuse};
use crate::limits;

/// The most metres from a quarry at which its chasers take their places.
const WIDEST_RING: f32 = 1000.0;

#[derive(Clone, Copy, Debug, PartialEq, Serialize)]
#[serde(untagged)]
pub(crate) enum Target {
    Point(Triple),
    Character(Quarry),
}

#[derive(Clone, Copy, Debug, PartialEq, Deserialize, Serialize)]
#[serde(deny_unknown_fields)]
pub(crate) struct Quarry {
    #[serde(serialize_with = "super::file::whole")]
    character: f64,
    /// The radius of a ring round it. Those who give the same one share out its places.
    pub(crate) ring: Option<f32>,
}

impl Quarry {
    pub(crate) const fn index(&self) -> usize {
        self.character as usize
    }
}

impl Target {
    pub(crate) const fn quarry(self) -> Option<Quarry> {
        match self {
            Self::Point(_) => None,
            Self::Character(quarry) => Some(quarry),
        }
    }

    /// `own` is the index of the character whose `key` this is, among `count`.
    pub(super) fn check(self, key: &str, own: usize, count: usize) -> Result<(), Error> {
        let Quarry { character, ring } = match self {
            Self::Point(point) => return bounded(key, point, limits::COORDINATE),
            Self::Character(quarry) => quarry,
        };
        if !(character.fract() == 0.0 && (0.0..count as f64).contains(&character)) {
            refuse!(
                "{key}.character is {character}, but must be a whole number from 0 to {}: characters count from 0, in the file's order",
                count - 1
            );
        }
        if character as usize == own {
            refuse!("{key}.character is {own}, which is this character itself: name another");
        }
        if ring.is_some() && key != "goal" {
            refuse!("{key} has a `ring`, which only a `goal` has: remove it");
        }
        within(format_args!("{key}.ring"), ring.unwrap_or(0.0), 0.0..=WIDEST_RING)
    }
}

// An untagged derive would hide which number or key is wrong.
impl<'de> Deserialize<'de> for Target {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        struct Visitor;

        impl<'de> de::Visitor<'de> for Visitor {
            type Value = Target;

            fn expecting(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
                f.write_str("three finite numbers, as in [0, 1, 0], or a table such as { character = 0 }")
            }

            fn visit_seq<A: SeqAccess<'de>>(self, list: A) -> Result<Target, A::Error> {
                Triple::deserialize(SeqAccessDeserializer::new(list)).map(Target::Point)
            }

            fn visit_map<A: MapAccess<'de>>(self, table: A) -> Result<Target, A::Error> {
                Quarry::deserialize(MapAccessDeserializer::new(table)).map(Target::Character)
            }
        }
        deserializer.deserialize_any(Visitor)
    }
}
