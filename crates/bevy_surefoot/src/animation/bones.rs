//! A model's entities as a skeleton.

use std::f32::consts::PI;

use bevy::animation::{AnimationTargetId, animated_field};
use bevy::ecs::entity::{EntityHashMap, EntityHashSet};
use bevy::ecs::system::SystemParam;
use bevy::prelude::*;
use surefoot_adapter::{Joint, JointPose, Skeleton, SkeletonError};

use crate::convert;

/// The skeleton's first joint is the character itself, half turned: a clip's frame has +Z ahead, where Bevy has -Z.
pub(super) struct Bones {
    pub(super) skeleton: Skeleton,
    pub(super) root: Entity,
    /// For each joint, its entity and its target if the clips move it. The others are the game's to move.
    pub(super) moved: Vec<Option<(Entity, AnimationTargetId)>>,
}

type Node = (&'static Transform, Option<&'static Name>, Option<&'static AnimationTargetId>, &'static ChildOf);

#[derive(SystemParam)]
pub(super) struct Hierarchy<'w, 's> {
    pub(super) children: Query<'w, 's, &'static Children>,
    nodes: Query<'w, 's, Node>,
}

impl Bones {
    /// `before` is how the model was rigged until now, if it was. Its bones are then no longer at rest.
    pub(super) fn new(
        (character, root): (Entity, Entity),
        clips: &[&AnimationClip],
        hierarchy: &Hierarchy<'_, '_>,
        before: Option<&Self>,
    ) -> Result<Self, SkeletonError> {
        let all: Vec<_> = (hierarchy.children.iter_descendants(character))
            .filter_map(|entity| Some((entity, hierarchy.nodes.get(entity).ok()?)))
            .collect();
        let mut needed = EntityHashSet::default();
        for (entity, (_, _, target, parent)) in all.iter().rev() {
            if target.is_some() || needed.contains(entity) {
                needed.extend([*entity, parent.parent()]);
            }
        }
        let half_turn = JointPose::new(Vec3::ZERO, Quat::from_rotation_y(PI), Vec3::ONE);
        let (mut joints, mut moved) = (vec![Joint::new("", None, half_turn)], vec![None]);
        let mut places: EntityHashMap<usize> = [(character, 0)].into_iter().collect();
        for (entity, (transform, name, target, parent)) in
            all.into_iter().filter(|node| needed.contains(&node.0))
        {
            let now = JointPose::new(transform.translation, transform.rotation, transform.scale);
            let rest = before.and_then(|before| before.joint_of(entity)).map_or(now, |joint| joint.rest);
            let is_moved = |target: &&AnimationTargetId| {
                entity == root || clips.iter().any(|clip| clip.curves_for_target(**target).is_some())
            };
            places.insert(entity, joints.len());
            joints.push(Joint::new(
                name.map_or("", Name::as_str),
                places.get(&parent.parent()).copied(),
                rest,
            ));
            moved.push(target.filter(is_moved).map(|target| (entity, *target)));
        }
        let skeleton = Skeleton::new(joints, places.get(&root).copied().unwrap_or(usize::MAX))?;
        Ok(Self { skeleton, root, moved })
    }

    /// Takes the bone that travels in `clips` for the root. If they play in place, the root stays as it is.
    pub(super) fn find_root(&mut self, clips: &[&AnimationClip]) {
        let durations: Vec<_> = clips.iter().map(|clip| clip.duration()).collect();
        let sample = |clip: usize, time, joint, pose: &mut _| self.sample(clips[clip], time, joint, pose);
        let found = self.skeleton.travelling_joint(&durations, sample);
        if let Some((joint, (entity, _))) = found.and_then(|joint| Some((joint, self.moved[joint]?))) {
            self.skeleton.set_root(joint);
            self.root = entity;
        }
    }

    pub(super) fn is_moved_by(&self, clip: &AnimationClip) -> bool {
        self.moved.iter().flatten().any(|(_, target)| clip.curves_for_target(*target).is_some())
    }

    pub(super) fn root_name(&self) -> &str {
        self.joint_of(self.root).map_or("", |joint| &joint.name)
    }

    /// Each bone that the clips move, with its transform at rest.
    pub(super) fn at_rest(&self) -> impl Iterator<Item = (Entity, Transform)> {
        let bones = self.moved.iter().zip(self.skeleton.joints());
        bones.filter_map(|(moved, joint)| Some((moved.as_ref()?.0, transform_of(&joint.rest))))
    }

    fn joint_of(&self, entity: Entity) -> Option<&Joint> {
        let joint = self.moved.iter().position(|moved| moved.is_some_and(|moved| moved.0 == entity))?;
        Some(&self.skeleton.joints()[joint])
    }

    /// Changes whatever `clip` moves in a joint's `pose`.
    pub(super) fn sample(&self, clip: &AnimationClip, time: f32, joint: usize, pose: &mut JointPose) {
        let Some((_, target)) = self.moved[joint] else { return };
        let rest = transform_of(pose);
        *pose = JointPose::new(
            clip.sample_clamped(animated_field!(Transform::translation), target, time)
                .unwrap_or(rest.translation),
            clip.sample_clamped(animated_field!(Transform::rotation), target, time).unwrap_or(rest.rotation),
            clip.sample_clamped(animated_field!(Transform::scale), target, time).unwrap_or(rest.scale),
        );
    }
}

pub(super) fn transform_of(pose: &JointPose) -> Transform {
    Transform {
        translation: convert(pose.position),
        rotation: Quat::from_array(pose.rotation.into()),
        scale: convert(pose.scale),
    }
}
