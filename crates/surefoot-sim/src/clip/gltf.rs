//! The animations of a glTF file.

use std::collections::BTreeMap;
use std::path::Path;

use glam::{DAffine3, DQuat, DVec3, DVec4};
use gltf_json::animation::{Animation, Interpolation, Property};
use gltf_json::validation::Checked::Valid;
use surefoot_adapter::Joint;

use super::body::{Body, MOST_POSES, joint_pose};
use super::{ClipOptions, MOST_DEPTH, RootPose, Take};
use crate::error::{Error, refuse, suggest};
use crate::files::UpAxis;
use crate::files::gltf::{Gltf, rest_of, transform_of};
use crate::files::input::Source;
use crate::limits;

/// A node travels if it ends this far from its start, in the file's units, and over `LEAST_TRAVEL_SHARE` as far as the
/// node that goes furthest.
const LEAST_TRAVEL: f64 = 0.02;
const LEAST_TRAVEL_SHARE: f64 = 0.2;
/// Keys within this many seconds of each other are one frame.
const SAME_TIME: f64 = 1e-5;

/// One property of one node over time.
struct Curve {
    times: Vec<f64>,
    values: Vec<DVec4>,
    interpolation: Interpolation,
}

impl Curve {
    fn at(&self, time: f64, is_rotation: bool) -> DVec4 {
        let next = self.times.partition_point(|key| *key <= time);
        let (before, after) = (next.saturating_sub(1), next.min(self.times.len() - 1));
        let span = self.times[after] - self.times[before];
        let t = if span > 0.0 { (time - self.times[before]) / span } else { 0.0 };
        match self.interpolation {
            Interpolation::Step => self.values[before],
            Interpolation::Linear => {
                let (from, to) = (self.values[before], self.values[after]);
                from + (if is_rotation && from.dot(to) < 0.0 { -to } else { to } - from) * t
            }
            Interpolation::CubicSpline => {
                // A cubic Hermite spline. Each key has three values: its tangent in, itself, and its tangent out.
                let [from, leaving, arriving, to] =
                    [3 * before + 1, 3 * before + 2, 3 * after, 3 * after + 1].map(|at| self.values[at]);
                from + (to - from) * (t * t * (3.0 - 2.0 * t))
                    + (leaving * (t - 1.0) + arriving * t) * (span * t * (t - 1.0))
            }
        }
    }
}

/// One animation, ready to pose.
struct Rig<'a> {
    file: &'a Gltf,
    parents: &'a [Option<usize>],
    /// For each node that has any: translation, rotation and scale.
    curves: BTreeMap<usize, [Option<Curve>; 3]>,
    /// Of every key, in order.
    times: Vec<f64>,
}

impl<'a> Rig<'a> {
    fn new(
        file: &'a Gltf,
        parents: &'a [Option<usize>],
        animation: &Animation,
        allowance: &mut usize,
    ) -> Result<Self, Error> {
        let mut rig = Self { file, parents, curves: BTreeMap::new(), times: Vec::new() };
        let broken = || Error::new("an animation's keys do not match their times: export the file again");
        for channel in &animation.channels {
            let sampler = animation.samplers.get(channel.sampler.value()).ok_or_else(broken)?;
            file.get(channel.target.node)?;
            let count = file.get(sampler.input)?.count.0;
            *allowance = allowance.saturating_sub(count as usize + 1);
            if count > limits::FRAMES as u64 || *allowance == 0 {
                refuse!(
                    "it has more than the limit of {} frames in a clip, or 20 times as many keys in all",
                    limits::FRAMES
                );
            }
            let times = file.numbers::<1>(sampler.input)?.into_flattened();
            rig.times.extend(&times);
            let (slot, Valid(interpolation)) = (channel.target.path, sampler.interpolation) else {
                return Err(broken());
            };
            let slot = match slot {
                Valid(Property::Translation) => 0,
                Valid(Property::Rotation) => 1,
                Valid(Property::Scale) => 2,
                _ => continue,
            };
            let expected = count * if interpolation == Interpolation::CubicSpline { 3 } else { 1 };
            if count == 0 || !times.is_sorted() || file.get(sampler.output)?.count.0 != expected {
                return Err(broken());
            }
            let values = match slot {
                1 => file.numbers::<4>(sampler.output)?.into_iter().map(DVec4::from).collect(),
                _ => file
                    .numbers::<3>(sampler.output)?
                    .into_iter()
                    .map(|value| DVec3::from(value).extend(0.0))
                    .collect(),
            };
            rig.curves.entry(channel.target.node.value()).or_default()[slot] =
                Some(Curve { times, values, interpolation });
        }
        rig.times.sort_by(f64::total_cmp);
        rig.times.dedup_by(|later, earlier| *later - *earlier < SAME_TIME);
        if rig.times.is_empty() {
            rig.times.push(0.0);
        }
        Ok(rig)
    }

    /// The node, then each one over it.
    fn chain(&self, node: usize) -> impl Iterator<Item = usize> + '_ {
        std::iter::successors(Some(node), |node| self.parents[*node]).take(MOST_DEPTH)
    }

    /// The node's scale, rotation and translation in its parent's space, if any curve moves it.
    fn animated(&self, node: usize, time: f64) -> Option<(DVec3, DQuat, DVec3)> {
        let [translation, rotation, scale] = self.curves.get(&node)?;
        let vector = |curve: &Option<Curve>, rest: DVec3| {
            curve.as_ref().map_or(rest, |curve| curve.at(time, false).truncate())
        };
        let turn =
            rotation.as_ref().and_then(|curve| curve.at(time, true).try_normalize()).map(DQuat::from_vec4);
        let rest = rest_of(&self.file.root.nodes[node]);
        Some((vector(scale, rest.0), turn.unwrap_or(rest.1), vector(translation, rest.2)))
    }

    /// Every frame that is taken of the `nodes`, which have their parents first.
    fn body(
        &self,
        nodes: &[usize],
        root: usize,
        options: &ClipOptions,
        allowance: &mut usize,
    ) -> Option<Body> {
        let times: Vec<_> = (0..)
            .zip(&self.times)
            .filter(|(frame, _)| options.takes(*frame))
            .map(|(_, time)| *time)
            .collect();
        *allowance = allowance.checked_sub(times.len().checked_mul(nodes.len())?)?;
        let places: BTreeMap<_, _> = nodes.iter().copied().zip(0..).collect();
        let joints: Vec<_> = (nodes.iter())
            .map(|&index| {
                let node = &self.file.root.nodes[index];
                let rest = node.matrix.map_or_else(|| rest_of(node), |_| parts_of(transform_of(node)));
                let parent = self.parents[index].and_then(|parent| places.get(&parent).copied());
                Joint::new(node.name.clone().unwrap_or_default(), parent, joint_pose(rest))
            })
            .collect();
        let frame = |&time: &f64| {
            nodes
                .iter()
                .zip(&joints)
                .map(move |(node, joint)| self.animated(*node, time).map_or(joint.rest, joint_pose))
        };
        let poses = times.iter().flat_map(frame).collect();
        Body::new(joints, *places.get(&root)?, options, &times, poses)
    }

    /// In the world.
    fn pose(&self, node: usize, time: f64) -> (DVec3, DQuat) {
        let local = |node: usize| match self.animated(node, time) {
            Some((scale, rotation, translation)) => {
                DAffine3::from_scale_rotation_translation(scale, rotation, translation)
            }
            None => transform_of(&self.file.root.nodes[node]),
        };
        let world = self.chain(node).map(local).fold(DAffine3::IDENTITY, |below, above| above * below);
        (world.translation, parts_of(world).1.normalize())
    }

    /// Of the nodes that carry most of the skeleton, the topmost that travels.
    /// In a clip that plays in place, it is the topmost that is animated or is a joint.
    /// `sizes` counts each node with all those under it.
    fn find_root(&self, sizes: &[usize], up: UpAxis) -> Option<usize> {
        let joints = || {
            self.file
                .root
                .skins
                .iter()
                .flat_map(|skin| &skin.joints)
                .map(|joint| joint.value())
                .filter(|joint| *joint < sizes.len())
        };
        let biggest = self.curves.keys().map(|node| sizes[*node]).max()?;
        let mut trunk: Vec<_> =
            self.curves.keys().copied().filter(|node| 8 * sizes[*node] > 7 * biggest).collect();
        trunk.sort_by_key(|node| std::cmp::Reverse(sizes[*node]));
        let travels: Vec<_> = trunk
            .iter()
            .take(16)
            .map(|node| {
                let [first, last] = [0, self.times.len() - 1].map(|key| self.pose(*node, self.times[key]).0);
                (
                    *node,
                    if self.curves[node][0].is_some() {
                        up.stand(last - first).with_y(0.0).length()
                    } else {
                        0.0
                    },
                )
            })
            .collect();
        let farthest = travels.iter().map(|travel| travel.1).fold(0.0, f64::max);
        let top = *trunk.first()?;
        let travelling = travels
            .iter()
            .find(|travel| travel.1 > LEAST_TRAVEL && travel.1 > LEAST_TRAVEL_SHARE * farthest)
            .map(|travel| travel.0);
        travelling
            .or(Some(top).filter(|top| self.curves[top][0].is_some()))
            .or(self.chain(top).filter(|node| joints().any(|joint| joint == *node)).last())
            .or(Some(top))
    }
}

/// The scale, rotation and translation. One that flattens everything has no rotation.
fn parts_of(transform: DAffine3) -> (DVec3, DQuat, DVec3) {
    if transform.matrix3.determinant().abs() > 1e-30 {
        transform.to_scale_rotation_translation()
    } else {
        (DVec3::ZERO, DQuat::IDENTITY, transform.translation)
    }
}

/// Of all the nodes in `order`, which has parents first, those that a skin or any clip moves and those over them.
fn skeleton_nodes(file: &Gltf, order: &[usize], parents: &[Option<usize>]) -> Vec<usize> {
    let skinned = file.root.skins.iter().flat_map(|skin| &skin.joints);
    let animated =
        file.root.animations.iter().flat_map(|clip| &clip.channels).map(|channel| &channel.target.node);
    let mut moves = vec![false; parents.len()];
    for node in skinned.chain(animated).map(|node| node.value()).filter(|node| *node < parents.len()) {
        moves[node] = true;
    }
    for &node in order.iter().rev() {
        if let Some(parent) = parents[node] {
            moves[parent] |= moves[node];
        }
    }
    order.iter().copied().filter(|node| moves[*node]).collect()
}

pub(super) fn read(
    source: &mut dyn Source,
    home: Option<&Path>,
    options: &ClipOptions,
) -> Result<Vec<Take>, Error> {
    let mut file = Gltf::describe(source)?;
    let names: Vec<_> = file
        .root
        .animations
        .iter()
        .zip(0..)
        .map(|(clip, index)| clip.name.clone().unwrap_or_else(|| format!("clip {index}")))
        .collect();
    match &options.name {
        _ if names.is_empty() => refuse!("it has no animations: export it with them"),
        Some(asked) if !names.contains(asked) => {
            refuse!("there is no clip `{asked}`: {}", suggest(asked, names.iter().map(String::as_str)))
        }
        _ => file.load_buffers(source, home)?,
    }
    let nodes = &file.root.nodes;
    let parents = file.parents()?;
    let mut sizes = vec![1; nodes.len()];
    let order = file.descend((0..nodes.len()).filter(|node| parents[*node].is_none()))?;
    let joints = skeleton_nodes(&file, &order, &parents);
    let mut poses_left = MOST_POSES;
    for node in order.into_iter().rev() {
        parents[node].into_iter().for_each(|parent| sizes[parent] += sizes[node]);
    }
    let chosen = options.root.as_ref().map(|asked| {
        nodes.iter().position(|node| node.name.as_ref() == Some(asked)).ok_or_else(|| {
            Error::new(format_args!(
                "there is no node `{asked}`: {}",
                suggest(asked, nodes.iter().filter_map(|node| node.name.as_deref()))
            ))
        })
    });
    let chosen = chosen.transpose()?;
    let mut allowance = 20 * limits::FRAMES;

    let take = |(name, animation): (String, &Animation)| {
        let rig = Rig::new(&file, &parents, animation, &mut allowance)?;
        let root = chosen.or_else(|| rig.find_root(&sizes, options.up.unwrap_or_default()));
        let pose = |time: f64| root.map_or((DVec3::ZERO, DQuat::IDENTITY), |root| rig.pose(root, time));
        // Whatever a bone's own axes are, a glTF character faces +Z as its clip begins.
        let start = pose(rig.times[0]).1.inverse();
        let poses = rig
            .times
            .iter()
            .map(|&time| (time, pose(time)))
            .map(|(time, (position, rotation))| RootPose { time, position, rotation: rotation * start })
            .collect();
        let body = root.and_then(|root| rig.body(&joints, root, options, &mut poses_left));
        let root = root
            .map(|root| nodes[root].name.clone().unwrap_or_else(|| format!("node {root}")))
            .unwrap_or_default();
        Ok(Take { name, root, poses, starts_in_t_pose: false, body, warnings: file.warnings.clone() })
    };
    let all = names.into_iter().zip(&file.root.animations);
    all.filter(|(name, _)| options.name.as_ref().is_none_or(|asked| asked == name)).map(take).collect()
}
