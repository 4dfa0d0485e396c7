//! Pushes and events.

use avian3d::prelude::*;
use bevy::prelude::*;

use crate::colliders::entity;
use crate::dynamics::Exchanged;
use crate::{Character, Pushable, convert};

/// The kinds of [`CharacterEvent`].
pub type Happening = surefoot_adapter::Happening<Vec3, Entity>;

/// Something that happened to a character. It is both a message and an event for the character's observers.
#[derive(Message, EntityEvent, Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct CharacterEvent {
    /// The character.
    pub entity: Entity,
    /// The character's step in which it happened. A rollback repeats the number with the event.
    pub tick: u32,
    /// What it was.
    pub kind: Happening,
}

/// A [`Pushable`] character pushes as part of its exchange instead.
pub(crate) fn pushes(
    characters: Query<&Character, Without<Pushable>>,
    colliders: Query<&ColliderOf>,
    mut bodies: Query<(&RigidBody, &ComputedMass, Forces)>,
) {
    for character in &characters {
        for touch in character.performer.report().iter().flat_map(|report| report.outcome.touches()) {
            let owner = entity(touch.surface.collider).and_then(|collider| colliders.get(collider).ok());
            if let Some(Ok((RigidBody::Dynamic, mass, mut forces))) = owner.map(|of| bodies.get_mut(of.body))
            {
                let point = convert(touch.point);
                let impulse = touch.impulse(character.mass, mass.value(), forces.velocity_at_point(point));
                forces.apply_linear_impulse_at_point(convert(impulse), point);
            }
        }
    }
}

pub(crate) fn events(
    mut characters: Query<(NameOrEntity, &Character, Option<&mut Exchanged>)>,
    mut messages: MessageWriter<CharacterEvent>,
    mut commands: Commands,
) {
    for (name, character, exchanged) in &mut characters {
        let tick = character.performer.report().map_or(0, |report| report.tick);
        let exchange = exchanged.map(|mut it| std::mem::take(&mut it.0)).unwrap_or_default();
        for kind in character.performer.happenings(entity).chain(Happening::of_exchange(&exchange, entity)) {
            if let Happening::Mistakes(mistakes) = kind {
                warn!("the agent of {name} reports {mistakes:?}: see `surefoot::agent::Mistakes`");
            }
            let event = CharacterEvent { entity: name.entity, tick, kind };
            messages.write(event.clone());
            commands.trigger(event);
        }
    }
}
