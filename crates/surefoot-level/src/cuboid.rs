//! A capsule against a box round the origin, in closed form wherever that is simple.
//!
//! An upright capsule beside a level box is a sphere beside a taller box. That covers nearly every query of a platform.
//! A tilted box has a closed form for its faces, and is twelve triangles only near its edges.

use surefoot::math::{Vec3, max, min};

use crate::edges::{Edges, Rod};
use crate::hull;
use crate::lanes::Native;
use crate::triangle::{LEAST_CLOSING, TIE, Touch, Triangle};

/// A segment that is within this many metres of the box is inside it.
const INSIDE: f32 = 1e-6;

/// A line crosses each of the six planes of a box once at most, which cuts it into seven stretches.
const MOST_STRETCHES: usize = 7;

/// The twelve triangles of a box round the origin, each with its outward normal.
pub(crate) fn box_triangles(half: Vec3) -> impl Iterator<Item = ([Vec3; 3], Vec3)> {
    (0..12).map(move |index| {
        let (axis, sign) = (index / 4, if index & 2 == 0 { 1.0 } else { -1.0 });
        let (normal, flip) = (Vec3::AXES[axis] * sign, if index & 1 == 0 { 1.0 } else { -1.0 });
        let (u, v) = (Vec3::AXES[(axis + 1) % 3] * (sign * flip), Vec3::AXES[(axis + 2) % 3] * flip);
        ([normal - u - v, normal + u - v, normal + u + v].map(|corner| corner * half), normal)
    })
}

/// A box and a capsule in the box's frame. Answers are measured from the lower end of the capsule's segment.
pub(crate) struct Cuboid {
    /// Half the box's size.
    pub(crate) half: Vec3,
    /// The lower end of the segment.
    pub(crate) from: Vec3,
    pub(crate) rod: Rod,
}

/// Where the lower end of the segment is when the box round the segment meets the box.
struct Core {
    min: Vec3,
    max: Vec3,
}

impl Core {
    /// The shortest way from it to `point`.
    #[inline]
    fn way_to(&self, point: Vec3) -> Vec3 {
        let part = |axis: usize| point[axis] - min(max(point[axis], self.min[axis]), self.max[axis]);
        Vec3::new(part(0), part(1), part(2))
    }

    /// The same as [`first_touch`](Self::first_touch) for a sphere that starts over a face, closes on it, and is still
    /// over it when they touch. `start` is its closest approach.
    #[inline]
    fn straight_onto_face(&self, from: Vec3, way: Vec3, start: &Touch) -> Option<(f32, Vec3)> {
        let outside = start.normal.cmpne(Vec3::ZERO);
        let distance = start.distance / -way.dot(start.normal);
        let end = from + way * distance;
        let is_over_face = ((self.min.cmple(end) & end.cmple(self.max)) | outside).all();
        (outside.bitmask().is_power_of_two() && is_over_face).then_some((distance, start.normal))
    }

    /// How far a sphere that starts clear of it goes before they touch, and the normal there.
    ///
    /// Between two crossings of the core's planes, the nearest part is one face, edge or corner, and the touch is the
    /// root of a quadratic.
    #[inline(never)]
    fn first_touch(&self, from: Vec3, way: Vec3, radius: f32, limit: f32) -> Option<(f32, Vec3)> {
        let mut travelled = 0.0;
        let mut normal = -way;
        for _ in 0..MOST_STRETCHES {
            let Stretch { side, plane, end } = self.stretch(from, way, travelled);
            let apart = (from - plane + way * travelled) * side.abs();
            let speed = way * side.abs();
            let excess = apart.length_squared() - radius * radius;
            if excess <= 0.0 {
                // Rounding put the touch just past the end of the last stretch.
                return Some((travelled, normal));
            }
            let closing = -apart.dot(speed);
            if closing <= 0.0 {
                // The distance from a convex thing never falls again once it has stopped falling.
                return None;
            }
            // The cross product keeps the discriminant exact for a distant start.
            let room = speed.length_squared() * radius * radius - apart.cross(speed).length_squared();
            let touch =
                if room > 0.0 { travelled + excess / (closing + libm::sqrtf(room)) } else { f32::MAX };
            let reached = min(touch, end);
            if reached > limit {
                return None;
            }
            normal = outward(apart + speed * (reached - travelled), side);
            if touch <= end {
                return Some((touch, normal));
            }
            travelled = end;
        }
        None
    }

    /// The stretch of a line that begins `travelled` along it.
    #[inline]
    fn stretch(&self, from: Vec3, way: Vec3, travelled: f32) -> Stretch {
        let mut stretch = Stretch { side: Vec3::ZERO, plane: Vec3::ZERO, end: f32::INFINITY };
        for axis in 0..3 {
            let is_rising = way[axis] >= 0.0;
            let low = (-1.0, self.min[axis]);
            let high = (1.0, self.max[axis]);
            let (near, far) = if is_rising { (low, high) } else { (high, low) };
            // A line along a plane gives an infinity, which still tells the side, or NaN, which counts as within.
            // Adding zero turns -0 into 0, whose infinity has the right sign.
            let enter = (near.1 - from[axis]) / (way[axis] + 0.0);
            let leave = (far.1 - from[axis]) / (way[axis] + 0.0);
            if travelled < enter {
                (stretch.side[axis], stretch.plane[axis]) = near;
                stretch.end = min(enter, stretch.end);
            } else if travelled >= leave {
                (stretch.side[axis], stretch.plane[axis]) = far;
            } else {
                stretch.end = min(leave, stretch.end);
            }
        }
        stretch
    }
}

/// A part of a line along which one face, edge or corner of a [`Core`] is nearest.
struct Stretch {
    /// On each axis, -1 or 1 if the line is outside on that side, and 0 if it is within.
    side: Vec3,
    /// The coordinate of each plane that it is outside.
    plane: Vec3,
    /// How far along the line the stretch ends.
    end: f32,
}

/// `apart` as a unit vector. For a very thin sphere it is mostly rounding, so it is held to the known `side`.
#[inline]
fn outward(apart: Vec3, side: Vec3) -> Vec3 {
    let held = (apart * side).map(|part| max(part, 0.0)) * side;
    let way = if held.length_squared() > INSIDE * INSIDE { held } else { side };
    // Adding zero turns -0 into 0.
    way / way.length() + 0.0
}

impl Cuboid {
    #[inline]
    fn core(&self) -> Core {
        let shaft = self.rod.up * self.rod.length;
        Core {
            min: -self.half - shaft.map(|part| max(part, 0.0)),
            max: self.half - shaft.map(|part| min(part, 0.0)),
        }
    }

    /// Whether the segment lies along an axis or has no length, so that it is the same as the box round it.
    #[inline]
    fn is_aligned(&self) -> bool {
        self.rod.length == 0.0 || self.rod.up.cmpne(Vec3::ZERO).bitmask().is_power_of_two()
    }

    /// The closest approach, or `None` as soon as it is plain that the gap is over `margin`.
    #[inline]
    pub(crate) fn closest_within(&self, margin: f32) -> Option<Touch> {
        let apart = self.core().way_to(self.from);
        let length = apart.length();
        if length > INSIDE {
            if length - self.rod.radius > margin + TIE {
                return None;
            }
            if let Some(touch) = self.touch_after(Vec3::ZERO, apart / length) {
                return Some(Touch { distance: length - self.rod.radius, ..touch });
            }
        } else if self.is_aligned() || self.is_pierced() {
            return Some(self.nearest_exit());
        }
        self.closest_by_triangles()
    }

    /// The way out for a segment that is inside: by the nearest face.
    fn nearest_exit(&self) -> Touch {
        let core = self.core();
        let mut best = (f32::MIN, Vec3::X);
        for axis in 0..3 {
            let exits = [(self.from[axis] - core.max[axis], 1.0), (core.min[axis] - self.from[axis], -1.0)];
            for (height, sign) in exits {
                if height >= best.0 {
                    best = (height, Vec3::AXES[axis] * sign + 0.0);
                }
            }
        }
        let (height, normal) = best;
        let deepest = self.rod.up * if self.rod.up.dot(normal) < 0.0 { self.rod.length } else { 0.0 };
        Touch::on_face(height - self.rod.radius, deepest, normal, height)
    }

    /// The first touch of a capsule that moves along `direction`.
    #[inline]
    pub(crate) fn sweep(&self, direction: Vec3, limit: f32) -> Option<Touch> {
        let core = self.core();
        let apart = core.way_to(self.from);
        let length = apart.length();
        if length > INSIDE && length <= self.rod.radius && self.is_aligned() {
            let normal = apart / length;
            return (-direction.dot(normal) > LEAST_CLOSING).then(|| self.touch_after(Vec3::ZERO, normal))?;
        }
        if length > max(self.rod.radius, INSIDE) {
            // The box round the segment touches no later than the segment does, so its miss is a miss.
            let bound = Touch::on_face(length - self.rod.radius, Vec3::ZERO, apart / length, 0.0);
            let first = hull::sweep(bound, direction, limit, || {
                let (distance, normal) = core
                    .straight_onto_face(self.from, direction, &bound)
                    .or_else(|| core.first_touch(self.from, direction, self.rod.radius, limit))
                    .filter(|(distance, _)| *distance <= limit)?;
                Some(Touch { distance, normal, ..bound })
            })?;
            if let Some(touch) = self.touch_after(direction * first.distance, first.normal) {
                return Some(Touch { distance: first.distance, ..touch });
            }
        }
        self.sweep_from_close_by(direction, limit)
    }

    /// The same for a capsule that overlaps the box, or is tilted and near an edge.
    #[inline(never)]
    fn sweep_from_close_by(&self, direction: Vec3, limit: f32) -> Option<Touch> {
        hull::sweep(self.closest_within(f32::MAX)?, direction, limit, || {
            self.sweep_by_triangles(direction, limit)
        })
    }

    /// Where the box is nearest once the capsule has moved by `travel`, given the `normal` of the box round the segment.
    /// There is no answer if the segment itself may be further away. The distance is left for the caller.
    #[cfg_attr(target_pointer_width = "64", inline(always))]
    fn touch_after(&self, travel: Vec3, normal: Vec3) -> Option<Touch> {
        let Rod { up, length, .. } = self.rod;
        let foot = self.from + travel;
        let outside = normal.cmpne(Vec3::ZERO);
        let mut face = self.most_level_face(normal);
        let height = if self.is_aligned() {
            // Beside the box, many heights are as near. As among triangles, the lower end wins, and then the top edge.
            let reach = self.half.dot(up.abs());
            let (bottom, top) = (-reach - foot.dot(up), reach - foot.dot(up));
            if length == 0.0 || bottom <= 0.0 {
                0.0
            } else if top <= length {
                face = up;
                top
            } else {
                min(bottom, length)
            }
        } else {
            let height = if up.dot(normal) < 0.0 { length } else { 0.0 };
            let is_over_face = ((foot + up * height).abs().cmple(self.half) | outside).all();
            (outside.bitmask().is_power_of_two() && is_over_face).then_some(height)?
        };
        let center = foot + up * height;
        let part = |axis: usize| match normal[axis] {
            0.0 => min(max(center[axis], -self.half[axis]), self.half[axis]),
            side => self.half[axis].copysign(side),
        };
        Some(Touch { distance: 0.0, point: Vec3::new(part(0), part(1), part(2)) - self.from, normal, face })
    }

    /// Of the faces that meet where the box has this normal, the one that faces most nearly up.
    #[inline]
    fn most_level_face(&self, normal: Vec3) -> Vec3 {
        if normal.cmpne(Vec3::ZERO).bitmask().is_power_of_two() {
            return normal;
        }
        let mut best = (f32::MIN, 0.0, normal);
        for axis in (0..3).filter(|axis| normal[*axis] != 0.0) {
            let sign = 1.0f32.copysign(normal[axis]);
            // Between two that are as level, the one that is met more squarely wins.
            let rank = (self.rod.up[axis] * sign, normal[axis].abs());
            if rank > (best.0, best.1) {
                best = (rank.0, rank.1, Vec3::AXES[axis] * sign + 0.0);
            }
        }
        best.2
    }

    fn faces(&self) -> impl Iterator<Item = Triangle<Native>> {
        box_triangles(self.half).map(|(corners, normal)| Triangle {
            edges: Edges::of(corners.map(|corner| corner - self.from)),
            normal,
            height: (self.from - corners[0]).dot(normal),
        })
    }

    #[inline(never)]
    fn closest_by_triangles(&self) -> Option<Touch> {
        hull::closest(self.faces(), &self.rod, false)
    }

    #[inline(never)]
    fn sweep_by_triangles(&self, direction: Vec3, limit: f32) -> Option<Touch> {
        hull::first_touch(self.faces(), &self.rod, direction, limit)
    }

    fn is_pierced(&self) -> bool {
        let (enter, leave) = self.span();
        max(enter, 0.0) <= min(leave, self.rod.length)
    }

    /// How far up the segment's line it enters the box and leaves it.
    pub(crate) fn span(&self) -> (f32, f32) {
        let Self { half, from, rod } = self;
        (0..3).fold((f32::MIN, f32::MAX), |(enter, leave), axis| {
            let inverse = if rod.up[axis].abs() > 1e-12 { 1.0 / rod.up[axis] } else { 1e12 };
            let low = (-half[axis] - from[axis]) * inverse;
            let high = (half[axis] - from[axis]) * inverse;
            (max(min(low, high), enter), min(max(low, high), leave))
        })
    }
}
