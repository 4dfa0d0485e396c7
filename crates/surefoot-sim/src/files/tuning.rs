//! Settings by preset, by file or in place.

use std::fmt;
use std::marker::PhantomData;
use std::path::Path;

use serde::de::{self, DeserializeOwned, MapAccess, value::MapAccessDeserializer};
use serde::{Deserialize, Deserializer, Serialize, Serializer, ser};
use surefoot::Tuning;
use surefoot::settings::{Field, Settings};

use super::{document, input};
use crate::error::{Error, refuse, suggest};
use crate::limits;

/// Settings as a scenario gives them.
#[derive(Clone, Debug, PartialEq)]
pub(crate) enum Choice<S> {
    /// A preset or a file.
    Named(String),
    Given(Box<S>),
    /// The default, or nothing at all.
    Flag(bool),
}

impl<'de, S: Deserialize<'de>> Deserialize<'de> for Choice<S> {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        struct Visitor<S>(PhantomData<S>);

        impl<'de, S: Deserialize<'de>> de::Visitor<'de> for Visitor<S> {
            type Value = Choice<S>;

            fn expecting(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
                f.write_str("a preset's name, a file or a table of settings")
            }

            fn visit_bool<E: de::Error>(self, flag: bool) -> Result<Choice<S>, E> {
                Ok(Choice::Flag(flag))
            }

            fn visit_str<E: de::Error>(self, name: &str) -> Result<Choice<S>, E> {
                Ok(Choice::Named(name.to_owned()))
            }

            fn visit_map<A: MapAccess<'de>>(self, map: A) -> Result<Choice<S>, A::Error> {
                Box::deserialize(MapAccessDeserializer::new(map)).map(Choice::Given)
            }
        }
        deserializer.deserialize_any(Visitor(PhantomData))
    }
}

impl<S: Settings> Serialize for Choice<S> {
    fn serialize<W: Serializer>(&self, serializer: W) -> Result<W::Ok, W::Error> {
        match self {
            Self::Named(name) => name.serialize(serializer),
            Self::Flag(flag) => flag.serialize(serializer),
            Self::Given(settings) => differences(&**settings)
                .parse::<toml::Table>()
                .map_err(ser::Error::custom)?
                .serialize(serializer),
        }
    }
}

impl<S: Settings + DeserializeOwned> Choice<S> {
    /// The settings, with a file's name taken from beside `home`.
    pub(crate) fn resolve(&self, home: &Path) -> Result<S, Error> {
        let name = match self {
            Self::Given(settings) => return Ok(**settings),
            Self::Flag(flag) => {
                refuse!("it is {flag}, but must be a preset's name, a file or a table of settings")
            }
            Self::Named(name) => name,
        };
        if let Some(preset) = S::preset(name) {
            return Ok(preset);
        }
        let path = input::beside(home, name);
        if !path.is_file() && !name.contains(['.', '/', '\\']) {
            refuse!(
                "`{name}` is neither a preset nor a file: {}",
                suggest(name, S::PRESETS.iter().map(|preset| preset.0))
            );
        }
        document::parse(&input::read_text(&path, limits::TEXT_BYTES)?).map_err(|error| error.in_file(&path))
    }
}

fn buildable<S: Settings>(settings: S) -> Result<S, Error> {
    settings.profile().map(|_| settings).map_err(Error::new)
}

/// The preset with this name, or else the tuning in this TOML or JSON file.
///
/// # Errors
/// If there is neither, or if the tuning would not [build](Tuning::build).
pub fn load_tuning(preset_or_file: &str) -> Result<Tuning, Error> {
    let tuning = Choice::Named(preset_or_file.to_owned()).resolve(Path::new(""))?;
    buildable(tuning).map_err(|error| error.in_file(Path::new(preset_or_file)))
}

/// The tuning in TOML or JSON text.
///
/// # Errors
/// If the text is not a tuning that would [build](Tuning::build).
pub fn parse_tuning(text: &str) -> Result<Tuning, Error> {
    buildable(document::parse(text)?)
}

/// A character's, an agent's or a camera's settings, from the bytes of a TOML or JSON file in any usual encoding.
///
/// # Errors
/// If the bytes are not settings that would build.
pub fn parse_settings<S: Settings + DeserializeOwned>(bytes: &[u8]) -> Result<S, Error> {
    input::check_size(bytes.len() as u64, limits::TEXT_BYTES)?;
    buildable(document::parse(&input::decode(bytes))?)
}

/// Any settings as a file: the nearest preset, and the keys that differ from it.
pub fn tuning_to_toml<S: Settings>(tuning: &S) -> String {
    format!("format = {}\n{}", document::FORMAT, differences(tuning))
}

fn differing<S: Settings>(tuning: &S, preset: S) -> impl Iterator<Item = &'static Field> {
    S::fields().filter(move |field| tuning.get(field) != preset.get(field))
}

/// The preset from which the fewest keys differ.
pub(crate) fn nearest_preset<S: Settings>(tuning: &S) -> (&'static str, S) {
    S::PRESETS
        .iter()
        .min_by_key(|(_, preset)| differing(tuning, *preset).count())
        .copied()
        .unwrap_or_default()
}

fn differences<S: Settings>(tuning: &S) -> String {
    let (name, preset) = nearest_preset(tuning);
    let mut text = format!("preset = \"{name}\"\n");
    let mut table = "";
    for (field, value) in differing(tuning, preset).filter_map(|field| Some((field, tuning.get(field)?))) {
        if std::mem::replace(&mut table, field.table) != field.table {
            text += &format!("\n[{table}]\n");
        }
        text += &format!("{} = {value}\n", field.name);
    }
    text
}
