//! One lap of the course.

use glam::Vec3;
use surefoot::Button::{Attack, Crouch, Dash, HeavyAttack, Jump, Sprint};
use surefoot::{Intent, Mode};

use super::legs::{self, Leg, Until};
use super::{SPAWN, TUNING};
use crate::scenario::Scenario;

const LEGS: &[Leg] = {
    use Until::{In, Past, Recovered, Seconds};
    let (east, south, west, north, still) = (Vec3::X, Vec3::Z, Vec3::NEG_X, Vec3::NEG_Z, Vec3::ZERO);
    &[
        (still, &[], Seconds(0.4)),
        (east, &[], Past(11.6)),
        (east, &[Jump], In(Mode::Run)),
        (east, &[Sprint], Past(30.5)),
        (east, &[Sprint, Crouch], Past(36.0)),
        (east, &[], Past(43.7)),
        (still, &[], In(Mode::Idle)),
        (south, &[], Past(2.5)),
        (south, &[Jump], Past(6.0)),
        (south, &[], Past(11.5)),
        (south, &[Jump], Seconds(0.55)),
        (south, &[Dash], In(Mode::Run)),
        (south, &[], Past(25.5)),
        (west, &[], Past(-36.0)),
        (west, &[Jump], In(Mode::Hang)),
        (still, &[], Seconds(0.5)),
        (west, &[], Past(-23.5)),
        (west, &[Jump], In(Mode::Swim)),
        (west, &[], Past(-3.0)),
        (north, &[], Past(-21.0)),
        (north, &[Attack], Seconds(0.2)),
        (north, &[HeavyAttack], Seconds(1.0)),
        (still, &[], Recovered([8.0, 0.0, -8.0])),
        (still, &[], Recovered([-3.0, 7.0, -6.0])),
        (north, &[], Past(-4.0)),
        (still, &[], Seconds(0.6)),
    ]
};

/// A scenario in which one character laps the course, and uses every move that [`TUNING`] has.
pub fn demo() -> Scenario {
    legs::scenario(&TUNING, SPAWN, LEGS)
}

/// The intents of the [`demo`], one for each tick at 60 Hz, for a character that starts at the spawn facing +X.
pub fn lap() -> Vec<Intent> {
    let demo = demo();
    demo.roles.iter().flat_map(|role| (0..demo.ticks()).map(|tick| role.scripted(tick))).collect()
}
