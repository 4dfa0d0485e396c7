//! A first-person course over rooftops. Jump beside an orange wall to run along it, slide under the beam with C,
//! dash with E, and jump at a yellow ledge to pull up.

mod props;

use avian3d::prelude::*;
use bevy::prelude::*;
use bevy_surefoot::prelude::*;
use surefoot_sim::Geometry;

fn main() {
    App::new()
        .add_plugins((DefaultPlugins, PhysicsPlugins::default(), SurefootPlugin::default(), props::plugin))
        .add_systems(Startup, setup)
        .add_systems(FixedUpdate, start_again_after_a_fall)
        .run();
}

fn setup(mut commands: Commands, assets: Res<AssetServer>) {
    let mut course = Geometry::default();
    course
        .add_box("floor", [-6.0, -30.0, -30.0], [6.0, 0.0, 8.0])
        .add_box("wall_run", [3.0, -30.0, -54.0], [4.0, 7.0, -24.0])
        .add_box("wall_run", [-4.0, -30.0, -80.0], [-3.0, 7.0, -50.0])
        .add_box("floor", [-6.0, -30.0, -130.0], [6.0, 0.0, -74.0])
        .add_box("beam", [-6.0, 1.2, -104.0], [6.0, 5.0, -100.0])
        .add_box("ledge", [-6.0, -30.0, -165.0], [6.0, 3.2, -142.0])
        .add_box("climb", [-3.0, 3.2, -165.0], [3.0, 16.0, -160.0]);
    for tower in 0..16u8 {
        let (x, z) = (if tower % 2 == 0 { 14.0 } else { -26.0 }, -12.0 * f32::from(tower));
        course.add_box("tower", [x, -30.0, z - 14.0], [x + 12.0, f32::from(tower * 7 % 19), z]);
    }
    props::level(&mut commands, &assets, &course);

    let runner = commands.spawn((Player::default(), Tuning::parkour())).id();
    commands.spawn((
        FollowCamera::new(runner),
        CameraTuning::first_person(),
        SpeedEffects::default(),
        props::lens(),
    ));
}

fn start_again_after_a_fall(mut runner: Single<&mut Character>) {
    if runner.position().y < -20.0 {
        runner.teleport(Vec3::ZERO);
    }
}
