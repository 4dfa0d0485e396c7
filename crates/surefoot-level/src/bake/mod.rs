//! Building a level from meshes. The same meshes give the same bytes on every platform.

mod clean;
mod materials;
mod shells;
mod split;
mod write;

use alloc::vec::Vec;
use core::fmt;

use surefoot::math::Vec3;
use surefoot::world::{
    Clearing, ColliderId, Contact, Hit, Material, OpenGround, Overlap, Ray, Region, Room, Surface, Sweep,
    Tags, Water, World,
};

use crate::cuboid::box_triangles;
use crate::format::Parts;
use crate::level::Level;

/// Collects meshes and bakes them.
#[derive(Clone, Debug, Default)]
pub struct LevelBuilder {
    meshes: Vec<Mesh>,
}

/// Triangles that share a surface.
#[derive(Clone, Debug)]
pub struct Mesh {
    triangles: Vec<[Vec3; 3]>,
    surface: Surface,
    layers: u32,
    material: Material,
}

impl Mesh {
    /// Puts the mesh on these layers alone, one to a bit. By default it is on all.
    pub const fn on_layers(&mut self, layers: u32) -> &mut Self {
        self.layers = layers;
        self
    }

    /// Gives the mesh the game's own collider. By default they count down from `u64::MAX`, clear of movers.
    pub const fn with_collider(&mut self, collider: ColliderId) -> &mut Self {
        self.surface.collider = collider;
        self
    }

    /// Makes the mesh ice, mud, a conveyor or, if it is water, a current. The velocity is in the level's own axes.
    pub const fn with_material(&mut self, material: Material) -> &mut Self {
        self.material = material;
        self
    }
}

/// Why meshes could not be baked.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum BuildError {
    /// A corner is not finite, or is past [`LevelBuilder::MAX_COORDINATE`].
    #[non_exhaustive]
    BadCorner {
        /// The mesh, counted from 0 in the order added.
        mesh: usize,
        /// The triangle within it, counted from 0.
        triangle: usize,
    },
    /// There are more triangles than [`LevelBuilder::MAX_TRIANGLES`].
    TooManyTriangles,
    /// A material's grip or scale of speed is out of range, or its velocity is not finite.
    #[non_exhaustive]
    BadMaterial {
        /// The mesh, counted from 0 in the order added.
        mesh: usize,
    },
    /// Two meshes have the same collider and tags, by which a material is found, but different materials.
    #[non_exhaustive]
    MaterialsClash {
        /// The later mesh, counted from 0 in the order added.
        mesh: usize,
        /// The earlier one.
        other: usize,
    },
}

impl fmt::Display for BuildError {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::BadCorner { mesh, triangle } => write!(
                f,
                "triangle {triangle} of mesh {mesh} has a corner that is not finite, or is over {} m from the origin",
                LevelBuilder::MAX_COORDINATE
            ),
            Self::TooManyTriangles => {
                write!(f, "a level holds at most {} triangles", LevelBuilder::MAX_TRIANGLES)
            }
            Self::BadMaterial { mesh } => write!(
                f,
                "the material of mesh {mesh} needs a grip and a speed scale from 0 to {}, and a finite velocity",
                Material::MOST
            ),
            Self::MaterialsClash { mesh, other } => write!(
                f,
                "meshes {other} and {mesh} share a collider but not a material: give each its own collider"
            ),
        }
    }
}

impl core::error::Error for BuildError {}

impl LevelBuilder {
    /// The most triangles in a level. Each takes about 160 bytes.
    pub const MAX_TRIANGLES: usize = 1 << 23;

    /// The largest coordinate of a corner, in metres.
    pub const MAX_COORDINATE: f32 = 1e6;

    /// A builder with nothing in it.
    pub const fn new() -> Self {
        Self { meshes: Vec::new() }
    }

    /// Adds triangles. Their winding does not matter, and those with no area are left out.
    pub fn add_mesh<V: Into<[f32; 3]>>(
        &mut self,
        triangles: impl IntoIterator<Item = [V; 3]>,
        tags: Tags,
    ) -> &mut Mesh {
        let index = self.meshes.len();
        self.meshes.push(Mesh {
            triangles: triangles
                .into_iter()
                .map(|corners| corners.map(|corner| Vec3::from(corner.into())))
                .collect(),
            surface: Surface::new(ColliderId(u64::MAX - index as u64), tags),
            layers: u32::MAX,
            material: Material::PLAIN,
        });
        &mut self.meshes[index]
    }

    /// Adds a box along the world's axes.
    pub fn add_box(
        &mut self,
        center: impl Into<[f32; 3]>,
        size: impl Into<[f32; 3]>,
        tags: Tags,
    ) -> &mut Mesh {
        let (center, half) = (Vec3::from(center.into()), Vec3::from(size.into()).abs() * 0.5);
        self.add_mesh(box_triangles(half).map(|(corners, _)| corners.map(|corner| center + corner)), tags)
    }

    /// Bakes the meshes.
    ///
    /// # Errors
    /// If a corner or a material is unusable, or there are too many triangles.
    pub fn build(&self) -> Result<BakedLevel, BuildError> {
        if self.meshes.iter().map(|mesh| mesh.triangles.len()).sum::<usize>() > Self::MAX_TRIANGLES {
            return Err(BuildError::TooManyTriangles);
        }
        let materials = materials::table(&self.meshes)?;
        let mut faces = Vec::new();
        for (index, mesh) in self.meshes.iter().enumerate() {
            let usable = |corner: &Vec3| corner.abs().cmple(Vec3::splat(Self::MAX_COORDINATE)).all();
            if let Some(triangle) = mesh.triangles.iter().position(|corners| !corners.iter().all(usable)) {
                return Err(BuildError::BadCorner { mesh: index, triangle });
            }
            clean::add_faces(mesh, index as u32, &mut faces);
        }
        Ok(BakedLevel::of(write::bake(&mut faces, &self.meshes, &materials)))
    }
}

/// A level that owns its bytes. It is a world as it is; [`level`](Self::level) takes movers and placements.
#[derive(Clone, PartialEq, Eq)]
pub struct BakedLevel {
    bytes: Vec<u8>,
    /// Every step asks for these, so they are read from the bytes only once.
    tags: Tags,
    checksum: u64,
    has_materials: bool,
}

impl BakedLevel {
    /// Checks stored bytes and takes them.
    ///
    /// # Errors
    /// As [`Level::from_bytes`].
    pub fn from_bytes(bytes: Vec<u8>) -> Result<Self, crate::FormatError> {
        Level::from_bytes(&bytes)?;
        Ok(Self::of(bytes))
    }

    fn of(bytes: Vec<u8>) -> Self {
        let parts = Parts::split(&bytes).unwrap_or_default();
        Self { tags: parts.tags, checksum: parts.checksum, has_materials: parts.has_materials(), bytes }
    }

    /// The bytes, to store for [`Level::from_bytes`].
    pub fn as_bytes(&self) -> &[u8] {
        &self.bytes
    }

    /// The level, borrowed. Nothing is checked again.
    #[inline]
    pub fn level(&self) -> Level<'_> {
        Level::of(Parts::split(&self.bytes).unwrap_or_default())
    }
}

impl fmt::Debug for BakedLevel {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.level().fmt(f)
    }
}

impl World for BakedLevel {
    fn sweep(&self, query: &Sweep) -> Option<Hit> {
        self.level().sweep(query)
    }

    fn contacts(&self, query: &Overlap, found: &mut dyn FnMut(Contact)) {
        self.level().contacts(query, found);
    }

    fn ray(&self, query: &Ray) -> Option<Hit> {
        self.level().ray(query)
    }

    fn material(&self, surface: Surface, point: Vec3) -> Material {
        if self.has_materials { self.level().material(surface, point) } else { Material::PLAIN }
    }

    fn water_volume(&self, query: &Water) -> Option<Surface> {
        self.level().water_volume(query)
    }

    fn water_depth(&self, query: &Water) -> Option<f32> {
        self.level().water_depth(query)
    }

    fn tags(&self) -> Tags {
        self.tags
    }

    fn stamp(&self) -> Option<u64> {
        self.level().stamp()
    }

    fn stamp_within(&self, _: &Region, _: f32) -> Option<u64> {
        Some(self.checksum)
    }

    fn open_ground(&self, query: &OpenGround) -> Clearing {
        self.level().open_ground(query)
    }

    fn room(&self, query: &Room) -> f32 {
        self.level().room(query)
    }

    fn nearby(&self, region: &Region, run: &mut dyn FnMut(&dyn World)) {
        self.level().nearby(region, run);
    }
}
