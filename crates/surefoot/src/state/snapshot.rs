//! State as bytes that a later release can still read.
//!
//! | Part | Little-endian words |
//! |---|---|
//! | Header | magic, format, count of fields |
//! | Each field | a hash of its path of names, and its value |
//! | End | checksum (2) |
//!
//! Fields are found by name and in order, so state can gain a field without a new format, but not rename or reorder one.
//! A field that has been [retired](Fields::retired) is read and dropped.

use core::fmt;

use super::{Fields, Hasher, State};

const MAGIC: u32 = u32::from_le_bytes(*b"SFSN");
const FORMAT: u32 = 1;
/// The words that are not fields.
const FRAME: usize = 5;

/// Why state could not be written or read.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum SnapshotError {
    /// The buffer is shorter than this many bytes.
    NeedsRoom(usize),
    /// The bytes do not begin as a snapshot does.
    NotASnapshot,
    /// They are in this format, which a later release wrote.
    UnknownFormat(u32),
    /// The length or the checksum is wrong.
    Damaged,
    /// They hold fields that this type does not have.
    OtherType,
    /// They hold a value that this type cannot have.
    BadValue,
}

impl fmt::Display for SnapshotError {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::NeedsRoom(bytes) => write!(f, "the snapshot needs a buffer of {bytes} bytes"),
            Self::NotASnapshot => f.write_str("this is not a Surefoot snapshot"),
            Self::UnknownFormat(format) => {
                write!(f, "the snapshot has format {format}, but this release reads format {FORMAT}")
            }
            Self::Damaged => f.write_str("the snapshot is damaged or cut short"),
            Self::OtherType => f.write_str("the snapshot is of another type, or from a later release"),
            Self::BadValue => f.write_str("the snapshot holds a value that is not finite or not possible"),
        }
    }
}

impl core::error::Error for SnapshotError {}

/// What a field of a snapshot is.
#[derive(Clone, Copy, PartialEq)]
enum Kind {
    Word,
    Number,
    /// The state no longer has it.
    Retired,
}

/// Calls `each` with every field's key, its value and its kind.
struct Keyed<F> {
    /// The keys of the open groups.
    path: [u32; 16],
    depth: usize,
    is_retired: bool,
    each: F,
}

fn walk<S: State>(state: &mut S, each: impl FnMut(u32, &mut u32, Kind)) {
    state.visit("", &mut Keyed { path: [0x811c_9dc5; 16], depth: 0, is_retired: false, each });
}

impl<F> Keyed<F> {
    fn key(&self, name: &str) -> u32 {
        name.bytes()
            .chain([b'.'])
            .fold(self.path[self.depth % 16], |key, byte| (key ^ u32::from(byte)).wrapping_mul(0x0100_0193))
    }
}

impl<F: FnMut(u32, &mut u32, Kind)> Fields for Keyed<F> {
    fn word(&mut self, name: &'static str, value: &mut u32) {
        let key = self.key(name);
        (self.each)(key, value, if self.is_retired { Kind::Retired } else { Kind::Word });
    }

    fn number(&mut self, name: &'static str, value: &mut f32) {
        let (key, mut bits) = (self.key(name), value.to_bits());
        (self.each)(key, &mut bits, if self.is_retired { Kind::Retired } else { Kind::Number });
        *value = f32::from_bits(bits);
    }

    fn open(&mut self, name: &'static str) {
        self.path[(self.depth + 1) % 16] = self.key(name);
        self.depth += 1;
    }

    fn close(&mut self) {
        self.depth = self.depth.saturating_sub(1);
    }

    fn retired(&mut self, visit: fn(&mut dyn Fields)) {
        let was_retired = core::mem::replace(&mut self.is_retired, true);
        visit(self);
        self.is_retired = was_retired;
    }
}

fn checksum(words: &[[u8; 4]]) -> [[u8; 4]; 2] {
    let mut hasher = Hasher::new();
    words.iter().for_each(|word| hasher.word("", &mut u32::from_le_bytes(*word)));
    [hasher.finish() as u32, (hasher.finish() >> 32) as u32].map(u32::to_le_bytes)
}

/// Writes `state` at the start of `buffer`, and gives the bytes used. They are the same on every platform.
/// A character with no move of its own needs under 2,048.
///
/// # Errors
/// If the buffer is too short.
pub fn encode<'a>(state: &impl State, buffer: &'a mut [u8]) -> Result<&'a [u8], SnapshotError> {
    let (words, mut at) = (buffer.as_chunks_mut::<4>().0, 3);
    walk(&mut { *state }, |key, value, kind| {
        if kind == Kind::Retired {
            return;
        }
        if let Some(pair) = words.get_mut(at..at + 2) {
            pair.copy_from_slice(&[key.to_le_bytes(), value.to_le_bytes()]);
        }
        at += 2;
    });
    let (body, end) = words.get_mut(..at + 2).ok_or(SnapshotError::NeedsRoom(4 * (at + 2)))?.split_at_mut(at);
    body[..3].copy_from_slice(&[MAGIC, FORMAT, (at as u32 - 3) / 2].map(u32::to_le_bytes));
    end.copy_from_slice(&checksum(body));
    Ok(&buffer[..4 * (at + 2)])
}

/// Reads what [`encode`] wrote. A field that the writer did not yet have keeps its value from `fresh`.
///
/// # Errors
/// If the bytes are damaged, are of another type, or hold an impossible value.
pub fn decode<S: State>(bytes: &[u8], fresh: S) -> Result<S, SnapshotError> {
    let (words, spare) = bytes.as_chunks::<4>();
    let word = |at: usize| words.get(at).map(|word| u32::from_le_bytes(*word));
    let (body, end) = words.split_at(words.len().saturating_sub(2));
    match (word(0), word(1), word(2)) {
        (magic, ..) if magic != Some(MAGIC) => return Err(SnapshotError::NotASnapshot),
        (_, Some(format), _) if format != FORMAT => return Err(SnapshotError::UnknownFormat(format)),
        (.., Some(count))
            if spare.is_empty()
                && words.len() as u64 == FRAME as u64 + 2 * u64::from(count)
                && end == checksum(body) => {}
        _ => return Err(SnapshotError::Damaged),
    }
    let stored = || body[3..].as_chunks::<2>().0.iter().map(|pair| pair.map(u32::from_le_bytes)).peekable();

    let (mut state, mut fields) = (fresh, stored());
    walk(&mut state, |key, value, _| {
        *value = fields.next_if(|field| field[0] == key).map_or(*value, |field| field[1])
    });
    if fields.next().is_some() {
        return Err(SnapshotError::OtherType);
    }
    // A value that did not fit, such as an unknown choice, reads back differently.
    let (mut fields, mut sound) = (stored(), state.is_sound());
    walk(&mut state, |key, value, kind| {
        let written = fields.next_if(|field| field[0] == key).map_or(*value, |field| field[1]);
        match kind {
            Kind::Word => sound &= written == *value,
            Kind::Number => sound &= written == *value && f32::from_bits(*value).is_finite(),
            // What follows a retired choice depends on its value.
            Kind::Retired => *value = written,
        }
    });
    if sound { Ok(state) } else { Err(SnapshotError::BadValue) }
}
