//! Boxes of wind.

use glam::Vec3;

use super::check::{bounded, box_size};
use super::file::Wind;
use crate::error::Error;
use crate::limits;

impl Wind {
    pub(super) fn check(&self) -> Result<(), Error> {
        box_size(self.size)?;
        bounded("position", self.position, limits::COORDINATE)?;
        bounded("acceleration", self.acceleration, limits::ACCELERATION)
    }

    /// Two boxes that share a face never both hold a point on it.
    pub(crate) fn contains(&self, point: Vec3) -> bool {
        let offset = point - self.position.0;
        let half = 0.5 * self.size.0;
        offset.cmpge(-half).all() && offset.cmplt(half).all()
    }
}
