//! Keeping a character, its transform and its body in agreement.

use avian3d::prelude::*;
use bevy::ecs::lifecycle::HookContext;
use bevy::ecs::query::QueryData;
use bevy::ecs::world::DeferredWorld;
use bevy::prelude::*;
use bevy_transform_interpolation::TranslationEasingState;

use crate::step::Turn;
use crate::{Character, convert};

/// What the entity was last given, to tell the game's changes from the plugin's own.
#[derive(Component, Clone, Copy, Default)]
pub(crate) struct Placed {
    stepped: Option<Transform>,
    eased: Option<Transform>,
    /// The character's count of steps by then.
    steps: Option<u64>,
}

/// The radius and the height of a character's collider.
#[derive(Component, Default)]
pub(crate) struct CapsuleSize(f32, f32);

/// How many characters have been spawned.
#[derive(Resource, Default)]
pub(crate) struct Arrivals(u64);

fn differs(a: Vec3, b: Vec3) -> bool {
    !a.abs_diff_eq(b, 1e-4 + 1e-6 * a.abs().max_element())
}

/// Puts a new character at its transform at once, so that even a snapshot from before its first step has it there.
pub(crate) fn arrive(mut world: DeferredWorld, context: HookContext) {
    let arrival = world.get_resource_mut::<Arrivals>().map_or(0, |mut arrivals| {
        arrivals.0 += 1;
        arrivals.0
    });
    let transform = world.get::<Transform>(context.entity).copied().unwrap_or_default();
    let Some(mut character) = world.get_mut::<Character>(context.entity) else { return };
    if character.live.arrival == 0 {
        character.live.arrival = arrival;
    }
    if !character.live.is_placed {
        let mut fresh = Placed::default();
        take_up(&transform, &mut fresh, &mut character);
        world.get_mut::<Placed>(context.entity).into_iter().for_each(|mut placed| *placed = fresh);
    }
}

pub(crate) fn read(mut characters: Query<(&Transform, &mut Placed, &mut Character)>) {
    for (transform, mut placed, mut character) in &mut characters {
        take_up(transform, &mut placed, &mut character);
    }
}

/// Takes up a transform that the game has set.
fn take_up(transform: &Transform, placed: &mut Placed, character: &mut Mut<'_, Character>) {
    if !character.live.is_placed {
        character.live.is_placed = true;
        *placed = Placed::default();
    } else if placed.steps != Some(character.live.steps) {
        // The state has been restored: onto a bare entity, or beside a transform that was drawn between two ticks.
        let is_bare = placed.steps.is_none() && *transform == Transform::IDENTITY;
        if is_bare || character.live.hosted.may_be_drawn_at(transform.translation) {
            placed.eased = Some(*transform);
            placed.stepped.get_or_insert(*transform);
        }
    }
    placed.steps = Some(character.live.steps);
    let is_new = |part: fn(&Transform) -> Vec3, own: Vec3| {
        let known = [placed.stepped, placed.eased].into_iter().flatten().map(|known| part(&known));
        known.chain([own]).all(|known| differs(part(transform), known))
    };
    if is_new(|it| it.translation, character.position()) {
        character.teleport(transform.translation);
    }
    if is_new(|it| *it.forward(), character.facing()) {
        character.state_mut().set_facing(*transform.forward());
    }
}

pub(crate) fn note_easing(mut characters: Query<(&Transform, &mut Placed), With<TranslationEasingState>>) {
    for (transform, mut placed) in characters.iter_mut().filter(|it| it.1.stepped.is_some()) {
        placed.eased = Some(*transform);
    }
}

#[derive(QueryData)]
#[query_data(mutable)]
pub(crate) struct Posed {
    character: &'static Character,
    turn: &'static Turn,
    placed: &'static mut Placed,
    size: &'static mut CapsuleSize,
    transform: &'static mut Transform,
    easing: Option<&'static mut TranslationEasingState>,
    position: &'static mut Position,
    rotation: &'static mut Rotation,
    velocity: &'static mut LinearVelocity,
    collider: &'static mut Collider,
}

pub(crate) fn write(mut characters: Query<Posed>) {
    for mut it in &mut characters {
        let (body, at) = (it.character.state().body(), it.character.position());
        let turn = Quat::from_array(surefoot::math::Rotation::facing(body.facing(), body.up()).into());
        (it.transform.translation, it.transform.rotation) = (at, turn);
        (it.position.0, it.rotation.0, it.velocity.0) = (at, turn, it.character.velocity());
        *it.placed =
            Placed { stepped: Some(*it.transform), eased: None, steps: Some(it.character.live.steps) };
        // Easing from where the step began, a teleport is not drawn as a streak.
        if let Some(easing) = &mut it.easing {
            easing.start = it.turn.report(it.character).and_then(|report| report.feedback.start).map(convert);
        }
        let (radius, height) = (body.radius(), body.height());
        if (it.size.0, it.size.1) != (radius, height) {
            *it.size = CapsuleSize(radius, height);
            *it.collider = Collider::capsule_endpoints(radius, Vec3::Y * radius, Vec3::Y * (height - radius));
        }
    }
}
