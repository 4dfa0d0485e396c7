//! A place to start from.

use glam::Vec3;
use surefoot::Character;

use super::episode::{Arena, Episode};
use crate::error::{Error, refuse};
use crate::geometry::Geometry;
use crate::limits;

/// Where a body that is put at `place` comes to stand, if it does so soundly within `ticks`.
fn rest(arena: &Arena<'_>, place: Vec3, ticks: u32) -> Option<Vec3> {
    let mut hero = Character::at(place);
    hero.settle(&arena.profile, &arena.level);
    let outing = arena.replay(&Episode { start: hero.position(), presses: Vec::new(), ticks });
    let afloat = (ticks > 60).then_some(hero.position());
    outing.footprints.last().map(|(_, feet)| *feet).or(afloat).filter(|_| outing.fault.is_none())
}

pub(super) fn find(arena: &Arena<'_>, geometry: &Geometry, given: Option<Vec3>) -> Result<Vec3, Error> {
    if let Some(spawn) = given {
        let is_near = spawn.abs().cmple(Vec3::splat(limits::COORDINATE)).all();
        match rest(arena, spawn, 600).filter(|_| is_near) {
            Some(spawn) => return Ok(spawn),
            None => refuse!(
                "nobody can stand at the spawn {spawn}, which is over nothing or inside something: choose another"
            ),
        }
    }
    let floor = |[a, b, c]: [Vec3; 3]| ((b - a).cross(c - a).y.abs(), (a + b + c) / 3.0);
    let mut floors: Vec<_> = geometry.solid().map(floor).collect();
    // Of a slab's top and its underside, the top.
    floors.sort_by(|a, b| b.0.total_cmp(&a.0).then(b.1.y.total_cmp(&a.1.y)));
    let mut places = [Vec3::ZERO].into_iter().chain(floors.iter().take(1000).map(|floor| floor.1));
    match places.find_map(|place| rest(arena, place + Vec3::Y * 0.1, 45)) {
        Some(spawn) => Ok(spawn),
        None => refuse!("no floor has room to stand on: give a spawn, or check the scale"),
    }
}
