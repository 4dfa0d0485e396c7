//! How to get into each mode. Every character starts facing +X.

use glam::Vec3;
use surefoot::intent::Blow;
use surefoot::world::Tags;
use surefoot::{Button, Intent, Mode};

use super::trial::{Block, Trial};

pub(super) struct Row {
    pub(super) mode: Mode,
    /// What stands on the floor.
    blocks: &'static [Block],
    /// Sets the intent that leads into the mode.
    enter: fn(&mut Trial),
    /// Whether a clip's root motion moves the body in this mode.
    pub(super) follows_clips: bool,
}

const fn row(mode: Mode, blocks: &'static [Block], follows_clips: bool, enter: fn(&mut Trial)) -> Row {
    Row { mode, blocks, enter, follows_clips }
}

fn run(trial: &mut Trial) {
    trial.intent = Intent::toward(Vec3::X);
    trial.ticks(20);
}

fn hold(trial: &mut Trial, button: Button) {
    trial.intent = trial.intent.holding(button);
}

fn run_and_hold(trial: &mut Trial, button: Button) {
    run(trial);
    hold(trial, button);
}

const RUNNING_WALL: Block = ([-50.0, 0.0, 0.5], [90.0, 7.0, 1.0], Tags::WALL_RUN);
const HIGH_LEDGE: Block = ([1.0, 0.0, -9.0], [40.0, 3.0, 9.0], Tags::LEDGE);
const LOW_LEDGE: Block = ([1.0, 0.0, -9.0], [40.0, 1.5, 9.0], Tags::LEDGE);
const CLIFF: Block = ([1.0, 0.0, -9.0], [40.0, 7.0, 9.0], Tags::CLIMB);
const HURDLE: Block = ([4.0, 0.0, -9.0], [40.0, 1.0, 9.0], Tags::NONE);
const PLAIN_WALL: Block = ([1.0, 0.0, -9.0], [40.0, 7.0, 9.0], Tags::NONE);
const POOL: Block = ([-90.0, 0.0, -90.0], [90.0, 6.0, 90.0], Tags::WATER);

/// Its length is that of the list of modes, so a new mode needs a row.
pub(super) const ROWS: [Row; Mode::ALL.len()] = [
    row(Mode::Idle, &[], true, |_| {}),
    row(Mode::Run, &[], true, run),
    row(Mode::Sprint, &[], true, |trial| run_and_hold(trial, Button::Sprint)),
    row(Mode::Jump, &[], true, |trial| run_and_hold(trial, Button::Jump)),
    row(Mode::Fall, &[], true, |trial| run_and_hold(trial, Button::Jump)),
    row(Mode::Crouch, &[], true, |trial| trial.intent = Intent::toward(Vec3::X).holding(Button::Crouch)),
    row(Mode::Slide, &[], false, |trial| run_and_hold(trial, Button::Crouch)),
    row(Mode::Dash, &[], false, |trial| hold(trial, Button::Dash)),
    row(Mode::WallRun, &[RUNNING_WALL], false, |trial| run_and_hold(trial, Button::Jump)),
    row(Mode::Hang, &[HIGH_LEDGE], false, |trial| {
        run_and_hold(trial, Button::Jump);
        trial.until(Mode::Hang).intent = Intent::IDLE;
    }),
    row(Mode::Mantle, &[LOW_LEDGE], false, |trial| run_and_hold(trial, Button::Jump)),
    row(Mode::Climb, &[CLIFF], false, |trial| {
        run(trial);
        trial.ticks(20);
    }),
    row(Mode::Swim, &[POOL], true, |trial| {
        run(trial);
        trial.ticks(40);
    }),
    row(Mode::Attack, &[], true, |trial| run_and_hold(trial, Button::Attack)),
    row(Mode::Stunned, &[], false, |trial| trial.intent.blow = Some(Blow::new(Vec3::X * 4.0))),
    row(Mode::Launched, &[], false, |trial| trial.intent.blow = Some(Blow::new([3.0, 8.0, 0.0]))),
    row(Mode::Custom, &[], false, |trial| hold(trial, Button::Spare1)),
    row(Mode::Vault, &[HURDLE], false, |trial| {
        trial.tuning.vault.enabled = true;
        run(trial);
    }),
    row(Mode::WallSlide, &[PLAIN_WALL], true, |trial| {
        trial.tuning.wall_slide.enabled = true;
        run_and_hold(trial, Button::Jump);
    }),
    row(Mode::Slip, &[], false, |trial| {
        trial.tuning.slip.enabled = true;
        trial.has_steep_bank = true;
        trial.nudge(Vec3::Y * 5.0);
        trial.nudge(Vec3::X * 9.0);
    }),
];

const _: () = {
    let mut index = 0;
    while index < ROWS.len() {
        assert!(ROWS[index].mode as usize == index, "each mode needs its own row, in order");
        index += 1;
    }
};

impl Row {
    /// A character that is three ticks into the mode, in a scene that moves at `velocity`.
    pub(super) fn begin(&self, velocity: Vec3) -> Trial {
        let mut trial = Trial::new(self.blocks, velocity);
        (self.enter)(&mut trial);
        trial.until(self.mode).ticks(3);
        trial
    }
}
