//! Bodies that the world carries and pushes into each other.
//!
//! [Fences](crate::steering::Neighbours::fences) keep each body's own motion off the others. But a wall that pushes one
//! body must push the whole row in front of it in the same tick, and a lift must raise whoever stands on a rider's head.
//! So the first part of every character's step is taken together, before the crowd is made for the rest:
//!
//! ```
//! use surefoot::group::{self, Jostle};
//! use surefoot::steering::{Crowd, Slot};
//! use surefoot::{Character, Tick, Tuning, math::Vec3, world::Floor};
//!
//! let (profile, world, tick) = (Tuning::ADVENTURE.build()?, Floor::default(), Tick::hz(60));
//! let mut characters = [Character::at(Vec3::ZERO), Character::at(Vec3::X)];
//! let mut cast = (&mut characters[..], &profile);
//! if group::carry(&mut cast, &world, tick) {
//!     let members = [0, 1].map(|index| group::member(&mut cast, index));
//!     let (mut slots, mut cells) = ([Slot::default(); 2], [0; 17]);
//!     let crowd = Crowd::new(&members, Vec3::Y, 5.0, &mut slots, &mut cells)?;
//!     group::push_apart(&mut cast, &crowd, &mut [Jostle::default(); 2], &world);
//! }
//! // Now make a crowd of where they stand, with each member's `is_rider` from `Body::is_on_another`, and step each
//! // within its fences.
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```
//!
//! `Throng::begin_tick` in surefoot-adapter does all this with storage of its own.

mod heap;
mod jam;
mod pair;

use glam::Vec3;

use crate::input::Tick;
use crate::motor::Body;
use crate::motor::push::Strength;
use crate::moves::{Character, Move, Profile};
use crate::spine::Spine;
use crate::steering::{Crowd, Member};
use crate::world::World;

/// A push travels at least one body along a row in each round, and a row that meets a wall needs a way back too.
const MOST_ROUNDS: u32 = 256;
/// How many bodies can stand on top of each other and still be carried as one.
const TALLEST_STACK: u32 = 4;
/// How often a jam is broken up and parted afresh. Each time, it is taken to reach one body further.
const MOST_JAMS: u32 = 4;
/// A body resists going in a direction whose cosine with an earlier push is under this.
const AGAINST_PUSH: f32 = -0.3;
/// A rider stands on a body if the direction from that one has an upward part of over this.
const UNDERFOOT: f32 = 0.5;

/// Characters that can meet. The order of the indices settles ties, so keep it the same on every peer.
pub trait Group {
    /// The game's own move, or `()`.
    type Move: Move;

    /// How many there are.
    fn count(&self) -> usize;

    /// One of them, with its profile.
    fn character(&mut self, index: usize) -> (&mut Character<Self::Move>, &Profile);
}

/// Characters that share a profile.
impl<M: Move> Group for (&mut [Character<M>], &Profile) {
    type Move = M;

    fn count(&self) -> usize {
        self.0.len()
    }

    fn character(&mut self, index: usize) -> (&mut Character<M>, &Profile) {
        (&mut self.0[index], self.1)
    }
}

/// Storage for one character during [`push_apart`].
#[derive(Clone, Copy, Debug, Default)]
pub struct Jostle {
    /// The unit direction in which it has been pushed, and so cannot go back.
    backing: Vec3,
    /// Of whatever is behind that push.
    strength: Strength,
    /// Whether it has moved since its neighbours were last tried against it.
    has_moved: bool,
    /// Whether it has overlapped another in this tick.
    has_met: bool,
    /// Whether it is in an overlap that could not be parted, or next to one.
    is_jammed: bool,
}

impl Jostle {
    /// How hard it resists going along `direction`.
    fn resistance(&self, direction: Vec3) -> Strength {
        if self.backing.dot(direction) < AGAINST_PUSH { self.strength } else { Strength::FREE }
    }
}

/// [Carries](Character::carry) every character. Returns whether any may now be in another's way.
pub fn carry(group: &mut impl Group, world: &dyn World, tick: Tick) -> bool {
    let mut any = false;
    for index in 0..group.count() {
        let (character, profile) = group.character(index);
        any |= character.carry(profile, world, tick);
    }
    any
}

/// The character at `index` as it began the tick, for the crowd that [`push_apart`] needs.
pub fn member(group: &mut impl Group, index: usize) -> Member {
    let body = body(group, index);
    let mut member = Member::new(index as u32, body.start(), Vec3::ZERO, body.radius());
    member.height = body.height();
    member.up = body.up();
    member.layers = body.collision_layers();
    member.reach = body.position().distance(body.start());
    member
}

/// Moves characters that have been [carried](carry) out of each other. Whoever has less behind it gives way, so a row is
/// pushed as a row. Where that meets the level, the mover that pushes it passes through, and the step reports a crush.
///
/// `crowd` holds each one's [`member`], in order. Characters past the end of `scratch` are left as they are.
pub fn push_apart(group: &mut impl Group, crowd: &Crowd<'_>, scratch: &mut [Jostle], world: &dyn World) {
    let count = group.count().min(scratch.len());
    let scratch = &mut scratch[..count];
    for (index, jostle) in scratch.iter_mut().enumerate() {
        *jostle = Jostle { has_moved: body(group, index).has_begun(), ..Jostle::default() };
    }
    heap::leave_as_they_are(group, crowd, count);
    carry_riders(group, crowd, count, world);
    part_all(group, crowd, scratch, world);
    for attempt in 0..MOST_JAMS {
        if !jam::find(group, crowd, scratch) {
            break;
        }
        // Starting afresh from where they have got to is often enough, and crushes nobody.
        jam::break_up(group, scratch, attempt > 0, world);
        part_all(group, crowd, scratch, world);
    }
}

/// Parts pair after pair, until nothing changes.
fn part_all(group: &mut impl Group, crowd: &Crowd<'_>, scratch: &mut [Jostle], world: &dyn World) {
    let count = scratch.len();
    for _ in 0..MOST_ROUNDS {
        let mut any_moved = false;
        for index in 0..count {
            if !core::mem::take(&mut scratch[index].has_moved) {
                continue;
            }
            for other in crowd.neighbours(index).indices().filter(|other| *other < count) {
                any_moved |= pair::separate(group, scratch, [index, other], world);
            }
        }
        if !any_moved {
            break;
        }
    }
}

fn body<G: Group>(group: &mut G, index: usize) -> Body {
    *group.character(index).0.body()
}

fn spine_at(body: &Body, feet: Vec3) -> Spine {
    Spine::of(feet, body.up(), body.radius(), body.height())
}

fn spine_at_start(body: &Body) -> Spine {
    spine_at(body, body.start())
}

/// Gives each body that stands on another the motion of that one's frame.
fn carry_riders(group: &mut impl Group, crowd: &Crowd<'_>, count: usize, world: &dyn World) {
    for _ in 0..TALLEST_STACK {
        let mut is_stack = false;
        for index in 0..count {
            if !group.character(index).0.body().is_on_another() {
                continue;
            }
            let rider = body(group, index);
            let mut nearest: Option<(f32, Body)> = None;
            for other in crowd.neighbours(index).indices().filter(|other| *other < count) {
                let other = body(group, other);
                let apart = spine_at_start(&rider).apart_from(&spine_at_start(&other));
                let gap = apart.length() - other.radius();
                let is_under = apart.dot(rider.up()) > UNDERFOOT * apart.length();
                if is_under && nearest.is_none_or(|known| gap < known.0) {
                    nearest = Some((gap, other));
                }
            }
            if let Some((_, under)) = nearest {
                is_stack |= under.is_on_another();
                let (character, profile) = group.character(index);
                character.body_mut().ride_on(&under, profile.shape(), world);
            }
        }
        if !is_stack {
            break;
        }
    }
}
