//! From a character's report to a camera, which knows nothing of moves.

use crate::camera::{CameraProfile, Rig, Steps, Subject};
use crate::moves::{EventKind, Mode, Report};

/// A landing shakes nothing at the first of these m/s, and by `shake.landing` at the second.
const SOFT_LANDING: f32 = 5.0;
const HARD_LANDING: f32 = 20.0;
/// A blow of this many m/s shakes by `shake.hit`.
const HARD_BLOW: f32 = 10.0;

impl Report {
    /// The character as a camera's subject.
    pub fn subject(&self) -> Subject {
        Subject {
            wall_side: self.wall_side(),
            dashing: self.mode == Mode::Dash,
            steps: Some(Steps {
                climbed: self.climbed,
                rise: self.outcome.step_rise,
                way: [self.feedback.start.unwrap_or(self.feedback.position), self.feedback.position],
            }),
            ..Subject::new(&self.feedback, self.run_speed)
        }
    }

    /// Shakes `rig` for this step's landing, dash or blow. It may be another character's camera.
    pub fn shake(&self, rig: &mut Rig, profile: &CameraProfile) {
        let shake = &profile.tuning().shake;
        for event in self.events() {
            let strength = match event.kind {
                EventKind::Landed { impact_speed, .. } => {
                    shake.landing * (impact_speed - SOFT_LANDING) / (HARD_LANDING - SOFT_LANDING)
                }
                EventKind::ModeChanged { to: Mode::Dash, .. } => shake.dash,
                EventKind::Struck { velocity } => shake.hit * velocity.length() / HARD_BLOW,
                _ => continue,
            };
            rig.shake(profile, strength, self.feedback.position);
        }
    }
}
