//! Where `soak` starts, what it says it covered, and what it leaves in its folder.

use serde_json::Value;
use surefoot::Tuning;
use surefoot::math::Vec3;
use surefoot_sim::{Geometry, soak};

use crate::checks::yard;
use crate::desk::{Desk, near};

/// A floor and four walls round a square.
fn add_yard(level: &mut Geometry, [x, y, z]: [f32; 3], size: f32, height: f32) -> &mut Geometry {
    level
        .add_box("floor", [x, y - 0.2, z], [x + size, y, z + size])
        .add_box("wall", [x - 0.2, y, z], [x, y + height, z + size])
        .add_box("wall", [x + size, y, z], [x + size + 0.2, y + height, z + size])
        .add_box("wall", [x, y, z - 0.2], [x + size, y + height, z])
        .add_box("wall", [x, y, z + size], [x + size, y + height, z + size + 0.2])
}

fn spawn_in(level: &Geometry) -> Vec3 {
    soak::spawn(level, &Tuning::ADVENTURE).unwrap()
}

#[test]
fn it_starts_in_the_yard_and_not_inside_a_block_on_the_origin() {
    // The floor runs on under the block, whichever way that is wound.
    for (half, is_inside_out) in [(2.0, false), (7.0, false), (2.0, true)] {
        let mut level = Geometry::default();
        add_yard(&mut level, [-10.0, 0.0, -10.0], 20.0, 6.0).add_box(
            "block",
            [-half, 0.0, -half],
            [half, 5.0, half],
        );
        if is_inside_out {
            level.parts.last_mut().unwrap().triangles.iter_mut().for_each(|corners| corners.swap(0, 1));
        }
        let spawn = spawn_in(&level);
        assert!(spawn.y.abs() < 0.05 && spawn.x.abs().max(spawn.z.abs()) > half, "{spawn}");
    }
}

#[test]
fn it_starts_in_the_yard_and_not_on_a_skybox_or_a_kill_plane() {
    for top in [30.0, -29.0] {
        let mut level = Geometry::default();
        add_yard(&mut level, [5.0, 0.0, 5.0], 10.0, 3.0).add_box(
            "sky",
            [-40.0, -30.0, -40.0],
            [40.0, top, 40.0],
        );
        assert!(spawn_in(&level).distance(Vec3::new(10.0, 0.0, 10.0)) < 1.0);
    }
}

#[test]
fn a_spawn_from_which_it_is_still_falling_is_refused() {
    assert!(Desk::new().refusal("soak level.obj --spawn 0,5000,900").contains("nobody can stand"));
}

#[test]
fn it_starts_in_a_room_and_not_on_its_larger_roof() {
    let mut level = Geometry::default();
    add_yard(&mut level, [20.0, 3.0, 20.0], 10.0, 4.0).add_box("roof", [18.0, 7.0, 18.0], [32.0, 7.2, 32.0]);
    let spawn = spawn_in(&level);
    assert!(spawn.distance(Vec3::new(25.0, 3.0, 25.0)) < 1.0, "{spawn}");
}

#[test]
fn it_starts_in_the_larger_of_two_yards_and_warns_when_it_covers_little() {
    let mut level = Geometry::default();
    add_yard(&mut level, [-3.0, 0.0, -3.0], 6.0, 9.0);
    add_yard(&mut level, [10.0, 0.0, 0.0], 12.0, 9.0);
    let desk = Desk::new().with("two.obj", level.to_obj());
    let figure = |json: &Value, key: &str| json[key].as_f64().unwrap() as f32;

    let large = desk.json("soak two.obj --steps 100000");
    assert!(large["spawn"][0].as_f64() > Some(10.0), "{large}");
    near(figure(&large, "walkable_area"), 36.0 + 144.0, 20.0);
    near(figure(&large, "coverage"), 144.0 / 180.0, 0.04);
    assert!(desk.run("soak two.obj --steps 100000").stderr.is_empty());

    let small = desk.run("soak two.obj --steps 50000 --spawn 0,0,0 --json");
    near(figure(&serde_json::from_slice(&small.stdout).unwrap(), "coverage"), 36.0 / 180.0, 0.04);
    assert!(String::from_utf8_lossy(&small.stderr).contains("none got to: --spawn 1"), "{small:?}");
}

#[test]
fn a_run_clears_the_last_runs_files_and_no_others() {
    let desk = Desk::new()
        .with("planted.obj", yard(true))
        .with("sound.obj", yard(false))
        .with("out/notes.txt", "mine")
        .with("out/1-trap.toml", "mine");
    let first = desk.run("soak planted.obj --steps 100000 --spawn -1,0,0 --out out --json");
    let faults = serde_json::from_slice::<Value>(&first.stdout).unwrap()["faults"].take();
    let [trap, fall] = [0, 1].map(|index| faults[index]["scenario"].as_str().unwrap());
    let edited = format!("# seen on Monday\n{}", desk.read(fall));
    let desk = desk.with(fall, &edited);

    desk.json("soak sound.obj --steps 20000 --out out");
    assert!(!desk.path(trap).exists());
    assert_eq!(
        ["out/notes.txt", "out/1-trap.toml", fall].map(|name| desk.read(name)),
        ["mine", "mine", &edited]
    );
    assert_eq!(desk.path("out").read_dir().unwrap().count(), 4);
}

#[test]
fn the_bundled_course_passes_as_the_manual_runs_it() {
    let desk = Desk::new();
    desk.json("demo --export course");
    let output = desk.run("soak course/course.obj --steps 200000");
    assert!(output.status.success() && output.stderr.is_empty(), "{output:?}");
}
