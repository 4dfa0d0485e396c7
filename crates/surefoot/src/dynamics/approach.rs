//! Finding where a dynamic body is about to hit a character.
//!
//! This is conservative advancement in the body's own frame: the capsule is moved and turned backward, so that the
//! world can be asked about the body where it stands.

use glam::Vec3;

use super::RigidBody;
use crate::math::Rotation;
use crate::world::{Capsule, Contact, Overlap, World};

/// A gap under this many metres is a hit.
const TOUCHING: f32 = 1e-3;
/// A body that has not been reached after so many advances only grazes the capsule.
const MOST_ADVANCES: u32 = 8;

/// The closest approach of the query's capsule to anything that it sees.
pub(super) fn nearest(world: &dyn World, query: &Overlap) -> Option<Contact> {
    // A world lists contacts in any order, so a tie goes by the point.
    let place = |contact: &Contact| contact.point.to_array().map(f32::to_bits);
    let mut nearest: Option<Contact> = None;
    world.contacts(query, &mut |contact| {
        let is_sound = contact.gap.is_finite() && contact.point.is_finite() && contact.normal.is_normalized();
        // A world that lists no movers may not heed the filter.
        let is_wanted = query.filter.only.is_none_or(|only| only == contact.surface.collider);
        let is_nearer =
            nearest.is_none_or(|known| (contact.gap, place(&contact)) < (known.gap, place(&known)));
        if is_sound && is_wanted && is_nearer {
            nearest = Some(contact);
        }
    });
    nearest
}

/// Where `body` hits the query's capsule within `seconds`, if the capsule moves at `velocity`. The query must see only
/// that body. The gap is how far the two have yet to close along the normal.
pub(super) fn first_contact(
    world: &dyn World,
    query: &Overlap,
    velocity: Vec3,
    body: &RigidBody,
    seconds: f32,
) -> Option<Contact> {
    let capsule = query.capsule;
    let from_center = capsule.bottom() - body.center;
    let drift = velocity - body.velocity;
    let longest_lever = from_center.length() + capsule.length;
    let margin = query.margin + (drift.length() + body.spin.length() * longest_lever) * seconds;

    let mut time = 0.0;
    for _ in 0..MOST_ADVANCES {
        let turn = Rotation::about(body.spin, body.spin.length() * time);
        let shift = turn.inverse() * (from_center + drift * time) - from_center;
        let seen = Capsule { offset: capsule.offset + shift, up: turn.inverse() * capsule.up, ..capsule };
        let contact = nearest(world, &Overlap::new(seen, margin).filtered(query.filter))?;

        let normal = turn * contact.normal;
        let point = body.center + turn * (contact.point - body.center);
        let closing = (body.velocity_at(point) - velocity).dot(normal);
        if contact.gap < TOUCHING {
            return Some(Contact::new(contact.gap + closing * time, point, normal, contact.surface));
        }
        if contact.gap >= closing * (seconds - time) {
            return None;
        }
        time += contact.gap / closing;
    }
    None
}
