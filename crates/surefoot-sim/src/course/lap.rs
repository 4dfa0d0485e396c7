//! One lap of the course. It is written as legs that end at places, and played once to find their times.

use std::path::Path;

use glam::Vec3;
use surefoot::Button::{self, Attack, Crouch, Dash, HeavyAttack, Jump, Sprint};
use surefoot::intent::Blow;
use surefoot::{Character, Intent, Mode, Tick};

use super::{SPAWN, TUNING, geometry};
use crate::files::Choice;
use crate::files::document::FORMAT;
use crate::scenario::Scenario;
use crate::scenario::file::{CharacterFile, Held, Hit, Input, LevelFile, ScenarioFile, Triple};

const RATE: u32 = 60;

enum Until {
    /// The feet are this far along the stick's axis.
    Past(f32),
    In(Mode),
    Seconds(f32),
    /// Struck with this velocity, and over it.
    Recovered([f32; 3]),
}

const LEGS: &[(Vec3, &[Button], Until)] = {
    use Until::{In, Past, Recovered, Seconds};
    let (east, south, west, north, still) = (Vec3::X, Vec3::Z, Vec3::NEG_X, Vec3::NEG_Z, Vec3::ZERO);
    &[
        (still, &[], Seconds(0.4)),
        (east, &[], Past(11.6)),
        (east, &[Jump], In(Mode::Run)),
        (east, &[Sprint], Past(30.5)),
        (east, &[Sprint, Crouch], Past(36.0)),
        (east, &[], Past(43.7)),
        (still, &[], In(Mode::Idle)),
        (south, &[], Past(2.5)),
        (south, &[Jump], Past(6.0)),
        (south, &[], Past(11.5)),
        (south, &[Jump], Seconds(0.55)),
        (south, &[Dash], In(Mode::Run)),
        (south, &[], Past(25.5)),
        (west, &[], Past(-36.0)),
        (west, &[Jump], In(Mode::Hang)),
        (still, &[], Seconds(0.5)),
        (west, &[], Past(-23.5)),
        (west, &[Jump], In(Mode::Swim)),
        (west, &[], Past(-3.0)),
        (north, &[], Past(-21.0)),
        (north, &[Attack], Seconds(0.2)),
        (north, &[HeavyAttack], Seconds(1.0)),
        (still, &[], Recovered([8.0, 0.0, -8.0])),
        (still, &[], Recovered([-3.0, 7.0, -6.0])),
        (north, &[], Past(-4.0)),
        (still, &[], Seconds(0.6)),
    ]
};

/// A scenario in which one character laps the course and uses every move.
#[expect(clippy::missing_panics_doc, reason = "it has no input, and tests run it")]
pub fn demo() -> Scenario {
    let sound = "the bundled course is sound";
    let (level, profile) = (geometry().bake().expect(sound), TUNING.build().expect(sound));
    let (mut hero, mut ticks, mut input, mut hits) = (Character::at(SPAWN), 0, Vec::new(), Vec::new());
    hero.set_facing(Vec3::X);
    // Three decimals name the tick well enough, and read better.
    let time = |ticks: u32| (f64::from(ticks) / f64::from(RATE) * 1e3).round() / 1e3;
    for (stick, buttons, until) in LEGS {
        let hold = buttons.iter().copied().map(Held).collect();
        input.push(Input { at: time(ticks), stick: Triple(*stick), hold, aim: None });
        let mut intent = buttons.iter().copied().fold(Intent::toward(*stick), Intent::holding);
        if let Until::Recovered(velocity) = *until {
            hits.push(Hit { at: time(ticks), velocity: Triple(velocity.into()), stun: None });
            intent = intent.struck(Blow::new(velocity));
        }
        for spent in 1..=20 * RATE {
            hero.step(&profile, &intent, &level, Tick::hz(RATE));
            (ticks, intent.blow) = (ticks + 1, None);
            if match *until {
                Until::Past(distance) => hero.position().dot(*stick) > distance,
                Until::In(mode) => hero.mode() == mode,
                Until::Seconds(seconds) => spent as f32 >= seconds * RATE as f32,
                Until::Recovered(_) => hero.mode() == Mode::Idle,
            } {
                break;
            }
        }
    }
    let runner = CharacterFile {
        spawn: Triple(SPAWN),
        facing: Some(Triple(Vec3::X)),
        tuning: Some(Choice::Given(Box::new(TUNING))),
        input: Some(input),
        hits,
        ..CharacterFile::default()
    };
    let file = ScenarioFile {
        format: FORMAT.into(),
        rate: Some(RATE.into()),
        seconds: time(ticks),
        level: Some(LevelFile { file: "course.obj".to_owned(), scale: None, surfaces: Vec::new() }),
        character: vec![runner],
        ..ScenarioFile::default()
    };
    Scenario::new(file, Some(geometry()), Path::new("")).expect(sound)
}

/// The intents of the [`demo`], one for each tick at 60 Hz, for a character that starts at the spawn facing +X.
pub fn lap() -> Vec<Intent> {
    let demo = demo();
    demo.roles.iter().flat_map(|role| (0..demo.ticks()).map(|tick| role.scripted(tick))).collect()
}
