//! Makes a mesh's bytes from polygons.

mod error;
mod face;
mod join;
mod mark;
mod tree;
mod trim;
mod write;

use alloc::collections::BTreeSet;
use alloc::vec::Vec;
use core::fmt;

pub use error::BuildError;
use face::Face;
use mark::Mark;
use surefoot::Tuning;
use surefoot::math::{Vec3, unit};
use surefoot::motor::BodyTuning;
use surefoot::traverse::{Traversal, fingerprint};

use crate::format::{self, FormatError, NONE, Parts, beyond, is_in_range, point};
use crate::frame::Frame;
use crate::mesh::{Link, Mesh};
use crate::polygon::triangle;

/// A mesh that owns its bytes.
#[derive(Clone, PartialEq, Eq)]
pub struct BakedMesh(Vec<u8>);

impl BakedMesh {
    /// Checks `bytes` and keeps them.
    ///
    /// # Errors
    /// As for [`Mesh::from_bytes`].
    pub fn from_bytes(bytes: Vec<u8>) -> Result<Self, FormatError> {
        Parts::checked(&bytes)?;
        Ok(Self(bytes))
    }

    /// The bytes, to store.
    pub fn as_bytes(&self) -> &[u8] {
        &self.0
    }

    /// The mesh, to query. Nothing is checked again.
    #[inline]
    pub fn mesh(&self) -> Mesh<'_> {
        Mesh::from_parts(Parts::split(&self.0).expect("the bytes were checked or written here"))
    }
}

impl fmt::Debug for BakedMesh {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.mesh().fmt(f)
    }
}

/// A link that has just been added. It goes one way and costs its length, unless it is told otherwise.
#[derive(Debug)]
pub struct NewLink<'a>(&'a mut Link);

impl NewLink<'_> {
    /// Lets it be taken from either end.
    pub const fn two_way(&mut self) -> &mut Self {
        self.0.two_way = true;
        self
    }

    /// Adds `metres` to what it costs.
    pub const fn with_cost(&mut self, metres: f32) -> &mut Self {
        self.0.cost = metres;
        self
    }

    /// Gives it a word of the game's own.
    pub const fn with_data(&mut self, data: u32) -> &mut Self {
        self.0.data = data;
        self
    }
}

/// Collects polygons and links, and finds which polygons are neighbours.
///
/// Two edges join where they run along one line in opposite directions, within a fortieth of the body's radius, at
/// heights that differ by no more than its step and half its radius. They are split as needed.
#[derive(Clone, Debug, Default)]
pub struct MeshBuilder {
    /// The origin, and which way is up.
    frame: Option<(Vec3, Vec3)>,
    body: Option<BodyTuning>,
    links_for: Option<u32>,
    faces: Vec<Face>,
    relief: Vec<[Vec3; 3]>,
    links: Vec<Link>,
    marks: Vec<Mark>,
    trims_overlaps: bool,
    /// Pairs of polygons, the lesser first.
    apart: BTreeSet<[u32; 2]>,
    /// The count of polygons that came from a baked mesh, and the only pairs of them that may join.
    baked: u32,
    joined: BTreeSet<[u32; 2]>,
}

fn pair(a: u32, b: u32) -> [u32; 2] {
    [a.min(b), a.max(b)]
}

impl MeshBuilder {
    /// The furthest that a corner may be from the origin along any axis, in metres.
    pub const MAX_COORDINATE: f32 = format::MAX_COORDINATE;
    /// The most corners of all polygons together, and the most relief triangles.
    pub const MAX_CORNERS: usize = 1 << 25;

    /// A builder with no polygons.
    pub fn new() -> Self {
        Self::default()
    }

    /// A builder that holds all of a baked mesh, so that links and areas can be added to it.
    pub fn from_mesh(mesh: &Mesh<'_>) -> Self {
        let parts = &mesh.parts;
        let frame = parts.frame();
        let mut builder = Self::new();
        builder.frame(frame.origin, frame.axes[1]);
        builder.body = parts.has_body().then(|| parts.body());
        builder.links_for = parts.links_for();
        builder.baked = parts.polygons.len() as u32;
        builder.relief = parts.relief.iter().map(triangle).collect();
        for (polygon, index) in parts.polygons.iter().zip(0..) {
            let edges = parts.outline(index).entries;
            let corners = edges.iter().map(|edge| point(edge, 0)).collect();
            let relief = format::relief_of(polygon);
            builder.faces.push(Face { corners, relief, area: format::area_of(polygon), source: index });
            let neighbours = edges.iter().map(beyond).filter(|other| *other != NONE);
            builder.joined.extend(neighbours.map(|other| pair(index, other)));
        }
        // A two-way link is stored in both directions, and is added in one.
        let is_first = |link: &Link| !link.two_way || link.from.to_array() <= link.to.to_array();
        builder.links.extend(mesh.links().filter(is_first));
        builder
    }

    /// Sets the mesh's own axes, in which polygons are given: the origin is at `origin`, and +Y is along `up`. Its +X
    /// is the world's made level, or the world's +Y if `up` is within 26° of X.
    pub const fn frame(&mut self, origin: Vec3, up: Vec3) -> &mut Self {
        self.frame = Some((origin, up));
        self
    }

    /// Says which body the polygons were shrunk for. Its size also tells storeys apart.
    pub const fn body(&mut self, body: &BodyTuning) -> &mut Self {
        self.body = Some(*body);
        self
    }

    /// Adds a convex polygon in the mesh's own axes, anticlockwise from above, and returns its index. One with no area
    /// is left out.
    ///
    /// `relief` is triangles that follow the ground's height more closely than the corners do. It may be empty.
    pub fn add_polygon(&mut self, corners: &[Vec3], relief: &[[Vec3; 3]], area: u8) -> u32 {
        let source = self.faces.len() as u32;
        let first = self.relief.len() as u32;
        self.relief.extend_from_slice(relief);
        let relief = first..self.relief.len() as u32;
        self.faces.push(Face { corners: corners.to_vec(), relief, area, source });
        source
    }

    /// Forbids a join between two polygons, so that an edge which they share is a border of both.
    pub fn keep_apart(&mut self, a: u32, b: u32) -> &mut Self {
        self.apart.insert(pair(a, b));
        self
    }

    /// Adds an off-mesh link between two points in world space. Each moves to the nearest point of the mesh, which
    /// must be within the body's height of it.
    pub fn add_link(&mut self, from: Vec3, to: Vec3, area: u8) -> NewLink<'_> {
        let index = self.links.len();
        self.links.push(Link { from, to, cost: 0.0, area, two_way: false, data: 0, traversal: None });
        NewLink(&mut self.links[index])
    }

    /// Sets the links that a body with `tuning` crosses by itself, in place of any earlier ones. Each goes from its first
    /// point to its second, as with [`add_link`](Self::add_link), and is of area 0.
    pub fn traversals(
        &mut self,
        tuning: &Tuning,
        links: impl IntoIterator<Item = ([Vec3; 2], Traversal)>,
    ) -> &mut Self {
        self.links_for = Some(fingerprint(tuning));
        self.links.retain(|link| link.traversal.is_none());
        for ([from, to], traversal) in links {
            self.add_link(from, to, 0).0.traversal = Some(traversal);
        }
        self
    }

    /// Gives the ground inside a box its own area, such as a doorway that is to be closed. Polygons are cut along
    /// the box's sides. `center` is in world space, and `size` is along the mesh's own axes.
    #[doc(alias("NavModifierVolume", "mark_box_area"))]
    pub fn mark_box(&mut self, center: Vec3, size: Vec3, area: u8) -> &mut Self {
        self.marks.push(Mark { center, size, area });
        self
    }

    /// Where polygons overlap at about the same height, keeps the earlier and cuts the later back to its edge, so that
    /// they join. Otherwise each has a border across the other.
    pub const fn trim_overlaps(&mut self) -> &mut Self {
        self.trims_overlaps = true;
        self
    }

    /// Joins the polygons and writes the mesh.
    ///
    /// # Errors
    /// For the first polygon, link or box that cannot be used, or a bad body or frame.
    pub fn build(&self) -> Result<BakedMesh, BuildError> {
        let body = self.body.unwrap_or_default();
        body.build().map_err(BuildError::BadBody)?;
        let frame = self.checked_frame()?;
        let corners: usize = self.faces.iter().map(|face| face.corners.len()).sum();
        if corners.max(self.faces.len()).max(self.relief.len()) > Self::MAX_CORNERS {
            return Err(BuildError::TooLarge);
        }
        let tolerance = join::Tolerance::of(&body);
        self.faces.iter().try_for_each(|face| face.check(&self.relief, tolerance.level))?;

        let mut faces = self.faces.clone();
        if self.trims_overlaps {
            trim::trim_overlaps(&mut faces, &self.relief, tolerance);
        }
        for (index, mark) in self.marks.iter().enumerate() {
            if !mark.apply(&frame, &mut faces, &self.relief, tolerance.level) {
                return Err(BuildError::EmptyBox { index });
            }
        }
        let twins = join::join(&mut faces, &self.relief, tolerance, &|a, b| self.may_join(a, b));
        let draft = write::Draft {
            frame,
            body: self.body,
            links_for: self.links_for,
            faces: &faces,
            relief: &self.relief,
            twins: &twins,
        };
        draft.with_links(&self.links).map(BakedMesh)
    }

    fn checked_frame(&self) -> Result<Frame, BuildError> {
        let (origin, up) = self.frame.unwrap_or((Vec3::ZERO, Vec3::Y));
        let scaled = unit(up).filter(|_| is_in_range(origin)).ok_or(BuildError::BadFrame)?;
        // Scaling a unit vector again could change its last bits, and with them the axes that the caller used.
        Ok(Frame::new(origin, if scaled.distance(up) < 1e-6 { up } else { scaled }))
    }

    fn may_join(&self, a: u32, b: u32) -> bool {
        let were_apart = a != b && a.max(b) < self.baked && !self.joined.contains(&pair(a, b));
        !were_apart && !self.apart.contains(&pair(a, b))
    }
}
