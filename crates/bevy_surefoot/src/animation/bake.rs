//! From an animator's clips to a repertoire and an animation graph.

use std::sync::Arc;

use bevy::animation::AnimatedBy;
use bevy::prelude::*;
use surefoot_adapter::{Poser, Repertoire, RootClip, Skeleton};

use super::bones::{Bones, Hierarchy};
use super::{Animator, Clip, Part, Rigged, RiggedClip};
use crate::step::Clips;

/// What has been baked, so that a crowd of one kind is baked once.
#[derive(Resource, Default)]
pub(super) struct BakeCache(Vec<Baked>);

struct Baked {
    source: Animator,
    skeleton: Skeleton,
    repertoire: Arc<Repertoire>,
    graph: Handle<AnimationGraph>,
    clips: Vec<RiggedClip>,
}

impl Animator {
    /// Its clips, once they have all loaded.
    pub(super) fn loaded<'a>(&self, assets: &'a Assets<AnimationClip>) -> Option<Vec<&'a AnimationClip>> {
        self.clips.iter().map(|clip| assets.get(&clip.handle)).collect()
    }
}

/// The time of a clip's first key. Blender's is a frame after zero, and a loop from zero would stall.
fn start_of(curves: &AnimationClip) -> f32 {
    let starts = curves.curves().values().flatten().map(|curve| curve.0.domain().start());
    starts.filter(|start| start.is_finite()).reduce(f32::min).unwrap_or(0.0).clamp(0.0, curves.duration())
}

fn root_clip(clip: &Clip, curves: &AnimationClip, bones: &Bones) -> Result<RootClip, String> {
    if !bones.is_moved_by(curves) {
        warn!("{:?} moves none of the model's bones: it is for another skeleton", clip.handle);
    }
    let start = start_of(curves);
    let duration = curves.duration() - start;
    let sample = |time, joint, pose: &mut _| bones.sample(curves, start + time, joint, pose);
    let baked = RootClip::of_skeleton(&bones.skeleton, duration, sample).map_err(|why| why.to_string())?;
    let mut baked = baked.at_speed(clip.speed);
    for (time, name) in &clip.markers {
        if !(0.0..=curves.duration()).contains(time) {
            warn!("the marker `{name}` is at {time} s, outside its clip of {duration} s");
        }
        baked.mark(*time, name);
    }
    Ok(baked)
}

impl Baked {
    fn new(
        animator: &Animator,
        loaded: &[&AnimationClip],
        bones: &Bones,
        graphs: &mut Assets<AnimationGraph>,
    ) -> Self {
        let (mut repertoire, mut graph, mut clips) =
            (Repertoire::default(), AnimationGraph::new(), Vec::new());
        for (clip, curves) in animator.clips.iter().zip(loaded) {
            match root_clip(clip, curves, bones)
                .and_then(|baked| Ok(clip.part.add(baked, &mut repertoire)?))
            {
                Ok(id) => {
                    let node = graph.add_clip(clip.handle.clone(), 1.0, graph.root);
                    let (handle, start) = (clip.handle.clone(), start_of(curves));
                    let duration = curves.duration() - start;
                    clips.retain(|known: &RiggedClip| known.id != id);
                    clips.push(RiggedClip { id, handle, node, start, duration, shown_at: None });
                }
                Err(why) => warn!("{:?} is left out: {why}", clip.handle),
            }
        }
        let joints = bones.skeleton.joints();
        let feet = bones.skeleton.ankles().map(|ankles| ankles.map(|ankle| &joints[ankle].name));
        match feet {
            Some([left, right]) => {
                info!("a model travels by `{}`, on `{left}` and `{right}`", bones.root_name())
            }
            None => info!("a model travels by `{}`, and has no feet to place", bones.root_name()),
        }
        let (source, skeleton) = (animator.clone(), bones.skeleton.clone());
        Self { source, skeleton, repertoire: Arc::new(repertoire), graph: graphs.add(graph), clips }
    }
}

pub(super) fn note_reloads(
    mut changes: MessageReader<AssetEvent<AnimationClip>>,
    mut rigs: Query<&mut Rigged>,
    mut cache: ResMut<BakeCache>,
) {
    for change in changes.read() {
        let is_reloaded =
            |source: &Animator| source.clips.iter().any(|clip| change.is_modified(&clip.handle));
        cache.0.retain(|baked| !is_reloaded(&baked.source));
        rigs.iter_mut().filter(|rig| is_reloaded(&rig.source)).for_each(|mut rig| rig.is_stale = true);
    }
}

type Animated<'a> = (Entity, Ref<'a, Animator>, Option<&'a mut Rigged>, Has<Clips>);

pub(super) fn bake(
    mut commands: Commands,
    mut characters: Query<Animated>,
    (hierarchy, bones): (Hierarchy, Query<(Entity, &Name, &AnimatedBy)>),
    (clips, mut graphs): (Res<Assets<AnimationClip>>, ResMut<Assets<AnimationGraph>>),
    mut cache: ResMut<BakeCache>,
) {
    for (character, animator, mut rigged, has_clips) in &mut characters {
        if let Some(rigged) = &mut rigged {
            // A rollback marks the animator as changed, and may take the clips away.
            let is_changed = animator.is_changed() && *animator != rigged.source;
            rigged.is_stale |= is_changed || !has_clips || !bones.contains(rigged.bones.root);
            if !rigged.is_stale {
                continue;
            }
        }
        let Some(loaded) = animator.loaded(&clips) else { continue };
        let skeleton = || bones.iter_many(hierarchy.children.iter_descendants(character));
        let Some(bone) = skeleton().find(|bone| animator.root.is_empty() || bone.1.as_str() == animator.root)
        else {
            if let Some(first) = skeleton().next() {
                warn_once!("no animated bone is called `{}`: the first is `{}`", animator.root, first.1);
            }
            continue;
        };
        let before = rigged.as_ref().map(|rigged| &rigged.bones);
        let found = Bones::new((character, bone.0), &loaded, &hierarchy, before);
        let Ok(mut found) = found.inspect_err(|why| warn_once!("a model cannot be animated: {why}")) else {
            continue;
        };
        if animator.root.is_empty() {
            // In the clip of a mode the hips may well end somewhere else, as in a fall to the ground.
            let parts = animator.clips.iter().map(|clip| &clip.part).zip(&loaded);
            let travelling = parts.filter(|(part, _)| !matches!(part, Part::Role(name) if name != "dash"));
            found.find_root(&travelling.map(|(_, clip)| *clip).collect::<Vec<_>>());
        }
        if let Some(Err(why)) =
            animator.ankles.as_ref().map(|[left, right]| found.skeleton.set_feet(left, right))
        {
            warn!("an animator's ankles are ignored: {why}");
        }
        let is_alike = |baked: &Baked| baked.source == *animator && baked.skeleton == found.skeleton;
        let known = cache.0.iter().position(is_alike).map(|index| cache.0.swap_remove(index));
        let baked = known.unwrap_or_else(|| Baked::new(&animator, &loaded, &found, &mut graphs));

        let (source, player, clips) = (Animator::clone(&animator), bone.2.0, baked.clips.clone());
        let rigged = Rigged { source, player, bones: found, clips, poser: Poser::default(), is_stale: false };
        commands
            .entity(player)
            .insert((AnimationPlayer::default(), AnimationGraphHandle(baked.graph.clone())));
        commands.entity(character).insert((Clips(baked.repertoire.clone()), rigged));
        cache.0.retain(|other| Arc::strong_count(&other.repertoire) > 1);
        cache.0.push(baked);
    }
}
