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
use crate::math::{Glide, clamp, flatten, launch_speed, max, min, unit};
use crate::motor::{Motion, Warnings};
use crate::settings::table;
use crate::world::{Tags, Water};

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
/// Water is looked for above the feet, since a pool's volume may end a little short of its floor.
const PROBE: f32 = 0.5;

fn float_depth(cx: &Context<'_>) -> f32 {
    cx.tuning().swim.float_depth * cx.profile.shape.height
}

fn water_query(cx: &Context<'_>) -> Water {
    let query = Water::new(cx.body().position() + cx.up() * (PROBE * float_depth(cx)), cx.up());
    query.filtered(query.filter.on_layers(cx.body().layers))
}

/// The velocity of the water round the body, and the scale that it puts on a swimmer's speed.
fn current(cx: &Context<'_>) -> (Vec3, f32) {
    let query = water_query(cx);
    let Some(volume) = cx.motor.world.water_volume(&query) else { return (Vec3::ZERO, 1.0) };
    let material = cx.motor.material_of(volume, query.point);
    (cx.motor.velocity_of(volume.collider, query.point) + material.velocity, material.speed_scale)
}

/// The metres of water over the feet, or zero if it is shallow.
fn depth(cx: &Context<'_>) -> f32 {
    let lift = PROBE * float_depth(cx);
    match cx.motor.world.water_depth(&water_query(cx)) {
        Some(depth) if depth.is_finite() => clamp(depth, 0.0, 1e6) + lift,
        Some(_) => {
            cx.motor.warn(Warnings::BAD_ANSWER);
            0.0
        }
        None => 0.0,
    }
}

/// The bank that a swimmer at the surface pushes toward.
pub(super) fn climbing_out(cx: &mut Context<'_>) -> Option<Ledge> {
    let toward = unit(cx.stick()).filter(|_| !cx.held(Button::Crouch))?;
    let lowest = if cx.grounded() {
        cx.profile.shape.step_height + cx.profile.shape.skin
    } else {
        0.25 * cx.profile.shape.radius
    };
    cx.ledge_toward(toward, Vec3::ZERO, true)
        .filter(|ledge| ledge.height > lowest && depth(cx) < 1.2 * float_depth(cx))
}

/// Swimming. It needs no state of its own.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub(super) struct Swim {}

impl_state!(Swim {});

impl BuiltIn for Swim {
    #[inline]
    fn enter(_: &Active, cx: &mut Context<'_>) -> Option<Self> {
        let able = cx.tags.contains(Tags::WATER) && cx.tuning().swim.enabled && cx.mode != Mode::Stunned;
        let leaping = || matches!(cx.mode, Mode::Jump | Mode::Launched) && cx.rising_speed() > 0.0;
        (able && !leaping() && depth(cx) > ENTER * float_depth(cx)).then_some(Self {})
    }

    fn step(&mut self, cx: &mut Context<'_>) -> Result<Action, Reason> {
        let (swim, up, seconds) = (&cx.profile.tuning().swim, cx.up(), cx.seconds());
        let (depth, float) = (depth(cx), float_depth(cx));
        match () {
            () if !swim.enabled => return Err(Reason::Disabled),
            () if depth < LEAVE * float => return Err(Reason::Water),
            () => {}
        }
        // A swimmer's frame is the water's, and drag brings it to rest in that. On the bottom its frame is the ground's,
        // and the water flows past.
        let (current, scale) = current(cx);
        cx.motor.drift_with(current);
        let flow = flatten(cx.body().in_plane(current) - cx.body().carried, up);
        let level = match cx.dictated() {
            Some(stroke) => Glide::steady(stroke.velocity * scale + flow, seconds),
            None => Glide::easing(
                cx.level_velocity(),
                cx.stick() * (swim.speed * scale) + flow,
                swim.drag,
                seconds,
            ),
        };

        let buttons =
            f32::from(u8::from(cx.held(Button::Jump))) - f32::from(u8::from(cx.held(Button::Crouch)));
        let stroke = clamp(buttons + cx.tilt.dot(up), -1.0, 1.0) * swim.dive_speed;
        // With twice the drag on it, this spring to the surface is critically damped.
        let to_surface = (depth - float) * min(0.5 * swim.drag, 0.5 / seconds);
        let target = if stroke < 0.0 { stroke } else { min(max(stroke, swim.buoyancy), to_surface) };
        let vertical = Glide::easing(up * cx.rising_speed(), up * target, 2.0 * swim.drag, seconds);

        let motion =
            if cx.grounded() && target <= 0.0 { Motion::walk(level) } else { Motion::free(level + vertical) };
        let jump = Leap::new(JumpKind::Water, up * launch_speed(swim.jump_height, cx.gravity().rising));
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
