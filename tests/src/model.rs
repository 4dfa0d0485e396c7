//! A skinned model under the driver, with every joint's place in the world in every frame.

use std::rc::Rc;

use glam::{Affine3A, Quat, Vec3};
use surefoot::agent::AgentProfile;
use surefoot::math::Pose;
use surefoot::world::{ColliderId, Movement};
use surefoot::{Button, Intent, Mode, Profile, Tick};
use surefoot_adapter::{
    ActionOptions, Brief, ClipId, ClipRole, Errand, Frame, JointPose, Layer, Performer, Poser, Repertoire,
    RootClip, Skeleton,
};
use surefoot_level::{BakedLevel, Mover};
use surefoot_sim::{Clip, ClipOptions};

use crate::Stage;
use crate::bot::data_file;

/// A clip's length, and what changes a joint's pose at a time.
#[derive(Clone)]
pub struct Motion {
    /// In seconds.
    pub duration: f32,
    /// As a poser asks.
    pub sample: Rc<Sampler>,
}

type Sampler = dyn Fn(f32, usize, &mut JointPose);

/// A skeleton and its clips.
#[derive(Clone)]
pub struct Model {
    /// The joints.
    pub skeleton: Skeleton,
    /// What the driver plays.
    pub clips: Repertoire,
    motions: Vec<(ClipId, Motion)>,
}

impl Model {
    /// With only an idle.
    pub fn new(skeleton: Skeleton, idle: Motion) -> Self {
        Self { skeleton, clips: Repertoire::default(), motions: vec![(ClipId::Idle, idle)] }
    }

    /// What the driver makes of a clip.
    pub fn bake(&self, motion: &Motion) -> RootClip {
        RootClip::of_skeleton(&self.skeleton, motion.duration, &*motion.sample).unwrap()
    }

    /// Bakes a clip, and has `add` put it among the others.
    pub fn with(mut self, motion: Motion, add: impl FnOnce(&mut Repertoire, RootClip) -> ClipId) -> Self {
        let clip = self.bake(&motion);
        self.motions.push((add(&mut self.clips, clip), motion));
        self
    }

    /// Adds a walk or a run.
    pub fn gait(self, motion: Motion) -> Self {
        self.with(motion, |clips, clip| clips.add_gait(clip, 0))
    }

    /// Adds a mode's clip.
    pub fn role(self, role: ClipRole, motion: Motion) -> Self {
        self.with(motion, |clips, clip| clips.add_role(role, clip))
    }

    /// Adds an action.
    pub fn action(self, name: &str, motion: Motion, options: ActionOptions) -> Self {
        self.with(motion, |clips, clip| clips.add_action_with(name, clip, options))
    }

    /// The clip with this id.
    pub fn motion(&self, id: ClipId) -> &Motion {
        &self.motions.iter().find(|motion| motion.0 == id).unwrap().1
    }

    /// Each joint's place in the model's space, by matrices, which share nothing with the product's own sums.
    pub fn places(&self, locals: &[JointPose]) -> Vec<Vec3> {
        let mut model = Vec::<Affine3A>::new();
        for (joint, local) in self.skeleton.joints().iter().zip(locals) {
            let turn = Quat::from_array(local.rotation.into());
            let own = Affine3A::from_scale_rotation_translation(local.scale, turn, local.position);
            model.push(joint.parent.map_or(own, |parent| model[parent] * own));
        }
        model.iter().map(|joint| joint.translation.into()).collect()
    }

    /// The same for one clip alone, with its root over the origin.
    pub fn places_in(&self, id: ClipId, time: f32) -> Vec<Vec3> {
        let motion = self.motion(id);
        let time = if id == ClipId::Idle { time % motion.duration } else { time };
        let mut locals: Vec<_> = self.skeleton.joints().iter().map(|joint| joint.rest).collect();
        locals.iter_mut().enumerate().for_each(|(joint, pose)| (motion.sample)(time, joint, pose));
        let places = self.places(&locals);
        let root = self.skeleton.find("root").map_or(Vec3::ZERO, |root| places[root].with_y(0.0));
        places.iter().map(|place| *place - root).collect()
    }

    /// The Quaternius pack, with its three gaits, the modes that it has, and a few actions.
    pub fn quaternius() -> Self {
        let mut options = ClipOptions::default();
        options.root = Some("root".to_owned());
        let file = data_file("clips", "AnimationLibrary_Godot_Standard.gltf").unwrap();
        let clips = Clip::load(file, &options).unwrap();
        let named = |name: &str| Motion::from(clips.iter().find(|clip| clip.name() == name).unwrap().clone());
        let whole = ActionOptions::default;
        Self::new(clips[0].skeleton().unwrap().clone(), named("Idle_Loop"))
            .gait(named("Walk_Loop"))
            .gait(named("Jog_Fwd_Loop"))
            .gait(named("Sprint_Loop"))
            .role(ClipRole::TakeOff, named("Jump_Start"))
            .role(ClipRole::Fall, named("Jump_Loop"))
            .role(ClipRole::Land, named("Jump_Land"))
            .role(ClipRole::Crouch, named("Crouch_Idle_Loop"))
            .role(ClipRole::CrouchWalk, named("Crouch_Fwd_Loop"))
            .role(ClipRole::Swim, named("Swim_Fwd_Loop"))
            .role(ClipRole::Tread, named("Swim_Idle_Loop"))
            .role(ClipRole::Stunned, named("Hit_Chest"))
            .action("attack", named("Punch_Jab"), whole())
            .action("attack_2", named("Punch_Cross"), whole())
            .action("attack_3", named("Sword_Attack_RM"), whole())
            .action("roll", named("Roll_RM"), whole())
            .action("shoot", named("Pistol_Shoot"), whole().upper_body())
    }
}

impl From<Clip> for Motion {
    fn from(clip: Clip) -> Self {
        Self {
            duration: clip.track().duration(),
            sample: Rc::new(move |time, joint, pose| clip.sample(time, joint, pose)),
        }
    }
}

/// One drawn frame.
#[derive(Clone, Debug)]
pub struct Drawn {
    /// Each joint, in the world.
    pub joints: Vec<Vec3>,
    /// The same in the model's space.
    pub in_model: Vec<Vec3>,
    /// The character's feet.
    pub feet: Vec3,
    /// Whether each foot was held still.
    pub planted: [bool; 2],
    /// What it was doing.
    pub mode: Mode,
    /// The clips.
    pub layers: Vec<Layer>,
    /// The markers that were passed.
    pub markers: Vec<String>,
    /// Where the platform was.
    pub platform: Pose,
}

/// A model that is played and drawn.
pub struct Show {
    /// The model.
    pub model: Model,
    /// Its character.
    pub performer: Performer,
    /// What that is given on each tick.
    pub intent: Intent,
    /// What it faces.
    pub face: Option<Vec3>,
    /// How it travels, and where to.
    pub errand: Option<(AgentProfile, Vec3)>,
    /// Whether the feet are placed.
    pub places_feet: bool,
    /// A box under the origin, 40 m wide, and how it moves.
    pub platform: Option<fn(f32) -> Movement>,
    /// How many frames are drawn for each tick.
    pub frames_per_tick: u8,
    /// Every frame so far.
    pub log: Vec<Drawn>,
    profile: Profile,
    level: BakedLevel,
    rate: u32,
    ticks: u32,
    poser: Poser,
}

impl Show {
    /// With the feet at `position`, facing +X.
    pub fn new(model: &Model, stage: &Stage, position: Vec3) -> Self {
        let mut performer = Performer::default();
        performer.teleport(position);
        performer.character.set_facing(Vec3::X);
        Self {
            model: model.clone(),
            performer,
            intent: Intent::IDLE,
            face: None,
            errand: None,
            places_feet: true,
            platform: None,
            frames_per_tick: 1,
            log: Vec::new(),
            profile: stage.tuning.build().unwrap(),
            level: stage.builder().build().unwrap(),
            rate: stage.rate,
            ticks: 0,
            poser: Poser::default(),
        }
    }

    /// Holds the stick, and keeps the buttons.
    pub fn hold(&mut self, stick: Vec3) -> &mut Self {
        self.intent.drive = Intent::toward(stick).drive;
        self
    }

    /// Presses `button` and lets it go, between two ticks.
    pub fn tap(&mut self, button: Button) -> &mut Self {
        self.intent.buttons.tap(button);
        self
    }

    /// Holds `button`, or lets it go.
    pub fn set(&mut self, button: Button, is_down: bool) -> &mut Self {
        self.intent.buttons.set(button, is_down);
        self
    }

    /// Asks for an action.
    pub fn perform(&mut self, name: &str, target: Option<Vec3>) -> &mut Self {
        self.performer.perform(name, target);
        self
    }

    /// Empties the log.
    pub fn forget(&mut self) -> &mut Self {
        self.log.clear();
        self
    }

    /// The feet.
    pub const fn position(&self) -> Vec3 {
        self.performer.character.position()
    }

    /// The index of the joint with this name.
    pub fn joint(&self, name: &str) -> usize {
        self.model.skeleton.find(name).unwrap()
    }

    /// The heaviest clip of each frame, without repeats.
    pub fn shown(&self) -> Vec<ClipId> {
        let heaviest = |frame: &Drawn| {
            let whole = frame.layers.iter().filter(|layer| !layer.is_partial);
            whole.max_by(|a, b| a.weight.total_cmp(&b.weight)).unwrap().clip_id
        };
        let mut shown: Vec<_> = self.log.iter().map(heaviest).collect();
        shown.dedup();
        shown
    }

    /// Plays for a while, and at least one tick.
    pub fn seconds(&mut self, seconds: f32) -> &mut Self {
        (0..((seconds * self.rate as f32).round() as u32).max(1)).for_each(|_| self.step());
        self
    }

    fn step(&mut self) {
        self.ticks += 1;
        let tick = Tick::hz(self.rate);
        let mut movers = [Mover::cuboid(ColliderId(1 << 20), [40.0, 1.0, 40.0])];
        if let Some(script) = self.platform {
            movers[0].movement = script(self.ticks as f32 / self.rate as f32);
        }
        let level = self.level.level();
        let world = level.with_movers(&movers[..usize::from(self.platform.is_some())]);
        let mut brief = Brief::new(&self.profile);
        brief.repertoire = Some(&self.model.clips);
        brief.face = self.face;
        brief.errand = self.errand.as_ref().map(|(agent, goal)| (agent, Errand::Go(*goal)));
        let (start, faced) = (self.position(), self.performer.character.facing());
        let last = self.performer.step(&brief, self.intent, &world, tick).feedback;
        self.intent.blow = None;
        for frames_left in (0..self.frames_per_tick).rev() {
            let behind = f32::from(frames_left) / f32::from(self.frames_per_tick);
            let mut body = last;
            body.position = last.position.lerp(start, behind);
            body.facing = last.facing.lerp(faced, behind).normalize();

            let model = &self.model;
            let mut frame = Frame::new(
                &model.skeleton,
                &model.clips,
                &self.profile,
                Tick::hz(self.rate * u32::from(self.frames_per_tick)),
            );
            frame.lag = behind * tick.seconds();
            frame.facing = Some(body.facing);
            frame.world = self.places_feet.then_some(&world);
            let locals = self.poser.pose(&self.performer, &frame, |id, time, joint, pose| {
                let motion = model.motion(id);
                (motion.sample)(if id == ClipId::Idle { time % motion.duration } else { time }, joint, pose);
            });
            let in_model = model.places(locals);
            let outward = |place: &Vec3| {
                body.position
                    + Vec3::Y.cross(body.facing) * place.x
                    + Vec3::Y * place.y
                    + body.facing * place.z
            };
            let markers =
                self.performer.happenings::<Vec3, ()>(|_| None).filter_map(|happening| match happening {
                    surefoot_adapter::Happening::Marker(name) => Some(name),
                    _ => None,
                });
            self.log.push(Drawn {
                joints: in_model.iter().map(outward).collect(),
                in_model,
                feet: body.position,
                planted: self.poser.feet().planted(),
                mode: self.performer.character.mode(),
                layers: self.performer.layers(&model.clips, 0.0),
                markers: markers.collect(),
                platform: movers[0].movement.pose,
            });
        }
    }
}
