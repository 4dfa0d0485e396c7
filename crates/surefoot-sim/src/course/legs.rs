//! Runs over the course are written as legs that end at places, and played once to find their times.

use std::path::Path;

use glam::Vec3;
use surefoot::intent::Blow;
use surefoot::{Button, Character, Intent, Mode, Tick, Tuning};

use super::geometry;
use crate::episode::{Press, RATE, time_of};
use crate::files::Choice;
use crate::files::document::FORMAT;
use crate::scenario::Scenario;
use crate::scenario::file::{CharacterFile, Hit, LevelFile, ScenarioFile, Triple};

/// The stick and the buttons, and until when they are held.
pub(super) type Leg = (Vec3, &'static [Button], Until);

pub(super) enum Until {
    /// The feet are this far along the stick's axis.
    Past(f32),
    In(Mode),
    Seconds(f32),
    /// Struck with this velocity, and over it.
    Recovered([f32; 3]),
}

/// A scenario on the course, in which one character sets off from `spawn` along +X and plays the `legs`.
pub(super) fn scenario(tuning: &Tuning, spawn: Vec3, legs: &[Leg]) -> Scenario {
    let sound = "the bundled course is sound";
    let level = geometry().bake().expect(sound);
    let profile = tuning.build().expect(sound);
    let mut hero = Character::at(spawn);
    let mut ticks = 0;
    let mut input = Vec::new();
    let mut hits = Vec::new();
    hero.set_facing(Vec3::X);
    for (stick, buttons, until) in legs {
        input.push(Press { tick: ticks, stick: *stick, held: buttons.to_vec() }.to_input());
        let mut intent = buttons.iter().copied().fold(Intent::toward(*stick), Intent::holding);
        if let Until::Recovered(velocity) = *until {
            hits.push(Hit { at: time_of(ticks), velocity: Triple(velocity.into()), stun: None });
            intent = intent.struck(Blow::new(velocity));
        }
        for spent in 1..=20 * RATE {
            hero.step(&profile, &intent, &level, Tick::hz(RATE));
            ticks += 1;
            intent.blow = None;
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
        spawn: Triple(spawn),
        facing: Some(Triple(Vec3::X)),
        tuning: Some(Choice::Given(Box::new(*tuning))),
        input: Some(input),
        hits,
        ..CharacterFile::default()
    };
    let file = ScenarioFile {
        format: FORMAT.into(),
        rate: Some(RATE.into()),
        seconds: time_of(ticks),
        level: Some(LevelFile { file: "course.obj".to_owned(), ..LevelFile::default() }),
        character: vec![runner],
        ..ScenarioFile::default()
    };
    Scenario::new(file, Some(geometry()), Path::new("")).expect(sound)
}
