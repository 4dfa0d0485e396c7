//! A world as inexact as a physics engine.

use glam::Vec3;
use surefoot::state::hash;
use surefoot::world::{ColliderId, Contact, Hit, Movement, Overlap, Sweep, World};

/// Adds error to a world's answers, and lists its contacts backward.
pub struct Noisy<'a> {
    /// The exact world.
    pub world: &'a dyn World,
    /// The most error in a distance.
    pub metres: f32,
    /// The most error in a normal.
    pub degrees: f32,
}

impl Noisy<'_> {
    /// The error follows from the answer, as an engine's does.
    fn spoil(&self, distance: f32, point: Vec3, normal: Vec3) -> (f32, Vec3) {
        let bits = hash(&[point, normal, Vec3::splat(distance)]);
        let noise = |shift: u32| f32::from((bits >> shift) as i16) / 32_768.0;
        let lean =
            Vec3::new(noise(0), noise(16), noise(32)).clamp_length_max(1.0) * self.degrees.to_radians();
        (
            distance + self.metres * noise(48),
            if self.degrees > 0.0 { (normal + lean).normalize() } else { normal },
        )
    }
}

impl World for Noisy<'_> {
    fn sweep(&self, query: &Sweep) -> Option<Hit> {
        let mut hit = self.world.sweep(query)?;
        let (distance, normal) = self.spoil(hit.distance, hit.point, hit.normal);
        if hit.face_normal == hit.normal {
            hit.face_normal = normal;
        }
        (hit.distance, hit.normal) = (distance.max(0.0), normal);
        Some(hit)
    }

    fn contacts(&self, query: &Overlap, found: &mut dyn FnMut(Contact)) {
        let mut all = Vec::new();
        self.world.contacts(query, &mut |contact| all.push(contact));
        for mut contact in all.into_iter().rev() {
            (contact.gap, contact.normal) = self.spoil(contact.gap, contact.point, contact.normal);
            found(contact);
        }
    }

    fn movement(&self, collider: ColliderId) -> Option<Movement> {
        self.world.movement(collider)
    }
}
