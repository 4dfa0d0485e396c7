//! The game behind the playground's page. The page only draws it, and passes input on.

mod actors;
mod loading;
mod reports;
mod settings;
mod stage;
mod timeline;
mod yard;

use actors::{Actors, CrowdOrder, GUARD, PLAYER, PlayerInput, Rules, SCOUT};
use serde_json::json;
use settings::Group;
use stage::Stage;
use surefoot::agent::AgentTuning;
use surefoot::camera::{CameraProfile, CameraTuning, Look, Shot, Subject};
use surefoot::input::FixedStep;
use surefoot::intent::{Drive, Facing};
use surefoot::math::Vec3;
use surefoot::{Buttons, Tick};
use surefoot_adapter::Operator;
use surefoot_adapter::nav::BakedMesh;
use surefoot_sim::course;
use timeline::Timeline;
use wasm_bindgen::prelude::*;

use crate::Input;

const RATE: u32 = 60;
/// The seconds that a change of view takes.
const BLEND_TIME: f32 = 0.3;

/// A tape and its hash.
#[wasm_bindgen(getter_with_clone)]
pub struct Recording {
    pub bytes: Vec<u8>,
    pub hash: String,
}

struct Cameras {
    third_person: CameraProfile,
    first_person: CameraProfile,
    lock_on: CameraProfile,
}

#[wasm_bindgen]
pub struct Playground {
    stage: Stage,
    timeline: Timeline,
    rules: Rules,
    cameras: Cameras,
    view: Group,
    /// The actor that the lock-on view keeps in sight.
    target: Option<usize>,
    operator: Operator,
    clock: FixedStep,
    /// The live buttons as they were when the player last stopped seeing them, at a rewind or a new level.
    unseen_since: Option<Buttons>,
}

#[wasm_bindgen]
impl Playground {
    #[wasm_bindgen(constructor)]
    pub fn new(stage: Stage) -> Result<Self, JsError> {
        let mut strolling = AgentTuning::HUMANOID;
        strolling.travel.speed = 2.6;
        let rules = Rules {
            player: course::TUNING.build()?,
            agent: strolling.build()?,
            body: course::TUNING.build()?,
            root_motion: true,
            scout_follows: true,
            crowd: CrowdOrder::Stroll,
            clips: actors::guards_clips()?,
        };
        let mut overview = CameraTuning::FOLLOW;
        overview.orbit.height = 2.8;
        overview.orbit.behind = 4.5;
        overview.follow.max_distance = 7.0;
        let cameras = Cameras {
            third_person: overview.build()?,
            first_person: CameraTuning::FIRST_PERSON.build()?,
            lock_on: CameraTuning::LOCK_ON.build()?,
        };
        Ok(Self {
            timeline: Timeline::new(Actors::new(&stage, &rules)),
            stage,
            rules,
            cameras,
            view: Group::ThirdPerson,
            target: None,
            operator: Operator::default(),
            clock: FixedStep::hz(RATE).catching_up(15),
            unseen_since: None,
        })
    }

    /// Begins afresh on another level, with the same settings.
    #[wasm_bindgen(js_name = setStage)]
    pub fn set_stage(&mut self, stage: Stage, input: &Input) {
        self.timeline = Timeline::new(Actors::new(&stage, &self.rules));
        self.stage = stage;
        self.unseen_since = Some(input.0.buttons);
        self.operator.cut(Vec3::X);
        self.set_view(self.view);
    }

    /// Swaps the navmesh for the same one with links.
    #[wasm_bindgen(js_name = setNavmesh)]
    pub fn set_navmesh(&mut self, bytes: Vec<u8>) -> Result<(), JsError> {
        self.stage.navmesh = BakedMesh::from_bytes(bytes)?;
        Ok(())
    }

    /// Has the scout follow the player, or stay where a click last sent it.
    #[wasm_bindgen(js_name = setFollowing)]
    pub fn set_following(&mut self, on: bool) {
        self.rules.scout_follows = on;
    }

    /// Lets `seconds` of the game pass, with a stick to the `right` of the screen and `away` from the player. After a
    /// rewind it plays what was recorded, until there is new input.
    pub fn advance(&mut self, input: &mut Input, right: f32, away: f32, seconds: f32) {
        let steering = self.operator.steering([right, away]);
        input.0.drive = Drive::Stick(steering.movement);
        input.0.aim = steering.aim;
        input.0.facing = steering.facing.map_or(Facing::Motion, Facing::Toward);
        let has_new_input = steering.movement != Vec3::ZERO || self.unseen_since != Some(input.0.buttons);
        for _ in 0..self.clock.advance(seconds) {
            if has_new_input || !self.timeline.replay() {
                self.play(PlayerInput { intent: input.0, face: steering.face });
            }
        }
    }

    /// Moves the camera for a frame, and gives all that is to be drawn.
    pub fn frame(&mut self, seconds: f32, right: f32, up: f32, paused: bool) -> String {
        let blend = if paused { 1.0 } else { self.clock.blend() };
        let shot = self.move_camera(blend, Look::new(right, up), Tick::new(seconds));
        let now = self.timeline.now();
        let lorry = yard::lorry_pose(f64::from(now.ticks) - 1.0 + f64::from(blend), self.clock.tick());
        json!({
            "actors": now.all.iter().map(|actor| reports::actor(actor, blend)).collect::<Vec<_>>(),
            "camera": reports::camera(&shot),
            "lorry": self.stage.is_course.then(|| reports::lorry(lorry)),
            "target": self.target,
            "slip": now.slip,
            "cursor": self.timeline.cursor(),
            "length": self.timeline.length(),
        })
        .to_string()
    }

    /// The debug lines of the player, the scout and the guard.
    pub fn lines(&self) -> Vec<f32> {
        let mut lines = reports::Lines::default();
        for (index, actor) in self.timeline.now().all.iter().enumerate().take(GUARD + 1) {
            actor.performer.draw(self.rules.profile(index), &mut lines);
        }
        lines.0
    }

    /// Changes the camera. The lock-on view takes whoever is nearest.
    #[wasm_bindgen(js_name = setView)]
    pub fn set_view(&mut self, view: Group) {
        let all = &self.timeline.now().all;
        let feet = |index: usize| all[index].performer.character.position();
        let distance = |index: usize| feet(index).distance(feet(PLAYER));
        let nearest = (SCOUT..all.len()).min_by(|a, b| distance(*a).total_cmp(&distance(*b)));
        self.target = nearest.filter(|_| view == Group::LockOn);
        self.view = view;
    }

    /// Sends the scout to where a ray meets the level.
    pub fn send(&mut self, origin: &[f32], direction: &[f32]) {
        let Some(goal) = self.stage.ground_along(origin, direction) else { return };
        if let Some(scout) = self.timeline.branch().all.get_mut(SCOUT) {
            scout.goal = Some(goal);
        }
    }

    /// Moves the spawn, and the player, to where a ray meets the level.
    #[wasm_bindgen(js_name = moveSpawn)]
    pub fn move_spawn(&mut self, origin: &[f32], direction: &[f32]) {
        if let Some(spawn) = self.stage.ground_along(origin, direction) {
            self.stage.spawn = spawn;
            self.visit("start");
        }
    }

    /// Puts the player at one of the course's sights, or else at the spawn.
    pub fn visit(&mut self, sight: &str) {
        let tick = self.clock.tick();
        let now = self.timeline.branch();
        let sight =
            yard::sight(sight, yard::lorry_pose(now.ticks.into(), tick)).filter(|_| self.stage.is_course);
        let [feet, facing] = sight.unwrap_or([self.stage.spawn, Vec3::X]);
        self.stage.with_world(now.ticks, tick, |world| {
            now.all[PLAYER].place([feet, facing], &self.rules.player, world);
        });
        self.operator.cut(facing);
    }

    #[wasm_bindgen(js_name = setRootMotion)]
    pub fn set_root_motion(&mut self, on: bool) {
        self.rules.root_motion = on;
    }

    #[wasm_bindgen(js_name = orderCrowd)]
    pub fn order_crowd(&mut self, order: CrowdOrder) {
        self.rules.crowd = order;
    }

    pub fn seek(&mut self, cursor: usize, input: &Input) {
        self.timeline.seek(cursor);
        self.unseen_since = Some(input.0.buttons);
    }

    pub fn tape(&self) -> Result<Recording, JsError> {
        let (bytes, hash) = self.timeline.tape(&self.stage, self.clock.tick())?;
        Ok(Recording { bytes, hash: format!("{hash:016x}") })
    }
}

impl Playground {
    fn play(&mut self, input: PlayerInput) {
        // The presses of a future that has been dropped must not seem new.
        if let Some(buttons) = self.unseen_since.take() {
            self.timeline.branch().all[PLAYER].performer.adopt_buttons(buttons);
        }
        self.timeline.advance(|actors| actors.step(&self.stage, &self.rules, input, self.clock.tick()));
        if let Some(report) = self.timeline.now().all[PLAYER].performer.report() {
            self.operator.feel(report);
        }
    }

    fn move_camera(&mut self, blend: f32, look: Look, frame: Tick) -> Shot {
        let now = self.timeline.now();
        let player = &now.all[PLAYER];
        let mut subject = match reports::last_step(player) {
            Some(report) => report.subject().at(reports::drawn(player, blend)),
            None => {
                Subject::new(&player.performer.character.feedback(), self.rules.player.tuning().ground.speed)
            }
        };
        subject.target = self.target.and_then(|index| now.all.get(index)).map(|it| reports::drawn(it, blend));
        let profile = match self.view {
            Group::FirstPerson => &self.cameras.first_person,
            Group::LockOn => &self.cameras.lock_on,
            _ => &self.cameras.third_person,
        };
        self.stage.with_world(now.ticks, self.clock.tick(), |world| {
            self.operator.step(profile, BLEND_TIME, &subject, look, world, frame)
        })
    }
}
