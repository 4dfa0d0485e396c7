//! A world's promises of room only save queries. A step without them must do the same.

use glam::Vec3;
use surefoot::world::{Contact, Hit, Overlap, Ray, Sweep, Water, World};
use surefoot::{Character, Tick};
use surefoot_level::BakedLevel;
use surefoot_sim::course;
use surefoot_tests::assert_near;
use surefoot_tests::bot::{self, Bot};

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

#[test]
fn a_step_is_the_same_within_the_sweeps_margin_with_no_promises() {
    let level = course::geometry().bake().unwrap();
    for seed in 0..24 {
        let profile = bot::tuning([2.0, 6.0, 20.0][seed as usize % 3]).build().unwrap();
        let (mut bot, mut hero) = (Bot::new(seed), Character::at(Vec3::new(2.0 * seed as f32, 0.0, 3.0)));
        for tick in 0..3000 {
            let (intent, mut twin) = (bot.intent(), hero);
            hero.step(&profile, &intent, &level, Tick::hz(60));
            twin.step(&profile, &intent, &Silent(&level), Tick::hz(60));
            assert_near!(hero.position().distance(twin.position()), 0.0, 0.005, "seed {seed}, tick {tick}");
            assert_eq!(hero.is_grounded(), twin.is_grounded(), "seed {seed}, tick {tick}");
        }
    }
}
