//! From a plan and an animation's motion to an intent, learning the animation's speed on the way.

use glam::Vec3;

use super::headway::Headway;
use super::plan::{Mistakes, Plan};
use super::state::Agent;
use super::swivel::Swivel;
use super::tuning::{AgentProfile, AgentTuning, Coupling};
use crate::impl_state;
use crate::intent::{Drive, Intent};
use crate::math::{clamp, damp, flatten, limit_length, max, min, rotate_level, tame};
use crate::root_motion::Delta;

/// The seconds at full blend after which an estimate is trusted.
const SETTLED: f32 = 0.25;
/// Clips slower than this many m/s play in place.
const IN_PLACE: f32 = 0.05;
/// A tuned speed of over this many times what the clips can give is a mistake.
const MISMATCH: f32 = 1.05;

/// The clips' speed, as their travel over the time that they were asked to play. Both fade, so a new clip takes
/// over. It is the clips' travel and not the body's, so a wall changes nothing.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub(super) struct Estimate {
    metres: f32,
    seconds: f32,
}

impl_state!(Estimate { metres, seconds });

impl Estimate {
    pub(super) fn settled(self) -> Option<f32> {
        (self.seconds > SETTLED).then(|| max(self.metres / self.seconds, 0.0))
    }

    fn is_in_place(self) -> bool {
        self.settled().is_some_and(|speed| speed < IN_PLACE)
    }

    /// Until there is evidence, the tuned speed stands in.
    fn speed(self, tuning: &AgentTuning) -> f32 {
        // A weighted mean, in which the tuned speed counts for `doubt` seconds.
        let doubt = max(SETTLED - self.seconds, 0.0) * 0.1;
        let learnt = (self.metres + doubt * tuning.travel.speed) / (self.seconds + doubt);
        max(if self.is_in_place() { tuning.travel.speed } else { learnt }, IN_PLACE)
    }

    pub(super) fn top_speed(self, tuning: &AgentTuning) -> f32 {
        let most = self.speed(tuning) * tuning.gait.max_rate;
        match tuning.gait.coupling {
            Coupling::Animation => min(tuning.travel.speed, most),
            Coupling::Blend => min(tuning.travel.speed, most * (1.0 + tuning.gait.max_correction)),
            Coupling::Agent => tuning.travel.speed,
        }
    }

    /// Turns the plan's speed into what the animator is asked for.
    pub(super) fn pace(self, tuning: &AgentTuning, plan: &mut Plan) {
        let share = plan.speed / self.speed(tuning);
        plan.play_rate = clamp(share, tuning.gait.min_rate, tuning.gait.max_rate);
        plan.blend = min(share / plan.play_rate, 1.0);
        if self.is_in_place() {
            plan.mistakes |= Mistakes::NO_TRAVEL;
        } else if self.seconds > 2.0 * SETTLED
            && tuning.travel.speed > MISMATCH * self.speed(tuning) * tuning.gait.max_rate
        {
            plan.mistakes |= Mistakes::SPEED_MISMATCH;
        }
    }

    fn learn(&mut self, metres: f32, seconds: f32, half_life: f32) {
        let kept = damp(1.0, 0.0, half_life, seconds);
        *self = Self { metres: self.metres * kept + metres, seconds: self.seconds * kept + seconds };
    }
}

impl Agent {
    /// The intent for the tick that `plan` is for. `played` is what the animation did when it followed the
    /// plan, or `None` for a body with no root motion.
    pub fn drive(&mut self, profile: &AgentProfile, plan: &Plan, played: Option<Delta>) -> Intent {
        let (gait, up) = (&profile.tuning.gait, plan.body.up);
        let coded = plan.heading * (plan.speed * plan.seconds);
        let clip = played.and_then(|played| tame(flatten(played.displacement(plan.heading, up), up), 1e4));
        if let Some(clip) = clip.filter(|_| self.is_travelling() && plan.speed > 0.0) {
            self.estimate.learn(
                clip.dot(plan.heading),
                plan.speed_share() * plan.seconds,
                gait.learning_time,
            );
        }
        let way = match (clip.filter(|_| !self.estimate.is_in_place()), gait.coupling) {
            // An idle clip's sway must not make a resting agent creep.
            _ if plan.speed == 0.0 => Vec3::ZERO,
            (Some(clip), Coupling::Animation) => clip,
            (Some(clip), Coupling::Blend) => {
                clip + limit_length(coded - clip, gait.max_correction * clip.length())
            }
            _ => coded,
        };
        plan.intent_for(way)
    }

    /// Replaces what [`drive`](Self::drive) gave, in a tick in which a start or a stop moves the body by `played`. If
    /// the clip sets the `pace`, in m/s, the agent takes that up, and so goes on from it when the clip ends.
    pub fn drive_by_clip(&mut self, plan: &Plan, played: Delta, pace: Option<f32>) -> Intent {
        let way = tame(played.displacement(plan.heading, plan.body.up), 1e4).unwrap_or_default();
        self.speed = pace.map_or(self.speed, |pace| clamp(pace, 0.0, 1e4));
        plan.intent_for(flatten(way, plan.body.up))
    }

    /// The same for a turn on the spot, by `radians` to the left. The time that it takes does not count as being stuck.
    pub fn turn_by_clip(&mut self, plan: &mut Plan, radians: f32) -> Intent {
        let radians = if radians.is_finite() { radians } else { 0.0 };
        plan.facing = rotate_level(plan.body.facing, plan.body.up, radians);
        plan.speed = 0.0;
        self.speed = 0.0;
        self.headway = Headway::default();
        self.swivel = Swivel::default();
        self.face_swivel = Swivel::default();
        plan.hold(Intent::displaced(Vec3::ZERO).facing(plan.facing))
    }
}

impl Plan {
    fn intent_for(&self, way: Vec3) -> Intent {
        let way = self.homing.map_or(way, |homing| limit_length(homing, way.length()));
        self.hold(Intent::displaced(way).facing(self.facing))
    }

    /// Keeps any `intent` on the navmesh and off the neighbours. An action's root motion then slides along the
    /// border, and keeps its turn.
    pub fn hold(&self, mut intent: Intent) -> Intent {
        let way = match intent.drive {
            Drive::Displacement(way) | Drive::Free(way) => way,
            Drive::Clip(clip) => clip.displacement,
            Drive::Velocity(velocity) => velocity * self.seconds,
            Drive::Stick(stick) => stick * (max(self.body.velocity.length(), 1.0) * self.seconds),
        };
        intent.fences.extend(self.fences.as_slice().iter().copied());
        self.borders.fence(
            tame(way + self.body.velocity * (1e-3 * self.seconds), 1e4).unwrap_or_default(),
            &mut intent.fences,
        );
        intent
    }
}
