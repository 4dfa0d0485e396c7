//! A level and an animated hero. W A S D moves, Space jumps, a click attacks and the mouse looks.

mod props;

use avian3d::prelude::*;
use bevy::prelude::*;
use bevy_surefoot::prelude::*;

fn main() {
    App::new()
        .add_plugins((
            props::plugin,
            PhysicsPlugins::default(),
            SurefootPlugin::default(),
            MouseCapturePlugin,
        ))
        .add_systems(Startup, setup)
        .run();
}

fn setup(mut commands: Commands) {
    commands.spawn(Level::new("keep.glb"));
    let hero = commands.spawn((Player::default(), Model::new("hero.glb"))).id();
    commands.spawn((FollowCamera::new(hero), props::lens()));
}
