//! A performer's whole state: compared, hashed and stored.
//!
//! | Part | Little-endian words |
//! |---|---|
//! | Header | magic, format, the bytes in the next part |
//! | Fields | a snapshot from [`surefoot::state::encode`], with the route's counts and its checksum |
//! | Route | three for each point, then four for each obstacle, then one for each link, then one for each link's index |
//!
//! The fields are found by name, so a later release can add to them and still read these bytes.

use alloc::vec;
use alloc::vec::Vec;

use surefoot::math::Vec3;
use surefoot::moves::Move;
use surefoot::state::{self, Hasher, SnapshotError, State};
use surefoot::{Character, impl_state};

use super::{Memory, Performer};
use crate::pilot::Routes;
use crate::{Obstacle, Way};

const MAGIC: [u8; 4] = *b"SFPF";
const FORMAT: u32 = 1;
const WORD: usize = 4;

/// Stands for a route and its obstacles among the fields, which must be of a fixed size.
#[derive(Clone, Copy, Default, PartialEq)]
pub(super) struct RouteSummary {
    points: u32,
    obstacles: u32,
    links: u32,
    link_indices: u32,
    partial: bool,
    ends_off_mesh: bool,
    checksum: u64,
}

impl_state!(RouteSummary { points, obstacles, links, link_indices, partial, ends_off_mesh, checksum });

/// The route's part of a snapshot.
pub(super) fn route_words(routes: &Routes) -> impl Iterator<Item = u32> + Clone + '_ {
    let Way { points, links, link_indices, .. } = &routes.current;
    let obstacles =
        routes.obstacles.iter().flat_map(|it| [it.position.x, it.position.y, it.position.z, it.radius]);
    let numbers = points.iter().flat_map(Vec3::to_array).chain(obstacles);
    numbers.map(f32::to_bits).chain(links.iter().chain(link_indices).copied())
}

fn checksum(words: impl Iterator<Item = u32>) -> u64 {
    let mut hasher = Hasher::new();
    words.for_each(|word| hasher.add(&word));
    hasher.finish()
}

impl RouteSummary {
    pub(super) fn of(routes: &Routes) -> Self {
        let Way { points, links, link_indices, partial, ends_off_mesh } = &routes.current;
        Self {
            points: points.len() as u32,
            obstacles: routes.obstacles.len() as u32,
            links: links.len() as u32,
            link_indices: link_indices.len() as u32,
            partial: *partial,
            ends_off_mesh: *ends_off_mesh,
            checksum: checksum(route_words(routes)),
        }
    }

    /// Makes `routes` what this stands for, if `words` are that. Otherwise it leaves them alone.
    pub(super) fn fill(
        &self,
        mut words: impl Iterator<Item = u32> + Clone,
        routes: &mut Routes,
    ) -> Result<(), SnapshotError> {
        let numbers = 3 * u64::from(self.points) + 4 * u64::from(self.obstacles);
        let count = numbers + u64::from(self.links) + u64::from(self.link_indices);
        if words.clone().count() as u64 != count || checksum(words.clone()) != self.checksum {
            return Err(SnapshotError::Damaged);
        }
        if !words.clone().take(numbers as usize).all(|word| f32::from_bits(word).is_finite()) {
            return Err(SnapshotError::BadValue);
        }
        routes.clear();
        let way = &mut routes.current;
        let mut number = || f32::from_bits(words.next().unwrap_or(0));
        way.points.extend((0..self.points).map(|_| Vec3::new(number(), number(), number())));
        routes.obstacles.extend(
            (0..self.obstacles).map(|_| Obstacle::new(Vec3::new(number(), number(), number()), number())),
        );
        way.links.extend(words.by_ref().take(self.links as usize));
        way.link_indices.extend(words);
        way.partial = self.partial;
        way.ends_off_mesh = self.ends_off_mesh;
        Ok(())
    }
}

pub(crate) fn encode_fields(fields: &impl State) -> Vec<u8> {
    let mut buffer = Vec::new();
    loop {
        // The first try learns the exact size, which is the only thing that can be wrong.
        match state::encode(fields, &mut buffer) {
            Err(SnapshotError::NeedsRoom(bytes)) => buffer = vec![0; bytes],
            _ => return buffer,
        }
    }
}

/// Checks the header, and gives the bytes of the fields and those of the route.
fn split(bytes: &[u8]) -> Result<(&[u8], &[u8]), SnapshotError> {
    let Some(rest) = bytes.strip_prefix(&MAGIC) else {
        // A bare character's snapshot is an easy thing to pass by mistake, and is told apart from any other file.
        return Err(match state::decode(bytes, ()) {
            Err(SnapshotError::NotASnapshot) => SnapshotError::NotASnapshot,
            _ => SnapshotError::OtherType,
        });
    };
    let (format, rest) = rest.split_first_chunk().ok_or(SnapshotError::Damaged)?;
    let format = u32::from_le_bytes(*format);
    if format != FORMAT {
        return Err(SnapshotError::UnknownFormat(format));
    }
    let (length, rest) = rest.split_first_chunk().ok_or(SnapshotError::Damaged)?;
    rest.split_at_checked(u32::from_le_bytes(*length) as usize).ok_or(SnapshotError::Damaged)
}

impl Performer {
    /// Reads what [`encode`](Self::encode) wrote. Given the same briefs, it goes on exactly as the original does.
    /// It has no report, plan or happenings until its next step.
    ///
    /// ```
    /// use surefoot_adapter::Performer;
    ///
    /// let mut guard = Performer::default();
    /// guard.teleport([3.0, 0.0, 4.0]);
    /// guard.perform("salute", None);
    /// assert_eq!(Performer::decode(&guard.encode())?, guard);
    /// # Ok::<(), surefoot::state::SnapshotError>(())
    /// ```
    ///
    /// # Errors
    /// If the bytes are damaged, are of another type, or hold an impossible value.
    pub fn decode(bytes: &[u8]) -> Result<Self, SnapshotError> {
        Self::decode_with(bytes, ())
    }
}

impl<M: Move> Performer<M> {
    /// A hash of the whole state, the same on every platform.
    pub fn hash(&self) -> u64 {
        state::hash(&self.fields())
    }

    /// The whole state as checked bytes, the same on every platform: the character, the agent with its route, and
    /// the clips in progress. Clips are stored by their place in the [`Repertoire`](crate::Repertoire).
    #[doc(alias("save", "serialize", "to_bytes"))]
    pub fn encode(&self) -> Vec<u8> {
        let fields = encode_fields(&self.fields());
        let mut bytes = Vec::from(MAGIC);
        bytes.extend(FORMAT.to_le_bytes());
        bytes.extend((fields.len() as u32).to_le_bytes());
        bytes.extend(fields);
        bytes.extend(route_words(&self.routes).flat_map(u32::to_le_bytes));
        bytes
    }

    /// As [`decode`](Performer::decode), for a performer with a move of the game's own. A field that the move has
    /// gained since the bytes were written keeps its value from `fresh`.
    ///
    /// # Errors
    /// As `decode`.
    pub fn decode_with(bytes: &[u8], fresh: M) -> Result<Self, SnapshotError> {
        let (fields, route) = split(bytes)?;
        let mut performer = Performer::default().with_move(fresh);
        let (character, (memory, summary)) = match state::decode(fields, performer.fields()) {
            // The header has shown that it is a snapshot, and of which format.
            Err(SnapshotError::NotASnapshot | SnapshotError::UnknownFormat(_)) => Err(SnapshotError::Damaged),
            other => other,
        }?;
        performer.character = character;
        performer.memory = memory;
        let (words, []) = route.as_chunks::<WORD>() else { return Err(SnapshotError::Damaged) };
        summary.fill(words.iter().copied().map(u32::from_le_bytes), &mut performer.routes)?;
        Ok(performer)
    }

    pub(super) fn fields(&self) -> (Character<M>, (Memory, RouteSummary)) {
        let Self { character, memory, routes, output: _, plan: _ } = self;
        (*character, (*memory, RouteSummary::of(routes)))
    }
}

impl<M: Move + PartialEq> PartialEq for Performer<M> {
    fn eq(&self, other: &Self) -> bool {
        let Self { character, memory, routes, output: _, plan: _ } = self;
        *character == other.character
            && *memory == other.memory
            && routes.current == other.routes.current
            && routes.obstacles == other.routes.obstacles
    }
}

#[cfg(feature = "serde")]
impl<M: Move> serde::Serialize for Performer<M> {
    fn serialize<S: serde::Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        self.encode().serialize(serializer)
    }
}

#[cfg(feature = "serde")]
impl<'de, M: Move + Default> serde::Deserialize<'de> for Performer<M> {
    fn deserialize<D: serde::Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        Self::decode_with(&Vec::deserialize(deserializer)?, M::default()).map_err(serde::de::Error::custom)
    }
}
