//! One foot: holding it still while it is planted, and laying it on the ground.

use glam::Vec3;

use super::ground::{height_on, onto_one_step, probe};
use super::{FootGoal, Frame, Leg};
use crate::math::{Rotation, clamp, damp, flatten, limit_length, max, min, unit};
use crate::world::{ColliderId, Hit};

// Lengths are in leg lengths, and speeds in leg lengths a second, so that a giant walks as a child does.
/// A sole is down under this height, and is up again over the second.
const DOWN: f32 = 0.03;
const UP: f32 = 0.04;
/// Under this height, a swinging foot is about to land.
const LANDING: f32 = 0.12;
/// A low foot is planted while its clips move it slower than this share of the body's speed, plus a little. A foot that
/// swings goes faster than the body.
const PLANTED_SHARE: f32 = 0.75;
const PLANTED_SPEED: f32 = 0.5;
/// Under this speed the body is at rest.
const AT_REST: f32 = 0.1;
/// A foot that is held this far from where its clips want it takes a step. At rest, a smaller error is worth one.
const MOST_HELD: f32 = 0.4;
const MOST_HELD_AT_REST: f32 = 0.15;
/// That step is done this near, and lifts the foot this high.
const STEP_DONE: f32 = 0.01;
const STEP_LIFT: f32 = 0.06;
/// Half-lives in seconds: of a free foot's way back to its clips, of its climb over a step's edge, and of its tilt.
const RELEASE: f32 = 0.05;
const CLIMB: f32 = 0.035;
const TILT: f32 = 0.03;
/// The seconds over which a foot that has been let go gathers speed on that way back, so that its knee does not snap.
const LETTING_GO: f32 = 0.06;
/// The fastest that a foot is raised onto a step that it has come to. It is better for a toe to clip the edge than to leap.
const CLIMB_SPEED: f32 = 2.5;

#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub(super) struct Foot {
    /// From where the clips have the foot to where it is drawn. It is level.
    held: Vec3,
    pub(super) is_planted: bool,
    /// Whether it has given up its place, and is on its way to where the clips have it.
    is_stepping: bool,
    /// Where the clips had the heel and the toe in the last frame.
    last: Option<Sole>,
    /// The ground's normal, smoothed.
    normal: Vec3,
    /// How far the foot lags over or under the ground that it has come to, since that is a step higher or lower.
    lag: f32,
    /// The height over the body's feet of the ground that it was drawn on, with that lag.
    rise: Option<f32>,
    /// The seconds since it was planted, up to [`LETTING_GO`].
    free_time: f32,
}

/// Points on a collider, which go where it goes.
#[derive(Clone, Copy, Debug, PartialEq)]
struct Sole {
    collider: ColliderId,
    /// In the collider's own frame: the heel, the toe, and the point of the ground that the foot was laid on.
    points: [Vec3; 3],
    /// Of a conveyor.
    surface_velocity: Vec3,
}

impl Foot {
    pub(super) fn place(&mut self, leg: &Leg, frame: &Frame<'_>) -> FootGoal {
        let (up, size) = (frame.up, leg.length());
        let last = self.last.map(|sole| sole.points_now(frame));
        let clearance = min(leg.heel.dot(up), leg.toe.dot(up));
        let was_planted = self.is_planted;
        match last {
            Some([heel, toe, _]) if frame.is_grounded => self.hold(leg, [heel, toe], frame),
            None if frame.is_grounded => self.is_planted = clearance < DOWN * size,
            _ => self.release(frame),
        }
        // A foot that comes down across a step's edge is steered onto one step, and makes up the rest as it lands.
        if frame.is_grounded && !was_planted && clearance < LANDING * size {
            let share = if self.is_planted { 1.0 } else { damp(0.0, 1.0, CLIMB, frame.seconds) };
            self.held += onto_one_step(leg, self.held, frame).unwrap_or_default() * share;
        }

        let under_toe = flatten(leg.toe, up) + self.held;
        let ground = if frame.is_grounded { self.find_ground(leg, clearance, frame) } else { None };
        // Where there is no ground, the foot eases to the level of the body's own.
        let (normal, rise) = ground.map_or((up, 0.0), |(ground, rise)| (ground.normal, rise));
        self.normal = unit(normal.lerp(self.normal, damp(1.0, 0.0, TILT, frame.seconds))).unwrap_or(up);
        // A slope is followed exactly. Only the jump at a step's edge is spread out.
        match last.filter(|_| ground.is_some()) {
            Some([.., before]) => self.lag -= rise - height_on(before, normal, under_toe, up),
            None => self.lag = self.rise.map_or(0.0, |before| before - rise),
        }
        self.lag = damp(self.lag, 0.0, CLIMB, frame.seconds);
        if ground.is_some() {
            self.catch_up(clearance, size, frame);
        }
        self.rise = Some(rise + self.lag);
        self.last =
            ground.map(|(ground, _)| Sole::new([leg.heel, leg.toe, under_toe + up * rise], &ground, frame));

        // A foot that moves is kept clear of the ground, so that it never skates. One that is planted is pressed to it.
        let drawn_clearance = if self.is_planted {
            0.5 * max(clearance, 0.0)
        } else {
            let lift = min(2.0 * self.held.length(), STEP_LIFT * size) * (self.free_time / LETTING_GO);
            max(max(clearance, DOWN * size), lift)
        };
        let tilt = Rotation::between(up, self.normal);
        let from_sole = leg.ankle - flatten(leg.toe, up) - up * clearance;
        let ankle = under_toe + up * (rise + self.lag + drawn_clearance) + tilt * from_sole;
        FootGoal { ankle, tilt, rise: rise + self.lag, slack: 3.0 * max(clearance - UP * size, 0.0) }
    }

    /// Cuts the lag to what the foot's lift has room for. A foot that is not yet there is not yet planted.
    fn catch_up(&mut self, clearance: f32, size: f32, frame: &Frame<'_>) {
        let spare = if self.is_planted { 0.0 } else { max(clearance, 0.0) };
        let most = (CLIMB_SPEED * size + frame.speed) * frame.seconds;
        let excess = self.lag - clamp(self.lag, -spare, 3.0 * spare);
        self.lag -= clamp(excess, -most, most);
        self.is_planted &= excess.abs() <= most;
    }

    /// Takes up whatever the clips have moved the sole over the ground since it was at `before`, if it is planted.
    fn hold(&mut self, leg: &Leg, before: [Vec3; 2], frame: &Frame<'_>) {
        let (up, size) = (frame.up, leg.length());
        let limit = if self.is_planted { UP } else { DOWN } * size;
        // The foot rolls from its heel to its toe, and the toe is what stays until the end.
        let (now, before) =
            if leg.toe.dot(up) < limit { (leg.toe, before[1]) } else { (leg.heel, before[0]) };
        let moved = flatten(now - before, up);
        let is_slow = moved.length() <= (PLANTED_SHARE * frame.speed + PLANTED_SPEED * size) * frame.seconds;
        let is_at_rest = frame.speed < AT_REST * size;
        let most = if is_at_rest { MOST_HELD_AT_REST } else { MOST_HELD } * size;
        let is_down = now.dot(up) < limit && is_slow;

        self.is_stepping |= (self.held - moved).length() > most && (frame.may_step || !is_at_rest);
        self.is_stepping &= self.held.length() > STEP_DONE * size && is_down;
        if is_down && !self.is_stepping {
            self.is_planted = true;
            self.free_time = 0.0;
            self.held = limit_length(self.held - moved, MOST_HELD * size * 1.01);
        } else {
            self.release(frame);
        }
    }

    fn release(&mut self, frame: &Frame<'_>) {
        self.is_planted = false;
        self.free_time = min(self.free_time + frame.seconds, LETTING_GO);
        let seconds = frame.seconds * (self.free_time / LETTING_GO);
        self.held = flatten(self.held, frame.up) * damp(1.0, 0.0, RELEASE, seconds);
    }

    /// Of the ground under the heel and that under the toe, the one that holds the foot higher, and the height to which
    /// it does. A raised toe may be over a higher step without resting on it.
    fn find_ground(&self, leg: &Leg, clearance: f32, frame: &Frame<'_>) -> Option<(Hit, f32)> {
        let up = frame.up;
        let under = |point: Vec3| {
            let ground = probe(flatten(point, up) + self.held, leg.length(), frame)?;
            let height = height_on(ground.point, ground.normal, flatten(leg.toe, up) + self.held, up);
            Some((ground, height - (point.dot(up) - clearance)))
        };
        [leg.heel, leg.toe].into_iter().filter_map(under).max_by(|a, b| a.1.total_cmp(&b.1))
    }
}

impl Sole {
    fn new(points: [Vec3; 3], ground: &Hit, frame: &Frame<'_>) -> Self {
        let collider = ground.surface.collider;
        let pose = frame.pose_of(collider);
        Self {
            collider,
            points: points.map(|point| pose.rotation.inverse() * ((frame.feet - pose.position) + point)),
            surface_velocity: frame.world.material(ground.surface, frame.feet + ground.point).velocity,
        }
    }

    /// From the body's feet.
    fn points_now(&self, frame: &Frame<'_>) -> [Vec3; 3] {
        let pose = frame.pose_of(self.collider);
        let belt = self.surface_velocity * frame.seconds;
        self.points.map(|point| (pose.position - frame.feet) + pose.rotation * point + belt)
    }
}
