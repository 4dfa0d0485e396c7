//! Smoothed values for a blend tree.
//!
//! ```
//! use surefoot::animation::AnimationValues;
//! use surefoot::{Character, Intent, Tick, Tuning, world::Floor};
//!
//! let (profile, tick) = (Tuning::ADVENTURE.build()?, Tick::hz(60));
//! let (mut hero, mut values) = (Character::at([0.0; 3]), AnimationValues::default());
//! for _ in 0..120 {
//!     let report = hero.step(&profile, &Intent::toward([0.5, 0.0, 0.0]), &Floor::default(), tick);
//!     values.update(&report, 0.08, tick);
//! }
//! assert!((values.speed - 0.5).abs() < 1e-3 && (values.local_velocity.y - 2.5).abs() < 1e-2);
//! # Ok::<(), surefoot::settings::SettingError>(())
//! ```

use glam::{Vec2, Vec3};

use crate::impl_state;
use crate::input::Tick;
use crate::math::{clamp, damp, flatten, max, signed_angle};
use crate::moves::{Mode, Report};

/// What an animator needs to know about a character. The mode, `grounded` and `wall_side` change in the same
/// tick as the character does; the rest are damped, alike at every tick rate.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct AnimationValues {
    /// What the character is doing.
    pub mode: Mode,
    /// Whether it stands on something.
    pub grounded: bool,
    /// The speed that it achieves as a share of `ground.speed`: over 1 in a sprint, 0 against a wall.
    pub speed: f32,
    /// That motion in m/s for a 2D blend: `x` to the character's right and `y` ahead.
    pub local_velocity: Vec2,
    /// The speed upward, in m/s, without the rise of steps.
    pub vertical_speed: f32,
    /// The radians a second by which it turns to its left.
    pub turn_rate: f32,
    /// -1 during a wall run with the wall on the left, 1 with it on the right, and otherwise 0.
    pub wall_side: f32,
    /// The weights of the four wall-run clips.
    pub wall_run: WallRunWeights,
    /// Zero before the first update.
    facing: Vec3,
}

impl_state!(AnimationValues {
    mode,
    grounded,
    speed,
    local_velocity,
    vertical_speed,
    turn_rate,
    wall_side,
    wall_run,
    facing
});

/// Weights from 0 to 1. Their sum rises to 1 during a wall run and fades after it.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
#[non_exhaustive]
pub struct WallRunWeights {
    /// The wall on the left, rising.
    pub left_up: f32,
    /// The wall on the left, sinking.
    pub left_down: f32,
    /// The wall on the right, rising.
    pub right_up: f32,
    /// The wall on the right, sinking.
    pub right_down: f32,
}

impl_state!(WallRunWeights { left_up, left_down, right_up, right_down });

impl Default for AnimationValues {
    fn default() -> Self {
        Self {
            mode: Mode::Idle,
            grounded: true,
            speed: 0.0,
            local_velocity: Vec2::ZERO,
            vertical_speed: 0.0,
            turn_rate: 0.0,
            wall_side: 0.0,
            wall_run: WallRunWeights::default(),
            facing: Vec3::ZERO,
        }
    }
}

impl AnimationValues {
    /// Follows one step. Damped values close half their distance to the truth in `half_life` seconds.
    pub fn update(&mut self, report: &Report, half_life: f32, tick: Tick) {
        let (body, seconds) = (&report.feedback, tick.seconds());
        if seconds == 0.0 {
            return;
        }
        let follow = |value: &mut f32, target: f32| *value = damp(*value, target, half_life, seconds);
        // The mean over the tick, unlike the velocity at its end, does not lead by more at a lower rate.
        let mean = (body.travel - body.up * report.outcome.step_rise) / seconds;
        let right = body.facing.cross(body.up);
        let rising = mean.dot(body.up);
        let speed = if body.grounded { mean } else { flatten(mean, body.up) }.length();
        self.mode = report.mode;
        self.grounded = body.grounded;
        follow(&mut self.speed, speed / max(report.run_speed, 1e-3));
        follow(&mut self.local_velocity.x, mean.dot(right));
        follow(&mut self.local_velocity.y, mean.dot(body.facing));
        follow(&mut self.vertical_speed, rising);
        let before = core::mem::replace(&mut self.facing, body.facing);
        let turned = if before == Vec3::ZERO { 0.0 } else { signed_angle(before, body.facing, body.up) };
        follow(&mut self.turn_rate, turned / seconds);

        self.wall_side = report.wall_side();
        // A vertical speed of 2 m/s picks one clip of a side alone.
        let up = clamp(0.5 + 0.25 * rising, 0.0, 1.0);
        let (left, right) = (max(-self.wall_side, 0.0), max(self.wall_side, 0.0));
        follow(&mut self.wall_run.left_up, left * up);
        follow(&mut self.wall_run.left_down, left * (1.0 - up));
        follow(&mut self.wall_run.right_up, right * up);
        follow(&mut self.wall_run.right_down, right * (1.0 - up));
    }
}
