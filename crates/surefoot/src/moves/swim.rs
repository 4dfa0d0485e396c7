//! Swimming.

use glam::Vec3;

use super::action::{Action, Leap};
use super::built_in::{BuiltIn, Footing, Inertia};
use super::context::Context;
use super::ledge::Ledge;
use super::modes::{Active, Mode};
use super::report::{JumpKind, Reason};
use crate::impl_state;
use crate::input::Button;
use crate::math::{Glide, clamp, flatten, max, min, unit};
use crate::motor::Motion;
use crate::settings::table;
use crate::world::Tags;

table! {
    /// Swimming. Crouch dives, jump rises, and pushing into a bank climbs out.
    pub struct SwimTuning in "swim" {
        /// Whether the character swims. If not, water is ignored.
        enabled: bool = true;
        /// The speed at full tilt.
        speed: f32 = 3.0, "m/s", 0.0, 1000.0;
        /// The speed of diving and of swimming upward.
        dive_speed: f32 = 2.5, "m/s", 0.0, 1000.0;
        /// How fast a swimmer drifts up to the surface. At zero it stays at its depth.
        buoyancy: f32 = 1.5, "m/s", 0.0, 1000.0;
        /// How fast water takes away other speed: 95% in 3 / drag seconds. Too low feels like ice.
        drag: f32 = 4.0, "1/s", 0.1, 100.0;
        /// The share of the body that is under water while it floats. Swimming starts a little short of
        /// this, and goes on until the water is a good deal shallower, so wading never flickers.
        float_depth: f32 = 0.75, "", 0.3, 1.0;
        /// The height of a jump from the surface.
        jump_height: f32 = 1.0, "m", 0.0, 1000.0;
    }
}

/// Shares of the floating depth.
const ENTER: f32 = 0.93;
const LEAVE: f32 = 0.73;

/// The bank that a swimmer at the surface pushes toward.
pub(super) fn climbing_out(cx: &Context<'_>) -> Option<Ledge> {
    let toward = unit(cx.stick()).filter(|_| !cx.held(Button::Crouch))?;
    let lowest = if cx.grounded() {
        cx.profile.shape.step_height + cx.profile.shape.skin
    } else {
        0.25 * cx.profile.shape.radius
    };
    let ledge = cx.ledge_search(toward).find(&cx.motor);
    ledge.filter(|ledge| ledge.height > lowest && cx.swimming_depth() < 1.2 * cx.float_depth())
}

/// The motion of a body that makes no stroke, if it is in water that is deep enough to float in.
pub(super) fn floating(cx: &mut Context<'_>) -> Option<Motion> {
    if !is_possible(cx) {
        return None;
    }
    let depth = cx.swimming_depth();
    let least = if cx.grounded() { ENTER } else { LEAVE };
    (depth > least * cx.float_depth()).then(|| swimming(cx, depth, Stroke::default()))
}

#[inline]
fn is_possible(cx: &Context<'_>) -> bool {
    cx.tags.contains(Tags::WATER) && cx.tuning().swim.enabled
}

/// What a swimmer tries to do.
#[derive(Default)]
struct Stroke {
    stick: Vec3,
    /// The level velocity that steering or a clip asks for in place of the stick.
    dictated: Option<Vec3>,
    /// From -1 for diving to 1 for rising.
    upward: f32,
}

/// One tick's motion under `depth` metres of water.
fn swimming(cx: &mut Context<'_>, depth: f32, stroke: Stroke) -> Motion {
    let (swim, up, seconds) = (&cx.profile.tuning().swim, cx.up(), cx.seconds());
    // A swimmer's frame is the water's, and drag brings it to rest in that. On the bottom its frame is the ground's,
    // and the water flows past.
    let (current, scale) = cx.current();
    cx.motor.drift_with(current);
    let flow = flatten(cx.body().in_plane(current) - cx.body().carried, up);
    let level = match stroke.dictated {
        Some(velocity) => Glide::steady(velocity * scale + flow, seconds),
        None => {
            Glide::easing(cx.level_velocity(), stroke.stick * (swim.speed * scale) + flow, swim.drag, seconds)
        }
    };

    let upward = stroke.upward * swim.dive_speed;
    // With twice the drag on it, this spring to the surface is critically damped.
    let to_surface = (depth - cx.float_depth()) * min(0.5 * swim.drag, 0.5 / seconds);
    let target = if upward < 0.0 { upward } else { min(max(upward, swim.buoyancy), to_surface) };
    let vertical = Glide::easing(up * cx.rising_speed(), up * target, 2.0 * swim.drag, seconds);
    if cx.grounded() && target <= 0.0 { Motion::walk(level) } else { Motion::free(level + vertical) }
}

/// Swimming. It needs no state of its own.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub(super) struct Swim {}

impl_state!(Swim {});

impl BuiltIn for Swim {
    #[inline]
    fn may_enter(_: &Active, cx: &Context<'_>) -> bool {
        is_possible(cx) && cx.mode != Mode::Stunned
    }

    fn enter(_: &Active, cx: &mut Context<'_>) -> Option<Self> {
        let leaping = matches!(cx.mode, Mode::Jump | Mode::Launched) && cx.rising_speed() > 0.0;
        (!leaping && cx.water_depth() > ENTER * cx.float_depth()).then_some(Self {})
    }

    fn step(&mut self, cx: &mut Context<'_>) -> Result<Action, Reason> {
        let (swim, up) = (&cx.profile.tuning().swim, cx.up());
        let (depth, float) = (cx.swimming_depth(), cx.float_depth());
        match () {
            () if !swim.enabled => return Err(Reason::Disabled),
            () if depth < LEAVE * float => return Err(Reason::Water),
            () => {}
        }
        let buttons = f32::from(cx.held(Button::Jump)) - f32::from(cx.held(Button::Crouch));
        let stroke = Stroke {
            stick: cx.stick(),
            dictated: cx.dictated().map(|glide| glide.velocity),
            upward: clamp(buttons + cx.tilt.dot(up), -1.0, 1.0),
        };
        let motion = swimming(cx, depth, stroke);
        let jump = Leap::new(JumpKind::Water, up * cx.profile.speed_to_reach(swim.jump_height));
        Ok(Action {
            height: Some(cx.profile.shape.height),
            leap: (depth < 1.15 * float).then_some(jump),
            ..Action::new(motion)
        })
    }

    fn mode(&self, _: &Context<'_>) -> Mode {
        Mode::Swim
    }

    fn inertia(&self) -> Inertia {
        Inertia::Keeps
    }

    fn footing(&self) -> Footing {
        Footing::Water
    }
}
