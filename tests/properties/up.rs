//! Crowds whose members do not share an up.

use glam::Vec3;
use proptest::array::uniform3;
use proptest::prelude::*;
use surefoot::math::Rotation;
use surefoot::steering::{Avoidance, Crowd, Member, Slot, Wish};
use surefoot::world::Floor;
use surefoot::{Character, Intent, Tick, Tuning};
use surefoot_tests::seeded;

fn direction() -> impl Strategy<Value = Vec3> {
    let any = uniform3(-1.0f32..1.0).prop_map(|parts| Vec3::from(parts).normalize_or(Vec3::X));
    prop_oneof![4 => any, 1 => Just(Vec3::Y), 1 => Just(Vec3::NEG_Y), 1 => Just(Vec3::Z)]
}

/// The gap between two capsules, by trying points along both.
fn gap(a: &Member, b: &Member) -> f32 {
    let spine = |it: Member| (0..=50).map(move |step| it.position + it.up * (0.4 + step as f32 / 50.0));
    let distances = spine(*a).flat_map(|mine| spine(*b).map(move |theirs| mine.distance(theirs)));
    distances.fold(f32::MAX, f32::min) - 0.8
}

fn member(id: u32, position: Vec3, up: Vec3) -> Member {
    let mut member = Member::new(id, position, Vec3::ZERO, 0.4);
    member.up = up;
    member
}

proptest! {
    #![proptest_config(seeded(200))]

    #[test]
    fn bodies_at_any_angles_that_go_to_their_fences_stay_apart(
        places in prop::collection::vec((uniform3(-1.5f32..1.5), direction()), 2..6),
        cells in prop::sample::select(vec![2, 9, 300]),
    ) {
        let members: Vec<_> = places.into_iter().zip(0..).map(|((at, up), id)| member(id, at.into(), up)).collect();
        let (mut slots, mut cells) = (vec![Slot::default(); members.len()], vec![0; cells]);
        let crowd = Crowd::new(&members, Vec3::Y, 8.0, &mut slots, &mut cells).unwrap();
        // Each heads for the middle at 30 m/s, as far as its fences let it.
        let advance = |(index, member): (usize, &Member)| {
            let way = -(member.position + member.up * 0.9).clamp_length_max(0.5);
            let fences = crowd.neighbours(index).fences(Tick::hz(60));
            let limits = fences.as_slice().iter().filter(|fence| fence.normal().dot(way) < 0.0);
            let share = limits.map(|fence| fence.gap() / -fence.normal().dot(way)).fold(1.0, f32::min);
            let mut moved = *member;
            moved.position += way * share;
            moved
        };
        let after: Vec<_> = members.iter().enumerate().map(advance).collect();
        for first in 0..members.len() {
            for second in 0..first {
                let before = gap(&members[first], &members[second]);
                prop_assert!(before < 0.001 || gap(&after[first], &after[second]) > -0.001, "{first} and {second}");
            }
        }
    }

    #[test]
    fn two_who_meet_on_a_wall_or_a_ceiling_pass_as_they_do_on_the_floor(up in direction()) {
        let ends = |up: Vec3| {
            let ahead = up.any_orthonormal_vector();
            let turn = Rotation::facing(ahead, up);
            let (profile, tick) = (Tuning::ADVENTURE.build().unwrap(), Tick::hz(60));
            let mut pair = [Vec3::new(0.1, 0.0, 3.0), Vec3::new(0.0, 0.0, -3.0)].map(|at| Character::at(turn * at));
            for body in &mut pair {
                body.set_up(up);
                body.settle(&profile, &Floor::facing(up));
            }
            for _ in 0..240 {
                let members = [0, 1].map(|id| Member::of(id, &pair[id as usize].feedback()));
                assert!(members[0].position.distance(members[1].position) > 0.799);
                let (mut slots, mut cells) = ([Slot::default(); 2], [0; 65]);
                let crowd = Crowd::new(&members, Vec3::Y, 5.0, &mut slots, &mut cells).unwrap();
                for (index, speed) in [(0, 1.5), (1, -1.5)] {
                    let near = crowd.neighbours(index);
                    let velocity = Avoidance::new(2.0).velocity(&near, &Wish::new(ahead * speed), tick);
                    pair[index].step(&profile, &Intent::at_velocity(velocity).within(near.fences(tick)), &Floor::facing(up), tick);
                }
            }
            pair.map(|body| turn.inverse() * body.position())
        };
        let (turned, level) = (ends(up), ends(Vec3::Y));
        prop_assert!(level[0].z < -2.0 && level[1].z > 2.0);
        prop_assert!(turned[0].distance(level[0]) < 0.02 && turned[1].distance(level[1]) < 0.02, "{turned:?} {level:?}");
    }
}
