//! Crowds of bare discs.

use glam::Vec3;
use proptest::prelude::*;
use surefoot::Tick;
use surefoot::steering::{Avoidance, Crowd, Member, Slot, Wish};
use surefoot_tests::throng::Throng;
use surefoot_tests::{heading, seeded};

#[test]
fn all_cross_the_circle_and_the_lattice_and_nobody_overlaps_anywhere() {
    for (throng, arrivals) in
        [(Throng::circle(), 1.0), (Throng::lattice(10), 1.0), (Throng::scattered(10), 0.5)]
    {
        let outcome = throng.play(throng.stepper());
        assert!(outcome.arrived >= arrivals && outcome.deepest < 0.002, "{}: {outcome:?}", throng.name);
    }
}

#[test]
fn wide_dense_blocks_pass_through_each_other_whichever_way_they_face() {
    for degrees in [0.0, 31.0] {
        let (mut throng, way) = (Throng::scattered(40), heading(degrees));
        throng
            .trips
            .iter_mut()
            .flatten()
            .for_each(|point| *point = way * point.x + way.cross(Vec3::Y) * point.z);
        // Unhindered, the trip takes 55 s. Were the blocks to jam, only their edges would be through by now.
        throng.time_limit = 90.0;
        let outcome = throng.play(throng.stepper());
        assert!(outcome.arrived > 0.4 && outcome.deepest < 0.002, "{degrees} degrees: {outcome:?}");
    }
}

#[test]
fn avoidance_keeps_to_its_acceleration_its_turn_rate_and_its_edges() {
    let (mut avoidance, tick) = (Avoidance::new(2.0), Tick::hz(30));
    (avoidance.acceleration, avoidance.turn_rate) = (3.0, 2.0);
    let edges = [
        [Vec3::new(-20.0, 0.0, 0.5), Vec3::new(20.0, 0.0, 0.5)],
        [Vec3::new(20.0, 0.0, -0.5), Vec3::new(-20.0, 0.0, -0.5)],
    ];
    let mut pair =
        [0, 1].map(|id| Member::new(id, heading(180.0 * id as f32).round() * 5.0, Vec3::ZERO, 0.4));
    for _ in 0..270 {
        let (frozen, mut slots, mut cells) = (pair, [Slot::default(); 2], [0; 9]);
        let crowd = Crowd::new(&frozen, Vec3::Y, 8.0, &mut slots, &mut cells).unwrap();
        for (index, member) in pair.iter_mut().enumerate() {
            let wish = Wish::new(Vec3::X * (3.0 * index as f32 - 1.5)).between(&edges);
            let next = avoidance.velocity(&crowd.neighbours(index), &wish, tick);
            assert!(
                next.distance(member.velocity) <= 0.1001
                    && (member.velocity.length() < 0.01 || next.angle_between(member.velocity) < 0.068)
            );
            (member.position, member.velocity) = (member.position + next / 30.0, next);
        }
        assert!(
            pair[0].position.distance(pair[1].position) > 0.8
                && pair.iter().all(|member| member.position.z.abs() <= 0.5)
        );
    }
    assert!(pair[0].position.x < -5.0 && pair[1].position.x > 5.0);
}

fn members() -> impl Strategy<Value = Vec<Member>> {
    // Whole numbers make ties, and members in the same place.
    let coordinate = || prop_oneof![-6.0f32..6.0, (-3i8..3).prop_map(f32::from)];
    prop::collection::vec((coordinate(), coordinate(), 0.0f32..360.0), 1..150).prop_map(|places| {
        places
            .into_iter()
            .zip(0..)
            .map(|((x, z, way), id)| Member::new(id, [x, 0.0, z], heading(way), 0.3).yielding(id % 5 > 0))
            .collect()
    })
}

proptest! {
    #![proptest_config(seeded(150))]

    #[test]
    fn the_grid_finds_the_ten_nearest_that_comparing_all_pairs_does(members in members(), range in 0.5f32..9.0, cells in 2usize..600) {
        let (mut slots, mut cells) = (vec![Slot::default(); members.len()], vec![0; cells]);
        let crowd = Crowd::new(&members, Vec3::Y, range, &mut slots, &mut cells).unwrap();
        for (index, me) in members.iter().enumerate() {
            let apart = |other: Member| other.position.distance(me.position);
            let mut all: Vec<_> = members.iter().filter(|other| other.id != me.id).copied().map(apart).filter(|distance| *distance <= range).collect();
            all.sort_by(f32::total_cmp);
            let found: Vec<_> = crowd.neighbours(index).iter().map(apart).collect();
            prop_assert_eq!(found.len(), all.len().min(10));
            prop_assert!(found.iter().zip(&all).all(|(found, expected)| (found - expected).abs() < 1e-4), "{found:?} {all:?}");
        }
    }

    #[test]
    fn a_solid_velocity_keeps_to_the_fences_and_changes_only_if_it_must(members in members()) {
        let (mut slots, mut cells, tick) = (vec![Slot::default(); members.len()], vec![0; 1025], Tick::hz(10));
        let (crowd, avoidance) = (Crowd::new(&members, Vec3::Y, 5.0, &mut slots, &mut cells).unwrap(), Avoidance::new(2.0));
        for (index, member) in members.iter().enumerate() {
            let (near, wish) = (crowd.neighbours(index), Wish::new(-member.position));
            let fences = near.fences(tick);
            let spare = |velocity: Vec3| fences.as_slice().iter().map(|fence| fence.gap() + 0.1 * velocity.dot(fence.normal())).fold(1.0, f32::min);
            let (free, solid) = (avoidance.velocity(&near, &wish, tick), avoidance.solid_velocity(&near, &wish, tick));
            prop_assert!(spare(solid) > -1e-3, "{index} crosses a fence by {}", -spare(solid));
            let is_apart = near.iter().all(|other| other.position.distance(member.position) > 0.01);
            prop_assert!(!is_apart || spare(free) < 1e-4 || solid.distance(free) < 1e-4, "{index}: {free} became {solid}");
        }
    }

    #[test]
    fn neither_the_order_of_members_nor_the_storage_changes_a_bit(
        (members, shuffled) in members().prop_flat_map(|members| (Just(members.clone()), Just(members).prop_shuffle())),
        cells in 2usize..600,
    ) {
        let steer = |members: &[Member], cells: usize| {
            let (mut slots, mut cells) = (vec![Slot::default(); members.len()], vec![0; cells]);
            let crowd = Crowd::new(members, Vec3::Y, 5.0, &mut slots, &mut cells).unwrap();
            let one = |(index, member): (usize, &Member)| {
                let near = crowd.neighbours(index);
                (member.id, format!("{:?} {:?}", Avoidance::new(2.0).solid_velocity(&near, &Wish::new(-member.position), Tick::hz(30)), near.fences(Tick::hz(30))))
            };
            members.iter().enumerate().map(one).collect::<std::collections::BTreeMap<_, _>>()
        };
        prop_assert_eq!(steer(&members, 1025), steer(&shuffled, cells));
    }
}

#[test]
fn each_in_a_heap_gets_ten_that_it_overlaps_whatever_the_storage_and_the_order() {
    let member =
        |id: u32| Member::new(id, heading(137.5 * id as f32) * (id % 2) as f32 * 0.02, Vec3::ZERO, 0.3);
    let picks = |members: &[Member], cells: usize| {
        let (mut slots, mut cells) = (vec![Slot::default(); members.len()], vec![0; cells]);
        let crowd = Crowd::new(members, Vec3::Y, 5.0, &mut slots, &mut cells).unwrap();
        let of = |index: usize| {
            (members[index].id, crowd.neighbours(index).iter().map(|other| other.id).collect())
        };
        (0..members.len()).map(of).collect::<std::collections::BTreeMap<u32, Vec<u32>>>()
    };
    let mut members: Vec<_> = (0..500).map(member).collect();
    // These share the heap's cell in the smallest grid, and touch nobody.
    members.extend((500..600).map(|id| Member::new(id, Vec3::X * (id as f32 - 490.0), Vec3::ZERO, 0.3)));
    let expected = picks(&members, 4097);
    for id in 0..500 {
        assert!(expected[&id].len() == 10 && expected[&id].iter().all(|other| *other < 500 && *other != id));
    }
    // Pushing off the same few would leave the rest unopposed.
    let picked: std::collections::BTreeSet<_> = (0..500).flat_map(|id| &expected[&id]).collect();
    assert!(picked.len() > 400, "{}", picked.len());
    members.reverse();
    assert_eq!(picks(&members, 2), expected);
}
