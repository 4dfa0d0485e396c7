//! A character alone, which needs no allocator.

use surefoot::Character;
use surefoot::state::{self, SnapshotError};
use surefoot::wire::{self, WireError};

use crate::error::{Outcome, SfError, SfStatus, exported};
use crate::host_world::{SfWorld, with_world};
use crate::intent::{SfIntent, SfVec3, tick};
use crate::memory::{array, check_room, fill, get, get_mut, init, opaque, read, write};
use crate::report::{SfBody, SfReport};
use crate::tuning::SfTuning;

/// All that a character remembers. A copy is a snapshot for a rollback. To store or send one, use `sf_character_save`.
#[repr(C)]
pub struct SfCharacter {
    pub size: u32,
    stamp: u32,
    room: [u64; 127],
}

opaque!(SfCharacter holds Character, stamped b"char");

/// What can be done to a character from outside, each with a vector.
#[repr(C)]
pub enum SfChange {
    /// Puts the feet there, at rest.
    Teleport = 0,
    /// Faces that way.
    Facing = 1,
    /// Makes that way up.
    Up = 2,
    /// Gives it that velocity.
    Velocity = 3,
    /// Adds that to its velocity in the next step, as a spring does.
    Impulse = 4,
    /// Adds that acceleration in the next step, as a wind does.
    Acceleration = 5,
    /// Keeps it to the plane with that normal, as in a side-scroller. Zero frees it.
    Plane = 6,
    /// Follows a world that has been moved by that much.
    Origin = 7,
}

pub(crate) fn apply(character: &mut Character, change: u32, vector: SfVec3) -> Outcome {
    let vector = vector.finite("the vector")?;
    match change {
        _ if change == SfChange::Teleport as u32 => character.teleport(vector),
        _ if change == SfChange::Facing as u32 => character.set_facing(vector),
        _ if change == SfChange::Up as u32 => character.set_up(vector),
        _ if change == SfChange::Velocity as u32 => character.set_velocity(vector),
        _ if change == SfChange::Impulse as u32 => character.add_impulse(vector),
        _ if change == SfChange::Acceleration as u32 => character.add_acceleration(vector),
        _ if change == SfChange::Plane as u32 => character.lock_to_plane(vector),
        _ if change == SfChange::Origin as u32 => character.shift_origin(vector),
        _ => return Err(SfStatus::BadValue.because(format_args!("{change} is no SfChange"))),
    }
    Ok(())
}

/// The bytes that a packet took, or would take.
pub(crate) const fn packet_length(written: Result<&[u8], WireError>) -> usize {
    match written {
        Ok(packet) => packet.len(),
        Err(WireError::NeedsRoom(bytes)) => bytes,
        Err(_) => usize::MAX,
    }
}

/// Makes it a character at rest with its feet at `position`, facing -Z with +Y up.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn sf_character_init(
    character: *mut SfCharacter,
    position: SfVec3,
    error: *mut SfError,
) -> SfStatus {
    exported!(error, { init(character, Character::at(position.finite("the position")?)) })
}

/// Moves it for a tick of `seconds`, after the world has moved. Zero is a pause. `report` may be null.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn sf_character_step(
    character: *mut SfCharacter,
    tuning: *const SfTuning,
    intent: *const SfIntent,
    world: *const SfWorld,
    seconds: f32,
    report: *mut SfReport,
    error: *mut SfError,
) -> SfStatus {
    exported!(error, {
        let (character, profile) = (get_mut(character)?, get(tuning)?.character()?);
        let (intent, tick) = (read(intent)?.checked()?, tick(seconds)?);
        if !report.is_null() {
            check_room(report)?;
        }
        with_world(world, |world| {
            let step = character.step(profile, &intent, world, tick);
            if report.is_null() { Ok(()) } else { init(report, step) }
        })
    })
}

#[unsafe(no_mangle)]
pub unsafe extern "C" fn sf_character_read(
    character: *const SfCharacter,
    body: *mut SfBody,
    error: *mut SfError,
) -> SfStatus {
    exported!(error, {
        get(character).and_then(|character| write(body, SfBody::of(character, character.hash())))
    })
}

/// Makes an `SfChange` to it.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn sf_character_change(
    character: *mut SfCharacter,
    change: u32,
    vector: SfVec3,
    error: *mut SfError,
) -> SfStatus {
    exported!(error, { apply(get_mut(character)?, change, vector) })
}

/// Writes its state as bytes that any platform and any later release can load. `length` is set even if the buffer is too
/// short. 2,048 bytes are enough.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn sf_character_save(
    character: *const SfCharacter,
    buffer: *mut u8,
    capacity: usize,
    length: *mut usize,
    error: *mut SfError,
) -> SfStatus {
    exported!(error, {
        let character = get(character)?;
        fill(buffer, capacity, length, |bytes| match state::encode(character, bytes) {
            Ok(written) => written.len(),
            Err(SnapshotError::NeedsRoom(bytes)) => bytes,
            Err(_) => usize::MAX,
        })
    })
}

/// Makes it what `sf_character_save` wrote. It need not have been initialised.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn sf_character_load(
    character: *mut SfCharacter,
    bytes: *const u8,
    length: usize,
    error: *mut SfError,
) -> SfStatus {
    exported!(error, {
        let loaded = state::decode(array(bytes, length, "the bytes")?, Character::at([0.0; 3]));
        init(character, loaded.map_err(|why| SfStatus::BadBytes.because(why))?)
    })
}

/// Writes its exact difference from `old`, which the receiver has acknowledged. 1,024 bytes are enough.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn sf_character_write_delta(
    character: *const SfCharacter,
    old: *const SfCharacter,
    buffer: *mut u8,
    capacity: usize,
    length: *mut usize,
    error: *mut SfError,
) -> SfStatus {
    exported!(error, {
        let (new, old) = (get(character)?, get(old)?);
        fill(buffer, capacity, length, |bytes| packet_length(wire::write_delta(old, new, bytes)))
    })
}

/// Makes it what `sf_character_write_delta` wrote against `old`, which may be the same struct.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn sf_character_read_delta(
    character: *mut SfCharacter,
    old: *const SfCharacter,
    bytes: *const u8,
    length: usize,
    error: *mut SfError,
) -> SfStatus {
    exported!(error, {
        let new = wire::read_delta(get(old)?, array(bytes, length, "the bytes")?);
        init(character, new.map_err(|why| SfStatus::BadBytes.because(why))?)
    })
}

/// Takes the intent's presses as already seen. Call it after loading a save or handing a player another character, or it
/// acts on them again. Do not call it for a rollback.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn sf_character_adopt_buttons(
    character: *mut SfCharacter,
    intent: *const SfIntent,
    error: *mut SfError,
) -> SfStatus {
    exported!(error, {
        get_mut(character)?.adopt_buttons(read(intent)?.buttons());
        Ok(())
    })
}

/// Sets the layers that it is on and those that stop it, one to a bit. Both begin as all. On none, others pass through it.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn sf_character_set_layers(
    character: *mut SfCharacter,
    memberships: u32,
    layers: u32,
    error: *mut SfError,
) -> SfStatus {
    exported!(error, {
        let character = get_mut(character)?;
        character.set_memberships(memberships);
        character.set_layers(layers);
        Ok(())
    })
}
