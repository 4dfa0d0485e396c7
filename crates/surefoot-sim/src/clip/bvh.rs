//! Biovision hierarchy files.

use std::io::Read;
use std::path::Path;

use glam::{DQuat, DVec3};

use super::body::{Body, MOST_POSES, joint_pose};
use super::{ClipOptions, MOST_DEPTH, RootPose, Take};
use crate::error::{Error, refuse, suggest};
use crate::files::input::{self, Source, unreadable};
use crate::limits;

/// The hierarchy must fit in this, so that a count of frames past the limit is found before they are read.
const HEAD_BYTES: u64 = 4 << 20;
/// The first frame is a T-pose if over this share of its angles are zero, and that share has fallen by `T_POSE_DROP` a
/// few frames later.
const T_POSE_ZEROS: f32 = 0.7;
const T_POSE_DROP: f32 = 0.25;

#[derive(Clone, Copy, PartialEq)]
enum Channel {
    Position(usize),
    Rotation(usize),
}

struct Joint {
    name: String,
    parent: Option<usize>,
    offset: DVec3,
    /// Each with its column.
    channels: Vec<(Channel, usize)>,
}

impl Joint {
    /// In its parent's space.
    fn pose(&self, row: &[f64]) -> (DVec3, DQuat) {
        let (mut position, mut rotation) = (self.offset, DQuat::IDENTITY);
        for &(channel, column) in &self.channels {
            match channel {
                Channel::Position(axis) => position[axis] = row[column],
                Channel::Rotation(axis) => {
                    let (sin, cos) = libm::sincos(0.5 * row[column].to_radians());
                    rotation *= DQuat::from_vec4((DVec3::AXES[axis] * sin).extend(cos));
                }
            }
        }
        (position, rotation)
    }
}

struct Head {
    joints: Vec<Joint>,
    columns: usize,
    frames: usize,
    frame_time: f64,
    /// The lines that it takes.
    lines: usize,
}

fn number(word: &str) -> Result<f64, Error> {
    match word.parse::<f64>() {
        Ok(number) if number.is_finite() => Ok(number),
        _ => refuse!("`{word}` is not a finite number with a decimal point"),
    }
}

fn channel(word: &str) -> Result<Channel, Error> {
    let word = word.to_lowercase();
    match word.split_at_checked(1).and_then(|(axis, kind)| Some(("xyz".find(axis)?, kind))) {
        Some((axis, "position")) => Ok(Channel::Position(axis)),
        Some((axis, "rotation")) => Ok(Channel::Rotation(axis)),
        _ => refuse!("`{word}` is not a channel such as Xposition or Zrotation"),
    }
}

impl Head {
    fn parse(text: &str) -> Result<Self, Error> {
        let mut head = Self { joints: Vec::new(), columns: 0, frames: 0, frame_time: 0.0, lines: 0 };
        let mut open = Vec::new();
        for line in text.lines() {
            head.lines += 1;
            if head.read_line(line, &mut open).map_err(|error| error.at_line(head.lines))? {
                return Ok(head);
            }
        }
        refuse!("it has no `Frame Time:`: a clip is a whole glTF, GLB or BVH file")
    }

    /// `open` holds the joints whose braces are open, with `None` for an end site. Returns whether the head ends.
    fn read_line(&mut self, line: &str, open: &mut Vec<Option<usize>>) -> Result<bool, Error> {
        let spaced = line.replace('{', " ").replace('}', " } ");
        let mut words = spaced.split_whitespace();
        while let Some(word) = words.next() {
            let joint = open.last().copied().flatten();
            let after_colon =
                || number(line.rsplit([':', ' ', '\t']).find(|word| !word.is_empty()).unwrap_or_default());
            match word.split(':').next().unwrap_or_default().to_uppercase().as_str() {
                "ROOT" | "JOINT" => {
                    open.push(Some(self.joints.len()));
                    let name = words.by_ref().take_while(|word| *word != "}").collect::<Vec<_>>().join(" ");
                    self.joints.push(Joint {
                        name,
                        parent: joint,
                        offset: DVec3::ZERO,
                        channels: Vec::new(),
                    });
                }
                "END" => open.push(None),
                "}" => drop(open.pop()),
                "OFFSET" => {
                    let mut part = || number(words.next().unwrap_or_default());
                    let offset = DVec3::new(part()?, part()?, part()?);
                    joint.into_iter().for_each(|joint| self.joints[joint].offset = offset);
                }
                "CHANNELS" => {
                    for _ in 0..number(words.next().unwrap_or_default())?.min(99.0) as usize {
                        let channel = (channel(words.next().unwrap_or_default())?, self.columns);
                        joint.into_iter().for_each(|joint| self.joints[joint].channels.push(channel));
                        self.columns += 1;
                    }
                }
                "FRAMES" => self.frames = after_colon()? as usize,
                "FRAME" => {
                    self.frame_time = after_colon()?;
                    return self.check().map(|()| true);
                }
                _ => {}
            }
        }
        Ok(false)
    }

    fn check(&self) -> Result<(), Error> {
        match () {
            () if self.joints.is_empty() || self.columns == 0 => {
                refuse!("there is no `ROOT` with `CHANNELS` above this: export the file again")
            }
            () if !(1..=limits::FRAMES).contains(&self.frames) => {
                refuse!("`Frames:` is {}, but must be from 1 to the limit of {}", self.frames, limits::FRAMES)
            }
            () if !(1e-5..=10.0).contains(&self.frame_time) => {
                refuse!("`Frame Time:` is {}, but must be from 0.00001 to 10 seconds", self.frame_time)
            }
            () => Ok(()),
        }
    }

    /// The position and rotation in the world of the first joint of `chain`.
    fn pose(&self, chain: &[usize], row: &[f64]) -> (DVec3, DQuat) {
        let locals = chain.iter().rev().map(|joint| self.joints[*joint].pose(row));
        locals.fold((DVec3::ZERO, DQuat::IDENTITY), |(origin, above), (position, rotation)| {
            (origin + above * position, above * rotation)
        })
    }

    /// The share of a row's angles that are zero.
    fn straightness(&self, row: &[f64]) -> f32 {
        let angles = || {
            self.joints
                .iter()
                .flat_map(|joint| &joint.channels)
                .filter(|channel| matches!(channel.0, Channel::Rotation(_)))
        };
        angles().filter(|channel| row[channel.1].abs() < 1e-3).count() as f32 / angles().count().max(1) as f32
    }

    /// The line of each frame, with its number in the file.
    fn rows<'a>(&self, text: &'a str) -> impl Iterator<Item = (&'a str, usize)> + use<'a> {
        text.lines().zip(1..).skip(self.lines).filter(|(line, _)| !line.trim().is_empty())
    }

    /// Calls `each` with the numbers of every frame.
    fn for_rows(&self, text: &str, mut each: impl FnMut(&[f64])) -> Result<(), Error> {
        let mut row = Vec::new();
        let mut count = 0;
        for (line, at) in self.rows(text) {
            row.clear();
            line.split_whitespace()
                .try_for_each(|word| number(word).map(|value| row.push(value)))
                .map_err(|error| error.at_line(at))?;
            count += 1;
            if row.len() != self.columns || count > limits::FRAMES {
                let problem = match count > limits::FRAMES {
                    true => format!("there are more frames than the limit of {}", limits::FRAMES),
                    false => format!(
                        "a frame has {} numbers for {} channels: export the file again",
                        row.len(),
                        self.columns
                    ),
                };
                return Err(Error::new(problem).at_line(at));
            }
            each(&row);
        }
        if count < self.frames {
            refuse!(
                "it is cut short, with {count} of its {} frames: copy it again, or correct `Frames:`",
                self.frames
            );
        }
        Ok(())
    }
}

pub(super) fn read(source: &mut dyn Source, file: &Path, options: &ClipOptions) -> Result<Take, Error> {
    let name = file.file_stem().unwrap_or_default().to_string_lossy().into_owned();
    if let Some(asked) = options.name.as_ref().filter(|asked| **asked != name) {
        refuse!("there is no clip `{asked}`: a BVH file has one, `{name}`, and needs no name");
    }
    let mut head = Head::parse(&input::decode(&input::read_all(&mut source.take(HEAD_BYTES))?))?;
    source.rewind().map_err(unreadable)?;
    let bytes = input::read_all(source)?;
    let text = input::decode(&bytes);
    let mut warnings = Vec::new();
    let rows = head.rows(&text).count();
    if rows > head.frames {
        warnings.push(format!("it has {rows} frames where `Frames:` says {}, and all are read", head.frames));
        head.frames = rows.min(limits::FRAMES);
    }

    let root = match &options.root {
        Some(asked) => head.joints.iter().position(|joint| joint.name == *asked).ok_or_else(|| {
            Error::new(format_args!(
                "there is no joint `{asked}`: {}",
                suggest(asked, head.joints.iter().map(|joint| &*joint.name))
            ))
        })?,
        None => first_to_move(&head, &text)?,
    };
    let chain: Vec<_> =
        std::iter::successors(Some(root), |joint| head.joints[*joint].parent).take(MOST_DEPTH).collect();
    let mut poses = Vec::new();
    let mut straightness = Vec::new();
    let mut times = Vec::new();
    let mut locals = Vec::new();
    let taken = (0..head.frames).filter(|frame| options.takes(*frame)).count();
    let keeps_body = taken.saturating_mul(head.joints.len()) <= MOST_POSES;
    head.for_rows(&text, |row| {
        if keeps_body && options.takes(poses.len()) {
            times.push(poses.len() as f64 * head.frame_time);
            let posed = head.joints.iter().map(|joint| joint.pose(row));
            locals.extend(posed.map(|(position, rotation)| joint_pose((DVec3::ONE, rotation, position))));
        }
        let (position, rotation) = head.pose(&chain, row);
        poses.push(RootPose { time: poses.len() as f64 * head.frame_time, position, rotation });
        straightness.extend((poses.len() < 5).then(|| head.straightness(row)));
    })?;
    let starts_in_t_pose =
        matches!(straightness[..], [first, .., later] if first > T_POSE_ZEROS && first > later + T_POSE_DROP);
    let joints = head.joints.iter().map(|joint| {
        surefoot_adapter::Joint::new(
            &joint.name,
            joint.parent,
            joint_pose((DVec3::ONE, DQuat::IDENTITY, joint.offset)),
        )
    });
    let body = Body::new(joints.collect(), root, options, &times, locals);
    Ok(Take { name, root: head.joints[root].name.clone(), poses, starts_in_t_pose, body, warnings })
}

/// Some exporters put a reference joint that never moves over the hips.
fn first_to_move(head: &Head, text: &str) -> Result<usize, Error> {
    let mut first = Vec::new();
    let mut moves = vec![false; head.columns];
    head.for_rows(text, |row| {
        if first.is_empty() {
            first = row.to_vec();
        }
        moves.iter_mut().zip(first.iter().zip(row)).for_each(|(moves, (first, now))| *moves |= first != now);
    })?;
    let travels = |joint: &Joint| {
        joint
            .channels
            .iter()
            .any(|(channel, column)| matches!(channel, Channel::Position(_)) && moves[*column])
    };
    Ok(head.joints.iter().take(3).position(travels).unwrap_or(0))
}
