//! What a character is doing, and what happened in its last step.

use core::ffi::c_char;

use surefoot::moves::EventKind;
use surefoot::world::ColliderId;
use surefoot::{Character, Mode, Report};

use crate::error::{SfError, SfStatus, c_text, exported};
use crate::intent::SfVec3;
use crate::memory::{get, opaque, plain, write};

/// What a character is doing. A later release may add more.
#[repr(C)]
#[derive(Clone, Copy)]
pub enum SfMode {
    Idle = 0,
    Run = 1,
    Sprint = 2,
    Jump = 3,
    Fall = 4,
    Crouch = 5,
    Slide = 6,
    Dash = 7,
    WallRun = 8,
    Hang = 9,
    Mantle = 10,
    Climb = 11,
    Swim = 12,
    Attack = 13,
    Stunned = 14,
    Launched = 15,
    Custom = 16,
    Vault = 17,
    WallSlide = 18,
    Slip = 19,
}

// Snapshots store the same numbers, so they never change. A new mode fails here until it has its name above.
const _: () =
    assert!(SfMode::Slip as usize + 1 == Mode::ALL.len() && SfMode::Slip as u32 == Mode::Slip as u32);

/// A character as it is now.
#[repr(C)]
#[derive(Clone, Copy)]
pub struct SfBody {
    pub size: u32,
    /// An `SfMode`.
    pub mode: u32,
    /// Of the whole state, and the same on every platform.
    pub hash: u64,
    /// Its feet.
    pub position: SfVec3,
    pub velocity: SfVec3,
    /// A level unit vector.
    pub facing: SfVec3,
    pub up: SfVec3,
    /// The ground's unit normal, or zero in the air.
    pub ground_normal: SfVec3,
    pub height: f32,
    pub is_grounded: u32,
    /// The `id` of the ground's material.
    pub material: u32,
    /// As traces spell it, such as "wall_run".
    pub mode_name: [c_char; 16],
}

plain!(SfBody up to mode_name: [c_char; 16]);

impl SfBody {
    pub(crate) fn of(character: &Character, hash: u64) -> Self {
        let body = character.body();
        Self {
            size: 0,
            mode: character.mode() as u32,
            hash,
            position: character.position().into(),
            velocity: character.velocity().into(),
            facing: character.facing().into(),
            up: body.up().into(),
            ground_normal: body.ground().map(|ground| ground.normal.into()).unwrap_or_default(),
            height: body.height(),
            is_grounded: character.is_grounded().into(),
            material: body.material().map_or(0, |material| material.id),
            mode_name: c_text(character.mode()),
        }
    }
}

/// Room for what one step did. A step fills it, and `sf_report_read`, `sf_report_event` and the camera read it.
#[repr(C)]
pub struct SfReport {
    pub size: u32,
    stamp: u32,
    room: [u64; 255],
}

opaque!(SfReport holds Report, stamped b"rprt");

/// What a report says of the whole step.
#[repr(C)]
#[derive(Clone, Copy)]
pub struct SfStep {
    pub size: u32,
    /// The number of the step. A rollback repeats it with the events.
    pub tick: u32,
    pub event_count: u32,
    /// Bits: 1 for a bad intent, 2 for a bad tick, 4 for a bad answer from the world, 8 while it is crushed, and 16 if a
    /// buffer was full.
    pub warnings: u32,
    /// Whether it is in a dash's window of invulnerability.
    pub is_invulnerable: u32,
    /// The feet before the step, for drawing between ticks.
    pub start: SfVec3,
    /// The normal of the wall that it runs along, slides down, climbs or hangs from, or zero.
    pub wall: SfVec3,
}

plain!(SfStep up to wall: SfVec3);

/// The kinds of event. Pass over any that a later release adds.
#[repr(C)]
#[derive(Clone, Copy)]
pub enum SfEventKind {
    /// `from_mode` is what it jumped from.
    Jumped = 0,
    /// `value` is the metres fallen, and `speed` that of the impact.
    Landed = 1,
    /// `value` is the step's height, which is negative going down.
    Stepped = 2,
    /// It went from `from_mode` to `to_mode`.
    ModeChanged = 3,
    /// `button` asked for it, toward `vector`, and `value` attacks came straight before.
    Attacked = 4,
    /// `vector` is the blow's velocity.
    Struck = 5,
    /// `collider` has left it no room.
    Crushed = 6,
    /// It met `collider` at `point` at `speed`, and `vector` is the normal.
    Touched = 7,
    Other = 8,
}

/// Something that happened, for sounds and effects. Its kind says which fields count.
#[repr(C)]
#[derive(Clone, Copy, Default)]
pub struct SfEvent {
    pub size: u32,
    /// An `SfEventKind`.
    pub kind: u32,
    pub collider: u64,
    pub tags: u32,
    pub from_mode: u32,
    pub to_mode: u32,
    pub button: u32,
    pub value: f32,
    pub speed: f32,
    pub point: SfVec3,
    pub vector: SfVec3,
}

plain!(SfEvent up to vector: SfVec3);

fn event(kind: EventKind) -> SfEvent {
    let of = |kind: SfEventKind| SfEvent { kind: kind as u32, ..SfEvent::default() };
    match kind {
        EventKind::Jumped { from, .. } => SfEvent { from_mode: from as u32, ..of(SfEventKind::Jumped) },
        EventKind::Landed { impact_speed, fall_height, surface, .. } => SfEvent {
            value: fall_height,
            speed: impact_speed,
            collider: surface.collider.0,
            tags: surface.tags.bits(),
            ..of(SfEventKind::Landed)
        },
        EventKind::Stepped { height, .. } => SfEvent { value: height, ..of(SfEventKind::Stepped) },
        EventKind::ModeChanged { from, to, .. } => {
            SfEvent { from_mode: from as u32, to_mode: to as u32, ..of(SfEventKind::ModeChanged) }
        }
        EventKind::Attacked { button, direction, chain, .. } => SfEvent {
            button: button as u32,
            vector: direction.unwrap_or_default().into(),
            value: chain as f32,
            ..of(SfEventKind::Attacked)
        },
        EventKind::Struck { velocity, .. } => SfEvent { vector: velocity.into(), ..of(SfEventKind::Struck) },
        EventKind::Crushed { collider, .. } => SfEvent { collider: collider.0, ..of(SfEventKind::Crushed) },
        _ => of(SfEventKind::Other),
    }
}

fn events(report: &Report) -> impl Iterator<Item = SfEvent> {
    let touches = report.outcome.touches().iter().filter(|touch| touch.surface.collider != ColliderId::FENCE);
    report.events().iter().map(|it| event(it.kind)).chain(touches.map(|touch| SfEvent {
        kind: SfEventKind::Touched as u32,
        collider: touch.surface.collider.0,
        tags: touch.surface.tags.bits(),
        speed: touch.speed,
        point: touch.point.into(),
        vector: touch.normal.into(),
        ..SfEvent::default()
    }))
}

#[unsafe(no_mangle)]
pub unsafe extern "C" fn sf_report_read(
    report: *const SfReport,
    step: *mut SfStep,
    error: *mut SfError,
) -> SfStatus {
    exported!(error, {
        let report = get(report)?;
        let summary = SfStep {
            size: 0,
            tick: report.tick,
            event_count: events(report).count() as u32,
            warnings: report.warnings().bits(),
            is_invulnerable: report.invulnerable.into(),
            start: report.feedback.start.unwrap_or(report.feedback.position).into(),
            wall: report.wall.unwrap_or_default().into(),
        };
        write(step, summary)
    })
}

/// Gives one of the step's `event_count` events, which are in order.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn sf_report_event(
    report: *const SfReport,
    index: u32,
    event: *mut SfEvent,
    error: *mut SfError,
) -> SfStatus {
    exported!(error, {
        let found = events(get(report)?).nth(index as usize);
        write(
            event,
            found.ok_or_else(|| SfStatus::BadValue.because(format_args!("the step has no event {index}")))?,
        )
    })
}
