//! The level as one step sees it: what is near is gathered once, and each query looks only through that.

use surefoot::math::max;
use surefoot::world::{
    Capsule, ColliderId, Contact, Encounter, Filter, Hit, Movement, Overlap, Ray, Region, Room, Surface,
    Sweep, Tags, Water, World,
};

use crate::aabb::Aabb;
use crate::first_hit::FirstHit;
use crate::format::{Node, Packet};
use crate::lanes::Native;
use crate::level::Level;
use crate::mover::Mover;
use crate::probe::Gathered;
use crate::search::{self, Skin};
use crate::tree::{Bounds, Seeker, walk};
use crate::triangle::TIE;

/// An open sheet of water counts down to this many metres.
const DEEPEST_WATER: f32 = 1e6;

/// With more packets or movers than these nearby, queries look through all of them. Nothing is ever dropped.
const MOST_PACKETS: usize = 96;
const MOST_MOVERS: usize = 16;

/// What may reach into one box.
pub(crate) struct Gathering<'a> {
    region: Aabb<Native>,
    bounds: Bounds<Native>,
    packets: heapless::Vec<&'a Packet, MOST_PACKETS>,
    has_all_packets: bool,
    movers: heapless::Vec<&'a Mover, MOST_MOVERS>,
    has_all_movers: bool,
}

impl<'a> Gathering<'a> {
    #[cfg_attr(target_pointer_width = "64", inline(always))]
    pub(crate) fn new(region: &Region) -> Self {
        Self {
            region: Aabb::of(region),
            bounds: Bounds::new(region),
            packets: heapless::Vec::new(),
            has_all_packets: true,
            movers: heapless::Vec::new(),
            has_all_movers: true,
        }
    }

    #[cfg_attr(target_pointer_width = "64", inline(always))]
    pub(crate) fn gather(&mut self, level: &Level<'a>) {
        walk(&level.parts, self);
        for mover in level.movers.iter().filter(|mover| mover.is_near(&self.region)) {
            self.has_all_movers &= self.movers.push(mover).is_ok();
        }
    }

    #[cfg_attr(target_pointer_width = "64", inline(always))]
    pub(crate) fn view(&'a self, level: &'a Level<'a>) -> View<'a> {
        View {
            level,
            gathered: self.has_all_packets.then_some((&self.region, &self.packets)),
            near_movers: self.has_all_movers.then_some((&self.region, &self.movers)),
        }
    }
}

impl<'a> Seeker<'a> for Gathering<'a> {
    #[cfg_attr(target_pointer_width = "64", inline(always))]
    fn wants(&self, node: &Node) -> u32 {
        if self.has_all_packets { self.bounds.overlap(node) } else { 0 }
    }

    #[cfg_attr(target_pointer_width = "64", inline(always))]
    fn visit(&mut self, packet: &'a Packet) {
        if self.packets.push(packet).is_err() {
            self.has_all_packets = false;
        }
    }
}

pub(crate) struct View<'a> {
    level: &'a Level<'a>,
    gathered: Gathered<'a, Native>,
    /// Movers that were gathered beforehand, and the box for which they are complete.
    near_movers: Option<(&'a Aabb<Native>, &'a [&'a Mover])>,
}

impl<'a> View<'a> {
    /// With nothing gathered.
    #[inline]
    pub(crate) const fn whole(level: &'a Level<'a>) -> Self {
        Self { level, gathered: None, near_movers: None }
    }

    /// Calls `found` with each mover that `filter` accepts and that may reach into `region`.
    #[cfg_attr(target_pointer_width = "64", inline(always))]
    fn each_mover(&self, region: &Aabb<Native>, filter: &Filter, mut found: impl FnMut(&Mover)) {
        let mut consider = |mover: &Mover| {
            if !filter.skip_movers && mover.is_near(region) && filter.accepts(mover.surface, mover.layers) {
                found(mover);
            }
        };
        match self.near_movers {
            Some((complete, near)) if complete.contains(region) => near.iter().copied().for_each(consider),
            _ => self.level.movers.iter().for_each(&mut consider),
        }
    }

    /// The first of `hit` and any hits on movers.
    #[inline(never)]
    fn or_mover(&self, hit: Option<Hit>, query: &Sweep) -> Option<Hit> {
        let rank = |hit: &Hit| if hit.normal == hit.face_normal { hit.distance } else { hit.distance + TIE };
        let mut first = FirstHit::up_to(f32::INFINITY);
        if let Some(hit) = hit {
            first.offer(rank(&hit), hit);
        }
        self.each_mover(&search::bounds_of_sweep(query), &query.filter, |mover| {
            if let Some(hit) = mover.sweep(query) {
                first.offer(rank(&hit), hit);
            }
        });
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
            let region =
                Aabb::round_segment(&query.capsule).grown(query.capsule.radius + max(query.margin, 0.0));
            self.each_mover(&region, &query.filter, |mover| {
                mover.contact(query).into_iter().for_each(&mut *found)
            });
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

    fn movers(&self, query: &Encounter, found: &mut dyn FnMut(ColliderId, Movement)) {
        for mover in self.level.movers {
            if mover.may_have_met(query) && query.filter.accepts(mover.surface, mover.layers) {
                found(mover.surface.collider, mover.movement);
            }
        }
    }

    fn water_volume(&self, query: &Water) -> Option<Surface> {
        let mut lowest = None;
        self.each_mover(&Aabb::of(&Region::between(query.point, query.point)), &query.filter, |mover| {
            if mover.water_depth(query).is_some() && lowest.is_none_or(|lowest| mover.surface < lowest) {
                lowest = Some(mover.surface);
            }
        });
        lowest
    }

    fn water_depth(&self, query: &Water) -> Option<f32> {
        let mut deepest = self.still_water_depth(query);
        self.each_mover(&Aabb::of(&Region::between(query.point, query.point)), &query.filter, |mover| {
            // A total order, so that the order of movers does not pick between 0 and -0.
            deepest = mover.water_depth(query).into_iter().chain(deepest).max_by(f32::total_cmp);
        });
        deepest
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
