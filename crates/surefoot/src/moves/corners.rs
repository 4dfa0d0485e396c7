//! Corner correction: a flight that would just clip a corner is moved round it.

use glam::Vec3;

use super::context::Context;
use crate::math::{Glide, flatten, level_unit, max, min, unit};
use crate::motor::{Blocked, Motion};

/// A head is not moved against a level speed of over this many m/s, since the player means to go that way.
const MEANT_SPEED: f32 = 1.0;

/// A flight along `glide`, with whatever correction `air.corner_correction` allows.
#[inline]
pub(super) fn corrected(cx: &mut Context<'_>, glide: Glide) -> Motion {
    let most = min(cx.tuning().air.corner_correction, cx.profile.shape.radius);
    let correction = if most > 0.0 { correct(cx, glide, most) } else { None };
    correction.unwrap_or(Motion::fall(glide))
}

#[inline(never)]
fn correct(cx: &mut Context<'_>, glide: Glide, most: f32) -> Option<Motion> {
    let direction = unit(glide.displacement)?;
    let hit = cx.motor.cast(cx.body().place, direction, glide.displacement.length())?;
    let to_hit = direction * max(hit.distance, 0.0);
    match hit.normal.dot(cx.up()) {
        ..-0.02 if glide.velocity.dot(cx.up()) <= 0.0 => under_lintel(cx, glide, &hit, to_hit, most),
        ..-0.02 => past_head(cx, glide, &hit.after(to_hit), to_hit, most),
        0.02.. => over_feet(cx, glide, &hit.after(to_hit), to_hit, most),
        _ => None,
    }
}

/// Moves a rising body aside, by the least that opens the way up.
fn past_head(cx: &Context<'_>, glide: Glide, hit: &Blocked, to_hit: Vec3, most: f32) -> Option<Motion> {
    let (motor, shape, up) = (&cx.motor, &cx.profile.shape, cx.up());
    let away = level_unit(hit.normal, up)?;
    if glide.velocity.dot(away) < -MEANT_SPEED {
        return None;
    }
    // Beside the corner and level with it, a sweep back measures the overlap, whatever the corner's profile.
    let room = most + shape.skin;
    let beside = cx.body().place.moved(to_hit + away * room);
    if motor.cast(cx.body().place, away, room).is_some_and(|wall| wall.distance < overlap_of(hit, cx))
        || motor.cast(beside, up, shape.radius).is_some_and(|roof| roof.normal.dot(up) < -0.02)
    {
        return None;
    }
    let spare = motor.cast(beside.moved(up * shape.radius), -away, room)?.distance;
    let shift = room - spare;
    (shift <= most + shape.margin).then(|| Motion::fall(glide).after(away * (shift + shape.margin)))
}

/// Moves a body that is not rising down, by the least that lets its head pass under an edge.
fn under_lintel(cx: &Context<'_>, glide: Glide, hit: &Blocked, to_hit: Vec3, most: f32) -> Option<Motion> {
    let (motor, shape, up) = (&cx.motor, &cx.profile.shape, cx.up());
    let toward = -level_unit(hit.normal, up)?;
    let room = most + shape.skin;
    let lowered = cx.body().place.moved(to_hit - up * room);
    if motor.cast(lowered, toward, shape.radius).is_some() {
        return None;
    }
    let spare = motor.cast(lowered.moved(toward * shape.radius), up, room)?.distance;
    let shift = room - spare + shape.margin - to_hit.dot(up);
    let is_clear = motor.cast(cx.body().place, -up, shift).is_none();
    (is_clear && room - spare <= most + shape.margin).then(|| Motion::fall(glide).after(-up * shift))
}

/// How far the body's side reaches past the point that its head touches.
fn overlap_of(hit: &Blocked, cx: &Context<'_>) -> f32 {
    cx.profile.shape.radius - flatten(hit.point, cx.up()).length()
}

/// Lifts a body onto a top that it would just miss.
fn over_feet(cx: &mut Context<'_>, glide: Glide, hit: &Blocked, to_hit: Vec3, most: f32) -> Option<Motion> {
    let (motor, shape, up) = (&cx.motor, &cx.profile.shape, cx.up());
    let toward = -level_unit(hit.normal, up)?;
    // A body that drops off an edge, or that only drifts past one, is left to fall.
    if glide.velocity.dot(toward) <= 0.0 || cx.heading().is_some_and(|heading| heading.dot(toward) <= 0.0) {
        return None;
    }
    if (motor.is_walkable(hit.normal) && !hit.is_edge()) || cx.is_taken(toward, shape.radius) {
        return None;
    }
    let room = most + shape.margin;
    let raised = cx.body().place.moved(to_hit + up * room);
    if motor.cast(raised, toward, shape.radius).is_some() {
        return None;
    }
    let top = motor.cast(raised.moved(toward * shape.radius), -up, room).filter(|top| motor.is_firm(top))?;
    let short_by = room + if top.is_edge() { top.point.dot(up) } else { -top.distance };
    // A jump that gets there by itself needs no help, and nor does a fall that the edge catches.
    let rising = max(glide.velocity.dot(up), 0.0);
    let clears = rising * rising > 2.0 * cx.gravity().rising * short_by;
    let is_caught = motor.is_firm(hit) && cx.body().fallen - to_hit.dot(up) >= short_by;
    if short_by > room || clears || is_caught {
        return None;
    }
    let lift = to_hit.dot(up) + short_by + shape.margin;
    if lift > 0.0 && motor.cast(cx.body().place, up, lift).is_some() {
        return None;
    }
    cx.motor.outcome.step_rise += max(lift, 0.0);
    // Feet that are held up gather no fall.
    let level = Glide::new(flatten(glide.displacement, up), flatten(glide.velocity, up) + up * rising);
    Some(Motion::fall(level).after(up * lift))
}
