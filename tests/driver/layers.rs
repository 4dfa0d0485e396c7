//! Characters that pass through each other.

use glam::Vec3;
use surefoot::world::Floor;
use surefoot::{Intent, Tick, Tuning};
use surefoot_adapter::{Brief, Performer, Throng};
use surefoot_tests::assert_near;

/// The first of them runs along +X with this tilt, and the rest stand.
fn play(performers: &mut [Performer], tilt: f32, ticks: u32) {
    let (profile, world, tick) = (Tuning::ADVENTURE.build().unwrap(), Floor::default(), Tick::hz(60));
    let mut throng = Throng::default();
    for _ in 0..ticks {
        let crowd = throng.begin_tick(&mut (&mut *performers, &profile), &world, Vec3::Y, tick).unwrap();
        for (index, performer) in performers.iter_mut().enumerate() {
            let (near, mut brief) = (crowd.neighbours(index), Brief::new(&profile));
            brief.neighbours = Some(&near);
            performer.step(
                &brief,
                Intent::toward(Vec3::X * if index == 0 { tilt } else { 0.0 }),
                &world,
                tick,
            );
        }
    }
}

fn standing_at(x: f32, memberships: u32, filters: u32) -> Performer {
    let mut performer = Performer::default();
    performer.teleport(Vec3::X * x);
    performer.character.set_memberships(memberships);
    performer.character.set_layers(filters);
    performer
}

#[test]
fn two_meet_only_if_each_is_on_a_layer_that_the_other_collides_with() {
    for (memberships, filters, meet) in [(2, 3, true), (4, 7, false), (2, 2, false), (0, 3, false)] {
        let mut pair = [standing_at(0.0, 1, 3), standing_at(2.0, memberships, filters)];
        play(&mut pair, 1.0, 60);
        assert_eq!(pair[0].character.position().x < 1.21, meet, "{memberships} and {filters}");
        assert!(pair[1].character.is_grounded());
    }
}

#[test]
fn a_heap_of_corpses_does_not_hide_the_living_behind_it() {
    let mut all = vec![standing_at(0.0, 1, 1), standing_at(3.0, 1, 1)];
    all.extend((0..40u8).map(|nth| standing_at(2.0 + 0.01 * f32::from(nth), 0, 1)));
    play(&mut all, 1.0, 60);
    assert_near!(all[0].character.position().x, 3.0 - 0.8, 0.01);
}

#[test]
fn a_dodge_that_ends_inside_another_is_pushed_out() {
    let mut pair = [standing_at(0.0, 0, 1), standing_at(0.2, 1, 1)];
    play(&mut pair, 0.0, 10);
    assert_near!(pair[0].character.position().x, 0.0, 1e-4);
    pair[0].character.set_memberships(1);
    play(&mut pair, 0.0, 30);
    assert!(pair[0].character.position().distance(pair[1].character.position()) > 0.79);
}
