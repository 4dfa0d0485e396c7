//! One camera, from the player's look to a shot.

use glam::{Vec2, Vec3};

use super::boom::Boom;
use super::effects::Senses;
use super::follow::{ease, lag};
use super::lock::Lock;
use super::shot::Shot;
use super::subject::{Look, Subject};
use super::tuning::{CameraProfile, CameraTuning};
use crate::impl_state;
use crate::input::{Stopwatch, Tick};
use crate::intent::Climbed;
use crate::math::{
    Noise, Rotation, clamp, flatten, level_unit, limit_length, max, min, perpendicular, rotate_level,
    signed_angle, sqrt, tame, unit, vector,
};
use crate::world::World;

/// The most that smoothing may hold a first-person view from the eyes, as a share of the body's radius.
const EYE_LAG: f32 = 2.0;
/// The orbit recentres only behind a body that goes at over this many m/s.
const RECENTRE_SPEED: f32 = 0.1;

/// A camera's state. Its first step puts it at rest behind its subject.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
#[doc(alias("SpringArm", "FollowCamera"))]
pub struct Rig {
    /// The subject's feet, height and facing in the last frame, and the tallest that it has been.
    seen: Option<Vec3>,
    height: f32,
    tallest: f32,
    faced: Vec3,
    /// Level, or zero before it is known.
    heading: Vec3,
    /// Radians upward from the pitch at rest.
    pitch: f32,
    /// The time since the player last turned the view.
    unlooked: Stopwatch,
    /// From the point that is followed to the pivot.
    behind: Vec3,
    /// The subject's level velocity, smoothed for looking ahead.
    velocity: Vec3,
    /// The radians to the left and upward that would put the target in its place, and how far short the aim is.
    aim: Vec2,
    aim_behind: Vec2,
    boom: Boom,
    senses: Senses,
    shot: Shot,
    /// What steps had done to the subject by the last frame.
    climbed: Option<Climbed>,
    lock: Lock,
}

impl_state!(Rig {
    seen,
    height,
    tallest,
    faced,
    heading,
    pitch,
    unlooked,
    behind,
    velocity,
    aim,
    aim_behind,
    boom,
    senses,
    shot,
    climbed,
    lock
});

/// The orbit's axes in one frame.
struct Frame {
    right: Vec3,
    up: Vec3,
    heading: Vec3,
    pitch: f32,
    /// From the pivot to the camera at rest.
    arm: Vec3,
}

impl Rig {
    /// A rig whose shake follows from `seed`.
    pub fn seeded(seed: u32) -> Self {
        let mut rig = Self::default();
        rig.senses.noise = Noise::new(seed);
        rig
    }

    /// Moves the camera for one frame. A subject that is not finite leaves it as it was.
    pub fn step(
        &mut self,
        profile: &CameraProfile,
        subject: &Subject,
        look: Look,
        world: &dyn World,
        tick: Tick,
    ) -> Shot {
        let (tuning, seconds) = (&profile.tuning, max(tick.seconds(), 1e-6));
        if !subject.body.is_sound() {
            return self.shot;
        }
        let is_first = self.seen.is_none();
        let before = self.heading;
        let frame = self.orbit(tuning, subject, look, tick);
        self.follow(tuning, subject, &frame, seconds);
        self.senses.advance(
            tuning,
            subject,
            if is_first { 0.0 } else { signed_angle(before, frame.heading, frame.up).abs() },
            seconds,
        );

        let pivot = subject.pivot(tuning.orbit.pivot);
        let way = self.way_out(tuning, subject, &frame);
        // A gaze that aims must be the player's own, or shots would stray as the character moves.
        let aim = if tuning.orbit.first_person || tuning.orbit.aims {
            Vec2::ZERO
        } else {
            self.aim(tuning, &frame, way, is_first, seconds)
        };
        let position = self.boom.extend(&tuning.collision, world, subject, (pivot, way), tick);
        let mut gaze = Vec2::new(aim.x, frame.pitch + aim.y);
        let mut lens = self.senses.lens(tuning);
        if self.lock.is_shown() {
            let eye = position - subject.body.position;
            (gaze, lens.fov) = self.lock.frame(tuning, subject, (eye, frame.heading), (gaze, lens.fov));
        }
        let sway = self.senses.sway(tuning);
        self.shot = Shot {
            position,
            rotation: Rotation::facing(frame.heading, frame.up)
                * Rotation::about(Vec3::Y, gaze.x + sway.y)
                * Rotation::about(Vec3::X, gaze.y + sway.x)
                * Rotation::about(Vec3::Z, sway.z),
            pivot,
            clearance: if tuning.collision.enabled { tuning.collision.radius } else { 0.0 },
            lens,
            effects: self.senses.effects(&tuning.comfort),
        };
        self.shot
    }

    /// The level unit direction that the orbit faces: the character's facing in first person.
    pub const fn heading(&self) -> Vec3 {
        self.heading
    }

    /// Turns the orbit at once to face `direction`, as when taking over from another rig.
    pub fn set_heading(&mut self, direction: impl Into<[f32; 3]>) {
        self.heading = unit(vector(direction)).unwrap_or(self.heading);
    }

    /// Shakes the view for something that happened at `point`. A strength of 1 is the most, and it is less
    /// the farther that is from the subject.
    pub fn shake(&mut self, profile: &CameraProfile, strength: f32, point: impl Into<[f32; 3]>) {
        let distance = self.seen.map_or(0.0, |feet| feet.distance(vector(point)));
        let felt = clamp(strength * clamp(1.0 - distance / profile.tuning.shake.range, 0.0, 1.0), 0.0, 1.0);
        self.senses.shake = min(self.senses.shake + felt, 1.0);
    }

    /// Follows a world that has been moved by `offset`.
    pub fn shift_origin(&mut self, offset: impl Into<[f32; 3]>) {
        let offset = tame(vector(offset), 1e9).unwrap_or_default();
        self.seen = self.seen.map(|seen| seen + offset);
    }

    /// The heading is kept as a direction, so it survives looking straight down and a change of up.
    fn orbit(&mut self, tuning: &CameraTuning, subject: &Subject, look: Look, tick: Tick) -> Frame {
        let (orbit, body, up) = (&tuning.orbit, &subject.body, subject.body.up);
        let look = tame(Vec3::new(look.right, look.up, 0.0), 1e3).unwrap_or_default();
        let heading =
            level_unit(self.heading, up).or(level_unit(body.facing, up)).unwrap_or_else(|| perpendicular(up));
        let turn = self.turn(tuning, subject, heading, look, tick);
        self.faced = body.facing;
        self.heading = if turn == 0.0 { heading } else { rotate_level(heading, up, turn) };

        // The tallest that the body has been, so that crouching lowers the orbit rather than tilts it.
        let (rise, behind) = if orbit.first_person {
            (0.0, 0.0)
        } else {
            (orbit.height - orbit.pivot * max(self.tallest, body.height), orbit.behind)
        };
        let rest = -libm::atan2f(rise, behind);
        let pitch = clamp(
            rest + self.pitch + look.y,
            -orbit.max_down_degrees.to_radians(),
            orbit.max_up_degrees.to_radians(),
        );
        self.pitch = pitch - rest;
        self.tallest = max(self.tallest, body.height);
        let (sin, cos) = libm::sincosf(pitch);
        let right = self.heading.cross(up);
        Frame {
            right,
            up,
            heading: self.heading,
            pitch,
            arm: (self.heading * cos + up * sin) * -sqrt(rise * rise + behind * behind),
        }
    }

    /// The radians to the left by which the orbit turns in this frame: for a lock-on, for the player's `look`, or to
    /// recentre. A lock-on and recentring also change the pitch.
    fn turn(
        &mut self,
        tuning: &CameraTuning,
        subject: &Subject,
        heading: Vec3,
        look: Vec3,
        tick: Tick,
    ) -> f32 {
        let (orbit, body, up) = (&tuning.orbit, &subject.body, subject.body.up);
        let mut turn = -look.x;
        let waited = self.unlooked.seconds();
        self.unlooked.advance(tick);
        let is_first = self.seen.is_none();
        let is_locked = self.lock.advance(&tuning.lock, subject, is_first, tick.seconds());
        if is_locked {
            turn = self.lock.turn(&tuning.lock, heading, up, is_first, tick.seconds());
            let damping = if is_first { 0.0 } else { tuning.lock.damping };
            // The look is added to the pitch afterward, and must count for nothing.
            self.pitch =
                ease(self.pitch, self.lock.pitch(up, orbit.behind), damping, tick.seconds()) - look.y;
        } else if look != Vec3::ZERO {
            self.unlooked = Stopwatch::default();
        } else if orbit.recentre && flatten(body.velocity, up).length() > RECENTRE_SPEED {
            let seconds = max(self.unlooked.seconds() - max(waited, orbit.recentre_delay), 0.0);
            let seconds = if waited > orbit.recentre_delay { tick.seconds() } else { seconds };
            if seconds > 0.0 {
                // The facing midway through the frame keeps the swing the same at any frame rate.
                let midway = unit(body.facing + self.faced).unwrap_or(body.facing);
                turn = ease(0.0, signed_angle(heading, midway, up), orbit.recentre_time, seconds);
                self.pitch = ease(self.pitch, 0.0, orbit.recentre_time, seconds);
            }
        }
        turn
    }

    /// Only the lag is kept, so a teleport carries the camera along whole.
    fn follow(&mut self, tuning: &CameraTuning, subject: &Subject, frame: &Frame, seconds: f32) {
        let (follow, body) = (&tuning.follow, &subject.body);
        let expected = body.velocity * seconds;
        let (stride, grown) = match self.seen.replace(body.position).map(|seen| body.position - seen) {
            Some(moved) if moved.length() <= follow.teleport_distance + 2.0 * expected.length() => {
                (moved, body.height - self.height)
            }
            Some(_) => {
                self.boom = Boom::default();
                (expected, 0.0)
            }
            None => (Vec3::ZERO, 0.0),
        };
        self.height = body.height;
        let moved = stride + frame.up * (grown * tuning.orbit.pivot);
        let along = |axis: Vec3, moved: Vec3, dead_zone: f32, damping: f32| {
            axis * lag(self.behind.dot(axis), moved.dot(axis), dead_zone, damping, seconds)
        };
        let climbed = subject.steps.map(|steps| steps.climbed_at(body.position));
        let climbed_before = core::mem::replace(&mut self.climbed, climbed);
        self.behind = if tuning.orbit.first_person {
            // Only steps and crouching are smoothed. A lift or a slope is smooth already, and would only lag.
            let jolt = match climbed.zip(climbed_before) {
                // The limit is for a cut to another subject, whose total has nothing to do with the last.
                Some((now, before)) => {
                    clamp(now.since(before), -stride.length() - body.radius, stride.length() + body.radius)
                }
                // Of a body that is no character, whatever rise its velocity does not explain.
                None if body.grounded && climbed.is_none() && stride != Vec3::ZERO => {
                    (stride - expected).dot(frame.up)
                }
                None => 0.0,
            };
            let smoothed = moved - stride + frame.up * jolt;
            limit_length(along(frame.up, smoothed, 0.0, follow.damping_vertical), EYE_LAG * body.radius)
        } else {
            let axes = [
                (frame.right, follow.damping_sideways),
                (frame.up, follow.damping_vertical),
                (frame.heading, follow.damping_forward),
            ];
            limit_length(
                axes.map(|(axis, damping)| along(axis, moved, follow.dead_zone, damping)).iter().sum(),
                follow.max_distance,
            )
        };
        let level = flatten(stride, frame.up) / seconds;
        let kept = ease(1.0, 0.0, tuning.aim.look_ahead_damping, seconds);
        self.velocity = tame(level * (1.0 - kept) + self.velocity * kept, 1e4)
            .filter(|velocity| velocity.length_squared() > 1e-12)
            .unwrap_or_default();
    }

    /// From the pivot to where the camera would be with no walls.
    fn way_out(&self, tuning: &CameraTuning, subject: &Subject, frame: &Frame) -> Vec3 {
        if tuning.orbit.first_person {
            return -self.behind;
        }
        let follow = &tuning.follow;
        let lead = limit_length(self.velocity / max(subject.run_speed, 1e-3), 1.0);
        let way = frame.arm + frame.right * tuning.orbit.side + lead * follow.speed_offset - self.behind;
        // Running at the camera must not carry the character past it.
        let at_rest = frame.arm.dot(frame.heading);
        let is_behind = at_rest < -0.01;
        let push_back = min(max(-follow.min_distance, at_rest) - way.dot(frame.heading), 0.0);
        let way = way + frame.heading * push_back * f32::from(is_behind);
        let lift =
            limit_length(frame.up * (tuning.orbit.pivot * subject.body.height), 0.5 * follow.max_distance);
        limit_length(limit_length(way, follow.max_distance) + lift, follow.max_distance) - lift
    }

    /// Radians to the left and upward from the orbit's own gaze, so that the player's look is never damped.
    fn aim(&mut self, tuning: &CameraTuning, frame: &Frame, way: Vec3, is_first: bool, seconds: f32) -> Vec2 {
        let aim = &tuning.aim;
        let (sin, cos) = libm::sincosf(frame.pitch);
        let target = limit_length(self.velocity * aim.look_ahead, aim.max_look_ahead)
            + frame.right * tuning.orbit.side
            - way;
        let ahead = target.dot(frame.heading * cos + frame.up * sin);
        let over = target.dot(frame.up * cos - frame.heading * sin);
        let half = libm::tanf(0.5 * tuning.lens.fov_degrees.to_radians());
        // A target that is beside the camera or behind it does not swing the view round.
        let depth = max(ahead, 0.5 * frame.arm.length() + 0.01);
        let wanted = Vec2::new(
            libm::atanf(aim.screen_x * half) - libm::atan2f(target.dot(frame.right), depth),
            libm::atan2f(over, depth) - libm::atanf(aim.screen_y * half),
        );
        let moved = if is_first { Vec2::ZERO } else { wanted - self.aim };
        self.aim_behind = [0, 1]
            .map(|axis| lag(self.aim_behind[axis], moved[axis], aim.dead_zone * half, aim.damping, seconds))
            .into();
        self.aim = wanted;
        wanted - self.aim_behind
    }
}
