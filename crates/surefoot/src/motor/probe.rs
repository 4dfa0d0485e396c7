//! The motor's questions to the world: thinned, checked, and put in the body's own terms.

use glam::Vec3;

use super::{Motor, Place, Warnings};
use crate::math::{max, unit};
use crate::world::{Capsule, Contact, Filter, Hit, Overlap, Ray, Surface, Sweep, Tags};

/// Where a sweep of the full capsule ends.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Blocked {
    /// Negative if the capsule already reaches a little way in.
    pub(crate) distance: f32,
    pub(crate) normal: Vec3,
    pub(crate) face: Vec3,
    /// From the feet, where the sweep began, to the point touched.
    pub(crate) point: Vec3,
    pub(crate) surface: Surface,
}

impl Blocked {
    pub(crate) fn is_edge(&self) -> bool {
        self.normal.dot(self.face) < 0.9999
    }

    /// The same hit as seen after the body has moved by `displacement`.
    pub(crate) fn after(self, displacement: Vec3) -> Self {
        Self { point: self.point - displacement, ..self }
    }
}

/// The nearest contacts, nearest first, with one for each distinct normal.
pub(crate) type Contacts = heapless::Vec<Contact, 8>;

fn is_unit(normal: Vec3) -> bool {
    (normal.length_squared() - 1.0).abs() < 0.05
}

fn is_near(point: Vec3) -> bool {
    point.length_squared() < 1e20
}

fn is_sound(contact: &Contact) -> bool {
    contact.gap.abs() < 1e9 && is_unit(contact.normal) && is_near(contact.point)
}

/// Normals within about a degree share a bucket. Unlike "near enough", that does not depend on order.
fn bucket(normal: Vec3) -> [i8; 3] {
    normal.to_array().map(|part| (part * 64.0 + if part < 0.0 { -0.5 } else { 0.5 }) as i8)
}

/// A total order, so that the order in which a world lists contacts changes nothing.
fn precedes(a: &Contact, b: &Contact) -> bool {
    let rest = |c: &Contact| {
        (c.surface, c.normal.to_array().map(f32::to_bits), c.point.to_array().map(f32::to_bits))
    };
    a.gap.total_cmp(&b.gap).then_with(|| rest(a).cmp(&rest(b))).is_lt()
}

impl Motor<'_> {
    /// The body's capsule with its feet at `place`.
    #[inline]
    pub(crate) fn capsule(&self, place: Place) -> Capsule {
        let mut capsule =
            Capsule::standing(place.position, self.body.up, self.shape.radius, self.body.height);
        capsule.offset += place.remainder;
        capsule
    }

    pub(crate) fn is_walkable(&self, normal: Vec3) -> bool {
        normal.dot(self.body.up) >= self.shape.slope_cos
    }

    /// Sweeps the body from `from`, against the world and the fences.
    #[inline(never)]
    pub(crate) fn cast(&self, from: Place, direction: Vec3, distance: f32) -> Option<Blocked> {
        let mut hit = self.cast_filtered(self.filter(), from, direction, distance);
        if !self.body.crushers.is_empty() && self.stands_on_crushers {
            hit = self.cast_crushers(from, direction, hit.map_or(distance, |hit| hit.distance)).or(hit);
        }
        if self.fences.is_none() {
            return hit;
        }
        self.cast_fences(from, direction, hit.map_or(distance, |hit| hit.distance)).or(hit)
    }

    /// The same from where the body is, for the few sweeps that every step makes. Their hits then stay in registers.
    #[cfg_attr(target_pointer_width = "64", inline(always))]
    pub(super) fn cast_inlined(&self, direction: Vec3, distance: f32) -> Option<Blocked> {
        if !self.body.crushers.is_empty() || self.fences.is_some() {
            return self.cast(self.body.place, direction, distance);
        }
        let mut sweep = self.thin_sweep(self.body.place, direction, distance);
        self.narrow(&mut sweep.filter);
        self.first_block(&sweep, self.body.place, direction, distance)
    }

    /// Sweeps the body against the world alone. It sweeps a little thinner, then backs off to the full radius: at the
    /// full radius, rounding would make every surface that it rests on a hit or a way through.
    #[cfg_attr(target_pointer_width = "64", inline(always))]
    pub(super) fn cast_filtered(
        &self,
        filter: Filter,
        from: Place,
        direction: Vec3,
        distance: f32,
    ) -> Option<Blocked> {
        self.first_block(
            &self.thin_sweep(from, direction, distance).filtered(filter),
            from,
            direction,
            distance,
        )
    }

    #[cfg_attr(target_pointer_width = "64", inline(always))]
    fn thin_sweep(&self, from: Place, direction: Vec3, distance: f32) -> Sweep {
        let mut capsule = self.capsule(from);
        capsule.radius -= self.shape.margin;
        Sweep::new(capsule, direction, distance + self.shape.lookahead)
    }

    /// What stops the body within `distance` of `from`, given its thin `sweep` along `direction`.
    #[cfg_attr(target_pointer_width = "64", inline(always))]
    fn first_block(&self, sweep: &Sweep, from: Place, direction: Vec3, distance: f32) -> Option<Blocked> {
        let answer = self.world.sweep(sweep);
        let hit = answer.as_ref().filter(|hit| self.is_sound_hit(hit))?;
        if hit.surface.tags.contains(Tags::ONE_WAY) && !self.stops_on_one_way(hit, from, direction) {
            return self.backed_off(&self.sweep_through_one_way(sweep, from)?, from, direction, distance);
        }
        self.backed_off(hit, from, direction, distance)
    }

    /// Sweeps a capsule as wide as the body and `height` tall, against what blocks the body from the side.
    pub(crate) fn cast_with_height(
        &self,
        from: Place,
        height: f32,
        direction: Vec3,
        distance: f32,
    ) -> Option<Blocked> {
        let mut capsule = self.capsule(from);
        capsule.length = max(height - 2.0 * capsule.radius, 0.0);
        capsule.radius -= self.shape.margin;
        let sweep = Sweep::new(capsule, direction, distance + self.shape.lookahead).filtered(self.solid());
        self.backed_off(&self.checked(self.world.sweep(&sweep))?, from, direction, distance)
    }

    /// A hit of the thin sweep, for the body at its full radius, if that is within `distance`.
    #[cfg_attr(target_pointer_width = "64", inline(always))]
    pub(super) fn backed_off(
        &self,
        hit: &Hit,
        from: Place,
        direction: Vec3,
        distance: f32,
    ) -> Option<Blocked> {
        let backed = hit.distance - self.shape.margin / max(-direction.dot(hit.normal), 0.01);
        if backed >= distance {
            return None;
        }
        Some(Blocked {
            distance: backed,
            normal: self.in_plane_normal(hit.normal),
            face: self.in_plane_normal(hit.face_normal),
            point: from.to(hit.point),
            surface: hit.surface,
        })
    }

    /// A one-way surface holds only a body that comes onto it from above.
    #[cold]
    fn stops_on_one_way(&self, hit: &Hit, from: Place, direction: Vec3) -> bool {
        let up = self.body.up;
        let over_feet = (from.to(hit.point) - direction * hit.distance).dot(hit.face_normal);
        let hang = self.body.ground.map_or(self.body.fallen, |_| self.shape.radius);
        hit.distance > 0.0
            && self.is_walkable(hit.face_normal)
            && (hit.normal.dot(up) >= self.shape.edge_cos || over_feet <= 0.0)
            && over_feet <= hang + self.shape.margin
    }

    /// The floor that the lowest point of the body meets, when `sweep` is made with that alone.
    pub(super) fn sweep_sole(&self, mut sweep: Sweep, from: Place) -> Option<Hit> {
        sweep.capsule.offset = from.remainder + self.body.up * self.shape.skin;
        sweep.capsule.length = 0.0;
        sweep.capsule.radius = self.shape.skin - self.shape.margin;
        self.checked(self.world.sweep(&sweep))
            .filter(|hit| hit.distance > 0.0 && self.is_walkable(hit.normal))
    }

    /// While the capsule is inside one such surface, only its sole can tell whether it meets another.
    #[inline(never)]
    fn sweep_through_one_way(&self, sweep: &Sweep, from: Place) -> Option<Hit> {
        let solid = self.checked(self.world.sweep(&sweep.filtered(sweep.filter.skipping(Tags::ONE_WAY))));
        let landing = self.sweep_sole(sweep.filtered(sweep.filter.requiring(Tags::ONE_WAY)), from);
        match (solid, landing) {
            (Some(solid), Some(landing)) if landing.distance < solid.distance => Some(landing),
            _ => solid.or(landing),
        }
    }

    /// A ray from a point given from the feet, against what blocks the body from the side.
    pub(crate) fn ray(&self, from_feet: Vec3, direction: Vec3, distance: f32) -> Option<Hit> {
        let origin = self.body.place.moved(from_feet).position;
        self.checked(self.world.ray(&Ray::new(origin, direction, distance).filtered(self.solid())))
    }

    /// The filter without one-way surfaces, which never push.
    pub(crate) fn solid(&self) -> Filter {
        self.filter().skipping(Tags::ONE_WAY)
    }

    pub(crate) fn contacts(&self, query: &Overlap) -> Contacts {
        let mut kept = Contacts::new();
        self.world.contacts(query, &mut |contact| {
            if !is_sound(&contact) {
                return self.warn(Warnings::BAD_ANSWER);
            }
            let twin = kept.iter().position(|known| bucket(known.normal) == bucket(contact.normal));
            if let Some(rival) = twin.or(kept.is_full().then(|| kept.len() - 1)) {
                if !precedes(&contact, &kept[rival]) {
                    return;
                }
                kept.remove(rival);
            }
            let index = kept.iter().take_while(|known| precedes(known, &contact)).count();
            // There is room: a full list has just lost an entry.
            let _ = kept.insert(index, contact);
        });
        kept
    }

    /// What the body at `place` touches within `margin`.
    pub(crate) fn touching(&self, place: Place, margin: f32) -> Contacts {
        self.contacts(&Overlap::new(self.capsule(place), margin).filtered(self.solid()))
    }

    /// The first of [`touching`](Self::touching) where the body is. Every step asks this, so it keeps no list.
    #[cfg_attr(target_pointer_width = "64", inline(always))]
    pub(super) fn deepest_contact(&self, margin: f32) -> Option<Contact> {
        let mut deepest = None;
        let mut query = Overlap::new(self.capsule(self.body.place), margin);
        self.narrow(&mut query.filter);
        query.filter.skip |= Tags::ONE_WAY;
        self.world.contacts(&query, &mut |contact| {
            if !is_sound(&contact) {
                self.warn(Warnings::BAD_ANSWER);
            } else if deepest.is_none_or(|deepest| precedes(&contact, &deepest)) {
                deepest = Some(contact);
            }
        });
        deepest
    }

    /// Drops a hit that cannot be computed with.
    #[inline]
    pub(crate) fn checked(&self, hit: Option<Hit>) -> Option<Hit> {
        hit.filter(|hit| self.is_sound_hit(hit))
    }

    #[cfg_attr(target_pointer_width = "64", inline(always))]
    fn is_sound_hit(&self, hit: &Hit) -> bool {
        let sound =
            hit.distance.abs() < 1e9 && is_unit(hit.normal) && is_unit(hit.face_normal) && is_near(hit.point);
        if !sound {
            self.warn(Warnings::BAD_ANSWER);
        }
        sound
    }

    /// Within a locked plane, a surface acts as its section by that plane.
    #[cfg_attr(target_pointer_width = "64", inline(always))]
    pub(super) fn in_plane_normal(&self, normal: Vec3) -> Vec3 {
        if self.body.is_locked() { unit(self.body.in_plane(normal)).unwrap_or(normal) } else { normal }
    }
}
