use surefoot::agent::NavMesh;
use surefoot::math::Vec3;
use surefoot::world::{Ray, World};
use surefoot_level::Level;
use surefoot_nav::Mesh;

use crate::desk::{Desk, FLOOR, near};

/// A floor at y = 1, 20 m wide, with a wall across x = 3 that has a door 1 m wide at z = 0.
const ROOMS: &str = "v -10 1 -10\nv 10 1 -10\nv 10 1 10\nv -10 1 10\nf 1 2 3 4
v 3 1 -11\nv 3 1 -0.5\nv 3 4 -0.5\nv 3 4 -11\nf -4 -3 -2 -1\nv 3 1 11\nv 3 1 0.5\nv 3 4 0.5\nv 3 4 11\nf -4 -3 -2 -1\n";

fn rooms() -> Desk {
    Desk::new().with("level.obj", ROOMS)
}

fn bytes(desk: &Desk, name: &str) -> Vec<u8> {
    std::fs::read(desk.path(name)).unwrap()
}

fn door_is_open(desk: &Desk, options: &str, height: f32) -> bool {
    desk.json(&format!("bake level.obj --navmesh n.bin{options}"));
    let line = [-1.0, 8.0].map(|x| Vec3::new(x, height, 0.0));
    Mesh::from_bytes(&bytes(desk, "n.bin")).unwrap().is_clear(line[0], line[1]) == Some(true)
}

#[test]
fn a_game_can_read_what_it_writes() {
    let desk = rooms();
    let answer = desk.json("bake level.obj --level l.bin --navmesh n.bin");
    let [level, mesh] = ["l.bin", "n.bin"].map(|name| bytes(&desk, name));
    assert_eq!(answer["level"]["triangles"], 6);
    assert_eq!(answer["navmesh"]["bytes"], mesh.len());
    let hit = Level::from_bytes(&level).unwrap().ray(&Ray::new([0.0, 3.0, 0.0], Vec3::NEG_Y, 9.0)).unwrap();
    near(hit.distance, 2.0, 1e-3);
    // The mesh stops a radius short of the wall.
    let spot = Mesh::from_bytes(&mesh).unwrap().nearest(Vec3::new(2.9, 1.0, 5.0)).unwrap();
    near(spot.point.x, 2.6, 0.06);
    near(spot.point.y, 1.0, 0.01);
}

#[test]
fn the_tuning_and_the_scale_decide_whether_the_door_is_a_way() {
    let desk = rooms().with("wide.toml", "format = 1\nbody.radius = 0.6");
    assert!(door_is_open(&desk, "", 1.0));
    assert!(!door_is_open(&desk, " --tuning wide.toml", 1.0));
    assert!(door_is_open(&desk, " --tuning wide.toml --scale 2", 2.0));
}

#[test]
fn with_no_file_named_it_gives_the_figures_and_says_so() {
    let desk = rooms();
    let text = String::from_utf8(desk.run("bake level.obj").stdout).unwrap();
    assert!(
        text.contains("6 triangles") && text.contains("polygons") && text.contains("Wrote nothing"),
        "{text}"
    );
    assert_eq!(std::fs::read_dir(desk.path("")).unwrap().count(), 1);
}

#[test]
fn it_never_writes_over_an_input_or_leaves_half_its_work() {
    let gltf = r#"{ "asset": { "version": "2.0" }, "nodes": [{ "mesh": 0 }],
        "meshes": [{ "primitives": [{ "attributes": { "POSITION": 0 } }] }],
        "accessors": [{ "bufferView": 0, "componentType": 5126, "count": 3, "type": "VEC3" }],
        "bufferViews": [{ "buffer": 0, "byteLength": 36 }], "buffers": [{ "uri": "level.bin", "byteLength": 36 }] }"#;
    let corners = [0f32, 0.0, 0.0, 9.0, 0.0, 0.0, 0.0, 0.0, 9.0].map(f32::to_le_bytes).concat();
    let desk = Desk::new().with("level.gltf", gltf).with("level.bin", &corners).with("old.bin", "old");
    for line in
        ["level.obj --navmesh level.obj", "level.obj --level a --navmesh a", "level.gltf --level level.bin"]
    {
        assert!(desk.refusal(&format!("bake {line}")).contains("choose another name"), "{line}");
    }
    assert!(desk.refusal("bake level.obj --level old.bin --navmesh none/n.bin").contains("folder"));
    assert!(desk.refusal("bake level.obj --level old.bin --navmesh n.bin --cell-size -1").contains("cell"));
    assert!(
        desk.read("level.obj") == FLOOR
            && desk.read("old.bin") == "old"
            && bytes(&desk, "level.bin") == corners
    );
    assert!(!desk.path("a").exists() && !desk.path("n.bin").exists());
}

#[test]
fn a_level_past_the_limit_is_refused_and_one_with_no_room_is_warned_of() {
    let message = Desk::new().refusal("bake level.obj --scale 20000 --navmesh n.bin");
    assert!(message.contains("level.obj") && message.contains("limit"), "{message}");
    let output = Desk::new().run("bake level.obj --scale 0.001 --navmesh n.bin");
    assert!(output.status.success() && String::from_utf8_lossy(&output.stderr).contains("can stand nowhere"));
}

#[test]
fn a_scenario_finds_a_way_round_that_is_far_from_its_trip() {
    // The wall ends 100 m away, in a level 4 km wide.
    let level = format!(
        "{}v 3 0 -2000\nv 3 0 100\nv 3 3 100\nv 3 3 -2000\nf -4 -3 -2 -1\n",
        FLOOR.replace("50", "2000")
    );
    let scenario = "format = 1\nseconds = 50\nlevel.file = 'level.obj'\n[[character]]\nspawn = [0, 0, 0]\ngoal = [6, 0, 0]";
    let end = Desk::new().with("level.obj", level).end(scenario);
    near((end.get("x") - 6.0).hypot(end.get("z")), 0.0, 0.02);
}

/// A level 4 km wide, with walls 3 m high, each from one X and Z to another.
fn walled(walls: &[[f32; 4]]) -> String {
    let wall = |[x0, z0, x1, z1]: &[f32; 4]| {
        format!("v {x0} 0 {z0}\nv {x1} 0 {z1}\nv {x1} 3 {z1}\nv {x0} 3 {z0}\nf -4 -3 -2 -1\n")
    };
    FLOOR.replace("50", "2000") + &walls.iter().map(wall).collect::<String>()
}

#[test]
fn a_scenario_goes_round_a_maze_that_is_longer() {
    // Six walls leave a way of 6 × 50 m to and fro within 30 m of the trip. Round their ends it is under 120 m.
    let wall = |nth: u8| {
        let (x, side) = (3.0 + 3.0 * f32::from(nth), if nth.is_multiple_of(2) { 1.0 } else { -1.0 });
        [x, 25.0 * side, x, -45.0 * side]
    };
    let mut walls: Vec<_> = (0..6).map(wall).collect();
    walls.extend([[3.0, -45.0, 15.0, -45.0], [6.0, 45.0, 18.0, 45.0]]);
    let scenario = "format = 1\nseconds = 45\nlevel.file = 'level.obj'\n[[character]]\nspawn = [0, 0, 0]\ngoal = [21, 0, 0]";
    let end = Desk::new().with("level.obj", walled(&walls)).end(scenario);
    near((end.get("x") - 21.0).hypot(end.get("z")), 0.0, 0.02);
}

#[test]
fn a_wider_margin_has_the_far_way_round_a_guard_in_a_door() {
    let level = walled(&[[3.0, -60.0, 3.0, -0.6], [3.0, 0.6, 3.0, 60.0]]);
    let scenario = "format = 1\nseconds = 50\nlevel.file = 'level.obj'\nnavmesh.margin = 70
        character = [{ spawn = [3, 0, 0] }, { spawn = [0, 0, 0], goal = [6, 0, 0] }]";
    let end = Desk::new().with("level.obj", level).trace(scenario).pop().unwrap();
    near((end.get("x") - 6.0).hypot(end.get("z")), 0.0, 0.02);
}
