//! A scenario's level and platforms as one world, as they stand in one tick.

use std::fmt;

use surefoot::world::{ColliderId, Movement};
use surefoot_level::{Index, Level, Mover, Placement};

use crate::scenario::{Scenario, Shape};

/// With fewer platforms than this, looking through them all costs less than keeping an index.
const MANY: usize = 32;

/// A box's collider, or a mesh's id, is its platform's place in the file.
#[derive(Clone)]
pub(crate) struct Stage<'a> {
    scenario: &'a Scenario,
    boxes: Vec<Mover>,
    meshes: Vec<Placement<'a>>,
    index: Option<Index<Vec<u8>>>,
}

impl<'a> Stage<'a> {
    /// At tick 0.
    pub(crate) fn new(scenario: &'a Scenario) -> Self {
        let count = scenario.platforms.len();
        let index = (count >= MANY).then(|| Index::with_capacity(count));
        let mut stage = Self { scenario, boxes: Vec::new(), meshes: Vec::new(), index };
        for (platform, id) in scenario.platforms.iter().zip(0u32..) {
            match &platform.shape {
                Shape::Box { size, tags } => {
                    stage.boxes.push(Mover::cuboid(ColliderId(id.into()), *size).tagged(*tags));
                }
                Shape::Mesh(mesh) if platform.motion.is_still() => {
                    stage.meshes.push(Placement::fixed(id, mesh.baked.level(), platform.motion.pose(0.0)));
                }
                Shape::Mesh(mesh) => {
                    stage.meshes.push(Placement::moving(id, mesh.baked.level(), Movement::default()));
                }
            }
        }
        stage.move_to(0);
        stage
    }

    /// Puts the platforms where they are at the end of `tick`.
    pub(crate) fn move_to(&mut self, tick: u32) {
        let platforms = &self.scenario.platforms;
        let rate = self.scenario.file.rate();
        let start = (f64::from(tick) - 1.0) / rate;
        let end = f64::from(tick) / rate;
        for mover in &mut self.boxes {
            mover.movement = platforms[mover.surface.collider.0 as usize].motion.movement(start, end);
        }
        for placement in &mut self.meshes {
            let motion = &platforms[placement.id() as usize].motion;
            if !motion.is_still() {
                placement.set_movement(motion.movement(start, end));
            }
        }
    }

    /// It fits the index to the platforms, so call it once in a tick.
    pub(crate) fn world(&mut self) -> Level<'_> {
        let world = self.scenario.level.level().with_movers(&self.boxes).with_placements(&self.meshes);
        // An index changes only the speed, so the world is as good without one.
        self.index.as_mut().and_then(|index| world.indexed(index).ok()).unwrap_or(world)
    }
}

impl fmt::Debug for Stage<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Stage")
            .field("boxes", &self.boxes)
            .field("meshes", &self.meshes)
            .finish_non_exhaustive()
    }
}
