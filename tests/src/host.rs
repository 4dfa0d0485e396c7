//! What holds a stage's solids: the built-in level, or an engine.

use glam::Vec3;
use surefoot::world::{Material, Movement, Tags, World};
use surefoot_level::{BakedLevel, LevelBuilder, Mover};
use surefoot_sim::{Geometry, conformance};

use crate::stage::StageOn;

/// One collider of a stage.
#[derive(Clone, Debug)]
pub struct Solid {
    /// Its surface.
    pub triangles: Vec<[Vec3; 3]>,
    /// Whether they close a convex solid.
    pub convex: bool,
    /// What it allows.
    pub tags: Tags,
    /// Its layers, one to a bit.
    pub layers: u32,
    /// How it feels.
    pub material: Material,
}

impl Solid {
    /// Triangles on every layer.
    pub fn new(triangles: impl IntoIterator<Item = [Vec3; 3]>, tags: Tags) -> Self {
        Self {
            triangles: triangles.into_iter().collect(),
            convex: false,
            tags,
            layers: u32::MAX,
            material: Material::PLAIN,
        }
    }

    /// Its centre and its size, if it is a box along the axes.
    pub fn as_box(&self) -> Option<(Vec3, Vec3)> {
        let corners = || self.triangles.iter().flatten().copied();
        let (min, max) = (corners().reduce(Vec3::min)?, corners().reduce(Vec3::max)?);
        let is_box = self.triangles.len() == 12 && corners().all(|at| (at.cmpeq(min) | at.cmpeq(max)).all());
        is_box.then(|| ((min + max) * 0.5, max - min))
    }
}

impl<H> StageOn<H> {
    /// Makes the last solid of this material.
    pub fn of(mut self, material: Material) -> Self {
        self.solids.last_mut().unwrap().material = material;
        self
    }
}

/// The solids, ready to bake.
pub(crate) fn builder(solids: &[Solid]) -> LevelBuilder {
    let mut builder = LevelBuilder::new();
    for solid in solids {
        builder
            .add_mesh(solid.triangles.iter().copied(), solid.tags)
            .on_layers(solid.layers)
            .with_material(solid.material);
    }
    builder
}

/// Something that answers a scene's queries.
pub trait Host: 'static {
    /// Holds `solids`, and a moving box of each size in `platforms`.
    fn new(solids: &[Solid], platforms: &[Vec3]) -> Self
    where
        Self: Sized;

    /// Plays a tick of `seconds` that ends with the platforms at `movements`.
    fn move_platforms(&mut self, movements: &[Movement], seconds: f32);

    /// Calls `run` with the world.
    fn visit(&mut self, run: &mut dyn FnMut(&dyn World));

    /// Holds the conformance suite's blocks, at the end of their tick.
    fn of_blocks() -> Self
    where
        Self: Sized,
    {
        let (movers, still): (Vec<_>, Vec<_>) =
            conformance::blocks().into_iter().partition(|block| block.is_mover);
        let solid = |block: &conformance::Block| {
            let (center, mut level) = (block.movement.pose.position, Geometry::default());
            level.add_box("block", center - block.size * 0.5, center + block.size * 0.5);
            Solid { material: block.material, ..Solid::new(level.parts.remove(0).triangles, block.tags) }
        };
        let solids: Vec<_> = still.iter().map(solid).collect();
        let (sizes, movements): (Vec<_>, Vec<_>) =
            movers.iter().map(|block| (block.size, block.movement)).unzip();
        let mut host = Self::new(&solids, &sizes);
        host.move_platforms(&movements, conformance::TICK_SECONDS);
        host
    }
}

/// `surefoot-level`.
pub struct BuiltIn(BakedLevel, Vec<Mover>);

impl Host for BuiltIn {
    fn new(solids: &[Solid], platforms: &[Vec3]) -> Self {
        let movers =
            platforms.iter().zip(0..).map(|(size, id)| Mover::cuboid(surefoot::world::ColliderId(id), *size));
        Self(builder(solids).build().unwrap(), movers.collect())
    }

    fn move_platforms(&mut self, movements: &[Movement], _: f32) {
        self.1.iter_mut().zip(movements).for_each(|(mover, movement)| mover.movement = *movement);
    }

    fn visit(&mut self, run: &mut dyn FnMut(&dyn World)) {
        run(&self.0.level().with_movers(&self.1));
    }
}
