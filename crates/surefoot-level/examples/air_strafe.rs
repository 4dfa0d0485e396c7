//! Adjusting a built-in move: Quake's air strafing. The jump cut, air jumps and the `jump` and `fall` modes all stay.
//! Run it with `cargo run --example air_strafe`.

use surefoot::math::{Glide, Vec3, clamp, unit};
use surefoot::moves::{Action, Context, Move};
use surefoot::{Button, Character, Intent, Mode, Tick, Tuning, impl_state, world::Floor};

/// The m/s along the stick up to which it adds speed. Speed across the stick is never capped, which is the trick.
const WISH_SPEED: f32 = 1.0;
/// In m/s².
const ACCELERATION: f32 = 100.0;

#[derive(Clone, Copy)]
struct AirStrafe {}
impl_state!(AirStrafe {});

impl Move for AirStrafe {
    type Tuning = ();

    fn adjust(&mut self, (): &(), cx: &mut Context<'_>, action: &mut Action) {
        // Without a stick, as under an agent or a clip, the built-in motion stands.
        let (Mode::Jump | Mode::Fall, Some(wish)) = (cx.mode(), unit(cx.stick())) else { return };
        let seconds = cx.tick().seconds();
        let gain = clamp(WISH_SPEED - cx.level_velocity().dot(wish), 0.0, ACCELERATION * seconds);
        let level = Glide::steady(cx.level_velocity() + wish * gain, seconds);
        action.motion = action.motion.with_level(level, cx.body().up());
    }
}

fn main() {
    let profile = Tuning::ADVENTURE.build().unwrap();
    let mut hero = Character::at(Vec3::ZERO).with_move(AirStrafe {});
    hero.set_velocity(Vec3::X * 5.0);
    for _ in 0..24 {
        let sideways = hero.velocity().cross(Vec3::Y).normalize();
        hero.step(&profile, &Intent::toward(sideways).holding(Button::Jump), &Floor::default(), Tick::hz(60));
    }
    let speed = hero.velocity().with_y(0.0).length();
    println!("24 ticks of strafing took 5 m/s to {speed:.2}, in the mode `{}`", hero.mode());
    // Each tick adds 1 m/s at a right angle, and so 1 to the square of the speed.
    assert!((speed - 7.0).abs() < 0.01 && hero.mode() == Mode::Jump);
}

#[test]
fn strafing_gains_speed() {
    main();
}
