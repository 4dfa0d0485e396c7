//! A world's promises of room only save queries. A step without them must do the same.

use glam::Vec3;
use proptest::prelude::*;
use surefoot::moves::{Action, Context, Move, Reason};
use surefoot::world::{Contact, Hit, Overlap, Ray, Sweep, Tags, Water, World};
use surefoot::{Button, Character, Intent, Profile, Tick, Tuning};
use surefoot_level::{BakedLevel, LevelBuilder};
use surefoot_sim::{Geometry, course, strategies};
use surefoot_tests::bot::{self, Bot, REAL_LEVELS};
use surefoot_tests::seeded;

struct Silent<'a>(&'a BakedLevel);

impl World for Silent<'_> {
    fn sweep(&self, query: &Sweep) -> Option<Hit> {
        self.0.sweep(query)
    }

    fn contacts(&self, query: &Overlap, found: &mut dyn FnMut(Contact)) {
        self.0.contacts(query, found);
    }

    fn ray(&self, query: &Ray) -> Option<Hit> {
        self.0.ray(query)
    }

    fn water_depth(&self, query: &Water) -> Option<f32> {
        self.0.water_depth(query)
    }
}

/// The whole step, with no short way through it: a character with a move of its own has none.
#[derive(Clone, Copy)]
struct Never {}
surefoot::impl_state!(Never {});

impl Move for Never {
    type Tuning = ();

    fn enter(&mut self, (): &(), _: &mut Context<'_>) -> bool {
        false
    }

    fn step(&mut self, (): &(), _: &mut Context<'_>) -> Result<Action, Reason> {
        Err(Reason::Finished)
    }
}

/// Counts the steps that end further than the sweeps' margin from where they would with no promises, or at another speed.
fn strays(level: &BakedLevel, spawn: Vec3, profile: &Profile, intents: impl Iterator<Item = Intent>) -> u32 {
    let mut strays = 0;
    let (mut hero, bottom) = (Character::at(spawn), level.level().bounds().unwrap().min.y - 2.0);
    for (tick, intent) in intents.enumerate() {
        let (mut twin, mut whole) = (hero, hero.with_move(Never {}));
        let report = hero.step(profile, &intent, level, Tick::hz(60));
        assert_eq!(report, whole.step(profile, &intent, level, Tick::hz(60)), "tick {tick}");
        assert_eq!(hero.with_move(Never {}).hash(), whole.hash(), "tick {tick}");

        twin.step(profile, &intent, &Silent(level), Tick::hz(60));
        let apart = hero.position().distance(twin.position());
        strays += u32::from(apart > 0.005 || hero.velocity().distance(twin.velocity()) > 0.5);
        assert!(apart < 0.1 && hero.is_grounded() == twin.is_grounded(), "tick {tick}: {report:?}");
        if hero.position().y < bottom {
            hero.teleport(spawn);
        }
    }
    strays
}

fn bots_strays(level: &BakedLevel, spawn: impl Fn(u64) -> Vec3) -> u32 {
    let one = |seed: u64| {
        let (profile, mut bot) =
            (bot::tuning([2.0, 6.0, 20.0][seed as usize % 3]).build().unwrap(), Bot::new(seed));
        strays(level, spawn(seed), &profile, (0..3000).map(|_| bot.intent()))
    };
    (0..24).map(one).sum()
}

#[test]
fn a_step_is_the_same_within_the_sweeps_margin_with_no_promises() {
    assert_eq!(
        bots_strays(&course::geometry().bake().unwrap(), |seed| Vec3::new(2.0 * seed as f32, 0.0, 3.0)),
        0
    );
}

#[test]
#[ignore = "needs SUREFOOT_DATA"]
fn it_is_the_same_in_the_real_levels() {
    for (name, spawn) in REAL_LEVELS {
        let level = Geometry::load(bot::data_file("levels", name).unwrap(), 1.0).unwrap().bake().unwrap();
        // Within the margin, a body may meet a slope's edge or its face. Rolling over the edge is a little faster.
        let strays = bots_strays(&level, |_| spawn.into());
        assert!(strays <= 72_000 / 10_000, "{name}: {strays}");
    }
}

#[test]
fn a_tap_of_drop_high_in_the_air_does_not_pass_a_shelf_below() {
    let mut builder = LevelBuilder::new();
    builder.add_box([0.0, -0.05, 0.0], [9.0, 0.1, 9.0], Tags::ONE_WAY);
    let (level, profile) = (builder.build().unwrap(), Tuning::ADVENTURE.build().unwrap());
    // The fall of 3 m takes 38 ticks.
    for tap in 0..34 {
        let mut hero = Character::at(Vec3::Y * 3.0);
        for tick in 0..60 {
            let intent = if tick == tap { Intent::IDLE.holding(Button::Drop) } else { Intent::IDLE };
            hero.step(&profile, &intent, &level, Tick::hz(60));
        }
        assert!(hero.is_grounded() && hero.position().y.abs() < 1e-3, "tapped in tick {tap}");
    }
}

proptest! {
    #![proptest_config(seeded(100))]

    #[test]
    fn it_is_the_same_for_any_play(play in strategies::play(), preset in 0..3usize, has_tags: bool, x in 0.0f32..44.0) {
        let mut geometry = course::geometry();
        geometry.parts.retain(|part| has_tags || part.tags.is_empty());
        let profile = [Tuning::ADVENTURE, Tuning::PLATFORMER, Tuning::PARKOUR][preset].build().unwrap();
        prop_assert_eq!(strays(&geometry.bake().unwrap(), Vec3::new(x, 0.0, 3.0), &profile, play.into_iter()), 0);
    }
}
