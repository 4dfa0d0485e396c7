//! A small game that uses the API widely.

use std::error::Error;

use surefoot::agent::{Agent, AgentTuning, Status, Surroundings};
use surefoot::animation::AnimationValues;
use surefoot::camera::{CameraTuning, Candidate, Director, Look, Rig};
use surefoot::debug::{Role, Sink};
use surefoot::input::{FixedStep, View, dead_zone};
use surefoot::intent::Blow;
use surefoot::math::{Pose, Vec3};
use surefoot::moves::EventKind;
use surefoot::root_motion::{Gait, GaitPhase, Key, Marker, Playhead, Track, Warp};
use surefoot::settings::{Settings, Value};
use surefoot::steering::{Crowd, Member, Path, Progress, Slot, Vehicle};
use surefoot::world::{ColliderId, Contact, Floor, Hit, Movement, Overlap, Sweep, Tags, World};
use surefoot::{Button, Buttons, Character, Intent, Mode, Tick, Tuning, state};
use surefoot_adapter::{Brief, Errand, Performer};
use surefoot_level::{LevelBuilder, Mover};
use surefoot_sim::tape::{Recorder, Tape};
use surefoot_sim::{Feel, Geometry, Navigation, conformance};

type Outcome = Result<(), Box<dyn Error>>;

/// Only the required methods.
struct OwnWorld(Floor);

impl World for OwnWorld {
    fn sweep(&self, query: &Sweep) -> Option<Hit> {
        self.0.sweep(query)
    }

    fn contacts(&self, query: &Overlap, found: &mut dyn FnMut(Contact)) {
        self.0.contacts(query, found);
    }
}

struct Top(f32);

impl Sink for Top {
    fn line(&mut self, from: Vec3, _: Vec3, role: Role) {
        self.0 = if role == Role::Body { self.0.max(from.y) } else { self.0 };
    }
}

#[test]
fn a_player_jumps_is_filmed_and_is_recorded() -> Outcome {
    let mut tuning = Tuning::PLATFORMER;
    tuning.ground.speed = 4.0;
    tuning.set(Tuning::field("jump", "height").ok_or("no such field")?, Value::Number(1.5))?;
    let (profile, lens, world) = (tuning.build()?, CameraTuning::FOLLOW.build()?, OwnWorld(Floor::default()));
    let (mut hero, mut clock, mut buttons) = (Character::at([0.0; 3]), FixedStep::hz(50), Buttons::NONE);
    let (mut rig, mut director, mut values) =
        (Rig::seeded(1), Director::default(), AnimationValues::default());
    let (mut recorder, mut fall) = (Recorder::new(Vec::new()), 0.0);
    buttons.set(Button::Jump, true);
    let stick = View::new(Vec3::NEG_Z, Vec3::Y, Vec3::Y).direction(dead_zone([0.0, 1.0], 0.1, 0.9));
    for _ in 0..(0..20).map(|_| clock.advance(0.1)).sum() {
        let report = recorder.step(
            0,
            &mut hero,
            &profile,
            &Intent::toward(stick).with_buttons(buttons),
            &world,
            clock.tick(),
        );
        recorder.end_tick();
        values.update(&report, 0.05, clock.tick());
        let bid = Candidate::new(0, 0, rig.step(&lens, &report.subject(), Look::NONE, &world, clock.tick()));
        assert!(
            director.step(&[bid], &report.subject(), &world, clock.tick()).position.z > hero.position().z
        );
        for event in report.events() {
            if let EventKind::Landed { fall_height, .. } = event.kind {
                fall = fall_height;
            }
        }
    }
    assert!((fall - 1.5).abs() < 0.02 && (values.speed - 1.0).abs() < 0.01 && hero.mode() == Mode::Run);
    assert_eq!(Tape::from_bytes(recorder.finish()?)?.replay(|_| {})?.ticks, 100);
    assert!(Feel::measure(&tuning, 60)?.meets(&"jump_height>=1.49".parse()?));

    let saved = state::decode(state::encode(&hero, &mut [0; 4096])?, Character::at([0.0; 3]))?;
    assert_eq!(saved.hash(), hero.hash());
    let report = hero.step(&profile, &Intent::IDLE.struck(Blow::new([3.0, 0.0, 0.0])), &world, clock.tick());
    let mut top = Top(0.0);
    hero.draw(&profile, &report, &mut top);
    assert!(report.mode == Mode::Stunned && (top.0 - 1.8).abs() < 1e-3);
    Ok(())
}

#[test]
fn a_lift_carries_a_roll_to_its_target() -> Outcome {
    let mut builder = LevelBuilder::new();
    builder.add_box([0.0, -9.0, 0.0], [9.0, 1.0, 9.0], Tags::LEDGE).on_layers(1);
    let (baked, profile, tick) = (builder.build()?, Tuning::ADVENTURE.build()?, Tick::hz(60));
    let (keys, markers) =
        ([Key::new(0.0, [0.0; 3], 0.0), Key::new(1.0, [0.0, 0.0, 2.0], 0.0)], [Marker::new(0.5, 7)]);
    let (roll, mut playhead, mut passed) = (Track::new(&keys)?.marked(&markers)?, Playhead::default(), 0);
    let (mut lift, mut hero) =
        ([Mover::cuboid(ColliderId(1), [9.0, 1.0, 9.0]).at([0.0, -0.5, 0.0])], Character::at([0.0; 3]));
    hero.settle(&profile, &baked.level().with_movers(&lift));
    for number in 1..=60u8 {
        lift[0].movement = Movement::at(Pose::at(Vec3::Y * (f32::from(number) / 60.0 - 0.5))).moving(Vec3::Y);
        let (played, body) = (playhead.advance(&roll, 1.0, tick), hero.feedback());
        passed += played.markers().count();
        let intent = Warp::onto([0.0, 1.0, -3.0]).apply(&played, &body).intent(&body);
        hero.step(&profile, &intent, &baked.level().with_movers(&lift), tick);
    }
    assert!(passed == 1 && hero.position().distance(Vec3::new(0.0, 1.0, -3.0)) < 0.01);
    Ok(())
}

#[test]
fn a_guard_a_performer_and_a_flyer_reach_their_goals() -> Outcome {
    let mut yard = Geometry::default();
    yard.add_box("floor", [-9.0, -1.0, -9.0], [9.0, 0.0, 9.0]).add_box(
        "wall",
        [2.0, 0.0, -2.0],
        [3.0, 2.0, 2.0],
    );
    let (level, body, mind) = (yard.bake()?, Tuning::ADVENTURE.build()?, AgentTuning::COMBAT.build()?);
    let (mesh, goal, tick) =
        (Navigation::bake(&yard, &body.tuning().body, Vec3::Y, None)?, Vec3::X * 6.0, Tick::hz(60));
    let keys = [Key::new(0.0, [0.0; 3], 0.0), Key::new(0.7, [0.0, 0.0, 2.5], 0.0)];
    let (gaits, planned) =
        ([Gait::new(Track::new(&keys)?, 1)], mesh.plan(Vec3::ZERO, goal, &level).ok_or("no route")?);
    let (mut guard, mut agent, mut phase) =
        (Character::at(Vec3::ZERO), Agent::default(), GaitPhase::default());
    let (mut performer, mut brief, points) = (Performer::default(), Brief::new(&body), [Vec3::Y * 9.0, goal]);
    let (flyer, mut progress, mut flight) =
        (Vehicle::new(9.0).responding(12.0), Progress::default(), (Vec3::ZERO, Vec3::ZERO));
    brief.errand = Some((&mind, Errand::Go(-goal)));
    agent.follow();
    for _ in 0..400 {
        let (members, mut slots, mut cells) = ([Member::of(0, &guard.feedback())], [Slot::default()], [0; 9]);
        let crowd = Crowd::new(&members, Vec3::Y, 5.0, &mut slots, &mut cells)?;
        let near = crowd.neighbours(0);
        let plan = agent.plan(
            &mind,
            &guard.feedback(),
            &Surroundings::along(planned.route()).on(&mesh).among(&near),
            tick,
        );
        let played = phase.advance(&gaits, plan.speed_share(), tick);
        guard.step(&body, &agent.drive(&mind, &plan, Some(played.delta)), &level, tick);
        performer.step(&brief, Intent::IDLE, &level, tick);
        let glide = flyer.steer(flight.1, progress.follow(&Path::new(&points), &flyer, flight.0, tick), tick);
        flight = (flight.0 + glide.displacement, glide.velocity);
    }
    assert_eq!(agent.status(), Status::Arrived);
    assert!(
        [guard.position(), -performer.character.position(), flight.0]
            .iter()
            .all(|end| end.distance(goal) < 0.03)
    );
    assert_eq!(conformance::check(&conformance::geometry().bake()?, 0.001), []);
    Ok(())
}
