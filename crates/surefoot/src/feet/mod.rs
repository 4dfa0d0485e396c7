//! Foot placement: soles on the ground, planted feet held still, and a pelvis low enough for both. It changes only what
//! is drawn, so it is stepped on frame time, as a camera is.
//!
//! ```
//! use surefoot::camera::Subject;
//! use surefoot::feet::{Feet, Leg};
//! use surefoot::{Feedback, Tick, math::Vec3, world::Floor};
//!
//! // The body hovers 10 cm up, as a capsule does on a slope or over a step's edge.
//! let subject = Subject::new(&Feedback::at(Vec3::Y * 0.1), 5.0);
//! let legs = [-0.1, 0.1].map(|x| {
//!     let at = |y: f32, z: f32| Vec3::new(x, y, z);
//!     Leg::new([at(0.9, 0.0), at(0.5, -0.05), at(0.1, 0.0)], [at(0.0, 0.0), at(0.0, -0.15)])
//! });
//! let placed = Feet::default().step(&subject, &legs, &Floor::default(), Tick::hz(60));
//! assert!((placed.pelvis + 0.1).abs() < 1e-3 && placed.feet[0].ankle.y.abs() < 1e-3);
//!
//! // Move the pelvis, and then turn the bones of each leg by these.
//! let [thigh, shin] = legs[0].bend(placed.feet[0].ankle - Vec3::Y * placed.pelvis, Vec3::NEG_Z);
//! ```

mod foot;
mod ground;
mod leg;

use foot::Foot;
use glam::Vec3;
pub use leg::Leg;

use crate::camera::Subject;
use crate::input::Tick;
use crate::intent::Climbed;
use crate::math::{Pose, Rotation, clamp, damp, flatten, max, min, sqrt};
use crate::world::{ColliderId, Filter, World};

/// The seconds in which placement fades out in the air, and in again on the ground.
const FADE: f32 = 0.15;
/// Half-lives in seconds: of the mesh's way over a step, and of the pelvis's rise once a leg has slack again.
const STEP_SMOOTHING: f32 = 0.07;
const PELVIS_RELEASE: f32 = 0.06;
/// A leg is not straightened beyond this share of its length, where the knee would snap, unless its clip does that.
const LONGEST: f32 = 0.99;
/// The pelvis sinks by at most this share of a leg, and by the second from this many leg lengths a second upward. A
/// runner's foot that it would take more to hold leaves its stair early, which looks better than a squat.
const DEEPEST: f32 = 0.6;
const DEEPEST_RUNNING: f32 = 0.28;
const RUNNING: f32 = 4.5;
/// A leg that falls short by this share of its length does not hold its foot down.
const OUT_OF_REACH: f32 = 0.02;
/// A foot counts as at most this share of a leg out to the side, unless its clip has it further.
const WIDEST_STANCE: f32 = 0.7;
/// A body that moves this many of its heights further in a frame than its speed explains has been teleported.
const TELEPORT: f32 = 2.0;

/// The state of a character's two feet. It is no part of a snapshot.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
#[doc(alias("FootIk", "FootLock", "FootPlacement"))]
pub struct Feet {
    feet: [Foot; 2],
    /// From 0 in the air to 1 on the ground.
    weight: f32,
    /// The mesh's smoothed height over the body's feet, and how much further the pelvis sinks for a leg to reach.
    base: f32,
    stoop: f32,
    /// The body's feet in the last frame, and what steps had done to it.
    seen: Option<(Vec3, Option<Climbed>)>,
}

/// Where to draw the pelvis and the feet in one frame.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Placement {
    /// The metres by which to raise the pelvis. It is mostly negative.
    pub pelvis: f32,
    /// In the order of the legs.
    pub feet: [FootGoal; 2],
}

/// Where to draw one foot.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct FootGoal {
    /// From the character's feet, along the world's axes.
    pub ankle: Vec3,
    /// The turn that lays the sole on the ground, along the world's axes.
    pub tilt: Rotation,
    /// The height of the ground under it.
    rise: f32,
    /// How far it may fall short of this without the pelvis sinking for it, since it is in the air anyway.
    slack: f32,
}

/// What both feet know in one frame.
struct Frame<'a> {
    world: &'a dyn World,
    filter: Filter,
    feet: Vec3,
    up: Vec3,
    height: f32,
    /// Level, and over whatever carries the body.
    speed: f32,
    seconds: f32,
    is_grounded: bool,
    /// Whether the other foot is down, so that this one may take a step.
    may_step: bool,
}

impl Frame<'_> {
    fn pose_of(&self, collider: ColliderId) -> Pose {
        self.world.movement(collider).map_or_else(Pose::default, |movement| movement.pose)
    }
}

impl Feet {
    /// Places the feet for one frame. `legs` are as the clips pose them over level ground, and `tick` is the game's time
    /// since the last frame.
    ///
    /// Between two ticks, take the subject back only along its own `travel` and a conveyor's, since `world` is as of the
    /// last tick. The subject's filter says what feet stand on.
    pub fn step(&mut self, subject: &Subject, legs: &[Leg; 2], world: &dyn World, tick: Tick) -> Placement {
        let (body, seconds) = (&subject.body, tick.seconds());
        let is_finite =
            |leg: &Leg| (leg.hip + leg.knee + leg.ankle + leg.heel + leg.toe).length_squared() < 1e12;
        if !(body.is_sound() && legs.iter().all(is_finite)) {
            *self = Self::default();
            let feet = legs.map(|leg| FootGoal {
                ankle: leg.ankle,
                tilt: Rotation::IDENTITY,
                rise: 0.0,
                slack: 0.0,
            });
            return Placement { pelvis: 0.0, feet };
        }
        let (jolt, smoothing_time) = self.follow(subject, seconds);
        let fade = if body.grounded { seconds } else { -seconds };
        self.weight = clamp(self.weight + fade / FADE, 0.0, 1.0);

        let mut frame = Frame {
            world,
            filter: subject.filter,
            feet: body.position,
            up: body.up,
            height: body.height,
            speed: flatten(body.velocity, body.up).length(),
            seconds,
            is_grounded: body.grounded,
            may_step: true,
        };
        let mut goals = [0, 1].map(|side| {
            frame.may_step = self.feet[1 - side].is_planted;
            self.feet[side].place(&legs[side], &frame)
        });

        let size = legs[0].length();
        let pace = min(frame.speed / (RUNNING * size), 1.0);
        let deepest = (DEEPEST + (DEEPEST_RUNNING - DEEPEST) * pace * pace) * size;
        let level = clamp(0.5 * (goals[0].rise + goals[1].rise), -0.5 * deepest, 0.0) * self.weight;
        self.base =
            clamp(damp(self.base - jolt, level, STEP_SMOOTHING, smoothing_time), -deepest, 0.5 * size);
        for (goal, leg) in goals.iter_mut().zip(legs) {
            goal.ankle = (leg.ankle + body.up * self.base).lerp(goal.ankle, self.weight);
            goal.tilt = Rotation::IDENTITY.toward(goal.tilt, self.weight);
        }
        let short_by = [0, 1].map(|side| {
            shortfall(&legs[side], goals[side].ankle + body.up * (goals[side].slack - self.base), body.up)
        });
        let needed = min(max(short_by[0], short_by[1]), deepest + self.base);
        self.stoop = max(damp(self.stoop, 0.0, PELVIS_RELEASE, seconds), needed);
        for side in [0, 1] {
            // A foot that the leg cannot reach has left the ground, whatever its clips say.
            self.feet[side].is_planted &= short_by[side] <= self.stoop + OUT_OF_REACH * size;
        }
        Placement { pelvis: self.base - self.stoop, feet: goals }
    }

    /// Whether each foot is being held still, in the order of the legs. A change to `true` is a footfall.
    pub const fn planted(&self) -> [bool; 2] {
        [self.feet[0].is_planted, self.feet[1].is_planted]
    }

    /// Gives how far steps have raised the body since the last frame, and the seconds for which to smooth that. A body
    /// that is new or has been teleported starts at rest.
    fn follow(&mut self, subject: &Subject, seconds: f32) -> (f32, f32) {
        let body = &subject.body;
        let climbed = subject.steps.map(|steps| steps.climbed_at(body.position));
        let reach = TELEPORT * body.height + body.velocity.length() * seconds;
        let before = self.seen.filter(|(feet, _)| feet.distance(body.position) <= reach);
        if before.is_none() {
            *self = Self { weight: f32::from(body.grounded), ..Self::default() };
        }
        self.seen = Some((body.position, climbed));
        match before {
            Some((_, earlier)) => {
                (climbed.zip(earlier).map_or(0.0, |(now, earlier)| now.since(earlier)), seconds)
            }
            None => (0.0, f32::MAX),
        }
    }
}

/// How far the hip must sink for the ankle to reach `goal`.
fn shortfall(leg: &Leg, goal: Vec3, up: Vec3) -> f32 {
    let longest = max(LONGEST * leg.length(), leg.hip.distance(leg.ankle));
    let way = leg.hip - goal;
    // A foot that is far out to the side is beyond any stoop, and must not drag the pelvis to the ground.
    let widest = max(flatten(leg.hip - leg.ankle, up).length(), WIDEST_STANCE * longest);
    let aside = min(flatten(way, up).length(), widest);
    max(way.dot(up) - sqrt(longest * longest - aside * aside), 0.0)
}
