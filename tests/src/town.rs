//! Full agents in rooms with doors, on a baked navmesh.

use glam::Vec3;
use surefoot::agent::{AgentProfile, AgentTuning, Status};
use surefoot::{Intent, Profile, Tick, Tuning};
use surefoot_adapter::{Brief, Errand, Performer, Planner, Repertoire, RootClip, Throng};
use surefoot_level::BakedLevel;
use surefoot_sim::{Geometry, Navigation};

use crate::walker::bumpy_gait;

/// A point on the ground.
pub const fn at(x: f32, z: f32) -> Vec3 {
    Vec3::new(x, 0.0, z)
}

/// A floor with walls on it.
#[derive(Clone, Debug)]
pub struct Map {
    /// The least and the greatest corner of the floor.
    pub floor: [Vec3; 2],
    /// Those of each wall.
    pub walls: Vec<[Vec3; 2]>,
}

impl Map {
    /// The ground within `x` and `z` metres of the origin.
    pub const fn open(x: f32, z: f32) -> Self {
        Self { floor: [at(-x, -z), at(x, z)], walls: Vec::new() }
    }

    /// Adds a block between two corners.
    pub fn block(mut self, min: Vec3, max: Vec3) -> Self {
        self.walls.push([min, max]);
        self
    }

    /// Adds a wall right across the floor at `x`, with `doors` that each have a middle and a width, in order.
    pub fn wall(mut self, x: f32, thickness: f32, doors: &[(f32, f32)]) -> Self {
        let mut from = self.floor[0].z;
        for (middle, width) in doors.iter().copied().chain([(self.floor[1].z, 0.0)]) {
            self = self.block(at(x - 0.5 * thickness, from), at(x + 0.5 * thickness, middle - 0.5 * width));
            from = middle + 0.5 * width;
        }
        self
    }

    /// The metres from `point` to the nearest wall or edge of the floor.
    pub fn clearance(&self, point: Vec3) -> f32 {
        let point = point.with_y(0.0);
        let inside = (point - self.floor[0]).min(self.floor[1] - point);
        let walls = self.walls.iter().map(|[min, max]| point.distance(point.clamp(*min, *max)));
        walls.fold(inside.x.min(inside.z), f32::min)
    }

    /// The floor and the walls as boxes.
    pub fn geometry(&self) -> Geometry {
        let mut geometry = Geometry::default();
        geometry.add_box("floor", self.floor[0].with_y(-1.0), self.floor[1]);
        for [min, max] in &self.walls {
            geometry.add_box("wall", *min, max.with_y(3.0));
        }
        geometry
    }
}

/// What one of a town's people is told.
#[derive(Clone, Copy, Debug)]
pub enum Order {
    /// No agent: a stick, tilted like this.
    Stick(Vec3),
    /// Go to a point.
    Go(Vec3),
    /// Chase the one at this index.
    Chase(usize),
}

/// One of them.
#[derive(Clone, Debug)]
pub struct Citizen {
    /// Its state.
    pub performer: Performer,
    /// Change it at any time.
    pub order: Order,
    /// A point to face.
    pub face: Option<Vec3>,
    /// How its agent travels.
    pub mind: AgentProfile,
    /// The times at which it has arrived.
    pub arrivals: Vec<f32>,
    /// Where it has been after each tick.
    pub trail: Vec<Vec3>,
}

impl Citizen {
    /// Its feet.
    pub fn position(&self) -> Vec3 {
        self.performer.character.position()
    }

    /// What its agent is doing.
    pub fn status(&self) -> Status {
        self.performer.agent().status()
    }
}

/// A map and its people, who all have the default body.
pub struct Town {
    /// The ground.
    pub map: Map,
    /// In the order in which they were added.
    pub people: Vec<Citizen>,
    /// The tuning of those who are added next.
    pub tuning: AgentTuning,
    /// Ticks a second.
    pub rate: u32,
    /// Their crowd.
    pub throng: Throng,
    /// Whether they are told of the navmesh.
    pub has_planner: bool,
    ticks: u32,
    body: Profile,
    clips: Option<Repertoire>,
    level: BakedLevel,
    navigation: Navigation,
}

struct People<'a>(&'a mut [Citizen], &'a Profile);

impl surefoot_adapter::Roster for People<'_> {
    type Move = ();

    fn count(&self) -> usize {
        self.0.len()
    }

    fn performer(&mut self, index: usize) -> (&mut Performer, &Profile) {
        (&mut self.0[index].performer, self.1)
    }
}

impl Town {
    /// Nobody yet, at 60 Hz.
    pub fn on(map: Map) -> Self {
        let body = Tuning::ADVENTURE.build().unwrap();
        let geometry = map.geometry();
        Self {
            map,
            people: Vec::new(),
            tuning: AgentTuning::HUMANOID,
            rate: 60,
            throng: Throng::default(),
            has_planner: true,
            ticks: 0,
            clips: None,
            level: geometry.bake().unwrap(),
            navigation: Navigation::bake(&geometry, &body.tuning().body, Vec3::Y, None).unwrap(),
            body,
        }
    }

    /// The same with agents of this speed.
    pub const fn at_speed(mut self, speed: f32) -> Self {
        self.tuning.travel.speed = speed;
        self
    }

    /// The same with gaits that move the bodies.
    pub fn with_gaits(mut self) -> Self {
        let clips = self.clips.insert(Repertoire::default());
        for share in [0.4, 1.0] {
            clips.add_gait(RootClip::from_keys(&bumpy_gait(share * self.tuning.travel.speed)).unwrap(), 1);
        }
        self
    }

    /// Adds someone, and gives its index.
    pub fn add(&mut self, spawn: Vec3, order: Order) -> usize {
        let mut performer = Performer::default();
        performer.teleport(spawn);
        performer.character.settle(&self.body, &self.level);
        let mind = self.tuning.build().unwrap();
        self.people.push(Citizen {
            performer,
            order,
            face: None,
            mind,
            arrivals: Vec::new(),
            trail: Vec::new(),
        });
        self.people.len() - 1
    }

    /// Adds someone with no agent who stands still.
    pub fn stand(&mut self, place: Vec3) -> usize {
        self.add(place, Order::Stick(Vec3::ZERO))
    }

    /// Adds an agent with a goal.
    pub fn send(&mut self, spawn: Vec3, goal: Vec3) -> usize {
        self.add(spawn, Order::Go(goal))
    }

    /// The planner that its people use.
    pub fn planner(&self) -> impl Planner + '_ {
        self.navigation.planner(&self.level)
    }

    /// The seconds played.
    pub fn time(&self) -> f32 {
        self.ticks as f32 / self.rate as f32
    }

    /// Plays one tick.
    pub fn step(&mut self) {
        let tick = Tick::hz(self.rate);
        self.ticks += 1;
        let time = self.time();
        let places: Vec<_> = self.people.iter().map(Citizen::position).collect();
        let crowd =
            self.throng.begin_tick(&mut People(&mut self.people, &self.body), &self.level, Vec3::Y, tick);
        let planner = self.navigation.planner(&self.level);
        for (index, citizen) in self.people.iter_mut().enumerate() {
            let near = crowd.as_ref().map(|crowd| crowd.neighbours(index));
            let mut brief = Brief::new(&self.body);
            brief.repertoire = self.clips.as_ref();
            brief.planner = self.has_planner.then_some(&planner as &dyn Planner);
            brief.neighbours = near.as_ref();
            brief.face = citizen.face;
            let mut given = Intent::IDLE;
            match citizen.order {
                Order::Stick(tilt) => given = Intent::toward(tilt),
                Order::Go(goal) => brief.errand = Some((&citizen.mind, Errand::Go(goal))),
                Order::Chase(quarry) => brief.errand = Some((&citizen.mind, Errand::Chase(places[quarry]))),
            }
            citizen.performer.step(&brief, given, &self.level, tick);
            if citizen.performer.plan().is_some_and(|plan| plan.arrived) {
                citizen.arrivals.push(time);
            }
            citizen.trail.push(citizen.position());
        }
    }

    /// Plays for a while.
    pub fn seconds(&mut self, seconds: f32) -> &mut Self {
        (0..(seconds * self.rate as f32).round() as u32).for_each(|_| self.step());
        self
    }

    /// Plays until nobody has moved or been under way for two seconds, and gives the time since which that is so.
    pub fn settle(&mut self, limit: f32) -> Option<f32> {
        let mut since = self.time();
        while self.time() < since + 2.0 {
            self.step();
            let is_busy = |citizen: &Citizen| {
                let has_moved = matches!(citizen.trail[..], [.., before, now] if before.distance(now) > 1e-5);
                has_moved || matches!(citizen.status(), Status::Moving | Status::Stuck | Status::Pending)
            };
            if self.people.iter().any(is_busy) {
                since = self.time();
            }
            if since > limit {
                return None;
            }
        }
        Some(since)
    }

    /// How many have this status.
    pub fn count(&self, status: Status) -> usize {
        self.people.iter().filter(|citizen| citizen.status() == status).count()
    }

    /// The least distance that there has ever been between two of them.
    pub fn closest(&self) -> f32 {
        let apart = |a: &Citizen, b: &Citizen| {
            a.trail
                .iter()
                .rev()
                .zip(b.trail.iter().rev())
                .map(|(a, b)| a.distance(*b))
                .fold(f32::MAX, f32::min)
        };
        let pairs = (0..self.people.len()).flat_map(|a| (0..a).map(move |b| (a, b)));
        pairs.map(|(a, b)| apart(&self.people[a], &self.people[b])).fold(f32::MAX, f32::min)
    }
}
