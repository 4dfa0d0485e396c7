//! A character's state, and what a game can read and set between steps.

use glam::Vec3;

use super::air::Air;
use super::built_in::Inertia;
use super::custom::Move;
use super::forces::Forces;
use super::jump::PlatformGrace;
use super::memory::{Memory, Spent};
use super::modes::{Active, Mode};
use super::report::Reason;
use super::tuning::Profile;
use crate::input::{Buttons, ComboQueue, Tick};
use crate::intent::Feedback;
use crate::math::{max, vector};
use crate::motor::Body;
use crate::state::{self, Fields, State};
use crate::world::World;

/// Everything that a character remembers. It is `Copy`, so a snapshot is `let saved = hero;`.
///
/// `M` is the game's own [`Move`], if it has one.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Character<M = ()> {
    pub(super) body: Body,
    pub(super) active: Active,
    pub(super) memory: Memory,
    pub(super) mode: Mode,
    pub(super) in_control: bool,
    pub(super) teleported: bool,
    pub(super) ticks: u32,
    pub(super) custom: M,
}

impl<M: Move> State for Character<M> {
    fn visit(&mut self, name: &'static str, fields: &mut dyn Fields) {
        let Self { body, active, memory, mode, in_control, teleported, ticks, custom } = self;
        fields.open(name);
        body.visit("body", fields);
        active.visit("active", fields);
        memory.visit("memory", fields);
        mode.visit("mode", fields);
        in_control.visit("in_control", fields);
        teleported.visit("teleported", fields);
        ticks.visit("ticks", fields);
        custom.visit("custom", fields);
        fields.close();
    }

    fn is_sound(&self) -> bool {
        self.feedback().is_sound() && self.custom.is_sound()
    }
}

impl Character {
    /// A character at rest with its feet at `position`, with +Y up, facing -Z.
    pub fn at(position: impl Into<[f32; 3]>) -> Self {
        Self {
            body: Body::at(position),
            active: Active::resting(true),
            memory: Memory::new(),
            mode: Mode::Idle,
            in_control: true,
            teleported: false,
            ticks: 0,
            custom: (),
        }
    }

    /// The same character with a move of the game's own.
    pub const fn with_move<M: Move>(self, custom: M) -> Character<M> {
        let Self { body, active, memory, mode, in_control, teleported, ticks, custom: () } = self;
        Character { body, active, memory, mode, in_control, teleported, ticks, custom }
    }
}

impl<M: Move> Character<M> {
    /// Undoes [`with_move`](Character::with_move). A move that is active goes on if it is put back before the next step,
    /// and otherwise ends there.
    pub const fn without_move(self) -> (Character, M) {
        let Self { body, active, memory, mode, in_control, teleported, ticks, custom } = self;
        (Character { body, active, memory, mode, in_control, teleported, ticks, custom: () }, custom)
    }

    /// The feet, in metres.
    pub const fn position(&self) -> Vec3 {
        self.body.position()
    }

    /// The velocity in the world, in m/s, with that of a platform.
    pub fn velocity(&self) -> Vec3 {
        self.body.velocity()
    }

    /// The level unit vector that the character faces.
    pub const fn facing(&self) -> Vec3 {
        self.body.facing()
    }

    /// Whether it stands on something.
    pub const fn is_grounded(&self) -> bool {
        self.body.ground().is_some()
    }

    /// What it is doing.
    pub const fn mode(&self) -> Mode {
        self.mode
    }

    /// The mode's name, or that of the game's move while one is active.
    pub fn mode_name(&self) -> &'static str {
        self.own_move_name().unwrap_or(self.mode.name())
    }

    pub(super) fn own_move_name(&self) -> Option<&'static str> {
        (self.mode == Mode::Custom).then(|| self.custom.name())
    }

    /// Its capsule, with its height, its up and its ground.
    pub const fn body(&self) -> &Body {
        &self.body
    }

    /// The attacks that are waiting their turn.
    pub const fn combo(&self) -> &ComboQueue {
        &self.memory.combo
    }

    /// The seconds until the dash's cooldown is over.
    pub fn dash_cooldown(&self) -> f32 {
        self.memory.dash_wait.seconds_left()
    }

    /// The seconds until `jump.cooldown` lets it jump again.
    pub fn jump_cooldown(&self) -> f32 {
        self.memory.jump_wait.seconds_left()
    }

    /// Whether the game's own move has entered and not yet left. Unlike the mode, this changes at once with a teleport.
    pub const fn is_in_own_move(&self) -> bool {
        matches!(self.active, Active::Custom)
    }

    /// The game's own move.
    pub const fn own_move(&self) -> &M {
        &self.custom
    }

    /// The game's own move, to change.
    pub const fn own_move_mut(&mut self) -> &mut M {
        &mut self.custom
    }

    /// Its state as steering and cameras read it. Only a step's [`Report`](super::Report) has the travel.
    #[cfg_attr(target_pointer_width = "64", inline(always))]
    pub fn feedback(&self) -> Feedback {
        Feedback {
            position: self.position(),
            velocity: self.body.own_velocity(),
            travel: Vec3::ZERO,
            facing: self.facing(),
            up: self.body.up(),
            grounded: self.is_grounded(),
            in_control: self.in_control,
            radius: self.body.radius(),
            height: self.body.height(),
            speed_scale: self.body.material().map_or(1.0, |material| material.speed_scale),
            start: None,
        }
    }

    /// A hash of the whole state, the same on every platform.
    pub fn hash(&self) -> u64 {
        state::hash(self)
    }

    /// Does now what the first step after a spawn or a teleport would: leaves overlaps, finds the ground
    /// and notes the pose of a platform. Call it if the world moves before that step.
    pub fn settle(&mut self, profile: &Profile, world: &dyn World) {
        self.body.settle(&profile.shape, world);
        if self.ticks == 0 && !self.is_grounded() {
            (self.active, self.mode) = (Active::resting(false), Mode::Fall);
        }
    }

    /// Puts the feet at `position`, at rest, and ends the active move. Cooldowns go on.
    pub fn teleport(&mut self, position: impl Into<[f32; 3]>) {
        let position = vector(position);
        if position.is_finite() {
            self.body.teleport(position);
            if matches!(core::mem::replace(&mut self.active, Active::resting(true)), Active::Custom) {
                self.custom.leave(Reason::Teleported);
            }
            self.memory.coyote.take();
            self.memory.spent = Spent::default();
            self.memory.forces = Forces::default();
            self.memory.platform_grace = PlatformGrace::default();
            self.in_control = true;
            self.teleported = true;
        }
    }

    /// Moves the character by `offset`, or as far as surfaces allow, and gives the way that it went. It keeps its
    /// velocity and its move, so this suits a server's correction or lining up with a door. See [`Body::nudge`].
    pub fn nudge(&mut self, profile: &Profile, offset: impl Into<[f32; 3]>, world: &dyn World) -> Vec3 {
        let moved = self.body.nudge(&profile.shape, offset, world);
        if let Some(wall) = &mut self.memory.spent.wall {
            wall.offset += moved;
        }
        moved
    }

    /// Follows a world that has been moved by `offset`. Nothing else changes.
    pub fn shift_origin(&mut self, offset: impl Into<[f32; 3]>) {
        let offset = vector(offset);
        if offset.is_finite() {
            self.body.shift_origin(offset);
            self.custom.shift_origin(offset);
        }
    }

    /// Replaces the character's own velocity, in m/s. If it points upward, the character leaves the ground,
    /// as from a jump pad, and keeps control. It ends a dash, a wall run, a hang, a climb or a mantle.
    ///
    /// What it has from a platform, on one or since leaving one, stays.
    pub fn set_velocity(&mut self, velocity: impl Into<[f32; 3]>) {
        self.throw(vector(velocity), Body::set_velocity);
    }

    /// The same for its whole velocity in the world, with what it has from a platform. In the air,
    /// `set_world_velocity(hero.body().own_velocity())` cancels that part alone.
    pub fn set_world_velocity(&mut self, velocity: impl Into<[f32; 3]>) {
        self.throw(vector(velocity), Body::set_world_velocity);
    }

    fn throw(&mut self, velocity: Vec3, set: fn(&mut Body, Vec3)) {
        if !velocity.is_finite() {
            return;
        }
        set(&mut self.body, velocity);
        if !self.is_grounded() {
            self.memory.coyote.take();
        }
        if let Active::Air(air) = &mut self.active {
            // It is no longer a jump, so letting go of the button must not cut it.
            *air = Air::default();
        } else if self.active.inertia() != Inertia::Keeps {
            self.active = Active::resting(self.is_grounded());
            self.memory.was_thrown = true;
        }
    }

    /// Takes the first part of the next step now, as [`Body::carry`] does. Only [groups](crate::group) need it.
    pub fn carry(&mut self, profile: &Profile, world: &dyn World, tick: Tick) -> bool {
        self.body.carry(&profile.shape, world, tick)
    }

    /// The most metres that it could move by itself in one `tick`, short of a blow.
    pub fn reach(&self, profile: &Profile, tick: Tick) -> f32 {
        let tuning = profile.tuning();
        let dash = if tuning.dash.enabled { tuning.dash.distance / tuning.dash.duration } else { 0.0 };
        let run = tuning.ground.speed * tuning.sprint.speed_scale + profile.launch_speed;
        let now = self.body.own_velocity().length() + self.memory.forces.impulse.length();
        // A vault that begins late makes most of its rise in one tick, and a corner's correction is made at once.
        let vault = if tuning.vault.enabled { tuning.vault.height } else { 0.0 };
        max(dash, now + run) * tick.seconds() + max(vault, tuning.air.corner_correction)
    }

    pub(crate) const fn body_mut(&mut self) -> &mut Body {
        &mut self.body
    }

    /// Takes `buttons` as already seen, so that the next step presses only what is pressed after this call.
    ///
    /// Call it with the live buttons after loading a save, rewinding, or handing a player a character that they have
    /// not been driving. Do not call it for a rollback, which must press again what it replays.
    pub fn adopt_buttons(&mut self, buttons: Buttons) {
        self.memory.adopt(buttons);
    }

    /// Faces the level part of `direction`, if it has one.
    pub fn set_facing(&mut self, direction: impl Into<[f32; 3]>) {
        self.body.set_facing(direction);
    }

    /// Changes which way is up. On a small planet, call it before each step.
    pub fn set_up(&mut self, up: impl Into<[f32; 3]>) {
        self.body.set_up(up);
    }

    /// Puts it on these layers, as [`Body::set_memberships`] does. On none, other characters pass through it.
    #[doc(alias("ghost", "set_solid"))]
    pub const fn set_memberships(&mut self, memberships: u32) {
        self.body.set_memberships(memberships);
    }

    /// As [`Body::forget_platform`].
    pub const fn forget_platform(&mut self) {
        self.body.forget_platform();
    }

    /// Collides only with these layers, one to a bit.
    pub const fn set_layers(&mut self, layers: u32) {
        self.body.set_layers(layers);
    }

    /// Keeps the character in the upright plane through its position with this normal, as a side-scroller
    /// does. A zero normal frees it.
    pub fn lock_to_plane(&mut self, normal: impl Into<[f32; 3]>) {
        self.body.lock_to_plane(normal);
    }
}
