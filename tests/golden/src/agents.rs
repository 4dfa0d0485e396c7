//! Agents cross a ring on their gaits while a flyer, a wanderer and a warped lunge go by.

use surefoot::agent::{Agent, AgentTuning, Route, Surroundings};
use surefoot::math::{Rotation, Vec3};
use surefoot::root_motion::{CrossFade, Gait, GaitPhase, Key, Playhead, Track, Warp};
use surefoot::state::hash;
use surefoot::steering::{
    self, Avoidance, Crowd, Member, Path, Progress, Repeat, Slot, Vehicle, Wander, Wish,
};
use surefoot::{Character, Tick, Tuning};
use surefoot_level::Level;

const COUNT: usize = 12;

pub(crate) fn play(level: &Level<'_>, emit: &mut dyn FnMut(u64)) -> Option<()> {
    let (body, mind, tick) =
        (Tuning::ADVENTURE.build().ok()?, AgentTuning::HUMANOID.build().ok()?, Tick::hz(50));
    let walk = [
        Key::new(0.0, Vec3::ZERO, 0.0),
        Key::new(0.4, [0.03, 0.02, 0.6], 0.3),
        Key::new(1.1, [0.0, 0.0, 1.3], 0.7),
    ];
    let run = [
        Key::new(0.0, Vec3::ZERO, 0.0),
        Key::new(0.3, [0.02, 0.1, 1.1], 0.0),
        Key::new(0.7, [0.0, 0.0, 2.9], 0.0),
    ];
    let (walk, run) = (Track::new(&walk).ok()?, Track::new(&run).ok()?);
    let (gaits, middle) = ([Gait::new(walk, 1), Gait::new(run, 1)], Vec3::new(-20.0, 0.0, 0.0));
    let spoke = |index: usize| Rotation::about(Vec3::Y, 0.52 * index as f32) * Vec3::X * 5.0;
    let mut cast: [_; COUNT] = core::array::from_fn(|index| {
        (Character::at(middle + spoke(index)), (Agent::default(), GaitPhase::default()))
    });
    cast.iter_mut().for_each(|(_, (agent, _))| agent.follow());

    let (flyer, sky) = (
        Vehicle::new(20.0).responding(12.0).powered(2.0, 90.0).turning(3.0),
        [Vec3::X * 9.0, Vec3::Y * 9.0, Vec3::Z * 9.0],
    );
    let (mut flight, mut progress, mut wander) = ([Vec3::ZERO; 2], Progress::default(), Wander::new(5));
    let (mut playhead, mut fade, mut slots, mut cells) =
        (Playhead::default(), CrossFade::new(3.0), [Slot::default(); COUNT], [0; 65]);
    for _ in 0..400 {
        let members: [_; COUNT] = core::array::from_fn(|index| {
            Member::of(index as u32, &cast[index].0.feedback()).yielding(cast[index].1.0.is_travelling())
        });
        let crowd = Crowd::new(&members, Vec3::Y, 5.0, &mut slots, &mut cells).ok()?;
        for (index, (character, (agent, phase))) in cast.iter_mut().enumerate() {
            let (near, points) =
                (crowd.neighbours(index), [middle - spoke(index), middle - spoke(index + 1)]);
            let plan = agent.plan(
                &mind,
                &character.feedback(),
                &Surroundings::along(Route::new(&points)).among(&near),
                tick,
            );
            let played = phase.advance(&gaits, plan.speed_share(), tick);
            character.step(&body, &agent.drive(&mind, &plan, Some(played.delta)), level, tick);
        }
        let ([position, velocity], near) = (flight, crowd.neighbours(0));
        let wishes = [
            (
                progress.follow(&Path::new(&sky).within(2.0).repeating(Repeat::Loop), &flyer, position, tick),
                1.0,
            ),
            (wander.step(Vec3::X, Vec3::Y, 2.0, 1.5, tick), 1.0),
            (steering::pursue(position, &members[1], 5.0) + steering::evade(position, &members[2], 4.0), 0.2),
            (
                steering::separation(middle, near.iter(), 4.0, 1.0)
                    + steering::cohesion(middle, near.iter(), 1.0),
                0.5,
            ),
            (Avoidance::new(3.0).solid_velocity(&near, &Wish::new(-spoke(0)), tick), 0.5),
        ];
        let glide = flyer.steer(velocity, steering::by_weight(wishes, 20.0), tick);
        flight = [position + glide.displacement, glide.velocity];
        let played = playhead.advance(&walk.looping(), 1.7, tick);
        let delta = fade.mix(
            played.delta,
            Warp::onto(middle).facing(Vec3::X).apply(&played, &cast[0].0.feedback()),
            tick,
        );
        emit(hash(&((cast, flight), (delta.translation, delta.turn))));
    }
    Some(())
}
