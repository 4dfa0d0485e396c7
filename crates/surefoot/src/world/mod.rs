//! What a character needs to know about its surroundings.
//!
//! [`World`] is the only door to an engine's physics. `surefoot-level` is a ready implementation, and
//! [`Floor`] is the smallest one.
//!
//! ```
//! use surefoot::math::Vec3;
//! use surefoot::world::{Floor, Ray, World};
//!
//! let hit = Floor::default().ray(&Ray::new([0.0, 2.0, 0.0], Vec3::NEG_Y, 10.0)).unwrap();
//! assert!((hit.distance - 2.0).abs() < 1e-3);
//! ```

mod answer;
mod clearing;
mod floor;
mod material;
mod query;
mod surface;

use glam::Vec3;

pub use answer::{Contact, Hit, Movement};
pub use clearing::{Clearing, OpenGround};
pub use floor::Floor;
pub use material::Material;
pub use query::{Capsule, Encounter, Overlap, Ray, Region, Room, Sweep, Water};
pub(crate) use surface::ColliderSet;
pub use surface::{ColliderId, Filter, Layers, Surface, Tags};

/// Answers queries about solid surfaces, moving colliders and water.
///
/// Answers must follow from the query and the world's state alone. Step the world to the end of a tick
/// before stepping the characters in it.
pub trait World {
    /// The first surface that a moving capsule meets.
    ///
    /// A surface that the capsule overlaps from the start is hit at distance zero if the motion goes deeper
    /// into it, and is passed over if not.
    fn sweep(&self, query: &Sweep) -> Option<Hit>;

    /// Calls `found` with the closest approach to each surface within the query's margin, in any order.
    fn contacts(&self, query: &Overlap, found: &mut dyn FnMut(Contact));

    /// The first surface along a ray. By default it is a very thin sweep.
    fn ray(&self, query: &Ray) -> Option<Hit> {
        let point = Capsule::sphere(query.origin, 1e-4);
        self.sweep(&Sweep::new(point, query.direction, query.distance).filtered(query.filter))
    }

    /// The pose and velocity of a collider that can move. By default nothing moves.
    fn movement(&self, collider: ColliderId) -> Option<Movement> {
        let _ = collider;
        None
    }

    /// Calls `found`, in any order, with each collider that can move and that may have touched the query's region
    /// during the tick, even if it is now far beyond. Listing too many changes nothing. By default none is listed, and
    /// what moves then pushes a body only as far as it overlaps it.
    ///
    /// A world that lists any must heed [`Filter::only`] and [`Filter::skip_movers`], and answer queries from within
    /// `found`.
    fn movers(&self, query: &Encounter, found: &mut dyn FnMut(ColliderId, Movement)) {
        let _ = (query, found);
    }

    /// How `surface` feels at `point`: ice, mud, a conveyor or a current. By default it is plain.
    fn material(&self, surface: Surface, point: Vec3) -> Material {
        let _ = (surface, point);
        Material::PLAIN
    }

    /// The volume of water that a point is in, so that its movement and its material can be asked for. By default
    /// there is no answer, and all water is still.
    fn water_volume(&self, query: &Water) -> Option<Surface> {
        let _ = query;
        None
    }

    /// The metres of water above a point, or `None` if it is dry. By default there is no water.
    fn water_depth(&self, query: &Water) -> Option<f32> {
        let _ = query;
        None
    }

    /// Every tag that may occur in this world. Moves skip their probes for tags that cannot.
    fn tags(&self) -> Tags {
        Tags::ALL
    }

    /// A number that stays the same only while nothing in the world changes, for a game's own caches. A step never
    /// asks for it. By default there is none.
    fn stamp(&self) -> Option<u64> {
        None
    }

    /// A number that stays the same only while everything that reaches into `region` does, with its tags, layers and
    /// materials. There must be none if anything that can move may have touched the region in the last `seconds`.
    ///
    /// It only saves time: a step that gets one does not ask for [`movers`](Self::movers), and a body that stands still
    /// then makes no sweep at all. By default there is none.
    fn stamp_within(&self, region: &Region, seconds: f32) -> Option<u64> {
        let _ = (region, seconds);
        None
    }

    /// The open space round a capsule on flat ground, with whatever can move left out. Less is always a right answer, and
    /// the default is none.
    ///
    /// It only saves time: a body that stays within it makes no sweep, for as long as
    /// [`stamp_within`](Self::stamp_within) gives the same number.
    fn open_ground(&self, query: &OpenGround) -> Clearing {
        let _ = query;
        Clearing::NONE
    }

    /// How far a capsule can move without touching anything but its ground, leaving the face that it rests on,
    /// or being in water. Less is always a right answer, and the default is zero. A step never asks for it.
    fn room(&self, query: &Room) -> f32 {
        let _ = query;
        0.0
    }

    /// Calls `run` once with a view of the world for a burst of queries within `region`.
    ///
    /// A world can gather what is near once, instead of walking its tree for each query. The region is a
    /// hint: the view must still answer a query that leaves it. By default the view is the world itself.
    fn nearby(&self, region: &Region, run: &mut dyn FnMut(&dyn World)) {
        let _ = region;
        run(&Whole(self));
    }
}

/// Lets a world of unknown size stand as its own view.
struct Whole<'a, W: ?Sized>(&'a W);

impl<W: World + ?Sized> World for Whole<'_, W> {
    fn sweep(&self, query: &Sweep) -> Option<Hit> {
        self.0.sweep(query)
    }

    fn contacts(&self, query: &Overlap, found: &mut dyn FnMut(Contact)) {
        self.0.contacts(query, found);
    }

    fn ray(&self, query: &Ray) -> Option<Hit> {
        self.0.ray(query)
    }

    fn movement(&self, collider: ColliderId) -> Option<Movement> {
        self.0.movement(collider)
    }

    fn water_depth(&self, query: &Water) -> Option<f32> {
        self.0.water_depth(query)
    }

    fn movers(&self, query: &Encounter, found: &mut dyn FnMut(ColliderId, Movement)) {
        self.0.movers(query, found);
    }

    fn material(&self, surface: Surface, point: Vec3) -> Material {
        self.0.material(surface, point)
    }

    fn water_volume(&self, query: &Water) -> Option<Surface> {
        self.0.water_volume(query)
    }

    fn tags(&self) -> Tags {
        self.0.tags()
    }

    fn stamp(&self) -> Option<u64> {
        self.0.stamp()
    }

    fn stamp_within(&self, region: &Region, seconds: f32) -> Option<u64> {
        self.0.stamp_within(region, seconds)
    }

    fn open_ground(&self, query: &OpenGround) -> Clearing {
        self.0.open_ground(query)
    }

    fn room(&self, query: &Room) -> f32 {
        self.0.room(query)
    }

    fn nearby(&self, _: &Region, run: &mut dyn FnMut(&dyn World)) {
        run(self);
    }
}
