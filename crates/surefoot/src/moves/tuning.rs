//! All of a character's settings, the presets, and the checked form that a step reads.

use super::{
    AirTuning, AttackTuning, ClimbTuning, CrouchTuning, DashTuning, FacingTuning, GroundLaw, GroundTuning,
    HurtTuning, JumpTuning, LedgeTuning, SlideTuning, SlipTuning, SprintTuning, StickTuning, SwimTuning,
    VaultTuning, WallRunTuning, WallSlideTuning,
};
use crate::math::{Acceleration, Apex, Curve, Gravity, Turning};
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
        /// Vaulting.
        vault: VaultTuning,
        /// Sliding down walls, and jumping off them.
        wall_slide: WallSlideTuning,
        /// Slipping down steep ground.
        slip: SlipTuning,
    }
    builds Profile;
    presets {
        "adventure" => ADVENTURE,
        "platformer" => PLATFORMER,
        "parkour" => PARKOUR,
        "precision" => PRECISION,
        "freerun" => FREERUN,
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

    /// A tight side-scroller: 9 m/s at once, a 3 m jump that hangs at its apex, wall slides, a dash in any direction,
    /// and forgiveness at corners and on lifts. Lock the character to a plane.
    pub const PRECISION: Self = {
        let mut tuning = Self::DEFAULT;
        tuning.ground.speed = 9.0;
        tuning.ground.acceleration = 120.0;
        tuning.ground.deceleration = 120.0;
        tuning.facing.rate_degrees = 3600.0;
        tuning.sprint.enabled = false;
        tuning.crouch.speed = 4.0;

        tuning.jump.height = 3.0;
        tuning.jump.time_to_apex = 0.42;
        tuning.jump.coyote_time = 0.1;
        tuning.jump.cooldown = 0.0;
        tuning.jump.platform_grace = 0.15;
        tuning.air.speed = 9.0;
        tuning.air.acceleration = 80.0;
        tuning.air.control = 1.0;
        tuning.air.deceleration = 60.0;
        tuning.air.fall_scale = 1.2;
        tuning.air.max_fall_speed = 22.0;
        tuning.air.apex_speed = 2.5;
        tuning.air.corner_correction = 0.25;

        tuning.dash.along_aim = true;
        tuning.dash.distance = 4.0;
        tuning.dash.duration = 0.15;
        tuning.dash.cooldown = 0.3;
        tuning.dash.keep_speed = 0.0;
        tuning.dash.exit_speed = 7.0;
        tuning.wall_slide.enabled = true;
        tuning.wall_slide.speed = 3.0;
        tuning.wall_slide.friction = 200.0;
        tuning.wall_slide.jump_height = 2.5;
        tuning.wall_slide.jump_away = 10.0;
        tuning.slip.enabled = true;
        tuning.ledge.mantle_time = 0.2;
        tuning.climb.speed = 4.0;
        tuning
    };

    /// Fast first-person parkour: 12 m/s that vaults, mantles, ramps, slides and wall runs all keep, on any surface.
    pub const FREERUN: Self = {
        let mut tuning = Self::PARKOUR;
        tuning.ground.speed = 12.0;
        tuning.ground.launch = true;
        tuning.jump.height = 1.6;
        tuning.jump.platform_grace = 0.1;
        tuning.air.speed = 8.0;
        tuning.air.corner_correction = 0.2;

        tuning.vault.enabled = true;
        tuning.ledge.any_surface = true;
        tuning.ledge.keep_speed = 1.0;
        tuning.ledge.mantle_time = 0.25;
        tuning.slide.boost = 3.0;
        tuning.slide.friction = 5.0;
        tuning.slide.curve_scale = 1.0;
        tuning.slide.landing_share = 0.6;
        tuning.wall_run.any_surface = true;
        tuning.wall_run.keep_rise = true;
        tuning.wall_run.brake = 25.0;
        tuning.wall_slide.enabled = true;
        tuning.slip.enabled = true;
        tuning.slip.speed = 12.0;
        tuning.slip.jump_height = 1.0;
        tuning.dash.along_aim = true;
        tuning.dash.distance = 6.0;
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
        let apex = Apex { speed: self.air.apex_speed, scale: self.air.apex_scale };
        let mut gravity = if self.jump.time_to_apex > 0.0 {
            SettingError::unless_within(
                Self::field("jump", "time_to_apex"),
                self.jump.time_to_apex,
                (0.01, f32::MAX),
                "or zero, to use air.gravity",
            )?;
            apex.gravity_for_jump(self.jump.height, self.jump.time_to_apex)
        } else {
            Gravity::new(self.air.gravity)
        };
        gravity.falling *= self.air.fall_scale;
        gravity.max_fall_speed = self.air.max_fall_speed;
        Ok(Profile {
            tuning: *self,
            shape,
            gravity,
            apex,
            launch_speed: apex.launch_speed(self.jump.height, gravity.rising),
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
    pub(super) apex: Apex,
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

    /// The upward speed of a jump that rises `height` metres with its button held.
    pub(super) fn speed_to_reach(&self, height: f32) -> f32 {
        self.apex.launch_speed(height, self.gravity.rising)
    }

    pub(crate) const fn shape(&self) -> &Shape {
        &self.shape
    }

    /// The upward speed of a jump, in m/s.
    pub const fn launch_speed(&self) -> f32 {
        self.launch_speed
    }
}
