//! A scenario's level and platforms as one world, as they stand in one tick.

use surefoot::world::ColliderId;
use surefoot_level::{Level, Mover};

use crate::scenario::{Scenario, Shape};

#[derive(Clone, Debug)]
pub(crate) struct Stage<'a> {
    scenario: &'a Scenario,
    movers: Vec<Mover>,
}

impl<'a> Stage<'a> {
    /// At tick 0.
    pub(crate) fn new(scenario: &'a Scenario) -> Self {
        let mut movers = Vec::new();
        for (platform, id) in scenario.platforms.iter().zip(0..) {
            if let Shape::Box { size, tags } = platform.shape {
                movers.push(Mover::cuboid(ColliderId(id), size).tagged(tags));
            }
        }
        let mut stage = Self { scenario, movers };
        stage.move_to(0);
        stage
    }

    pub(crate) fn move_to(&mut self, tick: u32) {
        let rate = self.scenario.file.rate();
        let start = (f64::from(tick) - 1.0) / rate;
        let end = f64::from(tick) / rate;
        for (mover, platform) in self.movers.iter_mut().zip(&self.scenario.platforms) {
            mover.movement = platform.motion.movement(start, end);
        }
    }

    pub(crate) fn world(&self) -> Level<'_> {
        self.scenario.level.level().with_movers(&self.movers)
    }
}
