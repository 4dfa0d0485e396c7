use std::time::Duration;

use avian3d::prelude::*;
use bevy::platform::collections::HashMap;
use bevy::prelude::*;
use bevy::time::TimeUpdateStrategy;
use bevy_ggrs::prelude::*;
use bevy_ggrs::{LocalInputs, RollbackFrameCount};
use bevy_surefoot::prelude::*;
use surefoot::Buttons;
use surefoot::intent::Drive;
use surefoot_sim::course;

use super::{character, spawn};
use crate::trials::solids;

/// The stick, already in the world's axes, and the buttons.
type Config = GgrsConfig<([i8; 3], [u8; 10])>;

#[derive(Component)]
struct Hero;

fn apply(inputs: Res<PlayerInputs<Config>>, mut hero: Single<&mut Controls, With<Hero>>) {
    let (stick, buttons) = inputs[0].0;
    (hero.movement, hero.buttons) = (stick.map(f32::from).into(), Buttons::from_bytes(buttons));
}

#[test]
fn the_sync_test_passes() {
    let session = SessionBuilder::<Config>::new().with_num_players(1).unwrap().with_check_distance(4);
    let session = session.add_player(PlayerType::Local, 0).unwrap().start_synctest_session().unwrap();
    let (mut app, lap) = (App::new(), course::lap());
    let read = move |mut commands: Commands, frame: Res<RollbackFrameCount>| {
        let intent = lap[frame.0 as usize];
        let Drive::Stick(stick) = intent.drive else { unreachable!() };
        let input = (stick.to_array().map(|part| part as i8), intent.buttons.to_bytes());
        commands.insert_resource(LocalInputs::<Config>(HashMap::from_iter([(0, input)])));
    };
    app.add_plugins((MinimalPlugins, TransformPlugin, GgrsPlugin::<Config>::default()))
        .add_plugins((PhysicsPlugins::new(GgrsSchedule), SurefootPlugin::new(GgrsSchedule)))
        .insert_resource(TimeUpdateStrategy::ManualDuration(Duration::from_secs_f64(1.0 / 60.0)))
        .insert_resource(Session::SyncTest(session))
        .rollback_component_with_clone::<Character>()
        .checksum_component_with_hash::<Character>()
        .add_systems(ReadInputs, read)
        .add_systems(GgrsSchedule, apply.before(SurefootSystems::Prepare))
        .add_observer(|mismatch: On<SyncTestMismatch>| panic!("{:?}", mismatch.event()) as ());
    app.finish();
    app.cleanup();
    spawn(&mut app, &solids(&course::geometry()));
    let hero =
        app.world_mut().spawn((Character::default(), Tuning::from(course::TUNING), Hero, Rollback)).id();
    let chaser =
        app.world_mut().spawn((Agent::Chase(hero), Transform::from_xyz(-3.0, 0.0, 1.0), Rollback)).id();
    super::play(&mut app, 400);
    assert!(character(&app, hero).position().x > 30.0 && character(&app, chaser).position().x > 5.0);
}
