//! A character's state as one reflected value, so that a scene saves it whole.

use bevy::prelude::*;
use serde::{Deserialize, Serialize};
use surefoot::state::SnapshotError;
use surefoot_adapter::Hosted;

#[derive(Clone, Debug, Default, Reflect, Serialize, Deserialize)]
#[reflect(opaque, Clone, Default, Serialize, Deserialize)]
#[serde(into = "Saved", try_from = "Saved")]
// Saved scenes hold this path.
#[type_path = "bevy_surefoot"]
pub(crate) struct CharacterState {
    pub(crate) hosted: Hosted,
    /// Its place in the order in which characters first stepped, which settles ties between them. The order of a query
    /// changes whenever a component is added, and entities differ between peers.
    pub(crate) seniority: Option<u64>,
    /// Its place in the order of spawning, from 1, which decides between those that first step together.
    pub(crate) arrival: u64,
    /// How many times it has been stepped. A count that leaps shows that the state has been restored.
    pub(crate) steps: u64,
    /// Whether it has been put at its transform.
    pub(crate) is_placed: bool,
    pub(crate) ground: Option<Entity>,
}

#[derive(Serialize, Deserialize)]
struct Saved {
    bytes: Vec<u8>,
    seniority: Option<u64>,
    steps: u64,
}

impl From<CharacterState> for Saved {
    fn from(CharacterState { hosted, seniority, steps, .. }: CharacterState) -> Self {
        Self { bytes: hosted.encode(), seniority, steps }
    }
}

impl TryFrom<Saved> for CharacterState {
    type Error = SnapshotError;

    fn try_from(Saved { bytes, seniority, steps }: Saved) -> Result<Self, SnapshotError> {
        // One that never stepped is a template, and goes wherever its transform says.
        Ok(Self { hosted: Hosted::decode(&bytes)?, seniority, steps, is_placed: steps > 0, ..default() })
    }
}

// What is not saved belongs to one world, so a replicated character equals its source.
impl PartialEq for CharacterState {
    fn eq(&self, other: &Self) -> bool {
        (self.seniority, self.steps) == (other.seniority, other.steps)
            && self.hosted.encode() == other.hosted.encode()
    }
}

/// An entity as its bits. Bevy's own way needs its `serialize` feature, which slows every build of it.
#[cfg(feature = "serde")]
pub(crate) mod entity {
    use bevy::prelude::Entity;
    use serde::de::Error;
    use serde::{Deserialize, Deserializer, Serializer};

    pub(crate) fn serialize<S: Serializer>(entity: &Entity, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.serialize_u64(entity.to_bits())
    }

    pub(crate) fn deserialize<'de, D: Deserializer<'de>>(deserializer: D) -> Result<Entity, D::Error> {
        Entity::try_from_bits(u64::deserialize(deserializer)?).ok_or_else(|| Error::custom("it is no entity"))
    }
}
