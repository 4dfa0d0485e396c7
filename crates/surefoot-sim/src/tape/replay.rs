//! Checking a tape and playing it.

use std::collections::HashMap;
use std::fmt;
use std::io::{self, BufRead, BufReader, Cursor, Read};
use std::path::{Path, PathBuf};

use flate2::CrcReader;
use flate2::bufread::DeflateDecoder;
use surefoot::moves::Move;
use surefoot::state::{self, Hasher};
use surefoot::{Character, Intent, Profile, SIMULATION_REVISION, Tick};

use super::answers::ReplayWorld;
use super::words::{Reader, list};
use super::{FORMAT, History, KINDS, Kind, LONGEST, MAGIC, mask};
use crate::error::{Error, refuse};
use crate::files::input::{self, Source, unreadable};
use crate::files::parse_tuning;
use crate::limits;

/// Bytes before the records: the magic, the format and the revision.
pub(super) const HEADER: u64 = 16;
/// The most bytes that a replay keeps of its characters' last records, and what each record costs beyond its own.
const MOST_HELD: usize = 72 << 20;
const RECORD_OVERHEAD: usize = 512;

/// A recording whose checksum is right.
pub struct Tape {
    source: Box<dyn Source>,
    path: Option<PathBuf>,
    /// Of the stream of records.
    length: u64,
    revision: u32,
}

/// What playing a tape gave.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct Replayed {
    /// The ticks played.
    pub ticks: u32,
    /// A hash of every character after every step.
    pub hash: u64,
    /// The first difference from the recording.
    pub mismatch: Option<Mismatch>,
    /// The tape's simulation revision, if it is not this release's. Its hashes then do not apply, and nothing
    /// is compared.
    pub other_revision: Option<u32>,
}

/// Where a replay first differs from its recording.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Mismatch {
    /// The tick, from 1.
    pub tick: u32,
    /// The character's id.
    pub character: u32,
    /// The field, such as `body.place.position.x`.
    pub field: String,
    /// Its value on the tape.
    pub recorded: String,
    /// Its value now.
    pub replayed: String,
}

impl fmt::Display for Mismatch {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let Self { tick, character, field, recorded, replayed } = self;
        write!(
            f,
            "tick {tick}, character {character}: {field} is {replayed}, but was {recorded} when recorded"
        )
    }
}

fn damaged(cause: impl fmt::Display) -> Error {
    Error::new(format_args!("the tape is damaged ({cause}): record or copy it again"))
}

impl Tape {
    /// Opens a file and checks it.
    ///
    /// # Errors
    /// If it is missing, is not a tape, is from a later release, or is damaged.
    pub fn open(path: impl AsRef<Path>) -> Result<Self, Error> {
        let path = path.as_ref();
        Self::check(input::open(path, limits::TAPE_BYTES)?, Some(path.to_owned()))
            .map_err(|error| error.in_file(path))
    }

    /// As [`open`](Self::open), for a tape in memory.
    ///
    /// # Errors
    /// As `open`.
    pub fn from_bytes(bytes: Vec<u8>) -> Result<Self, Error> {
        Self::check(Box::new(Cursor::new(bytes)), None)
    }

    fn check(mut source: Box<dyn Source>, path: Option<PathBuf>) -> Result<Self, Error> {
        let total = source
            .seek(io::SeekFrom::End(0))
            .and_then(|total| source.rewind().map(|()| total))
            .map_err(unreadable)?;
        let mut summed = CrcReader::new((&mut source).take(total.saturating_sub(4)));
        let mut head = [[0; 4]; 4];
        let mut sum = [0; 4];
        if summed.read_exact(head.as_flattened_mut()).is_err() || !head.as_flattened().starts_with(MAGIC) {
            refuse!("this is not a whole Surefoot tape: make one with `surefoot run --record`");
        }
        let [.., format, revision] = head.map(u32::from_le_bytes);
        if format != FORMAT {
            refuse!("the tape has format {format}, but this release reads format {FORMAT}: upgrade Surefoot");
        }
        io::copy(&mut summed, &mut io::sink()).map_err(unreadable)?;
        let expected = summed.crc().sum();
        source.read_exact(&mut sum).map_err(unreadable)?;
        if u32::from_le_bytes(sum) != expected {
            return Err(damaged("its checksum is wrong"));
        }
        Ok(Self { source, path, length: total - HEADER - 4, revision })
    }

    /// Plays the tape. `progress` is told the share that is done from time to time.
    ///
    /// # Errors
    /// If it needs a game's own move, which it names, or if its records make no sense.
    pub fn replay(&mut self, progress: impl FnMut(f32)) -> Result<Replayed, Error> {
        self.replay_with((), &(), progress)
    }

    /// As [`replay`](Self::replay), for characters with a move of the game's own. `fresh` is any value of it.
    ///
    /// # Errors
    /// As `replay`.
    pub fn replay_with<M: Move>(
        &mut self,
        fresh: M,
        own: &M::Tuning,
        progress: impl FnMut(f32),
    ) -> Result<Replayed, Error> {
        self.play(Character::at([0.0; 3]).with_move(fresh), own, progress)
            .map_err(|error| self.path.iter().fold(error, |error, path| error.in_file(path)))
    }

    fn play<M: Move>(
        &mut self,
        fresh: Character<M>,
        own: &M::Tuning,
        mut progress: impl FnMut(f32),
    ) -> Result<Replayed, Error> {
        self.source.seek(io::SeekFrom::Start(HEADER)).map_err(unreadable)?;
        let mut stream = BufReader::new(DeflateDecoder::new((&mut self.source).take(self.length)));
        let mut replayed = Replayed {
            other_revision: Some(self.revision).filter(|revision| *revision != SIMULATION_REVISION),
            ..Replayed::default()
        };
        let mut history = History::default();
        let mut hasher = Hasher::new();
        let mut characters = HashMap::<u32, (Character<M>, Option<Profile>)>::new();
        let mut held = 0;
        for count in 0..3 * limits::STEPS {
            if stream.fill_buf().map_err(damaged)?.is_empty() {
                return Ok(Replayed { hash: hasher.finish(), ..replayed });
            }
            let (kind, id, bytes) = next_record(&mut stream, &mut history, &mut held)?;
            let (character, profile) = characters.entry(id).or_insert((fresh, None));
            let recorded = || state::decode(bytes, fresh).map_err(damaged);
            match kind {
                Kind::Move if (bytes == b"()") != (std::any::type_name::<M>() == "()") => {
                    refuse!(
                        "character {id} has the move `{}`, which is not built in: replay the tape from its game, with `Tape::replay_with`",
                        String::from_utf8_lossy(bytes)
                    );
                }
                Kind::Move => {}
                Kind::Tuning => {
                    *profile = parse_tuning(&String::from_utf8_lossy(bytes)).map_err(damaged)?.build().ok()
                }
                Kind::Start => *character = recorded()?,
                Kind::Step => {
                    let mut reader = Reader(bytes);
                    let (tick, intent) = reader.take((Tick::new(0.0), Intent::IDLE));
                    let profile = profile.as_ref().ok_or_else(|| damaged("a step has no tuning"))?;
                    character.step_with(own, profile, &intent, &ReplayWorld::new(reader), tick);
                    hasher.add(&character.hash());
                }
                Kind::Result => {
                    // Going on from what was recorded keeps the later answers true, even after a difference.
                    let (now, then) = (*character, recorded()?);
                    if replayed.mismatch.is_none()
                        && replayed.other_revision.is_none()
                        && now.hash() != then.hash()
                    {
                        let (now, then) = list(now)
                            .into_iter()
                            .zip(list(then))
                            .find(|(now, then)| now.bits != then.bits)
                            .unwrap_or_default();
                        replayed.mismatch = Some(Mismatch {
                            tick: replayed.ticks.saturating_add(1),
                            character: id,
                            field: now.path,
                            recorded: then.text,
                            replayed: now.text,
                        });
                    }
                    *character = then;
                }
                Kind::EndOfTick => replayed.ticks = replayed.ticks.saturating_add(1),
            }
            if count % 4096 == 0 {
                progress(stream.get_ref().total_in() as f32 / self.length as f32);
            }
        }
        refuse!("the tape has more than the limit of {} steps", limits::STEPS)
    }
}

/// `held` counts the bytes that the history and the characters take.
pub(super) fn next_record<'a>(
    stream: &mut impl Read,
    history: &'a mut History,
    held: &mut usize,
) -> Result<(Kind, u32, &'a [u8]), Error> {
    let mut kind = [0];
    let mut head = [[0; 4]; 2];
    stream
        .read_exact(&mut kind)
        .and_then(|()| stream.read_exact(head.as_flattened_mut()))
        .map_err(damaged)?;
    let [id, length] = head.map(u32::from_le_bytes);
    let kind = *KINDS
        .get(usize::from(kind[0]))
        .filter(|_| length as usize <= LONGEST)
        .ok_or_else(|| damaged("a record is of no known kind or size"))?;
    let mut bytes = vec![0; length as usize];
    let is_new = !history.0.contains_key(&(kind, id));
    stream.read_exact(&mut bytes).map_err(damaged)?;
    let last = history.last(kind, id);
    *held = *held + bytes.len() + if is_new { RECORD_OVERHEAD } else { 0 } - last.len();
    if *held > MOST_HELD {
        refuse!("the tape has more characters than the limit of about {}", limits::CHARACTERS);
    }
    mask(&mut bytes, last);
    *last = bytes;
    Ok((kind, id, last))
}

impl fmt::Debug for Tape {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Tape")
            .field("path", &self.path)
            .field("revision", &self.revision)
            .finish_non_exhaustive()
    }
}
