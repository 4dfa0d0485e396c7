//! The queries of one placement. Each is turned into the frame of the baked level, and its answer is turned back.

use surefoot::math::Vec3;
use surefoot::world::{Capsule, ColliderId, Contact, Filter, Hit, Overlap, Ray, Surface, Sweep, Tags, Water};

use super::Placement;
use crate::lanes::Native;
use crate::search::{self, Skin};

/// The metres by which a point may lie outside the level's bounds, by rounding, and still be in its water.
const WATER_SLACK: f32 = 1e-3;

impl Placement<'_> {
    /// Whether a query with `filter` may see any of it.
    #[inline]
    pub(crate) fn may_pass(&self, filter: &Filter) -> bool {
        !(filter.skip_movers && self.is_moving())
            && filter.layers & self.layers != 0
            && self.parts.tags.contains(filter.require)
            && filter.only.is_none_or(|only| Self::id_of(only) == Some(self.id()))
    }

    /// Calls `found` once with each collider of a moving placement that `filter` may accept.
    pub(crate) fn moving_colliders(&self, filter: &Filter, found: &mut dyn FnMut(ColliderId)) {
        // Its solid meshes have many tags between them, so those are left for later queries to judge.
        let mut any_tags = *filter;
        any_tags.skip = Tags::NONE;
        any_tags.require = Tags::NONE;
        if any_tags.accepts(Surface::new(self.collider(), Tags::NONE), self.layers) {
            found(self.collider());
        }
        if filter.skip.contains(Tags::WATER) || !self.parts.tags.contains(Tags::WATER) {
            return;
        }
        for (surface, layers) in (0..).map_while(|mesh| self.parts.labelled_mesh(mesh)) {
            if surface.tags.contains(Tags::WATER) && filter.accepts(surface, layers & self.layers) {
                found(surface.collider);
            }
        }
    }

    fn local_filter(&self, filter: &Filter) -> Filter {
        filter.on_layers(filter.layers & self.layers)
    }

    fn local_direction(&self, direction: Vec3) -> Vec3 {
        self.movement.pose.rotation.inverse() * direction
    }

    fn local_capsule(&self, capsule: &Capsule) -> Capsule {
        let mut local = *capsule;
        local.anchor = self.localise(capsule.anchor);
        local.offset = self.local_direction(capsule.offset);
        local.up = self.local_direction(capsule.up);
        local
    }

    fn world_point(&self, point: Vec3) -> Vec3 {
        self.movement.pose.position + self.movement.pose.rotation * point
    }

    fn world_hit(&self, hit: Hit) -> Hit {
        let turn = self.movement.pose.rotation;
        Hit::new(hit.distance, self.world_point(hit.point), turn * hit.normal, hit.surface)
            .on_edge_of(turn * hit.face_normal)
    }

    #[inline(never)]
    pub(crate) fn sweep(&self, query: &Sweep) -> Option<Hit> {
        let local = Sweep::new(
            self.local_capsule(&query.capsule),
            self.local_direction(query.direction),
            query.distance,
        )
        .filtered(self.local_filter(&query.filter));
        search::sweep::<Native>(&self.parts, None, &local).map(|hit| self.world_hit(hit))
    }

    #[inline(never)]
    pub(crate) fn contacts(&self, query: &Overlap, found: &mut dyn FnMut(Contact)) {
        let local = Overlap::new(self.local_capsule(&query.capsule), query.margin)
            .filtered(self.local_filter(&query.filter));
        search::contacts::<Native>(&self.parts, None, &local, &mut |contact| {
            let normal = self.movement.pose.rotation * contact.normal;
            found(Contact::new(contact.gap, self.world_point(contact.point), normal, contact.surface));
        });
    }

    #[inline(never)]
    pub(crate) fn ray(&self, query: &Ray) -> Option<Hit> {
        let local =
            Ray::new(self.localise(query.origin), self.local_direction(query.direction), query.distance)
                .filtered(self.local_filter(&query.filter));
        search::ray::<Native>(&self.parts, None, &local, Skin::Outside).map(|hit| self.world_hit(hit))
    }

    /// The depth of its water at a point, and the volume.
    #[inline(never)]
    pub(crate) fn water(&self, query: &Water) -> Option<(f32, Surface)> {
        let point = self.localise(query.point);
        // An open sheet ends with the level's bounds, or a pool on deck would reach down through the keel.
        let within = self.own_bounds?.grown(WATER_SLACK);
        if !(within.min.cmple(point) & point.cmple(within.max)).all() {
            return None;
        }
        let local =
            Water::new(point, self.local_direction(query.up)).filtered(self.local_filter(&query.filter));
        search::water(&self.parts, &local)
    }
}
