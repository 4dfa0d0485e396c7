//! Setting up a scene.

use std::marker::PhantomData;

use glam::Vec3;
use surefoot::math::{Pose, Rotation};
use surefoot::world::{Movement, Tags};
use surefoot::{Character, Tuning};
use surefoot_level::LevelBuilder;

use crate::host::{self, BuiltIn, Host, Solid};
use crate::scene::{Scene, Script};

/// The level unit vector this many degrees from +X toward +Z.
pub fn heading(degrees: f32) -> Vec3 {
    Vec3::new(degrees.to_radians().cos(), 0.0, degrees.to_radians().sin())
}

/// Two triangles.
pub fn quad(corners: [impl Into<Vec3>; 4]) -> [[Vec3; 3]; 2] {
    let [a, b, c, d] = corners.map(Into::into);
    [[a, b, c], [a, c, d]]
}

/// A level, a tuning and a rate. By default: radius 0.4 m, height 1.8 m, step 0.35 m, slope limit 45°, 5 m/s,
/// gravity 20, jump 1.2 m, 60 Hz.
pub struct StageOn<H> {
    host: PhantomData<H>,
    pub(crate) solids: Vec<Solid>,
    pub(crate) movers: Vec<(Vec3, Script)>,
    pub(crate) tuning: Tuning,
    pub(crate) rate: u32,
    pub(crate) noise: Option<(f32, f32)>,
}

/// A stage in the built-in level.
pub type Stage = StageOn<BuiltIn>;

impl<H> Clone for StageOn<H> {
    fn clone(&self) -> Self {
        Self { solids: self.solids.clone(), movers: self.movers.clone(), ..*self }
    }
}

impl<H: Host> StageOn<H> {
    /// Nothing to stand on.
    pub fn empty() -> Self {
        let mut tuning = Tuning::ADVENTURE;
        (tuning.air.gravity, tuning.jump.height) = (20.0, 1.2);
        Self { host: PhantomData, solids: Vec::new(), movers: Vec::new(), tuning, rate: 60, noise: None }
    }

    /// A wide floor at y = 0.
    pub fn floor() -> Self {
        Self::empty().solid([-400.0, -1.0, -400.0], [400.0, 0.0, 400.0])
    }

    /// Adds triangles.
    pub fn mesh(mut self, triangles: impl IntoIterator<Item = [Vec3; 3]>, tags: Tags) -> Self {
        self.solids.push(Solid::new(triangles, tags));
        self
    }

    /// Gives the last solid this material.
    pub fn with_material(mut self, material: surefoot::world::Material) -> Self {
        self.solids.last_mut().unwrap().material = material;
        self
    }

    /// Puts the last solid on these layers alone.
    pub fn on_layers(mut self, layers: u32) -> Self {
        self.solids.last_mut().unwrap().layers = layers;
        self
    }

    /// Adds a box between two corners.
    pub fn solid(self, min: [f32; 3], max: [f32; 3]) -> Self {
        self.tagged(min, max, Tags::NONE)
    }

    /// Adds a tagged box between two corners.
    pub fn tagged(self, [x0, y0, z0]: [f32; 3], [x1, y1, z1]: [f32; 3], tags: Tags) -> Self {
        self.prism(&[(x0, y0), (x1, y0), (x1, y1), (x0, y1)], (z0, z1), tags)
    }

    /// Adds a convex outline in x and y, drawn out along z.
    pub fn prism(self, outline: &[(f32, f32)], (z0, z1): (f32, f32), tags: Tags) -> Self {
        let at = |index: usize, z: f32| {
            Vec3::new(outline[index % outline.len()].0, outline[index % outline.len()].1, z)
        };
        let sides =
            (0..outline.len()).flat_map(|i| quad([at(i, z0), at(i + 1, z0), at(i + 1, z1), at(i, z1)]));
        let ends = (2..outline.len())
            .flat_map(|i| [[at(0, z0), at(i, z0), at(i - 1, z0)], [at(0, z1), at(i - 1, z1), at(i, z1)]]);
        let mut stage = self.mesh(sides.chain(ends), tags);
        stage.solids.last_mut().unwrap().convex = true;
        stage
    }

    /// Adds a tall wall that fills the space past `x`.
    pub fn wall_at_x(self, x: f32) -> Self {
        self.solid([x, 0.0, -100.0], [x + 1.0, 10.0, 100.0])
    }

    /// Adds an upright sheet through points in x and z.
    pub fn fence(self, points: &[Vec3], height: f32, tags: Tags) -> Self {
        let top = Vec3::Y * height;
        self.mesh(
            points.windows(2).flat_map(|pair| quad([pair[0], pair[1], pair[1] + top, pair[0] + top])),
            tags,
        )
    }

    /// Adds a plane through the origin that rises along +X.
    pub fn slope(self, degrees: f32) -> Self {
        let along = Vec3::new(degrees.to_radians().cos(), degrees.to_radians().sin(), 0.0) * 150.0;
        let side = Vec3::Z * 150.0;
        self.mesh(quad([-along - side, along - side, along + side, side - along]), Tags::NONE)
    }

    /// Adds `count` steps that rise along +X from x = 1, and a landing.
    pub fn stairs(self, count: u32, rise: f32, tread: f32) -> Self {
        (0..count).fold(self, |stage, step| {
            stage.solid(
                [1.0 + tread * step as f32, rise * step as f32, -20.0],
                [100.0, rise * (step + 1) as f32, 20.0],
            )
        })
    }

    /// Adds a box whose pose is a function of time.
    pub fn platform(mut self, size: [f32; 3], script: impl Fn(f32) -> Movement + 'static) -> Self {
        self.movers.push((size.into(), std::rc::Rc::new(script)));
        self
    }

    /// Adds a box that moves and spins about +Y steadily.
    pub fn conveyor(self, size: [f32; 3], center: [f32; 3], velocity: Vec3, spin: f32) -> Self {
        self.platform(size, move |time| {
            let pose =
                Pose::at(Vec3::from(center) + velocity * time).turned(Rotation::about(Vec3::Y, spin * time));
            Movement::at(pose).moving(velocity).spinning(Vec3::Y * spin)
        })
    }

    /// Moves every triangle so far.
    pub fn transformed(mut self, change: impl Fn(Vec3) -> Vec3) -> Self {
        self.solids
            .iter_mut()
            .flat_map(|solid| &mut solid.triangles)
            .for_each(|corners| *corners = corners.map(&change));
        self
    }

    /// Starts from another tuning.
    pub fn preset(self, tuning: Tuning) -> Self {
        Self { tuning, ..self }
    }

    /// Changes the tuning.
    pub fn tune(mut self, change: impl FnOnce(&mut Tuning)) -> Self {
        change(&mut self.tuning);
        self
    }

    /// Sets the ticks a second.
    pub fn hz(self, rate: u32) -> Self {
        Self { rate, ..self }
    }

    /// Adds error to the world's distances and normals.
    pub fn noisy(self, metres: f32, degrees: f32) -> Self {
        Self { noise: Some((metres, degrees)), ..self }
    }

    /// The meshes, for an engine to build.
    pub fn solids(&self) -> &[Solid] {
        &self.solids
    }

    /// The meshes, ready to bake.
    pub fn builder(&self) -> LevelBuilder {
        host::builder(&self.solids)
    }

    pub(crate) fn host(&self) -> Box<dyn Host> {
        Box::new(H::new(&self.solids, &self.movers.iter().map(|mover| mover.0).collect::<Vec<_>>()))
    }

    /// Begins with the feet at `position`, facing +X.
    pub fn spawn(self, position: impl Into<[f32; 3]>) -> Scene {
        let mut hero = Character::at(position);
        hero.set_facing(Vec3::X);
        Scene::new(self, hero)
    }

    /// Begins at the origin.
    pub fn start(self) -> Scene {
        self.spawn(Vec3::ZERO)
    }
}

/// Short enough to read when a property fails.
impl<H> std::fmt::Debug for StageOn<H> {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        let corners = |Solid { triangles, tags, .. }: &Solid| {
            let all = || triangles.iter().flatten().copied();
            format!("{:?} to {:?} {tags:?}", all().reduce(Vec3::min), all().reduce(Vec3::max))
        };
        write!(
            f,
            "{} m/s at {} Hz among {:?}",
            self.tuning.ground.speed,
            self.rate,
            self.solids.iter().map(corners).collect::<Vec<_>>()
        )
    }
}
