//! Motion warping.

use glam::Vec3;

use super::delta::{Delta, turned};
use super::playhead::Played;
use crate::intent::Feedback;
use crate::math::{clamp, flatten, level_unit, limit_length, max, min, signed_angle, tame, vector};

/// A way of under this many metres has no direction worth turning to.
const NEARLY_THERE: f32 = 0.1;

/// Bends a clip so that it ends on a target, which may move. The error is spread over the travel that is left,
/// so the feet stay put wherever the clip has them still.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
#[doc(alias("MatchTarget", "MotionWarping"))]
pub struct Warp {
    /// Where the feet should end, in the world.
    pub target: Vec3,
    /// The direction to end facing, or `None` for the clip's own.
    pub facing: Option<Vec3>,
    /// The seconds into the clip by which to be there. By default it is the end.
    pub until: f32,
    /// The most that is added to or taken from a tick, as a share of its own travel. By default there is no
    /// limit, and a clip with no travel slides to its target.
    pub max_stretch: f32,
    /// Above zero, the body turns to the target at up to this many radians in each second of the clip, and is never slid
    /// sideways. By default it slides and does not turn.
    pub turn_rate: f32,
    /// The m/s beyond which the warp adds nothing. By default there is no limit.
    pub max_speed: f32,
}

impl Warp {
    /// Ending with the feet on `target`.
    pub fn onto(target: impl Into<[f32; 3]>) -> Self {
        Self {
            target: vector(target),
            facing: None,
            until: f32::INFINITY,
            max_stretch: f32::INFINITY,
            turn_rate: 0.0,
            max_speed: f32::INFINITY,
        }
    }

    /// Also ending with this facing.
    #[must_use]
    pub fn facing(mut self, direction: impl Into<[f32; 3]>) -> Self {
        self.facing = Some(vector(direction));
        self
    }

    /// What the clip `played` in this tick, warped for the body that `feedback` describes.
    pub fn apply(&self, played: &Played<'_>, feedback: &Feedback) -> Delta {
        let Played { track, from, to, delta, .. } = *played;
        let until = min(self.until, track.duration());
        if from >= until || to <= from || !feedback.is_sound() {
            return delta;
        }
        let to = min(to, until);
        let ahead = track.between(from, until);
        let travel = track.path_length(from, to);
        let travel_left = track.path_length(from, until);
        let by_time = (to - from) / (until - from);
        let share = if travel_left > 1e-4 { clamp(travel / travel_left, 0.0, 1.0) } else { by_time };
        let wanted = Delta::from_world(self.target - feedback.position, 0.0, feedback).translation;
        let (error, steering) = self.steer(ahead.translation, wanted, to - from);
        let extra = tame(error * share, max(min(self.max_stretch * travel, 1e6), 0.0)).unwrap_or_default();
        let fastest = max(min(self.max_speed * (to - from), 1e9), delta.translation.length());
        let translation = turned(limit_length(delta.translation + extra, fastest), steering);

        let last = crate::math::rotate_level(feedback.facing, feedback.up, ahead.turn);
        let twist = self
            .facing
            .and_then(|way| level_unit(way, feedback.up))
            .map_or(0.0, |way| signed_angle(last, way, feedback.up));
        Delta { translation, turn: delta.turn + twist * share + steering }
    }

    /// What is to be added to the travel that is `left` for it to be the `wanted` one, and the radians by which to turn
    /// toward that in a tick of this length.
    fn steer(&self, left: Vec3, wanted: Vec3, seconds: f32) -> (Vec3, f32) {
        if self.turn_rate <= 0.0 {
            return (wanted - left, 0.0);
        }
        let along = level_unit(left, Vec3::Y).filter(|_| left.length() > NEARLY_THERE).unwrap_or(Vec3::Z);
        // Close to the target its bearing swings wildly, and is not worth following.
        let is_far = flatten(wanted, Vec3::Y).length() > NEARLY_THERE;
        let angle = if is_far { signed_angle(along, wanted, Vec3::Y) } else { 0.0 };
        let most = self.turn_rate * seconds;
        let steering = clamp(angle, -most, most);
        let reach = max(turned(along, steering).dot(wanted), 0.0);
        (along * (reach - left.dot(along)) + Vec3::Y * (wanted.y - left.y), steering)
    }
}
