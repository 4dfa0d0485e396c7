//! A character with its agent and its place in its clips.

use alloc::boxed::Box;
use core::ffi::c_char;

use surefoot::agent::Status;
use surefoot_adapter::{Happening, Performer};

use crate::allocator;
use crate::character::{SfChange, apply, packet_length};
use crate::clips::SfClips;
use crate::error::{SfError, SfStatus, c_text, exported};
use crate::intent::{SfIntent, SfVec3};
use crate::memory::{array, fill, free, get, get_mut, init, opaque, plain, read, text, value, write};
use crate::report::SfBody;

/// It owns memory, so copy it only by `sf_driver_copy`, and end with `sf_driver_free`.
#[repr(C)]
pub struct SfDriver {
    pub size: u32,
    stamp: u32,
    room: [u64; 3],
}

opaque!(SfDriver holds Box<Performer>, stamped b"drvr");

/// What an agent is doing. docs/agents.md explains each.
#[repr(C)]
pub enum SfAgentStatus {
    Idle = 0,
    Pending = 1,
    Moving = 2,
    Suspended = 3,
    Arrived = 4,
    Unreachable = 5,
    Stuck = 6,
    Blocked = 7,
}

const _: () = assert!(
    SfAgentStatus::Blocked as usize + 1 == Status::ALL.len()
        && SfAgentStatus::Arrived as u32 == Status::Arrived as u32
);

/// What a driver has beyond its body.
#[repr(C)]
#[derive(Clone, Copy)]
pub struct SfAgent {
    pub size: u32,
    /// An `SfAgentStatus`.
    pub status: u32,
    /// Whether an action has taken over, or is about to.
    pub is_acting: u32,
    /// How many markers its clips passed in the last tick.
    pub marker_count: u32,
    /// The name of a mistake in its set-up, such as "off_mesh", or an empty text. docs/troubleshooting.md has the cures.
    pub mistake: [c_char; 32],
}

plain!(SfAgent up to mistake: [c_char; 32]);

/// One clip for the game's animator to show.
#[repr(C)]
#[derive(Clone, Copy)]
pub struct SfLayer {
    pub size: u32,
    /// The clip's `id`, or zero for idle, whose time goes on without end.
    pub id: u32,
    pub time: f32,
    /// Its share of the pose.
    pub weight: f32,
    /// The radians to the left and the metres upward that the character has made already, and that the root must not.
    pub turn: f32,
    pub rise: f32,
    /// Whether the root must be kept over the feet.
    pub pins_root: u32,
    pub is_mirrored: u32,
    /// The radians to the left by which the hips turn under the chest.
    pub twist: f32,
}

plain!(SfLayer up to twist: f32);

fn markers(performer: &Performer) -> impl Iterator<Item = &str> {
    performer.borrowed_happenings::<[f32; 3], ()>(|_| None).filter_map(|happening| match happening {
        Happening::Marker(name) => Some(name),
        _ => None,
    })
}

/// Makes it a driver at rest with its feet at `position`.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn sf_driver_init(
    driver: *mut SfDriver,
    position: SfVec3,
    error: *mut SfError,
) -> SfStatus {
    exported!(error, {
        allocator::require()?;
        let mut performer = Box::<Performer>::default();
        performer.teleport(position.finite("the position")?);
        init(driver, performer)
    })
}

/// Does nothing to null, or to a driver that has not been initialised.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn sf_driver_free(driver: *mut SfDriver) {
    // SAFETY: by the crate's contract.
    unsafe { free(driver) }
}

/// Makes one initialised driver the same as another, as a snapshot for a rollback.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn sf_driver_copy(
    driver: *mut SfDriver,
    from: *const SfDriver,
    error: *mut SfError,
) -> SfStatus {
    exported!(error, {
        // It is cloned first, since the two may be one.
        let copy = Performer::clone(get(from)?);
        **get_mut(driver)? = copy;
        Ok(())
    })
}

/// Either of `body` and `agent` may be null. The hash covers the agent and the clips too.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn sf_driver_read(
    driver: *const SfDriver,
    body: *mut SfBody,
    agent: *mut SfAgent,
    error: *mut SfError,
) -> SfStatus {
    exported!(error, {
        let performer = get(driver)?;
        if !body.is_null() {
            write(body, SfBody::of(&performer.character, performer.hash()))?;
        }
        let mistake = performer.plan().and_then(|plan| plan.mistakes.named().next());
        let state = SfAgent {
            size: 0,
            status: performer.agent().status() as u32,
            is_acting: performer.is_acting().into(),
            marker_count: markers(performer).count() as u32,
            mistake: c_text(mistake.map_or("", |(_, name)| name)),
        };
        if agent.is_null() { Ok(()) } else { write(agent, state) }
    })
}

/// Makes an `SfChange` to it.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn sf_driver_change(
    driver: *mut SfDriver,
    change: u32,
    vector: SfVec3,
    error: *mut SfError,
) -> SfStatus {
    exported!(error, {
        let performer = get_mut(driver)?;
        // The agent and the clips must hear of these two.
        match change {
            _ if change == SfChange::Teleport as u32 => performer.teleport(vector.finite("the vector")?),
            _ if change == SfChange::Origin as u32 => performer.shift_origin(vector.finite("the vector")?),
            _ => apply(&mut performer.character, change, vector)?,
        }
        Ok(())
    })
}

/// Starts the action called `name` in the next tick, warped to end on `target` unless that is null.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn sf_driver_perform(
    driver: *mut SfDriver,
    clips: *const SfClips,
    name: *const c_char,
    target: *const SfVec3,
    error: *mut SfError,
) -> SfStatus {
    exported!(error, {
        let name = text(name, "the action's name")?;
        if !get(clips)?.repertoire.has_action(name) {
            return Err(SfStatus::BadValue.because(format_args!("the clips have no action called `{name}`")));
        }
        let target =
            (!target.is_null()).then(|| value(target, "the target")?.finite("the target")).transpose()?;
        get_mut(driver)?.perform(name, target);
        Ok(())
    })
}

/// Fills `layers` with the clips to show in a frame that is drawn `lag` seconds behind the last tick. Only the first need
/// have its size. `count` is set even if there is too little room. 16 are enough.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn sf_driver_layers(
    driver: *const SfDriver,
    clips: *const SfClips,
    lag: f32,
    layers: *mut SfLayer,
    capacity: usize,
    count: *mut usize,
    error: *mut SfError,
) -> SfStatus {
    exported!(error, {
        let (performer, clips) = (get(driver)?, get(clips)?);
        let lag = crate::intent::tick(lag)?.seconds();
        let shown = || performer.iter_layers(&clips.repertoire, lag);
        let convert = |layer: surefoot_adapter::Layer| SfLayer {
            size: 0,
            id: clips.number_of(layer.clip_id),
            time: layer.time,
            weight: layer.weight,
            turn: layer.turn,
            rise: layer.rise,
            pins_root: layer.pins_root.into(),
            is_mirrored: layer.is_mirrored.into(),
            twist: layer.twist,
        };
        crate::memory::write_all(layers, capacity, count, shown().count(), shown().map(convert))
    })
}

/// Writes the name of one of the last tick's `marker_count` markers, with its final zero.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn sf_driver_marker(
    driver: *const SfDriver,
    index: u32,
    name: *mut c_char,
    capacity: usize,
    error: *mut SfError,
) -> SfStatus {
    exported!(error, {
        let marker = markers(get(driver)?).nth(index as usize);
        let marker = marker
            .ok_or_else(|| SfStatus::BadValue.because(format_args!("the tick has no marker {index}")))?;
        // The buffer has been zeroed, so only the room for the last zero need be counted.
        fill(name.cast(), capacity, &mut 0, |bytes| copy_into(bytes, marker.as_bytes(), 1))
    })
}

/// Copies `from` if it fits with `spare` bytes over, and gives the room that it needs.
fn copy_into(bytes: &mut [u8], from: &[u8], spare: usize) -> usize {
    if let Some(room) = bytes.get_mut(..from.len() + spare) {
        room[..from.len()].copy_from_slice(from);
    }
    from.len() + spare
}

/// As `sf_character_save`. How long it is depends on the route.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn sf_driver_save(
    driver: *const SfDriver,
    buffer: *mut u8,
    capacity: usize,
    length: *mut usize,
    error: *mut SfError,
) -> SfStatus {
    exported!(error, {
        let saved = get(driver)?.encode();
        fill(buffer, capacity, length, |bytes| copy_into(bytes, &saved, 0))
    })
}

/// Makes an initialised driver what `sf_driver_save` wrote.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn sf_driver_load(
    driver: *mut SfDriver,
    bytes: *const u8,
    length: usize,
    error: *mut SfError,
) -> SfStatus {
    exported!(error, {
        let performer = get_mut(driver)?;
        **performer = Performer::decode(array(bytes, length, "the bytes")?)
            .map_err(|why| SfStatus::BadBytes.because(why))?;
        Ok(())
    })
}

/// As `sf_character_write_delta`.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn sf_driver_write_delta(
    driver: *const SfDriver,
    old: *const SfDriver,
    buffer: *mut u8,
    capacity: usize,
    length: *mut usize,
    error: *mut SfError,
) -> SfStatus {
    exported!(error, {
        let (new, old) = (get(driver)?, get(old)?);
        fill(buffer, capacity, length, |bytes| packet_length(new.write_delta(old, bytes)))
    })
}

/// Makes an initialised driver what `sf_driver_write_delta` wrote against `old`, which must be another driver.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn sf_driver_read_delta(
    driver: *mut SfDriver,
    old: *const SfDriver,
    bytes: *const u8,
    length: usize,
    error: *mut SfError,
) -> SfStatus {
    exported!(error, {
        let old: &Performer = get(old)?;
        // A struct that has been copied by mistake shares its performer too.
        if core::ptr::eq(old, &raw const **get(driver)?) {
            return Err(SfStatus::BadPointer
                .because("a driver cannot be its own `old`: keep that with sf_driver_copy"));
        }
        get_mut(driver)?
            .read_delta(old, array(bytes, length, "the bytes")?)
            .map_err(|why| SfStatus::BadBytes.because(why))
    })
}

/// As `sf_character_adopt_buttons`.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn sf_driver_adopt_buttons(
    driver: *mut SfDriver,
    intent: *const SfIntent,
    error: *mut SfError,
) -> SfStatus {
    exported!(error, {
        get_mut(driver)?.adopt_buttons(read(intent)?.buttons());
        Ok(())
    })
}

/// As `sf_character_set_layers`.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn sf_driver_set_layers(
    driver: *mut SfDriver,
    memberships: u32,
    layers: u32,
    error: *mut SfError,
) -> SfStatus {
    exported!(error, {
        let character = &mut get_mut(driver)?.character;
        character.set_memberships(memberships);
        character.set_layers(layers);
        Ok(())
    })
}
