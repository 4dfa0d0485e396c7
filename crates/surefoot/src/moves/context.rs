//! What a move can see and do during a step.

use glam::Vec3;

use super::ledge::Ledge;
use super::memory::Memory;
use super::modes::Mode;
use super::report::{Event, EventKind, Events, OWN_EVENTS};
use super::tuning::{Profile, Tuning};
use crate::input::{Button, Presses, Tick, shape_stick};
use crate::intent::{ClipDrive, Drive, Intent};
use crate::math::{Curve, Glide, Gravity, flatten, level_unit, max, tame, unit, vector};
use crate::motor::{Body, Motion, Motor, Warnings};
use crate::settings::table;
use crate::world::{Hit, Tags, World};

/// The metres beyond which a game's move cannot ask, so that squares stay finite.
const FARTHEST: f32 = 1e6;

table! {
    /// How a stick's tilt is read. It applies to `Drive::Stick` alone.
    pub struct StickTuning in "stick" {
        /// Tilts up to this count as none. Raise it if a worn stick makes the character drift.
        dead_zone: f32 = 0.0, "", 0.0, 0.95;
        /// The share of full speed at each tilt past the dead zone. A flat part gives a steady walk.
        response: Curve = Curve::LINEAR, "", 0.0, 1.0;
        /// Whether buffered presses age in the player's time, so that slow motion does not stretch them.
        unscaled_buffers: bool = false;
    }
}

/// The body, its input and its world, as a move sees them for one step.
pub struct Context<'a> {
    pub(super) motor: Motor<'a>,
    pub(super) profile: &'a Profile,
    pub(super) intent: &'a Intent,
    pub(super) tick: Tick,
    pub(super) presses: Presses,
    pub(super) memory: &'a mut Memory,
    /// The shaped stick with any vertical part, or zero under another drive.
    pub(super) tilt: Vec3,
    /// Its level part.
    pub(super) stick: Vec3,
    pub(super) mode: Mode,
    /// The tags that the world may hold.
    pub(super) tags: Tags,
    /// A ledge that the mantle found too high in this tick.
    pub(super) high_ledge: Option<Ledge>,
    /// The number of this step.
    pub(super) number: u32,
    pub(super) events: &'a mut Events,
}

impl Context<'_> {
    /// The body, already carried by its platform and pushed out of overlaps.
    pub fn body(&self) -> &Body {
        self.motor.body
    }

    /// The character's tuning.
    pub const fn tuning(&self) -> &Tuning {
        self.profile.tuning()
    }

    /// The character's gravity.
    pub const fn gravity(&self) -> Gravity {
        self.profile.gravity
    }

    /// The intent, with every part finite.
    pub const fn intent(&self) -> &Intent {
        self.intent
    }

    /// The length of this step. It is never zero.
    pub const fn tick(&self) -> Tick {
        self.tick
    }

    /// The mode that the character is in.
    pub const fn mode(&self) -> Mode {
        self.mode
    }

    /// The world, for queries of any shape.
    pub fn world(&self) -> &dyn World {
        self.motor.world
    }

    /// The level stick after its dead zone and response, or zero if something else drives the character.
    #[cfg_attr(target_pointer_width = "64", inline(always))]
    pub fn stick(&self) -> Vec3 {
        self.stick
    }

    /// Whether `button` was pressed since the last step. A press during a pause counts in the step after it.
    pub const fn pressed(&self, button: Button) -> bool {
        self.presses.contains(button)
    }

    /// Whether `button` is down.
    pub const fn held(&self, button: Button) -> bool {
        self.intent.buttons.is_held(button)
    }

    /// A ray against what blocks the body, from a point given from the feet. `direction` has any length.
    pub fn ray(
        &self,
        from_feet: impl Into<[f32; 3]>,
        direction: impl Into<[f32; 3]>,
        distance: f32,
    ) -> Option<Hit> {
        let from_feet = tame(vector(from_feet), FARTHEST).filter(|_| (0.0..FARTHEST).contains(&distance))?;
        self.motor.ray(from_feet, unit(vector(direction))?, distance)
    }

    /// Sweeps the body's capsule against what blocks it, starting `from_feet` away from where it is. It moves
    /// nothing. The hit's distance is how far the body could go. `direction` has any length.
    pub fn sweep(
        &self,
        from_feet: impl Into<[f32; 3]>,
        direction: impl Into<[f32; 3]>,
        distance: f32,
    ) -> Option<Hit> {
        let from_feet = tame(vector(from_feet), FARTHEST).filter(|_| (0.0..FARTHEST).contains(&distance))?;
        let from = self.body().place.moved(from_feet);
        let blocked = self.motor.cast(from, unit(vector(direction))?, distance)?;
        let point = from.moved(blocked.point).position;
        Some(
            Hit::new(max(blocked.distance, 0.0), point, blocked.normal, blocked.surface)
                .on_edge_of(blocked.face),
        )
    }

    /// Gives back the air jumps and wall jumps that have been used, as a landing does.
    pub const fn refill_jumps(&mut self) {
        self.memory.spent.air_jumps = 0;
        self.memory.spent.wall_jumps = 0;
    }

    /// Gives back the air dashes that have been used, as a landing does. The dash's cooldown goes on.
    pub const fn refill_dashes(&mut self) {
        self.memory.spent.air_dashes = 0;
    }

    /// Adds an [`EventKind::Custom`] to this step's report. `value` is the game's own, such as a strength.
    ///
    /// A step has room for four. Any more are left out, and the report has [`Warnings::OVERFLOW`]. One whose
    /// value is not finite is left out too, with [`Warnings::BAD_INTENT`].
    pub fn emit(&mut self, name: &'static str, value: f32) {
        if !value.is_finite() {
            self.motor.warn(Warnings::BAD_INTENT);
            return;
        }
        let own = self.events.iter().filter(|event| matches!(event.kind, EventKind::Custom { .. }));
        if own.count() < OWN_EVENTS {
            self.announce(EventKind::Custom { name, value });
        } else {
            self.motor.warn(Warnings::OVERFLOW);
        }
    }

    /// Replaces the body's own velocity, as [`Body::set_velocity`] does.
    pub fn set_velocity(&mut self, velocity: impl Into<[f32; 3]>) {
        self.motor.body.set_velocity(velocity);
    }

    #[inline]
    pub(super) fn up(&self) -> Vec3 {
        self.motor.body.up
    }

    #[inline]
    pub(super) const fn seconds(&self) -> f32 {
        self.tick.seconds()
    }

    #[inline]
    pub(super) fn grounded(&self) -> bool {
        self.motor.body.ground.is_some()
    }

    /// The level part of the body's own velocity, in m/s, without knockback or a platform's.
    #[inline]
    pub fn level_velocity(&self) -> Vec3 {
        flatten(self.motor.body.velocity, self.up())
    }

    /// The upward part of that velocity. It is zero on the ground, even on a slope.
    #[inline]
    pub fn rising_speed(&self) -> f32 {
        self.motor.body.velocity.dot(self.up())
    }

    /// The ground's grip, or 1 in the air.
    #[inline]
    pub(super) fn grip(&self) -> f32 {
        self.body().material().map_or(1.0, |material| material.grip)
    }

    /// Whether a move that wants `tag` could find a surface in this world.
    #[inline]
    pub(super) const fn may_find(&self, tag: Tags, any_surface: bool) -> bool {
        any_surface || self.tags.contains(tag)
    }

    /// The level motion that steering or a clip dictates, if one of them drives.
    #[cfg_attr(target_pointer_width = "64", inline(always))]
    pub(super) fn dictated(&self) -> Option<Glide> {
        let velocity = match self.intent.drive {
            Drive::Stick(_) => return None,
            Drive::Velocity(velocity) => velocity,
            Drive::Displacement(displacement) | Drive::Free(displacement) => displacement / self.seconds(),
            Drive::Clip(clip) => clip.displacement / self.seconds(),
        };
        Some(Glide::steady(flatten(velocity, self.up()), self.seconds()))
    }

    /// The motion of a clip that carries the body through the air, if one does.
    #[inline]
    pub(super) fn lifted(&self) -> Option<Motion> {
        let (Drive::Free(displacement) | Drive::Clip(ClipDrive { displacement, is_free: true, .. })) =
            self.intent.drive
        else {
            return None;
        };
        Some(Motion::free(Glide::new(displacement, displacement / self.seconds())))
    }

    /// The level unit direction that a stick, an agent or a clip asks for, if any.
    pub fn heading(&self) -> Option<Vec3> {
        unit(self.dictated().map_or_else(|| self.stick(), |glide| self.body().in_plane(glide.velocity)))
    }

    /// The same, but where a clip has taken over from a stick, it is the stick's.
    pub(super) fn asked_heading(&self) -> Option<Vec3> {
        let Drive::Clip(_) = self.intent.drive else { return self.heading() };
        level_unit(held_stick(self.profile, self.intent, self.body()), self.up()).or_else(|| self.heading())
    }

    #[cold]
    pub(super) fn announce(&mut self, kind: EventKind) {
        if self.events.push(Event { tick: self.number, kind }).is_err() {
            self.motor.warn(Warnings::OVERFLOW);
        }
    }
}

/// The stick of `intent` as the tuning reads it.
#[cfg_attr(target_pointer_width = "64", inline(always))]
pub(super) fn read_stick(profile: &Profile, intent: &Intent, body: &Body) -> Vec3 {
    let Drive::Stick(stick) = intent.drive else { return Vec3::ZERO };
    shaped(profile, stick, body)
}

/// The same, even if a clip has taken over from it.
#[cfg_attr(target_pointer_width = "64", inline(always))]
pub(super) fn held_stick(profile: &Profile, intent: &Intent, body: &Body) -> Vec3 {
    let (Drive::Stick(stick) | Drive::Clip(ClipDrive { stick, .. })) = intent.drive else {
        return Vec3::ZERO;
    };
    shaped(profile, stick, body)
}

#[cfg_attr(target_pointer_width = "64", inline(always))]
fn shaped(profile: &Profile, stick: Vec3, body: &Body) -> Vec3 {
    let tuning = &profile.tuning().stick;
    body.in_plane(if profile.plain_stick {
        stick
    } else {
        shape_stick(stick, tuning.dead_zone, 1.0, &tuning.response)
    })
}
