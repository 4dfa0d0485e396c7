//! A baked level that is put somewhere in a world.

mod queries;

use core::fmt;

use surefoot::math::{Pose, Vec3};
use surefoot::state::Hasher;
use surefoot::world::{ColliderId, Material, Movement, Region, Surface};

use crate::aabb::Aabb;
use crate::format::Parts;
use crate::label::{self, Label};
use crate::lanes::Native;
use crate::level::Level;
use crate::motion::{top_speed, turned_bounds};
use crate::search;

/// A baked level, moved and turned: a prop, a door, a chunk of terrain, a ship. It borrows the triangles, so one level
/// can be placed many times. Pass placements to [`Level::with_placements`].
///
/// Each has an id, which no other placement in the world may share. Its colliders are made from that id, and lie from
/// 2⁶² to just under 2⁶³. One whose pose is not finite touches nothing.
///
/// ```
/// use surefoot::math::{Pose, Vec3};
/// use surefoot::world::{Ray, Tags, World};
/// use surefoot_level::{Level, LevelBuilder, Placement};
///
/// let mut builder = LevelBuilder::new();
/// builder.add_box([0.0, 0.5, 0.0], [1.0, 1.0, 1.0], Tags::NONE);
/// let barrel = builder.build()?;
///
/// let props = [7, 8].map(|id| Placement::fixed(id, barrel.level(), Pose::at([id as f32 * 2.0, 0.0, 0.0])));
/// let world = Level::default().with_placements(&props);
/// let hit = world.ray(&Ray::new([16.0, 3.0, 0.0], Vec3::NEG_Y, 9.0)).unwrap();
/// assert_eq!((hit.distance, Placement::id_of(hit.surface.collider)), (2.0, Some(8)));
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Copy)]
#[doc(alias("instance", "prefab", "chunk"))]
pub struct Placement<'a> {
    /// They carry the label too, so that searches give this placement's colliders.
    parts: Parts<'a>,
    label: Label,
    movement: Movement,
    layers: u32,
    /// Round the triangles, in their own frame.
    own_bounds: Option<Region>,
    /// Round the triangles, in the world.
    bounds: Option<Aabb<Native>>,
    /// From its origin to its furthest point, or more.
    bounding_radius: f32,
    top_speed: f32,
}

impl<'a> Placement<'a> {
    /// The baked triangles of `level` at `pose`, as a part of the ground that never moves. Each mesh is a collider.
    /// The level's own movers and placements are left out.
    pub fn fixed(id: u32, level: Level<'a>, pose: Pose) -> Self {
        Self::new(Label { id, is_moving: false }, level.parts, Movement::at(pose))
    }

    /// The same as something that carries and pushes characters. All its solid meshes are one
    /// [`collider`](Self::collider). Give it a new [movement](Self::set_movement) for each tick.
    pub fn moving(id: u32, level: Level<'a>, movement: Movement) -> Self {
        Self::new(Label { id, is_moving: true }, level.parts, movement)
    }

    fn new(label: Label, parts: Parts<'a>, movement: Movement) -> Self {
        let own_bounds = parts.bounds();
        let mut placement = Self {
            parts: parts.labelled(label),
            label,
            movement,
            layers: u32::MAX,
            own_bounds,
            bounds: None,
            bounding_radius: own_bounds.map_or(0.0, |own| own.min.abs().max(own.max.abs()).length()),
            top_speed: 0.0,
        };
        placement.measure();
        placement
    }

    /// The same on these layers alone, one to a bit. A mesh is then on those of its own layers that are among them.
    #[must_use]
    pub const fn on_layers(mut self, layers: u32) -> Self {
        self.layers = layers;
        self
    }

    /// Gives it a pose and a velocity for the end of the tick. A fixed placement becomes a moving one.
    pub fn set_movement(&mut self, movement: Movement) {
        self.label.is_moving = true;
        self.parts = self.parts.labelled(self.label);
        self.movement = movement;
        self.measure();
    }

    fn measure(&mut self) {
        self.top_speed = top_speed(&self.movement, self.bounding_radius);
        self.bounds = self.own_bounds.and_then(|own| {
            let Pose { position, rotation, .. } = self.movement.pose;
            let center = position + rotation * (0.5 * (own.min + own.max));
            // A query is rounded on its way into this frame, the more so the further the triangles reach.
            let rounding = 1e-6 * (self.bounding_radius + position.abs().max_element());
            turned_bounds(center, rotation, 0.5 * (own.max - own.min), rounding)
        });
    }

    /// Its pose and velocity.
    pub const fn movement(&self) -> Movement {
        self.movement
    }

    /// The id that it was given.
    pub const fn id(&self) -> u32 {
        self.label.id
    }

    /// The collider of all its solid meshes, if it is a moving placement.
    pub const fn collider(&self) -> ColliderId {
        self.label.whole()
    }

    /// The id of the placement that `collider` belongs to, if it is a placement's.
    pub const fn id_of(collider: ColliderId) -> Option<u32> {
        label::placement_of(collider)
    }

    /// The mesh that was touched, with the collider that it has in the baked level. `surface` and `point` come from a
    /// hit or a contact. The answer is `None` if they are not of this placement.
    pub fn baked_surface(&self, surface: Surface, point: impl Into<[f32; 3]>) -> Option<Surface> {
        if Self::id_of(surface.collider) != Some(self.id()) {
            return None;
        }
        let by_point = || search::mesh_at(&self.parts, self.localise(Vec3::from(point.into())), surface.tags);
        let mesh = label::mesh_of(surface.collider).or_else(by_point)?;
        self.parts.mesh(mesh).map(|(surface, _)| surface)
    }

    /// The material as it was baked, with its velocity in this placement's frame.
    pub(crate) fn material(&self, surface: Surface, point: Vec3) -> Material {
        if !self.parts.has_materials() {
            return Material::PLAIN;
        }
        self.baked_surface(surface, point).map_or(Material::PLAIN, |baked| self.parts.material(baked))
    }

    /// A point of the world, in the frame of the baked level.
    #[inline]
    fn localise(&self, point: Vec3) -> Vec3 {
        self.movement.pose.rotation.inverse() * (point - self.movement.pose.position)
    }

    #[inline]
    pub(crate) const fn parts(&self) -> &Parts<'a> {
        &self.parts
    }

    #[inline]
    pub(crate) const fn is_moving(&self) -> bool {
        self.label.is_moving
    }

    #[inline]
    pub(crate) const fn bounds(&self) -> Option<Aabb<Native>> {
        self.bounds
    }

    #[inline]
    pub(crate) const fn bounding_radius(&self) -> f32 {
        self.bounding_radius
    }

    #[inline]
    pub(crate) const fn top_speed(&self) -> f32 {
        self.top_speed
    }

    /// A hash of all that its answers depend on.
    pub(crate) fn stamp(&self) -> u64 {
        let mut hasher = Hasher::new();
        hasher.add(&self.parts.checksum);
        hasher.add(&self.id());
        hasher.add(&self.layers);
        hasher.add(&self.movement);
        hasher.finish()
    }
}

impl fmt::Debug for Placement<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Placement")
            .field("id", &self.id())
            .field("triangles", &self.parts.triangles)
            .field("is_moving", &self.is_moving())
            .field("movement", &self.movement)
            .field("layers", &self.layers)
            .finish_non_exhaustive()
    }
}
