//! Checks that a [`World`] answers as the motor needs. Expected values come from geometry.
//!
//! ```
//! use surefoot_sim::conformance;
//!
//! // Build your own world from the same triangles in place of this one.
//! let world = conformance::geometry().bake()?;
//! assert_eq!(conformance::check(&world, 0.001), []);
//! # Ok::<(), surefoot_sim::Error>(())
//! ```
//!
//! A world that has movers or materials is built a second time, from [`blocks`], for [`check_movers`] and
//! [`check_materials`].

mod moving;

use std::fmt;

use glam::Vec3;
pub use moving::{Block, TICK_SECONDS, blocks, check_materials, check_movers};
use surefoot::world::{Capsule, Filter, Hit, Overlap, Ray, Region, Room, Sweep, Tags, Water, World};
use surefoot::{Character, Intent, Tick, Tuning};

use crate::geometry::Geometry;

/// A check that a world failed.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Failure {
    /// What was checked.
    pub check: &'static str,
    /// What the world gave, or `None` for no answer.
    pub found: Option<f32>,
    /// What geometry gives.
    pub expected: Option<f32>,
}

impl fmt::Display for Failure {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}: found {:?}, expected {:?}", self.check, self.found, self.expected)
    }
}

/// What the world under test must hold. Each part is a box, and may be a box collider with its tags.
pub fn geometry() -> Geometry {
    let mut level = Geometry::default();
    level
        .add_box("floor", [-100.0, -1.0, -100.0], [100.0, 0.0, 100.0])
        .add_box("wall climb", [5.0, 0.0, -20.0], [5.1, 5.0, 20.0])
        .add_box("curtain no_collision", [2.0, 0.0, -20.0], [2.1, 5.0, 20.0])
        .add_box("kerb", [-20.0, 0.0, -20.0], [-5.0, 0.3, 20.0])
        .add_box("water", [-2.0, 0.0, 30.0], [2.0, 3.0, 34.0]);
    level
}

type Check = (&'static str, Option<f32>, Option<f32>);

/// Every check that `world`, built from [`geometry`], fails by more than `tolerance` metres. Each is made of the
/// world itself and of its view of what is near.
pub fn check(world: &dyn World, tolerance: f32) -> Vec<Failure> {
    let mut checks = [answers(world), walks(world)].concat();
    world.nearby(&Region::between(Vec3::splat(-1.0), Vec3::splat(2.0)), &mut |view| {
        checks.extend(answers(view))
    });
    failures(checks, tolerance)
}

fn failures(checks: Vec<Check>, tolerance: f32) -> Vec<Failure> {
    let failed = |(_, found, expected): &Check| {
        found.zip(*expected).map_or(found != expected, |(found, expected)| {
            !(0.0..=tolerance).contains(&(found - expected).abs())
        })
    };
    checks
        .into_iter()
        .filter(failed)
        .map(|(check, found, expected)| Failure { check, found, expected })
        .collect()
}

fn answers(world: &dyn World) -> Vec<Check> {
    let body = |x: f32, y: f32| Capsule::standing([x, y, 0.3], Vec3::Y, 0.4, 1.8);
    let sweep =
        |x: f32, y: f32, way: Vec3, distance: f32| world.sweep(&Sweep::new(body(x, y), way, distance));
    let distance = |hit: Option<Hit>| hit.map(|hit| hit.distance);
    let slant = Vec3::new(0.6, -0.8, 0.0);
    let down = sweep(0.0, 2.0, Vec3::NEG_Y, 9.0);
    let wall = sweep(0.0, 0.1, Vec3::X, 9.0);
    let edge = sweep(-4.76, 2.0, Vec3::NEG_Y, 9.0);
    let gap = |x: f32, y: f32, margin: f32, normal: Vec3| {
        let mut gaps = Vec::new();
        world.contacts(&Overlap::new(body(x, y), margin), &mut |contact| {
            gaps.extend((contact.normal.dot(normal) > 0.999).then_some(contact.gap))
        });
        gaps.into_iter().reduce(f32::min)
    };
    let depth = |y: f32| world.water_depth(&Water::new([0.0, y, 32.0], Vec3::Y));
    let room = |capsule: Capsule, ground: Option<Vec3>, most: f32| {
        Some((world.room(&Room::new(capsule, ground, 9.0)) - most).max(0.0))
    };
    let along = |capsule: Capsule, way: Vec3, most: f32| {
        let mut query = Room::new(capsule, Some(Vec3::Y), 9.0);
        query.along = Some(way);
        Some((world.room(&query) - most).max(0.0))
    };
    vec![
        ("a sweep stops on a floor", distance(down), Some(2.0)),
        ("the point hit is on the surface", down.map(|hit| hit.point.distance(Vec3::Z * 0.3)), Some(0.0)),
        ("a slanting sweep stops on a wide floor", distance(sweep(0.0, 2.0, slant, 9.0)), Some(2.5)),
        (
            "its normal is the floor's",
            sweep(0.0, 2.0, slant, 9.0).map(|hit| 0.1 * hit.normal.distance(Vec3::Y)),
            Some(0.0),
        ),
        ("a sweep that is too short hits nothing", distance(sweep(0.0, 2.0, Vec3::NEG_Y, 1.9)), None),
        ("a sweep just over a floor hits nothing", distance(sweep(0.0, 0.002, Vec3::Z, 9.0)), None),
        ("a sweep passes through what is not solid", distance(wall), Some(4.6)),
        (
            "a hit has its surface's tags",
            wall.map(|hit| hit.surface.tags.bits() as f32),
            Some(Tags::CLIMB.bits() as f32),
        ),
        (
            "a filter skips tags",
            distance(world.sweep(
                &Sweep::new(body(0.0, 0.1), Vec3::X, 9.0).filtered(Filter::SOLID.skipping(Tags::CLIMB)),
            )),
            None,
        ),
        (
            "a filter ignores a collider",
            wall.and_then(|hit| {
                distance(
                    world.sweep(
                        &Sweep::new(body(0.0, 0.1), Vec3::X, 9.0)
                            .filtered(Filter::SOLID.ignoring(hit.surface.collider)),
                    ),
                )
            }),
            None,
        ),
        ("the round bottom stops on an edge", distance(edge), Some(1.78)),
        (
            "at an edge the normal points at the capsule",
            edge.map(|hit| 0.1 * hit.normal.distance(Vec3::new(0.6, 0.8, 0.0))),
            Some(0.0),
        ),
        (
            "at an edge the face is the level one",
            edge.map(|hit| 0.1 * hit.face_normal.distance(Vec3::Y)),
            Some(0.0),
        ),
        (
            "an overlap stops a sweep that goes deeper",
            distance(sweep(0.0, -0.01, Vec3::NEG_Y, 1.0)),
            Some(0.0),
        ),
        ("an overlap lets a sweep leave", distance(sweep(0.0, -0.01, Vec3::Y, 1.0)), None),
        ("a contact has its gap", gap(4.55, 0.02, 0.1, Vec3::NEG_X), Some(0.05)),
        ("a corner has both contacts", gap(4.55, 0.02, 0.1, Vec3::Y), Some(0.02)),
        ("an overlap has a negative gap", gap(0.0, -0.1, 0.0, Vec3::Y), Some(-0.1)),
        ("nothing beyond the margin is listed", gap(0.0, 0.2, 0.1, Vec3::Y), None),
        ("a ray stops on a wall", distance(world.ray(&Ray::new([0.0, 1.0, 0.3], Vec3::X, 9.0))), Some(5.0)),
        (
            "water has its depth",
            depth(1.0).or(Some(2.0).filter(|_| !world.tags().contains(Tags::WATER))),
            Some(2.0),
        ),
        ("over water is dry", depth(3.5), None),
        (
            "the world owns to the tags that it has",
            Some(f32::from(world.tags().contains(Tags::CLIMB))),
            Some(1.0),
        ),
        ("room in the air stops at the floor", room(body(0.0, 1.0), None, 1.0), Some(0.0)),
        ("a face ends where it does", along(body(-6.0, 0.3), Vec3::X, 1.0), Some(0.0)),
        ("room on the ground stops at a wall", room(body(4.0, 0.0), Some(Vec3::Y), 0.6), Some(0.0)),
    ]
}

fn walks(world: &dyn World) -> Vec<Check> {
    let walk = |way: Vec3, speed: f32| {
        let profile = Tuning::ADVENTURE.build().ok()?;
        let mut hero = Character::at(Vec3::ZERO);
        (0..120)
            .for_each(|_| drop(hero.step(&profile, &Intent::at_velocity(way * speed), world, Tick::hz(60))));
        Some(hero.position())
    };
    vec![
        ("a body walks level", walk(Vec3::NEG_Z, 5.0).map(|end| end.distance(Vec3::Z * -10.0)), Some(0.0)),
        (
            "a body keeps its speed along a wall",
            walk(Vec3::new(0.8, 0.0, 0.6), 5.0).map(|end| end.distance(Vec3::new(4.6, 0.0, 6.0))),
            Some(0.0),
        ),
        ("a body climbs a kerb", walk(Vec3::NEG_X, 5.0).map(|end| end.y), Some(0.3)),
        ("a thin wall stops a body at 300 m/s", walk(Vec3::X, 300.0).map(|end| end.x), Some(4.6)),
    ]
}
