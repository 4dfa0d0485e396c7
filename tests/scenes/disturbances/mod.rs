//! Law 6: every mode meets every disturbance. `modes` has a row for each mode, and this file a check for each
//! disturbance. A new one of either does not compile without its own.

mod modes;
mod trial;

use glam::Vec3;
use modes::{ROWS, Row};
use surefoot::intent::Blow;
use surefoot::moves::{EventKind, Reason};
use surefoot::steering::Member;
use surefoot::world::Tags;
use surefoot::{Intent, Mode, Tick, state};
use trial::Trial;

/// Declares a test for each disturbance, which tries the check of that name on every mode.
macro_rules! disturbances {
    ($($name:ident),* $(,)?) => {
        mod every_mode_meets {
            $(#[test]
            fn $name() {
                super::cross(super::$name);
            })*
        }
    };
}

disturbances!(
    a_blow,
    a_new_velocity,
    an_impulse,
    a_wind,
    a_teleport,
    a_nudge,
    a_shifted_origin,
    a_moving_platform,
    a_vanishing_platform,
    water,
    a_neighbour,
    a_new_profile,
    a_new_up,
    a_pause,
    an_action_clip,
    a_restored_snapshot,
);

type Verdict = Result<(), String>;

macro_rules! expect {
    ($holds:expr, $($seen:tt)+) => {
        let holds: bool = $holds;
        if !holds {
            return Err(format!($($seen)+));
        }
    };
}

fn cross(check: fn(Trial, &Row) -> Verdict) {
    let fault =
        |row: &Row| check(row.begin(Vec3::ZERO), row).err().map(|seen| format!("{}: {seen}", row.mode));
    let faults: Vec<_> = ROWS.iter().filter_map(fault).collect();
    assert!(faults.is_empty(), "{faults:#?}");
}

fn stayed_outside(trial: &Trial) -> Verdict {
    expect!(trial.deepest < 0.03, "{} m inside something", trial.deepest);
    Ok(())
}

/// Both must give the same bits for a second.
fn go_on_alike(mut trial: Trial, mut twin: Trial) -> Verdict {
    for tick in 0..60 {
        let (ours, theirs) = (trial.ticks(1).hero().hash(), twin.ticks(1).hero().hash());
        expect!(ours == theirs, "differs after {tick} ticks");
    }
    Ok(())
}

/// Knockback of 8 m/s under a drag of 8 carries the body a metre.
fn a_blow(mut trial: Trial, row: &Row) -> Verdict {
    let start = trial.position();
    trial.intent = Intent::IDLE.struck(Blow::new(Vec3::NEG_Z * 8.0));
    let stunned = if row.mode == Mode::Launched { Mode::Launched } else { Mode::Stunned };
    expect!(trial.ticks(1).mode() == stunned, "became {}", trial.mode());
    expect!(!trial.hero().feedback().in_control, "kept control");
    let carried = start.z - trial.ticks(180).position().z;
    expect!((carried - 1.0).abs() < 0.05, "was carried {carried} m");
    expect!(trial.hero().feedback().in_control, "never got control back");
    stayed_outside(&trial)
}

/// A spring of 10 m/s lifts a body 0.9 m in a tenth of a second, or 0.69 m against the drag of water.
fn a_new_velocity(mut trial: Trial, _: &Row) -> Verdict {
    let start = trial.position();
    trial.performer.character.set_velocity(Vec3::Y * 10.0);
    let rise = trial.ticks(6).position().y - start.y;
    expect!((0.65..1.01).contains(&rise), "rose {rise} m");
    stayed_outside(&trial)
}

/// The same from an impulse, on top of what it had. It is no blow.
fn an_impulse(mut trial: Trial, row: &Row) -> Verdict {
    // A vault's rise, like a step's, is no velocity to add to.
    let without = trial.clone().ticks(if row.mode == Mode::Vault { 0 } else { 6 }).position();
    trial.performer.character.add_impulse(Vec3::Y * 10.0);
    expect!(trial.ticks(1).events().all(|kind| kind.name() != "struck"), "was struck");
    let rise = trial.ticks(5).position().y - without.y;
    expect!((0.65..1.01).contains(&rise), "rose {rise} m more");
    stayed_outside(&trial)
}

/// A crosswind of 16 m/s² moves a free body 8 cm in a tenth of a second. Against a drag of 8, it moves one 6.2 cm.
fn a_wind(mut trial: Trial, row: &Row) -> Verdict {
    let wind = if row.mode == Mode::WallRun { Vec3::X } else { Vec3::Z };
    let mut twin = trial.clone();
    for _ in 0..6 {
        trial.performer.character.add_acceleration(wind * 16.0);
        trial.ticks(1);
    }
    let drift = (trial.position() - twin.ticks(6).position()).dot(wind);
    // A stick in the air steers against it.
    let least = if matches!(row.mode, Mode::Jump | Mode::Fall) { 0.03 } else { 0.06 };
    expect!(
        (least..0.081).contains(&drift) && trial.mode() == twin.mode(),
        "drifted {drift} m, in {}",
        trial.mode()
    );
    stayed_outside(&trial)
}

fn a_teleport(mut trial: Trial, row: &Row) -> Verdict {
    let far = Vec3::new(-150.0, 0.0, 150.0);
    trial.performer.teleport(far);
    trial.intent = Intent::IDLE;
    let why = trial.ticks(1).events().find_map(|kind| match kind {
        EventKind::ModeChanged { why, .. } => Some(why),
        _ => None,
    });
    expect!(why == (row.mode != Mode::Idle).then_some(Reason::Teleported), "changed mode for {why:?}");
    expect!(trial.ticks(30).position().distance(far) < 1e-3, "went on to {}", trial.position());
    expect!(trial.mode() == Mode::Idle, "is in {}", trial.mode());
    Ok(())
}

/// It goes on as it would have, 10 cm further along the wall or the floor.
fn a_nudge(mut trial: Trial, row: &Row) -> Verdict {
    let offset = if row.mode == Mode::WallRun { Vec3::X } else { Vec3::Z } * 0.1;
    let mut twin = trial.clone();
    trial.nudge(offset);
    for _ in 0..30 {
        let apart = trial.ticks(1).position() - twin.ticks(1).position();
        expect!(
            apart.distance(offset) < 1e-3 && trial.mode() == twin.mode(),
            "is {apart} away in {}",
            trial.mode()
        );
    }
    Ok(())
}

fn a_shifted_origin(mut trial: Trial, _: &Row) -> Verdict {
    let offset = Vec3::new(64.0, -32.0, 16.0);
    let mut twin = trial.clone();
    trial.performer.shift_origin(offset);
    trial.origin += offset;
    for _ in 0..30 {
        let apart = trial.ticks(1).position() - twin.ticks(1).position();
        expect!(
            apart.distance(offset) < 1e-3 && trial.mode() == twin.mode(),
            "is {apart} away in {}",
            trial.mode()
        );
    }
    Ok(())
}

/// With the whole scene under way, the motion within it is the same.
fn a_moving_platform(start: Trial, row: &Row) -> Verdict {
    for velocity in [Vec3::new(-9.0, 0.0, 4.0), Vec3::new(3.0, 2.0, 0.0)] {
        let mut moving = row.begin(velocity);
        let mut still = start.clone();
        for tick in 0..30 {
            let apart = moving.ticks(1).position() - moving.origin - still.ticks(1).position();
            expect!(
                apart.length() < 0.05,
                "at {velocity}, is {apart} away after {tick} ticks, in {}",
                moving.mode()
            );
        }
        stayed_outside(&moving)?;
    }
    Ok(())
}

/// With nothing left, it ends up falling freely.
fn a_vanishing_platform(mut trial: Trial, _: &Row) -> Verdict {
    trial.blocks.clear();
    trial.has_steep_bank = false;
    trial.intent = Intent::IDLE;
    let before = trial.ticks(90).hero().velocity();
    let pull = (before - trial.ticks(6).hero().velocity()) * 10.0;
    expect!(matches!(trial.mode(), Mode::Fall | Mode::Launched), "is in {}", trial.mode());
    expect!(pull.distance(Vec3::Y * 20.0) < 0.01, "is pulled at {pull}");
    Ok(())
}

/// A flood 9 m deep brings it to the surface, with three quarters of its 1.8 m under. A hold is kept under water.
fn water(mut trial: Trial, row: &Row) -> Verdict {
    trial.blocks.retain(|block| block.2 != Tags::WATER);
    trial.blocks.push(([-200.0, 0.0, -200.0], [200.0, 9.0, 200.0], Tags::WATER));
    trial.intent = Intent::IDLE;
    trial.ticks(600);
    if matches!(row.mode, Mode::Hang | Mode::Climb) {
        expect!(trial.mode() == row.mode, "let go for {}", trial.mode());
    } else {
        expect!(trial.mode() == Mode::Swim, "is in {}", trial.mode());
        expect!((trial.position().y - 7.65).abs() < 0.02, "floats at {}", trial.position().y);
    }
    stayed_outside(&trial)
}

/// Somebody stands where it was going.
fn a_neighbour(mut trial: Trial, _: &Row) -> Verdict {
    let (start, mut scout) = (trial.position(), trial.clone());
    let way = (scout.ticks(20).position() - start).normalize_or(Vec3::X);
    let mut other = Member::new(1, start, Vec3::ZERO, 0.4).yielding(false);
    while trial.gap_to(&other) < 0.05 {
        other.position += way * 0.01;
    }
    trial.neighbour = Some(other);
    for _ in 0..90 {
        let gap = trial.ticks(1).gap_to(&other);
        expect!(gap > -0.01, "is {} m inside the other", -gap);
    }
    stayed_outside(&trial)
}

/// A wider body with every move switched off ends up standing or running.
fn a_new_profile(mut trial: Trial, row: &Row) -> Verdict {
    let tuning = &mut trial.tuning;
    tuning.body.radius = 0.5;
    for enabled in [
        &mut tuning.sprint.enabled,
        &mut tuning.crouch.enabled,
        &mut tuning.slide.enabled,
        &mut tuning.dash.enabled,
        &mut tuning.wall_run.enabled,
        &mut tuning.ledge.enabled,
        &mut tuning.climb.enabled,
        &mut tuning.swim.enabled,
        &mut tuning.attack.enabled,
        &mut tuning.hurt.enabled,
        &mut tuning.vault.enabled,
        &mut tuning.wall_slide.enabled,
        &mut tuning.slip.enabled,
    ] {
        *enabled = false;
    }
    // A jump and a mantle are seen through, and a game's move has switches of its own.
    let goes_on =
        matches!(row.mode, Mode::Idle | Mode::Run | Mode::Jump | Mode::Fall | Mode::Mantle | Mode::Custom);
    expect!((trial.ticks(1).mode() == row.mode) == goes_on, "is in {} at once", trial.mode());
    trial.intent = Intent::IDLE;
    expect!(trial.ticks(240).mode() == Mode::Idle, "ends in {}", trial.mode());
    expect!((trial.hero().body().radius(), trial.hero().body().height()) == (0.5, 1.8), "has another size");
    stayed_outside(&trial)
}

/// Gravity reverses, and the body falls away from the floor without ever being in it.
fn a_new_up(mut trial: Trial, row: &Row) -> Verdict {
    let start = trial.position();
    trial.performer.character.set_up(Vec3::NEG_Y);
    trial.intent = Intent::IDLE;
    trial.ticks(150);
    // A hold and the water's surface may keep it.
    if !matches!(row.mode, Mode::Hang | Mode::Climb | Mode::Swim) {
        expect!(trial.position().y > start.y + 5.0, "is at {} in {}", trial.position(), trial.mode());
    }
    stayed_outside(&trial)
}

fn a_pause(mut trial: Trial, row: &Row) -> Verdict {
    let twin = trial.clone();
    for _ in 0..30 {
        trial.step(Tick::new(0.0));
        expect!(trial.position() == twin.position() && trial.mode() == row.mode, "moved in the pause");
        expect!(trial.events().next().is_none(), "had an event in the pause");
    }
    go_on_alike(trial, twin)
}

/// The clip steps half a metre to the left in a tenth of a second. A move that has its own way to go ignores that.
fn an_action_clip(mut trial: Trial, row: &Row) -> Verdict {
    let start = trial.position();
    trial.performer.perform("sidestep", None);
    let aside = start.z - trial.ticks(6).position().z;
    let expected = if row.follows_clips { 0.5 } else { 0.0 };
    expect!((aside - expected).abs() < 0.01, "went {aside} m aside");
    // It waits for these to end, since they would ignore it.
    let wait = if matches!(row.mode, Mode::Dash | Mode::Mantle | Mode::Vault) { 30 } else { 0 };
    expect!(!trial.ticks(6 + wait).performer.is_acting(), "still acts");
    stayed_outside(&trial)
}

fn a_restored_snapshot(mut trial: Trial, _: &Row) -> Verdict {
    let twin = trial.clone();
    let fresh = Trial::new(&[], Vec3::ZERO).performer.character;
    trial.performer.character =
        state::decode(state::encode(trial.hero(), &mut [0; 2048]).unwrap(), fresh).unwrap();
    go_on_alike(trial, twin)
}
