//! Keeping a character, its transform and its body in agreement.

use avian3d::prelude::*;
use bevy::ecs::query::QueryData;
use bevy::prelude::*;
use bevy_transform_interpolation::TranslationEasingState;

use crate::{Character, convert};

/// What the entity was last given, to tell the game's changes from the plugin's own.
#[derive(Component, Default)]
pub(crate) struct Placed {
    stepped: Option<Transform>,
    eased: Option<Transform>,
    size: (f32, f32),
    /// Its place in this tick's crowd.
    pub(crate) index: usize,
}

fn differs(a: Vec3, b: Vec3) -> bool {
    !a.abs_diff_eq(b, 1e-4 + 1e-6 * a.abs().max_element())
}

/// Takes up a transform that the game has set. One that rollback has restored agrees with the character.
pub(crate) fn read(mut characters: Query<(&Transform, &Placed, &mut Character)>) {
    for (transform, placed, mut character) in &mut characters {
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
    placed: &'static mut Placed,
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
        (it.placed.stepped, it.placed.eased) = (Some(*it.transform), None);
        // Easing from where the step began, a teleport is not drawn as a streak.
        if let Some((easing, report)) = it.easing.as_mut().zip(it.character.performer.report()) {
            easing.start = report.feedback.start.map(convert);
        }
        let (radius, height) = (body.radius(), body.height());
        if std::mem::replace(&mut it.placed.size, (radius, height)) != (radius, height) {
            *it.collider = Collider::capsule_endpoints(radius, Vec3::Y * radius, Vec3::Y * (height - radius));
        }
    }
}
