//! A busy scene for performers: a patrol, a chase that plans again and again, and a player, all in one crowd.

use glam::Vec3;
use surefoot::agent::{AgentProfile, AgentTuning, NavMesh};
use surefoot::intent::Blow;
use surefoot::root_motion::Key;
use surefoot::steering::{Path, Repeat};
use surefoot::world::Floor;
use surefoot::{Button, Intent, Profile, Tick, Tuning};
use surefoot_adapter::{Brief, Errand, Performer, Planner, Repertoire, RootClip, Throng, Walkable, Way};

use crate::walker::bumpy_gait;

/// The place of each performer in the scene.
pub const GUARD: usize = 0;
/// It chases the guard.
pub const CHASER: usize = 1;
/// A stick steers it, and its gaits move it.
pub const PLAYER: usize = 2;
/// The ticks after which the script starts again.
pub const PERIOD: u32 = 600;

const BEAT: [Vec3; 3] = [Vec3::new(6.0, 0.0, 0.0), Vec3::new(6.0, 0.0, 6.0), Vec3::new(-2.0, 0.0, 3.0)];

/// A clip that goes `metres` straight ahead in `seconds`.
pub fn straight_clip(metres: f32, seconds: f32) -> RootClip {
    RootClip::from_keys(&[Key::new(0.0, Vec3::ZERO, 0.0), Key::new(seconds, Vec3::Z * metres, 0.0)]).unwrap()
}

/// An open square, whose ways have a corner in the middle and are found without allocating.
pub struct Square(Walkable);

impl Square {
    /// The ground within `reach` metres of the origin along X and Z.
    pub fn new(reach: f32) -> Self {
        let [a, b, c, d] =
            [(-1.0, -1.0), (-1.0, 1.0), (1.0, 1.0), (1.0, -1.0)].map(|(x, z)| Vec3::new(x, 0.0, z) * reach);
        Self(Walkable::new(&[[a, b, c], [a, c, d]]).unwrap())
    }
}

impl Planner for Square {
    fn mesh(&self) -> &dyn NavMesh {
        &self.0
    }

    fn way(&self, from: Vec3, to: Vec3) -> Option<Way> {
        let mut way = Way::default();
        self.way_into(from, to, &mut way).then_some(way)
    }

    fn way_into(&self, from: Vec3, to: Vec3, way: &mut Way) -> bool {
        way.points.extend([from.midpoint(to), to]);
        true
    }
}

/// Everything in the scene but its performers.
pub struct PatrolYard {
    /// A walk and a run with footfalls, a lunge that leads to a recovery, and an attack.
    pub clips: Repertoire,
    body: Profile,
    mind: AgentProfile,
    square: Square,
    throng: Throng,
}

impl Default for PatrolYard {
    fn default() -> Self {
        let mut clips = Repertoire::default();
        for speed in [1.5, 3.6] {
            let mut gait = RootClip::from_keys(&bumpy_gait(speed)).unwrap();
            gait.mark(0.2, "footfall");
            clips.add_gait(gait, 1);
        }
        let mut lunge = straight_clip(1.0, 0.5);
        lunge.mark(0.25, "hit");
        lunge.mark(0.5, "recover");
        clips.add_action("lunge", lunge);
        clips.add_action("recover", straight_clip(-0.2, 0.3));
        clips.add_action("attack", straight_clip(0.3, 0.3));
        Self {
            clips,
            body: Tuning::ADVENTURE.build().unwrap(),
            mind: AgentTuning::HUMANOID.build().unwrap(),
            square: Square::new(12.0),
            throng: Throng::with_capacity(3),
        }
    }
}

impl PatrolYard {
    /// The performers at their starts. The chaser is a little off the navmesh.
    pub fn performers() -> [Performer; 3] {
        [Vec3::ZERO, Vec3::X * -13.0, Vec3::Z * -3.0].map(|start| {
            let mut performer = Performer::default();
            performer.teleport(start);
            performer
        })
    }

    /// Plays the tick after `number` others. It ends with the script's orders, so that they wait in the state.
    pub fn step(&mut self, performers: &mut [Performer; 3], number: u32) {
        let moment = number % PERIOD;
        let tick = if (300..305).contains(&moment) { Tick::new(0.0) } else { Tick::hz(60) };
        let quarry = performers[GUARD].character.position();
        let members = performers.iter().zip(0..).map(|(performer, id)| performer.member(id, &self.body));
        let crowd = self.throng.gather(members, Vec3::Y).unwrap();
        for (index, performer) in performers.iter_mut().enumerate() {
            let neighbours = crowd.neighbours(index);
            let mut brief = Brief::new(&self.body);
            brief.repertoire = Some(&self.clips);
            brief.planner = Some(&self.square);
            brief.neighbours = Some(&neighbours);
            let mut given = Intent::IDLE;
            match index {
                GUARD => {
                    brief.errand =
                        Some((&self.mind, Errand::Patrol(Path::new(&BEAT).repeating(Repeat::Loop))))
                }
                CHASER => {
                    brief.errand = Some((&self.mind, Errand::Go(quarry)));
                    given.blow = (moment == 400).then(|| Blow::new([0.0, 4.0, 2.0]));
                }
                _ => {
                    brief.stick_root_motion = Some(&self.mind);
                    given = player_input(moment);
                }
            }
            performer.step(&brief, given, &Floor::default(), tick);
        }
        match moment {
            100 => performers[GUARD].perform("lunge", None),
            285 => {
                performers[CHASER].perform("lunge", Some(performers[CHASER].character.position() + Vec3::X))
            }
            _ => {}
        }
    }
}

/// Round and round, with a jump and an attack.
fn player_input(moment: u32) -> Intent {
    let stick = Intent::toward(Vec3::X.rotate_y(0.02 * moment as f32));
    match moment {
        50..70 => stick.holding(Button::Jump),
        200 => stick.holding(Button::Attack),
        _ => stick,
    }
}
