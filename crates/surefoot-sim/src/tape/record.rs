//! Writing a tape.

use std::cell::RefCell;
use std::collections::HashMap;
use std::io::{self, Write};

use flate2::write::DeflateEncoder;
use flate2::{Compression, CrcWriter};
use surefoot::moves::Move;
use surefoot::state::{self, Hasher, SnapshotError, State};
use surefoot::world::World;
use surefoot::{Character, Intent, Profile, Report, SIMULATION_REVISION, Tick, Tuning};

use super::answers::RecordingWorld;
use super::words::Writer;
use super::{FORMAT, History, Kind, LONGEST, MAGIC, mask};
use crate::files::tuning_to_toml;

/// Steps characters and writes down all that decided each step. A failure to write never disturbs the game:
/// [`finish`](Self::finish) reports it.
#[derive(Debug)]
pub struct Recorder<W: Write> {
    stream: DeflateEncoder<CrcWriter<W>>,
    failure: Option<io::Error>,
    history: History,
    /// Each character's tuning, and its hash after its last step.
    known: HashMap<u32, (Tuning, u64)>,
    hasher: Hasher,
}

fn snapshot(state: &impl State) -> Vec<u8> {
    let mut buffer = vec![0; 2048];
    loop {
        match state::encode(state, &mut buffer) {
            Err(SnapshotError::NeedsRoom(bytes)) => buffer.resize(bytes, 0),
            bytes => return bytes.unwrap_or_default().to_vec(),
        }
    }
}

impl<W: Write> Recorder<W> {
    /// Begins a tape in `writer`.
    pub fn new(writer: W) -> Self {
        let mut summed = CrcWriter::new(writer);
        let failure = summed
            .write_all(&[&MAGIC[..], &FORMAT.to_le_bytes(), &SIMULATION_REVISION.to_le_bytes()].concat())
            .err();
        Self {
            stream: DeflateEncoder::new(summed, Compression::new(2)),
            failure,
            history: History::default(),
            known: HashMap::new(),
            hasher: Hasher::new(),
        }
    }

    /// [`Character::step`], recorded. `id` is the game's own number for the character. What the game does to it
    /// between steps, such as a teleport, is recorded too.
    ///
    /// For a [`Performer`](surefoot_adapter::Performer), call it from `step_through`:
    ///
    /// ```
    /// use surefoot::{Intent, Tick, Tuning, agent::AgentTuning, math::Vec3, world::Floor};
    /// use surefoot_adapter::{Brief, Errand, Performer};
    /// use surefoot_sim::tape::{Recorder, Tape};
    ///
    /// let (body, mind) = (Tuning::ADVENTURE.build()?, AgentTuning::HUMANOID.build()?);
    /// let (mut guard, mut brief, tick) = (Performer::default(), Brief::new(&body), Tick::hz(60));
    /// brief.errand = Some((&mind, Errand::Go(Vec3::X * 4.0)));
    /// let mut recorder = Recorder::new(Vec::new());
    /// for _ in 0..60 {
    ///     guard.step_through(&brief, Intent::IDLE, tick, |character, intent| {
    ///         recorder.step(0, character, &body, intent, &Floor::default(), tick)
    ///     });
    ///     recorder.end_tick();
    /// }
    /// let hash = recorder.hash();
    /// assert_eq!(Tape::from_bytes(recorder.finish()?)?.replay(|_| {})?.hash, hash);
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    pub fn step(
        &mut self,
        id: u32,
        character: &mut Character,
        profile: &Profile,
        intent: &Intent,
        world: &dyn World,
        tick: Tick,
    ) -> Report {
        self.step_with(id, character, &(), profile, intent, world, tick)
    }

    /// [`Character::step_with`], recorded. Only [`Tape::replay_with`](super::Tape::replay_with) can play such a tape.
    #[expect(clippy::too_many_arguments, reason = "they are those of the step that it records")]
    pub fn step_with<M: Move>(
        &mut self,
        id: u32,
        character: &mut Character<M>,
        own: &M::Tuning,
        profile: &Profile,
        intent: &Intent,
        world: &dyn World,
        tick: Tick,
    ) -> Report {
        let known = self.known.get(&id).copied();
        if known.is_none() {
            self.write(Kind::Move, id, std::any::type_name::<M>().into());
        }
        if known.is_none_or(|known| known.0 != *profile.tuning()) {
            self.write(Kind::Tuning, id, tuning_to_toml(profile.tuning()).into_bytes());
        }
        if known.is_none_or(|known| known.1 != character.hash()) {
            self.write(Kind::Start, id, snapshot(character));
        }
        let notes = RefCell::new(Writer::default());
        notes.borrow_mut().put((tick, *intent));
        let report = character.step_with(own, profile, intent, &RecordingWorld::new(world, &notes), tick);
        self.write(Kind::Step, id, notes.into_inner().0);
        self.write(Kind::Result, id, snapshot(character));
        let hash = character.hash();
        self.known.insert(id, (*profile.tuning(), hash));
        self.hasher.add(&hash);
        report
    }

    /// Marks the end of a tick, after all its characters have stepped.
    pub fn end_tick(&mut self) {
        self.write(Kind::EndOfTick, 0, Vec::new());
    }

    /// A hash of every character after every step so far, which a replay also gives.
    pub const fn hash(&self) -> u64 {
        self.hasher.finish()
    }

    fn write(&mut self, kind: Kind, id: u32, mut bytes: Vec<u8>) {
        let last = std::mem::replace(self.history.last(kind, id), bytes.clone());
        mask(&mut bytes, &last);
        let record =
            [&[kind as u8][..], &id.to_le_bytes(), &(bytes.len() as u32).to_le_bytes(), &bytes].concat();
        if self.failure.is_none() {
            let too_long = || {
                io::Error::other("one step made over a mebibyte of answers, which is more than a tape holds")
            };
            self.failure =
                if bytes.len() > LONGEST { Some(too_long()) } else { self.stream.write_all(&record).err() };
        }
    }

    /// Ends the tape, and gives the writer back.
    ///
    /// # Errors
    /// With the first failure to write.
    pub fn finish(self) -> io::Result<W> {
        self.failure.map_or(Ok(()), Err)?;
        let summed = self.stream.finish()?;
        let sum = summed.crc().sum();
        let mut writer = summed.into_inner();
        writer.write_all(&sum.to_le_bytes()).map(|()| writer)
    }
}
