//! Levels and models from files.

use avian3d::prelude::*;
use bevy::prelude::*;
use bevy_surefoot::prelude::*;
use surefoot_tests::assert_near;
use surefoot_tests::bot::REAL_LEVELS;

use super::{character, controls, game, heard, listened, load_from, our_assets, play, real_data, wait_for};
use crate::game::floor;

fn finished(app: &mut App, level: Entity) -> LevelState {
    let state = |world: &World| *world.get::<LevelState>(level).unwrap();
    wait_for(app, |world| matches!(state(world), LevelState::Ready | LevelState::Failed));
    state(app.world())
}

fn dressed(app: &mut App, model: Model) -> Entity {
    let hero = listened(app, model);
    wait_for(app, |world| world.get::<Animator>(hero).is_some());
    play(app, 2);
    hero
}

#[test]
fn a_level_has_its_water_its_ice_and_a_navmesh_and_nobody_falls_while_it_loads() {
    let mut app = game(&[], |app| load_from(app, &our_assets()));
    let level = app.world_mut().spawn(Level::new("keep.glb").cell_size(0.2)).id();
    let mut spawn =
        |x, y, z| app.world_mut().spawn((Character::default(), Transform::from_xyz(x, y, z))).id();
    let (swimmer, skater, guard) = (spawn(14.0, -1.5, 3.0), spawn(7.0, 0.1, -9.0), spawn(8.0, 0.0, -18.0));
    // The terrace is straight ahead, and its stairs are to the side.
    let goal = Vec3::new(8.0, 2.0, -25.0);
    app.world_mut().entity_mut(guard).insert(Agent::Go(goal));
    assert_eq!(finished(&mut app, level), LevelState::Ready);
    play(&mut app, 480);
    assert_eq!(character(&app, swimmer).mode(), Mode::Swim);
    assert_near!(character(&app, skater).material().unwrap().grip, 0.1, 1e-6);
    assert_near!(character(&app, guard).position().distance(goal), 0.0, 0.05);
}

#[test]
fn an_agent_with_the_levels_links_jumps_up_to_the_terrace_and_drops_off_it() {
    let mut app = game(&[], |app| load_from(app, &our_assets()));
    let level = app.world_mut().spawn(Level::new("keep.glb").cell_size(0.2).with_links()).id();
    let mut tuning = AgentTuning::default();
    tuning.route.traverse = true;
    let (below, above) = (Vec3::new(8.0, 0.0, -18.0), Vec3::new(8.0, 2.0, -25.0));
    let guard = listened(&mut app, (Agent::Rest, tuning, Transform::from_translation(below)));
    assert_eq!(finished(&mut app, level), LevelState::Ready);
    // By the stairs, either way takes over 5 s.
    for goal in [above, below] {
        app.world_mut().entity_mut(guard).insert(Agent::Go(goal));
        play(&mut app, 270);
        assert_near!(character(&app, guard).position().distance(goal), 0.0, 0.05);
    }
}

#[test]
fn a_named_scene_under_a_parent_has_its_layers_and_its_navmesh_and_outlasts_a_reload() {
    let mut app = game(&[], |app| load_from(app, &our_assets()));
    let home = Vec3::new(100.0, 10.0, 50.0);
    let parent = app.world_mut().spawn((Transform::from_translation(home), Visibility::default())).id();
    let layers = CollisionLayers::new(0b10, LayerMask::ALL);
    let level =
        app.world_mut().spawn((Level::new("keep.glb#Scene0").cell_size(0.3), layers, ChildOf(parent))).id();
    assert_eq!(finished(&mut app, level), LevelState::Ready);
    let mut colliders = app.world_mut().query_filtered::<Entity, With<Collider>>();
    let first = colliders.iter(app.world()).next().unwrap();
    app.world().resource::<AssetServer>().reload("keep.glb");
    wait_for(&mut app, |world| world.get_entity(first).is_err());
    play(&mut app, 2);
    assert_eq!(finished(&mut app, level), LevelState::Ready);

    let (goal, only_the_level) = (home + Vec3::Z * 3.0, CollisionLayers::new(1, 0b10));
    let guard =
        app.world_mut().spawn((Agent::Go(goal), only_the_level, Transform::from_translation(home))).id();
    play(&mut app, 120);
    assert_near!(character(&app, guard).position().distance(goal), 0.0, 0.05);
}

#[test]
fn an_attack_that_waits_for_its_clip_counts_the_combo_and_outlasts_each_hit() {
    let mut app = game(&[floor(default())], |app| load_from(app, &our_assets()));
    // A file that is missing does not take the model's own clips with it.
    let hero = dressed(&mut app, Model::new("hero.glb").clips_from("missing.glb"));
    app.world_mut().get_mut::<Tuning>(hero).unwrap().attack.wait_for_cue = true;
    let mut hits = 0;
    for frame in 0..150 {
        controls(&mut app, hero).set(Action::Attack, [0, 20, 40].contains(&frame));
        app.update();
        let now = heard(&app, hero, |it| *it == Happening::Marker("hit".into()));
        assert!(std::mem::replace(&mut hits, now) == now || character(&app, hero).mode() == Mode::Attack);
    }
    assert_eq!((hits, heard(&app, hero, |it| matches!(it, Happening::Attacked { chain: 2, .. }))), (3, 1));
}

#[test]
fn a_level_that_cannot_be_read_fails() {
    let mut app = game(&[], |app| load_from(app, &our_assets()));
    for path in ["missing.glb", "missing.obj", ""] {
        let level = app.world_mut().spawn(Level::new(path)).id();
        assert_eq!(finished(&mut app, level), LevelState::Failed);
    }
}

#[test]
fn a_model_plays_the_combo_that_its_names_suggest_and_a_match_can_be_overridden() {
    let mut app = game(&[floor(default())], |app| load_from(app, &our_assets()));
    // The three attacks step 0.6, 0.6 and 1.4 m.
    for (model, metres) in
        [(Model::new("hero.glb"), 2.6), (Model::new("hero.glb").clip("attack_3", "Attack_1"), 1.8)]
    {
        let hero = dressed(&mut app, model);
        for _ in 0..3 {
            controls(&mut app, hero).buttons.tap(Action::Attack);
            play(&mut app, 30);
        }
        play(&mut app, 40);
        assert_eq!(heard(&app, hero, |it| *it == Happening::Marker("hit".into())), 3);
        assert_near!(character(&app, hero).position().z, -metres, 0.02);
        app.world_mut().despawn(hero);
    }
}

/// A GLB file with every key of every clip `delay` seconds later.
fn delayed(mut glb: Vec<u8>, delay: f32) -> Vec<u8> {
    let length = u32::from_le_bytes(glb[12..16].try_into().unwrap()) as usize;
    let json: serde_json::Value = serde_json::from_slice(&glb[20..20 + length]).unwrap();
    let number = |value: &serde_json::Value| value.as_u64().unwrap_or(0) as usize;
    let samplers =
        json["animations"].as_array().unwrap().iter().flat_map(|it| it["samplers"].as_array().unwrap());
    for input in samplers.map(|it| number(&it["input"])).collect::<std::collections::BTreeSet<_>>() {
        let accessor = &json["accessors"][input];
        let view = &json["bufferViews"][number(&accessor["bufferView"])];
        let start = 28 + length + number(&view["byteOffset"]) + number(&accessor["byteOffset"]);
        for time in glb[start..][..4 * number(&accessor["count"])].as_chunks_mut::<4>().0 {
            *time = (f32::from_le_bytes(*time) + delay).to_le_bytes();
        }
    }
    glb
}

#[test]
fn a_clip_whose_first_key_is_late_does_not_stall() {
    let folder = tempfile::tempdir().unwrap();
    let hero = std::fs::read(our_assets().join("hero.glb")).unwrap();
    std::fs::write(folder.path().join("late.glb"), delayed(hero.clone(), 0.25)).unwrap();
    std::fs::write(folder.path().join("prompt.glb"), hero).unwrap();
    let mut app = game(&[floor(default())], |app| load_from(app, folder.path()));
    let [prompt, late] = ["prompt.glb", "late.glb"].map(|file| {
        let hero = dressed(&mut app, Model::new(file));
        controls(&mut app, hero).buttons.tap(Action::Attack);
        play(&mut app, 15);
        let lunge = -character(&app, hero).position().z;
        app.world_mut().despawn(hero);
        lunge
    });
    assert!(prompt > 0.1);
    assert_near!(late, prompt, 1e-3);
}

#[test]
#[ignore = "needs SUREFOOT_DATA"]
fn every_real_level_is_stood_on_and_crossed() {
    for (name, spawn) in REAL_LEVELS {
        let spawn = Vec3::from_array(spawn);
        let mut app = game(&[], |app| load_from(app, &real_data().join("levels")));
        // Coarse cells keep the test quick.
        let level = app.world_mut().spawn(Level::new(name).cell_size(0.2)).id();
        let guard = app.world_mut().spawn((Agent::Rest, Transform::from_translation(spawn))).id();
        assert_eq!(finished(&mut app, level), LevelState::Ready, "{name}");
        play(&mut app, 30);
        assert_near!(character(&app, guard).position().distance(spawn), 0.0, 0.3, "{name}");
        let navmesh = app.world().get::<Navmesh>(level).unwrap().clone();
        let goals =
            [Vec3::X, Vec3::Z, Vec3::NEG_X, Vec3::NEG_Z].map(|way| navmesh.nearest(spawn + way * 3.0));
        let arrives = goals.into_iter().flatten().filter(|goal| goal.distance(spawn) > 1.5).any(|goal| {
            app.world_mut().entity_mut(guard).insert(Agent::Go(goal));
            play(&mut app, 180);
            character(&app, guard).position().xz().distance(goal.xz()) < 0.05
        });
        assert!(arrives, "{name}");
    }
}

#[test]
#[ignore = "needs SUREFOOT_DATA"]
fn real_packs_find_their_root_and_keep_it_over_their_feet() {
    // The metres that each clip's root travels, or nothing for the fox, which is scaled to fit.
    for (file, clip, hips, metres) in [
        ("AnimationLibrary_Godot_Standard.gltf", "Roll_RM", "DEF-hips", Some(4.9914)),
        ("mannequiny.glb", "dash_root.001", "pelvis", Some(3.5317)),
        ("m2m_kaiju.glb", "Walk RM", "root", Some(1.5036)),
        ("FoxRootMotion.glb", "Run", "b_Hip_01", None),
    ] {
        let mut app = game(&[floor(default())], |app| load_from(app, &real_data().join("clips")));
        let hero = dressed(&mut app, Model::new(file).clip("trick", clip));
        let mut names = app.world_mut().query::<(Entity, &Name)>();
        let hips = names.iter(app.world()).find(|named| named.1.as_str() == hips).unwrap().0;
        app.world_mut().get_mut::<Character>(hero).unwrap().perform("trick", None);
        while character(&app, hero).is_acting() {
            app.update();
            let way = app.world().get::<GlobalTransform>(hips).unwrap().translation()
                - character(&app, hero).position();
            // At the capsule's height the fox is 3 m long.
            assert!(way.xz().length() < 1.5 && way.y < 2.0, "{file}: {way}");
        }
        let gone = -character(&app, hero).position().z;
        assert!(metres.map_or(gone > 1.0, |metres| (gone - metres).abs() < 0.05), "{file}: {gone}");
    }
}
