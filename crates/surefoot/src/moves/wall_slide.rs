//! Sliding down a wall, and jumping off any wall.

use glam::Vec3;

use super::action::{Action, Leap};
use super::built_in::{BuiltIn, Footing, Inertia};
use super::context::Context;
use super::modes::{Active, Mode};
use super::report::{JumpKind, Reason};
use crate::impl_state;
use crate::input::Button;
use crate::math::{Glide, flatten, level_unit, max, unit};
use crate::motor::Motion;
use crate::settings::table;

table! {
    /// Sliding down any wall that a falling character pushes into, and jumping off any wall within reach.
    pub struct WallSlideTuning in "wall_slide" {
        /// Whether the character slides down walls and jumps off them.
        enabled: bool = false;
        /// The speed of the slide.
        speed: f32 = 2.5, "m/s", 0.0, 1000.0;
        /// How hard a faster fall is slowed to that speed.
        friction: f32 = 100.0, "m/s²", 0.0, 10000.0;
        /// How near a wall must be for a jump off it, sliding or not.
        reach: f32 = 0.1, "m", 0.0, 100.0;
        /// The height of that jump.
        jump_height: f32 = 1.5, "m", 0.0, 1000.0;
        /// Its speed away from the wall.
        jump_away: f32 = 5.0, "m/s", 0.0, 1000.0;
        /// How long the stick does not steer after it. With a short one, strong air control climbs a single
        /// wall, as `precision` does. `wall_run.jumps` limits that.
        push_time: f32 = 0.15, "s", 0.0, 10.0;
        /// How long after a slide the jump still works.
        coyote_time: f32 = 0.1, "s", 0.0, 10.0;
    }
}

/// A slide begins on a wall that leans by less than this sine, which is 15°, and goes on up to 25°.
const UPRIGHT_SINE: f32 = 0.26;
const LEANING_SINE: f32 = 0.42;
/// A slide begins with the stick within this cosine of straight in, and goes on down to the second.
const PUSH_COSINE: f32 = 0.3;
const HOLD_COSINE: f32 = 0.1;

fn leap_off(cx: &Context<'_>, away: Vec3) -> Leap {
    let tuning = &cx.tuning().wall_slide;
    let velocity = away * tuning.jump_away + cx.up() * cx.profile.speed_to_reach(tuning.jump_height);
    Leap::new(JumpKind::Wall, velocity).lasting(tuning.coyote_time)
}

/// The jump off the nearest wall within reach, which needs no slide.
pub(super) fn leap_off_near_wall(cx: &Context<'_>) -> Option<Leap> {
    let (tuning, up) = (&cx.tuning().wall_slide, cx.up());
    if !tuning.enabled {
        return None;
    }
    let contacts = cx.motor.touching(cx.body().place, tuning.reach + cx.profile.shape.skin);
    let mut walls = contacts.iter().filter(|contact| contact.normal.dot(up).abs() < UPRIGHT_SINE);
    // In a side-scroller, the backdrop is no wall.
    let away = walls.find_map(|wall| {
        Some(cx.body().in_plane(wall.normal)).filter(|normal| normal.length_squared() > 0.25)
    })?;
    Some(leap_off(cx, level_unit(away, up)?))
}

#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub(super) struct WallSlide {
    /// Level.
    normal: Vec3,
}

impl_state!(WallSlide { normal });

impl BuiltIn for WallSlide {
    #[inline]
    fn may_enter(_: &Active, cx: &Context<'_>) -> bool {
        let is_able = cx.tuning().wall_slide.enabled && cx.memory.grab_wait.is_ready();
        is_able && cx.memory.bumped && cx.rising_speed() <= 0.0 && !cx.held(Button::Crouch)
    }

    fn enter(_: &Active, cx: &mut Context<'_>) -> Option<Self> {
        let toward = unit(cx.stick())?;
        let wall = cx.motor.cast(cx.body().place, toward, 2.0 * cx.profile.shape.skin)?;
        let normal = level_unit(wall.normal, cx.up()).filter(|normal| -toward.dot(*normal) > PUSH_COSINE)?;
        (wall.normal.dot(cx.up()).abs() < UPRIGHT_SINE).then_some(Self { normal })
    }

    fn step(&mut self, cx: &mut Context<'_>) -> Result<Action, Reason> {
        let (tuning, shape) = (&cx.profile.tuning().wall_slide, &cx.profile.shape);
        let (up, seconds) = (cx.up(), cx.seconds());
        if !tuning.enabled {
            return Err(Reason::Disabled);
        }
        let pushes = unit(cx.stick()).is_some_and(|stick| -stick.dot(self.normal) > HOLD_COSINE);
        if !pushes || cx.held(Button::Crouch) {
            return Err(Reason::LetGo);
        }
        // The wall is kept over a bump or a recess, so that a rough one does not make the mode flicker.
        let wall = cx.motor.cast(cx.body().place, -self.normal, 0.25 * shape.radius);
        let wall =
            wall.filter(|wall| wall.normal.dot(up).abs() < LEANING_SINE).ok_or(Reason::SurfaceEnded)?;
        self.normal = level_unit(wall.normal, up).ok_or(Reason::SurfaceEnded)?;
        let point = cx.body().place.moved(wall.point).position;
        cx.motor.drift_with(cx.motor.velocity_of(wall.surface.collider, point));
        // A spring or a gust has thrown it upward.
        if cx.rising_speed() > tuning.speed + 1.0 {
            return Err(Reason::Thrown);
        }
        cx.break_fall();

        let down = unit(flatten(-up, wall.normal)).unwrap_or(-up);
        let sinking = cx.body().velocity.dot(down);
        let rate = if sinking > tuning.speed { tuning.friction } else { cx.gravity().falling };
        let vertical = Glide::toward(down * sinking, down * tuning.speed, rate, seconds);
        let side = up.cross(self.normal);
        let sideways = side * cx.body().velocity.dot(side);
        // Friction takes a sideways speed that the stick does not ask for.
        let asked = side * (cx.stick().dot(side) * cx.tuning().air.speed);
        let level = Glide::toward(sideways, asked, cx.tuning().air.acceleration, seconds);
        let closing = Glide::new(self.normal * -max(wall.distance, 0.0), Vec3::ZERO);
        Ok(Action::new(Motion::fall(vertical + level + closing))
            .facing(-self.normal)
            .on_wall(self.normal)
            .offering(leap_off(cx, self.normal)))
    }

    fn mode(&self, _: &Context<'_>) -> Mode {
        Mode::WallSlide
    }

    fn inertia(&self) -> Inertia {
        Inertia::KeepsVertical
    }

    fn footing(&self) -> Footing {
        Footing::Air
    }
}
