//! Root motion from animation files.

mod body;
mod bvh;
mod gltf;
mod inspect;

use std::f64::consts::TAU;
use std::io::Cursor;
use std::path::Path;
use std::str::FromStr;

use body::Body;
use glam::{DQuat, DVec3};
use surefoot::root_motion::{Key, Track};
use surefoot_adapter::{JointPose, RootClip, Skeleton};

use crate::error::{Error, refuse};
use crate::files::gltf::is_gltf;
use crate::files::input::{self, Source};
use crate::files::{UpAxis, Z_UP_CURE};
use crate::limits;

/// The most joints that are followed from a root up to the top of its skeleton.
const MOST_DEPTH: usize = 256;
/// A root is upright while the cosine of its tilt is over this, which is within about 45°.
const UPRIGHT: f64 = 0.7;
/// A root lies on its side when its own X is this near to vertical, as a cosine.
const ON_ITS_SIDE: f64 = 0.9;

/// Some of a clip's frames, written `A..B`. They count from 0 and include both ends, and either can be left out.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Frames {
    first: usize,
    last: Option<usize>,
}

impl FromStr for Frames {
    type Err = Error;

    fn from_str(text: &str) -> Result<Self, Error> {
        let end = |end: &str| {
            Some(end.trim()).filter(|end| !end.is_empty()).map(str::parse::<usize>).transpose().ok()
        };
        match text
            .split_once("..")
            .and_then(|(first, last)| Some((end(first)?.unwrap_or(0), end(last.trim_start_matches('='))?)))
        {
            Some((first, last)) if last.is_none_or(|last| last > first) => Ok(Self { first, last }),
            _ => {
                refuse!("frames are `{text}`, but must be a first and a later one, such as `1..120` or `1..`")
            }
        }
    }
}

/// What to take from an animation file.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct ClipOptions {
    /// One clip, or else all of them.
    pub name: Option<String>,
    /// The node or joint that carries the motion. By default it is found.
    pub root: Option<String>,
    /// Metres to each of the file's units.
    pub scale: f32,
    /// Some frames, or else all of them.
    pub frames: Option<Frames>,
    /// The file's up. If it is not stated it is +Y, and a clip that looks otherwise is warned of.
    pub up: Option<UpAxis>,
}

impl ClipOptions {
    /// Whether the frame with this number is taken.
    fn takes(&self, frame: usize) -> bool {
        self.frames.is_none_or(|frames| frame >= frames.first && frames.last.is_none_or(|last| frame <= last))
    }
}

impl Default for ClipOptions {
    fn default() -> Self {
        Self { name: None, root: None, scale: 1.0, frames: None, up: None }
    }
}

/// A root in every frame, in the file's world and units.
struct Take {
    name: String,
    root: String,
    poses: Vec<RootPose>,
    /// Whether the first frame is a bind pose and no part of the motion.
    starts_in_t_pose: bool,
    /// In metres, and in only the frames that are taken.
    body: Option<Body>,
    warnings: Vec<String>,
}

#[derive(Clone, Copy)]
struct RootPose {
    time: f64,
    position: DVec3,
    /// From standing upright and facing +Z.
    rotation: DQuat,
}

/// One animation's root motion, in metres.
#[derive(Clone, Debug, PartialEq)]
pub struct Clip {
    name: String,
    root: String,
    /// Both make tracks.
    keys: Vec<Key>,
    straight: Vec<Key>,
    strides: u32,
    warnings: Vec<String>,
    body: Option<Body>,
    baked: RootClip,
}

impl Clip {
    /// Reads the clips of a glTF, GLB or BVH file.
    ///
    /// # Errors
    /// If the file is missing, damaged or past a [limit](limits), or lacks what `options` names.
    pub fn load(path: impl AsRef<Path>, options: &ClipOptions) -> Result<Vec<Self>, Error> {
        let path = path.as_ref();
        Self::read(&mut *input::open(path, limits::ASSET_BYTES)?, path, Some(path), options)
    }

    /// As [`load`](Self::load), for a file in memory that needs no other. `name` is the file's.
    ///
    /// # Errors
    /// As `load`.
    pub fn from_bytes(bytes: &[u8], name: &str, options: &ClipOptions) -> Result<Vec<Self>, Error> {
        Self::read(&mut Cursor::new(bytes), name.as_ref(), None, options)
    }

    fn read(
        source: &mut dyn Source,
        name: &Path,
        home: Option<&Path>,
        options: &ClipOptions,
    ) -> Result<Vec<Self>, Error> {
        let mut read = || {
            if !(options.scale > 0.0 && options.scale.is_finite()) {
                refuse!("scale is {}, but must be above 0", options.scale);
            }
            let takes = if is_gltf(source, name)? {
                gltf::read(source, home, options)?
            } else {
                vec![bvh::read(source, name, options)?]
            };
            takes.into_iter().map(|take| Self::new(take, options)).collect()
        };
        read().map_err(|error: Error| error.in_file(name))
    }

    fn new(mut take: Take, options: &ClipOptions) -> Result<Self, Error> {
        if let Some(up) = options.up.filter(|up| *up != UpAxis::Y) {
            for pose in &mut take.poses {
                pose.position = up.stand(pose.position);
                pose.rotation = up.turn() * pose.rotation * up.turn().inverse();
            }
        }
        let first = options.frames.map_or(0, |frames| frames.first);
        let end = take.poses.len().saturating_sub(1);
        let last = options.frames.and_then(|frames| frames.last).unwrap_or(end);
        let Some(poses @ [start, ..]) = take.poses.get(first..=last) else {
            refuse!("`{}` has frames 0..{end}, so it does not have {first}..{}", take.name, last.max(first));
        };
        let mut turn = 0.0;
        let mut keys = Vec::<Key>::new();
        for pose in poses {
            // In a roll the root points up, down and backward, and only its side keeps the heading.
            let (ahead, side) = (pose.rotation * DVec3::Z, pose.rotation * DVec3::X);
            let heading = if (pose.rotation * DVec3::Y).y > UPRIGHT || side.y.abs() > ON_ITS_SIDE {
                ahead
            } else {
                side.cross(DVec3::Y)
            };
            let change = libm::atan2(heading.x, heading.z) - turn;
            turn += change - TAU * libm::round(change / TAU);
            let key = Key::new(
                (pose.time - start.time) as f32,
                ((pose.position - start.position) * f64::from(options.scale)).as_vec3(),
                turn as f32,
            );
            keys.extend(keys.last().is_none_or(|before| before.time != key.time).then_some(key));
        }
        let total = Track::new(&keys)
            .map_err(|error| Error::new(format_args!("`{}`: {error}: check the scale", take.name)))?
            .total();

        // As a gait, it sets off along its own net travel.
        let net = keys[keys.len() - 1].position;
        let heading = if total.translation.with_y(0.0).length() > 1e-3 {
            libm::atan2f(net.x, net.z)
        } else {
            keys[0].turn
        };
        let straight = keys.iter().map(|key| Key::new(key.time, key.position, heading)).collect();
        let mut baked = RootClip::from_keys(&keys).map_err(Error::new)?;
        if let Some(body) = &take.body {
            baked = baked
                .watched(&body.skeleton, |time, joint, pose| *pose = body.pose(time, joint).unwrap_or(*pose));
        }
        if options.up.is_none() && inspect::looks_z_up(poses, take.body.as_ref(), options.scale) {
            take.warnings.push(format!("it looks as if it lies on its side: {Z_UP_CURE}"));
        }
        let mut clip = Self {
            name: take.name,
            root: take.root,
            strides: baked.footfalls().map_or_else(|| inspect::strides(&keys), |feet| feet.strides),
            keys,
            straight,
            warnings: take.warnings,
            body: take.body,
            baked,
        };
        let height = start.position.y as f32 * options.scale;
        clip.warnings.extend(inspect::warnings(&clip, first, take.starts_in_t_pose, height));
        Ok(clip)
    }

    /// What the file calls it. A BVH clip has its file's name.
    pub fn name(&self) -> &str {
        &self.name
    }

    /// The node or joint that carries the motion.
    pub fn root(&self) -> &str {
        &self.root
    }

    /// Its keys, to store or to borrow.
    pub fn keys(&self) -> &[Key] {
        &self.keys
    }

    /// The motion as it was animated.
    pub fn track(&self) -> Track<'_> {
        checked(&self.keys)
    }

    /// The motion with no turn and with its net travel straight ahead, as a gait needs.
    pub fn straight_track(&self) -> Track<'_> {
        checked(&self.straight)
    }

    /// How many strides it holds, judged by its feet or else by how often the root bobs.
    pub const fn strides(&self) -> u32 {
        self.strides
    }

    /// The net level travel, in metres.
    pub fn distance(&self) -> f32 {
        self.keys.last().map_or(0.0, |last| last.position.with_y(0.0).length())
    }

    /// That travel over the duration, in m/s.
    pub fn speed(&self) -> f32 {
        self.keys.last().filter(|last| last.time > 0.0).map_or(0.0, |last| self.distance() / last.time)
    }

    /// The m/s at which the ground goes by under its planted feet, whether or not its root travels. There is none if its
    /// feet do not walk, or no legs are found.
    pub fn ground_speed(&self) -> Option<f32> {
        self.baked.footfalls().map(|feet| feet.velocity.length())
    }

    /// The clip as a [`Repertoire`](surefoot_adapter::Repertoire) takes it, with what its feet say.
    pub const fn root_clip(&self) -> &RootClip {
        &self.baked
    }

    /// Its joints, in metres. A file's clips keep them up to two million poses of joints in all.
    pub fn skeleton(&self) -> Option<&Skeleton> {
        self.body.as_ref().map(|body| &body.skeleton)
    }

    /// Sets `pose` to that of a joint of its [`skeleton`](Self::skeleton) at `time`, as a
    /// [`Poser`](surefoot_adapter::Poser) asks.
    pub fn sample(&self, time: f32, joint: usize, pose: &mut JointPose) {
        *pose = self.body.as_ref().and_then(|body| body.pose(time, joint)).unwrap_or(*pose);
    }

    /// Whether it goes nowhere: under 10 cm, at under 5 cm/s.
    pub fn is_in_place(&self) -> bool {
        self.distance() < 0.1 && self.speed() < 0.05
    }

    /// What looks wrong with it, with the cure.
    pub fn warnings(&self) -> &[String] {
        &self.warnings
    }
}

fn checked(keys: &[Key]) -> Track<'_> {
    Track::new(keys).expect("a clip's keys were checked when it was read")
}
