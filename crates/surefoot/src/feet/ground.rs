//! Feeling for the ground under a foot. Lengths are in leg lengths.

use glam::Vec3;

use super::{Frame, Leg};
use crate::math::{flatten, min, unit};
use crate::world::{Hit, Ray};

/// How far above and below the body's feet the ground is looked for, on top of what a slope adds.
const PROBE: f32 = 0.5;
/// The steepest ground that a sole is laid on, as a cosine. It is 50°.
const STEEPEST: f32 = 0.64;
/// Two places whose heights differ by more than this are on different steps.
const STEP: f32 = 0.04;
/// A foot is kept this far from a step's edge.
const EDGE_ROOM: f32 = 0.03;
/// Enough to find that edge to a centimetre.
const HALVINGS: u32 = 5;

/// The height at the level `place` of the plane through `point`.
pub(super) fn height_on(point: Vec3, normal: Vec3, place: Vec3, up: Vec3) -> f32 {
    (point - place).dot(normal) / normal.dot(up)
}

/// The ground at the level `place`. Like the result's point, that is measured from the body's feet.
pub(super) fn probe(place: Vec3, size: f32, frame: &Frame<'_>) -> Option<Hit> {
    let reach = PROBE * size + place.length();
    let from = place + frame.up * min(reach, 0.9 * frame.height);
    let ray = Ray::new(frame.feet + from, -frame.up, from.dot(frame.up) + reach).filtered(frame.filter);
    let mut hit = frame.world.ray(&ray).filter(|hit| hit.distance > 0.0 && hit.distance.is_finite())?;
    hit.point = from - frame.up * hit.distance;
    // Only a slope may be further off than a step.
    let slope = height_on(hit.point, hit.face_normal, Vec3::ZERO, frame.up);
    let is_near = min(slope.abs(), hit.point.dot(frame.up).abs()) <= PROBE * size + 0.3 * place.length();
    hit.normal = unit(hit.face_normal).filter(|normal| normal.dot(frame.up) > STEEPEST && is_near)?;
    Some(hit)
}

/// The least level move that puts the whole sole on one step, when the foot is `held` away from where `leg` has it.
pub(super) fn onto_one_step(leg: &Leg, held: Vec3, frame: &Frame<'_>) -> Option<Vec3> {
    let (up, size) = (frame.up, leg.length());
    let ahead = unit(flatten(leg.toe - leg.heel, up))?;
    // The sole will lie flat from whichever end is lower now.
    let sole = leg.heel.distance(leg.toe);
    let heel = if leg.heel.dot(up) < leg.toe.dot(up) { leg.heel } else { leg.toe - ahead * sole };
    let back = flatten(heel, up) + held - ahead * (EDGE_ROOM * size);
    let length = sole + 2.0 * EDGE_ROOM * size;

    let first = probe(back, size, frame)?;
    let is_same_step = |along: f32| {
        let ground = probe(back + ahead * along, size, frame);
        ground.is_none_or(|ground| height_on(first.point, first.normal, ground.point, up).abs() < STEP * size)
    };
    if is_same_step(length) {
        return None;
    }
    let (mut before, mut after) = (0.0, length);
    for _ in 0..HALVINGS {
        let middle = 0.5 * (before + after);
        if is_same_step(middle) {
            before = middle;
        } else {
            after = middle;
        }
    }
    Some(ahead * if after < length - before { after } else { before - length })
}
