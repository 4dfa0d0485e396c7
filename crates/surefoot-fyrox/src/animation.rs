//! Root motion from Fyrox's animations. They are baked once and played in the fixed tick, since Fyrox's own root
//! motion jumps on a rewind and its signals can be missed.

use fyrox::core::log::Log;
use fyrox::core::pool::Handle;
use fyrox::core::reflect::prelude::*;
use fyrox::core::type_traits::prelude::*;
use fyrox::core::visitor::prelude::*;
use fyrox::graph::SceneGraph;
use fyrox::scene::animation::{AnimationPlayer, AnimationPose, AnimationPoseExt};
use fyrox::scene::graph::Graph;
use fyrox::scene::node::Node;
use surefoot::math::Vec3;
use surefoot::{Profile, Tick};
use surefoot_adapter::{
    ActionOptions, ClipId, ClipRole, Frame, Matched, Performer, Poser, Purpose, Repertoire, RootClip,
    Transition, WarpLimits,
};

use crate::Colliders;
use crate::bones::{Bones, Sampled};

/// A character's clips, by their names in an animation player. The character then poses the model itself.
///
/// A signal called `action_end` ends its action, and one with the name of an action starts that.
#[derive(Clone, Debug, Default, PartialEq, Reflect, Visit)]
#[visit(optional)]
#[non_exhaustive]
pub struct Animations {
    /// The animation player.
    pub player: Handle<Node>,
    /// Whether the player's clips are put to use by their usual names, wherever the settings below are left empty. The
    /// log says what was matched and what is lacking.
    pub by_name: bool,
    /// The bone that has the travel. Without one, it is found from the clips.
    pub root: Handle<Node>,
    /// The clip to play at rest.
    pub idle: String,
    /// Loops of walking and running. They move an agent, and keep up with a player. They may go ahead, sideways or
    /// back, and may play in place.
    pub gaits: Vec<String>,
    /// The strides in each gait, each a step with both feet. With zero, their feet say.
    pub strides: u32,
    /// Clips that take over while they play. One called `attack` or `heavy_attack` starts with that attack, and
    /// `attack_2` and `attack_3` follow it as a combo.
    pub actions: Vec<String>,
    /// Clips from standing to walking, for an agent.
    pub starts: Vec<String>,
    /// Clips from walking to standing.
    pub stops: Vec<String>,
    /// Turns on the spot. Each is mirrored for the other side.
    pub turns: Vec<String>,
    /// The clips for modes and events, and anything more that a gait or an action needs.
    pub settings: Vec<ClipSettings>,
    /// Whether the feet stay as the clips have them, and are not placed on the ground.
    pub plain_feet: bool,
}

/// More about one clip.
#[derive(Clone, Debug, PartialEq, Reflect, Visit, TypeUuidProvider)]
#[type_uuid(id = "5f0c2a6e-7b1d-4c58-9a43-0e6d1f2b8c20")]
#[visit(optional)]
#[non_exhaustive]
pub struct ClipSettings {
    /// Its name in the animation player.
    pub clip: String,
    /// The [mode or event](ClipRole) that it shows, such as `fall` or `wall_run_left`, if any.
    pub role: String,
    /// Above zero, its m/s, in place of what its root or its feet say.
    pub speed: f32,
    /// The seconds into an action from which a dash or a jump cancels it.
    pub cancel_from: f32,
    /// The seconds until which one does.
    pub cancel_until: f32,
    /// Whether an action keeps its vertical motion, to leap a gap.
    pub vertical: bool,
    /// Whether an action plays above the waist alone.
    pub upper_body: bool,
    /// Above zero, an action is warped within limits: it turns to its target at up to this many degrees a second.
    pub warp_turn_degrees: f32,
    /// The most that such a warp adds to the clip's travel, as a share of it.
    pub warp_stretch: f32,
    /// The m/s beyond which it adds nothing.
    pub warp_speed: f32,
    /// The metres short of its target at which it ends.
    pub warp_stop_distance: f32,
}

impl Default for ClipSettings {
    fn default() -> Self {
        Self::of("")
    }
}

impl ClipSettings {
    /// The defaults, for the clip with this name.
    pub fn of(clip: &str) -> Self {
        let warp = WarpLimits::default();
        Self {
            clip: clip.to_owned(),
            role: String::new(),
            speed: 0.0,
            cancel_from: 0.0,
            cancel_until: 600.0,
            vertical: false,
            upper_body: false,
            warp_turn_degrees: 0.0,
            warp_stretch: warp.stretch,
            warp_speed: warp.speed,
            warp_stop_distance: warp.stop_distance,
        }
    }

    /// The clip with this name shows `role`.
    pub fn showing(role: ClipRole, clip: &str) -> Self {
        Self { role: role.name().to_owned(), ..Self::of(clip) }
    }

    fn options(&self) -> ActionOptions {
        let limits = WarpLimits::new(self.warp_turn_degrees, self.warp_stretch, self.warp_speed);
        let mut options = ActionOptions::default().cancellable(self.cancel_from..=self.cancel_until);
        options.keeps_vertical = self.vertical;
        options.part = self.upper_body.then(String::new);
        options.warp =
            (self.warp_turn_degrees > 0.0).then_some(limits.stopping_short(self.warp_stop_distance));
        options
    }
}

/// What a clip is for.
#[derive(Clone, Copy, PartialEq)]
enum Part<'a> {
    Idle,
    Gait,
    /// With the name by which it is performed.
    Action(&'a str),
    Transition(Transition),
    Role(&'a str),
}

impl<'a> Part<'a> {
    fn of_slot(slot: &'a str) -> Self {
        match Purpose::of(slot) {
            Purpose::Idle => Self::Idle,
            Purpose::Gait => Self::Gait,
            Purpose::Role(role) => Self::Role(role.name()),
            Purpose::Transition(kind) => Self::Transition(kind),
            _ => Self::Action(slot),
        }
    }
}

impl Animations {
    /// The clips of this animation player, by their usual names.
    pub fn by_name(player: Handle<Node>) -> Self {
        Self { player, by_name: true, ..Self::default() }
    }

    /// The name and the part of each clip that the settings name.
    fn stated(&self) -> impl Iterator<Item = (&str, Part<'_>)> {
        let gaits = self.gaits.iter().map(|name| (&**name, Part::Gait));
        let actions = self.actions.iter().map(|name| (&**name, Part::Action(name)));
        let transitions = [
            (&self.starts, Transition::Start),
            (&self.stops, Transition::Stop),
            (&self.turns, Transition::Turn),
        ];
        let transitions = transitions
            .into_iter()
            .flat_map(|(names, kind)| names.iter().map(move |name| (&**name, Part::Transition(kind))));
        let roles =
            self.settings.iter().filter(|it| !it.role.is_empty()).map(|it| (&*it.clip, Part::Role(&it.role)));
        let all = gaits.chain(actions).chain(transitions).chain(roles).chain([(&*self.idle, Part::Idle)]);
        all.filter(|(name, _)| !name.is_empty())
    }

    /// Those, and then the `matched` ones for the parts that they leave empty.
    fn parts<'a>(&'a self, matched: &'a Matched) -> impl Iterator<Item = (&'a str, Part<'a>)> {
        let usual = matched.slots().map(|(slot, name)| (name, Part::of_slot(slot)));
        self.stated().chain(usual.filter(|(_, part)| self.stated().all(|(_, taken)| taken != *part)))
    }
}

#[derive(Clone, Debug)]
pub(crate) struct Baked {
    pub(crate) source: Animations,
    pub(crate) repertoire: Repertoire,
    clips: Vec<(ClipId, Sampled)>,
    bones: Bones,
    poser: Poser,
}

/// How a character is drawn in one update.
pub(crate) struct Drawing<'a> {
    pub(crate) profile: &'a Profile,
    pub(crate) colliders: &'a Colliders,
    pub(crate) facing: Vec3,
    /// The seconds behind the last tick, and since the last update.
    pub(crate) lag: f32,
    pub(crate) seconds: f32,
}

impl Baked {
    /// `before` is how the character was baked until now, if it was.
    pub(crate) fn new(
        graph: &mut Graph,
        character: Handle<Node>,
        source: &Animations,
        before: Option<&Self>,
    ) -> Option<Self> {
        let player = graph.try_get_mut_of_type::<AnimationPlayer>(source.player).ok()?;
        player.set_auto_apply(false);
        let mut matched = Matched::default();
        if source.by_name {
            matched = Matched::by_name(player.animations().iter().map(|clip| clip.name()));
            Log::info(format!("`{}`: {matched}", player.name()));
        }
        let find = |(name, part)| {
            let Some((_, clip)) = player.animations().find_by_name_ref(name) else {
                Log::warn(format!("the animation player has no clip called `{name}`"));
                return None;
            };
            Some((name, part, Sampled::new(clip.clone())))
        };
        let mut found: Vec<(&str, _, _)> = source.parts(&matched).filter_map(find).collect();
        let moved: Vec<_> = found.iter_mut().flat_map(|(.., clip)| clip.moved_nodes()).collect();
        let mut bones =
            Bones::new(graph, (character, source.root), &moved, before.map(|before| &before.bones))?;
        if source.root.is_none() {
            let can_travel = |part: &Part<'_>| !matches!(part, Part::Role(role) if *role != "dash");
            bones.find_root(found.iter_mut().filter(|it| can_travel(&it.1)).map(|it| &mut it.2).collect());
        }
        let mut baked = Self {
            source: source.clone(),
            repertoire: Repertoire::default(),
            clips: Vec::new(),
            bones,
            poser: Poser::default(),
        };
        for (name, part, mut clip) in found {
            match baked.add(name, part, &mut clip) {
                Ok(clip_id) => {
                    baked.clips.retain(|known| known.0 != clip_id);
                    baked.clips.push((clip_id, clip));
                }
                Err(why) => Log::warn(format!("`{name}` is left out: {why}")),
            }
        }
        Some(baked)
    }

    fn add(&mut self, name: &str, part: Part<'_>, clip: &mut Sampled) -> Result<ClipId, String> {
        let stated = self.source.settings.iter().find(|it| it.clip == name);
        let settings = stated.cloned().unwrap_or_default();
        let length = clip.duration();
        let sample = |time, joint, pose: &mut _| self.bones.sample(clip.at(time), joint, pose);
        let track =
            RootClip::of_skeleton(&self.bones.skeleton, length, sample).map_err(|why| why.to_string())?;
        let mut track = track.at_speed(settings.speed);
        mark(&mut track, clip);
        Ok(match part {
            Part::Idle => ClipId::Idle,
            Part::Gait => self.repertoire.add_gait(track, self.source.strides),
            Part::Action(slot) if self.source.actions.iter().all(|listed| listed != slot) => {
                let usual =
                    Matched::usual_marker(slot, length).filter(|_| clip.animation.signals().is_empty());
                usual.into_iter().for_each(|(time, marker)| track.mark(time, marker));
                let options = stated.map_or(Matched::usual_options(slot), ClipSettings::options);
                self.repertoire.add_action_with(slot, track, options)
            }
            Part::Action(slot) => self.repertoire.add_action_with(slot, track, settings.options()),
            Part::Transition(kind) => {
                self.repertoire.add_transition(kind, track).ok_or("its root does not travel or turn")?
            }
            Part::Role(role) => {
                let names = || ClipRole::ALL.iter().map(|role| role.name()).collect::<Vec<_>>().join(", ");
                let role =
                    ClipRole::from_name(role).ok_or_else(|| format!("`{role}` is not one of {}", names()))?;
                self.repertoire.add_role(role, track)
            }
        })
    }

    /// Poses the model.
    pub(crate) fn show(&mut self, graph: &mut Graph, performer: &Performer, drawing: &Drawing<'_>) {
        let Self { source, repertoire, clips, bones, poser } = self;
        // Fyrox's own blend sets whatever else the clips animate, such as a face's shapes.
        let (mut others, mut total) = (AnimationPose::default(), 0.0);
        for layer in performer.iter_layers(repertoire, drawing.lag).filter(|layer| !layer.is_partial) {
            if let Some(pose) = pose_of(clips, layer.clip_id, layer.time) {
                total += layer.weight;
                others.blend_with(pose, layer.weight / total);
            }
        }
        others.apply(graph);

        let world = drawing.colliders.world(graph);
        let mut frame = Frame::new(&bones.skeleton, repertoire, drawing.profile, Tick::new(drawing.seconds));
        frame.lag = drawing.lag;
        frame.facing = Some(drawing.facing);
        frame.world = (!source.plain_feet).then_some(&world);
        let pose = poser.pose(performer, &frame, |clip_id, time, joint, pose| {
            if let Some(sampled) = pose_of(clips, clip_id, time) {
                bones.sample(sampled, joint, pose);
            }
        });
        drop(world);
        bones.apply(pose, graph);
    }
}

fn pose_of(clips: &mut [(ClipId, Sampled)], clip_id: ClipId, time: f32) -> Option<&AnimationPose> {
    let (_, clip) = clips.iter_mut().find(|clip| clip.0 == clip_id)?;
    Some(clip.at(if clip_id == ClipId::Idle { time % clip.duration().max(1e-3) } else { time }))
}

fn mark(track: &mut RootClip, clip: &Sampled) {
    for signal in clip.animation.signals().iter().filter(|signal| signal.enabled) {
        track.mark(clip.time_of(signal.time), &signal.name);
    }
}
