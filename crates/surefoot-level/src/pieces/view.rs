//! The queries of a world of pieces, over what has been gathered or else over the engine's own search.

use surefoot::math::{Vec3, max};
use surefoot::world::{
    ColliderId, Contact, Encounter, Filter, Hit, Material, Movement, Overlap, Region, Surface, Sweep, Tags,
    Water, World,
};

use super::gathered::Gathered;
use super::placed::{Form, Placed};
use super::{Colliders, DEEPEST};
use crate::first_hit::FirstHit;
use crate::lanes::Native;
use crate::probe::region_of;
use crate::search::bounds_of_sweep;
use crate::triangle::TIE;

/// An engine knows only where its movers are now. They are looked for as far beyond a region as one of this many m/s
/// gets in a tick. More would cost every step a wider search.
const FASTEST_MOVER: f32 = 120.0;

pub(super) struct View<'a> {
    pub(super) colliders: &'a dyn Colliders,
    pub(super) gathered: Option<&'a Gathered>,
}

impl View<'_> {
    /// Calls `found` with each piece that a query sees.
    fn visit(&self, region: &Region, filter: &Filter, mut found: impl FnMut(&Placed<'_>)) {
        let Some(gathered) = self.gathered.filter(|gathered| gathered.covers(region)) else {
            return self.ask_engine(region, filter, &mut found);
        };
        for placed in gathered.kept(filter).filter(|placed| self.is_wanted(placed.surface.collider, filter)) {
            found(&placed);
        }
        for lent in gathered.lent().iter().filter(|lent| filter.only.is_none_or(|only| only == **lent)) {
            self.ask_engine(region, &filter.only_on(*lent), &mut found);
        }
    }

    fn ask_engine(&self, region: &Region, filter: &Filter, found: &mut dyn FnMut(&Placed<'_>)) {
        // A mesh comes as many pieces in a row, and one question does for them all.
        let mut last: Option<(ColliderId, bool)> = None;
        self.colliders.pieces(region, filter, &mut |surface, pose, piece| {
            let collider = surface.collider;
            if last.is_none_or(|(known, _)| known != collider) {
                last = Some((collider, self.is_wanted(collider, filter)));
            }
            if last == Some((collider, true)) {
                piece.with_form(|form| found(&Placed { surface, pose, form }));
            }
        });
    }

    /// By the parts of a filter that an engine need not heed.
    fn is_wanted(&self, collider: ColliderId, filter: &Filter) -> bool {
        filter.only.is_none_or(|only| only == collider)
            && !(filter.skip_movers && self.colliders.is_mover(collider))
    }

    /// The deepest water over the query's point, with its depth. A point is under a mesh's water if the first triangle
    /// above it is seen from behind.
    fn water(&self, query: &Water) -> Option<(f32, Surface)> {
        if !self.colliders.tags().contains(Tags::WATER) {
            return None;
        }
        let mut solid: Option<(f32, Surface)> = None;
        let mut sheet: Option<(f32, bool, Surface)> = None;
        let region = Region::between(query.point, query.point + query.up * DEEPEST).grown(TIE);
        self.visit(&region, &query.filter, |placed| {
            placed.crossings(query, |depth, leaves| {
                if matches!(placed.form, Form::Facets(_)) {
                    let crossing = (depth, leaves, placed.surface);
                    sheet = sheet.filter(|nearest| *nearest < crossing).or(Some(crossing));
                } else if leaves {
                    solid = deeper(solid, (depth, placed.surface));
                }
            });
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

impl World for View<'_> {
    fn sweep(&self, query: &Sweep) -> Option<Hit> {
        let region = bounds_of_sweep::<Native>(query).region();
        let mut first = FirstHit::up_to(f32::INFINITY);
        self.visit(&region, &query.filter, |placed| placed.sweep(query, &mut first));
        first.hit()
    }

    fn contacts(&self, query: &Overlap, found: &mut dyn FnMut(Contact)) {
        let region = region_of(&query.capsule, max(query.margin, 0.0));
        self.visit(&region, &query.filter, |placed| placed.contacts(&query.capsule, query.margin, found));
    }

    fn movement(&self, collider: ColliderId) -> Option<Movement> {
        self.colliders.movement(collider)
    }

    fn movers(&self, query: &Encounter, found: &mut dyn FnMut(ColliderId, Movement)) {
        let region = query.region.grown(FASTEST_MOVER * query.seconds);
        self.colliders.movers(&region, &query.filter, &mut |collider| {
            if let Some(movement) = self.colliders.movement(collider) {
                found(collider, movement);
            }
        });
    }

    fn material(&self, surface: Surface, point: Vec3) -> Material {
        self.colliders.material(surface, point)
    }

    /// Water is still unless it is a mover or has a material, so colliders that know of neither have no currents.
    fn water_volume(&self, query: &Water) -> Option<Surface> {
        let (_, volume) = self.water(query)?;
        let has_material = self.colliders.material(volume, query.point) != Material::PLAIN;
        (has_material || self.colliders.is_mover(volume.collider)).then_some(volume)
    }

    fn water_depth(&self, query: &Water) -> Option<f32> {
        self.water(query).map(|(depth, _)| depth)
    }

    fn tags(&self) -> Tags {
        self.colliders.tags()
    }

    fn nearby(&self, region: &Region, run: &mut dyn FnMut(&dyn World)) {
        if self.gathered.is_some_and(|gathered| gathered.covers(region)) {
            return run(self);
        }
        let mut gathered = Gathered::new();
        gathered.gather(self.colliders, region);
        run(&View { colliders: self.colliders, gathered: Some(&gathered) });
    }
}
