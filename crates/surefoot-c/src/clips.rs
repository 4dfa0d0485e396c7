//! The root motion of a kind of character's clips.

use alloc::vec::Vec;
use core::ffi::c_char;

use surefoot::root_motion::Key;
use surefoot_adapter::{ClipId, ClipRole, Repertoire, RootClip, Transition};

use crate::allocator;
use crate::error::{Outcome, SfError, SfStatus, exported};
use crate::intent::SfVec3;
use crate::memory::{array, free, get_mut, init, opaque, plain, read, text};

/// The clips that move and show one kind of character. It owns memory, so do not copy it, and end with `sf_clips_free`.
#[repr(C)]
pub struct SfClips {
    pub size: u32,
    stamp: u32,
    room: [u64; 63],
}

opaque!(SfClips holds Clips, stamped b"clps");

#[derive(Default)]
pub(crate) struct Clips {
    pub(crate) repertoire: Repertoire,
    /// Each clip with the game's own number for it.
    ids: Vec<(ClipId, u32)>,
}

impl Clips {
    pub(crate) fn number_of(&self, clip: ClipId) -> u32 {
        self.ids.iter().rfind(|known| known.0 == clip).map_or(0, |known| known.1)
    }
}

/// What a clip is for. docs/animation.md explains each.
#[repr(C)]
pub enum SfClipKind {
    /// A loop of one stride of walking or running.
    Gait = 0,
    /// It takes over when `sf_driver_perform` asks for its name. One called "attack" plays in an attack.
    Action = 1,
    /// It shows the mode or the event that its name says, such as "jump" or "land".
    Role = 2,
    Start = 3,
    Stop = 4,
    Turn = 5,
}

/// The root at one time, with +Z ahead of the character and +Y up.
#[repr(C)]
#[derive(Clone, Copy)]
pub struct SfKey {
    pub time: f32,
    pub position: SfVec3,
    /// Radians to the left, which go on past a whole turn.
    pub turn: f32,
}

/// A moment of a clip that the game is told of.
#[repr(C)]
#[derive(Clone, Copy)]
pub struct SfMarker {
    pub time: f32,
    pub name: *const c_char,
}

/// One clip. All of it is copied.
#[repr(C)]
#[derive(Clone, Copy)]
pub struct SfClip {
    pub size: u32,
    /// An `SfClipKind`.
    pub kind: u32,
    /// The game's own number for it, which layers give back. Zero is idle's.
    pub id: u32,
    /// Above zero, the m/s at which a gait travels whatever its root does, as for one that plays in place.
    pub speed: f32,
    pub name: *const c_char,
    pub keys: *const SfKey,
    pub key_count: usize,
    pub markers: *const SfMarker,
    pub marker_count: usize,
}

plain!(SfClip up to marker_count: usize);

impl SfClip {
    /// # Safety
    /// Its pointers keep the crate's contract.
    unsafe fn root_clip(&self) -> Outcome<RootClip> {
        // SAFETY: by the caller's contract.
        unsafe {
            let keys = array(self.keys, self.key_count, "the keys")?.iter();
            let keys: Vec<_> = keys.map(|key| Key::new(key.time, key.position, key.turn)).collect();
            let mut clip = RootClip::from_keys(&keys).map_err(|why| SfStatus::BadValue.because(why))?;
            for marker in array(self.markers, self.marker_count, "the markers")? {
                if !(0.0..=clip.duration()).contains(&marker.time) {
                    return Err(SfStatus::BadValue.because("a marker's time is outside its clip"));
                }
                clip.mark(marker.time, text(marker.name, "a marker's name")?);
            }
            Ok(clip.at_speed(self.speed))
        }
    }
}

#[unsafe(no_mangle)]
pub unsafe extern "C" fn sf_clips_init(clips: *mut SfClips, error: *mut SfError) -> SfStatus {
    exported!(error, { allocator::require().and_then(|()| init(clips, Clips::default())) })
}

/// Add them in the same order on every peer, since state knows a clip by its place.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn sf_clips_add(
    clips: *mut SfClips,
    clip: *const SfClip,
    error: *mut SfError,
) -> SfStatus {
    exported!(error, {
        let (Clips { repertoire, ids }, given) = (get_mut(clips)?, read(clip)?);
        if given.id == 0 {
            return Err(SfStatus::BadValue.because("a clip's `id` must not be zero, which is idle's"));
        }
        let clip = given.root_clip()?;
        let name = || text(given.name, "the clip's name");
        let added = match given.kind {
            kind if kind == SfClipKind::Gait as u32 => Some(repertoire.add_gait(clip, 1)),
            kind if kind == SfClipKind::Action as u32 => Some(repertoire.add_action(name()?, clip)),
            kind if kind == SfClipKind::Role as u32 => {
                let name = name()?;
                let role = ClipRole::ALL.iter().find(|role| role.name() == name);
                let role = role.ok_or_else(|| {
                    SfStatus::BadValue.because(format_args!("there is no such role as `{name}`"))
                })?;
                Some(repertoire.add_role(*role, clip))
            }
            kind if kind == SfClipKind::Start as u32 => repertoire.add_transition(Transition::Start, clip),
            kind if kind == SfClipKind::Stop as u32 => repertoire.add_transition(Transition::Stop, clip),
            kind if kind == SfClipKind::Turn as u32 => repertoire.add_transition(Transition::Turn, clip),
            kind => return Err(SfStatus::BadValue.because(format_args!("{kind} is no SfClipKind"))),
        };
        let added = added.ok_or_else(|| {
            SfStatus::BadValue
                .because("a start or a stop must travel 5 cm, and a turn must turn by 10 degrees")
        })?;
        ids.push((added, given.id));
        Ok(())
    })
}

/// Does nothing to null, or to clips that have not been initialised.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn sf_clips_free(clips: *mut SfClips) {
    // SAFETY: by the crate's contract.
    unsafe { free(clips) }
}
