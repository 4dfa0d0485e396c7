//! Every step function, given NaN, infinities, and zero, negative and huge time steps.

use glam::Vec3;
use proptest::array::{uniform3, uniform4};
use proptest::collection::vec;
use proptest::prelude::*;
use surefoot::agent::{Agent, AgentTuning, Route, Surroundings};
use surefoot::animation::AnimationValues;
use surefoot::camera::{CameraTuning, Candidate, Director, Look, Rig, Subject};
use surefoot::intent::Blow;
use surefoot::math::{Acceleration, Gravity};
use surefoot::root_motion::{CrossFade, Delta, Gait, GaitPhase, Playhead, Track, Warp};
use surefoot::state::{self, State};
use surefoot::steering::{self, Avoidance, Crowd, Member, Path, Progress, Slot, Vehicle, Wander, Wish};
use surefoot::world::Floor;
use surefoot::{Character, Feedback, Intent, Tick};
use surefoot_sim::invariants::check_step;
use surefoot_sim::strategies::{self, wild_number, wild_tick};
use surefoot_tests::walker::bumpy_gait;
use surefoot_tests::{Noisy, seeded};

fn wild_vector() -> impl Strategy<Value = Vec3> + Clone {
    prop_oneof![uniform3(-10.0f32..10.0).boxed(), uniform3(wild_number()).boxed()].prop_map(Vec3::from)
}

fn wild_steps() -> impl Strategy<Value = Vec<([Vec3; 4], f32, Tick)>> {
    vec((uniform4(wild_vector()), wild_number(), wild_tick()), 1..40)
}

/// A snapshot refuses any number that is not finite.
fn restored<S: State>(state: S) -> Result<S, state::SnapshotError> {
    state::decode(state::encode(&state, &mut [0; 4096])?, state)
}

proptest! {
    #![proptest_config(seeded(300))]

    #[test]
    fn a_character_stays_finite(level in strategies::level(), tuning in strategies::tuning(), steps in wild_steps(), plain in strategies::intent()) {
        let (level, profile, mut hero, mut values) = (level.bake()?, tuning.build()?, Character::at(Vec3::ZERO), AnimationValues::default());
        for (index, ([a, b, c, _], number, tick)) in steps.into_iter().enumerate() {
            let intent = [Intent::toward(a).aiming(b), Intent::at_velocity(a).facing(b), Intent::displaced(a).turning(number), Intent::lifted(a), plain.struck(Blow::new(c).stunning(number)), plain][index % 6];
            let report = hero.step(&profile, &intent, &level, tick);
            values.update(&report, number, tick);
            prop_assert!(report.feedback.travel.is_finite() && tick.is_sound() != report.warnings().contains(surefoot::motor::Warnings::BAD_TICK));
            restored((hero, values))?;
        }
    }

    #[test]
    fn shuffled_contacts_and_a_restored_snapshot_give_the_same_bits(level in strategies::level(), tuning in strategies::tuning(), play in strategies::play()) {
        struct InOrder<'a>(Noisy<'a>);
        impl surefoot::world::World for InOrder<'_> {
            fn sweep(&self, query: &surefoot::world::Sweep) -> Option<surefoot::world::Hit> {
                self.0.sweep(query)
            }

            fn contacts(&self, query: &surefoot::world::Overlap, found: &mut dyn FnMut(surefoot::world::Contact)) {
                let mut all = Vec::new();
                self.0.contacts(query, &mut |contact| all.push(contact));
                all.sort_by_key(state::hash);
                all.into_iter().for_each(found);
            }
        }
        let (level, profile, mut hero) = (level.bake()?, tuning.build()?, Character::at(Vec3::ZERO));
        let backward = || Noisy { world: &level, metres: 0.0, degrees: 0.0 };
        for intent in play.iter().take(400) {
            let (from, mut twin) = (hero.position(), restored(hero)?);
            hero.step(&profile, intent, &backward(), Tick::hz(60));
            twin.step(&profile, intent, &InOrder(backward()), Tick::hz(60));
            prop_assert_eq!(hero.hash(), twin.hash());
            check_step(from, &hero, &profile, &level)?;
        }
    }

    #[test]
    fn laws_and_steering_stay_finite_and_within_their_speeds(steps in wild_steps(), points in vec(wild_vector(), 0..5)) {
        let (vehicle, mut progress, mut wander) = (Vehicle::new(7.0).powered(2.0, 30.0).responding(5.0).turning(2.0), Progress::default(), Wander::new(1));
        for ([a, b, c, d], number, tick) in steps {
            let members = [Member::new(0, a, b, 0.4), Member::new(1, c, d, number), Member::new(2, a, d, 0.4).yielding(false)];
            let (mut slots, mut cells) = ([Slot::default(); 3], [0; 9]);
            let crowd = Crowd::new(&members, Vec3::Y, number, &mut slots, &mut cells)?;
            for (index, velocity) in [
                steering::seek(a, b, 7.0),
                steering::pursue(a, &members[1], 7.0),
                steering::evade(a, &members[1], 7.0),
                steering::separation(a, members, number, 7.0),
                steering::cohesion(a, members, 7.0),
                steering::alignment(members, 7.0),
                steering::by_weight([(a, number), (b, 1.0)], 7.0),
                steering::by_priority([a, b], 7.0),
                vehicle.arrive(a, b, tick),
                vehicle.steer(Vec3::X, b, tick).velocity,
                progress.follow(&Path::new(&points).within(number), &vehicle, a, tick),
                wander.step(Vec3::X, b, number, number, tick),
                Acceleration::constant(5.0, 5.0).capped(7.0).glide(a, b, number).velocity,
            ].into_iter().enumerate() {
                prop_assert!(velocity.length() <= 7.001, "{index}: {velocity}");
            }
            prop_assert!(Avoidance::new(7.0).solid_velocity(&crowd.neighbours(0), &Wish::new(c).for_distance(number), tick).is_finite());
            prop_assert!(vehicle.steer(a, b, tick).displacement.is_finite() && Gravity::new(9.0).glide(a.x, Vec3::Y, tick.seconds()).velocity.is_finite());
            restored((progress, wander))?;
        }
    }

    #[test]
    fn root_motion_and_agents_stay_finite(steps in wild_steps(), points in vec(wild_vector(), 0..5)) {
        let (keys, mind) = (bumpy_gait(3.0), AgentTuning::HUMANOID.build()?);
        let (track, mut playhead, mut phase, mut fade, mut agent) = (Track::new(&keys)?.looping(), Playhead::default(), GaitPhase::default(), CrossFade::new(1.0), Agent::default());
        agent.follow();
        for ([a, b, c, _], number, tick) in steps {
            let (played, body) = (playhead.advance(&track, number, tick), Feedback::at(a));
            let delta = fade.mix(phase.advance(&[Gait::new(track, 1)], number, tick).delta, Warp::onto(b).facing(c).apply(&played, &body), tick);
            prop_assert!(delta.translation.is_finite() && delta.turn.is_finite());
            let plan = agent.plan(&mind, &body, &Surroundings::along(Route::new(&points)), tick);
            prop_assert!((0.0..=3.5).contains(&plan.speed) && (0.0..=1.0).contains(&plan.blend));
            restored((agent.drive(&mind, &plan, Some(Delta::new(c, number))), ((playhead, phase), (fade, agent))))?;
        }
    }

    #[test]
    fn cameras_stay_finite(steps in wild_steps()) {
        let (profiles, mut rigs, mut director) = ([CameraTuning::PARKOUR.build()?, CameraTuning::FIRST_PERSON.build()?], [Rig::default(); 2], Director::default());
        for ([a, b, c, d], number, tick) in steps {
            let mut subject = Subject::new(&Feedback::at(a), number);
            (subject.body.velocity, subject.wall_side) = (b, d.x);
            let bids = [0, 1].map(|index| {
                rigs[index].shake(&profiles[index], number, d);
                Candidate::new(index as u32, c[index] as i32, rigs[index].step(&profiles[index], &subject, Look::new(c.x, c.y), &Floor::default(), tick))
            });
            let shot = director.step(&bids, &subject, &Floor::default(), tick);
            prop_assert!((0.0..=1.0).contains(&shot.effects.radial_blur));
            restored((rigs, director))?;
        }
    }
}
