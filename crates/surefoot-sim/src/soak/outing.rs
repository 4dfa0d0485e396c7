//! One bot's outing: what it pressed, where it stood, and what went wrong.

use glam::Vec3;
use surefoot::{Button, Buttons, Character, Intent, Profile, Tick};
use surefoot_level::{BakedLevel, Level};

use super::FaultKind;
use super::graph::PatchGraph;
use super::jitter::{LEAST_SHAKE, Shakes};
use crate::dice::Dice;
use crate::episode::{Episode, Press, RATE};
use crate::invariants::{Violation, check_step};

#[derive(Default)]
pub(super) struct Outing {
    pub(super) episode: Episode,
    /// Each tick that ended on the ground, with the feet.
    pub(super) footprints: Vec<(u32, Vec3)>,
    pub(super) fault: Option<(FaultKind, Vec3)>,
}

/// A level and a tuning, on which lone bots are played.
pub(super) struct Arena<'a> {
    pub(super) level: Level<'a>,
    pub(super) profile: Profile,
    /// The height under which a bot has fallen out of the level.
    bottom: f32,
}

impl<'a> Arena<'a> {
    pub(super) fn new(level: &'a BakedLevel, profile: Profile) -> Self {
        let bottom =
            level.level().bounds().map_or(0.0, |bounds| bounds.min.y) - profile.tuning().body.height - 3.0;
        Self { level: level.level(), profile, bottom }
    }

    /// Outings from some of `starts` that take `steps` steps in all.
    pub(super) fn roam(&self, graph: &PatchGraph, starts: &[Vec3], seed: u64, mut steps: u32) -> Vec<Outing> {
        let mut dice = Dice(seed);
        let mut outings = Vec::new();
        while steps > 0 {
            let start = dice.pick(starts);
            let mut next = 0;
            let outing = self.play(start, steps, |tick, hero| {
                (tick == next).then(|| {
                    next += 10 + dice.below(70);
                    self.choose(graph, hero, tick, &mut dice)
                })
            });
            steps -= outing.episode.ticks;
            outings.push(outing);
        }
        outings
    }

    /// Of a few headings, it takes the one that leads to the least visited ground.
    fn choose(&self, graph: &PatchGraph, hero: &Character, tick: u32, dice: &mut Dice) -> Press {
        let visits =
            |stick: &Vec3| graph.visits(hero.position() + *stick * (6.0 * self.profile.tuning().body.radius));
        let stick = (0..2)
            .map(|_| dice.heading())
            .min_by_key(visits)
            .filter(|_| dice.below(12) > 0)
            .unwrap_or_default();
        Press { tick, stick, held: dice.buttons() }
    }

    pub(super) fn replay(&self, episode: &Episode) -> Outing {
        self.play(episode.start, episode.ticks, |tick, _| {
            episode.presses.iter().rfind(|press| press.tick == tick).cloned()
        })
    }

    /// Plays from rest for `ticks`, or until the first fault.
    fn play(
        &self,
        start: Vec3,
        ticks: u32,
        mut input: impl FnMut(u32, &Character) -> Option<Press>,
    ) -> Outing {
        let mut hero = Character::at(start);
        let mut intent = Intent::IDLE;
        let mut buttons = Buttons::NONE;
        hero.settle(&self.profile, &self.level);
        let mut outing = Outing { episode: Episode { start, ..Episode::default() }, ..Outing::default() };
        let mut shakes = Shakes::default();
        // A fall is reported at `brink`, where the feet went below the height of the last `ground`.
        let mut brink = start;
        let mut ground = start.y;
        while outing.episode.ticks < ticks && outing.fault.is_none() {
            if let Some(press) = input(outing.episode.ticks, &hero) {
                Button::ALL.iter().for_each(|&button| buttons.set(button, press.held.contains(&button)));
                intent = Intent::toward(press.stick).with_buttons(buttons);
                shakes.restart_count();
                outing.episode.presses.push(press);
            }
            let from = hero.position();
            hero.step(&self.profile, &intent, &self.level, Tick::hz(RATE));
            outing.episode.ticks += 1;
            let feet = hero.position();
            let is_jitter = shakes.add(feet - from, LEAST_SHAKE);
            if hero.is_grounded() {
                ground = feet.y;
                // Other bots will start from here standing up, so a place to crawl through does not count.
                let stands = hero.body().height() >= self.profile.tuning().body.height;
                outing.footprints.extend(stands.then_some((outing.episode.ticks, feet)));
            }
            if from.y >= ground - 0.5 {
                brink = feet;
            }
            outing.fault = match check_step(from, &hero, &self.profile, &self.level) {
                Err(Violation::Penetrated(_)) => Some((FaultKind::Penetration, feet)),
                Err(_) => Some((FaultKind::Tunnelling, from)),
                Ok(()) if feet.y < self.bottom => Some((FaultKind::Fall, brink)),
                Ok(()) => is_jitter.then_some((FaultKind::Jitter, feet)),
            };
        }
        outing
    }
}
