//! A level's answers, from its own triangles and from its objects. What was gathered only makes them faster.

use surefoot::math::{Vec3, max};
use surefoot::world::{
    Capsule, Clearing, ColliderId, Contact, Encounter, Filter, Hit, Material, Movement, OpenGround, Overlap,
    Ray, Region, Room, Surface, Sweep, Tags, Water, World,
};

use crate::aabb::Aabb;
use crate::first_hit::FirstHit;
use crate::lanes::Native;
use crate::level::Level;
use crate::nearby::{LOOK_BACK, Near};
use crate::object::{Object, RAY_RADIUS};
use crate::probe::Gathered;
use crate::search::{self, Skin};
use crate::triangle::edge_rank;

pub(crate) struct View<'a> {
    pub(crate) level: &'a Level<'a>,
    pub(crate) gathered: Gathered<'a, Native>,
    /// Objects that were gathered beforehand, and the box for which they are complete.
    pub(crate) near: Option<(&'a Aabb<Native>, &'a [Near<'a>])>,
}

impl<'a> View<'a> {
    /// With nothing gathered.
    #[inline]
    pub(crate) const fn whole(level: &'a Level<'a>) -> Self {
        Self { level, gathered: None, near: None }
    }

    /// The gathered objects, if no other reaches into `region`.
    #[cfg_attr(target_pointer_width = "64", inline(always))]
    fn near(&self, region: &Aabb<Native>) -> Option<&'a [Near<'a>]> {
        self.near.filter(|(complete, _)| complete.contains(region)).map(|(_, near)| near)
    }

    /// Whether any object may reach into `region`. Most queries learn here that none does.
    #[cfg_attr(target_pointer_width = "64", inline(always))]
    fn may_meet_objects(&self, region: &Aabb<Native>) -> bool {
        self.near(region).is_none_or(|near| near.iter().any(|near| near.bounds.overlaps(region)))
    }

    /// Calls `found` with each object that `filter` may accept and whose bounds meet `region`.
    #[cfg_attr(target_pointer_width = "64", inline(always))]
    fn each_object(&self, region: &Aabb<Native>, filter: &Filter, mut found: impl FnMut(Object<'a>)) {
        let mut consider = |object: Object<'a>| {
            if object.may_pass(filter) {
                found(object);
            }
        };
        match self.near(region) {
            Some(near) => {
                near.iter()
                    .filter(|near| near.bounds.overlaps(region))
                    .for_each(|near| consider(near.object));
            }
            None => self.level.objects.search(region, &mut |object, _| consider(object)),
        }
    }

    /// Calls `found` with each object that may have been in `region` within `seconds`, and with its bounds.
    #[inline]
    fn each_in_wake(
        &self,
        region: &Aabb<Native>,
        seconds: f32,
        mut found: impl FnMut(Object<'a>, &Aabb<Native>),
    ) {
        let objects = &self.level.objects;
        match self.near(region).filter(|_| seconds <= LOOK_BACK) {
            Some(near) => {
                for near in near.iter().filter(|near| near.wake.overlaps(region)) {
                    found(near.object, &near.bounds);
                }
            }
            None => objects.search(&objects.reach(region, seconds), &mut found),
        }
    }

    /// The object that `collider` belongs to.
    #[cfg_attr(target_pointer_width = "64", inline(always))]
    fn owner(&self, collider: ColliderId) -> Option<Object<'a>> {
        if !self.level.objects.may_own(collider) {
            return None;
        }
        self.find_owner(collider)
    }

    #[inline(never)]
    fn find_owner(&self, collider: ColliderId) -> Option<Object<'a>> {
        let near = self.near.map_or(&[][..], |(_, near)| near);
        let nearby = near.iter().map(|near| near.object).find(|object| object.owns(collider));
        nearby.or_else(|| self.level.objects.owner(collider))
    }

    /// The one object that a query is for, if it is for one. Nothing else need be searched then.
    #[inline]
    fn only(&self, filter: &Filter) -> Option<Object<'a>> {
        self.owner(filter.only?)
    }

    /// The first of `hit` and of what `cast` finds on each object. Hits rank as they do among triangles.
    #[inline(never)]
    fn or_object(
        &self,
        hit: Option<Hit>,
        region: &Aabb<Native>,
        filter: &Filter,
        up: Vec3,
        cast: impl Fn(Object<'a>) -> Option<Hit>,
    ) -> Option<Hit> {
        let mut first = FirstHit::up_to(f32::INFINITY);
        let mut offer = |hit: Hit| {
            let is_on_face = hit.normal == hit.face_normal;
            first.offer(
                if is_on_face { hit.distance } else { edge_rank(hit.distance, hit.face_normal, up) },
                hit,
            );
        };
        hit.into_iter().for_each(&mut offer);
        self.each_object(region, filter, |object| cast(object).into_iter().for_each(&mut offer));
        first.hit()
    }

    #[inline(never)]
    fn sweep_among_objects(&self, query: &Sweep, bounds: &Aabb<Native>) -> Option<Hit> {
        if let Some(object) = self.only(&query.filter) {
            return object.is_seen(&query.filter, bounds).then(|| object.sweep(query))?;
        }
        let hit = search::sweep_within::<Native>(&self.level.parts, self.gathered, query, bounds);
        self.or_object(hit, bounds, &query.filter, query.capsule.up, |object| object.sweep(query))
    }

    #[inline(never)]
    fn stamp_of_objects(&self, region: &Region, seconds: f32) -> Option<u64> {
        let region = Aabb::of(region).rounded_out();
        let mut stamp = Some(0u64);
        self.each_in_wake(&region, seconds, |object, bounds| {
            if object.wake(bounds, seconds).overlaps(&region) {
                // A sum is the same in any order.
                stamp = stamp.zip(object.stamp()).map(|(sum, own)| sum.wrapping_add(own));
            }
        });
        stamp
    }

    /// Placements are not measured for room, since less is always a right answer.
    fn is_near_placement(&self, capsule: &Capsule, margin: f32) -> bool {
        let mut is_near = false;
        if !self.level.objects.placements.is_empty() {
            let reach = Aabb::round_segment(capsule).grown(capsule.radius + margin);
            self.level
                .objects
                .search(&reach, &mut |object, _| is_near |= matches!(object, Object::Placement(_)));
        }
        is_near
    }

    /// Calls `found` with the depth and the volume of the baked water at a point, and of each object's.
    #[inline]
    fn each_water(&self, query: &Water, mut found: impl FnMut((f32, Surface))) {
        search::water(&self.level.parts, query).into_iter().for_each(&mut found);
        if self.level.objects.tags().contains(query.filter.require) {
            let point = Aabb::round_segment(&Capsule::sphere(query.point, 0.0));
            self.each_object(&point, &query.filter, |object| {
                object.water(query).into_iter().for_each(&mut found)
            });
        }
    }
}

impl World for View<'_> {
    fn sweep(&self, query: &Sweep) -> Option<Hit> {
        let bounds = search::bounds_of_sweep(query);
        if !self.level.objects.is_empty() && (query.filter.only.is_some() || self.may_meet_objects(&bounds)) {
            return self.sweep_among_objects(query, &bounds);
        }
        search::sweep_within::<Native>(&self.level.parts, self.gathered, query, &bounds)
    }

    fn contacts(&self, query: &Overlap, found: &mut dyn FnMut(Contact)) {
        if self.only(&query.filter).is_none() {
            search::contacts::<Native>(&self.level.parts, self.gathered, query, found);
        }
        if !self.level.objects.is_empty() {
            let reach = max(query.capsule.radius + query.margin, 0.0);
            let region = Aabb::round_segment(&query.capsule).grown(reach);
            self.each_object(&region, &query.filter, |object| object.contacts(query, found));
        }
    }

    fn ray(&self, query: &Ray) -> Option<Hit> {
        let bounds = Aabb::of(&search::region_of_ray(query)).grown(RAY_RADIUS);
        if let Some(object) = self.only(&query.filter) {
            return object.is_seen(&query.filter, &bounds).then(|| object.ray(query))?;
        }
        let hit = search::ray::<Native>(&self.level.parts, self.gathered, query, Skin::Outside);
        if self.level.objects.is_empty() || !self.may_meet_objects(&bounds) {
            return hit;
        }
        self.or_object(hit, &bounds, &query.filter, Vec3::Y, |object| object.ray(query))
    }

    fn movement(&self, collider: ColliderId) -> Option<Movement> {
        self.owner(collider)?.movement()
    }

    fn movers(&self, query: &Encounter, found: &mut dyn FnMut(ColliderId, Movement)) {
        if !self.level.objects.is_empty() {
            let region = Aabb::of(&query.region);
            self.each_in_wake(&region, query.seconds, |object, bounds| {
                object.encounter(bounds, query, found)
            });
        }
    }

    #[inline]
    fn material(&self, surface: Surface, point: Vec3) -> Material {
        match self.owner(surface.collider) {
            Some(object) => object.material(surface, point),
            None => self.level.parts.material(surface),
        }
    }

    fn water_volume(&self, query: &Water) -> Option<Surface> {
        // The volume whose top is nearest wins, so that a current can be laid within a lake.
        let mut nearest: Option<(f32, Surface)> = None;
        self.each_water(query, |water| {
            nearest =
                nearest.into_iter().chain([water]).min_by(|a, b| a.0.total_cmp(&b.0).then(a.1.cmp(&b.1)));
        });
        nearest.map(|(_, volume)| volume)
    }

    fn water_depth(&self, query: &Water) -> Option<f32> {
        let mut deepest: Option<f32> = None;
        // A total order, so that the order of objects does not pick between 0 and -0.
        self.each_water(query, |(depth, _)| {
            deepest = deepest.into_iter().chain([depth]).max_by(f32::total_cmp)
        });
        deepest
    }

    fn tags(&self) -> Tags {
        self.level.tags()
    }

    fn stamp(&self) -> Option<u64> {
        self.level.stamp()
    }

    #[inline]
    fn stamp_within(&self, region: &Region, seconds: f32) -> Option<u64> {
        let of_objects =
            if self.level.objects.is_empty() { 0 } else { self.stamp_of_objects(region, seconds)? };
        Some(self.level.parts.checksum.wrapping_add(of_objects))
    }

    fn open_ground(&self, query: &OpenGround) -> Clearing {
        let clearing = search::open_ground::<Native>(&self.level.parts, query);
        let reach = clearing.radius() + query.drop;
        if self.is_near_placement(&query.capsule, reach) { Clearing::NONE } else { clearing }
    }

    fn room(&self, query: &Room) -> f32 {
        if let Some((normal, way)) = query.ground.zip(query.along) {
            return crate::extent::extent::<Native>(&self.level.parts, self.gathered, query, normal, way);
        }
        let mut room = crate::room::room::<Native>(&self.level.parts, self.gathered, query);
        if self.is_near_placement(&query.capsule, room) {
            room = 0.0;
        }
        let wet = Water::new(query.capsule.bottom(), query.capsule.up);
        if room > 0.0 && self.tags().contains(Tags::WATER) && self.water_depth(&wet).is_some() {
            0.0
        } else {
            room
        }
    }

    fn nearby(&self, _: &Region, run: &mut dyn FnMut(&dyn World)) {
        run(self);
    }
}
