//! The world that a step sees: a baked level, or the host's own physics behind callbacks.

use core::ffi::c_void;

use surefoot::math::Vec3;
use surefoot::world::{
    Capsule, ColliderId, Contact, Encounter, Filter, Hit, Material, Movement, Overlap, Ray, Surface, Sweep,
    Tags, Water, World,
};

use crate::error::{Outcome, SfStatus};
use crate::intent::SfVec3;
use crate::level::{SfLevel, SfMaterial, SfMovement};
use crate::memory::{get_optional, plain, read};

/// A question to the host's world, about every point within `radius` of the segment from `bottom` to `top`. For water, the
/// point is `bottom` and `direction` is up. For movers, the two are the corners of a box, and `distance` is the seconds to
/// look back.
#[repr(C)]
pub struct SfQuery {
    pub size: u32,
    pub bottom: SfVec3,
    pub top: SfVec3,
    pub radius: f32,
    /// A sweep's unit direction.
    pub direction: SfVec3,
    /// A sweep's length, or the gap under which contacts are wanted.
    pub distance: f32,
    /// Only for `sf_query_accepts`.
    pub filter: *const c_void,
}

/// Where a sweep stopped, or the closest approach of a capsule to one surface.
#[repr(C)]
#[derive(Clone, Copy, Default)]
pub struct SfHit {
    pub size: u32,
    pub tags: u32,
    /// The host's name for what was touched. It must stay the same from tick to tick, and on every peer.
    pub collider: u64,
    /// The metres that a sweep went, or a contact's gap, which is negative in an overlap.
    pub distance: f32,
    /// On the surface.
    pub point: SfVec3,
    /// The unit direction from there toward the capsule's segment.
    pub normal: SfVec3,
    /// Of the face, if a sweep has met an edge or a corner. Otherwise it may be left zero.
    pub face_normal: SfVec3,
}

plain!(SfHit up to face_normal: SfVec3);

/// Give either a `level`, or `sweep` and `contacts` with whichever other callbacks apply. A callback must not throw or
/// jump out, and may call no function of Surefoot's but `sf_query_accepts`. docs/embedding.md says what answers must hold.
#[repr(C)]
#[derive(Clone, Copy)]
pub struct SfWorld {
    pub size: u32,
    /// The tags that never occur, so that moves can skip their probes for them.
    pub absent_tags: u32,
    pub level: *const SfLevel,
    pub context: *mut c_void,
    /// Fills in the first surface that the moving capsule meets, and returns 1, or else returns 0. One that it overlaps from
    /// the start is hit at distance zero if the motion goes deeper, and is passed over if not. A ray has a radius of zero.
    pub sweep:
        Option<unsafe extern "C" fn(context: *mut c_void, query: *const SfQuery, hit: *mut SfHit) -> u32>,
    /// Calls `found` with `sink` for each surface within the query's distance.
    pub contacts: Option<
        unsafe extern "C" fn(
            context: *mut c_void,
            query: *const SfQuery,
            found: unsafe extern "C" fn(sink: *mut c_void, contact: *const SfHit),
            sink: *mut c_void,
        ),
    >,
    /// Fills in how a collider moves and returns 1, or returns 0 if it never does.
    pub movement:
        Option<unsafe extern "C" fn(context: *mut c_void, collider: u64, movement: *mut SfMovement) -> u32>,
    /// Calls `found` with `sink` for each moving collider that may have touched the query's box in the tick. `found` asks
    /// further queries before it returns.
    pub movers: Option<
        unsafe extern "C" fn(
            context: *mut c_void,
            query: *const SfQuery,
            found: unsafe extern "C" fn(sink: *mut c_void, collider: u64),
            sink: *mut c_void,
        ),
    >,
    /// Fills in how a collider feels at a point.
    pub material: Option<
        unsafe extern "C" fn(context: *mut c_void, collider: u64, point: SfVec3, material: *mut SfMaterial),
    >,
    /// The metres of water over the query's point, or a negative number if it is dry.
    pub water_depth: Option<unsafe extern "C" fn(context: *mut c_void, query: *const SfQuery) -> f32>,
}

plain!(SfWorld up to water_depth: *const c_void);

/// Whether a callback is to heed a collider for this query. `layers` has a bit for each layer that it is on.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn sf_query_accepts(
    query: *const SfQuery,
    collider: u64,
    tags: u32,
    layers: u32,
    can_move: u32,
) -> u32 {
    // SAFETY: the query is one that a callback has been given, so its filter is the one that `query` below was lent.
    let Some(filter) = (unsafe { query.as_ref().and_then(|query| query.filter.cast::<Filter>().as_ref()) })
    else {
        return 0;
    };
    let is_skipped = filter.skip_movers && can_move != 0;
    u32::from(
        !is_skipped && filter.accepts(Surface::new(ColliderId(collider), Tags::from_bits(tags)), layers),
    )
}

/// Calls `visit` with the world that `world` describes.
///
/// # Safety
/// `world` keeps the crate's contract, and its callbacks do as their types say.
pub(crate) unsafe fn with_world<T>(
    world: *const SfWorld,
    visit: impl FnOnce(&dyn World) -> Outcome<T>,
) -> Outcome<T> {
    // SAFETY: by the caller's contract.
    let (world, level) = unsafe { read(world).and_then(|world| Ok((world, get_optional(world.level)?)))? };
    match (level, world.sweep.is_some(), world.contacts.is_some()) {
        (Some(level), false, false) => visit(level),
        (None, true, true) => visit(&Host(world)),
        _ => {
            Err(SfStatus::BadPointer
                .because("a world needs either a `level`, or both `sweep` and `contacts`"))
        }
    }
}

/// Only `with_world` makes one, so its callbacks may be called.
struct Host(SfWorld);

fn query(
    [bottom, top]: [Vec3; 2],
    radius: f32,
    (direction, distance): (Vec3, f32),
    filter: &Filter,
) -> SfQuery {
    let size = size_of::<SfQuery>() as u32;
    let filter = core::ptr::from_ref(filter).cast();
    SfQuery {
        size,
        bottom: bottom.into(),
        top: top.into(),
        radius,
        direction: direction.into(),
        distance,
        filter,
    }
}

fn ends(capsule: &Capsule) -> [Vec3; 2] {
    [capsule.bottom(), capsule.top()]
}

impl SfHit {
    const fn surface(&self) -> Surface {
        Surface::new(ColliderId(self.collider), Tags::from_bits(self.tags))
    }
}

impl Host {
    fn cast(&self, query: &SfQuery) -> Option<Hit> {
        let mut hit = SfHit { size: size_of::<SfHit>() as u32, ..SfHit::default() };
        // SAFETY: both pointers are to locals that outlast the call.
        let is_hit = unsafe { self.0.sweep?(self.0.context, query, &raw mut hit) } != 0;
        let face = Some(hit.face_normal.get()).filter(|face| *face != Vec3::ZERO).unwrap_or(hit.normal.get());
        is_hit.then(|| Hit::new(hit.distance, hit.point, hit.normal, hit.surface()).on_edge_of(face))
    }
}

impl World for Host {
    fn sweep(&self, sweep: &Sweep) -> Option<Hit> {
        self.cast(&query(
            ends(&sweep.capsule),
            sweep.capsule.radius,
            (sweep.direction, sweep.distance),
            &sweep.filter,
        ))
    }

    fn ray(&self, ray: &Ray) -> Option<Hit> {
        self.cast(&query([ray.origin; 2], 0.0, (ray.direction, ray.distance), &ray.filter))
    }

    fn contacts(&self, overlap: &Overlap, mut found: &mut dyn FnMut(Contact)) {
        unsafe extern "C" fn pass_on(sink: *mut c_void, contact: *const SfHit) {
            // SAFETY: `sink` is the one that `contacts` gave, which is still on its stack, and the contact is the host's.
            unsafe {
                if let (Some(found), Ok(hit)) =
                    (sink.cast::<&mut dyn FnMut(Contact)>().as_mut(), read(contact))
                {
                    found(Contact::new(hit.distance, hit.point, hit.normal, hit.surface()));
                }
            }
        }
        let query = query(
            ends(&overlap.capsule),
            overlap.capsule.radius,
            (Vec3::ZERO, overlap.margin),
            &overlap.filter,
        );
        if let Some(contacts) = self.0.contacts {
            // SAFETY: the query and the sink outlast the call.
            unsafe { contacts(self.0.context, &raw const query, pass_on, (&raw mut found).cast()) };
        }
    }

    fn movement(&self, collider: ColliderId) -> Option<Movement> {
        let mut movement = SfMovement::default();
        // SAFETY: the pointer is to a local that outlasts the call.
        let moves = unsafe { self.0.movement?(self.0.context, collider.0, &raw mut movement) } != 0;
        moves.then(|| movement.get())
    }

    fn movers(&self, encounter: &Encounter, found: &mut dyn FnMut(ColliderId, Movement)) {
        unsafe extern "C" fn pass_on(sink: *mut c_void, collider: u64) {
            // SAFETY: `sink` is the one that `movers` gave, which is still on its stack.
            if let Some(found) = unsafe { sink.cast::<&mut dyn FnMut(ColliderId)>().as_mut() } {
                found(ColliderId(collider));
            }
        }
        let mut with_movement: &mut dyn FnMut(ColliderId) =
            &mut |collider| self.movement(collider).into_iter().for_each(|it| found(collider, it));
        let query = query(
            [encounter.region.min, encounter.region.max],
            0.0,
            (Vec3::ZERO, encounter.seconds),
            &encounter.filter,
        );
        if let Some(movers) = self.0.movers {
            // SAFETY: the query and the sink outlast the call.
            unsafe { movers(self.0.context, &raw const query, pass_on, (&raw mut with_movement).cast()) };
        }
    }

    fn material(&self, surface: Surface, point: Vec3) -> Material {
        let mut material = SfMaterial::default();
        if let Some(fill) = self.0.material {
            // SAFETY: the pointer is to a local that outlasts the call.
            unsafe { fill(self.0.context, surface.collider.0, point.into(), &raw mut material) };
        }
        material.get()
    }

    fn water_depth(&self, water: &Water) -> Option<f32> {
        let query = query([water.point; 2], 0.0, (water.up, 0.0), &water.filter);
        // SAFETY: the pointer is to a local that outlasts the call.
        Some(unsafe { self.0.water_depth?(self.0.context, &raw const query) }).filter(|depth| *depth >= 0.0)
    }

    fn tags(&self) -> Tags {
        Tags::ALL.without(Tags::from_bits(self.0.absent_tags))
    }
}
