//! A place to start from.

use crate::episode::RATE;
use glam::Vec3;
use surefoot::{Character, Intent, Mode, Tick};

use super::ground::Ground;
use super::outing::Arena;
use crate::episode::Episode;
use crate::error::{Error, refuse};
use crate::files::Z_UP_CURE;
use crate::geometry::Geometry;
use crate::limits;

/// So many open points are tried for room.
const MOST_TRIES: usize = 2000;

/// Where a body that is put at `place` comes to stand, if it does so soundly within `ticks`.
fn rest(arena: &Arena<'_>, place: Vec3, ticks: u32) -> Option<Vec3> {
    let mut hero = Character::at(place);
    hero.settle(&arena.profile, &arena.level);
    let outing = arena.replay(&Episode { start: hero.position(), presses: Vec::new(), ticks });
    let start = hero.position();
    let mut ends_afloat = || {
        for _ in 0..ticks {
            hero.step(&arena.profile, &Intent::IDLE, &arena.level, Tick::hz(RATE));
        }
        hero.mode() == Mode::Swim
    };
    let afloat = (ticks > RATE && ends_afloat()).then_some(start);
    outing.footprints.last().map(|(_, feet)| *feet).or(afloat).filter(|_| outing.fault.is_none())
}

/// Where a body comes to stand that is put at the spawn that was given.
pub(super) fn check(arena: &Arena<'_>, spawn: Vec3) -> Result<Vec3, Error> {
    match rest(arena, spawn, 600).filter(|_| limits::is_in_range(spawn)) {
        Some(spawn) => Ok(spawn),
        None => {
            refuse!(
                "nobody can stand at the spawn {spawn}, which is over nothing or inside something: choose another"
            )
        }
    }
}

/// The origin if that is in the level's main place, and otherwise the most open point of that.
pub(super) fn find(arena: &Arena<'_>, geometry: &Geometry, ground: &Ground) -> Result<Vec3, Error> {
    let stand = |place: Vec3| rest(arena, place + Vec3::Y * 0.1, 45);
    let origin = stand(Vec3::ZERO).filter(|feet| ground.is_in_main_place(*feet));
    match origin.or_else(|| ground.open_points().take(MOST_TRIES).find_map(stand)) {
        Some(spawn) => Ok(spawn),
        None if geometry.solid().next().is_none() => {
            refuse!("nothing in it is solid: `surefoot inspect` lists its tags")
        }
        None if geometry.looks_z_up() => refuse!("no floor has room to stand on: {Z_UP_CURE}"),
        None => refuse!("no floor has room to stand on: check the scale, or give a spawn"),
    }
}
