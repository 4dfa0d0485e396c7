//! Bots wander whole levels, and plain geometry checks every step.

use glam::Vec3;
use surefoot::{Character, Intent, Tick};
use surefoot_sim::{Geometry, course};
use surefoot_tests::bot::{self, Bot, REAL_LEVELS};
use surefoot_tests::brute::Soup;

fn wander(name: &str, geometry: &Geometry, spawn: Vec3, bots: u64) {
    let baked = geometry.bake().unwrap();
    let (soup, bottom) = (Soup::of(&baked.level()), baked.level().bounds().unwrap().min.y - 2.0);
    let (mut faults, mut open, mut deepest) = (Vec::new(), 0, 0.0f32);
    for (speed, seed) in [6.0, 20.0].into_iter().flat_map(|speed| (0..bots).map(move |seed| (speed, seed))) {
        let mut tuning = bot::tuning(speed);
        (tuning.swim.enabled, tuning.climb.enabled) = (false, false);
        let (profile, mut bot, mut hero) = (tuning.build().unwrap(), Bot::new(seed), Character::at(spawn));
        for tick in 0..2000 {
            let (before, intent) = (hero, bot.intent());
            let report = hero.step(&profile, &intent, &baked, Tick::hz(60));
            let (from, to) = (before.position(), hero.position());
            let depth = soup.depth(to, Vec3::Y, 0.4, 1.8);
            deepest = deepest.max(depth);
            // Where a wider body would meet only floor, nothing may cost more speed than a 45° slope does.
            let is_open = |feet: Vec3| soup.depth(feet + Vec3::Y * 0.06, Vec3::Y, 0.6, 2.0) <= 0.0;
            let steady =
                before.is_grounded() && hero.is_grounded() && before.velocity().length() > 0.99 * speed;
            let straight = matches!(intent, Intent { drive: surefoot::intent::Drive::Stick(way), .. } if way.dot(before.facing()) > 0.999);
            let clear =
                steady && straight && is_open(from) && is_open(from + before.facing() * (speed / 60.0));
            open += u32::from(clear);
            for (fault, found) in [
                ("tunnelled", soup.separates(from + Vec3::Y * 0.9, to + Vec3::Y * 0.9)),
                ("sank", depth > 0.01),
                ("stalled", clear && from.distance(to) * 60.0 < 0.7 * speed),
                (
                    "warned",
                    !report.warnings().is_empty() && report.warnings() != surefoot::motor::Warnings::OVERFLOW,
                ),
            ] {
                faults.extend(found.then(|| {
                    format!("{fault}: {speed} m/s, bot {seed}, tick {tick}, {from} to {to}, {depth} m deep")
                }));
            }
            if to.y < bottom {
                hero.teleport(spawn);
            }
        }
    }
    println!("{name}: {} steps, {open} on open floor, deepest {deepest} m", 4000 * bots);
    assert!(
        faults.is_empty() && open > 100,
        "{name}: {} faults: {:#?}",
        faults.len(),
        &faults[..faults.len().min(8)]
    );
}

#[test]
fn bots_find_no_fault_in_the_bundled_course() {
    wander("course", &course::geometry(), course::SPAWN, 20);
}

#[test]
#[ignore = "needs SUREFOOT_DATA"]
fn a_million_steps_at_each_speed_find_no_fault_in_the_real_levels() {
    std::thread::scope(|scope| {
        for (name, spawn) in REAL_LEVELS {
            let geometry = Geometry::load(bot::data_file("levels", name).unwrap(), 1.0).unwrap();
            scope.spawn(move || wander(name, &geometry, spawn.into(), 84));
        }
    });
}
