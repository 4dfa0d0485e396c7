//! Seeded bots that wander a level, and the levels that they wander.

use glam::Vec3;
use surefoot::math::Pose;
use surefoot::world::{ColliderId, Movement, Region};
use surefoot::{Button, Buttons, Intent, Tuning};
use surefoot_level::Mover;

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

/// Random numbers that all follow from a seed.
#[derive(Clone, Copy, Debug)]
pub struct Dice(u64);

impl Dice {
    /// The numbers of `seed`.
    pub fn new(seed: u64) -> Self {
        Self(seed.wrapping_mul(0x9e37_79b9_7f4a_7c15))
    }

    /// A whole number from zero to just under `limit`.
    pub fn below(&mut self, limit: u32) -> u32 {
        self.0 = self.0.wrapping_mul(6_364_136_223_846_793_005).wrapping_add(1_442_695_040_888_963_407);
        (((self.0 >> 32) * u64::from(limit)) >> 32) as u32
    }

    /// A number from `low` to `high`.
    pub fn between(&mut self, low: f32, high: f32) -> f32 {
        const STEPS: u32 = 1 << 24;
        low + (high - low) * (self.below(STEPS) as f32 / STEPS as f32)
    }

    /// A point in `region`.
    pub fn point_in(&mut self, region: Region) -> Vec3 {
        Vec3::from([0, 1, 2].map(|axis| self.between(region.min[axis], region.max[axis])))
    }

    /// The ticks in 0.5 to 2 s.
    fn ticks_to_hold(&mut self) -> u32 {
        30 + self.below(91)
    }

    /// True about once in 3 s.
    fn jumps(&mut self) -> bool {
        self.below(180) == 0
    }
}

/// Takes a new heading every 0.5 to 2 s at 60 Hz, and jumps about every 3 s.
#[derive(Clone, Copy, Debug)]
pub struct Bot {
    dice: Dice,
    ticks_left: u32,
    direction: Vec3,
}

impl Bot {
    /// A bot whose choices all follow from `seed`.
    pub fn new(seed: u64) -> Self {
        Self { dice: Dice::new(seed), ticks_left: 0, direction: Vec3::X }
    }

    /// The next tick's unit direction, and whether to jump.
    #[inline]
    pub fn choose(&mut self) -> (Vec3, bool) {
        if self.ticks_left == 0 {
            self.ticks_left = self.dice.ticks_to_hold();
            self.direction = heading(self.dice.below(36_000) as f32 / 100.0);
        }
        self.ticks_left -= 1;
        (self.direction, self.dice.jumps())
    }

    /// The same as an intent.
    #[inline]
    pub fn intent(&mut self) -> Intent {
        let (direction, jump) = self.choose();
        intent(direction, jump)
    }
}

/// A bot with a human's thumb at 60 Hz: it steers in curves, varies the tilt, and is never quite still.
#[derive(Clone, Copy, Debug)]
pub struct Player {
    dice: Dice,
    ticks_left: u32,
    degrees: f32,
    /// In degrees a second.
    turn_rate: f32,
    wanted_turn_rate: f32,
    tilt: f32,
    wanted_tilt: f32,
}

impl Player {
    /// The share of the way to what it wants that the thumb moves in a tick.
    const EASING: f32 = 0.1;
    const TREMOR_DEGREES: f32 = 0.3;
    const TREMOR_TILT: f32 = 0.01;

    /// A player whose choices all follow from `seed`.
    pub fn new(seed: u64) -> Self {
        let mut dice = Dice::new(seed);
        let degrees = dice.between(0.0, 360.0);
        Self {
            dice,
            ticks_left: 0,
            degrees,
            turn_rate: 0.0,
            wanted_turn_rate: 0.0,
            tilt: 1.0,
            wanted_tilt: 1.0,
        }
    }

    /// The next tick's stick, and whether to jump.
    pub fn choose(&mut self) -> (Vec3, bool) {
        if self.ticks_left == 0 {
            self.ticks_left = self.dice.ticks_to_hold();
            // Squaring makes most turns gentle.
            let turn = self.dice.between(-1.0, 1.0);
            self.wanted_turn_rate = 180.0 * turn * turn.abs();
            self.wanted_tilt = if self.dice.below(2) == 0 { 1.0 } else { self.dice.between(0.6, 1.0) };
        }
        self.ticks_left -= 1;
        self.turn_rate += Self::EASING * (self.wanted_turn_rate - self.turn_rate);
        self.tilt += Self::EASING * (self.wanted_tilt - self.tilt);
        self.degrees += self.turn_rate / 60.0;
        let degrees = self.degrees + self.dice.between(-Self::TREMOR_DEGREES, Self::TREMOR_DEGREES);
        let tilt = self.tilt + self.dice.between(-Self::TREMOR_TILT, Self::TREMOR_TILT);
        (heading(degrees) * tilt.min(1.0), self.dice.jumps())
    }
}

/// A platform that goes back and forth along a level line.
#[derive(Clone, Copy, Debug)]
pub struct Shuttle {
    collider: ColliderId,
    home: Vec3,
    direction: Vec3,
}

impl Shuttle {
    /// Its size, in metres.
    pub const SIZE: Vec3 = Vec3::new(3.0, 0.4, 3.0);
    /// In m/s.
    const SPEED: f32 = 2.0;
    /// The ticks that it takes to go one way, at 60 Hz.
    const LEG: u32 = 120;

    /// `count` of them, scattered through `region`.
    pub fn scatter(count: u64, region: Region, seed: u64) -> Vec<Self> {
        let mut dice = Dice::new(seed);
        let place = |id| Self {
            collider: ColliderId(id),
            home: dice.point_in(region),
            direction: heading(dice.between(0.0, 360.0)),
        };
        (0..count).map(place).collect()
    }

    /// The platform as it is in `tick`.
    pub fn at(&self, tick: u32) -> Mover {
        let phase = tick % (2 * Self::LEG);
        let is_outbound = phase < Self::LEG;
        let ticks_from_home = if is_outbound { phase } else { 2 * Self::LEG - phase };
        let outward = self.direction * Self::SPEED;
        let pose = Pose::at(self.home + outward * (ticks_from_home as f32 / 60.0));
        let mut mover = Mover::cuboid(self.collider, Self::SIZE);
        mover.movement = Movement::at(pose).moving(if is_outbound { outward } else { -outward });
        mover
    }
}
