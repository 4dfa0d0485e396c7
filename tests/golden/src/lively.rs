//! A group rides a rocking ship. It meets ice, a belt, a wind, a plough, a crusher and a turn of gravity.

use surefoot::group::{self, Jostle};
use surefoot::math::{Pose, Rotation, Vec3};
use surefoot::moves::EventKind;
use surefoot::state::hash;
use surefoot::steering::{Crowd, Member, Slot};
use surefoot::world::{ColliderId, Material, Movement};
use surefoot::{Button, Character, Intent, Tick, Tuning};
use surefoot_level::{Index, Level, Mover, Placement, index_size};

/// On the yard's open floor: a row on its ice, one on the head of the first, one on the belt and one under the crusher.
const PLACES: [[f32; 3]; 6] = [
    [-20.0, 0.0, 20.0],
    [-19.0, 0.0, 20.1],
    [-18.0, 0.0, 19.9],
    [-20.0, 1.9, 20.05],
    [-20.0, 0.3, 30.0],
    [-20.0, 0.0, 40.0],
];
const COUNT: usize = PLACES.len();

/// The whole yard is the ship.
fn ship(time: f32) -> Movement {
    let (velocity, spin) = (Vec3::new(12.0, 0.5, -3.0), Vec3::new(0.004, 0.05, 0.0));
    let turn = Rotation::about(spin, spin.length() * time);
    Movement::at(Pose::at(velocity * time).turned(turn)).moving(velocity).spinning(spin)
}

/// A box that starts at `start` on the ship, and moves over it at `velocity`.
fn aboard(id: u64, size: [f32; 3], start: [f32; 3], velocity: Vec3, time: f32) -> Mover {
    let mut movement = ship(time);
    let turn = movement.pose.rotation;
    let position = movement.pose.position + turn * (Vec3::from(start) + velocity * time);
    movement.velocity = movement.velocity_at(position) + turn * velocity;
    movement.pose.position = position;
    let mut mover = Mover::cuboid(ColliderId(id), size);
    mover.movement = movement;
    mover
}

fn movers(time: f32) -> [Mover; 3] {
    let belt = Material::PLAIN.with_velocity(Vec3::X).with_speed_scale(0.6);
    [
        aboard(1, [0.1, 1.5, 6.0], [-26.0, 0.8, 20.0], Vec3::X * 4.0, time),
        aboard(2, [12.0, 0.2, 4.0], [-20.0, 0.1, 30.0], Vec3::ZERO, time).with_material(belt),
        aboard(3, [8.0, 0.5, 8.0], [-20.0, 4.0, 40.0], Vec3::NEG_Y * 2.0, time),
    ]
}

/// Gives nothing unless somebody was crushed and somebody stood on another.
pub(crate) fn play(yard: &Level<'_>, emit: &mut dyn FnMut(u64)) -> Option<()> {
    let (profile, tick) = (Tuning::ADVENTURE.build().ok()?, Tick::hz(40));
    let mut characters = PLACES.map(Character::at);
    let mut index = Index::new([0; index_size(4)]);
    let (mut slots, mut cells) = ([Slot::default(); COUNT], [0; 33]);
    let (mut was_crushed, mut was_stacked) = (false, false);
    for number in 0..160 {
        let time = number as f32 * tick.seconds();
        let (movers, placements) = (movers(time), [Placement::moving(1, *yard, ship(time))]);
        let world = Level::default().with_movers(&movers).with_placements(&placements);
        let world = world.indexed(&mut index).ok()?;

        characters[4].add_acceleration([0.0, 1.0, 3.0]);
        match number {
            0 => characters[3].set_world_velocity(ship(0.0).velocity_at(Vec3::from(PLACES[3]))),
            60 => characters[4].add_impulse([1.0, 5.0, 0.0]),
            130 => characters[2].set_up([1.0, -0.4, 0.2]),
            _ => {}
        }

        let mut cast = (&mut characters[..], &profile);
        if group::carry(&mut cast, &world, tick) {
            let members: [_; COUNT] = core::array::from_fn(|index| group::member(&mut cast, index));
            let crowd = Crowd::new(&members, Vec3::Y, 5.0, &mut slots, &mut cells).ok()?;
            group::push_apart(&mut cast, &crowd, &mut [Jostle::default(); COUNT], &world);
        }
        let members: [_; COUNT] =
            core::array::from_fn(|index| Member::of(index as u32, &characters[index].feedback()));
        let crowd = Crowd::new(&members, Vec3::Y, 5.0, &mut slots, &mut cells).ok()?;
        for (index, character) in characters.iter_mut().enumerate() {
            let intent = match (index, number) {
                (1, 20..30) | (4, 30..90) => Intent::toward(Vec3::X),
                (1 | 4, 100..120) => Intent::IDLE.holding(Button::Jump),
                _ => Intent::IDLE,
            };
            let intent = intent.within(crowd.neighbours(index).fences(tick));
            let report = character.step(&profile, &intent, &world, tick);
            was_crushed |=
                report.events().iter().any(|event| matches!(event.kind, EventKind::Crushed { .. }));
            was_stacked |= character.body().is_on_another();
        }
        emit(hash(&characters));
    }
    (was_crushed && was_stacked).then_some(())
}
