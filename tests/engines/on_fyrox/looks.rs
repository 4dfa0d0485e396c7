use fyrox::core::algebra::{Vector2, Vector3};
use fyrox::core::math::curve::{Curve, CurveKey, CurveKeyKind};
use fyrox::core::pool::Handle;
use fyrox::generic_animation::track::TrackBinding;
use fyrox::graph::SceneGraph;
use fyrox::scene::animation::prelude::*;
use fyrox::scene::base::BaseBuilder;
use fyrox::scene::camera::CameraBuilder;
use fyrox::scene::node::Node;
use fyrox::scene::pivot::PivotBuilder;
use surefoot_adapter::ClipRole;
use surefoot_fyrox::tuning::CameraTuning;
use surefoot_fyrox::{Animations, CameraScript, CharacterScript, ClipSettings, Stepper};
use surefoot_tests::assert_near;
use surefoot_tests::model::Motion;

use super::{at, scene, update};
use crate::looks;

fn track<const N: usize>(kind: TrackValueKind, binding: ValueBinding, keys: &[(f32, [f32; N])]) -> Track {
    let mut track = Track::new(TrackDataContainer::new(kind), binding);
    for (axis, curve) in track.data_container_mut().curves_mut().iter_mut().enumerate() {
        let keys = keys.iter().map(|(time, value)| CurveKey::new(*time, value[axis], CurveKeyKind::Linear));
        *curve = Curve::from(keys.collect::<Vec<_>>());
    }
    track
}

fn clip(name: &str, motion: &Motion, bones: &[Handle<Node>]) -> Animation {
    let mut clip = Animation::default();
    for (joint, bone) in bones.iter().enumerate() {
        let keys = looks::keys(motion, joint);
        let places: Vec<_> = keys.iter().map(|(time, pose)| (*time, pose.position.to_array())).collect();
        let turns: Vec<(f32, [f32; 4])> =
            keys.iter().map(|(time, pose)| (*time, pose.rotation.into())).collect();
        clip.add_track_with_binding(
            TrackBinding::new(*bone),
            track(TrackValueKind::Vector3, ValueBinding::Position, &places),
        );
        clip.add_track_with_binding(
            TrackBinding::new(*bone),
            track(TrackValueKind::UnitQuaternion, ValueBinding::Rotation, &turns),
        );
    }
    clip.fit_length_to_content();
    clip.set_name(name);
    clip
}

#[test]
fn a_model_looks_alive() {
    looks_alive_with(|animations, root| {
        animations.root = root;
        animations.idle = "idle".into();
        animations.gaits = vec!["walk".into(), "run".into()];
        animations.settings.push(ClipSettings::showing(ClipRole::Fall, "fall"));
    });
}

#[test]
fn a_model_looks_alive_with_its_clips_found_by_their_names() {
    looks_alive_with(|animations, _| animations.by_name = true);
}

/// `set_up` is given the model's root.
fn looks_alive_with(set_up: impl FnOnce(&mut Animations, Handle<Node>)) {
    let (mut scene, mut stepper) = (scene(&looks::stairs()), Stepper::default());
    let hero = PivotBuilder::new(BaseBuilder::new().with_script(CharacterScript::default()))
        .build(&mut scene.graph)
        .to_base();
    let mut bones = Vec::new();
    for joint in looks::skeleton().joints() {
        let bone = PivotBuilder::new(at(joint.rest.position).with_name(&joint.name))
            .build(&mut scene.graph)
            .to_base();
        scene.graph.link_nodes(bone, joint.parent.map_or(hero, |parent| bones[parent]));
        bones.push(bone);
    }
    let mut clips = AnimationContainer::new();
    for (name, motion) in looks::clips() {
        clips.add(clip(name, &motion, &bones));
    }
    let mut shoot = ClipSettings::of("shoot");
    shoot.upper_body = true;
    let mut animations = Animations::default();
    let player =
        AnimationPlayerBuilder::new(BaseBuilder::new()).with_animations(clips).with_auto_apply(false);
    animations.player = player.build(&mut scene.graph);
    animations.actions = vec!["shoot".into()];
    animations.settings = vec![shoot];
    set_up(&mut animations, bones[0]);
    *scene.graph[hero].try_get_script_mut::<CharacterScript>().unwrap().animations = animations;

    looks::looks_alive(|input| {
        let script = scene.graph[hero].try_get_script_mut::<CharacterScript>().unwrap();
        script.controls.movement = input.stick.to_array().into();
        script.controls.buttons = input.buttons;
        input.action.into_iter().for_each(|name| script.perform(name, None));
        stepper.update(&mut scene, 1.0 / 60.0);
        update(&mut scene, 1.0 / 60.0);
        bones.iter().map(|bone| <[f32; 3]>::from(scene.graph[*bone].global_position()).into()).collect()
    });
}

#[test]
fn a_camera_that_is_locked_on_makes_its_hero_circle_the_target() {
    let (mut scene, mut stepper) = (scene(&looks::stairs()[..1]), Stepper::default());
    let hero = PivotBuilder::new(BaseBuilder::new().with_script(CharacterScript::default()))
        .build(&mut scene.graph)
        .to_base();
    let mut script = CameraScript::following(hero);
    *script.lock = PivotBuilder::new(at([5.0, 0.0, 0.0])).build(&mut scene.graph).to_base();
    *script.tuning = CameraTuning::lock_on();
    let camera = CameraBuilder::new(BaseBuilder::new().with_script(script)).build(&mut scene.graph);
    for frame in 0..95 {
        let view = scene.graph[camera].try_get_script::<CameraScript>().unwrap().clone();
        let stick = if frame < 5 { Vector2::zeros() } else { Vector2::x() };
        view.steer(stick, &mut scene.graph[hero].try_get_script_mut::<CharacterScript>().unwrap().controls);
        stepper.update(&mut scene, 1.0 / 60.0);
        update(&mut scene, 1.0 / 60.0);
    }
    let (hero, view) = (scene.graph[hero].try_get_script::<CharacterScript>().unwrap(), &scene.graph[camera]);
    let to_foe = |from: Vector3<f32>| (Vector3::x() * 5.0 - from).normalize();
    assert!(hero.position().z > 3.0, "{}", hero.position());
    assert_near!(hero.facing().metric_distance(&to_foe(hero.position())), 0.0, 0.05);
    assert!(view.look_vector().angle(&to_foe(view.global_position())) < 0.5);
}
