//! A whole game on one engine: characters under its adapter, among its own rigid bodies.

use glam::Vec3;
use surefoot::Character;
use surefoot::world::{Material, Movement, Tags};
use surefoot_tests::Solid;

use crate::trials::solids;

/// Every engine's own, in m/s².
pub const GRAVITY: f32 = 9.81;
/// Of every character, in kilograms.
pub const MASS: f32 = 80.0;

#[derive(Clone, Copy)]
pub enum Shape {
    Ball { radius: f32 },
    Cuboid { size: Vec3 },
}

impl Shape {
    pub fn volume(self) -> f32 {
        match self {
            Self::Ball { radius } => 4.0 / 3.0 * std::f32::consts::PI * radius.powi(3),
            Self::Cuboid { size } => size.element_product(),
        }
    }
}

/// A rigid body.
#[derive(Clone)]
pub struct Prop {
    /// Its colliders, each with its place in the body.
    pub parts: Vec<(Vec3, Shape)>,
    /// `None` for a kinematic body.
    pub density: Option<f32>,
    pub center: Vec3,
    pub velocity: Vec3,
    pub gravity_scale: f32,
    /// Whether it can only turn about its centre.
    pub is_pinned: bool,
}

impl Prop {
    pub fn kinematic(parts: impl Into<Vec<(Vec3, Shape)>>, velocity: Vec3) -> Self {
        let parts = parts.into();
        Self { parts, density: None, center: Vec3::ZERO, velocity, gravity_scale: 1.0, is_pinned: false }
    }

    pub fn dynamic(shape: Shape, mass: f32, center: [f32; 3]) -> Self {
        let density = Some(mass / shape.volume());
        Self { density, center: center.into(), ..Self::kinematic([(Vec3::ZERO, shape)], Vec3::ZERO) }
    }

    /// Flying level, with no gravity.
    pub fn thrown(self, velocity: Vec3) -> Self {
        Self { velocity, gravity_scale: 0.0, ..self }
    }
}

pub fn cuboid(size: [f32; 3]) -> Shape {
    Shape::Cuboid { size: size.into() }
}

/// A box of the level.
pub fn block(min: [f32; 3], max: [f32; 3]) -> Solid {
    let mut level = surefoot_sim::Geometry::default();
    level.add_box("block", min, max);
    Solid { tags: Tags::NONE, ..solids(&level).remove(0) }
}

/// At y = 0.
pub fn floor(material: Material) -> Solid {
    Solid { material, ..block([-60.0, -1.0, -60.0], [60.0, 0.0, 60.0]) }
}

/// It runs at 60 Hz, and each character has a kinematic body.
pub trait Game: Sized {
    fn new(solids: &[Solid], props: &[Prop], feet: &[[f32; 3]], is_pushable: bool) -> Self;

    fn tick(&mut self);

    fn character(&mut self, index: usize) -> &mut Character;

    fn hold(&mut self, index: usize, stick: Vec3);

    fn nudge(&mut self, index: usize, offset: Vec3);

    fn prop(&self, index: usize) -> Movement;

    /// The velocity of every blow that has been reported so far.
    fn blows(&self) -> Vec<Vec3>;

    fn ticks(&mut self, count: u32) -> &mut Self {
        (0..count).for_each(|_| self.tick());
        self
    }
}
