//! The level as one step sees it: what is near is gathered once, and each query looks only through that.

use surefoot::math::Vec3;
use surefoot::world::{
    Capsule, ColliderId, Contact, Filter, Hit, Movement, Overlap, Ray, Region, Room, Sweep, Tags, Water,
    World,
};

use crate::format::Node;
use crate::lanes::Native;
use crate::level::Level;
use crate::mover::Mover;
use crate::probe::{Gathered, region_of};
use crate::search::{self, Skin};
use crate::tree::{Bounds, Seeker, walk};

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

    /// The earlier of `hit` and any hit on a mover. A tie goes to the lower collider, not to the order given.
    #[inline(never)]
    fn or_mover(&self, hit: Option<Hit>, query: &Sweep) -> Option<Hit> {
        let region =
            region_of(&query.capsule, 0.0).swept(query.direction * surefoot::math::min(query.distance, 1e9));
        let key =
            |hit: &Hit| hit.distance + if hit.normal == hit.face_normal { 0.0 } else { crate::triangle::TIE };
        let hits = self.movers(region, query.filter).filter_map(|mover| mover.sweep(query)).chain(hit);
        hits.min_by(|a, b| key(a).total_cmp(&key(b)).then(a.surface.cmp(&b.surface)))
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

    /// A point is in a volume if a ray upward leaves that volume without having entered it.
    fn water_depth(&self, query: &Water) -> Option<f32> {
        let shoot = |distance: f32, skin: Skin| {
            let ray = Ray::new(query.point, query.up, distance).filtered(query.filter);
            search::ray::<Native>(&self.level.parts, None, &ray, skin)
        };
        // An open sheet of water counts down to any depth, so only the level part of the box rules a point out.
        let [least, greatest] = self.level.parts.water;
        let open = query.up.cmpne(Vec3::ZERO);
        let is_near = self.level.parts.tags.contains(Tags::WATER)
            && (open | (least.cmple(query.point) & query.point.cmple(greatest))).all();
        let exit = is_near.then(|| shoot(1e6, Skin::Inside)).flatten();
        let still = exit.filter(|exit| shoot(exit.distance, Skin::OutsideOf(exit.surface)).is_none());
        let moving = self.movers(Region::between(query.point, query.point), query.filter);
        moving
            .filter_map(|mover| mover.water_depth(query))
            .chain(still.map(|exit| exit.distance))
            .reduce(surefoot::math::max)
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
