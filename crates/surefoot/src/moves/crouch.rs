//! Crouching: a posture that the other moves share.

use super::context::Context;
use super::tuning::Profile;
use crate::impl_state;
use crate::input::{Button, Stopwatch};
use crate::intent::Cues;
use crate::settings::table;

table! {
    /// Crouching. The capsule shrinks from the top, and stands only where there is room.
    pub struct CrouchTuning in "crouch" {
        /// Whether the crouch button crouches.
        enabled: bool = true;
        /// The capsule's height in a crouch or a slide. It is held between the body's width and its height.
        height: f32 = 1.0, "m", 0.0, 1000.0;
        /// The speed at full tilt. It never exceeds `ground.speed`.
        speed: f32 = 2.5, "m/s", 0.0, 1000.0;
        /// Whether the capsule keeps its size until an animation sends the `resize` cue.
        wait_for_cue: bool = false;
        /// How long to wait for that cue before resizing anyway.
        cue_timeout: f32 = 0.5, "s", 0.0, 60.0;
    }
}

/// The size that the capsule should have, which can lag the button while it waits for a cue.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub(super) struct Posture {
    low: bool,
    waited: Stopwatch,
}

impl_state!(Posture { low, waited });

impl Profile {
    pub(super) fn crouch_height(&self) -> f32 {
        self.shape.fitted(self.tuning().crouch.height)
    }
}

impl Context<'_> {
    fn wants_crouch(&self) -> bool {
        self.held(Button::Crouch) && self.tuning().crouch.enabled
    }

    /// Whether the character crouches, by choice or for want of room.
    #[inline]
    pub(super) fn is_crouching(&self) -> bool {
        self.wants_crouch() || self.body().height < self.profile.shape.height
    }

    /// Lets a tick pass, and gives the height that the player's posture asks for.
    #[inline]
    pub(super) fn posture_height(&mut self) -> f32 {
        let (tuning, wanted) = (&self.profile.tuning().crouch, self.wants_crouch());
        let posture = &mut self.memory.posture;
        let due = || {
            self.intent.cues.contains(Cues::RESIZE) || posture.waited.has_run(tuning.cue_timeout, self.tick)
        };
        if posture.low == wanted || !tuning.wait_for_cue || due() {
            *posture = Posture { low: wanted, waited: Stopwatch::default() };
        } else {
            posture.waited.advance(self.tick);
        }
        if posture.low { self.profile.crouch_height() } else { self.profile.shape.height }
    }
}
