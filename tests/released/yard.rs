//! A game's use of the API for worlds that move, materials, placements, forces and characters in company.

use std::error::Error;

use surefoot::math::{Pose, Vec3};
use surefoot::world::{ColliderId, Material, Movement, Region, Tags, World};
use surefoot::{Character, Intent, Mode, Tick, Tuning};
use surefoot_adapter::{Brief, Performer, Throng};
use surefoot_level::{BakedLevel, Index, LevelBuilder, Mover, Placement};

type Outcome = Result<(), Box<dyn Error>>;

fn slab(material: Material) -> Result<BakedLevel, Box<dyn Error>> {
    let mut builder = LevelBuilder::new();
    builder.add_box([0.0, -0.5, 0.0], [60.0, 1.0, 60.0], Tags::NONE).with_material(material);
    Ok(builder.build()?)
}

#[test]
fn a_belt_on_a_placed_deck_adds_its_speed_to_the_decks() -> Outcome {
    let (ground, deck) = (slab(Material::PLAIN)?, slab(Material::PLAIN.with_velocity(Vec3::Z).with_id(3))?);
    let profile = Tuning::ADVENTURE.build()?;
    let mut index = Index::with_capacity(1);
    let mut hero = Character::at(Vec3::Y * 5.0);
    for tick in 0..60 {
        let pose = Pose::at([2.0 * tick as f32 / 60.0, 5.0, 0.0]);
        let placements = [Placement::moving(1, deck.level(), Movement::at(pose).moving(Vec3::X * 2.0))];
        let world = ground.level().with_placements(&placements).indexed(&mut index)?;
        let report = hero.step(&profile, &Intent::IDLE, &world, Tick::hz(60));
        assert_eq!(report.material.map(|material| material.id), Some(3));
    }
    assert!(hero.velocity().distance(Vec3::new(2.0, 0.0, 1.0)) < 1e-3);
    Ok(())
}

#[test]
fn a_wall_that_moves_pushes_a_row_of_performers() -> Outcome {
    let (ground, profile, tick) = (slab(Material::PLAIN)?, Tuning::ADVENTURE.build()?, Tick::hz(60));
    let mut people = [1.0, 2.0].map(|x| {
        let mut performer = Performer::default();
        performer.teleport(Vec3::X * x);
        performer
    });
    let mut throng = Throng::default();
    for step in 1..=120 {
        let mut wall = Mover::cuboid(ColliderId(1), [1.0, 2.0, 6.0]);
        wall.movement = Movement::at(Pose::at([step as f32 / 30.0 - 0.5, 1.0, 0.0])).moving(Vec3::X * 2.0);
        let movers = [wall];
        let world = ground.level().with_movers(&movers);
        let crowd =
            throng.begin_tick(&mut (&mut people[..], &profile), &world, Vec3::Y, tick).ok_or("no crowd")?;
        for (index, performer) in people.iter_mut().enumerate() {
            let near = crowd.neighbours(index);
            let mut brief = Brief::new(&profile);
            brief.neighbours = Some(&near);
            performer.step(&brief, Intent::IDLE, &world, tick);
        }
    }
    // The wall's face is at x = 4, and each body is 0.8 m wide.
    for (performer, x) in people.iter().zip([4.4, 5.2]) {
        assert!((performer.character.position().x - x).abs() < 0.02);
    }
    Ok(())
}

#[test]
fn a_freerunner_vaults_a_rail_and_an_impulse_throws_it_up() -> Outcome {
    let mut builder = LevelBuilder::new();
    builder.add_box([0.0, -0.5, 0.0], [60.0, 1.0, 60.0], Tags::NONE);
    builder.add_box([10.0, 0.45, 0.0], [0.2, 0.9, 9.0], Tags::NONE);
    let (level, profile) = (builder.build()?, Tuning::FREERUN.build()?);
    let mut hero = Character::at(Vec3::ZERO);
    let modes: Vec<_> =
        (0..120).map(|_| hero.step(&profile, &Intent::toward(Vec3::X), &level, Tick::hz(60)).mode).collect();
    assert!(modes.contains(&Mode::Vault) && hero.position().x > 12.0);
    hero.add_impulse(Vec3::Y * 5.0);
    assert!(!hero.step(&profile, &Intent::IDLE, &level, Tick::hz(60)).feedback.grounded);
    Ok(())
}

#[test]
fn a_level_has_a_stamp_only_where_nothing_moves() -> Outcome {
    let ground = slab(Material::PLAIN)?;
    let movers = [Mover::cuboid(ColliderId(1), Vec3::ONE).at(Vec3::X * 9.0)];
    let world = ground.level().with_movers(&movers);
    let stamp = |x: f32| world.stamp_within(&Region::between(Vec3::X * x, Vec3::X * x).grown(1.0), 0.02);
    assert!(stamp(0.0).is_some() && stamp(9.0).is_none());
    Ok(())
}
