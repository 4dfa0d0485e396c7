//! A level's movers and placements, and how to find those that matter.

use surefoot::math::max;
use surefoot::world::{ColliderId, Tags};

use crate::aabb::Aabb;
use crate::index::Tables;
use crate::label;
use crate::lanes::{Lanes, Native, each};
use crate::mover::Mover;
use crate::object::Object;
use crate::placement::Placement;

/// What is true of all the objects of one kind.
#[derive(Clone, Copy)]
struct Summary {
    tags: Tags,
    top_speed: f32,
}

impl Summary {
    const EMPTY: Self = Self { tags: Tags::NONE, top_speed: 0.0 };

    #[inline]
    fn add(&mut self, tags: Tags, top_speed: f32) {
        self.tags |= tags;
        self.top_speed = max(top_speed, self.top_speed);
    }
}

/// Rules out four movers at a time by their x and z alone, along which most worlds are widest.
struct Sieve {
    min: [Native; 2],
    max: [Native; 2],
}

impl Sieve {
    const AXES: [usize; 2] = [0, 2];

    /// For movers that reach no further than `radius` from their centres.
    #[inline]
    fn new(region: &Aabb<Native>, radius: f32) -> Self {
        let centers = region.grown(radius).rounded_out().region();
        Self {
            min: Self::AXES.map(|axis| Native::splat(centers.min[axis])),
            max: Self::AXES.map(|axis| Native::splat(centers.max[axis])),
        }
    }

    /// The movers that may reach into the region, one to a bit.
    #[cfg_attr(target_pointer_width = "64", inline(always))]
    fn passes(&self, movers: &[Mover; 4]) -> u32 {
        let within = |at: usize| {
            let part = |lane: usize| movers[lane].movement.pose.position[Self::AXES[at]];
            let centers = <Native as Lanes>::new([part(0), part(1), part(2), part(3)]);
            self.min[at].le(centers) & centers.le(self.max[at])
        };
        Native::bits(within(0) & within(1))
    }
}

#[derive(Clone, Copy)]
pub(crate) struct Objects<'a> {
    pub(crate) movers: &'a [Mover],
    pub(crate) placements: &'a [Placement<'a>],
    /// It is dropped whenever either list is replaced, so it is never out of date.
    pub(crate) index: Option<Tables<'a>>,
    of_movers: Summary,
    of_placements: Summary,
    /// The greatest collider among the movers. Baked colliders are greater by default, so they need no search.
    last_mover: ColliderId,
    /// The greatest bounding radius among the movers.
    largest_radius: f32,
}

impl Default for Objects<'_> {
    fn default() -> Self {
        Self::NONE
    }
}

impl<'a> Objects<'a> {
    pub(crate) const NONE: Self = Self {
        movers: &[],
        placements: &[],
        index: None,
        of_movers: Summary::EMPTY,
        of_placements: Summary::EMPTY,
        last_mover: ColliderId(0),
        largest_radius: 0.0,
    };

    pub(crate) fn set_movers(&mut self, movers: &'a [Mover]) {
        self.movers = movers;
        self.index = None;
        self.of_movers = Summary::EMPTY;
        self.last_mover = ColliderId(0);
        self.largest_radius = 0.0;
        for mover in movers {
            self.of_movers.add(mover.surface.tags, mover.top_speed());
            self.last_mover = self.last_mover.max(mover.surface.collider);
            self.largest_radius = max(mover.bounding_radius(), self.largest_radius);
        }
    }

    pub(crate) fn set_placements(&mut self, placements: &'a [Placement<'a>]) {
        self.placements = placements;
        self.index = None;
        self.of_placements = Summary::EMPTY;
        for placement in placements {
            self.of_placements.add(placement.parts().tags, placement.top_speed());
        }
    }

    /// All of them, in the order of their numbers: movers first.
    #[inline]
    pub(crate) fn iter(&self) -> impl Iterator<Item = Object<'a>> + use<'a> {
        self.movers.iter().map(Object::Mover).chain(self.placements.iter().map(Object::Placement))
    }

    #[inline]
    fn numbered(&self, number: usize) -> Option<Object<'a>> {
        match number.checked_sub(self.movers.len()) {
            Some(placement) => self.placements.get(placement).map(Object::Placement),
            None => self.movers.get(number).map(Object::Mover),
        }
    }

    pub(crate) const fn len(&self) -> usize {
        self.movers.len() + self.placements.len()
    }

    #[inline]
    pub(crate) const fn is_empty(&self) -> bool {
        self.movers.is_empty() && self.placements.is_empty()
    }

    #[inline]
    pub(crate) fn tags(&self) -> Tags {
        self.of_movers.tags | self.of_placements.tags
    }

    /// A box that meets the bounds of every object whose [wake](Object::wake) over `seconds` meets `region`.
    #[inline]
    pub(crate) fn reach(&self, region: &Aabb<Native>, seconds: f32) -> Aabb<Native> {
        // A wake is rounded in its own way, so this goes a little further.
        const ROUNDED_UP: f32 = 1.001;
        let top_speed = max(self.of_movers.top_speed, self.of_placements.top_speed);
        region.grown(top_speed * max(seconds, 0.0) * ROUNDED_UP).rounded_out()
    }

    /// Calls `found`, in no order that it can rely on, with each object whose bounds meet `region`, and those bounds.
    #[inline(never)]
    pub(crate) fn search(&self, region: &Aabb<Native>, found: &mut dyn FnMut(Object<'a>, &Aabb<Native>)) {
        let mut consider = |object: Object<'a>| {
            if let Some(bounds) = object.bounds().filter(|bounds| bounds.overlaps(region)) {
                found(object, &bounds);
            }
        };
        if let Some(index) = &self.index {
            return index.search(region, |number| self.numbered(number).into_iter().for_each(&mut consider));
        }
        let (fours, rest) = self.movers.as_chunks::<4>();
        let sieve = Sieve::new(region, self.largest_radius);
        for four in fours {
            for mover in
                each(sieve.passes(four)).map(|lane| &four[lane]).filter(|mover| mover.may_reach(region))
            {
                consider(Object::Mover(mover));
            }
        }
        for mover in rest.iter().filter(|mover| mover.may_reach(region)) {
            consider(Object::Mover(mover));
        }
        for placement in self.placements {
            consider(Object::Placement(placement));
        }
    }

    /// Whether `collider` is worth looking for.
    #[inline]
    pub(crate) fn may_own(&self, collider: ColliderId) -> bool {
        let may_be_mover = collider <= self.last_mover && !self.movers.is_empty();
        may_be_mover || (Placement::id_of(collider).is_some() && !self.placements.is_empty())
    }

    /// The object that `collider` belongs to.
    pub(crate) fn owner(&self, collider: ColliderId) -> Option<Object<'a>> {
        if let Some(index) = &self.index {
            let whole = || index.number_of(label::whole(Placement::id_of(collider)?));
            return self
                .numbered(index.number_of(collider).or_else(whole)?)
                .filter(|object| object.owns(collider));
        }
        let movers = if collider <= self.last_mover { self.movers } else { &[] };
        let placements = if Placement::id_of(collider).is_some() { self.placements } else { &[] };
        let mut objects = movers.iter().map(Object::Mover).chain(placements.iter().map(Object::Placement));
        objects.find(|object| object.owns(collider))
    }

    /// A hash of the objects that is the same in any order, and zero for none. There is none if any of them can move.
    pub(crate) fn stamp(&self) -> Option<u64> {
        let is_still = self.movers.is_empty() && !self.placements.iter().any(Placement::is_moving);
        is_still.then(|| self.placements.iter().map(Placement::stamp).fold(0, u64::wrapping_add))
    }
}
