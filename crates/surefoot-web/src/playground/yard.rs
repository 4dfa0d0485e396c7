//! What the playground adds to the bundled course: ice, a belt, a hut with one door, and a lorry that drives in a circle.

use surefoot::Tick;
use surefoot::math::{Pose, Rotation, Vec3};
use surefoot::world::{ColliderId, Material, Movement};
use surefoot_level::Mover;
use surefoot_sim::{Geometry, course};

pub(super) const SPAWN: Vec3 = Vec3::new(0.0, 0.0, 4.5);
/// The middle of where the crowd strolls.
pub(super) const SQUARE: Vec3 = Vec3::new(26.0, 0.0, 14.0);
pub(super) const PATROL: [Vec3; 4] = [
    Vec3::new(6.5, 0.0, 6.0),
    Vec3::new(18.5, 0.0, 6.0),
    Vec3::new(18.5, 0.0, 12.0),
    Vec3::new(6.5, 0.0, 12.0),
];

/// The centre and the radius of the lorry's circle, and its radians a second.
const CIRCLE: Vec3 = Vec3::new(2.0, 0.0, 26.0);
const RADIUS: f32 = 3.2;
const SPIN: f32 = 0.6;
/// The centre and the size of its bed and its cab. It drives along its own -Z.
pub(super) const LORRY: [[Vec3; 2]; 2] = [
    [Vec3::new(0.0, 0.15, 0.0), Vec3::new(2.4, 0.2, 4.4)],
    [Vec3::new(0.0, 0.85, -1.6), Vec3::new(2.4, 1.2, 1.2)],
];

pub(super) fn geometry() -> Geometry {
    let mut yard = course::geometry();
    let mut add_sheet = |name: &str, min: [f32; 3], max: [f32; 3], material: Material| {
        if let Some(part) = yard.add_box(name, min, max).parts.last_mut() {
            part.material = material;
        }
    };
    add_sheet("ice", [-5.0, 0.0, 7.0], [5.0, 0.02, 14.0], Material::PLAIN.with_grip(0.1));
    add_sheet("belt", [-5.0, 0.0, 16.0], [5.0, 0.05, 18.0], Material::PLAIN.with_velocity([2.0, 0.0, 0.0]));
    // The hut is low and has no roof, so that the queue can be watched from outside.
    yard.add_box("hut", [38.0, 0.0, 22.0], [41.4, 1.5, 22.3])
        .add_box("hut", [42.6, 0.0, 22.0], [47.0, 1.5, 22.3])
        .add_box("hut", [38.0, 0.0, 22.3], [38.3, 1.5, 32.0])
        .add_box("hut", [46.7, 0.0, 22.3], [47.0, 1.5, 32.0]);
    yard
}

/// Where the `nth` of the crowd stands in the hut.
pub(super) fn seat(nth: usize) -> Vec3 {
    Vec3::new(39.5 + 1.5 * (nth % 5) as f32, 0.0, 30.5 - 1.8 * (nth / 5) as f32)
}

/// Where the player can be taken, and which way it then faces.
pub(super) fn sight(name: &str, lorry: Pose) -> Option<[Vec3; 2]> {
    Some(match name {
        "ice" => [Vec3::new(-4.0, 0.02, 10.5), Vec3::X],
        "belt" => [Vec3::new(-4.5, 0.05, 17.0), Vec3::X],
        "lorry" => {
            [lorry.position + lorry.rotation * Vec3::new(0.0, 0.25, 0.8), lorry.rotation * Vec3::NEG_Z]
        }
        "tower" => [Vec3::new(25.0, 7.0, 26.0), Vec3::NEG_Z],
        "door" => [Vec3::new(43.8, 0.0, 17.5), Vec3::new(-0.3, 0.0, 1.0)],
        _ => return None,
    })
}

/// Where the lorry is after so many ticks, which need not be whole.
pub(super) fn lorry_pose(ticks: f64, tick: Tick) -> Pose {
    let angle = (ticks * f64::from(tick.seconds() * SPIN)) % std::f64::consts::TAU;
    let turn = Rotation::about(Vec3::Y, angle as f32);
    Pose::at(CIRCLE + turn * (Vec3::X * RADIUS)).turned(turn)
}

/// Its boxes at the end of that tick.
pub(super) fn lorry(ticks: u32, tick: Tick) -> [Mover; 2] {
    let before = lorry_pose(f64::from(ticks) - 1.0, tick);
    let after = lorry_pose(f64::from(ticks), tick);
    std::array::from_fn(|index| {
        let [centre, size] = LORRY[index];
        let [from, to] = [before, after].map(|pose| pose.position + pose.rotation * centre);
        let mut mover = Mover::cuboid(ColliderId(1000 + index as u64), size);
        mover.movement = Movement::at(Pose::at(to).turned(after.rotation))
            .moving((to - from) / tick.seconds())
            .spinning(Vec3::Y * SPIN);
        mover
    })
}
