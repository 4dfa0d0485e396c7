//! A game's own move, for an engine whose components and scripts cannot be generic over it.

use alloc::boxed::Box;
use alloc::vec::Vec;
use core::any::Any;
use core::fmt;
use core::panic::{RefUnwindSafe, UnwindSafe};

use surefoot::math::Vec3;
use surefoot::moves::{Move, Reason};
use surefoot::state;
use surefoot::world::World;
use surefoot::{Intent, Tick};

use super::{Performer, encode_fields};
use crate::brief::Brief;

/// A [`Move`] of any type with its tuning, or by default none. It is kept beside a plain [`Performer`], and joins that
/// for the length of each step. A clone of the two is a snapshot.
#[derive(Default)]
pub struct BoxedMove(Option<Box<dyn AnyMove>>);

impl BoxedMove {
    /// Holds `own`, which may be a set of [`Moves`](surefoot::moves::Moves).
    pub fn new<M>(own: M, tuning: M::Tuning) -> Self
    where
        M: Move<Tuning: Clone + Send + Sync> + Send + Sync + 'static,
    {
        Self(Some(Box::new(Held { own, tuning, is_active: false })))
    }

    /// The move and its tuning, if it is of this type.
    pub fn get<M: Move + 'static>(&self) -> Option<(&M, &M::Tuning)> {
        let any: &dyn Any = self.0.as_deref()?;
        any.downcast_ref().map(|held: &Held<M>| (&held.own, &held.tuning))
    }

    /// The same, to change.
    pub fn get_mut<M: Move + 'static>(&mut self) -> Option<(&mut M, &mut M::Tuning)> {
        let any: &mut dyn Any = self.0.as_deref_mut()?;
        any.downcast_mut().map(|held: &mut Held<M>| (&mut held.own, &mut held.tuning))
    }

    /// [`Performer::step`], with this move in the character. The performer then has the report.
    pub fn step(
        &mut self,
        performer: &mut Performer,
        brief: &Brief<'_>,
        given: Intent,
        world: &dyn World,
        tick: Tick,
    ) {
        match &mut self.0 {
            Some(held) => held.step(performer, brief, given, world, tick),
            None => _ = performer.step(brief, given, world, tick),
        }
    }

    pub(crate) fn encode(&self) -> Vec<u8> {
        self.0.as_ref().map(|held| held.encode()).unwrap_or_default()
    }

    /// Takes up the state of a saved move, if that was of the same type.
    pub(crate) fn restore(&mut self, bytes: &[u8]) {
        if let Some(held) = &mut self.0 {
            held.restore(bytes);
        }
    }

    /// Follows a world that has been moved by `offset`. Call it beside [`Performer::shift_origin`].
    pub fn shift_origin(&mut self, offset: impl Into<[f32; 3]>) {
        let offset = Vec3::from(offset.into());
        if let Some(held) = self.0.as_mut().filter(|_| offset.is_finite()) {
            held.shift_origin(offset);
        }
    }
}

// A `dyn` would take these from the released components that hold one. A move is plain data, so a panic breaks nothing in it.
impl UnwindSafe for BoxedMove {}
impl RefUnwindSafe for BoxedMove {}

impl Clone for BoxedMove {
    fn clone(&self) -> Self {
        Self(self.0.as_ref().map(|held| held.boxed_clone()))
    }
}

impl fmt::Debug for BoxedMove {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_tuple("BoxedMove").field(&self.0.as_ref().map(|held| held.name())).finish()
    }
}

struct Held<M: Move> {
    own: M,
    tuning: M::Tuning,
    /// Whether it had entered, and not left, by the end of the last step.
    is_active: bool,
}

/// What is asked of a [`Held`] without knowing its type.
trait AnyMove: Any + Send + Sync {
    fn step(
        &mut self,
        performer: &mut Performer,
        brief: &Brief<'_>,
        given: Intent,
        world: &dyn World,
        tick: Tick,
    );
    fn shift_origin(&mut self, offset: Vec3);
    fn name(&self) -> &'static str;
    fn encode(&self) -> Vec<u8>;
    fn restore(&mut self, bytes: &[u8]);
    fn boxed_clone(&self) -> Box<dyn AnyMove>;
}

impl<M> AnyMove for Held<M>
where
    M: Move<Tuning: Clone + Send + Sync> + Send + Sync + 'static,
{
    fn step(
        &mut self,
        performer: &mut Performer,
        brief: &Brief<'_>,
        given: Intent,
        world: &dyn World,
        tick: Tick,
    ) {
        match (self.is_active, performer.character.is_in_own_move()) {
            // The character was teleported while the move was not in it, and so could not tell it.
            (true, false) => self.own.leave(Reason::Teleported),
            // It is in the move that this one has replaced. A step with no move ends that.
            (false, true) => {
                performer.step(brief, given, world, tick);
                return;
            }
            _ => {}
        }
        let mut joined = core::mem::take(performer).with_move(self.own);
        joined.step_with(&self.tuning, brief, given, world, tick);
        self.is_active = joined.character.is_in_own_move();

        let Performer { character, memory, routes, output, plan } = joined;
        let (character, own) = character.without_move();
        self.own = own;
        *performer = Performer { character, memory, routes, output, plan };
    }

    fn shift_origin(&mut self, offset: Vec3) {
        self.own.shift_origin(offset);
    }

    fn name(&self) -> &'static str {
        self.own.name()
    }

    fn encode(&self) -> Vec<u8> {
        encode_fields(&(self.own, self.is_active))
    }

    fn restore(&mut self, bytes: &[u8]) {
        if let Ok(saved) = state::decode(bytes, (self.own, self.is_active)) {
            (self.own, self.is_active) = saved;
        }
    }

    fn boxed_clone(&self) -> Box<dyn AnyMove> {
        Box::new(Self { own: self.own, tuning: self.tuning.clone(), is_active: self.is_active })
    }
}
