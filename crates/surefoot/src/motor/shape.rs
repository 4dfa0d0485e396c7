//! The capsule's size, and what it can stand on.

use crate::math::{clamp, max, min};
use crate::settings::{SettingError, table};

table! {
    /// The capsule, and the ground that it can cross.
    pub struct BodyTuning in "body" {
        /// Half the body's width, with its skin. Doors must be twice this wide.
        radius: f32 = 0.4, "m", 0.02, 100.0;
        /// The standing height, with the skin. It is at least twice the radius.
        height: f32 = 1.8, "m", 0.04, 1000.0;
        /// How deep the body may be squeezed before it reports a crush. Sweeps run a tenth of this thinner,
        /// so raise it if a noisy physics engine makes the body catch on walls. At most a quarter of the
        /// radius is used.
        skin: f32 = 0.02, "m", 0.0, 10.0;
        /// The highest step that is climbed without a jump. Too high, and crates become stairs.
        step_height: f32 = 0.35, "m", 0.0, 100.0;
        /// The steepest slope that can be stood on. Anything steeper is a wall.
        max_slope_degrees: f32 = 45.0, "degrees", 0.0, 89.0;
        /// The deepest drop that is walked down rather than fallen, as a multiple of the step height.
        /// At zero, the body still follows slopes.
        snap: f32 = 1.0, "", 0.0, 10.0;
    }
}

impl BodyTuning {
    /// Checks the values and works out what follows from them.
    ///
    /// # Errors
    /// For the first field that is out of range.
    pub fn build(&self) -> Result<Shape, SettingError> {
        let fields = Self::TABLE.fields;
        fields
            .iter()
            .try_for_each(|field| self.get(field.name).map_or(Ok(()), |value| field.check(value)))?;
        SettingError::unless_within(
            fields.iter().find(|field| field.name == "height"),
            self.height,
            (2.0 * self.radius, f32::MAX),
            "at least twice body.radius",
        )?;

        let skin = min(max(self.skin, 0.01), 0.25 * self.radius);
        // A ramp built at exactly the limit must be walkable, whichever way its normal rounds.
        let (sin, cos) = libm::sincosf((self.max_slope_degrees + 0.05).to_radians());
        Ok(Shape {
            radius: self.radius,
            height: self.height,
            skin,
            margin: 0.1 * skin,
            lookahead: skin,
            spawn_reach: 2.5 * skin,
            step_height: self.step_height,
            snap: self.snap * self.step_height + 0.5 * skin,
            slope_cos: cos,
            slope_tan: min(sin / cos, 2.0),
            edge_cos: max(cos, 0.706),
        })
    }
}

/// A checked [`BodyTuning`].
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Shape {
    pub(crate) radius: f32,
    pub(crate) height: f32,
    pub(crate) skin: f32,
    /// Sweeps run this much thinner than the body, so that a surface it rests on does not stop it.
    pub(crate) margin: f32,
    /// Sweeps run this much further than the move, so that the thin capsule meets what the full one would.
    pub(super) lookahead: f32,
    pub(crate) spawn_reach: f32,
    pub(crate) step_height: f32,
    pub(super) snap: f32,
    pub(crate) slope_cos: f32,
    pub(super) slope_tan: f32,
    /// The round bottom rolls at most 45° round an edge, however steep a slope it may stand on.
    pub(super) edge_cos: f32,
}

impl Shape {
    /// The nearest height that the capsule can have.
    pub(crate) fn fitted(&self, height: f32) -> f32 {
        clamp(height, 2.0 * self.radius, self.height)
    }

    /// A body that is within this many metres of a surface rests on it. Less is rounding noise.
    #[inline]
    pub(super) fn resting_gap(&self) -> f32 {
        0.02 * self.margin
    }

    /// How far down to look after a stride that may have left a rising slope for a falling one.
    pub(crate) fn snap_reach(&self, stride: f32) -> f32 {
        self.snap + 0.1 * self.radius + 2.0 * stride * self.slope_tan
    }
}
