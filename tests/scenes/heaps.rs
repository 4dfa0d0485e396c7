//! Bodies that a game puts on one spot.

use glam::Vec3;
use surefoot_tests::company::{Block, Company};

const WAVE: usize = 24;

/// Plays for a second, and gives the furthest that anyone goes aside and the highest that anyone gets.
fn spread(scene: &mut Company) -> (f32, f32) {
    let mut most = Vec3::ZERO;
    for _ in 0..60 {
        scene.tick();
        most = (0..WAVE).fold(most, |most, index| most.max(scene.position(index).abs()));
    }
    (most.with_y(0.0).length(), most.y)
}

/// Has everyone pass through the others for a tick, and then turn solid.
fn turn_solid(scene: &mut Company) {
    scene.performers.iter_mut().for_each(|performer| performer.character.set_memberships(0));
    scene.tick();
    scene.performers.iter_mut().for_each(|performer| performer.character.set_memberships(1));
}

#[test]
fn a_wave_that_is_spawned_under_the_ground_only_rises() {
    for count in [2, WAVE] {
        let mut scene = Company::new([Block::floor()], &vec![[0.0, -0.1, 0.0]; count]);
        scene.seconds(0.5);
        assert!((0..count).all(|index| scene.position(index).length() < 0.01), "{count}");
    }
}

#[test]
fn a_wave_that_lands_on_the_heads_of_another_stays_there() {
    let places: Vec<_> = (0..WAVE).map(|index| [0.0, 3.0 * (index % 2) as f32, 0.0]).collect();
    let mut scene = Company::new([Block::floor()], &places);
    let (aside, _) = spread(&mut scene);
    assert!(aside < 0.01, "{aside} m");
}

#[test]
fn a_wave_that_is_spawned_in_the_heads_of_another_builds_no_tower() {
    let places: Vec<_> = (0..WAVE).map(|index| [0.0, 1.2 * (index % 4) as f32, 0.0]).collect();
    let (_, highest) = spread(&mut Company::new([Block::floor()], &places));
    assert!(highest < 3.6 + 0.1, "{highest} m");
}

#[test]
fn a_wave_that_turns_solid_is_not_flung() {
    let mut scene = Company::new([Block::floor()], &[[0.0; 3]; WAVE]);
    turn_solid(&mut scene);
    let (aside, _) = spread(&mut scene);
    assert!(aside < 0.01, "{aside} m");
}

#[test]
fn a_few_who_turn_solid_on_one_spot_are_parted() {
    for count in 2..=5 {
        let mut scene = Company::new([Block::floor()], &vec![[0.0; 3]; count]);
        turn_solid(&mut scene);
        scene.tick();
        for (a, b) in (0..count).flat_map(|a| (0..a).map(move |b| (a, b))) {
            let apart = scene.position(a).distance(scene.position(b));
            assert!(apart > 0.79, "{a} and {b} of {count} are {apart} m apart");
        }
    }
}
