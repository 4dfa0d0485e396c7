//! Every errand ends: an agent arrives, or comes to rest with a status that says why.

use proptest::prelude::*;
use surefoot::agent::Status;
use surefoot_tests::rooms::{is_open, random_town};
use surefoot_tests::seeded;
use surefoot_tests::town::{Citizen, Order};

proptest! {
    // A smaller seed is no simpler a town.
    #![proptest_config(ProptestConfig { max_shrink_iters: 0, ..seeded(24) })]

    #[test]
    fn every_agent_with_a_free_and_reachable_goal_arrives_and_the_rest_are_blocked(seed in 0u32..1_000_000) {
        let mut town = random_town(seed);
        prop_assert!(town.settle(300.0).is_some(), "some never come to rest");
        prop_assert!(town.closest() > 0.79);
        for (index, citizen) in town.people.iter().enumerate() {
            let Order::Go(goal) = citizen.order else { continue };
            if citizen.status() == Status::Arrived {
                prop_assert!(citizen.position().with_y(0.0).distance(goal) < 0.021, "{index}");
                prop_assert_eq!(citizen.arrivals.len(), 1, "{}", index);
                continue;
            }
            prop_assert_eq!(citizen.status(), Status::Blocked, "{}", index);
            let others = town.people.iter().enumerate().filter(|(other, _)| *other != index);
            let bodies: Vec<_> = others.map(|(_, other)| Citizen::position(other)).collect();
            prop_assert!(!is_open(&town.map, &bodies, citizen.position(), goal), "{index} has a way");
        }
    }
}

/// In each of these, one agent finds two ways between bodies at rest, and both prove too tight.
#[test]
fn one_who_tries_two_ways_in_turn_comes_to_rest() {
    for seed in [666_006, 666_026] {
        assert!(random_town(seed).settle(300.0).is_some(), "{seed}");
    }
}
