//! From a performer's layers to the pose that is drawn.

use alloc::vec::Vec;

use surefoot::feet::{Feet, Leg};
use surefoot::math::{Rotation, Vec3, damp, max};
use surefoot::moves::Move;
use surefoot::world::World;
use surefoot::{Mode, Profile, Tick};

use super::blend::Blend;
use super::seam::Seam;
use super::{JointPose, Skeleton, mirror};
use crate::clips::{ClipId, ClipRole, Repertoire};
use crate::performer::Performer;
use crate::playback::Layer;

/// The half-life in seconds of a stoop that stands in for a crouch's clip.
const STOOP: f32 = 0.06;

/// What a [`Poser`] works from in one frame.
#[derive(Clone, Copy)]
#[non_exhaustive]
pub struct Frame<'a> {
    /// The model.
    pub skeleton: &'a Skeleton,
    /// Its clips.
    pub repertoire: &'a Repertoire,
    /// How it moves.
    pub profile: &'a Profile,
    /// The game's time since the last frame.
    pub tick: Tick,
    /// The seconds by which the frame is drawn behind the last tick.
    pub lag: f32,
    /// The way that the model is drawn facing, if that is not the way that the character faced in the last tick.
    pub facing: Option<Vec3>,
    /// The ground, as of the last tick. Without it the feet stay as the clips have them.
    pub world: Option<&'a dyn World>,
}

impl<'a> Frame<'a> {
    /// A frame that is drawn on the last tick, with no foot placement.
    pub const fn new(
        skeleton: &'a Skeleton,
        repertoire: &'a Repertoire,
        profile: &'a Profile,
        tick: Tick,
    ) -> Self {
        Self { skeleton, repertoire, profile, tick, lag: 0.0, facing: None, world: None }
    }
}

/// Poses one model: it blends the clips, mirrors and masks them, takes out the travel that the character has made, and
/// places the feet. It changes only what is drawn, and after its first frame it allocates nothing.
#[derive(Clone, Debug, Default)]
#[doc(alias("Animator", "AnimationBlender"))]
pub struct Poser {
    pose: Vec<JointPose>,
    layer: Vec<JointPose>,
    scratch: Vec<JointPose>,
    blend: Blend,
    feet: Feet,
    /// The metres by which it stoops.
    stoop: f32,
}

impl Poser {
    /// Gives each joint's pose in its parent's space.
    ///
    /// `sample` is the engine's part. Given a clip, a time in it and a joint's index, it changes whatever the clip moves
    /// in that joint's rest pose. Idle's time goes on without end, for it to wrap.
    pub fn pose<M: Move>(
        &mut self,
        performer: &Performer<M>,
        frame: &Frame<'_>,
        mut sample: impl FnMut(ClipId, f32, usize, &mut JointPose),
    ) -> &[JointPose] {
        let skeleton = frame.skeleton;
        let layers = || performer.iter_layers(frame.repertoire, frame.lag);
        self.blend.begin(skeleton.joints.len());
        let mut twist = 0.0;
        for layer in layers().filter(|layer| !layer.is_partial) {
            self.sample(frame, &layer, &mut sample);
            self.blend.add(&layer, &self.layer);
            twist += layer.twist * layer.weight;
        }
        self.pose.clear();
        self.pose.extend(self.blend.result());
        if twist != 0.0 {
            skeleton.twist_hips(twist, &mut self.pose);
        }
        // Each partial layer is blended over those before it, which together must keep what the later ones leave.
        let mut later: f32 = layers().filter(|layer| layer.is_partial).map(|layer| layer.weight).sum();
        for layer in layers().filter(|layer| layer.is_partial) {
            later -= layer.weight;
            if let Some(top) = part_of(&layer, frame) {
                self.sample(frame, &layer, &mut sample);
                self.overlay(skeleton, top, layer.weight / max(1.0 - later, layer.weight));
            }
        }
        self.stoop(performer, frame);
        self.place_feet(performer, frame);
        &self.pose
    }

    /// Its feet, to ask which are planted.
    pub const fn feet(&self) -> &Feet {
        &self.feet
    }

    /// Fills `self.layer` with one clip's pose, over the character's feet.
    fn sample(
        &mut self,
        frame: &Frame<'_>,
        layer: &Layer,
        sample: &mut impl FnMut(ClipId, f32, usize, &mut JointPose),
    ) {
        let skeleton = frame.skeleton;
        let seam =
            frame.repertoire.looped(layer.clip_id).and_then(|clip| Seam::at(layer.time, clip.duration()));
        self.layer.clear();
        self.layer.extend(skeleton.joints.iter().enumerate().map(|(index, joint)| {
            let mut at = |time: f32| {
                let mut pose = joint.rest;
                sample(layer.clip_id, time, index, &mut pose);
                if pose.position.is_finite() && pose.scale.is_finite() { pose } else { joint.rest }
            };
            let pose = at(layer.time);
            seam.map_or(pose, |seam| seam.mend(pose, at))
        }));
        let (root, unturn) = (skeleton.root, Rotation::about(Vec3::Y, -layer.turn));
        let at = skeleton.in_model(root, &self.layer).position;
        let level = if layer.pins_root { skeleton.rest[root].position } else { unturn * at };
        let height = at.y - layer.rise - frame.repertoire.hover(layer.clip_id);
        self.layer[root].position = skeleton.above(root, &self.layer).inward(level.with_y(height));
        skeleton.turn(root, unturn, &mut self.layer);
        if layer.is_mirrored {
            mirror::mirror(skeleton, &mut self.layer, &mut self.scratch);
        }
    }

    /// Blends in `self.layer` from the joint `top` down. That joint takes its turn in the model's space, so that a
    /// runner's hips do not swing its aim.
    fn overlay(&mut self, skeleton: &Skeleton, top: usize, weight: f32) {
        let aimed = skeleton.in_model(top, &self.layer).rotation;
        self.layer[top].rotation = skeleton.above(top, &self.pose).rotation.inverse() * aimed;
        for joint in (top..self.pose.len()).filter(|joint| skeleton.is_under(*joint, top)) {
            self.pose[joint] = self.pose[joint].toward(&self.layer[joint], weight);
        }
    }

    /// With no clip for a crouch, a standing pose would reach through the roof.
    fn stoop<M: Move>(&mut self, performer: &Performer<M>, frame: &Frame<'_>) {
        let character = &performer.character;
        let role = if character.mode() == Mode::Slide { ClipRole::Slide } else { ClipRole::Crouch };
        let is_shown = frame.repertoire.for_role(role).is_some();
        let shrunk = frame.profile.tuning().body.height - character.body().height();
        let is_low = performer.report().is_some() && !is_shown;
        self.stoop =
            damp(self.stoop, if is_low { max(shrunk, 0.0) } else { 0.0 }, STOOP, frame.tick.seconds());
        if self.stoop > 0.0 {
            frame.skeleton.stoop(self.stoop, &mut self.pose);
        }
    }

    fn place_feet<M: Move>(&mut self, performer: &Performer<M>, frame: &Frame<'_>) {
        let skeleton = frame.skeleton;
        let (Some(world), Some(legs), Some(report)) = (frame.world, skeleton.legs, performer.report()) else {
            self.feet = Feet::default();
            return;
        };
        let body = &report.feedback;
        // The world is as of the last tick, so the frame is taken to where the platform under it has got to by then.
        let own = performer.character.body();
        let share = performer.share_of_tick(frame.lag);
        let lag = if share > 0.0 { frame.lag } else { 0.0 };
        let belt = own.material().map_or(Vec3::ZERO, |ground| ground.velocity);
        let platform = own.ground().and_then(|ground| world.movement(ground.surface.collider));
        let turn = Rotation::about(body.up, platform.map_or(0.0, |it| it.spin.dot(body.up)) * lag);
        let mut subject = report.subject().at(body.position - body.travel * share - belt * lag);
        subject.filter = own.solids();
        let outward = Rotation::facing(-frame.facing.map_or(body.facing, |facing| turn * facing), body.up);
        let posed = legs.map(|leg| {
            let Leg { hip, knee, ankle, heel, toe, .. } = skeleton.leg(&leg, &self.pose);
            Leg::new([hip, knee, ankle].map(|joint| outward * joint), [heel, toe].map(|sole| outward * sole))
        });
        let placed = self.feet.step(&subject, &posed, world, frame.tick);
        skeleton.raise(placed.pelvis, &mut self.pose);
        let inward = outward.inverse();
        for (leg, goal) in legs.iter().zip(placed.feet) {
            skeleton.reach(leg, inward * goal.ankle, inward * goal.tilt * outward, &mut self.pose);
        }
    }
}

/// The joint from which a partial action plays. If the one that it names is missing, that is the waist too.
fn part_of(layer: &Layer, frame: &Frame<'_>) -> Option<usize> {
    let ClipId::Action(index) = layer.clip_id else { return None };
    let name = frame.repertoire.action(index as u32)?.options.part.as_deref()?;
    frame.skeleton.find(name).filter(|_| !name.is_empty()).or(frame.skeleton.spine.first().copied())
}
