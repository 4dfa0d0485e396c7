//! A performer's whole state: compared, hashed and stored.
//!
//! | Part | Little-endian words |
//! |---|---|
//! | Header | magic, format, the bytes in the next part |
//! | Fields | a snapshot from [`surefoot::state::encode`], with the route's counts and its checksum |
//! | Route | three for each point, then one for each link |
//!
//! The fields are found by name, so a later release can add to them and still read these bytes.

use alloc::vec;
use alloc::vec::Vec;

use surefoot::math::Vec3;
use surefoot::moves::Move;
use surefoot::state::{self, Hasher, SnapshotError, State};
use surefoot::{Character, impl_state};

use super::{Memory, Performer};
use crate::planner::Way;

const MAGIC: [u8; 4] = *b"SFPF";
const FORMAT: u32 = 1;
const WORD: usize = 4;
const POINT: usize = 3 * WORD;

/// Stands for a route among the fields, which must be of a fixed size.
#[derive(Clone, Copy, Default, PartialEq)]
struct RouteSummary {
    points: u32,
    links: u32,
    partial: bool,
    ends_off_mesh: bool,
    checksum: u64,
}

impl_state!(RouteSummary { points, links, partial, ends_off_mesh, checksum });

impl RouteSummary {
    fn of(way: &Way) -> Self {
        let Way { points, links, partial, ends_off_mesh } = way;
        let mut hasher = Hasher::new();
        points.iter().for_each(|point| hasher.add(point));
        links.iter().for_each(|link| hasher.add(link));
        Self {
            points: points.len() as u32,
            links: links.len() as u32,
            partial: *partial,
            ends_off_mesh: *ends_off_mesh,
            checksum: hasher.finish(),
        }
    }

    /// The route that this stands for, from the bytes after the fields.
    fn read(&self, bytes: &[u8]) -> Result<Way, SnapshotError> {
        let point_bytes = (self.points as usize).checked_mul(POINT).ok_or(SnapshotError::Damaged)?;
        let (points, links) = bytes.split_at_checked(point_bytes).ok_or(SnapshotError::Damaged)?;
        let (coordinates, _) = points.as_chunks::<WORD>();
        let (points, _) = coordinates.as_chunks::<3>();
        let (links, spare) = links.as_chunks::<WORD>();
        let way = Way {
            points: points.iter().map(|point| Vec3::from(point.map(f32::from_le_bytes))).collect(),
            links: links.iter().copied().map(u32::from_le_bytes).collect(),
            partial: self.partial,
            ends_off_mesh: self.ends_off_mesh,
        };
        if !spare.is_empty() || Self::of(&way) != *self {
            return Err(SnapshotError::Damaged);
        }
        if !way.points.iter().all(|point| point.is_finite()) {
            return Err(SnapshotError::BadValue);
        }
        Ok(way)
    }
}

fn encode_fields(fields: &impl State) -> Vec<u8> {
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
        for point in &self.routes.current.points {
            bytes.extend(point.to_array().map(f32::to_le_bytes).as_flattened());
        }
        for link in &self.routes.current.links {
            bytes.extend(link.to_le_bytes());
        }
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
        performer.routes.current = summary.read(route)?;
        Ok(performer)
    }

    fn fields(&self) -> (Character<M>, (Memory, RouteSummary)) {
        let Self { character, memory, routes, output: _, plan: _ } = self;
        (*character, (*memory, RouteSummary::of(&routes.current)))
    }
}

impl<M: Move + PartialEq> PartialEq for Performer<M> {
    fn eq(&self, other: &Self) -> bool {
        let Self { character, memory, routes, output: _, plan: _ } = self;
        *character == other.character && *memory == other.memory && routes.current == other.routes.current
    }
}
