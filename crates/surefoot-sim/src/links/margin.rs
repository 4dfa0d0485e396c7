//! Making sure that a link works wherever, however fast and at whatever rate an agent begins it.

use glam::Vec3;
use surefoot::agent::LinkEntry;
use surefoot::traverse::{LinkKinds, Progress, Technique, Traversal};
use surefoot_nav::Spot;

use super::candidates::{Candidate, LATE, RUN, SETBACK, WALK};
use super::trial::{Entry, LinkTester};

/// Each way to begin: how far ahead and to the left of the start, as shares of the tolerance; the velocity likewise, as
/// shares of the entry speed; the radii by which the take-off is late; and the rate. The likeliest to fail come first.
const ENTRIES: [([f32; 2], [f32; 2], f32, u32); 11] = [
    ([0.0, 0.0], [0.0, 0.0], -0.8, 60),
    ([0.0, 1.0], [0.0, -1.0], -0.4, 30),
    ([1.0, 0.0], [-1.0, 0.0], -0.4, 30),
    ([1.0, 0.0], [0.0, 0.0], -0.4, 60),
    ([0.0, -1.0], [0.0, 1.0], -0.4, 60),
    ([-1.0, 0.0], [1.0, 0.0], 0.2, 30),
    ([0.7, 0.7], [0.0, 0.0], 0.0, 60),
    ([0.7, -0.7], [0.0, 0.0], 0.0, 30),
    ([-0.7, -0.7], [0.7, 0.7], 0.0, 30),
    ([-0.7, 0.7], [0.7, -0.7], 0.2, 144),
    ([0.0, 0.0], [-0.7, -0.7], -0.4, 144),
];
/// The share of the slowest take-off that worked at which a body still dares it.
const DARING: f32 = 0.95;
/// The metres by which a low jump clears the higher of its ends.
const CLEARANCE: f32 = 0.5;
/// The radii before a wall at which a jump onto it begins, if there is room.
const EARLY: f32 = 2.5;

/// The m/s at which a link is begun on a stepping stone or on ice, where a body could not turn at speed.
const HALTING_SPEED: f32 = 0.8;

/// One way of making a candidate's moves.
#[derive(Clone, Copy, PartialEq)]
struct Style {
    pace: f32,
    setback: f32,
    jump_height: f32,
    steers: bool,
}

/// The candidate with the first of a few techniques that never fails, and with what that really takes.
/// If it `halts`, the body all but stops before its run-up.
pub(super) fn verify(tester: &LinkTester<'_>, candidate: &Candidate, halts: bool) -> Option<Candidate> {
    let tried = candidate.traversal.technique;
    let rise = (candidate.to.point - candidate.start.brink.point).dot(tester.up).max(0.0);
    let is_plain = tried.air_jumps == 0 && !tried.dashes;
    let low = if is_plain { tried.jump_height.min(rise + CLEARANCE) } else { tried.jump_height };
    let setback = if rise > 0.0 && tried.jump_height > 0.0 { EARLY } else { SETBACK };
    let style = |setback, jump_height, steers| Style { pace: tried.pace, setback, jump_height, steers };
    let plain = style(SETBACK, tried.jump_height, true);
    // The neatest first.
    let mut styles = vec![style(setback, low, true), plain, Style { steers: false, ..plain }];
    styles.dedup();
    if tried.pace == RUN {
        styles.push(Style { pace: WALK, ..plain });
    }
    if halts {
        styles = vec![plain, Style { setback: LATE, ..plain }];
    }
    styles.into_iter().find_map(|Style { pace, setback, jump_height, steers }| {
        let (from, mut technique) = tester.run_up(&candidate.start, pace, setback)?;
        technique.jump_height = jump_height;
        technique.air_jumps = tried.air_jumps;
        technique.dashes = tried.dashes;
        technique.steers = steers;
        if halts {
            technique.entry_speed = technique.entry_speed.min(HALTING_SPEED);
        }
        let traversal = try_every_entry(tester, from, candidate.to.point, technique)?;
        Some(Candidate { from, traversal, ..*candidate })
    })
}

fn try_every_entry(
    tester: &LinkTester<'_>,
    from: Spot,
    to: Vec3,
    mut technique: Technique,
) -> Option<Traversal> {
    let in_world =
        |[ahead, left]: [f32; 2]| technique.heading * ahead + tester.up.cross(technique.heading) * left;
    let mut kinds = LinkKinds::NONE;
    let mut seconds = 0.0;
    let mut drop = 0f32;
    let mut slowest = f32::MAX;
    for (offset, velocity, lateness, rate) in ENTRIES {
        let feet = tester.mesh.ray(from, from.point + in_world(offset) * LinkEntry::TOLERANCE)?.spot.point;
        let velocity = in_world(velocity) * technique.entry_speed;
        let mut mistimed = technique;
        mistimed.run_up += lateness * tester.tuning().body.radius.min(0.5 * technique.run_up);
        let trial = tester.play(from.point, Some(to), mistimed, &Entry { feet, velocity, rate });
        if trial.ending != Some(Progress::Across) {
            return None;
        }
        kinds |= trial.kinds;
        seconds += trial.seconds / ENTRIES.len() as f32;
        drop = drop.max(trial.drop);
        slowest = slowest.min(trial.take_off_speed);
    }
    // A fast body can skim a gap by riding up the far lip, but whether the lip throws it aside is luck.
    if kinds == LinkKinds::DROP && drop < tester.tuning().body.radius {
        return None;
    }
    technique.take_off_speed = slowest - (1.0 - DARING) * slowest.abs().max(1.0);
    Some(Traversal::new(technique, kinds, seconds, drop))
}
