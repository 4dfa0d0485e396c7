//! The camera behind bots, checked by plain geometry.

use glam::Vec3;
use surefoot::camera::{CameraTuning, Look, Rig};
use surefoot::world::Tags;
use surefoot::{Character, Tick};
use surefoot_sim::{Geometry, course};
use surefoot_tests::bot::{self, Bot, REAL_LEVELS};
use surefoot_tests::brute::Soup;

fn follow(name: &str, geometry: &Geometry, spawn: Vec3) {
    let (level, camera) = (geometry.bake().unwrap(), CameraTuning::FOLLOW.build().unwrap());
    let mut seen = geometry.clone();
    seen.parts.retain(|part| !part.tags.contains(Tags::CAMERA_IGNORE));
    let (soup, bottom) =
        (Soup::of(&seen.bake().unwrap().level()), level.level().bounds().unwrap().min.y - 2.0);
    let (mut nearest, mut hidden, mut frames) = (1.0f64, 0, 0);
    for seed in 0..20 {
        let profile = bot::tuning([6.0, 20.0][seed as usize % 2]).build().unwrap();
        let (mut bot, mut hero, mut rig) = (Bot::new(seed), Character::at(spawn), Rig::default());
        for tick in 0..2000 {
            let report = hero.step(&profile, &bot.intent(), &level, Tick::hz(60));
            let look = Look::new(0.002 * seed as f32, 0.02 * (0.02 * tick as f32).sin() * (seed % 3) as f32);
            let eye = rig.step(&camera, &report.subject(), look, &level, Tick::hz(60)).position;
            nearest = soup.distance(eye.as_dvec3(), eye.as_dvec3(), nearest);
            (hidden, frames) =
                (hidden + u32::from(soup.separates(eye, hero.position() + Vec3::Y * 0.9)), frames + 1);
            if hero.position().y < bottom {
                hero.teleport(spawn);
            }
        }
    }
    let share = 100.0 * hidden as f32 / frames as f32;
    println!("{name}: nearest surface {nearest:.3} m, waist hidden on {share:.2}% of {frames} frames");
    assert!(nearest > 0.1 && share < 2.0, "{name}");
}

#[test]
fn it_keeps_clear_and_keeps_its_subject_in_sight_in_the_bundled_course() {
    follow("course", &course::geometry(), course::SPAWN);
}

#[test]
#[ignore = "needs SUREFOOT_DATA"]
fn it_keeps_clear_and_keeps_its_subject_in_sight_in_the_real_levels() {
    for (name, spawn) in REAL_LEVELS {
        follow(name, &Geometry::load(bot::data_file("levels", name).unwrap(), 1.0).unwrap(), spawn.into());
    }
}
