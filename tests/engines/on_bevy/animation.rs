use std::f32::consts::{FRAC_PI_2, PI};

use bevy::animation::{AnimatedBy, AnimationEvent, AnimationTargetId, animated_field};
use bevy::prelude::*;
use bevy_surefoot::prelude::*;
use surefoot_tests::assert_near;

use super::{character, controls, game, heard, listened, play};
use crate::trials::yard;

fn target() -> AnimationTargetId {
    AnimationTargetId::from_name(&Name::new("root"))
}

/// A clip whose root goes `metres` ahead and turns by `radians`, on a model in centimetres.
fn clip(app: &mut App, seconds: f32, metres: f32, radians: f32) -> Handle<AnimationClip> {
    let (mut clip, ends) = (AnimationClip::default(), [0.0, seconds].into_iter());
    let travel =
        AnimatableKeyframeCurve::new(ends.clone().zip([Vec3::ZERO, Vec3::Z * metres * 100.0])).unwrap();
    let turn =
        AnimatableKeyframeCurve::new(ends.zip([Quat::IDENTITY, Quat::from_rotation_y(radians)])).unwrap();
    clip.add_curve_to_target(target(), AnimatableCurve::new(animated_field!(Transform::translation), travel));
    clip.add_curve_to_target(target(), AnimatableCurve::new(animated_field!(Transform::rotation), turn));
    app.world_mut().add_asset(clip)
}

fn animated() -> App {
    game(&yard(), |app| _ = app.add_plugins((AssetPlugin::default(), AnimationPlugin)))
}

/// The character and its root bone.
fn figure(app: &mut App, bundle: impl Bundle) -> (Entity, Entity) {
    let hero = listened(app, bundle);
    let place = Transform::from_rotation(Quat::from_rotation_y(PI)).with_scale(Vec3::splat(0.01));
    let model = app.world_mut().spawn((place, AnimationPlayer::default(), ChildOf(hero))).id();
    let root = (Name::new("root"), Transform::default(), target(), AnimatedBy(model), ChildOf(model));
    (hero, app.world_mut().spawn(root).id())
}

/// Plays, and checks that the root stays over the feet.
fn watch(app: &mut App, (hero, root): (Entity, Entity), frames: u32) {
    for _ in 0..frames {
        app.update();
        let [feet, root] =
            [hero, root].map(|entity| app.world().get::<GlobalTransform>(entity).unwrap().translation());
        assert_near!(feet.xz().distance(root.xz()), 0.0, 1e-3);
    }
}

#[test]
fn an_attack_plays_its_clip_and_the_clips_marker_ends_it() {
    let mut app = animated();
    let lunge = clip(&mut app, 2.0, 4.0, 0.0);
    let animator =
        Animator::new("root").action("attack", lunge).marker(0.25, "hit").marker(0.99, "action_end");
    let mut tuning = Tuning::default();
    tuning.attack.wait_for_cue = true;
    let figure = figure(&mut app, (animator, tuning));
    play(&mut app, 3);
    controls(&mut app, figure.0).buttons.tap(Action::Attack);
    watch(&mut app, figure, 58);
    assert_eq!(character(&app, figure.0).mode(), Mode::Attack);
    watch(&mut app, figure, 4);
    assert_ne!(character(&app, figure.0).mode(), Mode::Attack);
    assert_near!(character(&app, figure.0).position().z, -2.0, 0.05);
    assert_eq!(heard(&app, figure.0, |it| *it == Happening::Marker("hit".into())), 1);
}

#[test]
fn a_clips_turn_goes_to_the_character_and_not_also_to_the_mesh() {
    let mut app = animated();
    let animator = Animator::new("root").action("turn", clip(&mut app, 1.0, 0.0, FRAC_PI_2));
    let (hero, root) = figure(&mut app, animator);
    app.world_mut().get_mut::<Character>(hero).unwrap().perform("turn", Some(Vec3::NEG_Z));
    play(&mut app, 40);
    let [body, mesh] = [hero, root].map(|entity| *app.world().get::<GlobalTransform>(entity).unwrap());
    assert_near!(body.forward().distance(*mesh.back()), 0.0, 0.01);
    play(&mut app, 40);
    assert_near!(character(&app, hero).facing().distance(Vec3::NEG_X), 0.0, 1e-3);
    assert_near!(character(&app, hero).position().distance(Vec3::NEG_Z), 0.0, 1e-3);
}

#[test]
fn a_gait_moves_an_agent_in_phase_with_the_player() {
    let mut app = animated();
    let animator = Animator::new("root").gait(clip(&mut app, 1.0, 3.5, 0.0), 1).marker(0.0, "footfall");
    let (guard, root) = figure(&mut app, (animator, Agent::Rest));
    play(&mut app, 3);
    app.world_mut().entity_mut(guard).insert(Agent::Go(Vec3::Z * -9.0));
    watch(&mut app, (guard, root), 90);
    let shown = |app: &mut App| {
        let player = app.world_mut().query::<&AnimationPlayer>().single(app.world()).unwrap();
        (player.playing_animations().next().unwrap().1.seek_time(), character(app, guard).position().z)
    };
    let (before, (), after) = (shown(&mut app), play(&mut app, 12), shown(&mut app));
    assert_near!((after.0 - before.0).rem_euclid(1.0) * 3.5, before.1 - after.1, 0.005);
    assert_eq!(heard(&app, guard, |it| *it == Happening::Marker("footfall".into())), 2);
}

#[test]
#[ignore = "needs SUREFOOT_DATA"]
fn the_roll_of_a_real_model_moves_its_character() {
    let mut app = game(&yard(), |app| super::load_from(app, &super::real_data().join("clips")));
    let server = app.world().resource::<AssetServer>().clone();
    let file = server.load::<Gltf>("AnimationLibrary_Godot_Standard.gltf");
    while !server.is_loaded_with_dependencies(&file) {
        assert!(!server.load_state(&file).is_failed(), "{:?}", server.load_state(&file));
        app.update();
    }
    let file = app.world().resource::<Assets<Gltf>>().get(&file).unwrap();
    let animator = Animator::new("root").action("roll", file.named_animations["Roll_RM"].clone());
    let model = (WorldAssetRoot(file.scenes[0].clone()), Transform::from_rotation(Quat::from_rotation_y(PI)));
    let hero = app.world_mut().spawn((animator, children![model])).id();
    play(&mut app, 5);
    let mut names = app.world_mut().query::<(Entity, &Name)>();
    let root = names.iter(app.world()).find(|named| named.1.as_str() == "root").unwrap().0;
    app.world_mut().get_mut::<Character>(hero).unwrap().perform("roll", None);
    watch(&mut app, (hero, root), 120);
    assert_near!(character(&app, hero).position().distance(Vec3::Z * -4.9914), 0.0, 0.005);
}

#[test]
fn an_action_that_cannot_be_played_is_dropped() {
    let mut app = animated();
    let animator = Animator::new("root").action("roll", clip(&mut app, 1.0, 2.0, 0.0));
    let (misspelt, _) = figure(&mut app, (animator, Transform::from_xyz(-3.0, 0.0, 0.0)));
    for hero in [misspelt, app.world_mut().spawn(Character::default()).id()] {
        app.world_mut().get_mut::<Character>(hero).unwrap().perform("role", None);
        play(&mut app, 2);
        assert!(!character(&app, hero).is_acting());
    }
}

#[test]
fn removing_an_animator_gives_the_model_back() {
    let mut app = animated();
    let animator = Animator::new("root").action("turn", clip(&mut app, 1.0, 2.0, 1.0));
    let (hero, root) = figure(&mut app, animator);
    app.world_mut().get_mut::<Character>(hero).unwrap().perform("turn", None);
    play(&mut app, 20);
    app.world_mut().entity_mut(hero).remove::<Animator>();
    app.world_mut().get_mut::<Transform>(root).unwrap().translation.x = 7.0;
    play(&mut app, 3);
    assert!(!character(&app, hero).is_acting());
    assert_eq!(*app.world().get::<Transform>(root).unwrap(), Transform::from_xyz(7.0, 0.0, 0.0));
}

#[test]
fn bevys_own_clip_events_fire_once_in_each_play() {
    #[derive(AnimationEvent, Clone)]
    struct Swish;
    #[derive(Resource, Default)]
    struct Swishes(u32);

    let mut app = animated();
    let lunge = clip(&mut app, 0.5, 1.0, 0.0);
    app.world_mut().resource_mut::<Assets<AnimationClip>>().get_mut(&lunge).unwrap().add_event(0.2, Swish);
    app.init_resource::<Swishes>().add_observer(|_: On<Swish>, mut heard: ResMut<Swishes>| heard.0 += 1);
    let (hero, _) = figure(&mut app, Animator::new("root").action("lunge", lunge));
    for plays in 1..=2 {
        app.world_mut().get_mut::<Character>(hero).unwrap().perform("lunge", None);
        play(&mut app, 70);
        assert_eq!(app.world().resource::<Swishes>().0, plays);
    }
}

#[test]
fn a_model_with_no_clips_of_its_own_is_bound_by_its_names() {
    let mut app = animated();
    let animator = Animator::default().action("roll", clip(&mut app, 0.5, 2.0, 0.0));
    let place = Transform::from_rotation(Quat::from_rotation_y(PI)).with_scale(Vec3::splat(0.01));
    let model = (Name::new("scene"), place, children![(Name::new("root"), Transform::default())]);
    let hero = app.world_mut().spawn((animator, children![model])).id();
    app.world_mut().get_mut::<Character>(hero).unwrap().perform("roll", None);
    play(&mut app, 50);
    assert_near!(character(&app, hero).position().z, -2.0, 1e-3);
}
