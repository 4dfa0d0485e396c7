//! Cuts the ground inside a box out of the polygons, and gives it an area.

use alloc::vec::Vec;

use surefoot::math::Vec3;

use super::face::Face;
use crate::frame::Frame;
use crate::plane::level;

#[derive(Clone, Copy, Debug)]
pub(super) struct Mark {
    pub(super) center: Vec3,
    pub(super) size: Vec3,
    pub(super) area: u8,
}

impl Mark {
    /// Returns whether any ground was in the box. What is cut off a polygon goes at the end, so indices hold.
    pub(super) fn apply(
        &self,
        frame: &Frame,
        faces: &mut Vec<Face>,
        relief: &[[Vec3; 3]],
        tolerance: f32,
    ) -> bool {
        let center = frame.local(self.center);
        let half = 0.5 * self.size;
        if !(center.is_finite() && half.is_finite()) {
            return false;
        }
        let mut is_used = false;
        for index in 0..faces.len() {
            let sides = [Vec3::X, Vec3::NEG_X, Vec3::Z, Vec3::NEG_Z];
            let beyond = |side: Vec3, corner: Vec3| side.dot(corner - center) - side.abs().dot(half);
            let is_clear_of =
                |side: &Vec3| faces[index].corners.iter().all(|corner| beyond(*side, *corner) >= 0.0);
            if sides.iter().any(is_clear_of) {
                continue;
            }
            let mut inside = faces[index].clone();
            let offcuts = sides.map(|side| inside.cut_off(|corner| beyond(side, corner), tolerance));
            if !inside.has_area() {
                continue;
            }
            let middle = inside.corners.iter().sum::<Vec3>() / inside.corners.len() as f32;
            let height = inside.relief_height(relief, level(middle)).unwrap_or(middle.y);
            if (height - center.y).abs() <= half.y {
                inside.area = self.area;
                faces[index] = inside;
                faces.extend(offcuts.into_iter().filter(Face::has_area));
                is_used = true;
            }
        }
        is_used
    }
}
