//! The level as one step sees it: what is near is gathered once, and each query looks only through that.

use surefoot::world::{
    Capsule, ColliderId, Contact, Filter, Hit, Movement, Overlap, Ray, Region, Room, Sweep, Tags, Water,
    World,
};

use crate::first_hit::FirstHit;
use crate::format::Node;
use crate::lanes::Native;
use crate::level::Level;
use crate::mover::Mover;
use crate::probe::{Gathered, region_of};
use crate::search::{self, Skin};
use crate::tree::{Bounds, Seeker, walk};
use crate::triangle::TIE;

/// An open sheet of water counts down to this many metres.
const DEEPEST_WATER: f32 = 1e6;

/// With more than this nearby, queries walk the tree instead. Nothing is ever dropped.
const CAPACITY: usize = 48;

pub(crate) struct Gathering<'a> {
    region: &'a Region,
    bounds: Bounds<Native>,
    packets: [u32; CAPACITY],
    count: usize,
}

impl<'a> Gathering<'a> {
    #[cfg_attr(target_pointer_width = "64", inline(always))]
    pub(crate) fn new(region: &'a Region) -> Self {
        Self { region, bounds: Bounds::new(region), packets: [0; CAPACITY], count: 0 }
    }

    #[cfg_attr(target_pointer_width = "64", inline(always))]
    pub(crate) fn gather(&mut self, level: &Level<'_>) {
        walk(&level.parts, self);
    }

    #[cfg_attr(target_pointer_width = "64", inline(always))]
    pub(crate) fn result(&self) -> Gathered<'_> {
        Some((self.region, self.packets.get(..self.count)?))
    }
}

impl Seeker for Gathering<'_> {
    #[cfg_attr(target_pointer_width = "64", inline(always))]
    fn wants(&self, node: &Node) -> u32 {
        if self.count > CAPACITY { 0 } else { self.bounds.overlap(node) }
    }

    #[cfg_attr(target_pointer_width = "64", inline(always))]
    fn visit(&mut self, packet: u32) {
        if let Some(place) = self.packets.get_mut(self.count) {
            *place = packet;
        }
        self.count += 1;
    }
}

pub(crate) struct View<'a> {
    pub(crate) level: &'a Level<'a>,
    pub(crate) gathered: Gathered<'a>,
}

impl View<'_> {
    fn movers(&self, region: Region, filter: Filter) -> impl Iterator<Item = &Mover> {
        self.level
            .movers
            .iter()
            .filter(move |mover| filter.accepts(mover.surface, mover.layers) && mover.is_near(&region))
    }

    /// The first of `hit` and any hits on movers.
    #[inline(never)]
    fn or_mover(&self, hit: Option<Hit>, query: &Sweep) -> Option<Hit> {
        let movers = self.movers(search::region_of_sweep(query), query.filter);
        let mut first = FirstHit::up_to(f32::INFINITY);
        for hit in movers.filter_map(|mover| mover.sweep(query)).chain(hit) {
            let is_face = hit.normal == hit.face_normal;
            first.offer(if is_face { hit.distance } else { hit.distance + TIE }, hit);
        }
        first.hit()
    }

    /// The depth of baked water. A point is in a volume if a ray upward leaves that volume without having
    /// entered it.
    fn still_water_depth(&self, query: &Water) -> Option<f32> {
        let parts = &self.level.parts;
        let upward = |distance: f32| Ray::new(query.point, query.up, distance).filtered(query.filter);
        // This is the box that the ray tests each triangle with. A tighter one would let far water, which widens
        // the box round all water, change the answer at the rim of a pool.
        let reach = search::region_of_ray(&upward(DEEPEST_WATER));
        let [least, greatest] = parts.water;
        if !(least.cmple(reach.max) & reach.min.cmple(greatest)).all() {
            return None;
        }
        let exit = search::ray::<Native>(parts, None, &upward(DEEPEST_WATER), Skin::Inside)?;
        let entry = search::ray::<Native>(parts, None, &upward(exit.distance), Skin::OutsideOf(exit.surface));
        entry.is_none().then_some(exit.distance)
    }
}

impl World for View<'_> {
    fn sweep(&self, query: &Sweep) -> Option<Hit> {
        let hit = search::sweep::<Native>(&self.level.parts, self.gathered, query);
        if self.level.movers.is_empty() { hit } else { self.or_mover(hit, query) }
    }

    fn contacts(&self, query: &Overlap, found: &mut dyn FnMut(Contact)) {
        search::contacts::<Native>(&self.level.parts, self.gathered, query, found);
        if !self.level.movers.is_empty() {
            let region = region_of(&query.capsule, surefoot::math::max(query.margin, 0.0));
            self.movers(region, query.filter).filter_map(|mover| mover.contact(query)).for_each(found);
        }
    }

    fn ray(&self, query: &Ray) -> Option<Hit> {
        let hit = search::ray::<Native>(&self.level.parts, self.gathered, query, Skin::Outside);
        if self.level.movers.is_empty() {
            return hit;
        }
        let point = Sweep::new(Capsule::sphere(query.origin, 1e-5), query.direction, query.distance);
        self.or_mover(hit, &point.filtered(query.filter))
    }

    fn movement(&self, collider: ColliderId) -> Option<Movement> {
        self.level.movers.iter().find(|mover| mover.surface.collider == collider).map(|mover| mover.movement)
    }

    fn water_depth(&self, query: &Water) -> Option<f32> {
        let movers = self.movers(Region::between(query.point, query.point), query.filter);
        let depths = movers.filter_map(|mover| mover.water_depth(query)).chain(self.still_water_depth(query));
        // A total order, so that the order of movers does not pick between 0 and -0.
        depths.max_by(f32::total_cmp)
    }

    fn tags(&self) -> Tags {
        self.level.tags
    }

    fn stamp(&self) -> Option<u64> {
        self.level.stamp()
    }

    fn room(&self, query: &Room) -> f32 {
        if let Some((normal, way)) = query.ground.zip(query.along) {
            return crate::extent::extent::<Native>(&self.level.parts, self.gathered, query, normal, way);
        }
        let room = crate::room::room::<Native>(&self.level.parts, self.gathered, query);
        let wet = Water::new(query.capsule.bottom(), query.capsule.up);
        if room > 0.0 && self.level.tags.contains(Tags::WATER) && self.water_depth(&wet).is_some() {
            0.0
        } else {
            room
        }
    }

    fn nearby(&self, _: &Region, run: &mut dyn FnMut(&dyn World)) {
        run(self);
    }
}
