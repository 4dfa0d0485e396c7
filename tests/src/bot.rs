//! Seeded bots that wander a level, and the levels that they wander.

use glam::Vec3;
use surefoot::{Button, Buttons, Intent, Tuning};

use crate::stage::heading;

/// The levels in the folder that `SUREFOOT_DATA` names, with a spawn for each.
pub const REAL_LEVELS: [(&str, [f32; 3]); 6] = [
    ("recast_nav_test.obj", [-17.37, -2.367, 6.21]),
    ("recast_undulating.obj", [5013.13, -0.136, 5006.71]),
    ("ahoy_playground.glb", [-3.87, 7.765, -27.79]),
    ("avian_character_demo.glb", [1.63, 0.0, 4.21]),
    ("godot_nav_level.obj", [2.13, 2.334, 1.71]),
    ("zdm2.glb", [1.13, -2.016, 15.71]),
];

/// A file in the folder that `SUREFOOT_DATA` names. A relative folder counts from the workspace's root.
pub fn data_file(folder: &str, name: &str) -> Option<std::path::PathBuf> {
    let root = std::path::Path::new(env!("CARGO_MANIFEST_DIR")).parent()?;
    Some(root.join(std::env::var_os("SUREFOOT_DATA")?).join(folder).join(name))
}

/// The bots' tuning: steps and snaps of 0.3 m, a 9 m/s jump under gravity 30, and near-instant control, so
/// that they move as a bare controller given a velocity does.
pub fn tuning(speed: f32) -> Tuning {
    let mut tuning = Tuning::ADVENTURE;
    (tuning.body.step_height, tuning.air.gravity, tuning.jump.height) = (0.3, 30.0, 1.35);
    (tuning.ground.speed, tuning.air.speed, tuning.air.control) = (speed, speed, 1.0);
    (tuning.ground.acceleration, tuning.ground.deceleration, tuning.air.acceleration) = (1e4, 1e4, 1e4);
    (tuning.jump.cut, tuning.jump.coyote_time, tuning.jump.buffer_time, tuning.jump.cooldown) =
        (1.0, 0.0, 0.0, 0.0);
    tuning
}

/// A bot's choice as an intent.
#[inline]
pub fn intent(direction: Vec3, jump: bool) -> Intent {
    Intent::toward(direction).with_buttons(if jump {
        Buttons::NONE.holding(Button::Jump)
    } else {
        Buttons::NONE
    })
}

/// Takes a new heading every 0.5 to 2 s at 60 Hz, and jumps about every 3 s.
#[derive(Clone, Copy, Debug)]
pub struct Bot {
    seed: u64,
    ticks_left: u32,
    direction: Vec3,
}

impl Bot {
    /// A bot whose choices all follow from `seed`.
    pub fn new(seed: u64) -> Self {
        Self { seed: seed.wrapping_mul(0x9e37_79b9_7f4a_7c15), ticks_left: 0, direction: Vec3::X }
    }

    fn below(&mut self, limit: u32) -> u32 {
        self.seed = self.seed.wrapping_mul(6_364_136_223_846_793_005).wrapping_add(1_442_695_040_888_963_407);
        (((self.seed >> 32) * u64::from(limit)) >> 32) as u32
    }

    /// The next tick's unit direction, and whether to jump.
    #[inline]
    pub fn choose(&mut self) -> (Vec3, bool) {
        if self.ticks_left == 0 {
            (self.ticks_left, self.direction) =
                (30 + self.below(91), heading(self.below(36_000) as f32 / 100.0));
        }
        self.ticks_left -= 1;
        (self.direction, self.below(180) == 0)
    }

    /// The same as an intent.
    #[inline]
    pub fn intent(&mut self) -> Intent {
        let (direction, jump) = self.choose();
        intent(direction, jump)
    }
}
