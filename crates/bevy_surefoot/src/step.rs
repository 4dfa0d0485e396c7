//! One tick of every character.

use bevy::ecs::entity::EntityHashMap;
use bevy::ecs::query::QueryData;
use bevy::prelude::*;
use surefoot::Tick;
use surefoot_adapter::{Brief, Errand, Repertoire, Throng};

use crate::agent::Errands;
use crate::navigation::Planners;
use crate::placement::Placed;
use crate::tuning::{AgentTuning, InUse, Tuning};
use crate::{Agent, Character, Colliders, Controls};

/// A character's baked clips.
#[derive(Component)]
pub(crate) struct Clips(pub(crate) Repertoire);

#[derive(QueryData)]
#[query_data(mutable)]
pub(crate) struct Stepped {
    entity: Entity,
    character: &'static mut Character,
    controls: &'static mut Controls,
    placed: &'static mut Placed,
    tuning: &'static InUse<Tuning>,
    agent: Option<(&'static Agent, &'static InUse<AgentTuning>)>,
    clips: Option<&'static Clips>,
}

pub(crate) fn step(
    mut characters: Query<Stepped>,
    (colliders, errands, planners): (Colliders, Errands, Planners),
    (time, speed): (Res<Time>, Res<Time<Virtual>>),
    (mut throng, mut feet): (Local<Throng>, Local<EntityHashMap<Vec3>>),
) {
    let tick = Tick::split(time.delta_secs(), (time.delta_secs() / speed.relative_speed()).min(1.0));
    let world = colliders.world();
    for mut it in characters.iter_mut().filter(|it| it.character.nudge != default()) {
        let Character { layers, performer, nudge, .. } = &mut *it.character;
        performer.character.set_layers(*layers);
        performer.nudge(it.tuning.profile(), std::mem::take(nudge), &world);
    }
    feet.clear();
    let members = characters.iter_mut().enumerate().map(|(index, mut it)| {
        it.placed.index = index;
        feet.insert(it.entity, it.character.position());
        it.character.performer.member(it.entity.index_u32(), it.tuning.profile())
    });
    // Bevy's usual up. A character that has another keeps it.
    let crowd = throng.gather(members, Vec3::Y);
    characters.par_iter_mut().for_each(|mut it| {
        planners.with(it.entity, |planner, is_ready| {
            let (near, mut points) =
                (crowd.as_ref().map(|crowd| crowd.neighbours(it.placed.index)), Vec::new());
            let mut brief = Brief::new(it.tuning.profile());
            if let Some((agent, tuning)) = it.agent {
                let errand = errands.of(*agent, |quarry| feet.get(&quarry).copied(), &mut points);
                brief.errand = Some((tuning.profile(), errand.filter(|_| is_ready).unwrap_or(Errand::Rest)));
            }
            (brief.repertoire, brief.planner, brief.neighbours) =
                (it.clips.map(|it| &it.0), planner, near.as_ref());
            let Character { layers, performer, own_move, .. } = &mut *it.character;
            performer.character.set_layers(*layers);
            own_move.step(performer, &brief, it.controls.take_intent(), &world, tick);
        });
    });
}
