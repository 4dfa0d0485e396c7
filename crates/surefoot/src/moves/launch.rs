//! Leaving a ramp or a crest with the velocity along it.
//!
//! A body leaves where the ground falls away from under it, if it would then fly for `ground.launch_time`. That is
//! decided by the shape of the ground ahead and not by one tick's stride, so it is the same at every rate.

use glam::Vec3;

use super::context::Context;
use crate::math::{Glide, max, tilt, unit};
use crate::motor::{Motion, Place};

/// Halvings of the stride that find the crest. Five put it within 2 cm, at 20 m/s and 30 Hz.
const HALVINGS: u32 = 5;
/// A way that rises by less than this sine is level.
const LEVEL_SINE: f32 = 0.02;
/// A slope is measured over this many radii, so that a pebble or a bevel is not taken for a ramp.
const RAMP_LENGTH: f32 = 2.0;

/// Walking along the level `glide`, or flying off a crest within it.
#[inline]
pub(super) fn walk_or_launch(cx: &Context<'_>, glide: Glide) -> Motion {
    let flight = if cx.tuning().ground.launch {
        launch(cx, glide.displacement, glide.velocity.length())
    } else {
        None
    };
    flight.unwrap_or(Motion::walk(glide))
}

#[inline(never)]
fn launch(cx: &Context<'_>, way: Vec3, speed: f32) -> Option<Motion> {
    let (normal, up) = (cx.body().ground?.normal, cx.up());
    let along = unit(tilt(way, normal, up))?;
    let stride = way.length();
    let to_crest = find_crest(cx, along, normal, stride)?;
    let crest = cx.body().place.moved(along * to_crest);
    let heading = mean_slope(cx, crest, along, normal)?;

    let time = cx.tuning().ground.launch_time;
    // A flight must be clear early on too, or the body would leave at a kink well before a cliff.
    if !(is_aloft(cx, crest, heading * speed, time / 3.0) && is_aloft(cx, crest, heading * speed, time)) {
        return None;
    }
    let beyond = stride - to_crest;
    let fall = cx.gravity().glide(heading.dot(up) * speed, up, cx.seconds() * beyond / stride);
    let level = heading - up * heading.dot(up);
    let flight = Glide::new(level * beyond, level * speed) + fall;
    Some(Motion::fall(flight).after(along * to_crest))
}

/// The metres along the ground to where it falls away, if that is within `stride`.
fn find_crest(cx: &Context<'_>, along: Vec3, normal: Vec3, stride: f32) -> Option<f32> {
    let (motor, shape, up) = (&cx.motor, &cx.profile.shape, cx.up());
    let is_rising = along.dot(up) > LEVEL_SINE;
    let has_fallen_away = |metres: f32| {
        let Some(under) = motor.cast(cx.body().place.moved(along * metres), -up, shape.snap_reach(stride))
        else {
            // A level or sinking body leaves an edge with its velocity anyway.
            return is_rising;
        };
        // Stairs are followed down, but a ramp's lip is left even where the floor beyond is near.
        under.face.dot(along) > LEVEL_SINE * normal.dot(up) || (is_rising && under.distance > shape.margin)
    };
    // Looking a little further than the motor goes makes sure that it never passes a crest unseen.
    let ahead = stride + shape.margin;
    if motor.would_rest_in_patch(along * ahead)
        || !has_fallen_away(ahead)
        || motor.cast(cx.body().place, along, stride).is_some()
    {
        return None;
    }
    let (mut before, mut after) = (0.0, stride);
    for _ in 0..HALVINGS {
        let middle = 0.5 * (before + after);
        if has_fallen_away(middle) {
            after = middle;
        } else {
            before = middle;
        }
    }
    Some(after)
}

/// The direction `along` the ground, made less steep if the slope that leads to `crest` is only a short one.
fn mean_slope(cx: &Context<'_>, crest: Place, along: Vec3, normal: Vec3) -> Option<Vec3> {
    let (shape, up) = (&cx.profile.shape, cx.up());
    let run = along * (RAMP_LENGTH * shape.radius);
    let rise = run.dot(up);
    if rise <= shape.skin {
        return Some(along);
    }
    let contact = cx.body().place.to(crest.position) + (up - normal) * shape.radius;
    let behind = cx.motor.ray(contact - run + up * (rise + shape.skin), -up, rise);
    // The ray reaches only ground that lies above the slope's own plane.
    let above_plane = behind.map_or(0.0, |ground| rise + shape.skin - ground.distance);
    unit(run - up * above_plane)
}

/// Whether a body that leaves `from` at `velocity` is still above the ground after `seconds`.
fn is_aloft(cx: &Context<'_>, from: Place, velocity: Vec3, seconds: f32) -> bool {
    let Some(direction) = unit(velocity) else { return false };
    let length = velocity.length() * seconds;
    let share = match cx.motor.cast(from, direction, length) {
        Some(hit) if cx.motor.is_walkable(hit.face) || hit.distance < cx.profile.shape.radius => {
            return false;
        }
        // A wall ahead is no reason to stay down, so the flight is judged where it would meet it.
        Some(wall) => max(wall.distance, 0.0) / length,
        None => 1.0,
    };
    let drop = 0.5 * cx.gravity().rising * seconds * seconds;
    cx.motor.cast(from.moved(direction * (length * share)), -cx.up(), drop * share).is_none()
}
