//! A sample of each stored format. The tape and the snapshot are of a walk along +X at 5 m/s, for a second at 60 Hz.

use surefoot::agent::{AgentTuning, Coupling};
use surefoot::camera::CameraTuning;
use surefoot::math::Vec3;
use surefoot::world::{Ray, Tags, World};
use surefoot::{Character, Intent, Tick, Tuning, state};
use surefoot_level::Level;
use surefoot_sim::tape::Tape;
use surefoot_sim::{Scenario, Simulation, parse_settings};

#[test]
fn tunings_of_format_1_open() {
    let body: Tuning = parse_settings(include_bytes!("samples/character.toml")).unwrap();
    assert_eq!(
        (body.ground.speed, body.jump.height, body.jump.air_jumps, body.air.gravity),
        (8.0, 2.5, 1, 30.0)
    );
    assert!(body.stick.response.at(0.5) == 0.25 && !body.dash.enabled);
    let agent: AgentTuning = parse_settings(include_bytes!("samples/agent.json")).unwrap();
    assert_eq!((agent.gait.coupling, agent.travel.turn_degrees), (Coupling::Blend, 150.0));
    let camera: CameraTuning = parse_settings(include_bytes!("samples/camera.toml")).unwrap();
    assert_eq!((camera.orbit.behind, camera.orbit.side), (2.5, 0.5));
}

#[test]
fn a_scenario_of_format_1_plays() {
    let scenario =
        Scenario::load(concat!(env!("CARGO_MANIFEST_DIR"), "/released/samples/scenario.toml")).unwrap();
    let mut simulation = Simulation::new(&scenario);
    while simulation.step() {}
    for (actor, end) in simulation.actors().iter().zip([[-5.0, 3.0, 0.0], [3.0, 0.0, 7.0], [2.0, 0.0, -5.0]])
    {
        assert!(actor.position().distance(end.into()) < 0.02, "{}", actor.position());
    }
}

#[test]
fn a_tape_of_format_1_plays() {
    let replayed =
        Tape::from_bytes(include_bytes!("samples/walk.tape").to_vec()).unwrap().replay(|_| {}).unwrap();
    assert_eq!((replayed.ticks, replayed.mismatch), (60, None));
}

#[test]
fn a_snapshot_of_format_1_goes_on_in_a_baked_level_of_format_1() {
    // A floor, and a wall to climb at x = 8.
    let level = Level::from_bytes(include_bytes!("samples/yard.level")).unwrap();
    assert_eq!(level.ray(&Ray::new(Vec3::Y, Vec3::X, 20.0)).unwrap().surface.tags, Tags::CLIMB);
    let mut hero = state::decode(include_bytes!("samples/walk.snapshot"), Character::at(Vec3::ZERO)).unwrap();
    assert!(hero.position().distance(Vec3::X * 5.0) < 1e-3 && hero.is_grounded());
    for _ in 0..60 {
        hero.step(
            &Tuning::ADVENTURE.build().unwrap(),
            &Intent::at_velocity(Vec3::X * 5.0),
            &level,
            Tick::hz(60),
        );
    }
    assert!((hero.position().x - 7.6).abs() < 0.05);
}
