//! The queries of one piece.

use surefoot::math::{Vec3, max, min, unit};
use surefoot::world::{Capsule, Contact, Hit, Overlap, Sweep, Tags, Water};

use super::{Piece, Placed, curved};
use crate::edges::{Edges, Rod};
use crate::hull;
use crate::lanes::Native;
use crate::mover::Mover;
use crate::triangle::{Touch, Triangle};

/// A triangle as seen from `from`, unless it is a sliver.
fn seen(corners: [Vec3; 3], from: Vec3) -> Option<Triangle<Native>> {
    let [a, b, c] = corners;
    let cross = (b - a).cross(c - a);
    let longest = max(max(a.distance_squared(b), b.distance_squared(c)), c.distance_squared(a));
    let normal = unit(cross).filter(|_| cross.length() > 1e-6 * longest)?;
    Some(Triangle {
        edges: Edges::of(corners.map(|corner| corner - from)),
        normal,
        height: (from - a).dot(normal),
    })
}

/// The triangles of a convex solid.
#[derive(Clone, Copy)]
enum Hull<'a> {
    Listed(&'a [[Vec3; 3]]),
    Fanned(usize, &'a dyn Fn(usize, usize) -> Option<Vec3>),
}

fn faces(hull: Hull<'_>, from: Vec3) -> impl Iterator<Item = Triangle<Native>> {
    let count = match hull {
        Hull::Listed(triangles) => triangles.len(),
        Hull::Fanned(count, _) => count,
    };
    let triangle = move |face: usize, nth: usize| match hull {
        Hull::Listed(triangles) => (nth == 0).then(|| triangles[face]),
        Hull::Fanned(_, corner) => Some([corner(face, 0)?, corner(face, nth + 1)?, corner(face, nth + 2)?]),
    };
    let triangles = (0..count).flat_map(move |face| (0..).map_while(move |nth| triangle(face, nth)));
    triangles.filter_map(move |corners| seen(corners, from))
}

/// How far along `way` from `from` a line enters a hull and leaves it.
fn span(hull: Hull<'_>, from: Vec3, way: Vec3) -> (f32, f32) {
    faces(hull, from).fold((f32::MIN, f32::MAX), |(enter, leave), face| match way.dot(face.normal) {
        rate if rate > 1e-9 => (enter, min(-face.height / rate, leave)),
        rate if rate < -1e-9 => (max(-face.height / rate, enter), leave),
        _ => (enter, if face.height > 0.0 { f32::MIN } else { leave }),
    })
}

fn closest_to_hull(hull: Hull<'_>, from: Vec3, rod: &Rod) -> Option<Touch> {
    let (enter, leave) = span(hull, from, rod.up);
    hull::closest(faces(hull, from), rod, max(enter, 0.0) <= min(leave, rod.length))
}

impl Placed<'_> {
    /// A stand-in that gives the piece's frame, and its shape if it is a box.
    fn frame(&self) -> Mover {
        let size = if let Piece::Cuboid(size) = self.piece { size } else { Vec3::ONE };
        let mut mover = Mover::cuboid(self.surface.collider, size).tagged(self.surface.tags);
        mover.movement.pose = self.pose;
        mover
    }

    fn hull(&self) -> Option<Hull<'_>> {
        match self.piece {
            Piece::Hull(triangles) => Some(Hull::Listed(triangles)),
            Piece::Faces(count, corner) => Some(Hull::Fanned(count, corner)),
            _ => None,
        }
    }

    fn is_two_sided(&self) -> bool {
        !self.surface.tags.intersects(Tags::ONE_WAY | Tags::WATER)
    }

    pub(super) fn contact(&self, capsule: &Capsule) -> Option<Contact> {
        let frame = self.frame();
        let (from, rod) = frame.localise(capsule);
        let touch = match self.piece {
            Piece::Cuboid(_) => return frame.contact(&Overlap::new(*capsule, f32::MAX)),
            Piece::Triangle(corners) => {
                let triangle = seen(corners, from)?;
                Some(triangle.closest(&rod))
                    .filter(|touch| self.is_two_sided() || touch.normal.dot(triangle.normal) >= 0.0)
            }
            Piece::Hull(_) | Piece::Faces(..) => closest_to_hull(self.hull()?, from, &rod),
            Piece::Convex(project) => curved::closest(project, from, &rod),
        };
        let touch = frame.to_world(capsule, touch?);
        Some(Contact::new(touch.distance, touch.point, touch.normal, self.surface))
    }

    pub(super) fn sweep(&self, query: &Sweep) -> Option<Hit> {
        let (frame, back) = (self.frame(), self.pose.rotation.inverse());
        let ((from, rod), direction) = (frame.localise(&query.capsule), back * query.direction);
        let touch = match self.piece {
            Piece::Cuboid(_) => return frame.sweep(query),
            Piece::Triangle(corners) => {
                let triangle = seen(corners, from)?;
                let (_, touch) = triangle.sweep(&rod, direction, query.distance)?;
                (touch.distance <= query.distance && (self.is_two_sided() || touch.face == triangle.normal))
                    .then_some(touch)
            }
            Piece::Hull(_) | Piece::Faces(..) => {
                let hull = self.hull()?;
                hull::sweep(closest_to_hull(hull, from, &rod)?, direction, query.distance, || {
                    hull::first_touch(faces(hull, from), &rod, direction, query.distance)
                })
            }
            Piece::Convex(project) => {
                let hit = curved::refine(query, 0.0, |capsule| self.contact(capsule))?;
                let point = back * (hit.point - self.pose.position);
                let face = curved::top_of_rim(project, point, back * hit.normal, rod.up);
                return Some(face.map_or(hit, |face| hit.on_edge_of(self.pose.rotation * face)));
            }
        };
        let touch = frame.to_world(&query.capsule, touch?);
        Some(Hit::new(touch.distance, touch.point, touch.normal, self.surface).on_edge_of(touch.face))
    }

    /// The metres up to where a line from the query's point crosses the piece's skin, and whether it leaves there.
    pub(super) fn crossing(&self, query: &Water) -> Option<(f32, bool)> {
        let frame = self.frame();
        let (from, up) =
            (frame.localise(&Capsule::sphere(query.point, 0.0)).0, self.pose.rotation.inverse() * query.up);
        let depth = match self.piece {
            Piece::Cuboid(_) => frame.water_depth(query),
            Piece::Triangle(corners) => {
                let Triangle { edges, normal, height } = seen(corners, from)?;
                let depth = -height / up.dot(normal);
                let crosses = depth >= 0.0 && depth.is_finite() && edges.nearly_surround(up * depth, normal);
                return crosses.then_some((depth, up.dot(normal) > 0.0));
            }
            Piece::Hull(_) | Piece::Faces(..) => {
                let hull = self.hull()?;
                let (enter, leave) = span(hull, from, up);
                (enter <= 0.0 && leave >= 0.0).then_some(leave)
            }
            Piece::Convex(project) => {
                let inside = |depth: f32| project(from + up * depth).1;
                inside(0.0).then(|| curved::bisect(super::DEEPEST, 24, inside))
            }
        };
        depth.map(|depth| (depth, true))
    }
}
