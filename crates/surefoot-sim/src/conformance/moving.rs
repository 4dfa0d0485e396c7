//! The checks of a world that has movers or materials. They are made of one moment, the end of a tick.

use glam::Vec3;
use surefoot::math::Pose;
use surefoot::world::{
    Capsule, ColliderId, Encounter, Filter, Material, Movement, Overlap, Ray, Region, Sweep, Tags, Water,
    World,
};
use surefoot::{Character, Intent, Tick, Tuning};

use super::{Check, Failure, failures};

/// The seconds of the tick that ends with the [`blocks`] where they are.
pub const TICK_SECONDS: f32 = 1.0 / 30.0;

/// A box that the world under test must hold, as a collider of its own.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Block {
    /// Its size, in metres.
    pub size: Vec3,
    /// The pose of its centre at the end of the tick, and its steady motion during the tick.
    pub movement: Movement,
    /// Whether it is a kinematic body. If not, it is part of the level, and is not turned.
    pub is_mover: bool,
    /// What it allows.
    pub tags: Tags,
    /// How it feels.
    pub material: Material,
}

/// A wall 2 cm thick has just crossed the origin, and stands 3 m beyond it.
const WALL_CENTER: Vec3 = Vec3::new(3.0, 1.5, 0.0);
const WALL_VELOCITY: Vec3 = Vec3::new(100.0, 0.0, 0.0);
/// An arm 10 m long turns about this point, and has just swept over `UNDER_ARM`.
const ARM_CENTER: Vec3 = Vec3::new(0.0, 1.0, 30.0);
const UNDER_ARM: Vec3 = Vec3::new(4.0, 0.0, 31.0);
const ARM_SPIN: Vec3 = Vec3::new(0.0, 15.0, 0.0);
/// The middle of the top of a slab of each material, and a point in a river.
const ON_ICE: Vec3 = Vec3::new(0.0, 1.0, -20.0);
const ON_BELT: Vec3 = Vec3::new(0.0, 1.0, -40.0);
const IN_RIVER: Vec3 = Vec3::new(0.0, 1.5, -60.0);
const SLAB: Vec3 = Vec3::new(16.0, 1.0, 16.0);

/// What a world must hold for [`check_movers`] and [`check_materials`], in place of [`geometry`](super::geometry).
pub fn blocks() -> Vec<Block> {
    let still = |center: Vec3, size: Vec3| Block {
        size,
        movement: Movement::at(Pose::at(center)),
        is_mover: false,
        tags: Tags::NONE,
        material: Material::PLAIN,
    };
    let mover =
        |movement: Movement, size: Vec3| Block { movement, is_mover: true, ..still(Vec3::ZERO, size) };
    let slab = |top: Vec3, material: Material| Block { material, ..still(top - Vec3::Y * 0.5, SLAB) };
    let current = Material::PLAIN.with_velocity(Vec3::X * 3.0);
    vec![
        still(Vec3::Y * -0.5, Vec3::new(200.0, 1.0, 200.0)),
        still(Vec3::new(8.5, 1.5, 0.0), Vec3::new(1.0, 3.0, 6.0)),
        mover(Movement::at(Pose::at(WALL_CENTER)).moving(WALL_VELOCITY), Vec3::new(0.02, 3.0, 6.0)),
        mover(Movement::at(Pose::at(ARM_CENTER)).spinning(ARM_SPIN), Vec3::new(10.0, 1.0, 0.1)),
        slab(ON_ICE, Material::PLAIN.with_grip(0.1).with_speed_scale(0.5).with_id(7)),
        slab(ON_BELT, Material::PLAIN.with_velocity(Vec3::X * 2.0)),
        Block { tags: Tags::WATER, material: current, ..still(IN_RIVER, Vec3::new(16.0, 3.0, 16.0)) },
    ]
}

/// Every check of [`World::movers`], [`World::movement`] and their filters that `world`, built from [`blocks`], fails by
/// more than `tolerance` metres.
pub fn check_movers(world: &dyn World, tolerance: f32) -> Vec<Failure> {
    let mut checks = [mover_answers(world), pushes(world)].concat();
    world.nearby(&region_at(Vec3::ZERO), &mut |view| checks.extend(mover_answers(view)));
    failures(checks, tolerance)
}

/// The same for [`World::material`] and [`World::water_volume`].
pub fn check_materials(world: &dyn World, tolerance: f32) -> Vec<Failure> {
    let mut checks = material_answers(world);
    world.nearby(&region_at(ON_ICE), &mut |view| checks.extend(material_answers(view)));
    let carried = play(world, ON_BELT, 30).map(|hero| hero.position().x);
    checks.push(("a belt carries a body", carried, Some(2.0)));
    failures(checks, tolerance)
}

fn body_at(feet: Vec3) -> Capsule {
    Capsule::standing(feet, Vec3::Y, 0.4, 1.8)
}

fn region_at(feet: Vec3) -> Region {
    let body = body_at(feet);
    Region::between(body.bottom(), body.top()).grown(body.radius)
}

/// A check that holds or does not.
fn holds(check: &'static str, is_true: bool) -> Check {
    (check, Some(f32::from(is_true)), Some(1.0))
}

fn mover_answers(world: &dyn World) -> Vec<Check> {
    let collider_under = |point: Vec3| {
        let hit = world.ray(&Ray::new(point + Vec3::Y * 9.0, Vec3::NEG_Y, 20.0));
        hit.map(|hit| hit.surface.collider)
    };
    let [Some(floor), Some(wall), Some(arm)] = [Vec3::ZERO, WALL_CENTER, ARM_CENTER].map(collider_under)
    else {
        return vec![holds("rays meet the floor and the movers", false)];
    };
    let encounter = |feet: Vec3| Encounter::new(region_at(feet), TICK_SECONDS);
    let listed = |query: Encounter, wanted: ColliderId| {
        let mut found = None;
        world.movers(&query, &mut |collider, movement| {
            found = found.or((collider == wanted).then_some(movement))
        });
        found
    };
    let forward = |filter: Filter| {
        let query = Sweep::new(body_at(Vec3::Y * 0.1), Vec3::X, 20.0).filtered(filter);
        world.sweep(&query).map(|hit| hit.distance)
    };
    let touches_wall = |filter: Filter| {
        let mut is_touched = false;
        let query = Overlap::new(body_at(Vec3::X * 2.55), 0.1).filtered(filter);
        world.contacts(&query, &mut |contact| is_touched |= contact.surface.collider == wall);
        is_touched
    };
    let mut from_within = None;
    world.movers(&encounter(Vec3::ZERO), &mut |_, _| from_within = forward(Filter::SOLID.only_on(wall)));
    let mut level = Filter::SOLID;
    level.skip_movers = true;

    let of_wall = world.movement(wall);
    let of_arm = world.movement(arm);
    let tip_error = |movement: Movement| (movement.pose.rotation * Vec3::X).distance(Vec3::X);
    vec![
        (
            "a mover is where the tick ends",
            of_wall.map(|it| it.pose.position.distance(WALL_CENTER)),
            Some(0.0),
        ),
        ("a mover is turned as the tick ends", of_arm.map(tip_error), Some(0.0)),
        (
            "a mover has its velocity",
            of_wall.map(|it| it.velocity.distance(WALL_VELOCITY) * TICK_SECONDS),
            Some(0.0),
        ),
        ("a mover has its spin", of_arm.map(|it| it.spin.distance(ARM_SPIN) * TICK_SECONDS), Some(0.0)),
        holds("a mover that has passed through is listed", listed(encounter(Vec3::ZERO), wall).is_some()),
        holds("it is listed with its movement", listed(encounter(Vec3::ZERO), wall) == of_wall),
        holds("a mover that has swung through is listed", listed(encounter(UNDER_ARM), arm).is_some()),
        holds("the level is not listed", listed(encounter(Vec3::ZERO), floor).is_none()),
        holds(
            "a mover that the filter ignores is not listed",
            listed(encounter(Vec3::ZERO).filtered(Filter::SOLID.ignoring(wall)), wall).is_none(),
        ),
        ("a sweep stops on a mover", forward(Filter::SOLID), Some(2.59)),
        ("a sweep can be made while movers are listed", from_within, Some(2.59)),
        ("a sweep for one collider passes through the rest", forward(Filter::SOLID.only_on(floor)), None),
        ("a sweep that skips movers stops on the level", forward(level), Some(7.6)),
        holds("a contact with one collider is found", touches_wall(Filter::SOLID.only_on(wall))),
        holds("contacts with one collider leave out the rest", !touches_wall(Filter::SOLID.only_on(floor))),
        holds("contacts can skip movers", !touches_wall(level)),
    ]
}

/// A character that has stood at `feet` since before the tick, after so many steps.
fn play(world: &dyn World, feet: Vec3, steps: u32) -> Option<Character> {
    let profile = Tuning::ADVENTURE.build().ok()?;
    let mut hero = Character::at(feet);
    hero.settle(&profile, world);
    for _ in 0..steps {
        hero.step(&profile, &Intent::IDLE, world, Tick::new(TICK_SECONDS));
    }
    Some(hero)
}

fn pushes(world: &dyn World) -> Vec<Check> {
    let end = |feet: Vec3| play(world, feet, 1).map(|hero| hero.position());
    vec![
        ("a thin wall at 100 m/s takes a body along", end(Vec3::X * 0.5).map(|end| end.x), Some(3.41)),
        ("it leaves alone one that it never reached", end(Vec3::X * -1.0).map(|end| end.x), Some(-1.0)),
        holds(
            "a swinging arm keeps a body in front of it",
            end(UNDER_ARM).is_some_and(|end| end.z < ARM_CENTER.z),
        ),
    ]
}

fn material_answers(world: &dyn World) -> Vec<Check> {
    let under = |point: Vec3| {
        let hit = world.ray(&Ray::new(point + Vec3::Y, Vec3::NEG_Y, 2.0))?;
        Some(world.material(hit.surface, hit.point))
    };
    let volume = |point: Vec3| world.water_volume(&Water::new(point, Vec3::Y));
    let current = volume(IN_RIVER).map(|river| world.material(river, IN_RIVER).velocity.x);
    vec![
        holds("other ground is plain", under(Vec3::ZERO) == Some(Material::PLAIN)),
        ("a surface has its grip", under(ON_ICE).map(|ice| ice.grip), Some(0.1)),
        ("a surface has its scale of speed", under(ON_ICE).map(|ice| ice.speed_scale), Some(0.5)),
        ("a surface has its number", under(ON_ICE).map(|ice| ice.id as f32), Some(7.0)),
        ("a belt has its velocity", under(ON_BELT).map(|belt| belt.velocity.x), Some(2.0)),
        ("water has its current", current, Some(3.0)),
        holds("there is no volume over the water", volume(IN_RIVER + Vec3::Y * 2.0).is_none()),
    ]
}
