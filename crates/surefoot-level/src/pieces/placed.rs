//! The queries of one piece.

use surefoot::math::{Pose, Vec3, max, min};
use surefoot::world::{Capsule, Contact, Hit, Overlap, Surface, Sweep, Tags, Water};

use super::facet::{Facet, Reach};
use super::{DEEPEST, Piece, curved};
use crate::edges::Rod;
use crate::first_hit::FirstHit;
use crate::hull;
use crate::lanes::Native;
use crate::mover::Mover;
use crate::search::FURTHEST;
use crate::triangle::{Touch, Triangle, edge_rank};

/// An engine's piece, or many triangles of one collider at once.
#[derive(Clone, Copy)]
pub(super) enum Form<'a> {
    Facets(&'a [Facet]),
    Cuboid(Vec3),
    Hull(Hull<'a>),
    Convex(&'a dyn Fn(Vec3) -> (Vec3, bool)),
}

impl Piece<'_> {
    pub(super) fn with_form(self, run: impl FnOnce(Form<'_>)) {
        match self {
            Self::Triangle(corners) => run(Form::Facets(Facet::new(corners).as_slice())),
            Self::Cuboid(size) => run(Form::Cuboid(size)),
            Self::Hull(triangles) => run(Form::Hull(Hull::Listed(triangles))),
            Self::Faces(count, corner) => run(Form::Hull(Hull::Fanned(count, corner))),
            Self::Convex(project) => run(Form::Convex(project)),
        }
    }
}

/// A form with its place and its surface.
pub(super) struct Placed<'a> {
    pub(super) surface: Surface,
    pub(super) pose: Pose,
    pub(super) form: Form<'a>,
}

/// A face wins a near tie with an edge, and the most level face wins at an edge.
fn offer(first: &mut FirstHit, hit: Hit, up: Vec3) {
    let is_face = hit.normal == hit.face_normal;
    first.offer(if is_face { hit.distance } else { edge_rank(hit.distance, hit.face_normal, up) }, hit);
}

/// The triangles of a convex solid.
#[derive(Clone, Copy)]
pub(super) enum Hull<'a> {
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
    triangles.filter_map(Facet::new).map(move |facet| facet.seen_from(from))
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
        let size = if let Form::Cuboid(size) = self.form { size } else { Vec3::ONE };
        let mut mover = Mover::cuboid(self.surface.collider, size).tagged(self.surface.tags);
        mover.movement.pose = self.pose;
        mover
    }

    fn is_two_sided(&self) -> bool {
        !self.surface.tags.intersects(Tags::ONE_WAY | Tags::WATER)
    }

    pub(super) fn contacts(&self, capsule: &Capsule, margin: f32, found: &mut dyn FnMut(Contact)) {
        let frame = self.frame();
        if let Form::Cuboid(_) = self.form {
            return frame.contact(&Overlap::new(*capsule, margin)).into_iter().for_each(found);
        }
        let (from, rod) = frame.localise(capsule);
        let mut report = |touch: Option<Touch>| {
            if let Some(touch) = touch.filter(|touch| touch.distance < margin) {
                let touch = frame.to_world(capsule, touch);
                found(Contact::new(touch.distance, touch.point, touch.normal, self.surface));
            }
        };
        match self.form {
            Form::Facets(facets) => {
                let reach = Reach::new(from, &rod, Vec3::ZERO, margin);
                for facet in facets.iter().filter(|facet| reach.may_touch(facet)) {
                    let triangle = facet.seen_from(from);
                    let is_solid =
                        |touch: &Touch| self.is_two_sided() || touch.normal.dot(triangle.normal) >= 0.0;
                    report(Some(triangle.closest(&rod)).filter(is_solid));
                }
            }
            Form::Hull(hull) => report(closest_to_hull(hull, from, &rod)),
            Form::Convex(project) => report(curved::closest(project, from, &rod)),
            Form::Cuboid(_) => {}
        }
    }

    /// Offers each hit to `first`.
    pub(super) fn sweep(&self, query: &Sweep, first: &mut FirstHit) {
        let (frame, up) = (self.frame(), query.capsule.up);
        if let Form::Cuboid(_) = self.form {
            return frame.sweep(query).into_iter().for_each(|hit| offer(first, hit, up));
        }
        let (from, rod) = frame.localise(&query.capsule);
        let direction = self.pose.rotation.inverse() * query.direction;
        let hit_of = |touch: Touch| {
            let touch = frame.to_world(&query.capsule, touch);
            Hit::new(touch.distance, touch.point, touch.normal, self.surface).on_edge_of(touch.face)
        };
        let hit = match self.form {
            Form::Facets(facets) => {
                // What cannot be touched before the best hit so far would lose anyway.
                let reach_before = |rank: f32| {
                    Reach::new(from, &rod, direction * min(min(query.distance, rank), FURTHEST), 0.0)
                };
                let mut reach = reach_before(first.rank());
                for facet in facets {
                    if reach.may_touch(facet)
                        && let Some((_, touch)) = facet.seen_from(from).sweep(&rod, direction, query.distance)
                        && touch.distance <= query.distance
                        && (self.is_two_sided() || touch.face == facet.normal)
                    {
                        offer(first, hit_of(touch), up);
                        reach = reach_before(first.rank());
                    }
                }
                None
            }
            Form::Hull(hull) => closest_to_hull(hull, from, &rod).and_then(|closest| {
                let first_touch = || hull::first_touch(faces(hull, from), &rod, direction, query.distance);
                hull::sweep(closest, direction, query.distance, first_touch).map(hit_of)
            }),
            Form::Convex(project) => self.sweep_curved(project, query, &rod),
            Form::Cuboid(_) => None,
        };
        hit.into_iter().for_each(|hit| offer(first, hit, up));
    }

    fn sweep_curved(&self, project: &dyn Fn(Vec3) -> (Vec3, bool), query: &Sweep, rod: &Rod) -> Option<Hit> {
        let hit = curved::refine(query, 0.0, |capsule| {
            let mut closest = None;
            self.contacts(capsule, f32::INFINITY, &mut |contact| closest = Some(contact));
            closest
        })?;
        let back = self.pose.rotation.inverse();
        let face =
            curved::top_of_rim(project, back * (hit.point - self.pose.position), back * hit.normal, rod.up);
        Some(face.map_or(hit, |face| hit.on_edge_of(self.pose.rotation * face)))
    }

    /// Calls `found` with the metres up to where a line from the query's point crosses the skin, and whether it leaves
    /// there.
    pub(super) fn crossings(&self, query: &Water, mut found: impl FnMut(f32, bool)) {
        let frame = self.frame();
        let (from, _) = frame.localise(&Capsule::sphere(query.point, 0.0));
        let up = self.pose.rotation.inverse() * query.up;
        let depth = match self.form {
            Form::Cuboid(_) => frame.water_depth(query),
            Form::Facets(facets) => {
                for Triangle { edges, normal, height } in facets.iter().map(|facet| facet.seen_from(from)) {
                    let depth = -height / up.dot(normal);
                    if depth >= 0.0 && depth.is_finite() && edges.nearly_surround(up * depth, normal) {
                        found(depth, up.dot(normal) > 0.0);
                    }
                }
                None
            }
            Form::Hull(hull) => {
                let (enter, leave) = span(hull, from, up);
                (enter <= 0.0 && leave >= 0.0).then_some(leave)
            }
            Form::Convex(project) => {
                let inside = |depth: f32| project(from + up * depth).1;
                inside(0.0).then(|| curved::bisect(DEEPEST, 24, inside))
            }
        };
        depth.into_iter().for_each(|depth| found(depth, true));
    }
}
