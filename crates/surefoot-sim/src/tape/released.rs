//! Tapes store intents and answers by position, and a replay of another revision compares nothing. So these tests read
//! the released samples as a replay does, and check every value against what was recorded.

use std::io::BufRead;

use flate2::bufread::DeflateDecoder;
use glam::Vec3;
use surefoot::intent::{Blow, Cues, Fence, Fences};
use surefoot::math::{Pose, Rotation};
use surefoot::world::{
    Capsule, ColliderId, Contact, Hit, Movement, Overlap, Ray, Region, Room, Surface, Sweep, Tags, Water,
    World,
};
use surefoot::{Buttons, Intent, Tick};

use super::answers::ReplayWorld;
use super::replay::{HEADER, next_record};
use super::words::Reader;
use super::{History, Kind};

/// Everything that one tape's worlds answered.
#[derive(Default)]
struct Answers {
    tags: Vec<Tags>,
    sweeps: Vec<Hit>,
    contacts: Vec<Contact>,
    rays: Vec<Hit>,
    movements: Vec<Movement>,
    depths: Vec<f32>,
    rooms: Vec<f32>,
}

impl Answers {
    /// Asks every question in turn until the step's record is used up. Only the one that is next gets an answer.
    fn hear(&mut self, world: &ReplayWorld<'_>) {
        let capsule = Capsule::sphere(Vec3::ZERO, 1.0);
        while world.bytes_left() > 0 {
            let before = world.bytes_left();
            world.nearby(&Region::between(Vec3::ZERO, Vec3::ONE), &mut |view| self.tags.push(view.tags()));
            self.sweeps.extend(world.sweep(&Sweep::new(capsule, Vec3::X, 1.0)));
            world.contacts(&Overlap::new(capsule, 0.0), &mut |contact| self.contacts.push(contact));
            self.rays.extend(world.ray(&Ray::new(Vec3::ZERO, Vec3::X, 1.0)));
            self.movements.extend(world.movement(ColliderId(0)));
            self.depths.extend(world.water_depth(&Water::new(Vec3::ZERO, Vec3::Y)));
            self.rooms.extend(Some(world.room(&Room::new(capsule, None, 1.0))).filter(|room| *room != 0.0));
            assert!(world.bytes_left() < before, "the record holds an answer to no known question");
        }
    }
}

fn read(tape: &[u8]) -> (Vec<(Tick, Intent)>, Answers) {
    let mut stream = std::io::BufReader::new(DeflateDecoder::new(&tape[HEADER as usize..]));
    let (mut history, mut steps, mut answers) = (History::default(), Vec::new(), Answers::default());
    let mut held = 0;
    while !stream.fill_buf().unwrap().is_empty() {
        if let (Kind::Step, _, bytes) = next_record(&mut stream, &mut history, &mut held).unwrap() {
            let mut reader = Reader(bytes);
            steps.push(reader.take((Tick::new(0.0), Intent::IDLE)));
            answers.hear(&ReplayWorld::new(reader));
        }
    }
    (steps, answers)
}

#[track_caller]
fn assert_all<T: PartialEq + std::fmt::Debug>(values: &[T], expected: T) {
    assert!(!values.is_empty() && values.iter().all(|value| *value == expected), "{values:?}");
}

#[test]
fn the_walk_is_a_second_at_five_metres_a_second_on_a_level_floor() {
    let (steps, answers) = read(include_bytes!("../../../../tests/released/samples/walk.tape"));
    assert_eq!(steps, [(Tick::hz(60), Intent::at_velocity(Vec3::X * 5.0)); 60]);
    assert!(!answers.sweeps.is_empty());
    for hit in answers.sweeps {
        assert!(hit.normal == Vec3::Y && hit.face_normal == Vec3::Y && hit.point.y.abs() < 1e-5, "{hit:?}");
    }
}

/// The release recorded these intents, in a world that always gave these answers. No two numbers are alike, so a field
/// that has moved cannot pass for another.
#[test]
fn every_kind_of_intent_and_of_answer_reads_as_it_was_written() {
    let (steps, answers) = read(include_bytes!("../../../../tests/released/samples/answers.tape"));
    let mut fences = Fences::NONE;
    fences.extend([Fence::new(Vec3::NEG_X, 0.25), Fence::new(Vec3::Z, 7.5)].into_iter().flatten());
    let buttons = Buttons::from_bytes([0b11, 0b100, 0x21, 0, 0x03, 0, 0, 0x04, 0, 0]);
    let intents = [
        Intent::toward([0.1, 0.2, 0.3]).with_buttons(buttons).aiming([0.4, 0.5, 0.6]),
        Intent::at_velocity([1.0, 2.0, 3.0]).facing([4.0, 5.0, 6.0]).within(fences),
        Intent::displaced([0.01, 0.02, 0.03]).turning(0.7).cued(Cues::RESIZE),
        Intent::lifted([0.04, 0.05, 0.06]).struck(Blow::new([7.0, 8.0, 9.0]).stunning(0.125)),
        Intent::IDLE.struck(Blow::new([1.5, 0.0, 3.5])),
    ];
    assert_eq!(steps[..5], intents.map(|intent| (Tick::split(0.01, 0.02), intent)));

    let surface = Surface::new(ColliderId(0x1234_5678_9abc_def0), Tags::LEDGE | Tags::custom(3));
    let pose = Pose::at([11.0, 12.0, 13.0]).turned(Rotation::new([0.0, 0.6, 0.0, 0.8]));
    assert_all(&answers.tags, Tags::WATER | Tags::LEDGE | Tags::WALL_RUN);
    assert_all(
        &answers.sweeps,
        Hit::new(0.003, [0.1, -0.01, 0.2], [0.0, 0.96, 0.28], surface).on_edge_of(Vec3::Y),
    );
    assert_all(&answers.contacts, Contact::new(0.5, [1.1, 1.2, 1.3], [0.6, 0.0, 0.8], surface));
    assert_all(&answers.rays, Hit::new(0.7, [2.1, 2.2, 2.3], [0.8, 0.6, 0.0], surface));
    assert_all(&answers.movements, Movement::at(pose).moving([0.7, 0.8, 0.9]).spinning([0.01, 0.02, 0.03]));
    assert_all(&answers.depths, 0.0625);
    assert_all(&answers.rooms, 0.03125);
}
