//! Playing a scenario, a tick at a time.

use glam::Vec3;
use surefoot::math::{Pose, Rotation};
use surefoot::state::Hasher;
use surefoot::world::{ColliderId, Movement};
use surefoot::{Character, Report};
use surefoot_level::Mover;

use crate::scenario::Scenario;
use crate::scenario::file::Platform;

/// One character in a [`Simulation`].
#[derive(Clone, Debug)]
pub struct Actor {
    character: Character,
    /// The spawn until the first step, even if the body has settled a little way from it.
    position: Vec3,
    report: Option<Report>,
}

impl Actor {
    /// Its state.
    pub const fn character(&self) -> &Character {
        &self.character
    }

    /// Its feet, in metres. Before the first step this is the spawn.
    pub const fn position(&self) -> Vec3 {
        self.position
    }

    /// What its last step did.
    pub const fn report(&self) -> Option<&Report> {
        self.report.as_ref()
    }

    /// The names of what happened to it in the last tick.
    pub fn events(&self) -> impl Iterator<Item = &'static str> + '_ {
        self.report.iter().flat_map(Report::events).map(|event| event.kind.name())
    }
}

/// A [`Scenario`] in progress.
#[derive(Clone, Debug)]
pub struct Simulation<'a> {
    scenario: &'a Scenario,
    actors: Vec<Actor>,
    movers: Vec<Mover>,
    tick: u32,
    hasher: Hasher,
}

impl Platform {
    /// From the time itself, so that no error builds up.
    pub(crate) fn movement(&self, up: Vec3, time: f64) -> Movement {
        let position = (self.position.0.as_dvec3() + self.velocity.0.as_dvec3() * time).as_vec3();
        let turn = Rotation::about(up, (f64::from(self.spin_degrees) * time % 720.0).to_radians() as f32);
        Movement::at(Pose::at(position).turned(turn))
            .moving(self.velocity.0)
            .spinning(up * self.spin_degrees.to_radians())
    }
}

impl<'a> Simulation<'a> {
    /// Everything at its spawn.
    pub fn new(scenario: &'a Scenario) -> Self {
        let platforms = scenario.file.platform.iter().zip(0..);
        let movers = platforms.map(|(platform, id)| Mover::cuboid(ColliderId(id), platform.size.0)).collect();
        let mut simulation = Self { scenario, actors: Vec::new(), movers, tick: 0, hasher: Hasher::new() };
        simulation.move_platforms();
        for role in &scenario.roles {
            let mut character = role.start;
            character.settle(&role.profile, &scenario.level.level().with_movers(&simulation.movers));
            simulation.actors.push(Actor { character, position: role.start.position(), report: None });
        }
        simulation
    }

    fn move_platforms(&mut self) {
        let (up, time) = (self.scenario.file.up(), self.time());
        for (mover, platform) in self.movers.iter_mut().zip(&self.scenario.file.platform) {
            mover.movement = platform.movement(up, time);
        }
    }

    /// Plays one tick. Returns `false`, and does nothing, once the scenario is over.
    pub fn step(&mut self) -> bool {
        let (scenario, before) = (self.scenario, self.tick);
        if before == scenario.ticks() {
            return false;
        }
        self.tick += 1;
        self.move_platforms();
        let world = scenario.level.level().with_movers(&self.movers);
        for (actor, role) in self.actors.iter_mut().zip(&scenario.roles) {
            actor.report =
                Some(actor.character.step(&role.profile, &role.scripted(before), &world, scenario.tick()));
            actor.position = actor.character.position();
            self.hasher.add(&actor.character);
        }
        true
    }

    /// The scenario being played.
    pub const fn scenario(&self) -> &'a Scenario {
        self.scenario
    }

    /// The characters, in the file's order.
    pub fn actors(&self) -> &[Actor] {
        &self.actors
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
