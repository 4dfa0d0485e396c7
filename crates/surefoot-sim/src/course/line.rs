//! The line along the north fence, which the `freerun` preset takes without slowing.

use glam::Vec3;
use surefoot::Button::{Crouch, Jump};
use surefoot::{Mode, Tuning};

use super::legs::{self, Leg, Until};
use crate::scenario::Scenario;

const START: Vec3 = Vec3::new(-5.5, 0.0, -4.7);

const LEGS: &[Leg] = {
    use Until::{In, Past};
    let east = Vec3::X;
    let across = Vec3::new(0.96, 0.0, 0.28);
    &[
        (east, &[], Past(22.0)),
        (east, &[Crouch], Past(26.6)),
        (east, &[], Past(28.0)),
        (east, &[Jump], Past(33.0)),
        (east, &[], Past(35.0)),
        (across, &[Jump], In(Mode::Jump)),
        (across, &[Jump], In(Mode::WallRun)),
        (east, &[Jump], Past(48.5)),
    ]
};

/// A scenario in which the `freerun` preset takes two vaults, a ramp, a slide and two wall runs in one line.
#[doc(hidden)] // Only for Surefoot's own crates.
pub fn freerun_line() -> Scenario {
    legs::scenario(&Tuning::FREERUN, START, LEGS)
}
