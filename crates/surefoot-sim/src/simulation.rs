//! Playing a scenario, a tick at a time.

use rayon::prelude::*;
use surefoot::moves::Move;
use surefoot::state::Hasher;
use surefoot::world::World;
use surefoot::{Character, Intent, Profile, Report};
use surefoot_adapter::{Performer, Roster, Throng};

use crate::actor::Actor;
use crate::aims::Aimers;
use crate::geometry::Geometry;
use crate::scenario::{Role, Scenario};
use crate::stage::Stage;
use crate::tape::Recorder;

/// More characters than this cannot be told apart in a picture.
pub(crate) const FEW: usize = 12;
/// From this many characters on, stepping them on several threads is faster.
const PARALLEL: usize = 128;

type Stepper<'a, M> = dyn FnMut(u32, &mut Character<M>, &Profile, &Intent, &dyn World) -> Report + 'a;

/// A [`Scenario`] in progress. `M` is the game's own [`Move`], from [`with_move`](Self::with_move).
#[derive(Debug)]
pub struct Simulation<'a, M: Move = ()> {
    scenario: &'a Scenario,
    actors: Vec<Actor<'a, M>>,
    move_tuning: &'a M::Tuning,
    throng: Throng,
    aimers: Aimers,
    stage: Stage<'a>,
    tick: u32,
    hasher: Hasher,
}

// A derive would ask that the move's tuning be `Clone`, though it is only borrowed.
impl<M: Move> Clone for Simulation<'_, M> {
    fn clone(&self) -> Self {
        Self {
            actors: self.actors.clone(),
            throng: self.throng.clone(),
            aimers: self.aimers.clone(),
            stage: self.stage.clone(),
            ..*self
        }
    }
}

struct Actors<'a, 'b, M>(&'a mut [Actor<'b, M>]);

impl<M: Move> Roster for Actors<'_, '_, M> {
    type Move = M;

    fn count(&self) -> usize {
        self.0.len()
    }

    fn performer(&mut self, index: usize) -> (&mut Performer<M>, &Profile) {
        self.0[index].with_profile()
    }
}

impl<'a> Simulation<'a> {
    /// Everything at its spawn.
    pub fn new(scenario: &'a Scenario) -> Self {
        Self::of_roles(scenario, &scenario.roles)
    }

    /// The same with only the character at `index`, if there is one. Many trials can then share one loading
    /// of a level and its navmesh.
    pub fn alone(scenario: &'a Scenario, index: usize) -> Option<Self> {
        Some(Self::of_roles(scenario, scenario.roles.get(index..=index)?))
    }

    fn of_roles(scenario: &'a Scenario, roles: &'a [Role]) -> Self {
        let count = roles.len();
        let mut stage = Stage::new(scenario);
        let world = stage.world();
        let actors = roles.iter().map(|role| Actor::new(role, &world, count <= FEW)).collect();
        Self {
            scenario,
            actors,
            move_tuning: &(),
            throng: Throng::with_capacity(count),
            aimers: Aimers::among(roles),
            stage,
            tick: 0,
            hasher: Hasher::new(),
        }
    }

    /// The same with a move of the game's own for every character. A scenario's `hold` reaches it through the
    /// spare buttons, and a [`Trace`](crate::Trace) and a [`Plot`](crate::Plot) show it by name.
    pub fn with_move<M: Move>(self, own: M, tuning: &'a M::Tuning) -> Simulation<'a, M> {
        let Self { scenario, actors, move_tuning: (), throng, aimers, stage, tick, hasher } = self;
        let actors = actors.into_iter().map(|actor| actor.with_move(own)).collect();
        Simulation { scenario, actors, move_tuning: tuning, throng, aimers, stage, tick, hasher }
    }
}

impl<'a, M: Move<Tuning: Sync> + Send> Simulation<'a, M> {
    /// Plays one tick. Returns `false`, and does nothing, once the scenario is over.
    pub fn step(&mut self) -> bool {
        self.advance(None)
    }

    /// As [`step`](Self::step), on one thread and onto a tape.
    pub fn step_recorded(&mut self, recorder: &mut Recorder<impl std::io::Write>) -> bool {
        let tick = self.scenario.tick();
        let own = self.move_tuning;
        let played = self.advance(Some(&mut |id, character, profile, intent, world| {
            recorder.step_with(id, character, own, profile, intent, world, tick)
        }));
        if played {
            recorder.end_tick();
        }
        played
    }

    fn advance(&mut self, mut recorded: Option<&mut Stepper<'_, M>>) -> bool {
        let scenario = self.scenario;
        let before = self.tick;
        if before == scenario.ticks() {
            return false;
        }
        self.tick += 1;
        self.stage.move_to(self.tick);
        if !scenario.file.wind.is_empty() {
            self.actors.iter_mut().for_each(|actor| actor.blow_on(&scenario.file.wind));
        }
        let world = self.stage.world();
        let crowd = self.throng.begin_tick(
            &mut Actors(&mut self.actors),
            &world,
            scenario.file.up(),
            scenario.tick(),
        );
        self.aimers.aim(&mut self.actors, &scenario.roles, scenario.file.up());
        let near = |index: usize| crowd.as_ref().map(|crowd| crowd.neighbours(index));
        let tick = scenario.tick();
        let own = self.move_tuning;
        let step = |(index, actor): (usize, &mut Actor<'a, M>)| {
            actor.step(before, (&world, near(index).as_ref()), tick, |character, profile, intent| {
                character.step_with(own, profile, intent, &world, tick)
            });
        };
        if let Some(record) = &mut recorded {
            for (index, actor) in self.actors.iter_mut().enumerate() {
                actor.step(before, (&world, near(index).as_ref()), tick, |character, profile, intent| {
                    record(index as u32, character, profile, intent, &world)
                });
            }
        } else if self.actors.len() < PARALLEL {
            self.actors.iter_mut().enumerate().for_each(step);
        } else {
            self.actors.par_iter_mut().enumerate().with_min_len(PARALLEL / 4).for_each(step);
        }
        self.actors.iter().for_each(|actor| self.hasher.add(&actor.hash));
        true
    }
}

impl<'a, M: Move> Simulation<'a, M> {
    /// The scenario being played.
    pub const fn scenario(&self) -> &'a Scenario {
        self.scenario
    }

    /// The characters, in the file's order.
    pub fn actors(&self) -> &[Actor<'a, M>] {
        &self.actors
    }

    /// The triangles of the platform at `index` where it now is, if there is one.
    pub fn platform(&self, index: usize) -> Option<Geometry> {
        let platform = self.scenario.platforms.get(index)?;
        let mut geometry = Geometry::default();
        platform.add_to(&mut geometry, platform.motion.pose(self.time()));
        Some(geometry)
    }

    /// The ticks played.
    pub const fn tick(&self) -> u32 {
        self.tick
    }

    /// The seconds played.
    pub fn time(&self) -> f64 {
        f64::from(self.tick) / self.scenario.file.rate()
    }

    /// A hash of every character after every step so far, the same on every platform.
    pub const fn hash(&self) -> u64 {
        self.hasher.finish()
    }
}
