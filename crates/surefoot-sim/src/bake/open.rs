//! Open ground, which needs no voxels: a rectangle in which every triangle belongs to a plane that covers it.

use glam::{Vec2, Vec3, Vec3Swizzles};
use surefoot::world::Tags;

use super::convex::{self, Polygon, Rectangle};
use super::grid::{Face, Grid};

/// More triangles than this are seldom flat, and proving it would take as long as baking them.
const MOST_FACES: usize = 600;
/// The most gaps that are kept track of while a plane's triangles are laid on the rectangle.
const MOST_GAPS: usize = 200;
/// The metres by which a corner may be off a plane that it belongs to.
const FLATNESS: f32 = 1e-3;

/// A walkable plane.
#[derive(Clone, Copy, Debug)]
pub(super) struct Floor {
    point: Vec3,
    normal: Vec3,
    area: u8,
}

impl Floor {
    fn height_at(&self, place: Vec2) -> f32 {
        self.point.y - (place - self.point.xz()).dot(self.normal.xz()) / self.normal.y
    }

    fn holds(&self, face: &Face) -> bool {
        let is_on = |corner: &Vec3| (corner.y - self.height_at(corner.xz())).abs() < FLATNESS;
        face.area == self.area && face.corners.iter().all(is_on)
    }

    pub(super) fn polygon(&self, rectangle: Rectangle) -> Polygon {
        let corners = rectangle.corners().map(|place| convex::at_height(place, self.height_at(place)));
        Polygon { corners: corners.to_vec(), relief: Vec::new(), area: self.area }
    }
}

/// The floors on which the body can walk all over `rectangle`, if it is certain that there is nothing else.
pub(super) fn floors(grid: &Grid, faces: &[Face], near: &[u32], rectangle: Rectangle) -> Option<Vec<Floor>> {
    if near.len() > MOST_FACES {
        return None;
    }
    let mut planes: Vec<(Floor, Vec<[Vec3; 3]>)> = Vec::new();
    for face in near.iter().map(|index| &faces[*index as usize]) {
        let Some(normal) = face.normal() else { continue };
        if !grid.is_walkable(normal) {
            return None;
        }
        match planes.iter_mut().find(|(floor, _)| floor.holds(face)) {
            Some((_, triangles)) => triangles.push(face.corners),
            None => {
                planes.push((Floor { point: face.corners[0], normal, area: face.area }, vec![face.corners]))
            }
        }
    }
    if !planes.iter().all(|(_, triangles)| covers(triangles, rectangle, grid.detail())) {
        return None;
    }
    let mut stack: Vec<Floor> = planes.into_iter().map(|(floor, _)| floor).collect();
    stack.sort_by(|a, b| a.height_at(rectangle.min).total_cmp(&b.height_at(rectangle.min)));
    let mut walkable = Vec::new();
    for pair in stack.windows(2) {
        let gaps = rectangle.corners().map(|place| pair[1].height_at(place) - pair[0].height_at(place));
        // An upright capsule needs more room between two slopes than between two levels.
        let steepest = pair[0].normal.y.min(pair[1].normal.y);
        let needed = grid.body.height + 2.0 * grid.body.radius * (1.0 / steepest - 1.0) + grid.inset();
        let is_shut = |gap: &f32| (FLATNESS..grid.body.height - grid.inset()).contains(gap);
        let is_solid = near.iter().all(|index| !faces[*index as usize].tags.contains(Tags::ONE_WAY));
        if gaps.iter().all(|gap| *gap >= needed) {
            walkable.push(pair[0]);
        } else if !(is_solid && gaps.iter().all(is_shut)) {
            return None;
        }
    }
    walkable.extend(stack.last());
    Some(walkable)
}

/// Cuts each triangle out of the rectangle, and sees whether anything is left. Adding up their areas would not do,
/// since a level may have a face twice.
fn covers(triangles: &[[Vec3; 3]], rectangle: Rectangle, detail: f32) -> bool {
    // What rounding leaves between two triangles is far thinner than anything that the body could sink into.
    let is_gap = |piece: &Vec<Vec3>| {
        let bounds = Rectangle::around(piece);
        piece.len() >= 3 && convex::signed_area(piece) > 0.01 * detail * bounds.min.distance(bounds.max)
    };
    let mut gaps = vec![rectangle.corners().map(|place| convex::at_height(place, 0.0)).to_vec()];
    for &[a, b, c] in triangles {
        let triangle = if convex::inside(a, b, c.xz()) > 0.0 { [a, b, c] } else { [a, c, b] };
        let bounds = Rectangle::around(&triangle);
        for mut gap in std::mem::take(&mut gaps) {
            if !bounds.overlaps(Rectangle::around(&gap)) {
                gaps.push(gap);
                continue;
            }
            for (from, to) in convex::edges(&triangle) {
                let [within, beyond] = convex::split(&gap, |corner| convex::inside(from, to, corner.xz()));
                gaps.extend(Some(beyond).filter(is_gap));
                gap = within;
            }
        }
        if gaps.len() > MOST_GAPS {
            return false;
        }
    }
    gaps.is_empty()
}
