//! A [`World`] over an engine's own colliders. The engine finds what is near and takes it apart into [`Piece`]s,
//! and the queries are the same closed-form ones that a baked level uses.
//!
//! ```
//! use surefoot::math::{Pose, Vec3};
//! use surefoot::world::{Filter, Ray, Region, Surface, World};
//! use surefoot_level::pieces::{Colliders, Piece, PieceWorld};
//!
//! struct Slab;
//!
//! impl Colliders for Slab {
//!     fn pieces(&self, _: &Region, filter: &Filter, found: &mut dyn FnMut(Surface, Pose, Piece<'_>)) {
//!         if filter.accepts(Surface::default(), u32::MAX) {
//!             found(Surface::default(), Pose::at([0.0, -0.5, 0.0]), Piece::Cuboid(Vec3::new(9.0, 1.0, 9.0)));
//!         }
//!     }
//! }
//!
//! let hit = PieceWorld(Slab).ray(&Ray::new([0.0, 2.0, 0.0], Vec3::NEG_Y, 10.0)).unwrap();
//! assert!((hit.distance - 2.0).abs() < 1e-3);
//! ```

mod curved;
mod facet;
mod gathered;
mod placed;
mod view;

pub use curved::refine;
use surefoot::math::{Pose, Vec3};
use surefoot::world::{
    ColliderId, Contact, Encounter, Filter, Hit, Layers, Material, Movement, Overlap, Region, Surface, Sweep,
    Tags, Water, World,
};
use view::View;

/// The metres of water that a query looks up through.
const DEEPEST: f32 = 1e3;

/// Part of a collider, in its own frame.
#[derive(Clone, Copy)]
#[non_exhaustive]
pub enum Piece<'a> {
    /// A triangle, solid on both sides. As water or as a one-way surface it has only the side from which its
    /// corners run anticlockwise.
    Triangle([Vec3; 3]),
    /// A box of this size round the origin.
    Cuboid(Vec3),
    /// A convex solid, as the triangles of its faces, anticlockwise from outside.
    Hull(&'a [[Vec3; 3]]),
    /// The same with no list of triangles, as its number of faces and a function that gives the corners of each in turn:
    /// from a face and a corner, both counted from 0, to `None` after the last.
    Faces(usize, &'a dyn Fn(usize, usize) -> Option<Vec3>),
    /// Any other convex solid, as a function that gives the point of its surface nearest to a point, and
    /// whether that point is inside.
    Convex(&'a dyn Fn(Vec3) -> (Vec3, bool)),
}

/// An engine's colliders.
pub trait Colliders {
    /// Calls `found`, in any order, with each piece that `filter` accepts and that may reach into `region`.
    fn pieces(&self, region: &Region, filter: &Filter, found: &mut dyn FnMut(Surface, Pose, Piece<'_>));

    /// As [`World::movement`].
    fn movement(&self, collider: ColliderId) -> Option<Movement> {
        let _ = collider;
        None
    }

    /// Whether `collider` pushes a body aside whatever that weighs, as a kinematic one does. A dynamic one does not. By
    /// default none does. Override this together with [`movers`](Self::movers).
    fn is_mover(&self, collider: ColliderId) -> bool {
        let _ = collider;
        false
    }

    /// Calls `found`, in any order, with each [mover](Self::is_mover) that `filter` accepts and that may now reach into
    /// `region`. The region is already wide enough for those that have passed through within the tick, at up to 120 m/s.
    ///
    /// Each is then queried alone, from within `found`. That is fastest if [`pieces`](Self::pieces) goes straight to
    /// the collider in [`Filter::only`].
    fn movers(&self, region: &Region, filter: &Filter, found: &mut dyn FnMut(ColliderId)) {
        let _ = (region, filter, found);
    }

    /// As [`World::material`].
    fn material(&self, surface: Surface, point: Vec3) -> Material {
        let _ = (surface, point);
        Material::PLAIN
    }

    /// The layers of a collider, as [`pieces`](Self::pieces) gives them to [`Filter::meets`]. With an answer, a step
    /// gathers what is near once, instead of asking for it in each query. By default there is none.
    fn layers(&self, collider: ColliderId) -> Option<Layers> {
        let _ = collider;
        None
    }

    /// As [`World::tags`].
    fn tags(&self) -> Tags {
        Tags::ALL
    }
}

/// Any [`Colliders`] as a [`World`].
#[derive(Clone, Copy, Debug)]
pub struct PieceWorld<C>(pub C);

impl<C: Colliders> PieceWorld<C> {
    fn view(&self) -> View<'_> {
        View { colliders: &self.0, gathered: None }
    }
}

impl<C: Colliders> World for PieceWorld<C> {
    fn sweep(&self, query: &Sweep) -> Option<Hit> {
        self.view().sweep(query)
    }

    fn contacts(&self, query: &Overlap, found: &mut dyn FnMut(Contact)) {
        self.view().contacts(query, found);
    }

    fn movement(&self, collider: ColliderId) -> Option<Movement> {
        self.view().movement(collider)
    }

    fn movers(&self, query: &Encounter, found: &mut dyn FnMut(ColliderId, Movement)) {
        self.view().movers(query, found);
    }

    fn material(&self, surface: Surface, point: Vec3) -> Material {
        self.view().material(surface, point)
    }

    fn water_volume(&self, query: &Water) -> Option<Surface> {
        self.view().water_volume(query)
    }

    fn water_depth(&self, query: &Water) -> Option<f32> {
        self.view().water_depth(query)
    }

    fn tags(&self) -> Tags {
        self.view().tags()
    }

    fn nearby(&self, region: &Region, run: &mut dyn FnMut(&dyn World)) {
        self.view().nearby(region, run);
    }
}
