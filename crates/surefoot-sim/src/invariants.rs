//! What must hold after every step, for a game's own tests.
//!
//! ```
//! use surefoot::{Character, Intent, Tick, Tuning, world::Floor};
//! use surefoot_sim::invariants::check_step;
//!
//! let (profile, mut hero) = (Tuning::ADVENTURE.build()?, Character::at([0.0; 3]));
//! let from = hero.position();
//! hero.step(&profile, &Intent::toward([1.0, 0.0, 0.0]), &Floor::default(), Tick::hz(60));
//! check_step(from, &hero, &profile, &Floor::default())?;
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```

use std::fmt;

use glam::Vec3;
use surefoot::moves::Move;
use surefoot::world::{Capsule, Filter, Overlap, Ray, Tags, World};
use surefoot::{Character, Profile};

/// Something that no step may do.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub enum Violation {
    /// The position or the velocity is not finite.
    NotFinite,
    /// The middle of the body passed through a surface.
    Tunnelled,
    /// The body is this many metres inside a surface, which is more than its skin.
    Penetrated(f32),
}

impl fmt::Display for Violation {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::NotFinite => f.write_str("the state is not finite"),
            Self::Tunnelled => f.write_str("the body passed through a surface"),
            Self::Penetrated(depth) => write!(f, "the body is {depth} m inside a surface"),
        }
    }
}

impl std::error::Error for Violation {}

/// Checks one step, from the feet at `from` to `character`, in a world that did not move.
///
/// # Errors
/// With the first violation.
pub fn check_step<M: Move>(
    from: Vec3,
    character: &Character<M>,
    profile: &Profile,
    world: &dyn World,
) -> Result<(), Violation> {
    let body = character.body();
    let to = character.position();
    if !(to.is_finite() && character.velocity().is_finite()) {
        return Err(Violation::NotFinite);
    }
    let filter = Filter::SOLID.skipping(Tags::ONE_WAY).on_layers(body.layers());
    // A long step may rightly bend round a corner, so only one that no other way explains is a fault.
    let way = to - from;
    let lift = body.up() * body.radius();
    let is_blocked = |start: Vec3, way: Vec3| {
        way.try_normalize().is_some_and(|direction| {
            world.ray(&Ray::new(start, direction, way.length()).filtered(filter)).is_some()
        })
    };
    let rise = body.up() * way.dot(body.up());
    let bent = |first: Vec3| is_blocked(from + lift, first) || is_blocked(from + lift + first, way - first);
    if is_blocked(from + lift, way) && bent(rise) && bent(way - rise) {
        return Err(Violation::Tunnelled);
    }
    let capsule = Capsule::standing(to, body.up(), body.radius(), body.height());
    let skin = profile.tuning().body.skin.max(0.01);
    let mut depth = 0.0f32;
    world.contacts(&Overlap::new(capsule, -skin).filtered(filter), &mut |contact| {
        depth = depth.max(-contact.gap)
    });
    if depth > skin { Err(Violation::Penetrated(depth)) } else { Ok(()) }
}
