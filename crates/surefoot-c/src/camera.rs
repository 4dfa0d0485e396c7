//! The follow camera.

use surefoot::camera::Look;
use surefoot_adapter::Operator;

use crate::error::{SfError, SfStatus, exported};
use crate::host_world::{SfWorld, with_world};
use crate::intent::{SfDrive, SfIntent, SfVec3, tick};
use crate::level::SfQuat;
use crate::memory::{check_writable, get, get_mut, init, opaque, plain, read, write};
use crate::report::SfReport;
use crate::tuning::SfTuning;

/// The seconds in which a camera blends to another tuning.
const BLEND_TIME: f32 = 0.3;

/// A camera that follows a character. It needs no allocator, and can be copied.
#[repr(C)]
pub struct SfCamera {
    pub size: u32,
    stamp: u32,
    room: [u64; 255],
}

opaque!(SfCamera holds Operator, stamped b"camr");

/// What a camera is told of one drawn frame.
#[repr(C)]
#[derive(Clone, Copy)]
pub struct SfFrame {
    pub size: u32,
    pub seconds: f32,
    /// How far the frame is behind the end of the last tick, from 0 to 1 of a tick.
    pub lag: f32,
    /// The radians by which the player turns the view.
    pub look_right: f32,
    pub look_up: f32,
    /// Whether a camera with `lock.enabled` is to keep the feet at `target` in view.
    pub has_target: u32,
    pub target: SfVec3,
}

plain!(SfFrame up to target: SfVec3);

/// What to draw. It looks along its own -Z.
#[repr(C)]
#[derive(Clone, Copy)]
pub struct SfShot {
    pub size: u32,
    pub position: SfVec3,
    pub rotation: SfQuat,
    pub forward: SfVec3,
    /// The vertical field of view, in radians.
    pub fov: f32,
    pub near_plane: f32,
}

plain!(SfShot up to near_plane: f32);

/// Makes it a camera that will cut to behind its character.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn sf_camera_init(camera: *mut SfCamera, error: *mut SfError) -> SfStatus {
    exported!(error, { init(camera, Operator::default()) })
}

/// Moves it for one frame, after the character whose last step `report` is of. Before the first tick, a step of zero
/// seconds gives a report.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn sf_camera_step(
    camera: *mut SfCamera,
    tuning: *const SfTuning,
    report: *const SfReport,
    frame: *const SfFrame,
    world: *const SfWorld,
    shot: *mut SfShot,
    error: *mut SfError,
) -> SfStatus {
    exported!(error, {
        let (operator, profile) = (get_mut(camera)?, get(tuning)?.camera()?);
        let (report, frame) = (get(report)?, read(frame)?);
        let tick = tick(frame.seconds)?;
        if !((0.0..=1.0).contains(&frame.lag) && frame.look_right.is_finite() && frame.look_up.is_finite()) {
            return Err(SfStatus::BadValue.because("a frame's lag must be from 0 to 1, and its look finite"));
        }
        check_writable(shot)?;
        let feet = report.feedback.position;
        let mut subject =
            report.subject().at(feet + (report.feedback.start.unwrap_or(feet) - feet) * frame.lag);
        subject.target = (frame.has_target != 0).then(|| frame.target.finite("the target")).transpose()?;
        let seen = with_world(world, |world| {
            operator.feel(report);
            Ok(operator.step(
                profile,
                BLEND_TIME,
                &subject,
                Look::new(frame.look_right, frame.look_up),
                world,
                tick,
            ))
        })?;
        let [x, y, z, w] = seen.rotation.into();
        let rotation = SfQuat { x, y, z, w };
        let (position, forward) = (seen.position.into(), seen.forward().into());
        write(
            shot,
            SfShot { size: 0, position, rotation, forward, fov: seen.lens.fov, near_plane: seen.lens.near },
        )
    })
}

/// Sets an intent's motion from a stick that is held to the `right` of the screen and `away` from the player. In first person,
/// or over the shoulder, it sets the facing and the aim too.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn sf_camera_steer(
    camera: *const SfCamera,
    right: f32,
    away: f32,
    intent: *mut SfIntent,
    error: *mut SfError,
) -> SfStatus {
    exported!(error, {
        SfVec3 { x: right, y: away, z: 0.0 }.finite("the stick")?;
        let steering = get(camera)?.steering([right, away]);
        let facing = steering.facing.unwrap_or_default().into();
        let drive = SfDrive::Stick as u32;
        write(
            intent,
            SfIntent {
                drive,
                motion: steering.movement.into(),
                facing,
                aim: steering.aim.into(),
                ..read(intent)?
            },
        )
    })
}
