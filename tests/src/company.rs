//! Several characters among boxes that move, under the driver that engines run.

use std::rc::Rc;

use glam::{DQuat, DVec3, Vec3};
use surefoot::math::{Pose, Rotation};
use surefoot::motor::Warnings;
use surefoot::world::{
    ColliderId, Contact, Encounter, Hit, Material, Movement, Overlap, Ray, Surface, Sweep, Tags, Water, World,
};
use surefoot::{Character, Intent, Profile, Report, Tick, Tuning};
use surefoot_adapter::{Brief, Performer, Throng};
use surefoot_level::{BakedLevel, Level, LevelBuilder, Mover};

/// A box of a scene. Unless it is given a motion, it is part of the level.
#[derive(Clone)]
pub struct Block {
    center: Vec3,
    size: Vec3,
    tags: Tags,
    material: Material,
    /// Its movement from where it starts, as a function of time.
    script: Option<Rc<dyn Fn(f32) -> Movement>>,
}

impl Block {
    /// Between two corners.
    pub fn new(min: impl Into<Vec3>, max: impl Into<Vec3>) -> Self {
        let (min, max) = (min.into(), max.into());
        Self {
            center: (min + max) * 0.5,
            size: max - min,
            tags: Tags::NONE,
            material: Material::PLAIN,
            script: None,
        }
    }

    /// A wide floor at y = 0.
    pub fn floor() -> Self {
        Self::new([-400.0, -1.0, -400.0], [400.0, 0.0, 400.0])
    }

    /// With these tags.
    pub fn tagged(self, tags: Tags) -> Self {
        Self { tags, ..self }
    }

    /// Of this material.
    pub fn of(self, material: Material) -> Self {
        Self { material, ..self }
    }

    /// Moving by a function of time, whose position is measured from where it starts.
    pub fn scripted(self, script: impl Fn(f32) -> Movement + 'static) -> Self {
        Self { script: Some(Rc::new(script)), ..self }
    }

    /// Moving steadily.
    pub fn moving(self, velocity: impl Into<Vec3>) -> Self {
        let velocity = velocity.into();
        self.scripted(move |time| Movement::at(Pose::at(velocity * time)).moving(velocity))
    }

    /// Spinning steadily about its centre, by this axis times radians a second.
    pub fn spinning(self, spin: Vec3) -> Self {
        let turn = move |time: f32| Rotation::about(spin, spin.length() * time);
        self.scripted(move |time| Movement::at(Pose::default().turned(turn(time))).spinning(spin))
    }

    /// With `velocity` on top of whatever motion it has.
    pub fn in_frame(self, velocity: Vec3) -> Self {
        let own = self.script.clone();
        self.scripted(move |time| {
            let mut movement = own.as_ref().map_or_else(Movement::default, |own| own(time));
            movement.pose.position += velocity * time;
            movement.velocity += velocity;
            movement
        })
    }

    fn movement(&self, time: f32) -> Movement {
        let mut movement = self.script.as_ref().map_or_else(Movement::default, |script| script(time));
        movement.pose.position += self.center;
        movement
    }

    /// From a point, in f64 and by clamping, which shares nothing with the product's queries.
    fn distance(&self, point: DVec3, time: f32) -> f64 {
        let pose = self.movement(time).pose;
        let turn = DQuat::from_array(<[f32; 4]>::from(pose.rotation).map(f64::from));
        let (local, half) = (turn.inverse() * (point - pose.position.as_dvec3()), self.size.as_dvec3() * 0.5);
        local.distance(local.clamp(-half, half))
    }
}

impl std::fmt::Debug for Block {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        let (min, max) = (self.center - self.size * 0.5, self.center + self.size * 0.5);
        write!(f, "{min} to {max} {:?} at {}", self.tags, self.movement(0.0).velocity)
    }
}

/// Characters and blocks. By default: radius 0.4 m, height 1.8 m, 5 m/s, gravity 20, jump 1.2 m, 60 Hz.
#[derive(Clone)]
pub struct Company {
    /// The characters.
    pub performers: Vec<Performer>,
    /// What each is given on every tick. A blow lasts for one.
    pub intents: Vec<Intent>,
    /// What they all share.
    pub profile: Profile,
    /// The deepest that any has been in a block of the level.
    pub in_level: f32,
    /// The deepest that any has been in a moving block without reporting a crush.
    pub in_mover: f32,
    /// The deepest that any two have been in each other.
    pub in_each_other: f32,
    /// Each event's name, with the character's index.
    pub events: Vec<(usize, &'static str)>,
    blocks: Vec<Block>,
    level: Rc<BakedLevel>,
    throng: Throng,
    rate: u32,
    ticks: u32,
}

impl Company {
    /// The tuning that it has by default.
    pub const TUNING: Tuning = {
        let mut tuning = Tuning::ADVENTURE;
        tuning.air.gravity = 20.0;
        tuning.jump.height = 1.2;
        tuning
    };

    /// Everyone at their `places`, facing +X.
    pub fn new(blocks: impl Into<Vec<Block>>, places: &[[f32; 3]]) -> Self {
        Self::tuned(blocks, places, &Self::TUNING, 60)
    }

    /// The same with a tuning and a rate.
    pub fn tuned(blocks: impl Into<Vec<Block>>, places: &[[f32; 3]], tuning: &Tuning, rate: u32) -> Self {
        let (blocks, mut builder) = (blocks.into(), LevelBuilder::new());
        for (block, id) in blocks.iter().zip(0..).filter(|(block, _)| block.script.is_none()) {
            builder.add_box(block.center, block.size, block.tags).with_collider(ColliderId(id));
        }
        let mut company = Self {
            performers: Vec::new(),
            intents: vec![Intent::IDLE; places.len()],
            profile: tuning.build().unwrap(),
            in_level: 0.0,
            in_mover: 0.0,
            in_each_other: 0.0,
            events: Vec::new(),
            level: Rc::new(builder.build().unwrap()),
            blocks,
            throng: Throng::default(),
            rate,
            ticks: 0,
        };
        let movers = company.movers();
        let world = Painted { level: company.level.level().with_movers(&movers), blocks: &company.blocks };
        for place in places {
            let mut performer = Performer::default();
            performer.character = Character::at(*place);
            performer.character.set_facing(Vec3::X);
            performer.character.settle(&company.profile, &world);
            company.performers.push(performer);
        }
        company
    }

    fn movers(&self) -> Vec<Mover> {
        let mover = |(block, id): (&Block, u64)| {
            let mut mover = Mover::cuboid(ColliderId(id), block.size).tagged(block.tags);
            mover.movement = block.movement(self.time());
            mover
        };
        self.blocks.iter().zip(0..).filter(|(block, _)| block.script.is_some()).map(mover).collect()
    }

    /// The seconds played.
    pub fn time(&self) -> f32 {
        self.ticks as f32 / self.rate as f32
    }

    /// Replaces one character's intent.
    pub fn give(&mut self, index: usize, intent: Intent) -> &mut Self {
        self.intents[index] = intent;
        self
    }

    /// Plays one tick.
    pub fn tick(&mut self) -> &mut Self {
        self.ticks += 1;
        let (tick, movers) = (Tick::hz(self.rate), self.movers());
        let world = Painted { level: self.level.level().with_movers(&movers), blocks: &self.blocks };
        let crowd =
            self.throng.begin_tick(&mut (&mut self.performers[..], &self.profile), &world, Vec3::Y, tick);
        for (index, (performer, intent)) in self.performers.iter_mut().zip(&mut self.intents).enumerate() {
            let neighbours = crowd.as_ref().map(|crowd| crowd.neighbours(index));
            let mut brief = Brief::new(&self.profile);
            brief.neighbours = neighbours.as_ref();
            let report = performer.step(&brief, *intent, &world, tick);
            self.events.extend(report.events().iter().map(|event| (index, event.kind.name())));
            intent.blow = None;
        }
        self.measure();
        self
    }

    /// Plays for a while.
    pub fn seconds(&mut self, seconds: f32) -> &mut Self {
        for _ in 0..(seconds * self.rate as f32).round() as u32 {
            self.tick();
        }
        self
    }

    /// Points along the segment within a character's capsule.
    fn spine(&self, index: usize) -> impl Iterator<Item = DVec3> {
        let body = self.character(index).body();
        let length = body.height() - 2.0 * body.radius();
        let height = move |step: u8| f64::from(body.radius() + length * f32::from(step) / 16.0);
        (0..=16).map(move |step| body.position().as_dvec3() + body.up().as_dvec3() * height(step))
    }

    fn measure(&mut self) {
        let (radius, time) = (self.profile.tuning().body.radius, self.time());
        let depth =
            |distances: &mut dyn Iterator<Item = f64>| radius - distances.fold(f64::MAX, f64::min) as f32;
        for index in 0..self.performers.len() {
            let is_crushed = self.report(index).warnings().contains(Warnings::CRUSHED);
            for block in
                self.blocks.iter().filter(|block| !block.tags.intersects(Tags::WATER | Tags::ONE_WAY))
            {
                let depth = depth(&mut self.spine(index).map(|point| block.distance(point, time)));
                match block.script {
                    None => self.in_level = self.in_level.max(depth),
                    Some(_) if !is_crushed => self.in_mover = self.in_mover.max(depth),
                    Some(_) => {}
                }
            }
            for other in 0..index {
                if self.position(other).distance(self.position(index)) < 4.0 {
                    let pairs = self.spine(index).flat_map(|a| self.spine(other).map(move |b| a.distance(b)));
                    self.in_each_other = self.in_each_other.max(radius + depth(&mut { pairs }));
                }
            }
        }
    }

    /// Fails if anyone has been over 3 cm inside anything.
    #[track_caller]
    pub fn assert_solid(&self) {
        let depths = [self.in_level, self.in_mover, self.in_each_other];
        assert!(
            depths.iter().all(|depth| *depth < 0.03),
            "deep in the level, a mover and each other: {depths:?}"
        );
    }

    /// One character.
    pub fn character(&self, index: usize) -> &Character {
        &self.performers[index].character
    }

    /// The first character, to change.
    pub fn hero(&mut self) -> &mut Character {
        &mut self.performers[0].character
    }

    /// One character's feet.
    pub fn position(&self, index: usize) -> Vec3 {
        self.character(index).position()
    }

    /// One character's last step.
    pub fn report(&self, index: usize) -> &Report {
        self.performers[index].report().unwrap()
    }

    /// How often a character has had the event with this name.
    pub fn count(&self, index: usize, event: &str) -> usize {
        self.events.iter().filter(|known| **known == (index, event)).count()
    }
}

/// A level whose colliders have the materials of their blocks.
struct Painted<'a> {
    level: Level<'a>,
    blocks: &'a [Block],
}

impl World for Painted<'_> {
    fn sweep(&self, query: &Sweep) -> Option<Hit> {
        self.level.sweep(query)
    }

    fn contacts(&self, query: &Overlap, found: &mut dyn FnMut(Contact)) {
        self.level.contacts(query, found);
    }

    fn ray(&self, query: &Ray) -> Option<Hit> {
        self.level.ray(query)
    }

    fn movement(&self, collider: ColliderId) -> Option<Movement> {
        self.level.movement(collider)
    }

    fn movers(&self, query: &Encounter, found: &mut dyn FnMut(ColliderId, Movement)) {
        self.level.movers(query, found);
    }

    fn material(&self, surface: Surface, _: Vec3) -> Material {
        self.blocks[surface.collider.0 as usize].material
    }

    fn water_volume(&self, query: &Water) -> Option<Surface> {
        self.level.water_volume(query)
    }

    fn water_depth(&self, query: &Water) -> Option<f32> {
        self.level.water_depth(query)
    }

    fn tags(&self) -> Tags {
        self.level.tags()
    }
}
