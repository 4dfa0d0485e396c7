//! Pushes and events.

use avian3d::prelude::*;
use bevy::prelude::*;

use crate::dynamics::Exchanged;
use crate::step::Turn;
use crate::{Character, Colliders, Pushable, convert};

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

type Pushed = (&'static RigidBody, &'static ComputedMass, Forces);

/// A [`Pushable`] character pushes as part of its exchange instead.
pub(crate) fn pushes(
    characters: Query<(&Character, &Turn), Without<Pushable>>,
    mut physics: ParamSet<(Colliders, Query<Pushed>)>,
) {
    for (character, turn) in &characters {
        for touch in turn.report(character).iter().flat_map(|report| report.outcome.touches()) {
            let Some(body) = physics.p0().body_of(touch.surface.collider) else { continue };
            if let Ok((RigidBody::Dynamic, mass, mut forces)) = physics.p1().get_mut(body) {
                let point = convert(touch.point);
                let impulse = touch.impulse(character.mass, mass.value(), forces.velocity_at_point(point));
                forces.apply_linear_impulse_at_point(convert(impulse), point);
            }
        }
    }
}

pub(crate) fn events(
    mut characters: Query<(NameOrEntity, &Character, &Turn, Option<&mut Exchanged>)>,
    colliders: Colliders,
    mut messages: MessageWriter<CharacterEvent>,
    mut commands: Commands,
) {
    let entity = |collider| colliders.entity(collider);
    for (name, character, turn, exchanged) in &mut characters {
        let Some(tick) = turn.report(character).map(|report| report.tick) else { continue };
        let exchange = exchanged.map(|mut it| std::mem::take(&mut it.0)).unwrap_or_default();
        for kind in character.performer().happenings(entity).chain(Happening::of_exchange(&exchange, entity))
        {
            if let Happening::Mistakes(mistakes) = kind {
                warn!("the agent of {name} reports {mistakes:?}: see `surefoot::agent::Mistakes`");
            }
            let event = CharacterEvent { entity: name.entity, tick, kind };
            messages.write(event.clone());
            commands.trigger(event);
        }
    }
}
