//! Settings by key.

use core::ffi::c_char;

use surefoot::agent::{AgentProfile, AgentTuning};
use surefoot::camera::{CameraProfile, CameraTuning};
use surefoot::math::Curve;
use surefoot::settings::{Field, Kind, Settings, Value};
use surefoot::{Profile, Tuning};

use crate::error::{Failure, Outcome, SfError, SfStatus, exported};
use crate::memory::{array, get, get_mut, init, opaque, put, text};

/// Whose settings a tuning holds.
#[repr(C)]
pub enum SfTuningKind {
    Character = 0,
    Agent = 1,
    Camera = 2,
}

/// The settings of a character, an agent or a camera. Any number can share one, and it can be copied.
#[repr(C)]
pub struct SfTuning {
    pub size: u32,
    stamp: u32,
    room: [u64; 255],
}

opaque!(SfTuning holds AnyProfile, stamped b"tune");

#[expect(clippy::large_enum_variant, reason = "it lies in the caller's memory, and nothing may be boxed")]
pub(crate) enum AnyProfile {
    Character(Profile),
    Agent(AgentProfile),
    Camera(CameraProfile),
}

fn wrong_kind(wanted: &str) -> Failure {
    SfStatus::BadStruct
        .because(format_args!("this needs a tuning that was initialised with SF_TUNING_KIND_{wanted}"))
}

impl AnyProfile {
    pub(crate) fn character(&self) -> Outcome<&Profile> {
        if let Self::Character(profile) = self { Ok(profile) } else { Err(wrong_kind("CHARACTER")) }
    }

    pub(crate) fn agent(&self) -> Outcome<&AgentProfile> {
        if let Self::Agent(profile) = self { Ok(profile) } else { Err(wrong_kind("AGENT")) }
    }

    pub(crate) fn camera(&self) -> Outcome<&CameraProfile> {
        if let Self::Camera(profile) = self { Ok(profile) } else { Err(wrong_kind("CAMERA")) }
    }

    /// `value` gives what the field is to be, if it can be that.
    fn set(&mut self, key: &str, value: &dyn Fn(Kind) -> Option<Value>) -> Outcome {
        match self {
            Self::Character(profile) => *profile = with(*profile.tuning(), key, value)?,
            Self::Agent(profile) => *profile = with(*profile.tuning(), key, value)?,
            Self::Camera(profile) => *profile = with(*profile.tuning(), key, value)?,
        }
        Ok(())
    }
}

fn preset<S: Settings>(name: Option<&str>) -> Outcome<S::Profile> {
    let settings = name.map_or(Some(S::default()), S::preset);
    let unknown = || {
        SfStatus::BadValue.because(format_args!("there is no such preset as `{}`", name.unwrap_or_default()))
    };
    settings.ok_or_else(unknown)?.profile().map_err(|why| SfStatus::BadValue.because(why))
}

fn field<S: Settings>(key: &str) -> Outcome<&'static Field> {
    let found = key.split_once('.').and_then(|(table, name)| S::field(table, name));
    found.ok_or_else(|| {
        SfStatus::BadValue
            .because(format_args!("this kind of tuning has no `{key}`: `surefoot settings` lists them"))
    })
}

fn with<S: Settings>(
    mut settings: S,
    key: &str,
    value: &dyn Fn(Kind) -> Option<Value>,
) -> Outcome<S::Profile> {
    let field = field::<S>(key)?;
    let wanted = match field.kind {
        Kind::Count => "a whole number",
        Kind::Flag => "0 or 1",
        Kind::Choice(_) => "one of its names, by sf_tuning_set_choice",
        Kind::Curve => "one to eight pairs with rising inputs, by sf_tuning_set_curve",
        _ => "a number",
    };
    let value = value(field.kind)
        .ok_or_else(|| SfStatus::BadValue.because(format_args!("{key} must be {wanted}")))?;
    settings
        .set(field, value)
        .and_then(|()| settings.profile())
        .map_err(|why| SfStatus::BadValue.because(why))
}

/// Makes it a preset of an `SfTuningKind`, or that kind's default if `name` is null.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn sf_tuning_init(
    tuning: *mut SfTuning,
    kind: u32,
    name: *const c_char,
    error: *mut SfError,
) -> SfStatus {
    exported!(error, {
        let name = (!name.is_null()).then(|| text(name, "the preset")).transpose()?;
        let profile = match kind {
            _ if kind == SfTuningKind::Character as u32 => AnyProfile::Character(preset::<Tuning>(name)?),
            _ if kind == SfTuningKind::Agent as u32 => AnyProfile::Agent(preset::<AgentTuning>(name)?),
            _ if kind == SfTuningKind::Camera as u32 => AnyProfile::Camera(preset::<CameraTuning>(name)?),
            _ => return Err(SfStatus::BadValue.because(format_args!("{kind} is no SfTuningKind"))),
        };
        init(tuning, profile)
    })
}

/// Sets a number, a count or a flag by a key such as "jump.height". A flag is 0 or 1.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn sf_tuning_set(
    tuning: *mut SfTuning,
    key: *const c_char,
    value: f32,
    error: *mut SfError,
) -> SfStatus {
    let convert = |kind| match kind {
        Kind::Count => (value as u32 as f32 == value).then_some(Value::Count(value as u32)),
        Kind::Flag => [0.0, 1.0].contains(&value).then_some(Value::Flag(value == 1.0)),
        Kind::Choice(_) | Kind::Curve => None,
        _ => Some(Value::Number(value)),
    };
    exported!(error, { get_mut(tuning)?.set(text(key, "the key")?, &convert) })
}

/// Sets a choice, such as "ground.law", by its name.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn sf_tuning_set_choice(
    tuning: *mut SfTuning,
    key: *const c_char,
    name: *const c_char,
    error: *mut SfError,
) -> SfStatus {
    exported!(error, {
        let name = text(name, "the choice")?;
        let convert = |kind| match kind {
            Kind::Choice(names) => names.iter().copied().find(|known| *known == name).map(Value::Choice),
            _ => None,
        };
        get_mut(tuning)?.set(text(key, "the key")?, &convert)
    })
}

/// Sets a curve from `count` pairs of an input and an output.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn sf_tuning_set_curve(
    tuning: *mut SfTuning,
    key: *const c_char,
    pairs: *const f32,
    count: usize,
    error: *mut SfError,
) -> SfStatus {
    exported!(error, {
        let pairs = array(pairs.cast::<[f32; 2]>(), count, "the pairs")?;
        let mut keys = [(0.0, 0.0); 8];
        keys.iter_mut().zip(pairs).for_each(|(key, pair)| *key = (*pair).into());
        let curve = keys.get(..count).and_then(Curve::new);
        get_mut(tuning)?.set(text(key, "the key")?, &|kind| {
            curve.filter(|_| matches!(kind, Kind::Curve)).map(Value::Curve)
        })
    })
}

/// Gives a number, a count or a flag.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn sf_tuning_get(
    tuning: *const SfTuning,
    key: *const c_char,
    value: *mut f32,
    error: *mut SfError,
) -> SfStatus {
    exported!(error, {
        let key = text(key, "the key")?;
        let found = match get(tuning)? {
            AnyProfile::Character(profile) => profile.tuning().get(field::<Tuning>(key)?),
            AnyProfile::Agent(profile) => profile.tuning().get(field::<AgentTuning>(key)?),
            AnyProfile::Camera(profile) => profile.tuning().get(field::<CameraTuning>(key)?),
        };
        let number = match found {
            Some(Value::Number(number)) => number,
            Some(Value::Count(count)) => count as f32,
            Some(Value::Flag(flag)) => f32::from(u8::from(flag)),
            _ => return Err(SfStatus::BadValue.because(format_args!("{key} is not a number"))),
        };
        put(value, number, "the value")
    })
}
