//! All of a character's settings, the presets, and the checked form that a step reads.

use super::{
    AirTuning, AttackTuning, ClimbTuning, CrouchTuning, DashTuning, FacingTuning, GroundLaw, GroundTuning,
    HurtTuning, JumpTuning, LedgeTuning, SlideTuning, SprintTuning, StickTuning, SwimTuning, WallRunTuning,
};
use crate::math::{Acceleration, Curve, Gravity, Turning, launch_speed};
use crate::motor::{BodyTuning, Shape};
use crate::settings::{SettingError, Settings, check_ranges, settings};

settings! {
    /// How a character moves. Start from a preset, change fields, then [`build`](Self::build).
    pub struct Tuning {
        /// The capsule.
        body: BodyTuning,
        /// Reading the stick and the buttons.
        stick: StickTuning,
        /// Walking and running.
        ground: GroundTuning,
        /// Turning.
        facing: FacingTuning,
        /// Gravity and air control.
        air: AirTuning,
        /// Jumping.
        jump: JumpTuning,
        /// Sprinting.
        sprint: SprintTuning,
        /// Crouching.
        crouch: CrouchTuning,
        /// Sliding.
        slide: SlideTuning,
        /// Dashing and dodging.
        dash: DashTuning,
        /// Running along walls.
        wall_run: WallRunTuning,
        /// Grabbing ledges and mantling.
        ledge: LedgeTuning,
        /// Climbing.
        climb: ClimbTuning,
        /// Swimming.
        swim: SwimTuning,
        /// Attacking.
        attack: AttackTuning,
        /// Taking blows.
        hurt: HurtTuning,
    }
    builds Profile;
    presets {
        "adventure" => ADVENTURE,
        "platformer" => PLATFORMER,
        "parkour" => PARKOUR,
    }
}

impl Tuning {
    /// The default: a third-person hero at 5 m/s who jumps 2 m, dashes, mantles, climbs and swims.
    pub const ADVENTURE: Self = Self::DEFAULT;

    /// Quick and precise: 10 m/s, a 15 m/s jump under double the gravity, and strong air control.
    pub const PLATFORMER: Self = {
        let mut tuning = Self::DEFAULT;
        (tuning.ground.speed, tuning.ground.acceleration, tuning.ground.deceleration) = (10.0, 50.0, 40.0);
        (tuning.air.gravity, tuning.air.speed, tuning.air.control) = (30.0, 8.0, 0.8);
        (tuning.jump.height, tuning.jump.coyote_time, tuning.jump.cooldown) = (3.75, 0.1, 0.0);
        (tuning.facing.rate_degrees, tuning.crouch.speed, tuning.dash.cooldown) = (1440.0, 4.0, 0.5);
        tuning
    };

    /// Fast and flowing: 20 m/s, with slides, dashes, wall runs and quick mantles.
    pub const PARKOUR: Self = {
        let mut tuning = Self::DEFAULT;
        (tuning.ground.speed, tuning.ground.law) = (20.0, GroundLaw::Proportional);
        (tuning.air.gravity, tuning.air.speed, tuning.air.control) = (20.0, 10.0, 1.0);
        (tuning.jump.buffer_time, tuning.jump.cooldown) = (0.2, 0.0);
        (tuning.sprint.speed_scale, tuning.crouch.speed) = (1.25, 4.0);
        (tuning.dash.distance, tuning.dash.cooldown, tuning.dash.buffer_time) = (8.0, 1.0, 0.2);
        (tuning.slide.enabled, tuning.wall_run.enabled) = (true, true);
        (tuning.ledge.mantle_time, tuning.climb.speed, tuning.swim.speed) = (0.3, 4.0, 5.0);
        tuning
    };

    /// Checks every value and works out what follows from them. A character can be given another profile
    /// between any two steps.
    ///
    /// # Errors
    /// For the first field that is out of range.
    pub fn build(&self) -> Result<Profile, SettingError> {
        check_ranges(self)?;
        let shape = self.body.build()?;
        let mut gravity = if self.jump.time_to_apex > 0.0 {
            SettingError::unless_within(
                Self::field("jump", "time_to_apex"),
                self.jump.time_to_apex,
                (0.01, f32::MAX),
                "or zero, to use air.gravity",
            )?;
            Gravity::for_jump(self.jump.height, self.jump.time_to_apex)
        } else {
            Gravity::new(self.air.gravity)
        };
        gravity.falling *= self.air.fall_scale;
        gravity.max_fall_speed = self.air.max_fall_speed;
        Ok(Profile {
            tuning: *self,
            shape,
            gravity,
            launch_speed: launch_speed(self.jump.height, gravity.rising),
            law: self.ground.law(),
            turning: self.facing.turning(),
            plain_stick: self.stick.dead_zone == 0.0 && self.stick.response == Curve::LINEAR,
        })
    }
}

/// A checked [`Tuning`]. Any number of characters can share one.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Profile {
    tuning: Tuning,
    pub(super) shape: Shape,
    pub(super) gravity: Gravity,
    pub(super) launch_speed: f32,
    pub(super) law: Acceleration,
    pub(super) turning: Turning,
    pub(super) plain_stick: bool,
}

impl Profile {
    /// The tuning that it was built from.
    pub const fn tuning(&self) -> &Tuning {
        &self.tuning
    }

    /// The gravity that applies, whether it was set directly or by `jump.time_to_apex`.
    pub const fn gravity(&self) -> Gravity {
        self.gravity
    }

    pub(crate) const fn shape(&self) -> &Shape {
        &self.shape
    }

    /// The upward speed of a jump, in m/s.
    pub const fn launch_speed(&self) -> f32 {
        self.launch_speed
    }
}
