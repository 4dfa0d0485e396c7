//! All that an engine keeps for one character.

use alloc::string::String;
use alloc::vec::Vec;

use surefoot::dynamics::Coupling;
use surefoot::math::{Vec3, clamp};
use surefoot::moves::Move;
use surefoot::state::{self, SnapshotError};
use surefoot::world::World;
use surefoot::{Buttons, Intent, Profile, Tick};

use crate::performer::encode_fields;
use crate::{BoxedMove, Brief, Performer, Repertoire};

/// A transform this many metres from where it is expected, and a millionth of its distance from the origin, is there.
const SAME_PLACE: f32 = 2e-3;

/// A performer with what waits for its next step, for an engine's component. A clone is a snapshot.
#[derive(Clone, Debug, Default)]
#[non_exhaustive]
pub struct Hosted {
    /// The character, its agent and its clips.
    pub performer: Performer,
    /// The game's own move.
    pub own_move: BoxedMove,
    /// What it knows of the dynamic bodies round it.
    pub coupling: Coupling,
    /// Only a step can see the colliders, so a nudge waits for the next.
    nudge: Vec3,
    /// The name of an action that has been asked for, until it has been looked up.
    asked: Option<String>,
    /// The feet before the last step, and the buttons of that.
    last: Option<(Vec3, Buttons)>,
    /// If it has been loaded and has not stepped since, the bytes of its own move.
    loaded: Option<Vec<u8>>,
}

impl Hosted {
    /// Gives it a move of the game's own. Straight after loading, the move goes on from where it was saved.
    pub fn set_move<M>(&mut self, own: M, tuning: M::Tuning)
    where
        M: Move<Tuning: Clone + Send + Sync> + Send + Sync + 'static,
    {
        self.own_move = BoxedMove::new(own, tuning);
        if let Some(saved) = &self.loaded {
            self.own_move.restore(saved);
        }
    }

    /// Sweeps it by `offset` before its next step. One that is not finite is ignored.
    pub fn nudge(&mut self, offset: impl Into<[f32; 3]>) {
        let offset = Vec3::from(offset.into());
        if offset.is_finite() {
            self.nudge += offset;
        }
    }

    /// Puts the feet at `position`, at rest.
    pub fn teleport(&mut self, position: impl Into<[f32; 3]>) {
        self.performer.teleport(position);
        self.nudge = Vec3::ZERO;
    }

    /// As [`Performer::perform`].
    pub fn perform(&mut self, name: &str, target: Option<Vec3>) {
        self.performer.perform(name, target);
        self.asked = Some(name.into());
    }

    /// Drops an action that has been asked for and is not among `clips`, and gives its name. Do not call it while they
    /// are loading.
    pub fn refuse_unknown_action(&mut self, clips: Option<&Repertoire>) -> Option<String> {
        let unknown = self.asked.take().filter(|name| !clips.is_some_and(|clips| clips.has_action(name)))?;
        self.performer.withdraw_action();
        Some(unknown)
    }

    /// Whether it has been decoded, and has not stepped since.
    pub const fn is_just_loaded(&self) -> bool {
        self.loaded.is_some()
    }

    /// Whether it has ever stepped.
    pub const fn has_stepped(&self) -> bool {
        self.last.is_some()
    }

    /// Whether a frame between its last two ticks may have drawn its feet at `position`.
    pub fn may_be_drawn_at(&self, position: impl Into<[f32; 3]>) -> bool {
        let (position, end) = (Vec3::from(position.into()), self.performer.character.position());
        let way = self.last.map_or(Vec3::ZERO, |(start, _)| start - end);
        let nearest = end + way * clamp((position - end).dot(way) / way.length_squared(), 0.0, 1.0);
        nearest.distance(position) < SAME_PLACE + 1e-6 * position.length()
    }

    /// Does what must come before [`Throng::begin_tick`](crate::Throng::begin_tick). `buttons` are the game's, which
    /// after loading become those that were saved if the game has not set any.
    pub fn prepare(&mut self, buttons: &mut Buttons, profile: &Profile, world: &dyn World, tick: Tick) {
        if self.loaded.take().is_some() {
            match self.last {
                Some((_, saved)) if *buttons == Buttons::NONE => *buttons = saved,
                _ => self.performer.adopt_buttons(*buttons),
            }
        }
        if self.nudge != Vec3::ZERO {
            // The world has already moved. Until it has been carried too, a passenger may be inside its own train.
            self.performer.character.carry(profile, world, tick);
            self.performer.nudge(profile, core::mem::take(&mut self.nudge), world);
        }
    }

    /// Plays one tick.
    pub fn step(&mut self, brief: &Brief<'_>, given: Intent, world: &dyn World, tick: Tick) {
        if tick.seconds() > 0.0 {
            self.last = Some((self.performer.character.body().start(), given.buttons));
        }
        self.own_move.step(&mut self.performer, brief, given, world, tick);
    }

    /// Its whole state as checked bytes: the performer's, the rest's and the own move's, each after its length.
    pub fn encode(&self) -> Vec<u8> {
        let own = self.loaded.clone().unwrap_or_else(|| self.own_move.encode());
        let rest = encode_fields(&(self.coupling, (self.nudge, self.last)));
        let mut bytes = Vec::new();
        for part in [self.performer.encode(), rest, own] {
            bytes.extend((part.len() as u32).to_le_bytes());
            bytes.extend(part);
        }
        bytes
    }

    /// Reads what [`encode`](Self::encode) wrote. The game must [give it its own move](Self::set_move) again.
    ///
    /// # Errors
    /// If the bytes are damaged.
    pub fn decode(mut bytes: &[u8]) -> Result<Self, SnapshotError> {
        let mut part = || {
            let (length, rest) = bytes.split_first_chunk().ok_or(SnapshotError::Damaged)?;
            bytes = rest;
            bytes.split_off(..u32::from_le_bytes(*length) as usize).ok_or(SnapshotError::Damaged)
        };
        let mut performer = Performer::decode(part()?)?;
        // The engine gives its colliders new ids as it loads them.
        performer.character.forget_platform();
        let (coupling, (nudge, last)) = state::decode(part()?, Default::default())?;
        Ok(Self { performer, coupling, nudge, last, loaded: Some(part()?.into()), ..Self::default() })
    }
}
