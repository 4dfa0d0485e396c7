//! One tick of every character.

use bevy::ecs::entity::EntityHashMap;
use bevy::ecs::query::QueryData;
use bevy::prelude::*;
use surefoot::{Profile, Tick};
use surefoot_adapter::{Brief, Errand, Performer, Repertoire, Roster, Throng};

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

/// Every character, oldest first.
struct Everyone<'w, 's>(Vec<SteppedItem<'w, 's>>);

impl<'w, 's> Everyone<'w, 's> {
    fn of(characters: impl Iterator<Item = SteppedItem<'w, 's>>) -> Self {
        let mut all: Vec<_> = characters.collect();
        // Newcomers go last.
        all.sort_unstable_by_key(|it| (it.character.seniority.unwrap_or(u64::MAX), it.entity.index_u32()));
        let mut next = 0;
        for (index, it) in all.iter_mut().enumerate() {
            next = *it.character.seniority.get_or_insert(next) + 1;
            it.placed.index = index;
        }
        Self(all)
    }
}

impl Roster for Everyone<'_, '_> {
    type Move = ();

    fn count(&self) -> usize {
        self.0.len()
    }

    fn performer(&mut self, index: usize) -> (&mut Performer, &Profile) {
        let it = &mut self.0[index];
        (&mut it.character.performer, it.tuning.profile())
    }
}

pub(crate) fn step(
    mut characters: Query<Stepped>,
    (colliders, errands, planners): (Colliders, Errands, Planners),
    (time, speed): (Res<Time>, Res<Time<Virtual>>),
    (mut throng, mut feet): (Local<Throng>, Local<EntityHashMap<Vec3>>),
) {
    let tick = Tick::split(time.delta_secs(), (time.delta_secs() / speed.relative_speed()).min(1.0));
    let world = colliders.world();
    let mut everyone = Everyone::of(characters.iter_mut());
    for it in &mut everyone.0 {
        let Character { layers, performer, nudge, .. } = &mut *it.character;
        performer.character.set_layers(*layers);
        if *nudge != surefoot::math::Vec3::ZERO {
            // The world has already moved. Until it has been carried too, a passenger may be inside its own train.
            performer.character.carry(it.tuning.profile(), &world, tick);
            performer.nudge(it.tuning.profile(), std::mem::take(nudge), &world);
        }
    }
    // Bevy's usual up. A character that has another keeps it.
    let crowd = throng.begin_tick(&mut everyone, &world, Vec3::Y, tick);
    feet.clear();
    feet.extend(everyone.0.into_iter().map(|it| (it.entity, it.character.position())));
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
            brief.face = it.controls.face.map(crate::convert);
            let Character { performer, own_move, .. } = &mut *it.character;
            own_move.step(performer, &brief, it.controls.take_intent(), &world, tick);
        });
    });
}
