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
struct RouteSummary {
    points: u32,
    obstacles: u32,
    links: u32,
    partial: bool,
    ends_off_mesh: bool,
    checksum: u64,
}

impl_state!(RouteSummary { points, obstacles, links, partial, ends_off_mesh, checksum });

/// Takes `count` records of `N` numbers from the front of `bytes`.
fn take_numbers<const N: usize>(bytes: &mut &[u8], count: u32) -> Result<Vec<[f32; N]>, SnapshotError> {
    let length = (count as usize).checked_mul(N * WORD).ok_or(SnapshotError::Damaged)?;
    let (words, _) = bytes.split_off(..length).ok_or(SnapshotError::Damaged)?.as_chunks::<WORD>();
    let (records, _) = words.as_chunks::<N>();
    Ok(records.iter().map(|record| record.map(f32::from_le_bytes)).collect())
}

impl RouteSummary {
    fn of(routes: &Routes) -> Self {
        let Way { points, links, link_indices, partial, ends_off_mesh } = &routes.current;
        let mut hasher = Hasher::new();
        points.iter().for_each(|point| hasher.add(point));
        routes.obstacles.iter().for_each(|obstacle| hasher.add(&(obstacle.position, obstacle.radius)));
        links.iter().chain(link_indices).for_each(|link| hasher.add(link));
        Self {
            points: points.len() as u32,
            obstacles: routes.obstacles.len() as u32,
            links: links.len() as u32,
            partial: *partial,
            ends_off_mesh: *ends_off_mesh,
            checksum: hasher.finish(),
        }
    }

    /// What this stands for, from the bytes after the fields.
    fn read(&self, mut bytes: &[u8]) -> Result<Routes, SnapshotError> {
        let points = take_numbers::<3>(&mut bytes, self.points)?;
        let obstacles = take_numbers::<4>(&mut bytes, self.obstacles)?;
        let (words, spare) = bytes.as_chunks::<WORD>();
        let (links, indices) = words.split_at_checked(self.links as usize).ok_or(SnapshotError::Damaged)?;
        let mut routes = Routes::default();
        routes.current = Way {
            points: points.iter().copied().map(Vec3::from).collect(),
            links: links.iter().copied().map(u32::from_le_bytes).collect(),
            link_indices: indices.iter().copied().map(u32::from_le_bytes).collect(),
            partial: self.partial,
            ends_off_mesh: self.ends_off_mesh,
        };
        routes.obstacles =
            obstacles.iter().map(|&[x, y, z, radius]| Obstacle::new(Vec3::new(x, y, z), radius)).collect();
        if !spare.is_empty() || Self::of(&routes) != *self {
            return Err(SnapshotError::Damaged);
        }
        if !points.as_flattened().iter().chain(obstacles.as_flattened()).all(|number| number.is_finite()) {
            return Err(SnapshotError::BadValue);
        }
        Ok(routes)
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
        for point in &self.routes.current.points {
            bytes.extend(point.to_array().map(f32::to_le_bytes).as_flattened());
        }
        for obstacle in &self.routes.obstacles {
            bytes.extend(obstacle.position.to_array().map(f32::to_le_bytes).as_flattened());
            bytes.extend(obstacle.radius.to_le_bytes());
        }
        for link in self.routes.current.links.iter().chain(&self.routes.current.link_indices) {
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
        performer.routes = summary.read(route)?;
        Ok(performer)
    }

    fn fields(&self) -> (Character<M>, (Memory, RouteSummary)) {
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
