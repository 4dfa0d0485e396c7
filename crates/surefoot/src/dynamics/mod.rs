//! Momentum between a character and a physics engine's dynamic bodies.
//!
//! By itself a character has no mass: what runs into it either stops dead or moves it aside, however light it is. A
//! [`Coupling`] gives it one. A boulder then shoves it, a ball hardly does, and its weight tilts a see-saw.
//!
//! After the characters have stepped, call [`Coupling::exchange`] for each, and give its impulses to the engine before
//! going on to the next. The engine's solver must not also collide the character's own body, since it takes that for
//! immovable.
//!
//! ```
//! use surefoot::dynamics::{Coupling, RigidBodies, RigidBody};
//! use surefoot::world::{ColliderId, Floor, Region};
//! use surefoot::{Character, Intent, Tick, Tuning};
//!
//! /// An engine in which the floor is a raft of ten tonnes.
//! struct Raft;
//!
//! impl RigidBodies for Raft {
//!     fn near(&self, _: &Region, _: &mut dyn FnMut(ColliderId)) {}
//!
//!     fn body(&self, _: ColliderId) -> Option<RigidBody> {
//!         Some(RigidBody::new(10_000.0, [0.0; 3], [[0.0; 3]; 3]))
//!     }
//! }
//!
//! let (profile, world, tick) = (Tuning::ADVENTURE.build()?, Floor::default(), Tick::hz(50));
//! let (mut hero, mut coupling) = (Character::at([0.0; 3]), Coupling::new(80.0, 10.0));
//! let report = hero.step(&profile, &Intent::IDLE, &world, tick);
//! let exchange = coupling.exchange(&mut hero, &profile, &report, &world, &Raft, tick);
//! // A weight of 800 N, for a fiftieth of a second.
//! assert!((exchange.impulses()[0].impulse.y + 16.0).abs() < 0.2);
//! # Ok::<(), surefoot::settings::SettingError>(())
//! ```

mod approach;
mod load;
mod rigid_body;
mod solver;

use glam::Vec3;
pub use rigid_body::{RigidBodies, RigidBody};
use solver::Solver;

use crate::impl_state;
use crate::input::Tick;
use crate::motor::Touch;
use crate::moves::{Character, Move, Profile, Report};
use crate::world::{ColliderId, ColliderSet, World};

/// The most bodies that can run into a character in one tick, which is as many as it remembers. The nearest are
/// kept.
const MOST_APPROACHES: usize = 3;
/// One for each of those, for each of a step's four touches, and for the ground.
const MOST_IMPULSES: usize = MOST_APPROACHES + 4 + 1;

/// A character's mass, and what it remembers of the bodies that it touches. Roll it back with the character.
#[derive(Clone, Copy, Debug, PartialEq)]
#[doc(alias("pushable", "mass", "weight"))]
pub struct Coupling {
    /// The character's kilograms. Unless this is above zero, nothing is exchanged.
    pub mass: f32,
    /// The physics engine's gravity, in m/s², so that a character balances a crate of its own mass. A jump's gravity is
    /// usually far stronger.
    pub gravity: f32,
    /// The m/s at which its mass moves upward, while it stands on a dynamic body.
    rising: Option<f32>,
    /// What pushed it in the last tick. A push that goes on is reported once.
    pushers: ColliderSet,
}

impl_state!(Coupling { mass, gravity, rising, pushers });

impl Default for Coupling {
    /// 80 kg, on Earth.
    fn default() -> Self {
        Self::new(80.0, 9.81)
    }
}

impl Coupling {
    /// For a character of `mass` kilograms, in an engine whose gravity is `gravity` m/s².
    pub const fn new(mass: f32, gravity: f32) -> Self {
        Self { mass, gravity, rising: None, pushers: ColliderSet::EMPTY }
    }

    /// Shares momentum between a character that has just stepped and the bodies that it stands on, ran into, or will be
    /// hit by in the engine's next step. Nothing bounces. The character's share acts in its next step, and the bodies'
    /// shares are returned. They take the place of [`Touch::impulse`].
    pub fn exchange<M: Move>(
        &mut self,
        character: &mut Character<M>,
        profile: &Profile,
        report: &Report,
        world: &dyn World,
        bodies: &dyn RigidBodies,
        tick: Tick,
    ) -> Exchange {
        let is_sound = self.mass > 0.0 && self.gravity.is_finite();
        if !is_sound || tick.seconds() == 0.0 {
            return Exchange::default();
        }
        let mut solver =
            Solver::new(character.body(), profile.shape(), self.mass, world, bodies, tick.seconds());
        self.rising = solver.bear_weight(self.rising, self.gravity, report.outcome.landing);
        for touch in report.outcome.touches() {
            solver.push(touch);
        }
        self.pushers = solver.take_blows(self.pushers);
        let (exchange, gained) = solver.finish();
        if gained != Vec3::ZERO {
            character.add_impulse(gained);
        }
        exchange
    }
}

/// An impulse for the engine to apply.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Impulse {
    /// A collider of the body that takes it.
    pub collider: ColliderId,
    /// The impulse, in kg·m/s.
    pub impulse: Vec3,
    /// Where it acts, in the world.
    pub point: Vec3,
}

/// What passed between a character and dynamic bodies in one tick.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Exchange {
    impulses: heapless::Vec<Impulse, MOST_IMPULSES>,
    touches: heapless::Vec<Touch, MOST_APPROACHES>,
    blow: Option<Vec3>,
}

impl Exchange {
    /// What to apply to the engine's bodies.
    pub fn impulses(&self) -> &[Impulse] {
        &self.impulses
    }

    /// The bodies that have just run into the character, however light. One that goes on pushing is listed once.
    pub fn touches(&self) -> &[Touch] {
        &self.touches
    }

    /// The velocity that the hardest of those gives the character, if it is over 1 m/s. It takes no control away.
    pub const fn blow(&self) -> Option<Vec3> {
        self.blow
    }
}
