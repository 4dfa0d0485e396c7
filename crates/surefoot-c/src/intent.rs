//! What is asked of a character, and the vectors that everything is given in.

use surefoot::intent::{Blow, Cues, Drive, Facing};
use surefoot::math::Vec3;
use surefoot::wire::PackedIntent;
use surefoot::{Button, Buttons, Intent, Tick};

use crate::error::{Outcome, SfError, SfStatus, exported};
use crate::memory::{plain, put, read, value, write};

/// Metres, or metres a second. The axes are right-handed.
#[repr(C)]
#[derive(Clone, Copy, Default)]
pub struct SfVec3 {
    pub x: f32,
    pub y: f32,
    pub z: f32,
}

impl From<SfVec3> for [f32; 3] {
    fn from(SfVec3 { x, y, z }: SfVec3) -> Self {
        [x, y, z]
    }
}

impl From<Vec3> for SfVec3 {
    fn from(Vec3 { x, y, z }: Vec3) -> Self {
        Self { x, y, z }
    }
}

impl SfVec3 {
    pub(crate) const fn get(self) -> Vec3 {
        Vec3::new(self.x, self.y, self.z)
    }

    pub(crate) fn finite(self, name: &str) -> Outcome<Vec3> {
        if self.get().is_finite() {
            Ok(self.get())
        } else {
            Err(SfStatus::BadValue.because(format_args!("{name} is not finite")))
        }
    }
}

pub(crate) fn tick(seconds: f32) -> Outcome<Tick> {
    Some(Tick::new(seconds))
        .filter(|tick| tick.is_sound())
        .ok_or_else(|| SfStatus::BadValue.because("a tick must be from 0 to 1 seconds"))
}

#[repr(C)]
pub enum SfButton {
    Jump = 0,
    Sprint = 1,
    Crouch = 2,
    Dash = 3,
    Attack = 4,
    FastFall = 5,
    Drop = 6,
    HeavyAttack = 7,
    Spare1 = 8,
    Spare2 = 9,
    Spare3 = 10,
    Spare4 = 11,
}

const _: () = assert!(
    SfButton::Spare4 as usize + 1 == Button::ALL.len()
        && Button::HeavyAttack as u32 == SfButton::HeavyAttack as u32
);

/// What an intent's `motion` is.
#[repr(C)]
pub enum SfDrive {
    /// A world direction whose length, up to 1, is the stick's tilt.
    Stick = 0,
    /// A velocity, which is taken at once.
    Velocity = 1,
    /// Metres to move in this tick, from root motion. Gravity still acts.
    Displacement = 2,
    /// The same in any direction, with no gravity.
    Free = 3,
}

/// What an intent asks for in one tick. Keep one for as long as the player plays, since its buttons count presses.
#[repr(C)]
#[derive(Clone, Copy)]
pub struct SfIntent {
    pub size: u32,
    /// An `SfDrive`.
    pub drive: u32,
    pub motion: SfVec3,
    /// A direction to face at once. With zero, it turns toward its motion.
    pub facing: SfVec3,
    /// Where the player looks, or zero.
    pub aim: SfVec3,
    /// If this is not zero, a blow of that velocity lands in this tick. Clear it afterward.
    pub blow: SfVec3,
    /// The blow's seconds without control. With zero it is the tuning's, and with less the blow only shoves.
    pub stun: f32,
    /// Bits from an animation: 1 at the end of an attack's clip, and 2 at the moment for a crouch to resize.
    pub cues: u32,
    /// Only for `sf_intent_set_button`.
    pub buttons: [u8; 12],
}

plain!(SfIntent up to buttons: [u8; 12]);

impl SfIntent {
    pub(crate) fn buttons(&self) -> Buttons {
        Buttons::from_bytes(core::array::from_fn(|index| self.buttons[index]))
    }

    fn set_buttons(&mut self, buttons: Buttons) {
        self.buttons[..10].copy_from_slice(&buttons.to_bytes());
    }

    pub(crate) fn checked(&self) -> Outcome<Intent> {
        let motion = self.motion.finite("the intent's motion")?;
        let mut intent = Intent::IDLE
            .with_buttons(self.buttons())
            .aiming(self.aim.finite("the intent's aim")?)
            .cued(Cues::from_bits(self.cues));
        intent.drive = match self.drive {
            drive if drive == SfDrive::Stick as u32 => Drive::Stick(motion),
            drive if drive == SfDrive::Velocity as u32 => Drive::Velocity(motion),
            drive if drive == SfDrive::Displacement as u32 => Drive::Displacement(motion),
            drive if drive == SfDrive::Free as u32 => Drive::Free(motion),
            drive => return Err(SfStatus::BadValue.because(format_args!("{drive} is no SfDrive"))),
        };
        let facing = self.facing.finite("the intent's facing")?;
        if facing != Vec3::ZERO {
            intent = intent.facing(facing);
        }
        let blow = Blow::new(self.blow.finite("the intent's blow")?);
        if blow.velocity != Vec3::ZERO {
            intent = intent.struck(if self.stun == 0.0 { blow } else { blow.stunning(self.stun) });
        }
        Ok(intent)
    }
}

/// Records whether an `SfButton` is down now. Call it on every frame: a tap between two ticks is kept.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn sf_intent_set_button(
    intent: *mut SfIntent,
    button: u32,
    is_down: u32,
    error: *mut SfError,
) -> SfStatus {
    exported!(error, {
        let known = Button::ALL
            .get(button as usize)
            .ok_or_else(|| SfStatus::BadValue.because(format_args!("{button} is no SfButton")))?;
        let mut changed = read(intent)?;
        let mut buttons = changed.buttons();
        buttons.set(*known, is_down != 0);
        changed.set_buttons(buttons);
        write(intent, changed)
    })
}

/// Rounds a player's stick, facing, aim and buttons into 16 bytes. Simulate what `sf_intent_unpack` gives, on every peer.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn sf_intent_pack(
    intent: *const SfIntent,
    bytes: *mut u8,
    error: *mut SfError,
) -> SfStatus {
    exported!(error, {
        let packed =
            PackedIntent::new(&read(intent)?.checked()?).map_err(|why| SfStatus::BadValue.because(why))?;
        put(bytes.cast(), packed.to_bytes(), "the 16 bytes")
    })
}

/// Makes an intent of any 16 bytes.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn sf_intent_unpack(
    intent: *mut SfIntent,
    bytes: *const u8,
    error: *mut SfError,
) -> SfStatus {
    exported!(error, {
        let Intent { drive, facing, buttons, aim, .. } =
            PackedIntent::from_bytes(value(bytes.cast(), "the 16 bytes")?).intent();
        let zero = SfVec3::default();
        let mut unpacked = SfIntent {
            size: 0,
            drive: SfDrive::Stick as u32,
            motion: if let Drive::Stick(stick) = drive { stick.into() } else { zero },
            facing: if let Facing::Toward(facing) = facing { facing.into() } else { zero },
            aim: aim.into(),
            blow: zero,
            stun: 0.0,
            cues: 0,
            buttons: [0; 12],
        };
        unpacked.set_buttons(buttons);
        write(intent, unpacked)
    })
}
