//! A move of the game's own. The model's clip in the slot `glide` is shown while it lasts.

use bevy_surefoot::surefoot::math::Glide;
use bevy_surefoot::surefoot::motor::Motion;
use bevy_surefoot::surefoot::moves::{Action, Context, Move, Reason};
use bevy_surefoot::surefoot::{Button, Mode, impl_state};

/// Metres a second, ahead and downward.
const SPEED: f32 = 7.0;
const SINK: f32 = 1.5;
/// How fast the body comes to those speeds, in 1/s.
const GRIP: f32 = 6.0;

#[derive(Clone, Copy)]
pub struct Glider {}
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
        match (body.ground(), cx.held(Button::Spare1)) {
            (Some(_), _) => Err(Reason::Landed),
            (_, false) => Err(Reason::LetGo),
            _ => {
                let wanted = body.facing() * SPEED - body.up() * SINK;
                Ok(Action::new(Motion::fall(Glide::easing(
                    body.own_velocity(),
                    wanted,
                    GRIP,
                    cx.tick().seconds(),
                ))))
            }
        }
    }
}
