//! The lively search: short scenes of several bots among moving platforms.
//!
//! Each scene is made up as a scenario and played by a [`Simulation`](crate::Simulation), just as `surefoot run` would.
//! So whatever it shows, its file shows too.

mod platforms;
mod shrink;
mod solids;
mod watch;

use std::sync::Arc;

use glam::Vec3;
use surefoot::math::flatten;
use surefoot::world::{Capsule, Filter, Ray, World};
use surefoot::{Character, Profile};
use surefoot_level::BakedLevel;
pub(super) use watch::{Sighting, play};

use crate::dice::{Dice, hundredths};
use crate::files::Choice;
use crate::files::document::FORMAT;
use crate::scenario::Scenario;
use crate::scenario::file::{CharacterFile, Held, Input, PlatformFile, ScenarioFile, Triple};

const RATES: [u32; 4] = [30, 60, 60, 120];
const SECONDS: u32 = 4;
const MOST_BOTS: u32 = 6;
const MOST_PLATFORMS: u32 = 3;
/// Places that are tried for each bot or platform, before the scene goes without it.
const TRIES: usize = 6;
/// A bot may start this many metres into the level, since it rests against it.
const RESTING: f32 = 0.005;

/// Generates random scenes on one level, and plays them.
#[derive(Clone)]
pub(super) struct SceneGenerator {
    pub(super) level: Arc<BakedLevel>,
    pub(super) profile: Profile,
}

/// A scene that has been played.
pub(super) struct Played {
    pub(super) file: ScenarioFile,
    pub(super) sighting: Option<Sighting>,
    /// Places on the level itself where a bot stood upright.
    pub(super) footprints: Vec<Vec3>,
}

impl SceneGenerator {
    /// Scenes round some of `places` that take `steps` steps in all.
    pub(super) fn roam(&self, places: &[Vec3], seed: u64, mut steps: u32) -> Vec<Played> {
        let mut dice = Dice(seed);
        let mut scenes = Vec::new();
        while steps > 0 {
            let file = self.generate(dice.pick(places), steps, &mut dice);
            // A scene is refused only where it would reach past the limit of coordinates.
            let Ok(scenario) = Scenario::on_level(file, &self.level) else { break };
            let mut footprints = Vec::new();
            let sighting = play(&scenario, &mut |feet| footprints.push(feet));
            let ticks = sighting.as_ref().map_or(scenario.ticks(), |sighting| sighting.tick);
            steps -= ticks * scenario.roles.len() as u32;
            scenes.push(Played { file: scenario.file, sighting, footprints });
        }
        scenes
    }

    /// A scene of at most `steps` steps round `place`, where a body can stand. Nothing in it starts inside anything else.
    pub(super) fn generate(&self, place: Vec3, steps: u32, dice: &mut Dice) -> ScenarioFile {
        let rate = dice.pick(&RATES);
        let wanted = (1 + dice.below(MOST_BOTS)).min(steps);
        let spawns = self.spawns(place, wanted, dice);
        let ticks = (SECONDS * rate).min(steps / spawns.len() as u32);
        let seconds = f64::from(ticks) / f64::from(rate);
        let mut platform = Vec::new();
        for _ in 0..=dice.below(MOST_PLATFORMS) {
            let mut tried = (0..TRIES).map(|_| platforms::generate(dice.pick(&spawns), seconds, dice));
            platform.extend(tried.find(|platform| self.starts_clear(platform, &spawns)));
        }
        ScenarioFile {
            format: FORMAT.into(),
            rate: Some(rate.into()),
            seconds,
            platform,
            character: spawns.iter().map(|spawn| self.bot(*spawn, &spawns, seconds, dice)).collect(),
            ..ScenarioFile::default()
        }
    }

    fn capsule(&self, feet: Vec3) -> Capsule {
        let body = &self.profile.tuning().body;
        Capsule::standing(feet, Vec3::Y, body.radius, body.height)
    }

    /// Up to `count` places, each near the one before: in a row, in a huddle, or over its head.
    fn spawns(&self, place: Vec3, count: u32, dice: &mut Dice) -> Vec<Vec3> {
        let body = &self.profile.tuning().body;
        let row = dice.one_in(2).then(|| dice.heading());
        let mut spawns = vec![place];
        for _ in 1..count {
            let last = spawns[spawns.len() - 1];
            let near = |_| {
                if dice.one_in(8) {
                    return last + Vec3::Y * (body.height + dice.between(0.05, 0.5));
                }
                let way = row.unwrap_or_else(|| dice.heading());
                last + way * (body.radius * dice.between(2.1, 5.0))
                    + Vec3::Y * dice.pick(&[0.0, body.step_height])
            };
            let mut tried = (0..TRIES).map(near).map(|feet| self.settled(feet));
            spawns.extend(tried.find(|feet| self.has_room(*feet, last, &spawns)));
        }
        spawns
    }

    fn settled(&self, feet: Vec3) -> Vec3 {
        let mut character = Character::at(feet);
        character.settle(&self.profile, &*self.level);
        character.position()
    }

    /// Whether a body at `feet` is clear of the level and of `others`, and on the same side of every wall as `beside`.
    fn has_room(&self, feet: Vec3, beside: Vec3, others: &[Vec3]) -> bool {
        let capsule = self.capsule(feet);
        let from = self.capsule(beside).center();
        let way = capsule.center() - from;
        let ray = Ray::new(from, way.normalize_or(Vec3::Y), way.length()).filtered(Filter::SOLID);
        solids::depth_in(&*self.level, capsule) < RESTING
            && self.level.ray(&ray).is_none()
            && others.iter().all(|other| solids::gap_between(&capsule, &self.capsule(*other)) > RESTING)
    }

    fn starts_clear(&self, platform: &PlatformFile, spawns: &[Vec3]) -> bool {
        let size = platform.size.unwrap_or_default().0;
        let pose = platform.motion(Vec3::Y).pose(0.0);
        let depth = |feet: &Vec3| {
            solids::with_box(size, |world| {
                solids::depth_in(world, solids::in_frame(self.capsule(*feet), pose))
            })
        };
        spawns.iter().all(|feet| depth(feet) <= 0.0)
    }

    /// A bot that dawdles, so that platforms catch it, and often makes for where another began.
    fn bot(&self, spawn: Vec3, spawns: &[Vec3], seconds: f64, dice: &mut Dice) -> CharacterFile {
        let mut input = Vec::new();
        let mut tenths = if dice.one_in(3) { dice.below(10 * SECONDS) } else { 0 };
        while f64::from(tenths) / 10.0 < seconds {
            let stick = match dice.below(3) {
                0 => Vec3::ZERO,
                1 => hundredths(flatten(dice.pick(spawns) - spawn, Vec3::Y).normalize_or_zero()),
                _ => dice.heading(),
            };
            let hold = dice.buttons().into_iter().map(Held).collect();
            input.push(Input { at: f64::from(tenths) / 10.0, stick: Triple(stick), hold, aim: None });
            tenths += 2 + dice.below(10);
        }
        CharacterFile {
            spawn: Triple(spawn),
            tuning: Some(Choice::Given(Box::new(*self.profile.tuning()))),
            input: Some(input),
            ..CharacterFile::default()
        }
    }
}
