//! A performer on links that it crosses by itself.

use glam::Vec3;
use surefoot::agent::{AgentTuning, Mistakes, Status};
use surefoot::world::ColliderId;
use surefoot::{Button, Buttons, Intent, Mode, Tick, Tuning};
use surefoot_adapter::{Brief, Errand, NavPlanner, Performer, Repertoire};
use surefoot_level::{BakedLevel, Mover};
use surefoot_nav::BakedMesh;
use surefoot_sim::{Geometry, NavBaker, find_links};
use surefoot_tests::patrol_yard::straight_clip;

const GOAL: Vec3 = Vec3::new(9.0, 0.0, 0.0);

/// A gap from x = 0 to 3, with a guard who is 6 m short of it.
#[derive(Clone)]
struct Chasm {
    level: BakedLevel,
    navmesh: BakedMesh,
    door: Vec<Mover>,
    body: Tuning,
    clips: Repertoire,
    given: Intent,
    guard: Performer,
}

impl Chasm {
    fn new() -> Self {
        let mut geometry = Geometry::default();
        geometry.add_box("near", [-9.0, -1.0, -2.0], [0.0, 0.0, 2.0]).add_box(
            "far",
            [3.0, -1.0, -2.0],
            [12.0, 0.0, 2.0],
        );
        let (level, body) = (geometry.bake().unwrap(), Tuning::ADVENTURE);
        let walks = NavBaker::new(&body.body).add_geometry(&geometry, |_| 0).bake().unwrap();
        let navmesh = find_links(&walks.mesh(), &level, &body, &|_| {}).unwrap();
        let mut guard = Performer::default();
        guard.teleport([-6.0, 0.0, 0.0]);
        Self {
            level,
            navmesh,
            door: Vec::new(),
            body,
            clips: Repertoire::default(),
            given: Intent::IDLE,
            guard,
        }
    }

    /// Plays for up to `seconds`, and says whether `is_done` came to hold.
    fn until(&mut self, seconds: u32, is_done: impl Fn(&Performer) -> bool) -> bool {
        let mut agent = AgentTuning::HUMANOID;
        agent.route.traverse = true;
        let (body, agent) = (self.body.build().unwrap(), agent.build().unwrap());
        let planner = NavPlanner::new(self.navmesh.mesh());
        let mut brief = Brief::new(&body);
        brief.planner = Some(&planner);
        brief.repertoire = Some(&self.clips);
        brief.errand = Some((&agent, Errand::Go(GOAL)));
        (0..60 * seconds).any(|_| {
            self.guard.step(&brief, self.given, &self.level.level().with_movers(&self.door), Tick::hz(60));
            is_done(&self.guard)
        })
    }

    fn ends_as(&mut self, status: Status) -> bool {
        self.until(90, |guard| guard.agent().status() == status)
    }
}

fn is_in_mid_jump(guard: &Performer) -> bool {
    guard.character.mode() == Mode::Jump && guard.character.position().x > 0.0
}

#[test]
fn links_for_another_tuning_are_reported_and_not_taken() {
    let mut chasm = Chasm::new();
    chasm.body.jump.height = 0.3;
    assert!(chasm.ends_as(Status::Unreachable));
    assert!(chasm.guard.plan().unwrap().mistakes.contains(Mistakes::WRONG_LINKS));
}

#[test]
fn a_snapshot_in_mid_jump_goes_on_to_the_same_bits() {
    let mut chasm = Chasm::new();
    assert!(chasm.until(5, is_in_mid_jump) && chasm.guard.is_crossing());
    assert_eq!(chasm.guard.agent().status(), Status::Moving);
    let mut restored = Chasm { guard: Performer::decode(&chasm.guard.encode()).unwrap(), ..chasm.clone() };
    assert!(chasm.ends_as(Status::Arrived) && restored.ends_as(Status::Arrived));
    assert_eq!(chasm.guard, restored.guard);
}

#[test]
fn with_gaits_and_a_games_own_buttons_it_jumps_and_an_action_waits_for_the_landing() {
    let mut chasm = Chasm::new();
    chasm.clips.add_gait(straight_clip(3.0, 1.0), 1);
    chasm.clips.add_action("salute", straight_clip(0.0, 0.5));
    let mut buttons = Buttons::NONE;
    buttons.set(Button::Jump, false);
    chasm.given = Intent::IDLE.with_buttons(buttons);
    assert!(chasm.until(5, is_in_mid_jump));
    chasm.guard.perform("salute", None);
    assert!(chasm.until(2, |guard| !guard.is_crossing()) && chasm.guard.is_acting());
    assert!(chasm.guard.character.position().x > 3.0 && chasm.ends_as(Status::Arrived));
}

#[test]
fn links_that_a_door_has_shut_are_given_up() {
    let mut chasm = Chasm::new();
    chasm.door.push(Mover::cuboid(ColliderId(7), [0.2, 20.0, 20.0]).at([-0.1, 5.0, 0.0]));
    assert!(chasm.ends_as(Status::Unreachable) && chasm.guard.character.is_grounded());
}
