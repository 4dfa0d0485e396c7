//! Boxes that are made up to get in a bot's way. They pass through the level and each other, as a game's do.

use glam::Vec3;

use crate::dice::{Dice, heading, hundredths};
use crate::scenario::file::{Key, PlatformFile, Triple};

/// The fastest wall, in m/s, that the motor promises to be pushed by.
const FASTEST: f32 = 100.0;
/// No leg is quicker than this many seconds.
const SHORTEST_LEG: f64 = 0.02;

/// A place on a platform's round.
#[derive(Clone, Copy)]
struct Stop {
    position: Vec3,
    turn_degrees: Vec3,
}

/// A platform that crosses the place of a bot's `feet`, and keeps moving for `seconds`.
pub(super) fn generate(feet: Vec3, seconds: f64, dice: &mut Dice) -> PlatformFile {
    let (size, stops) = match dice.below(9) {
        0..=2 => wall(feet, dice),
        3 | 4 => lift(feet, dice),
        5 => press(feet, dice),
        6 => raft(feet, dice),
        7 => return turntable(feet, dice),
        _ => return paddle(feet, dice),
    };
    let keys = shuttle(&stops, seconds, dice);
    PlatformFile { size: Some(Triple(size)), keys: Some(keys), ..PlatformFile::default() }
}

fn thickness(dice: &mut Dice) -> f32 {
    if dice.one_in(3) { dice.between(0.01, 0.05) } else { dice.between(0.1, 1.0) }
}

fn plate(dice: &mut Dice) -> Vec3 {
    Vec3::new(dice.between(1.5, 6.0), thickness(dice), dice.between(1.5, 6.0))
}

/// A point within a metre of `feet`, so that edges catch bots as well as faces do.
fn beside(feet: Vec3, dice: &mut Dice) -> Vec3 {
    feet + dice.heading() * dice.between(0.0, 1.0)
}

fn unturned(position: Vec3) -> Stop {
    Stop { position, turn_degrees: Vec3::ZERO }
}

/// From a kerb to twice a body's height. It mostly goes face first.
fn wall(feet: Vec3, dice: &mut Dice) -> (Vec3, Vec<Stop>) {
    let height = if dice.one_in(4) { dice.between(0.2, 1.5) } else { dice.between(2.0, 4.0) };
    let size = Vec3::new(thickness(dice), height, dice.between(1.5, 8.0));
    let degrees = dice.below(360) as f32;
    let skew = if dice.one_in(3) { dice.between(-60.0, 60.0).round() } else { 0.0 };
    // A turn about +Y takes +X toward -Z, which is against the way that headings count.
    let turn_degrees = Vec3::new(0.0, skew - degrees, 0.0);
    let middle = beside(feet, dice) + Vec3::Y * (0.5 * height - 0.1);
    let ends = [-dice.between(1.5, 6.0), dice.between(1.0, 6.0)];
    (size, ends.map(|along| Stop { position: middle + heading(degrees) * along, turn_degrees }).to_vec())
}

/// The middle of a plate whose top is a little under the ground at `feet`.
fn sunk(feet: Vec3, size: Vec3, dice: &mut Dice) -> Vec3 {
    beside(feet, dice) - Vec3::Y * (0.5 * size.y + dice.between(0.02, 0.4))
}

fn lift(feet: Vec3, dice: &mut Dice) -> (Vec3, Vec<Stop>) {
    let size = plate(dice);
    let bottom = sunk(feet, size, dice);
    (size, vec![unturned(bottom), unturned(bottom + Vec3::Y * dice.between(1.0, 8.0))])
}

/// It comes down from above, to anywhere from under the floor to a crouching body's head.
fn press(feet: Vec3, dice: &mut Dice) -> (Vec3, Vec<Stop>) {
    let size = plate(dice);
    let on_the_floor = beside(feet, dice) + Vec3::Y * (0.5 * size.y);
    let heights = [dice.between(2.2, 5.0), dice.between(-1.0, 1.5)];
    (size, heights.map(|height| unturned(on_the_floor + Vec3::Y * height)).to_vec())
}

/// It picks bots up, and then travels, turns and tilts with them.
fn raft(feet: Vec3, dice: &mut Dice) -> (Vec3, Vec<Stop>) {
    let size = plate(dice);
    let bottom = sunk(feet, size, dice);
    let afloat = bottom + Vec3::Y * dice.between(0.5, 1.5);
    let position = afloat + dice.heading() * dice.between(2.0, 10.0);
    let turn = Vec3::new(dice.between(-20.0, 20.0), dice.between(-90.0, 90.0), dice.between(-20.0, 20.0));
    let turn_degrees = if dice.one_in(2) { turn.round() } else { Vec3::ZERO };
    (size, vec![unturned(bottom), unturned(afloat), Stop { position, turn_degrees }])
}

/// A spinning floor, which rises slowly out of the ground.
fn turntable(feet: Vec3, dice: &mut Dice) -> PlatformFile {
    let size = plate(dice);
    let rising = Some(Triple(Vec3::Y * dice.between(0.3, 1.0)));
    PlatformFile { velocity: rising, ..spinner(size, sunk(feet, size, dice), dice) }
}

/// A wall that spins about its middle, as a revolving door does.
fn paddle(feet: Vec3, dice: &mut Dice) -> PlatformFile {
    let size = Vec3::new(dice.between(3.0, 8.0), dice.between(0.3, 3.0), thickness(dice));
    let middle = feet + dice.heading() * dice.between(1.0, 0.5 * size.x) + Vec3::Y * (0.5 * size.y - 0.1);
    spinner(size, middle, dice)
}

fn spinner(size: Vec3, position: Vec3, dice: &mut Dice) -> PlatformFile {
    let degrees = if dice.one_in(4) { dice.between(180.0, 720.0) } else { dice.between(20.0, 180.0) };
    PlatformFile {
        size: Some(Triple(size)),
        position: Some(Triple(hundredths(position))),
        spin_degrees: Some(degrees.round() * dice.pick(&[-1.0, 1.0])),
        ..PlatformFile::default()
    }
}

/// Keys that go along `stops` and back until `seconds` are up. Their times fall anywhere within a tick.
fn shuttle(stops: &[Stop], seconds: f64, dice: &mut Dice) -> Vec<Key> {
    let speed = if dice.one_in(4) { dice.between(8.0, FASTEST) } else { dice.between(0.5, 8.0) };
    let key = |at: f64, stop: &Stop| Key {
        at: (at * 1e3).round() / 1e3,
        position: Triple(hundredths(stop.position)),
        turn_degrees: Triple(stop.turn_degrees),
    };
    let back = stops[1..stops.len() - 1].iter().rev();
    let round = || stops.iter().chain(back.clone()).cycle();
    let mut time = f64::from(dice.between(0.0, 0.5));
    let mut keys = vec![key(time, &stops[0])];
    for (from, to) in round().zip(round().skip(1)) {
        if time >= seconds {
            break;
        }
        let leg = f64::from(from.position.distance(to.position) / speed).max(SHORTEST_LEG);
        time += leg;
        keys.push(key(time, to));
        // A platform that turned back every few ticks would rightly shake its riders, and that would look like jitter.
        if leg < 0.2 || dice.one_in(2) {
            time += f64::from(dice.between(0.2, 0.6));
            keys.push(key(time, to));
        }
    }
    keys
}
