//! One tick of every character.

use std::sync::Arc;

use avian3d::prelude::*;
use bevy::ecs::entity::EntityHashMap;
use bevy::ecs::query::QueryData;
use bevy::ecs::system::SystemParam;
use bevy::prelude::*;
use surefoot::{Profile, Report};
use surefoot_adapter::{Brief, Errand, Performer, Repertoire, Rings, Roster, Throng};

use crate::agent::Errands;
use crate::clock::Clock;
use crate::loading::awaits_files;
use crate::navigation::Planners;
use crate::tuning::{AgentTuning, InUse, Tuning};
use crate::{Agent, Character, Colliders, Controls, LevelState, Pushable, convert};

/// A character's baked clips.
#[derive(Component, Clone)]
pub(crate) struct Clips(pub(crate) Arc<Repertoire>);

/// It has clips, or will once they have loaded.
#[derive(Component, Default)]
pub(crate) struct WantsClips;

/// A character's turn to step, not a rotation: its index in this tick's crowd, if it takes part in the tick.
#[derive(Component, Default)]
pub(crate) struct Turn(Option<usize>);

impl Turn {
    /// The report of this tick's step, if it took one.
    pub(crate) fn report<'a>(&self, character: &'a Character) -> Option<&'a Report> {
        self.0.and(character.performer().report())
    }
}

#[derive(QueryData)]
#[query_data(mutable)]
pub(crate) struct Stepped {
    name: NameOrEntity,
    character: &'static mut Character,
    controls: &'static mut Controls,
    turn: &'static mut Turn,
    tuning: &'static InUse<Tuning>,
    agent: Option<(&'static Agent, &'static InUse<AgentTuning>)>,
    clips: Option<&'static Clips>,
    wants_clips: Has<WantsClips>,
    layers: Option<&'static CollisionLayers>,
    is_sensor: Has<Sensor>,
    is_pushable: Has<Pushable>,
    has_no_collider: Has<ColliderDisabled>,
    is_disabled: Has<RigidBodyDisabled>,
}

impl SteppedItem<'_, '_> {
    fn must_wait(&self, is_level_loading: bool) -> bool {
        let is_new = !self.character.live.hosted.has_stepped();
        let is_waiting =
            awaits_files(&self.character, self.wants_clips && self.clips.is_none(), is_level_loading);
        self.is_disabled || (is_new && is_level_loading) || is_waiting
    }

    fn take_up_layers(&mut self) {
        let layers = self.layers.copied().unwrap_or_default();
        // A pushable character is a sensor only to keep Avian's solver off it.
        let is_ghost = self.has_no_collider || (self.is_sensor && !self.is_pushable) || layers.filters.0 == 0;
        // One that collides with nothing still stands on the level.
        let filters = if layers.filters.0 == 0 { u32::MAX } else { layers.filters.0 };
        let filters = filters & self.character.layers;
        let state = self.character.state_mut();
        state.set_layers(filters);
        state.set_memberships(if is_ghost { 0 } else { layers.memberships.0 });
    }
}

/// Storage that is kept from tick to tick, so that a steady one allocates nothing.
#[derive(Default)]
pub(crate) struct Scratch {
    throng: Throng,
    /// Those who step, oldest first: by seniority, and then by arrival.
    order: Vec<(u64, u64, Entity)>,
    /// As of the last tick, since a transform may be interpolated or rolled back.
    feet: EntityHashMap<Vec3>,
    rings: Rings,
}

struct Everyone<'a, 'w, 's>(&'a mut Query<'w, 's, Stepped>, &'a [(u64, u64, Entity)]);

impl Roster for Everyone<'_, '_, '_> {
    type Move = ();

    fn count(&self) -> usize {
        self.1.len()
    }

    fn performer(&mut self, index: usize) -> (&mut Performer, &Profile) {
        let it = self.0.get_mut(self.1[index].2).expect("the order was made from this query");
        (&mut it.character.into_inner().live.hosted.performer, it.tuning.profile())
    }
}

#[derive(SystemParam)]
pub(crate) struct Surroundings<'w, 's> {
    colliders: Colliders<'w, 's>,
    errands: Errands<'w, 's>,
    planners: Planners<'w, 's>,
    levels: Query<'w, 's, &'static LevelState>,
}

/// Finds who steps in this tick, and in what order.
fn choose_order(
    characters: &mut Query<Stepped>,
    scratch: &mut Scratch,
    is_paused: bool,
    is_level_loading: bool,
) {
    scratch.order.clear();
    scratch.feet.clear();
    let mut next_seniority = 0;
    for mut it in characters.iter_mut() {
        it.turn.0 = None;
        let must_wait = is_paused || it.must_wait(is_level_loading);
        if it.is_disabled {
            // Its platform goes on without it.
            it.character.state_mut().forget_platform();
        }
        let live = &mut it.character.live;
        next_seniority = next_seniority.max(live.seniority.map_or(0, |known| known.saturating_add(1)));
        if !must_wait {
            scratch.order.push((live.seniority.unwrap_or(u64::MAX), live.arrival, it.name.entity));
        } else if live.hosted.has_stepped() && !live.hosted.is_just_loaded() {
            live.hosted.performer.adopt_buttons(it.controls.buttons);
        }
        scratch.feet.insert(it.name.entity, it.character.position());
    }
    scratch.order.sort_unstable();
    for (index, (.., entity)) in scratch.order.iter().enumerate() {
        let Ok(mut it) = characters.get_mut(*entity) else { continue };
        it.turn.0 = Some(index);
        it.character.live.seniority.get_or_insert(next_seniority.saturating_add(index as u64));
    }
}

pub(crate) fn step(
    mut characters: Query<Stepped>,
    Surroundings { colliders, errands, planners, levels }: Surroundings,
    clock: Clock,
    mut scratch: Local<Scratch>,
) {
    let (tick, world) = (clock.tick(), colliders.world());
    let is_level_loading = levels.iter().any(|level| *level == LevelState::Loading);
    choose_order(&mut characters, &mut scratch, tick.seconds() == 0.0, is_level_loading);
    let Scratch { throng, order, feet, rings } = &mut *scratch;

    for (index, (.., entity)) in order.iter().enumerate() {
        let Ok(mut it) = characters.get_mut(*entity) else { continue };
        it.take_up_layers();
        let hosted = &mut it.character.live.hosted;
        hosted.prepare(&mut it.controls.buttons, it.tuning.profile(), &world, tick);
        let is_loading_clips = it.wants_clips && it.clips.is_none();
        if !is_loading_clips && let Some(action) = hosted.refuse_unknown_action(it.clips.map(|it| &*it.0)) {
            warn!("{} has no action called `{action}`", it.name);
        }
        if let Some((Agent::Surround(target, radius), _)) = it.agent {
            rings.join(index, it.character.position(), target.to_bits(), *radius);
        }
    }
    // Bevy's usual up. A character that has another keeps it.
    let crowd = throng.begin_tick(&mut Everyone(&mut characters, order), &world, Vec3::Y, tick);
    for (.., entity) in order.iter() {
        feet.extend(characters.get(*entity).map(|it| (*entity, it.character.position())));
    }
    let place_of = |entity: Entity| feet.get(&entity).copied().or_else(|| errands.place_of(entity));
    rings.share_out(Vec3::Y, |target| place_of(Entity::from_bits(target)).map(convert));

    characters.par_iter_mut().for_each(|mut it| {
        let (Some(index), entity) = (it.turn.0, it.name.entity) else { return };
        let near = crowd.as_ref().map(|crowd| crowd.neighbours(index));
        let mut brief = Brief::new(it.tuning.profile());
        brief.repertoire = it.clips.map(|it| &*it.0);
        brief.neighbours = near.as_ref();
        let on_ring = rings.place_of(index);
        brief.face = it.controls.face.map(convert).or(on_ring.and_then(|place| place.face));

        let planner = it.agent.map(|_| planners.of(entity, it.character.position(), &world));
        if let Some(((agent, tuning), planner)) = it.agent.zip(planner.as_ref()) {
            let errand = errands.of(*agent, place_of, on_ring).filter(|_| planner.is_ready());
            brief.errand = Some((tuning.profile(), errand.unwrap_or(Errand::Rest)));
            brief.planner = planner.get();
        }
        let live = &mut it.character.live;
        live.hosted.step(&brief, it.controls.take_intent(), &world, tick);
        live.steps += 1;
        let ground = live.hosted.performer.character.body().ground();
        live.ground = ground.and_then(|ground| colliders.entity(ground.surface.collider));
    });
}

/// Keeps whatever is pressed during a pause from firing when it ends.
pub(crate) fn forget_paused_presses(
    mut characters: Query<(&mut Character, &Controls)>,
    clock: Clock,
    mut was_paused: Local<bool>,
) {
    if std::mem::replace(&mut *was_paused, clock.is_paused()) {
        for (mut character, controls) in &mut characters {
            if !character.live.hosted.is_just_loaded() {
                character.state_mut().adopt_buttons(controls.buttons);
            }
        }
    }
}
