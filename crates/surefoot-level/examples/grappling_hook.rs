//! A move of the game's own: a hook that swings the character over a pit too wide to jump.
//!
//! Run it with `cargo run --example grappling_hook`.

use std::error::Error;

use surefoot::math::{Glide, Vec3, flatten, limit_length, unit};
use surefoot::motor::Motion;
use surefoot::moves::{Action, Context, Move, Reason};
use surefoot::world::Tags;
use surefoot::{Button, Character, Intent, Tick, Tuning, impl_state};
use surefoot_level::LevelBuilder;

const FIRE: Button = Button::Spare1;
const HOOKABLE: Tags = Tags::custom(0);

struct HookTuning {
    /// Metres.
    range: f32,
    /// Metres a second by which the rope shortens.
    reel: f32,
}

/// It lives inside the character, so snapshots, hashes and rollback cover it.
#[derive(Clone, Copy, Default)]
struct Hook {
    anchor: Vec3,
    rope: f32,
}
impl_state!(Hook { anchor, rope });

/// From the feet.
fn hands(cx: &Context<'_>) -> Vec3 {
    cx.body().up() * (0.8 * cx.body().height())
}

impl Move for Hook {
    type Tuning = HookTuning;

    fn name(&self) -> &'static str {
        "swing"
    }

    fn enter(&mut self, tuning: &HookTuning, cx: &mut Context<'_>) -> bool {
        let shot = cx.pressed(FIRE).then(|| cx.ray(hands(cx), cx.intent().aim, tuning.range)).flatten();
        let caught = shot.filter(|hit| hit.surface.tags.contains(HOOKABLE));
        caught.map(|hit| *self = Self { anchor: hit.point, rope: hit.distance }).is_some()
    }

    fn step(&mut self, tuning: &HookTuning, cx: &mut Context<'_>) -> Result<Action, Reason> {
        if !cx.held(FIRE) {
            return Err(Reason::LetGo);
        }
        let (body, seconds) = (cx.body(), cx.tick().seconds());
        self.rope = (self.rope - tuning.reel * seconds).max(1.0);

        // Fall freely, then let the rope take what would stretch it. The motor still does all the moving.
        let (up, velocity) = (body.up(), body.own_velocity());
        let free =
            Glide::steady(flatten(velocity, up), seconds) + cx.gravity().glide(velocity.dot(up), up, seconds);
        let from_anchor = body.position() + hands(cx) - self.anchor;
        let end = limit_length(from_anchor + free.displacement, self.rope);
        let taut = unit(end).filter(|_| end != from_anchor + free.displacement);
        let velocity =
            taut.map_or(free.velocity, |outward| flatten(free.velocity, outward) - outward * tuning.reel);
        Ok(Action::new(Motion::fall(Glide::new(end - from_anchor, velocity))))
    }

    fn shift_origin(&mut self, offset: Vec3) {
        self.anchor += offset;
    }
}

/// Runs at a pit that spans x = 5 to 19, with or without firing, and gives where that ends.
fn cross(fire: bool) -> Result<Vec3, Box<dyn Error>> {
    let beam = Vec3::new(12.0, 10.0, 0.0);
    let mut builder = LevelBuilder::new();
    builder.add_box([0.0, -0.5, 0.0], [10.0, 1.0, 6.0], Tags::NONE);
    builder.add_box([39.0, -0.5, 0.0], [40.0, 1.0, 6.0], Tags::NONE);
    builder.add_box(beam, [1.0, 1.0, 6.0], HOOKABLE);
    let (level, profile) = (builder.build()?, Tuning::ADVENTURE.build()?);

    let mut hero = Character::at(Vec3::ZERO).with_move(Hook::default());
    for _ in 0..240 {
        let feet = hero.position();
        let mut intent = Intent::toward(Vec3::X).aiming(beam - feet - Vec3::Y * 1.44);
        intent.buttons.set(FIRE, fire && (4.8..16.0).contains(&feet.x));
        let before = hero.mode();
        let report =
            hero.step_with(&HookTuning { range: 15.0, reel: 2.5 }, &profile, &intent, &level, Tick::hz(60));
        if report.mode != before {
            println!("tick {:3}: {:6} at {:.2}", report.tick, report.mode_name(), hero.position());
        }
    }
    Ok(hero.position())
}

fn main() -> Result<(), Box<dyn Error>> {
    println!("ended at {:.2}", cross(true)?);
    Ok(())
}

#[test]
fn only_the_hook_crosses_the_pit() {
    let (with, without) = (cross(true).unwrap(), cross(false).unwrap());
    assert!(with.x > 19.0 && with.y.abs() < 1e-3 && without.y < -10.0, "{with} {without}");
}
