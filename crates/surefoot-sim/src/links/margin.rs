//! Making sure that a link works wherever, however fast and at whatever rate an agent begins it.

use glam::Vec3;
use surefoot::agent::LinkEntry;
use surefoot::traverse::{LinkKinds, Progress, Technique, Traversal};
use surefoot_nav::Spot;

use super::candidates::{Candidate, RUN, SETBACK, WALK};
use super::trial::{Entry, Rehearsal};

/// Each way to begin: how far ahead and to the left of the start, as shares of the tolerance; the velocity likewise, as
/// shares of the entry speed; and the rate. Those most likely to fail come first.
const ENTRIES: [([f32; 2], [f32; 2], u32); 9] = [
    ([0.0, 0.0], [0.0, 0.0], 60),
    ([0.0, 1.0], [0.0, -1.0], 30),
    ([1.0, 0.0], [-1.0, 0.0], 30),
    ([0.0, -1.0], [0.0, 1.0], 60),
    ([-1.0, 0.0], [1.0, 0.0], 30),
    ([0.7, 0.7], [0.0, 0.0], 60),
    ([0.7, -0.7], [0.0, 0.0], 30),
    ([0.0, 0.0], [0.7, 0.7], 144),
    ([0.0, 0.0], [-0.7, -0.7], 144),
];
/// The share of the slowest take-off that worked at which a body still dares it.
const DARING: f32 = 0.9;
/// The metres by which a low jump clears the higher of its ends.
const CLEARANCE: f32 = 0.5;
/// The radii before a wall at which a jump onto it begins, if there is room.
const EARLY: f32 = 2.5;

/// The candidate with the first of a few techniques that never fails, and with what that really takes.
pub(super) fn make_sure(rehearsal: &Rehearsal<'_>, candidate: &Candidate) -> Option<Candidate> {
    let tried = candidate.traversal.technique;
    let rise = (candidate.to.point - candidate.start.brink.point).dot(rehearsal.up).max(0.0);
    let is_plain = tried.air_jumps == 0 && !tried.dashes;
    let low = if is_plain { tried.jump_height.min(rise + CLEARANCE) } else { tried.jump_height };
    let setback = if rise > 0.0 && tried.jump_height > 0.0 { EARLY } else { SETBACK };
    // The neatest first: pace, setback, the jump's height, and whether it steers.
    let mut styles = vec![
        (tried.pace, setback, low, true),
        (tried.pace, SETBACK, tried.jump_height, true),
        (tried.pace, SETBACK, tried.jump_height, false),
    ];
    styles.dedup();
    if tried.pace == RUN {
        styles.push((WALK, SETBACK, tried.jump_height, true));
    }
    styles.into_iter().find_map(|(pace, setback, jump_height, steers)| {
        let (from, mut technique) = rehearsal.run_up(&candidate.start, pace, setback)?;
        technique.jump_height = jump_height;
        technique.air_jumps = tried.air_jumps;
        technique.dashes = tried.dashes;
        technique.steers = steers;
        let traversal = try_every_entry(rehearsal, from, candidate.to.point, technique)?;
        Some(Candidate { from, traversal, ..*candidate })
    })
}

fn try_every_entry(
    rehearsal: &Rehearsal<'_>,
    from: Spot,
    to: Vec3,
    mut technique: Technique,
) -> Option<Traversal> {
    let in_world =
        |[ahead, left]: [f32; 2]| technique.heading * ahead + rehearsal.up.cross(technique.heading) * left;
    let mut kinds = LinkKinds::NONE;
    let (mut seconds, mut drop, mut slowest) = (0.0, 0f32, f32::MAX);
    for (offset, velocity, rate) in ENTRIES {
        let feet = rehearsal.mesh.ray(from, from.point + in_world(offset) * LinkEntry::TOLERANCE)?.spot.point;
        let velocity = in_world(velocity) * technique.entry_speed(rehearsal.tuning());
        let trial = rehearsal.play(from.point, Some(to), technique, &Entry { feet, velocity, rate });
        if trial.ending != Some(Progress::Across) {
            return None;
        }
        kinds |= trial.kinds;
        seconds += trial.seconds / ENTRIES.len() as f32;
        drop = drop.max(trial.drop);
        slowest = slowest.min(trial.take_off_speed);
    }
    technique.take_off_speed = slowest - (1.0 - DARING) * slowest.abs().max(1.0);
    Some(Traversal::new(technique, kinds, seconds, drop))
}
