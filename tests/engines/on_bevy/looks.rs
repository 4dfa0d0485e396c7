use std::f32::consts::PI;

use bevy::animation::{AnimatedBy, AnimationTargetId, animated_field};
use bevy::prelude::*;
use bevy_surefoot::prelude::*;
use surefoot_tests::assert_near;
use surefoot_tests::model::Motion;

use super::{character, controls, game, play};
use crate::looks;

fn target(name: &str) -> AnimationTargetId {
    AnimationTargetId::from_name(&Name::new(name.to_owned()))
}

fn clip(motion: &Motion) -> AnimationClip {
    let mut clip = AnimationClip::default();
    for (index, joint) in looks::skeleton().joints().iter().enumerate() {
        let keys = looks::keys(motion, index);
        let places = keys.iter().map(|(time, pose)| (*time, Vec3::from(pose.position.to_array())));
        let turns = keys.iter().map(|(time, pose)| (*time, Quat::from_array(pose.rotation.into())));
        let (places, turns) =
            (AnimatableKeyframeCurve::new(places).unwrap(), AnimatableKeyframeCurve::new(turns).unwrap());
        clip.add_curve_to_target(
            target(&joint.name),
            AnimatableCurve::new(animated_field!(Transform::translation), places),
        );
        clip.add_curve_to_target(
            target(&joint.name),
            AnimatableCurve::new(animated_field!(Transform::rotation), turns),
        );
    }
    clip
}

#[test]
fn a_model_looks_alive() {
    let mut app =
        game(&looks::stairs(), |app| _ = app.add_plugins((AssetPlugin::default(), AnimationPlugin)));
    let [idle, walk, run, fall, shoot] =
        looks::clips().map(|(_, motion)| app.world_mut().add_asset(clip(&motion)));
    let animator = (Animator::new("root").idle(idle).gait(walk, 0).gait(run, 0))
        .role(ClipRole::Fall, fall)
        .action_with("shoot", shoot, ActionOptions::default().upper_body());
    let hero = app.world_mut().spawn(animator).id();
    let half_turn = Transform::from_rotation(Quat::from_rotation_y(PI));
    let model = app.world_mut().spawn((half_turn, AnimationPlayer::default(), ChildOf(hero))).id();
    let mut bones = Vec::new();
    for joint in looks::skeleton().joints() {
        let parent = ChildOf(joint.parent.map_or(model, |parent| bones[parent]));
        let rest = Transform::from_translation(joint.rest.position.to_array().into());
        let bone = (Name::new(joint.name.clone()), rest, target(&joint.name), AnimatedBy(model), parent);
        bones.push(app.world_mut().spawn(bone).id());
    }
    looks::looks_alive(|input| {
        controls(&mut app, hero).movement = input.stick.to_array().into();
        controls(&mut app, hero).buttons = input.buttons;
        if let Some(name) = input.action {
            app.world_mut().get_mut::<Character>(hero).unwrap().perform(name, None);
        }
        app.update();
        let place = |bone: &Entity| {
            app.world().get::<GlobalTransform>(*bone).unwrap().translation().to_array().into()
        };
        bones.iter().map(place).collect()
    });
}

#[test]
fn a_camera_that_is_locked_on_makes_its_hero_circle_the_target() {
    let mut app = game(&looks::stairs()[..1], |_| {});
    let hero = app.world_mut().spawn(Character::default()).id();
    let foe = app.world_mut().spawn(Transform::from_xyz(5.0, 0.0, 0.0)).id();
    let mut camera = FollowCamera::new(hero);
    camera.lock = Some(foe);
    let camera = app.world_mut().spawn((camera, CameraTuning::lock_on())).id();
    play(&mut app, 5);
    for _ in 0..90 {
        app.world()
            .get::<FollowCamera>(camera)
            .unwrap()
            .clone()
            .steer(Vec2::X, &mut controls(&mut app, hero));
        app.update();
    }
    let (hero, view) = (character(&app, hero), app.world().get::<Transform>(camera).unwrap());
    let to_foe = |from: Vec3| (Vec3::X * 5.0 - from).normalize();
    assert!(hero.position().z > 3.0, "{}", hero.position());
    assert_near!(hero.facing().distance(to_foe(hero.position())), 0.0, 0.05);
    assert!(view.forward().angle_between(to_foe(view.translation)) < 0.5);
}
