//! A weighted blend of poses that never changes which way round a joint goes.
//!
//! Two turns that are nearly opposite, as in a roll, can be blended either way round. Choosing the shorter way in each
//! frame would flip the limb when they cross. So each clip's quaternions keep the signs that they had in the last frame.

use alloc::vec::Vec;

use surefoot::math::{Rotation, Vec3};

use super::JointPose;
use crate::clips::ClipId;
use crate::playback::Layer;

type Quaternion = [f32; 4];

#[derive(Clone, Debug, Default)]
pub(super) struct Blend {
    now: Record,
    before: Record,
    /// Each joint's weighted position and scale.
    sums: Vec<(Vec3, Vec3)>,
    weight: f32,
}

/// What went into the blend of one frame.
#[derive(Clone, Debug, Default)]
struct Record {
    /// Each layer's clip and time.
    layers: Vec<(ClipId, f32)>,
    /// For each of those, every joint's turn.
    turns: Vec<Quaternion>,
    /// Each joint's weighted turn.
    sums: Vec<Quaternion>,
}

/// Room for this many layers is made at once. More allocate when they first come.
const LAYERS: usize = 6;
/// An action whose time changes by this many seconds in a frame has begun again. Only a loop leaps in time and goes on.
const RESTART: f32 = 0.25;

impl Blend {
    pub(super) fn begin(&mut self, joints: usize) {
        core::mem::swap(&mut self.now, &mut self.before);
        if self.before.sums.len() != joints {
            self.before = Record::default();
        }
        for record in [&mut self.now, &mut self.before] {
            record.layers.reserve(LAYERS.saturating_sub(record.layers.len()));
            record.turns.reserve((LAYERS * joints).saturating_sub(record.turns.len()));
            record.sums.resize(joints, [0.0; 4]);
        }
        self.now.layers.clear();
        self.now.turns.clear();
        self.now.sums.fill([0.0; 4]);
        self.sums.clear();
        self.sums.resize(joints, (Vec3::ZERO, Vec3::ZERO));
        self.weight = 0.0;
    }

    pub(super) fn add(&mut self, layer: &Layer, pose: &[JointPose]) {
        let same_clip = self.before.layers.iter().enumerate().filter(|(_, known)| known.0 == layer.clip_id);
        let apart = |known: &(ClipId, f32)| (known.1 - layer.time).abs();
        let earlier = same_clip
            .min_by(|a, b| apart(a.1).total_cmp(&apart(b.1)))
            .filter(|(_, known)| apart(known) < RESTART || !matches!(layer.clip_id, ClipId::Action(_)));
        // A new clip takes the shorter way from what is on screen.
        let guides =
            earlier.map_or(&self.before.sums[..], |(index, _)| &self.before.turns[index * pose.len()..]);
        for (joint, (pose, guide)) in pose.iter().zip(guides).enumerate() {
            let sum = &mut self.now.sums[joint];
            let guide = if *guide == [0.0; 4] { *sum } else { *guide };
            let turn = Quaternion::from(pose.rotation);
            let agreement: f32 = turn.iter().zip(guide).map(|(ours, theirs)| ours * theirs).sum();
            let turn = if agreement < 0.0 { turn.map(|part| -part) } else { turn };
            sum.iter_mut().zip(turn).for_each(|(sum, part)| *sum += part * layer.weight);
            self.now.turns.push(turn);
            self.sums[joint].0 += pose.position * layer.weight;
            self.sums[joint].1 += pose.scale * layer.weight;
        }
        self.now.layers.push((layer.clip_id, layer.time));
        self.weight += layer.weight;
    }

    pub(super) fn result(&self) -> impl Iterator<Item = JointPose> {
        self.sums.iter().zip(&self.now.sums).map(|((position, scale), turn)| JointPose {
            position: *position / self.weight,
            rotation: Rotation::new(*turn),
            scale: *scale / self.weight,
        })
    }
}
