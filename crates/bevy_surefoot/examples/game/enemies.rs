//! Enemies that patrol, give chase, surround the hero and take turns to attack.

use bevy::prelude::*;
use bevy_surefoot::prelude::*;

use crate::Start;

/// The corners of each one's beat, in metres from the hero's start.
const BEATS: [[[f32; 2]; 2]; 3] =
    [[[-5.0, -9.0], [2.0, -10.0]], [[5.0, -10.0], [10.0, -16.0]], [[-1.0, -14.0], [-9.0, -12.0]]];
/// The metres at which they see the hero, lose it, close in round it, and stand.
const SIGHT: f32 = 8.0;
const LOST: f32 = 14.0;
const NEAR: f32 = 5.0;
const RING: f32 = 2.0;
/// The seconds between two attacks.
const TURN: f32 = 2.5;

#[derive(Component)]
pub struct Enemy {
    beat: Entity,
    last_attack: f32,
}

pub fn plugin(app: &mut App) {
    app.add_systems(Update, spawn).add_systems(FixedUpdate, (think, attack));
}

/// The level's navmesh says where they can stand.
fn spawn(mut commands: Commands, navmesh: Single<&Navmesh, Added<Navmesh>>, start: Res<Start>) {
    for corners in BEATS {
        let corners = corners.map(|[x, z]| navmesh.nearest(start.0 + Vec3::new(x, 0.0, z)));
        let [Some(first), Some(second)] = corners else { continue };
        let stops = children![Transform::from_translation(first), Transform::from_translation(second)];
        let beat = commands.spawn((Waypoints::default(), stops)).id();
        let place = Transform::from_translation(first + Vec3::Y * 0.1);
        commands.spawn((
            Enemy { beat, last_attack: 0.0 },
            Agent::Patrol(beat),
            Model::new("enemy.glb"),
            place,
        ));
    }
}

fn think(
    hero: Single<(Entity, &Character), With<Player>>,
    mut enemies: Query<(&Enemy, &Character, &mut Agent, &mut AgentTuning)>,
) {
    for (enemy, body, mut agent, mut tuning) in &mut enemies {
        let distance = body.position().distance(hero.1.position());
        let range = if matches!(*agent, Agent::Patrol(_)) { SIGHT } else { LOST };
        let (wanted, speed) = match distance {
            _ if distance > range => (Agent::Patrol(enemy.beat), 1.3),
            _ if distance > NEAR => (Agent::Chase(hero.0), 4.0),
            _ => (Agent::Surround(hero.0, RING), 3.0),
        };
        if agent.set_if_neq(wanted) || tuning.is_added() {
            tuning.travel.speed = speed;
        }
    }
}

/// Of those in reach, the one who has waited longest goes next.
fn attack(
    hero: Single<&Character, Without<Enemy>>,
    mut enemies: Query<(&mut Enemy, &mut Character)>,
    time: Res<Time>,
) {
    let now = time.elapsed_secs();
    if enemies.iter().any(|(enemy, _)| now < enemy.last_attack + TURN) {
        return;
    }
    let in_reach =
        enemies.iter_mut().filter(|(_, body)| body.position().distance(hero.position()) < RING + 0.3);
    if let Some((mut enemy, mut body)) = in_reach.min_by(|a, b| a.0.last_attack.total_cmp(&b.0.last_attack)) {
        enemy.last_attack = now;
        body.perform("attack", Some(hero.position()));
    }
}
