//! Blows, and locking on.

use bevy::prelude::*;
use bevy_surefoot::prelude::*;

use crate::enemies::Enemy;

/// A blow lands within this many metres of the point a metre ahead of its attacker.
const REACH: f32 = 1.2;
/// In m/s.
const KNOCKBACK: f32 = 6.0;
const LOCK_RANGE: f32 = 15.0;

pub fn plugin(app: &mut App) {
    app.add_systems(Update, lock_on).add_observer(land_blows);
}

/// An attack's `hit` marker knocks back whoever of the other side is just ahead.
fn land_blows(
    event: On<CharacterEvent>,
    mut characters: Query<(&Character, &mut Controls, Has<Enemy>)>,
) -> Result {
    if !matches!(&event.kind, Happening::Marker(name) if name == "hit") {
        return Ok(());
    }
    let (attacker, _, side) = characters.get(event.entity)?;
    let ahead = attacker.facing();
    let tip = attacker.position() + ahead;
    for (victim, mut controls, victims_side) in &mut characters {
        if victims_side != side && victim.position().distance(tip) < REACH && !victim.is_invulnerable() {
            controls.strike(ahead * KNOCKBACK, None);
        }
    }
    Ok(())
}

fn lock_on(
    keys: Res<ButtonInput<KeyCode>>,
    camera: Single<(&mut FollowCamera, &mut CameraTuning)>,
    hero: Single<&Character, With<Player>>,
    enemies: Query<(Entity, &Character), With<Enemy>>,
) {
    let (mut camera, mut tuning) = camera.into_inner();
    let distances =
        enemies.iter().map(|(entity, enemy)| (entity, enemy.position().distance(hero.position())));
    let mut in_range = distances.filter(|(_, distance)| *distance < LOCK_RANGE);
    let is_pressed = keys.just_pressed(KeyCode::Tab);
    camera.lock = match camera.lock {
        None if is_pressed => in_range.min_by(|a, b| a.1.total_cmp(&b.1)).map(|nearest| nearest.0),
        Some(locked) if !is_pressed && in_range.any(|enemy| enemy.0 == locked) => Some(locked),
        _ => None,
    };
    tuning.set_if_neq(if camera.lock.is_some() { CameraTuning::lock_on() } else { CameraTuning::follow() });
}
