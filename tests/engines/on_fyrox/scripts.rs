//! The scripts, under the real engine with no window.

use std::any::TypeId;
use std::cell::Cell;
use std::f32::consts::FRAC_PI_2;
use std::sync::Arc;

use fyrox::core::algebra::{UnitQuaternion, Vector2, Vector3};
use fyrox::core::futures::executor::block_on;
use fyrox::core::math::TriangleDefinition;
use fyrox::core::math::curve::{Curve, CurveKey, CurveKeyKind};
use fyrox::core::pool::Handle;
use fyrox::core::reflect::Reflect;
use fyrox::core::visitor::Visitor;
use fyrox::engine::ApplicationLoopController;
use fyrox::engine::executor::Executor;
use fyrox::generic_animation::track::TrackBinding;
use fyrox::graph::SceneGraph;
use fyrox::gui::inspector::editors::PropertyEditorDefinitionContainer;
use fyrox::plugin::Plugin;
use fyrox::scene::animation::prelude::*;
use fyrox::scene::base::BaseBuilder;
use fyrox::scene::camera::CameraBuilder;
use fyrox::scene::collider::{ColliderBuilder, ColliderShape, GeometrySource};
use fyrox::scene::navmesh::NavigationalMeshBuilder;
use fyrox::scene::node::Node;
use fyrox::scene::pivot::PivotBuilder;
use fyrox::scene::rigidbody::RigidBodyType;
use fyrox::scene::terrain::TerrainBuilder;
use fyrox::scene::{Scene, SceneLoader};
use fyrox::utils::navmesh::Navmesh;
use surefoot::agent::Status;
use surefoot::intent::Drive;
use surefoot::world::Material;
use surefoot_fyrox::tuning::{AgentTuning, CameraTuning, Tuning};
use surefoot_fyrox::{
    AgentScript, Animations, CameraScript, CharacterScript, Happening, MaterialScript, PathFollowerScript,
    Stepper, SurefootPlugin,
};
use surefoot_sim::course;
use surefoot_tests::assert_near;

use super::{at, body, cuboid, scene};
use crate::trials::{self, Jetpack, yard, yard_navmesh};

/// Only a running executor updates plugins, so this steps as the plugin would.
struct Game(Executor, Handle<Scene>, Stepper);

impl Game {
    fn new(scene: Scene) -> Self {
        let mut engine = Executor::new(None);
        engine.add_plugin(SurefootPlugin::default());
        let scene = engine.scenes.add(scene);
        Self(engine, scene, Stepper::default())
    }

    fn open(saved: &[u8]) -> Self {
        let (engine, mut file) = (Self::new(Scene::new()).0, Visitor::load_from_memory(saved).unwrap());
        let (types, resources) = (engine.serialization_context.clone(), engine.resource_manager.clone());
        let loader =
            SceneLoader::load("Scene", types, Default::default(), resources, &mut file, None).unwrap();
        Self::new(block_on(loader.finish()))
    }

    fn scene(&mut self) -> &mut Scene {
        &mut self.0.scenes[self.1]
    }

    fn spawn(&mut self, base: BaseBuilder) -> Handle<Node> {
        PivotBuilder::new(base).build(&mut self.scene().graph).to_base()
    }

    fn play(&mut self, updates: u32, seconds: f32) -> &mut Self {
        for _ in 0..updates {
            let controller = ApplicationLoopController::Headless { running: &Cell::new(true) };
            self.0.update(seconds, controller, &mut 0.0, Default::default());
            self.2.update(&mut self.0.scenes[self.1], seconds);
        }
        self
    }

    fn ticks(&mut self, ticks: u32) -> &mut Self {
        self.play(ticks, 1.0 / 60.0)
    }

    fn character(&mut self, node: Handle<Node>) -> &mut CharacterScript {
        self.scene().graph[node].try_get_script_mut().unwrap()
    }

    fn drawn(&mut self, node: Handle<Node>) -> Vector3<f32> {
        **self.scene().graph[node].local_transform().position()
    }
}

fn hero(position: [f32; 3]) -> BaseBuilder {
    at(position).with_script(CharacterScript::default())
}

#[test]
fn the_lap_is_the_built_in_levels() {
    let mut game = Game::new(scene(&trials::solids(&course::geometry())));
    let hero = game.spawn(hero([0.0; 3]));
    game.scene().graph[hero]
        .local_transform_mut()
        .set_rotation(UnitQuaternion::new(Vector3::y() * FRAC_PI_2));
    *game.character(hero).tuning = course::TUNING.into();
    trials::laps_the_course(|intent| {
        let (Drive::Stick(stick), controls) = (intent.drive, &mut game.character(hero).controls) else {
            unreachable!()
        };
        (controls.movement, controls.buttons) = (stick.to_array().into(), intent.buttons);
        intent.blow.iter().for_each(|blow| controls.strike(blow.velocity.to_array().into(), blow.stun));
        game.ticks(1).drawn(hero).into()
    });
}

#[test]
fn a_games_own_move_flies_is_named_is_heard_and_survives_a_nudge() {
    let mut game = Game::new(scene(&yard()));
    let hero = game.spawn(hero([0.0; 3]));
    game.character(hero).set_move(Jetpack::default(), 3.0);
    game.ticks(3).character(hero).controls.set(surefoot::Button::Spare1, true);
    let heard = game.ticks(1).character(hero).happenings();
    assert!(heard.iter().any(|it| matches!(it, Happening::Custom { name: "ignited", value: 3.0, .. })));
    game.ticks(29).character(hero).nudge(-Vector3::x());
    assert_near!((game.ticks(30).drawn(hero) - Vector3::new(-1.0, 3.0, 0.0)).norm(), 0.0, 1e-3);
    assert_eq!(game.character(hero).mode_name(), "jetpack");
    assert_near!(game.character(hero).own_move::<Jetpack>().unwrap().0.seconds, 1.0, 1e-3);
}

#[test]
fn long_and_short_updates_move_evenly() {
    let mut game = Game::new(scene(&yard()));
    let hero = game.spawn(hero([0.0, 0.0, -9.0]));
    game.character(hero).controls.movement = Vector3::z();
    for seconds in [0.005, 0.1, 0.025] {
        let before = game.ticks(30).drawn(hero).z;
        assert_near!(game.play(1, seconds).drawn(hero).z - before, 5.0 * seconds, 1e-3);
    }
}

#[test]
fn an_agent_goes_round_a_wall_on_the_navmesh_and_a_flyer_goes_through() {
    let (mut game, (corners, quads)) = (Game::new(scene(&yard())), yard_navmesh());
    let triangles = quads.iter().flat_map(|[a, b, c, d]| [[a, b, c], [a, c, d]]);
    let triangles = triangles.map(|corners| TriangleDefinition(corners.map(|index| *index as u32))).collect();
    let mesh = Navmesh::new(triangles, corners.into_iter().map(Vector3::from).collect());
    let mesh =
        NavigationalMeshBuilder::new(BaseBuilder::new()).with_navmesh(mesh).build(&mut game.scene().graph);
    let stops = [("10", 10.0), ("9", -2.0)].map(|(name, x)| game.spawn(at([x, 0.0, 0.0]).with_name(name)));
    let (mut agent, mut follower) = (AgentScript::default(), PathFollowerScript::default());
    (*agent.navmesh, *follower.looping) = (mesh.to_base(), false);
    *follower.path = game.spawn(BaseBuilder::new().with_child(stops[0]).with_child(stops[1]));
    let guard = game.spawn(hero([0.0; 3]).with_script(agent).with_script(follower.clone()));
    let flyer = game.spawn(at([0.0, 9.0, 0.0]).with_script(follower));
    for _ in 0..600 {
        let at = game.ticks(1).drawn(guard);
        assert!(at.z > 4.49 || (at.x - 5.0).abs() > 1.49, "off the mesh at {at}");
    }
    assert_eq!(game.character(guard).status(), Status::Arrived);
    for node in [guard, flyer] {
        assert_near!(game.drawn(node).metric_distance(&Vector3::new(10.0, 0.0, 0.0)), 0.0, 0.02);
    }
}

#[test]
fn an_agent_jumps_onto_a_block_by_the_links_of_a_baked_navmesh() {
    let mut level = surefoot_sim::Geometry::default();
    level.add_box("floor", [-8.0, -1.0, -8.0], [8.0, 0.0, 8.0]).add_box(
        "block",
        [3.0, 0.0, -2.0],
        [7.0, 1.2, 2.0],
    );
    let tuning = surefoot::Tuning::ADVENTURE;
    let walks = surefoot_sim::NavBaker::new(&tuning.body).add_geometry(&level, |_| 0).bake().unwrap();
    let linked = surefoot_sim::find_links(&walks.mesh(), &level.bake().unwrap(), &tuning, &|_| {}).unwrap();
    let file = tempfile::NamedTempFile::new().unwrap();
    std::fs::write(&file, linked.as_bytes()).unwrap();

    let mut game = Game::new(scene(&crate::trials::solids(&level)));
    let mut agent = AgentScript::default();
    agent.tuning.route.traverse = true;
    *agent.navmesh_file = file.path().to_owned();
    agent.destination = Some(Vector3::new(5.0, 1.2, 0.0));
    let guard = game.spawn(hero([-4.0, 0.0, 0.0]).with_script(agent));
    assert_near!(game.ticks(400).drawn(guard).metric_distance(&Vector3::new(5.0, 1.2, 0.0)), 0.0, 0.03);
}

#[test]
fn an_action_moves_the_character_at_its_speed_and_a_signal_at_its_start_fires() {
    let mut game = Game::new(scene(&yard()));
    let root = game.spawn(BaseBuilder::new());
    let (mut roll, mut track) = (Animation::default(), Track::new_position());
    let keys =
        [(0.0, 0.0), (1.0, 3.0)].map(|(time, metres)| CurveKey::new(time, metres, CurveKeyKind::Linear));
    track.data_container_mut().curves_mut()[2] = Curve::from(keys.to_vec());
    roll.add_track_with_binding(TrackBinding::new(root), track);
    roll.fit_length_to_content();
    roll.set_speed(2.0);
    roll.add_signal(AnimationSignal::new(Default::default(), "tuck", 0.0)).set_name("roll");
    let mut clips = AnimationContainer::new();
    clips.add(roll);
    let mut animations = Animations::default();
    (animations.root, animations.actions) = (root, vec!["roll".into()]);
    animations.player = AnimationPlayerBuilder::new(BaseBuilder::new())
        .with_animations(clips)
        .with_auto_apply(false)
        .build(&mut game.scene().graph);
    let hero = game.spawn(hero([0.0; 3]).with_child(root));
    *game.character(hero).animations = animations;
    game.character(hero).perform("roll", None);
    assert!(game.ticks(1).character(hero).happenings().contains(&Happening::Marker("tuck".into())));
    assert_near!(game.ticks(15).drawn(root).norm(), 0.0, 1e-4);
    assert_near!(game.ticks(17).drawn(hero).z, 3.0, 1e-3);
}

#[test]
fn a_crate_is_pushed_and_the_debug_lines_do_not_pile_up() {
    let mut game = Game::new(scene(&yard()));
    let collider = ColliderBuilder::new(BaseBuilder::new()).with_shape(cuboid(glam::Vec3::ONE));
    let load = body(&mut game.scene().graph, at([0.0, 0.5, 2.0]), RigidBodyType::Dynamic, collider).to_base();
    let hero = game.spawn(hero([0.0; 3]));
    (game.character(hero).controls.movement, *game.character(hero).debug_lines) = (Vector3::z(), true);
    assert!(game.ticks(90).drawn(load).z > 3.0);
    assert!((50..200).contains(&game.scene().drawing_context.lines.len()));
}

#[test]
fn a_push_shares_momentum_with_the_mass_that_density_gives() {
    let mut game = Game::new(scene(&yard()));
    let collider = ColliderBuilder::new(BaseBuilder::new()).with_shape(cuboid(glam::Vec3::ONE));
    let collider = collider.with_density(Some(79.0));
    let load = body(&mut game.scene().graph, at([0.0, 0.6, 3.0]), RigidBodyType::Dynamic, collider);
    game.scene().graph[load].set_gravity_scale(0.0);
    let hero = game.spawn(hero([0.0; 3]));
    game.character(hero).controls.movement = Vector3::z();
    // Two bodies of 80 kg that meet at 5 m/s go on at half of that.
    let first = (0..60).map(|_| game.ticks(1).scene().graph[load].lin_vel().z).find(|speed| *speed > 0.0);
    assert_near!(first.unwrap(), 2.5, 0.05);
}

#[test]
fn a_push_on_a_turning_bar_goes_by_the_speed_of_the_point_touched() {
    let mut game = Game::new(scene(&yard()));
    let size = glam::Vec3::new(8.0, 1.0, 1.0);
    let collider = ColliderBuilder::new(BaseBuilder::new()).with_shape(cuboid(size));
    let collider = collider.with_density(Some(79.0 / 8.0));
    let bar = body(&mut game.scene().graph, at([-3.0, 0.6, 3.0]), RigidBodyType::Dynamic, collider);
    game.scene().graph[bar].set_gravity_scale(0.0);
    let hero = game.spawn(hero([0.0; 3]));
    game.character(hero).controls.movement = Vector3::z();
    assert!((0..60).any(|_| game.ticks(1).drawn(hero).z > 1.7));
    game.scene().graph[bar].set_ang_vel(Vector3::y() * 0.5);
    game.scene().graph[bar].wake_up();
    // The point that is 3 m from the middle comes at 1.5 m/s, so two bodies of 80 kg close at 6.5 m/s.
    let first = (0..60).map(|_| game.ticks(1).scene().graph[bar].lin_vel().z).find(|speed| *speed > 0.1);
    assert_near!(first.unwrap(), 3.25, 0.15);
}

#[test]
fn the_games_own_debug_lines_are_left_alone() {
    let mut game = Game::new(scene(&yard()));
    let hero = game.spawn(hero([0.0; 3]));
    *game.character(hero).debug_lines = true;
    let own = fyrox::scene::debug::Line { begin: Vector3::x(), end: Vector3::y(), color: Default::default() };
    game.ticks(5).scene().drawing_context.lines = vec![own.clone(); 500];
    let lines = &game.ticks(5).scene().drawing_context.lines;
    assert_eq!(lines.iter().filter(|line| (line.begin, line.end) == (own.begin, own.end)).count(), 500);
}

#[test]
fn a_strike_launches_once() {
    let mut game = Game::new(scene(&yard()));
    let hero = game.spawn(hero([0.0; 3]));
    game.ticks(5).character(hero).controls.strike(Vector3::y() * 6.0, None);
    // Under a gravity of 15, the flight takes 0.8 s.
    assert!(!game.ticks(45).character(hero).is_grounded());
    assert!(game.ticks(6).character(hero).is_grounded());
}

#[test]
fn a_body_rests_on_a_terrain_where_fyroxs_own_ray_stops() {
    let mut game = Game::new(Scene::new());
    let graph = &mut game.scene().graph;
    let terrain =
        TerrainBuilder::new(BaseBuilder::new()).with_height_map_size(Vector2::new(11, 11)).build(graph);
    graph[terrain].for_each_height_map_pixel(|height, place| *height = 0.02 * place.x + 0.05 * place.y);
    let shape = ColliderShape::heightfield(GeometrySource(terrain.to_base()));
    body(
        graph,
        BaseBuilder::new(),
        RigidBodyType::Static,
        ColliderBuilder::new(BaseBuilder::new()).with_shape(shape),
    );
    let hero = game.spawn(hero([3.0, 3.0, -2.0]));
    let (feet, mut hits) = (game.ticks(90).drawn(hero), Vec::new());
    let (ray_origin, ray_direction, groups) =
        ((feet + Vector3::y()).into(), -Vector3::y(), Default::default());
    let ray = fyrox::scene::graph::physics::RayCastOptions {
        ray_origin,
        ray_direction,
        max_len: 9.0,
        groups,
        sort_results: true,
    };
    game.scene().graph.physics.cast_ray(ray, &mut hits);
    assert_near!(hits[0].position.y, feet.y, 0.002);
}

#[test]
fn settings_survive_saving_and_loading() {
    let mut game = Game::new(scene(&[]));
    let (mut character, mut agent, mut follower) =
        (CharacterScript::default(), AgentScript::default(), PathFollowerScript::default());
    (*character.tuning, *agent.tuning, *follower.radius) = (Tuning::parkour(), AgentTuning::large(), 2.0);
    *character.pushable = true;
    let belt = MaterialScript::from(Material::PLAIN.with_grip(0.5).with_velocity([2.0, 0.0, 0.0]).with_id(4));
    let ground = game.spawn(BaseBuilder::new().with_script(belt.clone()));
    let hero = game.spawn(
        BaseBuilder::new().with_name("hero").with_script(character).with_script(agent).with_script(follower),
    );
    let mut camera = CameraScript::following(hero);
    *camera.tuning = CameraTuning::combat();
    let camera =
        CameraBuilder::new(BaseBuilder::new().with_script(camera)).build(&mut game.scene().graph).to_base();
    let mut saved = Visitor::new();
    game.scene().save("Scene", &mut saved).unwrap();

    let mut game = Game::open(&saved.save_binary_to_vec().unwrap());
    assert_eq!(*game.character(hero).tuning, Tuning::parkour());
    assert!(*game.character(hero).pushable);
    assert_eq!(game.scene().graph[ground].try_get_script(), Some(&belt));
    let node = &game.scene().graph[hero];
    assert_eq!(*node.try_get_script::<AgentScript>().unwrap().tuning, AgentTuning::large());
    assert_eq!(*node.try_get_script::<PathFollowerScript>().unwrap().radius, 2.0);
    // Behind a character that faces +Z, and over its right shoulder.
    let view = game.ticks(1).drawn(camera) - game.drawn(hero);
    assert_near!(view.metric_distance(&Vector3::new(-0.5, 1.6, -1.8)), 0.0, 0.02);
}

/// A released format: this sample never changes.
#[test]
fn a_scene_saved_with_the_first_release_opens() {
    let mut game = Game::open(include_bytes!("../../released/samples/scripts.rgs"));
    let node = game.scene().graph.find_by_name_from_root("hero").unwrap().1;
    assert_eq!(node.try_get_script::<CharacterScript>().unwrap().tuning.ground.speed, 20.0);
    assert_eq!(node.try_get_script::<AgentScript>().unwrap().tuning.travel.turn_degrees, 150.0);
    assert_eq!(*node.try_get_script::<PathFollowerScript>().unwrap().radius, 2.0);
}

#[test]
fn every_setting_has_an_editor() {
    fn check(value: &dyn Reflect, editors: &PropertyEditorDefinitionContainer) -> usize {
        let mut count = 0;
        value.fields_ref(&mut |fields| {
            for field in fields {
                let kind: TypeId = field.value.field_value_as_any_ref().type_id();
                assert!(editors.definitions().contains_key(&kind), "{} has no editor", field.name);
                count += 1 + check(field.value.field_value_as_reflect(), editors);
            }
        });
        count
    }
    let editors = Arc::new(PropertyEditorDefinitionContainer::with_default_editors());
    SurefootPlugin::default().register_property_editors(editors.clone());
    let tunings: [&dyn Reflect; 3] = [&Tuning::default(), &AgentTuning::default(), &CameraTuning::default()];
    assert!(tunings.iter().all(|tuning| check(*tuning, &editors) > 15));
    // A vector has an editor of its own, so this does not look inside the fields.
    MaterialScript::default().fields_ref(&mut |fields| {
        let kinds: Vec<TypeId> =
            fields.iter().map(|it| it.value.field_value_as_any_ref().type_id()).collect();
        assert!(kinds.len() == 4 && kinds.iter().all(|kind| editors.definitions().contains_key(kind)));
    });
}

#[test]
fn a_kinematic_body_creeps_and_faces_every_way_without_being_teleported() {
    let mut game = Game::new(scene(&yard()));
    let capsule = ColliderBuilder::new(at([0.0, 0.9, 0.0])).with_shape(ColliderShape::capsule_y(0.5, 0.4));
    let hero = body(&mut game.scene().graph, hero([0.0; 3]), RigidBodyType::KinematicPositionBased, capsule)
        .to_base();
    // 0.9 mm a tick along each of two axes.
    game.ticks(2).character(hero).controls.movement = Vector3::new(-0.0108, 0.0, 0.0108);
    assert_near!(game.ticks(120).character(hero).position().z, 0.108, 0.002);
    for degrees in [180.0f32, 179.9, 179.0, 175.0, 183.0, 150.0] {
        let facing = Vector3::new(degrees.to_radians().sin(), 0.0, degrees.to_radians().cos());
        game.character(hero).controls = surefoot_fyrox::Controls::toward(facing * 0.3);
        game.ticks(40).character(hero).controls = Default::default();
        assert_near!(
            game.ticks(20).character(hero).facing().metric_distance(&facing),
            0.0,
            0.01,
            "{degrees}°"
        );
    }
}

#[test]
fn a_collider_under_a_scaled_body_keeps_its_offset_as_in_fyrox() {
    let mut game = Game::new(scene(&[]));
    let slab = ColliderBuilder::new(at([0.0, 1.0, 0.0])).with_shape(cuboid([4.0, 1.0, 4.0].into()));
    let slab = body(&mut game.scene().graph, BaseBuilder::new(), RigidBodyType::Static, slab);
    game.scene().graph[slab].local_transform_mut().set_scale(Vector3::repeat(2.0));
    let hero = game.ticks(3).spawn(hero([0.0, 3.0, 0.0]));
    assert_near!(game.ticks(60).drawn(hero).y, 1.5, 0.02);
}

#[test]
fn a_jump_keeps_the_speed_of_a_platform_that_is_moved_by_its_transform() {
    let mut game = Game::new(scene(&[]));
    let slab = ColliderBuilder::new(at([0.0, -0.5, 0.0])).with_shape(cuboid([9.0, 1.0, 9.0].into()));
    let slab = body(&mut game.scene().graph, BaseBuilder::new(), RigidBodyType::KinematicPositionBased, slab);
    let hero = game.ticks(3).spawn(hero([0.0; 3]));
    for tick in 0..30u8 {
        game.scene().graph[slab].local_transform_mut().set_position(Vector3::x() * 0.05 * f32::from(tick));
        game.character(hero).controls.set(surefoot::Button::Jump, tick > 24);
        game.ticks(1);
    }
    assert!(!game.character(hero).is_grounded());
    assert_near!(game.character(hero).velocity().x, 3.0, 0.05);
}

#[test]
fn a_sensor_is_found_and_a_jump_outlasts_a_pause_and_a_save() {
    let mut game = Game::new(scene(&yard()));
    let trigger =
        ColliderBuilder::new(BaseBuilder::new()).with_shape(cuboid([2.0; 3].into())).with_sensor(true);
    let trigger = body(&mut game.scene().graph, BaseBuilder::new(), RigidBodyType::Static, trigger);
    let hero = game.spawn(hero([0.0; 3]));
    let script = game.ticks(5).character(hero).clone();
    let graph = &game.scene().graph;
    assert_eq!(surefoot_fyrox::Colliders::default().sensors_at(graph, &script), graph[trigger].children());

    game.character(hero).controls.set(surefoot::Button::Jump, true);
    let height = game.ticks(6).character(hero).position().y;
    *game.scene().graph.physics.enabled = false;
    assert_eq!(game.ticks(10).character(hero).position().y, height);
    *game.scene().graph.physics.enabled = true;
    let mut saved = Visitor::new();
    game.scene().save("Scene", &mut saved).unwrap();
    let mut other = Game::open(&saved.save_binary_to_vec().unwrap());
    assert_eq!(other.ticks(15).character(hero).position(), game.ticks(15).character(hero).position());
}

#[test]
fn those_who_surround_a_hero_space_themselves_and_face_it() {
    let mut game = Game::new(scene(&yard()[..1]));
    let mut agent = AgentScript::default();
    *agent.target = game.spawn(hero([0.0; 3]));
    *agent.surround_radius = 2.0;
    let foes = [-1.0, 0.0, 1.0].map(|z| game.spawn(hero([-6.0, 0.0, z]).with_script(agent.clone())));
    game.ticks(400);
    trials::surround_the_origin(
        foes.map(|foe| [game.character(foe).position(), game.character(foe).facing()].map(Into::into)),
    );
}

#[test]
fn a_camera_follows_a_cart_from_where_it_would_follow_a_character() {
    let mut game = Game::new(scene(&yard()[..1]));
    let collider = ColliderBuilder::new(at([0.0, 1.0, 0.0])).with_shape(cuboid([2.0; 3].into()));
    let cart = body(&mut game.scene().graph, at([9.0, 0.0, 0.0]), RigidBodyType::Static, collider).to_base();
    let [of_cart, of_hero] = [cart, game.spawn(hero([0.0; 3]))].map(|target| {
        let base = BaseBuilder::new().with_script(CameraScript::following(target));
        let camera = CameraBuilder::new(base).build(&mut game.scene().graph).to_base();
        game.ticks(60).drawn(camera) - game.drawn(target)
    });
    assert!(of_hero.z < -2.0);
    assert_near!(of_cart.metric_distance(&of_hero), 0.0, 0.02);
}
