//! Turning over, when up changes.

use glam::Vec3;

use super::{Body, Motor};
use crate::math::{clamp, flatten, level_unit, max, perpendicular, unit, vector};
use crate::state::impl_choice;

/// The cosine of the widest turn that keeps the feet where they are. Walking round a small planet makes no more in a tick.
const SLIGHT: f32 = 0.9;

/// How far a body has been turned since its last step.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(super) enum Turned {
    No,
    /// About its feet.
    Slightly,
    /// About its middle.
    Sharply,
}

impl_choice!(Turned { 0 => No, 1 => Slightly, 2 => Sharply });

impl Body {
    /// Changes which way is up. On a small planet, call it before each step.
    ///
    /// A turn of over 25° is about the body's middle, so reversed it fills the same space with its feet where its head
    /// was. The next step moves it to where there is room, and keeps it short while there is not enough.
    pub fn set_up(&mut self, up: impl Into<[f32; 3]>) {
        let Some(up) = unit(vector(up)).filter(|up| *up != self.up) else { return };
        let is_slight = up.dot(self.up) > SLIGHT;
        // A body that has just been put somewhere is being told which way it stands there.
        if self.placed {
            self.turned = Ord::max(self.turned, if is_slight { Turned::Slightly } else { Turned::Sharply });
            self.is_reshaped = true;
        }
        if self.placed && !is_slight {
            self.place = self.place.moved((self.up - up) * (0.5 * self.height));
            self.take_off();
            self.fallen = 0.0;
        } else if self.ground.is_some() {
            self.velocity =
                level_unit(self.velocity, up).map_or(Vec3::ZERO, |way| way * self.velocity.length());
        }
        self.up = up;
        self.shove = flatten(self.shove, up);
        self.facing = level_unit(self.facing, up).unwrap_or_else(|| perpendicular(up));
        self.lock = level_unit(self.lock, up).unwrap_or_default();
    }
}

impl Motor<'_> {
    /// Shrinks the body to the ball at its middle, which was within it before it turned. Gives the length that it lost.
    pub(super) fn curl_up(&mut self) -> f32 {
        let length = max(self.body.height - 2.0 * self.shape.radius, 0.0);
        self.body.place = self.body.place.moved(self.body.up * (0.5 * length));
        self.body.height -= length;
        length
    }

    /// Gives the ball back up to `length`: evenly both ways where there is room, and otherwise where there is.
    pub(super) fn stretch_out(&mut self, length: f32) {
        let up = self.body.up;
        let room = |direction: Vec3| {
            self.cast(self.body.place, direction, length).map_or(length, |hit| max(hit.distance, 0.0))
        };
        let (below, above) = (room(-up), room(up));
        let down = clamp(0.5 * length, length - above, below);
        self.body.place = self.body.place.moved(up * -down);
        self.body.height += clamp(down + above, 0.0, length);
    }
}
