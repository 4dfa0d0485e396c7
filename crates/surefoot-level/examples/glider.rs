//! A move of the game's own: hold a button while falling to glide. Run it with `cargo run --example glider`.

use surefoot::math::{Glide, Vec3};
use surefoot::motor::Motion;
use surefoot::moves::{Action, Context, Move, Reason};
use surefoot::{Button, Character, Intent, Mode, Tick, Tuning, impl_state, world::Floor};

/// Metres a second, ahead and downward.
const SPEED: f32 = 8.0;
const SINK: f32 = 2.0;
/// How fast the wing brings the body to those speeds, in 1/s.
const GRIP: f32 = 6.0;

#[derive(Clone, Copy)]
struct Glider {}
impl_state!(Glider {});

impl Move for Glider {
    type Tuning = ();

    fn name(&self) -> &'static str {
        "glide"
    }

    fn enter(&mut self, (): &(), cx: &mut Context<'_>) -> bool {
        cx.mode() == Mode::Fall && cx.held(Button::Spare1)
    }

    fn step(&mut self, (): &(), cx: &mut Context<'_>) -> Result<Action, Reason> {
        let body = cx.body();
        if body.ground().is_some() {
            return Err(Reason::Landed);
        }
        if !cx.held(Button::Spare1) {
            return Err(Reason::LetGo);
        }
        // The stick turns the character as usual, and the wing flies the way that it faces.
        let target = body.facing() * SPEED - body.up() * SINK;
        Ok(Action::new(Motion::fall(Glide::easing(body.own_velocity(), target, GRIP, cx.tick().seconds()))))
    }
}

fn main() {
    let profile = Tuning::ADVENTURE.build().unwrap();
    let mut hero = Character::at(Vec3::Y * 20.0).with_move(Glider {});
    while !hero.is_grounded() {
        hero.step(&profile, &Intent::IDLE.holding(Button::Spare1), &Floor::default(), Tick::hz(60));
    }
    println!("from 20 m up, it glided {:.1} m", hero.position().length());
    assert!((hero.position().length() - 20.0 * SPEED / SINK).abs() < 0.1);
}

#[test]
fn it_glides_four_metres_for_each_that_it_sinks() {
    main();
}
