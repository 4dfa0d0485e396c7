//! proptest strategies for a game's own movement tests. They need the `proptest` feature.
//!
//! ```
//! use proptest::prelude::*;
//! use surefoot::{Character, Tick};
//! use surefoot_sim::{invariants, strategies};
//!
//! proptest!(ProptestConfig::with_cases(8), |(level in strategies::level(), tuning in strategies::tuning(), play in strategies::play())| {
//!     let (level, profile, mut hero) = (level.bake()?, tuning.build()?, Character::at([0.0; 3]));
//!     for intent in &play {
//!         let from = hero.position();
//!         hero.step(&profile, intent, &level, Tick::hz(60));
//!         invariants::check_step(from, &hero, &profile, &level)?;
//!     }
//! });
//! ```

use glam::Vec3;
use proptest::array::uniform3;
use proptest::prelude::*;
use surefoot::intent::Blow;
use surefoot::settings::{Kind, Settings, Value};
use surefoot::{Button, Intent, Tick, Tuning};

use crate::geometry::Geometry;

/// What a player or a blow might ask for in one tick.
pub fn intent() -> impl Strategy<Value = Intent> {
    let stick = prop_oneof![1 => Just(Vec3::ZERO), 6 => (-1.0f32..1.0, -1.0f32..1.0).prop_map(|(x, z)| Vec3::new(x, 0.0, z) * 2.0)];
    let buttons =
        prop::collection::vec(prop_oneof![Just(Button::Jump), prop::sample::select(Button::ALL)], 0..3);
    let blow = prop::option::weighted(0.05, uniform3(-8.0f32..8.0).prop_map(Blow::new));
    (stick, buttons, blow).prop_map(|(stick, buttons, blow)| {
        let mut intent = buttons.into_iter().fold(Intent::toward(stick), Intent::holding);
        intent.blow = blow;
        intent
    })
}

/// An intent for each of up to about a thousand ticks, each held for a while as a player would.
pub fn play() -> impl Strategy<Value = Vec<Intent>> {
    let held = |(mut intent, ticks): (Intent, usize)| {
        (0..ticks).map(move |_| {
            let now = intent;
            intent.blow = None;
            now
        })
    };
    prop::collection::vec((intent(), 1..70usize), 1..24)
        .prop_map(move |bursts| bursts.into_iter().flat_map(held).collect())
}

/// Ordinary numbers, with zeros, huge and tiny ones, infinities and NaN among them.
pub fn wild_number() -> impl Strategy<Value = f32> + Clone {
    let extremes =
        [0.0, -0.0, f32::NAN, f32::INFINITY, f32::NEG_INFINITY, f32::MAX, f32::MIN, 1e-40, 1e-20, 1e9, -1e19];
    prop_oneof![3 => -10.0f32..10.0, 1 => prop::sample::select(extremes.to_vec())]
}

/// Ticks at ordinary rates, with zero, negative, huge and non-finite ones among them.
pub fn wild_tick() -> impl Strategy<Value = Tick> {
    prop_oneof![2 => (15..300u32).prop_map(Tick::hz), 1 => wild_number().prop_map(Tick::new)]
}

/// A preset with some switches flipped, and some numbers from half to twice what they were. The body is left alone,
/// so that it fits at a [`level`]'s origin.
pub fn tuning() -> impl Strategy<Value = Tuning> {
    let fields: Vec<_> = Tuning::fields().filter(|field| field.table != "body").collect();
    let changes = prop::collection::vec((prop::sample::select(fields), 0.5f32..2.0), 0..24);
    (prop::sample::select(Tuning::PRESETS), changes).prop_map(|((_, mut tuning), changes)| {
        for (field, scale) in changes {
            let value = match (field.kind, tuning.get(field)) {
                (_, Some(Value::Number(number))) => Value::Number(number * scale),
                (_, Some(Value::Flag(flag))) => Value::Flag(!flag),
                (Kind::Choice(names), _) => Value::Choice(names[(scale * 100.0) as usize % names.len()]),
                _ => Value::Count((2.0 * scale) as u32),
            };
            // A value out of range leaves the field as it was.
            let _ = tuning.set(field, value);
        }
        tuning
    })
}

/// A wide floor at y = 0 with tagged boxes and ramps on it and over it. The origin is clear.
pub fn level() -> impl Strategy<Value = Geometry> {
    let names = prop::sample::select(vec!["block", "wall_run ledge", "climb", "ledge", "water", "one_way"]);
    let base = prop_oneof![3 => Just(0.0f32), 1 => 0.9f32..2.5];
    let slant = prop_oneof![3 => Just(0.0f32), 1 => 0.0f32..1.0];
    prop::collection::vec((names, (-9.0f32..7.0, base, -9.0f32..7.0), uniform3(0.2f32..5.0), slant), 0..16)
        .prop_map(|blocks| {
            let mut level = Geometry::default();
            level.add_box("floor", [-400.0, -1.0, -400.0], [400.0, 0.0, 400.0]);
            for (name, (x, y, z), [width, height, depth], slant) in blocks {
                if x > 0.5 || x + width < -0.5 || z > 0.5 || z + depth < -0.5 {
                    level.add_prism(
                        name,
                        &[(x, y), (x + width, y), (x + width, y + height), (x + width * slant, y + height)],
                        (z, z + depth),
                    );
                }
            }
            level
        })
}
