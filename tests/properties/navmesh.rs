//! The baked navmesh agrees with the body. It offers no way that the motor cannot walk, and loses none that it can.

use std::collections::BTreeSet;
use std::f32::consts::TAU;
use std::sync::Mutex;

use glam::{Quat, Vec3};
use proptest::prelude::*;
use surefoot::agent::{Agent, AgentTuning, NavMesh, Status, Surroundings};
use surefoot::math::Glide;
use surefoot::motor::{Body, BodyTuning, Motion};
use surefoot::world::{Region, Tags};
use surefoot::{Character, Tick, Tuning};
use surefoot_level::BakedLevel;
use surefoot_sim::{Geometry, NavBaker, Navigation};
use surefoot_tests::{Stage, quad, seeded};

const BODY: BodyTuning = BodyTuning::DEFAULT;

fn geometry_of(stage: &Stage) -> Geometry {
    let mut geometry = Geometry::default();
    geometry.add("level", stage.builder().build().unwrap().level().triangles().map(|(corners, _)| corners));
    geometry
}

/// A level, and a line through it from a start to a goal.
struct Course {
    level: BakedLevel,
    navigation: Navigation,
    line: Vec<Vec3>,
}

impl Course {
    /// Turned by `degrees` about up and moved by `shift`, so that it lies anyhow on the grid.
    fn new(stage: Stage, line: &[Vec3], (degrees, shift): (f32, f32)) -> Self {
        let place =
            |point: Vec3| Quat::from_rotation_y(degrees.to_radians()) * point + Vec3::new(shift, 0.0, -shift);
        let geometry = geometry_of(&stage.transformed(place));
        Self {
            level: geometry.bake().unwrap(),
            navigation: Navigation::bake(&geometry, &BODY, Vec3::Y, None).unwrap(),
            line: line.iter().copied().map(place).collect(),
        }
    }

    /// Whether a bare body gets from `start` through all of `points` at 2 m/s, and never leaves the ground.
    fn motor_walks(&self, start: Vec3, points: &[Vec3]) -> bool {
        let shape = BODY.build().unwrap();
        let mut body = Body::at(start);
        body.settle(&shape, &self.level);
        for (index, point) in points.iter().enumerate() {
            // In a tight door, a corner may be a little inside the jamb.
            let near = if index + 1 == points.len() { 0.01 } else { 0.13 };
            let way = |body: &Body| (*point - body.position()).with_y(0.0);
            for _ in 0..900 {
                let stride = way(&body).clamp_length_max(2.0 / 60.0);
                body.step(&shape, &Motion::walk(Glide::new(stride, Vec3::ZERO)), &self.level, Tick::hz(60));
                if body.ground().is_none() || way(&body).length() < 0.005 {
                    break;
                }
            }
            if body.ground().is_none() || way(&body).length() > near {
                return false;
            }
        }
        points.last().is_some_and(|goal| (goal.y - body.position().y).abs() < 0.2)
    }

    fn ends(&self) -> [Vec3; 2] {
        [self.line[0], self.line[self.line.len() - 1]]
    }

    fn route(&self, from: Vec3, to: Vec3) -> Option<Vec<Vec3>> {
        let planned =
            self.navigation.plan(from, to, &self.level).filter(|planned| !planned.route().partial)?;
        Some(planned.route().path.points.to_vec())
    }

    /// Holds the mesh to the motor, and says whether it has a route.
    fn agrees(&self) -> Result<bool, TestCaseError> {
        let [start, goal] = self.ends();
        let back: Vec<Vec3> = self.line.iter().rev().copied().collect();
        let is_walkable = self.motor_walks(start, &self.line) && self.motor_walks(goal, &back);
        for [from, to] in [[start, goal], [goal, start]] {
            match self.route(from, to) {
                Some(route) => prop_assert!(self.motor_walks(from, &route), "it offers {from} to {route:?}"),
                None => prop_assert!(!is_walkable, "it has lost the way from {from} to {to}"),
            }
        }
        Ok(self.route(start, goal).is_some())
    }

    fn agent_arrives(&self) -> bool {
        let [start, goal] = self.ends();
        let body = Tuning::ADVENTURE.build().unwrap();
        let mind = AgentTuning::HUMANOID.build().unwrap();
        let mut hero = Character::at(start);
        let mut agent = Agent::default();
        let mut planned = None;
        agent.go_to(goal);
        (0..3600).any(|_| {
            if agent.request().is_some() {
                planned = self.navigation.plan(hero.position(), goal, &self.level);
                agent.follow();
            }
            let Some(planned) = &planned else { return false };
            let around = Surroundings::along(planned.route()).on(&self.navigation);
            let plan = agent.plan(&mind, &hero.feedback(), &around, Tick::hz(60));
            hero.step(&body, &agent.drive(&mind, &plan, None), &self.level, Tick::hz(60));
            plan.status == Status::Arrived && hero.position().distance(goal) < 0.05
        })
    }
}

fn anyhow() -> impl Strategy<Value = (f32, f32)> {
    (prop_oneof![Just(0.0), Just(45.0), 0.0f32..360.0, 0.0f32..360.0], 0.0f32..1.0)
}

/// A strip of floor from x = -3 to `end`, 3 m wide.
fn lane(end: f32) -> Stage {
    Stage::empty().solid([-3.0, -0.5, -1.5], [end, 0.0, 1.5])
}

/// Steps that rise along that from x = 0, and a landing.
fn flight(count: u32, rise: f32, tread: f32) -> (Stage, [Vec3; 2]) {
    let end = count as f32 * tread + 2.0;
    let step =
        |stage: Stage, n: u32| stage.solid([n as f32 * tread, 0.0, -1.5], [end, (n + 1) as f32 * rise, 1.5]);
    ((0..count).fold(lane(end), step), [Vec3::X * -2.0, Vec3::new(end - 0.7, count as f32 * rise, 0.0)])
}

/// One turn of open treads round a post, from a floor to a landing, with the line along them.
fn spiral(treads: u32, rise: f32, radius: f32) -> (Stage, Vec<Vec3>) {
    let at = |turns: f32, out: f32, height: f32| {
        Vec3::new(out * (TAU * turns).cos(), height, out * (TAU * turns).sin())
    };
    let top = treads as f32 * rise;
    let mut stage = Stage::empty()
        .solid([-4.0, -1.0, -4.0], [5.0, 0.0, 4.0])
        .solid([-0.15, 0.0, -0.15], [0.15, top + 2.0, 0.15])
        .solid([0.2, top - 0.1, 0.0], [5.0, top, 2.5]);
    let mut line = vec![Vec3::new(3.5, 0.0, -1.2), Vec3::new(0.65 * radius, 0.0, -0.7)];
    for n in 0..treads {
        let [from, to] = [n, n + 1].map(|n| n as f32 / treads as f32);
        let height = (n + 1) as f32 * rise;
        let upper =
            [at(from, 0.1, height), at(to, 0.1, height), at(to, radius, height), at(from, radius, height)];
        let lower = upper.map(|corner| corner - Vec3::Y * 0.1);
        let sides = (0..4).flat_map(|i| quad([upper[i], upper[(i + 1) % 4], lower[(i + 1) % 4], lower[i]]));
        stage = stage.mesh(sides.chain(quad(upper)).chain(quad(lower)), Tags::NONE);
        line.push(at(0.5 * (from + to), 0.65 * radius, height));
    }
    line.extend([Vec3::new(0.65 * radius, top, 0.7), Vec3::new(3.5, top, 1.2)]);
    (stage, line)
}

proptest! {
    #![proptest_config(seeded(24))]

    #[test]
    fn a_door_is_open_if_it_is_wider_than_the_body(
        spare in prop_oneof![-0.1f32..-0.02, 0.02f32..0.1, 0.1f32..0.4],
        depth in 0.02f32..1.5,
        placing in anyhow(),
    ) {
        let half = BODY.radius + 0.5 * spare;
        let stage = lane(4.0).solid([0.0, 0.0, half], [depth, 3.0, 3.0]).solid([0.0, 0.0, -3.0], [depth, 3.0, -half]);
        let line = [Vec3::new(-2.0, 0.0, 0.8), Vec3::X * -1.0, Vec3::X * 2.5, Vec3::new(3.3, 0.0, -0.6)];
        let course = Course::new(stage, &line, placing);
        prop_assert_eq!(course.agrees()?, spare > 0.0);
        prop_assert!(spare < 0.0 || course.agent_arrives());
    }

    #[test]
    fn stairs_are_a_way_if_each_rise_is_a_step(
        rise in prop_oneof![0.05f32..0.35, Just(0.35), 0.37f32..0.6],
        tread in 0.25f32..0.8,
        count in 1u32..6,
        placing in anyhow(),
    ) {
        let (stage, line) = flight(count, rise, tread);
        let has_route = Course::new(stage, &line, placing).agrees()?;
        prop_assert!(has_route == (rise <= BODY.step_height) || (!has_route && tread < BODY.radius));
    }

    #[test]
    fn a_lintel_over_stairs_is_passed_if_the_body_passes_it(
        headroom in 1.7f32..2.3,
        x in -0.5f32..1.0,
        placing in anyhow(),
    ) {
        let (stage, line) = flight(4, 0.18, 0.3);
        let underside = headroom + 0.18 * (x / 0.3).ceil().max(0.0);
        // A stairwell. With open sides, the mesh may offer a way that hangs off the brink, as docs/baking.md says.
        let stage = stage.solid([-1.0, 0.0, 1.5], [2.0, 5.0, 3.0]).solid([-1.0, 0.0, -3.0], [2.0, 5.0, -1.5]);
        Course::new(stage.solid([x - 0.1, underside, -3.0], [x, 5.0, 3.0]), &line, placing).agrees()?;
    }

    #[test]
    fn a_bank_is_a_way_if_it_is_gentle_or_low(
        degrees in prop_oneof![20.0f32..45.0, Just(45.0), 47.0f32..80.0, 47.0f32..60.0],
        height in prop_oneof![0.1f32..0.33, 0.45f32..1.5, 0.45f32..0.9],
        placing in anyhow(),
    ) {
        let run = height / degrees.to_radians().tan();
        let outline = [(0.0, 0.0), (run + 2.0, 0.0), (run + 2.0, height), (run, height)];
        let stage = lane(run + 2.0).prism(&outline, (-1.5, 1.5), Tags::NONE);
        let has_route = Course::new(stage, &[Vec3::X * -2.0, Vec3::new(run + 1.2, height, 0.0)], placing).agrees()?;
        prop_assert!(has_route || degrees > BODY.max_slope_degrees);
    }

    #[test]
    fn a_beam_over_a_drop_is_a_way(width in 0.05f32..0.9, placing in anyhow()) {
        let stage = lane(0.0).solid([0.0, -0.2, -0.5 * width], [3.0, 0.0, 0.5 * width]).solid([3.0, -0.5, -1.5], [6.0, 0.0, 1.5]);
        let line = [Vec3::new(-2.0, 0.0, 1.0), Vec3::X * -0.5, Vec3::X * 3.5, Vec3::new(5.0, 0.0, 1.0)];
        let course = Course::new(stage, &line, placing);
        prop_assert!(course.agrees()? && course.agent_arrives());
    }

    #[test]
    fn a_ledge_along_a_wall_is_a_way(width in 0.3f32..0.9, placing in anyhow()) {
        let stage = lane(0.0).solid([0.0, -0.2, -width], [3.0, 0.0, 0.0]).solid([3.0, -0.5, -1.5], [6.0, 0.0, 1.5]);
        let line = [Vec3::new(-2.0, 0.0, -0.41), Vec3::new(5.0, 0.0, -0.41)];
        let course = Course::new(stage.solid([0.0, -0.5, 0.0], [3.0, 3.0, 2.0]), &line, placing);
        prop_assert!(course.agrees()? && course.agent_arrives());
    }
}

proptest! {
    #![proptest_config(seeded(8))]

    #[test]
    fn a_spiral_stair_is_climbed(treads in 16u32..24, rise in 0.16f32..0.22, radius in 1.5f32..2.4, placing in anyhow()) {
        let (stage, line) = spiral(treads, rise, radius);
        let course = Course::new(stage, &line, placing);
        prop_assert!(course.agrees()? && course.agent_arrives());
    }
}

#[test]
fn an_agent_climbs_one_turn_of_an_open_spiral_stair() {
    let (stage, line) = spiral(20, 0.17, 2.0);
    assert!(Course::new(stage, &line, (0.0, 0.0)).agent_arrives());
}

/// A square of ground with a hut in one corner, whose door is at z = `half` - 15.4.
fn town(half: f32) -> Stage {
    let [near, far] = [half - 20.0, half - 10.0];
    Stage::empty()
        .solid([-half, -1.0, -half], [half, 0.0, half])
        .solid([near, 0.0, near], [near + 0.2, 3.0, near + 4.0])
        .solid([near, 0.0, near + 5.2], [near + 0.2, 3.0, far])
        .solid([far, 0.0, near], [far + 0.2, 3.0, far])
        .solid([near, 0.0, near - 0.2], [far + 0.2, 3.0, near])
        .solid([near, 0.0, far], [far + 0.2, 3.0, far + 0.2])
}

#[test]
fn a_level_over_a_kilometre_wide_keeps_its_door_and_has_few_polygons() {
    let course =
        Course::new(town(600.0), &[Vec3::new(-595.0, 0.0, -595.0), Vec3::new(585.0, 0.0, 585.0)], (0.0, 0.0));
    let [start, goal] = course.ends();
    let route = course.route(start, goal).unwrap();
    assert!(route.iter().any(|corner| corner.distance(Vec3::new(580.0, 0.0, 584.6)) < 0.5), "{route:?}");
    // Each of its 35,000 tiles would have one, were open ground not gathered into squares.
    assert!(course.navigation.polygons().count() < 4_000);
}

fn baker(stage: &Stage) -> NavBaker {
    NavBaker::new(&BODY).add_geometry(&geometry_of(stage), |_| 0).clone()
}

#[test]
fn the_bytes_are_the_same_on_any_number_of_threads() {
    let baker = baker(&spiral(20, 0.17, 2.0).0.solid([-12.0, -0.7, -12.0], [12.0, -0.2, 12.0]));
    let on = |threads| {
        let pool = rayon::ThreadPoolBuilder::new().num_threads(threads).build().unwrap();
        pool.install(|| baker.bake().unwrap())
    };
    assert_eq!(on(1), on(5));
}

#[test]
fn progress_counts_each_tile_in_order() {
    let told = Mutex::new(Vec::new());
    baker(&town(25.0)).bake_with_progress(&|done, total| told.lock().unwrap().push((done, total))).unwrap();
    let told = told.into_inner().unwrap();
    assert!(told.len() > 1 && told.iter().copied().eq((1..=told.len()).map(|done| (done, told.len()))));
}

#[test]
fn a_window_leaves_out_the_rest() {
    let window =
        Region::between(Vec3::new(-5.0, f32::NEG_INFINITY, -5.0), Vec3::new(5.0, f32::INFINITY, 5.0));
    let baked = baker(&town(600.0)).window(window).bake().unwrap();
    let corners: Vec<Vec3> = baked.mesh().polygons().flat_map(|polygon| polygon.corners()).collect();
    assert!(corners.iter().all(|corner| corner.abs().max_element() < 5.0 + 6.4));
    assert_eq!(baked.mesh().is_clear(Vec3::new(-5.0, 0.0, -5.0), Vec3::new(5.0, 0.0, 5.0)), Some(true));
}

#[test]
fn a_window_has_the_very_polygons_of_the_whole_level() {
    let stairs = spiral(20, 0.17, 2.0).0.solid([-12.0, -0.7, -12.0], [30.0, -0.2, 12.0]);
    // Open ground is gathered into squares that depend on the window, so only the stairs are compared.
    let on_stairs = |baker: &NavBaker| {
        let baked = baker.bake().unwrap();
        let polygons = baked.mesh().polygons().map(|polygon| polygon.corners().collect::<Vec<_>>());
        let bits = |corners: Vec<Vec3>| corners.iter().map(|it| it.to_array().map(f32::to_bits)).collect();
        polygons.filter(|corners| corners[0].y > 0.0).map(bits).collect::<BTreeSet<Vec<_>>>()
    };
    let whole = on_stairs(&baker(&stairs));
    assert!(whole.len() > 3);
    for far_side in [6.0, 9.0, 15.0] {
        let window = Region::between(Vec3::splat(-6.0), Vec3::new(far_side, 6.0, 6.0));
        assert_eq!(on_stairs(baker(&stairs).window(window)), whole, "{far_side}");
    }
}

#[test]
fn parts_and_boxes_have_their_areas_and_a_link_joins_two_islands() {
    let floor = |[x0, x1]: [f32; 2], slant: f32| {
        quad([[x0, 0.0, -3.0], [x0 + slant, 0.0, 3.0], [x1 + slant, 0.0, 3.0], [x1, 0.0, -3.0]])
    };
    let mut baker = NavBaker::new(&BODY);
    baker.add_mesh(floor([-9.0, 0.0], 2.0), Tags::NONE, 0).add_mesh(floor([0.0, 5.0], 2.0), Tags::NONE, 3);
    baker.add_mesh(floor([10.0, 15.0], 0.0), Tags::NONE, 0).mark_box([-4.0, 0.0, 0.0], [1.0, 2.0, 9.0], 7);
    baker.add_link([5.5, 0.0, 0.0], [10.5, 0.0, 0.0], 0);
    let navigation = Navigation::from(baker.bake().unwrap());
    let mesh = navigation.mesh();
    let area = |x: f32| mesh.polygon(mesh.nearest(Vec3::X * x).unwrap().polygon).unwrap().area();
    assert_eq!([-6.0, -4.0, 0.7, 1.3, 12.0].map(area), [0, 7, 0, 3, 0]);
    assert_eq!(mesh.is_clear(Vec3::X * -6.0, Vec3::X * 4.0), Some(true));
    let planned =
        navigation.plan([-6.0, 0.0, 0.0], [12.0, 0.0, 0.0], &surefoot::world::Floor::default()).unwrap();
    assert_eq!(planned.route().links.len(), 1);
}

#[test]
fn a_level_with_another_up_is_baked_along_its_own_floor() {
    let turn = Quat::from_rotation_x(1.0);
    let (stage, line) = flight(3, 0.2, 0.4);
    let geometry = geometry_of(&stage.transformed(|point| turn * point));
    let navigation = Navigation::bake(&geometry, &BODY, turn * Vec3::Y, None).unwrap();
    assert_eq!(navigation.is_clear(turn * line[0], turn * line[1]), Some(true));
}

#[test]
fn what_cannot_be_baked_is_refused_by_name() {
    let message = |baker: &NavBaker| baker.bake().unwrap_err().to_string();
    assert!(message(baker(&town(25.0)).cell_size(f32::NAN)).contains("cell_size"));
    assert!(message(baker(&town(20_000.0)).cell_size(0.005)).contains("limit"));
    let broken = [[[0.0, 0.0, 0.0], [1.0, f32::NAN, 0.0], [0.0, 0.0, 1.0]]];
    assert!(message(baker(&town(25.0)).add_mesh(broken, Tags::NONE, 0)).contains("mesh 1 has a corner"));
    assert_eq!(NavBaker::new(&BODY).bake().unwrap().mesh().polygons().count(), 0);
}
