//! A scenario as its file spells it.

use std::fmt;

use glam::Vec3;
use serde::de::{self, SeqAccess};
use serde::{Deserialize, Deserializer, Serialize, Serializer};
use surefoot::agent::AgentTuning;
use surefoot::camera::CameraTuning;
use surefoot::math::unit;
use surefoot::world::Tags;
use surefoot::{Button, Tuning};

use super::target::Target;
use crate::files::{Choice, UpAxis};
use crate::geometry::tag_named;

#[derive(Clone, Debug, Default, PartialEq, Deserialize, Serialize)]
#[serde(deny_unknown_fields, expecting = "a scenario")]
pub(crate) struct ScenarioFile {
    #[serde(default, serialize_with = "whole")]
    pub(crate) format: f64,
    pub(crate) rate: Option<f64>,
    pub(crate) seconds: f64,
    pub(crate) up: Option<Triple>,
    pub(crate) level: Option<LevelFile>,
    pub(crate) navmesh: Option<NavmeshFile>,
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub(crate) platform: Vec<PlatformFile>,
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub(crate) wind: Vec<Wind>,
    #[serde(default)]
    pub(crate) character: Vec<CharacterFile>,
}

impl ScenarioFile {
    pub(crate) fn rate(&self) -> f64 {
        self.rate.unwrap_or(60.0)
    }

    /// The tick nearest to a time.
    pub(crate) fn tick_at(&self, seconds: f64) -> u32 {
        (seconds * self.rate()).round() as u32
    }

    pub(crate) fn up(&self) -> Vec3 {
        self.up.and_then(|up| unit(up.0)).unwrap_or(Vec3::Y)
    }
}

pub(super) fn whole<S: Serializer>(number: &f64, serializer: S) -> Result<S::Ok, S::Error> {
    serializer.serialize_u32(*number as u32)
}

#[derive(Clone, Debug, Default, PartialEq, Deserialize, Serialize)]
#[serde(deny_unknown_fields, expecting = "a table with a `file`")]
pub(crate) struct LevelFile {
    pub(crate) file: String,
    pub(crate) scale: Option<f32>,
    pub(crate) up: Option<UpAxis>,
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub(crate) surfaces: Vec<SurfaceFile>,
}

/// What to change about the parts whose names match.
#[derive(Clone, Debug, PartialEq, Deserialize, Serialize)]
#[serde(deny_unknown_fields, expecting = "a table with a `name`")]
pub(crate) struct SurfaceFile {
    pub(crate) name: String,
    pub(crate) grip: Option<f32>,
    pub(crate) speed_scale: Option<f32>,
    pub(crate) velocity: Option<Triple>,
    pub(crate) tags: Option<Vec<Tag>>,
    #[serde(default, serialize_with = "whole_if_any", skip_serializing_if = "Option::is_none")]
    pub(crate) material: Option<f64>,
}

fn whole_if_any<S: Serializer>(number: &Option<f64>, serializer: S) -> Result<S::Ok, S::Error> {
    number.map(|number| number as u32).serialize(serializer)
}

/// A box of a `size` or the mesh in a `file`. It follows `keys`, or moves steadily from a `position`.
#[derive(Clone, Debug, Default, PartialEq, Deserialize, Serialize)]
#[serde(deny_unknown_fields, expecting = "a table with a `size` or a `file`")]
pub(crate) struct PlatformFile {
    pub(crate) size: Option<Triple>,
    pub(crate) file: Option<String>,
    pub(crate) scale: Option<f32>,
    pub(crate) up: Option<UpAxis>,
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub(crate) tags: Vec<Tag>,
    pub(crate) position: Option<Triple>,
    pub(crate) velocity: Option<Triple>,
    pub(crate) spin_degrees: Option<f32>,
    pub(crate) keys: Option<Vec<Key>>,
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub(crate) surfaces: Vec<SurfaceFile>,
}

/// Where a platform is at one time.
#[derive(Clone, Copy, Debug, PartialEq, Deserialize, Serialize)]
#[serde(deny_unknown_fields, expecting = "a table with an `at` and a `position`")]
pub(crate) struct Key {
    pub(crate) at: f64,
    pub(crate) position: Triple,
    #[serde(default, skip_serializing_if = "Triple::is_zero")]
    pub(crate) turn_degrees: Triple,
}

#[derive(Clone, Copy, Debug, PartialEq, Deserialize, Serialize)]
#[serde(deny_unknown_fields, expecting = "a table with a `size`, a `position` and an `acceleration`")]
pub(crate) struct Wind {
    pub(crate) size: Triple,
    pub(crate) position: Triple,
    pub(crate) acceleration: Triple,
}

#[derive(Clone, Debug, Default, PartialEq, Deserialize, Serialize)]
#[serde(deny_unknown_fields, expecting = "a table with a `spawn`")]
pub(crate) struct CharacterFile {
    pub(crate) spawn: Triple,
    pub(crate) facing: Option<Triple>,
    pub(crate) plane: Option<Triple>,
    pub(crate) tuning: Option<Choice<Tuning>>,
    pub(crate) camera: Option<Choice<CameraTuning>>,
    pub(crate) input: Option<Vec<Input>>,
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub(crate) hits: Vec<Hit>,
    pub(crate) path: Option<PathFile>,
    pub(crate) goal: Option<Target>,
    pub(crate) face: Option<Target>,
    pub(crate) agent: Option<Choice<AgentTuning>>,
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub(crate) gaits: Vec<ClipFile>,
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub(crate) actions: Vec<ClipFile>,
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub(crate) starts: Vec<ClipFile>,
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub(crate) stops: Vec<ClipFile>,
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub(crate) turns: Vec<ClipFile>,
}

#[derive(Clone, Copy, Debug, PartialEq, Deserialize, Serialize)]
#[serde(deny_unknown_fields, expecting = "a table with a `cell_size` or a `margin`")]
pub(crate) struct NavmeshFile {
    pub(crate) cell_size: Option<f32>,
    pub(crate) margin: Option<f32>,
}

#[derive(Clone, Debug, PartialEq, Deserialize, Serialize)]
#[serde(deny_unknown_fields, expecting = "a table with `points`")]
pub(crate) struct PathFile {
    pub(crate) points: Vec<Triple>,
    #[serde(rename = "loop", default)]
    pub(crate) looping: bool,
    #[serde(default)]
    pub(crate) back_and_forth: bool,
    pub(crate) radius: Option<f32>,
}

/// A gait, which may have `strides` and a `speed`, an action, which has an `at`, or a start, a stop or a turn.
#[derive(Clone, Debug, PartialEq, Deserialize, Serialize)]
#[serde(deny_unknown_fields, expecting = "a table with a `file`")]
pub(crate) struct ClipFile {
    pub(crate) at: Option<f64>,
    pub(crate) file: String,
    pub(crate) name: Option<String>,
    pub(crate) root: Option<String>,
    pub(crate) scale: Option<f32>,
    pub(crate) up: Option<UpAxis>,
    pub(crate) frames: Option<String>,
    pub(crate) strides: Option<f32>,
    pub(crate) speed: Option<f32>,
    pub(crate) cancel: Option<[f32; 2]>,
    pub(crate) vertical: Option<bool>,
}

#[derive(Clone, Debug, Default, PartialEq, Deserialize, Serialize)]
#[serde(deny_unknown_fields, expecting = "a table with an `at`")]
pub(crate) struct Input {
    pub(crate) at: f64,
    #[serde(rename = "move", default)]
    pub(crate) stick: Triple,
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub(crate) hold: Vec<Held>,
    pub(crate) aim: Option<Triple>,
}

#[derive(Clone, Copy, Debug, PartialEq, Deserialize, Serialize)]
#[serde(deny_unknown_fields, expecting = "a table with an `at` and a `velocity`")]
pub(crate) struct Hit {
    pub(crate) at: f64,
    pub(crate) velocity: Triple,
    pub(crate) stun: Option<f32>,
}

/// A button by name.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct Held(pub(crate) Button);

impl<'de> Deserialize<'de> for Held {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        let name = String::deserialize(deserializer)?;
        Button::from_name(&name).map(Self).ok_or_else(|| de::Error::unknown_variant(&name, Button::NAMES))
    }
}

impl Serialize for Held {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.serialize_str(self.0.name())
    }
}

/// A surface's tag by name.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct Tag(pub(crate) Tags);

impl Tag {
    pub(crate) fn all_of(tags: &[Self]) -> Tags {
        tags.iter().fold(Tags::NONE, |all, tag| all | tag.0)
    }
}

impl<'de> Deserialize<'de> for Tag {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        let name = String::deserialize(deserializer)?;
        tag_named(&name).map(Self).map_err(|error| de::Error::custom(error.message()))
    }
}

impl Serialize for Tag {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.serialize_str(self.0.named().next().map_or("", |(_, name)| name))
    }
}

/// Exactly three finite numbers.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub(crate) struct Triple(pub(crate) Vec3);

impl Triple {
    fn is_zero(&self) -> bool {
        self.0 == Vec3::ZERO
    }
}

impl<'de> Deserialize<'de> for Triple {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        struct Visitor;

        impl<'de> de::Visitor<'de> for Visitor {
            type Value = Triple;

            fn expecting(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
                f.write_str("three finite numbers, as in [0, 1, 0]")
            }

            fn visit_seq<A: SeqAccess<'de>>(self, mut list: A) -> Result<Triple, A::Error> {
                let numbers: Vec<f32> =
                    std::iter::from_fn(|| list.next_element().transpose()).collect::<Result<_, _>>()?;
                match numbers[..] {
                    [x, y, z] if Vec3::new(x, y, z).is_finite() => Ok(Triple(Vec3::new(x, y, z))),
                    [_, _, _] => {
                        Err(de::Error::invalid_value(de::Unexpected::Other(&format!("{numbers:?}")), &self))
                    }
                    _ => Err(de::Error::invalid_length(numbers.len(), &self)),
                }
            }
        }
        deserializer.deserialize_seq(Visitor)
    }
}

impl Serialize for Triple {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        self.0.to_array().serialize(serializer)
    }
}
