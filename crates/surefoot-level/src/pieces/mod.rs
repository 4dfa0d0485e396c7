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
mod placed;

pub use curved::refine;
use surefoot::math::{Pose, Vec3, max};
use surefoot::world::{
    ColliderId, Contact, Filter, Hit, Movement, Overlap, Region, Surface, Sweep, Water, World,
};

use crate::first_hit::FirstHit;
use crate::lanes::Native;
use crate::probe::region_of;
use crate::search::bounds_of_sweep;
use crate::triangle::{TIE, edge_rank};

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
}

/// Any [`Colliders`] as a [`World`].
#[derive(Clone, Copy, Debug)]
pub struct PieceWorld<C>(pub C);

/// A piece with its place and its surface.
struct Placed<'a> {
    surface: Surface,
    pose: Pose,
    piece: Piece<'a>,
}

/// A face wins a near tie with an edge, and the most level face wins at an edge.
fn rank(hit: &Hit, up: Vec3) -> f32 {
    if hit.normal == hit.face_normal { hit.distance } else { edge_rank(hit.distance, hit.face_normal, up) }
}

impl<C: Colliders> World for PieceWorld<C> {
    fn sweep(&self, query: &Sweep) -> Option<Hit> {
        let region = bounds_of_sweep::<Native>(query).region();
        let mut first = FirstHit::up_to(f32::INFINITY);
        self.0.pieces(&region, &query.filter, &mut |surface, pose, piece| {
            if let Some(hit) = (Placed { surface, pose, piece }).sweep(query) {
                first.offer(rank(&hit, query.capsule.up), hit);
            }
        });
        first.hit()
    }

    fn contacts(&self, query: &Overlap, found: &mut dyn FnMut(Contact)) {
        let region = region_of(&query.capsule, max(query.margin, 0.0));
        self.0.pieces(&region, &query.filter, &mut |surface, pose, piece| {
            let contact = Placed { surface, pose, piece }.contact(&query.capsule);
            contact.into_iter().filter(|contact| contact.gap < query.margin).for_each(&mut *found);
        });
    }

    fn movement(&self, collider: ColliderId) -> Option<Movement> {
        self.0.movement(collider)
    }

    /// A point is under a mesh's water if the first triangle above it is seen from behind.
    fn water_depth(&self, query: &Water) -> Option<f32> {
        let (mut solid, mut sheet) = (None, None::<(f32, bool)>);
        let region = Region::between(query.point, query.point + query.up * DEEPEST).grown(TIE);
        self.0.pieces(&region, &query.filter, &mut |surface, pose, piece| match (
            Placed { surface, pose, piece }.crossing(query),
            piece,
        ) {
            (Some(crossing), Piece::Triangle(_)) => {
                sheet = sheet.filter(|nearest| *nearest < crossing).or(Some(crossing));
            }
            (Some((depth, true)), _) => solid = Some(max(depth, solid.unwrap_or(depth))),
            _ => {}
        });
        sheet.filter(|(_, leaves)| *leaves).map(|(depth, _)| depth).into_iter().chain(solid).reduce(max)
    }
}
