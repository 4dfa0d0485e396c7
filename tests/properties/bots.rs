//! Bots wander whole levels, and plain geometry checks every step.

use glam::Vec3;
use surefoot::motor::Warnings;
use surefoot::{Character, Intent, Tick};
use surefoot_sim::soak::{self, FaultKind, Soak};
use surefoot_sim::{Actor, Geometry, Scenario, Simulation, course};
use surefoot_tests::bot::{self, Bot, REAL_LEVELS};
use surefoot_tests::brute::{Block, Figure, Soup};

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
                ("warned", !report.warnings().is_empty() && report.warnings() != Warnings::OVERFLOW),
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

/// The bodies, whether each reports a crush, and the platforms, at the end of a tick.
struct Still {
    figures: Vec<(Figure, bool)>,
    blocks: Vec<Block>,
}

impl Still {
    fn of(simulation: &Simulation<'_>) -> Self {
        let figure = |actor: &Actor<'_>| {
            let body = actor.character().body();
            let is_crushed =
                actor.report().is_some_and(|report| report.warnings().contains(Warnings::CRUSHED));
            (Figure { feet: body.position(), radius: body.radius(), height: body.height() }, is_crushed)
        };
        let platforms = (0..).map_while(|index| simulation.platform(index));
        Self {
            figures: simulation.actors().iter().map(figure).collect(),
            blocks: platforms.map(|platform| Block::new(platform.solid())).collect(),
        }
    }
}

/// What plain geometry makes of a scene.
#[derive(Debug, Default)]
struct Verdict {
    /// The worst overlap that no crush excuses.
    deepest: f64,
    has_tunnelled: bool,
    /// Steps that ended against a platform or another body.
    touches: u32,
}

fn judge(scenario: &Scenario, level: &Soup) -> Verdict {
    let mut simulation = Simulation::new(scenario);
    let mut verdict = Verdict::default();
    let mut before = Still::of(&simulation);
    while simulation.step() {
        let now = Still::of(&simulation);
        for (index, &(figure, is_crushed)) in now.figures.iter().enumerate() {
            let (was, was_crushed) = before.figures[index];
            let in_level = level.depth(figure.feet, Vec3::Y, figure.radius, figure.height);
            verdict.deepest = verdict.deepest.max(in_level.into());
            // A long step may bend round an edge, so the way of the whole body must be blocked.
            verdict.has_tunnelled |= Vec3::AXES.into_iter().flat_map(|axis| [axis, -axis]).all(|side| {
                let lift = (Vec3::Y + 0.9 * side) * figure.radius;
                level.separates(was.feet + lift, figure.feet + lift)
            });
            if is_crushed {
                continue;
            }
            let others = now.figures[..index].iter().filter(|other| !other.1);
            let in_others = others.map(|other| figure.depth_in(&other.0));
            let depth =
                now.blocks.iter().map(|block| block.depth_of(&figure)).chain(in_others).fold(-1.0, f64::max);
            verdict.deepest = verdict.deepest.max(depth);
            verdict.touches += u32::from(depth > -0.02);
            let crossed = |(earlier, later): (&Block, &Block)| {
                earlier.was_crossed(later, was.base(), figure.base(), figure.radius.into())
            };
            verdict.has_tunnelled |= !was_crushed && before.blocks.iter().zip(&now.blocks).any(crossed);
        }
        before = now;
    }
    verdict
}

/// The soak and plain geometry must say the same of a scene, but for overlaps within 2 mm of the soak's 3 cm.
fn assert_agreement(scenario: &Scenario, level: &Soup) -> Verdict {
    let verdict = judge(scenario, level);
    let fault = soak::first_fault(scenario);
    let agrees = match fault.as_ref().map(|fault| fault.kind) {
        None => verdict.deepest < 0.032 && !verdict.has_tunnelled,
        Some(FaultKind::Penetration) => verdict.deepest > 0.028,
        Some(FaultKind::Tunnelling) => verdict.has_tunnelled,
        // The soak stops at jitter, of which geometry knows nothing.
        Some(_) => true,
    };
    assert!(agrees, "{verdict:?}, but {:?} in\n{}", fault.map(|fault| fault.detail()), scenario.to_toml());
    verdict
}

fn sample_lively_scenes(name: &str, geometry: &Geometry, spawn: Vec3, count: usize) {
    let level = Soup::of(&geometry.bake().unwrap().level());
    let mut soak = Soak::new(1);
    soak.spawn = Some(spawn);
    let scenes = soak.scenes(geometry).unwrap().take(count);
    let verdicts: Vec<_> = scenes.map(|scene| assert_agreement(&scene, &level)).collect();
    let touches: u32 = verdicts.iter().map(|verdict| verdict.touches).sum();
    let deepest = verdicts.iter().map(|verdict| verdict.deepest).fold(0.0, f64::max);
    println!("{name}: {count} scenes, {touches} steps against a platform or a body, deepest {deepest} m");
    assert!(touches as usize > 50 * count, "{name}: the scenes are too quiet, with {touches} touches");
}

#[test]
fn plain_geometry_agrees_with_the_lively_soak_on_the_bundled_course() {
    sample_lively_scenes("course", &course::geometry(), course::SPAWN, 60);
}

#[test]
fn plain_geometry_and_the_lively_soak_both_see_a_planted_overlap() {
    let text = "format = 1
        seconds = 0.1
        platform = [{ size = [9, 1, 9], position = [0, -0.5, 0] }]
        character = [{ spawn = [0, 0, 0] }, { spawn = [0.3, 0, 0] }]";
    let verdict = assert_agreement(&Scenario::parse(text, "overlap.toml").unwrap(), &Soup::new([]));
    assert!(verdict.deepest > 0.1, "{verdict:?}");
}

#[test]
#[ignore = "needs SUREFOOT_DATA"]
fn plain_geometry_agrees_with_the_lively_soak_on_the_real_levels() {
    std::thread::scope(|scope| {
        for (name, spawn) in REAL_LEVELS {
            let geometry = Geometry::load(bot::data_file("levels", name).unwrap(), 1.0).unwrap();
            scope.spawn(move || sample_lively_scenes(name, &geometry, spawn.into(), 200));
        }
    });
}
