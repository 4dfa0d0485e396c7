//! Which clip shows what a character is doing, and how fast it plays.

use surefoot::math::{clamp, flatten, max};
use surefoot::moves::EventKind;
use surefoot::{Mode, Profile, Report, Tick};

use super::fades::{FADE, Shown};
use crate::clips::{ClipId, ClipRole, Repertoire, RootClip};

/// A landing is shown from this many m/s of impact, for as long as the body goes slower than the second.
const HARD_LANDING: f32 = 3.0;
const LANDING_SPEED: f32 = 1.0;
/// The m/s over which a croucher walks and a swimmer swims. Each stops again under half of it.
const CROUCH_WALKING: f32 = 0.2;
const SWIMMING: f32 = 0.6;
/// The fastest that a clip is played to keep up with a move.
const FASTEST: f32 = 4.0;
/// A vault lasts about this many times its rise.
const VAULT_LENGTH: f32 = 2.5;

/// The clip to show after `before`, and whether it has begun afresh. With none, the gaits are shown.
pub(super) fn choose(
    clips: &Repertoire,
    profile: &Profile,
    report: &Report,
    before: &Shown,
    tick: Tick,
) -> Option<(Shown, bool)> {
    let was = |role: ClipRole| before.clip_id() == Some(ClipId::Role(role));
    let goes_on = |role: ClipRole| {
        was(role) && clips.role(role).is_some_and(|clip| before.time < clip.duration() - FADE)
    };
    let event = event_role(report).filter(|role| clips.role(*role).is_some());
    let body = &report.feedback;
    let speed = flatten(body.velocity, body.up).length();
    let is_moving = |role: ClipRole, least: f32| speed > if was(role) { 0.5 * least } else { least };
    let shows = |role: ClipRole| event == Some(role) || goes_on(role);

    let wanted = match report.mode {
        Mode::Jump if shows(ClipRole::TakeOff) => ClipRole::TakeOff,
        Mode::Jump => ClipRole::Jump,
        Mode::Idle | Mode::Run if shows(ClipRole::Land) && speed < LANDING_SPEED => ClipRole::Land,
        Mode::Crouch if is_moving(ClipRole::CrouchWalk, CROUCH_WALKING) => ClipRole::CrouchWalk,
        Mode::Crouch => ClipRole::Crouch,
        Mode::Slide => ClipRole::Slide,
        Mode::Dash if clips.role(ClipRole::Dash).is_some() => ClipRole::Dash,
        Mode::WallRun if report.wall_side() < 0.0 => ClipRole::WallRunLeft,
        Mode::WallRun => ClipRole::WallRunRight,
        Mode::WallSlide => ClipRole::WallSlide,
        Mode::Slip => ClipRole::Slip,
        Mode::Vault => ClipRole::Vault,
        Mode::Hang => ClipRole::Hang,
        Mode::Mantle => ClipRole::Mantle,
        Mode::Climb => ClipRole::Climb,
        Mode::Swim if is_moving(ClipRole::Swim, SWIMMING) => ClipRole::Swim,
        Mode::Swim => ClipRole::Tread,
        Mode::Stunned if clips.role(ClipRole::Stunned).is_some() => ClipRole::Stunned,
        Mode::Launched => ClipRole::Launched,
        _ if !body.grounded => ClipRole::Fall,
        _ if body.height < profile.tuning().body.height => ClipRole::Crouch,
        _ => return None,
    };
    let (role, clip) = clips.for_role(wanted)?;
    let is_fresh = event == Some(role);
    let rate = play_rate(role, clip, profile, report);
    let start = if was(role) && !is_fresh { before.time } else { 0.0 };
    let mut shown = Shown::new(ClipId::Role(role), start + rate * tick.seconds(), rate);
    // The last pose of a clip that plays once is held, however far the frame lags.
    if !role.loops() && shown.time > clip.duration() + tick.seconds() {
        shown.rate = 0.0;
    }
    if role.loops() {
        shown.time = shown.time_within(clip.duration(), true);
    }
    shown.is_mirrored = role != wanted && matches!(role, ClipRole::WallRunLeft | ClipRole::WallRunRight);
    Some((shown, is_fresh))
}

/// The clip that an event of this step starts.
fn event_role(report: &Report) -> Option<ClipRole> {
    report.events().iter().rev().find_map(|event| match event.kind {
        EventKind::Jumped { .. } => Some(ClipRole::TakeOff),
        EventKind::Landed { impact_speed, .. } if impact_speed > HARD_LANDING => Some(ClipRole::Land),
        EventKind::Struck { .. } => Some(ClipRole::Stunned),
        _ => None,
    })
}

fn play_rate(role: ClipRole, clip: &RootClip, profile: &Profile, report: &Report) -> f32 {
    let (tuning, body) = (profile.tuning(), &report.feedback);
    let speed = flatten(body.velocity, body.up).length();
    let own_speed = |tuned: f32| max(Some(clip.speed()).filter(|speed| *speed > 0.1).unwrap_or(tuned), 1e-3);
    let rate = match role {
        ClipRole::CrouchWalk if report.mode == Mode::Crouch => speed / own_speed(tuning.crouch.speed),
        ClipRole::CrouchWalk => 0.0,
        ClipRole::WallRunLeft | ClipRole::WallRunRight => speed / own_speed(speed),
        ClipRole::Climb => {
            let rate = body.velocity.length() / max(tuning.climb.speed, 1e-3);
            if body.velocity.dot(body.up) < -speed { -rate } else { rate }
        }
        ClipRole::Swim => max(speed / max(tuning.swim.speed, 1e-3), 0.5),
        ClipRole::Dash => clip.duration() / tuning.dash.duration,
        ClipRole::Vault | ClipRole::Mantle if report.mode == Mode::Mantle => {
            clip.duration() / tuning.ledge.mantle_time
        }
        ClipRole::Vault => clip.duration() / (VAULT_LENGTH * tuning.vault.time),
        _ => 1.0,
    };
    clamp(rate, -FASTEST, FASTEST)
}
