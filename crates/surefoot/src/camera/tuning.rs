//! A camera's settings.

use crate::settings::{SettingError, Settings, check_ranges, settings, table};

table! {
    /// Where the camera sits.
    pub struct OrbitTuning in "orbit" {
        /// Whether it looks from the character's eyes instead.
        first_person: bool = false;
        /// Whether the character faces and aims where the camera looks, as it does in first person.
        aims: bool = false;
        /// How far above the feet it rests.
        height: f32 = 2.0, "m", -1000.0, 1000.0;
        /// How far behind the character it rests.
        behind: f32 = 3.0, "m", 0.0, 1000.0;
        /// How far to the right, as over a shoulder.
        side: f32 = 0.0, "m", -1000.0, 1000.0;
        /// The point that it orbits and looks at, or the eyes, as a share of the body's height.
        pivot: f32 = 0.7, "", 0.0, 1.0;
        /// How far down it can look.
        max_down_degrees: f32 = 75.0, "degrees", 0.0, 90.0;
        /// How far up it can look.
        max_up_degrees: f32 = 45.0, "degrees", 0.0, 90.0;
        /// Whether it swings behind a moving character by itself.
        recentre: bool = false;
        /// How long after the player's last look that begins.
        recentre_delay: f32 = 1.5, "s", 0.0, 600.0;
        /// The time in which that swing is all but done.
        recentre_time: f32 = 3.0, "s", 0.0, 600.0;
    }
}

table! {
    /// Keeping up. Each damping is the time in which 99% of a lag is made up.
    pub struct FollowTuning in "follow" {
        /// Across the view.
        damping_sideways: f32 = 0.5, "s", 0.0, 60.0;
        /// Up and down. Too low, and stairs and jumps jolt the view. In first person it smooths steps and crouching.
        damping_vertical: f32 = 0.5, "s", 0.0, 60.0;
        /// Along the view.
        damping_forward: f32 = 0.5, "s", 0.0, 60.0;
        /// How far the character moves along each axis before the camera does.
        dead_zone: f32 = 0.1, "m", 0.0, 100.0;
        /// How far it shifts toward the motion at running speed.
        speed_offset: f32 = 0.0, "m", -100.0, 100.0;
        /// The nearest that lag lets it come. A wall can still push it nearer.
        min_distance: f32 = 0.5, "m", 0.0, 1000.0;
        /// The farthest that it is from the character.
        max_distance: f32 = 5.0, "m", 0.0, 10000.0;
        /// A jump of the character by more than this, beyond what its speed explains, is a teleport.
        teleport_distance: f32 = 3.0, "m", 0.01, 100000.0;
    }
}

table! {
    /// Where the camera looks. Places on screen run from -1 to 1 over its height.
    pub struct AimTuning in "aim" {
        /// It looks at where the character will be this much later.
        look_ahead: f32 = 0.5, "s", 0.0, 10.0;
        /// The farthest ahead that it looks, so that the character stays on screen.
        max_look_ahead: f32 = 1.2, "m", 0.0, 1000.0;
        /// The time in which that follows a change of velocity. Too low, and the view whips on each turn.
        look_ahead_damping: f32 = 1.5, "s", 0.0, 60.0;
        /// The time in which the aim catches up.
        damping: f32 = 0.5, "s", 0.0, 60.0;
        /// How far the target moves on screen before the camera turns.
        dead_zone: f32 = 0.03, "", 0.0, 2.0;
        /// The target's place to the right of the middle.
        screen_x: f32 = 0.0, "", -2.0, 2.0;
        /// The target's place above the middle.
        screen_y: f32 = 0.0, "", -1.0, 1.0;
    }
}

table! {
    /// Lock-on: keeping a target in view with the character.
    pub struct LockTuning in "lock" {
        /// Whether it locks on to the subject's target, when there is one. The player's look then does nothing.
        enabled: bool = false;
        /// The time in which the orbit comes round behind the character as the two circle.
        damping: f32 = 0.6, "s", 0.0, 60.0;
        /// The time that it takes to swing to a new target, and to let one go.
        swing_time: f32 = 0.6, "s", 0.0, 60.0;
        /// How much is kept in view above the target's point, which is its feet.
        target_height: f32 = 1.8, "m", 0.0, 1000.0;
    }
}

table! {
    /// Keeping out of walls.
    pub struct CollisionTuning in "collision" {
        /// Whether it collides.
        enabled: bool = true;
        /// The sphere that is kept clear. Keep it well over `lens.near`.
        radius: f32 = 0.2, "m", 0.001, 100.0;
        /// The time in which it goes back out. It comes in at once.
        release_time: f32 = 1.5, "s", 0.0, 60.0;
        /// How long it waits before it comes in for something as thin as a pole, which only hides the character. Around
        /// 0.3, a run past a row of pillars does not make it pump.
        wait_time: f32 = 0.0, "s", 0.0, 10.0;
        /// The time between probes, for weak hardware. Above zero, it may dip into a wall between them.
        probe_interval: f32 = 0.0, "s", 0.0, 10.0;
    }
}

table! {
    /// The lens, and the sense of speed.
    pub struct LensTuning in "lens" {
        /// The vertical field of view at rest.
        fov_degrees: f32 = 60.0, "degrees", 1.0, 150.0;
        /// What is added to that at `ground.speed`.
        widen_degrees: f32 = 5.0, "degrees", 0.0, 29.0;
        /// The near plane.
        near: f32 = 0.1, "m", 0.001, 100.0;
        /// The roll away from the wall on a wall run.
        roll_degrees: f32 = 5.0, "degrees", 0.0, 90.0;
        /// The time in which the field of view, the roll and the effects follow a change.
        damping: f32 = 0.6, "s", 0.0, 60.0;
    }
}

table! {
    /// Shake. It turns the view and never moves it, so it cannot reach into a wall.
    pub struct ShakeTuning in "shake" {
        /// The most that a shake of strength 1 turns the view.
        degrees: f32 = 3.0, "degrees", 0.0, 45.0;
        /// Swings a second.
        frequency: f32 = 18.0, "1/s", 0.0, 1000.0;
        /// The time in which it halves.
        half_life: f32 = 0.1, "s", 0.0, 60.0;
        /// The distance from the character at which an impulse is no longer felt.
        range: f32 = 20.0, "m", 0.001, 100000.0;
        /// The strength of a landing at 20 m/s. One under 5 m/s has none.
        landing: f32 = 0.8, "", 0.0, 10.0;
        /// The strength of a dash.
        dash: f32 = 0.2, "", 0.0, 10.0;
        /// The strength of a blow at 10 m/s.
        hit: f32 = 0.8, "", 0.0, 10.0;
    }
}

table! {
    /// Scales for players whom motion makes ill.
    pub struct ComfortTuning in "comfort" {
        /// Whether there are any effects at all.
        effects: bool = true;
        /// Shake.
        shake: f32 = 1.0, "", 0.0, 1.0;
        /// The widening of the field of view.
        widening: f32 = 1.0, "", 0.0, 1.0;
        /// Roll.
        roll: f32 = 1.0, "", 0.0, 1.0;
        /// Motion blur.
        motion_blur: f32 = 1.0, "", 0.0, 1.0;
        /// Radial blur.
        radial_blur: f32 = 1.0, "", 0.0, 1.0;
        /// Chromatic aberration.
        aberration: f32 = 1.0, "", 0.0, 1.0;
        /// Saturation.
        saturation: f32 = 1.0, "", 0.0, 1.0;
    }
}

settings! {
    /// How a camera follows. Start from a preset, change fields, then [`build`](Self::build).
    pub struct CameraTuning {
        /// Where it sits.
        orbit: OrbitTuning,
        /// Keeping up.
        follow: FollowTuning,
        /// Where it looks.
        aim: AimTuning,
        /// Keeping out of walls.
        collision: CollisionTuning,
        /// The lens.
        lens: LensTuning,
        /// Shake.
        shake: ShakeTuning,
        /// Scales for each effect.
        comfort: ComfortTuning,
        /// Lock-on.
        lock: LockTuning,
    }
    builds CameraProfile;
    presets {
        "follow" => FOLLOW,
        "parkour" => PARKOUR,
        "combat" => COMBAT,
        "first_person" => FIRST_PERSON,
        "lock_on" => LOCK_ON,
        "aim" => AIM,
    }
}

impl CameraTuning {
    /// The default: 2 m up and 3 m behind.
    pub const FOLLOW: Self = Self::DEFAULT;

    /// The same place, with a field of view from 60° to 75° and more roll.
    pub const PARKOUR: Self = {
        let mut tuning = Self::DEFAULT;
        tuning.lens.widen_degrees = 15.0;
        tuning.lens.roll_degrees = 10.0;
        tuning.follow.speed_offset = 0.8;
        tuning
    };

    /// Close and tight, over the right shoulder.
    pub const COMBAT: Self = {
        let mut tuning = Self::DEFAULT;
        tuning.orbit.height = 1.6;
        tuning.orbit.behind = 1.8;
        tuning.orbit.side = 0.5;
        tuning.follow.damping_sideways = 0.2;
        tuning.follow.damping_forward = 0.2;
        tuning.follow.dead_zone = 0.0;
        tuning.aim.look_ahead = 0.0;
        tuning.lens.fov_degrees = 50.0;
        tuning.lens.widen_degrees = 0.0;
        tuning
    };

    /// From the eyes, with the parkour lens.
    pub const FIRST_PERSON: Self = {
        let mut tuning = Self::PARKOUR;
        tuning.orbit.first_person = true;
        tuning.orbit.pivot = 0.88;
        tuning.follow.damping_vertical = 0.3;
        tuning.orbit.max_down_degrees = 89.0;
        tuning.orbit.max_up_degrees = 89.0;
        tuning
    };

    /// Behind and a little to the right of the character, with its target in view too. With none, it follows.
    pub const LOCK_ON: Self = {
        let mut tuning = Self::DEFAULT;
        tuning.lock.enabled = true;
        tuning.orbit.height = 2.2;
        tuning.orbit.behind = 3.6;
        tuning.orbit.side = 0.6;
        tuning.follow.max_distance = 6.0;
        tuning.follow.damping_sideways = 0.3;
        tuning.lens.widen_degrees = 0.0;
        tuning.collision.wait_time = 0.3;
        tuning
    };

    /// Level over the right shoulder, with no lag in its gaze. The character faces and aims where it looks.
    pub const AIM: Self = {
        let mut tuning = Self::COMBAT;
        tuning.orbit.aims = true;
        tuning.orbit.pivot = 0.85;
        tuning.orbit.height = 0.85 * 1.8;
        tuning.orbit.max_up_degrees = 70.0;
        tuning.follow.damping_sideways = 0.1;
        tuning.follow.damping_forward = 0.1;
        tuning.follow.damping_vertical = 0.2;
        tuning.collision.wait_time = 0.3;
        tuning
    };

    /// Checks every value.
    ///
    /// # Errors
    /// For the first field that is out of range.
    pub fn build(&self) -> Result<CameraProfile, SettingError> {
        check_ranges(self)?;
        let (field, follow) = (Self::field("follow", "max_distance"), &self.follow);
        SettingError::unless_within(
            field,
            follow.max_distance,
            (follow.min_distance, f32::MAX),
            "at least follow.min_distance",
        )?;
        Ok(CameraProfile { tuning: *self })
    }
}

/// A checked [`CameraTuning`].
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct CameraProfile {
    pub(super) tuning: CameraTuning,
}

impl CameraProfile {
    /// The tuning that it was built from.
    pub const fn tuning(&self) -> &CameraTuning {
        &self.tuning
    }
}
