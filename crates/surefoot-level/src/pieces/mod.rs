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
mod gathered;
mod placed;

pub use curved::refine;
use gathered::Gathered;
use surefoot::math::{Pose, Vec3, max};
use surefoot::world::{
    ColliderId, Contact, Encounter, Filter, Hit, Layers, Material, Movement, Overlap, Region, Surface, Sweep,
    Tags, Water, World,
};

use crate::first_hit::FirstHit;
use crate::lanes::Native;
use crate::probe::region_of;
use crate::search::bounds_of_sweep;
use crate::triangle::{TIE, edge_rank};

/// The metres of water that a query looks up through.
const DEEPEST: f32 = 1e3;

/// An engine knows only where its movers are now. They are looked for as far beyond a region as one of this many m/s
/// gets in a tick. More would cost every step a wider search.
const FASTEST_MOVER: f32 = 120.0;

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

impl<C: Colliders> PieceWorld<C> {
    /// Calls `found` with each piece that a query sees.
    fn visit(&self, region: &Region, filter: &Filter, mut found: impl FnMut(Placed<'_>)) {
        // A mesh comes as many pieces in a row, and one question does for them all.
        let mut last: Option<(ColliderId, bool)> = None;
        self.0.pieces(region, filter, &mut |surface, pose, piece| {
            let collider = surface.collider;
            if last.is_none_or(|(known, _)| known != collider) {
                let is_other = filter.only.is_some_and(|only| only != collider);
                let is_skipped = is_other || (filter.skip_movers && self.0.is_mover(collider));
                last = Some((collider, is_skipped));
            }
            if last == Some((collider, false)) {
                found(Placed { surface, pose, piece });
            }
        });
    }

    /// The deepest water over the query's point, with its depth. A point is under a mesh's water if the first triangle
    /// above it is seen from behind.
    fn water(&self, query: &Water) -> Option<(f32, Surface)> {
        if !self.0.tags().contains(Tags::WATER) {
            return None;
        }
        let mut solid: Option<(f32, Surface)> = None;
        let mut sheet: Option<(f32, bool, Surface)> = None;
        let region = Region::between(query.point, query.point + query.up * DEEPEST).grown(TIE);
        self.visit(&region, &query.filter, |placed| {
            let Some((depth, leaves)) = placed.crossing(query) else { return };
            if matches!(placed.piece, Piece::Triangle(_)) {
                let crossing = (depth, leaves, placed.surface);
                sheet = sheet.filter(|nearest| *nearest < crossing).or(Some(crossing));
            } else if leaves {
                solid = deeper(solid, (depth, placed.surface));
            }
        });
        match sheet {
            Some((depth, true, surface)) => deeper(solid, (depth, surface)),
            _ => solid,
        }
    }
}

/// A tie goes by the surface, since pieces come in any order.
fn deeper(known: Option<(f32, Surface)>, other: (f32, Surface)) -> Option<(f32, Surface)> {
    known.filter(|known| *known > other).or(Some(other))
}

impl<C: Colliders> World for PieceWorld<C> {
    fn sweep(&self, query: &Sweep) -> Option<Hit> {
        let region = bounds_of_sweep::<Native>(query).region();
        let mut first = FirstHit::up_to(f32::INFINITY);
        self.visit(&region, &query.filter, |placed| {
            if let Some(hit) = placed.sweep(query) {
                first.offer(rank(&hit, query.capsule.up), hit);
            }
        });
        first.hit()
    }

    fn contacts(&self, query: &Overlap, found: &mut dyn FnMut(Contact)) {
        let region = region_of(&query.capsule, max(query.margin, 0.0));
        self.visit(&region, &query.filter, |placed| {
            let contact = placed.contact(&query.capsule);
            contact.into_iter().filter(|contact| contact.gap < query.margin).for_each(&mut *found);
        });
    }

    fn movement(&self, collider: ColliderId) -> Option<Movement> {
        self.0.movement(collider)
    }

    fn movers(&self, query: &Encounter, found: &mut dyn FnMut(ColliderId, Movement)) {
        let region = query.region.grown(FASTEST_MOVER * query.seconds);
        self.0.movers(&region, &query.filter, &mut |collider| {
            if let Some(movement) = self.0.movement(collider) {
                found(collider, movement);
            }
        });
    }

    fn material(&self, surface: Surface, point: Vec3) -> Material {
        self.0.material(surface, point)
    }

    /// Water is still unless it is a mover or has a material, so colliders that know of neither have no currents.
    fn water_volume(&self, query: &Water) -> Option<Surface> {
        let (_, volume) = self.water(query)?;
        let has_material = self.0.material(volume, query.point) != Material::PLAIN;
        (has_material || self.0.is_mover(volume.collider)).then_some(volume)
    }

    fn water_depth(&self, query: &Water) -> Option<f32> {
        self.water(query).map(|(depth, _)| depth)
    }

    fn tags(&self) -> Tags {
        self.0.tags()
    }

    fn nearby(&self, region: &Region, run: &mut dyn FnMut(&dyn World)) {
        let mut gathered = Gathered::new(&self.0);
        gathered.gather(region);
        run(&PieceWorld(&gathered));
    }
}
