//! Worlds that hide their hints, and that count what they are asked.

use std::cell::Cell;

use glam::Vec3;
use surefoot::world::{
    Clearing, ColliderId, Contact, Encounter, Hit, Material, Movement, OpenGround, Overlap, Ray, Region,
    Surface, Sweep, Tags, Water, World,
};

/// A world's answers, with nothing that only saves time.
pub struct Unhinted<'a>(pub &'a dyn World);

impl World for Unhinted<'_> {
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

    fn movers(&self, query: &Encounter, found: &mut dyn FnMut(ColliderId, Movement)) {
        self.0.movers(query, found);
    }

    fn material(&self, surface: Surface, point: Vec3) -> Material {
        self.0.material(surface, point)
    }

    fn water_volume(&self, query: &Water) -> Option<Surface> {
        self.0.water_volume(query)
    }

    fn water_depth(&self, query: &Water) -> Option<f32> {
        self.0.water_depth(query)
    }
}

/// A world of still, plain surfaces that counts its sweeps and searches for contacts, and has the hints for a body's cache.
pub struct Counted<'a>(pub &'a dyn World, pub Cell<u32>);

impl World for Counted<'_> {
    fn sweep(&self, query: &Sweep) -> Option<Hit> {
        self.1.set(self.1.get() + 1);
        self.0.sweep(query)
    }

    fn contacts(&self, query: &Overlap, found: &mut dyn FnMut(Contact)) {
        self.1.set(self.1.get() + 1);
        self.0.contacts(query, found);
    }

    fn tags(&self) -> Tags {
        self.0.tags()
    }

    fn stamp_within(&self, region: &Region, seconds: f32) -> Option<u64> {
        self.0.stamp_within(region, seconds)
    }

    fn open_ground(&self, query: &OpenGround) -> Clearing {
        self.0.open_ground(query)
    }
}
