//! A guard who jumps a gap from x = 0 to 3, in stored files and through the API for navmeshes, links and packets.

use std::error::Error;

use surefoot::agent::{AgentTuning, Status};
use surefoot::math::Vec3;
use surefoot::traverse::LinkKinds;
use surefoot::wire::{PackedIntent, read_delta, write_delta};
use surefoot::{Character, Intent, Mode, Tick, Tuning};
use surefoot_adapter::{Brief, Errand, NavPlanner, Performer};
use surefoot_level::Level;
use surefoot_nav::Mesh;

type Outcome = Result<(), Box<dyn Error>>;

const LEVEL: &[u8] = include_bytes!("samples/chasm.level");
const NAVMESH: &[u8] = include_bytes!("samples/chasm.navmesh");
const GOAL: Vec3 = Vec3::new(9.0, 0.0, 0.0);

#[test]
fn a_performer_in_mid_jump_goes_on_over_a_navmesh_of_format_1_in_a_level_of_format_2() -> Outcome {
    let (level, mesh) = (Level::from_bytes(LEVEL)?, Mesh::from_bytes(NAVMESH)?);
    assert!(mesh.links().any(|link| link.traversal.is_some_and(|it| it.kinds == LinkKinds::JUMP)));
    let mut guard = Performer::decode(include_bytes!("samples/chasm.snapshot"))?;
    assert!(guard.is_crossing() && guard.character.mode() == Mode::Jump);

    let mut agent = AgentTuning::HUMANOID;
    agent.route.traverse = true;
    let (body, agent, planner) = (Tuning::ADVENTURE.build()?, agent.build()?, NavPlanner::new(mesh));
    let mut brief = Brief::new(&body);
    brief.planner = Some(&planner);
    brief.errand = Some((&agent, Errand::Go(GOAL)));
    for _ in 0..300 {
        guard.step(&brief, Intent::IDLE, &level, Tick::hz(60));
    }
    assert!(guard.agent().status() == Status::Arrived && guard.character.position().distance(GOAL) < 0.05);
    // The far side was baked with this number.
    assert_eq!(guard.character.body().material().map(|material| material.id), Some(7));
    Ok(())
}

#[test]
fn a_packed_intent_moves_a_character_that_is_sent_as_a_difference() -> Outcome {
    let (profile, level) = (Tuning::ADVENTURE.build()?, Level::from_bytes(LEVEL)?);
    let input = PackedIntent::from_bytes(PackedIntent::new(&Intent::toward(Vec3::X))?.to_bytes());
    let old = Character::at(GOAL);
    let mut hero = old;
    hero.step(&profile, &input.intent(), &level, Tick::hz(60));
    assert!(hero.velocity().x > 0.0);
    assert_eq!(read_delta(&old, write_delta(&old, &hero, &mut [0; 1024])?)?, hero);
    Ok(())
}
